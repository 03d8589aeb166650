/* What is on the device. A region brings its sections there and leaves them; host code that may
 * touch them asks first. So only those bytes cross that are out of date where they are needed. */
#define HOLE_DEVICE_AT(array, index) \
    ((__UINTPTR_TYPE__)(array) + (__UINTPTR_TYPE__)(index) * sizeof *(array))
#define HOLE_DEVICE_BYTES(array, first, last) \
    HOLE_DEVICE_AT(array, first), HOLE_DEVICE_AT(array, last) + sizeof *(array)
#define HOLE_DEVICE_LEAST(a, b) ((long)(a) < (long)(b) ? (long)(a) : (long)(b))
#define HOLE_DEVICE_MOST(a, b) ((long)(a) > (long)(b) ? (long)(a) : (long)(b))
#define HOLE_DEVICE_FUNCTION __attribute__((__unused__)) static

typedef __UINTPTR_TYPE__ HOLE_DEVICE_address;

/* What host code is about to do; and the steps of a region. */
enum { HOLE_DEVICE_READS, HOLE_DEVICE_WRITES, HOLE_DEVICE_FREES, HOLE_DEVICE_HOLDS, HOLE_DEVICE_SENDS, HOLE_DEVICE_WROTE };

typedef struct {
    HOLE_DEVICE_address from, to;
    /* Only of a block, which is a range that has room on the device: */
    HOLE_DEVICE_address start; /* of the object that it is part of, or 0 if that is not known */
    int is_ours;               /* rather than part of a variable that is declared for the device */
    HOLE_DEVICE_address twin;  /* of `from` */
    long region;               /* the last that used it */
} HOLE_DEVICE_range;

/* Disjoint, and in order. */
typedef struct {
    HOLE_DEVICE_range *at;
    long count, capacity;
} HOLE_DEVICE_set;

typedef struct {
    HOLE_DEVICE_set blocks;
    HOLE_DEVICE_set valid;  /* up to date on the device */
    HOLE_DEVICE_set dirty;  /* out of date on the host */
    HOLE_DEVICE_set linked; /* pointers whose copies lead to the device's memory */
    long region, small_regions;
    int number, is_open;
} HOLE_DEVICE_table;

/* All files of the program share these. One thread has the device at a time. */
__attribute__((__weak__)) __thread HOLE_DEVICE_table HOLE_DEVICE_state;
__attribute__((__weak__)) int HOLE_DEVICE_is_taken;

/* Weak, since a build for the host alone may have none of them. */
#define HOLE_DEVICE_QUOTE(text) #text
#define HOLE_DEVICE_LABEL(prefix, name) __asm__(HOLE_DEVICE_QUOTE(prefix) #name) __attribute__((__weak__))
#define HOLE_DEVICE_IS(name) HOLE_DEVICE_LABEL(__USER_LABEL_PREFIX__, name)
int HOLE_DEVICE_level(void) HOLE_DEVICE_IS(omp_get_level);
int HOLE_DEVICE_count(void) HOLE_DEVICE_IS(omp_get_num_devices);
int HOLE_DEVICE_default(void) HOLE_DEVICE_IS(omp_get_default_device);
int HOLE_DEVICE_host(void) HOLE_DEVICE_IS(omp_get_initial_device);
void *HOLE_DEVICE_allocate(__SIZE_TYPE__, int) HOLE_DEVICE_IS(omp_target_alloc);
void HOLE_DEVICE_free(void *, int) HOLE_DEVICE_IS(omp_target_free);
int HOLE_DEVICE_has(const void *, int) HOLE_DEVICE_IS(omp_target_is_present);
int HOLE_DEVICE_associate(const void *, const void *, __SIZE_TYPE__, __SIZE_TYPE__, int)
    HOLE_DEVICE_IS(omp_target_associate_ptr);
int HOLE_DEVICE_copy(void *, const void *, __SIZE_TYPE__, __SIZE_TYPE__, __SIZE_TYPE__, int, int)
    HOLE_DEVICE_IS(omp_target_memcpy);
__SIZE_TYPE__ HOLE_DEVICE_usable(void *) HOLE_DEVICE_IS(malloc_usable_size);

/* clang takes a section that starts before its pointer only if it cannot see that. */
HOLE_DEVICE_FUNCTION long HOLE_DEVICE_below(long first)
{
    return first;
}

/* The bytes of what an allocator gave, or 0 if the C library does not tell. */
HOLE_DEVICE_FUNCTION __SIZE_TYPE__ HOLE_DEVICE_extent(HOLE_DEVICE_address start)
{
    return HOLE_DEVICE_usable && start ? HOLE_DEVICE_usable((void *)start) : 0;
}

/* The first range that ends after the address. */
HOLE_DEVICE_FUNCTION long HOLE_DEVICE_find(const HOLE_DEVICE_set *set, HOLE_DEVICE_address address)
{
    long low = 0, high = set->count;
    while (low < high) {
        const long middle = (low + high) / 2;
        if (set->at[middle].to > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Puts `count` blank ranges in the place of those from `first` up to `end`. */
HOLE_DEVICE_FUNCTION void HOLE_DEVICE_splice(HOLE_DEVICE_set *set, long first, long end, long count)
{
    if (end < set->count)
        __builtin_memmove(set->at + first + count, set->at + end,
                          (__SIZE_TYPE__)(set->count - end) * sizeof *set->at);
    set->count += first + count - end;
}

/* No step adds more than two ranges to a set, so one that begins with this cannot fail halfway. */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_reserve(void)
{
    HOLE_DEVICE_set *sets[4];
    int i;
    sets[0] = &HOLE_DEVICE_state.blocks, sets[1] = &HOLE_DEVICE_state.valid;
    sets[2] = &HOLE_DEVICE_state.dirty, sets[3] = &HOLE_DEVICE_state.linked;
    for (i = 0; i < 4; i++)
        if (sets[i]->count + 2 > sets[i]->capacity) {
            const long capacity = 2 * sets[i]->count + 16;
            void *more = __builtin_realloc(sets[i]->at, (__SIZE_TYPE__)capacity * sizeof *sets[i]->at);
            if (!more)
                return 0;
            sets[i]->at = (HOLE_DEVICE_range *)more, sets[i]->capacity = capacity;
        }
    return 1;
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_add(HOLE_DEVICE_set *set, HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    const long first = HOLE_DEVICE_find(set, from - 1);
    long end = first;
    for (; end < set->count && set->at[end].from <= to; end++) {
        from = set->at[end].from < from ? set->at[end].from : from;
        to = set->at[end].to > to ? set->at[end].to : to;
    }
    HOLE_DEVICE_splice(set, first, end, 1);
    set->at[first].from = from, set->at[first].to = to;
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_remove(HOLE_DEVICE_set *set, HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    long first = HOLE_DEVICE_find(set, from), end = first;
    HOLE_DEVICE_address low, high;
    while (end < set->count && set->at[end].from < to)
        end++;
    if (end == first)
        return;
    low = set->at[first].from, high = set->at[end - 1].to;
    HOLE_DEVICE_splice(set, first, end, (low < from) + (high > to));
    if (low < from)
        set->at[first].from = low, set->at[first++].to = from;
    if (high > to)
        set->at[first].from = to, set->at[first].to = high;
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_update(HOLE_DEVICE_address from, HOLE_DEVICE_address to, int is_to_device)
{
    const HOLE_DEVICE_set *blocks = &HOLE_DEVICE_state.blocks;
    long i = HOLE_DEVICE_find(blocks, from);
    for (; i < blocks->count && blocks->at[i].from < to; i++) {
        char *bytes = (char *)(blocks->at[i].from > from ? blocks->at[i].from : from);
        const long count = (char *)(blocks->at[i].to < to ? blocks->at[i].to : to) - bytes;
        (void)count;
        if (is_to_device) {
#ifdef _OPENMP
#pragma omp target update to(bytes[0:count])
#endif
        } else {
#ifdef _OPENMP
#pragma omp target update from(bytes[0:count])
#endif
        }
    }
}

/* Copies back what the device has changed in the range. */
HOLE_DEVICE_FUNCTION void HOLE_DEVICE_return(HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    HOLE_DEVICE_set *dirty = &HOLE_DEVICE_state.dirty;
    long i = HOLE_DEVICE_find(dirty, from);
    for (; i < dirty->count && dirty->at[i].from < to; i++)
        HOLE_DEVICE_update(dirty->at[i].from > from ? dirty->at[i].from : from,
                           dirty->at[i].to < to ? dirty->at[i].to : to, 0);
    HOLE_DEVICE_remove(dirty, from, to);
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_vacate(const HOLE_DEVICE_range *block)
{
    char *bytes = (char *)block->from;
    const long count = (long)(block->to - block->from);
    (void)bytes, (void)count;
    if (block->is_ours) {
#ifdef _OPENMP
#pragma omp target exit data map(delete: bytes[0:count])
#endif
    }
    HOLE_DEVICE_state.linked.count = 0;
}

/* Before host code that may read anything. */
HOLE_DEVICE_FUNCTION void HOLE_DEVICE_fetch(void)
{
    if (HOLE_DEVICE_state.dirty.count)
        HOLE_DEVICE_return(0, ~(HOLE_DEVICE_address)0);
}

/* Leaves the device, and whatever is there. */
HOLE_DEVICE_FUNCTION void HOLE_DEVICE_close(void)
{
    HOLE_DEVICE_table *const table = &HOLE_DEVICE_state;
    if (!table->is_open)
        return;
    while (table->blocks.count)
        HOLE_DEVICE_vacate(&table->blocks.at[--table->blocks.count]);
    __builtin_free(table->blocks.at), __builtin_free(table->valid.at);
    __builtin_free(table->dirty.at), __builtin_free(table->linked.at);
    __builtin_memset(table, 0, sizeof *table);
    __sync_lock_release(&HOLE_DEVICE_is_taken);
}

/* Before host code that may do anything. */
static __inline__ void HOLE_DEVICE_release(void)
{
    if (HOLE_DEVICE_state.is_open)
        HOLE_DEVICE_fetch(), HOLE_DEVICE_close();
}

/* Before host code that reads the bytes, or also writes them. */
HOLE_DEVICE_FUNCTION void HOLE_DEVICE_ask(HOLE_DEVICE_address from, HOLE_DEVICE_address to, int use)
{
    if (!HOLE_DEVICE_state.is_open || from >= to)
        return;
    if (!HOLE_DEVICE_reserve()) {
        HOLE_DEVICE_release();
        return;
    }
    HOLE_DEVICE_return(from, to);
    if (use == HOLE_DEVICE_WRITES) {
        HOLE_DEVICE_remove(&HOLE_DEVICE_state.valid, from, to);
        HOLE_DEVICE_remove(&HOLE_DEVICE_state.linked, from, to);
    }
}

HOLE_DEVICE_FUNCTION int HOLE_DEVICE_drop(long block, int is_wanted)
{
    HOLE_DEVICE_table *const table = &HOLE_DEVICE_state;
    const HOLE_DEVICE_range range = table->blocks.at[block];
    if (!HOLE_DEVICE_reserve())
        return 0;
    if (is_wanted)
        HOLE_DEVICE_return(range.from, range.to);
    HOLE_DEVICE_remove(&table->dirty, range.from, range.to);
    HOLE_DEVICE_remove(&table->valid, range.from, range.to);
    HOLE_DEVICE_vacate(&range);
    HOLE_DEVICE_splice(&table->blocks, block, block + 1, 0);
    return 1;
}

/* Before host code that reads, writes or frees the object that begins there.
 * A block of no known object may be part of this one. */
HOLE_DEVICE_FUNCTION void HOLE_DEVICE_ask_for_all(HOLE_DEVICE_address start, int use)
{
    const HOLE_DEVICE_set *blocks = &HOLE_DEVICE_state.blocks;
    long i = blocks->count;
    while (i-- > 0 && i < blocks->count) {
        const HOLE_DEVICE_range block = blocks->at[i];
        if (block.start && block.start != start)
            continue;
        if (use != HOLE_DEVICE_FREES)
            HOLE_DEVICE_ask(block.from, block.to, use);
        else if (!HOLE_DEVICE_drop(i, !block.start))
            HOLE_DEVICE_release();
    }
}

/* Before OpenMP maps the bytes by itself, as it does a sum. */
HOLE_DEVICE_FUNCTION void HOLE_DEVICE_give_up(HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    const HOLE_DEVICE_set *blocks = &HOLE_DEVICE_state.blocks;
    const long i = HOLE_DEVICE_find(blocks, from);
    while (i < blocks->count && blocks->at[i].from < to)
        if (!HOLE_DEVICE_drop(i, 1))
            HOLE_DEVICE_release();
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_bury(HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    if (HOLE_DEVICE_state.is_open && HOLE_DEVICE_reserve())
        HOLE_DEVICE_remove(&HOLE_DEVICE_state.dirty, from, to);
    HOLE_DEVICE_give_up(from, to);
}

/* Does this file's code run on a device, and one with memory of its own? */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_is_apart(void)
{
    int mark = 1;
#ifdef _OPENMP
    if (HOLE_DEVICE_allocate && HOLE_DEVICE_count && HOLE_DEVICE_count() > 0) {
        mark = 0;
#pragma omp target map(alloc: mark)
        mark = 1;
    }
#endif
    return !mark;
}

enum { HOLE_DEVICE_MOST_SMALL = 64 }; /* regions in a row */

/* Begins a region. A small one is worth its launch only beside large ones, whose data it shares. */
static __inline__ int HOLE_DEVICE_open(int is_large)
{
    static int asked_of = -1, is_apart;
    HOLE_DEVICE_table *const table = &HOLE_DEVICE_state;
    if (!is_large && !(table->is_open && table->small_regions < HOLE_DEVICE_MOST_SMALL))
        return 0;
    if (!HOLE_DEVICE_allocate || !HOLE_DEVICE_level || HOLE_DEVICE_level() ||
        (!table->is_open && __sync_lock_test_and_set(&HOLE_DEVICE_is_taken, 1)))
        return 0;
    table->is_open = 1;
    table->number = HOLE_DEVICE_default();
    table->small_regions = is_large ? 0 : table->small_regions + 1;
    table->region++;
    if (asked_of != table->number)
        asked_of = table->number, is_apart = HOLE_DEVICE_is_apart();
    return is_apart;
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_move(HOLE_DEVICE_address to, HOLE_DEVICE_address from, long count)
{
    long i;
#ifdef _OPENMP
#pragma omp target teams distribute parallel for firstprivate(to, from, count)
#endif
    for (i = 0; i < count; i++)
        ((char *)to)[i] = ((const char *)from)[i];
}

HOLE_DEVICE_FUNCTION HOLE_DEVICE_address HOLE_DEVICE_look_up(char *bytes)
{
    HOLE_DEVICE_address twin = 0;
#ifdef _OPENMP
#pragma omp target data use_device_ptr(bytes)
#endif
    twin = (HOLE_DEVICE_address)bytes;
    return twin;
}

/* Maps the block in the place of `count` old ones, whose contents wait elsewhere on the device.
 * A map that finds no memory would end the program, so that much is asked for first. */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_map(const HOLE_DEVICE_range *block, const HOLE_DEVICE_range *old, long count)
{
    const int number = HOLE_DEVICE_state.number;
    const long size = (long)(block->to - block->from), span = count ? (long)(old[count - 1].to - old->from) : 0;
    char *bytes = (char *)block->from;
    void *kept = count ? HOLE_DEVICE_allocate((__SIZE_TYPE__)span, number) : 0;
    void *trial = kept || !count ? HOLE_DEVICE_allocate((__SIZE_TYPE__)size, number) : 0;
    long i;
    if (trial) {
        HOLE_DEVICE_free(trial, number);
        for (i = 0; i < count; i++) {
            HOLE_DEVICE_move((HOLE_DEVICE_address)kept + (old[i].from - old->from), old[i].twin,
                             (long)(old[i].to - old[i].from));
            HOLE_DEVICE_vacate(&old[i]);
        }
#ifdef _OPENMP
#pragma omp target enter data map(alloc: bytes[0:size])
#endif
        if (count)
            HOLE_DEVICE_move(HOLE_DEVICE_look_up(bytes) + (old->from - block->from), (HOLE_DEVICE_address)kept, span);
    }
    if (kept)
        HOLE_DEVICE_free(kept, number);
    return trial != 0;
}

/* Makes one block of the bytes and of all blocks that they meet, whose contents move within the
 * device. One that is far larger than what is asked for is given up instead, or a window that slides
 * over an array would have all that it has passed moved again at each step. */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_room(HOLE_DEVICE_address start, HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    HOLE_DEVICE_table *const table = &HOLE_DEVICE_state;
    HOLE_DEVICE_set *const blocks = &table->blocks;
    HOLE_DEVICE_range block;
    long first = HOLE_DEVICE_find(blocks, from), end = first;
    int is_declared = 0;
    if (!table->is_open || !from || from >= to || !HOLE_DEVICE_reserve())
        return 0;
    if (first < blocks->count && blocks->at[first].from <= from && to <= blocks->at[first].to) {
        blocks->at[first].region = table->region;
        blocks->at[first].start = blocks->at[first].start == start ? start : 0;
        return 1;
    }
    block.from = from, block.to = to, block.start = start, block.region = table->region;
    while (end < blocks->count && blocks->at[end].from < to) {
        const HOLE_DEVICE_range old = blocks->at[end];
        if (old.region != table->region && (old.to - old.from) / 8 > to - from) {
            if (!HOLE_DEVICE_drop(end, 1))
                return 0;
            continue;
        }
        block.from = old.from < block.from ? old.from : block.from;
        block.to = old.to > block.to ? old.to : block.to;
        block.start = old.start == block.start ? start : 0;
        is_declared |= !old.is_ours;
        end++;
    }
    block.is_ours = !is_declared && (end > first || !HOLE_DEVICE_has((void *)from, table->number));
    if (block.is_ours && !HOLE_DEVICE_map(&block, blocks->at + first, end - first))
        return 0;
    block.twin = HOLE_DEVICE_look_up((char *)block.from);
    HOLE_DEVICE_splice(blocks, first, end, 1);
    blocks->at[first] = block;
    return 1;
}

/* Copies to the device what is out of date there. */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_bring(HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    HOLE_DEVICE_set *const valid = &HOLE_DEVICE_state.valid;
    HOLE_DEVICE_address done = from;
    long i = HOLE_DEVICE_find(valid, from);
    if (from >= to || !HOLE_DEVICE_reserve())
        return from >= to;
    for (; i < valid->count && valid->at[i].from < to; done = valid->at[i++].to)
        if (done < valid->at[i].from)
            HOLE_DEVICE_update(done, valid->at[i].from, 1);
    if (done < to)
        HOLE_DEVICE_update(done, to, 1);
    HOLE_DEVICE_add(valid, from, to);
    HOLE_DEVICE_remove(&HOLE_DEVICE_state.linked, from, to);
    return 1;
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_note(HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    if (from >= to)
        return;
    if (!HOLE_DEVICE_reserve()) { /* as the sets cannot say what is where, both sides get all */
        HOLE_DEVICE_update(from, to, 0);
        return;
    }
    HOLE_DEVICE_add(&HOLE_DEVICE_state.valid, from, to);
    HOLE_DEVICE_add(&HOLE_DEVICE_state.dirty, from, to);
    HOLE_DEVICE_remove(&HOLE_DEVICE_state.linked, from, to);
}

HOLE_DEVICE_FUNCTION HOLE_DEVICE_address HOLE_DEVICE_load(HOLE_DEVICE_address slot)
{
    HOLE_DEVICE_address pointer;
    __builtin_memcpy(&pointer, (const void *)slot, sizeof pointer);
    return pointer;
}

/* What a pointer becomes on the device, if the byte `offset` from it has room there. */
HOLE_DEVICE_FUNCTION HOLE_DEVICE_address HOLE_DEVICE_twin(HOLE_DEVICE_address pointer, HOLE_DEVICE_address offset)
{
    const HOLE_DEVICE_set *blocks = &HOLE_DEVICE_state.blocks;
    const HOLE_DEVICE_range *block = &blocks->at[HOLE_DEVICE_find(blocks, pointer + offset)];
    return block->twin + (pointer - block->from);
}

/* Makes the device's copies of the pointers in a range lead to its own memory. No region writes a
 * pointer, so the host's stay right. What a pointer becomes depends on the block that it is to lead
 * to, so a link is known again by its offset. */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_translate(HOLE_DEVICE_address from, HOLE_DEVICE_address to, HOLE_DEVICE_address offset)
{
    HOLE_DEVICE_table *const table = &HOLE_DEVICE_state;
    const long known = HOLE_DEVICE_find(&table->linked, from);
    HOLE_DEVICE_address *twins, slot;
    long at;
    int has_failed, is_known = known < table->linked.count && table->linked.at[known].from <= from &&
                               to <= table->linked.at[known].to;
    for (slot = from; is_known && slot < to && table->linked.at[known].twin != offset; slot += sizeof slot)
        is_known = HOLE_DEVICE_twin(HOLE_DEVICE_load(slot), offset) ==
                   HOLE_DEVICE_twin(HOLE_DEVICE_load(slot), table->linked.at[known].twin);
    if (is_known)
        return 1;
    twins = (HOLE_DEVICE_address *)__builtin_malloc(to - from);
    if (!twins || !HOLE_DEVICE_reserve()) {
        __builtin_free(twins);
        return 0;
    }
    for (slot = from; slot < to; slot += sizeof slot)
        twins[(slot - from) / sizeof slot] = HOLE_DEVICE_twin(HOLE_DEVICE_load(slot), offset);
    has_failed = HOLE_DEVICE_copy((void *)HOLE_DEVICE_twin(from, 0), twins, to - from, 0, 0,
                                  table->number, HOLE_DEVICE_host());
    __builtin_free(twins);
    HOLE_DEVICE_remove(&table->valid, from, to);
    HOLE_DEVICE_remove(&table->dirty, from, to);
    HOLE_DEVICE_remove(&table->linked, from, to);
    at = HOLE_DEVICE_find(&table->linked, from);
    HOLE_DEVICE_splice(&table->linked, at, at, 1);
    table->linked.at[at].from = from, table->linked.at[at].to = to, table->linked.at[at].twin = offset;
    return !has_failed;
}

/* Takes a step for the same bytes of each row of a table. Rows that follow each other in memory go
 * as one. */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_rows(int step, HOLE_DEVICE_address slot, HOLE_DEVICE_address end,
    HOLE_DEVICE_address offset, HOLE_DEVICE_address end_offset)
{
    int is_well = 1;
    while (slot < end && is_well && HOLE_DEVICE_state.is_open) {
        const HOLE_DEVICE_address from = HOLE_DEVICE_load(slot) + offset;
        HOLE_DEVICE_address to = from;
        for (; slot < end && HOLE_DEVICE_load(slot) + offset == to; slot += sizeof slot)
            to += end_offset - offset;
        if (step == HOLE_DEVICE_HOLDS)
            is_well = HOLE_DEVICE_room(0, from, to);
        else if (step == HOLE_DEVICE_SENDS)
            is_well = HOLE_DEVICE_bring(from, to);
        else if (step == HOLE_DEVICE_WROTE)
            HOLE_DEVICE_note(from, to);
        else
            HOLE_DEVICE_ask(from, to, step);
    }
    return is_well;
}

/* Is a declared variable still to be tied to its copy? clang does not do that for a static one. */
HOLE_DEVICE_FUNCTION int HOLE_DEVICE_is_loose(int *tied_on, HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    const int number = HOLE_DEVICE_state.number;
    if (*tied_on == number)
        return 0;
    *tied_on = number;
    HOLE_DEVICE_give_up(from, to);
    return !HOLE_DEVICE_has((void *)from, number);
}

HOLE_DEVICE_FUNCTION void HOLE_DEVICE_fasten(HOLE_DEVICE_address twin, HOLE_DEVICE_address from, HOLE_DEVICE_address to)
{
    if (HOLE_DEVICE_associate((void *)from, (void *)twin, to - from, 0, HOLE_DEVICE_default()))
        __builtin_trap();
}

#ifdef _OPENMP
#define HOLE_DEVICE_DECLARED(variable) \
    HOLE_DEVICE_FUNCTION int HOLE_DEVICE_tie_##variable(void) \
    { \
        static int c2omp_tied_on = -1; \
        HOLE_DEVICE_address c2omp_twin = 0; \
        if (HOLE_DEVICE_is_loose(&c2omp_tied_on, HOLE_DEVICE_BYTES(&variable, 0, 0))) { \
            _Pragma("omp target map(c2omp_twin)") \
            c2omp_twin = (HOLE_DEVICE_address)&variable; \
            HOLE_DEVICE_fasten(c2omp_twin, HOLE_DEVICE_BYTES(&variable, 0, 0)); \
        } \
        return 1; \
    }
#else
#define HOLE_DEVICE_DECLARED(variable) \
    HOLE_DEVICE_FUNCTION int HOLE_DEVICE_tie_##variable(void) { return 0; }
#endif

/* A region opens, holds all its sections, sends those that it needs, links its pointers, runs, and
 * says what it wrote. */
#define HOLE_DEVICE_hold(start, array, first, last) \
    HOLE_DEVICE_room((HOLE_DEVICE_address)(start), HOLE_DEVICE_BYTES(array, first, last))
#define HOLE_DEVICE_send(array, first, last) HOLE_DEVICE_bring(HOLE_DEVICE_BYTES(array, first, last))
#define HOLE_DEVICE_link(table, first_row, last_row, first) \
    HOLE_DEVICE_translate(HOLE_DEVICE_BYTES(table, first_row, last_row), \
                          (HOLE_DEVICE_address)(first) * sizeof **(table))
#define HOLE_DEVICE_wrote(array, first, last) HOLE_DEVICE_note(HOLE_DEVICE_BYTES(array, first, last))

/* Host code says what it is about to do. */
#define HOLE_DEVICE_read(array, first, last) HOLE_DEVICE_ask(HOLE_DEVICE_BYTES(array, first, last), HOLE_DEVICE_READS)
#define HOLE_DEVICE_write(array, first, last) HOLE_DEVICE_ask(HOLE_DEVICE_BYTES(array, first, last), HOLE_DEVICE_WRITES)
#define HOLE_DEVICE_discard(array, first, last) HOLE_DEVICE_bury(HOLE_DEVICE_BYTES(array, first, last))
#define HOLE_DEVICE_evict(array, first, last) HOLE_DEVICE_give_up(HOLE_DEVICE_BYTES(array, first, last))
#define HOLE_DEVICE_read_all(start) HOLE_DEVICE_ask_for_all((HOLE_DEVICE_address)(start), HOLE_DEVICE_READS)
#define HOLE_DEVICE_write_all(start) HOLE_DEVICE_ask_for_all((HOLE_DEVICE_address)(start), HOLE_DEVICE_WRITES)
#define HOLE_DEVICE_forget(start) HOLE_DEVICE_ask_for_all((HOLE_DEVICE_address)(start), HOLE_DEVICE_FREES)

#define HOLE_DEVICE_ROWS(step, table, first_row, last_row, first, last) \
    HOLE_DEVICE_rows(step, HOLE_DEVICE_BYTES(table, first_row, last_row), \
                     (HOLE_DEVICE_address)(first) * sizeof **(table), \
                     ((HOLE_DEVICE_address)(last) + 1) * sizeof **(table))
#define HOLE_DEVICE_read_rows(t, a, b, c, d) (void)HOLE_DEVICE_ROWS(HOLE_DEVICE_READS, t, a, b, c, d)
#define HOLE_DEVICE_write_rows(t, a, b, c, d) (void)HOLE_DEVICE_ROWS(HOLE_DEVICE_WRITES, t, a, b, c, d)
#define HOLE_DEVICE_hold_rows(t, a, b, c, d) HOLE_DEVICE_ROWS(HOLE_DEVICE_HOLDS, t, a, b, c, d)
#define HOLE_DEVICE_send_rows(t, a, b, c, d) HOLE_DEVICE_ROWS(HOLE_DEVICE_SENDS, t, a, b, c, d)
#define HOLE_DEVICE_wrote_rows(t, a, b, c, d) (void)HOLE_DEVICE_ROWS(HOLE_DEVICE_WROTE, t, a, b, c, d)
