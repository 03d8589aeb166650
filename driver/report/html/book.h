/* book.h - The answers, sorted by the file and the line that they stand beside.
 * Links name `#loop-N` for the Nth loop of the report, `#fN-L` for line L of the Nth sheet, and
 * `#bN-L` for that line among the changes. */
#ifndef DRIVER_REPORT_HTML_BOOK_H
#define DRIVER_REPORT_HTML_BOOK_H

#include "driver/report/answers.h"
#include "driver/report/html/code.h"
#include "support/map.h"

/* What became of a loop, in as few kinds as colours can tell apart. */
typedef enum {
    TONE_NONE,
    TONE_CHANGED,
    TONE_NESTED,
    TONE_SPARED, /* left serial, though it could run in parallel */
    TONE_DEPENDENT,
    TONE_UNKNOWN,
    TONE_COUNT,
} Tone;

/* About a loop or else a match. */
typedef struct {
    const Outcome *loop;
    const ReportedMatch *match;
    Excerpt excerpt;
} Card;

typedef struct {
    Tone tone;           /* of the innermost loop around it that has a fate of its own */
    bool is_of_interest; /* so it is not folded away */
    bool starts_card;
    bool is_among_changes;
} SheetLine;

/* One file. */
typedef struct {
    size_t number;
    const Source *source;
    const Translation *file; /* NULL for a header */
    Code code;
    SheetLine *lines; /* by number, from 1 */
    VEC(Card) cards;  /* in order */
} Sheet;

typedef struct {
    Arena *arena;
    const Report *report;
    VEC(Sheet *) sheets; /* the translated files, then any header that has a card */
    Map sheet_of_source;
} Book;

Book book_new(Arena *arena, const Report *report);

/* NULL if the file is not shown. */
Sheet *sheet_of(const Book *book, const Source *source);

size_t loop_number(const Book *book, const Outcome *loop);

/* Equal for a note and for the code that it marks. */
const char *mark_name(const Book *book, Excerpt excerpt);

/* "none" would say little on a label. */
const char *action_word(const Outcome *loop);

Tone tone_of(const Outcome *loop);
const char *tone_class(Tone tone);

/* Words that follow a number of loops. */
const char *tone_words(Tone tone);

#endif
