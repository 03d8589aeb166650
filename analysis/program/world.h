/* world.h - All the files of a run, linked as a linker would, with the calls between them.
 * Each file has symbols and types of its own. Here `extern double u[]` in one file meets its
 * definition in another, and a call meets the body of its function. Code that we do not see is
 * taken to call whatever it could name or has been handed. */
#ifndef ANALYSIS_PROGRAM_WORLD_H
#define ANALYSIS_PROGRAM_WORLD_H

#include "analysis/analysis.h"

typedef struct Function Function;
typedef struct Hidden Hidden;
typedef struct PointsTo PointsTo;
typedef VEC(const Function *) FunctionVec;

typedef struct {
    const Node *node;
    const Function *caller;
    FunctionVec targets;    /* those with a body */
    bool has_unseen_target; /* a library function, or one that we cannot name */
    bool may_call_back;     /* that target may call the functions that have unseen callers */
} Call;

struct Function {
    size_t number; /* its place in World.functions */
    Analysis *file;
    const Node *node;
    const Symbol *symbol;
    Symbols parameters; /* an unnamed one is NULL */
    VEC(Call *) calls;
    VEC(const Call *) callers;
    bool is_recursive;       /* it can reach itself */
    bool has_unseen_callers; /* main() has, and so has a function given to qsort() */
};

struct World {
    Arena *arena;
    VEC(Analysis *) files;
    VEC(Function *) functions; /* callers before their callees, but for cycles */
    /* We see main() and the body of every function that it can reach, the C library aside. */
    bool is_closed;
    Hidden *hidden;
    PointsTo *points_to; /* NULL if the program is beyond the analysis */
    Map function_of_node, call_of_node;
    NameTable external_symbols; /* a Linkage for each name */
};

/* All that the files say under one external name. */
typedef struct {
    const Symbol *chosen; /* the defining one, if any is */
    VEC(Symbol *) symbols;
    FunctionVec definitions;
    bool is_defined;
    bool is_in_library; /* a header of the C library declares it */
} Linkage;

/* Sets each file's `world`. Symbols on whose type the files disagree get `has_other_name`. */
World *link_files(Arena *arena, Analysis *const *files, size_t count);

/* The one symbol that stands for a variable or function in all files. */
const Symbol *linked_symbol(const World *world, const Symbol *symbol);

/* NULL unless the symbol is external. */
const Linkage *linkage_of(const World *world, const Symbol *symbol);

/* A file's own symbol for the same thing; NULL if the file does not declare it. */
const Symbol *symbol_in(const Analysis *file, const Symbol *symbol);

/* NULL if we have no body for it, or if the linker might choose another. */
const Function *function_of(const World *world, const Symbol *symbol);

/* All the bodies that we have for it, whether or not we can rely on them. */
FunctionVec bodies_of(const World *world, const Symbol *symbol);

/* The function that a FUNCTION node defines; NULL if it is the library's. */
const Function *function_at(const World *world, const Node *definition);

/* The file whose tree holds the node; NULL for one that a pass made up. */
const Analysis *file_of(const World *world, const Node *node);

/* NULL for a call outside any function. */
const Call *call_at(const World *world, const Node *call);

/* As type_same(), but also for the types of two files. */
bool same_linked_type(const Type *a, const Type *b);
bool same_linked_field(const Field *a, const Field *b);

#endif
