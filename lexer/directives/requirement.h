/* requirement.h - What must hold of another build for a condition to come out as it did here.
 * A macro is *outside* until a file defines or undefines it: the compiler or its options decide it.
 * A condition over outside macros alone is its own requirement. Any other may mean something else
 * wherever the requirement is tested, so each outside macro in it is pinned to its present state,
 * and the others bring in the conditionals that influence them. */
#ifndef LEXER_DIRECTIVES_REQUIREMENT_H
#define LEXER_DIRECTIVES_REQUIREMENT_H

#include "lexer/state.h"

/* Between these two calls the expander reports each name that it looks at. `conditional` is NULL
 * for a group that counts as fixed, and `text` is NULL for #ifdef and its kin. */
void condition_begin(Preprocessor *pp);
void condition_end(Preprocessor *pp, Conditional *conditional, const TokenSlice *text, bool value);

bool test_defined(Preprocessor *pp, const Name *name);
void note_tested_value(Preprocessor *pp, const Name *name);

/* A conditional of no group, which holds while the macro has the value that -D gave it. */
const Conditional *pin_command_line_macro(Preprocessor *pp, const MacroSlot *slot);

/* A skipped arm of the conditional includes a header that we cannot read. */
void note_hidden_header(Preprocessor *pp, const Conditional *conditional);

/* Sets ArmRequirement.is_changed_later, at the end of the unit. */
void settle_requirements(Preprocessor *pp);

#endif
