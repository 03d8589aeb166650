/* openacc.h - The two passes that give a file with OpenACC a new text, and what that means for
 * those who speak of the file afterwards. */
#ifndef DRIVER_OPENACC_H
#define DRIVER_OPENACC_H

#include "driver/program.h"

/* As preprocess(), but a file with OpenACC may insist on its macro: `#ifndef _OPENACC`, `#error`.
 */
Preprocessed *preprocess_file(const Translation *file);

/* After the files have their tokens. Sets `has_openacc`; true if any file has a new source. */
bool unfold_program(const Program *program);

/* After the loops have their verdicts. Gives each file that has OpenACC its lowered source. */
void lower_program(const Program *program);

bool program_has_openacc(const Program *program);

/* The answer for each loop that the user wrote. */
Outcomes file_outcomes(const Translation *file);

/* The same for each site of its plan, some of which may be in support code. */
Outcomes site_outcomes(const Translation *file);

/* The whole translation, as edits of `original`. */
Edits file_edits(const Translation *file);

#endif
