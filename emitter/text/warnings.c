#include "emitter/text/warnings.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "ast/fold.h"
#include "support/map.h"

#include <string.h>

typedef struct {
    const Unit *unit;
    Arena *arena;
    StringVec found;
    Symbols declared;
    Map read;
} Scan;

static void suspect(Scan *scan, bool is_likely, const char *warning)
{
    FOR_EACH(const char *, old, scan->found)
        is_likely &= strcmp(*old, warning) != 0;
    if (is_likely)
        VEC_PUSH(scan->arena, scan->found, warning);
}

static bool is_bitwise(TokenKind op)
{
    return op == TOKEN_AMPERSAND || op == TOKEN_BAR || op == TOKEN_CARET;
}

/* a && b || c,  a & b == c,  a << b + c,  a < b < c,  !a == b */
static bool lacks_parentheses(TokenKind outer, const Node *operand)
{
    if (operand->kind == NODE_UNARY && operand->op == TOKEN_NOT)
        return is_comparison(outer) || is_bitwise(outer);
    if (operand->kind != NODE_BINARY)
        return false;
    const TokenKind inner = operand->op;
    const bool adds = inner == TOKEN_PLUS || inner == TOKEN_MINUS;
    if (is_bitwise(outer))
        return inner != outer && (adds || is_bitwise(inner) || is_comparison(inner));
    return (outer == TOKEN_OR && inner == TOKEN_AND) ||
           (is_comparison(outer) && is_comparison(inner)) ||
           ((outer == TOKEN_SHIFT_LEFT || outer == TOKEN_SHIFT_RIGHT) && adds);
}

static bool may_turn_unsigned(const Node *operand, const Node *other)
{
    int64_t value = 0;
    return type_is_integer(operand->type) && type_is_integer(other->type) &&
           !operand->type->is_unsigned && type_common(operand->type, other->type)->is_unsigned &&
           !(fold_integer(operand, &value) && value >= 0);
}

static bool meets_type_limit(const Node *operand, const Node *other)
{
    const Type *type = operand->type;
    int64_t value = 0;
    if (type->kind != TYPE_INTEGER || (!type->is_unsigned && type->bits > 16) ||
        !fold_integer(other, &value))
        return false;
    const TokenKind op = operand->parent->op;
    const bool tests_sign =
        op == (operand == operand->parent->binary.left ? TOKEN_LESS : TOKEN_GREATER) ||
        op == (operand == operand->parent->binary.left ? TOKEN_GREATER_EQUAL : TOKEN_LESS_EQUAL);
    return (type->is_unsigned && (value < 0 || (value == 0 && tests_sign))) ||
           (type->bits < 64 && value >= (INT64_C(1) << (type->bits - !type->is_unsigned)) - 1);
}

static void scan_binary(Scan *scan, const Node *node)
{
    const Node *left = node->binary.left, *right = node->binary.right;
    const bool is_unclear = lacks_parentheses(node->op, left) || lacks_parentheses(node->op, right);
    suspect(scan, is_unclear, "-Wparentheses");
    suspect(scan, is_unclear && left->op == TOKEN_NOT, "-Wlogical-not-parentheses");
    if (!is_comparison(node->op))
        return;
    suspect(scan, may_turn_unsigned(left, right) || may_turn_unsigned(right, left),
            "-Wsign-compare");
    const bool is_at_limit = meets_type_limit(left, right) || meets_type_limit(right, left);
    suspect(scan, is_at_limit, "-Wtype-limits");
    suspect(scan, is_at_limit || (type_is_integer(left->type) && node_equal(left, right)),
            "-Wtautological-compare");
}

static bool is_empty(const Node *statement)
{
    return statement && statement->kind == NODE_EXPRESSION_STATEMENT &&
           !statement->expression_statement.expression;
}

static Location start_of(const Scan *scan, const Node *node)
{
    return source_locate(&scan->unit->context->sources,
                         scan->unit->input->tokens.items[node->tokens.begin].span.begin);
}

/* The statement that it governs last, or NULL. */
static const Node *last_governed(const Node *node)
{
    switch (node->kind) {
    case NODE_IF:
        return node->branch.otherwise ? node->branch.otherwise : node->branch.then;
    case NODE_FOR:
        return node->for_loop.body;
    case NODE_WHILE:
        return node->while_loop.body;
    default:
        return NULL;
    }
}

static void scan_layout(Scan *scan, const Node *statement)
{
    for (const Node *body = last_governed(statement); body && body->kind != NODE_BLOCK;
         body = last_governed(body)) {
        const Location inner = start_of(scan, body), next = start_of(scan, statement->next);
        suspect(scan, inner.line == next.line || inner.column == next.column,
                "-Wmisleading-indentation");
    }
}

static void scan_if(Scan *scan, const Node *node)
{
    suspect(scan, node->branch.condition->kind == NODE_ASSIGN, "-Wparentheses");
    suspect(scan, is_empty(node->branch.then) || is_empty(node->branch.otherwise), "-Wempty-body");
    for (const Node *body = node->branch.then; body && !node->branch.otherwise;
         body = last_governed(body))
        suspect(scan, body->kind == NODE_IF && body->branch.otherwise, "-Wdangling-else");
}

static void scan_switch(Scan *scan, const Node *node)
{
    suspect(scan, node->selection.condition->type->is_enum, "-Wswitch");
    FOR_EACH_CHILD(item, node->selection.body)
        suspect(scan,
                item->next && item->next->kind == NODE_CASE && item->kind != NODE_CASE &&
                    item->kind != NODE_BREAK,
                "-Wimplicit-fallthrough");
}

/* `v.x[0] = 1` only sets v. */
static void scan_name(Scan *scan, const Node *name)
{
    const Node *part = name, *user = consumer_of(name);
    while ((user->kind == NODE_MEMBER && user->op == TOKEN_DOT) ||
           (user->kind == NODE_INDEX && part->type->kind == TYPE_ARRAY)) {
        part = user;
        user = consumer_of(part);
    }
    if (node_strip(modified_operand(user)) != part)
        map_set(scan->arena, &scan->read, name->symbol, name);
}

static void visit(Scan *scan, const Node *node, bool is_inner)
{
    if (is_inner && node->next && node->parent->kind == NODE_BLOCK)
        scan_layout(scan, node);
    switch (node->kind) {
    case NODE_BINARY:
        scan_binary(scan, node);
        break;
    case NODE_CONDITIONAL:
        suspect(scan,
                node->conditional.then &&
                    (may_turn_unsigned(node->conditional.then, node->conditional.otherwise) ||
                     may_turn_unsigned(node->conditional.otherwise, node->conditional.then)),
                "-Wsign-compare");
        break;
    case NODE_INDEX:
        suspect(scan, type_same(node->index.subscript->type, type_named("char")),
                "-Wchar-subscripts");
        break;
    case NODE_CALL:
        suspect(scan,
                node->call.arguments &&
                    (is_one_of(library_name(node), "abs labs") || calls_family(node, "fabs")) &&
                    !type_same(type_promoted(node->call.arguments->type), node->type),
                "-Wabsolute-value");
        break;
    case NODE_IF:
        scan_if(scan, node);
        break;
    case NODE_SWITCH:
        scan_switch(scan, node);
        break;
    case NODE_EXPRESSION_STATEMENT: {
        const Node *value = node_strip(node->expression_statement.expression);
        suspect(scan, value && !modified_operand(value) && value->type->kind != TYPE_VOID,
                "-Wunused-value");
        break;
    }
    case NODE_INITIALIZER_LIST:
        suspect(scan, node->parent->kind != NODE_INITIALIZER_LIST, "-Wmissing-braces");
        suspect(scan, node->parent->kind != NODE_INITIALIZER_LIST, "-Wmissing-field-initializers");
        break;
    case NODE_PRAGMA:
        suspect(scan, true, "-Wunknown-pragmas");
        break;
    case NODE_INIT_DECLARATOR:
        VEC_PUSH(scan->arena, scan->declared, node->symbol);
        break;
    case NODE_IDENTIFIER:
        if (node->symbol)
            scan_name(scan, node);
        break;
    default:
        break;
    }
    FOR_EACH_CHILD(child, node)
        visit(scan, child, true);
}

/* One comment that opens inside another, or a line comment that a backslash continues. */
static bool has_odd_comment(const Source *source, Span span)
{
    bool is_in_block = false, is_in_line = false;
    for (Position position = span.begin; position < span.end; position++) {
        const char *at = source_bytes(source, position);
        if ((is_in_block && starts_with(at, "/*")) ||
            (is_in_line && *at == '\\' && strchr("\r\n", at[1])))
            return true;
        is_in_line = *at != '\n' && (is_in_line || starts_with(at, "//"));
        is_in_block = !starts_with(at, "*/") && (is_in_block || starts_with(at, "/*"));
    }
    return false;
}

StringVec likely_warnings(const Unit *unit, const Node *loop, Span bytes)
{
    Scan scan = {.unit = unit, .arena = unit->context->arena};
    visit(&scan, loop, false);
    suspect(&scan, has_odd_comment(unit->input->source, bytes), "-Wcomment");
    FOR_EACH(const Symbol *, variable, scan.declared) {
        suspect(&scan, !map_get(&scan.read, *variable), "-Wunused-variable");
        suspect(&scan, !map_get(&scan.read, *variable), "-Wunused-but-set-variable");
    }
    return scan.found;
}

void add_likely_warnings(StringVec *warnings, const Unit *unit, const Node *loop, Span bytes)
{
    const StringVec own = likely_warnings(unit, loop, bytes);
    FOR_EACH(const char *const, warning, own) {
        bool is_new = true;
        FOR_EACH(const char *const, old, *warnings)
            is_new &= strcmp(*old, *warning) != 0;
        if (is_new)
            VEC_PUSH(unit->context->arena, *warnings, *warning);
    }
}

void silence_warnings(Lines *lines, const StringVec *warnings)
{
    if (warnings->count)
        lines_add(lines,
                  "#pragma GCC diagnostic push /* the original below gives these warnings */");
    FOR_EACH(const char *const, warning, *warnings)
        lines_add(lines, "#pragma GCC diagnostic ignored \"%s\"", *warning);
}

void restore_warnings(Lines *lines, const StringVec *warnings)
{
    if (warnings->count)
        lines_add(lines, "#pragma GCC diagnostic pop");
}
