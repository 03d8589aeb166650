/* prologue.h - The support code at the top of the output, gathered as the edits ask for it.
 * It stands above the user's own macros, which could otherwise change it, and includes no header,
 * so that feature macros such as _GNU_SOURCE still come first. Each function gives a name that the
 * file does not use. Users' kernels do not keep to these terms, so they go at the end instead. */
#ifndef EMITTER_PROLOGUE_PROLOGUE_H
#define EMITTER_PROLOGUE_PROLOGUE_H

#include "emitter/edit.h"
#include "emitter/prologue/kernel_header.h"
#include "emitter/prologue/template.h"
#include "transform/site.h"

/* How built-in kernels reach the output. Zeroed, they are pasted in and called. */
typedef struct {
    KernelHeader *header;    /* where they go instead, */
    const char *header_name; /* and what the output's #include calls that */
    bool calls_blas;
} KernelStyle;

typedef struct {
    const Unit *unit;
    Arena *arena;
    Text text;
    NameTable names; /* from what was asked for to the name that it got */
    Names requests;
    int settings_count;
    Guests *guests;
    Text appendix;
    Names appended; /* the directives and functions there */
    Map prefix_of_guest;
    KernelStyle style;
} Prologue;

Prologue prologue_new(const Sites *sites);

/* `wanted`, or a variant of it that begins no name of the program. */
const char *unused_prefix(const Prologue *prologue, const char *wanted);

/* "c2omp_sums" and "long double" give c2omp_sums_long_double. */
const char *name_for_element(Arena *arena, const char *name, const char *element);

/* Adds the template FILE.c, once for each `wanted` name. That name fills HOLE_FILE. */
const char *prologue_template(Prologue *prologue, const char *file, const char *wanted,
                              const Hole *holes);

/* Finds a name for code that the caller adds to `text` itself. True if that is still to be done. */
bool prologue_reserve(Prologue *prologue, const char *wanted, const char **name);

/* A thread-local pointer that is one and the same in all files that ask for it. */
const char *prologue_thread_pointer(Prologue *prologue, const char *wanted);

const char *prologue_apart_macro(Prologue *prologue);

/* The function that the rule calls, with HOLE_REAL standing for `element`. */
const char *prologue_kernel(Prologue *prologue, const CompiledRule *rule, const char *element);

/* Adds kernels/FILE.c, which has no holes, and gives the prefix that its names got. */
const char *prologue_library(Prologue *prologue, const char *file);

/* The same for a file with HOLE_REAL, which stands for `element`. */
const char *prologue_generic_library(Prologue *prologue, const char *file, const char *element);

/* For a variable of generated code. */
const char *prologue_local(const Prologue *prologue, const char *wanted);

/* What to put before the colon of a reduction clause. */
const char *prologue_reduction(Prologue *prologue, Reduction reduction, const Type *type);

/* The condition for an #if; NULL if the settings ask for nothing. */
const char *prologue_settings(Prologue *prologue, const Settings *settings);

/* Where support code goes: below any opening comment. */
Position prologue_position(const Source *source);

/* Each adds an edit if anything was asked for: at the top of the file, and at its end. */
void prologue_emit(const Prologue *prologue, Edits *edits);
void prologue_emit_appendix(const Prologue *prologue, Edits *edits);

#endif
