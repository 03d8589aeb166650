#include "emitter/emit.h"

#include "emitter/device/host.h"
#include "emitter/device/region.h"
#include "emitter/region/disturbance.h"
#include "emitter/region/redirect.h"
#include "emitter/teams/write.h"
#include "emitter/text/change.h"
#include "emitter/versions.h"

static void emit_blocked(Emitter *emitter, const Site *site, Edits *edits)
{
    Edits inner = {0};
    emit_sites(emitter, site->number + 1, site_end(emitter->plan->sites, site), &inner);
    VEC_PUSH(emitter->arena, *edits,
             write_blocking(&emitter->prologue, site, inner,
                            nesting_check(emitter, site, &site->blocked), &emitter->windowed));
}

static void emit_team(Emitter *emitter, const Team *team, Edits *edits)
{
    Edits inner = {0};
    FOR_EACH(const Member, member, team->members)
        emit_inside(emitter, member->site, member->option, &inner);
    const Member *first = &team->members.items[0];
    const char *alone = nesting_check(emitter, first->site, first->option);
    VEC_PUSH(emitter->arena, *edits, write_team(&emitter->prologue, team, inner, alone));
}

static void emit_offloaded(Emitter *emitter, const Site *site, Edits *edits)
{
    const Sites *sites = emitter->plan->sites;
    Edits on_host = {0};
    emitter->on_host = site;
    emit_sites(emitter, site->number, site_end(sites, site), &on_host);
    emitter->on_host = NULL;
    edits_sort(&on_host);
    VEC_PUSH(emitter->arena, *edits, write_offloaded(&emitter->prologue, sites, site, &on_host));
    renumber_later_arms(&emitter->renumbering, site->loop->keyword);
}

void emit_sites(Emitter *emitter, size_t begin, size_t end, Edits *edits)
{
    const Plan *plan = emitter->plan;
    for (size_t number = begin; number < end;) {
        const Site *site = plan->sites->all.items[number];
        const Fusion *fusion = plan->choices[number].fusion;
        if (site->offloaded.offload && !emitter->on_host) {
            emit_offloaded(emitter, site, edits);
            number = site_end(plan->sites, site);
            continue;
        }
        if (fusion && fusion != emitter->unfused) {
            emit_fusion(emitter, fusion, edits);
            renumber_later_arms(&emitter->renumbering, site->loop->keyword);
            number = site_end(plan->sites, VEC_LAST(fusion->members));
            continue;
        }
        if (blocking_in_force(plan, site)) {
            emit_blocked(emitter, site, edits);
            renumber_later_arms(&emitter->renumbering, site->loop->keyword);
            number = site_end(plan->sites, site);
            continue;
        }
        const Option *option =
            recipe_in_force(plan, site) ? &site->restructured : plan->choices[number].option;
        if (option->kind == OPTION_SERIAL || is_disturbed(plan, site, option)) {
            number++;
            continue;
        }
        const Team *team = plan->choices[number].team;
        if (team)
            emit_team(emitter, team, edits);
        else
            emit_site(emitter, site, option, edits);
        renumber_later_arms(&emitter->renumbering, site->loop->keyword);
        number = site_end(plan->sites, team ? VEC_LAST(team->members).site : site);
    }
}

static void emit_changes(Emitter *emitter, const Proposals *proposals, Edits *edits)
{
    FOR_EACH(const Proposal, proposal, proposals->all)
        if (proposal->state == PROPOSAL_ACCEPTED && !proposal->site) {
            VEC_PUSH(emitter->arena, *edits, write_change(&emitter->prologue, proposal));
            renumber_later_arms(&emitter->renumbering,
                                proposal->call.replaced.code.first->tokens.begin);
        }
}

Edits emit_plan(const Plan *plan, const Proposals *proposals, const Plan *const *plans,
                size_t count, KernelStyle style)
{
    const Analysis *analysis = plan->sites->analysis;
    Emitter emitter = {.arena = analysis->arena,
                       .plan = plan,
                       .unit = analysis->unit,
                       .prologue = prologue_new(plan->sites),
                       .renumbering = {.arena = analysis->arena, .unit = analysis->unit}};
    emitter.prologue.style = style;
    const EditedCallees callees = find_edited_callees(analysis, plans, count);
    Edits edits = {0}, all = {0};
    if (plan->sites->device)
        open_device_edits(&edits, &emitter.prologue, plan->sites->device);
    FOR_EACH(const Node *const, function, callees.functions) {
        edit_callee(&edits, &emitter.prologue, map_get(&callees.redirects_of_function, *function));
        renumber_later_arms(&emitter.renumbering, (*function)->function.body->tokens.begin);
    }
    emit_sites(&emitter, 0, plan->sites->all.count, &edits);
    emit_changes(&emitter, proposals, &edits);
    edit_vector_callees(&edits, &emitter.prologue, &emitter.vector_callees);
    FOR_EACH(const Node *const, function, emitter.vector_callees.declared)
        renumber_later_arms(&emitter.renumbering, (*function)->tokens.begin);
    if (plan->sites->device)
        close_device_edits(&edits, &emitter.prologue, plan->sites->device);
    FOR_EACH(const Edit, edit, emitter.windowed.edits)
        VEC_PUSH(emitter.arena, edits, *edit);
    FOR_EACH(const Node *const, function, emitter.windowed.functions)
        renumber_later_arms(&emitter.renumbering, (*function)->tokens.begin);
    edits_sort(&edits);
    prologue_emit(&emitter.prologue, &all);
    merge_renumbering(&emitter.renumbering, &edits, &all);
    prologue_emit_appendix(&emitter.prologue, &all);
    return all;
}
