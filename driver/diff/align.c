/* Picture a grid with the old lines along x and the new ones along y. A step in x deletes a line,
 * a step in y inserts one, and a diagonal step over equal lines is free. For 0, 1, 2... changes we
 * find how far a path can get along each diagonal, until one reaches the far corner. */
#include "driver/diff/align.h"

#include "support/vec.h"

#include <string.h>

typedef struct {
    size_t x, y;
    size_t free_steps; /* the diagonal run that ends here */
    size_t parent;     /* the path with one change fewer; the first has none */
    bool exists;
} Path;

typedef struct {
    Line *old, *new;
    size_t width, height;
    Arena arena;
    VEC(Path) paths; /* d + 1 of them for d changes, in order of x - y */
} Grid;

static bool lines_equal(const Line *a, const Line *b)
{
    return a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
}

static Path step(const Grid *grid, size_t parent, size_t deleted, size_t inserted)
{
    const Path *from = &grid->paths.items[parent];
    Path path = {.x = from->x + deleted, .y = from->y + inserted, .parent = parent};
    path.exists = from->exists && path.x <= grid->width && path.y <= grid->height;
    return path;
}

static void add_path(Grid *grid, Path path)
{
    while (path.exists && path.x < grid->width && path.y < grid->height &&
           lines_equal(&grid->old[path.x], &grid->new[path.y])) {
        path.x++;
        path.y++;
        path.free_steps++;
    }
    VEC_PUSH(&grid->arena, grid->paths, path);
}

static size_t progress(const Path *path)
{
    return path->exists ? path->x + path->y : 0;
}

/* Adds the paths with this many changes, and gives the one that gets furthest. */
static size_t extend_paths(Grid *grid, size_t changes)
{
    const size_t previous = grid->paths.count - changes;
    size_t best = grid->paths.count;
    for (size_t i = 0; i <= changes; i++) {
        const Path deletion = i > 0 ? step(grid, previous + i - 1, 1, 0) : (Path){0};
        const Path insertion = i < changes ? step(grid, previous + i, 0, 1) : (Path){0};
        add_path(grid, progress(&deletion) > progress(&insertion) ? deletion : insertion);
        if (progress(&VEC_LAST(grid->paths)) > progress(&grid->paths.items[best]))
            best = grid->paths.count - 1;
    }
    return best;
}

static void mark_shared(const Grid *grid, size_t last)
{
    for (const Path *path = &grid->paths.items[last];; path = &grid->paths.items[path->parent]) {
        for (size_t back = 1; back <= path->free_steps; back++)
            grid->old[path->x - back].is_shared = grid->new[path->y - back].is_shared = true;
        if (path == grid->paths.items)
            return;
    }
}

void align_lines(Line *old, size_t old_count, Line *new, size_t new_count)
{
    Grid grid = {.old = old, .new = new, .width = old_count, .height = new_count};
    while (grid.width && grid.height) {
        grid.paths.count = 0;
        add_path(&grid, (Path){.exists = true});
        size_t best = 0;
        for (size_t changes = 1; changes <= MAX_EXACT_CHANGES; changes++) {
            if (progress(&grid.paths.items[best]) == grid.width + grid.height)
                break;
            best = extend_paths(&grid, changes);
        }
        mark_shared(&grid, best);

        const Path *end = &grid.paths.items[best];
        grid.old += end->x;
        grid.width -= end->x;
        grid.new += end->y;
        grid.height -= end->y;
    }
    arena_free(&grid.arena);
}
