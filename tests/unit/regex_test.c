#include "matcher/regex/regex.h"
#include "support/text.h"
#include "support/vec.h"
#include "tests/unit/suite.h"

#include <string.h>

enum { STEPS = 1000000 };

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

static const Regex *compile(const char *text)
{
    RegexProblem problem;
    const Regex *regex = regex_compile(&arena, text, &problem);
    ck_assert_msg(regex, "%s: %s", text, problem.message);
    return regex;
}

static const char *repeated(const char *piece, int count)
{
    Text text = text_new(&arena);
    while (count--)
        text_add(&text, piece);
    return text.bytes;
}

/* A regular expression, a text, and that text with the first match between < and >, or NULL. */
static const char *const searches[][3] = {
    {"b+", "abbc", "a<bb>c"},
    {"b+?", "abbc", "a<b>bc"},
    {"(?U)b+", "abbc", "a<b>bc"},
    {"a|ab", "ab", "<a>b"},
    {"x*", "ab", "<>ab"},
    {"a{2,3}", "a aaaa", "a <aaa>a"},
    {"a{2}b{2,}c{,1}", "aabbbcc", "<aabbbc>c"},
    {"a{x}{", "a{x}{", "<a{x}{>"},
    {"a*+a", "aaa", NULL},
    {"(?>a|ab)c", "abc", NULL},
    {"(a?)*b", "aab", "<aab>"},
    {"(|a)+", "aa", "<>aa"},
    {"[]a-c-]+", "x]b-d", "x<]b->d"},
    {"[^\\d\\s]+", "1 ab2", "1 <ab>2"},
    {"[\\W5]+", "a-5b", "a<-5>b"},
    {"[[:upper:][:digit:]]+", "aB2c", "a<B2>c"},
    {"[[:^alpha:]]", "a1", "a<1>"},
    {"(?i)[^a]", "Ab", "A<b>"},
    {"a(?i)b|c", "C", "<C>"},
    {"(?i:a)b", "AB Ab", "AB <Ab>"},
    {"a.b", "a\nb", NULL},
    {"(?s)a.b", "a\nb", "<a\nb>"},
    {"^b$", "a\nb\nc", "a\n<b>\nc"},
    {";$", "a;b;\r\n", "a;b<;>\r\n"},
    {"^b$", "a\rb\rc", "a\r<b>\rc"},
    {"^$", "a\r\nb", NULL},
    {"\\r$", "a\r\n", "a<\r>\n"},
    {"[[.]+", "a[.", "a<[.>"},
    {"(?-m)^b", "a\nb", NULL},
    {"a\\Z", "a\na\n", "a\n<a>\n"},
    {"a\\z|\\Ab", "a\nb", NULL},
    {"\\bint\\b", "print int", "print <int>"},
    {"\\Bint", "int print", "int pr<int>"},
    {"(?x) a \\  b # why\n c", "a bc", "<a bc>"},
    {"a(?#why)+", "aa", "<aa>"},
    {"\\Qa.(\\E+", "a.((", "<a.((>"},
    {"\\x41\\x{42}\\103\\t\\cJ", "ABC\t\n", "<ABC\t\n>"},
    {"a\\Rb", "a\r\nb", "<a\r\nb>"},
    {"a(?=b)", "ac ab", "ac <a>b"},
    {"^(?!free$)\\w+", "free\nfreed", "free\n<freed>"},
    {"(?<=a|bc)d", "cd bcd", "cd bc<d>"},
    {"(?<!a)b", "abb", "ab<b>"},
    {"(['\"]).*?\\1", "\"a'b\"'", "<\"a'b\">'"},
    {"(?i)(?P<X>a)(?P=X)\\k<X>\\g{-1}", "aAaA", "<aAaA>"},
    {"(a)?b\\1", "b", NULL},
    {"(?:(?=(a))b|a)\\1", "aa", NULL},
    {"^.$", "\xC3\xA9", "<\xC3\xA9>"},
    {"(?<=^.)[\xC3\xA0-\xC3\xBF]+", "\xE2\x82\xAC\xC3\xA9!", "\xE2\x82\xAC<\xC3\xA9>!"},
    {"a.z", "a\xFFz", "<a\xFFz>"},
};

START_TEST(finds_the_match_that_pcre_prefers)
{
    const char *text = searches[_i][1], *wanted = searches[_i][2];
    int64_t steps = STEPS;
    RegexRange found;
    ck_assert_int_eq(
        regex_find(compile(searches[_i][0]), text, strlen(text), 0, false, &steps, &found),
        wanted ? REGEX_YES : REGEX_NO);
    if (wanted)
        ck_assert_str_eq(format_string(&arena, "%.*s<%.*s>%s", (int)found.begin, text,
                                       (int)(found.end - found.begin), text + found.begin,
                                       text + found.end),
                         wanted);
}
END_TEST

/* A regular expression, and how "offset: message" starts. */
static const char *const refusals[][2] = {
    {"a(b", "1: this ( is not closed"},
    {"a)", "1: this ) closes nothing"},
    {"a[b", "1: this [ is not closed"},
    {"a|*", "2: there is nothing here for *"},
    {"a**", "2: there is nothing here for *"},
    {"a\\", "1: a backslash"},
    {"[z-a]", "1: this range runs backwards"},
    {"[\\w-z]", "1: a range needs a character"},
    {"[:alpha:]", "0: a POSIX class needs two brackets"},
    {"[[:letter:]]", "1: there is no class"},
    {"[[:<:]]", "1: there is no class [:<:]"},
    {"[[.space.]]", "1: there is no class [.space.]"},
    {"[[=e=]]", "1: there is no class [=e=]"},
    {"a\\N{U+41}", "1: \\N{name} is not supported"},
    {"a{3,2}", "1: these counts run backwards"},
    {"a{99999999999}", "1: a count may be at most"},
    {"((a{999}){999}){999}", "0: it is too long"},
    {"(((){999}){999}){999}", "0: it is too long"},
    {"(a)\\2", "3: there is no such group"},
    {"\\k<X>", "0: no such group"},
    {"(?<X>a)(?<X>b)", "7: two groups have the name"},
    {"b(?<=a+)", "1: each alternative of a lookbehind"},
    {"\\p{L}", "0: Unicode properties"},
    {"a\\K", "1: the escape \\K is not supported"},
    {"(a(?1))", "2: recursion"},
    {"(?(1)a|b)", "0: a conditional group"},
    {"(*SKIP)", "0: a control verb"},
    {"(?J)", "0: (?J is not supported"},
};

START_TEST(refuses_with_an_offset_and_a_reason)
{
    RegexProblem problem;
    ck_assert_ptr_null(regex_compile(&arena, refusals[_i][0], &problem));
    const char *answer = format_string(&arena, "%zu: %s", problem.offset, problem.message);
    ck_assert_msg(starts_with(answer, refusals[_i][1]), "got: %s", answer);
}
END_TEST

START_TEST(keeps_to_the_range_that_it_is_given)
{
    int64_t steps = STEPS;
    RegexRange found;
    ck_assert_int_eq(regex_find(compile("b"), "ab", 2, 0, true, &steps, &found), REGEX_NO);
    ck_assert_int_eq(regex_find(compile("(?<=a)b$"), "abc", 2, 1, true, &steps, &found), REGEX_YES);
    ck_assert_int_eq(regex_find(compile("a\\0b"), "a\0b", 3, 0, true, &steps, &found), REGEX_YES);
}
END_TEST

START_TEST(gives_the_groups)
{
    const Regex *regex = compile("(x)?(?P<NAME>\\w)+");
    RegexRange groups[3];
    int64_t steps = STEPS;
    ck_assert_uint_eq(regex_group_count(regex), COUNT_OF(groups));
    ck_assert_ptr_null(regex_group_name(regex, 1));
    ck_assert_str_eq(regex_group_name(regex, 2), "NAME");
    ck_assert_int_eq(regex_find_groups(regex, " abc", 4, 0, false, &steps, groups), REGEX_YES);
    ck_assert_uint_eq(groups[0].begin, 1);
    ck_assert_uint_eq(groups[1].begin, REGEX_UNSET);
    ck_assert_uint_eq(groups[2].begin, 3);
}
END_TEST

/* In a negative lookahead too, where a failure would count as a match. */
START_TEST(gives_up_on_exponential_work)
{
    const char *text = repeated("a", 60);
    int64_t steps = STEPS;
    RegexRange found;
    ck_assert_int_eq(regex_find(compile(_i ? "(?!(a+)+b)" : "(a+)+b"), text, strlen(text), 0, true,
                                &steps, &found),
                     REGEX_GAVE_UP);
    ck_assert_int_le(steps, 0);
}
END_TEST

START_TEST(needs_no_stack_for_long_texts_or_deep_groups)
{
    const char *text = repeated("ab", 100000);
    int64_t steps = 10 * STEPS;
    RegexRange found;
    ck_assert_int_eq(regex_find(compile("(a|b)*$"), text, strlen(text), 0, true, &steps, &found),
                     REGEX_YES);
    ck_assert_uint_eq(found.end, strlen(text));
    RegexProblem problem;
    ck_assert_ptr_null(regex_compile(&arena, repeated("(?:", 100000), &problem));
    ck_assert_ptr_nonnull(strstr(problem.message, "nested deeper"));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("regex");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_loop_test(tests, finds_the_match_that_pcre_prefers, 0, COUNT_OF(searches));
    tcase_add_loop_test(tests, refuses_with_an_offset_and_a_reason, 0, COUNT_OF(refusals));
    tcase_add_test(tests, keeps_to_the_range_that_it_is_given);
    tcase_add_test(tests, gives_the_groups);
    tcase_add_loop_test(tests, gives_up_on_exponential_work, 0, 2);
    tcase_add_test(tests, needs_no_stack_for_long_texts_or_deep_groups);
    Suite *suite = suite_create("regex");
    suite_add_tcase(suite, tests);
    return suite;
}
