/* Any expression or statement of a real file, written out as a pattern, must find itself; and so it
 * must with some of its parts turned into metavariables, which must then stand for those parts, and
 * ellipses. With one name or number changed, it must not.
 * A sample is tried. With THOROUGH=1, every subtree of every file is. */
#include "matcher/search/tree/pattern.h"
#include "parser/parse.h"
#include "parser/written/written.h"
#include "support/algorithms/random.h"
#include "tests/unit/suite.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILES_IN_SAMPLE = 40, SUBTREES_IN_SAMPLE = 1000, HOLE_RARITY = 5, STEPS = 10000000 };

typedef struct {
    const Unit *unit;
    Outline outline;
    Random random;
    size_t rarity; /* one subtree in so many is tried */
    size_t tried, failed, left_out;
} Trial;

/* Writing a pattern */

typedef enum { PATTERN_VERBATIM, PATTERN_WITH_HOLES, PATTERN_CHANGED } PatternForm;

typedef struct {
    const Node *node;
    const char *variable;
    bool is_repeated;
} Hole;

typedef VEC(const Node *) Leaves;

typedef struct {
    Trial *trial;
    Text text;
    TokenIndex next;
    VEC(Hole) holes;
    bool has_ellipsis;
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

/* The uses of one variable share a metavariable. */
static const char *variable_for(Writer *writer, const Node *node)
{
    FOR_EACH(Hole, hole, writer->holes)
        if (node->kind == NODE_IDENTIFIER && hole->node->kind == NODE_IDENTIFIER &&
            node->name == hole->node->name && node->symbol == hole->node->symbol) {
            hole->is_repeated = true;
            return hole->variable;
        }
    const Hole hole = {node,
                       .variable = format_string(writer->text.arena, "$V%zu", writer->holes.count)};
    VEC_PUSH(writer->text.arena, writer->holes, hole);
    return hole.variable;
}

/* `($F)(x)` is a cast, and `$F(...) {}` a function. */
static bool is_read_by_its_name(const Node *node)
{
    const Node *callee = node->parent->kind == NODE_PAREN ? node->parent : node;
    const Node *call = callee->parent;
    return call->kind == NODE_CALL && call->call.callee == callee &&
           (callee != node || call->parent->kind == NODE_MACRO_LOOP);
}

/* What can stand in the node's place; NULL if nothing can. */
static const char *hole_for(Writer *writer, const Node *node)
{
    if (is_read_by_its_name(node))
        return NULL;
    const bool is_variable = random_below(&writer->trial->random, 2);
    if (node_is_expression(node) && node->kind != NODE_PAREN && node->parent->kind != NODE_ASM &&
        node->parent->kind != NODE_ASM_OPERAND && node->parent->kind != NODE_ASM_SECTION &&
        node->parent->kind != NODE_ASM_LABEL && node->parent->kind != NODE_STATIC_ASSERT)
        return !is_variable && is_in_list(node) ? "..." : variable_for(writer, node);
    if (node->parent->kind != NODE_BLOCK || node->kind == NODE_CASE)
        return NULL;
    const bool is_one_part =
        !next_part(first_part(node)) || next_part(first_part(node)) == first_part(node->next);
    return is_variable && is_one_part
               ? format_string(writer->text.arena, "%s;", variable_for(writer, node))
               : "...";
}

/* The arguments of attributes are not compared, so they get neither holes nor changes. */
static void write_holes(Writer *writer, const Node *node)
{
    if (node->kind == NODE_ATTRIBUTES)
        return;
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
        writer->has_ellipsis |= hole[0] == '.';
    }
}

static void collect_leaves(Arena *arena, const Node *node, Leaves *leaves)
{
    if (node->kind == NODE_ATTRIBUTES)
        return;
    if (node->kind == NODE_IDENTIFIER || node->kind == NODE_NUMBER)
        VEC_PUSH(arena, *leaves, node);
    FOR_EACH_CHILD(child, node)
        collect_leaves(arena, child, leaves);
}

/* A name becomes another of the subtree, since the mere lack of a new one would settle it.
 * False if nothing was changed. */
static bool write_change(Writer *writer, const Node *node)
{
    Leaves leaves = {0};
    collect_leaves(writer->text.arena, node, &leaves);
    if (!leaves.count)
        return false;
    const Node *leaf = leaves.items[random_below(&writer->trial->random, leaves.count)];
    const Node *other = leaves.items[random_below(&writer->trial->random, leaves.count)];
    if (leaf->kind == NODE_IDENTIFIER && (other->kind != leaf->kind || other->name == leaf->name))
        return false;
    write_up_to(writer, leaf->tokens.begin);
    text_format(&writer->text, "%s ", leaf->kind == NODE_NUMBER ? "918273645" : other->name->text);
    writer->next = leaf->tokens.end;
    return true;
}

/* Trying it */

/* `$V;` is a whole statement, with its semicolon. */
static bool stands_for(const Unit *unit, const Binding *binding, const Node *part)
{
    const Span span = unit_span(unit, part);
    return (binding->span.begin == span.begin && binding->span.end == span.end) ||
           (part->parent->kind == NODE_EXPRESSION_STATEMENT &&
            stands_for(unit, binding, part->parent));
}

/* Next to an ellipsis, a metavariable may as well take a neighbour of its part. */
static bool binds_holes(const Writer *writer, const Match *match)
{
    const Unit *unit = writer->trial->unit;
    FOR_EACH(const Hole, hole, writer->holes) {
        const Binding *binding =
            binding_for(&match->bindings, intern_string(&unit->context->names, hole->variable));
        if (!binding || (!writer->has_ellipsis && !stands_for(unit, binding, hole->node)))
            return false;
    }
    return true;
}

static bool finds(const Writer *writer, Arena *arena, const Node *pattern, const Node *node)
{
    const Trial *trial = writer->trial;
    Constants constants = {arena, &trial->outline, .flow = {.outline = &trial->outline}};
    Searcher searcher = {&trial->outline, &constants, arena, .steps_left = STEPS};
    FOR_EACH(const Hole, hole, writer->holes) {
        const Name *variable = intern_string(&trial->unit->context->names, hole->variable);
        if (hole->is_repeated)
            map_set(arena, &searcher.shared, variable, variable);
    }
    const SearchScope scope = {{node, node->next}, .span = unit_span(trial->unit, node)};
    Matches found = {0};
    pattern_find(&searcher, pattern, &scope, &found);
    FOR_EACH(const Match, match, found)
        if (match->span.begin == scope.span.begin && match->span.end == scope.span.end &&
            binds_holes(writer, match))
            return true;
    return false;
}

/* NULL if it is no pattern. The tree is kept in `scratch`, as there are very many. */
static const Node *parsed(const Writer *writer, Arena *scratch)
{
    Context *context = writer->trial->unit->context;
    const Source *source =
        source_add(&context->sources, "pattern", writer->text.bytes, writer->text.length);
    const Preprocessed *tokens = tokenize(context, source);
    Arena *lasting = context->arena;
    context->arena = scratch;
    const Unit *pattern = tokens ? parse_pattern(context, tokens) : NULL;
    context->arena = lasting;
    context->diags.failed = false;
    return pattern ? pattern->root : NULL;
}

static bool have_one_shape(const Node *a, const Node *b)
{
    for (int slot = 0; slot < MAX_KIDS; slot++) {
        const Node *own = a->kids[slot], *other = b->kids[slot];
        for (; own && other && have_one_shape(own, other); other = other->next)
            own = own->next;
        if (own || other)
            return false;
    }
    return a->kind == b->kind;
}

/* False if the text reads otherwise on its own: `(T) - x` needs the typedef, and the parser mends
 * `f(a EXTRA_ARGUMENTS)` in a file but not in a pattern. */
static bool try_pattern(Trial *trial, const Node *node, PatternForm form)
{
    Context *context = trial->unit->context;
    Writer writer = {trial, text_new(context->arena), .next = node->tokens.begin};
    if (form == PATTERN_WITH_HOLES)
        write_holes(&writer, node);
    if (form == PATTERN_CHANGED && !write_change(&writer, node))
        return true;
    write_up_to(&writer, node->tokens.end);
    Arena scratch = {0};
    const Node *pattern = parsed(&writer, &scratch);
    const bool reads_alike = form != PATTERN_VERBATIM || (pattern && have_one_shape(pattern, node));
    const bool is_found = pattern && finds(&writer, &scratch, pattern, node);
    arena_free(&scratch);
    ++*(reads_alike ? &trial->tried : &trial->left_out);
    if (reads_alike && is_found != (form != PATTERN_CHANGED)) {
        const Location place = source_locate(&context->sources, unit_span(trial->unit, node).begin);
        printf("%s:%u: %s: %.300s\n", place.source->path, place.line,
               is_found  ? "found wrongly"
               : pattern ? "not found"
                         : "not parsed",
               writer.text.bytes);
        trial->failed++;
    }
    return reads_alike;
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
    const bool is_pattern = node_is_expression(node)
                                ? node->kind != NODE_PAREN
                                : part->node == first_part(node) && is_statement(node) &&
                                      node->kind != NODE_FIELDS && node->kind != NODE_ATTRIBUTES;
    if (is_plain && is_pattern && random_below(&trial->random, trial->rarity) == 0 &&
        try_pattern(trial, node, PATTERN_VERBATIM)) {
        try_pattern(trial, node, PATTERN_WITH_HOLES);
        try_pattern(trial, node, PATTERN_CHANGED);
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
    size_t tried = 0, failed = 0, left_out = 0;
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
            left_out += trial.left_out;
        }
        arena_free(&arena);
    }
    globfree(&paths);
    printf("%s: %zu of %zu patterns did as they must; %zu left out\n", wildcard, tried - failed,
           tried, left_out);
    fflush(stdout);
    ck_assert_uint_gt(tried, 300);
    ck_assert_uint_eq(failed, 0);
    ck_assert_uint_le(left_out, tried / 100);
}

START_TEST(subtrees_of_our_programs_match_themselves)
{
    Arena arena = {0};
    const char *top = getenv("srcdir") ? getenv("srcdir") : ".";
    try_files(format_string(&arena, "%s/tests/cases/*/*.c", top));
    try_files(format_string(&arena, "%s/examples/*.c", top));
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
    tcase_add_test(tests, subtrees_of_our_programs_match_themselves);
    tcase_add_test(tests, subtrees_of_stb_match_themselves);
    Suite *suite = suite_create("self-match");
    suite_add_tcase(suite, tests);
    return suite;
}
