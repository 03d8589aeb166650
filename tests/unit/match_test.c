#include "matcher/search/search.h"
#include "parser/parse.h"
#include "tests/unit/suite.h"

#include <string.h>

static Arena arena;
static Context *context;

static void set_up(void)
{
    context = context_new(&arena);
}

static void tear_down(void)
{
    arena_free(&arena);
}

static const Source *source_of(const char *text)
{
    return source_add(&context->sources, "test.c", text, strlen(text));
}

static Unit *program(const char *text)
{
    const PreprocessOptions options = {.dialect = {STANDARD_C17, true}};
    const Preprocessed *input = preprocess(context, source_of(text), &options);
    Unit *unit = input ? parse_unit(context, input) : NULL;
    ck_assert_msg(unit, "%s", context->diags.text.bytes);
    return unit;
}

static Unit *function_with(const char *body)
{
    return program(format_string(&arena, "typedef int T; void f(void) { %s }", body));
}

static Findings search(const char *pattern, const Unit *unit)
{
    static const Rule rule = {.id = "test"};
    const Preprocessed *tokens = tokenize(context, source_of(pattern));
    const Unit *parsed = tokens ? parse_pattern(context, tokens) : NULL;
    ck_assert_msg(parsed, "%s", context->diags.text.bytes);
    Catalogue catalogue = {0};
    const CompiledFormula formula = {.pattern = parsed->root};
    VEC_PUSH(&arena, catalogue, (CompiledRule){.rule = &rule, .formula = &formula});
    return search_unit(unit, &catalogue, &(StoppedRules){0});
}

/* A pattern, a function's body, and the text of the matches with | between them. */
static const char *const examples[][3] = {
    {"$X + $X", "a + a; a + b; g(1) + g(1); g(1) + g(2);", "a + a|g(1) + g(1)"},
    {"$_ + $_", "a + b; a - b;", "a + b"},
    {"a + b", "b + a; (a) + ((b));", "(a) + ((b))"},
    {"$X * $Y", "(a * b) * c;", "(a * b) * c|a * b"},
    {"g(16)", "g(0x10); g(16L); g(16.0); g(17);", "g(0x10)|g(16L)"},
    {"g(0.5)", "g(5e-1); g(.5f); g(0.25);", "g(5e-1)|g(.5f)"},
    {"g('A')", "g('\\x41'); g('B');", "g('\\x41')"},
    {"g(\"...\")", "g(\"a\" \"b\"); g(s);", "g(\"a\" \"b\")"},
    {"g(\"a\")", "g(\"a\"); g(\"b\");", "g(\"a\")"},
    {"$X == $X", "\"...\" == \"a\"; $a == $b;", ""},
    {"g(...)", "g(); g(1, 2); h(1);", "g()|g(1, 2)"},
    {"g($X)", "g(); g(1); g(1, 2);", "g(1)"},
    {"g(..., 0)", "g(0); g(1, 2, 0); g(0, 1);", "g(0)|g(1, 2, 0)"},
    {"g(..., $X, ..., $X, ...)", "g(1, 2, 3); g(1, 2, 3, 2);", "g(1, 2, 3, 2)"},
    {"g(..., $X, ...) + $X", "g(1, 2, 3) + 3; g(1, 2) + 3;", "g(1, 2, 3) + 3"},
    {"a = ...;", "a = b + 1; b = a;", "a = b + 1;"},
    {"$P->$F = $Q->$F", "p->x = q->x; p->x = q->y; p.x = q.x;", "p->x = q->x"},
    {"$T $V = 0;", "unsigned long n = 0; T t = 0; int m = 1;", "unsigned long n = 0;|T t = 0;"},
    {"static $T $V;", "static long long a; long b;", "static long long a;"},
    {"$T *$P = g(sizeof($T));", "long int *p = g(sizeof(long int)); int *q = g(sizeof(char));",
     "long int *p = g(sizeof(long int));"},
    {"int $V = 0; g($V);", "int a = 0; g(b); int c = 0; g(c);", "int c = 0; g(c);"},
    {"free($P); ... free($P);", "free(a); free(b); g(); free(a); h();",
     "free(a); free(b); g(); free(a);"},
    {"g(); ...", "h(); { g(); a; b; } c;", "g(); a; b;"},
    {"... g();", "a; b; g(); c;", "a; b; g();"},
    {"if ($C) $S; else $S;", "if (a) { g(); h(); } else { g(); h(); } if (b) g(); else h();",
     "if (a) { g(); h(); } else { g(); h(); }"},
    {"if (...) return;", "if (a) { return; } if (b) { g(); return; }", "if (a) { return; }"},
    {"while ($C) { ... g(); ... }", "while (a) g(); while (b) { h(); }", "while (a) g();"},
    {"for (...) g();", "for (;;) g(); for (i = 0; i < n; i++) g(); for (;;) h();",
     "for (;;) g();|for (i = 0; i < n; i++) g();"},
    {"for ($I = 0; $I < $N; $I++) ...", "for (i = 0; i < n; i++) g(); for (i = 0; j < n; i++) g();",
     "for (i = 0; i < n; i++) g();"},
    {"void $F(...) { ... g(); }", "h(); g();", "void f(void) { h(); g(); }"},
    {"$X", "g(a);", "g(a)|g|a"},
};

START_TEST(finds_exactly_the_expected_code)
{
    const Unit *unit = function_with(examples[_i][1]);
    const Findings findings = search(examples[_i][0], unit);
    Text found = text_new(&arena);
    FOR_EACH(const Finding, finding, findings) {
        text_separate(&found, "|");
        text_add_bytes(&found, source_bytes(unit->input->source, finding->span.begin),
                       span_length(finding->span));
    }
    ck_assert_str_eq(found.bytes, examples[_i][2]);
}
END_TEST

START_TEST(dump_shows_what_was_bound)
{
    const Unit *unit = function_with("unsigned char c = (p + 1)->x;");
    const Findings findings = search("$T $V = $E->$F;", unit);
    Text dump = text_new(&arena);
    dump_findings(&dump, unit, &findings);
    ck_assert_str_eq(dump.bytes, "1:31-1:59: rule test\n"
                                 "    $T = unsigned char\n"
                                 "    $V = c\n"
                                 "    $F = x\n"
                                 "    $E = p + 1\n");
}
END_TEST

static size_t check_matches_itself(Matcher *matcher, const Node *node)
{
    ck_assert_msg(match_subtree(matcher, node, node), "%s", node_kind_name(node->kind));
    ck_assert(match_subtree(matcher, node_clone(&arena, node), node));
    size_t count = 1;
    FOR_EACH_CHILD(child, node)
        count += check_matches_itself(matcher, child);
    return count;
}

START_TEST(every_subtree_matches_itself)
{
    const Unit *unit =
        program("typedef struct s { int a : 3, *b[2]; union { float f; }; } S;\n"
                "enum e { A = 1 << 2, B }; _Static_assert(B, \"b\" \"c\");\n"
                "int printf(const char *restrict, ...) __attribute__((format(printf, 1, 2)));\n"
                "int old(a, b) int a; char *b; { return a ? *b : -'x'; }\n"
                "static long (*g(int n, double m[static n][n]))(void) {\n"
                "  S s = {.a = 1, .b[0] = &n}, *p = &(S){0};\n"
                "  for (int i = 0; i < n; ++i) { if (!i) continue; else m[i][0] += 1.5e3; }\n"
                "  for (;;) switch (p->a) { case 1 ... 3: goto out; default: break; }\n"
                "  do n--; while ((n) > (int)sizeof(long *) && sizeof s);\n"
                "  while (_Generic(n, int: 0, default: 1)) ; __asm__(\"\" : \"+r\"(n));\n"
                "  out: printf(\"...\", ({ __typeof__(n) t = n; t; })); return 0;\n"
                "}\n");
    Matcher matcher = {.arena = &arena, .steps_left = SEARCH_BASE_STEPS};
    ck_assert_uint_gt(check_matches_itself(&matcher, unit->root), 200);
}
END_TEST

static Unit *many_statements(int count)
{
    Text body = text_new(&arena);
    for (int i = 0; i < count; i++)
        text_add(&body, "a++;");
    return function_with(body.bytes);
}

START_TEST(a_long_block_needs_no_deep_recursion)
{
    ck_assert_uint_eq(search("{ ... $S; }", many_statements(100000)).count, 1);
}
END_TEST

START_TEST(many_ellipses_stop_at_the_work_limit)
{
    const char *pattern = "a++; ... a++; ... a++; ... a++; ... a++; ... a++; ... b++;";
    ck_assert_uint_eq(search(pattern, many_statements(300)).count, 0);
    ck_assert_ptr_nonnull(strstr(context->diags.text.bytes, "rule 'test' reached the work limit"));
    ck_assert(!context->diags.failed);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("match");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, finds_exactly_the_expected_code, 0, COUNT_OF(examples));
    tcase_add_test(tests, dump_shows_what_was_bound);
    tcase_add_test(tests, every_subtree_matches_itself);
    tcase_add_test(tests, a_long_block_needs_no_deep_recursion);
    tcase_add_test(tests, many_ellipses_stop_at_the_work_limit);
    Suite *suite = suite_create("match");
    suite_add_tcase(suite, tests);
    return suite;
}
