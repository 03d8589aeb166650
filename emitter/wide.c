#include "emitter/wide.h"

#include "analysis/expression.h"
#include "emitter/text/directive.h"
#include "emitter/text/widest.h"
#include "transform/editable.h"

#include <string.h>

/* The choice of a version is made in each iteration, and a single row may be too short for that. */
enum { LEAST_HEIGHT = 3 };

/* In operations for each iteration. A loop with fewer and no SIMD is waiting for memory. */
enum { LEAST_HEAVY_WORK = 40 };

/* A heavy loop over interleaved fields gets no directive, but the compiler may find vectors in it.
 */
bool gains_from_width(const Loop *loop, const Option *option)
{
    return (option->lanes && option->lanes->gcc == GCC_ANY) ||
           (is_parallel(loop->proof) && loop->body->range->work >= LEAST_HEAVY_WORK);
}

/* Whatever else than SIMD is planned inside may bring a block of its own. */
static bool inner_loops_gain(const Plan *plan, const Site *site)
{
    bool gains = false;
    for (size_t i = site->number + 1; i < site_end(plan->sites, site); i++) {
        const Site *inner = plan->sites->all.items[i];
        const Choice *choice = &plan->choices[i];
        const Option *option = choice->option;
        if (choice->recipe || choice->fusion || inner->blocked.blocking ||
            (option->kind != OPTION_SERIAL && option->kind != OPTION_SIMD))
            return false;
        gains |= gains_from_width(inner->loop, option);
    }
    return gains;
}

/* The block is given copies of what it reads, and hands nothing back but what is in memory. */
static bool keeps_nothing(const Option *option)
{
    FOR_EACH(const SharedScalar, clause, option->clauses)
        if (clause->sharing != SHARE_INDEX && clause->sharing != SHARE_PRIVATE &&
            clause->sharing != SHARE_COPY)
            return false;
    FOR_EACH(const Copy, copy, option->proof->copies)
        if (copy->needs_old_values)
            return false;
    return !option->proof->assertions.count;
}

/* Each version would get a copy of the function, and of all that it calls. */
static bool calls_own_function(const World *world, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (calls_own_function(world, child))
            return true;
    return node->kind == NODE_CALL && (!callee_of(node) || function_of(world, callee_of(node)));
}

bool may_be_widened(const World *world, const Loop *loop, const Option *option)
{
    return option->kind == OPTION_THREADS && !option->in_step && loop->height >= LEAST_HEIGHT &&
           !loop->has_continue && keeps_nothing(option) && !calls_own_function(world, loop->node);
}

static bool is_private(const Option *option, const char *name)
{
    FOR_EACH(const SharedScalar, clause, option->clauses)
        if (clause->sharing == SHARE_PRIVATE && !strcmp(clause->variable->name->text, name))
            return true;
    return false;
}

static bool find_arguments(const Analysis *analysis, const Loop *loop, const Option *option,
                           StringVec *arguments)
{
    const Name *index = loop->header.index->name;
    StringVec named = {0};
    if (is_ever_macro(analysis->unit->input, index) ||
        !find_widest_arguments(analysis, loop, false, &named))
        return false;
    VEC_PUSH(analysis->arena, *arguments, index->text);
    FOR_EACH(const char *const, name, named)
        if (!is_private(option, *name))
            strings_add_once(analysis->arena, arguments, *name);
    return true;
}

/* An #if in the header might end in the body. */
static bool locate_parts(const Unit *unit, const Loop *loop, Span *header, Span *body)
{
    return locate_header(unit, loop, header) &&
           unit_editable(unit, loop_statement(loop)->tokens, body) &&
           !memchr(source_bytes(unit->input->source, header->begin), '#',
                   body->end - header->begin);
}

bool write_wide_loop(Lines *lines, Prologue *prologue, const Plan *plan, const Site *site,
                     const Option *option, const Edits *inner)
{
    const Analysis *analysis = plan->sites->analysis;
    const Loop *loop = site->loop;
    const Choice *choice = &plan->choices[site->number];
    Widening widening = {0};
    Span header, body;
    if (!may_be_widened(analysis->world, loop, option) || site->plain_header ||
        choice->covered_by || choice->surroundings->is_rewritten || !inner_loops_gain(plan, site) ||
        !locate_parts(analysis->unit, loop, &header, &body) ||
        !find_arguments(analysis, loop, option, &widening.arguments))
        return false;
    lines_copy(lines, header, &(Edits){0});
    text_add(&lines->text, " {");
    lines->depth++;
    open_widest(lines, prologue, &widening);
    declare_privates_anew(lines, option, NULL);
    lines_move(lines, body, inner);
    close_widest(lines, prologue, &widening);
    lines->depth--;
    lines_add(lines, "}");
    return true;
}
