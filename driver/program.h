/* program.h - Everything that one run knows; each pass fills in its part. */
#ifndef DRIVER_PROGRAM_H
#define DRIVER_PROGRAM_H

#include "driver/options/options.h"
#include "driver/plan/file.h"
#include "driver/report/measurements.h"
#include "emitter/edit.h"
#include "emitter/openacc/lower.h"
#include "emitter/plan.h"
#include "emitter/prologue/kernel_header.h"
#include "matcher/nest/nest.h"
#include "matcher/search/search.h"
#include "transform/proposal/proposal.h"

#include <sys/resource.h>

/* One C file of the program, with its headers. */
typedef struct {
    const Program *program;
    const Source *original; /* as the user wrote it */
    const Source *source;   /* the same, unless OpenACC has been rewritten in it */
    bool is_translated;     /* rather than only read, by --with */
    Preprocessed *input;
    Unit *unit;
    Analysis *analysis;
    bool has_openacc;
    AccConstructs *constructs;
    Lowered *lowered;          /* once `source` is that */
    size_t earlier_messages;   /* the bytes of them from before the first pass */
    NestMatches *nest_matches; /* of the strict kernel rules */
    const Unit *written;       /* the file as written; NULL unless there are other rules */
    Findings findings;         /* of those */
    Sites *sites;
    Proposals *proposals;
    Text search_trace; /* empty unless it is to be dumped */
    Plan *plan;
    const char *kernel_header_name; /* the way to that header from this file's output */
    Edits edits;
} Translation;

struct Program {
    Context *context;
    Options options;
    const char *name;   /* by which c2omp was called */
    rlim_t stack_bytes; /* the limit that it was called with; 0 if it still has that */
    Catalogue catalogue;
    RestructureOptions restructuring; /* zeroed, it allows none */
    KernelHeader *kernel_header;      /* NULL without --kernel-header */
    const Adviser *adviser;           /* from --model, or NULL */
    PlanFile *plan;                   /* to replay, or NULL */
    const Measurements *measurements; /* what `tune` found out, or NULL */
    Map flags_by_file;                /* the PreprocessOptions that -p gives, by path_identity() */
    VEC(const Source *) copies;       /* files that -p names, but that must stay as they are */
    bool has_unseen_files;            /* we know of other files that it is linked with */
    VEC(Translation) translations;    /* the inputs in order, then those that are only read */
};

#endif
