/* builtin.h - Macros whose replacement is computed: __LINE__, __has_include, _Pragma and so on. */
#ifndef LEXER_MACROS_BUILTIN_H
#define LEXER_MACROS_BUILTIN_H

#include "lexer/macros/substitute.h"

void define_builtins(Preprocessor *pp);

void replace_builtin(Preprocessor *pp, Call *call, TokenVec *out);

/* _Pragma in an argument acts only where the argument ends up. */
bool builtin_must_wait(const Preprocessor *pp, const Builtin *builtin);

#endif
