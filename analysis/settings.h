/* settings.h - Under which macro settings does a loop's proof hold?
 * We read one build of the file. With -DDEBUG the loop may gain a statement, or a variable that we
 * found dead may be printed. So the edit is wrapped in an #if that holds just where the compiler
 * sees what we saw. Numbers such as -DN=500 need none of this: proofs treat them as unknowns. */
#ifndef ANALYSIS_SETTINGS_H
#define ANALYSIS_SETTINGS_H

#include "analysis/loops/loop.h"
#include "analysis/program/world.h"

typedef struct {
    StringVec here;   /* conditions for an #if just before the loop */
    StringVec at_top; /* those to test above the first line, since the file changes their macros */
    const char *problem; /* why no #if can be written, or NULL */
} Settings;

/* For the loop and the functions that it calls. Where the -D options of two files differ, they are
 * taken to stay as they are; any other is taken to change for all files at once. */
Settings loop_settings(Analysis *analysis, const Loop *loop);

/* For all of the function that holds the loop, but not its callees. */
Settings function_settings(Analysis *analysis, const Loop *loop);

/* Does text that another build would see, in any file, mention the variable or function? */
bool is_named_in_other_builds(const World *world, const Symbol *symbol);

/* Might another build give the loop, or a function that it calls, other statements? */
bool varies_between_builds(const Analysis *analysis, const Loop *loop);
bool function_varies(const Function *function);

/* Does each #if in it hold only whole statements, so that another may go before any that we see? */
bool varies_by_whole_statements(const Function *function);

/* Does `outer` ask for all that `inner` does? */
bool settings_imply(const Settings *outer, const Settings *inner);

/* Does text that was skipped put a pragma just before this loop? */
bool has_hidden_pragma(const Analysis *analysis, const Node *loop);

#endif
