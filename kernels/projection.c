/* Makes the projections of the modified Gram-Schmidt method,
 *     share = dot(unit, vector);  vector -= share * unit;
 * while the caller's own code makes each vector into the next unit. Only that vector must be up to
 * date. The others take a block of units at a time, while they are in cache. Each pass over them
 * subtracts a *set* of a few units and sums for the next set. The second share of a set is then
 *     dot(second, vector) - first_share * dot(second, first)
 * and so on. That is the same sum, and as accurate as the subtraction that it stands for.
 * This text goes before a program's own includes: it needs no header, and is C89 to gcc and clang.
 */

typedef HOLE_REAL c2omp_projection_real;

enum {
    C2OMP_PROJECTION_BLOCK = 24, /* units, which fit the second-level cache */
    C2OMP_PROJECTION_SET = 4,
    C2OMP_PROJECTION_MAX_GROUP = 4 /* vectors in one pass */
};

typedef c2omp_projection_real c2omp_projection_shares[C2OMP_PROJECTION_SET];

/* Subtracts `shares` of the set `last`, and replaces them by the dot products with the set `next`.
 * One of the sets may be null. */
typedef void c2omp_projection_pass(long length, c2omp_projection_real *const *last,
                                   c2omp_projection_real *const *next,
                                   c2omp_projection_real *const *vectors,
                                   c2omp_projection_shares *shares);
typedef struct {
    long group_size;
    c2omp_projection_pass *group, *single;
} c2omp_projection_micro;

/* Unrolling the loops over a group turns its arrays into registers; gcc must be asked. */
#if __GNUC__ >= 8 && !defined __clang__
#define C2OMP_PROJECTION_UNROLL _Pragma("GCC unroll 16")
#else
#define C2OMP_PROJECTION_UNROLL
#endif

/* gcc would load a unit again for each vector, and as a rule that straddles two cache lines. */
#ifdef __x86_64__
#define C2OMP_PROJECTION_KEEP(value) __asm__("" : "+v"(value))
#else
#define C2OMP_PROJECTION_KEEP(value) ((void)0)
#endif

/* clang-format off */
#define C2OMP_PROJECTION_FOR(index, count) \
    C2OMP_PROJECTION_UNROLL for ((index) = 0; (index) < (count); (index)++)

#define C2OMP_PROJECTION_STEP(type, count, totals)                                                \
    do {                                                                                          \
        type rests[count], part;                                                                  \
        C2OMP_PROJECTION_FOR(each, count) rests[each] = *(type *)(starts[each] + at);             \
        if (last) {                                                                               \
            C2OMP_PROJECTION_FOR(unit, C2OMP_PROJECTION_SET) {                                    \
                part = *(type *)(olds[unit] + at);                                                \
                C2OMP_PROJECTION_KEEP(part);                                                      \
                C2OMP_PROJECTION_FOR(each, count) rests[each] -= taken[each][unit] * part;        \
            }                                                                                     \
            C2OMP_PROJECTION_FOR(each, count) *(type *)(starts[each] + at) = rests[each];         \
        }                                                                                         \
        if (next) {                                                                               \
            C2OMP_PROJECTION_FOR(unit, C2OMP_PROJECTION_SET) {                                    \
                part = *(type *)(news[unit] + at);                                                \
                C2OMP_PROJECTION_KEEP(part);                                                      \
                C2OMP_PROJECTION_FOR(each, count) (totals)[each][unit] += rests[each] * part;     \
            }                                                                                     \
        }                                                                                         \
    } while (0)

#define C2OMP_PROJECTION_PASS(name, attributes, bytes, count)                                     \
    attributes static void name(long length, c2omp_projection_real *const *last,                  \
                                c2omp_projection_real *const *next,                               \
                                c2omp_projection_real *const *vectors,                            \
                                c2omp_projection_shares *shares)                                  \
    {                                                                                             \
        typedef c2omp_projection_real packet                                                      \
            __attribute__((__vector_size__(bytes), __aligned__(1), __may_alias__));               \
        const long lanes = (bytes) / (long)sizeof(c2omp_projection_real);                         \
        packet sums[count][C2OMP_PROJECTION_SET] = {{{0}}};                                       \
        c2omp_projection_shares ends[count] = {{0}}, taken[count];                                \
        c2omp_projection_real *starts[count];                                                     \
        c2omp_projection_real *olds[C2OMP_PROJECTION_SET], *news[C2OMP_PROJECTION_SET];           \
        long at, each, unit;                                                                      \
        C2OMP_PROJECTION_FOR(each, count) C2OMP_PROJECTION_FOR(unit, C2OMP_PROJECTION_SET) {      \
            starts[each] = vectors[each]; /* no store can change these copies */                  \
            taken[each][unit] = shares[each][unit];                                               \
            olds[unit] = last ? last[unit] : 0;                                                   \
            news[unit] = next ? next[unit] : 0;                                                   \
        }                                                                                         \
        for (at = 0; at + lanes <= length; at += lanes)                                           \
            C2OMP_PROJECTION_STEP(packet, count, sums);                                           \
        for (; at < length; at++)                                                                 \
            C2OMP_PROJECTION_STEP(c2omp_projection_real, count, ends);                            \
        C2OMP_PROJECTION_FOR(each, count) C2OMP_PROJECTION_FOR(unit, C2OMP_PROJECTION_SET) {      \
            const packet sum = sums[each][unit];                                                  \
            c2omp_projection_real total = ends[each][unit];                                       \
            for (at = 0; at < lanes; at++)                                                        \
                total += sum[at];                                                                 \
            shares[each][unit] = total;                                                           \
        }                                                                                         \
    }

#define C2OMP_PROJECTION_MICRO(name, attributes, bytes, count)                                    \
    C2OMP_PROJECTION_PASS(name##_group, attributes, bytes, count)                                 \
    C2OMP_PROJECTION_PASS(name##_single, attributes, bytes, 1)                                    \
    static const c2omp_projection_micro name = {count, name##_group, name##_single}
/* clang-format on */

/* The sums take half of the registers. */
C2OMP_PROJECTION_MICRO(c2omp_projection_portable, __attribute__((__noinline__)), 16, 2);
#ifdef __x86_64__
C2OMP_PROJECTION_MICRO(c2omp_projection_avx2, __attribute__((__target__("avx2,fma"))), 32, 2);
C2OMP_PROJECTION_MICRO(c2omp_projection_avx512, __attribute__((__target__("avx512f"))), 64, 4);
#endif

static const c2omp_projection_micro *c2omp_projection_best_micro(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return &c2omp_projection_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &c2omp_projection_avx2;
#endif
    return &c2omp_projection_portable;
}

/* A line is a vector or a unit, and a term one of its elements; among the shares, they are a vector
 * and a unit. Both count from the first. A table has a row for each line, unless it has a
 * `line_stride`. */
typedef struct {
    c2omp_projection_real *const *table;
    c2omp_projection_real *first;
    long line_stride, term_stride, first_column;
} c2omp_projection_matrix;

/* The caller makes one step with projections itself. Then it has read all that its checks need. */
typedef enum {
    C2OMP_PROJECTION_WAITING,
    C2OMP_PROJECTION_DUE,
    C2OMP_PROJECTION_RUNNING,
    C2OMP_PROJECTION_FINISHED
} c2omp_projection_phase;

/* Vectors and units are numbered alike. Those from `paid` up to `wanted` are the units that the
 * vectors after `wanted` have yet to meet. */
typedef struct {
    c2omp_projection_phase phase;
    const c2omp_projection_micro *micro;
    c2omp_projection_matrix c2omp_vectors, c2omp_units, c2omp_shares; /* the last may be absent */
    long thread_work, first_vector, last_vector, first_unit, length;
    long paid, wanted;
    long known; /* how many of those have their dot products with their set in `overlaps` */
    c2omp_projection_shares overlaps[C2OMP_PROJECTION_BLOCK];
    int is_eager; /* each of the caller's steps takes one unit from all the later vectors */
} c2omp_projection;

/* From the addresses of the first element, and of those a line on and a term on. */
__attribute__((__unused__)) static c2omp_projection_matrix
c2omp_projection_flat(const void *first, const void *next_line, const void *next_term)
{
    const __SIZE_TYPE__ start = (__SIZE_TYPE__)first;
    c2omp_projection_matrix matrix = {0, 0, 0, 0, 0};
    matrix.first = (c2omp_projection_real *)start; /* NOLINT(performance-no-int-to-ptr) */
    matrix.line_stride = (long)((__SIZE_TYPE__)next_line - start) / (long)sizeof *matrix.first;
    matrix.term_stride = (long)((__SIZE_TYPE__)next_term - start) / (long)sizeof *matrix.first;
    return matrix;
}

__attribute__((__unused__)) static c2omp_projection_matrix
c2omp_projection_table(const void *table, long first_row, long first_column, long line_stride,
                       long term_stride)
{
    c2omp_projection_matrix matrix = {0, 0, 0, 0, 0};
    matrix.table = (c2omp_projection_real *const *)table + first_row;
    matrix.line_stride = line_stride;
    matrix.term_stride = term_stride;
    matrix.first_column = first_column;
    return matrix;
}

static c2omp_projection_real *c2omp_projection_at(const c2omp_projection_matrix *matrix, long line,
                                                  long term)
{
    const long offset = line * matrix->line_stride + term * matrix->term_stride;
    return matrix->table
               ? matrix->table[matrix->line_stride ? term : line] + (matrix->first_column + offset)
               : matrix->first + offset;
}

/* Are so many lines and terms all different elements? The caller checks the rows of a table. */
static int c2omp_projection_is_spread(const c2omp_projection_matrix *matrix, long lines, long terms)
{
    const long by_line = __builtin_labs(matrix->line_stride);
    const long by_term = __builtin_labs(matrix->term_stride);
    return !matrix->first ||
           (by_line && by_term && (by_line / by_term >= terms || by_term / by_line >= lines));
}

/* The set from that pending unit on. Gives its size; spare places repeat the last unit. */
static long c2omp_projection_set(const c2omp_projection *self, long first,
                                 c2omp_projection_real **set)
{
    const long left = self->wanted - self->paid - first;
    long unit;
    for (unit = 0; unit < C2OMP_PROJECTION_SET; unit++)
        set[unit] = c2omp_projection_at(
            &self->c2omp_units,
            self->paid - self->first_unit + first + (unit < left ? unit : left - 1), 0);
    return left < C2OMP_PROJECTION_SET ? left : C2OMP_PROJECTION_SET;
}

/* Makes the units before this one pending. */
static void c2omp_projection_want(c2omp_projection *self, long unit)
{
    c2omp_projection_real *set[C2OMP_PROJECTION_SET] = {0};
    for (self->wanted = unit; self->known < unit - self->paid; self->known++) {
        const long place = self->known % C2OMP_PROJECTION_SET;
        c2omp_projection_set(self, self->known - place, set);
        if (place)
            self->micro->single(self->length, 0, set, set + place, self->overlaps + self->known);
    }
}

/* Turns a vector's dot products with a set into its shares. */
static void c2omp_projection_settle(const c2omp_projection *self, long vector, long first,
                                    long size, c2omp_projection_real *shares)
{
    long unit, earlier;
    for (unit = 0; unit < size; unit++) {
        for (earlier = 0; earlier < unit; earlier++)
            shares[unit] -= shares[earlier] * self->overlaps[first + unit][earlier];
        if (self->c2omp_shares.first || self->c2omp_shares.table)
            *c2omp_projection_at(&self->c2omp_shares, vector,
                                 self->paid - self->first_unit + first + unit) = shares[unit];
    }
    for (; unit < C2OMP_PROJECTION_SET; unit++)
        shares[unit] = 0;
}

/* Takes the pending units from a group of vectors, or from a single one. */
static void c2omp_projection_take(const c2omp_projection *self, long vector, long count)
{
    c2omp_projection_pass *const pass = count > 1 ? self->micro->group : self->micro->single;
    c2omp_projection_real *vectors[C2OMP_PROJECTION_MAX_GROUP] = {0};
    c2omp_projection_real *sets[2][C2OMP_PROJECTION_SET] = {{0}}, **last = 0;
    c2omp_projection_shares shares[C2OMP_PROJECTION_MAX_GROUP] = {{0}};
    long first, each;
    vector -= self->first_vector;
    for (each = 0; each < count; each++)
        vectors[each] = c2omp_projection_at(&self->c2omp_vectors, vector + each, 0);
    for (first = 0; first < self->wanted - self->paid; first += C2OMP_PROJECTION_SET) {
        c2omp_projection_real **const next = sets[last == sets[0]];
        const long size = c2omp_projection_set(self, first, next);
        pass(self->length, last, next, vectors, shares);
        for (each = 0; each < count; each++)
            c2omp_projection_settle(self, vector + each, first, size, shares[each]);
        last = next;
    }
    if (last)
        pass(self->length, last, 0, vectors, shares);
}

/* Brings this vector and all later ones up to date. */
static void c2omp_projection_pay(c2omp_projection *self, long first)
{
    const long size = self->micro->group_size, count = self->last_vector - first + 1;
    long vector;
    for (vector = first; vector < first + count % size; vector++)
        c2omp_projection_take(self, vector, 1);
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic, 2) if (2 * count * self->known * self->length >= \
                                                  self->thread_work)
#endif
    for (vector = first + count % size; vector < first + count; vector += size)
        c2omp_projection_take(self, vector, size);
    self->paid = self->wanted;
    self->known = 0;
}

/* `thread_work` is the least number of multiply-adds that is worth a team. */
__attribute__((__unused__)) static c2omp_projection c2omp_projection_new(int is_eager,
                                                                         long thread_work)
{
    c2omp_projection self;
    __builtin_memset(&self, 0, sizeof self);
    self.micro = c2omp_projection_best_micro();
    self.is_eager = is_eager;
    self.thread_work = thread_work;
    return self;
}

__attribute__((__unused__)) static int c2omp_projection_is_due(const c2omp_projection *self)
{
    return self->phase == C2OMP_PROJECTION_DUE;
}

/* The matrices must be set. The elements of a vector or a unit are contiguous. */
__attribute__((__unused__)) static void c2omp_projection_start(c2omp_projection *self,
                                                               long first_vector, long last_vector,
                                                               long first_unit, long length)
{
    const long count = last_vector - first_unit + 1;
    self->first_vector = first_vector;
    self->last_vector = last_vector;
    self->first_unit = first_unit;
    self->length = length;
    self->paid = self->is_eager ? self->wanted : first_unit;
    self->phase = c2omp_projection_is_spread(&self->c2omp_vectors, count, length) &&
                          c2omp_projection_is_spread(&self->c2omp_units, count, length) &&
                          c2omp_projection_is_spread(&self->c2omp_shares, count, count)
                      ? C2OMP_PROJECTION_RUNNING
                      : C2OMP_PROJECTION_FINISHED;
}

/* Comes between any two steps. */
__attribute__((__unused__)) static void c2omp_projection_next_step(c2omp_projection *self)
{
    if (self->phase == C2OMP_PROJECTION_DUE) /* the caller's checks have failed */
        self->phase = C2OMP_PROJECTION_FINISHED;
}

/* Has this vector met all the units before it? If not, the caller makes the step's projections. It
 * must ask for the next vector each time, up to the last unless it is eager. */
__attribute__((__unused__)) static int c2omp_projection_has(c2omp_projection *self, long vector,
                                                            long projections, long length)
{
    self->wanted = vector;
    if (self->phase == C2OMP_PROJECTION_WAITING && projections > 0 && length > 0)
        self->phase = C2OMP_PROJECTION_DUE;
    if (self->phase != C2OMP_PROJECTION_RUNNING || projections < 1)
        return 0;
    while (vector - self->paid >= C2OMP_PROJECTION_BLOCK) {
        c2omp_projection_want(self, self->paid + C2OMP_PROJECTION_BLOCK);
        c2omp_projection_pay(self, vector);
    }
    c2omp_projection_want(self, vector);
    c2omp_projection_take(self, vector, 1);
    return 1;
}

__attribute__((__unused__)) static void c2omp_projection_finish(c2omp_projection *self)
{
    if (self->phase == C2OMP_PROJECTION_RUNNING && self->wanted < self->last_vector)
        c2omp_projection_pay(self, self->wanted + 1);
    self->phase = C2OMP_PROJECTION_FINISHED;
}
