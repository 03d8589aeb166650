#include "emitter/placement.h"

#include "emitter/fusion.h"
#include "emitter/teams/team.h"

typedef struct {
    Plan *plan;              /* NULL if it has no loops that are ours to translate */
    VEC(const Site *) nests; /* its outermost sites */
    Surroundings surroundings;
} Placed;

typedef struct {
    const World *world;
    Placed *functions; /* by number */
    Map site_of_loop;
    Map threaded_calls; /* the site that runs each on its threads */
} Placer;

static void list_sites(Placer *placer, Plan *plan)
{
    Arena *arena = placer->world->arena;
    FOR_EACH(Site *const, site, plan->sites->all) {
        map_set(arena, &placer->site_of_loop, (*site)->loop, *site);
        const Function *function = function_at(placer->world, (*site)->loop->function);
        if (function && !(*site)->parent) {
            placer->functions[function->number].plan = plan;
            VEC_PUSH(arena, placer->functions[function->number].nests, *site);
        }
    }
}

/* A call that the proof does not rest on, as under `if (verbose)`, may be made only when the
 * original loop runs instead. */
static bool runs_on_threads_of(const Function *function, const Site *site)
{
    FOR_EACH(const Function *const, callee, site->loop->body->callees)
        if (*callee == function)
            return true;
    return false;
}

static const Site *find_threaded_caller(const Placer *placer, const Function *function)
{
    const Site *first = NULL;
    if (function->has_unseen_callers)
        return NULL;
    FOR_EACH(const Call *const, call, function->callers) {
        const Function *caller = (*call)->caller;
        if (caller == function)
            continue;
        const Site *site = map_get(&placer->threaded_calls, *call);
        if (!site)
            site = placer->functions[caller->number].surroundings.threaded_caller;
        if (!site || !runs_on_threads_of(function, site))
            return NULL;
        first = first ? first : site;
    }
    return first;
}

static void note_calls(Placer *placer, const Site *site, const Node *node)
{
    const Call *call = node->kind == NODE_CALL ? call_at(placer->world, node) : NULL;
    if (call)
        map_set(placer->world->arena, &placer->threaded_calls, call, site);
    FOR_EACH_CHILD(child, node)
        note_calls(placer, site, child);
}

static void note_threads(Placer *placer, const Site *site, const Option *option)
{
    note_calls(placer, site, loop_statement(site->loop));
    if (option->proof)
        FOR_EACH(const Copy, copy, option->proof->copies)
            FOR_EACH(const Mention, mention, copy->mentions)
                if (mention->callee)
                    placer->functions[mention->callee->number].surroundings.is_rewritten = true;
}

static void plan_function(Placer *placer, const Function *function, const SearchOptions *options)
{
    Placed *placed = &placer->functions[function->number];
    Plan *plan = placed->plan;
    FOR_EACH(const Site *const, root, placed->nests) {
        plan_nest(plan, *root, &placed->surroundings, &placer->site_of_loop, options);
        const size_t end = site_end(plan->sites, *root);
        for (size_t number = (*root)->number; number < end; number++)
            if (option_uses_threads(plan->choices[number].option))
                note_threads(placer, plan->sites->all.items[number], plan->choices[number].option);
    }
}

static void find_calls_in_teams(const Placer *placer)
{
    Arena *arena = placer->world->arena;
    VEC(const Call *) pending = {0};
    FOR_EACH(Function *const, function, placer->world->functions)
        FOR_EACH(Call *const, call, (*function)->calls)
            if (map_get(&placer->threaded_calls, *call))
                VEC_PUSH(arena, pending, *call);
    while (pending.count) {
        const Call *call = pending.items[--pending.count];
        FOR_EACH(const Function *const, target, call->targets) {
            Surroundings *surroundings = &placer->functions[(*target)->number].surroundings;
            if (!surroundings->may_be_in_team)
                FOR_EACH(Call *const, further, (*target)->calls)
                    VEC_PUSH(arena, pending, *further);
            surroundings->may_be_in_team = true;
        }
    }
}

/* A sampler, or an elimination's kernel, names the variables of callees itself, and so would miss a
 * thread's copy. */
static void withdraw_samplers(const Placer *placer, Plan *plan)
{
    FOR_EACH(Site *const, site, plan->sites->all) {
        Choice *choice = &plan->choices[(*site)->number];
        FOR_EACH(const Function *const, callee, (*site)->loop->body->callees)
            if ((option_is_function(choice->option) || option_calls_library(choice->option)) &&
                placer->functions[(*callee)->number].surroundings.is_rewritten)
                choice->option = &(*site)->options.items[0];
    }
}

void choose_plans(const World *world, const Plans *plans, const SearchOptions *options)
{
    Placer placer = {world, .functions = ARENA_ARRAY(world->arena, Placed, world->functions.count)};
    FOR_EACH(Plan *const, plan, *plans)
        list_sites(&placer, *plan);
    FOR_EACH(Function *const, function, world->functions) {
        placer.functions[(*function)->number].surroundings.threaded_caller =
            find_threaded_caller(&placer, *function);
        plan_function(&placer, *function, options);
    }
    /* In a cycle of calls, a function may have been planned before the loop that rewrites it. */
    FOR_EACH(Function *const, function, world->functions)
        if ((*function)->is_recursive &&
            placer.functions[(*function)->number].surroundings.is_rewritten)
            plan_function(&placer, *function, options);
    /* A stencil's blocks may call what, in its other steps, has threads of its own. */
    FOR_EACH(Plan *const, plan, *plans)
        FOR_EACH(Site *const, site, (*plan)->sites->all)
            if ((*site)->blocked.blocking)
                note_calls(&placer, *site, (*site)->loop->node);
    find_calls_in_teams(&placer);
    FOR_EACH(Plan *const, plan, *plans) {
        withdraw_samplers(&placer, *plan);
        fuse_neighbours(*plan);
        form_teams(*plan);
    }
}
