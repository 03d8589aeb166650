/* lists.c - The steps that serve every kind of node, thanks to the node table. */
#include "matcher/search/tree/machine.h"

static const Node *without_semicolon(const Node *pattern)
{
    const bool is_wrapped =
        pattern->kind == NODE_EXPRESSION_STATEMENT && pattern->expression_statement.expression;
    return is_wrapped ? pattern->expression_statement.expression : pattern;
}

bool is_ellipsis(const Node *pattern)
{
    const NodeKind kind = without_parentheses(without_semicolon(pattern))->kind;
    return kind == NODE_ELLIPSIS || kind == NODE_VARIADIC;
}

const Name *ellipsis_name(const Node *pattern)
{
    const Name *name = without_parentheses(without_semicolon(pattern))->name;
    return is_metavariable(name) ? name : NULL;
}

/* One node */

static TokenRange name_token(const Machine *machine, const Node *code)
{
    const Token *tokens = machine->outline->unit->input->tokens.items;
    TokenIndex at = code->kind == NODE_MEMBER ? code->tokens.end - 1 : code->tokens.begin;
    while (at + 1 < code->tokens.end && tokens[at].text != code->name)
        at++;
    return (TokenRange){at, at + 1};
}

/* The same kind, operator and name, whatever the children. */
static bool match_label(Machine *machine, const Node *pattern, const Node *code)
{
    if (pattern->kind != code->kind || pattern->op != code->op || pattern->keyword != code->keyword)
        return false;
    if (!code->name || !is_metavariable(pattern->name))
        return pattern->name == code->name;
    const TokenRange word = name_token(machine, code);
    return bind_variable(machine, (Binding){pattern->name, outline_span(machine->outline, word),
                                            .spelling = code->name, .word = word});
}

bool match_plainly(Machine *machine, const Node *pattern, const Node *code)
{
    if (!match_label(machine, pattern, code))
        return false;
    for (int slot = MAX_KIDS - 1; slot >= 0; slot--)
        require_list(machine, pattern->kids[slot], code->kids[slot], code);
    return true;
}

/* `struct $S` fits any mention, and a body fits one that has more members. */
static bool match_tagged(Machine *machine, const Node *pattern, const Node *code)
{
    if (pattern->kind != code->kind || pattern->keyword != code->keyword ||
        (pattern->name && !match_label(machine, pattern, code)))
        return false;
    if (!node_defines_type(pattern) || !node_defines_type(code))
        return !node_defines_type(pattern);
    if (pattern->kind == NODE_ENUM)
        return match_plainly(machine, pattern->enumeration.body, code->enumeration.body);
    require_some(machine, pattern->record.body->record_body.items,
                 code->record.body->record_body.items);
    return true;
}

bool match_node(Machine *machine, const Node *pattern, const Node *code)
{
    if (is_ellipsis(pattern))
        return !ellipsis_name(pattern) || bind_node(machine, ellipsis_name(pattern), code);
    if (node_is_expression(pattern) || pattern->kind == NODE_INITIALIZER_LIST)
        return match_expression(machine, pattern, code);
    if (is_statement(pattern) || is_declarator_part(pattern))
        return match_statement(machine, pattern, code);
    switch (pattern->kind) {
    case NODE_PARAMETER:
    case NODE_NAME_DECLARATOR:
    case NODE_TYPE_NAME:
        return match_declaration(machine, pattern, code);
    case NODE_RECORD:
    case NODE_ENUM:
        return match_tagged(machine, pattern, code);
    default:
        return match_plainly(machine, pattern, code);
    }
}

bool step_node(Machine *machine, Goal *goal)
{
    return match_node(machine, goal->pattern, goal->code);
}

/* Lists in order */

static bool step_list(Machine *machine, Goal *goal);

/* `taken` up to `code`; `at` is the token after them. */
static bool bind_taken(Machine *machine, const Goal *goal)
{
    const Name *variable = ellipsis_name(goal->pattern);
    if (goal->taken != goal->code && goal->taken->next == goal->code)
        return bind_node(machine, variable, goal->taken);
    const TokenIndex begin = goal->taken ? goal->taken->tokens.begin : goal->owner->tokens.end - 1;
    const TokenRange tokens = {begin, goal->taken == goal->code ? begin : goal->at};
    return bind_variable(machine, (Binding){variable, outline_span(machine->outline, tokens),
                                            .code = {goal->taken, goal->code}});
}

/* The ellipsis `pattern` ends before `code`, or else later. */
static bool step_list_ellipsis(Machine *machine, Goal *goal)
{
    if (goal->code) {
        Goal longer = *goal;
        longer.at = goal->code->tokens.end;
        longer.code = goal->code->next;
        offer(machine, longer);
    }
    if (goal->code && !goal->pattern->next)
        return false;
    require(machine,
            (Goal){step_list, goal->pattern->next, goal->code, goal->owner, .mark = goal->mark});
    return !ellipsis_name(goal->pattern) || bind_taken(machine, goal);
}

/* `mark` is from the start of the last ellipsis. */
static bool step_list(Machine *machine, Goal *goal)
{
    const Node *pattern = goal->pattern, *code = goal->code;
    if (!pattern)
        return !code;
    if (is_ellipsis(pattern)) {
        if (!ellipsis_name(pattern))
            commit(machine, goal->mark);
        if (ellipsis_name(pattern) || pattern->next)
            require(machine, (Goal){step_list_ellipsis, pattern, code, goal->owner, code,
                                    .mark = machine_mark(machine)});
        return true;
    }
    if (!code || (code->next && !pattern->next))
        return false;
    if (pattern->next)
        require(machine,
                (Goal){step_list, pattern->next, code->next, goal->owner, .mark = goal->mark});
    return match_node(machine, pattern, code);
}

void require_list(Machine *machine, const Node *patterns, const Node *code, const Node *owner)
{
    if (patterns || code)
        require(machine, (Goal){step_list, patterns, code, .owner = owner});
}

/* Lists in any order */

/* The statements under a `case` go with it. */
static const Node *next_item(const Node *item)
{
    const Node *next = next_part(item);
    while (next && item->kind == NODE_CASE && next->kind != NODE_CASE)
        next = next_part(next);
    return next;
}

/* `pattern` fits `code` or a later item; `taken` is the first of the list. */
static bool step_some(Machine *machine, Goal *goal)
{
    const Node *pattern = goal->pattern, *code = goal->code;
    while (pattern && is_ellipsis(pattern))
        pattern = next_part(pattern);
    if (!pattern || !code)
        return !pattern;
    offer(machine,
          (Goal){step_some, pattern, next_part(code), .taken = goal->taken, .mark = goal->mark});
    if ((pattern->kind == NODE_CASE) != (code->kind == NODE_CASE) ||
        is_claimed(machine, goal->mark, code))
        return false;
    VEC_PUSH(&machine->arena, machine->claims, code);
    require(machine, (Goal){step_some, next_item(pattern), goal->taken, .taken = goal->taken,
                            .mark = goal->mark});
    return pattern->kind == NODE_CASE ? match_clause(machine, pattern, code)
                                      : match_node(machine, pattern, code);
}

void require_some(Machine *machine, const Node *patterns, const Node *code)
{
    require_commit(machine);
    require(machine, (Goal){step_some, first_part(patterns), first_part(code),
                            .taken = first_part(code), .mark = machine_mark(machine)});
}
