#include "transform/device/offload.h"

#include "analysis/expression.h"
#include "analysis/linked/marks.h"
#include "analysis/loops/scope.h"
#include "analysis/memory/alias.h"
#include "transform/adviser.h"
#include "transform/directives.h"
#include "transform/editable.h"

/* A launch takes about ten times what waking the host's threads does. */
enum { LAUNCH_IN_TEAM_STARTS = 10 };

bool has_clause(const Option *option, const Symbol *variable)
{
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (scalar->variable == variable &&
            (scalar->sharing != SHARE_COPY || !is_scalar_type(variable->type)))
            return true;
    return false;
}

bool offloads_share_data(const World *world, const Offload *a, const Offload *b)
{
    FOR_EACH(Holding *const, ours, a->holdings)
        FOR_EACH(Holding *const, theirs, b->holdings)
            if (targets_may_meet(world, (*ours)->targets, (*theirs)->targets))
                return true;
    return false;
}

bool is_result(const SharedScalar *scalar)
{
    return scalar->sharing == SHARE_REDUCTION || scalar->sharing == SHARE_LAST_VALUE;
}

/* `distribute` takes either clause for a variable, but not both. */
static bool is_first_and_last(const Option *option, const SharedScalar *scalar)
{
    FOR_EACH(const SharedScalar, other, option->clauses)
        if (other->variable == scalar->variable && other->sharing == SHARE_COPY)
            return scalar->sharing == SHARE_LAST_VALUE;
    return false;
}

static const char *why_not_in_clauses(const Unit *unit, const Option *option)
{
    static const char *const words[] = {"target", "teams", "distribute", "defaultmap",
                                        "none",   "map",   "to",         "from",
                                        "tofrom", "alloc", "declare",    "end"};
    Arena *arena = unit->context->arena;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_macro_word(unit, words[i]))
            return format_string(arena, "'%s' is a macro, so no directive can use that word",
                                 words[i]);
    const Region *region = option->region;
    if (region && region->cut)
        return region->blocks == BLOCKS_FIXED
                   ? "its partial results must be combined in order"
                   : "OpenMP does not take its header or its last values";
    for (size_t i = 0; region && i < region->storage.count; i++)
        if (region->storage.items[i].home != HOME_CLAUSE ||
            region->storage.items[i].redirects.count)
            return format_string(arena, "each of a device's threads would need its own '%s'",
                                 base_text(region->storage.items[i].copy->place->base));
    FOR_EACH(const SharedScalar, scalar, option->clauses) {
        const int64_t size = type_size(scalar->variable->type);
        if (scalar->sharing == SHARE_LINEAR || is_first_and_last(option, scalar) ||
            size == UNKNOWN_SIZE || size > MAX_DEVICE_STACK ||
            (is_result(scalar) && holds_pointer(scalar->variable->type)))
            return format_string(arena, "a device's threads cannot each have a '%s'",
                                 scalar->variable->name->text);
    }
    return NULL;
}

static bool is_held(const Offload *offload, const Symbol *variable)
{
    FOR_EACH(Holding *const, holding, offload->holdings)
        if ((*holding)->variable == variable)
            return true;
    return false;
}

static bool is_copied_as_it_is(const Symbol *variable)
{
    return type_is_real(variable->type) || is_node_pointer(variable->type);
}

/* Under defaultmap(none), each must have a place in some clause. */
static const char *sort_variables(Analysis *analysis, const Loop *loop, const Option *option,
                                  Offload *offload)
{
    Arena *arena = analysis->arena;
    FOR_EACH(const Symbol *const, global, offload->code.globals)
        if (!is_fixed_global(*global) &&
            (!is_visible_at(analysis, loop, *global) || has_clause(option, *global) ||
             (!is_copied_as_it_is(*global) && !is_held(offload, *global))))
            return format_string(arena, "'%s' cannot be sent for the callee that uses it",
                                 (*global)->name->text);
    FOR_EACH(const Symbol *const, variable, offload->code.variables) {
        if (has_clause(option, *variable) || is_held(offload, *variable))
            continue;
        if (!is_copied_as_it_is(*variable))
            return format_string(arena, "it is not known what it does with '%s'",
                                 (*variable)->name->text);
        VEC_PUSH(arena, offload->copied, *variable);
    }
    FOR_EACH(Holding *const, holding, offload->holdings)
        if ((*holding)->variable && has_clause(option, (*holding)->variable))
            return format_string(arena, "it changes the pointer '%s'",
                                 (*holding)->variable->name->text);
    return NULL;
}

/* Chunks come back whole, so none may hold a pointer whose copy leads to the device's memory. */
static const char *add_pool(const Analysis *analysis, const Site *site, const Option *option,
                            Offload *offload)
{
    const PointerWalk *walk = offload->walk;
    if (walk->is_entangled &&
        (site->plain_header || (option->region && option->region->atomics.count)))
        return "it follows a pointer to a node in text that must be rewritten for OpenMP too";
    offload->pool = hold_pool(analysis->arena, walk);
    FOR_EACH(Holding *const, holding, offload->holdings)
        if (walk->writes && (*holding)->slot &&
            targets_may_meet(analysis->world, offload->pool->targets,
                             targets_of_base(analysis, (*holding)->slot->base)))
            return format_string(analysis->arena, "it writes to nodes, and '%s' may lie among them",
                                 base_text((*holding)->base));
    return NULL;
}

static const char *find_data(const Sites *sites, const Site *site, Option *option, Offload *offload)
{
    Analysis *analysis = sites->analysis;
    Symbols own = {0};
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (has_clause(option, scalar->variable))
            VEC_PUSH(analysis->arena, own, scalar->variable);
    const char *refusal = why_not_in_clauses(analysis->unit, option);
    if (!refusal)
        refusal = find_holdings(analysis, site->loop, &own, &option->guard, &offload->holdings);
    if (!refusal && offload->walk)
        refusal = add_pool(analysis, site, option, offload);
    return refusal ? refusal : sort_variables(analysis, site->loop, option, offload);
}

static bool keeps_last_values(const Option *option)
{
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (scalar->sharing == SHARE_LAST_VALUE)
            return true;
    return false;
}

static bool mentions_name(const Node *node, const Name *name)
{
    if (!node)
        return false;
    FOR_EACH_CHILD(child, node)
        if (mentions_name(child, name))
            return true;
    return node->kind == NODE_IDENTIFIER && node->name == name;
}

static unsigned find_variants(const Sites *sites, const Site *site, const Option *pairs,
                              Offload *offload)
{
    const Unit *unit = sites->analysis->unit;
    const Loop *inner = site->loop->children.items[0];
    const Header *outer = &site->loop->header;
    if (keeps_last_values(pairs) || (offload->walk && offload->walk->is_entangled) ||
        site->plain_header || !locate_header(unit, site->loop, &offload->headers[0]) ||
        !locate_header(unit, inner, &offload->headers[1]))
        return 1u << VARIANT_COLLAPSED;
    /* Swapped, the inner index would hide a variable of its name from the outer header. */
    const bool may_swap =
        inner->header.index->name != outer->index->name &&
        !mentions_name(site->loop->node->for_loop.init, inner->header.index->name) &&
        !mentions_name(outer->bound, inner->header.index->name) &&
        !mentions_name(outer->step, inner->header.index->name) &&
        !mentions_name(inner->header.step, outer->index->name);
    const unsigned swapped = 1u << VARIANT_COMBINED_SWAPPED | 1u << VARIANT_SPLIT_SWAPPED |
                             1u << VARIANT_COLLAPSED_SWAPPED;
    return 1u << VARIANT_COLLAPSED | 1u << VARIANT_SPLIT | (may_swap ? swapped : 0);
}

/* Neighbouring threads should touch neighbouring elements. Counts the accesses that do if the
 * index runs fastest. */
static int count_neighbours(Arena *arena, const Body *body, const Range *range)
{
    int count = 0;
    FOR_EACH(const Access, access, body->accesses) {
        const Place *place = access->place;
        int64_t stride = 0;
        while (place->field)
            place = place->outer;
        if (place->index &&
            poly_is_constant(poly_coefficient(arena, place->index, range->index[FIRST]), &stride) &&
            (stride == 1 || stride == -1))
            count += access->writes ? 2 : 1;
    }
    return count;
}

static DeviceVariant choose_variant(Arena *arena, const Loop *loop, unsigned legal)
{
    const Body *body = loop->body;
    if (legal & 1u << VARIANT_COLLAPSED_SWAPPED &&
        count_neighbours(arena, body, body->range) >
            count_neighbours(arena, body, body->range->children.items[0]))
        return VARIANT_COLLAPSED_SWAPPED;
    return legal & 1u << VARIANT_COLLAPSED ? VARIANT_COLLAPSED : VARIANT_COMBINED;
}

const char *offer_offload(const Sites *sites, Site *site, DeviceVariant wanted)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = site->loop;
    Offload offload = {.legal_variants = 1u << VARIANT_COMBINED};
    if (loop->why_left_alone || !site->bytes.end || site->settings.problem)
        return site->why_no_copy ? site->why_no_copy : "it must be left as it is";
    if (loop->body->obstacle || loop->body->assertions.count || nest_is_left_alone(loop))
        return "it is not known what memory it touches";
    if (unit_uses_our_names(analysis->unit, loop->node))
        return "it uses a name that begins with c2omp_";

    Sites eager = *sites;
    eager.min_work = 0;
    Option option = {.kind = OPTION_THREADS, .proof = loop->proof}, pairs;
    const char *refusal = find_device_code(analysis, loop, &offload.code);
    if (!refusal)
        refusal = prepare_plain_threads(&eager, site, &option);
    if (refusal)
        return refusal;
    const PointerWalk *walk = pointer_walk_of(analysis, loop);
    offload.walk = walk && walk->translated.count ? walk : NULL;
    if (loop->collapsed && prepare_collapsed(&eager, site, &pairs))
        offload.legal_variants |= find_variants(sites, site, &pairs, &offload);
    offload.variant =
        offload.legal_variants & 1u << wanted
            ? wanted
            : advised_variant(sites, site, offload.legal_variants,
                              choose_variant(analysis->arena, loop, offload.legal_variants));
    if (offload.variant != VARIANT_COMBINED)
        option = pairs;
    refusal = find_data(sites, site, &option, &offload);
    if (refusal)
        return refusal;

    option.threshold = (Threshold){0};
    option.offload = &offload;
    const double least_work =
        advised_work(sites, site, &option, (double)sites->min_work * LAUNCH_IN_TEAM_STARTS);
    offload.is_small =
        !find_threshold(loop->body->range, least_work, true, &option.guard, &option.threshold);
    guard_simplify(&option.guard);
    option.offload = arena_copy(analysis->arena, &offload, sizeof offload);
    site->offloaded = option;
    return NULL;
}
