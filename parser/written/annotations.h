/* annotations.h - Hides the macros whose place shows that they only annotate a declaration:
 *     struct PACKED header {      void (CALLBACK *handler)(int);      int f OF((int n));
 * The grammar would take these for something else, and fail too late for a repair to tell. */
#ifndef PARSER_WRITTEN_ANNOTATIONS_H
#define PARSER_WRITTEN_ANNOTATIONS_H

#include "parser/state.h"

void hide_annotations(Parser *p);

#endif
