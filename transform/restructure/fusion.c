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
    if (wants_threads && can_share_out(outer))
        outer->facts.running = RUN_ON_THREADS;
    VEC_PUSH(arena, trail, fused);
    return trail;
}
