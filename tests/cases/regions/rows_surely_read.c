// A check may scan the rows that a loop surely reads: in both arms of an `if`, or by a narrow number.
#include <stdio.h>

enum { ROWS = 300, WIDTH = 4 };

typedef struct {
    int ld;
    double *data, **rows;
} Matrix;

static double twice(double x)
{
    return 2 * x;
}

static void rectify(Matrix *out, const double *in, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        for (int j = 0; j < WIDTH; j++)
            if (in[i] > j)
                out->rows[i][j] += twice(in[i]);
            else
                out->rows[i][j] -= 1;
}

static void rectify_flat(Matrix *out, const double *in, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        for (int j = 0; j < WIDTH; j++)
            if (in[i] > j)
                out->data[i * out->ld + j] += in[i];
            else
                out->data[i * out->ld + j] -= 1;
}

// `absent` is null in each of these.
static void one_arm(Matrix *absent, Matrix *out, const double *in, int n)
{
    for (int i = 0; i < n; i++)
        if (in[i] < 0)
            absent->rows[i][0] = 1;
        else
            out->rows[i][0] += 2;
}

static void after_a_jump(Matrix *absent, const double *in, int n)
{
    for (int i = 0; i < n; i++)
        if (in[i] < 0) {
            absent->rows[i][0] = 1;
        } else {
            if (in[i] < 100)
                continue;
            absent->rows[i][0] = 2;
        }
}

static void under_a_condition(Matrix *absent, const double *in, int n)
{
    for (int i = 0; i < n; i++)
        if (in[i] < 0) {
            if (i % 2)
                absent->rows[i][0] = 1;
            else
                absent->rows[i][0] = 2;
        }
}

static void only_in_a_step(Matrix *absent, double *out, int n, int none)
{
    for (int i = 0; i < n; i++)
        if (i % 2)
            for (int j = 0; j < none; j += absent->ld)
                out[i * absent->ld + j] = 1;
        else
            for (int j = 0; j < none; j += absent->ld)
                out[i * absent->ld + j] = 2;
}

static double *row(const Matrix *m, unsigned char i)
{
    return m->rows[i];
}

// With more than 256 rows the number wraps round, and two iterations meet.
static void narrow_row_number(Matrix *out, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        for (int j = 0; j < WIDTH; j++)
            row(out, i)[j] = row(out, i)[j] * 2 + i;
}

static double data[ROWS * WIDTH], in[ROWS], *rows[ROWS];
Matrix *volatile nothing;

int main(void)
{
    Matrix m = {WIDTH, data, rows};
    for (int i = 0; i < ROWS; i++) {
        in[i] = i % 5;
        rows[i] = data + i * 7 % ROWS * WIDTH;
    }
    rectify(&m, in, ROWS);
    rectify_flat(&m, in, ROWS);
    one_arm(nothing, &m, in, ROWS);
    after_a_jump(nothing, in, ROWS);
    under_a_condition(nothing, in, ROWS);
    only_in_a_step(nothing, data, ROWS, nothing != NULL);
    narrow_row_number(&m, 200);
    narrow_row_number(&m, ROWS);
    for (int i = 0; i < ROWS * WIDTH; i++)
        printf("%g\n", data[i]);
    return 0;
}
