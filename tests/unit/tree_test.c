/* tree_test.c - Symbols, the operations on nodes, and the way back from nodes to bytes. */
#include "tests/unit/parser_fixture.h"

START_TEST(declarations_of_one_object_share_a_symbol)
{
    const Unit *unit = read_program(
        "extern int a[]; static int s; void f(int s) { extern int a[]; a[0]; } int a[3];", NULL);
    const Symbol *a = symbol_named(unit, "a");
    ck_assert_ptr_eq(first_node(unit->root, NODE_IDENTIFIER)->symbol, a);
    ck_assert_uint_eq(a->declarations.count, 3);
    ck_assert_int_eq(a->type->length, 3);
    ck_assert_int_eq(a->storage, STORAGE_EXTERNAL);
    ck_assert_ptr_null(a->function);
    ck_assert_int_eq(symbol_named(unit, "s")->storage, STORAGE_PARAMETER);
    ck_assert_ptr_eq(symbol_named(unit, "s")->function, symbol_named(unit, "f")->definition);
}
END_TEST

START_TEST(other_names_are_noticed_on_both_sides)
{
    const Unit *unit =
        read_program("extern int a __attribute__((alias(\"b\"))), c asm(\"\" \"d\");\n"
                     "#pragma weak e = f\nint b, d, e, f, alone;",
                     NULL);
    for (char name[] = "a"; *name <= 'f'; ++*name)
        ck_assert_msg(symbol_named(unit, name)->has_other_name, "%s", name);
    ck_assert(!symbol_named(unit, "alone")->has_other_name);
}
END_TEST

START_TEST(attributes_mark_only_their_own_declarator)
{
    const Unit *unit =
        read_program("void g(int *); void f(void) { int a [[gnu::cleanup(g)]], b; h(); }", NULL);
    ck_assert(symbol_named(unit, "a")->has_cleanup);
    ck_assert(!symbol_named(unit, "b")->has_cleanup);
    ck_assert(symbol_named(unit, "h")->is_implicit);
}
END_TEST

static int count_uses(const Node *node, const Symbol *symbol)
{
    int count = node->kind == NODE_IDENTIFIER && node->symbol == symbol;
    FOR_EACH_CHILD(child, node) {
        ck_assert_ptr_eq(child->parent, node);
        ck_assert(node->tokens.begin <= child->tokens.begin &&
                  child->tokens.end <= node->tokens.end);
        count += count_uses(child, symbol);
    }
    return count;
}

START_TEST(every_expression_can_be_reached)
{
    const Unit *unit = read_program("int n; void f(int p[n++]) { typedef int (*T)[n++];"
                                    "struct { int m[n++]; } s; __typeof__(char[n++]) t;"
                                    "asm(\"\" : \"=r\"(n)); (void)(int (*)[n++])p; }",
                                    NULL);
    ck_assert_int_eq(count_uses(unit->root, symbol_named(unit, "n")), 6);
}
END_TEST

START_TEST(sizeof_evaluates_only_variable_arrays)
{
    const Unit *unit =
        read_program("void f(int n) { int a[2][n], x = sizeof a, y = sizeof n++; }", NULL);
    ck_assert(!node_is_unevaluated_sizeof(symbol_named(unit, "x")->initializer));
    ck_assert(node_is_unevaluated_sizeof(symbol_named(unit, "y")->initializer));
}
END_TEST

START_TEST(clones_are_equal_and_keep_their_choices)
{
    const Unit *unit = read_program(
        "int i, a = i + (1), b = (i) + 1, c = i - 1, d = (_Generic(i, long: a, int: b));", NULL);
    const Node *a = symbol_named(unit, "a")->initializer;
    ck_assert(node_equal(a, symbol_named(unit, "b")->initializer));
    ck_assert(!node_equal(a, symbol_named(unit, "c")->initializer));

    const Node *choice = symbol_named(unit, "d")->initializer, *copy = node_clone(&arena, choice);
    ck_assert(node_equal(choice, copy));
    ck_assert_ptr_ne(node_strip(copy), node_strip(choice));
    ck_assert_ptr_eq(node_strip(copy)->symbol, symbol_named(unit, "b"));
}
END_TEST

static const char *editable_text(const Unit *unit, const Node *node)
{
    Span span;
    if (!unit_editable(unit, node->tokens, &span))
        return "(none)";
    return arena_string(&arena, source_bytes(unit->input->source, span.begin), span_length(span));
}

START_TEST(only_whole_invocations_are_editable)
{
    const Unit *unit = read_program("#define SUM(x) x + 1\n#define N (2 * 4)\n"
                                    "int a = SUM( 2 ), b = SUM(2) * 3, c = N;",
                                    NULL);
    const Node *a = symbol_named(unit, "a")->initializer, *b = symbol_named(unit, "b")->initializer;
    ck_assert_str_eq(editable_text(unit, a), "SUM( 2 )");
    ck_assert_str_eq(editable_text(unit, a->binary.left), "(none)");
    ck_assert_str_eq(editable_text(unit, b), "SUM(2) * 3");
    ck_assert_str_eq(editable_text(unit, b->binary.right), "(none)");

    const Node *c = symbol_named(unit, "c")->initializer;
    ck_assert_str_eq(unit_named_constant(unit, c)->name->text, "N");
    ck_assert_ptr_null(unit_named_constant(unit, c->paren.inner));
}
END_TEST

START_TEST(headers_are_not_editable)
{
    const Unit *unit = read_program("#include <stddef.h>\n", NULL);
    ck_assert_str_eq(editable_text(unit, unit->root->unit.items), "(none)");
}
END_TEST

START_TEST(printing_keeps_the_spelling_that_is_safe_to_copy)
{
    const Unit *unit = read_program("#define N 4\nint v;\n#define v (v + 1)\n"
                                    "int a = N*2 /* why */ + __LINE__, b = v;",
                                    NULL);
    Text text = text_new(&arena);
    ck_assert(print_as_written(&text, unit, symbol_named(unit, "a")->initializer, "\t"));
    ck_assert_str_eq(text.bytes, "N*2 + 4");

    const Node *b = symbol_named(unit, "b")->initializer;
    ck_assert(print_as_written(&text, unit, b, "\t"));
    ck_assert(!print_as_written(&text, unit, b->paren.inner, "\t"));
}
END_TEST

START_TEST(excerpts_are_one_short_line)
{
    const Unit *unit = read_program("void f(int a_rather_long_name) {\n"
                                    "a_rather_long_name = 1;\na_rather_long_name = 2; }",
                                    NULL);
    ck_assert_str_eq(print_excerpt(unit, unit->root->unit.items),
                     "void f(int a_rather_long_name) { a_rather_long_name = 1; ...");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tree");
    TCase *tests = add_case(suite);
    tcase_add_test(tests, declarations_of_one_object_share_a_symbol);
    tcase_add_test(tests, other_names_are_noticed_on_both_sides);
    tcase_add_test(tests, attributes_mark_only_their_own_declarator);
    tcase_add_test(tests, every_expression_can_be_reached);
    tcase_add_test(tests, sizeof_evaluates_only_variable_arrays);
    tcase_add_test(tests, clones_are_equal_and_keep_their_choices);
    tcase_add_test(tests, only_whole_invocations_are_editable);
    tcase_add_test(tests, headers_are_not_editable);
    tcase_add_test(tests, printing_keeps_the_spelling_that_is_safe_to_copy);
    tcase_add_test(tests, excerpts_are_one_short_line);
    return suite;
}
