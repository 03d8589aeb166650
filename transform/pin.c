#include "transform/pin.h"

#include "analysis/program/world.h"
#include "support/hash.h"

#include <ctype.h>
#include <string.h>

static const char TESTED_ASSERTION[] = "independent (" TESTED_NOT_PROVED ")";
static const char PLAN_SAYS_SO[] = "the plan says so";

/* All tokens of a macro's expansion have the span of its invocation, so -DN=... changes nothing. */
static uint64_t hash_node(uint64_t hash, const Unit *unit, const Node *node)
{
    const Token *tokens = unit->input->tokens.items;
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++) {
        const Span span = tokens[at].span;
        const Source *source = source_at(&unit->context->sources, span.begin);
        if (!source || (at > node->tokens.begin && span.begin == tokens[at - 1].span.begin))
            continue;
        for (Position position = span.begin; position < span.end; position++)
            if (!isspace((unsigned char)*source_bytes(source, position)))
                hash = hash_bytes(hash, source_bytes(source, position), 1);
    }
    return hash;
}

/* With macros expanded, since a test says nothing of another definition of one. */
static uint64_t hash_meaning(uint64_t hash, const Unit *unit, const Node *node)
{
    const Token *tokens = unit->input->tokens.items;
    for (TokenIndex at = node->tokens.begin; at < node->tokens.end; at++) {
        const char *spelling =
            tokens[at].text ? tokens[at].text->text : token_spelling((TokenKind)tokens[at].kind);
        hash = hash_bytes(hash, spelling, strlen(spelling) + 1);
    }
    return hash;
}

static void add_callees(const World *world, const Node *node, Map *seen, FunctionVec *callees)
{
    const Call *call = node->kind == NODE_CALL ? call_at(world, node) : NULL;
    for (size_t i = 0; call && i < call->targets.count; i++) {
        const Function *target = call->targets.items[i];
        if (!map_get(seen, target))
            VEC_PUSH(world->arena, *callees, target);
        map_set(world->arena, seen, target, target);
    }
    FOR_EACH_CHILD(child, node)
        add_callees(world, child, seen, callees);
}

static uint64_t hash_with_callees(const Analysis *analysis, const Loop *loop)
{
    uint64_t hash = hash_meaning(EMPTY_HASH, analysis->unit, loop->node);
    Map seen = {0};
    FunctionVec callees = {0};
    add_callees(analysis->world, loop->node, &seen, &callees);
    for (size_t i = 0; i < callees.count; i++) {
        const Function *callee = callees.items[i];
        hash = hash_meaning(hash, callee->file->unit, callee->node);
        add_callees(analysis->world, callee->node, &seen, &callees);
    }
    return hash;
}

uint32_t loop_fingerprint(const Analysis *analysis, const Loop *loop, bool is_tested)
{
    const uint64_t hash = is_tested ? hash_with_callees(analysis, loop)
                                    : hash_node(EMPTY_HASH, analysis->unit, loop->node);
    const uint32_t folded = (uint32_t)(hash ^ hash >> 32);
    return folded ? folded : 1;
}

const char *option_word(Arena *arena, const Site *site, const Option *option)
{
    const char *name = option_name(option);
    int rank = 1;
    bool is_listed = false;
    FOR_EACH(const Option, other, site->options) {
        is_listed |= other == option;
        rank += !is_listed && strcmp(option_name(other), name) == 0;
    }
    Text word = text_new(arena);
    for (; *name; name++)
        if (*name == ' ' || is_word_byte(*name))
            text_add_char(&word, *name == ' ' ? '-' : *name);
    if (is_listed && rank > 1)
        text_format(&word, "-%d", rank);
    return word.bytes;
}

const Option *option_of_word(Arena *arena, const Site *site, const char *word)
{
    FOR_EACH(const Option, option, site->options)
        if (word && strcmp(word, option_word(arena, site, option)) == 0)
            return option;
    return NULL;
}

bool can_be_tested(const Loop *loop)
{
    return loop->proof->verdict == VERDICT_UNKNOWN && !loop->why_left_alone;
}

void assume_independence(Analysis *analysis, Loop *loop)
{
    Assertion *assertion = ARENA_NEW(analysis->arena, Assertion);
    *assertion = (Assertion){ASSERT_INDEPENDENT, TESTED_ASSERTION,
                             .span = analysis->unit->input->tokens.items[loop->keyword].span};
    VEC_PUSH(analysis->arena, loop->assertions, assertion);
    loop->body = read_body(analysis, loop);
    prove_loop(analysis, loop);
}

bool option_is_tested(const Option *option)
{
    if (option->proof)
        FOR_EACH(const Assertion *const, assertion, option->proof->assertions)
            if ((*assertion)->text == TESTED_ASSERTION)
                return true;
    return false;
}

bool option_has_schedule(const Option *option)
{
    return option_uses_threads(option) && option->kind != OPTION_PIPELINE;
}

Sites pinned_terms(const Sites *sites, const Loop *loop)
{
    Sites terms = *sites;
    const Pin *pin = loop->pin;
    if (!pin)
        return terms;
    if (pin->has_min_work)
        terms.min_work = pin->min_work;
    RestructureOptions *restructuring =
        arena_copy(sites->analysis->arena, sites->restructuring, sizeof *restructuring);
    for (int level = 0; pin->cache_percent && level < CACHE_LEVELS; level++) {
        int64_t *bytes = &restructuring->machine.cache_bytes[level];
        *bytes = *bytes * pin->cache_percent / 100;
        *bytes = *bytes < 1024 ? 1024 : *bytes;
    }
    /* Only the loop as it is written has been tested. */
    if (pin->is_tested)
        restructuring->moves = 0;
    terms.restructuring = restructuring;
    return terms;
}

int64_t least_work_in_nest(const Sites *sites, const Site *root)
{
    const size_t end = site_end(sites, root);
    int64_t least = sites->min_work;
    for (size_t number = root->number; number < end; number++) {
        const Pin *pin = sites->all.items[number]->loop->pin;
        if (pin && pin->has_min_work && pin->min_work < least)
            least = pin->min_work;
    }
    return least;
}

/* Nor has it been tested in lanes, where other compilers would order its accesses in other ways. */
static void keep_only_tested_threads(Site *site)
{
    size_t kept = 0;
    FOR_EACH(const Option, option, site->options)
        if (!option_is_tested(option) || option->kind == OPTION_THREADS)
            site->options.items[kept++] = *option;
    site->options.count = kept;
}

static void blame_the_plan(Site *site)
{
    FOR_EACH(const Option, option, site->options) {
        if (option != site->options.items && site->pinned == site->options.items)
            site->why_no_threads = PLAN_SAYS_SO;
        if (option->kind == OPTION_KERNEL && site->pinned != option)
            site->why_no_kernel = "the plan does not take its kernel";
    }
}

bool has_new_order(const Site *site)
{
    return site->restructured.recipe || site->blocked.blocking ||
           site->why_not_blocked == PLAN_SAYS_SO;
}

const char *settle_pin(const Sites *sites, Site *site)
{
    Arena *arena = sites->analysis->arena;
    const Pin *pin = site->loop->pin;
    keep_only_tested_threads(site);
    if (pin->order == NEST_ORDER_WRITTEN && site->blocked.blocking) {
        site->blocked = (Option){0}; /* it has no gene: what is offered is taken */
        site->why_not_blocked = PLAN_SAYS_SO;
    }
    site->pinned = option_of_word(arena, site, pin->option);
    if (pin->option && !site->pinned) {
        Text offered = text_new(arena);
        FOR_EACH(const Option, option, site->options) {
            text_separate(&offered, ", ");
            text_add(&offered, option_word(arena, site, option));
        }
        const char *reason =
            site->loop->proof->reason ? site->loop->proof->reason : site->why_no_threads;
        return format_string(arena, "it cannot take '%s', but only %s%s%s", pin->option,
                             offered.bytes, reason ? ": " : "", reason ? reason : "");
    }
    if (site->pinned && !site->is_accepted)
        blame_the_plan(site);
    if (pin->order == NEST_ORDER_NEW && !has_new_order(site))
        return "it has no new order to take";
    if (site->pinned && option_has_schedule(site->pinned) && pin->has_schedule &&
        pin->schedule.is_dynamic != site->pinned->schedule.is_dynamic)
        return "it cannot take that schedule";
    return NULL;
}

size_t obey_pin(const Site *site, size_t gene)
{
    const size_t count = site->options.count;
    const NestOrder order = site->loop->pin ? site->loop->pin->order : NEST_ORDER_ANY;
    const bool takes_recipe = order == NEST_ORDER_ANY
                                  ? gene >= count
                                  : order == NEST_ORDER_NEW && site->restructured.recipe;
    return (site->pinned ? (size_t)(site->pinned - site->options.items) : gene % count) +
           (takes_recipe ? count : 0);
}
