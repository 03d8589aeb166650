#include "driver/tune/genes.h"

#include "driver/plan/replay.h"
#include "driver/tune/promise.h"
#include "transform/device/offload.h"

#include <math.h>
#include <stdlib.h>

enum {
    CHUNKS_PER_THREAD = 16,
    USUAL_CHUNK = 8,
    LOWERED_WORK = 16, /* times less than the usual least work */
    MANY_RUNS = 100,   /* for the start of a team to matter */
};

/* Sides of tiles go by powers of 2, and caches hold their squares. */
static const int cache_percents[] = {6, 25, 400, 1600};

/* Each translation finds these very files, so no fingerprint is needed. */
static Pin open_pin(const Translation *file, const Site *site)
{
    return (Pin){file->source->path, .site = site->loop->id};
}

Pin tested_pin(const Translation *file, const Site *site)
{
    Pin pin = open_pin(file, site);
    pin.option = option_name(&(Option){.kind = OPTION_THREADS});
    pin.is_tested = true;
    return pin;
}

static Locus new_locus(const Genes *genes, const LoopUse *use)
{
    Locus locus = {.use = use};
    VEC_PUSH(genes->arena, locus.alleles, open_pin(use->file, use->site));
    return locus;
}

static Pin *add_allele(const Genes *genes, Locus *locus)
{
    const Pin blank = locus->alleles.items[0];
    VEC_PUSH(genes->arena, locus->alleles, blank);
    return &VEC_LAST(locus->alleles);
}

static void add_locus(Genes *genes, Locus locus)
{
    if (locus.alleles.count > 1)
        VEC_PUSH(genes->arena, genes->loci, locus);
}

static void add_option_gene(Genes *genes, const LoopUse *use, bool may_be_tested)
{
    const Site *site = use->site;
    Locus locus = new_locus(genes, use);
    FOR_EACH(const Option, option, site->options) {
        if (site->options.count == 1 && !has_new_order(site))
            break;
        Pin *allele = add_allele(genes, &locus);
        allele->option = option_word(genes->arena, site, option);
        allele->order = NEST_ORDER_WRITTEN;
    }
    if (may_be_tested)
        *add_allele(genes, &locus) = tested_pin(use->file, site);
    add_locus(genes, locus);
}

static void add_schedule_gene(Genes *genes, const LoopUse *use, int threads)
{
    const double share =
        use->runs > 0 ? use->trips / use->runs / (CHUNKS_PER_THREAD * threads) : USUAL_CHUNK;
    const int chunk = (int)exp2(floor(log2(fmin(fmax(share, 1), MAX_PINNED_CHUNK))));
    const Schedule schedules[] = {{false, 0}, {false, chunk}, {true, chunk}, {true, 1}};
    Locus locus = new_locus(genes, use);
    for (size_t i = 0; i < COUNT_OF(schedules); i++) {
        Pin *allele = add_allele(genes, &locus);
        allele->has_schedule = true;
        allele->schedule = schedules[i];
    }
    add_locus(genes, locus);
}

/* A nest that the model leaves in its order may have a better one for other caches. */
static void add_order_gene(Genes *genes, const LoopUse *use)
{
    Locus locus = new_locus(genes, use);
    if (has_new_order(use->site))
        add_allele(genes, &locus)->order = NEST_ORDER_NEW;
    for (size_t i = 0; i < COUNT_OF(cache_percents); i++) {
        Pin *allele = add_allele(genes, &locus);
        allele->order = NEST_ORDER_NEW;
        allele->cache_percent = cache_percents[i];
    }
    add_locus(genes, locus);
}

/* The usual threshold is made for many cores, whose teams are slow to start. */
static Pin lowered_pin(const LoopUse *use)
{
    Pin pin = open_pin(use->file, use->site);
    pin.has_min_work = true;
    pin.min_work = use->file->sites->min_work / LOWERED_WORK;
    return pin;
}

static void add_threshold_gene(Genes *genes, const LoopUse *use)
{
    Locus locus = new_locus(genes, use);
    *add_allele(genes, &locus) = lowered_pin(use);
    add_locus(genes, locus);
}

static bool is_threshold_gene(const Locus *locus)
{
    return locus->use && locus->alleles.items[1].has_min_work && !locus->alleles.items[1].option;
}

static void add_fusion_gene(Genes *genes, const LoopUse *use)
{
    Locus locus = new_locus(genes, use);
    add_allele(genes, &locus)->forbids_fusion = true;
    add_locus(genes, locus);
}

static void add_variant_gene(Genes *genes, const LoopUse *use, const Offload *offload)
{
    Locus locus = new_locus(genes, use);
    for (DeviceVariant variant = VARIANT_COMBINED; variant < VARIANT_COUNT; variant++)
        if (variant == VARIANT_HOST || offload->legal_variants & 1u << variant)
            add_allele(genes, &locus)->variant = variant;
    add_locus(genes, locus);
}

void add_genes(Genes *genes, const LoopUse *use, int threads, bool may_be_tested)
{
    const Site *site = use->site;
    const Loop *loop = site->loop;
    if (site->is_accepted || loop->why_left_alone)
        return;
    if (site->offloaded.offload)
        add_variant_gene(genes, use, site->offloaded.offload);
    if (site->offloaded.offload || site->region_around)
        return;
    const bool may_have_threads = is_parallel(loop->proof) || may_be_tested;
    if (may_have_threads)
        add_schedule_gene(genes, use, threads);
    if (has_new_order(site) || (loop->height > 1 && !loop->body->obstacle))
        add_order_gene(genes, use);
    if (use->file->plan->choices[site->number].fusion)
        add_fusion_gene(genes, use);
    if ((may_have_threads || loop->pipeline) && use->runs >= MANY_RUNS)
        add_threshold_gene(genes, use);
    add_option_gene(genes, use, may_be_tested);
}

static bool has_genes(const Genes *genes, const LoopUse *use)
{
    FOR_EACH(const Locus, locus, genes->loci)
        if (locus->use == use)
            return true;
    return false;
}

void add_joint_gene(Genes *genes, const Workload *workload)
{
    FOR_EACH(const LoopUse, use, workload->loops)
        if (use->placing == PLACED_THREADED && use->runs >= MANY_RUNS && !has_genes(genes, use))
            VEC_PUSH(genes->arena, genes->joining, lowered_pin(use));
    Locus joint = {0};
    FOR_EACH(const Locus, locus, genes->loci)
        if (is_threshold_gene(locus))
            joint.alleles = locus->alleles;
    add_locus(genes, joint);
}

Pins classic_pins(Arena *arena, const Program *program, bool speculates)
{
    Pins pins = {0};
    const Workload all = unknown_workload(arena, program);
    FOR_EACH(const LoopUse, use, all.loops) {
        Pin pin = tested_pin(use->file, use->site);
        pin.is_tested = speculates && can_be_tested(use->site->loop);
        pin.order = NEST_ORDER_WRITTEN;
        pin.has_schedule = pin.has_min_work = pin.forbids_fusion = true;
        VEC_PUSH(arena, pins, pin);
    }
    return pins;
}

Genes classic_genes(Arena *arena, const Program *program)
{
    Genes genes = {.arena = arena};
    const Workload all = unknown_workload(arena, program);
    FOR_EACH(const LoopUse, use, all.loops) {
        const Site *site = use->site;
        Locus locus = {.use = use};
        VEC_PUSH(arena, locus.alleles, serial_pin(use->file, site));
        if (site->pinned && site->loop->pin)
            VEC_PUSH(arena, locus.alleles, *site->loop->pin);
        else
            VEC_PUSH(arena, genes.fixed, locus.alleles.items[0]);
        add_locus(&genes, locus);
    }
    return genes;
}

typedef struct {
    Mutation mutation;
    double promise;
} Prospect;

/* Of equals, the one that was made first. */
static int compare_prospects(const void *left, const void *right)
{
    const Prospect *a = left, *b = right;
    if (a->promise != b->promise)
        return a->promise > b->promise ? -1 : 1;
    if (a->mutation.gene != b->mutation.gene)
        return a->mutation.gene < b->mutation.gene ? -1 : 1;
    return a->mutation.option - b->mutation.option;
}

static double promise_of_allele(const Genes *genes, const Locus *locus, size_t option, int threads)
{
    if (locus->use)
        return promise_of(locus->use, &locus->alleles.items[option], threads);
    double sum = 0;
    FOR_EACH(const Locus, member, genes->loci)
        sum += is_threshold_gene(member) ? promise_of_allele(genes, member, option, threads) : 0;
    return sum;
}

Route promising_route(const Genes *genes, int threads)
{
    VEC(Prospect) prospects = {0};
    for (size_t gene = 0; gene < genes->loci.count; gene++) {
        const Locus *locus = &genes->loci.items[gene];
        for (size_t option = 0; option < locus->alleles.count; option++)
            VEC_PUSH(
                genes->arena, prospects,
                (Prospect){{gene, (Gene)option}, promise_of_allele(genes, locus, option, threads)});
    }
    if (prospects.count)
        qsort(prospects.items, prospects.count, sizeof *prospects.items, compare_prospects);
    Route route = {0};
    FOR_EACH(const Prospect, prospect, prospects)
        VEC_PUSH(genes->arena, route, prospect->mutation);
    return route;
}

static void merge(Pin *pin, const Pin *allele)
{
    pin->option = allele->option ? allele->option : pin->option;
    pin->order = allele->order > pin->order ? allele->order : pin->order;
    pin->schedule = allele->has_schedule ? allele->schedule : pin->schedule;
    pin->min_work = allele->has_min_work ? allele->min_work : pin->min_work;
    pin->cache_percent = allele->cache_percent ? allele->cache_percent : pin->cache_percent;
    pin->variant = allele->variant ? allele->variant : pin->variant;
    pin->has_schedule |= allele->has_schedule;
    pin->has_min_work |= allele->has_min_work;
    pin->forbids_fusion |= allele->forbids_fusion;
    pin->is_tested |= allele->is_tested;
}

static bool asks_for_threads(Arena *arena, const LoopUse *use, const Pin *pin)
{
    const Option *option = option_of_word(arena, use->site, pin->option);
    return pin->is_tested || (option && option_uses_threads(option));
}

/* In a plan the outer choice wins, so it would take two changes at once to move threads inwards.
 * Here the outer loops give way, unless the genome has a wish for them too. */
static void free_the_threads(const LoopUse *use, Pins *pins)
{
    for (use = outer_use(use); use; use = outer_use(use))
        FOR_EACH(Pin, pin, *pins)
            if (pin->site == use->site->loop->id && !pin->option && pin->order == NEST_ORDER_ANY) {
                pin->option = option_name(&use->site->options.items[0]);
                pin->order = NEST_ORDER_WRITTEN;
            }
}

Pins express_genome(const Genes *genes, const Gene *genome)
{
    Pins pins = {0};
    FOR_EACH(const Pin, pin, genes->fixed)
        VEC_PUSH(genes->arena, pins, *pin);
    const size_t count = genes->loci.count - !VEC_LAST(genes->loci).use;
    const bool is_joint = count < genes->loci.count && genome[count];
    for (size_t i = 0; is_joint && i < genes->joining.count; i++)
        VEC_PUSH(genes->arena, pins, genes->joining.items[i]);
    for (size_t i = 0; i < count; i++) {
        const Locus *locus = &genes->loci.items[i];
        const Pin *allele =
            &locus->alleles.items[is_joint && is_threshold_gene(locus) ? !genome[i] : genome[i]];
        if (i > 0 && locus[-1].use == locus->use)
            merge(&VEC_LAST(pins), allele);
        else
            VEC_PUSH(genes->arena, pins, *allele);
        if (asks_for_threads(genes->arena, locus->use, allele))
            free_the_threads(locus->use, &pins);
    }
    return pins;
}
