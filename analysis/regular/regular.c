#include "analysis/regular/regular.h"

#include "analysis/expression.h"
#include "analysis/regular/steps.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "support/checked.h"

enum { MAX_STATEMENTS = 48, MAX_SLOPE = 2 };

void refuse_nest(RegularNest *nest, const char *format, ...)
{
    if (nest->reason)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *text = vformat_string(nest->analysis->arena, format, arguments);
    va_end(arguments);
    nest->reason = text;
}

TokenRange statement_tokens(const Statement *statement)
{
    return (TokenRange){statement->first->tokens.begin, statement->last->tokens.end};
}

const Range *range_counted_by(const Statement *statement, const Symbol *variable)
{
    const Range *range = statement->range;
    while (range && index_variable(range) != variable)
        range = range->parent;
    return range;
}

/* After `k++`, a bound of `k` is known in terms of the first k, which can no longer be read. */
static bool rests_on_first_value(const RegularNest *nest, const Poly *bound)
{
    FOR_EACH_ATOM(atom, bound) {
        const Symbol *variable = !atom->range && atom->node ? variable_of(atom->node) : NULL;
        if (variable && count_writes(nest->analysis, variable, nest->loop->body->tokens))
            return true;
    }
    return false;
}

static bool admit_bound(Guard *guard, const Poly *bound)
{
    if (!poly_follows_indices(bound))
        return false;
    for (const Term *term = bound->terms; term < bound->terms + bound->count; term++)
        for (int i = 0; i < term->degree; i++) {
            const Atom *atom = term->atoms[i];
            if (magnitude(term->coefficient) > MAX_SLOPE || term->degree > (atom->range ? 1 : 2) ||
                (!atom->range && !guard_admit(guard, poly_atom(guard->arena, atom))))
                return false;
        }
    return true;
}

static bool has_plain_header(const Body *body, const Loop *loop)
{
    const Header *header = &loop->header;
    return header->index && header->start && !header->has_more_conditions &&
           !header->has_more_steps && header->index->type->kind == TYPE_INTEGER &&
           header->index->type->name && !header->index->type->is_enum &&
           !has_effects(body, header->start) && !has_effects(body, header->bound) &&
           !has_effects(body, header->step);
}

/* NULL unless the node is a regular loop. */
static const Range *regular_range(RegularNest *nest, const Node *node)
{
    const Body *body = nest->loop->body;
    const Loop *loop = node->kind == NODE_FOR ? analysis_loop(nest->analysis, node) : NULL;
    const Range *range = loop ? map_get(&body->notes.range_of_loop, loop) : NULL;
    int64_t step = 0;
    if (!range || !range->index[FIRST] || !range->is_exact || range->cap ||
        range->depth >= MAX_LOOP_DEPTH || loop->has_continue || !has_plain_header(body, loop) ||
        !range_fixed_step(nest->arena, range, &step) || magnitude(step) != 1 ||
        (is_live_after(nest->analysis, loop->header.index, loop) &&
         !only_counts(nest, loop->header.index)))
        return NULL;
    Guard guard = guard_copy(&nest->guard);
    if (!guard_assumptions(&guard, range->assumptions) || !admit_bound(&guard, range->low) ||
        !admit_bound(&guard, range->high) || rests_on_first_value(nest, range->low) ||
        rests_on_first_value(nest, range->high))
        return NULL;
    nest->guard = guard;
    return range;
}

static void add_statement(RegularNest *nest, const Range *range, const Node *first,
                          const Node *last)
{
    Statement *statement = ARENA_NEW(nest->arena, Statement);
    *statement = (Statement){.range = range, .first = first, .last = last};
    FOR_EACH_PART_OF(item, statement)
        statement->holds_loop |= holds_loop(item);
    VEC_PUSH(nest->arena, nest->statements, statement);
}

/* Does it give a meaning to a tag, an enumerator or a name that is not a variable's? */
static bool declares_more_than_variables(const Node *declaration)
{
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators)
        if (!declarator->symbol || declarator->symbol->kind != SYMBOL_VARIABLE)
            return true;
    return !declaration->declaration.declarators || holds_kind(declaration, NODE_RECORD_BODY) ||
           holds_kind(declaration, NODE_ENUM_BODY);
}

/* The last item of the block that may need what the declaration declares. */
static const Node *last_user(const Node *declaration)
{
    const bool serves_all = declares_more_than_variables(declaration);
    const Node *last = declaration;
    for (const Node *item = declaration->next; item; item = item->next) {
        last = serves_all ? item : last;
        FOR_EACH_ITEM(declarator, declaration->declaration.declarators)
            if (count_mentions(item, declarator->symbol))
                last = item;
    }
    return last;
}

/* As `typeof(t) u` and `T (*p)[i]` do. Such a type cannot be written just anywhere. */
static bool type_names_local(const RegularNest *nest, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if ((node->kind != NODE_INIT_DECLARATOR || child != node->init_declarator.initializer) &&
            type_names_local(nest, child))
            return true;
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    return variable && count_writes(nest->analysis, variable, nest->loop->body->tokens);
}

/* Can its variables be declared elsewhere, and is there cause to? Numbers that are computed and
 * used up between two loops read better as they are. */
static bool should_unpack(const RegularNest *nest, const Node *declaration)
{
    if (declares_more_than_variables(declaration) || type_names_local(nest, declaration))
        return false;
    const Node *const last = last_user(declaration);
    bool has_cause = false;
    for (const Node *item = declaration; item != last; item = item->next)
        has_cause |= holds_loop(item->next);
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators) {
        const Symbol *variable = declarator->symbol;
        const Node *value = declarator->init_declarator.initializer;
        if (variable->storage != STORAGE_AUTOMATIC ||
            (is_scalar_type(variable->type) && is_exposed(nest->analysis, variable)) ||
            !(type_is_real(variable->type) || variable->type->kind == TYPE_POINTER ||
              home_of_scratch(nest, variable)) ||
            (value && !node_is_expression(value)))
            return false;
        has_cause |= variable->type->kind != TYPE_FLOATING;
    }
    return has_cause;
}

/* Gives the last item of the statement that a declaration opens. */
static const Node *end_of_scope(const Node *declaration)
{
    const Node *last = declaration;
    for (const Node *item = declaration; item; item = item == last ? NULL : item->next) {
        const Node *user = item->kind == NODE_DECLARATION ? last_user(item) : item;
        last = user->tokens.begin > last->tokens.begin ? user : last;
    }
    return last;
}

static void read_item(RegularNest *nest, const Range *around, const Node *node);

static void read_block(RegularNest *nest, const Range *range, const Node *block)
{
    for (const Node *item = block->block.items; item && !nest->reason; item = item->next) {
        if (item->kind != NODE_DECLARATION) {
            read_item(nest, range, item);
        } else if (should_unpack(nest, item)) {
            FOR_EACH_ITEM(declarator, item->declaration.declarators)
                if (declarator->init_declarator.initializer)
                    add_statement(nest, range, declarator, declarator);
        } else {
            const Node *first = item;
            item = end_of_scope(first);
            add_statement(nest, range, first, item);
        }
        if (nest->statements.count > MAX_STATEMENTS)
            refuse_nest(nest, "it has more than %d statements", MAX_STATEMENTS);
    }
}

static void read_item(RegularNest *nest, const Range *around, const Node *node)
{
    const Range *range = regular_range(nest, node);
    if (range) {
        VEC_PUSH(nest->arena, nest->ranges, range);
        read_item(nest, range, node->for_loop.body);
    } else if (!around) {
        refuse_nest(nest, "it does not count by one between linear bounds, or its index is used "
                          "outside its loops");
    } else if (node->kind == NODE_BLOCK) {
        read_block(nest, around, node);
    } else if (node->kind != NODE_EXPRESSION_STATEMENT || node->expression_statement.expression) {
        add_statement(nest, around, node, node);
    }
}

static bool calls_loop(const Range *range)
{
    FOR_EACH(const Range *const, child, range->children)
        if ((*child)->is_called || calls_loop(*child))
            return true;
    return false;
}

static void check_body(RegularNest *nest)
{
    const Body *body = nest->loop->body;
    if (body->obstacle) {
        refuse_nest(nest, "%s", body->obstacle);
        return;
    }
    Proof hazards = {.guard = nest->guard};
    check_hazards(nest->analysis, body, &hazards);
    if (hazards.reason)
        refuse_nest(nest, "%s", hazards.reason);
    if (body->premises.count || body->assertions.count)
        refuse_nest(nest, "some of what it does is known only by a check or an assertion");
    if (calls_loop(body->range))
        refuse_nest(nest, "it calls a function that has a loop");
    if (nest_is_left_alone(nest->loop))
        refuse_nest(nest, "a loop in it must be left as it is");
}

/* Any other order would let a compiler drop all rounds but one, and it is as a rule there to be
 * timed. */
static bool only_overwrites(const RegularNest *nest)
{
    const Range *outermost = nest->ranges.items[0];
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH(const Touch, touch, (*statement)->touches)
            if (touch->temporary ? !touch->temporary->home
                                 : touch_follows(touch, outermost) ||
                                       (touch->reads &&
                                        writes_base(nest->loop->body, touch->access.place->base)))
                return false;
    return true;
}

RegularNest *read_regular_nest(Analysis *analysis, Arena *arena, const Loop *loop)
{
    static void (*const steps[])(RegularNest *) = {find_memory_touches, find_temporaries,
                                                   guard_scratch, find_wording, find_exit_values};
    RegularNest *nest = ARENA_NEW(arena, RegularNest);
    *nest = (RegularNest){analysis, arena, loop, .guard = guard_new(analysis->unit)};
    check_body(nest);
    for (size_t i = 0; i < (loop->is_stretch ? loop->children.count : 1) && !nest->reason; i++)
        read_item(nest, NULL, (loop->is_stretch ? loop->children.items[i] : loop)->node);
    for (size_t i = 0; i < COUNT_OF(steps) && !nest->reason; i++)
        steps[i](nest);
    if (!nest->reason && !loop->is_stretch && only_overwrites(nest))
        refuse_nest(nest, "its iterations only overwrite each other");
    for (size_t i = 0; i < nest->statements.count && !nest->reason; i++) {
        nest->statements.items[i]->number = i;
        mark_reductions(nest, nest->statements.items[i]);
    }
    return nest;
}
