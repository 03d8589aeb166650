/* fuzzer.c - Hands the target that --target=NAME names to libFuzzer, which ignores that flag. */
#include "tests/fuzz/mutate.h"
#include "tests/fuzz/targets.h"

#include <string.h>

#define TARGET_FLAG "--target="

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

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate((Input){data, size, room}, target_focus(target), seed);
}
