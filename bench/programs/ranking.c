/* ranking.c - Ranks pages by repeated products with a matrix of sparse rows. */
#include "common.h"

#include <math.h>

struct links {
    int pages;
    int *row_start, *source;
    double *weight;
};

static double spread(const struct links *web, const double *rank, double *next)
{
    double change = 0;
    /* by hand: omp parallel for reduction(+ : change) */
    for (int page = 0; page < web->pages; page++) {
        double incoming = 0;
        for (int k = web->row_start[page]; k < web->row_start[page + 1]; k++)
            incoming += web->weight[k] * rank[web->source[k]];
        next[page] = 0.15 + 0.85 * incoming;
        change += fabs(next[page] - rank[page]);
    }
    return change;
}

int main(int argc, char **argv)
{
    const int pages = argument(argc, argv, 1, 60000), rounds = argument(argc, argv, 2, 100);
    struct links web = {.pages = pages, .row_start = allocate(pages + 1, sizeof(int))};
    for (int page = 0; page < pages; page++)
        web.row_start[page + 1] = web.row_start[page] + 5 + (int)(40 * noise(1, page));
    const int links = web.row_start[pages];
    web.source = allocate(links, sizeof *web.source);
    web.weight = allocate(links, sizeof *web.weight);
    for (int k = 0; k < links; k++) {
        web.source[k] = (int)(pages * noise(2, k));
        web.weight[k] = noise(3, k) / 12;
    }
    double *rank = random_doubles(4, pages), *next = random_doubles(5, pages), moved = 0;

    const double start = now();
    for (int round = 0; round < rounds; round++) {
        moved += spread(&web, rank, next);
        moved += spread(&web, next, rank);
    }
    print_seconds_since(start);

    printf("moved %.17g\n", moved);
    PRINT_CHECKSUM(e, pages, rank[e]);
    free(web.row_start);
    free(web.source);
    free(web.weight);
    free(rank);
    free(next);
    return 0;
}
