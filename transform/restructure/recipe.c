#include "transform/restructure/recipe.h"

#include "analysis/scalars/sharing.h"
#include "support/algorithms/spelling.h"
#include "transform/restructure/finish/finish.h"
#include "transform/restructure/finish/projection.h"
#include "transform/restructure/sizes.h"

#include <string.h>

enum { MAX_CHECKS = 40, MAX_EFFORT = 12000 };

RestructureOptions restructure_defaults(void)
{
    return (RestructureOptions){DEFAULT_MACHINE, .moves = (1U << MOVE_COUNT) - 1};
}

bool restructure_restrict(Context *context, const char *list, RestructureOptions *options)
{
    options->moves = 0;
    for (const char *rest = strcmp(list, "none") == 0 ? NULL : list; rest;) {
        const size_t length = strcspn(rest, ",");
        const char *name = arena_string(context->arena, rest, length);
        Text names = text_new(context->arena);
        Suggestion suggestion = {.typed = name};
        int which = 0;
        for (; which < MOVE_COUNT && strcmp(MOVES[which].name, name) != 0; which++) {
            text_format(&names, "%s, ", MOVES[which].name);
            suggestion_offer(&suggestion, MOVES[which].name);
        }
        if (which == MOVE_COUNT) {
            diag_error(&context->diags, (Span){0},
                       "--restructure: '%s' is not one of %sor 'none' by itself%s", name,
                       names.bytes, suggestion_hint(context->arena, &suggestion));
            return false;
        }
        options->moves |= 1U << which;
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return true;
}

bool restructure_allows(const RestructureOptions *options, const char *name)
{
    for (int which = 0; which < MOVE_COUNT; which++)
        if (strcmp(MOVES[which].name, name) == 0)
            return options->moves >> which & 1;
    return false;
}

static bool bounds_follow(const Part *loop, const Range *variable)
{
    const Bounds *const sides[] = {&loop->facts.lows, &loop->facts.highs};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        FOR_EACH(const Bound, bound, *sides[i])
            if (slope_of(bound->poly, variable))
                return true;
    return false;
}

static void share_out(Recipe *recipe, Part *loop)
{
    Part *inner = sole_inner_loop(loop);
    if (inner && tile_size(loop->variable) && tile_size(inner->variable) && !inner->carriage &&
        !loop->facts.buffers.count && !inner->facts.conditions.count &&
        !bounds_follow(inner, loop->variable))
        inner->facts.running = RUN_COLLAPSED;
    loop->facts.is_uneven = inner == NULL && loop->children.items[0]->value;
    FOR_EACH(const Range *const, range, recipe->nest->ranges)
        loop->facts.is_uneven |= is_triangular(*range);
    recipe->has_waves |= tile_size(loop->variable) && loop->children.items[0]->value &&
                         tile_size(loop->children.items[0]->variable);
    recipe->uses_threads = true;
}

static const char *describe_buffers(const Recipe *recipe, const Parts *parts, bool wants_width)
{
    bool expands = false, packs = false, holds = false;
    FOR_EACH(Part *const, part, *parts)
        FOR_EACH(const Buffer *const, buffer, (*part)->facts.buffers) {
            expands |= (*buffer)->is_temporary && (*buffer)->axes.count;
            packs |= !(*buffer)->is_temporary && (*buffer)->axes.count;
            holds |= (*buffer)->stores && !(*buffer)->axes.count;
        }
    const char *const notes[] = {expands ? "temporaries expanded" : NULL,
                                 packs ? "operands copied to local arrays" : NULL,
                                 holds ? "sums kept in variables" : NULL};
    Text text = text_new(recipe->guard.arena);
    text_add(&text, recipe->summary);
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (!notes[i])
            continue;
        text_separate(&text, "; ");
        text_add(&text, notes[i]);
    }
    return text.length                         ? text.bytes
           : recipe->uses_lanes && wants_width ? "vectors chosen at run time"
                                               : "elements kept in variables";
}

static bool carries_floats(const Part *loop)
{
    FOR_EACH(const Ordering *const, ordering, loop->facts.carried)
        if ((*ordering)->touch[FIRST]->access.node->type->kind == TYPE_FLOATING)
            return true;
    return false;
}

static bool calls_vector_math(const Recipe *recipe, const Part *part)
{
    FOR_EACH(Part *const, child, part->children)
        if (calls_vector_math(recipe, *child))
            return true;
    return part->statement &&
           recipe->profile->statements[part->statement->number].math.math_calls.count;
}

/* Local arrays would swell every frame of a recursive function, even where the nest is skipped. */
static bool risks_the_stack(const RegularNest *nest, const Parts *parts)
{
    const Function *function = function_at(nest->analysis->world, nest->loop->function);
    if (!function || !function->is_recursive)
        return false;
    FOR_EACH(Part *const, part, *parts)
        FOR_EACH(const Buffer *const, buffer, (*part)->facts.buffers)
            if ((*buffer)->axes.count)
                return true;
    return false;
}

static bool finish(Search *search, const Candidate *candidate, bool checks_sizes, Recipe *recipe)
{
    Arena *arena = search->mover.shop.arena;
    *recipe = (Recipe){search->mover.nest,
                       search->mover.profile,
                       candidate->root,
                       candidate->summary,
                       guard_copy(&search->mover.nest->guard),
                       .gain = search->written.price.serial / candidate->price.serial,
                       .speedup = candidate->price.serial / candidate->price.threaded};
    if ((checks_sizes && !guard_profit(search, candidate, recipe)) || !guard_bounds(arena, recipe))
        return false;
    add_transfers(arena, candidate->root);
    if (!find_bounds(arena, candidate->root, &recipe->guard))
        return false;
    const Parts parts = list_parts(arena, candidate->root);
    if (risks_the_stack(recipe->nest, &parts))
        return false;
    FOR_EACH(Part *const, part, parts) {
        const Running running = (*part)->facts.running;
        if (running == RUN_ON_THREADS)
            share_out(recipe, *part);
        recipe->reorders_sums |=
            (*part)->facts.swaps_floats || (running != RUN_IN_TURN && carries_floats(*part));
        recipe->uses_vector_math |=
            running == RUN_IN_LANES_IF_ABLE && calls_vector_math(recipe, *part);
        recipe->uses_lanes |= running == RUN_IN_LANES || running == RUN_IN_LANES_IF_ABLE;
    }
    const Loop *loop = recipe->nest->loop;
    FOR_EACH(ScalarUse *const, use, loop->body->scalars)
        if (!(*use)->first_write && !(*use)->is_named_by_callee &&
            !writes_object(loop->body, (*use)->variable) &&
            is_worth_copying(recipe->nest->analysis, loop, *use))
            VEC_PUSH(arena, recipe->read_only, (*use)->variable);
    recipe->summary = describe_buffers(recipe, &parts, search->options->wants_width);
    return true;
}

/* Most searches come to nothing, and their memory goes with them. */
const Recipe *find_recipe(Analysis *analysis, const Loop *loop, const RestructureOptions *options,
                          bool may_use_threads, bool checks_sizes, const char **why_not)
{
    Arena *arena = ARENA_NEW(analysis->arena, Arena);
    RegularNest *nest = read_regular_nest(analysis, arena, loop);
    Recipe recipe;
    bool is_found = false;
    if (!nest->reason) {
        const Profile profile = profile_nest(nest, &options->machine);
        Search search = {
            {{arena, 0}, nest, arena_copy(arena, &profile, sizeof profile), 0, {0}, false},
            options,
            may_use_threads ? options->machine.cores : 1,
            .checks_left = MAX_CHECKS,
            .effort_left = MAX_EFFORT};
        const Candidates trail = loop->is_stretch     ? search_fusion(&search)
                                 : options->is_forced ? search_at_random(&search)
                                                      : search_greedily(&search);
        for (size_t i = trail.count; i-- > 0 && !is_found;)
            is_found =
                finish(&search, &trail.items[i], checks_sizes && !options->is_forced, &recipe);
    }
    *why_not = nest->reason;
    if (!is_found) {
        arena_free(arena);
        return NULL;
    }
    arena_adopt(analysis->arena, arena);
    nest->arena = analysis->arena;
    return arena_copy(analysis->arena, &recipe, sizeof recipe);
}
