/* guest.h - Can a user's kernel file be copied into this file of the program, and on what terms?
 * The copy goes at the very end, so that none of its macros, headers or pragmas can reach the
 * program, and the program's _GNU_SOURCE still comes first. What is left is to keep the program
 * from reaching the copy: its macros are undefined, and where it has a name that the kernel's
 * headers declare too, such as y1, the headers are made to declare another. */
#ifndef TRANSFORM_GUEST_GUEST_H
#define TRANSFORM_GUEST_GUEST_H

#include "matcher/catalogue.h"
#include "transform/guest/definitions.h"

typedef struct {
    const KernelFile *file;
    const char *element;
    const char *problem; /* if this is set, the rest means nothing */
    Definitions definitions;
    StringVec directives; /* to stand before the copy */
} Guest;

/* The kernels that have been tried in one file. */
typedef struct {
    const Unit *host;
    VEC(const Guest *) all;
} Guests;

/* Rules that name one file get one guest for each element type. */
const Guest *guest_of(Guests *guests, const KernelFile *file, const char *element);

/* Why the rule's kernel cannot be called in the file; NULL if it can. */
const char *why_no_guest(Guests *guests, const CompiledRule *rule, const char *element);

/* Declares `name` with a type that needs no header or definition: a pointer to a struct becomes a
 * void pointer. NULL if there is no such type. */
const char *declare_plainly(Arena *arena, const Type *type, const char *name);

#endif
