#include "transform/restructure/search.h"

#include "support/algorithms/random.h"
#include "transform/restructure/finish/finish.h"
#include "transform/restructure/legality.h"

#include <string.h>

enum {
    MAX_ROUNDS = 6,
    CHECKS_PER_ROUND = 10,
    MAX_PARTS = 120,
    LEAST_CYCLES = 500,
    MAX_BUFFER_BYTES = 192 * 1024, /* other threads' stacks may be small */
    ROOM_FOR_A_MOVE = 9,           /* in the depth of the tree */
};

/* The model is rough, and each move makes the code longer. */
static const double LEAST_FIRST_GAIN = 1.25, LEAST_FURTHER_GAIN = 1.07;

/* Threads count for most, but their gain is least certain. */
static double merit(Price price)
{
    return price.threaded + price.serial / 8;
}

static bool settle(Search *search, Candidate *candidate, bool makes_copies)
{
    Arena *arena = search->mover.shop.arena;
    const Profile *profile = search->mover.profile;
    const Parts leaves = list_leaves(arena, candidate->root);
    FOR_EACH(Part *const, leaf, leaves)
        search->effort_left -= (int64_t)(*leaf)->statement->touches.count;
    if (!house_temporaries(arena, candidate->root))
        return false;
    if (makes_copies)
        plan_copies(arena, profile, candidate->root, search->options->is_forced);
    if (candidate != &search->written || !search->options->wants_width)
        mark_lanes(arena, profile, candidate->root);
    candidate->price = price_tree(profile, candidate->root, search->cores, search->cores > 1);
    return buffer_bytes(candidate->root) <= MAX_BUFFER_BYTES;
}

bool check_candidate(Search *search, Candidate *candidate, bool makes_copies)
{
    const Orderings *orderings = orderings_of(&search->mover);
    search->checks_left--;
    return orderings && check_tree(search->mover.shop.arena, candidate->root, orderings) &&
           settle(search, candidate, makes_copies);
}

static int depth_of(const Part *part)
{
    int deepest = 0;
    FOR_EACH(Part *const, child, part->children) {
        const int own = depth_of(*child);
        deepest = own > deepest ? own : deepest;
    }
    return deepest + 1;
}

/* `position` is the loop's, among all the parts. */
static bool try_move(Search *search, const Candidate *from, size_t position, const Move *move,
                     int variant, Candidate *result)
{
    Arena *arena = search->mover.shop.arena;
    Part *root = clone_part(arena, from->root);
    Part *loop = list_parts(arena, root).items[position];
    int depth = 0;
    for (const Part *part = loop->parent; part; part = part->parent)
        depth++;
    const char *done = depth + depth_of(loop) + ROOM_FOR_A_MOVE <= MAX_PATH
                           ? move->apply(&search->mover, loop, variant)
                           : NULL;
    if (!done)
        return false;
    *result = (Candidate){root, from->summary, from->price};
    if (!strstr(from->summary, done))
        result->summary =
            format_string(arena, "%s%s%s", from->summary, *from->summary ? "; " : "", done);
    return list_parts(arena, root).count <= MAX_PARTS;
}

/* What is unrolled is finished. */
static bool is_open(const Part *part)
{
    if (part->kind != PART_LOOP || part->value)
        return false;
    for (const Part *outer = part->parent; outer; outer = outer->parent)
        if (outer->kind == PART_CHOICE)
            return false;
    return true;
}

static Candidates propose(Search *search, const Candidate *from, double merit_to_beat)
{
    Arena *arena = search->mover.shop.arena;
    const Parts parts = list_parts(arena, from->root);
    Candidates found = {0};
    for (size_t position = 0; position < parts.count && search->effort_left > 0; position++)
        for (int which = 0; which < MOVE_COUNT && is_open(parts.items[position]); which++)
            for (int variant = 0;
                 variant < MOVES[which].variant_count && (search->options->moves >> which & 1);
                 variant++) {
                Candidate candidate;
                if (try_move(search, from, position, &MOVES[which], variant, &candidate) &&
                    settle(search, &candidate, true) && merit(candidate.price) < merit_to_beat)
                    VEC_PUSH(arena, found, candidate);
            }
    return found;
}

/* Takes it out of the list. Of equals, the first is the plainest. */
static Candidate take_cheapest(Candidates *candidates)
{
    Candidate *best = candidates->items;
    FOR_EACH(Candidate, candidate, *candidates)
        if (merit(candidate->price) < merit(best->price))
            best = candidate;
    const Candidate taken = *best;
    candidates->count--;
    memmove(best, best + 1, (size_t)(candidates->items + candidates->count - best) * sizeof *best);
    return taken;
}

static Candidate choose(Search *search, Candidates candidates, double merit_to_beat)
{
    Candidate best = {0};
    for (int checks = 0; checks < CHECKS_PER_ROUND && candidates.count && search->checks_left > 0;
         checks++) {
        Candidate candidate = take_cheapest(&candidates);
        if (merit(candidate.price) >= merit_to_beat)
            break;
        if (check_candidate(search, &candidate, true) && merit(candidate.price) < merit_to_beat) {
            best = candidate;
            merit_to_beat = merit(best.price) * 0.99;
        }
    }
    return best;
}

/* Short innermost loops, as over the parts of a vector, become straight code, which a compiler
 * arranges better than the model can tell. One long loop round them leaves nothing to reorder. */
static bool is_mostly_short(const Search *search)
{
    const RegularNest *nest = search->mover.nest;
    int most_long = 0, short_count = 0;
    FOR_EACH(Statement *const, statement, nest->statements) {
        const int depth = (*statement)->range->depth;
        int long_count = 0;
        for (const Range *range = (*statement)->range; range; range = range->parent)
            long_count += !is_always_short(search->mover.profile, range);
        most_long = long_count > most_long ? long_count : most_long;
        short_count += long_count <= depth;
    }
    return short_count && most_long <= 1;
}

/* A single loop can have threads as it stands. */
static bool is_nearly_ideal(const Search *search)
{
    const Price price = search->written.price;
    return price.serial < LEAST_FIRST_GAIN * price.ideal &&
           (search->cores == 1 || price.threaded < price.serial ||
            search->mover.nest->ranges.count == 1);
}

/* At the first loop that takes it. */
static bool apply_move(Search *search, Candidate *candidate, const Move *move, int variant)
{
    const Candidate from = *candidate;
    const Parts parts = list_parts(search->mover.shop.arena, from.root);
    for (size_t position = 0; position < parts.count; position++)
        if (is_open(parts.items[position]) &&
            try_move(search, &from, position, move, variant, candidate))
            return true;
    return false;
}

/* Threads take the strips of a triangle in turn, so narrow ones would share the cache lines of the
 * columns that they write, which the model does not see. Squares of 64, with four rows jammed, are
 * as fast as any order at most sizes, and hold up where the rows are a power of two apart. */
static bool take_mirror_in_squares(Search *search, Candidate *result)
{
    static const struct {
        const char *move;
        int variant;
    } steps[] = {{"lanes", 2}, {"lanes", 2}, {"jam", 0}};
    *result = (Candidate){.root = tree_of_nest(search->mover.nest), .summary = ""};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int which = 0;
        while (strcmp(MOVES[which].name, steps[i].move) != 0)
            which++;
        if (!(search->options->moves >> which & 1) ||
            !apply_move(search, result, &MOVES[which], steps[i].variant))
            return false;
    }
    return check_candidate(search, &search->written, false) &&
           check_candidate(search, result, true);
}

Candidates search_greedily(Search *search)
{
    Arena *arena = search->mover.shop.arena;
    Candidates trail = {0};
    Candidate *written = &search->written;
    *written = (Candidate){.root = tree_of_nest(search->mover.nest), .summary = ""};
    if (!settle(search, written, false) || written->price.serial < LEAST_CYCLES ||
        is_mostly_short(search) || is_nearly_ideal(search))
        return trail;
    Candidate squares;
    if (search->mover.profile->is_mirror && take_mirror_in_squares(search, &squares)) {
        VEC_PUSH(arena, trail, squares);
        return trail;
    }
    /* Most nests are as good as they can be, which takes no solver to see. */
    Candidate current = {.root = clone_part(arena, written->root), .summary = ""};
    const double guessed = merit(written->price) / LEAST_FIRST_GAIN;
    if (!(settle(search, &current, true) && merit(current.price) < guessed) &&
        !propose(search, written, guessed).count)
        return trail;
    if (!check_candidate(search, written, false) || !check_candidate(search, &current, true))
        return trail;
    double merit_to_beat = merit(written->price) / LEAST_FIRST_GAIN;
    for (int round = 0; round <= MAX_ROUNDS && current.root; round++) {
        if (merit(current.price) < merit_to_beat) {
            VEC_PUSH(arena, trail, current);
            merit_to_beat = merit(current.price) / LEAST_FURTHER_GAIN;
        }
        if (round < MAX_ROUNDS)
            current = choose(search, propose(search, &current, merit_to_beat), merit_to_beat);
    }
    return trail;
}

static void place_threads_at_random(Part *part, Random *random)
{
    if (can_share_out(part) && random_below(random, 4))
        part->facts.running = RUN_ON_THREADS;
    else
        FOR_EACH(Part *const, child, part->children)
            place_threads_at_random(*child, random);
}

/* It rests on the nest's own words, so that a nest fares the same wherever it stands. */
static Random random_for(const RegularNest *nest, uint64_t seed)
{
    const Token *tokens = nest->analysis->unit->input->tokens.items;
    Random random = {seed};
    for (TokenIndex at = nest->loop->node->tokens.begin; at < nest->loop->node->tokens.end; at++)
        random.state = random.state * 1000003 + (tokens[at].text ? tokens[at].text->hash : 0);
    return random;
}

/* Goes round all loops and variants, so that a move that seldom fits is drawn as often as any. */
static bool force_move(Search *search, const Candidate *from, const Move *move, Random *random,
                       Candidate *result)
{
    const Parts parts = list_parts(search->mover.shop.arena, from->root);
    const size_t count = parts.count * (size_t)move->variant_count;
    const size_t start = random_below(random, count);
    search->mover.forced_size = random_below(random, 2) ? 2 : 4;
    for (size_t i = start; i < start + count && search->checks_left > 0; i++) {
        const size_t position = i % parts.count;
        if (is_open(parts.items[position]) &&
            try_move(search, from, position, move, (int)(i % count / parts.count), result) &&
            check_candidate(search, result, true))
            return true;
    }
    return false;
}

Candidates search_at_random(Search *search)
{
    enum { TRIES = 40 };
    Arena *arena = search->mover.shop.arena;
    const Loop *loop = search->mover.nest->loop;
    Random random = random_for(search->mover.nest, search->options->seed);
    const bool may_use_threads = search->cores > 1;
    search->cores = 1;
    Candidates trail = {0};
    Candidate current = {.root = tree_of_nest(search->mover.nest), .summary = ""};
    if (!check_candidate(search, &current, true))
        return trail;
    search->written = current;
    if (buffer_bytes(current.root) && !loop->parent && !loop->children.count)
        VEC_PUSH(arena, trail, current);
    const size_t wanted = trail.count + 1 + random_below(&random, 3);
    for (int tries = 0; tries < TRIES && trail.count < wanted && search->checks_left > 0; tries++) {
        const size_t which = random_below(&random, MOVE_COUNT);
        Candidate next;
        if (!(search->options->moves >> which & 1) ||
            !force_move(search, &current, &MOVES[which], &random, &next))
            continue;
        if (may_use_threads)
            place_threads_at_random(next.root, &random);
        current = next;
        VEC_PUSH(arena, trail, current);
    }
    return trail;
}
