/* Random batches through one buffer. Where the rehearsal passes, enumeration must agree that the
 * iterations keep apart; and it must pass for plain rows and columns. tests/rehearsals.sh makes the
 * translation leave each answer in `last_answer`. */
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 4096, UNUSED = -1, SCRATCH = -2 };

int last_answer;
static unsigned short memory[SIZE];

typedef struct {
    int start, distance, stride;
} Lines;

static void batch(unsigned short *to, Lines out, const unsigned short *from, Lines in,
                  unsigned short *work, int count, int n)
{
    for (int line = 0; line < count; line++) {
        for (int i = 0; i < n; i++)
            work[i] = from[line * in.distance + i * in.stride];
        for (int half = 1; half < n; half *= 2)
            for (int i = 0; i < n; i += 2 * half)
                for (int j = i; j < i + half; j++) {
                    const unsigned a = work[j], b = work[j + half];
                    work[j] = (unsigned short)(a + b);
                    work[j + half] = (unsigned short)(a - b);
                }
        for (int i = 0; i < n; i++)
            to[line * out.distance + i * out.stride] = work[i];
    }
}

static int keeps_apart(Lines out, Lines in, int work, int count, int n)
{
    static int writer[SIZE];
    int is_apart = 1;
    for (int i = 0; i < SIZE; i++)
        writer[i] = i >= work && i < work + n ? SCRATCH : UNUSED;
    for (int reads = 0; reads <= 1; reads++)
        for (int at = 0; at < count * n; at++) {
            const Lines lines = reads ? in : out;
            int *owner = &writer[lines.start + at / n * lines.distance + at % n * lines.stride];
            is_apart &= *owner == UNUSED || *owner == at / n;
            if (!reads)
                *owner = at / n;
        }
    return is_apart;
}

static int between(int low, int high)
{
    return low + rand() % (high - low + 1);
}

static Lines draw_lines(void)
{
    return (Lines){between(1500, 2500), between(-40, 40), between(-20, 20)};
}

int main(void)
{
    int passed = 0, failed = 0;
    for (int trial = 0; trial < 20000; trial++) {
        const int count = between(2, 12), n = 1 << between(0, 4), is_plain = trial % 10 == 0;
        const int work = is_plain ? between(0, 99) : between(1300, 2700), pad = between(0, 3);
        const Lines rows = {2000 + pad, trial % 3 ? n + pad : -n, 1};
        const Lines columns = {2000 + pad, 1, count + pad};
        const Lines out = !is_plain ? draw_lines() : trial % 20 ? rows : columns;
        Lines in = is_plain || trial % 2 ? out : draw_lines();
        if (trial % 4 == 1)
            in.start += between(-3, 3);
        last_answer = -1;
        batch(memory + out.start, out, memory + in.start, in, memory + work, count, n);
        if (last_answer == 1 ? !keeps_apart(out, in, work, count, n) : is_plain) {
            printf("trial %d has the answer %d\n", trial, last_answer);
            return 1;
        }
        passed += last_answer == 1;
        failed += last_answer == 0;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return passed < 4000 || failed < 4000;
}
