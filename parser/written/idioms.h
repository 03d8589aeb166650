/* idioms.h - Notes the departures from C that their neighbours give away:
 *     struct PACKED header {      void (CALLBACK *handler)(int);      int f OF((int n));
 *     struct NAMED(node) {        if IS_ZERO(x) {                     __asm { mov eax, 1 }
 *     DEFINE_LIST(int) before a blank line
 * The grammar would take these for something else, and fail too late for a repair to tell. */
#ifndef PARSER_WRITTEN_IDIOMS_H
#define PARSER_WRITTEN_IDIOMS_H

#include "parser/state.h"

void note_idioms(Parser *p);

#endif
