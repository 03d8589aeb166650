/* Compares the scanning checks with their definitions, on small random tables. The holes are valid
 * names, so only HOLE_NUMBER needs filling. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "emitter/templates/checks/rows.c"

#include "emitter/templates/checks/ascend.c"
#include "emitter/templates/checks/differ.c"
#include "emitter/templates/checks/disjoint.c"
/* NOLINTEND(bugprone-suspicious-include) */

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 100000, MAX_COUNT = 9, POOL = 400 };

static unsigned long state = 1;

static long below(long limit)
{
    state = state * 1103515245 + 12345;
    return (long)(state >> 16 & 0x7fff) % limit;
}

/* Gives the answer, so that the caller can see that both occur. */
static int require(int found, int wanted, const char *scan, long round)
{
    if (found != wanted) {
        printf("%s gave %d in round %ld\n", scan, found, round);
        exit(1);
    }
    return found;
}

static int check_entries(long round)
{
    const long first = below(3), last = first + below(MAX_COUNT - 2) - 1, spread = 1 + below(40);
    const int shift = below(2) ? 0 : (int)below(8 * sizeof(HOLE_NUMBER));
    const int is_sorted = below(3) == 0;
    HOLE_NUMBER entries[MAX_COUNT];
    int differ = 1, ascend = 1;
    long i, j, value = -9;
    for (i = 0; i < MAX_COUNT; i++) {
        value = is_sorted ? value + below(5) : below(spread) - 9;
        entries[i] = (HOLE_NUMBER)((unsigned long)value << shift);
    }
    for (i = first; i <= last; i++)
        for (j = i + 1; j <= last; j++) {
            differ &= entries[i] != entries[j];
            ascend &= entries[i] <= entries[j];
        }
    require(HOLE_ASCEND(entries, first, last), ascend, "ascend", round);
    return require(HOLE_DIFFER(entries, first, last), differ, "differ", round);
}

static void fill_table(short **table, short *pool)
{
    const long step = below(2) ? below(30) : 0, start = below(60);
    long i;
    for (i = 0; i < MAX_COUNT; i++)
        table[i] = pool + 2 + (step ? start + i * step : below(POOL - 100));
}

static int meet(const HOLE_ROWS *a, long row, const HOLE_ROWS *b, long other)
{
    return HOLE_ROWS_start(a, row) < HOLE_ROWS_start(b, other) + (b->to - b->from) &&
           HOLE_ROWS_start(b, other) < HOLE_ROWS_start(a, row) + (a->to - a->from);
}

static int check_rows(long round)
{
    static short pool[POOL];
    short *one[MAX_COUNT], *two[MAX_COUNT];
    const long kind = below(3), first = below(4) - 2, their_last = below(2) ? below(6) : below(90);
    HOLE_ROWS ours, theirs;
    int apart = 1;
    long i, j;
    fill_table(one, pool);
    fill_table(two, pool);
    ours = HOLE_ROWS_of(one, below(3), below(MAX_COUNT), first, first + below(9) - 1);
    theirs = kind == 0 ? HOLE_ROWS_flat(two[0], 1, their_last)
                       : HOLE_ROWS_of(kind == 1 ? one : two, below(3), below(5), -1, their_last);
    for (i = ours.first_row; i <= ours.last_row; i++) {
        for (j = ours.first_row; j < i; j++)
            apart &= !meet(&ours, i, &ours, j);
        for (j = theirs.first_row; j <= theirs.last_row; j++)
            apart &= (kind == 1 && i == j) || !meet(&ours, i, &theirs, j);
    }
    return require(HOLE_DISJOINT(ours, theirs, kind == 1), apart, "disjoint", round);
}

int main(void)
{
    long round, differing = 0, apart = 0;
    for (round = 0; round < ROUNDS; round++) {
        differing += check_entries(round);
        apart += check_rows(round);
    }
    printf("%ld differ, %ld apart\n", differing, apart);
    return differing < ROUNDS / 10 || differing > ROUNDS - ROUNDS / 10 || apart < ROUNDS / 10 ||
           apart > ROUNDS - ROUNDS / 10;
}
