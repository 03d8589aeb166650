/* Files as written: what is read, what is left unread, and what holds even for damaged text.
 * With THOROUGH=1, many more damaged texts are tried. */
#include "parser/written/unread.h"
#include "parser/written/written.h"
#include "support/algorithms/random.h"
#include "tests/unit/parser_fixture.h"

#include <stdlib.h>

static const Unit *read_as_written(const char *text)
{
    context = context_new(&arena);
    const Unit *unit =
        parse_as_written(context, source_add(&context->sources, "t.c", text, strlen(text)));
    ck_assert_msg(unit != NULL, "%s\n%s", text, context->diags.text.bytes);
    return unit;
}

/* The stretches, with a bar between each two. */
static const char *unread_text(const Unit *unit)
{
    Text text = text_new(&arena);
    const Stretches stretches = report_unread(unit);
    FOR_EACH(const Span, span, stretches) {
        text_separate(&text, "|");
        text_format(&text, "%.*s", (int)span_length(*span),
                    source_bytes(unit->input->source, span->begin));
    }
    return text.bytes;
}

static size_t count_nodes(const Node *node, NodeKind kind)
{
    size_t count = node->kind == kind;
    FOR_EACH_CHILD(child, node)
        count += count_nodes(child, kind);
    return count;
}

/* Searching relies on a node's tokens lying among its parent's, and after its neighbour's. */
static bool is_in_order(const Node *node)
{
    TokenIndex reached = node->tokens.begin;
    FOR_EACH_CHILD(child, node) {
        if (child->parent != node || !is_in_order(child))
            return false;
        if (child->tokens.begin == child->tokens.end)
            continue;
        if (child->tokens.begin < reached)
            return false;
        reached = child->tokens.end;
    }
    return reached <= node->tokens.end;
}

/* `printed` is how the first node of `kind` reads. */
static const struct {
    const char *text;
    NodeKind kind;
    const char *printed, *unread;
} readings[] = {
    /* Unknown types. */
    {"void f(void) { T *p = q; }", NODE_DECLARATION, "T *p = q;", ""},
    {"void f(void) { n = (u8)x * y; }", NODE_CAST, "(u8)x", ""},
    {"local int f(s) state *s; { return 0; }", NODE_DECLARATION, "state *s;", ""},

    /* Macros in declarations. */
    {"int WINAPI f(IN char FAR *p) {}", NODE_PARAMETER, "IN char FAR *p", ""},
    {"API ulong CALL f OF((int n));", NODE_FUNCTION_DECLARATOR, "f(int n)", ""},
    {"static API CALL ALIGNED(8) int f(void) {}", NODE_FUNCTION,
     "static API CALL ALIGNED int f(void) {}", ""},
    {"local const crc_t FAR t[1] = {1};", NODE_INIT_DECLARATOR, "t[1] = {1}", ""},
    {"typedef int (CALL *fn) OF((int n));", NODE_FUNCTION_DECLARATOR, "(*fn)(int n)", ""},
    {"int f(void) __THROW __nonnull((1));", NODE_DECLARATION, "int f(void);", ""},
    {"int t[2] hidden = {1, 2};", NODE_INIT_DECLARATOR, "t[2] = {1, 2}", ""},
    {"struct PACKED s { int a : 1; };", NODE_RECORD, "struct s { int a : 1; }", ""},
    {"struct NAMED(s) { int a; };", NODE_RECORD_BODY, "{ int a; }", ""},
    {"Lib_FUNC(Object *)\nmake(int n);", NODE_FUNCTION_DECLARATOR, "make(int n)", ""},
    {"void f(void) { STACK_OF(X) *p = 0; }", NODE_INIT_DECLARATOR, "*p = 0", ""},
    {"void f(void) { auto_ptr(E) e = 0; }", NODE_INIT_DECLARATOR, "e = 0", ""},
    {"int f; int RENAME(f, (int n), g);", NODE_TYPE_NAME, "(int n)", ""},
    {"DECLARE_NEW(T)\nDECLARE_free(T, T)\n\nT *f(int n);", NODE_DECLARATION, "T *f(int n);", ""},
    {"TEST(a, b) { g(); }", NODE_FUNCTION, "TEST(a, b) { g(); }", ""},

    /* Macros in statements. */
    {"void f(void) { each(p, l) { g(p); } }", NODE_MACRO_LOOP, "each(p, l) { g(p); }", ""},
    {"void f(void) {\n each(p)\n  g(p);\n}", NODE_MACRO_LOOP, "each(p) g(p);", ""},
    {"void f(void) {\n LOCK(m)\n g();\n}", NODE_BLOCK, "{ LOCK(m); g(); }", ""},
    {"void f(void) { if ZERO(x) g(); }", NODE_IF, "if (ZERO(x)) g();", ""},
    {"void f(void) { g(\"%\" PRIu64 \"!\"); }", NODE_STRING, "\"%\" PRIu64 \"!\"", ""},
    {"void f(void) { p = of(q, struct s); }", NODE_TYPE_NAME, "struct s", ""},
    {"void f(void) { order(g(), b, <); }", NODE_CALL, "order(g(), b, <)", ""},

    /* The bodies of macros. */
    {"#define A(x) do { g(x); } while (0)", NODE_DO, "do { g(x); } while (0);", ""},
    {"#define A \\\n TRACE(g(1)) \\\n T x;", NODE_CALL, "TRACE(g(1))", ""},
    {"#define A(n) g(a##n, #n)", NODE_CALL, "g(a##n, #n)", ""},
    {"#define NEW(T) cast(T *, g())", NODE_TYPE_NAME, "T *", ""},
    {"#define MORE , g(1)", NODE_CALL, "g(1)", ""},
    {"#define BEGIN do { g(1);\n#define END } while (0)", NODE_CALL, "g(1)", ""},
    {"#define ROWS {1, 2}, {3, 4},", NODE_INITIALIZER_LIST, "{{1, 2}, {3, 4}}", ""},
    {"#define SIZE .size = g(1)", NODE_DESIGNATED, ".size = g(1)", ""},
    {"#define DIGITS case 0: case 1", NODE_CASE, "case 0:", ""},

    /* Arms. */
    {"void f(void) {\n#if A\na();\n#else\nb();\n#endif\n}", NODE_BLOCK, "{ a(); b(); }", ""},
    {"void f(void) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\nc(); }\n}", NODE_BLOCK,
     "{ if (a) { if (b) {} c(); } }", ""},
    {"int x = (a\n#if A\n|| b\n#else\n&& c == d\n#endif\n);", NODE_UNIT,
     "int x = (a || b); && c == d;", ""},
    {"#if 0\nnot { C\n#endif\nint f(void) { return 1; }", NODE_RETURN, "return 1;", ""},
    {"#ifdef __cplusplus\nextern \"C\" {\n#endif\nint x;\n#ifdef __cplusplus\n}\n#endif", NODE_UNIT,
     "int x;", ""},
    {"{\"a\", 1},\n{\"b\", 2},\n", NODE_INITIALIZER_LIST, "{{\"a\", 1}, {\"b\", 2}}", ""},

    /* Encodings and line ends. */
    {"\xef\xbb\xbf#define A g(1)\r\nint x;\r\n", NODE_DEFINE, "#define A g(1)", ""},
    {"#define A \\\r g(1)\rint x;\r", NODE_DEFINE, "#define A g(1)", ""},
    {"/* caf\xe9 */ int x = g('\xe9');", NODE_NAME_DECLARATOR, "x", ""},
    {"void f(void) { \xff g(1); }", NODE_CALL, "g(1)", "\xff"},

    /* What is not C is reported, and costs nothing around it. */
    {"void f(void) { a(); x = = 1; b(); }", NODE_FUNCTION, "void f(void) { a(); x = = 1; b(); }",
     "x = ="},
    {"void f(void) { if (a) __asm int 3; }", NODE_IF, "if (a) __asm int 3;", "__asm int 3"},
    {"void f(void) { if (a) b(); else x = = 1; }", NODE_IF, "if (a) b();", "else x = ="},
    {"void f(void) { g(1; }\nint h(void) { return 2; }", NODE_RETURN, "return 2;", ""},
    {"void f(void) { }}\nint h(void) { return 2; }", NODE_RETURN, "return 2;", "}"},
    {"void f(void) { g(1); h(a[", NODE_FUNCTION, "void f(void) { g(1); h( a; [ }", "h(|["},
    {"g(__asm int 3);\nint x;", NODE_NAME_DECLARATOR, "x", "__asm int 3"},
    {"void f(void) {\n if (a) {\n  b();\n}\nvoid g(void) {\n}", NODE_FUNCTION,
     "void f(void) { if (a) { b(); } }", ""},
    {"({{x", NODE_IDENTIFIER, "x", "("},
    {"struct {\n#define A g(1)\n= };", NODE_CALL, "g(1)", ""},
    {"g(\n#include <a.h>\nreturn);", NODE_INCLUDE, "#include \"a.h\"", ""},
    {"#define A g(a ? ? b)", NODE_CALL, "g({ a ? ? b; })", "a ? ?"},
};

START_TEST(files_are_read_without_their_headers)
{
    const Unit *unit = read_as_written(readings[_i].text);
    ck_assert_str_eq(unread_text(unit), readings[_i].unread);
    ck_assert(is_in_order(unit->root));
    const Node *node = first_node(unit->root, readings[_i].kind);
    ck_assert_msg(node != NULL, "%s", printed(unit, unit->root));
    ck_assert_str_eq(printed(unit, node), readings[_i].printed);
}
END_TEST

/* Texts of `times` rows, each with one call. Were the tries quadratic, they would run out. */
static const struct {
    const char *head, *row, *tail, *unread;
    size_t times;
} long_texts[] = {
    {"int t[] = {", "ROW(int),\n", "};", "", 3000},
    {"int t[] = {", "ROW(1)\n", "};", "", 3000},
    {"struct s {", "int a : g(1) UNUSED;\n", "};", "", 3000},
    {"", "g(1),", "", "", 11000},
    {"void f(void) {", "STEP(1)\n", "}", "", 3000},
    {"void f(void) { do {", "g(1);", "} @ }", "do|@", 100},
};

START_TEST(length_costs_no_row)
{
    Text text = text_new(&arena);
    text_add(&text, long_texts[_i].head);
    for (size_t i = 0; i < long_texts[_i].times; i++)
        text_add(&text, long_texts[_i].row);
    text_add(&text, long_texts[_i].tail);
    const Unit *unit = read_as_written(text.bytes);
    ck_assert_str_eq(unread_text(unit), long_texts[_i].unread);
    ck_assert_uint_eq(count_nodes(unit->root, NODE_CALL), long_texts[_i].times);
}
END_TEST

START_TEST(garbage_leaves_repairs_for_the_code_after_it)
{
    Text text = text_new(&arena);
    for (int i = 0; i < 5000; i++)
        text_add(&text, "SOME WORDS ");
    text_add(&text, "@; void f(void) { each(p, list) { g(p); } }");
    ck_assert_ptr_nonnull(first_node(read_as_written(text.bytes)->root, NODE_MACRO_LOOP));
}
END_TEST

/* Damage. */

/* clang-format off */
static const char *const splinters[] = {
    "(", ")", "{", "}", "[", "]", "({", "})", ",", ";", "*", "=", ":", ".", "##", "\n", "\"",
    "\"s\"", "...", "<...", "...>", " $X ", " $...A ", " MACRO ", " MACRO(", " T ", " int ",
    " struct ", " enum ", " typedef ", " typeof(", " __attribute__((", " if ", " else ", " case ",
    " for (", " sizeof ", " new ", " __asm ", "\n#if 0\n", "\n#if A\n", "\n#else\n", "\n#endif\n",
    "\n#define ", "\n#include ",
};
/* clang-format on */

/* A few of the readings, with pieces cut out and splinters put in. */
static const char *damaged_text(Random *random, size_t most_readings)
{
    Text text = text_new(&arena);
    for (size_t i = random_below(random, most_readings) + 1; i > 0; i--)
        text_format(&text, "%s\n", readings[random_below(random, COUNT_OF(readings))].text);
    for (size_t i = random_below(random, 4 * most_readings); i > 0; i--) {
        const size_t at = random_below(random, text.length);
        const size_t cut = random_below(random, 2) * random_below(random, text.length - at) % 12;
        const char *splinter = splinters[random_below(random, COUNT_OF(splinters))];
        Text changed = text_new(&arena);
        text_format(&changed, "%.*s%s%s", (int)at, text.bytes, splinter, text.bytes + at + cut);
        text = changed;
    }
    return text.bytes;
}

static uint64_t number_of_damaged_texts(void)
{
    return getenv("THOROUGH") ? 100000 : 2000;
}

START_TEST(damaged_files_give_sound_trees)
{
    for (uint64_t seed = 0; seed < number_of_damaged_texts(); seed++, free_arena()) {
        const char *text = damaged_text(&(Random){seed}, 4);
        const Unit *unit = read_as_written(text);
        ck_assert_msg(is_in_order(unit->root), "%s", text);
        printed(unit, unit->root);
    }
}
END_TEST

START_TEST(damaged_patterns_give_a_tree_or_a_located_error)
{
    for (uint64_t seed = 0; seed < number_of_damaged_texts(); seed++, free_arena()) {
        const char *text = damaged_text(&(Random){seed}, 1);
        const Unit *unit = read_pattern(text);
        if (unit)
            printed(unit, unit->root);
        else
            ck_assert_msg(starts_with(context->diags.text.bytes, "pattern:"), "%s", text);
        ck_assert_msg(context->diags.failed == !unit, "%s", text);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("as written");
    TCase *tests = add_case(suite);
    tcase_set_timeout(tests, 600);
    tcase_add_loop_test(tests, files_are_read_without_their_headers, 0, COUNT_OF(readings));
    tcase_add_loop_test(tests, length_costs_no_row, 0, COUNT_OF(long_texts));
    tcase_add_test(tests, garbage_leaves_repairs_for_the_code_after_it);
    tcase_add_test(tests, damaged_files_give_sound_trees);
    tcase_add_test(tests, damaged_patterns_give_a_tree_or_a_located_error);
    return suite;
}
