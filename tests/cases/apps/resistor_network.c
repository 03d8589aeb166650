// Finds the node voltages of a large leaky resistor network by conjugate gradients on a compressed-row matrix.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct sparse {
    int order;
    int *first;
    int *column;
    double *entry;
};

static void *grab(size_t count, size_t size)
{
    void *p = calloc(count, size);
    if (!p) {
        perror("calloc");
        exit(EXIT_FAILURE);
    }
    return p;
}

static struct sparse *build_network(int nodes)
{
    static const int reach[] = {-4001, -350, -17, -1, 1, 17, 350, 4001};
    struct sparse *m = grab(1, sizeof *m);
    int used = 0;

    m->order = nodes;
    m->first = grab(nodes + 1, sizeof(int));
    m->column = grab((size_t)9 * nodes, sizeof(int));
    m->entry = grab((size_t)9 * nodes, sizeof(double));
    for (int a = 0; a < nodes; a++) {
        double own = 0.05;
        for (int k = 0; k < 8; k++) {
            int b = a + reach[k];
            if (b < 0 || b >= nodes || (a + b) % 11 == 0)
                continue;
            double conductance = 1.0 + (a + b) % 7 * 0.25;
            m->column[used] = b;
            m->entry[used++] = -conductance;
            own += conductance;
        }
        m->column[used] = a;
        m->entry[used++] = own;
        m->first[a + 1] = used;
    }
    return m;
}

static void apply(const struct sparse *m, const double *v, double *out)
{
    int row, k;
    double acc;

    for (row = 0; row < m->order; row++) { // expect: parallel
        acc = 0.0;
        for (k = m->first[row]; k < m->first[row + 1]; k++)
            acc += m->entry[k] * v[m->column[k]];
        out[row] = acc;
    }
}

static double inner(int n, const double *a, const double *b)
{
    double s = 0.0;
    for (int i = 0; i < n; i++) // expect: parallel
        s += a[i] * b[i];
    return s;
}

/* out = a + scale * b; out may be either of the inputs. */
static void combine(int n, double *out, const double *a, double scale, const double *b)
{
    for (int i = 0; i < n; i++) // expect: parallel
        out[i] = a[i] + scale * b[i];
}

int main(void)
{
    const int n = 6000;
    struct sparse *net = build_network(n);
    double *current = grab(n, sizeof(double)), *volts = grab(n, sizeof(double));
    double *resid = grab(n, sizeof(double)), *dir = grab(n, sizeof(double));
    double *image = grab(n, sizeof(double));
    int rounds = 0;

    for (int i = 0; i < n; i++)
        resid[i] = dir[i] = current[i] = i % 101 == 0 ? 1.0 + i % 5 : 0.01;

    double norm2 = inner(n, resid, resid);
    while (rounds < 8 && sqrt(norm2) > 1e-12) { // expect: serial
        apply(net, dir, image);
        double stride = norm2 / inner(n, dir, image);
        combine(n, volts, volts, stride, dir);
        combine(n, resid, resid, -stride, image);
        double fresh = inner(n, resid, resid);
        combine(n, dir, resid, fresh / norm2, dir);
        norm2 = fresh;
        rounds++;
    }

    printf("rounds %d\n", rounds);
    printf("power %.10g\n", inner(n, volts, current));
    printf("voltage norm %.10g\n", sqrt(inner(n, volts, volts)));
    printf("middle node %.10g\n", volts[n / 2]);
    free(net->first);
    free(net->column);
    free(net->entry);
    free(net);
    free(current);
    free(volts);
    free(resid);
    free(dir);
    free(image);
    return 0;
}
