/* expression.c - Expressions fit but for parentheses, casts and the way a constant is written. */
#include "matcher/search/tree/machine.h"

#include <string.h>

static bool is_initialized(const Node *node)
{
    return node && node->kind == NODE_INIT_DECLARATOR && node->init_declarator.initializer &&
           declarator_name(node->init_declarator.declarator);
}

bool is_searchable(const Node *code)
{
    if (code->kind != NODE_NAME_DECLARATOR)
        return (node_is_expression(code) && code->kind != NODE_PAREN) ||
               code->kind == NODE_INITIALIZER_LIST || is_initialized(code);
    while (code->parent && declarator_inner(code->parent) == code)
        code = code->parent;
    return is_initialized(code->parent);
}

/* Literals */

/* Between the quotes. */
static Span contents_span(const Machine *machine, const Node *string)
{
    const Span whole = outline_span(machine->outline, string->tokens);
    const size_t prefix = strcspn(string->string.pieces->name->text, "\"<");
    return (Span){whole.begin + (Position)prefix + 1, whole.end - 1};
}

/* "$HOME/bin" and "$1" are ordinary strings. */
static bool names_metavariable(const Name *contents)
{
    const char *text = contents->text;
    return contents->length > 0 && metavariable_length(text) == contents->length &&
           (text[1] < '0' || text[1] > '9');
}

static bool match_literal(Machine *machine, const Node *pattern, const Node *code)
{
    Constants *constants = machine->searcher->constants;
    const Constant *wanted = constant_of(constants, pattern), *value = constant_of(constants, code);
    const Name *contents = wanted ? wanted->contents : NULL;
    if (contents && name_is(contents, "..."))
        return value && (value->contents || value->sort == CONSTANT_SOME_STRING);
    if (contents && names_metavariable(contents))
        return value && value->contents &&
               bind_variable(machine, (Binding){contents, contents_span(machine, value->string),
                                                .spelling = value->contents});
    return constants_equal(wanted, value) || same_code(machine->searcher, pattern, code);
}

/* Names */

/* In `sizeof(foo)` the parser cannot always tell a type from a variable. */
static bool match_name_with_type(Machine *machine, const Node *pattern, const Node *code)
{
    const Node *specifiers = code->type_name.specifiers, *declarator = code->type_name.declarator;
    if (is_metavariable(pattern->name))
        return bind_written_type(machine, pattern, specifiers, declarator,
                                 derivation_count(declarator));
    return !declarator && specified_type(machine, specifiers) == pattern->name;
}

static bool match_name(Machine *machine, const Node *pattern, const Node *code)
{
    if (code->kind == NODE_TYPE_NAME)
        return match_name_with_type(machine, pattern, code);
    if (is_metavariable(pattern->name))
        return bind_node(machine, pattern->name, code);
    code = without_parentheses(code);
    return (code->kind == NODE_IDENTIFIER || code->kind == NODE_NAME_DECLARATOR) &&
           code->name == pattern->name;
}

/* One expression */

static bool match_initialization(Machine *machine, const Node *pattern, const Node *code)
{
    if (pattern->kind != NODE_ASSIGN || pattern->op != TOKEN_ASSIGN || !is_initialized(code))
        return false;
    require_list(machine, pattern->assign.value, code->init_declarator.initializer, code);
    return match_node(machine, pattern->assign.target,
                      declarator_name(code->init_declarator.declarator));
}

static bool are_all_designated(const Node *patterns)
{
    bool has_any = false;
    for (const Node *item = patterns; item; item = item->next) {
        if (item->kind != NODE_DESIGNATED && (!is_ellipsis(item) || ellipsis_name(item)))
            return false;
        has_any |= item->kind == NODE_DESIGNATED;
    }
    return has_any;
}

static bool match_exactly(Machine *machine, const Node *pattern, const Node *written)
{
    const Node *code = without_parentheses(written);
    if (pattern->kind == NODE_PAREN)
        written = code;
    pattern = without_parentheses(pattern);
    if (pattern->kind == NODE_DEEP) {
        require_commit(machine);
        require(machine, (Goal){step_anywhere, pattern->deep.inner, .code = code});
        return true;
    }
    if (code->kind == NODE_INIT_DECLARATOR)
        return match_initialization(machine, pattern, code);
    if (is_ellipsis(pattern))
        return match_node(machine, pattern, written);
    if (is_literal(pattern))
        return match_literal(machine, pattern, code);
    if (pattern->kind == NODE_IDENTIFIER)
        return match_name(machine, pattern, written);
    if (pattern->kind == NODE_TYPED_METAVARIABLE) {
        require(machine, (Goal){step_typed, pattern->typed_metavariable.type_name, .code = code});
        return code->kind != NODE_TYPE_NAME && bind_node(machine, pattern->name, written);
    }
    if (pattern->kind != code->kind || pattern->op != code->op)
        return false;
    if (pattern->kind == NODE_BINARY)
        return match_operands(machine, pattern, code);
    if (pattern->kind != NODE_INITIALIZER_LIST || !are_all_designated(pattern->kids[0]))
        return match_plainly(machine, pattern, code);
    require_some(machine, pattern->initializer_list.items, code->initializer_list.items);
    return true;
}

bool step_exact_expression(Machine *machine, Goal *goal)
{
    return match_exactly(machine, goal->pattern, goal->code);
}

bool match_expression(Machine *machine, const Node *pattern, const Node *code)
{
    const Node *cast = without_parentheses(code);
    if (cast->kind == NODE_CAST && pattern->kind != NODE_DEEP) {
        require_commit(machine);
        offer(machine, (Goal){step_node, pattern, .code = cast->cast.operand});
    }
    return match_exactly(machine, pattern, code);
}

/* Searching inside an expression. A goal with `owner` set also covers the neighbours after `code`.
 */

static void offer_inside(Machine *machine, const Goal *goal, const Node *list)
{
    if (list)
        offer(machine, (Goal){goal->step, goal->pattern, list, .owner = goal->code});
}

bool step_anywhere(Machine *machine, Goal *goal)
{
    const Node *code = goal->code;
    if (goal->owner)
        offer_inside(machine, goal, code->next);
    for (int slot = MAX_KIDS - 1; slot >= 0; slot--)
        offer_inside(machine, goal, code->kids[slot]);
    return is_searchable(code) && match_exactly(machine, goal->pattern, code);
}

/* Semgrep's choice: a subscript, an address or one arm of `?:` is no effect of the statement. */
bool step_effect(Machine *machine, Goal *goal)
{
    if (goal->owner)
        offer_inside(machine, goal, goal->code->next);
    const Node *code = without_parentheses(goal->code);
    const NodeKind kind = code->kind;
    if (kind == NODE_ASSIGN || kind == NODE_CAST || kind == NODE_CALL ||
        (kind == NODE_BINARY && code->op != TOKEN_COMMA))
        offer_inside(machine, goal, code->kids[1]);
    if (kind == NODE_CALL || kind == NODE_MEMBER || kind == NODE_UNARY || kind == NODE_PREFIX ||
        kind == NODE_POSTFIX || (kind == NODE_BINARY && code->op != TOKEN_COMMA))
        offer_inside(machine, goal, code->kids[0]);
    return match_exactly(machine, goal->pattern, code);
}
