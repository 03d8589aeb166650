/* definitions.h - What a user's kernel file defines, in any of its #if arms.
 * These names are changed in a copy of the file, and made static, so that they can clash with
 * nothing: not the program's, another kernel's, or those of a copy in another file. */
#ifndef TRANSFORM_GUEST_DEFINITIONS_H
#define TRANSFORM_GUEST_DEFINITIONS_H

#include "ast/unit.h"

/* What is known of the token that starts at some byte. */
typedef enum {
    BYTE_IS_COMPILED = 1 << 0,
    BYTE_NEEDS_STATIC = 1 << 1,
    BYTE_IS_EXTERN = 1 << 2,        /* which must give way to `static` */
    BYTE_IS_HEADER_MEMBER = 1 << 3, /* it keeps its name, whatever else has that name */
} ByteFact;

typedef struct {
    const Unit *kernel;
    TokenVec tokens;     /* as written */
    NameTable is_own;    /* its functions, variables, types, tags and enumerators */
    NameVec from_macros; /* those of them that ## may have made */
    uint8_t *facts;      /* ByteFacts, by offset in the file */
    const char *problem;
} Definitions;

Definitions find_definitions(const Unit *kernel);

/* Adds the RECORDs and ENUMs that a declaration at file scope defines with a tag, and its
 * ENUMERATORs. */
typedef VEC(const Node *) TypeDefinitions;
void find_type_definitions(Arena *arena, const Node *item, TypeDefinitions *found);

#endif
