/* The device has memory of its own, and two counts decide when data crosses. It is C89. */
// flags: -std=gnu89 -Wdeclaration-after-statement
#include "check.h"
#include <openacc.h>

enum { N = 40 };

struct field {
    int n, halo[4];
    double *cells;
};

static double *filled(double value)
{
    double *a = malloc(N * sizeof *a);
    int i;
    for (i = 0; i < N; i++)
        a[i] = value;
    return a;
}

static void add(double *a, int first, int count, double amount)
{
    int i;
#pragma acc parallel loop present(a[first:count])
    for (i = first; i < first + count; i++)
        a[i] += amount;
}

static void counts(void)
{
    double *a = filled(1);
#pragma acc enter data copyin(a[0:N])
#pragma acc data copy(a[0:N])
    {
        add(a, 0, N, 1);
#pragma acc exit data copyout(a[0:N])
#pragma acc exit data delete(a[0:N]) finalize
        CHECK(a[0] == 1 && acc_is_present(a, N * sizeof *a));
    }
    CHECK(a[0] == 2 && !acc_is_present(a, 1));

    acc_copyin(a, N * sizeof *a);
#pragma acc enter data create(a[0:N])
#pragma acc enter data copyin(a[5:3])
    add(a, 0, N, 1);
    acc_copyout(a, N * sizeof *a);
    CHECK(a[0] == 2);
#pragma acc update self(a[3:1]) if(a[0] == 2)
#pragma acc update self(a[4:1]) if(a[0] != 2)
    CHECK(a[3] == 3 && a[4] == 2);
#pragma acc exit data copyout(a[0:N]) finalize async(1)
    CHECK(a[N - 1] == 3 && !acc_is_present(a, 1));
#pragma acc update self(a[0:N]) if_present
#pragma acc exit data delete(a[0:N])

#pragma acc data copyin(a[0:N]) copyout(a[0:N])
    add(a, 0, N, 1);
#pragma acc data copyin(a[0:N])
    add(a, 0, N, 1);
#pragma acc data no_create(a[0:N])
    CHECK(a[0] == 4 && !acc_is_present(a, 1));
#pragma acc data copyout(zero: a[0:N])
    add(a, 1, 1, 7);
    CHECK(a[0] == 0 && a[1] == 7);
    free(a);
}

static void conditions(int yes)
{
    double *a = filled(1);
#pragma acc data copyin(a[0:N])
    {
#pragma acc serial if(!yes)
        a[0] = acc_on_device(acc_device_host) + 4;
#pragma acc serial self
        a[1] = 6;
#pragma acc serial self(!yes)
        a[2] = 7;
    }
    CHECK(a[0] == 5 && a[1] == 6 && a[2] == 1);
#pragma acc data copyin(a[0:N]) if(!yes)
    CHECK(!acc_is_present(a, 1));
    free(a);
}

static void sections(int first)
{
    static int grid[6][8];
    const int fixed[3] = {1, 2, 3};
    double *a = filled(1), *b = filled(2), *end = a + N, *swap, *rows[3];
    int i, j, length = 0;
#pragma acc data copy(a[first:5], b[first:5])
    {
        first = 0;
        swap = a, a = b, b = swap;
#pragma acc parallel loop
        for (i = 10; i < 15; i++)
            a[i] += b[i];
    }
    CHECK(a[9] == 2 && a[10] == 3 && a[14] == 3 && b[10] == 1);
#pragma acc serial copyin(b[0:N]) copyout(length)
    length = (int)(end - b);
    CHECK(length == N);

#pragma acc enter data copyin(grid[2:3])
#pragma acc parallel loop collapse(2)
    for (i = 2; i < 5; i++)
        for (j = 0; j < 8; j++)
            grid[i][j] = fixed[i - 2];
#pragma acc update self(grid[2:2][1:3])
    CHECK(grid[2][1] == 1 && grid[3][3] == 2 && !grid[2][4] && !grid[3][0] && !grid[4][1]);
#pragma acc exit data delete(grid[2:3])

    rows[0] = a, rows[1] = b, rows[2] = filled(5);
#pragma acc parallel loop copy(rows[0:3][20:4])
    for (i = 0; i < 3; i++)
        rows[i][21] += i;
    CHECK(rows[0] == a && a[21] == 2 && b[21] == 2 && rows[2][21] == 7);
    free(a), free(b), free(rows[2]);
}

static void scale(struct field *f)
{
    int i;
#pragma acc parallel loop copy(f->cells[0:f->n])
    for (i = 0; i < f->n; i++)
        f->cells[i] *= 2;
}

/* No clause names the pointers. */
static void odd_to_even(double *even, const double *odd, int pairs)
{
    int i;
#pragma acc parallel loop
    for (i = 0; i < pairs; i++)
        even[2 * i] = odd[2 * i] + i;
}

static void overlaps(void)
{
    double *a = filled(1);
    int i;
    odd_to_even(a, a + 1, N / 2);
    CHECK(a[0] == 1 && a[1] == 1 && a[N - 2] == N / 2 && a[N - 1] == 1);
#pragma acc serial copyout(a[2:3]) copyin(a[0:4]) copyout(zero: a[4:2])
    a[2] = a[0] + 7, a[4] = a[3], a[0] = 9;
    CHECK(a[0] == 1 && a[2] == 8 && a[3] == 1 && a[4] == 1 && a[5] == 0);
#pragma acc data copyout(a[0:2]) copyin(a[N - 2:2], a[10:2])
    {
        CHECK(!acc_is_present(a + 5, 1));
#pragma acc parallel loop
        for (i = 0; i < 2; i++)
            a[i] = a[N - 2 + i] + a[10 + i];
    }
    CHECK(a[0] == N / 2 + 6 && a[1] == 2 && !acc_is_present(a, 1));
    free(a);
}

static void raise_between(double *p, int low, int high)
{
    int i;
#pragma acc parallel loop present(p)
    for (i = low; i < high; i++)
        p[i]++;
}

static void raise_cells(struct field *f)
{
    int i;
    double *cell;
#pragma acc parallel loop present(f->cells[0:f->n])
    for (i = 0; i < f->n; i++) {
        cell = &f->cells[i];
        ++*cell;
    }
}

static void said_present(void)
{
    struct field f = {N, {0}, 0};
    double *const a = f.cells = filled(1);
#pragma acc data copy(a[10:20])
    raise_between(a, 12, 30);
#pragma acc data copy(a[0:N])
    raise_cells(&f);
    CHECK(a[11] == 2 && a[12] == 3 && a[29] == 3 && a[30] == 2);
    free(a);
}

static void structs(void)
{
    struct field f = {N, {1, 2, 3, 4}, 0};
    struct { struct field *inner; } outer;
    double *const cells = f.cells = filled(1);
    scale(&f);
    CHECK(f.cells == cells && cells[N - 1] == 2);

#pragma acc data copy(f.cells[0:N], f)
    {
#pragma acc serial
        f.cells[0] = 9, f.n = 3;
#pragma acc update self(f)
        CHECK(f.cells == cells && f.n == 3 && cells[0] == 2);
#pragma acc update device(f)
#pragma acc serial
        f.cells[1] = 8;
        CHECK(cells[1] == 2);
    }
    CHECK(f.cells == cells && cells[0] == 9 && cells[1] == 8);

#pragma acc enter data copyin(cells[0:N])
#pragma acc enter data copyin(f) attach(f.cells)
    acc_attach((void **)&f.cells);
#pragma acc exit data detach(f.cells)
#pragma acc serial
    f.cells[2] = 7;
    CHECK(cells[2] == 2);
    acc_detach((void **)&f.cells);
#pragma acc exit data copyout(f, cells[0:N])
    CHECK(f.cells == cells && cells[2] == 7);

#pragma acc data copyin(f.halo[1:2])
#pragma acc serial
    f.n += f.halo[1], f.halo[2] = 0;
    CHECK(f.n == 5 && f.halo[2] == 3);

    outer.inner = &f;
#pragma acc serial copy(outer.inner->cells[0:N])
    outer.inner->cells[3] = outer.inner->n;
    CHECK(cells[3] == 5 && outer.inner == &f && f.cells == cells);
    free(cells);
}

static void set_first(double *twin, double value)
{
#pragma acc serial deviceptr(twin)
    twin[0] = value;
}

static int declares(double *a, int early)
{
#pragma acc declare copy(a[0:N])
    const double amount = 3;
    add(a, 0, N, amount);
    if (early)
        return a[0] == 1;
    return 0;
}

static void addresses(void)
{
    double *a = filled(1), *twin = acc_malloc(N * sizeof *twin), array[2] = {0, 0}, back;
    void *opaque;
    CHECK(declares(a, 1) && a[0] == 4);
#pragma acc data copy(a[8:4], array)
    {
#pragma acc host_data use_device(a, array)
        set_first(a + 8, 5), set_first(array, 6);
        CHECK(a[8] == 4 && acc_hostptr(acc_deviceptr(a + 9)) == a + 9);
    }
    CHECK(a[8] == 5 && array[0] == 6 && !acc_deviceptr(a));

    opaque = a;
#pragma acc data copy(a[0:N])
#pragma acc serial firstprivate(a)
    twin[0] = 2, ((double *)opaque)[1] = twin[0], a[2] = 3;
    CHECK(a[1] == 2 && a[2] == 3);

    acc_memcpy_to_device(twin, a, N * sizeof *a);
    acc_map_data(a, twin, N * sizeof *a);
#pragma acc data copy(a[0:N])
    add(a, 0, N, 1);
    acc_memcpy_from_device(&back, twin + 8, sizeof back);
    CHECK(a[8] == 5 && back == 6);
}

static void devices(void)
{
    int x = 1;
    CHECK(acc_get_device_type() == acc_device_not_host && acc_get_num_devices(acc_device_nvidia) > 1);
#pragma acc enter data copyin(x)
#pragma acc set device_num(1)
    CHECK(acc_get_device_num(acc_device_not_host) == 1 && !acc_is_present(&x, sizeof x));
    acc_set_device_type(acc_device_host);
#pragma acc serial create(x)
    x = 2;
    CHECK(x == 2);
    acc_set_device_num(0, acc_device_not_host);
#pragma acc update self(x)
    CHECK(x == 1);
#pragma acc shutdown
    CHECK(!acc_is_present(&x, sizeof x));
}

int main(void)
{
    counts();
    conditions(1);
    sections(10);
    overlaps();
    said_present();
    structs();
    addresses();
    devices();
    return 0;
}
