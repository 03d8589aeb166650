#include "matcher/regex/charset.h"

#include <string.h>

enum { MAX_CLASS_RANGES = 9 };

typedef struct {
    const char *name;
    CharRange ranges[MAX_CLASS_RANGES]; /* in order; those not used are zero */
} NamedClass;

/* clang-format off */
static const NamedClass classes[] = {
    {"alnum",  {{'0', '9'}, {'A', 'Z'}, {'a', 'z'}}},
    {"alpha",  {{'A', 'Z'}, {'a', 'z'}}},
    {"ascii",  {{0, 0x7F}}},
    {"blank",  {{'\t', '\t'}, {' ', ' '}}},
    {"cntrl",  {{0, 0x1F}, {0x7F, 0x7F}}},
    {"digit",  {{'0', '9'}}},
    {"graph",  {{'!', '~'}}},
    {"lower",  {{'a', 'z'}}},
    {"print",  {{' ', '~'}}},
    {"punct",  {{'!', '/'}, {':', '@'}, {'[', '`'}, {'{', '~'}}},
    {"space",  {{'\t', '\r'}, {' ', ' '}}},
    {"upper",  {{'A', 'Z'}}},
    {"word",   {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}},
    {"xdigit", {{'0', '9'}, {'A', 'F'}, {'a', 'f'}}},
    {"vertical",   {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}}},
    {"horizontal", {{'\t', '\t'}, {' ', ' '}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x180E, 0x180E},
                    {0x2000, 0x200A}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}}},
};
/* clang-format on */

void charset_add(Arena *arena, CharSet *set, uint32_t first, uint32_t last)
{
    for (; first <= last && first < ASCII_COUNT; first++)
        set->ascii[first / 64] |= UINT64_C(1) << first % 64;
    if (first <= last)
        VEC_PUSH(arena, set->others, (CharRange){first, last});
}

static void add_ranges(Arena *arena, CharSet *set, const CharRange *ranges, bool is_negated)
{
    uint32_t gap = 0;
    for (int i = 0; i < MAX_CLASS_RANGES && ranges[i].last; i++) {
        if (!is_negated)
            charset_add(arena, set, ranges[i].first, ranges[i].last);
        else if (gap < ranges[i].first)
            charset_add(arena, set, gap, ranges[i].first - 1);
        gap = ranges[i].last + 1;
    }
    if (is_negated)
        charset_add(arena, set, gap, LAST_CHARACTER);
}

bool charset_add_class(Arena *arena, CharSet *set, const char *name, bool is_negated)
{
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (strcmp(name, classes[i].name) == 0) {
            add_ranges(arena, set, classes[i].ranges, is_negated);
            return true;
        }
    return false;
}

void charset_ignore_case(Arena *arena, CharSet *set)
{
    for (uint32_t upper = 'A', lower = 'a'; upper <= 'Z'; upper++, lower++)
        if (charset_has(set, upper) || charset_has(set, lower)) {
            charset_add(arena, set, upper, upper);
            charset_add(arena, set, lower, lower);
        }
}

void charset_negate(CharSet *set)
{
    for (size_t i = 0; i < COUNT_OF(set->ascii); i++)
        set->ascii[i] = ~set->ascii[i];
    set->negates_others = !set->negates_others;
}

bool charset_has(const CharSet *set, uint32_t character)
{
    if (character < ASCII_COUNT)
        return set->ascii[character / 64] >> character % 64 & 1;
    FOR_EACH(const CharRange, range, set->others)
        if (character >= range->first && character <= range->last)
            return !set->negates_others;
    return set->negates_others;
}
