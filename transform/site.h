/* site.h - The places where something could be done, each with the things that may be.
 * Every option is already legal. Which to take is the emitter's choice, so no search, however it
 * goes, can make a program wrong. */
#ifndef TRANSFORM_SITE_H
#define TRANSFORM_SITE_H

#include "analysis/settings.h"
#include "transform/computations/blocking.h"
#include "transform/computations/elimination.h"
#include "transform/computations/pairs.h"
#include "transform/computations/paths.h"
#include "transform/computations/recognition.h"
#include "transform/computations/sampler.h"
#include "transform/guest/guest.h"
#include "transform/kernel/kernel.h"
#include "transform/region/region.h"
#include "transform/restructure/recipe.h"
#include "transform/schedule.h"
#include "transform/simd/lanes.h"
#include "transform/work.h"

typedef struct Adviser Adviser;
typedef struct Passes Passes;

/* In operations: some tens of microseconds, several times what waking a team of threads takes. */
enum { DEFAULT_MIN_WORK = 100000 };

/* How the output and the report mark a change that rests on the user's word. */
#define ACCEPTED_NOT_PROVED "accepted but not proved"

typedef enum {
    OPTION_SERIAL,
    OPTION_SIMD,
    OPTION_THREADS,
    OPTION_THREADS_SIMD,
    OPTION_KERNEL,
    /* These two share out the loop just inside, which can then take no option of its own. */
    OPTION_COLLAPSED,    /* threads over the iterations of both */
    OPTION_PIPELINE,     /* each thread runs the whole outer loop on a block of the inner one */
    OPTION_RESTRUCTURED, /* see Site.restructured */
    OPTION_SAMPLER,      /* see sampler.h; it sees for itself whether it may start threads */
    OPTION_PATHS,        /* see paths.h */
    OPTION_DELAY,        /* see elimination.h */
    OPTION_PASSES,       /* threads, in spite of a running sum; see running.h */
    OPTION_PAIRS,        /* see pairs.h */
    OPTION_LOCKSTEP,     /* see Option.in_step */
} OptionKind;

typedef struct DeviceFile DeviceFile;
typedef struct Lockstep Lockstep;
typedef struct Offload Offload;

typedef struct Option Option;
struct Option {
    OptionKind kind;
    const Proof *proof;  /* that it rests on; NULL for a kernel, or to stay serial */
    double overhead;     /* operations spent on scans and copies, as far as that is known now */
    Guard guard;         /* if it fails, the original loop runs */
    Threshold threshold; /* likewise, though that is only a matter of speed */
    VEC(Margin) margins;
    SharedScalars clauses; /* the proof's scalars, and the copies that clauses can make */
    Schedule schedule;
    bool is_mirrored;     /* the last thread takes the first iterations; see region/diagonals.h */
    const Region *region; /* NULL if a directive is enough */
    const Lanes *lanes;   /* NULL unless it uses SIMD */
    const KernelCall *kernel;
    const Recipe *recipe;
    const Sampler *sampler;
    const ShortestPaths *paths;
    const Pairs *pairs;
    const Delay *delay;
    const Passes *passes;
    const Place *row_starts; /* the first of them, if threads get equal shares of sparse rows */
    const Blocking *blocking;
    Computation computation; /* of the site's recognitions, the one that it serves; if any */
    const Lockstep *lockstep;
    Offload *offload;
    /* Of threads: an OPTION_LOCKSTEP that is tried first. To the plan it is just those threads. */
    const Option *in_step;
};

typedef struct {
    const NestMatch *match;
    const char *why_not; /* NULL if its kernel could be used */
    const char *doubt;   /* why it would then only be proposed; or NULL */
} RuleTrial;

struct Site {
    size_t number; /* its place in Sites.all */
    const Loop *loop;
    const Site *parent;
    VEC(Option) options;  /* the first is to stay serial */
    const Option *pinned; /* the one that its loop's pin names, or NULL */

    Position start;
    Span bytes; /* of the whole loop; empty if it cannot be copied */
    const char *why_no_copy;
    Span header;              /* to be replaced by `plain_header` */
    const char *plain_header; /* NULL if OpenMP takes the header as it is */
    Settings settings;

    const char *why_no_threads; /* although the loop is parallel */
    VEC(RuleTrial) trials;      /* the rules that match, then those that nearly do */
    /* The first of them that can be used with no doubt; or else at all; or else the first. */
    const NestMatch *match;
    const char *why_no_kernel; /* although a rule matches */

    /* This is taken on top of one of `options`, which serves where the nest has another shape than
     * the recipe wants. It has no recipe if there is none to be had. */
    Option restructured;
    const char
        *why_not_restructured; /* NULL unless its order is plainly bad and cannot be changed */

    VEC(Recognition) recognitions;
    const Delay *delay;         /* that one of `options` has */
    const char *why_no_sampler; /* although the loop draws from a generator */

    /* Likewise on top of all the rest, for a stencil whose grid is out of the cache. */
    Option blocked;
    const char *why_not_blocked; /* although it looks like a stencil */

    /* With --target=gpu, on top of all that; see device/placement.h. */
    Option offloaded;
    const char *why_not_offloaded; /* although it is parallel */
    const Site *region_around;     /* that runs it on the device, in place or through a call */
    bool stands_alone;             /* it may join no team and no fused nest */

    /* See proposal/proposal.h. */
    Option proposed;         /* a kernel whose call has a doubt; no option unless it is accepted */
    bool is_accepted;        /* then it is the one to take */
    const Rule *replaced_by; /* the loose rule whose accepted change holds the loop */
};

struct Sites {
    Analysis *analysis;
    int64_t min_work;
    const RestructureOptions *restructuring;
    const Adviser *adviser; /* or NULL */
    VEC(Site *) all;        /* one for each loop, in source order */
    Map site_of_loop;
    Guests *guests;
    ComputationSet sought;
    DeviceFile *device; /* NULL unless the target is a device */
};

Sites *offer_options(Analysis *analysis, const NestMatches *matches, int64_t min_work,
                     const RestructureOptions *restructuring, const Adviser *adviser);

/* The number just past the last site inside this one. */
size_t site_end(const Sites *sites, const Site *site);

/* The first of that kind among its `options`, or NULL. */
const Option *site_option(const Site *site, OptionKind kind);

bool option_uses_threads(const Option *option);
bool option_replaces_nest(const Option *option); /* so that no loop in it takes an option */
bool option_is_function(const Option *option);   /* made from the loop, and fit for any thread */
bool option_calls_library(const Option *option); /* from among the user's own statements */
bool option_takes_inner_loop(const Option *option);
const char *option_name(const Option *option);

/* Does the guard of the threaded loop around a site already make the option's checks? */
bool is_checked_by(const Sites *sites, const Option *option, const Site *threaded,
                   const Option *threaded_option);

void dump_options(Text *out, const Sites *sites);

#endif
