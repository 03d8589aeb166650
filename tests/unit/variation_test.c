/* variation_test.c - What the preprocessor says about builds with other macros. */
#include "tests/unit/lexer_fixture.h"

#define DEFAULT_N "#ifndef N\n#define N 1\n#endif\n"
#define JOIN "#define J(a, b) a ## b\n#define XJ(a, b) J(a, b)\n"

/* Expected: all that the variations after the last ';' require. A '^' means above the first line.
 */
static const Example requirements[] = {
    {";\n#ifdef A\nx\n#endif", "!defined(A)", NULL},
    {";\n#if A > 2\n#elif !B\nx\n#endif", "!(A > 2) (!B)", NULL},
    {";\n#if 0\nx\n#endif", "", NULL},
    {"#define A\n;\n#ifdef A\nx\n#endif", "", NULL},
    {"#undef A\n;\n#ifdef A\nx\n#endif", "", NULL},
    {"#define K 2\n;\n#if A > K\n#endif", "!defined(A)", NULL},
    {"#define K 2\n;\n#if A > K\n#endif", "(defined(A) && (A + 0) == 5)", "-DA=5"},
    {"#define K 2\n;\n#if A == K\n#endif", "0", "-DA=K"},
    {";\n#ifdef A\n#endif\n#define A", "^!defined(A)", NULL},
    {";\n#if __has_builtin(__builtin_absent)\n#endif",
     "!defined(__builtin_absent) !__has_builtin(__builtin_absent)", NULL},
    /* Influences */
    {"#ifdef A\n#define T(x) x\n#else\n#define T(x)\n#endif\n; T(1)", "!defined(A)", NULL},
    {"#ifdef A\n#if B\n#define f g\n#endif\n#endif\n; f()", "!defined(A)", NULL},
    {"#define T t\n#ifdef A\n#undef T\n#endif\n#define U T\n; U", "!defined(A)", NULL},
    {"#ifdef A\n#define T t\n#endif\n#undef T\n#define T u\n; T", "", NULL},
    {"#ifdef A\n#define B\n#endif\n;\n#ifdef B\n#endif", "^!defined(B) !defined(A)", NULL},
    {"#ifndef A\n#if 1\n#define T t\n#endif\n#endif\n; T", "!defined(A)", NULL},
    {"#ifdef A\n#define T t\n#endif\n#pragma push_macro(\"T\")\n#undef T\n#pragma "
     "pop_macro(\"T\")\n; T",
     "!defined(A)", NULL},
    {"#ifdef A\n#define T t\n#endif\n#define TWO(x) f() {;} g() { x }\nTWO(T)", "!defined(A)",
     NULL},
    /* Constants */
    {DEFAULT_N "; N", "", NULL},
    {DEFAULT_N JOIN "; XJ(f, N)", "^!defined(N)", NULL},
    {JOIN "; XJ(f, N)", "(defined(N) && (N + 0) == 3)", "-DN=3"},
    {"#ifdef A\n#define N 1.5\n#else\n#define N 1\n#endif\n; N", "!defined(A)", NULL},
    {"#define N n++\n#ifndef A\n#undef N\n#define N 1\n#endif\n; N", "!defined(A)", NULL},
    {"#ifndef N\n#define N 1 + 2\n#endif\n; N", "^!defined(N)", NULL},
    /* Headers */
    {"#include <assert.h>\n; assert(1)", "!defined(NDEBUG)", "c11"},
    {"#define NDEBUG\n#include <assert.h>\n; assert(1)", "", NULL},
    {"#ifndef A\n#include <stddef.h>\n#endif\n; NULL", "", NULL},
    {"#include \"absent.h\"\n#ifndef T\n#define T t\n#endif\n; T", "^0", NULL},
    {"#ifdef A\n#include \"absent.h\"\n#endif\n#ifndef T\n#define T t\n#endif\n; T",
     "^!defined(T) !defined(A)", NULL},
};

/* Expected: the constant of each token that has one. A '?' means overridable. */
static const Example constants[] = {
    {"#define A -1\n#define B (2.0 * 3)\n#define C 1 + 2\n#define D() 1\nA B C D()",
     "A A B B B B B", NULL},
    {DEFAULT_N "#define M (N + 1)\nM", "N?", NULL},
    {DEFAULT_N "#ifndef M\n#define M (N)\n#endif\nM", "M? M? M?", NULL},
    {DEFAULT_N "#define f(x) x + 2\nf(N)", "N?", NULL},
    {"#ifndef N\n#define N 1 << 20\n#endif\nN", "N?", "-DN=4"},
    {"N __STDC__", "N?", "-DN=4"},
};

static const Example line_observers[] = {
    {"#define L __LINE__\nx", "no", NULL},
    {"#define L __LINE__\nL", "yes", NULL},
    {"#define L __LINE__\n#ifdef A\nL\n#endif", "yes", NULL},
    {"#ifdef A\n#define T __LINE__\n#endif", "no", NULL},
    {"#ifdef A\n#define T __LINE__\n#endif\nT", "yes", NULL},
    {"#include <assert.h>\n", "no", "-DNDEBUG"},
    {"#include <assert.h>\nassert(1)", "yes", "-DNDEBUG"},
    {"__builtin_LINE()", "yes", NULL},
};

static void add_requirements(Text *out, const Conditional *conditional, bool *seen)
{
    if (!conditional || seen[conditional->id])
        return;
    seen[conditional->id] = true;
    FOR_EACH(const ArmRequirement, requirement, conditional->requirements) {
        text_separate(out, " ");
        text_format(out, "%s%s", requirement->is_changed_later ? "^" : "", requirement->condition);
    }
    add_requirements(out, conditional->parent, seen);
    for (size_t i = 0; i < conditional->influences.count; i++)
        add_requirements(out, conditional->influences.items[i], seen);
}

/* Variations at the ';' or before it are those of the definitions. */
static const char *required_at_end(const Preprocessed *result)
{
    size_t start = result->tokens.count;
    while (result->tokens.items[start - 1].kind != TOKEN_SEMICOLON)
        start--;
    Text text = text_new(&arena);
    bool *seen = ARENA_ARRAY(&arena, bool, result->conditionals.count);
    FOR_EACH(const Variation, variation, result->variations)
        if (variation->at >= start)
            add_requirements(&text, variation->conditional, seen);
    return text.bytes;
}

START_TEST(variations_have_requirements)
{
    const Example *example = &requirements[_i];
    ck_assert_str_eq(required_at_end(accepted(example->input, example->option)), example->expected);
}
END_TEST

START_TEST(numbers_become_named_constants)
{
    const Preprocessed *result = accepted(constants[_i].input, constants[_i].option);
    Text text = text_new(&arena);
    FOR_EACH(const Token, token, result->tokens) {
        if (token->constant) {
            text_separate(&text, " ");
            text_format(&text, "%s%s", token->constant->name->text,
                        token->constant->is_overridable ? "?" : "");
        }
    }
    ck_assert_str_eq(text.bytes, constants[_i].expected);
}
END_TEST

START_TEST(line_numbers_are_observed_in_any_build)
{
    const Example *example = &line_observers[_i];
    ck_assert_str_eq(accepted(example->input, example->option)->observes_lines ? "yes" : "no",
                     example->expected);
}
END_TEST

START_TEST(many_influences_are_bundled_and_none_is_lost)
{
    enum { GROUPS = 100 };
    Text input = text_new(&arena);
    for (int i = 0; i < GROUPS; i++)
        text_format(&input, "#ifdef A%d\n#define T t\n#endif\n", i);
    text_add(&input, "; T");
    const Preprocessed *result = accepted(input.bytes, NULL);
    ck_assert_uint_lt(result->variations.count, GROUPS + 10);
    const char *required = required_at_end(result);
    for (int i = 0; i < GROUPS; i++)
        ck_assert_ptr_nonnull(strstr(required, format_string(&arena, "!defined(A%d)", i)));
}
END_TEST

static void add_spelling(void *text, const Token *token)
{
    text_add(text, token->text->text);
}

START_TEST(a_visit_reaches_every_definition_once)
{
    const Preprocessed *result = accepted(
        "#define U u T\n#ifdef A\n#define T(x) U U\n#else\n#define T(x) t\n#endif\nT(1)", NULL);
    Text text = text_new(&arena);
    variation_visit(result, &VEC_LAST(result->variations), add_spelling, &text);
    ck_assert_str_eq(text.bytes, "T(1)UUtuT");
}
END_TEST

START_TEST(names_in_skipped_arms_are_remembered)
{
    const Preprocessed *result =
        accepted("#ifdef A\nmaybe\n#endif\n#if 0\nnever\n#define M\n#endif", NULL);
    ck_assert(is_in_skipped_text(result, intern_string(&context->names, "maybe")));
    ck_assert(!is_in_skipped_text(result, intern_string(&context->names, "never")));
    ck_assert(is_ever_macro(result, intern_string(&context->names, "M")));
    ck_assert(!is_ever_macro(result, intern_string(&context->names, "A")));
}
END_TEST

START_TEST(a_conditional_knows_its_tokens_and_lines)
{
    const Preprocessed *result =
        accepted("a\n#ifdef A\nb\n#else // \\\nx\nc d\n#endif /*\n*/\ne", NULL);
    const Conditional *conditional = result->conditionals.items[1];
    ck_assert_uint_eq(conditional->tokens.begin, 1);
    ck_assert_uint_eq(conditional->tokens.end, 3);
    ck_assert_uint_eq(conditional->arm_starts.count, 2);
    ck_assert_uint_eq(conditional->arm_starts.items[0], result->tokens.items[1].span.begin);
    ck_assert_uint_eq(conditional->arm_starts.items[1], result->tokens.items[3].span.begin);
}
END_TEST

START_TEST(text_from_the_command_line_is_noticed)
{
    ck_assert(accepted("T", "-DT=float")->expands_command_line_text);
    ck_assert(!accepted("T", "-DT=2")->expands_command_line_text);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("variation");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, variations_have_requirements, 0, COUNT_OF(requirements));
    tcase_add_loop_test(tests, numbers_become_named_constants, 0, COUNT_OF(constants));
    tcase_add_loop_test(tests, line_numbers_are_observed_in_any_build, 0, COUNT_OF(line_observers));
    tcase_add_test(tests, many_influences_are_bundled_and_none_is_lost);
    tcase_add_test(tests, a_visit_reaches_every_definition_once);
    tcase_add_test(tests, names_in_skipped_arms_are_remembered);
    tcase_add_test(tests, a_conditional_knows_its_tokens_and_lines);
    tcase_add_test(tests, text_from_the_command_line_is_noticed);
    return suite;
}
