/* mutate.h - Changes an input where it matters, and often in ways that leave it well formed.
 * libFuzzer's own changes of bytes find the faults of readers, but few get past a parser. */
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size, room;
} Input;

/* Most changes fall in the first file, and there in the lines that hold `focus`, unless that is
 * NULL. Gives the new size. */
size_t mutate(Input input, const char *focus, unsigned seed);

#endif
