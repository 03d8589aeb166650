/* program.h - Everything that one run knows; each pass fills in its part. */
#ifndef DRIVER_PROGRAM_H
#define DRIVER_PROGRAM_H

#include "driver/options.h"
#include "emitter/edit.h"
#include "emitter/plan.h"
#include "matcher/nest/nest.h"
#include "matcher/search/search.h"
#include "transform/proposal/proposal.h"

/* One C file of the program, with its headers. */
typedef struct {
    const Program *program;
    const Source *source;
    bool is_translated; /* rather than only read, by --with */
    Preprocessed *input;
    Unit *unit;
    Analysis *analysis;
    NestMatches *nest_matches; /* of the strict kernel rules */
    const Unit *written;       /* the file as written; NULL unless there are other rules */
    Findings findings;         /* of those */
    Sites *sites;
    Proposals *proposals;
    Text search_trace; /* empty unless it is to be dumped */
    Plan *plan;
    Edits edits;
} Translation;

struct Program {
    Context *context;
    Options options;
    Catalogue catalogue;
    RestructureOptions restructuring; /* zeroed, it allows none */
    VEC(Translation) translations;    /* the inputs in order, then those that are only read */
};

#endif
