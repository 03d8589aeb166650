/* A stencil, blocked in time. The steps are dealt out to the threads in blocks. A thread takes a
 * tile of the grid through all the steps of its block while the tile is in its cache, and keeps just
 * behind the thread that has the block before. Dimension 0 is the outermost. */
#define HOLE_BLOCKS_function __attribute__((__unused__)) static __inline__
#define HOLE_BLOCKS_far (__LONG_MAX__ / 2)

/* Looks ahead for steps that nothing interrupts. */
typedef struct {
    long pause, misses; /* steps until the next look; looks in vain */
    int least, range;   /* of the steps that it looks for */
    int sees_end, has_ended;
} HOLE_BLOCKS_scout;

/* The part of the grid that a tile covers in one step. */
typedef struct {
    long from[2], to[2];
    const long *known; /* values of the time loop's, for its helpers */
} HOLE_BLOCKS_window;

typedef struct {
    long low, length; /* of the main sweep */
    long skew;        /* how far a window slides back in a step */
    long side, tiles; /* tiles in each block */
} HOLE_BLOCKS_axis;

/* One for each thread, in a cache line of its own. */
typedef struct {
    long tiles; /* that are finished, counted through all blocks */
    char padding[128 - sizeof(long)];
} HOLE_BLOCKS_progress;

typedef struct {
    HOLE_BLOCKS_axis axes[2];
    long steps, blocks, team;
    HOLE_BLOCKS_progress *progress;
} HOLE_BLOCKS_plan;

/* How far one thread has come. */
typedef struct {
    HOLE_BLOCKS_plan *plan;
    long block, tile; /* tile -1 is empty, and only brings the thread's variables up to date */
    long first, end;  /* of the tile's steps */
    HOLE_BLOCKS_window start; /* as if at step 0 */
} HOLE_BLOCKS_walk;

HOLE_BLOCKS_function long HOLE_BLOCKS_clamp(long value, long least, long most)
{
    value = value < most ? value : most;
    return value > least ? value : least;
}

HOLE_BLOCKS_function long HOLE_BLOCKS_threads(void)
{
    return HOLE_BLOCKS_clamp(HOLE_TEAM_size(), 1, 256);
}

HOLE_BLOCKS_function HOLE_BLOCKS_scout HOLE_BLOCKS_new_scout(void)
{
    const HOLE_BLOCKS_scout scout = {0, 0, 0, 0, 0, 0};
    return scout;
}

/* Is it time to look ahead, for at least so many steps? It never will be again, unless what follows
 * says so: a check that has failed once would probably fail in each step. */
HOLE_BLOCKS_function int HOLE_BLOCKS_looks(HOLE_BLOCKS_scout *scout, int least)
{
    if (scout->pause-- > 0)
        return 0;
    scout->pause = HOLE_BLOCKS_far;
    scout->least = least;
    scout->range = scout->range ? scout->range : least;
    scout->sees_end = 0;
    return 1;
}

HOLE_BLOCKS_function int HOLE_BLOCKS_sees(const HOLE_BLOCKS_scout *scout, int last)
{
    return !scout->sees_end && last + 1 < scout->range;
}

HOLE_BLOCKS_function int HOLE_BLOCKS_count(HOLE_BLOCKS_scout *scout, int is_last)
{
    scout->sees_end = is_last;
    return 1;
}

HOLE_BLOCKS_function int HOLE_BLOCKS_try_later(HOLE_BLOCKS_scout *scout)
{
    scout->pause = 1 + scout->misses++ / 8;
    return 0;
}

HOLE_BLOCKS_function int HOLE_BLOCKS_found(HOLE_BLOCKS_scout *scout, int last)
{
    return last + 1 >= scout->least || HOLE_BLOCKS_try_later(scout);
}

/* A grid that the threads' caches can hold is best left in them. */
HOLE_BLOCKS_function int HOLE_BLOCKS_is_large(double bytes)
{
    const double cache = HOLE_CACHE;
    return bytes >= cache && bytes >= cache * (double)HOLE_BLOCKS_threads() &&
           bytes < (double)(HOLE_BLOCKS_far / 2);
}

/* The first look is short, so as to cost a small grid little. */
HOLE_BLOCKS_function int HOLE_BLOCKS_pay(HOLE_BLOCKS_scout *scout, int last, double bytes)
{
    const int longest = HOLE_CACHE ? 32000 : 25;
    if (!HOLE_BLOCKS_is_large(bytes))
        return 0;
    if (scout->range < longest) {
        scout->range = longest;
        scout->pause = 0;
        return 0;
    }
    return HOLE_CACHE == 0 || last > 2 * HOLE_BLOCKS_threads() || HOLE_BLOCKS_try_later(scout);
}

/* The steps that it saw have been taken. */
HOLE_BLOCKS_function void HOLE_BLOCKS_arrive(HOLE_BLOCKS_scout *scout)
{
    scout->pause = 1;
    scout->misses = 0;
    scout->has_ended = scout->sees_end;
}

HOLE_BLOCKS_function int HOLE_BLOCKS_has_ended(const HOLE_BLOCKS_scout *scout)
{
    return scout->has_ended;
}

HOLE_BLOCKS_function HOLE_BLOCKS_window HOLE_BLOCKS_nowhere(void)
{
    const HOLE_BLOCKS_window window = {{-HOLE_BLOCKS_far, 0}, {-HOLE_BLOCKS_far, 0}, 0};
    return window;
}

HOLE_BLOCKS_function void HOLE_BLOCKS_set_axis(HOLE_BLOCKS_plan *plan, int dimension, long low,
                                               long length, long skew)
{
    plan->axes[dimension].low = low;
    plan->axes[dimension].length = length;
    plan->axes[dimension].skew = skew;
}

/* Sizes the tiles and blocks so that all which a tile touches fills half the cache, or a part of the
 * next if blocks would else be short. A line is what is not cut: a row, or one cell. Gives the number
 * of blocks. */
HOLE_BLOCKS_function long HOLE_BLOCKS_begin(HOLE_BLOCKS_plan *plan, HOLE_BLOCKS_walk *walk,
                                            HOLE_BLOCKS_progress *progress, long steps,
                                            long line_bytes, const long *known)
{
    HOLE_BLOCKS_axis *const down = &plan->axes[0], *const across = &plan->axes[1];
    const long lines = HOLE_BLOCKS_clamp(across->length > 1 ? 4096 : 32, HOLE_CACHE / 2 / line_bytes,
                                         HOLE_OUTER_CACHE / 3 / line_bytes);
    const long team = HOLE_BLOCKS_threads();
    long reach = 4, depth, i;
    down->side = HOLE_BLOCKS_clamp(HOLE_CACHE / 64 / line_bytes / across->length, 2, 4096);
    if (across->length > 1) {
        while (4 * (reach + 1) * (reach + 5) <= lines)
            reach++;
        across->side = HOLE_BLOCKS_clamp(lines / (reach + 4) - reach, 3 + lines / 16, lines + 3);
    } else {
        reach = HOLE_BLOCKS_clamp(lines - down->side, HOLE_CACHE ? 16 : 4, 128);
        across->side = 1;
    }
    /* Each thread is about that far behind the last, and all must find room on the grid. */
    reach = HOLE_BLOCKS_clamp(reach, 1, down->length * across->length / across->side / (2 * team));
    depth = HOLE_BLOCKS_clamp(reach / (down->skew ? down->skew : 1), 2, 64);
    plan->blocks = HOLE_BLOCKS_clamp((steps + depth * team - 1) / (depth * team) * team, 1, steps);
    depth = (steps + plan->blocks - 1) / plan->blocks;
    for (i = 0; i < 2; i++) {
        HOLE_BLOCKS_axis *const axis = &plan->axes[i];
        axis->tiles = (axis->length + axis->skew * depth + axis->side - 1) / axis->side;
    }
    for (i = 0; i < team; i++)
        progress[i].tiles = 0;
    plan->steps = steps;
    plan->team = team;
    plan->progress = progress;
    walk->plan = plan;
    walk->block = walk->tile = -1;
    walk->first = walk->end = 0;
    walk->start.known = known;
    for (i = 0; i < 2; i++)
        walk->start.from[i] = walk->start.to[i] = 0;
    return plan->blocks;
}

HOLE_BLOCKS_function long HOLE_BLOCKS_first_step(const HOLE_BLOCKS_plan *plan, long block)
{
    const long longer = plan->steps % plan->blocks;
    return plan->steps / plan->blocks * block + (block < longer ? block : longer);
}

/* Tiles lie on one slanted lattice through all blocks. The outermost take whatever is beyond. */
HOLE_BLOCKS_function void HOLE_BLOCKS_enter_tile(HOLE_BLOCKS_walk *walk)
{
    const HOLE_BLOCKS_plan *const plan = walk->plan;
    const long rows = plan->axes[0].tiles, before = walk->block - 1;
    long needed = 0;
    int patience = 2000, i;
    for (i = 1; i >= 0; i--) {
        const HOLE_BLOCKS_axis *const axis = &plan->axes[i];
        const long own = i ? walk->tile / rows : walk->tile % rows;
        const long number = axis->skew * walk->first / axis->side + own;
        const long from = axis->low + number * axis->side;
        walk->start.from[i] = own > 0 ? from : -HOLE_BLOCKS_far;
        walk->start.to[i] = own < axis->tiles - 1 ? from + axis->side : HOLE_BLOCKS_far;
        needed = needed * rows +
                 HOLE_BLOCKS_clamp(number - axis->skew * HOLE_BLOCKS_first_step(plan, before) /
                                                axis->side, 0, axis->tiles - 1);
    }
    needed += before * rows * plan->axes[1].tiles;
    /* If that takes long, the other thread probably has no processor, and is offered this one. */
    while (before >= 0 &&
           __atomic_load_n(&plan->progress[before % plan->team].tiles, __ATOMIC_ACQUIRE) <= needed) {
        int sched_yield(void);
        if (patience > 0)
            patience--;
        else
            sched_yield();
    }
}

/* Finishes one tile of the block and waits until the next may run; 0 if there is none. */
HOLE_BLOCKS_function int HOLE_BLOCKS_next(HOLE_BLOCKS_walk *walk, long block)
{
    HOLE_BLOCKS_plan *const plan = walk->plan;
    const long tiles = plan->axes[0].tiles * plan->axes[1].tiles;
    if (walk->block != block) {
        walk->block = block;
        walk->tile = -1;
        walk->first = walk->end;
        walk->end = HOLE_BLOCKS_first_step(plan, block);
        walk->start.from[0] = walk->start.to[0] = -HOLE_BLOCKS_far;
        return 1;
    }
    if (++walk->tile > 0)
        __atomic_store_n(&plan->progress[block % plan->team].tiles, block * tiles + walk->tile,
                         __ATOMIC_RELEASE);
    if (walk->tile == tiles)
        return 0;
    walk->first = HOLE_BLOCKS_first_step(plan, block);
    walk->end = HOLE_BLOCKS_first_step(plan, block + 1);
    HOLE_BLOCKS_enter_tile(walk);
    return 1;
}

HOLE_BLOCKS_function long HOLE_BLOCKS_first(const HOLE_BLOCKS_walk *walk)
{
    return walk->first;
}

HOLE_BLOCKS_function long HOLE_BLOCKS_end(const HOLE_BLOCKS_walk *walk)
{
    return walk->end;
}

/* Will the next tile start from the step at which this one ends? */
HOLE_BLOCKS_function int HOLE_BLOCKS_moves_on(const HOLE_BLOCKS_walk *walk)
{
    return walk->tile < 0 ||
           walk->tile == walk->plan->axes[0].tiles * walk->plan->axes[1].tiles - 1;
}

HOLE_BLOCKS_function HOLE_BLOCKS_window HOLE_BLOCKS_behind(HOLE_BLOCKS_window window, long down,
                                                           long across)
{
    window.from[0] -= down;
    window.to[0] -= down;
    window.from[1] -= across;
    window.to[1] -= across;
    return window;
}

HOLE_BLOCKS_function HOLE_BLOCKS_window HOLE_BLOCKS_at(const HOLE_BLOCKS_walk *walk, long step)
{
    const HOLE_BLOCKS_axis *const axes = walk->plan->axes;
    return HOLE_BLOCKS_behind(walk->start, axes[0].skew * step, axes[1].skew * step);
}

/* For one loop over all the cells of a flat grid. */
HOLE_BLOCKS_function HOLE_BLOCKS_window HOLE_BLOCKS_in_cells(HOLE_BLOCKS_window window, long row)
{
    window.from[0] = HOLE_BLOCKS_clamp(window.from[0], 0, HOLE_BLOCKS_far / row) * row;
    window.to[0] = HOLE_BLOCKS_clamp(window.to[0], 0, HOLE_BLOCKS_far / row) * row;
    return window;
}

/* The window's part of a loop from `start` to just before `end`. */
HOLE_BLOCKS_function long HOLE_BLOCKS_from(HOLE_BLOCKS_window window, int dimension, long start,
                                           long end)
{
    return HOLE_BLOCKS_clamp(window.from[dimension], start, end);
}

HOLE_BLOCKS_function long HOLE_BLOCKS_to(HOLE_BLOCKS_window window, int dimension, long start,
                                         long end)
{
    return HOLE_BLOCKS_clamp(window.to[dimension], start, end);
}

HOLE_BLOCKS_function int HOLE_BLOCKS_holds(HOLE_BLOCKS_window window, int dimension, long place)
{
    return window.from[dimension] <= place && place < window.to[dimension];
}

HOLE_BLOCKS_function long HOLE_BLOCKS_known(HOLE_BLOCKS_window window, int which)
{
    return window.known ? window.known[which] : 1;
}

/* The window's part of a memcpy(). */
HOLE_BLOCKS_function void HOLE_BLOCKS_copy(HOLE_BLOCKS_window window, long row_bytes, void *target,
                                           const void *source, __SIZE_TYPE__ size)
{
    const long bytes = (long)size, rows = (bytes + row_bytes - 1) / row_bytes;
    const long from = HOLE_BLOCKS_from(window, 0, 0, rows) * row_bytes;
    const long to = HOLE_BLOCKS_clamp(HOLE_BLOCKS_to(window, 0, 0, rows) * row_bytes, 0, bytes);
    if (from < to)
        __builtin_memcpy((char *)target + from, (const char *)source + from,
                         (__SIZE_TYPE__)(to - from));
}
