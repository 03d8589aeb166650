/* libc.h - Which names belong to the C library, and what its functions do with pointers. */
#ifndef ANALYSIS_PROGRAM_LIBC_H
#define ANALYSIS_PROGRAM_LIBC_H

#include "ast/unit.h"

typedef enum {
    LIBC_OTHER,       /* it may keep its arguments, or store anything through them */
    LIBC_HARMLESS,    /* it keeps no pointer and stores none: strlen, free, sqrt */
    LIBC_PRINTS,      /* the same, unless it is given a pointer for %p */
    LIBC_SCANS,       /* the same, unless it is given a place for %p */
    LIBC_WRITES,      /* it sends bytes away, and they may be a pointer's: fwrite */
    LIBC_READS,       /* it brings bytes in: fread */
    LIBC_FINDS,       /* it gives a pointer into its first argument: strchr, memset */
    LIBC_COPIES,      /* it copies bytes from its second argument to its first: memcpy */
    LIBC_PARSES,      /* it stores a pointer into its first argument through its second: strtol */
    LIBC_SORTS,       /* qsort */
    LIBC_ALLOCATES,   /* malloc, strdup */
    LIBC_REALLOCATES, /* it gives fresh memory, or its first argument */
    LIBC_HANDS_OUT,   /* it stores fresh memory through its first argument: posix_memalign */
} LibcRole;

LibcRole libc_role(const Name *function);

/* Does the node lie in a header of standard C or POSIX? Other libraries may name the user's
 * functions and variables, as a parser names yylex(). */
bool is_in_libc_header(const Unit *unit, const Node *node);

/* For programs that leave a header out, or declare `double sqrt();` themselves. */
bool is_libc_name(const Name *name);

#endif
