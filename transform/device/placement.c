#include "transform/device/placement.h"

#include "analysis/loops/ownership.h"
#include "transform/device/asks.h"
#include "transform/device/declared.h"
#include "transform/device/residence.h"
#include "transform/device/stream.h"
#include "transform/pin.h"

/* With fewer iterations, most of a device would be idle. */
enum { FEW_TRIPS = 64, LEAST_SMALL_TRIPS = 8 };

typedef VEC(Site *) SiteVec;

typedef struct {
    DeviceProgram program;
    const DeviceOptions *options;
    SiteVec *nests;    /* by function number */
    SiteVec small;     /* those that may yet follow their data */
    Map under_threads; /* functions that the host's threads call, */
    Map rewritten;     /* and those that might be changed to use a thread's copy */
} Chooser;

static Sites *sites_of(const Chooser *chooser, const Site *site)
{
    const Function *function = function_at(chooser->program.world, site->loop->function);
    return map_get(&chooser->program.sites_of_file, function->file);
}

static void mark_callees(const World *world, const Node *node, Map *marks)
{
    const Call *call = node->kind == NODE_CALL ? call_at(world, node) : NULL;
    for (size_t i = 0; call && i < call->targets.count; i++) {
        const Function *target = call->targets.items[i];
        if (!map_get(marks, target)) {
            map_set(world->arena, marks, target, target);
            mark_callees(world, target->node, marks);
        }
    }
    FOR_EACH_CHILD(child, node)
        mark_callees(world, child, marks);
}

static void mark_holder(DeviceProgram *program, const Function *function)
{
    if (map_get(&program->data.region_holders, function))
        return;
    map_set(program->world->arena, &program->data.region_holders, function, function);
    FOR_EACH(const Call *const, call, function->callers)
        mark_holder(program, (*call)->caller);
}

static void take_region(Chooser *chooser, Site *site)
{
    DeviceProgram *program = &chooser->program;
    Arena *arena = program->world->arena;
    VEC_PUSH(arena, program->regions, site);
    mark_holder(program, function_at(program->world, site->loop->function));
    FOR_EACH(const Function *const, callee, site->offloaded.offload->code.functions)
        map_set(arena, &program->device_functions, *callee, site);
}

static const char *why_not_called(const Chooser *chooser, const Offload *offload)
{
    FOR_EACH(const Function *const, callee, offload->code.functions)
        if (map_get(&chooser->rewritten, *callee) ||
            map_get(&chooser->program.data.region_holders, *callee))
            return format_string(chooser->program.world->arena,
                                 "its callee '%s' is changed for another loop",
                                 (*callee)->symbol->name->text);
    return NULL;
}

static void withdraw(Site *site, const char *reason)
{
    site->offloaded = (Option){0};
    site->why_not_offloaded = reason;
}

static bool has_few_trips(const Sites *sites, const Site *site, double few)
{
    const Trips trips = count_trips(sites->analysis->arena, site->loop->body->range);
    return !trips.symbolic && trips.scale < few;
}

static bool has_host_threads(const Site *site)
{
    FOR_EACH(const Option, option, site->options)
        if ((option_uses_threads(option) && option->kind != OPTION_PIPELINE) || option->sampler)
            return true;
    return false;
}

/* As in `for (round...) for (i...) sum[i] += ...`, where the inner loop needs no copies and does
 * all the work. If the data choose the sums, it is as a rule a short one, run once for each sample.
 */
static bool only_adds_up_inner_loop(const Loop *loop)
{
    bool has_sums = false;
    FOR_EACH(const Copy, copy, loop->proof->copies)
        has_sums |= copy->reduction && copy->extent.first;
    FOR_EACH(const Access, access, loop->body->accesses)
        has_sums &= !access->writes || place_follows_indices(access->place);
    return has_sums && loop->children.count == 1 && loop->body->range->children.count == 1 &&
           is_parallel(loop->children.items[0]->proof) &&
           !loop->children.items[0]->proof->copies.count;
}

static DeviceVariant wanted_variant(const Chooser *chooser, const Loop *loop)
{
    return loop->pin && loop->pin->variant ? loop->pin->variant : chooser->options->variant;
}

static void choose_in_nest(Chooser *chooser, Site *site)
{
    const Loop *loop = site->loop;
    const Sites terms = pinned_terms(sites_of(chooser, site), loop);
    const DeviceVariant wanted = wanted_variant(chooser, loop);
    bool is_left_to_inner = false;
    if (is_parallel(loop->proof)) {
        const char *refusal =
            wanted == VARIANT_HOST ? "the plan says so" : offer_offload(&terms, site, wanted);
        const Offload *offload = site->offloaded.offload;
        if (!refusal)
            refusal = why_not_called(chooser, offload);
        is_left_to_inner = !refusal && !offload->is_small && terms.min_work &&
                           offload->variant == VARIANT_COMBINED && loop->children.count &&
                           has_few_trips(&terms, site, FEW_TRIPS);
        if (!refusal && !offload->is_small && !is_left_to_inner) {
            take_region(chooser, site);
            return;
        }
        if (!refusal && offload->is_small)
            VEC_PUSH(terms.analysis->arena, chooser->small, site);
        withdraw(site, refusal            ? refusal
                       : is_left_to_inner ? "it has too few iterations"
                                          : "it does too little work");
    }
    if (has_host_threads(site) && !is_left_to_inner && !only_adds_up_inner_loop(loop))
        mark_callees(chooser->program.world, loop->node, &chooser->under_threads);
    else
        FOR_EACH(Loop *const, inner, loop->children)
            choose_in_nest(chooser, map_get(&chooser->program.site_of_node, (*inner)->node));
}

/* Does it run once in each round of some loop that has regions? */
static bool is_beside_regions(const DeviceProgram *program, const Function *function,
                              const Node *node)
{
    for (node = node->parent; node; node = node->parent)
        if (node_is_loop(node))
            return reaches_region(program, node);
    FOR_EACH(const Call *const, call, function->callers)
        if (function->is_recursive || !is_beside_regions(program, (*call)->caller, (*call)->node))
            return false;
    return function->callers.count && !function->has_unseen_callers;
}

static bool shares_data(const DeviceProgram *program, const Offload *small, size_t large_count)
{
    for (size_t i = 0; i < large_count; i++)
        if (offloads_share_data(program->world, small,
                                program->regions.items[i]->offloaded.offload))
            return true;
    return false;
}

/* On the host, a loop that sets the border of a grid would have the whole grid cross in each step.
 */
static void take_small_loops(Chooser *chooser)
{
    DeviceProgram *program = &chooser->program;
    const size_t large_count = program->regions.count;
    SiteVec beside = {0};
    FOR_EACH(Site *const, site, chooser->small) {
        const Function *function = function_at(program->world, (*site)->loop->function);
        if (!map_get(&program->device_functions, function) &&
            !has_few_trips(sites_of(chooser, *site), *site, LEAST_SMALL_TRIPS) &&
            is_beside_regions(program, function, (*site)->loop->node))
            VEC_PUSH(program->world->arena, beside, *site);
    }
    FOR_EACH(Site *const, site, beside) {
        const Sites terms = pinned_terms(sites_of(chooser, *site), (*site)->loop);
        if (!offer_offload(&terms, *site, wanted_variant(chooser, (*site)->loop)) &&
            !(*site)->offloaded.offload->code.functions.count &&
            shares_data(program, (*site)->offloaded.offload, large_count)) {
            (*site)->why_not_offloaded = NULL;
            take_region(chooser, *site);
        } else {
            withdraw(*site, (*site)->why_not_offloaded);
        }
    }
}

/* The host's plan must leave alone what holds a region, and what runs on the device. */
static void restrict_site(const Chooser *chooser, const Function *function, Site *site)
{
    const Site *caller = map_get(&chooser->program.device_functions, function);
    const Site *parent = site->parent;
    site->region_around = parent && parent->offloaded.offload ? parent
                          : parent && parent->region_around   ? parent->region_around
                                                              : caller;
    site->stands_alone = site->offloaded.offload;
    if (site->offloaded.offload || !(caller || reaches_region(&chooser->program, site->loop->node)))
        return;
    site->stands_alone = true;
    site->options.count = 1;
    site->restructured = site->blocked = (Option){0};
    site->pinned = NULL;
    site->why_no_threads = "it holds loops that run on the device";
}

static const char *why_no_device(const Chooser *chooser)
{
    const World *world = chooser->program.world;
    if (chooser->options->has_unproved_changes)
        return "a change that is " ACCEPTED_NOT_PROVED " may touch what is there";
    FOR_EACH(Analysis *const, file, world->files) {
        if (holds_device_directive((*file)->unit->root))
            return "the program already has directives for a device";
        if ((*file)->hazards.thread_start)
            return "the program starts threads of its own, which might share a section";
    }
    return NULL;
}

static void list_sites(Chooser *chooser, Sites *sites)
{
    DeviceProgram *program = &chooser->program;
    Arena *arena = program->world->arena;
    sites->device = ARENA_NEW(arena, DeviceFile);
    map_set(arena, &program->sites_of_file, sites->analysis, sites);
    FOR_EACH(Site *const, site, sites->all) {
        const Loop *loop = (*site)->loop;
        const Function *function = function_at(program->world, loop->function);
        map_set(arena, &program->site_of_node, loop->node, *site);
        if (function && !loop->parent)
            VEC_PUSH(arena, chooser->nests[function->number], *site);
        FOR_EACH(const Option, option, (*site)->options)
            for (size_t i = 0; option->proof && i < option->proof->copies.count; i++)
                FOR_EACH(const Mention, mention, option->proof->copies.items[i].mentions)
                    if (mention->callee)
                        map_set(arena, &chooser->rewritten, mention->callee, *site);
    }
}

static void choose_regions(Chooser *chooser)
{
    DeviceProgram *program = &chooser->program;
    const char *refusal = why_no_device(chooser);
    FOR_EACH(Function *const, function, program->world->functions) {
        const char *reason = refusal;
        if (!reason && (map_get(&chooser->under_threads, *function) ||
                        map_get(&chooser->rewritten, *function)))
            reason = "its function is also called on the host's threads";
        FOR_EACH(Site *const, site, chooser->nests[(*function)->number])
            if (reason && is_parallel((*site)->loop->proof))
                (*site)->why_not_offloaded = reason;
            else if (!reason && !map_get(&program->device_functions, *function))
                choose_in_nest(chooser, *site);
    }
    take_small_loops(chooser);
}

static void settle_globals(Chooser *chooser)
{
    DeviceProgram *program = &chooser->program;
    FOR_EACH(Site *const, site, program->regions)
        declare_for_device(sites_of(chooser, *site), *site);
    FOR_EACH(Site *const, site, program->regions)
        (*site)->why_not_offloaded = settle_declared(program, sites_of(chooser, *site), *site);
    size_t kept = 0;
    FOR_EACH(Site *const, site, program->regions)
        if ((*site)->why_not_offloaded)
            withdraw(*site, (*site)->why_not_offloaded);
        else
            program->regions.items[kept++] = *site;
    program->regions.count = kept;
}

/* What all regions hold, and then what each asks of the others' data. */
static void gather_data(Chooser *chooser)
{
    DeviceProgram *program = &chooser->program;
    Arena *arena = program->world->arena;
    FOR_EACH(Site *const, site, program->regions) {
        const Offload *offload = (*site)->offloaded.offload;
        FOR_EACH(Holding *const, holding, offload->holdings)
            VEC_PUSH(arena, program->data.holdings, *holding);
        if (offload->walk) {
            VEC_PUSH(arena, program->data.holdings, offload->pool);
            VEC_PUSH(arena, sites_of(chooser, *site)->device->walks, offload->walk);
        }
    }
    FOR_EACH(Site *const, site, program->regions)
        (*site)->offloaded.offload->asks = asks_of_region(
            &program->data, sites_of(chooser, *site)->analysis, (*site)->loop, &(*site)->offloaded);
}

void place_regions(const World *world, Sites *const *files, size_t count,
                   const DeviceOptions *options)
{
    Chooser chooser = {{world, .data = {.world = world}},
                       options,
                       .nests = ARENA_ARRAY(world->arena, SiteVec, world->functions.count)};
    DeviceProgram *program = &chooser.program;
    for (size_t i = 0; i < count; i++)
        list_sites(&chooser, files[i]);
    choose_regions(&chooser);
    settle_globals(&chooser);
    if (!program->regions.count)
        return;

    gather_data(&chooser);
    FOR_EACH(Function *const, function, world->functions) {
        Sites *sites = map_get(&program->sites_of_file, (*function)->file);
        if (sites && map_get(&program->device_functions, *function))
            VEC_PUSH(world->arena, sites->device->functions, *function);
    }
    for (size_t i = 0; i < count; i++)
        FOR_EACH(Site *const, site, files[i]->all)
            restrict_site(&chooser, function_at(world, (*site)->loop->function), *site);
    if (!options->moves_each_time)
        place_barriers(program);
    choose_streams(program, options->stream_blocks);
}
