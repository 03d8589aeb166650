/* analysis.h - What can be proved about the loops of a file, in four passes.
 * Analysis only records facts. transform/ turns them into options, and emitter/ into C. */
#ifndef ANALYSIS_ANALYSIS_H
#define ANALYSIS_ANALYSIS_H

#include "ast/unit.h"
#include "support/map.h"

typedef struct Loop Loop;
typedef struct Usage Usage;
typedef struct Flow Flow;
typedef struct Ownership Ownership;
typedef struct World World;

typedef struct {
    bool may_reorder_floats; /* --fp=fast */
    bool may_regroup_floats; /* in a way that no thread count changes: also --fp=reproducible */
    bool trusts_types;       /* false with -fno-strict-aliasing */
    bool signed_wraps;       /* -fwrapv */
    bool has_unseen_files;   /* the program is known to be linked with more */
    bool translates_openacc; /* the file has some, or had before it was lowered */
} AnalysisOptions;

/* Uses, in any file, of state that new threads do not share. Each may be NULL. */
typedef struct {
    const Node *errno_read, *float_environment, *fork, *thread_start;
    const Node *errno_mention; /* even one that no loop can bear on */
    Map errno_readers;         /* the functions that hold such a read */
    Map computed_jumpers;      /* the functions that take the address of a label */
} Hazards;

typedef struct {
    Arena *arena;
    const Unit *unit;
    World *world;
    bool is_translated; /* rather than only read for its functions */
    AnalysisOptions options;
    VEC(Loop *) loops; /* of the main file, in source order */
    Map loop_of_node;
    Map pure_functions; /* see purity_assertion() */
    Usage *usage;
    Flow *flow;
    Ownership *ownership;
    Hazards hazards;
    Map enum_constancy; /* caches, by enumeration */
    Map callee_settings;
    Map pointer_walks;                         /* by loop */
    Map hidden_mentions, local_names, budgets; /* and by function */

} Analysis;

/* Finds the loops and reads their headers. */
Analysis *find_loops(const Unit *unit, const AnalysisOptions *options);

/* Joins all the files of a run, and finds what any of them may ask about another. */
World *find_calls(Arena *arena, Analysis *const *files, size_t count);

/* Lists what each loop reads and writes. */
void collect_accesses(Analysis *analysis);

/* Gives each loop its verdict. */
void find_dependences(Analysis *analysis);

/* NULL if the node is not a loop. */
static inline Loop *analysis_loop(const Analysis *analysis, const Node *node)
{
    return map_get(&analysis->loop_of_node, node);
}

#endif
