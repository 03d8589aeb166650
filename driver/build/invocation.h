/* invocation.h - A command line for gcc or clang, with the role of each argument.
 * Only what c2omp must treat specially has a role of its own. Any other flag is kept as it is. */
#ifndef DRIVER_BUILD_INVOCATION_H
#define DRIVER_BUILD_INVOCATION_H

#include "support/text.h"

typedef enum {
    ROLE_C_SOURCE,
    ROLE_OTHER_SOURCE, /* C++, Fortran, a header, or C that is preprocessed already */
    ROLE_OTHER_INPUT,  /* assembly, an object or a library */
    ROLE_LANGUAGE,     /* -x */
    ROLE_OUTPUT,
    ROLE_STAGE,
    ROLE_DEPENDENCIES, /* asks for a file that names the source, as -MD does */
    ROLE_WARNING,
    ROLE_MACROS,  /* -D, -U, -include, -imacros */
    ROLE_FOLDERS, /* -I, -iquote, -isystem, -idirafter */
    ROLE_FLAG,
} ArgumentRole;

typedef struct {
    ArgumentRole role;
    const char *name;    /* the short spelling, such as -D for --define-macro; or an input's path */
    const char *value;   /* joined to the name or in the next word; NULL if it takes none */
    const char *carrier; /* -Xpreprocessor or -Xclang, if that or -Wp handed it on */
} Argument;

static inline bool is_input(const Argument *argument)
{
    return argument->role <= ROLE_OTHER_INPUT;
}

/* Where the compiler stops; the earliest that is asked for. */
typedef enum { STAGE_NO_CODE, STAGE_COMPILE, STAGE_LINK } Stage;

typedef struct {
    VEC(Argument) arguments; /* those with a carrier come last, which is when they take effect */
    Stage stage;
    const char *output; /* or NULL */
    bool has_response_file;
} Invocation;

/* The words are those after the compiler's name. Response files are read, from `folder` unless
 * that is NULL. */
Invocation invocation_read(Arena *arena, const StringVec *words, const char *folder);

/* Is the next word the value of this one? */
bool takes_next_word(const char *word);

bool invocation_has_role(const Invocation *invocation, ArgumentRole role);

/* The last argument that has one of the space-separated names, or NULL. */
const Argument *invocation_find(const Invocation *invocation, const char *names);

/* Adds words that give the compiler this argument. */
void argument_spell(Arena *arena, const Argument *argument, StringVec *words);

#endif
