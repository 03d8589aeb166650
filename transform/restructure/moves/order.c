/* The moves that only change the order of loops and statements, and make no tiles. */
#include "transform/restructure/moves/move.h"

const char *move_distribute(Mover *mover, Part *loop, int variant)
{
    const size_t first_count = (size_t)variant + 1;
    if (!is_point_loop(loop) || loop->is_unrolled || first_count >= loop->children.count)
        return NULL;
    Arena *arena = mover->shop.arena;
    Part *const halves[] = {loop, distribute(arena, loop, first_count)};
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        guess_carriage(arena, halves[i]);
    return format_string(arena, "%s distributed", variable_word(loop->variable));
}

static bool spells(const Unit *unit, const Node *node, const Name *name)
{
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++)
        if (unit->input->tokens.items[at].text == name)
            return true;
    return false;
}

const char *move_fuse(Mover *mover, Part *loop, int variant)
{
    (void)variant;
    const size_t next = position_of(loop) + 1;
    Part *second = next < loop->parent->children.count ? loop->parent->children.items[next] : NULL;
    if (!second || !is_point_loop(loop) || !is_point_loop(second) || loop->is_unrolled ||
        second->is_unrolled || loop->variable == second->variable ||
        loop->variable->counts_up != second->variable->counts_up ||
        loop->variable->parent != second->variable->parent)
        return NULL;
    /* The first index must not be hidden by a namesake in the second loop, nor be counted twice. */
    const Name *name = index_variable(loop->variable)->name;
    if (name != index_variable(second->variable)->name &&
        spells(mover->nest->analysis->unit, second->variable->loop->node, name))
        return NULL;
    const Parts inside = list_parts(mover->shop.arena, loop);
    FOR_EACH(Part *const, part, inside)
        if ((*part)->variable == second->variable)
            return NULL;
    fuse(mover->shop.arena, loop, second);
    return format_string(mover->shop.arena, "loops over %s fused", name->text);
}

const char *move_interchange(Mover *mover, Part *loop, int variant)
{
    const bool goes_innermost = variant == 1;
    if (!is_untouched(loop) || loop_height(loop) < 2 + goes_innermost)
        return NULL;
    sink(mover->shop.arena, loop, goes_innermost ? MAX_PATH : 1);
    return format_string(mover->shop.arena, "%s moved inwards", variable_word(loop->variable));
}

static bool is_known_at(const Part *loop, const Poly *poly)
{
    FOR_EACH_ATOM(atom, poly)
        if (atom->range ? !loop_of(loop, atom->range) || poly->terms[0].degree > 1
                        : !atom->text || atom->may_trap)
            return false;
    return true;
}

/* The one value of the loop's index at which the write reaches what is read in all its iterations:
 * k, for d[i][j] and d[i][k] in a loop over j. NULL if there is none. */
static const Poly *find_crossing(Arena *arena, const Part *loop, const Touch *write,
                                 const Touch *read)
{
    const Atom *index = loop->variable->index[FIRST];
    Pair pair = {.access = {&write->access, &read->access}};
    if (!write->writes || write->temporary || read->temporary ||
        !base_equal(write->access.place->base, read->access.place->base) ||
        !place_follows_indices(write->access.place) || touch_follows(read, loop->variable) ||
        !pair_align(&pair))
        return NULL;
    for (int d = 0; d < pair.count; d++) {
        const Poly *gap =
            poly_subtract(arena, pair.subscripts[d][SECOND], pair.subscripts[d][FIRST]);
        const Poly *stride = poly_coefficient(arena, pair.subscripts[d][FIRST], index);
        const Poly *steps = poly_is_zero(stride) ? NULL : poly_quotient(arena, gap, stride);
        const Poly *crossing = poly_add(arena, variable_poly(arena, loop->variable), steps);
        if (crossing && poly_equal(poly_multiply(arena, steps, stride), gap) &&
            is_known_at(loop, crossing) && !poly_is_invariant(crossing))
            return crossing;
    }
    return NULL;
}

static void split_at(Arena *arena, Part *loop, const Poly *crossing)
{
    const Poly *excess = poly_subtract(arena, variable_poly(arena, loop->variable), crossing);
    const int64_t sign = loop->variable->counts_up ? 1 : -1;
    loop->carriage = CARRIES_NOTHING;
    Part *before = clone_part(arena, loop), *after = clone_part(arena, loop);
    restrict_to(arena, before, poly_offset(arena, poly_scale(arena, excess, -sign), -1), 0.5);
    restrict_to(arena, after, poly_offset(arena, poly_scale(arena, excess, sign), -1), 0.5);
    loop->value = crossing;
    replace_part(arena, loop, (Part *[]){before, loop, after}, 3);
}

const char *move_split(Mover *mover, Part *loop, int variant)
{
    (void)variant;
    Arena *arena = mover->shop.arena;
    if (!is_point_loop(loop) || loop->is_unrolled || loop->carriage != CARRIES_ORDER)
        return NULL;
    const Parts leaves = list_leaves(arena, loop);
    FOR_EACH(Part *const, leaf, leaves)
        FOR_EACH(const Touch, write, (*leaf)->statement->touches)
            FOR_EACH(const Touch, read, (*leaf)->statement->touches) {
                const Poly *crossing = find_crossing(arena, loop, write, read);
                if (!crossing)
                    continue;
                split_at(arena, loop, crossing);
                return format_string(arena, "%s split at %s", variable_word(loop->variable),
                                     poly_text(arena, crossing));
            }
    return NULL;
}
