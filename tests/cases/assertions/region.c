/* Different members of a marked struct never meet, whatever pointers lead to them. */
#include <stdio.h>
#include <stdlib.h>

#pragma c2omp region
typedef struct Vertex {
    double rank, next_rank, pull[2];
    union {
        double real;
        long whole;
    };
    struct Vertex *link;
} Vertex;

int main(void)
{
    const int n = 500;
    Vertex *all = calloc(n, sizeof *all);
    double sum = 0;
    for (int i = 0; i < n; i++)
        all[i].rank = i, all[i].link = &all[(i * 7 + 1) % n];
    for (int i = 0; i < n; i++) /* expect: parallel */
        all[i].next_rank = all[i].link->rank + all[i].link->link->rank;
    for (int i = 0; i < n; i++) /* expect: parallel */
        all[i].pull[i % 2] = all[i].link->next_rank;
    for (int i = 0; i < n; i++) /* expect: serial */
        all[i].rank = all[i].link->rank + 1;
    for (int i = 0; i < n; i++) /* expect: serial */
        all[i].pull[0] = all[i].link->pull[i % 2] + 1;
    for (int i = 0; i < n; i++) /* expect: serial */
        all[i].real = (double)(all[i].link->whole % 7) + i;
    for (int i = 0; i < n; i++) { /* expect: serial */
        const Vertex copy = *all[i].link;
        all[i].next_rank = copy.next_rank + 1;
    }
    for (int i = 0; i < n; i++)
        sum += (all[i].rank + all[i].next_rank + all[i].pull[0] + all[i].real) * (i % 13);
    printf("%.1f\n", sum);
    free(all);
    return 0;
}
