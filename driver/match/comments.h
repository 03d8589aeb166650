/* comments.h - The comments that speak to `c2omp match`: the marks of a test, and `nosemgrep`. */
#ifndef DRIVER_MATCH_COMMENTS_H
#define DRIVER_MATCH_COMMENTS_H

#include "support/source.h"

typedef enum {
    MARK_RULEID,      /* the rule must match on the line */
    MARK_OK,          /* it must not */
    MARK_TODO_RULEID, /* it should, but is known not to */
    MARK_TODO_OK,     /* it should not, but is known to */
    MARK_NOSEMGREP,   /* a match there is not to be reported */
} MarkKind;

/* What a comment says about one rule. */
typedef struct {
    uint32_t line; /* that it speaks of */
    MarkKind kind;
    const char *rule; /* empty if it names none; `nosemgrep` then speaks of all */
    Position at;
} Mark;

typedef VEC(Mark) Marks;

/* These give the marks in the order of their lines. */

/* `ruleid: A, B` and the like speak of the next line that is not just another such comment. */
Marks test_marks(Arena *arena, const Source *source);

/* `nosemgrep` and `nosemgrep: A, B` speak of their own line, and of the next if theirs has no code.
 */
Marks nosemgrep_marks(Arena *arena, const Source *source);

/* Does one of the `nosemgrep` marks cover that rule there? */
bool is_silenced(const Marks *marks, unsigned line, const char *rule);

#endif
