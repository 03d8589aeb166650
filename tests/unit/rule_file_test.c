#include "config.h"

#include "matcher/rules/rule_file.h"
#include "tests/unit/suite.h"

#include <string.h>

#define HEAD "rules:\n- id: r\n  message: m\n  severity: INFO\n  languages: [c]\n"

static Arena arena;
static Rules rules;

static void tear_down(void)
{
    arena_free(&arena);
    rules = (Rules){0};
}

/* The messages. */
static const char *read_rules(const char *yaml)
{
    Context *context = context_new(&arena);
    const Source *source = source_add(&context->sources, "r.yaml", yaml, strlen(yaml));
    ck_assert(rule_file_parse(context, source, &rules) == !context->diags.failed);
    return context->diags.text.bytes;
}

#ifdef HAVE_YAML

START_TEST(reads_every_field)
{
    ck_assert_str_eq(read_rules(HEAD "  metadata: {tags: [blas, dense], anything: {at: [all]}}\n"
                                     "  pattern: |\n\n     a;\n       b;\n"
                                     "  kernel:\n    file: k.c\n    types: [float, double]\n"
                                     "    call: \"k($A)\"\n    least-count: 8\n"),
                     "");
    ck_assert_uint_eq(rules.count, 1);
    const Rule *rule = rules.items;
    ck_assert_str_eq(rule->id, "r");
    ck_assert_str_eq(rule->message, "m");
    ck_assert_str_eq(rule->tags, "blas dense");
    ck_assert_str_eq(rule->formula->text.text, "a;\n  b;\n");
    ck_assert_uint_eq(rule->formula->text.line, 9);
    ck_assert_uint_eq(rule->formula->text.column, 6);
    ck_assert_str_eq(rule->kernel.file, "k.c");
    ck_assert_str_eq(rule->kernel.types, "float double");
    ck_assert_str_eq(rule->kernel.call.text, "k($A)");
    ck_assert_uint_eq(rule->kernel.call.column, 12);
    ck_assert_int_eq(rule->kernel.least_count, 8);
}
END_TEST

START_TEST(reads_windows_files_and_later_documents)
{
    ck_assert_str_eq(read_rules("\xEF\xBB\xBFrules:\r\n- id: first\r\n  message: m\r\n"
                                "  severity: ERROR\r\n  languages: [cpp, c]\r\n  pattern: f()\r\n"
                                "---\n" HEAD "  pattern: g()"),
                     "");
    ck_assert_uint_eq(rules.count, 2);
    ck_assert_str_eq(rules.items[0].formula->text.text, "f()");
    ck_assert_ptr_null(rules.items[1].kernel.file);
}
END_TEST

/* A file, and how the message about it starts. */
static const char *const refusals[][2] = {
    {"", "r.yaml:1:1: error: the file is empty"},
    {"int main;", "r.yaml:1:1: error: a rule file must be a mapping"},
    {"rule: []", "r.yaml:1:1: error: the key 'rule' is not supported"},
    {"rules: 3", "r.yaml:1:8: error: 'rules' must be a list"},
    {"rules:\n- pattern: x", "r.yaml:2:3: error: the key 'id' is missing"},
    {"rules: [\n", "r.yaml:2:1: error: bad YAML"},
    {"\xFF\xFEr", "r.yaml:1:1: error: a rule file must be UTF-8"},
    {HEAD, "r.yaml:2:3: error: rule 'r': the key 'pattern' is missing"},
    {HEAD "  pattern:\n", "r.yaml:6:11: error: rule 'r': 'pattern' must be text"},
    {HEAD "  pattern: { a }\n", "r.yaml:6:12: error: rule 'r': 'pattern' must be text"},
    {HEAD "  pattern: \"a\\0b\"\n", "r.yaml:6:12: error: rule 'r': 'pattern' must be text"},
    {HEAD "  mode: taint\n", "r.yaml:6:3: error: rule 'r': the key 'mode' is not supported"},
    {HEAD "  pattern: a\n  pattern: b\n",
     "r.yaml:7:3: error: rule 'r': the key 'pattern' is given twice"},
    {HEAD "  pattern: a\n- id: r\n", "r.yaml:7:3: error: rule 'r': there is already a rule"},
    {HEAD "  metadata: {tags: [two words]}\n",
     "r.yaml:6:21: error: rule 'r': each item of 'tags' must be one word"},
    {HEAD "  pattern: a\n  kernel: {file: k.c, size: 3}\n",
     "r.yaml:7:23: error: rule 'r': the key 'size' is not supported"},
    {HEAD "  pattern: a\n  kernel: {file: k.c, types: [int], call: k(), least-count: -1}\n",
     "r.yaml:7:61: error: rule 'r': 'least-count' must be a whole number"},
    {"rules: [{id: r, message: \xC3\xA9, severity: BAD}]",
     "r.yaml:1:40: error: rule 'r': the severity 'BAD'"},
    {"rules: [{id: r, message: m, severity: INFO, languages: [java]}]",
     "r.yaml:1:56: error: rule 'r': 'languages' must include c"},
};

START_TEST(refuses_with_a_place_and_a_reason)
{
    const char *messages = read_rules(refusals[_i][0]);
    ck_assert_msg(starts_with(messages, refusals[_i][1]), "got: %s", messages);
}
END_TEST

START_TEST(refuses_deep_nesting)
{
    enum { DEPTH = 1000000 };
    char *brackets = memset(arena_alloc(&arena, DEPTH + 1), '[', DEPTH);
    ck_assert_ptr_nonnull(strstr(read_rules(brackets), "nested deeper than the limit"));
}
END_TEST

static void add_tests(TCase *tests)
{
    tcase_add_test(tests, reads_every_field);
    tcase_add_test(tests, reads_windows_files_and_later_documents);
    tcase_add_loop_test(tests, refuses_with_a_place_and_a_reason, 0, COUNT_OF(refusals));
    tcase_add_test(tests, refuses_deep_nesting);
}

#else

START_TEST(says_that_libyaml_is_missing)
{
    ck_assert_ptr_nonnull(strstr(read_rules(HEAD), "built without libyaml"));
}
END_TEST

static void add_tests(TCase *tests)
{
    tcase_add_test(tests, says_that_libyaml_is_missing);
}

#endif

Suite *test_suite(void)
{
    TCase *tests = tcase_create("rule file");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    add_tests(tests);
    Suite *suite = suite_create("rule file");
    suite_add_tcase(suite, tests);
    return suite;
}
