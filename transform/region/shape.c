#include "transform/region/shape.h"

#include "analysis/expression.h"
#include "ast/print.h"
#include "transform/editable.h"
#include "transform/region/atomic.h"
#include "transform/region/copies.h"

static const char IN_MACRO[] = "its header has to be rewritten, and a macro is in the way";

static bool needs_more_than_clauses(const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->home != HOME_CLAUSE || storage->redirects.count)
            return true;
    return region->cut;
}

/* The last block works on the original, or hands its copy back; a callee must be told which. */
static bool needs_last_block(const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        if (storage->copy->is_wanted_afterwards &&
            (storage->home == HOME_HEAP || storage->redirects.count))
            return true;
    return false;
}

static bool spell(const Unit *unit, const Node *node, const char **spelling)
{
    Text text = text_new(unit->context->arena);
    const bool is_safe = print_as_written(&text, unit, node, "");
    *spelling = text.bytes;
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++)
        if (unit->input->tokens.items[at].flags & TOKEN_POSITIONAL)
            return false;
    return is_safe;
}

static const char *take_header_apart(const Unit *unit, const Loop *loop, Region *region)
{
    const Node *node = loop->node;
    if (node->kind == NODE_DO)
        return "it tests its condition last";
    const Node *init = first_clause(loop), *condition = loop_condition(node),
               *step = node->kind == NODE_FOR ? node->for_loop.step : NULL;
    Span statement;
    if (!unit_editable(unit, loop_statement(loop)->tokens, &statement) ||
        (init && !unit_editable(unit, init->tokens, &region->first_clause)) ||
        (has_effects(loop->body, condition) && !spell(unit, condition, &region->condition)) ||
        (step && !spell(unit, step, &region->third_clause)))
        return IN_MACRO;
    return NULL;
}

static bool header_mentions_copy(const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        FOR_EACH(const Span, span, storage->replaced)
            if (region->header.begin <= span->begin && span->begin < region->header.end)
                return true;
    return false;
}

static const char *cut_loop(const Unit *unit, const Body *body, Guard *guard, Region *region)
{
    const Range *range = region->cut;
    const Loop *loop = range->loop;
    if (!guard_admit(guard, range_extent(guard->arena, range)) ||
        !guard_admit(guard, range->start) || !guard_admit(guard, range->step))
        return "its iterations cannot be counted beforehand";
    if (!locate_header(unit, loop, &region->header))
        return IN_MACRO;
    if (header_mentions_copy(region))
        return "the header of the loop inside it mentions what each thread needs a copy of";
    if (range == body->range && body->has_own_counter)
        return take_header_apart(unit, loop, region);
    if (!loop->header.start || loop->header.has_more_conditions || loop->header.has_more_steps)
        return "the header of the loop inside it does more than count";
    const char *index = loop->header.index->name->text;
    region->block_header =
        respell_header(unit, loop, "c2omp_from", range->counts_up ? TOKEN_LESS : TOKEN_GREATER,
                       format_string(guard->arena, "(__typeof__(%s))c2omp_to", index));
    return region->block_header ? NULL : IN_MACRO;
}

/* With `>=`, a block's result does not tell whether it chose a tie or nothing at all. So the
 * assignments of a companion also set a flag. */
static const char *mark_choices(const Unit *unit, const Body *body, const SharedScalar *companion,
                                Region *region)
{
    if (region->tied_leader)
        return region->tied_leader == companion->leader
                   ? NULL
                   : "two of its searches keep their last ties";
    region->tied_leader = companion->leader;
    FOR_EACH(ScalarUse *const, use, body->scalars)
        FOR_EACH(const Node *const, name, (*use)->uses) {
            if ((*use)->variable != companion->variable)
                break;
            const Node *user = consumer_of(*name);
            Span span;
            if (node_strip(modified_operand(user)) != *name)
                continue;
            if (!unit_editable(unit, user->tokens, &span))
                return "it keeps the last of equal values, and chooses inside a macro";
            VEC_PUSH(unit->context->arena, region->choices, span);
        }
    return NULL;
}

static bool keeps_last_tie(const Proof *proof, const Symbol *leader)
{
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        if (scalar->variable == leader)
            return scalar->keeps_last_tie;
    return false;
}

static bool can_be_linear(const Type *type)
{
    return type->kind == TYPE_POINTER
               ? type->base->kind != TYPE_VOID && type_size(type->base) != UNKNOWN_SIZE
               : type->kind == TYPE_INTEGER && type->bits <= 64 && !type->is_enum;
}

static const char *watch_update(const Unit *unit, const SharedScalar *scalar, Region *region)
{
    WatchedUpdate watched = {.variable = scalar->variable};
    if (!unit_editable(unit, scalar->restarting->tokens, &watched.bytes))
        return "a NaN would restart its minimum or maximum, whose update lies in a macro";
    VEC_PUSH(unit->context->arena, region->watched, watched);
    return NULL;
}

static const char *check_scalars(const Unit *unit, const Loop *loop, Option *option, Region *region)
{
    FOR_EACH(const SharedScalar, scalar, option->proof->scalars) {
        const char *refusal = NULL;
        if (scalar->sharing == SHARE_COMPANION && keeps_last_tie(option->proof, scalar->leader))
            refusal = mark_choices(unit, loop->body, scalar, region);
        if (scalar->restarting)
            refusal = watch_update(unit, scalar, region);
        if (scalar->sharing == SHARE_LINEAR &&
            (option_takes_inner_loop(option) || !can_be_linear(scalar->variable->type) ||
             !guard_admit(&option->guard, scalar->step)))
            refusal = format_string(unit->context->arena, "OpenMP cannot step '%s' along with it",
                                    scalar->variable->name->text);
        if (refusal)
            return refusal;
    }
    return NULL;
}

const char *shape_option(const Sites *sites, const Site *site, const Range *shared, Option *option)
{
    Arena *arena = sites->analysis->arena;
    const Unit *unit = sites->analysis->unit;
    const Loop *loop = site->loop;
    Region region = {0};
    FOR_EACH(const SharedScalar, scalar, option->proof->scalars)
        VEC_PUSH(arena, option->clauses, *scalar);
    const char *refusal = check_scalars(unit, loop, option, &region);
    if (!refusal)
        refusal = house_copies(sites, site, option, &region);
    if (!refusal)
        refusal = place_atomics(sites, option, &region);
    if (refusal)
        return refusal;

    const bool is_cut = option->kind == OPTION_PIPELINE || option->passes || option->row_starts ||
                        option->is_mirrored;
    region.blocks = option->proof->needs_order            ? BLOCKS_FIXED
                    : is_cut || needs_last_block(&region) ? BLOCKS_PER_THREAD
                                                          : BLOCKS_NONE;
    region.cut = region.blocks || loop->body->has_own_counter ? shared : NULL;
    if (!region.atomics.count && !option->proof->skeleton && !needs_more_than_clauses(&region))
        return NULL;
    if (site->why_no_copy)
        return site->why_no_copy;
    if (unit_uses_our_names(unit, loop->node))
        return "it uses a name that begins with c2omp_";
    if (!guard_runs(&option->guard, shared))
        return "it cannot be checked beforehand that it has iterations";
    refusal = region.cut ? cut_loop(unit, loop->body, &option->guard, &region) : NULL;
    option->region = arena_copy(arena, &region, sizeof region);
    return refusal;
}
