/* Each form of pattern gives the right tree, and each slip an error at the right column. */
#include "tests/unit/parser_fixture.h"

static const struct {
    const char *text;
    NodeKind root, within;
    const char *printed; /* if not the text itself */
} forms[] = {
    {"$A[$I] = $B * $C", NODE_ASSIGN, NODE_BINARY, NULL},
    {"f(..., 1)", NODE_CALL, NODE_ELLIPSIS, NULL},
    {"f($...ARGS, $_)", NODE_CALL, NODE_ELLIPSIS, NULL},
    {"va_arg($L, char *)", NODE_CALL, NODE_TYPE_NAME, NULL},
    {"f(<... $X + 1 ...>)", NODE_CALL, NODE_DEEP, NULL},
    {"f((char *$X))", NODE_CALL, NODE_TYPED_METAVARIABLE, "f((char * $X))"},
    {"(size_t $N) - 1", NODE_BINARY, NODE_TYPED_METAVARIABLE, NULL},
    {"($A * $B)", NODE_PAREN, NODE_BINARY, NULL},
    {"($T *)$E", NODE_CAST, NODE_TYPE_NAME, NULL},
    {"($T)<... $E ...>", NODE_CAST, NODE_DEEP, NULL},
    {"... * $X", NODE_BINARY, NODE_ELLIPSIS, NULL},
    {"$P->$FIELD[...]", NODE_INDEX, NODE_MEMBER, NULL},
    {"$X = {...}", NODE_ASSIGN, NODE_INITIALIZER_LIST, NULL},
    {"unsigned long", NODE_TYPE_NAME, NODE_KEYWORD, NULL},
    {"$S;", NODE_EXPRESSION_STATEMENT, NODE_IDENTIFIER, NULL},
    {"$T $X = $E;", NODE_DECLARATION, NODE_TYPEDEF_NAME, NULL},
    {"$T *$P = malloc(...);", NODE_DECLARATION, NODE_POINTER_DECLARATOR, NULL},
    {"struct $S { ... $T $F; ... };", NODE_DECLARATION, NODE_FIELDS, NULL},
    {"for (...) { ... $S; ... }", NODE_FOR, NODE_BLOCK, NULL},
    {"for ($T $I = 0; ...; ...) ...", NODE_FOR, NODE_DECLARATION, NULL},
    {"if (...) ... else return ...;", NODE_IF, NODE_RETURN, NULL},
    {"if ($C)", NODE_IF, NODE_ELLIPSIS, "if ($C) ..."},
    {"return $X", NODE_RETURN, NODE_IDENTIFIER, "return $X;"},
    {"switch ($X) { ... case $C: ... }", NODE_SWITCH, NODE_CASE, NULL},
    {"for_each($P, $L) { ... }", NODE_MACRO_LOOP, NODE_CALL, NULL},
    {"$T $F(...) { ... }", NODE_FUNCTION, NODE_ELLIPSIS, NULL},
    {"$F(..., $T $P, ...) { ... }", NODE_FUNCTION, NODE_PARAMETER, NULL},
    {"int main(...)", NODE_FUNCTION, NODE_BLOCK, "int main(...) { ... }"},
    {"#define $NAME(...) ...", NODE_DEFINE, NODE_ELLIPSIS, NULL},
    {"#include <stdio.h>", NODE_INCLUDE, NODE_STRING, "#include \"stdio.h\""},
};

START_TEST(patterns_share_the_grammar)
{
    const Unit *unit = read_pattern(forms[_i].text);
    ck_assert_msg(unit != NULL, "%s", context->diags.text.bytes);
    ck_assert_int_eq(unit->root->kind, forms[_i].root);
    ck_assert_ptr_nonnull(first_node(unit->root, forms[_i].within));
    ck_assert_str_eq(printed(unit, unit->root),
                     forms[_i].printed ? forms[_i].printed : forms[_i].text);
}
END_TEST

START_TEST(several_statements_make_a_block_without_tokens)
{
    const Node *root = read_pattern("a; ... b;")->root;
    ck_assert_int_eq(root->kind, NODE_BLOCK);
    ck_assert_uint_eq(root->tokens.begin, root->tokens.end);
    ck_assert_int_eq(root->block.items->next->kind, NODE_ELLIPSIS);
}
END_TEST

static const struct {
    const char *text, *message;
} slips[] = {
    {"", ":1:1: error: the pattern is empty"},
    {"f($X", ":1:5: error: expected ')' at the end"},
    {"f($X))", ":1:6: error: unmatched ')'"},
    {"f(a,,b)", ":1:5: error: expected an expression before ','"},
    {"f(a b)", ":1:4: error: expected ')' before 'b'"},
    {"f(x) g(y)", ":1:5: error: expected ';' before 'g'"},
    {"x = 1;\ny = ;", ":2:5: error: expected an expression before ';'"},
    {"<... $X", ":1:8: error: expected '...>'"},
    {"for ($I = 0; $I < $N) ...", ":1:21: error: expected ';' before ')'"},
    {"f(..)", ":1:3: error: an ellipsis has three dots"},
    {"f(a, ....)", ":1:6: error: an ellipsis has three dots"},
    {"f($ X)", ":1:3: error: a metavariable needs a name"},
    {"f($... X)", ":1:3: error: a metavariable needs a name"},
    {"a;\n#pragma omp parallel", ":2:1: error: of the directives, a pattern may hold only"},
    {"#define", ":1:1: error: the directive is incomplete"},
    {"#define A 1 +", ":1:14: error: expected an expression"},
    {"#define 1", ":1:9: error: expected a name before '1'"},
    {"#include 1", ":1:10: error: expected a header before '1'"},
};

START_TEST(slips_are_named_and_located)
{
    ck_assert_ptr_null(read_pattern(slips[_i].text));
    check_message(slips[_i].message);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("pattern syntax");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, patterns_share_the_grammar, 0, COUNT_OF(forms));
    tcase_add_test(tests, several_statements_make_a_block_without_tokens);
    tcase_add_loop_test(tests, slips_are_named_and_located, 0, COUNT_OF(slips));
    return suite;
}
