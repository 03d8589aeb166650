/* unfold.h - Brings all of a file's OpenACC into its own text, which alone can be edited.
 * A macro that makes a directive along with other code is expanded in place. A header of the user's
 * that holds a directive, or that includes <openacc.h>, is pasted in. */
#ifndef EMITTER_OPENACC_UNFOLD_H
#define EMITTER_OPENACC_UNFOLD_H

#include "lexer/preprocess.h"

#define OPENACC_VERSION "201811" /* _OPENACC: the year and month of OpenACC 2.7 */

/* Does the file, or a header of the user's, have the word _OPENACC? */
bool mentions_openacc_macro(const Preprocessed *input);

/* The file with that macro defined at its top. */
const Source *define_openacc_macro(Context *context, const Preprocessed *input);

/* Gives the file's own source if there is nothing to do, and NULL after an error. */
const Source *unfold_openacc(Context *context, const Preprocessed *input);

#endif
