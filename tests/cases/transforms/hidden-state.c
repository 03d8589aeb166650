/* Transforms whose callees keep something in globals: scratch, which a rehearsal can vouch for, or
 * state that leads from one iteration to the next. */
// rehearsals: 110
#include <stdio.h>
#include <string.h>

enum { N = 8, ROWS = 20, SIZE = 400 };

static unsigned memory[SIZE], *work, *current;
static int cursor;

static void mix(unsigned *x, int n)
{
    for (int half = 1; half < n; half *= 2)
        for (int i = 0; i < n; i += 2 * half)
            for (int j = i; j < i + half; j++) {
                const unsigned a = x[j], b = 3 * x[j + half];
                x[j] = a + b;
                x[j + half] = a - b;
            }
}

static void through_static(unsigned *x)
{
    static unsigned held[N];
    memcpy(held, x, sizeof held);
    mix(held, N);
    memcpy(x, held, sizeof held);
}

/* The odd elements of the scratch must keep their values. */
static void through_global(unsigned *x)
{
    for (int i = 0; i < N; i++)
        work[2 * i] = x[i];
    for (int i = 0; i < N; i++)
        x[i] = work[2 * (N - 1 - i)];
    mix(x, N);
}

static void with_history(unsigned *x)
{
    static unsigned held[2 * N];
    memcpy(held + N, held, N * sizeof *x);
    memcpy(held, x, N * sizeof *x);
    mix(held, 2 * N);
    memcpy(x, held, N * sizeof *x);
}

static void with_first_row(unsigned *x)
{
    static int is_ready;
    static unsigned first;
    if (!is_ready)
        first = x[3];
    is_ready = 1;
    mix(x, N);
    x[0] += first;
}

static void advance(int depth)
{
    if (depth > 0) {
        advance(depth - 1);
        cursor++;
    }
}

static void mix_current(void)
{
    mix(current, N);
}

static void batches(unsigned *x, int rows)
{
    for (int r = 0; r < rows; r++) // expect: parallel
        through_static(x + r * N);
    for (int at = 300; at > 0; at -= 250) {
        work = x + at;
        for (int r = 0; r < rows; r++) // expect: parallel
            through_global(x + r * N);
    }
    for (int r = 0; r < rows; r++) // expect: untouched
        with_history(x + r * N);
    for (int r = 0; r < rows; r++) // expect: untouched
        with_first_row(x + r * N);
    for (int r = 0; r < rows; r++) { // expect: untouched
        mix(x + r * N - cursor, N);
        advance(1);
    }
    for (int r = 0; r < rows; r++) { // expect: untouched
        current = x + r * N / 2;
        mix_current();
    }
}

int main(void)
{
    unsigned hash = 0;
    for (int i = 0; i < SIZE; i++)
        memory[i] = (unsigned)(i * i % 23);
    batches(memory, ROWS);
    for (int i = 0; i < SIZE; i++)
        hash = hash * 31 + memory[i];
    printf("%u\n", hash);
    return 0;
}
