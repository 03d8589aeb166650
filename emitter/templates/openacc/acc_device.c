/* OpenACC's data environment. It counts references of two kinds and OpenMP of one, so a table of our
 * own decides what is present and when it crosses. OpenMP's only gives each entry its room, where
 * the `map` clauses of regions find it. */
#define HOLE_ACC_FUNCTION __attribute__((__unused__)) static

/* Weak, since a build for the host alone may have none of them. */
#define HOLE_ACC_QUOTE(text) #text
#define HOLE_ACC_LABEL(prefix, name) __asm__(HOLE_ACC_QUOTE(prefix) #name) __attribute__((__weak__))
#define HOLE_ACC_IS(name) HOLE_ACC_LABEL(__USER_LABEL_PREFIX__, name)
int HOLE_ACC_omp_count(void) HOLE_ACC_IS(omp_get_num_devices);
int HOLE_ACC_omp_default(void) HOLE_ACC_IS(omp_get_default_device);
void HOLE_ACC_omp_choose(int) HOLE_ACC_IS(omp_set_default_device);
int HOLE_ACC_omp_host(void) HOLE_ACC_IS(omp_get_initial_device);
void *HOLE_ACC_omp_allocate(__SIZE_TYPE__, int) HOLE_ACC_IS(omp_target_alloc);
void HOLE_ACC_omp_free(void *, int) HOLE_ACC_IS(omp_target_free);
int HOLE_ACC_omp_has(const void *, int) HOLE_ACC_IS(omp_target_is_present);
int HOLE_ACC_omp_tie(const void *, const void *, __SIZE_TYPE__, __SIZE_TYPE__, int)
    HOLE_ACC_IS(omp_target_associate_ptr);
int HOLE_ACC_omp_untie(const void *, int) HOLE_ACC_IS(omp_target_disassociate_ptr);
int HOLE_ACC_omp_copy(void *, const void *, __SIZE_TYPE__, __SIZE_TYPE__, __SIZE_TYPE__, int, int)
    HOLE_ACC_IS(omp_target_memcpy);
extern void *HOLE_ACC_stderr HOLE_ACC_IS(stderr);
__SIZE_TYPE__ HOLE_ACC_usable(void *) HOLE_ACC_IS(malloc_usable_size);
int HOLE_ACC_print(void *, const char *, ...) HOLE_ACC_IS(fprintf);
void HOLE_ACC_stop(int) HOLE_ACC_IS(exit) __attribute__((__noreturn__));

typedef __UINTPTR_TYPE__ HOLE_ACC_address;

/* What a clause does is a sum of these. */
enum {
    HOLE_ACC_CREATE = 0, HOLE_ACC_DELETE = 0,
    HOLE_ACC_COPYIN = 1, HOLE_ACC_DEVICE = 1,
    HOLE_ACC_COPYOUT = 2, HOLE_ACC_SELF = 2,
    HOLE_ACC_COPY = 3,
    HOLE_ACC_PRESENT = 4,
    HOLE_ACC_NO_CREATE = 8, HOLE_ACC_IF_PRESENT = 8,
    HOLE_ACC_ATTACH = 16, HOLE_ACC_DETACH = 16,
    HOLE_ACC_ZERO = 32, HOLE_ACC_FINALIZE = 64, HOLE_ACC_IMPLICIT = 128,
    HOLE_ACC_MAY_END = 256 /* a pointer that is never followed may lead to the end of an array */
};

/* One `[first:count]`. It is indirect if what it subscripts is a pointer. */
typedef struct {
    long first, count;
    HOLE_ACC_address stride;
    int is_indirect;
} HOLE_ACC_axis;

/* What a clause names. A variable is an array of one. A *piece* is an item that lies in one block. */
typedef struct {
    const char *name, *function;
    HOLE_ACC_address base, slot;     /* if `base` is a pointer's value, where that pointer lies */
    HOLE_ACC_address room, room_end; /* the struct that it is a member of, if any */
    int rank;
    HOLE_ACC_axis axes[6];
} HOLE_ACC_item;

/* Bytes that are present; or a pointer that is attached, `dynamic` times, and is `twin` there. */
typedef struct {
    HOLE_ACC_address from, to, twin;
    HOLE_ACC_address room, room_end; /* what OpenMP has mapped for it */
    long structured, dynamic;
    long maker;   /* the serial number of the region that made it */
    int is_fixed; /* by `declare` or acc_map_data(): no count ends it */
} HOLE_ACC_entry;

/* Disjoint, and in order. */
typedef struct {
    HOLE_ACC_entry *at;
    long count, capacity;
} HOLE_ACC_set;

/* A global of a `declare` directive. */
typedef struct HOLE_ACC_global {
    struct HOLE_ACC_global *next;
    HOLE_ACC_address (*find_twin)(void);
    HOLE_ACC_address from, to;
    int is_linked; /* present only while a data clause says so */
} HOLE_ACC_global;

typedef struct HOLE_ACC_device {
    struct HOLE_ACC_device *next;
    int number, is_apart;
    HOLE_ACC_set present, attached;
    HOLE_ACC_set allocated; /* by acc_malloc(), at addresses of the device's */
    HOLE_ACC_global *globals; /* those that `present` has been told of */
} HOLE_ACC_device;

/* All files of the program share these. */
__attribute__((__weak__)) HOLE_ACC_device *HOLE_ACC_devices;
__attribute__((__weak__)) HOLE_ACC_global *HOLE_ACC_globals;
__attribute__((__weak__)) long HOLE_ACC_regions_begun;
__attribute__((__weak__)) int HOLE_ACC_is_locked;
__attribute__((__weak__)) __thread acc_device_t HOLE_ACC_chosen_type;

HOLE_ACC_FUNCTION void HOLE_ACC_unlock(void)
{
    __sync_lock_release(&HOLE_ACC_is_locked);
}

HOLE_ACC_FUNCTION void HOLE_ACC_lock(void)
{
    while (__sync_lock_test_and_set(&HOLE_ACC_is_locked, 1))
        continue;
}

__attribute__((__noreturn__)) HOLE_ACC_FUNCTION void HOLE_ACC_fail(const HOLE_ACC_item *item, const char *fault)
{
    HOLE_ACC_unlock();
    if (HOLE_ACC_print && &HOLE_ACC_stderr && item)
        HOLE_ACC_print(HOLE_ACC_stderr, "OpenACC error in %s(): %s %s\n", item->function, item->name, fault);
    else if (HOLE_ACC_print && &HOLE_ACC_stderr)
        HOLE_ACC_print(HOLE_ACC_stderr, "OpenACC error: %s\n", fault);
    HOLE_ACC_stop(1);
}

HOLE_ACC_FUNCTION void *HOLE_ACC_resize(void *old, long count, __SIZE_TYPE__ size)
{
    void *const resized = __builtin_realloc(old, (__SIZE_TYPE__)count * size);
    if (!resized)
        HOLE_ACC_fail(0, "out of memory");
    return resized;
}

/* The first entry that ends after the address. */
HOLE_ACC_FUNCTION long HOLE_ACC_search(const HOLE_ACC_set *set, HOLE_ACC_address address)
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

/* The first entry that has any of the bytes; if there are none, that has their address. */
HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_find(const HOLE_ACC_set *set, HOLE_ACC_address from, HOLE_ACC_address to)
{
    const long i = HOLE_ACC_search(set, from);
    return i < set->count && set->at[i].from < to + (from == to) ? &set->at[i] : 0;
}

HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_insert(HOLE_ACC_set *set, HOLE_ACC_address from, HOLE_ACC_address to)
{
    const long i = HOLE_ACC_search(set, from);
    if (set->count == set->capacity) {
        set->capacity = 2 * set->count + 16;
        set->at = (HOLE_ACC_entry *)HOLE_ACC_resize(set->at, set->capacity, sizeof *set->at);
    }
    __builtin_memmove(set->at + i + 1, set->at + i, (__SIZE_TYPE__)(set->count++ - i) * sizeof *set->at);
    __builtin_memset(set->at + i, 0, sizeof *set->at);
    set->at[i].from = from, set->at[i].to = to;
    return set->at + i;
}

HOLE_ACC_FUNCTION void HOLE_ACC_erase(HOLE_ACC_set *set, HOLE_ACC_entry *entry)
{
    __builtin_memmove(entry, entry + 1, (__SIZE_TYPE__)(set->at + --set->count - entry) * sizeof *entry);
}

/* Does this file's code run on the default device, and has that memory of its own? */
HOLE_ACC_FUNCTION int HOLE_ACC_probe(void)
{
    int mark = 0;
#ifdef _OPENMP
#pragma omp target map(alloc: mark)
#endif
    mark = 1;
    return !mark;
}

/* clang does not tell OpenMP's table of a static global. */
HOLE_ACC_FUNCTION void HOLE_ACC_learn(HOLE_ACC_device *device, const HOLE_ACC_global *global)
{
    const HOLE_ACC_address twin = global->find_twin();
    if (!HOLE_ACC_omp_has((void *)global->from, device->number))
        HOLE_ACC_omp_tie((void *)global->from, (void *)twin, global->to - global->from, 0, device->number);
    if (!global->is_linked && !HOLE_ACC_find(&device->present, global->from, global->to)) {
        HOLE_ACC_entry *const entry = HOLE_ACC_insert(&device->present, global->from, global->to);
        entry->twin = twin, entry->is_fixed = 1;
    }
}

/* OpenMP's default device; or 0, if the host stands in for it. */
HOLE_ACC_FUNCTION HOLE_ACC_device *HOLE_ACC_default_device(void)
{
    HOLE_ACC_device *device;
    const HOLE_ACC_global *global;
    int number;
    if (!HOLE_ACC_omp_allocate || !HOLE_ACC_omp_count || HOLE_ACC_omp_count() <= 0)
        return 0;
    number = HOLE_ACC_omp_default();
    HOLE_ACC_lock();
    for (device = HOLE_ACC_devices; device && device->number != number;)
        device = device->next;
    if (!device) {
        device = (HOLE_ACC_device *)HOLE_ACC_resize(0, 1, sizeof *device);
        __builtin_memset(device, 0, sizeof *device);
        device->number = number, device->is_apart = HOLE_ACC_probe();
        device->next = HOLE_ACC_devices, HOLE_ACC_devices = device;
    }
    for (global = HOLE_ACC_globals; device->is_apart && global != device->globals; global = global->next)
        HOLE_ACC_learn(device, global);
    device->globals = HOLE_ACC_globals;
    HOLE_ACC_unlock();
    return device->is_apart ? device : 0;
}

/* 0 for the host, where all data is present and is its own copy. */
HOLE_ACC_FUNCTION HOLE_ACC_device *HOLE_ACC_current(void)
{
    return HOLE_ACC_chosen_type == acc_device_host ? 0 : HOLE_ACC_default_device();
}

#ifdef _OPENMP
#define HOLE_ACC_DECLARE(variable, linked) \
    static HOLE_ACC_address HOLE_ACC_twin_of_##variable(void) \
    { \
        __UINTPTR_TYPE__ c2omp_twin = 0; \
        _Pragma("omp target map(c2omp_twin)") \
        c2omp_twin = (__UINTPTR_TYPE__)&variable; \
        return c2omp_twin; \
    } \
    __attribute__((__constructor__)) static void HOLE_ACC_declare_##variable(void) \
    { \
        static HOLE_ACC_global c2omp_global; \
        HOLE_ACC_enrol(&c2omp_global, HOLE_ACC_twin_of_##variable, (HOLE_ACC_address)&variable, sizeof variable, linked); \
    }
#else
#define HOLE_ACC_DECLARE(variable, linked)
#endif
HOLE_ACC_FUNCTION void HOLE_ACC_enrol(HOLE_ACC_global *global, HOLE_ACC_address (*find_twin)(void),
    HOLE_ACC_address from, HOLE_ACC_address size, int is_linked)
{
    global->find_twin = find_twin, global->from = from, global->to = from + size, global->is_linked = is_linked;
    HOLE_ACC_lock();
    global->next = HOLE_ACC_globals, HOLE_ACC_globals = global;
    HOLE_ACC_unlock();
}

/* The item with one more axis. */
HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_cut(HOLE_ACC_item item, long first, long count, HOLE_ACC_address stride,
    int is_indirect)
{
    HOLE_ACC_axis *const axis = &item.axes[item.rank++];
    axis->first = first, axis->count = count > 0 ? count : 0, axis->stride = stride, axis->is_indirect = is_indirect;
    return item;
}

HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_at(const char *name, const char *function, HOLE_ACC_address base,
    HOLE_ACC_address slot)
{
    HOLE_ACC_item item;
    __builtin_memset(&item, 0, sizeof item);
    item.name = name, item.function = function, item.base = base, item.slot = slot;
    return item;
}

/* x */
#define HOLE_ACC_WHOLE(x) \
    HOLE_ACC_cut(HOLE_ACC_at(#x, __extension__ __func__, (HOLE_ACC_address)&(x), 0), 0, 1, sizeof(x), 0)

/* array[first:count] */
#define HOLE_ACC_PART(array, first, count) \
    HOLE_ACC_cut(HOLE_ACC_at(#array, __extension__ __func__, (HOLE_ACC_address)(array), 0), \
                 (long)(first), (long)(count), sizeof *(array), 0)

/* pointer[first:count], where the pointer may be on the device too */
#define HOLE_ACC_TARGET(pointer, first, count) \
    HOLE_ACC_cut(HOLE_ACC_at(#pointer, __extension__ __func__, (HOLE_ACC_address)(pointer), (HOLE_ACC_address)&(pointer)), \
                 (long)(first), (long)(count), sizeof *(pointer), 0)

/* item[first:count], for an item whose elements are arrays like `row` */
#define HOLE_ACC_COLUMNS(item, row, first, count) HOLE_ACC_cut(item, (long)(first), (long)(count), sizeof *(row), 0)

/* item[first:count], for an item whose elements are pointers like `row` */
#define HOLE_ACC_ROWS(item, row, first, count) HOLE_ACC_cut(item, (long)(first), (long)(count), sizeof *(row), 1)

/* The members of a struct keep their distances on the device, so each gets room for all. */
#define HOLE_ACC_MEMBER(item, whole) HOLE_ACC_inside(item, (HOLE_ACC_address)&(whole), sizeof(whole))
HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_inside(HOLE_ACC_item item, HOLE_ACC_address room, HOLE_ACC_address size)
{
    item.room = room, item.room_end = room + size;
    return item;
}

/* Makes a section take in more elements, of a pointer that no clause names. */
HOLE_ACC_FUNCTION void HOLE_ACC_widen(HOLE_ACC_item *item, long first, long last)
{
    HOLE_ACC_axis *const axis = item->axes;
    if (first > last)
        return;
    if (axis->count && last < axis->first + axis->count)
        last = axis->first + axis->count - 1;
    if (!axis->count || first < axis->first)
        axis->first = first;
    axis->count = last - axis->first + 1;
}

/* The same, for all of a declared array, if the pointer leads into that. */
HOLE_ACC_FUNCTION void HOLE_ACC_widen_within(HOLE_ACC_item *item, const void *array, HOLE_ACC_address size)
{
    const HOLE_ACC_address before = item->base - (HOLE_ACC_address)array, stride = item->axes[0].stride;
    if (before < size)
        HOLE_ACC_widen(item, -(long)(before / stride), (long)((size - before) / stride) - 1);
}

/* The same, for all that malloc() gave. */
HOLE_ACC_FUNCTION void HOLE_ACC_widen_fully(HOLE_ACC_item *item)
{
    if (item->base && !HOLE_ACC_usable)
        HOLE_ACC_fail(item, "needs a data clause, as this C library does not tell its size");
    if (item->base)
        HOLE_ACC_widen(item, 0, (long)(HOLE_ACC_usable((void *)item->base) / item->axes[0].stride) - 1);
}

HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_bytes(const char *routine, const void *data, __SIZE_TYPE__ bytes)
{
    return HOLE_ACC_cut(HOLE_ACC_at("the data", routine, (HOLE_ACC_address)data, 0), 0, (long)bytes, 1, 0);
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_start(const HOLE_ACC_item *piece)
{
    HOLE_ACC_address start = piece->base;
    int i;
    for (i = 0; i < piece->rank; i++)
        start += (HOLE_ACC_address)piece->axes[i].first * piece->axes[i].stride;
    return start;
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_end(const HOLE_ACC_item *piece)
{
    HOLE_ACC_address size = piece->axes[piece->rank - 1].stride;
    int i;
    for (i = 0; i < piece->rank && size; i++)
        size = piece->axes[i].count ? size + (HOLE_ACC_address)(piece->axes[i].count - 1) * piece->axes[i].stride : 0;
    return HOLE_ACC_start(piece) + size;
}

/* Element `i` of the first axis. */
HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_element(HOLE_ACC_item item, long i)
{
    item.base += (HOLE_ACC_address)(item.axes[0].first + i) * item.axes[0].stride;
    __builtin_memmove(item.axes, item.axes + 1, (__SIZE_TYPE__)--item.rank * sizeof *item.axes);
    item.slot = item.axes[0].is_indirect ? item.base : 0;
    item.room = item.room_end = 0;
    if (item.slot)
        __builtin_memcpy(&item.base, (const void *)item.slot, sizeof item.base);
    return item;
}

/* The entry that has all of the piece, or 0 if none has any. */
HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_look_up(const HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_address from = HOLE_ACC_start(piece), to = HOLE_ACC_end(piece);
    HOLE_ACC_entry *const entry = HOLE_ACC_find(&device->present, from, to);
    if (entry && (from < entry->from || to > entry->to))
        HOLE_ACC_fail(piece, "is only partly present on the device");
    return entry;
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_twin(const HOLE_ACC_entry *entry, HOLE_ACC_address address)
{
    return entry->twin + (address - entry->from);
}

HOLE_ACC_FUNCTION void HOLE_ACC_move(HOLE_ACC_address to, HOLE_ACC_address from, HOLE_ACC_address size,
    int to_number, int from_number)
{
    if (size && HOLE_ACC_omp_copy((void *)to, (void *)from, size, 0, 0, to_number, from_number))
        HOLE_ACC_fail(0, "a transfer failed");
}

/* An attached pointer has another value on each side, and so is left out. */
HOLE_ACC_FUNCTION void HOLE_ACC_transfer(const HOLE_ACC_device *device, const HOLE_ACC_entry *entry,
    const HOLE_ACC_item *piece, int way)
{
    HOLE_ACC_address from = HOLE_ACC_start(piece), size = piece->axes[piece->rank - 1].stride;
    const HOLE_ACC_address to = HOLE_ACC_end(piece);
    long i;
    for (i = 0; i < piece->rank; i++)
        size *= (HOLE_ACC_address)piece->axes[i].count;
    for (i = 0; size != to - from && i < piece->axes[0].count; i++) { /* it has gaps */
        const HOLE_ACC_item row = HOLE_ACC_element(*piece, i);
        HOLE_ACC_transfer(device, entry, &row, way);
    }
    if (size != to - from)
        return;
    while (from < to) {
        const HOLE_ACC_entry *const pointer = HOLE_ACC_find(&device->attached, from, to);
        size = !pointer ? to - from : pointer->from > from ? pointer->from - from : 0;
        if (way == HOLE_ACC_COPYIN)
            HOLE_ACC_move(HOLE_ACC_twin(entry, from), from, size, device->number, HOLE_ACC_omp_host());
        else
            HOLE_ACC_move(from, HOLE_ACC_twin(entry, from), size, HOLE_ACC_omp_host(), device->number);
        from = pointer ? pointer->to : to;
    }
}

HOLE_ACC_FUNCTION void HOLE_ACC_clear(HOLE_ACC_address twin, long size)
{
    long i;
#ifdef _OPENMP
#pragma omp target teams distribute parallel for firstprivate(twin, size)
#endif
    for (i = 0; i < size; i++)
        ((char *)twin)[i] = 0;
}

/* Its room is the struct that it is part of, or else whole elements of its first axis. */
HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_create(HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = HOLE_ACC_insert(&device->present, HOLE_ACC_start(piece), HOLE_ACC_end(piece));
    HOLE_ACC_item rows = *piece;
    char *bytes;
    long size;
    rows.rank = 1;
    entry->room = HOLE_ACC_start(&rows), entry->room_end = HOLE_ACC_end(&rows);
    if (piece->room && piece->room <= entry->room) {
        entry->room = piece->room;
        entry->room_end = piece->room_end > entry->room_end ? piece->room_end : entry->room_end;
    }
    bytes = (char *)entry->room, size = (long)(entry->room_end - entry->room);
    (void)size;
#ifdef _OPENMP
#pragma omp target enter data map(alloc: bytes[0:size]) device(device->number)
#pragma omp target data use_device_ptr(bytes) device(device->number)
#endif
    entry->twin = (HOLE_ACC_address)bytes + (entry->from - entry->room);
    return entry;
}

HOLE_ACC_FUNCTION void HOLE_ACC_destroy(HOLE_ACC_device *device, HOLE_ACC_entry *entry)
{
    char *const bytes = (char *)entry->room;
    const long size = (long)(entry->room_end - entry->room);
    HOLE_ACC_entry *pointer;
    while ((pointer = HOLE_ACC_find(&device->attached, entry->from, entry->to)))
        HOLE_ACC_erase(&device->attached, pointer);
    if (bytes && size) {
#ifdef _OPENMP
#pragma omp target exit data map(release: bytes[0:size]) device(device->number)
#endif
    }
    HOLE_ACC_erase(&device->present, entry);
}

HOLE_ACC_FUNCTION int HOLE_ACC_is_unused(const HOLE_ACC_entry *entry)
{
    return entry && !entry->structured && !entry->dynamic && !entry->is_fixed;
}

/* The entry that has the piece's pointer. */
HOLE_ACC_FUNCTION const HOLE_ACC_entry *HOLE_ACC_owner(const HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    return piece->slot ? HOLE_ACC_find(&device->present, piece->slot, piece->slot) : 0;
}

/* Makes the device's copy of the piece's pointer lead to its copy of the piece, if it has both. */
HOLE_ACC_FUNCTION int HOLE_ACC_attach(HOLE_ACC_device *device, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_address slot = piece->slot, from = HOLE_ACC_start(piece);
    const HOLE_ACC_entry *const owner = HOLE_ACC_owner(device, piece);
    const HOLE_ACC_entry *const target = HOLE_ACC_find(&device->present, from, from);
    HOLE_ACC_entry *pointer = HOLE_ACC_find(&device->attached, slot, slot);
    if (!owner || !target)
        return 0;
    if (!pointer)
        pointer = HOLE_ACC_insert(&device->attached, slot, slot + sizeof slot);
    if (!pointer->dynamic || pointer->twin != HOLE_ACC_twin(target, piece->base)) {
        pointer->twin = HOLE_ACC_twin(target, piece->base);
        HOLE_ACC_move(HOLE_ACC_twin(owner, slot), (HOLE_ACC_address)&pointer->twin, sizeof slot, device->number,
                      HOLE_ACC_omp_host());
    }
    pointer->dynamic++;
    return 1;
}

HOLE_ACC_FUNCTION void HOLE_ACC_detach(HOLE_ACC_device *device, const HOLE_ACC_item *piece, int clause)
{
    const HOLE_ACC_address slot = piece->slot;
    HOLE_ACC_entry *const pointer = HOLE_ACC_find(&device->attached, slot, slot);
    if (!pointer || (--pointer->dynamic && !(clause & HOLE_ACC_FINALIZE)))
        return;
    HOLE_ACC_erase(&device->attached, pointer);
    HOLE_ACC_move(HOLE_ACC_twin(HOLE_ACC_owner(device, piece), slot), slot, sizeof slot, device->number,
                  HOLE_ACC_omp_host());
}

/* The entry for a piece, made if the clause allows that. The clauses of one region, whose serial
 * number is `maker`, add up: each may fill what another has made. */
HOLE_ACC_FUNCTION HOLE_ACC_entry *HOLE_ACC_arrive(HOLE_ACC_device *device, int clause, const HOLE_ACC_item *piece,
    long maker)
{
    const long size = (long)(HOLE_ACC_end(piece) - HOLE_ACC_start(piece));
    HOLE_ACC_entry *entry;
    if (!piece->base || (clause & HOLE_ACC_ATTACH))
        return 0;
    entry = HOLE_ACC_look_up(device, piece);
    if (!entry && size && (clause & HOLE_ACC_PRESENT))
        HOLE_ACC_fail(piece, "is not present on the device");
    if (!entry && size && !(clause & HOLE_ACC_NO_CREATE)) {
        entry = HOLE_ACC_create(device, piece);
        entry->maker = maker;
        if (clause & HOLE_ACC_ZERO)
            HOLE_ACC_clear(entry->twin, size);
    }
    if (entry && (clause & HOLE_ACC_COPYIN) && (HOLE_ACC_is_unused(entry) || (maker && entry->maker == maker)))
        HOLE_ACC_transfer(device, entry, piece, HOLE_ACC_COPYIN);
    return entry;
}

typedef struct {
    HOLE_ACC_item piece;
    int clause, is_counted, is_attached;
} HOLE_ACC_claim;

/* A directive at work; for `data`, `declare` and the compute constructs, until its block ends. */
typedef struct HOLE_ACC_region {
    HOLE_ACC_device *on_device; /* or 0 */
    long serial;
    HOLE_ACC_claim *claims;
    long count, capacity;
} HOLE_ACC_region;

HOLE_ACC_FUNCTION HOLE_ACC_region HOLE_ACC_begin(int is_wanted)
{
    HOLE_ACC_region region;
    __builtin_memset(&region, 0, sizeof region);
    region.on_device = is_wanted ? HOLE_ACC_current() : 0;
    region.serial = __sync_add_and_fetch(&HOLE_ACC_regions_begun, 1);
    return region;
}

typedef void HOLE_ACC_action(HOLE_ACC_region *, int, const HOLE_ACC_item *);

/* Acts on each piece of an item. A table, which holds the pointers to other pieces, never comes back. It is
 * before them unless `is_leaving`. An item that `is_inside` a table is part of its piece. */
HOLE_ACC_FUNCTION void HOLE_ACC_visit(HOLE_ACC_region *region, HOLE_ACC_action *action, int clause,
    const HOLE_ACC_item *item, int is_leaving, int is_inside)
{
    const int on_table = clause & ~(HOLE_ACC_COPYOUT | HOLE_ACC_ZERO);
    HOLE_ACC_item piece = *item;
    long i;
    for (piece.rank = 1; piece.rank < item->rank && !item->axes[piece.rank].is_indirect;)
        piece.rank++;
    if (piece.rank == item->rank) {
        action(region, clause, item);
        return;
    }
    if (!is_inside && !is_leaving)
        action(region, on_table, &piece);
    for (i = 0; item->base && i < item->axes[0].count; i++) {
        const HOLE_ACC_item row = HOLE_ACC_element(*item, i);
        HOLE_ACC_visit(region, action, clause, &row, is_leaving, piece.rank > 1);
    }
    if (!is_inside && is_leaving)
        action(region, on_table, &piece);
}

HOLE_ACC_FUNCTION void HOLE_ACC_act(HOLE_ACC_region *region, HOLE_ACC_action *action, int clause,
    const HOLE_ACC_item *item, int is_leaving)
{
    if (!region->on_device)
        return;
    HOLE_ACC_lock();
    HOLE_ACC_visit(region, action, clause, item, is_leaving, 0);
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION void HOLE_ACC_claim_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = HOLE_ACC_arrive(region->on_device, clause, piece, region->serial);
    HOLE_ACC_claim *claim;
    if (region->count == region->capacity) {
        region->capacity = 2 * region->count + 4;
        region->claims = (HOLE_ACC_claim *)HOLE_ACC_resize(region->claims, region->capacity, sizeof *claim);
    }
    if (entry)
        entry->structured++;
    claim = &region->claims[region->count++];
    claim->piece = *piece, claim->clause = clause, claim->is_counted = entry != 0;
    claim->is_attached = HOLE_ACC_attach(region->on_device, piece);
}

/* The entry whose copy on the device has the address, or 0. */
HOLE_ACC_FUNCTION const HOLE_ACC_entry *HOLE_ACC_find_twin(const HOLE_ACC_device *device, HOLE_ACC_address twin)
{
    long i;
    for (i = 0; i < device->present.count; i++)
        if (twin - device->present.at[i].twin < device->present.at[i].to - device->present.at[i].from)
            return &device->present.at[i];
    return 0;
}

/* Programs hand such a pointer to a region without `deviceptr`, and it must stay as it is. */
HOLE_ACC_FUNCTION int HOLE_ACC_is_of_device(const HOLE_ACC_device *device, HOLE_ACC_address address)
{
    return HOLE_ACC_find(&device->allocated, address, address) || HOLE_ACC_find_twin(device, address);
}

/* For what a region uses and no clause names. If the program has put a part of it on the device, that
 * part is all that the region may use; but a struct gets its other members. A pointer is attached only
 * in a struct that the region has brought, since the program may have set any other by itself. */
HOLE_ACC_FUNCTION void HOLE_ACC_imply(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_set *const present = &region->on_device->present;
    const HOLE_ACC_address from = HOLE_ACC_start(piece), to = HOLE_ACC_end(piece);
    const HOLE_ACC_entry *const owner = HOLE_ACC_owner(region->on_device, piece);
    const HOLE_ACC_entry *entry = HOLE_ACC_find(present, from, to);
    HOLE_ACC_item gap = HOLE_ACC_cut(HOLE_ACC_at(piece->name, piece->function, from, 0), 0, 0, 1, 0);
    if ((piece->slot && !(owner && owner->maker == region->serial)) ||
        (!entry && HOLE_ACC_is_of_device(region->on_device, from)))
        return;
    if (!entry && piece->slot && piece->base && (clause & HOLE_ACC_PRESENT))
        HOLE_ACC_fail(piece, "leads to data that is not on the device, and so needs a data clause");
    if (!entry || (entry->from <= from && to <= entry->to)) {
        HOLE_ACC_claim_piece(region, clause, piece);
        return;
    }
    gap.room = entry->room, gap.room_end = entry->room_end;
    if (entry->maker == region->serial && (from < gap.room || to > gap.room_end))
        HOLE_ACC_fail(piece, "overlaps other data of its construct, and so needs a data clause");
    while (gap.room <= from && to <= gap.room_end && gap.base < to) {
        entry = HOLE_ACC_find(present, gap.base, to);
        gap.axes[0].count = (long)((entry ? entry->from : to) - gap.base);
        if (gap.axes[0].count > 0)
            HOLE_ACC_claim_piece(region, clause & HOLE_ACC_COPY, &gap);
        gap.base = HOLE_ACC_find(present, gap.base, gap.base)->to;
    }
}

/* A data clause of a construct. */
HOLE_ACC_FUNCTION int HOLE_ACC_hold(HOLE_ACC_region *region, int clause, HOLE_ACC_item item)
{
    HOLE_ACC_act(region, clause & HOLE_ACC_IMPLICIT ? HOLE_ACC_imply : HOLE_ACC_claim_piece, clause, &item, 0);
    return 1;
}

/* All counts fall before anything is copied or freed, since several clauses may name one entry. */
#define HOLE_ACC_REGION(name, is_wanted) \
    __attribute__((__cleanup__(HOLE_ACC_finish))) HOLE_ACC_region name = HOLE_ACC_begin((is_wanted) != 0)
HOLE_ACC_FUNCTION void HOLE_ACC_finish(HOLE_ACC_region *region)
{
    HOLE_ACC_device *const device = region->on_device;
    int pass;
    long i;
    HOLE_ACC_lock();
    for (pass = 0; pass < 3; pass++)
        for (i = region->count; i-- > 0;) {
            const HOLE_ACC_claim *const claim = &region->claims[i];
            HOLE_ACC_entry *const entry = claim->is_counted ? HOLE_ACC_look_up(device, &claim->piece) : 0;
            if (pass == 0 && claim->is_attached)
                HOLE_ACC_detach(device, &claim->piece, 0);
            if (pass == 0 && entry)
                entry->structured--;
            if (pass == 1 && HOLE_ACC_is_unused(entry) && (claim->clause & HOLE_ACC_COPYOUT))
                HOLE_ACC_transfer(device, entry, &claim->piece, HOLE_ACC_COPYOUT);
            if (pass == 2 && HOLE_ACC_is_unused(entry))
                HOLE_ACC_destroy(device, entry);
        }
    HOLE_ACC_unlock();
    __builtin_free(region->claims);
}

/* The index of an element that is present, by which OpenMP can find an array that is there in part. */
HOLE_ACC_FUNCTION long HOLE_ACC_anchor(const HOLE_ACC_region *region, HOLE_ACC_item array)
{
    const HOLE_ACC_entry *entry;
    long index = 0;
    HOLE_ACC_lock();
    entry = region->on_device ? HOLE_ACC_find(&region->on_device->present, array.base, HOLE_ACC_end(&array)) : 0;
    if (entry && entry->from > array.base)
        index = (long)((entry->from - array.base) / array.axes[0].stride);
    HOLE_ACC_unlock();
    return index;
}

/* What a pointer that no clause names is in a region. If it leads to nothing that is present it
 * keeps its value, which OpenMP 4.5 would make null. */
HOLE_ACC_FUNCTION void *HOLE_ACC_follow(const HOLE_ACC_region *region, int clause, HOLE_ACC_item item)
{
    const HOLE_ACC_device *const device = region->on_device;
    const HOLE_ACC_address from = HOLE_ACC_start(&item);
    const HOLE_ACC_entry *entry;
    HOLE_ACC_address twin;
    if (!device || !item.base)
        return (void *)item.base;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find(&device->present, from, HOLE_ACC_end(&item));
    if (!entry && (clause & HOLE_ACC_MAY_END))
        entry = HOLE_ACC_find(&device->present, from - 1, from);
    if (!entry && (clause & HOLE_ACC_PRESENT) && !HOLE_ACC_is_of_device(device, from))
        HOLE_ACC_fail(&item, "leads to data that is not on the device, and so needs a data clause");
    twin = entry ? HOLE_ACC_twin(entry, item.base) : item.base;
    HOLE_ACC_unlock();
    return (void *)twin;
}

HOLE_ACC_FUNCTION void HOLE_ACC_enter_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = HOLE_ACC_arrive(region->on_device, clause, piece, 0);
    if (entry)
        entry->dynamic++;
    HOLE_ACC_attach(region->on_device, piece);
}

/* A clause of `enter data`. */
HOLE_ACC_FUNCTION void HOLE_ACC_enter(int clause, HOLE_ACC_item item)
{
    HOLE_ACC_region region = HOLE_ACC_begin(1);
    HOLE_ACC_act(&region, HOLE_ACC_enter_piece, clause, &item, 0);
}

HOLE_ACC_FUNCTION void HOLE_ACC_exit_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    HOLE_ACC_entry *const entry = clause & HOLE_ACC_DETACH ? 0 : HOLE_ACC_look_up(region->on_device, piece);
    HOLE_ACC_detach(region->on_device, piece, clause);
    if (!entry || !entry->dynamic)
        return;
    entry->dynamic = clause & HOLE_ACC_FINALIZE ? 0 : entry->dynamic - 1;
    if (HOLE_ACC_is_unused(entry) && (clause & HOLE_ACC_COPYOUT))
        HOLE_ACC_transfer(region->on_device, entry, piece, HOLE_ACC_COPYOUT);
    if (HOLE_ACC_is_unused(entry))
        HOLE_ACC_destroy(region->on_device, entry);
}

/* A clause of `exit data`. */
HOLE_ACC_FUNCTION void HOLE_ACC_exit(int clause, HOLE_ACC_item item)
{
    HOLE_ACC_region region = HOLE_ACC_begin(1);
    HOLE_ACC_act(&region, HOLE_ACC_exit_piece, clause, &item, 1);
}

HOLE_ACC_FUNCTION void HOLE_ACC_update_piece(HOLE_ACC_region *region, int clause, const HOLE_ACC_item *piece)
{
    const HOLE_ACC_entry *entry;
    if (!piece->base || HOLE_ACC_start(piece) == HOLE_ACC_end(piece))
        return;
    entry = HOLE_ACC_look_up(region->on_device, piece);
    if (!entry && !(clause & HOLE_ACC_IF_PRESENT))
        HOLE_ACC_fail(piece, "is not present on the device");
    if (entry && (clause & HOLE_ACC_COPY))
        HOLE_ACC_transfer(region->on_device, entry, piece, clause & HOLE_ACC_COPY);
}

/* A clause of `update`. */
HOLE_ACC_FUNCTION void HOLE_ACC_update(int clause, HOLE_ACC_item item)
{
    HOLE_ACC_region region = HOLE_ACC_begin(1);
    HOLE_ACC_act(&region, HOLE_ACC_update_piece, clause, &item, 0);
}

/* What the item's base is on the device; `absent` if it is not there. */
HOLE_ACC_FUNCTION void *HOLE_ACC_translate(const HOLE_ACC_device *device, const HOLE_ACC_item *item, void *absent)
{
    const HOLE_ACC_entry *entry;
    void *twin;
    if (!device || !item->base)
        return (void *)item->base;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find(&device->present, HOLE_ACC_start(item), HOLE_ACC_end(item));
    twin = entry ? (void *)HOLE_ACC_twin(entry, item->base) : absent;
    HOLE_ACC_unlock();
    return twin;
}

/* An item of `use_device`. */
HOLE_ACC_FUNCTION void *HOLE_ACC_use(const HOLE_ACC_region *region, int clause, HOLE_ACC_item item)
{
    void *const twin = HOLE_ACC_translate(region->on_device, &item, clause & HOLE_ACC_IF_PRESENT ? (void *)item.base : 0);
    if (!twin && item.base)
        HOLE_ACC_fail(&item, "is not present on the device");
    return twin;
}

/* The memory for `private(p[first:count])`, or with `model` for `firstprivate`. Devices have no
 * variable-length arrays, so it is on the heap, until its block ends. */
#define HOLE_ACC_STORAGE(name, count, size, model) \
    __attribute__((__cleanup__(HOLE_ACC_free_storage))) char *name = \
        HOLE_ACC_new_storage((long)(count) * (long)(size), model)
#ifdef _OPENMP
#pragma omp declare target
#endif
HOLE_ACC_FUNCTION char *HOLE_ACC_new_storage(long size, const void *model)
{
    char *const storage = (char *)__builtin_malloc(size > 0 ? (__SIZE_TYPE__)size : 1);
    if (!storage)
        __builtin_trap();
    if (model && size > 0)
        __builtin_memcpy(storage, model, (__SIZE_TYPE__)size);
    return storage;
}
HOLE_ACC_FUNCTION void HOLE_ACC_free_storage(char **storage)
{
    __builtin_free(*storage);
}
#ifdef _OPENMP
#pragma omp end declare target
#endif

/* Where is this code running? clang's library says "the host" on a device that is the host's kind. */
#if defined _OPENMP && defined __clang__
#pragma omp declare target
HOLE_ACC_FUNCTION int HOLE_ACC_not_on_host(void) { return 0; }
#pragma omp declare variant(HOLE_ACC_not_on_host) match(device = {kind(nohost)})
HOLE_ACC_FUNCTION int HOLE_ACC_is_on_host(void) { return 1; }
#elif defined _OPENMP
#pragma omp declare target
int omp_is_initial_device(void);
#define HOLE_ACC_is_on_host() omp_is_initial_device()
#else
#define HOLE_ACC_is_on_host() 1
#endif
HOLE_ACC_FUNCTION int acc_on_device(acc_device_t type)
{
    if (type == acc_device_default || type == acc_device_current)
        return 1;
    return (type == acc_device_host || type == acc_device_none) == (HOLE_ACC_is_on_host() != 0);
}
#ifdef _OPENMP
#pragma omp end declare target
#endif

/* OpenMP does not tell a device's maker, so every type but the host means its devices. */
HOLE_ACC_FUNCTION int HOLE_ACC_means_host(acc_device_t type)
{
    return type == acc_device_host || (type == acc_device_current && !HOLE_ACC_current()) ||
           (type == acc_device_default && !HOLE_ACC_default_device());
}

HOLE_ACC_FUNCTION int acc_get_num_devices(acc_device_t type)
{
    if (HOLE_ACC_means_host(type))
        return 1;
    return type != acc_device_none && HOLE_ACC_default_device() ? HOLE_ACC_omp_count() : 0;
}

HOLE_ACC_FUNCTION void acc_set_device_type(acc_device_t type)
{
    if (type != acc_device_current && type != acc_device_none)
        HOLE_ACC_chosen_type = type;
}

HOLE_ACC_FUNCTION acc_device_t acc_get_device_type(void)
{
    if (!HOLE_ACC_current())
        return acc_device_host;
    return HOLE_ACC_chosen_type > acc_device_host ? HOLE_ACC_chosen_type : acc_device_not_host;
}

HOLE_ACC_FUNCTION void acc_set_device_num(int number, acc_device_t type)
{
    acc_set_device_type(type);
    if (!HOLE_ACC_current())
        return;
    if (number >= HOLE_ACC_omp_count())
        HOLE_ACC_fail(0, "there is no device of that number");
    HOLE_ACC_omp_choose(number < 0 ? 0 : number);
}

HOLE_ACC_FUNCTION int acc_get_device_num(acc_device_t type)
{
    return HOLE_ACC_means_host(type) || !HOLE_ACC_default_device() ? 0 : HOLE_ACC_omp_default();
}

/* Frees the data of that device, or of all for a negative number. */
HOLE_ACC_FUNCTION void acc_shutdown_device(int number, acc_device_t type)
{
    HOLE_ACC_device *device;
    long i;
    if (HOLE_ACC_means_host(type))
        return;
    HOLE_ACC_lock();
    for (device = HOLE_ACC_devices; device; device = device->next)
        for (i = number < 0 || number == device->number ? device->present.count : 0; i-- > 0;)
            if (!device->present.at[i].is_fixed && !device->present.at[i].structured)
                HOLE_ACC_destroy(device, &device->present.at[i]);
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION void acc_shutdown(acc_device_t type)
{
    acc_shutdown_device(-1, type);
}

HOLE_ACC_FUNCTION void *acc_malloc(__SIZE_TYPE__ bytes)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    void *const data = !bytes ? 0 : device ? HOLE_ACC_omp_allocate(bytes, device->number) : __builtin_malloc(bytes);
    HOLE_ACC_lock();
    if (device && data)
        HOLE_ACC_insert(&device->allocated, (HOLE_ACC_address)data, (HOLE_ACC_address)data + bytes);
    HOLE_ACC_unlock();
    return data;
}

HOLE_ACC_FUNCTION void acc_free(void *data)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    HOLE_ACC_entry *block;
    if (!device || !data) {
        __builtin_free(data);
        return;
    }
    HOLE_ACC_lock();
    block = HOLE_ACC_find(&device->allocated, (HOLE_ACC_address)data, (HOLE_ACC_address)data);
    if (!block || block->from != (HOLE_ACC_address)data)
        HOLE_ACC_fail(0, "acc_free() is given memory that acc_malloc() did not give on this device");
    HOLE_ACC_erase(&device->allocated, block);
    HOLE_ACC_unlock();
    HOLE_ACC_omp_free(data, device->number);
}

HOLE_ACC_FUNCTION void *acc_deviceptr(void *data)
{
    const HOLE_ACC_item item = HOLE_ACC_bytes("acc_deviceptr", data, 0);
    return HOLE_ACC_translate(HOLE_ACC_current(), &item, 0);
}

HOLE_ACC_FUNCTION void *acc_hostptr(void *twin)
{
    const HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_entry *entry;
    HOLE_ACC_address data;
    if (!device)
        return twin;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find_twin(device, (HOLE_ACC_address)twin);
    data = entry ? entry->from + ((HOLE_ACC_address)twin - entry->twin) : 0;
    HOLE_ACC_unlock();
    return (void *)data;
}

HOLE_ACC_FUNCTION int acc_is_present(void *data, __SIZE_TYPE__ bytes)
{
    const HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_address from = (HOLE_ACC_address)data;
    const HOLE_ACC_entry *entry;
    int is_present;
    if (!device)
        return data != 0;
    HOLE_ACC_lock();
    entry = HOLE_ACC_find(&device->present, from, from);
    is_present = entry && from + bytes <= entry->to;
    HOLE_ACC_unlock();
    return is_present;
}

HOLE_ACC_FUNCTION void *acc_copyin(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_enter(HOLE_ACC_COPYIN, HOLE_ACC_bytes("acc_copyin", data, bytes));
    return acc_deviceptr(data);
}

HOLE_ACC_FUNCTION void *acc_create(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_enter(HOLE_ACC_CREATE, HOLE_ACC_bytes("acc_create", data, bytes));
    return acc_deviceptr(data);
}

HOLE_ACC_FUNCTION void acc_copyout(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_COPYOUT, HOLE_ACC_bytes("acc_copyout", data, bytes));
}

HOLE_ACC_FUNCTION void acc_copyout_finalize(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_COPYOUT | HOLE_ACC_FINALIZE, HOLE_ACC_bytes("acc_copyout_finalize", data, bytes));
}

HOLE_ACC_FUNCTION void acc_delete(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_DELETE, HOLE_ACC_bytes("acc_delete", data, bytes));
}

HOLE_ACC_FUNCTION void acc_delete_finalize(void *data, __SIZE_TYPE__ bytes)
{
    if (bytes)
        HOLE_ACC_exit(HOLE_ACC_DELETE | HOLE_ACC_FINALIZE, HOLE_ACC_bytes("acc_delete_finalize", data, bytes));
}

HOLE_ACC_FUNCTION void acc_update_device(void *data, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_update(HOLE_ACC_DEVICE, HOLE_ACC_bytes("acc_update_device", data, bytes));
}

HOLE_ACC_FUNCTION void acc_update_self(void *data, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_update(HOLE_ACC_SELF, HOLE_ACC_bytes("acc_update_self", data, bytes));
}

HOLE_ACC_FUNCTION void acc_map_data(void *data, void *twin, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_item item = HOLE_ACC_bytes("acc_map_data", data, bytes);
    HOLE_ACC_entry *entry;
    if (!bytes || (!device && data == twin))
        return;
    if (!device)
        HOLE_ACC_fail(&item, "cannot get a second copy, as there is no device");
    HOLE_ACC_lock();
    if (HOLE_ACC_look_up(device, &item))
        HOLE_ACC_fail(&item, "is present on the device already");
    if (!data || !twin || HOLE_ACC_omp_tie(data, twin, bytes, 0, device->number))
        HOLE_ACC_fail(&item, "cannot be mapped");
    entry = HOLE_ACC_insert(&device->present, item.base, item.base + bytes);
    entry->twin = (HOLE_ACC_address)twin, entry->is_fixed = 1;
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION void acc_unmap_data(void *data)
{
    HOLE_ACC_device *const device = HOLE_ACC_current();
    const HOLE_ACC_item item = HOLE_ACC_bytes("acc_unmap_data", data, 0);
    HOLE_ACC_entry *entry;
    if (!device)
        return;
    HOLE_ACC_lock();
    entry = HOLE_ACC_look_up(device, &item);
    if (entry && entry->structured)
        HOLE_ACC_fail(&item, "is still in use by a data construct");
    if (!entry || !entry->is_fixed || entry->from != item.base || HOLE_ACC_omp_untie(data, device->number))
        HOLE_ACC_fail(&item, "was not mapped by acc_map_data()");
    HOLE_ACC_destroy(device, entry);
    HOLE_ACC_unlock();
}

/* Each side is the current device if it says so, and else the host. */
HOLE_ACC_FUNCTION void HOLE_ACC_copy_bytes(void *to, int is_to_device, void *from, int is_from_device,
    __SIZE_TYPE__ bytes)
{
    const HOLE_ACC_device *const device = HOLE_ACC_current();
    if (device)
        HOLE_ACC_move((HOLE_ACC_address)to, (HOLE_ACC_address)from, bytes,
                      is_to_device ? device->number : HOLE_ACC_omp_host(),
                      is_from_device ? device->number : HOLE_ACC_omp_host());
    else if (bytes && to != from)
        __builtin_memmove(to, from, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_to_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_copy_bytes(to, 1, from, 0, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_from_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_copy_bytes(to, 0, from, 1, bytes);
}

HOLE_ACC_FUNCTION void acc_memcpy_device(void *to, void *from, __SIZE_TYPE__ bytes)
{
    HOLE_ACC_copy_bytes(to, 1, from, 1, bytes);
}

HOLE_ACC_FUNCTION HOLE_ACC_address HOLE_ACC_twin_on(int number, HOLE_ACC_item item)
{
    const HOLE_ACC_device *device = HOLE_ACC_devices;
    const HOLE_ACC_entry *entry;
    while (device && device->number != number)
        device = device->next;
    entry = device ? HOLE_ACC_look_up(device, &item) : 0;
    if (!entry)
        HOLE_ACC_fail(&item, "is not present on the device");
    return HOLE_ACC_twin(entry, item.base);
}

HOLE_ACC_FUNCTION void acc_memcpy_d2d(void *to, void *from, __SIZE_TYPE__ bytes, int to_number, int from_number)
{
    if (!bytes || !HOLE_ACC_current()) {
        acc_memcpy_device(to, from, bytes);
        return;
    }
    HOLE_ACC_lock();
    HOLE_ACC_move(HOLE_ACC_twin_on(to_number, HOLE_ACC_bytes("acc_memcpy_d2d", to, bytes)),
                  HOLE_ACC_twin_on(from_number, HOLE_ACC_bytes("acc_memcpy_d2d", from, bytes)), bytes, to_number,
                  from_number);
    HOLE_ACC_unlock();
}

HOLE_ACC_FUNCTION HOLE_ACC_item HOLE_ACC_pointee(const char *routine, void **pointer)
{
    HOLE_ACC_item item = HOLE_ACC_bytes(routine, 0, 0);
    item.slot = (HOLE_ACC_address)pointer;
    if (pointer)
        __builtin_memcpy(&item.base, pointer, sizeof item.base);
    return item;
}

HOLE_ACC_FUNCTION void acc_attach(void **pointer)
{
    HOLE_ACC_enter(HOLE_ACC_ATTACH, HOLE_ACC_pointee("acc_attach", pointer));
}

HOLE_ACC_FUNCTION void acc_detach(void **pointer)
{
    HOLE_ACC_exit(HOLE_ACC_DETACH, HOLE_ACC_pointee("acc_detach", pointer));
}

HOLE_ACC_FUNCTION void acc_detach_finalize(void **pointer)
{
    HOLE_ACC_exit(HOLE_ACC_DETACH | HOLE_ACC_FINALIZE, HOLE_ACC_pointee("acc_detach_finalize", pointer));
}
