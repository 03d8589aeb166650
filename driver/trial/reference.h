/* reference.h - What the original program prints and writes, for other builds to agree with.
 * Text and integers must be equal, and other numbers close. A line is left out if a pattern of the
 * user's matches it, or if it has differed between two runs of the original; but a long number
 * on it that has never differed is a result, and is compared. */
#ifndef DRIVER_TRIAL_REFERENCE_H
#define DRIVER_TRIAL_REFERENCE_H

#include "support/text.h"

#include <regex.h>

/* A stream, or a file that the program writes. */
typedef struct {
    const char *name;
    Text content;
    bool is_missing;
} Channel;

typedef struct {
    int status;
    VEC(Channel) channels;
} Behaviour;

typedef struct {
    double relative, absolute;
} Tolerance;

typedef struct Expected Expected;

typedef struct {
    Arena *arena;
    Tolerance tolerance;
    VEC(const regex_t *) ignored;
    int status;
    Expected *expected; /* for each channel; NULL until the first run is learnt */
    size_t channel_count;
} Reference;

/* Takes in a run of the original. Gives the reason if it cannot be squared with the earlier ones.
 */
const char *reference_learn(Reference *reference, const Behaviour *original);

/* The first difference, in words; or NULL. */
const char *reference_compare(const Reference *reference, const Behaviour *run);

/* Adds a line for each that is left out and has not been listed before. */
void reference_list_omissions(Reference *reference, Text *out);

/* Blank lines do not count. */
size_t reference_count_compared(const Reference *reference);

/* The last number on the last line of the two streams that matches; 0 if there is none. */
double reported_time(const regex_t *timer, const Behaviour *run);

#endif
