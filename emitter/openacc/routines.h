/* routines.h - OpenACC's run-time library, as support code at the top of the output.
 * The library is the types of lexer/include/openacc.h, then templates/openacc/acc_host.c or
 * acc_device_*.c, then acc_common.c. Its routines keep their names but are static, so the user's
 * calls stay as they are and cannot reach libgomp's. A file gets only the paragraphs that it needs.
 */
#ifndef EMITTER_OPENACC_ROUTINES_H
#define EMITTER_OPENACC_ROUTINES_H

#include "emitter/prologue/prologue.h"

/* How the library's own names begin; those of the templates begin with HOLE_ACC. */
const char *acc_library_prefix(const Prologue *prologue);

/* Does one declare it? <openacc.h> counts as such. */
bool is_from_system_header(const Unit *unit, const Symbol *symbol);

/* Adds what the file names, in any arm of an #if, and what the edits name. That stands in for all
 * of <openacc.h> but its `#include <stddef.h>`. False after an error: the file uses a routine that
 * the library lacks. */
bool emit_acc_routines(Prologue *prologue, bool is_for_device, const Edits *edits);

#endif
