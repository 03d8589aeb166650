/* Who runs each loop, and whose each variable is. */
// also: host nvidia
#include "check.h"
#include <math.h>

enum { N = 200 };

#define LOWER_ALL(x) do { for (int k = 0; k < N; k++) (x)[k]--; } while (0)

static double grid[N][N], line[N];
static int last;

static void scalars(void)
{
    int i, j, own = 1, shared = 1, found = 0;
    double t, sum = 0, most = -INFINITY;
#pragma acc parallel loop
    for (i = 0; i < N; i++) { /* expect: offload */
        t = i;
        for (j = 0; j < N; j++)
            grid[i][j] = t + j;
    }
#pragma acc parallel
    own++;
#pragma acc kernels
    shared++;
    CHECK(own == 1 && shared == 2);

#pragma acc parallel loop gang copy(found)
    for (i = 0; i < N; i++) { /* expect: offload */
#pragma acc loop vector reduction(+:sum) reduction(max:most)
        for (j = 0; j < N; j++) {
            sum += grid[i][j];
            most = fmax(most, -grid[i][j] - 1);
        }
        if (grid[i][0] == 77)
            found = 1;
    }
    CHECK(sum == (double)N * N * (N - 1) && most == -1 && found);

#pragma acc parallel
    {
        double total = 0;
#pragma acc loop reduction(+:total)
        for (i = 0; i < N; i++) /* expect: offload */
            total += i;
        line[0] = total;
    }
    CHECK(line[0] == N * (N - 1) / 2);
}

static void gangs(int count)
{
    int visits = 0, reduced = 5, start = 2, bins[4] = {0}, small[4] = {0};
#pragma acc parallel num_gangs(count) copy(visits) reduction(+:reduced)
    {
        reduced = start++;
#pragma acc atomic
        visits++;
#pragma acc loop gang
        for (int i = 0; i < N; i++) { /* expect: offload */
#pragma acc atomic
            bins[i % 4]++;
        }
    }
    CHECK(visits == count && reduced == 5 + 2 * count && bins[3] == N / 4);
#pragma acc parallel loop gang(static: 2) num_gangs(3) firstprivate(start)
    for (int i = 0; i < 12; i++)
        line[i] = start++;
    CHECK(line[2] == 2 && line[5] == 3 && line[6] == 4 && line[11] == 5);
#pragma acc parallel loop reduction(+:small)
    for (int i = 0; i < N; i++) /* expect: offload */
        small[i % 4]++;
#pragma acc parallel loop
    for (int i = 0; i < N; i++) { /* expect: offload */
#pragma acc atomic
        bins[0] = bins[0] + 2 + small[1];
#pragma acc atomic
        bins[0]--;
    }
    CHECK(bins[0] == N / 4 + N * (1 + N / 4));
}

static void scratch(int n)
{
    double *work = malloc(n * sizeof *work), pair[2] = {0, 0};
    for (int j = 0; j < n; j++)
        work[j] = j;
#pragma acc parallel firstprivate(work[1:n - 1]) private(pair)
    {
#pragma acc loop
        for (int i = 0; i < N; i++) { /* expect: offload */
            pair[0] = work[2];
            work[1] = i;
            line[i] = pair[0] + work[1];
        }
    }
    CHECK(work[1] == 1 && pair[0] == 0 && line[N - 1] == N + 1);
#pragma acc parallel loop private(work[0:n])
    for (int i = 0; i < N; i++) { /* expect: offload */
        if (i == 3)
            continue;
        for (int j = 0; j < n; j++)
            work[j] = i + j;
        line[i] = work[n - 1];
    }
    CHECK(work[n - 1] == n - 1 && line[3] == 5 && line[9] == 8 + n);
    free(work);
}

static void unlisted_scratch(int n)
{
    double near[2], *far = malloc(n * sizeof *far);
#pragma acc parallel loop
    for (int i = 0; i < N; i++) { /* expect: offload */
        near[0] = i, near[1] = 0;
        for (int k = 0; k < 50 * N; k++)
            near[1] += near[0];
        line[i] = near[1];
    }
#pragma acc kernels
    for (int i = 0; i < N; i++) { /* expect: offload */
        near[0] = line[i], near[1] = 50 * N;
        line[i] = near[0] / near[1];
    }
#pragma acc parallel loop create(far[0:n])
    for (int i = 0; i < N; i++) { /* expect: host "cannot share 'far'" */
        for (int j = 0; j < n; j++)
            far[j] = line[i] + j;
        line[i] = far[n - 1];
    }
    for (int i = 0; i < N; i++)
        CHECK(line[i] == i + n - 1);
    free(far);
}

/* No clause names the pointers, and they may overlap. */
static void shift(double *to, const double *from, int n)
{
#pragma acc kernels
    for (int i = 0; i < n; i++) /* expect: offload */
        to[i] = from[i] + 1;
}

/* OpenMP finds one of the pointers, and the library the other. */
static void shift_present(double *to, const double *from, int n)
{
#pragma acc kernels present(from[0:n], to)
    for (int i = 0; i < n; i++) /* expect: offload */
        to[i] = from[i] + 1;
}

static void shift_if(double *to, const double *from, int n, int are_apart)
{
#pragma acc parallel loop if(are_apart) copyin(from[0:n]) copyout(to[0:n])
    for (int i = 0; i < n; i++) /* expect: offload */
        to[i] = from[i] + 1;
#pragma acc parallel if(are_apart) copyin(from[0:n]) copyout(to[0:n])
    {
#pragma acc loop gang
        for (int i = 0; i < n; i++) /* expect: offload */
            to[i] = from[i] + 2;
    }
}

static int tallies[2], weight = 1;

static void tally(int i)
{
#pragma acc atomic
    tallies[i % 2] += weight;
}

static void bump(int *count)
{
#pragma acc atomic
    ++*count;
}

static void lent_count(void)
{
    int count = 0;
#pragma acc parallel loop copy(count)
    for (int i = 0; i < N; i++) /* expect: offload */
        bump(&count);
#pragma acc parallel loop copy(count)
    for (int i = 0; i < N; i++) { /* expect: host "needs a lock" */
        bump(&count);
#pragma acc atomic
        count = count + 1 + i % 2;
    }
    CHECK(count == 3 * N + N / 2);
}

static void scatter(double *into, const int *order, int n)
{
#pragma acc parallel loop
    for (int i = 0; i < n; i++) /* expect: offload */
        into[order[i]] = i;
}

static void kernels(int steps)
{
    int i;
    double change = 0, *a = calloc(N, sizeof *a), *b = calloc(N, sizeof *b);
#pragma acc kernels
    {
        const double step = 1;
        for (i = 0; i < N; i++) /* expect: offload */
            line[i] = 0;
        for (int t = 0; t < steps; t++) { /* expect: host "" */
            line[0] += step;
            for (i = 1; i < N; i++) /* expect: host "line[i - 1]" */
                line[i] = line[i - 1] * line[i - 1] / (t + 1);
            change = 0;
            for (i = 0; i < N; i++) /* expect: offload */
                change += line[i];
        }
        i = 7;
#pragma acc loop seq
        for (i = 0; i < steps; i++)
            change++;
        change -= i - 7 + steps;
        for (int k = 0; k < steps; k++) { /* expect: offload */
            last = 2 * k;
            grid[0][k] = last;
        }
    }
    CHECK(change == steps * N && last == 2 * steps - 2);
    shift(b + 1, a, N - 1);
    CHECK(b[0] == 0 && b[N - 1] == 1);
#pragma acc data copy(a[0:N])
    shift(a + 1, a, N - 1);
    CHECK(a[N - 1] == N - 1);
    double *chain = calloc(1000 * N, sizeof *chain);
#pragma acc data copy(chain[0:1000 * N])
    shift_present(chain + 1, chain, 1000 * N - 1);
    CHECK(chain[1000 * N - 1] == 1000 * N - 1);
#pragma acc data copy(chain[0:2 * N])
    shift_present(chain, chain + N, N);
    CHECK(chain[0] == N + 1);
    chain[0] = 0;
    shift_if(chain + 1, chain, 1000 * N - 1, 0);
    shift_if(chain, chain + N, N, 1);
    CHECK(chain[1000 * N - 1] == 2 * (1000 * N - 1) && chain[0] == 2 * N + 2);
    free(chain);

    double *cursor = b;
#pragma acc kernels copy(b[0:N])
    {
        cursor++;
        for (i = 0; i < 3; i++) /* expect: offload */
            cursor[i] = 7;
    }
    CHECK(b[0] == 0 && b[3] == 7);
#pragma acc parallel copy(b[0:N])
    {
#pragma acc loop
        for (i = 0; i < N; i++) /* expect: offload */
            b[i] = i;
#pragma acc loop gang
        for (i = 0; i < N; i++) /* expect: offload */
            b[i] *= 2;
    }
#pragma omp parallel for
#pragma acc kernels copy(b[0:N])
    for (i = 0; i < N; i++) /* expect: offload */
        b[i]++;
#pragma acc kernels copy(b[0:N])
    {
        LOWER_ALL(b);
    }
#pragma acc loop vector
    for (i = 0; i < N; i++)
        CHECK(b[i] == 2 * i);

    int *order = malloc(N * sizeof *order);
    for (i = 0; i < N; i++)
        order[i] = N - 1 - i;
#pragma acc parallel loop
    for (i = 0; i < N; i++) /* expect: offload */
        b[order[i]] = a[i];
    CHECK(b[0] == N - 1);
    scatter(line + 1, order + 1, N - 1);
    CHECK(line[1] == N - 2 && line[N - 1] == 0);
    free(a), free(b), free(order);
}

int main(void)
{
    scalars();
    gangs(37);
    scratch(8);
    unlisted_scratch(8);
    kernels(2);
    lent_count();
    weight = 3, tallies[1] = 1;
#pragma acc parallel loop
    for (int i = 0; i < N; i++) /* expect: offload */
        tally(i);
    CHECK(tallies[1] == 1 + 3 * N / 2);
    return 0;
}
