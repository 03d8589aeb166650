/* The kernels of rules.yaml. Those that may run their loops backwards do, so that an overlap that
 * slipped through changes the result. */
extern int kernel_calls;

HOLE_REAL dot(HOLE_REAL sum, long count, HOLE_REAL scale, const HOLE_REAL *x, long x_stride,
              const HOLE_REAL *y, long y_stride)
{
    kernel_calls++;
    for (long i = 0; i < count; i++)
        sum += scale * x[i * x_stride] * y[i * y_stride];
    return sum;
}

void total(HOLE_REAL *sum, int rows, unsigned char columns, const HOLE_REAL *dense)
{
    HOLE_REAL own = *sum;
    kernel_calls++;
    for (int i = 0; i < rows * columns; i++)
        own += dense[i];
    *sum = own;
}

void axpy(int count, HOLE_REAL scale, const HOLE_REAL *x, HOLE_REAL *y)
{
    kernel_calls++;
    while (count--)
        y[count] += scale * x[count];
}

void matvec(long rows, long columns, HOLE_REAL scale, const HOLE_REAL *a, long row_stride,
            const HOLE_REAL *x, HOLE_REAL *y, long y_stride)
{
    kernel_calls++;
    while (rows--)
        for (long j = 0; j < columns; j++)
            y[rows * y_stride] += scale * a[rows * row_stride + j] * x[j];
}

void stencil(long rows, long columns, HOLE_REAL weight, const HOLE_REAL *in, long in_stride,
             HOLE_REAL *out, long out_stride)
{
    kernel_calls++;
    while (rows--) {
        for (long j = columns; j--;) {
            const HOLE_REAL *at = &in[rows * in_stride + j];
            out[rows * out_stride + j] = weight * (at[-in_stride] + at[in_stride] + at[-1] + at[1]);
        }
    }
}

void clip(long first, long count, HOLE_REAL slope, HOLE_REAL base, const HOLE_REAL *x,
          long x_stride, HOLE_REAL *y, long y_stride)
{
    kernel_calls++;
    while (count--) {
        const int i = (int)(first + count);
        y[count * y_stride] =
            x[count * x_stride] > slope * i + base ? x[count * x_stride] : slope * i + base;
    }
}
