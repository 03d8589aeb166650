/* kernel.h - Binds a matched nest to a call of its rule's kernel. */
#ifndef TRANSFORM_KERNEL_H
#define TRANSFORM_KERNEL_H

#include "matcher/nest/nest.h"
#include "matcher/nest/nest_rule.h"
#include "transform/work.h"

/* `count` times the size of `row`, in elements. */
typedef struct {
    const Poly *count;
    const Place *row; /* NULL for a single element */
} StridePart;

typedef VEC(StridePart) Stride; /* their sum */

typedef struct {
    const ArrayPattern *pattern;
    const NestBinding *binding;
    const Type *taken; /* the element type that the kernel wants */
    Stride strides[MAX_PATTERN_LOOPS];
    /* The kernel is not told that loop's stride, and only a check can tell if it is dense. */
    bool must_be_dense[MAX_PATTERN_LOOPS];

    const Place *start; /* NULL for a variable */
    /* If the kernel gets a flat copy instead: how many elements that has, and which is the start.
     */
    const Poly *copy_size, *copy_start;
} KernelArray;

/* An integer argument whose value may lie outside its parameter's type. */
typedef struct {
    const Node *argument;
    int64_t least, greatest;
} NarrowArgument;

typedef struct {
    const Symbol *index;
    const Poly *value;
} FinalIndex;

typedef struct KernelCall {
    const NestMatch *match;
    const Type *element;   /* of the user's arrays */
    const char *hole_type; /* what a generic kernel is instantiated for; else NULL */
    const KernelSignature *signature;
    VEC(KernelArray) arrays; /* as in the pattern */
    VEC(NarrowArgument) narrow_arguments;
    VEC(const Node *) conditions; /* those of `holds` that are left for run time */
    /* What the loops would have left in indices that are read later. */
    VEC(FinalIndex) final_indices;
    const char *doubt;                  /* why it is only proposed; NULL if all is proved */
    const struct KernelCall *companion; /* for another statement of the nest; they form a list */
} KernelCall;

/* Gives the reason why the kernel cannot be used, or NULL. */
const char *prepare_kernel(Analysis *analysis, const NestMatch *match, int64_t min_work,
                           Guard *guard, Threshold *threshold, const KernelCall **call);

const KernelArray *kernel_array(const KernelCall *call, const Name *name);

bool kernel_has_copies(const KernelCall *call);

/* Does it use each element many times, as a matrix product does? */
bool kernel_reuses_elements(const KernelCall *call);

/* How many iterations the pattern's loop of that number makes, at most. */
const Poly *kernel_count(Arena *arena, const KernelCall *call, int loop);

/* The term's value; NULL unless it is a count, a bound, or a stride with no `sizeof` in it. */
const Poly *kernel_term_poly(Arena *arena, const KernelCall *call, RuleTerm term);

#endif
