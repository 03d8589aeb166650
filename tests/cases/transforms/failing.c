/* Batches whose rehearsal must fail for some arguments, and others that must get none. Integers
 * make any change of order show. */
#include <stdio.h>
#include <string.h>

enum { SIZE = 512 };

static unsigned memory[SIZE];

static void mix(unsigned *x, int n, int stride)
{
    for (int half = 1; half < n; half *= 2)
        for (int i = 0; i < n; i += 2 * half)
            for (int j = i; j < i + half; j++) {
                const unsigned a = x[j * stride], b = 3 * x[(j + half) * stride];
                x[j * stride] = a + b;
                x[(j + half) * stride] = a - b;
            }
}

static void show(const char *label)
{
    unsigned hash = 0;
    for (int i = 0; i < SIZE; i++) {
        hash = hash * 31 + memory[i];
        memory[i] = (unsigned)(i * i % 23);
    }
    printf("%s %u\n", label, hash);
}

static void lines(unsigned *x, int count, int distance, int n, int stride)
{
    for (int line = 0; line < count; line++) // expect: parallel
        mix(x + line * distance, n, stride);
}

static void through_scratch(unsigned *to, const unsigned *from, unsigned *work, int count,
                            int filled)
{
    for (int line = 0; line < count; line++) { // expect: parallel
        for (int i = 0; i < filled; i++)
            work[i] = from[line * 8 + i];
        mix(work, 8, 1);
        memcpy(to + line * 8, work, 8 * sizeof *work);
    }
}

static void rows(unsigned **table, int count, int n)
{
    for (int line = 0; line < count; line++) // expect: parallel
        mix(table[line], n, 1);
}

static void by_table(unsigned *x, const unsigned *order, int count)
{
    for (int line = 0; line < count; line++) { // expect: parallel
        mix(x + line * 8, 8, 1);
        for (int i = 0; i < 8; i++)
            x[line * 8 + order[i] % 16] += 1;
    }
}

static void narrow_offset(unsigned *x, int count)
{
    for (int line = 0; line < count; line++) // expect: parallel
        mix(x + (unsigned char)(line * 8), 8, 1);
}

static void longer_at_the_end(unsigned *x, int count, int first_long)
{
    for (int line = 0; line < count; line++) // expect: parallel
        mix(x + line * 8, line >= first_long ? 16 : 8, 1);
}

static void bound_in_memory(unsigned *x, const unsigned *length, int count)
{
    for (int line = 0; line < count; line++) // expect: parallel
        mix(x + line * 8, 2 << *length % 3, 1);
}

static void sometimes_filled(unsigned *x, unsigned *work, int count)
{
    for (int line = 0; line < count; line++) { // expect: serial
        for (int i = 0; i < 8; i++)
            if (x[line * 8 + i] & 1)
                work[i] = x[line * 8 + i];
        mix(work, 8, 1);
        x[line * 8] = work[5];
    }
}

static void sometimes_spilt(unsigned *x, unsigned *work, int count)
{
    for (int line = 0; line < count; line++) { // expect: serial
        memcpy(work, x + line * 8, 8 * sizeof *x);
        mix(work, 8, 1);
        if (work[1] % 5 == 0)
            work[8] = work[2];
        x[line * 8] = work[5];
    }
}

static void leaves_early(unsigned *work, const unsigned *x)
{
    for (int i = 0; i < 8; i++) {
        if (x[i] == 4)
            return;
        work[i] = x[i];
    }
}

static void partly_filled(unsigned *x, unsigned *work, int count)
{
    for (int line = 0; line < count; line++) { // expect: serial
        leaves_early(work, x + line * 8);
        mix(work, 8, 1);
        x[line * 8] = work[5];
    }
}

static void refused(unsigned *x, unsigned *trace, int count)
{
    for (int step = 0; step < count; step++) { // expect: untouched
        mix(x, 8, 1);
        trace[step] = x[3];
    }
    for (int line = 0; line < count; line++) // expect: untouched
        mix(x + line / 2 * 8, 8, 1);
    for (int line = 0; line < count; line++) // expect: untouched
        mix(x + line * line, 8, 1);
    for (int line = 0; line < count; line++) // expect: untouched
        mix(x + line * 8 + x[line * 8] % 4, 8, 1);
    for (int line = 0; line < count; line++) { // expect: untouched
        int n = 8;
        if (x[line * 8] & 1)
            n = 16;
        mix(x + line * 8, n, 1);
    }
    for (int line = 0; line < count; line++) { // expect: untouched
        int at = 0;
        while (at < 4 && x[line * 8 + at] % 3)
            at++;
        mix(x + line * 8 + at, 8, 1);
    }
}

int main(void)
{
    unsigned *table[12], order[8] = {1, 0, 3, 2, 7, 6, 5, 4}, length = 2;
    show("start");
    for (int distance = -9; distance <= 9; distance++)
        for (int stride = 1; stride <= 13; stride += 4) {
            lines(memory + 120, 12, distance, 8, stride);
            show("lines");
        }
    for (int shift = -9; shift <= 9; shift++) {
        through_scratch(memory + 20 + shift, memory + 20, memory + 300, 12, 8);
        show("shifted");
    }
    for (int work = 10; work < 130; work += 7) {
        through_scratch(memory + 200, memory + 20, memory + work, 12, 8);
        show("scratch among the data");
    }
    through_scratch(memory, memory, memory + 300, 12, 7);
    show("scratch with a hole");
    for (int distance = 0; distance <= 9; distance++) {
        for (int i = 0; i < 12; i++)
            table[i] = memory + i * 5 % 12 * distance;
        rows(table, 12, 8);
        show("rows");
    }
    for (order[2] = 3; order[2] < 16; order[2] += 6) {
        by_table(memory, order, 12);
        show("table");
    }
    by_table(memory, memory + 40, 12);
    show("table among the data");
    narrow_offset(memory, 32);
    narrow_offset(memory, 60);
    show("wrapped");
    longer_at_the_end(memory, 12, 12);
    longer_at_the_end(memory, 12, 5);
    show("longer");
    bound_in_memory(memory, &length, 12);
    bound_in_memory(memory, memory + 50, 12);
    bound_in_memory(memory, memory + 1, 12);
    show("bound");
    sometimes_filled(memory, memory + 300, 20);
    sometimes_spilt(memory, memory + 320, 20);
    partly_filled(memory, memory + 340, 20);
    show("doubtful");
    refused(memory, memory + 400, 12);
    show("refused");
    return 0;
}
