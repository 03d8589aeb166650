#include "matcher/comparison/comparison.h"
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

static BoundValue look_up(const Name *metavariable, void *closure)
{
    static const struct {
        const char *name;
        BoundValue value;
    } bindings[] = {
        {"$N", {VALUE_INTEGER, .integer = 12, .code = "SIZE"}},
        {"$MODE", {VALUE_INTEGER, .integer = 644, .code = "644u"}},
        {"$MOST", {VALUE_INTEGER, .integer = INT64_MAX, .code = "INT64_MAX"}},
        {"$LEAST", {VALUE_INTEGER, .integer = INT64_MIN, .code = "INT64_MIN"}},
        {"$R", {VALUE_REAL, .real = 2.5, .code = "2.5f"}},
        {"$S", {VALUE_STRING, .string = "80", .code = "\"80\""}},
        {"$F", {VALUE_UNKNOWN, .code = "my_free"}},
    };
    (void)closure;
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (name_is(metavariable, bindings[i].name))
            return bindings[i].value;
    return (BoundValue){0};
}

static const Comparison *compile(const char *text, Formula formula)
{
    formula.text = (RuleText){.text = text, .path = "c"};
    return comparison_compile(context, &formula);
}

static bool holds_with(const char *text, Formula options)
{
    const Comparison *comparison = compile(text, options);
    ck_assert_msg(comparison, "%s", context->diags.text.bytes);
    return comparison_holds(&arena, comparison, look_up, NULL);
}

static bool holds(const char *text)
{
    return holds_with(text, (Formula){0});
}

static bool opposite_holds(const char *text)
{
    return holds(format_string(&arena, "not (%s)", text));
}

static const char *const truths[] = {
    "$N == 12 and $N != 13 and $N >= 12 and $N <= 12",
    "0 < $N < 13 > $R",
    "not 0 < $N < 5",
    "2 + 3 * 4 == 14 and 10 - 3 - 2 == 5",
    "2 ** 3 ** 2 == 512 and -2 ** 2 == -4 and 2 ** -1 == .5",
    "7 / 2 == 3 and -7 / 2 == -3 and -7 % 2 == -1 and -7 // 2 == -4 and 7 / 2.0 == 3.5",
    "$N & 4 == 4 and 1 | 2 ^ 3 & 1 == 3 and ~$N == -13",
    "1 << 62 > 0 and -7 >> 1 == -4 and -1 >> 99 == -1 and 0 << $MOST == 0",
    "(-1) ** $MOST == -1",
    "0x1F == 31 and 0o17 == 017 == 0b1111 == 15 and 1_000 == 1e3 and 0xE+1 == 15",
    "$N in [1, 12,] and $N not in (1, 2) and (1) == 1 and [1, [2]] == [1, [2.0]]",
    "$S == '80' and $S != 80 and int($S) == 80 and int($R) == 2",
    "str($F) == \"my_free\" and 'free' in str($F) and str($N) == 'SIZE' and str($N + 1) == '13'",
    "re.match('\\w+_f', $F) and not re.match(r'free', str($F))",
    "upper($F) == 'MY_' + 'FREE' and lower($N) == 'size' and 'a' < 'b'",
    "1 // 0.1 == 9 and -7.5 // 2 == -4 and 7.5 // -2 == -4 and -8.0 // 2 == -4",
    "str($R + .5) == '3.0' and str(.1 + .2) == '0.30000000000000004' and str(.1) == '0.1'",
    "True or $F > 0",
    "not (False and 1 / 0)",
    "$N\n  > 1\n",
};

START_TEST(computes_as_semgrep_does)
{
    ck_assert(holds(truths[_i]));
    ck_assert(!opposite_holds(truths[_i]));
}
END_TEST

static const char *const failures[] = {
    "$F != 0",
    "$UNBOUND == 0",
    "str($UNBOUND) == ''",
    "1 / 0 == 0",
    "1 % 0 == 0",
    "1.0 // 0 == 0",
    "$MOST + 1 < 0",
    "-$MOST - 2 > 0",
    "$MOST * 2 < 0",
    "$LEAST / -1 > 0",
    "~$MOST < 0",
    "2 ** 64 == 0",
    "1 << 63 < 0",
    "1 >> -1 == 2",
    "int(1e30) > 0",
    "$S < 100",
    "$R & 1",
    "int('8x') == 8",
    "1 in 1",
    "1 in [1, $F]",
    "$F > 0 or True",
    "(-1.0) ** 0.5 > 0",
};

START_TEST(neither_a_failure_nor_its_opposite_holds)
{
    ck_assert(!holds(failures[_i]));
    ck_assert(!opposite_holds(failures[_i]));
}
END_TEST

START_TEST(strips_quotes_and_reads_other_bases)
{
    ck_assert(holds_with("$S < 1024 and $N == 12", (Formula){.strips = true}));
    ck_assert(holds_with("$MODE == 0o644 and $N == 12", (Formula){.base = 8}));
    ck_assert(holds_with("$S == 128 and $MODE == 644",
                         (Formula){.metavariable = "$S", .strips = true, .base = 16}));
}
END_TEST

/* A comparison, and how the message about it starts. */
static const char *const refusals[][2] = {
    {"$N >", "c:1:5: error: bad comparison: expected a value"},
    {"$N = 1", "c:1:4: error: bad comparison: expected an operator"},
    {"$N > 1 && $N < 3", "c:1:9: error: bad comparison: write 'and'"},
    {"len($S) > 1", "c:1:1: error: bad comparison: 'len' is not supported"},
    {"($N > 1", "c:1:8: error: bad comparison: expected ')'"},
    {"$N not [1]", "c:1:8: error: bad comparison: expected 'in'"},
    {"$n > 1", "c:1:1: error: bad comparison: a metavariable is written in capitals"},
    {"$S == 'a", "c:1:7: error: bad comparison: this string is not closed"},
    {"$N < 99999999999999999999", "c:1:6: error: bad comparison: this is no number"},
    {"re.match('(', $S)", "c:1:10: error: bad comparison: this ( is not closed"},
    {"re.match($S, $S)", "c:1:10: error: bad comparison: the first argument"},
};

START_TEST(refuses_with_a_place_and_a_reason)
{
    ck_assert_ptr_null(compile(refusals[_i][0], (Formula){0}));
    const char *messages = context->diags.text.bytes;
    ck_assert_msg(starts_with(messages, refusals[_i][1]), "got: %s", messages);
}
END_TEST

START_TEST(refuses_a_tree_too_high_for_the_stack)
{
    Text text = text_new(&arena);
    for (int i = 0; i < 100000; i++)
        text_add(&text, _i ? "1+" : "(");
    ck_assert_ptr_null(compile(text.bytes, (Formula){0}));
    ck_assert_ptr_nonnull(strstr(context->diags.text.bytes, "too many operators"));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("comparison");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, computes_as_semgrep_does, 0, COUNT_OF(truths));
    tcase_add_loop_test(tests, neither_a_failure_nor_its_opposite_holds, 0, COUNT_OF(failures));
    tcase_add_test(tests, strips_quotes_and_reads_other_bases);
    tcase_add_loop_test(tests, refuses_with_a_place_and_a_reason, 0, COUNT_OF(refusals));
    tcase_add_loop_test(tests, refuses_a_tree_too_high_for_the_stack, 0, 2);
    Suite *suite = suite_create("comparison");
    suite_add_tcase(suite, tests);
    return suite;
}
