/* witness.c - Linked round each program of `make bench-gpu`, with the linker's --wrap.
 * A region that finds no device runs on the host and says nothing, which would be timed as if it
 * were the device. Asking first also keeps the device's start out of the times. */
#ifdef _OPENMP
#include <omp.h>
#endif
#include <stdio.h>
#include <stdlib.h>

typedef enum { ON_HOST, ON_STAND_IN, ON_GPU } Whereabouts;

int real_main(int argc, char **argv) __asm__("__real_main");
int checked_main(int argc, char **argv) __asm__("__wrap_main");
void *real_alloc(size_t size, int device) __asm__("__real_omp_target_alloc");
void *noted_alloc(size_t size, int device) __asm__("__wrap_omp_target_alloc");

static int has_used_device;

void *noted_alloc(size_t size, int device)
{
    void *memory = real_alloc(size, device);
    has_used_device |= memory != NULL;
    return memory;
}

/* clang compiles this once for each target. gcc has no device that is the host. */
static Whereabouts find_whereabouts(void)
{
    Whereabouts where = ON_HOST;
#ifdef _OPENMP
#pragma omp target map(tofrom : where)
    if (!omp_is_initial_device()) {
#if defined __clang__ && !defined __NVPTX__ && !defined __AMDGPU__
        where = ON_STAND_IN;
#else
        where = ON_GPU;
#endif
    }
#endif
    return where;
}

int checked_main(int argc, char **argv)
{
    const char *stand_in = getenv("STAND_IN");
    const Whereabouts where = find_whereabouts();
    if (where == ON_HOST || (where == ON_STAND_IN && !(stand_in && *stand_in))) {
        fputs(where == ON_HOST ? "target regions run on the host\n"
                               : "the device is the host in disguise; STAND_IN=1 allows that\n",
              stderr);
        return 3;
    }
    const int status = real_main(argc, argv);
    if (status || has_used_device)
        return status;
    fputs("no loop ran on the device\n", stderr);
    return 3;
}
