#include "emitter/teams/team.h"

#include "analysis/expression.h"
#include "ast/print.h"
#include "emitter/teams/touches.h"
#include "transform/editable.h"

#include <string.h>

enum { MAX_MEMBERS = 16, MAX_THRESHOLDS = 3, HUGE_LIMIT = 1 << 30 };

typedef struct {
    Plan *plan;
    const Analysis *analysis;
    Team team;
    Touches touches[MAX_MEMBERS];
    size_t first_unfinished; /* the first member since the last barrier */
} Former;

/* In a team each thread works out the start for itself, while others may be ahead. */
static bool has_steady_start(const Loop *loop)
{
    const Node *start = loop->header.start;
    if (!start || modifies_anything(start) || holds_kind(start, NODE_CALL))
        return false;
    FOR_EACH(ScalarUse *const, use, loop->body->scalars)
        if ((*use)->first_write && count_mentions(start, (*use)->variable))
            return false;
    return true;
}

/* What rests on an assertion may touch memory that we know nothing of. */
static bool can_be_member(const Site *site, const Option *option)
{
    if (!option_uses_threads(option) || option->region || option->in_step ||
        option->margins.count || lanes_rewrite_loop(option->lanes) ||
        option->proof->assertions.count || option->proof->verdict == VERDICT_ASSERTED ||
        site->stands_alone || site->why_no_copy || site->settings.here.count ||
        site->settings.at_top.count)
        return false;
    FOR_EACH(const Check, check, option->guard.checks)
        if (check_scans(check))
            return false;
    return site->loop->node->parent->kind == NODE_BLOCK && has_steady_start(site->loop);
}

static bool only_reads(const Loop *loop, const Symbol *variable)
{
    const ScalarUse *use = scalar_use(loop->body, variable);
    return use && !use->first_write;
}

/* Is it safe to evaluate before the first loop, and will it be the same after those so far? */
static bool can_be_hoisted(const Former *former, const Poly *poly)
{
    FOR_EACH_ATOM(atom, poly) {
        if (atom->constancy != NOT_CONSTANT)
            continue;
        const Symbol *variable = atom->node ? variable_of(atom->node) : NULL;
        if (!variable || atom->may_trap || strcmp(atom->text, variable->name->text) != 0)
            return false;
        for (size_t i = 0; i < former->team.members.count; i++)
            if (!only_reads(former->team.members.items[i].site->loop, variable) &&
                touches_change(former->analysis->world, &former->touches[i], variable))
                return false;
    }
    return true;
}

static bool is_limit(const Check *check)
{
    if (check->kind != CHECK_NOT_NEGATIVE || !check->poly->count)
        return false;
    const Term *last = &check->poly->terms[check->poly->count - 1];
    return last->degree == 0 && last->coefficient >= HUGE_LIMIT;
}

static const char *check_text(const Guard *guard, const Check *check)
{
    Guard single = guard_new(guard->unit);
    VEC_PUSH(single.arena, single.checks, *check);
    return guard_text(&single);
}

/* Each loop has atoms of its own, but in one block equal text means the same. */
static bool has_check(const Guard *guard, const Check *wanted)
{
    const char *text = check_text(guard, wanted);
    FOR_EACH(const Check, check, guard->checks)
        if (check->kind == wanted->kind && strcmp(check_text(guard, check), text) == 0)
            return true;
    return false;
}

/* A check that every member makes reads only what none of them changes. */
static bool add_checks(const Former *former, const Guard *guard, Team *team)
{
    const Guard *first = &team->members.items[0].option->guard;
    FOR_EACH(const Check, check, first->checks)
        if (!is_limit(check) && !has_check(guard, check))
            return false;
    FOR_EACH(const Check, check, guard->checks) {
        bool is_in_all = true;
        FOR_EACH(const Member, member, team->members)
            is_in_all = is_in_all && has_check(&member->option->guard, check);
        if (is_in_all)
            continue;
        if (!is_limit(check) || !can_be_hoisted(former, check->poly))
            return false;
        if (!has_check(first, check))
            VEC_PUSH(former->analysis->arena, team->limits, check->poly);
    }
    return true;
}

static bool have_same_factors(Arena *arena, Threshold a, Threshold b)
{
    a.least = b.least;
    return strcmp(threshold_text(arena, &a), threshold_text(arena, &b)) == 0;
}

static bool can_hoist_threshold(const Former *former, const Threshold *threshold)
{
    FOR_EACH(const Poly *const, factor, threshold->factors)
        if (!can_be_hoisted(former, *factor))
            return false;
    return true;
}

/* Once one loop is worth a team, a barrier for a small one costs next to nothing. This is the last
 * step that can fail, so it may change the thresholds in place. */
static bool add_threshold(const Former *former, const Threshold *threshold, Team *team)
{
    Arena *arena = former->analysis->arena;
    if (!threshold->factors.count)
        team->thresholds.count = 0;
    if (!team->thresholds.count)
        return true;
    FOR_EACH(Threshold, old, team->thresholds)
        if (have_same_factors(arena, *old, *threshold)) {
            old->least = threshold->least < old->least ? threshold->least : old->least;
            return true;
        }
    if (team->thresholds.count == MAX_THRESHOLDS || !can_hoist_threshold(former, threshold) ||
        !can_hoist_threshold(former, &team->thresholds.items[0]))
        return false;
    VEC_PUSH(arena, team->thresholds, *threshold);
    return true;
}

/* As written, since N and M may differ in another build. */
static bool are_spelt_alike(const Unit *unit, const Node *a, const Node *b)
{
    if (!a || !b)
        return a == b;
    Text first = text_new(unit->context->arena), second = text_new(unit->context->arena);
    return node_equal(a, b) && print_as_written(&first, unit, a, "") &&
           print_as_written(&second, unit, b, "") && strcmp(first.bytes, second.bytes) == 0;
}

/* OpenMP deals out two loops alike if they have the same static schedule and the same number of
 * iterations, and neither is a SIMD loop. */
static bool are_aligned(const Unit *unit, const Member *a, const Member *b)
{
    const Header *first = &a->site->loop->header, *second = &b->site->loop->header;
    const Schedule one = a->option->schedule, other = b->option->schedule;
    return a->option->kind == OPTION_THREADS && b->option->kind == OPTION_THREADS &&
           !one.is_dynamic && !other.is_dynamic && one.chunk == other.chunk &&
           type_same(first->index->type, second->index->type) &&
           first->relation == second->relation && first->subtracts == second->subtracts &&
           are_spelt_alike(unit, first->start, second->start) &&
           are_spelt_alike(unit, first->bound, second->bound) &&
           are_spelt_alike(unit, first->step, second->step);
}

static bool must_wait_for(const Former *former, size_t earlier, size_t later)
{
    const Member *members = former->team.members.items;
    return touches_conflict(
        former->analysis->world, &former->touches[earlier], &former->touches[later],
        are_aligned(former->analysis->unit, &members[earlier], &members[later]));
}

static void add_member(Former *former, const Site *site, const Option *option)
{
    Team *team = &former->team;
    const size_t number = team->members.count;
    VEC_PUSH(former->analysis->arena, team->members, (Member){site, option, false});
    former->touches[number] = find_touches(former->analysis, site->loop, option);
    for (size_t earlier = former->first_unfinished; earlier < number; earlier++)
        if (must_wait_for(former, earlier, number)) {
            team->members.items[number - 1].waits = true;
            former->first_unfinished = number;
            return;
        }
}

static bool try_to_add(Former *former, const Site *site)
{
    const Option *option = former->plan->choices[site->number].option;
    Team *team = &former->team;
    const size_t limit_count = team->limits.count;
    if (team->members.count == MAX_MEMBERS || !can_be_member(site, option) ||
        former->plan->choices[site->number].recipe ||
        former->plan->choices[site->number].fusion !=
            former->plan->choices[team->members.items[0].site->number].fusion ||
        !are_neighbours(former->analysis->unit->input, VEC_LAST(team->members).site, site) ||
        !add_checks(former, &option->guard, team) ||
        !add_threshold(former, &option->threshold, team)) {
        team->limits.count = limit_count;
        return false;
    }
    add_member(former, site, option);
    return true;
}

/* Gives the number of the first site after the team. */
static size_t form_team(Plan *plan, const Site *first)
{
    const Sites *sites = plan->sites;
    const Option *option = plan->choices[first->number].option;
    Former former = {.plan = plan, .analysis = sites->analysis};
    size_t next = site_end(sites, first);
    if (!first->loop->node->next || !node_is_loop(first->loop->node->next))
        return next;
    if (option->threshold.factors.count)
        VEC_PUSH(sites->analysis->arena, former.team.thresholds, option->threshold);
    add_member(&former, first, option);
    while (next < sites->all.count && try_to_add(&former, sites->all.items[next]))
        next = site_end(sites, sites->all.items[next]);
    if (former.team.members.count > 1) {
        const Team *team = arena_copy(sites->analysis->arena, &former.team, sizeof(Team));
        FOR_EACH(const Member, member, team->members)
            plan->choices[member->site->number].team = team;
    }
    return next;
}

void form_teams(Plan *plan)
{
    const Sites *sites = plan->sites;
    if (is_ever_macro(sites->analysis->unit->input,
                      intern_string(&sites->analysis->unit->context->names, "nowait")))
        return;
    for (size_t number = 0; number < sites->all.count;) {
        const Site *site = sites->all.items[number];
        const Choice *choice = &plan->choices[number];
        number = can_be_member(site, choice->option) && !choice->recipe ? form_team(plan, site)
                                                                        : number + 1;
    }
}
