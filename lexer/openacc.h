/* openacc.h - The traces of OpenACC in a preprocessed file. */
#ifndef LEXER_OPENACC_H
#define LEXER_OPENACC_H

#include "lexer/preprocess.h"

bool is_openacc_pragma(const Token *token);
bool is_openacc_header(const Include *include);

/* Does this build of the file have a directive, or include <openacc.h>? */
bool uses_openacc(const Preprocessed *input);

/* The first directive in an arm that another build would take, or NULL. */
const Token *find_skipped_openacc(const Preprocessed *input);

/* The tokens of such a pragma, from "acc" on, with macros expanded. */
TokenSlice openacc_words(const Preprocessed *input, const Token *pragma);

/* As tokens_spell(), but a macro that stands for a number keeps its name, so that the text holds
 * in a build with another -DN=. */
void spell_with_constants(Text *out, TokenSlice tokens);

#endif
