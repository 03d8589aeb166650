/* binder.h - The steps of prepare_kernel(), in their order.
 * Each gives the reason why the kernel cannot be used, or NULL. */
#ifndef TRANSFORM_KERNEL_BINDER_H
#define TRANSFORM_KERNEL_BINDER_H

#include "transform/kernel/kernel.h"

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const NestMatch *match;
    const Proof *proof;
    Guard *guard;
    KernelCall *call;
    bool weighs_costs; /* false under --min-work=0 */
} Binder;

/* signature.c: picks the instance of the kernel, and the type in which it takes each array. */
const char *choose_signature(Binder *binder);

/* layout.c: passes each array as it is, or else a flat copy. */
const char *bind_layouts(Binder *binder);

/* signature.c: compares the other arguments, and the result, with the kernel's. */
const char *bind_arguments(Binder *binder);

/* requirements.c */
const char *meet_requirements(Binder *binder);

/* omissions.c: doubts a call that leaves out something that the nest depends on. */
void doubt_omissions(Binder *binder);

/* The call is then only proposed. The first doubt is the one that is shown. */
static inline void add_doubt(Binder *binder, const char *doubt)
{
    binder->call->doubt = binder->call->doubt ? binder->call->doubt : doubt;
}

#endif
