/* splice.h - Physical lines to logical ones (C11 5.1.1.2, phases 1 and 2).
 * The scanner reads a copy in which continued lines are joined, so that no rule of its own has to
 * allow for a backslash and a line end in the middle of a token. */
#ifndef LEXER_SPLICE_H
#define LEXER_SPLICE_H

#include "support/source.h"
#include "support/text.h"

/* From `logical` on, the original lies `removed` bytes further than the copy. */
typedef struct {
    uint32_t logical, removed;
} Shift;

typedef struct {
    Text text;
    const Source *source;
    VEC(Shift) shifts;
    size_t next_shift;
} SplicedText;

/* Fills `spliced` anew, reusing its memory. The byte-order mark and a final Ctrl-Z are dropped,
 * and a lone carriage return becomes a line feed. */
void splice_lines(SplicedText *spliced, const Source *source, bool has_trigraphs);

/* The original bytes of a range of the copy. Ranges must be asked for from left to right. */
Span spliced_span(SplicedText *spliced, size_t begin, size_t end);

#endif
