/* hidden.h - What might a build with other macros do to the program's names?
 * Skipped text cannot be parsed, so it is only scanned. `printf("%f", a[0])` under an #ifdef merely
 * names `a`. Text that assigns or calls disturbs every name in it, and so does a statement that
 * moves pointers and would read differently in another build. */
#ifndef ANALYSIS_PROGRAM_HIDDEN_H
#define ANALYSIS_PROGRAM_HIDDEN_H

#include "analysis/program/world.h"

/* Each includes those before it. */
typedef enum {
    HIDDEN_NOT,
    HIDDEN_NAMED,
    HIDDEN_DISTURBED, /* it may be given any value, called, or have its address kept */
    HIDDEN_REDECLARED /* a function that may have another body */
} HiddenUse;

Hidden *find_hidden(const World *world);

HiddenUse hidden_use(const World *world, const Symbol *symbol);

/* Might the function return something else, or hand its result to somebody else? */
bool has_hidden_return(const World *world, const Function *function);

/* Might this full expression, declaration or `return` be another in another build? */
bool is_unsettled(const World *world, const Node *node);

/* Might another build call a function that no file declares? */
bool hides_unseen_call(const World *world);

#endif
