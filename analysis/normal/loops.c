/* Gives each loop a header that stands alone, and carries temporaries into it. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/normal/triangle.h"
#include "analysis/scalars/usage.h"

static const char INDEX_PREFIX[] = "c2omp_index";

/* Does it mean the same with nothing of the nest before it, but for a loop with that index? */
static bool stands_alone(const Normalizer *n, const Node *node, const Symbol *index)
{
    if (!node)
        return true;
    FOR_EACH_CHILD(child, node)
        if (!stands_alone(n, child, index))
            return false;
    return node->kind != NODE_CALL && !modifies_anything(node) &&
           !(variable_of(node) && variable_of(node) != index &&
             is_changed_in_nest(n, variable_of(node)));
}

/* Does the code use the name for something that is declared outside the tokens? */
static bool names_outsider(const Node *node, const Name *name, TokenRange tokens)
{
    FOR_EACH_CHILD(child, node)
        if (names_outsider(child, name, tokens))
            return true;
    return node->symbol && node->symbol->name == name && !is_declared_in(node->symbol, tokens);
}

/* Substitution moves names into inner loops, where an index of the same name would hide them. */
static bool would_hide_a_name(const Normalizer *n, const Name *index)
{
    for (const Range *range = n->range; range; range = range->parent)
        if (normal_index(n->nest, range)->name == index)
            return true;
    return names_outsider(n->nest->loop->node, index, n->body->tokens);
}

static bool can_keep_header(const Normalizer *n, const Range *range)
{
    const Header *header = &range->loop->header;
    const Poly *moving = poly_is_invariant(range->low) ? range->high : range->low;
    const Symbol *leader = normal_index(n->nest, bound_leader(n->arena, range, moving));
    if (n->notes->callee || !header->start || header->has_more_steps ||
        !stands_alone(n, header->start, leader) || !stands_alone(n, header->bound, leader) ||
        !stands_alone(n, header->step, NULL))
        return false;
    return !is_declared_in(header->index, n->body->tokens) ||
           (!is_exposed(n->analysis, header->index) && !would_hide_a_name(n, header->index->name));
}

static void add_loop(Normalizer *n, const Range *range, const Symbol *index, Node *header,
                     bool needs_declaration)
{
    VEC_PUSH(n->arena, n->nest->ranges, range);
    VEC_PUSH(n->arena, n->nest->indices, index);
    VEC_PUSH(n->arena, n->nest->headers, header);
    VEC_PUSH(n->arena, n->nest->declarations,
             needs_declaration ? build_definition(n->context, index) : NULL);
}

static void keep_header(Normalizer *n, const Range *range)
{
    const Node *node = range->loop->node;
    const Symbol *index = range->loop->header.index;
    Node *header = node_new(n->arena, NODE_FOR, node_clone(n->arena, node->for_loop.init),
                            node_clone(n->arena, node->for_loop.condition),
                            node_clone(n->arena, node->for_loop.step), NULL);
    set_temporary(n, index, NULL);
    add_loop(n, range, index, header,
             is_declared_in(index, n->body->tokens) && !is_declared_in(index, node->tokens));
}

static const Symbol *new_index(Normalizer *n, const Range *range)
{
    const Symbol *index =
        build_variable(n->context, format_string(n->arena, "%s%d", INDEX_PREFIX, range->depth + 1),
                       type_pointer_sized(false));
    const TokenRange none = {0};
    n->failed |= is_ever_macro(n->analysis->unit->input, index->name) ||
                 names_outsider(n->nest->loop->node, index->name, none);
    FOR_EACH(const Function *const, callee, n->body->callees)
        n->failed |= names_outsider((*callee)->node, index->name, none);
    return index;
}

/* The user's counters then give way to their closed forms. */
static void make_header(Normalizer *n, const Range *range)
{
    Arena *arena = n->arena;
    const Symbol *index = new_index(n, range);
    const bool ascends = range->counts_up;
    Node *start = rebuild_poly(n, ascends ? range->low : range->high);
    Node *end = rebuild_poly(n, ascends ? poly_offset(arena, range->high, 1) : range->low);
    Node *condition = node_new(arena, NODE_BINARY, build_use(arena, index),
                               converted(n, end, index->type), NULL, NULL);
    Node *step = node_new(arena, NODE_POSTFIX, build_use(arena, index), NULL, NULL, NULL);
    condition->op = ascends ? TOKEN_LESS : TOKEN_GREATER_EQUAL;
    step->op = ascends ? TOKEN_INCREMENT : TOKEN_DECREMENT;
    Node *init = build_assignment(arena, build_use(arena, index), TOKEN_ASSIGN, start);
    add_loop(n, range, index, node_new(arena, NODE_FOR, init, condition, step, NULL), true);
}

/* The zero in `s = 0` or `double s = 0`, if that is the last write among the tokens; else NULL. */
static const Node *last_zero(const Analysis *file, const Symbol *variable, TokenRange tokens)
{
    const Writes writes = writes_of(file, variable, tokens);
    const Node *name = writes.count ? writes.items[writes.count - 1].node : NULL, *value = NULL;
    if (name && name->kind == NODE_INIT_DECLARATOR)
        value = name->init_declarator.initializer;
    else if (name && is_plain_assignment(consumer_of(name)))
        value = consumer_of(name)->assign.value;
    return value && is_zero_in_every_build(value) ? value : NULL;
}

static bool is_zero_before_nest(const Normalizer *n, const Symbol *variable)
{
    const Node *nest = n->nest->loop->node;
    const Node *zero = last_zero(n->analysis, variable, (TokenRange){0, n->body->tokens.begin});
    if (!zero)
        return false;
    const Node *statement = zero->parent->parent;
    while (is_binary(statement, TOKEN_COMMA))
        statement = statement->parent;
    if (statement->kind != NODE_EXPRESSION_STATEMENT && statement->kind != NODE_DECLARATION)
        return false;
    if (statement->parent == nest)
        return true;
    if (statement->parent != nest->parent || nest->parent->kind != NODE_BLOCK)
        return false;
    for (; statement != nest; statement = statement->next)
        if (holds_kind(statement, NODE_LABEL) || holds_kind(statement, NODE_CASE))
            return false;
    return true;
}

static bool holds_zero(const Normalizer *n, const Symbol *variable)
{
    const Temporary *temporary = map_get(&n->temporaries, variable);
    return temporary && temporary->value && !temporary->is_stale && temporary->range == n->range &&
           is_zero_in_every_build(temporary->value);
}

static void set_to_zero(Normalizer *n, const Symbol *variable)
{
    set_temporary(n, variable, converted(n, build_number(n->context, 0), variable->type));
}

/* What the loop writes is stale from its second iteration on. That is, but for a sum that is zero
 * before the loop and is cleared again at its end: those are given, to be checked once there. */
static Symbols mark_stale(Normalizer *n, const Loop *loop)
{
    const TokenRange tokens = repeated_tokens(loop);
    const Writes writes = writes_in(current_file(n), tokens);
    Symbols cleared = {0};
    for (size_t i = 0; i < writes.count; i++) {
        const Symbol *variable = writes.items[i].variable;
        const Writes own = writes_of(current_file(n), variable, tokens);
        Temporary *temporary = map_get(&n->temporaries, variable);
        if (own.items[0].at != writes.items[i].at)
            continue;
        if (own.count > 1 && type_is_real(variable->type) &&
            last_zero(current_file(n), variable, tokens) &&
            (n->range ? holds_zero(n, variable) : is_zero_before_nest(n, variable)))
            VEC_PUSH(n->arena, cleared, variable);
        else if (temporary)
            temporary->is_stale = true;
    }
    return cleared;
}

/* NULL if it is counted, by ones, and is the same each time that it runs or is triangular. */
static const char *flaw_of(const Normalizer *n, const Range *range)
{
    int64_t step = 0;
    if (!range || range->parent != n->range || !range->index[FIRST] || !range->low || !range->high)
        return "cannot be counted before it starts";
    if (!range_is_rectangular(range) && !range_is_triangular(n->arena, range))
        return "has a bound that changes within the nest";
    if (!range_fixed_step(n->arena, range, &step) || (step != 1 && step != -1))
        return "does not step by 1 or -1";
    return range->is_exact ? NULL : "may stop early";
}

static void refuse_loop(Normalizer *n, const Loop *loop, const char *flaw)
{
    const Node *condition = loop_condition(loop->node);
    if (condition)
        give_up(n, "the loop with '%s' %s", excerpt(n, condition), flaw);
    else
        give_up(n, "a loop with no condition %s", flaw);
}

void visit_loop(Normalizer *n, const Loop *loop)
{
    const Node *node = loop->node;
    const Range *range = map_get(&n->notes->range_of_loop, loop), *outer = n->range;
    if (!range && node->kind == NODE_DO) { /* the `do { ... } while (0)` of a macro */
        visit_statement(n, loop_statement(loop));
        return;
    }
    const char *flaw = flaw_of(n, range);
    if (flaw) {
        refuse_loop(n, loop, flaw);
        return;
    }
    const bool keeps_header = can_keep_header(n, range),
               has_clauses = !keeps_header && node->kind == NODE_FOR;
    if (has_clauses && (outer || !n->body->has_own_counter))
        visit_statement(n, node->for_loop.init);
    (keeps_header ? keep_header : make_header)(n, range);
    blame(n, loop_condition(node));
    const Symbols cleared = mark_stale(n, loop);

    n->range = range;
    FOR_EACH(const Symbol *const, variable, cleared)
        set_to_zero(n, *variable);
    skip_code(n, loop_condition(node));
    blame(n, loop_condition(node));
    visit_statement(n, loop_statement(loop));
    if (has_clauses)
        visit_expression(n, node->for_loop.step);
    FOR_EACH(const Symbol *const, variable, cleared)
        if (!holds_zero(n, *variable) || count_mentions(loop_condition(node), *variable))
            give_up(n, "'%s' carries a value from one iteration to the next",
                    (*variable)->name->text);
    n->range = outer;
    FOR_EACH(const Symbol *const, variable, cleared)
        set_to_zero(n, *variable);
    blame(n, node);
}
