/* Works out the sums of a factorization ahead of the loops that want them. At each step the caller
 * wants, for each of many lines, the sum over all terms so far of
 *     by_line(line, term) * by_step(step, term) * scale(term)
 * and each step makes one more term final. The terms that are final when a block of steps begins
 * are summed for the whole block, as a matrix product. Newer ones are added for a few steps at a
 * time, and only the newest for each step. Nothing of the caller's is written.
 * This text goes before a program's own includes: it needs no header, and is C89 to gcc and clang.
 */

typedef HOLE_REAL c2omp_sums_real;

enum {
    C2OMP_SUMS_STEPS = 48,  /* in a block; a multiple of every tile's height */
    C2OMP_SUMS_DEPTH = 128, /* terms of a panel that fit the first-level cache */
    C2OMP_SUMS_MAX_HEIGHT = 8,
    C2OMP_SUMS_PAGE_TERMS = 15, /* of a panel, which take less than a page */
    C2OMP_SUMS_LINE = 64        /* bytes in a cache line */
};

/* A panel holds `width` lines, term after term. `tile` adds to the sums of `height` steps, whose
 * factors are interleaved, and `row` to those of one. For each term they prefetch a cache line,
 * from `ahead` on. */
typedef void c2omp_sums_adder(long depth, const c2omp_sums_real *factors,
                              const c2omp_sums_real *panel, c2omp_sums_real *sums, long stride,
                              const char *ahead);
typedef struct {
    long height, width;
    c2omp_sums_adder *tile, *row;
} c2omp_sums_micro;

/* Unrolling the loops over a tile turns its array into registers; gcc must be asked. */
#if __GNUC__ >= 8 && !defined __clang__
#define C2OMP_SUMS_UNROLL _Pragma("GCC unroll 8")
#else
#define C2OMP_SUMS_UNROLL
#endif

/* clang-format off */
#define C2OMP_SUMS_ADDER(name, attributes, bytes, height)                                        \
    attributes static void name(long depth, const c2omp_sums_real *factors,                      \
                                const c2omp_sums_real *panel, c2omp_sums_real *sums, long stride, \
                                const char *ahead)                                               \
    {                                                                                            \
        typedef c2omp_sums_real packet __attribute__((__vector_size__(bytes), __may_alias__));   \
        const packet *terms = (const packet *)(const void *)panel;                               \
        packet tile[height][3];                                                                  \
        long row, part;                                                                          \
        C2OMP_SUMS_UNROLL for (row = 0; row < (height); row++) {                                 \
            C2OMP_SUMS_UNROLL for (part = 0; part < 3; part++)                                   \
                tile[row][part] = ((packet *)(void *)(sums + row * stride))[part];               \
        }                                                                                        \
        for (; depth > 0; depth--, factors += (height), terms += 3) {                            \
            __builtin_prefetch(ahead, 0, 2);                                                     \
            ahead += C2OMP_SUMS_LINE;                                                            \
            C2OMP_SUMS_UNROLL for (row = 0; row < (height); row++) {                             \
                C2OMP_SUMS_UNROLL for (part = 0; part < 3; part++)                               \
                    tile[row][part] += factors[row] * terms[part];                               \
            }                                                                                    \
        }                                                                                        \
        C2OMP_SUMS_UNROLL for (row = 0; row < (height); row++) {                                 \
            C2OMP_SUMS_UNROLL for (part = 0; part < 3; part++)                                   \
                ((packet *)(void *)(sums + row * stride))[part] = tile[row][part];               \
        }                                                                                        \
    }

#define C2OMP_SUMS_MICRO(name, attributes, bytes, height)                                        \
    C2OMP_SUMS_ADDER(name##_tile, attributes, bytes, height)                                     \
    C2OMP_SUMS_ADDER(name##_row, attributes, bytes, 1)                                           \
    static const c2omp_sums_micro name = {                                                       \
        height, 3L * (bytes) / sizeof(c2omp_sums_real), name##_tile, name##_row}
/* clang-format on */

C2OMP_SUMS_MICRO(c2omp_sums_portable, __attribute__((__noinline__)), 16, 3);
#ifdef __x86_64__
C2OMP_SUMS_MICRO(c2omp_sums_avx2, __attribute__((__target__("avx2,fma"))), 32, 4);
C2OMP_SUMS_MICRO(c2omp_sums_avx512, __attribute__((__target__("avx512f"))), 64, 8);
#endif

static const c2omp_sums_micro *c2omp_sums_best_micro(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return &c2omp_sums_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &c2omp_sums_avx2;
#endif
    return &c2omp_sums_portable;
}

/* Lines, or steps, and terms count from the first. With a table, the strides are those within a
 * row, and the line chooses the row if it has none. */
typedef struct {
    const c2omp_sums_real *const *table;
    const c2omp_sums_real *first;
    long first_column, line_stride, term_stride;
} c2omp_sums_operand;

/* The caller makes one step with terms itself. Then it has read all that its checks need. */
typedef enum {
    C2OMP_SUMS_WAITING,
    C2OMP_SUMS_DUE,
    C2OMP_SUMS_RUNNING,
    C2OMP_SUMS_FINISHED
} c2omp_sums_phase;

typedef struct {
    c2omp_sums_phase phase;
    const c2omp_sums_micro *micro;
    c2omp_sums_operand c2omp_by_line, c2omp_by_step, c2omp_scale;
    long thread_work, first_line, lines, first_step, steps, most_terms;
    long stride;                    /* of `block`: the lines, in whole panels */
    long packed_terms, block_terms; /* in the panels; in the block's product */
    long tile_terms, tile_end;      /* the same for a tile's height of steps, within the block */
    long block_begin, block_end;
    void *memory;
    c2omp_sums_real *block, *factors, *panels;
    const c2omp_sums_real *ready; /* the sums of this step; or null */
} c2omp_sums;

/* From the addresses of the first element, and of those a line on and a term on. */
__attribute__((__unused__)) static c2omp_sums_operand
c2omp_sums_flat(const void *first, const void *next_line, const void *next_term)
{
    const long size = sizeof(c2omp_sums_real);
    c2omp_sums_operand operand = {0, 0, 0, 0, 0};
    operand.first = (const c2omp_sums_real *)first;
    operand.line_stride = (long)((__SIZE_TYPE__)next_line - (__SIZE_TYPE__)first) / size;
    operand.term_stride = (long)((__SIZE_TYPE__)next_term - (__SIZE_TYPE__)first) / size;
    return operand;
}

__attribute__((__unused__)) static c2omp_sums_operand
c2omp_sums_table(const void *table, long first_row, long first_column, long line_stride,
                 long term_stride)
{
    c2omp_sums_operand operand = {0, 0, 0, 0, 0};
    operand.table = (const c2omp_sums_real *const *)table + first_row;
    operand.first_column = first_column;
    operand.line_stride = line_stride;
    operand.term_stride = term_stride;
    return operand;
}

static __inline__ const c2omp_sums_real *c2omp_sums_at(const c2omp_sums_operand *operand, long line,
                                                       long term)
{
    const c2omp_sums_real *first =
        operand->table ? operand->table[operand->line_stride ? term : line] : operand->first;
    return first +
           (operand->first_column + line * operand->line_stride + term * operand->term_stride);
}

static long c2omp_sums_min(long one, long other)
{
    return one < other ? one : other;
}

/* `thread_work` is the least number of multiply-adds that is worth a team. */
__attribute__((__unused__)) static c2omp_sums c2omp_sums_new(long thread_work)
{
    c2omp_sums self;
    __builtin_memset(&self, 0, sizeof self);
    self.micro = c2omp_sums_best_micro();
    self.thread_work = thread_work;
    return self;
}

__attribute__((__unused__)) static int c2omp_sums_is_due(const c2omp_sums *self)
{
    return self->phase == C2OMP_SUMS_DUE;
}

/* The operands must be set. No step has more than `most_terms`, or wants a line after the last. */
__attribute__((__unused__)) static void c2omp_sums_start(c2omp_sums *self, long first_line,
                                                         long last_line, long first_step,
                                                         long last_step, long last_with_lines,
                                                         long most_terms)
{
    const long width = self->micro->width;
    __SIZE_TYPE__ lines, bytes;
    self->phase = C2OMP_SUMS_FINISHED;
    self->first_line = first_line;
    self->lines = last_line - first_line + 1;
    self->first_step = first_step;
    self->steps = c2omp_sums_min(last_step, last_with_lines) - first_step + 1;
    self->most_terms = most_terms;
    self->stride = (self->lines + width - 1) / width * width;
    if (self->lines < 1 || most_terms < 1 || most_terms > 1L << 24 || self->lines > 1L << 24)
        return;
    lines = (__SIZE_TYPE__)(self->stride + C2OMP_SUMS_STEPS);
    bytes = (__SIZE_TYPE__)(most_terms + C2OMP_SUMS_STEPS) * sizeof(c2omp_sums_real);
    self->memory = __builtin_calloc(lines, bytes);
    if (!self->memory)
        return;
    self->block = (c2omp_sums_real *)self->memory; /* that has room to spare, to be aligned */
    self->block += -(__SIZE_TYPE__)self->memory % C2OMP_SUMS_LINE / sizeof(c2omp_sums_real);
    self->panels = self->block + C2OMP_SUMS_STEPS * self->stride;
    self->factors = self->panels + most_terms * self->stride;
    self->phase = C2OMP_SUMS_RUNNING;
}

/* From now on the caller makes its sums itself. */
__attribute__((__unused__)) static void c2omp_sums_finish(c2omp_sums *self)
{
    __builtin_free(self->memory);
    self->memory = 0;
    self->ready = 0;
    self->phase = C2OMP_SUMS_FINISHED;
}

/* Comes between any two steps. */
__attribute__((__unused__)) static void c2omp_sums_next_step(c2omp_sums *self)
{
    self->ready = 0;
    if (self->phase == C2OMP_SUMS_DUE) /* the caller's checks have failed */
        self->phase = C2OMP_SUMS_FINISHED;
}

static void c2omp_sums_pack_term(const c2omp_sums *self, long term, long line)
{
    const long width = self->micro->width;
    const c2omp_sums_operand operand = self->c2omp_by_line;
    long top;
    for (top = line - line % width; top < self->lines; top += width) {
        c2omp_sums_real *const packed = self->panels + top * self->most_terms + term * width;
        const long end = c2omp_sums_min(top + width, self->lines);
        for (; line < end; line++) {
            const c2omp_sums_real *const element = c2omp_sums_at(&operand, line, term);
            packed[line - top] = *element;
            /* Down a column, no hardware sees what the caller will write a few steps on. */
            __builtin_prefetch((const char *)element + C2OMP_SUMS_LINE / 2, 1, 2);
        }
    }
}

/* Interleaves `count` steps, as if they were `height`. */
static void c2omp_sums_pack_factors(const c2omp_sums *self, long step, long count, long height,
                                    long term, long end, c2omp_sums_real *factors)
{
    const c2omp_sums_operand operand = self->c2omp_by_step;
    const c2omp_sums_operand scale = self->c2omp_scale;
    const c2omp_sums_real *starts[C2OMP_SUMS_MAX_HEIGHT];
    const int row_is_term = operand.table && operand.line_stride;
    long row, along = 0;
    for (; term < end; term++, factors += height, along += operand.term_stride) {
        const c2omp_sums_real times =
            scale.first || scale.table ? *c2omp_sums_at(&scale, 0, term) : 1;
        for (row = 0; (row_is_term || !along) && row < count; row++)
            starts[row] = c2omp_sums_at(&operand, step + row, term);
        for (row = 0; row < count; row++)
            factors[row] = times * starts[row][row_is_term ? 0 : along];
    }
}

static void c2omp_sums_multiply_panel(const c2omp_sums *self, long top)
{
    const long height = self->micro->height, width = self->micro->width, terms = self->block_terms;
    c2omp_sums_real *const panel = self->panels + top * self->most_terms;
    long row, term;
    for (row = 0; row < C2OMP_SUMS_STEPS; row++)
        __builtin_memset(self->block + row * self->stride + top, 0,
                         (__SIZE_TYPE__)width * sizeof *self->block);
    for (term = 0; term < terms; term += C2OMP_SUMS_DEPTH) {
        const long depth = c2omp_sums_min(terms - term, C2OMP_SUMS_DEPTH);
        const char *const next = (const char *)(panel + (term + depth) * width);
        for (row = 0; row < self->block_end - self->block_begin; row += height)
            self->micro->tile(depth, self->factors + row * terms + term * height,
                              panel + term * width, self->block + row * self->stride + top,
                              self->stride, next + row / height % 3 * depth * C2OMP_SUMS_LINE);
    }
    /* The block's own terms are packed by one thread, which should not have the page faults too.
     * Huge pages would save them, but in a virtual machine they can cost more than all the sums. */
    for (term = terms; term < c2omp_sums_min(terms + C2OMP_SUMS_STEPS, self->most_terms);
         term += C2OMP_SUMS_PAGE_TERMS)
        panel[term * width] = 0;
}

static void c2omp_sums_begin_block(c2omp_sums *self, long step, long first_top, long terms)
{
    const long height = self->micro->height, width = self->micro->width;
    const long count = c2omp_sums_min(C2OMP_SUMS_STEPS, self->steps - step);
    self->block_begin = step;
    self->block_end = step + count;
    self->block_terms = terms;
#ifdef _OPENMP
#pragma omp parallel if ((self->lines - first_top) * count * terms >= self->thread_work)
#endif
    {
        long row, top;
#ifdef _OPENMP
#pragma omp for
#endif
        for (row = 0; row < count; row += height)
            c2omp_sums_pack_factors(self, step + row, c2omp_sums_min(height, count - row), height,
                                    0, terms, self->factors + row * terms);
#ifdef _OPENMP
#pragma omp for schedule(dynamic) nowait
#endif
        for (top = first_top; top < self->lines; top += width)
            c2omp_sums_multiply_panel(self, top);
    }
}

/* Adds the terms from `from` up to `to` to the sums of `count` steps, of which a tile may
 * have spare ones. */
static void c2omp_sums_add_newest(const c2omp_sums *self, long step, long count, int is_tile,
                                  long first_top, long from, long to)
{
    const long width = self->micro->width;
    c2omp_sums_adder *const add = is_tile ? self->micro->tile : self->micro->row;
    c2omp_sums_real factors[C2OMP_SUMS_STEPS * C2OMP_SUMS_MAX_HEIGHT];
    c2omp_sums_real *const sums = self->block + (step - self->block_begin) * self->stride;
    long top;
    if (is_tile)
        __builtin_memset(factors, 0, sizeof factors);
    c2omp_sums_pack_factors(self, step, count, is_tile ? self->micro->height : 1, from, to,
                            factors);
    for (top = first_top; from < to && top < self->lines; top += width)
        add(to - from, factors, self->panels + top * self->most_terms + from * width, sums + top,
            self->stride, (const char *)factors);
}

static int c2omp_sums_prepare(c2omp_sums *self, long step, long line, long terms)
{
    const long width = self->micro->width;
    if (self->phase == C2OMP_SUMS_WAITING && terms > 0)
        self->phase = C2OMP_SUMS_DUE;
    step -= self->first_step;
    line -= self->first_line;
    if (self->phase != C2OMP_SUMS_RUNNING || step >= self->steps)
        return 0;
    for (; self->packed_terms < terms; self->packed_terms++)
        c2omp_sums_pack_term(self, self->packed_terms, line);
    if (step >= self->block_end)
        c2omp_sums_begin_block(self, step, line - line % width, terms);
    if (step >= self->tile_end) {
        const long first = step - (step - self->block_begin) % self->micro->height;
        self->tile_end = c2omp_sums_min(first + self->micro->height, self->block_end);
        self->tile_terms = terms;
        c2omp_sums_add_newest(self, first, self->tile_end - first, 1, line - line % width,
                              self->block_terms, terms);
    }
    c2omp_sums_add_newest(self, step, 1, 0, line - line % width, self->tile_terms, terms);
    self->ready = self->block + (step - self->block_begin) * self->stride;
    return 1;
}

/* Are the sums of this step to be had? It wants no line before `first_line`, nor will later ones,
 * and each step has one term more than the last. */
__attribute__((__unused__)) static __inline__ int c2omp_sums_has(c2omp_sums *self, long step,
                                                                 long first_line, long terms)
{
    return self->ready || c2omp_sums_prepare(self, step, first_line, terms);
}

__attribute__((__unused__)) static __inline__ HOLE_REAL c2omp_sums_get(const c2omp_sums *self,
                                                                       long line)
{
    return self->ready[line - self->first_line];
}
