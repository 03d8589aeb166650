/* A walk over a block of rows: by strips of columns, then by bands of rows, then by diagonals. A
 * diagonal has `length` points, from (row, column) towards later rows and earlier columns. */
typedef struct {
    long c2omp_row, c2omp_column; /* prefixed, as they are read below the user's macros */
    int c2omp_length;
    long first_row, end_row, columns;
    long width; /* of a full strip */
    long strip, band, diagonal;
} HOLE_DIAGONALS;

/* The rows of a band. On a longer diagonal the processor sees a steady stride from row to row, and
 * fetches ahead into the next thread's rows, which that thread must then win back to write them. */
enum { HOLE_DIAGONALS_height = 3 };

/* Each thread gets several strips, so that the last need not wait long for its first. */
static HOLE_DIAGONALS HOLE_DIAGONALS_begin(long rows, long columns, long blocks, long block)
{
    HOLE_DIAGONALS walk;
    walk.first_row = HOLE_CUT_start(rows, blocks, block);
    walk.end_row = HOLE_CUT_start(rows, blocks, block + 1);
    walk.columns = columns;
    walk.width = (columns - 1) / (3 * blocks) + 1;
    walk.strip = -walk.width;
    walk.c2omp_row = walk.c2omp_column = walk.band = walk.diagonal = walk.c2omp_length = 0;
    return walk;
}

static __inline__ int HOLE_DIAGONALS_next_strip(HOLE_DIAGONALS *walk)
{
    walk->strip += walk->width;
    walk->band = walk->first_row;
    walk->diagonal = 0;
    return walk->strip < walk->columns;
}

static __inline__ int HOLE_DIAGONALS_next(HOLE_DIAGONALS *walk)
{
    const long width = HOLE_CUT_count(walk->columns - walk->strip, walk->width);
    const long height = HOLE_CUT_count(walk->end_row - walk->band, HOLE_DIAGONALS_height);
    const long across = HOLE_CUT_count(walk->diagonal, width - 1), down = walk->diagonal - across;
    walk->c2omp_row = walk->band + down;
    walk->c2omp_column = walk->strip + across;
    walk->c2omp_length = (int)HOLE_CUT_count(across + 1, height - down);
    if (++walk->diagonal == width + height - 1) {
        walk->band += height;
        walk->diagonal = 0;
    }
    return height > 0;
}

/* A sweep from the last row back begins on the last thread, which other loops give those rows. A
 * thread that must take several blocks has to take them in order. */
#ifdef _OPENMP
int omp_get_num_threads(void);
#define HOLE_DIAGONALS_mirror(turn, blocks) \
    (omp_get_num_threads() >= (blocks) ? (blocks) - 1 - (turn) : (turn))
#else
#define HOLE_DIAGONALS_mirror(turn, blocks) (turn)
#endif
