/* Finds how to keep each statement to a window of the grid. Any answer is safe here, since lags.c
 * proves what the windows need of each other. */
#include "analysis/expression.h"
#include "analysis/stencil/finder.h"

static const char UNCUT_HEADER[] = "a sweep of it does not count up by one between plain bounds";

/* Where the walk over the step has come to. */
typedef struct {
    Passage *passage;
    Sweep *sweep;  /* NULL between sweeps */
    unsigned open; /* a bit for each dimension that is not cut yet */
} Spot;

static bool holds_grid_write(const Finder *finder, const Notes *notes, const Node *node)
{
    FOR_EACH(const Contact, contact, finder->contacts)
        if (holds_event(notes, node, contact->event) && writes_grid(finder, contact))
            return true;
    return false;
}

static void begin_sweep(Finder *finder, Spot *spot, const Node *node)
{
    if (spot->sweep)
        return;
    spot->sweep = ARENA_NEW(finder->arena, Sweep);
    *spot->sweep = (Sweep){
        node, spot->passage->notes, only_writes_grid(finder, spot->passage->notes, node), {0}};
    VEC_PUSH(finder->arena, finder->stencil->sweeps, spot->sweep);
}

static const Cut *add_cut(Finder *finder, Spot *spot, Cut made)
{
    begin_sweep(finder, spot, made.node);
    made.sweep = spot->sweep;
    const Cut *cut = arena_copy(finder->arena, &made, sizeof made);
    VEC_PUSH(finder->arena, spot->passage->cuts, cut);
    spot->open &= ~(1U << cut->dimension);
    /* What a loop's header reads, it reads in every window. */
    FOR_EACH(Contact, contact, finder->contacts)
        if (holds_event(spot->passage->notes,
                        cut->kind == CUT_LOOP ? cut->node->for_loop.body : cut->node,
                        contact->event))
            contact->cuts[cut->dimension] = cut;
    return cut;
}

static bool can_take_new_bounds(Finder *finder, const Range *range)
{
    int64_t step = 0;
    return range->is_exact && !range->cap && range_fixed_step(finder->arena, range, &step) &&
           step == 1 && guard_assumptions(&finder->stencil->guard, range->assumptions) &&
           guard_not_negative(&finder->stencil->guard, range->low);
}

static const Range *range_at(const Finder *finder, const Notes *notes, const Node *node)
{
    const Loop *loop = node_is_loop(node) ? analysis_loop(finder->analysis, node) : NULL;
    return loop ? map_get(&notes->range_of_loop, loop) : NULL;
}

static bool holds_jump(const Node *node)
{
    return holds_kind(node, NODE_BREAK) || holds_kind(node, NODE_CONTINUE) ||
           holds_kind(node, NODE_CASE);
}

static const char *why_not_cut(Finder *finder, const Notes *notes, const Range *range)
{
    const Node *node = range->loop->node;
    if (!counts_up_plainly(read_sweep_header(finder, range->loop).loop))
        return UNCUT_HEADER;
    const char *passed = value_passed_on(finder, notes, node);
    if (passed)
        return format_string(finder->arena, "a sweep of it passes on a value in '%s'", passed);
    return can_take_new_bounds(finder, range) ? NULL : UNCUT_HEADER;
}

static bool try_to_cut_flat_loop(Finder *finder, Spot *spot, const Range *range)
{
    Arena *arena = finder->arena;
    int64_t rows = 0;
    const Poly *extent = poly_fold(arena, range_extent(arena, range), CONSTANT_NAMED);
    const Poly *stride = finder->axes[0].stride;
    if (spot->sweep || range->children.count || !range->index[FIRST] || !extent ||
        (poly_is_constant(poly_quotient(arena, extent, stride), &rows) &&
         (rows == 1 || (rows == 0 && poly_is_constant(extent, &rows)))) ||
        why_not_cut(finder, spot->passage->notes, range))
        return false;
    Cut cut = {CUT_LOOP, range->loop->node, .header = read_sweep_header(finder, range->loop)};
    if (!read_flat_loop(finder, spot->passage->notes, range, &cut))
        return false;
    add_cut(finder, spot, cut);
    return true;
}

/* In `u[0] = u[n - 1] = 0`, each target stands in a place of its own. */
static void cut_chain(Finder *finder, Spot spot, const Node *node)
{
    const Node *assignment = node_strip(node);
    if (!is_plain_assignment(assignment))
        return;
    cut_chain(finder, spot, assignment->assign.value);
    const Node *target = assignment->assign.target;
    if (node_strip(target)->kind != NODE_INDEX || !type_is_real(target->type) ||
        modifies_anything(target) || holds_kind(target, NODE_CALL))
        return;
    for (int d = 0; d < finder->stencil->cut_dimensions; d++) {
        const Poly *coordinate =
            spot.open >> d & 1 ? common_coordinate(finder, spot.passage->notes, target, d) : NULL;
        if (poly_is_invariant(coordinate) && guard_admit(&finder->stencil->guard, coordinate))
            add_cut(finder, &spot, (Cut){CUT_TARGET, target, d, .coordinate = coordinate});
    }
}

static void try_to_cut(Finder *finder, Spot *spot, const Node *node, int dimension)
{
    const Notes *notes = spot->passage->notes;
    const Poly *coordinate = common_coordinate(finder, notes, node, dimension);
    const Range *range = range_at(finder, notes, node);
    if (range && finder->has_flat_loops && try_to_cut_flat_loop(finder, spot, range))
        return;
    if (range && range->index[FIRST] && poly_mentions(coordinate, range->index[FIRST])) {
        const char *refusal = why_not_cut(finder, notes, range);
        const SweepHeader header = read_sweep_header(finder, range->loop);
        if (!refusal)
            add_cut(finder, spot,
                    (Cut){CUT_LOOP, node, dimension,
                          poly_offset(finder->arena, coordinate, header.first), range,
                          .header = header});
        finder->why_uncut = finder->why_uncut ? finder->why_uncut : refusal;
    } else if (poly_is_invariant(coordinate) && node->kind != NODE_DECLARATION &&
               !holds_jump(node) && !holds_interruption(finder, node) &&
               node->parent->kind != NODE_FUNCTION && only_writes_grid(finder, notes, node) &&
               guard_admit(&finder->stencil->guard, coordinate)) {
        add_cut(finder, spot, (Cut){CUT_TEST, node, dimension, .coordinate = coordinate});
    }
}

static void try_to_cut_copy(Finder *finder, Spot *spot, const Node *call)
{
    Cut cut = {CUT_COPY, .node = call};
    if (spot->sweep || finder->stencil->cut_dimensions > 1 ||
        !only_writes_grid(finder, spot->passage->notes, call) ||
        !read_grid_copy(finder, spot->passage->notes, &cut))
        return;
    const Cut *added = add_cut(finder, spot, cut);
    /* Its arguments are evaluated in every window. */
    FOR_EACH(Contact, contact, finder->contacts)
        if (contact->cuts[0] == added && !contact->access.is_untyped)
            contact->cuts[0] = NULL;
}

static void note_lanes(Finder *finder, Passage *passage, const Node *node)
{
    const Range *range = range_at(finder, passage->notes, node);
    if (range && !range->children.count && range->index[FIRST] &&
        only_writes_grid(finder, passage->notes, node) && is_independent_in_step(finder, range))
        VEC_PUSH(finder->arena, passage->lane_loops,
                 (LaneLoop){range->loop, outer_scalars(finder, node)});
}

/* Only a call that is a statement can be given the thread's own copies. */
static void check_calls(Finder *finder, const Node *node)
{
    const Call *call = node->kind == NODE_CALL ? call_at(finder->analysis->world, node) : NULL;
    for (size_t i = 0; call && i < call->targets.count; i++)
        if (names_passed_variable(finder, call->targets.items[i]->node))
            refuse_stencil(finder, "'%s' uses a global variable that the steps change",
                           call->targets.items[i]->symbol->name->text);
    const Node *user = node->kind == NODE_ADDRESS ? consumer_of(node) : NULL;
    if (user && names_passed_variable(finder, node) &&
        (user->kind != NODE_CALL || map_get(&finder->versioned_calls, user)))
        refuse_stencil(finder, "it takes the address of a global variable that the steps change");
    FOR_EACH_CHILD(child, node)
        check_calls(finder, child);
}

static void visit(Finder *finder, Spot spot, const Node *node);

static const Omissions *omissions_at(const Passage *caller, const Node *call)
{
    return caller->omissions ? map_get(&caller->omissions->of_call, call) : NULL;
}

/* A `return` would skip what our version does at its end. */
static bool holds_return(const Omissions *omissions, const Node *node)
{
    if (omissions && map_get(&omissions->test_of_statement, node))
        return false;
    FOR_EACH_CHILD(child, node)
        if (holds_return(omissions, child))
            return true;
    return node->kind == NODE_RETURN;
}

/* False if the helper serves as it is. */
static bool visit_helper(Finder *finder, Spot spot, const Node *call, bool needs_cuts)
{
    Passage *caller = spot.passage;
    const Notes *notes = callee_of(call) ? map_get(&caller->notes->notes_of_call, call) : NULL;
    const Omissions *omissions = omissions_at(caller, call);
    if (!notes || !(needs_cuts || omissions || names_passed_variable(finder, notes->callee->node)))
        return false;
    const Function *helper = notes->callee;
    if (helper->file != finder->analysis)
        refuse_stencil(finder, "'%s' is in another file", helper->symbol->name->text);
    else if (holds_return(omissions, helper->node))
        refuse_stencil(finder, "'%s' may return early", helper->symbol->name->text);
    spot.passage = ARENA_NEW(finder->arena, Passage);
    spot.passage->notes = notes;
    spot.passage->omissions = omissions;
    VEC_PUSH(finder->arena, caller->calls, spot.passage);
    map_set(finder->arena, &finder->versioned_calls, call, call);
    FOR_EACH_ITEM(argument, call->call.arguments)
        check_calls(finder, argument);
    check_calls(finder, helper->node->function.declarator);
    visit(finder, spot, helper->node->function.body);
    return true;
}

static void visit(Finder *finder, Spot spot, const Node *node)
{
    if (!node || finder->stencil->reason)
        return;
    const Omissions *omissions = spot.passage->omissions;
    const Node *test = omissions ? map_get(&omissions->test_of_statement, node) : NULL;
    if (test) {
        if (test != node)
            check_calls(finder, test);
        return;
    }
    const Symbol *result = NULL;
    const Node *call = call_in(node, &result);
    const bool writes = spot.open && holds_grid_write(finder, spot.passage->notes, node);
    if (call && result && !omissions_at(spot.passage, call)) {
        if (writes && !finder->why_uncut)
            finder->why_uncut =
                format_string(finder->arena, "each step needs '%s', which a whole sweep gives",
                              result->name->text);
        call = NULL;
    }
    if (writes && call)
        try_to_cut_copy(finder, &spot, call);
    for (int d = 0; writes && d < finder->stencil->cut_dimensions; d++)
        if (spot.open >> d & 1)
            try_to_cut(finder, &spot, node, d);
    if (node->kind == NODE_BLOCK) {
        FOR_EACH_ITEM(item, node->block.items)
            visit(finder, spot, item);
    } else if (node->kind == NODE_IF) {
        check_calls(finder, node->branch.condition);
        visit(finder, spot, node->branch.then);
        visit(finder, spot, node->branch.otherwise);
    } else if (node->kind == NODE_FOR) {
        if (writes)
            begin_sweep(finder, &spot, node);
        const size_t call_count = spot.passage->calls.count, cut_count = spot.passage->cuts.count;
        FOR_EACH_CHILD(child, node)
            if (child != node->for_loop.body)
                check_calls(finder, child);
        visit(finder, spot, node->for_loop.body);
        if (spot.sweep && call_count == spot.passage->calls.count &&
            cut_count == spot.passage->cuts.count)
            note_lanes(finder, spot.passage, node);
    } else if (!call || !visit_helper(finder, spot, call, writes && spot.open)) {
        check_calls(finder, node);
        if (writes && node->kind == NODE_EXPRESSION_STATEMENT)
            cut_chain(finder, spot, node->expression_statement.expression);
    }
}

void find_cuts(Finder *finder)
{
    Stencil *stencil = finder->stencil;
    stencil->text = ARENA_NEW(finder->arena, Passage);
    stencil->text->notes = &stencil->body->notes;
    stencil->text->omissions = finder->omissions;
    FOR_EACH_CHILD(clause, stencil->loop->node)
        if (node_is_expression(clause))
            check_calls(finder, clause);
    visit(finder, (Spot){stencil->text, NULL, (1U << stencil->cut_dimensions) - 1},
          loop_statement(stencil->loop));
}
