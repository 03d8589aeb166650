// Forces between all pairs as people write them, and loops that only look so.
// tolerance: 1e-8
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 300, DIMENSIONS = 3 };

typedef struct {
    double x, y, z;
} Vector;

typedef struct {
    Vector at, force;
    double mass;
    int kind;
    const char *name;
} Body;

static Body bodies[N], *table[N];
static double x[N], y[N], mass[N], fx[N], fy[N], r[N][DIMENSIONS], f[N][DIMENSIONS];

static double draw(int n)
{
    return (n * 7919 % 1013) / 1013.0;
}

static void fill(void)
{
    for (int i = 0; i < N; i++) {
        x[i] = r[i][0] = draw(i), y[i] = r[i][1] = draw(i * 5 + 1), r[i][2] = draw(i * 11 + 2);
        mass[i] = 1 + draw(i * 3);
        fx[i] = fy[i] = f[i][0] = f[i][1] = f[i][2] = 0;
        bodies[i] = (Body){{x[i], y[i], r[i][2]}, .mass = mass[i], .kind = i % 3};
        table[N - 1 - i] = &bodies[i];
    }
}

static void show(double result)
{
    double sum = 0;
    for (int i = 0; i < N; i++)
        sum += draw(i + 9) * (fabs(fx[i] + 2 * fy[i] + f[i][0] + 2 * f[i][1] + 3 * f[i][2] + x[i]) +
                              fabs(bodies[i].force.x + 2 * bodies[i].force.y + 3 * bodies[i].force.z));
    printf("%.12e %.12e\n", sum, result);
}

/* `m` is read, and the forces written, only within the cut-off. */
static double in_arrays(size_t n, double cut, const double *px, const double *py, const double *m,
                        double *gx, double *gy)
{
    int close = 0;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) { // expect: kernel
            if (i == j)
                continue;
            double dx = px[j] - px[i], dy = py[j] - py[i];
            dx -= round(dx);
            dy -= nearbyint(dy);
            const double square = pow(dx, 2) + dy * dy;
            if (square < cut) {
                const double pull = m[i] * m[j] / (sqrt(square) + 0.1);
                gx[i] += pull * dx;
                gy[i] = gy[i] + pull * dy;
                close++;
            }
        }
    return close;
}

static double separation(const double *a, const double *b, double *d)
{
    double square = 0;
    for (int k = 0; k < DIMENSIONS; k++) {
        d[k] = a[k] - b[k];
        if (d[k] > 0.5)
            d[k] -= 1;
        else if (d[k] < -0.5)
            d[k] += 1;
        square += d[k] * d[k];
    }
    return square;
}

static double by_the_third_law(int n, double *flat)
{
    int i, j = 0, k;
    double d[DIMENSIONS], square, energy = 0;
    for (i = 0; i < n - 1; i++)
        for (j = i + 1; j < n; j++) { // expect: kernel
            square = separation(r[i], r[j], d);
            energy += 1 / (square + 1);
            if (square >= 0.1)
                continue;
            for (k = 0; k < DIMENSIONS; k++) {
                flat[DIMENSIONS * i + k] += d[k] * exp(-square);
                flat[DIMENSIONS * j + k] -= d[k] * exp(-square);
            }
        }
    return energy + j;
}

static Vector plus(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static Vector times(double factor, Vector a)
{
    Vector product = {.y = factor * a.y, factor * a.z};
    product.x = factor * a.x;
    return product;
}

static void attract(Body *one, Body *other)
{
    const Vector d = {other->at.x - one->at.x, other->at.y - one->at.y, other->at.z - one->at.z};
    const double square = d.x * d.x + d.y * d.y + d.z * d.z;
    if (square == 0 || one->kind == other->kind)
        return;
    one->force = plus(one->force, times(other->mass / square, d));
    other->force = plus(other->force, times(-one->mass / square, d));
}

static void with_vectors(Body *all, int n)
{
    for (int i = 1; i <= n; i++)
        for (int j = 1; j < i; j++) // expect: kernel
            attract(all + i - 1, &all[j - 1]);
}

static double through_a_table(Body *const *all, int n, Vector at)
{
    double potential = 0;
    for (int step = 0; step < 3; step++, at.x += potential * 1e-6)
        for (int j = 0; j < n; j++) { // expect: kernel
            const Body *body = all[j];
            const double dx = body->at.x - at.x, dy = body->at.y - at.y, square = dx * dx + dy * dy;
            if (square > 0.01)
                potential += body->mass / square;
            else
                potential -= j;
        }
    return potential;
}

static void in_any_space(int n, int dimensions, const double *at, double *force)
{
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) { // expect: kernel
            double d[DIMENSIONS], square = 0.01;
            for (int k = 0; k < dimensions; k++) {
                d[k] = at[j * dimensions + k] - at[i * dimensions + k];
                square += d[k] * d[k];
            }
            for (int k = 0; k < dimensions; k++) {
                force[i * dimensions + k] += d[k] / square;
                force[j * dimensions + k] -= d[k] / square;
            }
        }
}

typedef struct {
    int count;
    Body *bodies;
    double *force;
    float softening;
} World;

static void in_a_world(const World *world)
{
    for (int i = 0; i < world->count; i++)
        for (int j = 0; j < world->count; j++) // expect: kernel
            if (j != i) {
                const Body other = world->bodies[j];
                const float dx = (float)(other.at.x - world->bodies[i].at.x);
                world->force[i] += other.mass / fmaxf(fabsf(dx), world->softening);
            }
}

static double near_misses(int n, const double *rare)
{
    double sum = 0, last = 0;
    for (int j = 1; j < n; j++) { // expect: no-kernel
        const double dx = x[j] - x[0];
        if (dx > sum)
            sum += 0.01 / dx;
    }
    for (int j = 1; j < n; j++) { // expect: no-kernel
        const double dx = x[j] - x[0];
        if (dx > 0.5) {
            sum += 1 / dx;
            last = dx;
        }
    }
    for (int j = 1; j < n; j++) { // expect: no-kernel
        const double dx = x[j] - x[0];
        if (dx > 0.5)
            x[j - 1] += 0.1 / dx;
    }
    for (int j = 0; j < n; j++) { // expect: no-kernel
        const double dx = x[j] - x[n / 2];
        if (dx > 0.1)
            x[j] += 0.1 / dx;
        if (dx >= 0)
            x[n / 2] += 0.001;
    }
    for (int j = 1; j < n; j++) { // expect: no-kernel
        const double dx = x[j] - x[0];
        sum += dx * (dx > 9 ? rare[j] : 1);
    }
    for (int j = 1; j < n; j++) // expect: no-kernel
        sum += (x[j] - x[0]) * (y[j] - y[0]);
    return sum + last;
}

#define TRY(call) (fill(), show(call))

int main(int argc, char **argv)
{
    const double *const none = argc > 9 ? (double *)(void *)argv : NULL;
    for (int n = 0; n <= N; n += n < 3 ? 1 : 99) {
        TRY(in_arrays((size_t)n, 0.05, x, y, mass, fx, fy));
        TRY(in_arrays((size_t)n, 1, x, y, mass, fx, fy));
        TRY(in_arrays((size_t)n, -1, x, y, none, NULL, NULL));
        TRY(by_the_third_law(n, f[0]));
        TRY((with_vectors(bodies, n), 0));
        TRY((in_any_space(n, 2 + n % 2, r[0], f[0]), 0));
        TRY((in_a_world(&(World){n, bodies, fx, 0.01F}), 0));
        TRY(through_a_table(table, n, bodies[7].at));
    }
    TRY(in_arrays(40, 1, x, y, fx, mass, fx));
    TRY(in_arrays(40, 1, x, y, fy, fy, fx));
    TRY(in_arrays(40, 0.01, x, y, mass, x, fx));
    TRY(by_the_third_law(40, r[1]));
    TRY(near_misses(N, none));
    return 0;
}
