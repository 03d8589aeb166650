/* A stretch has just one candidate: all its loops fused, so that each element is fetched once.
 * Threads share out the fused loop, or strips of it if its iterations are to run in lanes. */
#include "transform/restructure/search.h"

enum { STRIP_LENGTH = 2048, FORCED_STRIP_LENGTH = 4 };

static bool fuse_all(Search *search, Part *root)
{
    Part *first = root->children.items[0];
    while (root->children.count > 1) {
        const Range *next = root->children.items[1]->variable;
        if (!poly_equal(first->variable->low, next->low) ||
            !poly_equal(first->variable->high, next->high) || !move_fuse(&search->mover, first, 0))
            return false;
    }
    return true;
}

static bool is_only_summed(const RegularNest *nest, const Temporary *temporary)
{
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH(const Touch, touch, (*statement)->touches)
            if (touch->temporary == temporary && touch->reduction != REDUCE_SUM)
                return false;
    const Symbol *variable = temporary->variable;
    return !temporary->home && type_is_real(variable->type) && !variable->type->is_enum &&
           !is_ever_macro(nest->analysis->unit->input, variable->name);
}

/* If it carries nothing but sums in variables. */
static void place_threads(const RegularNest *nest, Part *loop)
{
    FOR_EACH(const Ordering *const, ordering, loop->facts.carried) {
        const Temporary *temporary = (*ordering)->touch[FIRST]->temporary;
        if (!temporary || !is_only_summed(nest, temporary))
            return;
    }
    FOR_EACH(const Ordering *const, ordering, loop->facts.carried)
        VEC_PUSH(nest->arena, loop->facts.thread_sums,
                 (*ordering)->touch[FIRST]->temporary->variable);
    loop->facts.running = RUN_ON_THREADS;
}

Candidates search_fusion(Search *search)
{
    Arena *arena = search->mover.shop.arena;
    RegularNest *nest = search->mover.nest;
    const bool wants_threads = search->cores > 1;
    search->cores = 1; /* so that pricing places none */
    search->written = (Candidate){.root = tree_of_nest(nest), .summary = ""};
    const size_t count = nest->loop->children.count;
    Candidate fused = {.root = clone_part(arena, search->written.root),
                       .summary = format_string(arena, "%zu neighbouring loops fused", count)};
    Candidates trail = {0};
    if (fused.root->children.count != count || !fuse_all(search, fused.root))
        return trail;
    Part *outer = fused.root->children.items[0];
    if (wants_threads && is_innermost(outer))
        outer = tile(&search->mover.shop, outer, outer->variable,
                     search->options->is_forced ? FORCED_STRIP_LENGTH : STRIP_LENGTH);
    if (!check_candidate(search, &fused, true) || !check_candidate(search, &search->written, false))
        return trail;
    if (wants_threads)
        place_threads(nest, outer);
    VEC_PUSH(arena, trail, fused);
    return trail;
}
