/* A rehearsal runs the first iteration of a loop without its data, and notes the bytes that it
 * touches. A track is a number or address, with what each further iteration adds to it. */
typedef __UINTMAX_TYPE__ HOLE_REHEARSAL_word;

typedef struct {
    HOLE_REHEARSAL_word at, step;
    int root; /* that an address is derived from; from `wrapped` on, the track is not to be used */
} HOLE_REHEARSAL_track;

enum { HOLE_REHEARSAL_wrapped = 64, HOLE_REHEARSAL_line = 64 };
enum { HOLE_REHEARSAL_read, HOLE_REHEARSAL_write, HOLE_REHEARSAL_may_write, HOLE_REHEARSAL_claim };

/* What one root's tracks of one step do to a line of memory, with a bit for each byte. */
typedef struct {
    HOLE_REHEARSAL_word line, step, touched, written, surely_written;
    int root; /* 0 in an empty cell */
} HOLE_REHEARSAL_cell;

typedef struct {
    HOLE_REHEARSAL_word from, to, step;
    int is_written;
} HOLE_REHEARSAL_span;

typedef struct {
    HOLE_REHEARSAL_word origin;
    HOLE_REHEARSAL_span touched, written; /* from the first byte to the last */
    HOLE_REHEARSAL_track table;           /* the entry that a row is read from */
} HOLE_REHEARSAL_root;

typedef struct {
    const HOLE_REHEARSAL_word *given;
    const char *uses; /* of each root: ignored (-), shared (=), scratch (s) or rows (r) */
    HOLE_REHEARSAL_word last_trip;
    long rounds, touches, depth;
    int has_failed, has_loaded;
    HOLE_REHEARSAL_cell *cells; /* a hash table, at most half full */
    __SIZE_TYPE__ cell_count, mask;
    HOLE_REHEARSAL_root roots[HOLE_REHEARSAL_wrapped];
} HOLE_REHEARSAL;

static __inline__ HOLE_REHEARSAL_track HOLE_REHEARSAL_make(HOLE_REHEARSAL_word at,
                                                           HOLE_REHEARSAL_word step)
{
    HOLE_REHEARSAL_track made;
    made.at = at;
    made.step = step;
    made.root = 0;
    return made;
}

__attribute__((__unused__)) static __inline__ HOLE_REHEARSAL_track
HOLE_REHEARSAL_add(HOLE_REHEARSAL_track a, HOLE_REHEARSAL_track b)
{
    a.at += b.at;
    a.step += b.step;
    a.root |= b.root;
    return a;
}

static __inline__ HOLE_REHEARSAL_track HOLE_REHEARSAL_scale(HOLE_REHEARSAL_track a,
                                                            HOLE_REHEARSAL_word factor)
{
    a.at *= factor;
    a.step *= factor;
    return a;
}

__attribute__((__unused__)) static __inline__ HOLE_REHEARSAL_track
HOLE_REHEARSAL_subtract(HOLE_REHEARSAL_track a, HOLE_REHEARSAL_track b)
{
    return HOLE_REHEARSAL_add(a, HOLE_REHEARSAL_scale(b, (HOLE_REHEARSAL_word)-1));
}

static __inline__ HOLE_REHEARSAL_track HOLE_REHEARSAL_start(HOLE_REHEARSAL *r, int root,
                                                            HOLE_REHEARSAL_word address)
{
    HOLE_REHEARSAL_track start = HOLE_REHEARSAL_make(r->roots[root].origin = address, 0);
    start.root = root;
    return start;
}

/* Is it far from wrapping round in every iteration? Then its ends bound all its values. */
static __inline__ int HOLE_REHEARSAL_is_tame(const HOLE_REHEARSAL *r, HOLE_REHEARSAL_track a)
{
    const double travel = (double)(__INTMAX_TYPE__)a.step * (double)r->last_trip;
    return a.root < HOLE_REHEARSAL_wrapped && travel * travel < 1e34 &&
           a.at + ((HOLE_REHEARSAL_word)1 << 62) < (HOLE_REHEARSAL_word)1 << 63;
}

static __inline__ __INTMAX_TYPE__ HOLE_REHEARSAL_last(const HOLE_REHEARSAL *r,
                                                      HOLE_REHEARSAL_track a)
{
    return (__INTMAX_TYPE__)(a.at + a.step * r->last_trip);
}

__attribute__((__unused__)) static __inline__ HOLE_REHEARSAL_track
HOLE_REHEARSAL_fit(const HOLE_REHEARSAL *r, HOLE_REHEARSAL_track a, __INTMAX_TYPE__ least,
                   __INTMAX_TYPE__ greatest)
{
    const __INTMAX_TYPE__ first = (__INTMAX_TYPE__)a.at, last = HOLE_REHEARSAL_last(r, a);
    if (!HOLE_REHEARSAL_is_tame(r, a) || first < least || first > greatest || last < least ||
        last > greatest)
        a.root |= HOLE_REHEARSAL_wrapped;
    return a;
}

static __inline__ int HOLE_REHEARSAL_less(HOLE_REHEARSAL *r, HOLE_REHEARSAL_track a,
                                          HOLE_REHEARSAL_track b, int is_unsigned)
{
    const __INTMAX_TYPE__ a_first = (__INTMAX_TYPE__)a.at, a_last = HOLE_REHEARSAL_last(r, a);
    const __INTMAX_TYPE__ b_first = (__INTMAX_TYPE__)b.at, b_last = HOLE_REHEARSAL_last(r, b);
    r->has_failed |= !HOLE_REHEARSAL_is_tame(r, a) || !HOLE_REHEARSAL_is_tame(r, b) ||
                     (a_first < b_first) != (a_last < b_last) ||
                     (is_unsigned && (a_first | a_last | b_first | b_last) < 0);
    return a_first < b_first;
}

__attribute__((__unused__)) static HOLE_REHEARSAL_track
HOLE_REHEARSAL_least(HOLE_REHEARSAL *r, HOLE_REHEARSAL_track a, HOLE_REHEARSAL_track b)
{
    if ((__INTMAX_TYPE__)a.at <= (__INTMAX_TYPE__)b.at &&
        HOLE_REHEARSAL_last(r, a) <= HOLE_REHEARSAL_last(r, b))
        return HOLE_REHEARSAL_less(r, b, a, 1) ? b : a;
    return HOLE_REHEARSAL_less(r, a, b, 1) ? a : b;
}

__attribute__((__unused__)) static __inline__ __INTMAX_TYPE__
HOLE_REHEARSAL_divisor(HOLE_REHEARSAL *r, __INTMAX_TYPE__ divisor)
{
    r->has_failed |= divisor <= 0;
    return divisor > 0 ? divisor : 1;
}

/* These two fail unless the floating-point result is exact. */
__attribute__((__unused__)) static __INTMAX_TYPE__ HOLE_REHEARSAL_log2(HOLE_REHEARSAL *r,
                                                                       __INTMAX_TYPE__ power)
{
    r->has_failed |= power <= 0 || (power & (power - 1));
    return power > 0 ? __builtin_ctzll(power) : 0;
}

__attribute__((__unused__)) static __INTMAX_TYPE__ HOLE_REHEARSAL_exp2(HOLE_REHEARSAL *r,
                                                                       __INTMAX_TYPE__ exponent)
{
    r->has_failed |= exponent < 0 || exponent > 30;
    return (__INTMAX_TYPE__)1 << (exponent & 31);
}

/* Before each round of a loop and each recursive call. An arm that the program skips may not end.
 */
__attribute__((__unused__)) static __inline__ int HOLE_REHEARSAL_goes_on(HOLE_REHEARSAL *r)
{
    r->has_failed |= ++r->rounds > 1L << 28 || r->depth > 100;
    return !r->has_failed;
}

static __inline__ HOLE_REHEARSAL_cell *HOLE_REHEARSAL_find(const HOLE_REHEARSAL *r,
                                                           HOLE_REHEARSAL_word line,
                                                           HOLE_REHEARSAL_word step, int root)
{
    __SIZE_TYPE__ at = (__SIZE_TYPE__)((line ^ line >> 17) * 2654435761u >> 11) & r->mask;
    while (r->cells[at].root &&
           (r->cells[at].line != line || r->cells[at].root != root || r->cells[at].step != step))
        at = (at + 1) & r->mask;
    return &r->cells[at];
}

static int HOLE_REHEARSAL_grow(HOLE_REHEARSAL *r)
{
    HOLE_REHEARSAL_cell *old = r->cells, *cell;
    const __SIZE_TYPE__ old_size = old ? r->mask + 1 : 0, size = old ? 4 * old_size : 256;
    cell = size > 1L << 20 ? 0 : (HOLE_REHEARSAL_cell *)__builtin_calloc(size, sizeof *cell);
    if (!cell)
        return !(r->has_failed = 1);
    r->cells = cell;
    r->mask = size - 1;
    for (cell = old; old && cell < old + old_size; cell++)
        if (cell->root)
            *HOLE_REHEARSAL_find(r, cell->line, cell->step, cell->root) = *cell;
    __builtin_free(old);
    return 1;
}

static __inline__ void HOLE_REHEARSAL_widen(HOLE_REHEARSAL_span *hull, HOLE_REHEARSAL_word from,
                                            HOLE_REHEARSAL_word to)
{
    if (!hull->to || from < hull->from)
        hull->from = from;
    if (to > hull->to)
        hull->to = to;
}

__attribute__((__unused__)) static void HOLE_REHEARSAL_mark(HOLE_REHEARSAL *r,
                                                            HOLE_REHEARSAL_word from,
                                                            HOLE_REHEARSAL_word step, int root,
                                                            HOLE_REHEARSAL_word size, int kind)
{
    const HOLE_REHEARSAL_word to = from + size;
    const int use = root < HOLE_REHEARSAL_wrapped ? r->uses[root] : 0;
    r->has_failed |= !use || (use != '-' && ((from | size) >> 62 || (step && use != '=')));
    if (r->has_failed || use == '-' || !size)
        return;
    r->touches++;
    HOLE_REHEARSAL_widen(&r->roots[root].touched, from, to);
    if (kind != HOLE_REHEARSAL_read)
        HOLE_REHEARSAL_widen(&r->roots[root].written, from, to);
    while (use != 'r' && kind != HOLE_REHEARSAL_claim && from < to) {
        const HOLE_REHEARSAL_word line = from / HOLE_REHEARSAL_line;
        const HOLE_REHEARSAL_word next = (line + 1) * HOLE_REHEARSAL_line;
        const HOLE_REHEARSAL_word bytes = ~(HOLE_REHEARSAL_word)0 << from % HOLE_REHEARSAL_line &
                                          ~(HOLE_REHEARSAL_word)0 >> (to < next ? next - to : 0);
        HOLE_REHEARSAL_cell *cell;
        if (2 * r->cell_count >= r->mask && !HOLE_REHEARSAL_grow(r))
            return;
        cell = HOLE_REHEARSAL_find(r, line, step, root);
        r->cell_count += !cell->root;
        cell->line = line;
        cell->step = step;
        cell->root = root;
        cell->touched |= bytes;
        if (kind == HOLE_REHEARSAL_write)
            cell->surely_written |= bytes;
        if (kind != HOLE_REHEARSAL_read)
            cell->written |= bytes;
        else if (use == 's' && (bytes & ~cell->surely_written))
            r->has_failed = 1;
        from = next;
    }
}

__attribute__((__unused__)) static __inline__ void
HOLE_REHEARSAL_touch(HOLE_REHEARSAL *r, HOLE_REHEARSAL_track address, HOLE_REHEARSAL_word size,
                     int kind)
{
    HOLE_REHEARSAL_mark(r, address.at, address.step, address.root, size, kind);
}

/* Reads an entry of a table, unless the iteration may have overwritten it by now. */
static void HOLE_REHEARSAL_load(HOLE_REHEARSAL *r, HOLE_REHEARSAL_track address, void *entry,
                                __SIZE_TYPE__ size)
{
    int root;
    r->has_loaded = 1;
    r->has_failed |= address.root >= HOLE_REHEARSAL_wrapped || !address.root;
    for (root = 0; r->uses[root]; root++)
        r->has_failed |= address.at < r->roots[root].written.to &&
                         address.at + size > r->roots[root].written.from;
    if (!r->has_failed)
        __builtin_memcpy(entry, (const void *)(__UINTPTR_TYPE__)address.at, size);
}

/* Reads a pointer. A root's rows must all come from the same entry of their table. */
__attribute__((__unused__)) static HOLE_REHEARSAL_track
HOLE_REHEARSAL_follow(HOLE_REHEARSAL *r, HOLE_REHEARSAL_track address, int root)
{
    HOLE_REHEARSAL_track *table = &r->roots[root].table;
    __UINTPTR_TYPE__ pointer = 0;
    HOLE_REHEARSAL_load(r, address, &pointer, sizeof pointer);
    r->has_failed |= r->uses[root] == 'r' && table->root &&
                     (table->at != address.at || table->step != address.step);
    *table = address;
    return HOLE_REHEARSAL_start(r, root, pointer);
}

/* Shell's sort, by where they begin. */
static void HOLE_REHEARSAL_sort(HOLE_REHEARSAL_span *spans, __SIZE_TYPE__ count)
{
    __SIZE_TYPE__ gap = count, i, j;
    while (gap > 1)
        for (i = gap = gap < 5 ? 1 : (5 * gap - 1) / 11; i < count; i++) {
            const HOLE_REHEARSAL_span moved = spans[i];
            for (j = i; j >= gap && spans[j - gap].from > moved.from; j -= gap)
                spans[j] = spans[j - gap];
            spans[j] = moved;
        }
}

/* Lists the runs of shared bytes in the first iteration, or with no `spans` only counts them. */
static __SIZE_TYPE__ HOLE_REHEARSAL_list_runs(HOLE_REHEARSAL *r, HOLE_REHEARSAL_span *spans)
{
    __SIZE_TYPE__ count = 0, i;
    for (i = 0; r->cells && i <= r->mask; i++) {
        const HOLE_REHEARSAL_cell *cell = &r->cells[i];
        HOLE_REHEARSAL_word rest = r->uses[cell->root] == '=' ? cell->touched : 0;
        r->has_failed |= r->uses[cell->root] == 's' && cell->written != cell->surely_written;
        for (; rest; count++) {
            const HOLE_REHEARSAL_word run = rest & ~(rest + (rest & -rest));
            rest ^= run;
            if (!spans)
                continue;
            spans[count].from = cell->line * HOLE_REHEARSAL_line + __builtin_ctzll(run);
            spans[count].to = spans[count].from + __builtin_popcountll(run);
            spans[count].step = cell->step;
            spans[count].is_written = (run & cell->written) != 0;
        }
    }
    return count;
}

/* Runs that move by the same step, and fit within it together, make a slice that meets no other
 * iteration's. Each slice becomes the span that it sweeps over the whole loop. */
static __SIZE_TYPE__ HOLE_REHEARSAL_sweep(HOLE_REHEARSAL *r, HOLE_REHEARSAL_span *spans,
                                          __SIZE_TYPE__ runs)
{
    __SIZE_TYPE__ count = 0, i = 0;
    HOLE_REHEARSAL_sort(spans, runs);
    while (i < runs) {
        HOLE_REHEARSAL_span slice = spans[i];
        const int goes_back = (__INTMAX_TYPE__)slice.step < 0;
        const HOLE_REHEARSAL_word width = goes_back ? -slice.step : slice.step;
        for (i++; i < runs && spans[i].step == slice.step && spans[i].to - slice.from <= width;
             i++) {
            slice.to = spans[i].to > slice.to ? spans[i].to : slice.to;
            slice.is_written |= spans[i].is_written;
        }
        r->has_failed |= (slice.is_written && slice.to - slice.from > width) ||
                         !HOLE_REHEARSAL_is_tame(r, HOLE_REHEARSAL_make(slice.from, slice.step)) ||
                         (goes_back && width * r->last_trip > slice.from);
        *(goes_back ? &slice.from : &slice.to) += slice.step * r->last_trip;
        spans[count++] = slice;
    }
    return count;
}

/* Adds all of a root's scratch, or its part of each row. */
static __SIZE_TYPE__ HOLE_REHEARSAL_add_hulls(const HOLE_REHEARSAL *r, int number,
                                              HOLE_REHEARSAL_span *spans)
{
    const HOLE_REHEARSAL_root *root = &r->roots[number];
    const int has_rows = r->uses[number] == 'r';
    const __SIZE_TYPE__ count = !root->touched.to ? 0
                                : has_rows        ? (__SIZE_TYPE__)r->last_trip + 1
                                                  : r->uses[number] == 's';
    __SIZE_TYPE__ i;
    for (i = 0; spans && i < count; i++) {
        __UINTPTR_TYPE__ row = (__UINTPTR_TYPE__)root->origin;
        if (has_rows)
            __builtin_memcpy(
                &row, (const void *)(__UINTPTR_TYPE__)(root->table.at + i * root->table.step),
                sizeof row);
        spans[i].from = root->touched.from + (has_rows ? row - root->origin : 0);
        spans[i].to = spans[i].from + (root->touched.to - root->touched.from);
        spans[i].is_written = root->written.to != 0;
    }
    return count;
}

/* Does nothing that is written meet anything else, over all the iterations? */
static int HOLE_REHEARSAL_is_apart(HOLE_REHEARSAL *r)
{
    __SIZE_TYPE__ count = HOLE_REHEARSAL_list_runs(r, 0), i;
    HOLE_REHEARSAL_word end = 0, written_end = 0;
    HOLE_REHEARSAL_span *spans;
    int root;
    for (root = 0; r->uses[root]; root++)
        count += HOLE_REHEARSAL_add_hulls(r, root, 0);
    spans = (HOLE_REHEARSAL_span *)__builtin_calloc(count + 1, sizeof *spans);
    if (!spans)
        return 0;
    count = HOLE_REHEARSAL_sweep(r, spans, HOLE_REHEARSAL_list_runs(r, spans));
    for (root = 0; r->uses[root]; root++)
        count += HOLE_REHEARSAL_add_hulls(r, root, spans + count);
    HOLE_REHEARSAL_sort(spans, count);
    for (i = 0; i < count; i++) {
        r->has_failed |= spans[i].from < (spans[i].is_written ? end : written_end);
        end = spans[i].to > end ? spans[i].to : end;
        if (spans[i].is_written && spans[i].to > written_end)
            written_end = spans[i].to;
    }
    __builtin_free(spans);
    return !r->has_failed;
}

/* Leaves in `reach`, for each root that is scratch, the last byte of it that is touched. */
static int HOLE_REHEARSAL_run(void (*iteration)(HOLE_REHEARSAL *), const char *uses,
                              const HOLE_REHEARSAL_word *given, double least_touches, long *reach,
                              int *has_loaded)
{
    HOLE_REHEARSAL r;
    int root, is_safe;
    __builtin_memset(&r, 0, sizeof r);
    r.given = given;
    r.uses = uses;
    r.last_trip = given[0] - 1;
    iteration(&r);
    is_safe = !r.has_failed && (double)r.touches * (double)given[0] >= least_touches &&
              HOLE_REHEARSAL_is_apart(&r);
    for (root = 0; uses[root]; root++) {
        const HOLE_REHEARSAL_root *scratch = &r.roots[root];
        reach[root] = (long)(scratch->touched.to - 1 - scratch->origin);
        if (uses[root] == 's' && (!scratch->touched.to || scratch->touched.from < scratch->origin))
            is_safe = 0;
    }
    __builtin_free(r.cells);
    *has_loaded = r.has_loaded;
    return is_safe;
}
