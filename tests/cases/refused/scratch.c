// Data that looks like scratch. A private copy would lose a value, or be told from the original.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 120, M = 8 };
static int out[N], at_exit[M], seen_by_address[M], *const address = seen_by_address;

static void show(const char *name, const int *data, int count)
{
    unsigned long hash = 5381;
    while (count--)
        hash = hash * 33 + (unsigned)*data++;
    printf("%s %lu\n", name, hash);
}

static void coverage(int m)
{
    int work[2 * M] = {0};
    for (int i = 0; i < N; i++) { // expect: serial
        for (int j = 0; j < m; j += 2)
            work[j + i % 2] = i;
        out[i] = work[0] + work[1];
    }
    show("stride", out, N);
    for (int i = 0; i < N; i++) { // expect: serial
        for (int j = 0; j < (i % 9 ? m - 1 : m); j++)
            work[j] = i + j;
        out[i] = work[m - 1];
    }
    show("bound", out, N);
    for (int i = 0; i < N; i++) { // expect: serial
        for (int j = 0; j < m; j++) {
            out[i] += work[j + 1];
            work[j] = i;
            work[j + 1] = 2 * i;
            j += j == 3;
        }
    }
    show("order", out, N);
    for (int i = 0; i < N; i++) { // expect: serial
        switch (i % 3) {
        case 0:
            work[0] = i;
            break;
        case 1:
            work[0] = -i;
        }
        out[i] = work[0];
    }
    show("switch", out, N);
    for (int i = 0; i < N; i++) { // expect: serial
        memset(work, 0, m);
        work[m - 1] += i;
        out[i] = work[m - 1];
    }
    show("bytes", out, N);
    for (int i = 0; i < N; i++) { // expect: serial
        (void)(i % 7 || (work[0] = i));
        out[i] = work[0];
    }
    show("short circuit", out, N);
    for (int i = 0; i < N; i++) // expect: serial
        for (int j = 0; j < 2; j++, out[i] += work[0]) {
            if (i % 7)
                continue;
            work[0] = i;
        }
    show("continue", out, N);
}

static void parts_of_objects(void)
{
    union {
        unsigned char low;
        int all;
    } word = {0};
    struct {
        unsigned first : 4, second : 12;
    } bits = {0, 0};
    for (int i = 0; i < N; i++) { // expect: serial
        word.low = (unsigned char)i;
        out[i] = word.all;
        word.all = i << 8;
    }
    show("union", out, N);
    for (int i = 0; i < N; i++) { // expect: serial
        bits.first = i & 15;
        out[i] = bits.first + bits.second;
        bits.second = i & 255;
    }
    show("bits", out, N);
}

static void reached_another_way(void)
{
    int work[M], *alias = work + 1;
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < M; j++)
            work[j] = i * j;
        out[i] = alias[2] + (int)sizeof work + (alias - 1 == work);
    }
    show("alias", out, N);
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < M; j++)
            seen_by_address[j] = i + j;
        out[i] = seen_by_address[i % M];
    }
    show("address", address, M);
}

static void needed_later(int rounds)
{
    static int next_call[M];
    int next_round[M] = {0}, shrinking[M] = {0};
    printf("%d\n", next_call[3]);
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < M; j++)
            next_call[j] = at_exit[j] = i + j + rounds;
        out[i] = next_call[i % M] + at_exit[1];
    }
    while (rounds--) {
        printf("%d\n", next_round[2]);
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < M; j++)
                next_round[j] = i * j + rounds;
            out[i] += next_round[i % M];
        }
    }
    for (int i = 0; i < M; i++) {
        for (int j = 0; j < M - i; j++)
            shrinking[j] = i + 1;
        out[i] += shrinking[0];
    }
    show("shrinking", shrinking, M);
    show("later", out, N);
}

static int picked[M], returned[M], spare[M];

static const int *either(int i)
{
    if (i % 3)
        return returned;
    return spare;
}

static void read_through_a_choice(void)
{
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < M; j++)
            picked[j] = returned[j] = i + j;
        out[i] = picked[1] * returned[2];
    }
    for (int i = 0; i < N; i++) {
        const int *source = i % 2 ? picked : spare;
        out[i] += source[i % M] + either(i)[i % M];
    }
    show("choice", out, N);
}

static int listed[M];

static int look_up(int i)
{
    static const int *const tables[] = {listed, spare};
    return tables[i % 2][i % M];
}

static void read_through_a_static_table(void)
{
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < M; j++)
            listed[j] = i + j;
        out[i] = listed[1] * listed[2];
    }
    for (int i = 0; i < N; i++)
        out[i] += look_up(i);
    show("table", out, N);
}

static void rows_that_overlap(int **rows, int count)
{
    for (int i = 0; i < N; i++) {
        for (int r = 0; r < count; r++)
            for (int j = 0; j < M; j++)
                rows[r][j] = i + r * j;
        for (int r = 0; r < count; r++)
            out[i] += rows[r][M - 1];
    }
    show("rows", out, N);
}

static void farewell(void)
{
    printf("%d\n", at_exit[5]);
}

int main(void)
{
    atexit(farewell);
    coverage(M);
    parts_of_objects();
    reached_another_way();
    needed_later(2);
    needed_later(1);
    read_through_a_choice();
    read_through_a_static_table();
    int first[M], second[M];
    rows_that_overlap((int *[]){first, second, first}, 3);
    return 0;
}
