/* gemm_check.c - Holds kernels/gemm.c against the naive loop, for the type HOLE_REAL.
 * Built with the same options, the two must give the same bits. Whole buffers are compared, so a
 * write between or beside the named elements shows too. */
#include "tests/kernels/machine.h"

#define C2OMP_GEMM_EXACT
#define C2OMP_GEMM_THREAD_WORK 1000
#define C2OMP_GEMM_SMALL_WORK 12000
#include "kernels/gemm.c" /* NOLINT(bugprone-suspicious-include) */

#include <math.h>
#include <stdio.h>

/* Integers are large, so that they wrap round. */
typedef c2omp_gemm_real Real;
static const bool is_integer = !((Real)0.5 > 0);

static const double infinity = INFINITY;

/* Of C, or else of A. */
typedef enum { WHOLE, LOWER, UPPER, BY_LOWER, BY_UPPER } Part;

typedef enum { BY_ROWS, BY_COLUMNS, SPACED, BACKWARDS, ROWS_UPWARDS, LAYOUT_COUNT } Layout;

typedef struct {
    Real *buffer, *first;
    size_t bytes;
    long row_stride, column_stride;
} Matrix;

typedef struct {
    long rows, columns, depth;
    Part part;
} Shape;

/* Equal arguments give equal contents. The buffer ends at the last element. */
static Matrix matrix_new(long rows, long columns, Layout layout, unsigned seed)
{
    const long strides[LAYOUT_COUNT][2] = {
        [BY_ROWS] = {columns, 1},           [BY_COLUMNS] = {1, rows + 3},
        [SPACED] = {2 * columns, 2},        [BACKWARDS] = {-columns, -1},
        [ROWS_UPWARDS] = {-columns - 1, 1},
    };
    Matrix m = {.row_stride = strides[layout][0], .column_stride = strides[layout][1]};
    const long down = (rows - 1) * m.row_stride, across = (columns - 1) * m.column_stride;
    const size_t count = (size_t)(labs(down) + labs(across) + 1);

    m.bytes = count * sizeof(Real);
    m.buffer = calloc(count, sizeof(Real));
    if (!m.buffer)
        abort();
    m.first = m.buffer - (down < 0 ? down : 0) - (across < 0 ? across : 0);
    for (size_t i = 0; i < count; i++) {
        seed = seed * 1664525 + 1013904223;
        m.buffer[i] = is_integer ? (Real)seed * (Real)seed : (Real)(seed / 4294967296.0 - 0.5);
    }
    return m;
}

static Real *at(Matrix m, long row, long column)
{
    return m.first + row * m.row_stride + column * m.column_stride;
}

static bool holds(Shape shape, long row, long column, long step)
{
    switch (shape.part) {
    case LOWER:
        return column - shape.columns <= row - shape.rows;
    case UPPER:
        return column >= row;
    case BY_LOWER:
        return step - shape.depth <= row - shape.rows;
    case BY_UPPER:
        return step >= row;
    default:
        return true;
    }
}

static bool agrees(Shape shape, Layout of_a, Layout of_b, Layout of_c)
{
    const Real alpha = of_a % 2 ? 1 : -(Real)3.3;
    const Matrix a = matrix_new(shape.rows, shape.depth, of_a, 1);
    const Matrix b = matrix_new(shape.depth, shape.columns, of_b, 2);
    const Matrix want = matrix_new(shape.rows, shape.columns, of_c, 3);
    const Matrix got = matrix_new(shape.rows, shape.columns, of_c, 3);

    /* It must not reach the rows that lack its step. */
    if (!is_integer && shape.part >= BY_LOWER)
        *at(b, shape.depth / 2, 0) = (Real)infinity;

    for (long i = 0; i < shape.rows; i++)
        for (long k = 0; k < shape.depth; k++)
            for (long j = 0; j < shape.columns; j++)
                if (holds(shape, i, j, k))
                    *at(want, i, j) += alpha * *at(a, i, k) * *at(b, k, j);

    errno = EDOM;
    if (shape.part == WHOLE)
        c2omp_gemm(shape.rows, shape.columns, shape.depth, (HOLE_REAL)alpha, (HOLE_REAL *)a.first,
                   a.row_stride, a.column_stride, (HOLE_REAL *)b.first, b.row_stride,
                   b.column_stride, (HOLE_REAL *)got.first, got.row_stride, got.column_stride);
    else
        (shape.part < BY_LOWER ? c2omp_gemm_triangle : c2omp_gemm_by_triangle)(
            shape.part == UPPER || shape.part == BY_UPPER, shape.rows, shape.columns, shape.depth,
            (HOLE_REAL)alpha, (HOLE_REAL *)a.first, a.row_stride, a.column_stride,
            (HOLE_REAL *)b.first, b.row_stride, b.column_stride, (HOLE_REAL *)got.first,
            got.row_stride, got.column_stride);
    const bool same = errno == EDOM && memcmp(want.buffer, got.buffer, got.bytes) == 0;
    if (!same)
        printf("%ld x %ld x %ld, part %d, layouts %d %d %d, without '%s'%s: wrong\n", shape.rows,
               shape.columns, shape.depth, shape.part, of_a, of_b, of_c, hidden_features,
               memory_is_out ? " or memory" : "");
    free(a.buffer);
    free(b.buffer);
    free(want.buffer);
    free(got.buffer);
    return same;
}

static int count_failures(void)
{
    const Shape small[] = {
        {1, 1, 1, WHOLE},      {1, 50, 3, WHOLE},     {50, 1, 3, WHOLE},     {24, 48, 1, WHOLE},
        {17, 53, 11, WHOLE},   {24, 48, 11, WHOLE},   {1, 1, 1, LOWER},      {9, 5, 2, LOWER},
        {5, 9, 2, LOWER},      {9, 5, 2, UPPER},      {5, 9, 2, UPPER},      {1, 1, 1, BY_LOWER},
        {11, 3, 19, BY_LOWER}, {19, 3, 11, BY_LOWER}, {11, 3, 19, BY_UPPER}, {19, 3, 11, BY_UPPER}};
    const Shape large[] = {
        {C2OMP_GEMM_BLOCK_ROWS + 5, 2 * C2OMP_GEMM_BLOCK_COLUMNS + 1, C2OMP_GEMM_DEPTH + 1, WHOLE},
        {9, 49, 2L * C2OMP_GEMM_DEPTH, WHOLE},
        {C2OMP_GEMM_SLAB + 9, 50, 3, WHOLE},
        {9, C2OMP_GEMM_SLAB + 50, 3, WHOLE},
        {131, 120, 3, LOWER},
        {120, 131, 3, UPPER},
        {53, 49, 53, BY_UPPER},
        {21, 25, C2OMP_GEMM_DEPTH + 10, BY_LOWER},
        {C2OMP_GEMM_DEPTH + 10, 1, C2OMP_GEMM_DEPTH + 11, BY_UPPER},
    };
    int failures = 0;
    for (long columns = 1; columns <= 115; columns++) /* every way to cut a row into strips */
        failures +=
            !agrees((Shape){columns % 11 + 1, columns, 3, WHOLE}, BY_COLUMNS, BY_ROWS, BY_ROWS);
    for (Layout of_c = 0; of_c < LAYOUT_COUNT; of_c++) {
        for (size_t i = 0; i < sizeof small / sizeof *small; i++)
            for (Layout of_a = 0; of_a < LAYOUT_COUNT; of_a++)
                for (Layout of_b = 0; of_b < LAYOUT_COUNT; of_b++)
                    failures += !agrees(small[i], of_a, of_b, of_c);
        for (size_t i = 0; i < sizeof large / sizeof *large; i++)
            failures += !agrees(large[i], of_c, (of_c + i) % LAYOUT_COUNT, of_c);
    }
    return failures;
}

int main(void)
{
    int failures = 0;
    for (size_t machine = 0; machine < MACHINE_COUNT; machine++) {
        hidden_features = machines[machine];
        failures += count_failures();
    }
    memory_is_out = true;
    failures += count_failures();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
