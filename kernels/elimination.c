/* Puts off the row operations of an elimination, `row -= factor * pivot_row`, so that those of many
 * steps can be made together, as a matrix product. The caller's own code does all else, and first
 * asks for the column or the row that it is about to use. Every element takes its terms in the
 * original order and is rounded as the build would round that loop, so the pivots are the same too.
 * This text goes before a program's own includes: it needs no header, and is C89 to gcc and clang.
 */

typedef HOLE_REAL c2omp_elimination_real;

enum {
    C2OMP_ELIMINATION_DEPTH = 48,          /* steps that are put off at most */
    C2OMP_ELIMINATION_BLOCK_ROWS = 48,     /* this and the next two are multiples of every tile's */
    C2OMP_ELIMINATION_BLOCK_COLUMNS = 960, /* of pivot rows, which fit the second-level cache */
    C2OMP_ELIMINATION_EAGER_COLUMNS = 8,   /* that are brought up to date together, and kept so */
    C2OMP_ELIMINATION_LINE = 64,           /* bytes in a cache line */
    C2OMP_ELIMINATION_MAX_HEIGHT = 8,
    C2OMP_ELIMINATION_MAX_WIDTH = 3 * C2OMP_ELIMINATION_LINE / sizeof(c2omp_elimination_real)
};

/* Factors and pivot rows are both kept in panels of `width` numbers for each step. `tile` subtracts
 * a product from `height` rows of one panel's width, and `line` from one row of several. */
typedef struct {
    long height, width;
    void (*tile)(long depth, const c2omp_elimination_real *factors,
                 const c2omp_elimination_real *panel, c2omp_elimination_real *const *targets);
    void (*line)(long depth, const c2omp_elimination_real *factors,
                 const c2omp_elimination_real *panel, c2omp_elimination_real *target, long panels);
} c2omp_elimination_micro;

/* Unrolling the loops over a tile turns its array into registers; gcc must be asked. */
#if __GNUC__ >= 8 && !defined __clang__
#define C2OMP_ELIMINATION_UNROLL _Pragma("GCC unroll 8")
#else
#define C2OMP_ELIMINATION_UNROLL
#endif

/* If the build has no fused multiply-add, the asm keeps AVX-512 from bringing it in. */
#if defined __x86_64__ && !defined __FMA__
#define C2OMP_ELIMINATION_SUBTRACT(rest, product) \
    do {                                          \
        packet rounded = product;                 \
        __asm__("" : "+v"(rounded));              \
        (rest) -= rounded;                        \
    } while (0)
#else
#define C2OMP_ELIMINATION_SUBTRACT(rest, product) ((rest) -= (product))
#endif

/* clang-format off */
#define C2OMP_ELIMINATION_MICRO(name, attributes, bytes, height)                                  \
    enum { name##_width = 3 * (bytes) / sizeof(c2omp_elimination_real) };                         \
    attributes static void name##_tile(long depth, const c2omp_elimination_real *factors,         \
                                       const c2omp_elimination_real *panel,                       \
                                       c2omp_elimination_real *const *targets)                    \
    {                                                                                             \
        typedef c2omp_elimination_real packet                                                     \
            __attribute__((__vector_size__(bytes), __aligned__(1), __may_alias__));               \
        const packet *terms = (const packet *)panel;                                              \
        packet rests[height][3];                                                                  \
        long step, row, part;                                                                     \
        C2OMP_ELIMINATION_UNROLL for (row = 0; row < (height); row++) {                           \
            C2OMP_ELIMINATION_UNROLL for (part = 0; part < 3; part++) {                           \
                const packet *start = (const packet *)targets[row] + part;                        \
                rests[row][part] = *start;                                                        \
                __builtin_prefetch((const char *)start + 4L * (bytes) - 1); /* the next tile */   \
            }                                                                                     \
        }                                                                                         \
        for (step = 0; step < depth; step++, factors += name##_width, terms += 3) {               \
            C2OMP_ELIMINATION_UNROLL for (row = 0; row < (height); row++) {                       \
                C2OMP_ELIMINATION_UNROLL for (part = 0; part < 3; part++)                         \
                    C2OMP_ELIMINATION_SUBTRACT(rests[row][part], factors[row] * terms[part]);     \
            }                                                                                     \
        }                                                                                         \
        C2OMP_ELIMINATION_UNROLL for (row = 0; row < (height); row++) {                           \
            C2OMP_ELIMINATION_UNROLL for (part = 0; part < 3; part++)                             \
                ((packet *)targets[row])[part] = rests[row][part];                                \
        }                                                                                         \
    }                                                                                             \
    attributes static void name##_line(long depth, const c2omp_elimination_real *factors,         \
                                       const c2omp_elimination_real *panel,                       \
                                       c2omp_elimination_real *target, long panels)               \
    {                                                                                             \
        typedef c2omp_elimination_real packet                                                     \
            __attribute__((__vector_size__(bytes), __aligned__(1), __may_alias__));               \
        const packet *terms = (const packet *)panel;                                              \
        packet rests[3], *at = (packet *)target;                                                  \
        long step, part;                                                                          \
        for (; panels > 0; panels--, at += 3, terms += 3L * C2OMP_ELIMINATION_DEPTH) {            \
            C2OMP_ELIMINATION_UNROLL for (part = 0; part < 3; part++)                             \
                rests[part] = at[part];                                                           \
            for (step = 0; step < depth; step++) {                                                \
                C2OMP_ELIMINATION_UNROLL for (part = 0; part < 3; part++)                         \
                    C2OMP_ELIMINATION_SUBTRACT(                                                   \
                        rests[part], factors[step * name##_width] * terms[3 * step + part]);      \
            }                                                                                     \
            C2OMP_ELIMINATION_UNROLL for (part = 0; part < 3; part++)                             \
                at[part] = rests[part];                                                           \
        }                                                                                         \
    }                                                                                             \
    static const c2omp_elimination_micro name = {height, name##_width, name##_tile, name##_line}
/* clang-format on */

C2OMP_ELIMINATION_MICRO(c2omp_elimination_portable, __attribute__((__noinline__)), 16, 3);
#ifdef __x86_64__
C2OMP_ELIMINATION_MICRO(c2omp_elimination_avx2, __attribute__((__target__("avx2"))), 32, 4);
C2OMP_ELIMINATION_MICRO(c2omp_elimination_avx512, __attribute__((__target__("avx512f"))), 64, 8);
#endif

static const c2omp_elimination_micro *c2omp_elimination_best_micro(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return &c2omp_elimination_avx512;
    if (__builtin_cpu_supports("avx2"))
        return &c2omp_elimination_avx2;
#endif
    return &c2omp_elimination_portable;
}

/* It still owes the steps from `since` up to `until`. */
typedef struct {
    c2omp_elimination_real *elements;
    c2omp_elimination_real *factors; /* that of step 0, in its panel */
    int since, until;
} c2omp_elimination_row;

/* The caller makes one step itself. Then it has read all that its checks need, and may start us. */
typedef enum {
    C2OMP_ELIMINATION_WAITING,
    C2OMP_ELIMINATION_DUE,
    C2OMP_ELIMINATION_RUNNING,
    C2OMP_ELIMINATION_FINISHED
} c2omp_elimination_phase;

/* Rows and columns count from the first. The columns from `back` up to `front` owe nothing, and
 * those from `eager` on take the present step at once. */
typedef struct {
    c2omp_elimination_phase phase;
    const c2omp_elimination_micro *micro;
    long first_row, first_column, row_count, column_count, thread_work;
    long back, eager, front;
    long asked;                              /* the columns that the caller has asked for */
    int updates_whole_rows;                  /* then `back` follows `asked` */
    int depth;                               /* steps so far */
    const c2omp_elimination_real *pivot_row; /* while the last of them takes more rows */
    c2omp_elimination_real *const *table;    /* of the caller's rows, if it may swap them */
    c2omp_elimination_row *rows;             /* and the start of all that is allocated */
    c2omp_elimination_real *pivots;
} c2omp_elimination;

static long c2omp_elimination_min(long one, long other)
{
    return one < other ? one : other;
}

static c2omp_elimination_real *c2omp_elimination_place(const c2omp_elimination *self,
                                                       c2omp_elimination_real *panels, long number)
{
    const long within = number % self->micro->width;
    return panels + (number - within) * C2OMP_ELIMINATION_DEPTH + within;
}

static int c2omp_elimination_owes_all(const c2omp_elimination *self, long row)
{
    return row < self->row_count && self->rows[row].until - self->rows[row].since == self->depth;
}

/* Makes what one row owes in these columns. A part of a panel is updated in a copy. */
static void c2omp_elimination_pay_line(const c2omp_elimination *self,
                                       const c2omp_elimination_row *row, long from, long to)
{
    const long width = self->micro->width, depth = row->until - row->since;
    while (depth && from < to) {
        const long within = from % width, count = c2omp_elimination_min(width - within, to - from);
        const c2omp_elimination_real *factors = row->factors + row->since * width;
        const c2omp_elimination_real *panel =
            c2omp_elimination_place(self, self->pivots, from - within) + row->since * width;
        if (count == width) {
            self->micro->line(depth, factors, panel, row->elements + from, (to - from) / width);
            from = to - (to - from) % width;
        } else {
            c2omp_elimination_real copy[C2OMP_ELIMINATION_MAX_WIDTH] = {0};
            const __SIZE_TYPE__ bytes = (__SIZE_TYPE__)count * sizeof *copy;
            __builtin_memcpy(copy + within, row->elements + from, bytes);
            self->micro->line(depth, factors, panel, copy, 1);
            __builtin_memcpy(row->elements + from, copy + within, bytes);
            from += count;
        }
    }
}

/* The same for a tile's height of `rows`, of which some may be null, and a part of one panel. */
static void c2omp_elimination_pay_edge(const c2omp_elimination *self, long top,
                                       c2omp_elimination_real *const *rows, long from, long to)
{
    const long height = self->micro->height, within = from % self->micro->width;
    const __SIZE_TYPE__ bytes = (__SIZE_TYPE__)(to - from) * sizeof **rows;
    c2omp_elimination_real copies[C2OMP_ELIMINATION_MAX_HEIGHT][C2OMP_ELIMINATION_MAX_WIDTH] = {
        {0}};
    c2omp_elimination_real *targets[C2OMP_ELIMINATION_MAX_HEIGHT] = {0};
    long row;
    for (row = 0; row < height; row++) {
        targets[row] = copies[row];
        if (rows[row])
            __builtin_memcpy(copies[row] + within, rows[row] + from, bytes);
    }
    self->micro->tile(self->depth, self->rows[top].factors,
                      self->pivots + (from - within) * C2OMP_ELIMINATION_DEPTH, targets);
    for (row = 0; row < height; row++)
        if (rows[row])
            __builtin_memcpy(rows[row] + from, copies[row] + within, bytes);
}

/* The same for any columns. Rows that owe only some steps are done one by one. */
static void c2omp_elimination_pay_tiles(const c2omp_elimination *self, long top, long from, long to)
{
    const long width = self->micro->width, height = self->micro->height;
    const long begin = c2omp_elimination_min((from + width - 1) / width * width, to);
    const long end = begin + (to - begin) / width * width;
    c2omp_elimination_real spare[C2OMP_ELIMINATION_MAX_WIDTH] = {0};
    c2omp_elimination_real *rows[C2OMP_ELIMINATION_MAX_HEIGHT] = {0};
    c2omp_elimination_real *targets[C2OMP_ELIMINATION_MAX_HEIGHT] = {0};
    long row, column, tiled = 0;
    for (row = 0; row < height; row++)
        if (c2omp_elimination_owes_all(self, top + row)) {
            rows[row] = self->rows[top + row].elements;
            tiled++;
        } else if (top + row < self->row_count) {
            c2omp_elimination_pay_line(self, &self->rows[top + row], from, to);
        }
    if (!tiled)
        return;
    if (from < begin)
        c2omp_elimination_pay_edge(self, top, rows, from, begin);
    for (column = begin; column < end; column += width) {
        for (row = 0; row < height; row++)
            targets[row] = rows[row] ? rows[row] + column : spare;
        self->micro->tile(self->depth, self->rows[top].factors,
                          self->pivots + column * C2OMP_ELIMINATION_DEPTH, targets);
    }
    if (end < to)
        c2omp_elimination_pay_edge(self, top, rows, end, to);
}

static void c2omp_elimination_pay_columns(const c2omp_elimination *self, long top, long from,
                                          long to)
{
    const long down = (self->row_count - top - 1) / C2OMP_ELIMINATION_BLOCK_ROWS + 1;
    const long first = from / C2OMP_ELIMINATION_BLOCK_COLUMNS;
    const long across = (to - 1) / C2OMP_ELIMINATION_BLOCK_COLUMNS + 1 - first;
    long block;
    if (from >= to || top >= self->row_count)
        return;
#ifdef _OPENMP
#pragma omp parallel for schedule( \
    dynamic) if ((self->row_count - top) * (to - from) * self->depth >= self->thread_work)
#endif
    for (block = 0; block < down * across; block++) {
        const long column = (first + block / down) * C2OMP_ELIMINATION_BLOCK_COLUMNS;
        long row = top + block % down * C2OMP_ELIMINATION_BLOCK_ROWS;
        const long end = c2omp_elimination_min(row + C2OMP_ELIMINATION_BLOCK_ROWS, self->row_count);
        for (; row < end; row += self->micro->height)
            c2omp_elimination_pay_tiles(
                self, row, column > from ? column : from,
                c2omp_elimination_min(column + C2OMP_ELIMINATION_BLOCK_COLUMNS, to));
    }
}

/* The first row of the first panel in which anything is owed. */
static long c2omp_elimination_top(const c2omp_elimination *self)
{
    long row = 0;
    while (row < self->row_count && self->rows[row].since == self->rows[row].until)
        row++;
    return row < self->row_count ? row - row % self->micro->width : row;
}

static void c2omp_elimination_pay_all(c2omp_elimination *self)
{
    const long top = c2omp_elimination_top(self);
    long row;
    c2omp_elimination_pay_columns(self, top, 0, self->back);
    c2omp_elimination_pay_columns(self, top, self->front, self->column_count);
    for (row = 0; row < self->row_count; row++)
        self->rows[row].since = self->rows[row].until = 0;
    self->depth = 0;
}

static void c2omp_elimination_pay_row(const c2omp_elimination *self, c2omp_elimination_row *row)
{
    c2omp_elimination_pay_line(self, row, 0, self->back);
    c2omp_elimination_pay_line(self, row, self->front, self->column_count);
    row->since = row->until;
}

/* Brings all up to date. From now on the caller makes its steps itself. */
__attribute__((__unused__)) static void c2omp_elimination_finish(c2omp_elimination *self)
{
    if (self->phase == C2OMP_ELIMINATION_RUNNING) {
        c2omp_elimination_pay_all(self);
        __builtin_free(self->rows);
    }
    self->phase = C2OMP_ELIMINATION_FINISHED;
    self->pivot_row = 0;
}

/* The same, unless it has yet to start. */
__attribute__((__unused__)) static void c2omp_elimination_stop(c2omp_elimination *self)
{
    if (self->phase == C2OMP_ELIMINATION_RUNNING)
        c2omp_elimination_finish(self);
}

static void c2omp_elimination_swap(const c2omp_elimination *self, c2omp_elimination_row *one,
                                   c2omp_elimination_row *other)
{
    const c2omp_elimination_row old = *one, new_one = *other;
    long at;
    for (at = 0; at < self->depth * self->micro->width; at += self->micro->width) {
        const c2omp_elimination_real factor = one->factors[at];
        one->factors[at] = other->factors[at];
        other->factors[at] = factor;
    }
    *one = new_one;
    one->factors = old.factors;
    *other = old;
    other->factors = new_one.factors;
}

/* Ends the present step, and follows a swap in the caller's table. At any other change there it
 * finishes. False if it is not running. */
static int c2omp_elimination_catch_up(c2omp_elimination *self)
{
    long row, moved[2] = {0, 0}, count = 0;
    self->pivot_row = 0;
    if (self->phase != C2OMP_ELIMINATION_RUNNING)
        return 0;
    for (row = 0; self->table && row < self->row_count; row++)
        if (self->table[row] + self->first_column != self->rows[row].elements)
            moved[count++ > 0] = row;
    if (count == 2 && self->table[moved[0]] + self->first_column == self->rows[moved[1]].elements &&
        self->table[moved[1]] + self->first_column == self->rows[moved[0]].elements)
        c2omp_elimination_swap(self, &self->rows[moved[0]], &self->rows[moved[1]]);
    else if (count)
        c2omp_elimination_finish(self);
    return self->phase == C2OMP_ELIMINATION_RUNNING;
}

/* `thread_work` is the least number of multiply-adds that is worth a team. */
__attribute__((__unused__)) static c2omp_elimination c2omp_elimination_new(int updates_whole_rows,
                                                                           long thread_work)
{
    c2omp_elimination self;
    __builtin_memset(&self, 0, sizeof self);
    self.micro = c2omp_elimination_best_micro();
    self.updates_whole_rows = updates_whole_rows;
    self.thread_work = thread_work;
    return self;
}

__attribute__((__unused__)) static int c2omp_elimination_is_due(const c2omp_elimination *self)
{
    return self->phase == C2OMP_ELIMINATION_DUE;
}

static int c2omp_elimination_allocate(c2omp_elimination *self, long first_row, long last_row,
                                      long first_column, long last_column)
{
    const long rows = last_row - first_row + 1, columns = last_column - first_column + 1;
    const long width = self->micro->width, height = (rows + width - 1) / width * width;
    const long numbers = (height + columns + width) * C2OMP_ELIMINATION_DEPTH;
    c2omp_elimination_real *factors;
    long row;
    self->phase = C2OMP_ELIMINATION_FINISHED;
    if (rows < 1 || columns < 1)
        return 0;
    self->rows = (c2omp_elimination_row *)__builtin_calloc(
        1, (__SIZE_TYPE__)rows * sizeof *self->rows + C2OMP_ELIMINATION_LINE +
               (__SIZE_TYPE__)numbers * sizeof *factors);
    if (!self->rows)
        return 0;
    factors = (c2omp_elimination_real *)(void *)(self->rows + rows);
    factors += -(__SIZE_TYPE__)factors % C2OMP_ELIMINATION_LINE / sizeof *factors;
    for (row = 0; row < rows; row++)
        self->rows[row].factors = c2omp_elimination_place(self, factors, row);
    self->pivots = factors + height * C2OMP_ELIMINATION_DEPTH;
    self->first_row = first_row;
    self->first_column = first_column;
    self->row_count = rows;
    self->column_count = columns;
    self->phase = C2OMP_ELIMINATION_RUNNING;
    return 1;
}

/* `first` and `second` are the first elements of the first two rows. No two rows may overlap. */
__attribute__((__unused__)) static void
c2omp_elimination_start_flat(c2omp_elimination *self, long first_row, long last_row,
                             long first_column, long last_column, void *first, const void *second)
{
    const long stride =
        (long)((__SIZE_TYPE__)second - (__SIZE_TYPE__)first) / (long)sizeof(HOLE_REAL);
    long row;
    if (c2omp_elimination_allocate(self, first_row, last_row, first_column, last_column))
        for (row = 0; row < self->row_count; row++)
            self->rows[row].elements = (HOLE_REAL *)first + row * stride;
}

__attribute__((__unused__)) static void
c2omp_elimination_start_table(c2omp_elimination *self, long first_row, long last_row,
                              long first_column, long last_column, const void *table,
                              int may_swap_rows)
{
    HOLE_REAL *const *entries = (HOLE_REAL *const *)table + first_row;
    long row;
    if (c2omp_elimination_allocate(self, first_row, last_row, first_column, last_column))
        for (row = 0; row < self->row_count; row++)
            self->rows[row].elements = entries[row] + first_column;
    self->table = may_swap_rows ? entries : 0;
}

/* Comes between any two steps. If the caller skips most rows, as in a narrow band, it does better
 * alone. */
__attribute__((__unused__)) static void c2omp_elimination_next_step(c2omp_elimination *self)
{
    long row, owed = 0;
    self->pivot_row = 0;
    if (self->phase == C2OMP_ELIMINATION_DUE) /* the caller's checks have failed */
        self->phase = C2OMP_ELIMINATION_FINISHED;
    if (self->phase != C2OMP_ELIMINATION_RUNNING || self->depth < C2OMP_ELIMINATION_DEPTH)
        return;
    for (row = 0; row < self->row_count; row++)
        owed += self->rows[row].until - self->rows[row].since;
    if (owed < (long)C2OMP_ELIMINATION_MAX_HEIGHT * C2OMP_ELIMINATION_DEPTH) {
        c2omp_elimination_finish(self);
        return;
    }
    c2omp_elimination_pay_all(self);
    if (self->updates_whole_rows)
        self->back = self->asked;
}

/* Then the caller may use this column, and those before it unless it updates whole rows. It must
 * ask for a later one each time. */
__attribute__((__unused__)) static void c2omp_elimination_need_column(c2omp_elimination *self,
                                                                      long column)
{
    const long from = self->front, wanted = column - self->first_column;
    if (self->phase != C2OMP_ELIMINATION_RUNNING || wanted < 0)
        return;
    self->asked = c2omp_elimination_min(wanted + 1, self->column_count);
    if (wanted < from)
        return;
    self->front = c2omp_elimination_min((wanted / C2OMP_ELIMINATION_EAGER_COLUMNS + 1) *
                                            C2OMP_ELIMINATION_EAGER_COLUMNS,
                                        self->column_count);
    if (self->depth)
        c2omp_elimination_pay_columns(self, c2omp_elimination_top(self), from, self->front);
}

/* Then the caller may use this entry of its table. A row that we do not have might overlap ours. */
__attribute__((__unused__)) static void c2omp_elimination_need_entry(c2omp_elimination *self,
                                                                     long row)
{
    if (row < self->first_row || row - self->first_row >= self->row_count)
        c2omp_elimination_stop(self);
}

/* Then the caller may use all of this row, until its next row operation. */
__attribute__((__unused__)) static void c2omp_elimination_need_row(c2omp_elimination *self,
                                                                   long row)
{
    if (c2omp_elimination_catch_up(self) && row >= self->first_row &&
        row - self->first_row < self->row_count)
        c2omp_elimination_pay_row(self, &self->rows[row - self->first_row]);
}

static void c2omp_elimination_keep_pivots(const c2omp_elimination *self, long from, long to)
{
    const long width = self->micro->width;
    while (from < to) {
        const long count = c2omp_elimination_min(width - from % width, to - from);
        __builtin_memcpy(c2omp_elimination_place(self, self->pivots, from) + self->depth * width,
                         self->pivot_row + from, (__SIZE_TYPE__)count * sizeof *self->pivots);
        from += count;
    }
}

static int c2omp_elimination_begin_step(c2omp_elimination *self, long row, long pivot,
                                        long first_column, long last_column)
{
    c2omp_elimination_row *pivot_row;
    if (self->phase == C2OMP_ELIMINATION_WAITING && first_column <= last_column)
        self->phase = C2OMP_ELIMINATION_DUE;
    if (!c2omp_elimination_catch_up(self))
        return 0;
    if (row == pivot || first_column > last_column || pivot < self->first_row ||
        pivot - self->first_row >= self->row_count) {
        c2omp_elimination_finish(self);
        return 0;
    }
    pivot_row = &self->rows[pivot - self->first_row];
    c2omp_elimination_pay_row(self, pivot_row);
    self->pivot_row = pivot_row->elements;
    c2omp_elimination_keep_pivots(self, 0, self->back);
    c2omp_elimination_keep_pivots(self, self->front, self->column_count);
    self->eager = self->updates_whole_rows ? self->back : first_column - self->first_column;
    self->depth++;
    return 1;
}

/* May this operation be put off? If not, nothing is owed, and the caller makes it. All those of a
 * step have one pivot row and the same columns, which leave out none that may owe anything. */
__attribute__((__unused__)) static __inline__ int c2omp_elimination_takes(c2omp_elimination *self,
                                                                          long row, long pivot,
                                                                          long first_column,
                                                                          long last_column)
{
    return (self->pivot_row && row != pivot) ||
           c2omp_elimination_begin_step(self, row, pivot, first_column, last_column);
}

__attribute__((__unused__)) static __inline__ void
c2omp_elimination_subtract(c2omp_elimination *self, long number, HOLE_REAL factor)
{
    c2omp_elimination_row *row = &self->rows[number - self->first_row];
    const int step = self->depth - 1;
    long column;
    if (row->until != step) {
        c2omp_elimination_pay_row(self, row);
        row->since = step;
    }
    row->until = step + 1;
    row->factors[step * self->micro->width] = factor;
    for (column = self->eager; column < self->front; column++)
        row->elements[column] -= factor * self->pivot_row[column];
}
