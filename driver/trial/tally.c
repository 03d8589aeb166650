#include "driver/trial/tally.h"

#include <fcntl.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

size_t tally_bytes(size_t loop_count)
{
    return sizeof(Counts) + loop_count * sizeof(LoopCounts);
}

Tally tally_open(const char *path)
{
    Tally tally = {0};
    const int descriptor = open(path, O_RDWR);
    if (descriptor < 0)
        return tally;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && (size_t)status.st_size >= sizeof(Counts)) {
        tally.loop_count = ((size_t)status.st_size - sizeof(Counts)) / sizeof(LoopCounts);
        void *mapped = mmap(NULL, tally_bytes(tally.loop_count), PROT_READ | PROT_WRITE, MAP_SHARED,
                            descriptor, 0);
        tally.counts = mapped == MAP_FAILED ? NULL : mapped;
    }
    close(descriptor);
    return tally;
}

/* The program runs on while we read, so nothing in the stack is trusted. */
void tally_sample(const Tally *tally)
{
    Counts *counts = tally->counts;
    if (!counts)
        return;
    const volatile Counts *changing = counts;
    LoopCounts *active[TALLY_DEPTH];
    size_t count = 0;
    bool is_serial = true;
    const uint64_t depth = changing->depth;
    for (uint64_t level = 0; level < depth && level < TALLY_DEPTH; level++) {
        const uint64_t number = changing->stack[level];
        if (number >= tally->loop_count)
            continue;
        active[count++] = &counts->loops[number];
        is_serial &= !counts->loops[number].uses_threads;
    }
    counts->samples++;
    counts->serial += is_serial;
    for (size_t i = 0; i < count; i++) {
        active[i]->own_serial += is_serial && i == count - 1;
        if (active[i]->last_sample == counts->samples)
            continue;
        active[i]->last_sample = counts->samples;
        active[i]->samples++;
        active[i]->serial += is_serial;
    }
}

void tally_close(const Tally *tally)
{
    if (tally->counts)
        munmap(tally->counts, tally_bytes(tally->loop_count));
}
