#include "transform/computations/paths.h"

#include "ast/print.h"
#include "transform/directives.h"
#include "transform/editable.h"

enum { LEAST_NODES = 32 }; /* with fewer, the kernel's copies cost more than it gains */

static const char *why_not_here(Analysis *analysis, Site *site, const ShortestPaths *paths)
{
    const Node *limit = paths->relaxation.limit;
    Text text = text_new(analysis->arena);
    Span start = {0};
    if (analysis->hazards.errno_read)
        return "the kernel's allocations may set errno, which the program reads";
    const char *refusal = why_no_threads_in(analysis, site->loop);
    refusal = refusal ? refusal : locate_site(analysis, site);
    if (refusal || site->why_no_copy)
        return refusal ? refusal : site->why_no_copy;
    return unit_editable(analysis->unit, site->loop->header.start->tokens, &start) &&
                   (!limit || print_as_written(&text, analysis->unit, limit, ""))
               ? NULL
               : "a macro is in the way of the kernel's call";
}

void offer_paths(const Sites *sites, Site *site)
{
    Analysis *analysis = sites->analysis;
    const ShortestPaths *paths =
        is_sought(sites, COMPUTATION_SHORTEST_PATHS) && !nest_is_left_alone(site->loop)
            ? find_shortest_paths(analysis, site->loop)
            : NULL;
    if (!paths)
        return;
    Option option = {OPTION_PATHS, .guard = guard_copy(&paths->guard), .paths = paths,
                     .computation = COMPUTATION_SHORTEST_PATHS};
    const char *why_not = paths->why_not ? paths->why_not : why_not_here(analysis, site, paths);
    if (!why_not && sites->min_work &&
        !guard_not_negative(&option.guard,
                            poly_offset(analysis->arena, paths->node_count, -LEAST_NODES)))
        why_not = "it has too few nodes";
    recognize(sites, site, (Recognition){COMPUTATION_SHORTEST_PATHS, .why_not = why_not});
    guard_simplify(&option.guard);
    if (!why_not)
        VEC_PUSH(analysis->arena, site->options, option);
}
