/* kernel.h - Binds a matched nest to a call of its rule's kernel. */
#ifndef TRANSFORM_KERNEL_H
#define TRANSFORM_KERNEL_H

#include "matcher/nest/nest.h"
#include "matcher/nest/nest_pattern.h"
#include "transform/work.h"

/* `count` times the size of `row`, in elements. */
typedef struct {
    const Poly *count;
    const Place *row; /* NULL for a single element */
} StridePart;

typedef struct {
    ArgumentKind kind;
    const Poly *count;
    const Place *start;
    VEC(StridePart) stride; /* their sum */
    const NestBinding *scale;
} KernelArgument;

typedef struct {
    const Symbol *index;
    const Poly *value;
} FinalIndex;

typedef struct {
    const NestMatch *match;
    const Type *element;
    VEC(KernelArgument) arguments;
    /* What the loops would have left in indices that are read later. */
    VEC(FinalIndex) final_indices;
    const char *doubt; /* why it is only proposed; NULL if all is proved */
} KernelCall;

/* Gives the reason why the kernel cannot be used, or NULL. */
const char *prepare_kernel(Analysis *analysis, const NestMatch *match, int64_t min_work,
                           Guard *guard, Threshold *threshold, const KernelCall **call);

#endif
