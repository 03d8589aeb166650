/* Hands C += alpha * A * B to CBLAS where it can take the layout, and else to our own kernel.
 * The routine is declared under a name of ours, so that no <cblas.h> can disagree. */
#ifndef C2OMP_CBLAS_INT
#define C2OMP_CBLAS_INT int /* for a library with 64-bit integers, define it as long */
#endif
#define C2OMP_CBLAS_QUOTE(text) #text
#define C2OMP_CBLAS_LABEL(prefix, name) C2OMP_CBLAS_QUOTE(prefix) name

extern void HOLE_CBLAS_routine(
    int order, int a_form, int b_form, C2OMP_CBLAS_INT rows, C2OMP_CBLAS_INT columns,
    C2OMP_CBLAS_INT depth, HOLE_REAL alpha, const HOLE_REAL *a, C2OMP_CBLAS_INT a_leading,
    const HOLE_REAL *b, C2OMP_CBLAS_INT b_leading, HOLE_REAL beta, HOLE_REAL *c,
    C2OMP_CBLAS_INT c_leading) __asm__(C2OMP_CBLAS_LABEL(__USER_LABEL_PREFIX__, HOLE_SYMBOL));

/* The leading dimension of a matrix whose rows are contiguous and do not overlap; else 0. */
static C2OMP_CBLAS_INT HOLE_CBLAS_leading(long rows, long columns, long row_stride,
                                          long column_stride)
{
    const int fits = rows <= __INT_MAX__ && row_stride <= __INT_MAX__;
    return (C2OMP_CBLAS_INT)(fits && column_stride == 1 && row_stride >= columns ? row_stride : 0);
}

__attribute__((__unused__)) static void HOLE_CBLAS(long rows, long columns, long depth,
                                                   HOLE_REAL alpha, const HOLE_REAL *a, long a_row,
                                                   long a_depth, const HOLE_REAL *b, long b_depth,
                                                   long b_column, HOLE_REAL *c, long c_row,
                                                   long c_column)
{
    /* The numbers of CblasRowMajor, CblasColMajor, CblasNoTrans and CblasTrans. */
    const int by_rows = 101, by_columns = 102, as_is = 111, transposed = 112;
    const C2OMP_CBLAS_INT a_across = HOLE_CBLAS_leading(rows, depth, a_row, a_depth),
                          a_down = HOLE_CBLAS_leading(depth, rows, a_depth, a_row),
                          b_across = HOLE_CBLAS_leading(depth, columns, b_depth, b_column),
                          b_down = HOLE_CBLAS_leading(columns, depth, b_column, b_depth),
                          c_across = HOLE_CBLAS_leading(rows, columns, c_row, c_column),
                          c_down = HOLE_CBLAS_leading(columns, rows, c_column, c_row);
    const int saved_errno = *HOLE_KERNEL_errno();

    /* With an alpha of 0, BLAS skips the product and so its NaNs. And not every library may be
     * called from several threads. */
    if ((a_across || a_down) && (b_across || b_down) && (c_across || c_down) &&
        (alpha < 0 || alpha > 0) && HOLE_ALONE())
        HOLE_CBLAS_routine(c_across ? by_rows : by_columns,
                           !a_across == !c_across ? as_is : transposed,
                           !b_across == !c_across ? as_is : transposed, (C2OMP_CBLAS_INT)rows,
                           (C2OMP_CBLAS_INT)columns, (C2OMP_CBLAS_INT)depth, alpha, a,
                           a_across ? a_across : a_down, b, b_across ? b_across : b_down, 1, c,
                           c_across ? c_across : c_down);
    else
        HOLE_KERNEL(rows, columns, depth, alpha, a, a_row, a_depth, b, b_depth, b_column, c, c_row,
                    c_column);
    *HOLE_KERNEL_errno() = saved_errno;
}
