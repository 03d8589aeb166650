/* features.h - What we answer when a program asks what its compiler can do.
 * The answers are those that gcc and clang agree on. */
#ifndef LEXER_MACROS_FEATURES_H
#define LEXER_MACROS_FEATURES_H

#include <stdbool.h>

bool is_gnu_attribute(const char *name);

/* The value of __has_c_attribute: 0 unless C23 has the attribute. */
unsigned standard_attribute_date(const char *name);

bool is_compiler_builtin(const char *name);

#endif
