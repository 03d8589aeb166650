// Names that a directive or a guard would change, and addresses that a private copy would.
#include <stdint.h>
#include <stdio.h>

struct cell {
    struct {
        int re[100];
    } u;
};
#define re u.re
#define max 300

static int a[max];
static const int *source[max];
static unsigned hash[1];

static void take(struct cell *cell, int *out)
{
    for (int i = 0; i < 100; i++)
        out[i] = cell->re[i] + 1;
}

int main(void)
{
    static struct cell cell;
    int i, fallback = 3, t = 0, most = 0;
    for (i = 0; i < max; i++) { // expect: parallel
        a[i] = fallback + i % 7;
        source[i] = &fallback;
    }
    printf("%d\n", source[max - 1] == &fallback);
    for (i = 0; i < max; i++) { // expect: serial
        t = i;
        source[i] = &t;
    }
    printf("%d\n", source[max - 1] == &t);
    for (i = 0; i < max; i++)
        if (a[i] > most)
            most = a[i];
    for (i = 0; i < (int)(sizeof a / sizeof a[i]); i++)
        a[i]++;
    for (uint64_t x = 0; x < 0xF000000000000000u; x += 1ull << 50) // expect: serial
        hash[0] = hash[0] * 3 + (unsigned)(x >> 40);
    i = 9;
    while (t = sizeof(struct pad { char bytes[2]; }), i--) // expect: serial
        a[i] += sizeof(struct pad { char bytes[3]; });
    take(&cell, cell.re + 0);
    printf("%d %d %u %d\n", most, a[5], hash[0], cell.re[9]);
    return 0;
}
