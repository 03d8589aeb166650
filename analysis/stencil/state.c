/* Sorts what a step writes into the grid, the state and temporaries. */
#include "analysis/expression.h"
#include "analysis/loops/scope.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "analysis/stencil/finder.h"

/* The state is copied for each window. */
enum { MAX_HOLDER_BYTES = 1024 };

/* The turning pointer's value when a step begins; NULL if no step reads that. */
static const Atom *first_value(const Body *body, const Turn *turn)
{
    FOR_EACH(Atom *const, atom, body->invariants)
        if ((*atom)->place && place_equal((*atom)->place, turn->place))
            return *atom;
    return NULL;
}

/* The turning pointer whose first value this one has in the end; or NULL. */
static const Turn *successor(const Finder *finder, const Turn *turn)
{
    const Body *body = finder->stencil->body;
    FOR_EACH(const Turn, other, body->turns) {
        const Atom *value = first_value(body, other);
        if (value && turn->last && place_equal(turn->last, place_of_pointee(finder->arena, value)))
            return other;
    }
    return NULL;
}

void find_rings(Finder *finder)
{
    const Body *body = finder->stencil->body;
    FOR_EACH(const Turn, turn, body->turns) {
        const Atom *value = first_value(body, turn);
        if (!value || map_get(&finder->ring_of_pointer, value))
            continue;
        const Turn *member = turn;
        int length = 0;
        do {
            length++;
            const Atom *buffer = first_value(body, member);
            map_set(finder->arena, &finder->ring_of_pointer, buffer, value);
            VEC_PUSH(finder->arena, finder->buffers, buffer);
            member = successor(finder, member);
        } while (member && !map_get(&finder->ring_of_pointer, first_value(body, member)));
        if (member != turn)
            refuse_stencil(finder, "'%s' does not just take turns with other pointers",
                           place_text(finder->arena, turn->place, poly_text));
        if (length > finder->stencil->longest_ring)
            finder->stencil->longest_ring = length;
    }
}

bool share_a_ring(const Finder *finder, Base a, Base b)
{
    const Atom *ring = a.pointer ? map_get(&finder->ring_of_pointer, a.pointer) : NULL;
    return base_equal(a, b) || (ring && a.kind == b.kind && b.pointer &&
                                ring == map_get(&finder->ring_of_pointer, b.pointer));
}

bool is_grid(const Finder *finder, Base base)
{
    FOR_EACH(const Access, access, finder->stencil->body->accesses)
        if (access->writes && !place_is_invariant(access->place) && base.kind != BASE_PRIVATE &&
            share_a_ring(finder, access->place->base, base))
            return true;
    return base.kind == BASE_UNKNOWN;
}

static bool can_assign(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->length > 1 && can_assign(type->base);
    if (type->kind == TYPE_RECORD)
        FOR_EACH(Field *const, field, type->record->fields)
            if (!can_assign((*field)->type))
                return false;
    return !(type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE | QUALIFIER_ATOMIC));
}

/* A copy would lie elsewhere, and the step might notice. */
static bool leaks(const Body *body, Base base)
{
    FOR_EACH(const BaseUse, use, body->base_uses)
        if (use->is_leak && base_equal(use->base, base))
            return true;
    return false;
}

static bool can_hold_state(const Finder *finder, const Symbol *variable, const Place *place)
{
    Analysis *analysis = finder->analysis;
    const Loop *loop = finder->stencil->loop;
    const Place *whole = place_prefix(place, place->base.object ? 0 : 1);
    const Type *type = whole->type;
    return variable && declares(analysis, variable) && !variable->has_other_name &&
           (variable->function == loop->function || is_visible_at(analysis, loop, variable)) &&
           !is_declared_in(variable, finder->stencil->body->tokens) &&
           !is_ever_macro(analysis->unit->input, variable->name) &&
           (place->base.object || (place_is_element(whole) && poly_is_zero(whole->index))) &&
           type->kind != TYPE_ARRAY && type_size(type) > 0 && type_size(type) <= MAX_HOLDER_BYTES &&
           can_assign(type) && !leaks(finder->stencil->body, place->base);
}

/* Through a pointer to a holder, a step must not reach its neighbours. */
static bool stays_inside(const Finder *finder, Base base)
{
    FOR_EACH(const Access, access, finder->stencil->body->accesses)
        if (base.pointer && access->place->base.pointer == base.pointer &&
            (access->place->is_vague || access->place->base.kind != BASE_POINTER ||
             !access->place->outer || !poly_is_zero(place_prefix(access->place, 1)->index)))
            return false;
    return true;
}

static void add_state(Finder *finder, const Place *place)
{
    Stencil *stencil = finder->stencil;
    const Base base = place->base;
    const Symbol *variable = base.object ? base.object
                             : base.kind == BASE_POINTER && base.pointer->place
                                 ? place_scalar(base.pointer->place)
                                 : NULL;
    if (!can_hold_state(finder, variable, place) || !stays_inside(finder, base) ||
        (base.pointer && map_get(&finder->ring_of_pointer, base.pointer)) ||
        !guard_admit_place(&stencil->guard, place)) {
        refuse_stencil(finder, "it changes '%s', of which a thread cannot have a copy",
                       place_text(finder->arena, place, poly_text));
        return;
    }
    Holder *holder = NULL;
    FOR_EACH(Holder, old, stencil->state)
        holder = old->variable == variable ? old : holder;
    if (!holder) {
        VEC_PUSH(finder->arena, stencil->state, (Holder){variable, !base.object, {0}});
        holder = &VEC_LAST(stencil->state);
    }
    FOR_EACH(const Place *const, old, holder->written)
        if (place_equal(*old, place))
            return;
    VEC_PUSH(finder->arena, holder->written, place);
}

static bool sees_earlier_step(const Finder *finder, const Symbol *variable, bool in_interruption)
{
    const Loop *loop = finder->stencil->loop;
    const TokenRange tokens = repeated_tokens(loop);
    FOR_EACH(const Node *const, name, *uses_of(finder->analysis, variable))
        if (tokens.begin <= (*name)->tokens.begin && (*name)->tokens.begin < tokens.end &&
            reads_variable(*name) && sees_earlier_value(finder->analysis, *name, loop) &&
            is_in_interruption(finder, *name) == in_interruption)
            return true;
    return false;
}

/* The condition counts as the end of the step before. */
bool is_carried(const Finder *finder, const Symbol *variable)
{
    const Node *condition = loop_condition(finder->stencil->loop->node);
    return (condition && count_writes(finder->analysis, variable, condition->tokens)) ||
           sees_earlier_step(finder, variable, false);
}

static bool runs_alike_in_each_step(const Finder *finder, const Node *node)
{
    const Loop *loop = analysis_loop(finder->analysis, node);
    const Body *body = finder->stencil->body;
    const Range *range = body ? map_get(&body->notes.range_of_loop, loop) : NULL;
    return range && range->is_exact && !loop->has_continue && !range->cap && !range->assumptions &&
           poly_is_invariant(range->low) && poly_is_invariant(range->high);
}

/* Is the write made in each step, or else, with `may_be_in_loops`, in none? */
static bool is_steady_write(const Finder *finder, const Node *write, bool may_be_in_loops)
{
    const Loop *loop = finder->stencil->loop;
    for (const Node *node = write; node != loop_statement(loop); node = node->parent) {
        const Node *outer = node->parent;
        const bool is_sure = outer->kind == NODE_FOR
                                 ? node == outer->for_loop.init ||
                                       (may_be_in_loops && runs_alike_in_each_step(finder, outer))
                                 : modified_operand(outer) || outer->kind == NODE_PAREN ||
                                       outer->kind == NODE_EXPRESSION_STATEMENT ||
                                       outer->kind == NODE_BLOCK;
        if (!is_sure || outer == loop->node)
            return false;
    }
    return !loop->has_continue;
}

bool is_surely_assigned(const Finder *finder, const Symbol *variable)
{
    const Writes writes =
        writes_of(finder->analysis, variable, loop_statement(finder->stencil->loop)->tokens);
    for (size_t i = 0; i < writes.count; i++)
        if (is_steady_write(finder, writes.items[i].node, false))
            return true;
    return false;
}

/* No thread need hand back a global index, say, if one more step sets it again. */
static bool is_left_by_last_sweep(const Finder *finder, const ScalarUse *use)
{
    const Loop *loop = finder->stencil->loop;
    bool is_in_sweep = false, is_steady = true;
    FOR_EACH(const Access, access, finder->stencil->body->accesses)
        if (access->place->base.object == use->variable && !access->names_scalar)
            return false;
    FOR_EACH(const Node *const, name, use->uses) {
        if (node_strip(modified_operand(consumer_of(*name))) != *name)
            continue;
        is_steady &= is_steady_write(finder, *name, true);
        FOR_EACH(Loop *const, sweep, loop->children)
            is_in_sweep |= is_inside(*name, (*sweep)->node);
    }
    return is_in_sweep && !use->is_named_by_callee && !use->address &&
           (is_steady || is_surely_assigned(finder, use->variable));
}

bool is_temporary(const Finder *finder, const Symbol *variable)
{
    return symbols_have(&finder->stencil->temporaries, variable);
}

static void sort_scalar(Finder *finder, const ScalarUse *use)
{
    Stencil *stencil = finder->stencil;
    const Symbol *variable = use->variable;
    const bool is_wanted_later = !map_get(&finder->gauges, variable) &&
                                 (is_live_after(finder->analysis, variable, stencil->loop) ||
                                  sees_earlier_step(finder, variable, true));
    if (is_carried(finder, variable) || (is_wanted_later && !is_left_by_last_sweep(finder, use))) {
        add_state(finder, place_of_object(finder->arena, variable, false));
        return;
    }
    if (is_ever_macro(finder->analysis->unit->input, variable->name))
        refuse_stencil(finder, "the name '%s' has more than one meaning", variable->name->text);
    VEC_PUSH(finder->arena, stencil->temporaries, variable);
    stencil->ends_unblocked |= is_wanted_later;
}

static void note_if_passed(Finder *finder, const Symbol *variable)
{
    bool is_passed = false;
    FOR_EACH(const BaseUse, use, finder->stencil->body->base_uses)
        if (use->mention.callee && use->base.object == variable &&
            variable->storage >= STORAGE_STATIC) {
            if (use->mention.callee->file != finder->analysis)
                refuse_stencil(finder, "a function of another file uses '%s'",
                               variable->name->text);
            is_passed = true;
        }
    if (is_passed)
        VEC_PUSH(finder->arena, finder->stencil->passed, variable);
}

void find_state(Finder *finder)
{
    Stencil *stencil = finder->stencil;
    const Body *body = stencil->body;
    FOR_EACH(ScalarUse *const, use, body->scalars)
        if ((*use)->first_write)
            sort_scalar(finder, *use);
    FOR_EACH(const Access, access, body->accesses) {
        const Base base = access->place->base;
        if (access->writes && base.kind != BASE_PRIVATE && !is_grid(finder, base) &&
            !is_temporary(finder, base.object))
            add_state(finder, access->place);
    }
    FOR_EACH(const Turn, turn, body->turns)
        if (is_grid(finder, turn->place->base))
            refuse_stencil(finder, "it swaps pointers that lie beside its grid");
    FOR_EACH(const Holder, holder, stencil->state)
        note_if_passed(finder, holder->variable);
}
