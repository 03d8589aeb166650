/* The matcher works like a small Prolog. The agenda is a stack of goals, each "this run of pattern
 * nodes fits that run of code". A step replaces the top goal by smaller ones, or fails. `...`
 * leaves a choice behind, to which a failure returns. Goals are never changed, so a choice only
 * has to remember the top of the stack. The node table makes one step serve every kind of node. */
#include "matcher/search/match.h"

#include "ast/literal.h"

struct MatchGoal {
    NodeRun pattern, code;
    bool is_literal; /* the "pattern" is code that a metavariable was bound to */
    bool is_open;    /* the outermost run of statements: code may be left over */
    size_t below;    /* on the agenda; goals are counted from 1, so 0 is none */
};

struct MatchChoice {
    MatchGoal alternative;
    size_t goal_count, binding_count;
    const Node *last;
};

static NodeRun list_run(const Node *first)
{
    return (NodeRun){first, NULL};
}

static NodeRun single_run(const Node *node)
{
    return (NodeRun){node, node->next};
}

static bool is_empty(NodeRun run)
{
    return run.first == run.end;
}

static void push(Matcher *matcher, MatchGoal goal)
{
    goal.below = matcher->agenda;
    VEC_PUSH(matcher->arena, matcher->goals, goal);
    matcher->agenda = matcher->goals.count;
}

static void push_lists(Matcher *matcher, const Node *pattern, const Node *code, bool is_literal)
{
    if (pattern || code)
        push(matcher, (MatchGoal){list_run(pattern), list_run(code), .is_literal = is_literal});
}

static const Node *without_parentheses(const Node *node)
{
    while (node->kind == NODE_PAREN)
        node = node->paren.inner;
    return node;
}

/* Metavariables */

static bool is_variable(const Name *name)
{
    return name && name->text[0] == '$';
}

/* The type, if the node is one that needs no declarator: `int`, but not `int *`. */
static const Node *plain_specifiers(const Node *node)
{
    const bool is_plain = node->kind == NODE_TYPE_NAME && !node->type_name.declarator;
    return is_plain ? node->type_name.specifiers : NULL;
}

/* The expression, if the node is a statement that consists of one. */
static const Node *statement_expression(const Node *node)
{
    return node->kind == NODE_EXPRESSION_STATEMENT ? node->expression_statement.expression : NULL;
}

static bool is_type_variable(const Node *node)
{
    return node->kind == NODE_TYPEDEF_NAME && is_variable(node->name);
}

/* The metavariable that is all there is to this expression, statement or type; or NULL. */
static const Name *whole_variable(const Node *pattern)
{
    const Node *specifier = plain_specifiers(pattern);
    if (specifier)
        return is_type_variable(specifier) && !specifier->next ? specifier->name : NULL;
    if (statement_expression(pattern))
        pattern = statement_expression(pattern);
    return pattern->kind == NODE_IDENTIFIER && is_variable(pattern->name) ? pattern->name : NULL;
}

static bool bind(Matcher *matcher, Binding binding)
{
    if (name_is(binding.variable, "$_"))
        return true;
    FOR_EACH(const Binding, earlier, matcher->bindings) {
        if (earlier->variable != binding.variable)
            continue;
        if (earlier->spelling || binding.spelling)
            return earlier->spelling == binding.spelling;
        push(matcher, (MatchGoal){earlier->code, binding.code, .is_literal = true});
        return true;
    }
    VEC_PUSH(matcher->arena, matcher->bindings, binding);
    return true;
}

static bool bind_run(Matcher *matcher, const Name *variable, NodeRun code)
{
    const Node *node = code.first;
    const bool is_name = node->kind == NODE_IDENTIFIER || node->kind == NODE_TYPEDEF_NAME;
    const Name *spelling = is_name && node->next == code.end ? node->name : NULL;
    return bind(matcher, (Binding){variable, .code = code, .spelling = spelling});
}

/* Wrappers are taken off, so that `$T` can be both the `int` in `int x;` and in `sizeof(int)`. */
static bool bind_node(Matcher *matcher, const Name *variable, const Node *code)
{
    if (plain_specifiers(code))
        return bind_run(matcher, variable, list_run(plain_specifiers(code)));
    if (statement_expression(code))
        code = without_parentheses(statement_expression(code));
    return bind_run(matcher, variable, single_run(code));
}

/* One node */

static bool same_value(Literal a, Literal b)
{
    if (!a.has_value || !b.has_value || type_is_integer(a.type) != type_is_integer(b.type))
        return false;
    return type_is_integer(a.type) ? a.integer == b.integer : a.real == b.real;
}

static bool match_name(Matcher *matcher, const Node *pattern, const Node *code, bool is_literal)
{
    if (!pattern->name || !code->name)
        return pattern->name == code->name;
    if (!is_literal && is_variable(pattern->name))
        return bind(matcher, (Binding){.variable = pattern->name, .spelling = code->name});
    if (pattern->name == code->name)
        return true;
    if (code->kind == NODE_NUMBER)
        return same_value(literal_number(pattern->name->text), literal_number(code->name->text));
    return code->kind == NODE_CHARACTER &&
           same_value(literal_character(pattern->name->text), literal_character(code->name->text));
}

static bool is_any_string(const Node *pattern)
{
    const Node *piece = pattern->kind == NODE_STRING ? pattern->string.pieces : NULL;
    return piece && !piece->next && name_is(piece->name, "\"...\"");
}

/* `for (...)` has an ellipsis in place of its first statement, and nothing for the rest. */
static bool has_any_header(const Node *pattern)
{
    return pattern->kind == NODE_FOR && pattern->for_loop.init &&
           pattern->for_loop.init->kind == NODE_ELLIPSIS && !pattern->for_loop.condition &&
           !pattern->for_loop.step;
}

static bool is_body(const Node *node)
{
    return node->parent && (node_is_loop(node->parent) || node->parent->kind == NODE_IF);
}

static const Node *statements_of(const Node *body)
{
    return body->kind == NODE_BLOCK ? body->block.items : body;
}

static bool match_node(Matcher *matcher, const Node *pattern, const Node *code, bool is_literal)
{
    const bool are_bodies = is_body(pattern) && is_body(code);
    pattern = without_parentheses(pattern);
    code = without_parentheses(code);
    if (!is_literal && whole_variable(pattern))
        return bind_node(matcher, whole_variable(pattern), code);
    if (are_bodies && (pattern->kind == NODE_BLOCK) != (code->kind == NODE_BLOCK)) {
        push_lists(matcher, statements_of(pattern), statements_of(code), is_literal);
        return true;
    }
    if (pattern->kind != code->kind || pattern->op != code->op ||
        pattern->keyword != code->keyword || !match_name(matcher, pattern, code, is_literal))
        return false;

    if (code->kind == NODE_UNPARSED)
        return pattern == code;
    if (has_any_header(pattern))
        push_lists(matcher, pattern->for_loop.body, code->for_loop.body, is_literal);
    else if (is_literal || !is_any_string(pattern))
        for (int slot = MAX_KIDS - 1; slot >= 0; slot--)
            push_lists(matcher, pattern->kids[slot], code->kids[slot], is_literal);
    return true;
}

/* Runs of nodes */

static bool is_ellipsis(const Node *pattern)
{
    if (statement_expression(pattern))
        pattern = statement_expression(pattern);
    return pattern->kind == NODE_ELLIPSIS || pattern->kind == NODE_VARIADIC;
}

static void consume_code(Matcher *matcher, MatchGoal *goal)
{
    if (goal->is_open)
        matcher->last = goal->code.first;
    goal->code.first = goal->code.first->next;
}

/* Tries the shortest run first. At the end of a pattern, it takes all that is left. */
static void match_ellipsis(Matcher *matcher, MatchGoal goal)
{
    const Node *after = goal.pattern.first->next;
    if (!after) {
        for (; goal.is_open && !is_empty(goal.code); matcher->steps_left--)
            consume_code(matcher, &goal);
        return;
    }
    if (!is_empty(goal.code)) {
        MatchChoice longer = {goal, matcher->goals.count, matcher->bindings.count, matcher->last};
        longer.alternative.code.first = goal.code.first->next;
        VEC_PUSH(matcher->arena, matcher->choices, longer);
    }
    goal.pattern.first = after;
    push(matcher, goal);
}

/* `$T` takes as many specifiers as the rest of the pattern's leave over: `unsigned long`. */
static bool match_type_variable(Matcher *matcher, MatchGoal goal)
{
    const Node *variable = goal.pattern.first, *scout = goal.code.first;
    for (const Node *later = variable->next; later && scout; later = later->next)
        scout = scout->next;
    NodeRun taken = {goal.code.first, goal.code.first};
    for (; scout; scout = scout->next)
        taken.end = taken.end->next;
    push_lists(matcher, variable->next, taken.end, false);
    return !is_empty(taken) && bind_run(matcher, variable->name, taken);
}

static bool step(Matcher *matcher, MatchGoal goal)
{
    const Node *pattern = goal.pattern.first, *code = goal.code.first;
    if (is_empty(goal.pattern))
        return goal.is_open || is_empty(goal.code);
    if (!goal.is_literal && is_ellipsis(pattern)) {
        match_ellipsis(matcher, goal);
        return true;
    }
    if (is_empty(goal.code))
        return false;
    if (!goal.is_literal && is_type_variable(pattern))
        return match_type_variable(matcher, goal);

    goal.pattern.first = pattern->next;
    consume_code(matcher, &goal);
    if (!is_empty(goal.pattern) || !is_empty(goal.code))
        push(matcher, goal);
    return match_node(matcher, pattern, code, goal.is_literal);
}

static bool backtrack(Matcher *matcher)
{
    if (!matcher->choices.count)
        return false;
    const MatchChoice choice = matcher->choices.items[--matcher->choices.count];
    matcher->goals.count = choice.goal_count;
    matcher->bindings.count = choice.binding_count;
    matcher->last = choice.last;
    matcher->agenda = choice.alternative.below;
    push(matcher, choice.alternative);
    return true;
}

bool pattern_is_sequence(const Node *pattern)
{
    return pattern->kind == NODE_BLOCK && pattern->tokens.begin == pattern->tokens.end;
}

bool match_subtree(Matcher *matcher, const Node *pattern, const Node *code)
{
    matcher->goals.count = matcher->choices.count = matcher->bindings.count = matcher->agenda = 0;
    matcher->last = code;
    if (pattern_is_sequence(pattern))
        push(matcher, (MatchGoal){list_run(pattern->block.items), list_run(code), .is_open = true});
    else if (!match_node(matcher, pattern, code, false))
        return false;

    for (; matcher->agenda && matcher->steps_left > 0; matcher->steps_left--) {
        const MatchGoal goal = matcher->goals.items[matcher->agenda - 1];
        matcher->agenda = goal.below;
        if (!step(matcher, goal) && !backtrack(matcher))
            return false;
    }
    return !matcher->agenda;
}
