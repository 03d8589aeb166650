#include "transform/proposal/proposal.h"

#include "transform/proposal/losses.h"
#include "transform/proposal/requires.h"

#include <stdlib.h>

enum { MAX_DOUBTS = 8 };

/* Finding */

static const char *join_doubts(const LooseMatch *match)
{
    Text text = text_new(match->arena);
    text_format(&text, "the rule matches only text (%s)", match->rule->why_loose);
    for (size_t i = 0; i < match->doubts.count && i < MAX_DOUBTS; i++)
        text_format(&text, "; %s", match->doubts.items[i]);
    if (match->doubts.count > MAX_DOUBTS)
        text_format(&text, "; and %zu more", match->doubts.count - MAX_DOUBTS);
    return text.bytes;
}

static Proposal propose_loosely(const Scene *scene, Guests *guests, const CompiledRule *rule,
                                const Finding *finding)
{
    const Analysis *analysis = scene->analysis;
    LooseMatch match = {scene, analysis->arena, .rule = rule};
    LooseCall call = {.guard = guard_new(analysis->unit)};
    match.refusal = find_replaced(analysis, scene->locator, finding->span, &match.replaced);
    call.replaced = match.replaced;
    if (!match.refusal)
        bind_operands(&match, finding);
    const bool fails_requirement = !match.refusal && !meets_requirements(&match, &call);
    if (!match.refusal)
        bind_loose_call(&match, &call);
    if (!match.refusal)
        check_losses(&match);
    if (!match.refusal)
        match.refusal = why_no_guest(guests, rule, call.element);
    const char *message = finding_fill(scene->written, finding, rule->rule->message);
    if (match.refusal)
        return (Proposal){rule,
                          message,
                          PROPOSAL_REFUSED,
                          finding->span,
                          .reason = match.refusal,
                          .fails_requirement = fails_requirement};
    if (!analysis->options.may_reorder_floats && !rule->rule->kernel.is_exact)
        doubt_match(&match, "the kernel may round differently, whatever --fp says");
    return (Proposal){rule,        message, PROPOSAL_OPEN, call.replaced.bytes, join_doubts(&match),
                      .call = call};
}

/* A rule may well match its own kernel, in the output of an earlier run. */
static bool is_support_code(const Scene *scene, Span span)
{
    const Token *first =
        &scene->analysis->unit->input->tokens.items[tokens_from_bytes(scene->locator, span).begin];
    return first->kind != TOKEN_END && (first[0].flags & first[1].flags & TOKEN_GENERATED);
}

static void add_loose(Proposals *proposals, const Catalogue *catalogue, const Unit *written,
                      const Findings *findings)
{
    Analysis *analysis = proposals->sites->analysis;
    Scene scene = {.analysis = analysis, .written = written};
    const CompiledRule *rule = catalogue->items;
    FOR_EACH(const Finding, finding, *findings) {
        while (rule->rule != finding->rule)
            rule++;
        if (!rule->call)
            continue;
        if (!scene.locator) {
            scene.locator = locator_new(analysis->unit);
            scene.typer = typer_new(analysis->unit, scene.locator);
        }
        if (!is_support_code(&scene, finding->span))
            VEC_PUSH(analysis->arena, proposals->all,
                     propose_loosely(&scene, proposals->sites->guests, rule, finding));
    }
}

static int compare_proposals(const void *left, const void *right)
{
    const Proposal *a = left, *b = right;
    if (a->span.begin != b->span.begin)
        return a->span.begin < b->span.begin ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end > b->span.end ? -1 : 1;
    return a->rule != b->rule ? (a->rule < b->rule ? -1 : 1) : a->number < b->number ? -1 : 1;
}

Proposals *find_proposals(Sites *sites, const Catalogue *catalogue, const Unit *written,
                          const Findings *findings)
{
    Arena *arena = sites->analysis->arena;
    Proposals *proposals = ARENA_NEW(arena, Proposals);
    proposals->sites = sites;
    FOR_EACH(Site *const, each, sites->all) {
        Site *site = *each;
        if (site->proposed.kernel)
            VEC_PUSH(arena, proposals->all,
                     (Proposal){site->match->rule, nest_message(sites->analysis, site->match),
                                PROPOSAL_OPEN, site->bytes, site->proposed.kernel->doubt,
                                .site = site});
    }
    add_loose(proposals, catalogue, written, findings);
    for (size_t i = 0; i < proposals->all.count; i++)
        proposals->all.items[i].number = i;
    if (proposals->all.count)
        qsort(proposals->all.items, proposals->all.count, sizeof(Proposal), compare_proposals);
    return proposals;
}

/* Accepting */

void accept_proposal(Proposals *proposals, Proposal *proposal)
{
    const Analysis *analysis = proposals->sites->analysis;
    const char *reason =
        format_string(analysis->arena, "it overlaps the accepted change of rule '%s' at line %u",
                      proposal->rule->rule->id,
                      source_locate(&analysis->unit->context->sources, proposal->span.begin).line);
    proposal->state = PROPOSAL_ACCEPTED;
    for (Proposal *later = proposal + 1;
         later <= &VEC_LAST(proposals->all) && later->span.begin < proposal->span.end; later++)
        if (later->state == PROPOSAL_OPEN) {
            later->state = PROPOSAL_REFUSED;
            later->reason = reason;
        }
}

typedef struct {
    Proposals *const *files;
    size_t count;
    const World *world;
    Map reasons; /* of the functions that reach an accepted change */
    FunctionVec pending;
} Clearing;

static Site *site_of(const Clearing *clearing, const Analysis *file, const Node *node)
{
    const Loop *loop = analysis_loop(file, node);
    for (size_t i = 0; loop && i < clearing->count; i++)
        if (clearing->files[i]->sites->analysis == file)
            return map_get(&clearing->files[i]->sites->site_of_loop, loop);
    return NULL;
}

static void withdraw(Site *site, const char *reason)
{
    if (site)
        site->restructured = (Option){0};
    if (!site || site->options.count == 1 || site->is_accepted)
        return;
    site->options.count = 1;
    site->why_no_threads = reason;
    site->why_no_kernel = site->why_no_kernel ? site->why_no_kernel : reason;
}

static void clear_inside(const Clearing *clearing, const Analysis *file, const Node *node,
                         const Rule *rule)
{
    Site *site = site_of(clearing, file, node);
    withdraw(site, "an accepted change takes its place");
    if (site)
        site->replaced_by = rule;
    FOR_EACH_CHILD(child, node)
        clear_inside(clearing, file, child, rule);
}

static void clear_around(Clearing *clearing, const Analysis *file, const Node *node,
                         const char *reason)
{
    for (; node->parent->kind != NODE_UNIT; node = node->parent)
        withdraw(site_of(clearing, file, node), reason);
    const Function *function = function_at(clearing->world, node);
    if (function && !map_get(&clearing->reasons, function)) {
        map_set(file->arena, &clearing->reasons, function, reason);
        VEC_PUSH(file->arena, clearing->pending, function);
    }
}

static void clear_for(Clearing *clearing, const Analysis *file, const Proposal *proposal)
{
    Site *site = proposal->site;
    const Stretch code = proposal->call.replaced.code;
    if (site) {
        site->is_accepted = true;
        site->options.count = 1;
        VEC_PUSH(file->arena, site->options, site->proposed);
    } else {
        FOR_EACH_IN_STRETCH(item, code)
            clear_inside(clearing, file, item, proposal->rule->rule);
    }
    clear_around(clearing, file, site ? site->loop->node : code.first,
                 format_string(file->arena,
                               "it reaches the kernel of rule '%s', which is accepted, not proved",
                               proposal->rule->rule->id));
}

void make_way(const World *world, Proposals *const *files, size_t count)
{
    Clearing clearing = {files, count, .world = world};
    for (size_t i = 0; i < count; i++)
        FOR_EACH(const Proposal, proposal, files[i]->all)
            if (proposal->state == PROPOSAL_ACCEPTED)
                clear_for(&clearing, files[i]->sites->analysis, proposal);
    while (clearing.pending.count) {
        const Function *function = clearing.pending.items[--clearing.pending.count];
        FOR_EACH(const Call *const, call, function->callers)
            clear_around(&clearing, (*call)->caller->file, (*call)->node,
                         map_get(&clearing.reasons, function));
    }
}

void dump_proposals(Text *out, const Proposals *proposals)
{
    static const char *const states[] = {"refused", "open", "accepted"};
    const Sources *sources = &proposals->sites->analysis->unit->context->sources;
    if (!proposals->all.count)
        text_add(out, "no proposals\n");
    FOR_EACH(const Proposal, proposal, proposals->all) {
        const Location where = source_locate(sources, proposal->span.begin);
        text_format(out, "%u:%u: rule %s, %s: %s\n", where.line, where.column,
                    proposal->rule->rule->id, states[proposal->state], proposal->reason);
    }
}
