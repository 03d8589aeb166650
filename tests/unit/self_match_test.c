/* Any expression or statement of a real file, written out as a pattern, must find itself; and so it
 * must with some of its parts turned into metavariables and ellipses.
 * A sample is tried. With THOROUGH=1, every subtree of every file is. */
#include "ast/print.h"
#include "matcher/search/tree/pattern.h"
#include "parser/parse.h"
#include "parser/written/written.h"
#include "support/random.h"
#include "tests/unit/suite.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILES_IN_SAMPLE = 40, SUBTREES_IN_SAMPLE = 150, HOLE_RARITY = 5, STEPS = 10000000 };

typedef struct {
    const Unit *unit;
    Outline outline;
    Random random;
    size_t rarity; /* one subtree in so many is tried */
    size_t tried, failed;
} Trial;

/* Writing a pattern */

typedef struct {
    Trial *trial;
    Text text;
    TokenIndex next;
    int variables;
} Writer;

static void write_up_to(Writer *writer, TokenIndex end)
{
    for (; writer->next < end; writer->next++)
        text_format(&writer->text, "%s ",
                    writer->trial->unit->input->tokens.items[writer->next].text->text);
}

static bool is_in_list(const Node *node)
{
    return node->parent->kind == NODE_INITIALIZER_LIST ||
           (node->parent->kind == NODE_CALL && node != node->parent->call.callee);
}

/* What can stand in the node's place; NULL if nothing can. */
static const char *hole_for(Writer *writer, const Node *node)
{
    const bool is_variable = random_below(&writer->trial->random, 2);
    const char *variable = format_string(writer->text.arena, "$V%d", writer->variables++);
    if (node_is_expression(node) && node->kind != NODE_PAREN && node->parent->kind != NODE_ASM &&
        node->parent->kind != NODE_ASM_OPERAND && node->parent->kind != NODE_ASM_SECTION &&
        node->parent->kind != NODE_ASM_LABEL && node->parent->kind != NODE_STATIC_ASSERT)
        return !is_variable && is_in_list(node) ? "..." : variable;
    if (node->parent->kind != NODE_BLOCK || node->kind == NODE_CASE)
        return NULL;
    const bool is_one_part =
        !next_part(first_part(node)) || next_part(first_part(node)) == first_part(node->next);
    return is_variable && is_one_part ? format_string(writer->text.arena, "%s;", variable) : "...";
}

static void write_holes(Writer *writer, const Node *node)
{
    FOR_EACH_CHILD(child, node) {
        const bool is_chosen = random_below(&writer->trial->random, HOLE_RARITY) == 0;
        const char *hole = is_chosen ? hole_for(writer, child) : NULL;
        if (!hole) {
            write_holes(writer, child);
            continue;
        }
        write_up_to(writer, child->tokens.begin);
        text_format(&writer->text, "%s\n", hole);
        writer->next = child->tokens.end;
    }
}

/* Trying it */

static bool finds(Trial *trial, Arena *arena, const Node *pattern, const Node *node)
{
    Constants constants = {arena, &trial->outline, .flow = {.outline = &trial->outline}};
    Searcher searcher = {&trial->outline, &constants, arena, .steps_left = STEPS};
    const SearchScope scope = {{node, node->next}, .span = unit_span(trial->unit, node)};
    Matches found = {0};
    pattern_find(&searcher, pattern, &scope, &found);
    FOR_EACH(const Match, match, found)
        if (match->span.begin == scope.span.begin && match->span.end == scope.span.end)
            return true;
    return false;
}

static void try_pattern(Trial *trial, const Node *node, bool has_holes)
{
    Context *context = trial->unit->context;
    Writer writer = {trial, text_new(context->arena), .next = node->tokens.begin};
    if (has_holes)
        write_holes(&writer, node);
    write_up_to(&writer, node->tokens.end);
    const Source *source =
        source_add(&context->sources, "pattern", writer.text.bytes, writer.text.length);
    const Preprocessed *tokens = tokenize(context, source);
    const Unit *pattern = tokens ? parse_pattern(context, tokens) : NULL;
    Arena scratch = {0};
    trial->tried++;
    if (!pattern || !finds(trial, &scratch, pattern->root, node)) {
        const Location place = source_locate(&context->sources, unit_span(trial->unit, node).begin);
        printf("%s:%u: %s: %.300s\n", place.source->path, place.line,
               pattern ? "not found" : "not parsed", writer.text.bytes);
        trial->failed++;
    }
    context->diags.failed = false;
    arena_free(&scratch);
}

/* Does the tree account for every token? If not, the parser has mended what is only C once its
 * macros are expanded, as in `f(a EXTRA_ARGUMENTS)`; and no pattern is mended. */
static bool is_proper_c(Trial *trial, const Node *node)
{
    Arena scratch = {0};
    Writer written = {trial, text_new(&scratch), .next = node->tokens.begin};
    write_up_to(&written, node->tokens.end);
    Text printed = text_new(&scratch);
    print_pretty(&printed, trial->unit, node);
    const char *a = written.text.bytes, *b = printed.bytes;
    for (;; a++, b++) {
        a += strspn(a, " \n");
        b += strspn(b, " \n");
        if (!*a || *a != *b)
            break;
    }
    const bool is_same = *a == *b;
    arena_free(&scratch);
    return is_same;
}

/* False if the subtree holds a directive or what could not be read, which no pattern can spell. */
static bool try_subtrees(Trial *trial, const Node *node)
{
    if (node->kind == NODE_UNPARSED || node->kind == NODE_DEFINE || node->kind == NODE_INCLUDE)
        return false;
    bool is_plain = true;
    FOR_EACH_CHILD(child, node)
        is_plain &= try_subtrees(trial, child);
    const Part *part =
        &trial->outline.parts.items[outline_part_from(&trial->outline, node->tokens.begin + 1) - 1];
    const bool is_pattern =
        node_is_expression(node)
            ? node->kind != NODE_PAREN
            : part->node == first_part(node) && is_statement(node) && node->kind != NODE_FIELDS;
    if (is_plain && is_pattern && random_below(&trial->random, trial->rarity) == 0 &&
        is_proper_c(trial, node)) {
        try_pattern(trial, node, false);
        try_pattern(trial, node, true);
    }
    return is_plain;
}

static void try_files(const char *wildcard)
{
    glob_t paths;
    if (glob(wildcard, 0, NULL, &paths) != 0) {
        printf("SKIP: the tests that need %s\n", wildcard);
        ck_assert_msg(!getenv("CI"), "CI must have them");
        return;
    }
    const bool is_thorough = getenv("THOROUGH") != NULL;
    size_t tried = 0, failed = 0;
    for (size_t i = 0; i < paths.gl_pathc;
         i += is_thorough ? 1 : 1 + paths.gl_pathc / FILES_IN_SAMPLE) {
        Arena arena = {0};
        Context *context = context_new(&arena);
        const Source *source = context_read(context, paths.gl_pathv[i], (Span){0});
        const Unit *unit = source ? parse_as_written(context, source) : NULL;
        if (unit && !strstr(source->path, "/invalid/")) {
            Trial trial = {
                unit, outline_new(&arena, unit), .random = {i},
                .rarity = is_thorough ? 1 : 1 + unit->input->tokens.count / SUBTREES_IN_SAMPLE};
            try_subtrees(&trial, unit->root);
            tried += trial.tried;
            failed += trial.failed;
        }
        arena_free(&arena);
    }
    globfree(&paths);
    printf("%s: %zu of %zu patterns found their code\n", wildcard, tried - failed, tried);
    fflush(stdout);
    ck_assert_uint_gt(tried, 1000);
    ck_assert_uint_eq(failed, 0);
}

START_TEST(subtrees_of_the_cases_match_themselves)
{
    Arena arena = {0};
    try_files(
        format_string(&arena, "%s/tests/cases/*/*.c", getenv("srcdir") ? getenv("srcdir") : "."));
    arena_free(&arena);
}
END_TEST

START_TEST(subtrees_of_stb_match_themselves)
{
    try_files("/usr/include/stb/*.h");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("self-match");
    tcase_set_timeout(tests, 600);
    tcase_add_test(tests, subtrees_of_the_cases_match_themselves);
    tcase_add_test(tests, subtrees_of_stb_match_themselves);
    Suite *suite = suite_create("self-match");
    suite_add_tcase(suite, tests);
    return suite;
}
