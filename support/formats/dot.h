/* dot.h - Any bytes as a label in Graphviz's DOT language. */
#ifndef SUPPORT_FORMATS_DOT_H
#define SUPPORT_FORMATS_DOT_H

#include "support/text.h"

/* Gives `label="..."`, which shows the text as it is, in lines of a moderate length. A very long
 * one is cut short. A control character, or a byte that is not UTF-8, becomes U+FFFD. */
const char *dot_label(Arena *arena, const char *text);

/* Opens a directed graph, whose nodes are boxes unless they say otherwise. */
void dot_open(Text *out, const char *title);

#endif
