#include "config.h"

#include "matcher/rules/formula.h"
#include "matcher/rules/rule_file.h"
#include "matcher/rules/unbound.h"
#include "tests/unit/suite.h"

#include <string.h>

/* What follows starts at line 6. */
#define HEAD "rules:\n- id: r\n  message: m\n  severity: INFO\n  languages: [c]\n"

static Arena arena;
static Rules rules;

static void tear_down(void)
{
    arena_free(&arena);
}

/* Also compiles the formulas. Gives the messages. */
static const char *read_rules(const char *yaml)
{
    Context *context = context_new(&arena);
    const Source *source = source_add(&context->sources, "r.yaml", yaml, strlen(yaml));
    rules = rule_file_parse(context, source).rules;
    FOR_EACH(const Rule, rule, rules) {
        const CompiledRule entry = {.rule = rule,
                                    .formula = formula_compile(context, rule->formula)};
        if (entry.formula)
            check_metavariables(context, &entry);
    }
    return context->diags.text.bytes;
}

#ifdef HAVE_YAML

static const Rule *read_one(const char *yaml)
{
    ck_assert_str_eq(read_rules(yaml), "");
    ck_assert_uint_eq(rules.count, 1);
    return rules.items;
}

/* As in "all(f() not(g()))". */
static const char *outline(const Formula *formula)
{
    static const char *const names[] = {
        [FORMULA_PATTERN] = "",
        [FORMULA_REGEX] = "regex:",
        [FORMULA_ALL] = "all",
        [FORMULA_EITHER] = "either",
        [FORMULA_INSIDE] = "inside",
        [FORMULA_NOT] = "not",
        [FORMULA_METAVARIABLE_REGEX] = "~",
        [FORMULA_METAVARIABLE_PATTERN] = "is",
        [FORMULA_METAVARIABLE_TYPE] = ":",
        [FORMULA_COMPARISON] = "if:",
        [FORMULA_FOCUS] = "focus",
    };
    Text text = text_new(&arena);
    text_format(&text, "%s%s%s", formula->metavariable ? formula->metavariable : "",
                names[formula->kind], formula->text.text ? formula->text.text : "");
    for (size_t i = 0; i < formula->operand_count; i++)
        text_format(&text, "%s%s", i ? " " : "(", outline(&formula->operands[i]));
    text_add(&text, formula->operand_count ? ")" : "");
    return text.bytes;
}

START_TEST(reads_every_field)
{
    const Rule *rule = read_one(HEAD "  mode: search\n  pattern: |\n\n     f($A);\n       b;\n"
                                     "  fix: |\n    g($A);\n"
                                     "  metadata: {tags: [blas, two words, dense]}\n");
    ck_assert_str_eq(rule->id, "r");
    ck_assert_str_eq(rule->message, "m");
    ck_assert_str_eq(rule->severity, "INFO");
    ck_assert_str_eq(rule->tags, "blas dense");
    ck_assert_str_eq(rule->fix, "g($A);");
    ck_assert_uint_eq(rule->line, 2);
    ck_assert_str_eq(rule->formula->text.text, "\nf($A);\n  b;\n");
    ck_assert_uint_eq(rule->formula->text.line, 9);
    ck_assert_uint_eq(rule->formula->text.column, 6);
    ck_assert_ptr_null(rule->kernel.file);
}
END_TEST

START_TEST(reads_a_kernel)
{
    static const char *const requirements[] = {
        "invariant: $X",
        "pure: $F",
        "affine: $E",
        "dead-after: $T",
        "disjoint: [$A, $B]",
        "holds: count($I) % 4 == 0",
        "type: [$X, long double, float]",
    };
    Text yaml = text_new(&arena);
    text_add(&yaml, HEAD "  pattern: f()\n  kernel:\n    file: k.c\n    types: [float, double]\n"
                         "    call: \"k($A)\"\n    least-count: 8\n    exact: true\n"
                         "    propose: false\n    requires:\n");
    for (size_t i = 0; i < COUNT_OF(requirements); i++)
        text_format(&yaml, "    - %s\n", requirements[i]);
    const RuleKernel *kernel = &read_one(yaml.bytes)->kernel;
    ck_assert_str_eq(kernel->file, "k.c");
    ck_assert_str_eq(kernel->types, "float,double");
    ck_assert_str_eq(kernel->call.text, "k($A)");
    ck_assert_uint_eq(kernel->call.column, 12);
    ck_assert_int_eq(kernel->least_count, 8);
    ck_assert(kernel->is_exact && !kernel->is_unproved);
    ck_assert_uint_eq(kernel->requirement_count, COUNT_OF(requirements));
    for (size_t i = 0; i < COUNT_OF(requirements); i++)
        ck_assert_str_eq(requirement_text(&arena, &kernel->requirements[i]), requirements[i]);
}
END_TEST

START_TEST(turns_metadata_into_json)
{
    ck_assert_str_eq(read_one(HEAD "  pattern: a\n  metadata:\n    a: [1, -2.5e3, 007, 1., '1']\n"
                                   "    b: {yes: True, none: ~, 3: \"\\\"\\0\\n\"}\n    c:\n")
                         ->metadata_json,
                     "{\"a\": [1, -2.5e3, \"007\", \"1.\", \"1\"], \"b\": {\"yes\": true, "
                     "\"none\": null, \"3\": \"\\\"\\u0000\\u000a\"}, \"c\": null}");
}
END_TEST

/* A file, and the outline of its last rule. */
static const char *const formulas[][2] = {
    {HEAD "  pattern: NULL # why\n  fix: NULL\n", "NULL"},
    {HEAD "  pattern-either: [{pattern: a}, {pattern-regex: b}, {pattern-inside: c}]\n",
     "either(a regex:b inside(c))"},
    {HEAD
     "  patterns:\n  - pattern: a\n  - pattern-not: b\n  - pattern-not-regex: c\n"
     "  - pattern-not-inside:\n      pattern-either: [{pattern: d}, {patterns: [pattern: e]}]\n",
     "all(a not(b) not(regex:c) not(inside(either(d all(e)))))"},
    {HEAD "  patterns:\n  - pattern: f($X, $Y)\n  - focus-metavariable: [$X, $Y]\n"
          "  - metavariable-regex: {metavariable: $X, regex: (?P<Z>a)}\n"
          "  - metavariable-comparison: {comparison: $Z > 1}\n"
          "  - metavariable-type: {metavariable: $Y, types: [int, char *]}\n",
     "all(f($X, $Y) focus($Xfocus $Yfocus) $X~(?P<Z>a) if:$Z > 1 $Y:int($Y:char *))"},
    {HEAD "  patterns:\n  - pattern: f($X)\n"
          "  - metavariable-pattern: {metavariable: $X, patterns: [pattern-not: a]}\n"
          "  - metavariable-pattern: {metavariable: $X, language: regex, pattern: a+}\n",
     "all(f($X) $Xis(all(not(a))) $Xis(regex:a+))"},
    {"rules: [{id: r, message: '', severity: LOW, languages: [generic], pattern-regex: a}]",
     "regex:a"},
    {"\xEF\xBB\xBFrules:\r\n- id: first\r\n  message: m\r\n  severity: ERROR\r\n"
     "  languages: [cpp, c]\r\n  pattern: f()\r\n---\n" HEAD "  pattern: g()\n---\n",
     "g()"},
    {"rules:\n- &base {id: a, message: m, severity: INFO, languages: [c], pattern: &code f()}\n"
     "- id: b\n  <<: [{pattern: *code}, {pattern: g()}, *base]\n",
     "f()"},
};

START_TEST(reads_nested_formulas)
{
    ck_assert_str_eq(read_rules(formulas[_i][0]), "");
    ck_assert_str_eq(outline(VEC_LAST(rules).formula), formulas[_i][1]);
}
END_TEST

#define PATTERNS HEAD "  patterns:\n  - pattern: f($SIZE)\n"

/* A file, and how the message about it starts after the file's name. */
static const char *const complaints[][2] = {
    /* YAML */
    {"", "1:1: error: the file is empty"},
    {"int main;", "1:1: error: a rule file must be a mapping"},
    {"rule: []", "1:1: error: the key 'rule' is not supported here; did you mean 'rules'?"},
    {"rules: 3", "1:8: error: 'rules' must be a list"},
    {"rules: [\n", "2:1: error: bad YAML"},
    {"\xFF\xFEr", "1:1: error: a rule file must be UTF-8 text: this one is UTF-16"},
    {"rules: [] # \xE9 ", "1:13: error: a rule file must be UTF-8"},
    {HEAD "\tpattern: a\n", "6:1: error: rule 'r': bad YAML: indent with spaces"},
    {HEAD "  pattern: a ? b : c\n", "6:18: error: rule 'r': bad YAML"},
    {HEAD "  pattern: *p\n", "6:12: error: rule 'r': bad YAML: no complete '&p'"},
    {HEAD "  patterns: &a [*a]\n", "6:17: error: rule 'r': bad YAML: no complete '&a'"},
    {HEAD "  <<: a\n", "6:7: error: bad YAML: '<<' needs a mapping"},
    {HEAD "  pattern: !p - 1\n", "6:15: error: rule 'r': bad YAML"},
    {HEAD "  pattern: !p + 1\n", "6:12: error: rule 'r': 'pattern' starts with !"},
    {HEAD "  pattern: &a + 1\n", "6:12: warning: rule 'r': this & starts a YAML anchor"},
    {HEAD "  pattern-regex: TODO #[0-9]\n", "6:23: warning: rule 'r': this # starts a YAML"},
    {HEAD "  pattern: #undef A\n", "6:12: warning: rule 'r': this # starts a YAML comment"},
    {HEAD "  pattern: a\n  fix: a ## b\n", "7:10: warning: rule 'r': this # starts a YAML"},
    {HEAD "  pattern: a\n  fix: null\n", "7:8: error: rule 'r': to YAML, null is no value"},
    {HEAD "  pattern-regex: \"\\bf\"\n", "6:18: error: rule 'r': between double quotes"},
    {HEAD "  pattern:\n", "6:11: error: rule 'r': 'pattern' must be text"},
    {HEAD "  pattern: { a }\n", "6:12: error: rule 'r': 'pattern' must be text"},
    {HEAD "  pattern: \"a\\0b\"\n", "6:12: error: rule 'r': 'pattern' must be text"},
    {HEAD "  \"pattern\\0\": a\n", "6:3: error: rule 'r': the key 'pattern' is not supported"},
    {HEAD "  pattern: a\n  pattern: b\n", "7:3: error: rule 'r': the key 'pattern' is given twice"},
    {HEAD "  pattern: a\n  metadata: {a: 1, a: 2}\n", "7:20: warning: rule 'r': the key 'a' is"},

    /* Keys */
    {"rules:\n- pattern: x", "2:3: error: the key 'id' is missing"},
    {HEAD, "2:3: error: rule 'r': one of these keys is needed: pattern "},
    {HEAD "  mode: taint\n", "6:9: error: rule 'r': the mode 'taint' is not supported"},
    {HEAD "  pattern-sinks: []\n",
     "6:3: error: rule 'r': the key 'pattern-sinks' is not supported"},
    {HEAD "  pattern: a\n  options: {}\n", "7:3: error: rule 'r': the key 'options' is not supp"},
    {HEAD "  pattern_either: []\n", "6:3: error: rule 'r': the key 'pattern_either' is not "
                                    "supported here; did you mean 'pattern-either'?"},
    {HEAD "  pattern: a\n- id: r\n", "7:3: error: rule 'r': there is already a rule"},
    {"rules: [{id: r, message: \xC3\xA9, severity: BAD}]",
     "1:40: error: rule 'r': the severity 'BAD'"},
    {"rules: [{id: r, languages: [java], mode: taint}]", "1:28: warning: rule 'r': left out"},
    {"rules: [{id: r, message: m, severity: LOW, languages: [generic], pattern: a}]",
     "1:75: error: rule 'r': patterns in the language 'generic'"},

    /* Formulas */
    {HEAD "  pattern: a\n  patterns: []\n", "7:3: error: rule 'r': 'patterns' cannot stand beside"},
    {HEAD "  pattern-not: a\n", "6:3: error: rule 'r': the key 'pattern-not' is not allowed here"},
    {HEAD "  pattern-either: [pattern-not: a]\n", "6:20: error: rule 'r': the key 'pattern-not'"},
    {HEAD "  pattern-either: []\n", "6:19: error: rule 'r': 'pattern-either' must not be empty"},
    {HEAD "  patterns: [pattern-not: a]\n", "6:13: error: rule 'r': 'patterns' must have an item"},
    {HEAD "  patterns: [a]\n", "6:14: error: rule 'r': each item of 'patterns' must be a mapping"},
    {HEAD "  pattern-regex: |\n    a\n", "6:18: warning: rule 'r': this regular expression ends"},
    {PATTERNS "    pattern-not: a\n",
     "8:5: error: rule 'r': each item of 'patterns' must have just"},
    {PATTERNS "  - metavariable-analysis: {}\n", "8:5: error: rule 'r': the key 'metavariable-an"},
    {PATTERNS "  - metavariable-regex: a\n", "8:25: error: rule 'r': 'metavariable-regex' must be"},
    {PATTERNS "  - metavariable-regex: {regex: a}\n", "8:25: error: rule 'r': the key 'metavar"},
    {PATTERNS "  - metavariable-type: {metavariable: $SIZE}\n", "8:24: error: rule 'r': 'metavar"},
    {PATTERNS "  - focus-metavariable: SIZE\n", "8:25: error: rule 'r': 'focus-metavariable' must"},

    /* Metavariables that nothing binds */
    {PATTERNS "  - focus-metavariable: $SIEZ\n",
     "8:25: error: no pattern binds $SIEZ; did you mean $SIZE?"},
    {PATTERNS "  - pattern-not: g($X)\n  - focus-metavariable: $X\n", "9:25: error: no pattern"},
    {PATTERNS "  - metavariable-comparison: {comparison: $SIZE < $N}\n", "8:51: error: no pattern"},
    {PATTERNS "  fix: g(\"$HOME\", $SIZE, $N)\n", "8:26: error: no pattern binds $N"},

    /* Places inside each style of text */
    {HEAD "  pattern: f(a,\n     b +)\n", "7:9: error: "},
    {HEAD "  pattern: 'f(''a'', +)'\n", "6:23: error: "},
    {HEAD "  pattern: \"f(\\\"\\u00e9\\\",\\n\\x20\\\n    \\x61 +)\"\n", "7:11: error: "},
    {HEAD "  pattern: !!str |2 # why\r\n\r\n      f();\r\n    g(+);\r\n", "9:8: error: "},
    {HEAD "  pattern: >-\n    f(a,\n\n    b,\n    +)\n", "10:6: error: "},
    {"rules: [{message: \"\xE2\x80\xA8\", id: r, severity: LOW, languages: [c], pattern: f(+)}]",
     "1:76: error: "},
    {HEAD "  pattern-regex: \"\\\\d+\\\\p\"\n", "6:23: error: bad regular expression: Unicode"},
    {PATTERNS "  - metavariable-comparison: {comparison: '$SIZE = 1'}\n",
     "8:50: error: bad compar"},
    {PATTERNS "  - metavariable-type: {metavariable: $SIZE, type: int +}\n", "8:56: error: "},

    /* Kernels */
    {HEAD "  pattern: a\n  kernel: {file: k.c, size: 3}\n",
     "7:23: error: rule 'r': the key 'size'"},
    {HEAD "  pattern: a\n  kernel: {file: k.c, call: k(), least-count: -1}\n",
     "7:47: error: rule 'r': 'least-count' must be a whole number"},
    {HEAD "  pattern: a\n  kernel: {file: k.c, call: k(), exact: 1}\n",
     "7:41: error: rule 'r': 'exact' must be true or false"},
    {HEAD "  pattern: a\n  kernel: {file: k.c, call: k(), requires: [disjoint: $A]}\n",
     "7:55: error: rule 'r': 'disjoint' must be a list of two"},
    {HEAD "  pattern: a\n  kernel: {file: k.c, call: k(), requires: [invariants: $A]}\n",
     "7:45: error: rule 'r': the key 'invariants' is not supported here; did you mean"},
    {HEAD "  metadata: {tags: [two words]}\n  kernel: {}\n",
     "6:21: error: rule 'r': each item of 'tags' must be one word"},
};

START_TEST(complains_with_a_place_and_a_reason)
{
    const char *messages = read_rules(complaints[_i][0]);
    ck_assert_msg(starts_with(messages, format_string(&arena, "r.yaml:%s", complaints[_i][1])),
                  "got: %s", messages);
}
END_TEST

START_TEST(reports_each_bad_rule_and_keeps_the_good_one)
{
    const char *messages = read_rules(HEAD "  pattern: a\n- id: s\n- id: t\n");
    ck_assert_ptr_nonnull(strstr(messages, "error: rule 's'"));
    ck_assert_ptr_nonnull(strstr(messages, "error: rule 't'"));
    ck_assert_uint_eq(rules.count, 1);
}
END_TEST

START_TEST(points_at_a_space_that_is_none)
{
    const char *messages = read_rules(HEAD "  fix:\xC2\xA0x\n  pattern: a\n");
    ck_assert_ptr_nonnull(strstr(messages, "r.yaml:6:7: note: this is a non-breaking space"));
}
END_TEST

START_TEST(refuses_deep_nesting)
{
    enum { DEPTH = 1000000 };
    char *brackets = memset(arena_alloc(&arena, DEPTH + 1), '[', DEPTH);
    ck_assert_ptr_nonnull(strstr(read_rules(brackets), "nested deeper than the limit"));
}
END_TEST

START_TEST(bounds_what_aliases_stand_for)
{
    Text wide = text_new(&arena), deep = text_new(&arena);
    text_add(&wide, "- &a0 x\n");
    text_add(&deep, "- &a0 x\n");
    for (int i = 0; i < 200; i++) {
        text_format(&wide, "- &a%d [*a%d, *a%d]\n", i + 1, i, i);
        text_format(&deep, "- &a%d [*a%d]\n", i + 1, i);
    }
    ck_assert_ptr_nonnull(strstr(read_rules(wide.bytes), "the aliases stand for more than"));
    ck_assert_ptr_nonnull(strstr(read_rules(deep.bytes), "nested deeper than the limit"));
}
END_TEST

static void add_tests(TCase *tests)
{
    tcase_add_test(tests, reads_every_field);
    tcase_add_test(tests, reads_a_kernel);
    tcase_add_test(tests, turns_metadata_into_json);
    tcase_add_loop_test(tests, reads_nested_formulas, 0, COUNT_OF(formulas));
    tcase_add_loop_test(tests, complains_with_a_place_and_a_reason, 0, COUNT_OF(complaints));
    tcase_add_test(tests, reports_each_bad_rule_and_keeps_the_good_one);
    tcase_add_test(tests, points_at_a_space_that_is_none);
    tcase_add_test(tests, refuses_deep_nesting);
    tcase_add_test(tests, bounds_what_aliases_stand_for);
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
