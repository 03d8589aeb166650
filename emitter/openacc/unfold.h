/* unfold.h - Brings all of a file's OpenACC into its own text, as `#pragma acc` lines.
 * Only that text can be edited. So a macro that makes a directive is expanded in place, and a
 * header of the user's that holds one, or that includes <openacc.h>, is pasted in. */
#ifndef EMITTER_OPENACC_UNFOLD_H
#define EMITTER_OPENACC_UNFOLD_H

#include "lexer/preprocess.h"

/* Does the file, or a header of the user's, have the word _OPENACC? */
bool mentions_openacc_macro(const Preprocessed *input);

/* The file with that macro defined at its top. */
const Source *define_openacc_macro(Context *context, const Preprocessed *input);

/* Gives the file's own source if there is nothing to do, and NULL after an error. */
const Source *unfold_openacc(Context *context, const Preprocessed *input);

#endif
