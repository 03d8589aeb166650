/* The compiler's hooks take no context, so the trace is one global. */
#include "trace.h"

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 8,
    MAX_LOOPS = 64, /* in a program; one bit each */
    MAX_WATCHED = 128,
    MAX_LOCATIONS = 1 << 16,
    SLOTS = 2 * MAX_LOCATIONS,
    PLAIN = ' ', /* the kind of a location that is not only an accumulator */
};

/* The first and last iteration that did something; 0 if none did. */
typedef struct {
    uint16_t first, last;
} Iterations;

/* What one run of a loop has done to a location. */
typedef struct {
    unsigned run;
    Iterations writers;
    Iterations importers; /* read it before they wrote it */
    char kind;
} History;

typedef struct {
    const char *address;
    unsigned slot;
    char next_kind;
    uint64_t spoilers; /* the loops whose private copies would have lost its value */
    History histories[MAX_DEPTH];
} Location;

typedef struct {
    const char *address;
    size_t size;
} Scalar;

typedef struct {
    uint64_t value, step;
    bool is_uneven;
} Progress;

typedef struct {
    int line;
    unsigned clean_runs, conflicting_runs;
    const char *cause;
} Loop;

typedef struct {
    Loop *loop;
    unsigned run;
    uint16_t iteration; /* from 1; the test that fails counts as one more */
    bool has_ended;     /* by its condition */
    size_t scalar_count, touched_count;
    Progress progress[MAX_WATCHED];
    Location *touched[MAX_LOCATIONS];
} Frame;

static struct {
    size_t grain; /* accesses are split into locations of this many bytes */
    unsigned runs;
    size_t depth, loop_count, scalar_count, location_count;
    Frame frames[MAX_DEPTH];
    Loop loops[MAX_LOOPS];
    Scalar scalars[MAX_WATCHED];
    Location locations[MAX_LOCATIONS];
    Location *slots[SLOTS];
    char output; /* stands for standard output */
} trace;

/* Accesses */

static Location *location_at(const char *address)
{
    unsigned slot = (unsigned)((uintptr_t)address * 0x9E3779B97F4A7C15U >> 40) % SLOTS;
    while (trace.slots[slot] && trace.slots[slot]->address != address)
        slot = (slot + 1) % SLOTS;
    if (!trace.slots[slot]) {
        assert(trace.location_count < MAX_LOCATIONS);
        trace.slots[slot] = &trace.locations[trace.location_count++];
        *trace.slots[slot] = (Location){.address = address, .slot = slot};
    }
    return trace.slots[slot];
}

static void blame(Loop *loop, const char *cause)
{
    loop->conflicting_runs++;
    if (!loop->cause)
        loop->cause = cause;
}

static void include(Iterations *iterations, uint16_t iteration)
{
    if (!iterations->first)
        iterations->first = iteration;
    iterations->last = iteration;
}

static void touch(Location *location, bool writes, char kind)
{
    for (size_t i = 0; location->spoilers && !writes && i < trace.loop_count; i++)
        if (location->spoilers >> i & 1)
            blame(&trace.loops[i], "a value that the last iteration did not write is read later");
    location->spoilers = 0;

    for (size_t depth = 0; depth < trace.depth; depth++) {
        Frame *frame = &trace.frames[depth];
        History *history = &location->histories[depth];
        if (frame->iteration == 0) /* the first clause of a `for` */
            continue;
        if (history->run != frame->run) {
            *history = (History){.run = frame->run, .kind = kind};
            frame->touched[frame->touched_count++] = location;
        }
        if (history->kind != kind)
            history->kind = PLAIN;
        if (writes)
            include(&history->writers, frame->iteration);
        else if (history->writers.last != frame->iteration)
            include(&history->importers, frame->iteration);
    }
}

static void access_bytes(const char *address, size_t size, bool writes, bool accumulates)
{
    const char kind = accumulates ? location_at(address)->next_kind : PLAIN;
    for (size_t offset = 0; offset < size; offset += trace.grain)
        touch(location_at(address + offset), writes, kind);
}

/* Outside loops, only the locations that were seen before matter. */
void trace_harness(const void *address, size_t size, bool writes)
{
    if (trace.depth > 0) {
        access_bytes(address, size, writes, false);
        return;
    }
    for (size_t i = 0; i < trace.location_count; i++)
        if ((uintptr_t)trace.locations[i].address - (uintptr_t)address < size)
            touch(&trace.locations[i], writes, PLAIN);
}

void *trace_accumulator(char kind, void *address)
{
    location_at(address)->next_kind = kind;
    return address;
}

void trace_watch(const void *address, size_t size)
{
    if (size > sizeof(uint64_t))
        return;
    size_t i = 0;
    while (i < trace.scalar_count && trace.scalars[i].address != address)
        i++;
    assert(i < MAX_WATCHED);
    trace.scalars[i] = (Scalar){address, size};
    trace.scalar_count += i == trace.scalar_count;
}

/* Loops */

int trace_enter(int line)
{
    size_t i = 0;
    while (i < trace.loop_count && trace.loops[i].line != line)
        i++;
    assert(i < MAX_LOOPS && trace.depth < MAX_DEPTH);
    if (i == trace.loop_count)
        trace.loops[trace.loop_count++] = (Loop){.line = line};

    Frame *frame = &trace.frames[trace.depth++];
    frame->loop = &trace.loops[i];
    frame->run = ++trace.runs;
    frame->iteration = 0;
    frame->has_ended = false;
    frame->touched_count = 0;
    return 1;
}

void trace_iteration(void)
{
    Frame *frame = &trace.frames[trace.depth - 1];
    if (++frame->iteration == 1)
        frame->scalar_count = trace.scalar_count;
    for (size_t i = 0; i < frame->scalar_count; i++) {
        const Scalar *scalar = &trace.scalars[i];
        Progress *progress = &frame->progress[i];
        uint64_t value = 0;
        memcpy(&value, scalar->address, scalar->size);
        const uint64_t step = (value - progress->value) << (64 - 8 * scalar->size);
        const bool is_uneven = progress->is_uneven || step != progress->step;
        *progress = (Progress){value, step, frame->iteration > 2 && is_uneven};
    }
}

bool trace_condition(bool holds)
{
    trace.frames[trace.depth - 1].has_ended = !holds;
    return holds;
}

static bool is_counter(const Frame *frame, const Location *location)
{
    for (size_t i = 0; i < frame->scalar_count; i++)
        if ((uintptr_t)location->address - (uintptr_t)trace.scalars[i].address <
            trace.scalars[i].size)
            return !frame->progress[i].is_uneven && frame->progress[i].step != 0;
    return false;
}

/* Why the location keeps the iterations in order; NULL if it does not. */
static const char *judge(const Frame *frame, Location *location)
{
    const History *history = &location->histories[trace.depth];
    const Iterations writers = history->writers, importers = history->importers;
    if (!writers.first || history->kind != PLAIN || is_counter(frame, location))
        return NULL;
    if (importers.last > writers.first)
        return "an iteration reads what an earlier one wrote";
    if (importers.first && importers.first < writers.last)
        return "an iteration overwrites what an earlier one read";
    if (writers.first != writers.last && writers.last < frame->iteration - 1)
        location->spoilers |= (uint64_t)1 << (frame->loop - trace.loops);
    return NULL;
}

void trace_leave(const int *unused)
{
    (void)unused;
    const Frame *frame = &trace.frames[--trace.depth];
    if (frame->has_ended && frame->iteration <= 2)
        return;
    const char *cause = frame->has_ended ? NULL : "it is left early";
    for (size_t i = 0; !cause && i < frame->touched_count; i++)
        cause = judge(frame, frame->touched[i]);
    if (cause)
        blame(frame->loop, cause);
    else
        frame->loop->clean_runs++;
}

void trace_begin_run(size_t element_size)
{
    trace.grain = element_size < sizeof(int) ? 1 : sizeof(int);
    while (trace.location_count > 0)
        trace.slots[trace.locations[--trace.location_count].slot] = NULL;
    trace.scalar_count = 0;
}

void trace_end_program(int number)
{
    for (const Loop *loop = trace.loops; loop < trace.loops + trace.loop_count; loop++)
        fprintf(stderr, "%d %d %u %u %s\n", number, loop->line, loop->clean_runs,
                loop->conflicting_runs, loop->cause ? loop->cause : "");
    trace.loop_count = 0;
}

/* The C library */

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__tsan_memset(void *to, int byte, size_t size)
{
    access_bytes(to, size, true, false);
    return memset(to, byte, size);
}

void *__tsan_memmove(void *to, const void *from, size_t size)
{
    access_bytes(from, size, false, false);
    access_bytes(to, size, true, false);
    return memmove(to, from, size);
}

void *__tsan_memcpy(void *to, const void *from, size_t size)
{
    return __tsan_memmove(to, from, size);
}

void *trace_calloc(size_t count, size_t size)
{
    void *block = calloc(count, size);
    trace_harness(block, count * size, true);
    return block;
}

void trace_output(void)
{
    access_bytes(&trace.output, 1, false, false);
    access_bytes(&trace.output, 1, true, false);
}

/* What -fsanitize=thread calls */

#define HOOK(name, size, writes, accumulates)             \
    void __tsan_##name(const void *address)               \
    {                                                     \
        access_bytes(address, size, writes, accumulates); \
    }
#define HOOKS(size)                              \
    HOOK(read##size, size, false, false)         \
    HOOK(write##size, size, true, false)         \
    HOOK(volatile_read##size, size, false, true) \
    HOOK(volatile_write##size, size, true, true)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __tsan_init(void)
{
}
/* NOLINTEND(bugprone-reserved-identifier) */
