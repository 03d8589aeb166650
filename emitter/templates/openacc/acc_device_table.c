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
