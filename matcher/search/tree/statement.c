/* statement.c - Statements, and sequences of them.
 * A sequence walks the parts of the outline. Its first statements are neighbours in one block.
 * From the first `...` on it sees the rest of that block flattened, nested statements included,
 * and it is content if code is left over. */
#include "matcher/search/tree/machine.h"

typedef enum {
    SEQUENCE_IS_OPEN = 1 << 0,   /* the whole pattern: how far it reaches is part of the match */
    SEQUENCE_IS_FLAT = 1 << 1,   /* it has passed a `...` */
    SEQUENCE_IS_CLAUSE = 1 << 2, /* the next `case` of the pattern ends it */
} SequenceFlag;

/* In the steps of a sequence, the parts from `pattern` on fit those from `at` up to `end`. `other`
 * is the last part taken, and `mark` is from the start of the last `...`. */
static bool step_sequence(Machine *machine, Goal *goal);

static const Part *part_at(const Machine *machine, PartIndex index)
{
    return &machine->outline->parts.items[index];
}

static bool is_over(const Node *pattern, const Goal *goal)
{
    return !pattern || (pattern->kind == NODE_CASE && (goal->flags & SEQUENCE_IS_CLAUSE));
}

static bool take_part(Machine *machine, const Goal *goal)
{
    const Part *part = part_at(machine, goal->at);
    Goal rest = *goal;
    rest.step = step_sequence;
    rest.pattern = next_part(goal->pattern);
    rest.other = goal->at;
    const bool goes_inside = (goal->flags & SEQUENCE_IS_FLAT) && rest.pattern &&
                             is_ellipsis(rest.pattern) && !ellipsis_name(rest.pattern);
    rest.at = goes_inside ? goal->at + 1 : part->after;
    require(machine, rest);
    if (is_declarator_part(part->node))
        spend(machine->searcher, node_steps(part->node));
    return match_node(machine, goal->pattern, part->node);
}

/* `pattern` follows a `...`, so it fits part `at` or a later one. `data` is its anchor. */
static bool step_skip(Machine *machine, Goal *goal)
{
    goal->at = outline_leap(machine->outline, goal->data, goal->at);
    if (goal->at >= goal->end)
        return false;
    Goal later = *goal;
    later.at++;
    offer(machine, later);
    return take_part(machine, goal);
}

/* `$...BODY` has taken the neighbours from `taken` up to part `at`, or else takes more. */
static bool step_named_ellipsis(Machine *machine, Goal *goal)
{
    const Node *next = next_part(goal->pattern);
    if (goal->at < goal->end) {
        Goal longer = *goal;
        longer.taken = goal->taken ? goal->taken : part_at(machine, goal->at)->node;
        longer.other = goal->at;
        longer.at = part_at(machine, goal->at)->after;
        offer(machine, longer);
        if (is_over(next, goal))
            return false;
    }
    const Part *last = part_at(machine, goal->other);
    const TokenIndex begin = goal->taken ? part_tokens(goal->taken).begin : last->tokens.end;
    Binding binding = {ellipsis_name(goal->pattern),
                       .span =
                           outline_span(machine->outline, (TokenRange){begin, last->tokens.end})};
    if (goal->taken) {
        const Node *from = is_declarator_part(goal->taken) ? goal->taken->parent : goal->taken;
        const Node *to = is_declarator_part(last->node) ? last->node->parent : last->node;
        if (from->parent != to->parent)
            return false;
        binding.code = (NodeRun){from, to->next};
    }
    require(machine, (Goal){step_sequence, next, .at = goal->at, .end = goal->end,
                            .other = goal->other, .flags = goal->flags});
    return bind_variable(machine, binding);
}

static bool finish_sequence(Machine *machine, const Goal *goal, PartIndex last)
{
    if (goal->flags & SEQUENCE_IS_OPEN)
        machine->last = last;
    else
        commit(machine, goal->mark);
    return true;
}

static bool step_sequence(Machine *machine, Goal *goal)
{
    const Node *pattern = goal->pattern;
    if (is_over(pattern, goal))
        return (goal->at >= goal->end || (goal->flags & (SEQUENCE_IS_OPEN | SEQUENCE_IS_FLAT))) &&
               finish_sequence(machine, goal, goal->other);
    if (!is_ellipsis(pattern))
        return goal->at < goal->end && take_part(machine, goal);
    if (ellipsis_name(pattern)) {
        goal->step = step_named_ellipsis;
        goal->taken = NULL;
        require(machine, *goal);
        return true;
    }
    commit(machine, goal->mark);
    goal->mark = (Mark){0};
    while (pattern && is_ellipsis(pattern))
        pattern = next_part(pattern);
    if (is_over(pattern, goal))
        return finish_sequence(machine, goal, goal->end - 1);
    require(machine,
            (Goal){step_skip, pattern, .data = pattern_anchor(machine, pattern), .at = goal->at,
                   .end = goal->end, .flags = goal->flags | SEQUENCE_IS_FLAT,
                   .mark = machine_mark(machine)});
    return true;
}

Goal open_sequence(const Node *patterns, PartIndex first, PartIndex end)
{
    return (Goal){step_sequence, first_part(patterns), .at = first,
                  .end = end,    .other = first,       .flags = SEQUENCE_IS_OPEN};
}

static void require_sequence(Machine *machine, const Node *patterns, PartIndex first, PartIndex end,
                             unsigned flags)
{
    require(machine, (Goal){step_sequence, patterns, .at = first, .end = end, .other = first - 1,
                            .flags = flags});
}

bool match_clause(Machine *machine, const Node *pattern, const Node *code)
{
    const PartIndex label = outline_part_from(machine->outline, code->tokens.begin);
    require_sequence(machine, next_part(pattern), part_at(machine, label)->after,
                     part_at(machine, label)->clause_end, SEQUENCE_IS_CLAUSE);
    return match_plainly(machine, pattern, code);
}

/* Bodies */

/* The `$S` of the pattern `$S;`, or NULL. */
static const Name *statement_variable(const Node *pattern)
{
    const Node *expression = pattern->kind == NODE_EXPRESSION_STATEMENT
                                 ? pattern->expression_statement.expression
                                 : NULL;
    const bool is_name = expression && expression->kind == NODE_IDENTIFIER;
    return is_name && is_metavariable(expression->name) ? expression->name : NULL;
}

/* Braces make no difference. */
static bool step_body(Machine *machine, Goal *goal)
{
    const Node *pattern = goal->pattern, *code = goal->code;
    if (!code)
        return false;
    if (is_ellipsis(pattern) || statement_variable(pattern))
        return match_node(machine, pattern, code);
    const TokenIndex begin = code->tokens.begin + (code->kind == NODE_BLOCK);
    require_sequence(machine,
                     first_part(pattern->kind == NODE_BLOCK ? pattern->block.items : pattern),
                     outline_part_from(machine->outline, begin),
                     outline_part_from(machine->outline, code->tokens.end), 0);
    return true;
}

static void require_body(Machine *machine, const Node *pattern, const Node *code)
{
    if (pattern)
        require(machine, (Goal){step_body, pattern, .code = code});
}

/* Has the body of a `switch` nothing but clauses, if anything? */
static bool lists_clauses(const Node *body)
{
    if (body->kind != NODE_BLOCK)
        return false;
    const Node *item = body->block.items;
    while (item && is_ellipsis(item) && !ellipsis_name(item))
        item = item->next;
    return !item || item->kind == NODE_CASE;
}

/* `for (...)` has an ellipsis in place of its first statement, and nothing for the rest. */
static bool has_any_header(const Node *pattern)
{
    return pattern->kind == NODE_FOR && pattern->for_loop.init &&
           pattern->for_loop.init->kind == NODE_ELLIPSIS && !pattern->for_loop.condition &&
           !pattern->for_loop.step;
}

/* Which of the children of a statement are bodies, one bit for each. */
static unsigned body_slots(const Node *statement)
{
    switch (statement->kind) {
    case NODE_DO:
        return 1 << 0;
    case NODE_WHILE:
    case NODE_SWITCH:
    case NODE_MACRO_LOOP:
        return 1 << 1;
    case NODE_IF:
        return 1 << 1 | 1 << 2;
    case NODE_FOR:
    case NODE_FUNCTION:
        return 1 << 3;
    default:
        return 0;
    }
}

/* `each(...) { ... }` reads as a function with no result type, but may as well be a macro's loop.
 * With a metavariable for the name, functions are what is meant. */
static bool match_head_with_loop(Machine *machine, const Node *pattern, const Node *loop)
{
    const Node *head = pattern->function.declarator, *call = loop->macro_loop.head;
    if (pattern->function.specifiers || head->kind != NODE_FUNCTION_DECLARATOR ||
        call->kind != NODE_CALL || call->call.callee->kind != NODE_IDENTIFIER ||
        call->call.callee->name != head->function_declarator.inner->name)
        return false;
    require_body(machine, pattern->function.body, loop->macro_loop.body);
    require_list(machine, head->function_declarator.parameters, call->call.arguments, call);
    return true;
}

/* A pattern with no `else` does not care whether the code has one. */
static bool match_compound(Machine *machine, const Node *pattern, const Node *code)
{
    if (pattern->kind == NODE_FUNCTION && code->kind == NODE_MACRO_LOOP)
        return match_head_with_loop(machine, pattern, code);
    if (pattern->kind != code->kind)
        return false;
    for (int slot = MAX_KIDS - 1; slot >= 0; slot--) {
        const Node *wanted = pattern->kids[slot], *found = code->kids[slot];
        if (!(body_slots(pattern) >> slot & 1)) {
            if (!has_any_header(pattern) && pattern->kind != NODE_FUNCTION)
                require_list(machine, wanted, found, code);
        } else if (pattern->kind == NODE_SWITCH && lists_clauses(wanted) &&
                   found->kind == NODE_BLOCK) {
            require_some(machine, wanted->block.items, found->block.items);
        } else {
            require_body(machine, wanted, found);
        }
    }
    return pattern->kind != NODE_FUNCTION || match_declaration(machine, pattern, code);
}

/* Expression statements */

/* Offers the expressions that belong to the statement itself, not to its bodies. */
static void offer_own_expressions(Machine *machine, const Node *pattern, const Node *code)
{
    if (code->kind == NODE_INIT_DECLARATOR && code->init_declarator.initializer)
        offer(machine, (Goal){step_anywhere, pattern, .code = code});
    if (code->kind == NODE_DECLARATION && code->declaration.declarators)
        offer(machine,
              (Goal){step_anywhere, pattern, code->declaration.declarators, .owner = code});
    if (code->kind != NODE_EXPRESSION_STATEMENT && code->kind != NODE_RETURN &&
        (!body_slots(code) || code->kind == NODE_FUNCTION))
        return;
    for (int slot = MAX_KIDS - 1; slot >= 0; slot--)
        if (code->kids[slot] && !(body_slots(code) >> slot & 1))
            offer(machine, (Goal){step_anywhere, pattern, .code = code->kids[slot]});
}

/* `f();` fits a statement that is there to call f: `x = f();`, `int x = f();`, `return f();`. */
static bool match_expression_statement(Machine *machine, const Node *pattern, const Node *code)
{
    const Node *expression = pattern->expression_statement.expression;
    if (statement_variable(pattern))
        return code->kind != NODE_CASE && bind_node(machine, expression->name, code);
    if (!expression)
        return match_plainly(machine, pattern, code);
    require_commit(machine);
    if (expression->kind == NODE_DEEP)
        offer_own_expressions(machine, expression->deep.inner, code);
    else if (code->kind == NODE_EXPRESSION_STATEMENT && code->kids[0])
        offer(machine, (Goal){step_effect, expression, .code = code->kids[0]});
    else if (!body_slots(code))
        offer_own_expressions(machine, expression, code);
    return false; /* which takes up the first of the offers */
}

bool match_statement(Machine *machine, const Node *pattern, const Node *code)
{
    switch (pattern->kind) {
    case NODE_EXPRESSION_STATEMENT:
        return match_expression_statement(machine, pattern, code);
    case NODE_BLOCK:
        require_body(machine, pattern, code);
        return code->kind == NODE_BLOCK;
    case NODE_DECLARATION:
    case NODE_FIELDS:
    case NODE_INIT_DECLARATOR:
    case NODE_FIELD:
        return match_declaration(machine, pattern, code);
    default:
        return body_slots(pattern) ? match_compound(machine, pattern, code)
                                   : match_plainly(machine, pattern, code);
    }
}
