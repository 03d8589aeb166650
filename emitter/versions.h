/* versions.h - Writes one site, once emit.c has found which option is in force there.
 * A loop that needs no run-time check just gets a directive. Any other is written twice:
 *     if (checks) { directive, loop } else { loop }
 * so that when a check fails, or the work is small, exactly the user's code runs. */
#ifndef EMITTER_VERSIONS_H
#define EMITTER_VERSIONS_H

#include "emitter/blocking/blocking.h"
#include "emitter/fusion.h"
#include "emitter/text/renumbering.h"
#include "emitter/text/vector.h"

typedef struct {
    Arena *arena;
    const Plan *plan;
    const Unit *unit;
    Prologue prologue;
    ArmRenumbering renumbering;
    VectorCallees vector_callees;
    const Site *unthreaded; /* the batch whose fallback is being written */
    const Fusion *unfused;  /* whose fallback is being written */
    const Site *on_host;    /* likewise */
    WindowedHelpers windowed;
} Emitter;

void emit_site(Emitter *emitter, const Site *site, const Option *option, Edits *edits);

/* The same for neighbouring nests that become one. */
void emit_fusion(Emitter *emitter, const Fusion *fusion, Edits *edits);

/* The inner sites' edits, and a header that OpenMP accepts. */
void emit_inside(Emitter *emitter, const Site *site, const Option *option, Edits *edits);

/* The test that keeps a site from starting a team inside a team, or from calling a user's kernel,
 * which may have static data, on several threads; NULL if it needs none. */
const char *nesting_check(Emitter *emitter, const Site *site, const Option *option);

/* In emit.c: the sites with these numbers. A version calls it for the sites inside. */
void emit_sites(Emitter *emitter, size_t begin, size_t end, Edits *edits);

#endif
