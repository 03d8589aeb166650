// A loop with a mark must match that rule, and no other loop may match any.
double sqrt(double);
enum { N = 500 };
double a[N][N], b[N][N], c[N][N], x[N], y[N], z[N];

static double dot(int n, const double *u, const double *v)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += u[i] * v[i];
    return sum;
}

void matrix_times_vector(int m, int n, const double *flat, float **rows, const float *in,
                         float *out)
{
    for (int i = 0; i < m; i++) // is: matvec
        y[i] = dot(n, flat + i * n, x);
    for (int i = 0; i < m; i++) { // is: matvec
        const float weight = 2 * in[i];
        for (int j = 0; j < n; j++)
            out[j] = out[j] + rows[i][j] * weight;
    }
}

double no_matrix_times_vector(int n)
{
    double total = 0;
    for (int i = 0; i < n; i++) /* a filter */
        for (int j = 0; j < n; j++)
            y[i] += x[i + j] * z[j];
    for (int i = 0; i < n; i++) /* an update of rank one */
        for (int j = 0; j < n; j++)
            a[i][j] += x[i] * y[j];
    for (int i = 0; i < n; i++) /* row sums, scaled */
        for (int j = 0; j < n; j++)
            y[i] += a[i][j] * x[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            total += a[i][j] * x[j];
    return total;
}

void transposes(int m, int n, const char *from, char *to)
{
    for (int i = 0; i < m; i++) // is: transpose
        for (int j = 0; j < n; j++)
            to[j * m + i] = from[i * n + j];
    for (int i = 0; i < n; i++) // is: transpose
        for (int j = 0; j < i; j++) {
            const double held = a[i][j];
            a[i][j] = a[j][i];
            a[j][i] = held;
        }
    for (int i = 0; i < m; i++) /* a copy, down the columns */
        for (int j = 0; j < n; j++)
            a[j][i] = b[j][i];
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++)
            a[i][j] += b[j][i] * c[i][j];
}

void triangles(int n)
{
    for (int i = n - 1; i >= 0; i--) { // is: triangular-solve
        double sum = 0;
        for (int j = i + 1; j < n; j++)
            sum += a[i][j] * x[j];
        x[i] = (y[i] - sum) / a[i][i];
    }
    for (int k = 0; k < n; k++) // is: gemm-triangular
        for (int i = k; i < n; i++)
            for (int j = 0; j < n; j++)
                c[i][j] += a[i][k] * b[k][j];
    for (int i = 0; i < n; i++) /* nothing is solved for */
        for (int j = 0; j < i; j++)
            y[i] -= a[i][j] * x[j];
}

void factorizations(int n)
{
    for (int i = 0; i < n; i++) { // is: lu
        for (int j = i; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < i; k++)
                sum += b[i][k] * c[k][j];
            c[i][j] = a[i][j] - sum;
        }
        for (int j = i + 1; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < i; k++)
                sum += b[j][k] * c[k][i];
            b[j][i] = (a[j][i] - sum) / c[i][i];
        }
    }
    for (int i = 0; i < n; i++) // is: cholesky
        for (int j = 0; j <= i; j++) {
            double rest = a[i][j];
            for (int k = 0; k < j; k++)
                rest -= b[i][k] * b[j][k];
            b[i][j] = i == j ? sqrt(rest) : rest / b[j][j];
        }
    for (int k = 0; k < n; k++) { // is: gram-schmidt
        const double length = sqrt(dot(n, a[k], a[k]));
        for (int i = 0; i < n; i++)
            a[k][i] /= length;
        for (int j = k + 1; j < n; j++) {
            c[k][j] = dot(n, a[k], a[j]);
            for (int i = 0; i < n; i++)
                a[j][i] -= c[k][j] * a[k][i];
        }
    }
    for (int i = n - 1; i >= 0; i--) /* counts the ways to split */
        for (int j = i + 1; j < n; j++)
            for (int k = i + 1; k < j; k++)
                a[i][j] += a[i][k] * a[k][j];
}

void pairs(int n)
{
    for (int i = 0; i < n; i++) // is: forces
        for (int j = i + 1; j < n; j++) {
            const double gap = x[j] - x[i], pull = gap / (gap * gap + 1);
            y[i] += pull;
            y[j] -= pull;
        }
    for (int i = 0; i < n; i++) // is: forces
        for (int j = 0; j < n; j++)
            if (j != i)
                y[i] += 1 / (x[j] - x[i]);
    for (int i = 0; i < n; i++) /* a table of distances */
        for (int j = 0; j < n; j++)
            a[i][j] += sqrt((x[i] - x[j]) * (x[i] - x[j]));
    for (int i = 0; i < n; i++) /* between two sets */
        for (int j = 0; j < n; j++)
            y[i] += 1 / (x[i] - z[j]);
}

void lines(int n)
{
    for (int line = 0; line < n; line++) { // is: tridiagonal
        double ratio[N];
        ratio[0] = 0.25;
        for (int i = 1; i < N; i++) {
            ratio[i] = 1 / (4 - ratio[i - 1]);
            a[line][i] = (a[line][i] - a[line][i - 1]) * ratio[i];
        }
        for (int i = N - 2; i >= 0; i--)
            a[line][i] -= ratio[i] * a[line][i + 1];
    }
    for (int line = 0; line < n; line++) { /* a recursive filter */
        for (int i = 1; i < n; i++)
            a[line][i] += 0.5 * a[line][i - 1];
        for (int i = n - 2; i >= 0; i--)
            a[line][i] += 0.5 * a[line][i + 1];
    }
}

static void smooth(int n, const double *from, double *to)
{
    for (int i = 1; i < n - 1; i++)
        to[i] = (from[i - 1] + from[i + 1]) / 2;
}

void stencils(int n, int steps, double *now, double *next)
{
    for (int t = 0; t < steps; t++) { // is: stencil
        smooth(n, now, next);
        double *const held = now;
        now = next;
        next = held;
    }
    for (int t = 0; t < steps; t++) // is: stencil
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                a[i][j] = (a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]) / 4;
    for (int t = 0; t < steps; t++) /* the same result each time */
        smooth(n, x, y);
    for (int row = 0; row < n; row++)
        smooth(n, a[row], b[row]);
    for (int t = 0; t < steps; t++) /* a table that is filled in order */
        for (int i = 1; i < n; i++)
            for (int j = 1; j < n; j++)
                a[i][j] = a[i - 1][j] + a[i][j - 1];
}

typedef struct cell {
    const struct cell *next;
    int low, high;
} Cell;

static int length(const Cell *cell, int limit)
{
    return cell && limit ? 1 + length(cell->next, limit - 1) : 0;
}

static void note_last(const Cell *cell, int limit, int *last)
{
    for (; cell; cell = cell->next)
        *last = cell->low < limit ? cell->low : *last;
}

/* Recursion, and two calls with the same arguments or a sum beside a difference, make no FFT. */
void walks(int n, const Cell *list, int *restrict found)
{
    for (int i = 0; i < n; i++) {
        int last = 0;
        note_last(list, i, &last);
        found[i] = length(list, i) + last;
    }
    for (int i = 0; i < n; i++) {
        int near = length(list, n);
        for (const Cell *cell = list; cell; cell = cell->next)
            near += cell->low < i + n && i - n < cell->high;
        found[i] = near;
    }
}
