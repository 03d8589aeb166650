/* guess.h - Is an undeclared name a type?
 * When a header is missing, and in patterns, only the neighbouring tokens can tell. In loose
 * reading, where a wrong guess costs at most a match, spelling and spacing count too. */
#ifndef PARSER_GUESS_H
#define PARSER_GUESS_H

#include "parser/state.h"

bool looks_like_type(const Parser *p, TokenIndex name);

/* Is it a macro such as `API` in `API int f(void)`? In translation, only at file scope: in a
 * block it could stand for a statement. */
bool looks_like_specifier(const Parser *p, TokenIndex name);

/* `*p = ...` after a type, rather than `* b + ...` after a factor */
bool begins_pointer_declarator(const Parser *p, TokenIndex star);

/* `T *$X` rather than `$A * $B`, where either would do. Only in a pattern, and by its spacing. */
bool begins_pointer_type(const Parser *p, TokenIndex name);

/* `int n` or `T *p`, rather than the `p` of `for_each(p, list)` */
bool begins_parameters(const Parser *p, TokenIndex at);

/* `int a; {` after `f(a)`, rather than what follows a macro or a prototype */
bool begins_old_parameters(const Parser *p, TokenIndex begin);

#endif
