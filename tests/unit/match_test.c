#include "matcher/search/search.h"
#include "parser/written/written.h"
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

static Unit *program(const char *text)
{
    Unit *unit =
        parse_as_written(context, source_add(&context->sources, "test.c", text, strlen(text)));
    ck_assert_msg(unit, "%s", context->diags.text.bytes);
    return unit;
}

static Unit *function_with(const char *body)
{
    return program(format_string(&arena, "typedef int T; void f(void) { %s }", body));
}

static Catalogue catalogue_of(const char *pattern)
{
    Catalogue catalogue = {0};
    ck_assert_msg(catalogue_add_pattern(context, pattern, NULL, &catalogue), "%s",
                  context->diags.text.bytes);
    return catalogue;
}

static Findings search(const char *pattern, const Unit *unit)
{
    const Catalogue catalogue = catalogue_of(pattern);
    StoppedRules stopped = {0};
    const Findings findings = search_unit(unit, &catalogue, &stopped);
    ck_assert_uint_eq(stopped.count, 0);
    return findings;
}

/* A pattern, a function's body, and the text of the matches with | between them. The forms are
 * tested line by line in tests/rules; these are for the exact ranges. */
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
    {"$X = 0", "char *p = 0, q[] = {0};", "p = 0"},
    {"$T $V = 0;", "int a = 0, b, c = 0, d;", "int a = 0, b, c = 0|int a = 0"},
    {"g(); ... h();", "g(); if (a) { h(); b; } c;", "g(); if (a) { h(); b; }"},
    {"g(); ...", "switch (a) { case 1: g(); b; case 2: c; }", "g(); b;"},
    {"g();", "x = g(); if (g()) return g() + 1;", "x = g();|return g() + 1;"},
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
    ck_assert_str_eq(dump.bytes, "1:31-1:59: rule -\n"
                                 "    $T = unsigned char\n"
                                 "    $V = c\n"
                                 "    $F = x\n"
                                 "    $E = (p + 1)\n");
}
END_TEST

/* A pattern, a function's body, a fix, and what the fix makes of the first match. */
static const char *const fixes[][4] = {
    {"g($X, $XY)", "g(1, 2);", "h($XY, $X, $Z)", "h(2, 1, $Z)"},
    {"$X * 2", "(a + b) * 2;", "2 * $X", "2 * (a + b)"},
    {"g($X)", "g((long)a);", "h($X)", "h((long)a)"},
    {"sizeof($X)", "sizeof(a + b);", "$X", "a + b"},
    {"sizeof($X)", "sizeof(char **);", "$X", "char **"},
    {"g($...A)", "g(1,  (2), 3);", "h(0, $...A)", "h(0, 1,  (2), 3)"},
    {"g($...A)", "g();", "h(0, $...A) + h($...A, 0)", "h(0) + h(0)"},
    {"g(\"$S\")", "char *s = \"text\"; g(s);", "$S", "text"},
    {"$T *$P = 0;", "static const char **p = 0;", "$T|$P", "const char *|p"},
    {"const $T $V;", "const long int v;", "$T", "long int"},
    {"$T $V;", "char v[4];", "$T", "char[4]"},
    {"g(($T $X))", "T *p; g(p);", "$T", "T *"},
    {"$X & $Y", "a & b & c;", "$X,$Y", "a & b,c"},
    {"a && $X", "a && b && c;", "$X", "b && c"},
    {"$X | C", "C | a | b;", "$X", "a | b"},
    {"while ($C) { $...BODY }", "while (a) { b; int c, d; }", "$...BODY", "b; int c, d;"},
    {"if ($C) $S;", "if (a) g();", "{ $S }", "{ g(); }"},
};

START_TEST(fills_in_the_bound_code)
{
    const Unit *unit = function_with(fixes[_i][1]);
    const Findings findings = search(fixes[_i][0], unit);
    ck_assert_uint_gt(findings.count, 0);
    ck_assert_str_eq(finding_fill(unit, findings.items, fixes[_i][2]), fixes[_i][3]);
}
END_TEST

/* Each # in the statement becomes its number. */
static Unit *many_statements(int count, const char *statement)
{
    Text body = text_new(&arena);
    for (int i = 0; i < count; i++)
        for (const char *at = statement; *at; at++)
            text_format(&body, *at == '#' ? "%d" : "%c", *at == '#' ? i : *at);
    return function_with(body.bytes);
}

static size_t count_within(int64_t steps, const Catalogue *catalogue, const Unit *unit,
                           bool *gave_up)
{
    StoppedRules stopped = {0};
    const size_t count = search_unit_within(unit, catalogue, steps, &stopped).count;
    *gave_up = stopped.count > 0;
    return count;
}

enum { LONG_BLOCK = 5000 };

static const struct {
    const char *pattern, *statement;
    size_t matches;
} linear_searches[] = {
    {"{ ... $S; }", "a++;", 1},
    {"free($P); ... free($P);", "free(p#);", 0},
    {"$P = malloc(...); ... free($P);", "p# = malloc(#); free(p#);", LONG_BLOCK},
    {"a++; ... a++; ... a++; ... a++; ...", "a++;", LONG_BLOCK - 3},
    {"g(0)", "int v# = 0; g(v#); v# = 1;", LONG_BLOCK},
};

START_TEST(work_grows_with_the_length_of_a_block)
{
    const Catalogue catalogue = catalogue_of(linear_searches[_i].pattern);
    const Unit *unit = many_statements(LONG_BLOCK, linear_searches[_i].statement);
    bool gave_up;
    ck_assert_uint_eq(count_within(200 * (int64_t)LONG_BLOCK, &catalogue, unit, &gave_up),
                      linear_searches[_i].matches);
    ck_assert(!gave_up);
}
END_TEST

START_TEST(many_ellipses_stop_at_the_work_limit)
{
    const Catalogue catalogue = catalogue_of("$A; ... $B; ... $C; ... $D; ... $A + $B + $C + $D;");
    bool gave_up;
    ck_assert_uint_eq(count_within(100000, &catalogue, many_statements(300, "a++;"), &gave_up), 0);
    ck_assert(gave_up);
}
END_TEST

/* The negative removes every match, so none may come out wherever the work runs out. */
START_TEST(a_stopped_negative_lets_nothing_through)
{
    const Formula negation = {.kind = FORMULA_NOT, .operand_count = 1};
    const Formula all = {.kind = FORMULA_ALL, .operand_count = 2};
    const Catalogue negative = catalogue_of("g(..., $X, ...)"), catalogue = catalogue_of("g($X)");
    const CompiledFormula operands[] = {*catalogue.items->formula,
                                        {&negation, .operands = negative.items->formula}};
    catalogue.items->formula = &(CompiledFormula){&all, .operands = operands};
    const Unit *unit = many_statements(5, "g(a#);");
    int64_t steps = 0;
    for (bool gave_up = true; gave_up; steps++)
        ck_assert_uint_eq(count_within(steps, &catalogue, unit, &gave_up), 0);
    ck_assert_int_gt(steps, 100);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("match");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, finds_exactly_the_expected_code, 0, COUNT_OF(examples));
    tcase_add_test(tests, dump_shows_what_was_bound);
    tcase_add_loop_test(tests, fills_in_the_bound_code, 0, COUNT_OF(fixes));
    tcase_add_loop_test(tests, work_grows_with_the_length_of_a_block, 0, COUNT_OF(linear_searches));
    tcase_add_test(tests, a_stopped_negative_lets_nothing_through);
    tcase_add_test(tests, many_ellipses_stop_at_the_work_limit);
    Suite *suite = suite_create("match");
    suite_add_tcase(suite, tests);
    return suite;
}
