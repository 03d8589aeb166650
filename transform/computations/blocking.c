#include "transform/computations/blocking.h"

#include "ast/print.h"
#include "transform/directives.h"
#include "transform/editable.h"

#include <string.h>

enum { LEAST_STEPS = 4 };

bool locate_parameters(const Unit *unit, const Node *function, Span *bytes)
{
    const Node *first =
        declarator_function(function->function.declarator)->function_declarator.parameters;
    const Node *last = first;
    *bytes = (Span){0};
    if (!function->symbol->type->parameters.count)
        return !first || first->kind == NODE_PARAMETER;
    while (last && last->next)
        last = last->next;
    return first && first->kind == NODE_PARAMETER &&
           unit_editable(unit, (TokenRange){first->tokens.begin, last->tokens.end}, bytes);
}

bool locate_call_opening(const Unit *unit, const Node *call, Span *bytes)
{
    return unit_editable(unit, (TokenRange){call->tokens.begin, call->call.callee->tokens.end + 1},
                         bytes);
}

static bool can_edit_cut(const Unit *unit, const Cut *cut)
{
    Span bytes;
    if (cut->kind == CUT_COPY)
        return locate_call_opening(unit, cut->node, &bytes);
    if (cut->kind != CUT_LOOP)
        return unit_editable(unit, cut->node->tokens, &bytes) &&
               (cut->kind == CUT_TEST || can_print(unit, cut->node));
    const Loop *loop = cut->header.loop;
    return locate_header(unit, loop, &bytes) && respell_header(unit, loop, "", TOKEN_LESS, "") &&
           can_print(unit, loop->header.start) && can_print(unit, loop->header.bound);
}

static bool holds_directive(const Unit *unit, Span span)
{
    return memchr(source_bytes(unit->input->source, span.begin), '#', span.end - span.begin) !=
           NULL;
}

/* Would a second copy of the function mean something else, or have names that hide the state? */
static bool differs_when_copied(const Stencil *stencil, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (differs_when_copied(stencil, child))
            return true;
    const Symbol *symbol = node->symbol;
    if (node->kind == NODE_IDENTIFIER &&
        is_one_of(node->name->text, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
        return true;
    FOR_EACH(const Symbol *const, passed, stencil->passed)
        if (symbol && symbol != *passed && symbol->name == (*passed)->name)
            return true;
    return node->kind == NODE_ATTRIBUTE && !is_one_of(node->name ? node->name->text : "",
                                                      "noinline always_inline unused hot")
               ? true
               : node->kind == NODE_INIT_DECLARATOR && symbol && symbol->storage == STORAGE_STATIC;
}

/* If only functions lie between two, then what the later one's header names is known at the first.
 */
static bool can_declare_before(const Unit *unit, const Node *caller, const Node *helper)
{
    Span between;
    if (helper->tokens.begin < caller->tokens.begin)
        return true;
    for (const Node *item = caller; item != helper; item = item->next)
        if (!item || item->kind != NODE_FUNCTION)
            return false;
    return unit_editable(unit, (TokenRange){caller->tokens.begin, helper->tokens.end}, &between) &&
           !holds_directive(unit, between);
}

static bool can_copy_helper(const Stencil *stencil, const Node *caller, const Notes *notes)
{
    const Unit *unit = stencil->analysis->unit;
    const Node *helper = notes->callee->node;
    Span bytes;
    FOR_EACH(const Symbol *const, passed, stencil->passed)
        if ((*passed)->declarations.items[0]->tokens.begin > helper->tokens.begin ||
            (*passed)->declarations.items[0]->tokens.begin > caller->tokens.begin)
            return false;
    const Type *result = helper->symbol->type->base;
    return (result->kind == TYPE_VOID || (type_is_real(result) && result->name)) &&
           !helper->function.old_parameters &&
           !declarator_function(helper->function.declarator)->function_declarator.forward &&
           locate_parameters(unit, helper, &bytes) &&
           locate_call_opening(unit, notes->call, &bytes) &&
           unit_editable(unit, helper->function.body->tokens, &bytes) &&
           unit_editable(unit, helper->tokens, &bytes) && !holds_directive(unit, bytes) &&
           !uses_counter(unit, helper->tokens) && !differs_when_copied(stencil, helper) &&
           can_declare_before(unit, caller, helper);
}

static bool can_take_simd(const Sites *sites, const Loop *loop)
{
    const Site *site = map_get(&sites->site_of_loop, loop);
    FOR_EACH(const Option, option, site->options)
        if (option->kind == OPTION_SIMD)
            return !option->region && !site->plain_header && !option->lanes->math_calls.count;
    return false;
}

static const char *why_no_edits(const Sites *sites, Blocking *blocking, const Passage *passage,
                                const Node *function)
{
    const Stencil *stencil = blocking->stencil;
    Arena *arena = sites->analysis->arena;
    FOR_EACH(const Cut *const, cut, passage->cuts)
        if (!can_edit_cut(sites->analysis->unit, *cut))
            return "a sweep of it cannot be taken out of its macro";
    FOR_EACH(const LaneLoop, lanes, passage->lane_loops)
        if (can_take_simd(sites, lanes->loop))
            map_set(arena, &blocking->runs_in_lanes, lanes->loop, lanes);
    FOR_EACH(Passage *const, called, passage->calls) {
        const Function *helper = (*called)->notes->callee;
        const char *refusal = can_copy_helper(stencil, function, (*called)->notes)
                                  ? why_no_edits(sites, blocking, *called, helper->node)
                                  : format_string(arena, "there can be no second copy of '%s'",
                                                  helper->symbol->name->text);
        if (refusal)
            return refusal;
    }
    return NULL;
}

static bool reaches_loop_left_alone(const Range *range)
{
    FOR_EACH(const Range *const, child, range->children)
        if (reaches_loop_left_alone(*child))
            return true;
    return range->loop && range->loop->why_left_alone;
}

static bool can_wrap_body(const Unit *unit, const Loop *loop)
{
    const TokenRange body = loop_statement(loop)->tokens;
    const Token *all = unit->input->tokens.items;
    Span bytes;
    FOR_EACH_CHILD(clause, loop->node)
        if (node_is_expression(clause) && !can_print(unit, clause))
            return false;
    return all[body.begin].conditional == all[loop->keyword].conditional &&
           all[body.end - 1].conditional == all[loop->keyword].conditional &&
           unit_editable(unit, body, &bytes);
}

static const char *why_not_here(const Sites *sites, Site *site, Blocking *blocking)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = site->loop;
    const char *refusal = locate_site(analysis, site);
    if (refusal || site->why_no_copy)
        return refusal ? refusal : site->why_no_copy;
    if ((refusal = why_no_threads_in(analysis, loop)) ||
        (refusal = why_no_loop_pragmas(analysis->unit)))
        return refusal;
    if (!can_wrap_body(analysis->unit, loop))
        return "its header comes from a macro";
    Loop reread = *loop;
    reread.body = arena_copy(analysis->arena, blocking->stencil->body, sizeof *reread.body);
    blocking->settings = loop_settings(analysis, &reread);
    if (blocking->settings.problem)
        return blocking->settings.problem;
    return why_no_edits(sites, blocking, blocking->stencil->text, loop->function);
}

/* 0 unless it is the same in every build. */
static double fixed_number(Arena *arena, const Poly *poly)
{
    int64_t number = 0;
    return poly_is_constant(poly_fold(arena, poly, CONSTANT_NAMED), &number) ? (double)number : 0;
}

static bool is_plainly_small(Arena *arena, const Blocking *blocking)
{
    const Stencil *stencil = blocking->stencil;
    const Body *whole = stencil->loop->body;
    const double steps =
        whole->obstacle
            ? 0
            : fixed_number(arena, poly_offset(arena, range_extent(arena, whole->range), 1));
    double bytes = (double)stencil->cell_bytes;
    for (int d = 0; d < stencil->dimensions; d++)
        bytes *= fixed_number(arena, stencil->lengths[d]);
    return (bytes > 0 && bytes < (double)blocking->cache_bytes) ||
           (blocking->cache_bytes && steps > 0 && steps < LEAST_STEPS);
}

static const char *summarize(Arena *arena, const Stencil *stencil)
{
    const Symbol *index = stencil->loop->header.index;
    return format_string(arena, "the grid tiled through blocks of %s%s%s%s",
                         index ? "the steps of " : "steps", index ? index->name->text : "",
                         stencil->has_interruptions ? " between interruptions" : "",
                         stencil->longest_ring ? ", with its buffers swapped tile by tile" : "");
}

void offer_blocking(const Sites *sites, Site *site)
{
    Arena *arena = sites->analysis->arena;
    const RestructureOptions *options = sites->restructuring;
    const Loop *loop = site->loop;
    if (!restructure_allows(options, "time") || loop->assertions.count)
        return;
    const Stencil *stencil = find_stencil(sites->analysis, loop);
    if (!stencil || reaches_loop_left_alone(stencil->body->range))
        return;
    Blocking *blocking = ARENA_NEW(arena, Blocking);
    *blocking = (Blocking){.stencil = stencil, .summary = summarize(arena, stencil)};
    if (sites->min_work && !options->is_forced) {
        blocking->cache_bytes = options->machine.cache_bytes[1];
        blocking->outer_cache_bytes = options->machine.cache_bytes[2];
    }
    if (!stencil->reason && is_plainly_small(arena, blocking))
        return;
    site->why_not_blocked = stencil->reason ? stencil->reason : why_not_here(sites, site, blocking);
    if (!site->why_not_blocked)
        site->blocked = (Option){OPTION_RESTRUCTURED, .guard = stencil->guard, .blocking = blocking,
                                 .computation = COMPUTATION_STENCIL};
}
