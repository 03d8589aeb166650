/* The part of the library that runs on a device as well. */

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
