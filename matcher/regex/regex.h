/* regex.h - Regular expressions in the syntax of PCRE, which Semgrep's rules use.
 * The engine is our own because libc's, for POSIX syntax, has no lookaround, no lazy repeats and no
 * limit on its work. It backtracks, as PCRE does, so both prefer the same match.
 * Text is UTF-8, but \w, \d, \s, \b and (?i) know only ASCII. As in Semgrep, ^ and $ fit at each
 * line unless (?-m) says otherwise. docs/rules.md lists the syntax. */
#ifndef MATCHER_REGEX_H
#define MATCHER_REGEX_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Regex Regex;

typedef struct {
    const char *message;
    size_t offset; /* in the regular expression */
} RegexProblem;

/* NULL if the text is wrong, or uses what is not supported. */
const Regex *regex_compile(Arena *arena, const char *text, RegexProblem *problem);

typedef struct {
    size_t begin, end;
} RegexRange;

typedef enum { REGEX_NO, REGEX_YES, REGEX_GAVE_UP } RegexAnswer;

/* The first match at or after `from`; or, if anchored, just at `from`. Spends *steps_left. */
RegexAnswer regex_find(const Regex *regex, const char *text, size_t length, size_t from,
                       bool is_anchored, int64_t *steps_left, RegexRange *found);

/* Groups are numbered by their opening brackets. Group 0 is the whole match, and is counted. */
size_t regex_group_count(const Regex *regex);

/* NAME for (?P<NAME>...), which binds $NAME in a rule; NULL for a group with no name. */
const char *regex_group_name(const Regex *regex, size_t group);

/* Where a group that took no part in the match begins. */
#define REGEX_UNSET SIZE_MAX

/* As regex_find(), but fills in the range of every group. */
RegexAnswer regex_find_groups(const Regex *regex, const char *text, size_t length, size_t from,
                              bool is_anchored, int64_t *steps_left, RegexRange *groups);

#endif
