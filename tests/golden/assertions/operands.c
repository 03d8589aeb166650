#define LIMIT 100
#define COLUMNS (g->columns)
#define CELLS g->cells
enum { MARGIN = 2 };
struct grid {
    int columns;
    double *cells, *rows[2];
};

void f(struct grid *g, int m, int size[2], int *count, int debug)
{
#pragma c2omp assume(m <= size[ 0x1 ] && !debug)
#pragma c2omp assume((2 * (m + 1) * (COLUMNS - MARGIN) < -*count) && (m) == LIMIT)
#pragma c2omp noalias(CELLS, g -> rows[0])
    for (int i = 0; i < m; i++)
        g->cells[i] = 0;
}
