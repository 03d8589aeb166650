/* influence.h - Which conditionals decide what a macro means, and where that meaning is used.
 *
 *     #ifdef DEBUG
 *     #define TRACE(x) (log[n++] = (x))
 *     #else
 *     #define TRACE(x)
 *     #endif
 *
 * The group influences TRACE, so each use of TRACE is a variation. A macro that is a number in
 * every build is not: its tokens are marked as a NamedConstant, which analysis treats as a symbol.
 */
#ifndef LEXER_MACROS_INFLUENCE_H
#define LEXER_MACROS_INFLUENCE_H

#include "lexer/state.h"

/* Obeys a #define, or an #undef if `macro` is NULL. */
void bind_macro(Preprocessor *pp, MacroSlot *slot, const Macro *macro);

/* Notes one in a skipped arm of `conditional`, which may vary. */
void note_skipped_binding(Preprocessor *pp, MacroSlot *slot, const Macro *macro,
                          const Conditional *conditional);

/* #pragma push_macro and pop_macro. */
void save_binding(Preprocessor *pp, MacroSlot *slot);
void restore_binding(Preprocessor *pp, MacroSlot *slot);

/* Notes an invocation. Returns the constant that its replacement is part of, if any. */
const NamedConstant *note_expansion(Preprocessor *pp, MacroSlot *slot, TokenSlice text);

/* Notes a name that is left as it is, though another build may expand it. */
void note_unexpanded_name(Preprocessor *pp, MacroSlot *slot, const Token *name);

/* Notes an operand of # or ##, after which a constant is no longer a mere number. */
void note_spelling_used(Preprocessor *pp, const Token *token);

/* Could the finished unit learn its line numbers in some way other than a __LINE__ we expanded? */
bool may_observe_lines(Preprocessor *pp);

#endif
