/* arms.h - Lays out a file's tokens so that every #if arm can be read, and each just once.
 * Arms that hold whole statements simply follow one another. Others are alternatives:
 *     #ifdef WIDE
 *     if (iswalpha(c)) {
 *     #else
 *     if (isalpha(c)) {
 *     #endif
 * Then the first stays in place, and the rest are set aside, to be read on their own. So are the
 * arm of an `#if 0`, which may be prose, and each #define and #include. Other directives go. */
#ifndef PARSER_WRITTEN_ARMS_H
#define PARSER_WRITTEN_ARMS_H

#include "parser/loose/notes.h"

/* The main text comes first. A TOKEN_END follows it and each aside, and braces that they leave open
 * are closed, where the indentation suggests or else at the end, by tokens with no bytes. */
typedef struct {
    TokenVec tokens;
    TokenRange main_text;
    VEC(Aside) asides; /* in source order, and not yet linked */
} Layout;

Layout lay_out_arms(Context *context, const Source *source, TokenSlice tokens);

#endif
