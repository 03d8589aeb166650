/* charset.h - Sets of characters: what [a-z], \d, a dot or a single letter stands for. */
#ifndef MATCHER_REGEX_CHARSET_H
#define MATCHER_REGEX_CHARSET_H

#include "support/vec.h"

#include <stdbool.h>
#include <stdint.h>

enum { ASCII_COUNT = 128, LAST_CHARACTER = 0x10FFFF };

typedef struct {
    uint32_t first, last;
} CharRange;

/* A zeroed set is empty. */
typedef struct {
    uint64_t ascii[ASCII_COUNT / 64];
    VEC(CharRange) others; /* in no order */
    bool negates_others;
} CharSet;

void charset_add(Arena *arena, CharSet *set, uint32_t first, uint32_t last);

/* Adds a class of POSIX, such as "alpha", or all that is not in it. There are also "horizontal" and
 * "vertical", for the two kinds of space. False if the name is unknown. */
bool charset_add_class(Arena *arena, CharSet *set, const char *name, bool is_negated);

/* Adds the other case of each ASCII letter. */
void charset_ignore_case(Arena *arena, CharSet *set);

/* Nothing may be added afterwards. */
void charset_negate(CharSet *set);

bool charset_has(const CharSet *set, uint32_t character);

#endif
