#include "transform/proposal/replaceable.h"

#include "analysis/expression.h"
#include "analysis/loops/loop.h"
#include "analysis/loops/ownership.h"
#include "transform/editable.h"
#include "transform/proposal/effects.h"

#include <string.h>

static const char NOT_CODE[] =
    "it is not a whole expression, or whole statements, in the body of a function";

/* Choosing the code */

/* A macro such as SWAP(a, b) becomes a statement only with the semicolon after it. */
static Stretch find_code(const Unit *unit, const Locator *locator, Span match)
{
    const Stretch exact = stretch_of_bytes(locator, match);
    const Token *next = &unit->input->tokens.items[tokens_from_bytes(locator, match).end];
    const bool may_widen = next->kind == TOKEN_SEMICOLON && next->span.begin >= match.end &&
                           source_contains(unit->input->source, next->span.begin);
    return exact.first || !may_widen
               ? exact
               : stretch_of_bytes(locator, (Span){match.begin, next->span.end});
}

static bool is_for_clause(const Node *node)
{
    return node->parent->kind == NODE_FOR && node->parent->for_loop.init == node;
}

static bool is_block_value(const Node *statement)
{
    return statement->kind == NODE_EXPRESSION_STATEMENT && !statement->next &&
           statement->parent->parent->kind == NODE_STATEMENT_EXPRESSION;
}

static bool is_statement(const Node *node)
{
    const Node *parent = node->parent;
    switch (parent->kind) {
    case NODE_BLOCK:
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
    case NODE_PREFIXED:
        return !node_is_expression(node) && !is_for_clause(node) && !is_block_value(node);
    default:
        return parent->kind == NODE_FUNCTION && parent->function.body == node;
    }
}

static const Node *lone_initialized(const Node *node)
{
    if (node->kind == NODE_DECLARATION && node->declaration.declarators &&
        !node->declaration.declarators->next)
        node = node->declaration.declarators;
    return node->kind == NODE_INIT_DECLARATOR && node->init_declarator.initializer ? node : NULL;
}

static Replaced choose_code(const Analysis *analysis, Stretch code)
{
    while (code.first != code.last && code.first->kind == NODE_DECLARATION &&
           !find_effect(analysis, code.first))
        code.first = code.first->next;
    if (code.first != code.last)
        return (Replaced){.code = code};
    const Node *node = code.first, *declarator = lone_initialized(node);
    if (declarator)
        node = declarator->init_declarator.initializer;
    if (node->parent->kind == NODE_EXPRESSION_STATEMENT)
        node = node->parent;
    if (node->kind == NODE_EXPRESSION_STATEMENT && !is_statement(node) &&
        node->expression_statement.expression)
        node = node->expression_statement.expression;
    return (Replaced){.code = {node, node}, .initialized = declarator ? declarator->symbol : NULL};
}

static bool is_value_used(const Node *expression)
{
    const Node *user = consumer_of(expression);
    if (is_binary(user, TOKEN_COMMA))
        return !tokens_include(user->binary.left->tokens, expression->tokens) &&
               is_value_used(user);
    if (user->kind == NODE_EXPRESSION_STATEMENT)
        return is_block_value(user);
    if (user->kind == NODE_FOR)
        return node_strip(user->for_loop.step) != node_strip(expression);
    return expression->type->kind != TYPE_VOID &&
           (user->kind != NODE_CAST || user->type->kind != TYPE_VOID);
}

/* Reasons */

static const char *why_not_value(const Node *expression)
{
    const Node *user = consumer_of(expression);
    if (user->kind == NODE_ADDRESS ||
        node_strip(modified_operand(user)) == node_strip(expression) ||
        expression->type->kind == TYPE_ARRAY || expression->type->kind == TYPE_FUNCTION)
        return "it stands for an object, and a call can only give a value";
    for (const Node *outer = expression->parent; outer->kind != NODE_BLOCK; outer = outer->parent)
        switch (outer->kind) {
        case NODE_FUNCTION:
            return NOT_CODE;
        case NODE_INIT_DECLARATOR:
            if (outer->symbol && outer->symbol->storage == STORAGE_AUTOMATIC)
                break;
            /* fall through */
        case NODE_SIZEOF:
        case NODE_TYPE_NAME:
        case NODE_TYPE_OPERATOR:
        case NODE_ARRAY_DECLARATOR:
        case NODE_INDEX_DESIGNATOR:
        case NODE_CASE:
        case NODE_ENUMERATOR:
        case NODE_FIELD:
        case NODE_STATIC_ASSERT:
        case NODE_ATTRIBUTE:
        case NODE_ASM:
            return "it is, or may have to be, worked out by the compiler";
        default:
            break;
        }
    return NULL;
}

static const char *why_not_closed(const Analysis *analysis, const Node *node, TokenRange whole)
{
    const Loop *loop = analysis_loop(analysis, node);
    if (loop && loop->why_left_alone)
        return loop->why_left_alone;
    switch (node->kind) {
    case NODE_LABEL:
        return "it holds a label";
    case NODE_CASE:
        if (!enclosing(node, NODE_SWITCH) ||
            !tokens_include(whole, enclosing(node, NODE_SWITCH)->tokens))
            return "it holds a label";
        break;
    case NODE_RETURN:
    case NODE_GOTO:
        return "it may jump out, which a call cannot";
    case NODE_BREAK:
    case NODE_CONTINUE:
        if (!jump_target(node) || !tokens_include(whole, jump_target(node)->tokens))
            return "it may jump out, which a call cannot";
        break;
    case NODE_PRAGMA:
        return "it holds a pragma, which the call would lose";
    default:
        break;
    }
    FOR_EACH_CHILD(child, node) {
        const char *reason = why_not_closed(analysis, child, whole);
        if (reason)
            return reason;
    }
    return NULL;
}

/* Tags and enumerators count too, and so do uses that only another build would see. */
static const Name *name_used_later(const Unit *unit, const Node *node, TokenRange later)
{
    const Node *named = node->kind == NODE_INIT_DECLARATOR
                            ? declarator_name(node->init_declarator.declarator)
                        : node->kind == NODE_ENUMERATOR || node_defines_type(node) ? node
                                                                                   : NULL;
    for (TokenIndex at = later.begin; named && named->name && at < later.end; at++)
        if (unit->input->tokens.items[at].text == named->name ||
            is_in_skipped_text(unit->input, named->name))
            return named->name;
    FOR_EACH_CHILD(child, node) {
        const Name *name = name_used_later(unit, child, later);
        if (name)
            return name;
    }
    return NULL;
}

static const char *why_not_alone(const Analysis *analysis, Stretch code)
{
    const TokenRange whole = stretch_tokens(code),
                     later = {whole.end, code.first->parent->tokens.end};
    FOR_EACH_IN_STRETCH(item, code) {
        const char *reason = why_not_closed(analysis, item, whole);
        const Name *name =
            item->kind == NODE_DECLARATION ? name_used_later(analysis->unit, item, later) : NULL;
        if (reason || name)
            return reason ? reason
                          : format_string(analysis->arena, "it declares '%s', which is used later",
                                          name->text);
    }
    return NULL;
}

static bool follows_directive(const Unit *unit, const Node *node)
{
    const Token *tokens = unit->input->tokens.items;
    for (TokenIndex at = node->tokens.begin; at > 0 && tokens[at - 1].kind == TOKEN_PRAGMA; at--) {
        const char *text = tokens[at - 1].text->text + strspn(tokens[at - 1].text->text, " \t");
        if (starts_with(text, "omp") || starts_with(text, "acc"))
            return true;
    }
    return false;
}

static const char *why_not_ours(const Analysis *analysis, Stretch code)
{
    static const char generated[] = "c2omp has already translated this code";
    const Token *tokens = analysis->unit->input->tokens.items;
    const TokenRange whole = stretch_tokens(code);
    for (TokenIndex at = whole.begin; at < whole.end; at++)
        if (tokens[at].flags & TOKEN_GENERATED)
            return generated;
    const Node *outer = code.first;
    for (; outer->kind != NODE_FUNCTION; outer = outer->parent) {
        if (tokens[outer->tokens.begin].flags & TOKEN_GENERATED)
            return generated;
        if (follows_directive(analysis->unit, outer))
            return "it is already under an OpenMP or OpenACC directive";
    }
    const char *reason = why_function_is_left_alone(analysis, outer);
    return reason ? reason : why_function_is_fixed(analysis, outer);
}

static bool holds_directive(const Source *source, Span bytes)
{
    for (unsigned number = source_line_number(source, bytes.begin) + 1;
         number <= source_line_number(source, bytes.end - 1); number++) {
        const char *line = source_bytes(source, source_line(source, number).begin);
        if (line[strspn(line, " \t")] == '#')
            return true;
    }
    return false;
}

static const char *why_not_text(const Unit *unit, Replaced *replaced)
{
    const TokenRange whole = stretch_tokens(replaced->code);
    const Token *tokens = unit->input->tokens.items;
    if (!unit_editable(unit, whole, &replaced->bytes))
        return "it begins or ends in the middle of a macro";
    if (holds_directive(unit->input->source, replaced->bytes) ||
        tokens[whole.begin].conditional != tokens[whole.end - 1].conditional)
        return "it holds a preprocessor line, which the call would lose";
    return uses_counter(unit, whole) ? "it may use __COUNTER__" : NULL;
}

static const char *why_not_found(const Unit *unit, const Locator *locator, Span match)
{
    const TokenRange tokens = tokens_from_bytes(locator, match);
    if (tokens.begin == tokens.end)
        return "this build does not compile it";
    const Token *all = unit->input->tokens.items;
    if (all[tokens.begin].span.begin < match.begin || all[tokens.end - 1].span.end > match.end)
        return "it lies in the arguments of a macro";
    return NOT_CODE;
}

const char *find_replaced(const Analysis *analysis, const Locator *locator, Span match,
                          Replaced *replaced)
{
    const Stretch code = find_code(analysis->unit, locator, match);
    if (!code.first || code.first->kind == NODE_FUNCTION)
        return why_not_found(analysis->unit, locator, match);
    *replaced = choose_code(analysis, code);
    const Node *last = replaced->code.last;
    const char *reason = NULL;
    if (node_is_expression(last)) {
        replaced->role = is_value_used(last) ? ROLE_VALUE : ROLE_EFFECT;
        reason = why_not_value(last);
    } else if (!is_statement(last)) {
        reason = NOT_CODE;
    }
    reason = reason ? reason : why_not_ours(analysis, replaced->code);
    reason = reason ? reason : why_not_text(analysis->unit, replaced);
    return reason ? reason : why_not_alone(analysis, replaced->code);
}
