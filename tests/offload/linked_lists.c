/* A hash table of chains, which the host changes between loops; macros follow the pointers. */
// also: serial
#include <stdio.h>
#include <stdlib.h>

#define BUCKETS 61
#define NEW(type) ((type *)calloc(1, sizeof(type)))
#define NEXT(cell) ((cell)->next)
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define FOR_CHAIN(cell, head) for (cell = (head); cell; cell = cell->next)

#pragma c2omp region
struct cell {
    int key, count;
    struct cell *next;
};

static struct cell *table[BUCKETS];
static struct cell *hits[500];
static int longest[BUCKETS];

struct cell *find(int key);

static void insert(int key)
{
    struct cell *cell = find(key);
    if (!cell) {
        cell = NEW(struct cell);
        cell->key = key;
        cell->next = table[key % BUCKETS];
        table[key % BUCKETS] = cell;
    }
    cell->count++;
}

static void drop_first(int bucket)
{
    struct cell *first = table[bucket];
    if (first) {
        table[bucket] = NEXT(first);
        free(first);
    }
}

int main(void)
{
    int round, i;
    for (round = 0; round < 4; round++) {
        long total = 0;
        for (i = 0; i < 700; i++)
            insert((i * i + round) % 997);
        drop_first(round);
        for (i = 0; i < BUCKETS; i++) { /* expect: offload */
            const struct cell *cell;
            int most = 0;
            FOR_CHAIN(cell, table[i])
            {
                most = LARGER(most, cell->count);
            }
            longest[i] = most;
        }
        table[7]->count += 1000;
        for (i = 0; i < BUCKETS; i++) { /* expect: offload */
            struct cell *cell = table[i];
            while (cell != NULL) {
                total += (*cell).count;
                cell = NEXT(cell);
            }
        }
        for (i = 0; i < 500; i++) /* expect: offload */
            hits[i] = find(2 * i);
        for (i = 0; i < 500; i += 7)
            printf("%d ", hits[i] ? hits[i]->count : -1);
        printf("%ld %d line %d\n", total, longest[5], __LINE__);
    }
    return 0;
}

struct cell *find(int key)
{
    struct cell *cell = table[key % BUCKETS];
    while (cell && cell->key != key)
        cell = cell->next;
    return cell;
}
