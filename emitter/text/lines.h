/* lines.h - Writes new lines where a loop stands, in the file's own indentation and line ends.
 * Where the program can see __LINE__, #line directives keep its values. */
#ifndef EMITTER_TEXT_LINES_H
#define EMITTER_TEXT_LINES_H

#include "analysis/loops/loop.h"
#include "emitter/edit.h"

typedef struct {
    Text text; /* goes on from the position given to lines_at() */
    const Unit *unit;
    const char *newline;
    const char *margin; /* the loop's own indentation */
    const char *step;   /* one more level */
    int depth;
    unsigned number; /* if not 0, a #line gives it to each added line */
} Lines;

Lines lines_at(const Unit *unit, const Loop *loop, Position position);

/* For lines that are to be indented as the one that holds `model`. */
Lines lines_like(const Unit *unit, Position model);

/* Each of these starts a new line. Any \n in what is added starts another. */
void lines_add(Lines *lines, const char *format, ...) PRINTF_LIKE(2, 3);
void lines_directive(Lines *lines, const char *format, ...)
    PRINTF_LIKE(2, 3); /* at the left edge */

/* open item separator item ... close, wrapped where it gets long. A #pragma is continued with
 * backslashes. */
void lines_list(Lines *lines, const char *open, const StringVec *items, const char *separator,
                const char *close);

/* The user's text, with the edits applied, at the current depth. */
void lines_copy(Lines *lines, Span span, const Edits *edits);

/* The same for text from inside the loop, which loses the indentation that it had there. */
void lines_move(Lines *lines, Span span, const Edits *edits);

/* Starts a line on which the user's text will go on from `position`. */
void lines_resume(Lines *lines, Position position);

/* The user's text will go on from `position`, on this line if it can. */
void lines_finish(Lines *lines, Position position);

/* The same, on a line of its own: after a directive, or a line that should stay as it is. */
void lines_break(Lines *lines, Position position);

/* Replaces the span with text of one line, keeping the numbers of the lines below. */
void replace_keeping_lines(Edits *edits, const Unit *unit, Span span, const char *text);

/* The value of __LINE__ there. */
unsigned presumed_line(const Preprocessed *input, Position position);

/* Is there more code after the node, on its last line? */
bool is_followed_on_its_line(const Unit *unit, const Node *node);

#endif
