#include "matcher/search/tree/machine.h"

struct Choice {
    Goal alternative;
    size_t goal_count;
    Mark mark;
};

void require(Machine *machine, Goal goal)
{
    goal.below = machine->agenda;
    VEC_PUSH(&machine->arena, machine->goals, goal);
    machine->agenda = machine->goals.count;
}

void offer(Machine *machine, Goal goal)
{
    goal.below = machine->agenda;
    VEC_PUSH(&machine->arena, machine->choices,
             (Choice){goal, machine->goals.count, machine_mark(machine)});
}

Mark machine_mark(const Machine *machine)
{
    return (Mark){(uint32_t)machine->choices.count, (uint32_t)machine->bindings.count,
                  (uint32_t)machine->claims.count, true};
}

void commit(Machine *machine, Mark mark)
{
    if (!mark.is_set)
        return;
    for (size_t i = mark.bindings; i < machine->bindings.count; i++)
        if (machine->bindings.items[i].is_shared)
            return;
    machine->choices.count = mark.choices;
}

static bool step_commit(Machine *machine, Goal *goal)
{
    commit(machine, goal->mark);
    return true;
}

void require_commit(Machine *machine)
{
    require(machine, (Goal){step_commit, .mark = machine_mark(machine)});
}

bool is_claimed(const Machine *machine, Mark since, const Node *code)
{
    for (size_t i = since.claims; i < machine->claims.count; i++)
        if (machine->claims.items[i] == code)
            return true;
    return false;
}

void machine_start(Machine *machine, Goal goal, const Bindings *bindings)
{
    machine->goals.count = machine->choices.count = machine->agenda = 0;
    machine->bindings.count = machine->claims.count = 0;
    FOR_EACH(const Binding, binding, *bindings)
        VEC_PUSH(&machine->arena, machine->bindings, *binding);
    offer(machine, goal);
}

static Goal backtrack(Machine *machine)
{
    const Choice *choice = &machine->choices.items[--machine->choices.count];
    machine->goals.count = choice->goal_count;
    machine->bindings.count = choice->mark.bindings;
    machine->claims.count = choice->mark.claims;
    return choice->alternative;
}

bool machine_next(Machine *machine)
{
    while (machine->choices.count) {
        for (Goal goal = backtrack(machine);; goal = machine->goals.items[machine->agenda - 1]) {
            machine->agenda = goal.below;
            const bool fits = goal.step(machine, &goal);
            if (!spend(machine->searcher, node_steps(goal.code)))
                return false;
            if (!fits)
                break;
            if (!machine->agenda)
                return true;
        }
    }
    return false;
}

bool bind_variable(Machine *machine, Binding binding)
{
    if (name_is(binding.variable, "$_") || name_is(binding.variable, "$..._"))
        return true;
    const Binding *earlier = binding_for(&machine->bindings, binding.variable);
    if (earlier)
        return bindings_agree(machine->searcher, earlier, &binding);
    for (const Filter *filter = machine->filters; filter && binding.spelling; filter = filter->next)
        if (filter->variable == binding.variable &&
            !filter->admits(machine->searcher, filter->closure, &binding))
            return false;
    const bool is_counted = metavariable_length(binding.variable->text) == binding.variable->length;
    binding.is_shared = !is_counted || map_get(&machine->searcher->shared, binding.variable);
    VEC_PUSH(&machine->arena, machine->bindings, binding);
    return true;
}

/* Wrappers are taken off the node, so that `f();` equals `f()`. The span keeps a semicolon, and
 * parentheses that may be needed where a fix puts the code. */
bool bind_node(Machine *machine, const Name *variable, const Node *code)
{
    const Node *inner = code;
    if (code->kind == NODE_EXPRESSION_STATEMENT && code->expression_statement.expression)
        inner = code->expression_statement.expression;
    inner = without_parentheses(inner);
    const bool is_name = inner->kind == NODE_IDENTIFIER || inner->kind == NODE_NAME_DECLARATOR;
    if (code->kind == NODE_PAREN && (is_name || is_literal(inner)))
        code = inner;
    return bind_variable(machine, (Binding){variable,
                                            outline_span(machine->outline, part_tokens(code)),
                                            {inner, inner->next},
                                            .spelling = is_name ? inner->name : NULL,
                                            .word = inner->tokens});
}
