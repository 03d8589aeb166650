/* fuzzer.c - Hands the target that --target=NAME names to libFuzzer, which ignores that flag. */
#include "tests/fuzz/disk.h"
#include "tests/fuzz/targets.h"

#include <stdint.h>
#include <string.h>

#define TARGET_FLAG "--target="

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const Target *target;

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *name = "";
    for (int i = 1; i < *argc; i++)
        if (starts_with((*argv)[i], TARGET_FLAG))
            name = (*argv)[i] + strlen(TARGET_FLAG);
    target = target_named(name);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    target_run(target, &arena, (const char *)data, size);
    arena_free(&arena);
    return 0;
}

/* A rule or plan is much shorter than the program beside it, so most changes are kept to the first
 * file. The others wait at the end of the room meanwhile. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const size_t first = disk_first_file_size((const char *)data, size), rest = size - first;
    if (!rest || seed % 8 == 0)
        return LLVMFuzzerMutate(data, size, room);
    uint8_t *waiting = memmove(data + room - rest, data + first, rest);
    const size_t changed = LLVMFuzzerMutate(data, first, room - rest);
    memmove(data + changed, waiting, rest);
    return changed + rest;
}
