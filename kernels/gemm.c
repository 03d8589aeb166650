/* Matrix multiply, C += alpha * A * B, after Goto and van de Geijn.
 * Slabs of A and B are packed into panels, in the order in which they will be read. A panel of
 * each then updates one tile of C, which stays in vector registers meanwhile. A small product is
 * read where it lies. Every element takes its terms in the naive loop's order. With
 * C2OMP_GEMM_EXACT, it is also rounded as the build would round that loop.
 * This text goes before a program's own includes: it needs no header, and is C89 to gcc and clang.
 */

/* A slab with fewer multiply-adds than this is not worth a team of threads. */
#ifndef C2OMP_GEMM_THREAD_WORK
#define C2OMP_GEMM_THREAD_WORK 1000000
#endif

/* A product with fewer than this stays in cache, so packing it would not pay. */
#ifndef C2OMP_GEMM_SMALL_WORK
#define C2OMP_GEMM_SMALL_WORK 2200000
#endif

/* Floating types stay as they are. Integers become unsigned: then no order of the factors can
 * overflow, and the bits are the same. */
typedef __typeof__((HOLE_REAL)0 +
                   __builtin_choose_expr(sizeof(HOLE_REAL) > sizeof 0U, 0UL, 0U)) c2omp_gemm_real;

/* The sizes of slabs and blocks are multiples of every tile's. */
enum {
    C2OMP_GEMM_DEPTH = 384,                      /* a panel of A fits the first-level cache */
    C2OMP_GEMM_BLOCK_COLUMNS = 96,               /* a block of B fits the second-level cache */
    C2OMP_GEMM_BLOCK_ROWS = 48,                  /* how much a thread takes at a time */
    C2OMP_GEMM_SLAB = 1920,                      /* rows of A, or columns of B, packed at once */
    C2OMP_GEMM_PACKED_STEPS = 16,                /* packed together, if each is contiguous */
    C2OMP_GEMM_LINE = 64,                        /* bytes in a cache line */
    C2OMP_GEMM_TILE_LIMIT = 32 * C2OMP_GEMM_LINE /* bytes in the largest register file */
};

/* A factor, seen as lines along the summed dimension: the rows of A, or the columns of B. Only the
 * elements with least <= step - line <= most belong to it; in B that is all of them. */
typedef struct {
    const c2omp_gemm_real *first;
    long lines, line_stride, depth_stride, least, most;
    c2omp_gemm_real scale;
} c2omp_gemm_factor;

/* Only the elements with least <= column - row <= most belong to it. */
typedef struct {
    c2omp_gemm_real *first;
    long rows, columns, row_stride, column_stride, least, most;
} c2omp_gemm_result;

/* Adds the product of two panels to rows that are contiguous. */
typedef void c2omp_gemm_update(long depth, const c2omp_gemm_real *left,
                               const c2omp_gemm_real *right, c2omp_gemm_real *tile,
                               long row_stride);

/* The same for unpacked factors with no scale, and a few vectors' worth of contiguous columns. */
typedef void c2omp_gemm_strip(long depth, const c2omp_gemm_factor *left,
                              const c2omp_gemm_factor *right, const c2omp_gemm_result *result,
                              long column, long columns);

/* The code for one kind of vector. */
typedef struct {
    long rows, columns, lanes;
    c2omp_gemm_update *update, *update_row; /* a whole tile; one of its rows */
    c2omp_gemm_strip *narrow, *wide;        /* one to two vectors; two to three */
} c2omp_gemm_micro;

static long c2omp_gemm_min(long one, long other)
{
    return one < other ? one : other;
}

/* Unrolling the loops over a tile turns its array into registers; gcc must be asked. */
#if __GNUC__ >= 8 && !defined __clang__
#define C2OMP_GEMM_UNROLL _Pragma("GCC unroll 16")
#else
#define C2OMP_GEMM_UNROLL
#endif

/* A fused multiply-add rounds once, not twice. If the build has none (no -mfma or -march), the
 * original loops had none, and the asm keeps the wider vectors from bringing them in. */
#if defined C2OMP_GEMM_EXACT && defined __x86_64__ && !defined __FMA__
#define C2OMP_GEMM_ADD(sum, product) \
    do {                             \
        packet rounded = product;    \
        __asm__("" : "+v"(rounded)); \
        (sum) += rounded;            \
    } while (0)
#else
#define C2OMP_GEMM_ADD(sum, product) ((sum) += (product))
#endif

/* clang-format off */
/* At a ragged edge, the last two vectors of a row overlap, and the last row is repeated. All loads
 * of a tile come before its stores, so the twins store the same values. In a batch, nothing is
 * in cache yet, so the next rows and the next strip are prefetched. */
#define C2OMP_GEMM_STRIP(name, attributes, bytes, height, width)                                 \
    attributes static void name(long depth, const c2omp_gemm_factor *left,                       \
                                const c2omp_gemm_factor *right, const c2omp_gemm_result *result, \
                                long column, long columns)                                       \
    {                                                                                            \
        typedef c2omp_gemm_real packet                                                           \
            __attribute__((__vector_size__(bytes), __aligned__(1), __may_alias__));              \
        const long lanes = (bytes) / (long)sizeof(c2omp_gemm_real), last = result->rows - 1;     \
        const long left_stride = left->depth_stride, right_stride = right->depth_stride;         \
        long top, step, row, part, starts[width];                                                \
        C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++)                                 \
            starts[part] = part + 1 < (width) ? part * lanes : columns - lanes;                  \
        for (top = 0; top <= last; top += (height)) {                                            \
            const c2omp_gemm_real *lines[height];                                                \
            c2omp_gemm_real *targets[height];                                                    \
            packet sums[height][width];                                                          \
            C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                             \
                const long line = c2omp_gemm_min(top + row, last);                               \
                lines[row] = left->first + line * left->line_stride;                             \
                targets[row] = result->first + line * result->row_stride + column;               \
                C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++) {                       \
                    sums[row][part] = *(packet *)(targets[row] + starts[part]);                  \
                    __builtin_prefetch(targets[row] + columns + (part + 1) * lanes - 1);         \
                }                                                                                \
            }                                                                                    \
            for (step = 0; step < depth; step++) {                                               \
                const c2omp_gemm_real *terms = right->first + step * right_stride + column;      \
                __builtin_prefetch(lines[0] + (height) * left->line_stride + step * lanes);      \
                __builtin_prefetch(terms + columns + top / (height) % 4 * lanes, 0, 2);          \
                C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                         \
                    const c2omp_gemm_real factor = lines[row][step * left_stride];               \
                    C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++)                     \
                        C2OMP_GEMM_ADD(sums[row][part],                                          \
                                       factor * *(const packet *)(terms + starts[part]));        \
                }                                                                                \
            }                                                                                    \
            C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                             \
                C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++)                         \
                    *(packet *)(targets[row] + starts[part]) = sums[row][part];                  \
            }                                                                                    \
        }                                                                                        \
    }

/* For `height` rows of `width` vectors, out of a left panel of `lines` lines. */
#define C2OMP_GEMM_UPDATE(name, attributes, bytes, height, width, lines)                         \
    attributes static void name(long depth, const c2omp_gemm_real *left,                         \
                                const c2omp_gemm_real *right, c2omp_gemm_real *tile,             \
                                long row_stride)                                                 \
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
        for (step = 0; step < depth; step++, left += (lines), terms += (width)) {                \
            C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                             \
                C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++)                         \
                    C2OMP_GEMM_ADD(sums[row][part], left[row] * terms[part]);                    \
            }                                                                                    \
        }                                                                                        \
        C2OMP_GEMM_UNROLL for (row = 0; row < (height); row++) {                                 \
            C2OMP_GEMM_UNROLL for (part = 0; part < (width); part++)                             \
                ((packet *)(tile + row * row_stride))[part] = sums[row][part];                   \
        }                                                                                        \
    }

#define C2OMP_GEMM_MICRO(name, attributes, bytes, height, width)                                 \
    C2OMP_GEMM_UPDATE(name##_update, attributes, bytes, height, width, height)                   \
    C2OMP_GEMM_UPDATE(name##_update_row, attributes, bytes, 1, width, height)                    \
    C2OMP_GEMM_STRIP(name##_narrow, attributes, bytes, (height) / 4 * 4, 2)                      \
    C2OMP_GEMM_STRIP(name##_wide, attributes, bytes, (height) / 4 * 4, 3)                        \
    static const c2omp_gemm_micro name = {                                                       \
        height, (bytes) / sizeof(c2omp_gemm_real) * (width), (bytes) / sizeof(c2omp_gemm_real),  \
        name##_update, name##_update_row, name##_narrow, name##_wide}
/* clang-format on */

/* Each tile takes three quarters of the registers: 12 of 16, or 24 of 32. */
C2OMP_GEMM_MICRO(c2omp_gemm_portable, __attribute__((__noinline__)), 16, 6, 2);
#ifdef __x86_64__
C2OMP_GEMM_MICRO(c2omp_gemm_avx2, __attribute__((__target__("avx2,fma"))), 32, 6, 2);
C2OMP_GEMM_MICRO(c2omp_gemm_avx512, __attribute__((__target__("avx512f"))), 64, 8, 3);
#endif

/* That with the widest vectors of at most `lanes` elements, if there is one. */
static const c2omp_gemm_micro *c2omp_gemm_best_micro(long lanes)
{
#ifdef __x86_64__
    if (lanes >= c2omp_gemm_avx512.lanes && __builtin_cpu_supports("avx512f"))
        return &c2omp_gemm_avx512;
    if (lanes >= c2omp_gemm_avx2.lanes && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("fma"))
        return &c2omp_gemm_avx2;
#endif
    return lanes >= c2omp_gemm_portable.lanes ? &c2omp_gemm_portable : 0;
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
    factor.least -= step - line;
    factor.most -= step - line;
    return factor;
}

static long c2omp_gemm_clamp(long step, long depth)
{
    return step < 0 ? 0 : c2omp_gemm_min(step, depth);
}

/* Where the line's steps begin and end. */
static long c2omp_gemm_first_step(const c2omp_gemm_factor *factor, long line, long depth)
{
    return c2omp_gemm_clamp(line + factor->least, depth);
}

static long c2omp_gemm_end_step(const c2omp_gemm_factor *factor, long line, long depth)
{
    return c2omp_gemm_clamp(line + factor->most + 1, depth);
}

static int c2omp_gemm_is_dense(const c2omp_gemm_factor *factor, long depth)
{
    return factor->least <= 1 - factor->lines && factor->most >= depth - 1;
}

/* At most `rows` by `columns` elements, from the one at `row` and `column` on. */
static c2omp_gemm_result c2omp_gemm_part(c2omp_gemm_result result, long row, long column, long rows,
                                         long columns)
{
    result.first += row * result.row_stride + column * result.column_stride;
    result.rows = c2omp_gemm_min(result.rows - row, rows);
    result.columns = c2omp_gemm_min(result.columns - column, columns);
    result.least -= column - row;
    result.most -= column - row;
    return result;
}

static int c2omp_gemm_is_empty(c2omp_gemm_result result)
{
    return result.most <= -result.rows || result.least >= result.columns;
}

static int c2omp_gemm_is_whole(c2omp_gemm_result result)
{
    return result.least <= 1 - result.rows && result.most >= result.columns - 1;
}

/* Where the row's elements begin and end. */
static long c2omp_gemm_begin(c2omp_gemm_result result, long row)
{
    return c2omp_gemm_clamp(row + result.least, result.columns);
}

static long c2omp_gemm_end(c2omp_gemm_result result, long row)
{
    return c2omp_gemm_min(row + result.most + 1, result.columns);
}

/* Sixteen bytes are a vector on any processor, with no need to ask. */
typedef c2omp_gemm_real c2omp_gemm_packet
    __attribute__((__vector_size__(16), __aligned__(1), __may_alias__));

enum { C2OMP_GEMM_PACKET = sizeof(c2omp_gemm_packet) / sizeof(c2omp_gemm_real) };

/* Packs the lines from `from` up to `to` of one step, which are contiguous as a rule. */
static __inline__ void c2omp_gemm_pack_step(const c2omp_gemm_real *source, long stride,
                                            c2omp_gemm_real scale, long from, long to,
                                            c2omp_gemm_real *packed)
{
    for (; stride == 1 && from + C2OMP_GEMM_PACKET <= to; from += C2OMP_GEMM_PACKET)
        *(c2omp_gemm_packet *)(packed + from) = scale * *(const c2omp_gemm_packet *)(source + from);
    for (; from < to; from++)
        packed[from] = scale * source[from * stride];
}

/* Packs a few steps, which are contiguous, of as many lines. Compilers make shuffles of it. */
static __inline__ void c2omp_gemm_pack_square(const c2omp_gemm_real *source, long line_stride,
                                              c2omp_gemm_real scale, long width,
                                              c2omp_gemm_real *packed)
{
    c2omp_gemm_packet lines[C2OMP_GEMM_PACKET], turned = {0};
    int line, step;
    C2OMP_GEMM_UNROLL
    for (line = 0; line < C2OMP_GEMM_PACKET; line++)
        lines[line] = scale * *(const c2omp_gemm_packet *)(source + line * line_stride);
    C2OMP_GEMM_UNROLL
    for (step = 0; step < C2OMP_GEMM_PACKET; step++) {
        C2OMP_GEMM_UNROLL
        for (line = 0; line < C2OMP_GEMM_PACKET; line++)
            turned[line] = lines[line][step];
        *(c2omp_gemm_packet *)(packed + step * width) = turned;
    }
}

/* Interleaves the lines into a panel of `width` lines, of which the spare ones are zero. Steps that
 * no line has are left out. */
static void c2omp_gemm_pack(c2omp_gemm_factor factor, long width, long depth,
                            c2omp_gemm_real *panel)
{
    const long shared_begin = c2omp_gemm_first_step(&factor, factor.lines - 1, depth);
    const long shared_end = c2omp_gemm_end_step(&factor, 0, depth);
    const long end = c2omp_gemm_end_step(&factor, factor.lines - 1, depth);
    const int has_squares =
        factor.depth_stride == 1 && factor.lines == width && width % C2OMP_GEMM_PACKET == 0;
    long step = c2omp_gemm_first_step(&factor, 0, depth), line;
    while (step < end) {
        const c2omp_gemm_real *source = factor.first + step * factor.depth_stride;
        c2omp_gemm_real *packed = panel + step * width;
        if (has_squares && step >= shared_begin && step + C2OMP_GEMM_PACKET <= shared_end) {
            for (line = 0; line < width; line += C2OMP_GEMM_PACKET)
                c2omp_gemm_pack_square(source + line * factor.line_stride, factor.line_stride,
                                       factor.scale, width, packed + line);
            step += C2OMP_GEMM_PACKET;
            continue;
        }
        if (factor.line_stride == 1) /* for a later panel */
            for (line = 0; line < factor.lines; line += C2OMP_GEMM_LINE / (long)sizeof *source)
                __builtin_prefetch((const char *)(source + line) + 4L * C2OMP_GEMM_LINE);
        c2omp_gemm_pack_step(source, factor.line_stride, factor.scale,
                             c2omp_gemm_clamp(step - factor.most, factor.lines),
                             c2omp_gemm_clamp(step - factor.least + 1, factor.lines), packed);
        for (line = factor.lines; line < width; line++)
            packed[line] = 0;
        step++;
    }
}

/* The steps that all the rows of a triangular factor have are made for the tile, and the rest row
 * by row. To pad with zeros instead would turn an infinity of B into NaNs. */
static void c2omp_gemm_update_tile(const c2omp_gemm_micro *micro, long depth,
                                   const c2omp_gemm_factor *shape, const c2omp_gemm_real *left,
                                   const c2omp_gemm_real *right, c2omp_gemm_real *tile,
                                   long row_stride)
{
    const long begin = c2omp_gemm_first_step(shape, shape->lines - 1, depth);
    const long end = c2omp_gemm_end_step(shape, 0, depth);
    long row, step;
    for (row = 0; begin > 0 && row < shape->lines; row++) {
        step = c2omp_gemm_first_step(shape, row, depth);
        micro->update_row(begin - step, left + step * micro->rows + row,
                          right + step * micro->columns, tile + row * row_stride, 0);
    }
    micro->update(end - begin, left + begin * micro->rows, right + begin * micro->columns, tile,
                  row_stride);
    for (row = 0; end < depth && row < shape->lines; row++)
        micro->update_row(c2omp_gemm_end_step(shape, row, depth) - end,
                          left + end * micro->rows + row, right + end * micro->columns,
                          tile + row * row_stride, 0);
}

static void c2omp_gemm_move(const c2omp_gemm_real *from, long from_stride, c2omp_gemm_real *to,
                            long to_stride, long count)
{
    long at;
    if (from_stride == 1 && to_stride == 1 && count > 0)
        __builtin_memcpy(to, from, (__SIZE_TYPE__)count * sizeof *to);
    else
        for (at = 0; at < count; at++)
            to[at * to_stride] = from[at * from_stride];
}

/* A tile that is cut short or not contiguous is updated in a copy. */
static void c2omp_gemm_update_copy(const c2omp_gemm_micro *micro, long depth,
                                   const c2omp_gemm_factor *shape, const c2omp_gemm_real *left,
                                   const c2omp_gemm_real *right, c2omp_gemm_result tile)
{
    c2omp_gemm_real copy[C2OMP_GEMM_TILE_LIMIT / sizeof(c2omp_gemm_real)] = {0};
    long row;
    for (row = 0; row < tile.rows; row++) {
        const long begin = c2omp_gemm_begin(tile, row);
        c2omp_gemm_move(tile.first + row * tile.row_stride + begin * tile.column_stride,
                        tile.column_stride, copy + row * micro->columns + begin, 1,
                        c2omp_gemm_end(tile, row) - begin);
    }
    c2omp_gemm_update_tile(micro, depth, shape, left, right, copy, micro->columns);
    for (row = 0; row < tile.rows; row++) {
        const long begin = c2omp_gemm_begin(tile, row);
        c2omp_gemm_move(copy + row * micro->columns + begin, 1,
                        tile.first + row * tile.row_stride + begin * tile.column_stride,
                        tile.column_stride, c2omp_gemm_end(tile, row) - begin);
    }
}

/* `shape` is the factor that `left` was packed from. */
static void c2omp_gemm_update_block(const c2omp_gemm_micro *micro, long depth,
                                    c2omp_gemm_factor shape, const c2omp_gemm_real *left,
                                    const c2omp_gemm_real *right, c2omp_gemm_result block)
{
    long row, column;
    for (row = 0; row < block.rows; row += micro->rows) {
        const c2omp_gemm_factor lines = c2omp_gemm_slab(shape, row, 0, micro->rows);
        if (lines.least >= depth || lines.most <= -lines.lines)
            continue;
        for (column = 0; column < block.columns; column += micro->columns) {
            const c2omp_gemm_real *left_panel = left + row * depth;
            const c2omp_gemm_real *right_panel = right + column * depth;
            const c2omp_gemm_result tile =
                c2omp_gemm_part(block, row, column, micro->rows, micro->columns);
            if (tile.rows == micro->rows && tile.columns == micro->columns &&
                tile.column_stride == 1 && c2omp_gemm_is_whole(tile))
                c2omp_gemm_update_tile(micro, depth, &lines, left_panel, right_panel, tile.first,
                                       tile.row_stride);
            else if (!c2omp_gemm_is_empty(tile))
                c2omp_gemm_update_copy(micro, depth, &lines, left_panel, right_panel, tile);
        }
    }
}

/* The team shares out the work so that each thread reads along memory, and does not wait. */
static void c2omp_gemm_pack_slab(c2omp_gemm_factor factor, long width, long depth,
                                 c2omp_gemm_real *panels)
{
    const int by_steps = factor.line_stride == 1;
    const long steps = by_steps ? C2OMP_GEMM_PACKED_STEPS : depth;
    const long lines = by_steps ? factor.lines : width;
    const long pieces =
        by_steps ? c2omp_gemm_pieces(depth, steps) : c2omp_gemm_pieces(factor.lines, lines);
    long piece;
#ifdef _OPENMP
#pragma omp for schedule(dynamic, 2) nowait
#endif
    for (piece = 0; piece < pieces; piece++) {
        const long step = by_steps ? piece * steps : 0, first = by_steps ? 0 : piece * lines;
        long line;
        for (line = first; line < first + lines; line += width)
            c2omp_gemm_pack(c2omp_gemm_slab(factor, line, step, width), width,
                            c2omp_gemm_min(steps, depth - step),
                            panels + line * depth + step * width);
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
        long block;
        c2omp_gemm_pack_slab(left, micro->rows, depth, packed_left);
        c2omp_gemm_pack_slab(right, micro->columns, depth, packed_right);
#ifdef _OPENMP
#pragma omp barrier
#pragma omp for schedule(dynamic) nowait
#endif
        for (block = 0; block < down * across; block++) {
            const long row = block % down * C2OMP_GEMM_BLOCK_ROWS;
            const long column = block / down * C2OMP_GEMM_BLOCK_COLUMNS;
            c2omp_gemm_update_block(micro, depth,
                                    c2omp_gemm_slab(left, row, 0, C2OMP_GEMM_BLOCK_ROWS),
                                    packed_left + row * depth, packed_right + column * depth,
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

/* The same factor, with contiguous lines and no scale. */
static c2omp_gemm_factor c2omp_gemm_copied(c2omp_gemm_factor factor, long depth,
                                           c2omp_gemm_real *copy)
{
    c2omp_gemm_pack(factor, factor.lines, depth, copy);
    factor.first = copy;
    factor.line_stride = 1;
    factor.depth_stride = factor.lines;
    factor.scale = 1;
    return factor;
}

static int c2omp_gemm_is_scaled(c2omp_gemm_factor factor)
{
    return !(factor.scale >= 1 && factor.scale <= 1);
}

/* Returns 0, having done nothing, unless the product is small and has rows that fill a vector. */
static int c2omp_gemm_small(long depth, c2omp_gemm_factor left, c2omp_gemm_factor right,
                            c2omp_gemm_result result)
{
    const c2omp_gemm_micro *micro = c2omp_gemm_best_micro(result.columns);
    const long left_size = c2omp_gemm_is_scaled(left) ? left.lines * depth : 0;
    const long right_size =
        c2omp_gemm_is_scaled(right) || right.line_stride != 1 ? right.lines * depth : 0;
    c2omp_gemm_real *copies = 0;
    long column, columns;
    if (!micro || result.column_stride != 1 || !c2omp_gemm_is_whole(result) ||
        !c2omp_gemm_is_dense(&left, depth) ||
        result.rows * result.columns > C2OMP_GEMM_SMALL_WORK / depth)
        return 0;
    if (left_size || right_size) {
        copies = (c2omp_gemm_real *)__builtin_malloc((__SIZE_TYPE__)(left_size + right_size) *
                                                     sizeof *copies);
        if (!copies)
            return 0;
        if (left_size)
            left = c2omp_gemm_copied(left, depth, copies);
        if (right_size)
            right = c2omp_gemm_copied(right, depth, copies + left_size);
    }
    for (column = 0; column < result.columns; column += columns) {
        const long rest = result.columns - column;
        /* The last strip, too, must be left a whole vector. */
        const int is_narrow =
            rest <= 2 * micro->lanes || c2omp_gemm_pieces(rest, micro->lanes) == 4;
        columns = c2omp_gemm_min(rest, (is_narrow ? 2 : 3) * micro->lanes);
        (is_narrow ? micro->narrow : micro->wide)(depth, &left, &right, &result, column, columns);
    }
    __builtin_free(copies);
    return 1;
}

static void c2omp_gemm_plain(long depth, c2omp_gemm_factor left, c2omp_gemm_factor right,
                             c2omp_gemm_result result)
{
    long row, column, step;
    for (row = 0; row < result.rows; row++)
        for (step = c2omp_gemm_first_step(&left, row, depth);
             step < c2omp_gemm_end_step(&left, row, depth); step++)
            for (column = c2omp_gemm_begin(result, row); column < c2omp_gemm_end(result, row);
                 column++)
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

typedef enum { C2OMP_GEMM_WHOLE, C2OMP_GEMM_LOWER, C2OMP_GEMM_UPPER } c2omp_gemm_half;

/* An upper triangle lies on and above the diagonal from the first element, and a lower one on and
 * below that from the last. */
static long c2omp_gemm_least(c2omp_gemm_half half, long rows)
{
    return half == C2OMP_GEMM_UPPER ? 0 : -rows;
}

static long c2omp_gemm_most(c2omp_gemm_half half, long rows, long columns)
{
    return half == C2OMP_GEMM_LOWER ? columns - rows : columns;
}

static void c2omp_gemm_halves(c2omp_gemm_half half_of_a, c2omp_gemm_half half_of_c, long rows,
                              long columns, long depth, HOLE_REAL alpha, const HOLE_REAL *a,
                              long a_row, long a_depth, const HOLE_REAL *b, long b_depth,
                              long b_column, HOLE_REAL *c, long c_row, long c_column)
{
    /* Tiles want contiguous rows. If C has contiguous columns, transpose the whole equation. */
    const int flip = c_row == 1 && c_column != 1 && half_of_a == C2OMP_GEMM_WHOLE;
    const long least = c2omp_gemm_least(half_of_c, rows);
    const long most = c2omp_gemm_most(half_of_c, rows, columns);
    const int saved_errno = *c2omp_gemm_errno();
    c2omp_gemm_factor left, right;
    c2omp_gemm_factor *of_a = flip ? &right : &left, *of_b = flip ? &left : &right;
    c2omp_gemm_result result;

    of_a->first = (const c2omp_gemm_real *)a;
    of_a->lines = rows;
    of_a->line_stride = a_row;
    of_a->depth_stride = a_depth;
    of_a->least = c2omp_gemm_least(half_of_a, rows);
    of_a->most = c2omp_gemm_most(half_of_a, rows, depth);
    of_a->scale = (c2omp_gemm_real)alpha;

    of_b->first = (const c2omp_gemm_real *)b;
    of_b->lines = columns;
    of_b->line_stride = b_column;
    of_b->depth_stride = b_depth;
    of_b->least = -columns;
    of_b->most = depth;
    of_b->scale = 1;

    result.first = (c2omp_gemm_real *)c;
    result.rows = left.lines;
    result.columns = right.lines;
    result.row_stride = flip ? c_column : c_row;
    result.column_stride = flip ? c_row : c_column;
    result.least = flip ? -most : least;
    result.most = flip ? -least : most;

    if (!c2omp_gemm_small(depth, left, right, result) &&
        !c2omp_gemm_packed(c2omp_gemm_best_micro(C2OMP_GEMM_SLAB), depth, left, right, result))
        c2omp_gemm_plain(depth, left, right, result);
    *c2omp_gemm_errno() = saved_errno;
}

/* Counts are at least 1. Strides count elements, and may have any sign. The elements of C must be
 * distinct from one another and from those of A and B. */
__attribute__((__unused__)) static void c2omp_gemm(long rows, long columns, long depth,
                                                   HOLE_REAL alpha, const HOLE_REAL *a, long a_row,
                                                   long a_depth, const HOLE_REAL *b, long b_depth,
                                                   long b_column, HOLE_REAL *c, long c_row,
                                                   long c_column)
{
    c2omp_gemm_halves(C2OMP_GEMM_WHOLE, C2OMP_GEMM_WHOLE, rows, columns, depth, alpha, a, a_row,
                      a_depth, b, b_depth, b_column, c, c_row, c_column);
}

/* The same for a triangle of C. Rows of A that it lacks are not read. */
__attribute__((__unused__)) static void
c2omp_gemm_triangle(int is_upper, long rows, long columns, long depth, HOLE_REAL alpha,
                    const HOLE_REAL *a, long a_row, long a_depth, const HOLE_REAL *b, long b_depth,
                    long b_column, HOLE_REAL *c, long c_row, long c_column)
{
    const long used = c2omp_gemm_min(rows, columns), skipped = is_upper ? 0 : rows - used;
    c2omp_gemm_halves(C2OMP_GEMM_WHOLE, is_upper ? C2OMP_GEMM_UPPER : C2OMP_GEMM_LOWER, used,
                      columns, depth, alpha, a + skipped * a_row, a_row, a_depth, b, b_depth,
                      b_column, c + skipped * c_row, c_row, c_column);
}

/* The same with a triangle of A. Rows of C that it lacks are not touched. With an upper one, B may
 * be later rows of C itself: each slab of them is packed before any step changes it. */
__attribute__((__unused__)) static void
c2omp_gemm_by_triangle(int is_upper, long rows, long columns, long depth, HOLE_REAL alpha,
                       const HOLE_REAL *a, long a_row, long a_depth, const HOLE_REAL *b,
                       long b_depth, long b_column, HOLE_REAL *c, long c_row, long c_column)
{
    const long used = c2omp_gemm_min(rows, depth), skipped = is_upper ? 0 : rows - used;
    c2omp_gemm_halves(is_upper ? C2OMP_GEMM_UPPER : C2OMP_GEMM_LOWER, C2OMP_GEMM_WHOLE, used,
                      columns, depth, alpha, a + skipped * a_row, a_row, a_depth, b, b_depth,
                      b_column, c + skipped * c_row, c_row, c_column);
}

/* C += alpha * A * B + beta * D * E, likewise. The first product is added before the second. */
__attribute__((__unused__)) static void
c2omp_gemm_triangle_pair(int is_upper, long rows, long columns, long depth, HOLE_REAL alpha,
                         const HOLE_REAL *a, long a_row, long a_depth, const HOLE_REAL *b,
                         long b_depth, long b_column, HOLE_REAL beta, const HOLE_REAL *d,
                         long d_row, long d_depth, const HOLE_REAL *e, long e_depth, long e_column,
                         HOLE_REAL *c, long c_row, long c_column)
{
    c2omp_gemm_triangle(is_upper, rows, columns, depth, alpha, a, a_row, a_depth, b, b_depth,
                        b_column, c, c_row, c_column);
    c2omp_gemm_triangle(is_upper, rows, columns, depth, beta, d, d_row, d_depth, e, e_depth,
                        e_column, c, c_row, c_column);
}
