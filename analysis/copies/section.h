/* section.h - Parts of one base that have surely been written.
 * A section is a place with an interval for each subscript: w[1 .. n][0 .. 4]. It may be smaller
 * than what was written, but never larger. Lists of sections are immutable, and share their tails.
 */
#ifndef ANALYSIS_COPIES_SECTION_H
#define ANALYSIS_COPIES_SECTION_H

#include "analysis/memory/place.h"

enum { MAX_RANK = 8 };

/* low, low + stride, ... up to high. It is empty if high < low. */
typedef struct {
    const Poly *low, *high; /* NULL at a field */
    int64_t stride;
} Interval;

typedef struct Section Section;
struct Section {
    const Place *path; /* for its depth and its fields */
    Interval at[MAX_RANK];
    const Assumption *conditions; /* it holds only if these do; they may mention indices */
    uint32_t time;                /* the event after which it holds */
    const Section *next;
};

/* Gives `rest` if the place is not known exactly. */
const Section *sections_add(Arena *arena, const Section *rest, const Place *place, uint32_t time);

/* Does the section's path lead to the place, or to something that holds it? */
bool section_leads_to(const Section *section, const Place *place);

/* Each of these takes the sections of a list down to `end`, and puts its result before `end`. */

/* Those that held before that event. */
const Section *sections_before(const Section *list, const Section *end, uint32_t time);

/* What both lists plainly hold. */
const Section *sections_common(Arena *arena, const Section *a, const Section *b, const Section *end,
                               uint32_t time);

/* What the iterations of a loop write together, if each writes the list: those from its start to
 * `bound`, which is the range's own other bound or an index within it. */
const Section *sections_over(Arena *arena, const Section *list, const Section *end,
                             const Range *range, const Poly *bound, uint32_t time);

/* The list as the last iteration of the loop writes it. */
const Section *sections_at_end(Arena *arena, const Section *list, const Range *range);

#endif
