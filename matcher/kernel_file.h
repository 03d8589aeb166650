/* kernel_file.h - The C file that a kernel rule names: the user's own, or one that is built in.
 * It is parsed in a context of its own, so that its names and headers never meet the program's.
 * A generic kernel writes HOLE_REAL for its element type, and is parsed once for each. */
#ifndef MATCHER_KERNEL_FILE_H
#define MATCHER_KERNEL_FILE_H

#include "ast/unit.h"
#include "matcher/rules/rule.h"

#define KERNEL_HOLE "HOLE_REAL"

typedef struct KernelReadings KernelReadings;

typedef struct {
    const char *path;
    const char *text; /* fit to be copied: lines end in \n, and it has none of c2omp's marks */
    bool is_generic;
    bool is_builtin;
    KernelReadings *readings; /* a cache */
} KernelFile;

typedef struct {
    const Type *result;
    VEC(const Type *) parameters;
    VEC(const Name *) names; /* of the parameters; an unnamed one is NULL */
} KernelSignature;

/* Looks beside the rule file, and then among the built-in kernels. For a user's rule, also checks
 * that the file is C and defines `function`. NULL after an error. */
const KernelFile *kernel_file_load(Context *context, const Rule *rule, bool is_builtin_rule,
                                   const Name *function);

/* The CALL in a rule's `f(...)` or `$X = f(...)`; NULL if it has another form. */
const Node *kernel_invocation(const Node *call);

/* The types that HOLE_REAL may stand for, or just NULL if the file is not generic. */
StringVec kernel_elements(Arena *arena, const Rule *rule, const KernelFile *file);

/* What one of those means in the file: it may be a typedef, such as uint64_t. */
const Type *kernel_element_type(const KernelFile *file, const char *element);

/* With HOLE_REAL standing for `element`. NULL if the file does not define the function. */
const KernelSignature *kernel_signature(Context *context, const KernelFile *file,
                                        const Name *function, const char *element);

/* Parses the file as a compiler would with these options. `own` is a new context, which keeps the
 * error if the result is NULL. */
const Unit *kernel_parse(Context *own, const KernelFile *file, const char *element,
                         PreprocessOptions options);

#endif
