/* All-pairs shortest paths: the steps of Floyd and Warshall's method, a block of them at a time.
 * Step k shortens each d[i][j] by d[i][k] + d[k][j]. While d[k][k] is not negative, it changes
 * neither row k nor column k. So those are copied as step k would have found them, and then each
 * row takes the whole block while it is in cache. Every element meets the operands of the plain
 * loops, in their order, and so gets their bits and their choice among equal paths.
 * This text goes before a program's own includes: it needs no header, and is C89 to gcc and clang.
 */

/* With fewer nodes than this, a block of steps is not worth a team of threads. */
#ifndef C2OMP_PATHS_THREAD_NODES
#define C2OMP_PATHS_THREAD_NODES 192
#endif

enum {
    C2OMP_PATHS_STEPS = 64, /* in a block */
    C2OMP_PATHS_JAM = 8,    /* steps that an element takes between a load and a store */
    C2OMP_PATHS_ROWS = 8,   /* that share a pass over the copied rows */
    C2OMP_PATHS_UNIT = 16,  /* columns that fill a whole number of any vectors */
    C2OMP_PATHS_STRIP = 1024 / sizeof(HOLE_REAL) /* columns */
};

/* What the loops do besides. A leg that they test is of no use if it equals a limit. */
enum {
    c2omp_paths_test_first = 1,  /* d[i][k] */
    c2omp_paths_test_second = 2, /* d[k][j] */
    c2omp_paths_test_below = 4,  /* nor if it is above the limit */
    c2omp_paths_next = 8,        /* a shorter path sets hop[i][j] = hop[i][k] */
    c2omp_paths_previous = 16,   /* hop[i][j] = hop[k][j] */
    c2omp_paths_via = 32,        /* hop[i][j] = k */
    c2omp_paths_any_hop = c2omp_paths_next | c2omp_paths_previous | c2omp_paths_via
};

#define C2OMP_PATHS_IS_REAL ((HOLE_REAL)1 / 2 > 0)

/* Integers are added unsigned, since a sum that the loops skip may overflow. */
typedef __typeof__((HOLE_REAL)0 +
                   __builtin_choose_expr(sizeof(HOLE_REAL) > sizeof 0U, 0UL, 0U)) c2omp_paths_sum;

/* With no `second`, `first` is a table of pointers, and each row begins `skip` elements on. */
typedef struct {
    char *first, *second;
    long skip;
} c2omp_paths_matrix;

/* A copy of a strip of one row. The padding keeps neighbours in different sets of the cache. */
typedef struct __attribute__((__aligned__(64))) {
    HOLE_REAL lengths[C2OMP_PATHS_STRIP];
    int sources[C2OMP_PATHS_STRIP + C2OMP_PATHS_UNIT];
} c2omp_paths_line;

/* The useful d[i][k] of one row, for the steps of a block. */
typedef struct {
    int count;
    int steps[C2OMP_PATHS_STEPS], sources[C2OMP_PATHS_STEPS];
    HOLE_REAL lengths[C2OMP_PATHS_STEPS];
} c2omp_paths_legs;

typedef struct {
    c2omp_paths_matrix lengths, hops;
    long nodes, first_label;
    int form;
    HOLE_REAL limit;
    /* The loops touch a hop only where a path gets shorter, so no other need exist. Hence the steps
     * just note where each comes from: 1 + the k of a hop that was there at first, or 0. */
    int *sources;

    long block;               /* its first step */
    int steps;                /* of the block */
    c2omp_paths_line *corner; /* the block's rows, each before its step, in the block's columns */
    c2omp_paths_line *strips; /* and in all columns, strip by strip */
    c2omp_paths_legs *legs;   /* of those rows */
} c2omp_paths_job;

static long c2omp_paths_min(long one, long other)
{
    return one < other ? one : other;
}

static char *c2omp_paths_row(const c2omp_paths_matrix *matrix, long row, long size)
{
    char *entry;
    if (matrix->second)
        return matrix->first + row * (matrix->second - matrix->first);
    __builtin_memcpy(&entry, matrix->first + row * (long)sizeof entry, sizeof entry);
    return entry + matrix->skip * size;
}

#define C2OMP_PATHS_AT(type, matrix, row) ((type *)c2omp_paths_row(&(matrix), row, sizeof(type)))

/* The line is filled up to a whole unit. */
static void c2omp_paths_load(const c2omp_paths_job *job, long row, long column, long columns,
                             c2omp_paths_line *line)
{
    const __SIZE_TYPE__ count = (__SIZE_TYPE__)columns, rest = -count % C2OMP_PATHS_UNIT;
    __builtin_memcpy(line->lengths, C2OMP_PATHS_AT(HOLE_REAL, job->lengths, row) + column,
                     count * sizeof(HOLE_REAL));
    __builtin_memset(line->lengths + count, 0, rest * sizeof(HOLE_REAL));
    if (job->sources) {
        __builtin_memcpy(line->sources, job->sources + row * job->nodes + column,
                         count * sizeof(int));
        __builtin_memset(line->sources + count, 0, rest * sizeof(int));
    }
}

/* Like the loops, it does not write where nothing has changed. */
static void c2omp_paths_store(const c2omp_paths_job *job, long row, long column, long columns,
                              const c2omp_paths_line *line)
{
    HOLE_REAL *const lengths = C2OMP_PATHS_AT(HOLE_REAL, job->lengths, row) + column;
    const __SIZE_TYPE__ size = (__SIZE_TYPE__)columns * sizeof *lengths;
    if (!__builtin_memcmp((const char *)lengths, (const char *)line->lengths, size))
        return;
    __builtin_memcpy(lengths, line->lengths, size);
    if (job->sources)
        __builtin_memcpy(job->sources + row * job->nodes + column, line->sources,
                         (__SIZE_TYPE__)columns * sizeof(int));
}

static int c2omp_paths_is_useless(const c2omp_paths_job *job, HOLE_REAL leg)
{
    return job->form & c2omp_paths_test_below ? leg >= job->limit : leg == job->limit;
}

/* Makes a line fit to serve as d[k][j]. A useless leg becomes the limit itself, or an infinity,
 * which needs no test. Of the two sources that a step ors together, one is 0. */
static void c2omp_paths_publish(const c2omp_paths_job *job, int step, long columns,
                                c2omp_paths_line *line)
{
    const HOLE_REAL infinity = (HOLE_REAL)(C2OMP_PATHS_IS_REAL ? __builtin_inf() : 0);
    long column;
    for (column = 0; (job->form & c2omp_paths_test_second) && column < columns; column++)
        if (c2omp_paths_is_useless(job, line->lengths[column]))
            line->lengths[column] = C2OMP_PATHS_IS_REAL ? infinity : job->limit;
    for (column = 0; job->sources && column < columns; column++)
        if (!(job->form & c2omp_paths_previous))
            line->sources[column] = 0;
        else if (!line->sources[column])
            line->sources[column] = (int)job->block + step + 1;
}

#define C2OMP_PATHS_INLINE static __inline__ __attribute__((__always_inline__))

/* clang vectorizes these loops unasked, and warns if it is asked and cannot. */
#if defined _OPENMP && !defined __clang__
#define C2OMP_PATHS_SIMD _Pragma("omp simd")
#else
#define C2OMP_PATHS_SIMD
#endif

/* `form` is a constant, so that each kind of loop has only the operations that it needs. */
#define C2OMP_PATHS_STEP(n)                                                                     \
    {                                                                                           \
        const HOLE_REAL second = line##n->lengths[column];                                      \
        const HOLE_REAL sum = (HOLE_REAL)((c2omp_paths_sum)first##n + (c2omp_paths_sum)second); \
        const int is_useful = !(form & c2omp_paths_test_second) | (second != limit);            \
        const int is_shorter = is_useful & (sum < length);                                      \
        const int new_source =                                                                  \
            form & c2omp_paths_any_hop ? source##n | line##n->sources[column] : 0;              \
        source = is_shorter ? new_source : source;                                              \
        length = is_shorter ? sum : length;                                                     \
    }

#define C2OMP_PATHS_FOR_COLUMNS(steps)                                         \
    C2OMP_PATHS_SIMD                                                           \
    for (column = 0; column < units * C2OMP_PATHS_UNIT; column++) {            \
        HOLE_REAL length = target->lengths[column];                            \
        int source = form & c2omp_paths_any_hop ? target->sources[column] : 0; \
        steps target->lengths[column] = length;                                \
        if (form & c2omp_paths_any_hop)                                        \
            target->sources[column] = source;                                  \
    }

/* Past the last leg, that one is taken again, which changes nothing. */
#define C2OMP_PATHS_LEG(n)                                                    \
    const int leg##n = leg + (n) < legs->count ? leg + (n) : legs->count - 1; \
    const c2omp_paths_line *const line##n = lines + legs->steps[leg##n];      \
    const HOLE_REAL first##n = legs->lengths[leg##n];                         \
    const int source##n = legs->sources[leg##n]

/* clang-format off */
C2OMP_PATHS_INLINE void c2omp_paths_take_legs(int form, HOLE_REAL limit, long units,
                                              const c2omp_paths_line *__restrict lines,
                                              const c2omp_paths_legs *legs, int leg,
                                              c2omp_paths_line *__restrict target)
{
    C2OMP_PATHS_LEG(0); C2OMP_PATHS_LEG(1); C2OMP_PATHS_LEG(2); C2OMP_PATHS_LEG(3);
    C2OMP_PATHS_LEG(4); C2OMP_PATHS_LEG(5); C2OMP_PATHS_LEG(6); C2OMP_PATHS_LEG(7);
    long column;
    C2OMP_PATHS_FOR_COLUMNS(
        C2OMP_PATHS_STEP(0) C2OMP_PATHS_STEP(1) C2OMP_PATHS_STEP(2) C2OMP_PATHS_STEP(3)
        C2OMP_PATHS_STEP(4) C2OMP_PATHS_STEP(5) C2OMP_PATHS_STEP(6) C2OMP_PATHS_STEP(7))
}
/* clang-format on */

/* Notes the row's leg for the step, if it is of use, and takes it in the block's own columns. */
C2OMP_PATHS_INLINE void c2omp_paths_find_leg(int form, const c2omp_paths_job *job, long units,
                                             int step, const c2omp_paths_line *__restrict line0,
                                             c2omp_paths_legs *legs,
                                             c2omp_paths_line *__restrict target)
{
    const HOLE_REAL first0 = target->lengths[step], limit = job->limit;
    const int source0 = !(form & c2omp_paths_any_hop) || (job->form & c2omp_paths_previous) ? 0
                        : (job->form & c2omp_paths_next) && target->sources[step]
                            ? target->sources[step]
                            : (int)job->block + step + 1;
    long column;
    if ((job->form & c2omp_paths_test_first) && c2omp_paths_is_useless(job, first0))
        return;
    legs->steps[legs->count] = step;
    legs->lengths[legs->count] = first0;
    legs->sources[legs->count++] = source0;
    C2OMP_PATHS_FOR_COLUMNS(C2OMP_PATHS_STEP(0))
}

/* Takes some rows through `steps` steps. With no `lines`, they hold the block's own columns, and
 * their legs are found on the way. The rows take turns, so that none waits for its own stores. */
C2OMP_PATHS_INLINE void c2omp_paths_advance(int form, const c2omp_paths_job *job, int steps,
                                            const c2omp_paths_line *lines, long columns, int rows,
                                            c2omp_paths_legs *legs, c2omp_paths_line *targets)
{
    const long units = (columns + C2OMP_PATHS_UNIT - 1) / C2OMP_PATHS_UNIT;
    int step, row;
    for (row = 0; !lines && row < rows; row++)
        legs[row].count = 0;
    for (step = 0; !lines && step < steps; step++)
        for (row = 0; row < rows; row++)
            c2omp_paths_find_leg(form, job, units, step, job->corner + step, legs + row,
                                 targets + row);
    for (step = 0; lines && step < steps; step += C2OMP_PATHS_JAM)
        for (row = 0; row < rows; row++)
            if (step < legs[row].count)
                c2omp_paths_take_legs(form, job->limit, units, lines, legs + row, step,
                                      targets + row);
}

typedef void c2omp_paths_engine(const c2omp_paths_job *job, int steps,
                                const c2omp_paths_line *lines, long columns, int rows,
                                c2omp_paths_legs *legs, c2omp_paths_line *targets);

#define C2OMP_PATHS_FORM(form) \
    c2omp_paths_advance(form, job, steps, lines, columns, rows, legs, targets)
#define C2OMP_PATHS_ENGINE(name, attributes)                                             \
    attributes static void name(const c2omp_paths_job *job, int steps,                   \
                                const c2omp_paths_line *lines, long columns, int rows,   \
                                c2omp_paths_legs *legs, c2omp_paths_line *targets)       \
    {                                                                                    \
        const int tests = !C2OMP_PATHS_IS_REAL && (job->form & c2omp_paths_test_second); \
        if (job->sources && tests)                                                       \
            C2OMP_PATHS_FORM(c2omp_paths_any_hop | c2omp_paths_test_second);             \
        else if (job->sources)                                                           \
            C2OMP_PATHS_FORM(c2omp_paths_any_hop);                                       \
        else if (tests)                                                                  \
            C2OMP_PATHS_FORM(c2omp_paths_test_second);                                   \
        else                                                                             \
            C2OMP_PATHS_FORM(0);                                                         \
    }

C2OMP_PATHS_ENGINE(c2omp_paths_plain, __attribute__((__noinline__)))
#ifdef __x86_64__
C2OMP_PATHS_ENGINE(c2omp_paths_avx2, __attribute__((__target__("avx2"))))
C2OMP_PATHS_ENGINE(c2omp_paths_avx512, __attribute__((__target__("avx512f,avx512dq,avx512vl"))))
#endif

static c2omp_paths_engine *c2omp_paths_best_engine(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return c2omp_paths_avx512;
    if (__builtin_cpu_supports("avx2"))
        return c2omp_paths_avx2;
#endif
    return c2omp_paths_plain;
}

/* Gives the steps of the block, which ends before a step that might change its own row and column.
 * An unsigned sum may wrap round, unless one term is 0. */
static int c2omp_paths_copy_corner(c2omp_paths_job *job, c2omp_paths_engine *engine, long most)
{
    const int columns = (int)c2omp_paths_min(C2OMP_PATHS_STEPS, most),
              is_unsigned = (HOLE_REAL)-1 > 0;
    int step;
    for (step = 0; step < columns; step++) {
        c2omp_paths_line *const line = job->corner + step;
        c2omp_paths_load(job, job->block + step, job->block, columns, line);
        engine(job, step, 0, columns, 1, job->legs + step, line);
        if (line->lengths[step] != 0 && (is_unsigned || !(line->lengths[step] > 0)))
            break;
        c2omp_paths_publish(job, step, columns, line);
    }
    job->steps = step;
    return step;
}

static void c2omp_paths_copy_strip(const c2omp_paths_job *job, c2omp_paths_engine *engine,
                                   long column)
{
    const long columns = c2omp_paths_min(C2OMP_PATHS_STRIP, job->nodes - column);
    c2omp_paths_line *const lines = job->strips + column / C2OMP_PATHS_STRIP * C2OMP_PATHS_STEPS;
    int step;
    for (step = 0; step < job->steps; step++) {
        c2omp_paths_load(job, job->block + step, column, columns, lines + step);
        engine(job, step, lines, columns, 1, job->legs + step, lines + step);
        c2omp_paths_publish(job, step, columns, lines + step);
    }
}

static void c2omp_paths_shorten_rows(const c2omp_paths_job *job, c2omp_paths_engine *engine,
                                     long top)
{
    const int rows = (int)c2omp_paths_min(C2OMP_PATHS_ROWS, job->nodes - top);
    c2omp_paths_line targets[C2OMP_PATHS_ROWS];
    c2omp_paths_legs legs[C2OMP_PATHS_ROWS];
    const c2omp_paths_line *lines = job->strips;
    long column;
    int row;
    for (row = 0; row < rows; row++)
        c2omp_paths_load(job, top + row, job->block, job->steps, targets + row);
    engine(job, job->steps, 0, job->steps, rows, legs, targets);
    for (column = 0; column < job->nodes; column += C2OMP_PATHS_STRIP) {
        const long columns = c2omp_paths_min(C2OMP_PATHS_STRIP, job->nodes - column);
        for (row = 0; row < rows; row++)
            c2omp_paths_load(job, top + row, column, columns, targets + row);
        engine(job, job->steps, lines, columns, rows, legs, targets);
        for (row = 0; row < rows; row++)
            c2omp_paths_store(job, top + row, column, columns, targets + row);
        lines += C2OMP_PATHS_STEPS;
    }
}

/* The ways to write a minimum differ only over NaNs and the sign of 0. No path gets either if no
 * length is one, or is so negative that a sum of them could overflow. */
static int c2omp_paths_are_ordinary(const c2omp_paths_job *job)
{
    long row, column;
    for (row = 0; C2OMP_PATHS_IS_REAL && row < job->nodes; row++) {
        const HOLE_REAL *const lengths = C2OMP_PATHS_AT(HOLE_REAL, job->lengths, row);
        for (column = 0; column < job->nodes; column++) {
            const double length = (double)lengths[column];
            if (!(length > 0) && (!(length > -1e18) || (length == 0 && __builtin_signbit(length))))
                return 0;
        }
    }
    return !__builtin_isnan((double)job->limit);
}

static void c2omp_paths_take_block(const c2omp_paths_job *job, c2omp_paths_engine *engine)
{
    long column, top;
#ifdef _OPENMP
#pragma omp parallel if (job->nodes >= C2OMP_PATHS_THREAD_NODES)
#endif
    {
#ifdef _OPENMP
#pragma omp for schedule(static, 1)
#endif
        for (column = 0; column < job->nodes; column += C2OMP_PATHS_STRIP)
            c2omp_paths_copy_strip(job, engine, column);
#ifdef _OPENMP
#pragma omp for schedule(static) nowait
#endif
        for (top = 0; top < job->nodes; top += C2OMP_PATHS_ROWS)
            c2omp_paths_shorten_rows(job, engine, top);
    }
}

/* All hops are read before any is written. */
static void c2omp_paths_set_hops(const c2omp_paths_job *job)
{
    int *const values = job->sources + job->nodes * job->nodes;
    long row, column, cell;
    for (row = cell = 0; row < job->nodes; row++)
        for (column = 0; column < job->nodes; column++, cell++) {
            const long step = job->sources[cell] - 1;
            if (step >= 0)
                values[cell] = job->form & c2omp_paths_next
                                   ? C2OMP_PATHS_AT(int, job->hops, row)[step]
                               : job->form & c2omp_paths_previous
                                   ? C2OMP_PATHS_AT(int, job->hops, step)[column]
                                   : (int)(job->first_label + step);
        }
    for (row = cell = 0; row < job->nodes; row++)
        for (column = 0; column < job->nodes; column++, cell++)
            if (job->sources[cell])
                C2OMP_PATHS_AT(int, job->hops, row)[column] = values[cell];
}

static long c2omp_paths_run(c2omp_paths_job *job, c2omp_paths_engine *engine, long steps)
{
    const __SIZE_TYPE__ nodes = (__SIZE_TYPE__)job->nodes;
    const __SIZE_TYPE__ lines =
        (1 + (nodes + C2OMP_PATHS_STRIP - 1) / C2OMP_PATHS_STRIP) * C2OMP_PATHS_STEPS;
    c2omp_paths_legs *legs;
    char *memory;
    if (job->nodes < 2 || !c2omp_paths_are_ordinary(job))
        return 0;
    memory = (char *)__builtin_malloc(64 + lines * sizeof *job->strips);
    legs = (c2omp_paths_legs *)__builtin_malloc(C2OMP_PATHS_STEPS * sizeof *legs);
    job->sources = job->form & c2omp_paths_any_hop
                       ? (int *)__builtin_calloc(nodes * nodes, 2 * sizeof(int))
                       : 0;
    job->block = 0;
    if (memory && legs && (job->sources || !(job->form & c2omp_paths_any_hop))) {
        job->corner = (c2omp_paths_line *)(void *)(memory + -(__UINTPTR_TYPE__)memory % 64);
        job->strips = job->corner + C2OMP_PATHS_STEPS;
        job->legs = legs;
        while (job->block < steps && c2omp_paths_copy_corner(job, engine, steps - job->block)) {
            c2omp_paths_take_block(job, engine);
            job->block += job->steps;
        }
        if (job->sources)
            c2omp_paths_set_hops(job);
    }
    __builtin_free(job->sources);
    __builtin_free(legs);
    __builtin_free(memory);
    return job->block;
}

/* Takes up to `steps` steps and gives the k of the next; the caller's own loops take the rest. Each
 * matrix is given as a c2omp_paths_matrix is, and no two rows share memory. `first_label` is the k
 * of the first step. */
__attribute__((__unused__)) static long c2omp_paths(long nodes, long steps, long first_label,
                                                    int form, HOLE_REAL limit, const void *lengths,
                                                    const void *second_lengths,
                                                    long skipped_lengths, const void *hops,
                                                    const void *second_hops, long skipped_hops)
{
    c2omp_paths_job job;
    job.lengths.first = (char *)lengths;
    job.lengths.second = (char *)second_lengths;
    job.lengths.skip = skipped_lengths;
    job.hops.first = (char *)hops;
    job.hops.second = (char *)second_hops;
    job.hops.skip = skipped_hops;
    job.nodes = nodes;
    job.first_label = first_label;
    job.form = form;
    job.limit = limit;
    return first_label + c2omp_paths_run(&job, c2omp_paths_best_engine(), steps);
}
