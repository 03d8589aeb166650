#include "analysis/analysis.h"

#include "analysis/body/body.h"
#include "analysis/hazards.h"
#include "analysis/loops/ownership.h"
#include "analysis/program/world.h"
#include "analysis/proof.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"

Analysis *find_loops(const Unit *unit, const AnalysisOptions *options)
{
    Analysis *analysis = ARENA_NEW(unit->context->arena, Analysis);
    analysis->arena = unit->context->arena;
    analysis->unit = unit;
    analysis->options = *options;
    analysis->is_translated = true;
    find_usage(analysis);
    build_loop_forest(analysis);
    find_ownership(analysis);
    return analysis;
}

World *find_calls(Arena *arena, Analysis *const *files, size_t count)
{
    World *world = link_files(arena, files, count);
    find_hazards(world);
    spread_ownership(world);
    FOR_EACH(Analysis *, file, world->files)
        find_flow(*file);
    return world;
}

void collect_accesses(Analysis *analysis)
{
    FOR_EACH(Loop *, loop, analysis->loops)
        (*loop)->body = read_body(analysis, *loop);
}

void find_dependences(Analysis *analysis)
{
    FOR_EACH(Loop *, loop, analysis->loops)
        prove_loop(analysis, *loop);
}
