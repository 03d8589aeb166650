/* Matrix multiply, C += alpha * A * B, after Goto and van de Geijn.
 * Slabs of A and B are packed into panels, in the order in which they will be read. A panel of
 * each then updates one tile of C, which stays in vector registers meanwhile. Every element takes
 * its terms in the naive loop's order and is rounded as the build would round that loop.
 * This text goes before a program's own includes: it needs no header, and is C89 to gcc and clang.
 */

/* A slab with fewer multiply-adds than this is not worth a team of threads. */
#ifndef C2OMP_GEMM_THREAD_WORK
#define C2OMP_GEMM_THREAD_WORK 1000000
#endif

typedef HOLE_REAL c2omp_gemm_real;

/* The sizes of slabs and blocks are multiples of every tile's. */
enum {
    C2OMP_GEMM_DEPTH = 384,                      /* a panel of A fits the first-level cache */
    C2OMP_GEMM_BLOCK_COLUMNS = 96,               /* a block of B fits the second-level cache */
    C2OMP_GEMM_BLOCK_ROWS = 48,                  /* how much a thread takes at a time */
    C2OMP_GEMM_SLAB = 1920,                      /* rows of A, or columns of B, packed at once */
    C2OMP_GEMM_LINE = 64,                        /* bytes in a cache line */
    C2OMP_GEMM_TILE_LIMIT = 32 * C2OMP_GEMM_LINE /* bytes in the largest register file */
};

/* A factor, seen as lines along the summed dimension: the rows of A, or the columns of B. */
typedef struct {
    const c2omp_gemm_real *first;
    long lines, line_stride, depth_stride;
    c2omp_gemm_real scale;
} c2omp_gemm_factor;

typedef struct {
    c2omp_gemm_real *first;
    long rows, columns, row_stride, column_stride;
} c2omp_gemm_result;

/* A micro-kernel adds the product of two panels to a tile whose rows are contiguous. */
typedef struct {
    long rows, columns;
    void (*update)(long depth, const c2omp_gemm_real *left, const c2omp_gemm_real *right,
                   c2omp_gemm_real *tile, long row_stride);
} c2omp_gemm_micro;

/* Unrolling the loops over a tile turns its array into registers; gcc must be asked. */
#if __GNUC__ >= 8 && !defined __clang__
#define C2OMP_GEMM_UNROLL _Pragma("GCC unroll 16")
#else
#define C2OMP_GEMM_UNROLL
#endif

/* A fused multiply-add rounds once, not twice. If the build has none (no -mfma or -march), the
 * original loops had none, and the asm keeps AVX-512 from bringing them in. */
#if defined __x86_64__ && !defined __FMA__
#define C2OMP_GEMM_ADD(sum, product) \
    do {                             \
        packet rounded = product;    \
        __asm__("" : "+v"(rounded)); \
        (sum) += rounded;            \
    } while (0)
#else
#define C2OMP_GEMM_ADD(sum, product) ((sum) += (product))
#endif

/* Defines the micro-kernel `name`, for a tile of `height` rows of `width` vectors. */
/* clang-format off */
#define C2OMP_GEMM_MICRO(name, attributes, bytes, height, width)                                 \
    attributes static void name##_update(long depth, const c2omp_gemm_real *left,                \
                                         const c2omp_gemm_real *right, c2omp_gemm_real *tile,    \
                                         long row_stride)                                        \
    {                                                                                            \
        typedef c2omp_gemm_real packet                                                           \
            __attribute__((__vector_size__(bytes), __aligned__(1), __may_alias__));              \
        const packet *terms = (const packet *)right;                                             \
        packet sums[height][width];                                                              \
        long step, row, part;                                                                    \
        C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                                 \
            C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++) {                           \
                const packet *start = (const packet *)(tile + row * row_stride) + part;          \
                sums[row][part] = *start;                                                        \
                __builtin_prefetch(start + (width)); /* the next tile */                         \
            }                                                                                    \
        }                                                                                        \
        for (step = 0; step < depth; step++, left += (height), terms += (width)) {               \
            C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                             \
                C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++)                         \
                    C2OMP_GEMM_ADD(sums[row][part], left[row] * terms[part]);                    \
            }                                                                                    \
        }                                                                                        \
        C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                                 \
            C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++)                             \
                ((packet *)(tile + row * row_stride))[part] = sums[row][part];                   \
        }                                                                                        \
    }                                                                                            \
    static const c2omp_gemm_micro name = {                                                       \
        height, (bytes) / sizeof(c2omp_gemm_real) * (width), name##_update}
/* clang-format on */

/* Each tile takes three quarters of the registers: 12 of 16, or 24 of 32. */
C2OMP_GEMM_MICRO(c2omp_gemm_portable, __attribute__((__noinline__)), 16, 6, 2);
#ifdef __x86_64__
C2OMP_GEMM_MICRO(c2omp_gemm_avx2, __attribute__((__target__("avx2"))), 32, 6, 2);
C2OMP_GEMM_MICRO(c2omp_gemm_avx512, __attribute__((__target__("avx512f"))), 64, 8, 3);
#endif

static const c2omp_gemm_micro *c2omp_gemm_best_micro(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return &c2omp_gemm_avx512;
    if (__builtin_cpu_supports("avx2"))
        return &c2omp_gemm_avx2;
#endif
    return &c2omp_gemm_portable;
}

static long c2omp_gemm_min(long one, long other)
{
    return one < other ? one : other;
}

static long c2omp_gemm_pieces(long whole, long piece)
{
    return (whole - 1) / piece + 1;
}

/* At most `lines` lines, from the element at `line` and `step` on. */
static c2omp_gemm_factor c2omp_gemm_slab(c2omp_gemm_factor factor, long line, long step, long lines)
{
    factor.first += line * factor.line_stride + step * factor.depth_stride;
    factor.lines = c2omp_gemm_min(factor.lines - line, lines);
    return factor;
}

/* At most `rows` by `columns` elements, from the one at `row` and `column` on. */
static c2omp_gemm_result c2omp_gemm_part(c2omp_gemm_result result, long row, long column, long rows,
                                         long columns)
{
    result.first += row * result.row_stride + column * result.column_stride;
    result.rows = c2omp_gemm_min(result.rows - row, rows);
    result.columns = c2omp_gemm_min(result.columns - column, columns);
    return result;
}

/* Interleaves the lines into a panel of `width` lines, of which the spare ones are zero. */
static void c2omp_gemm_pack(c2omp_gemm_factor factor, long width, long depth,
                            c2omp_gemm_real *panel)
{
    long step, line;
    for (step = 0; step < depth; step++, panel += width) {
        const c2omp_gemm_real *source = factor.first + step * factor.depth_stride;
        if (factor.line_stride == 1 && step + 8 < depth) /* the hardware misses so long a stride */
            for (line = 0; line < factor.lines; line += C2OMP_GEMM_LINE / (long)sizeof *source)
                __builtin_prefetch(source + 8 * factor.depth_stride + line);
        C2OMP_GEMM_UNROLL
        for (line = 0; line < factor.lines; line++)
            panel[line] = factor.scale * source[line * factor.line_stride];
        for (; line < width; line++)
            panel[line] = 0;
    }
}

/* A tile that is cut short or not contiguous is updated in a copy. */
static void c2omp_gemm_update_copy(const c2omp_gemm_micro *micro, long depth,
                                   const c2omp_gemm_real *left, const c2omp_gemm_real *right,
                                   c2omp_gemm_result tile)
{
    c2omp_gemm_real copy[C2OMP_GEMM_TILE_LIMIT / sizeof(c2omp_gemm_real)] = {0};
    long row, column;
    for (row = 0; row < tile.rows; row++)
        for (column = 0; column < tile.columns; column++)
            copy[row * micro->columns + column] =
                tile.first[row * tile.row_stride + column * tile.column_stride];
    micro->update(depth, left, right, copy, micro->columns);
    for (row = 0; row < tile.rows; row++)
        for (column = 0; column < tile.columns; column++)
            tile.first[row * tile.row_stride + column * tile.column_stride] =
                copy[row * micro->columns + column];
}

static void c2omp_gemm_update_block(const c2omp_gemm_micro *micro, long depth,
                                    const c2omp_gemm_real *left, const c2omp_gemm_real *right,
                                    c2omp_gemm_result block)
{
    long row, column;
    for (row = 0; row < block.rows; row += micro->rows) {
        for (column = 0; column < block.columns; column += micro->columns) {
            const c2omp_gemm_real *left_panel = left + row * depth;
            const c2omp_gemm_real *right_panel = right + column * depth;
            const c2omp_gemm_result tile =
                c2omp_gemm_part(block, row, column, micro->rows, micro->columns);
            if (tile.rows == micro->rows && tile.columns == micro->columns &&
                tile.column_stride == 1)
                micro->update(depth, left_panel, right_panel, tile.first, tile.row_stride);
            else
                c2omp_gemm_update_copy(micro, depth, left_panel, right_panel, tile);
        }
    }
}

/* The threads pack two slabs together, wait for one another, and share out the result's blocks. */
static void c2omp_gemm_multiply_slabs(const c2omp_gemm_micro *micro, long depth,
                                      c2omp_gemm_factor left, c2omp_gemm_factor right,
                                      c2omp_gemm_result result, c2omp_gemm_real *packed_left,
                                      c2omp_gemm_real *packed_right)
{
    const long down = c2omp_gemm_pieces(result.rows, C2OMP_GEMM_BLOCK_ROWS);
    const long across = c2omp_gemm_pieces(result.columns, C2OMP_GEMM_BLOCK_COLUMNS);
#ifdef _OPENMP
#pragma omp parallel if (result.rows * result.columns * depth >= C2OMP_GEMM_THREAD_WORK)
#endif
    {
        long line, block;
#ifdef _OPENMP
#pragma omp for nowait
#endif
        for (line = 0; line < left.lines; line += micro->rows)
            c2omp_gemm_pack(c2omp_gemm_slab(left, line, 0, micro->rows), micro->rows, depth,
                            packed_left + line * depth);
#ifdef _OPENMP
#pragma omp for
#endif
        for (line = 0; line < right.lines; line += micro->columns)
            c2omp_gemm_pack(c2omp_gemm_slab(right, line, 0, micro->columns), micro->columns, depth,
                            packed_right + line * depth);
#ifdef _OPENMP
#pragma omp for schedule(dynamic) nowait
#endif
        for (block = 0; block < down * across; block++) {
            const long row = block % down * C2OMP_GEMM_BLOCK_ROWS;
            const long column = block / down * C2OMP_GEMM_BLOCK_COLUMNS;
            c2omp_gemm_update_block(micro, depth, packed_left + row * depth,
                                    packed_right + column * depth,
                                    c2omp_gemm_part(result, row, column, C2OMP_GEMM_BLOCK_ROWS,
                                                    C2OMP_GEMM_BLOCK_COLUMNS));
        }
    }
}

/* The elements that the largest slab of a factor takes in panels of `width` lines. */
static long c2omp_gemm_packed_size(c2omp_gemm_factor factor, long width, long depth)
{
    const long panels = c2omp_gemm_pieces(c2omp_gemm_min(factor.lines, C2OMP_GEMM_SLAB), width);
    return panels * width * c2omp_gemm_min(depth, C2OMP_GEMM_DEPTH);
}

/* Returns 0, having done nothing, if there is no memory to pack into. */
static int c2omp_gemm_packed(const c2omp_gemm_micro *micro, long depth, c2omp_gemm_factor left,
                             c2omp_gemm_factor right, c2omp_gemm_result result)
{
    const long left_size = c2omp_gemm_packed_size(left, micro->rows, depth);
    const long right_size = c2omp_gemm_packed_size(right, micro->columns, depth);
    void *memory = __builtin_malloc(
        (__SIZE_TYPE__)(left_size + right_size) * sizeof(c2omp_gemm_real) + C2OMP_GEMM_LINE);
    c2omp_gemm_real *packed = (c2omp_gemm_real *)memory;
    long row, column, step;
    if (!memory)
        return 0;
    packed += -(__SIZE_TYPE__)memory % C2OMP_GEMM_LINE / sizeof *packed; /* to a line's start */

    for (row = 0; row < result.rows; row += C2OMP_GEMM_SLAB)
        for (column = 0; column < result.columns; column += C2OMP_GEMM_SLAB)
            for (step = 0; step < depth; step += C2OMP_GEMM_DEPTH)
                c2omp_gemm_multiply_slabs(
                    micro, c2omp_gemm_min(depth - step, C2OMP_GEMM_DEPTH),
                    c2omp_gemm_slab(left, row, step, C2OMP_GEMM_SLAB),
                    c2omp_gemm_slab(right, column, step, C2OMP_GEMM_SLAB),
                    c2omp_gemm_part(result, row, column, C2OMP_GEMM_SLAB, C2OMP_GEMM_SLAB),
                    packed + right_size, packed);
    __builtin_free(memory);
    return 1;
}

static void c2omp_gemm_plain(long depth, c2omp_gemm_factor left, c2omp_gemm_factor right,
                             c2omp_gemm_result result)
{
    long row, column, step;
    for (row = 0; row < result.rows; row++)
        for (step = 0; step < depth; step++)
            for (column = 0; column < result.columns; column++)
                result.first[row * result.row_stride + column * result.column_stride] +=
                    (left.scale * left.first[row * left.line_stride + step * left.depth_stride]) *
                    (right.scale *
                     right.first[column * right.line_stride + step * right.depth_stride]);
}

/* The loops that this replaces left errno alone; allocating memory or threads might not. */
#if defined __linux__ && !defined __ANDROID__
extern int *c2omp_gemm_errno(void) __asm__("__errno_location");
#elif defined __APPLE__
extern int *c2omp_gemm_errno(void) __asm__("___error");
#else
#define c2omp_gemm_errno() (&c2omp_gemm_no_errno)
static __thread int c2omp_gemm_no_errno;
#endif

/* Counts are at least 1. Strides count elements, and may have any sign. The elements of C must be
 * distinct from one another and from those of A and B. */
__attribute__((__unused__)) static void c2omp_gemm(long rows, long columns, long depth,
                                                   HOLE_REAL alpha, const HOLE_REAL *a, long a_row,
                                                   long a_depth, const HOLE_REAL *b, long b_depth,
                                                   long b_column, HOLE_REAL *c, long c_row,
                                                   long c_column)
{
    /* Tiles want contiguous rows. If C has contiguous columns, transpose the whole equation. */
    const int flip = c_row == 1 && c_column != 1;
    const int saved_errno = *c2omp_gemm_errno();
    c2omp_gemm_factor left, right;
    c2omp_gemm_factor *of_a = flip ? &right : &left, *of_b = flip ? &left : &right;
    c2omp_gemm_result result;

    of_a->first = a;
    of_a->lines = rows;
    of_a->line_stride = a_row;
    of_a->depth_stride = a_depth;
    of_a->scale = alpha;

    of_b->first = b;
    of_b->lines = columns;
    of_b->line_stride = b_column;
    of_b->depth_stride = b_depth;
    of_b->scale = 1;

    result.first = c;
    result.rows = left.lines;
    result.columns = right.lines;
    result.row_stride = flip ? c_column : c_row;
    result.column_stride = flip ? c_row : c_column;

    if (!c2omp_gemm_packed(c2omp_gemm_best_micro(), depth, left, right, result))
        c2omp_gemm_plain(depth, left, right, result);
    *c2omp_gemm_errno() = saved_errno;
}
