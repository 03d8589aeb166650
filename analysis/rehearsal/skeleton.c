#include "analysis/rehearsal/sketcher.h"

#include "ast/print.h"

enum { MAX_PASSES = 40, BUDGET = 200000 /* in expressions, for all passes */ };

void refuse_sketch(Sketcher *sketcher, const char *format, ...)
{
    if (sketcher->why_not)
        return;
    va_list arguments;
    va_start(arguments, format);
    sketcher->why_not = vformat_string(sketcher->arena, format, arguments);
    va_end(arguments);
}

void refuse_sketch_of(Sketcher *sketcher, const Node *node, const char *why)
{
    if (!sketcher->why_not)
        refuse_sketch(sketcher, "'%s' %s", print_excerpt(sketcher->file->unit, node), why);
}

void learn(Sketcher *sketcher, bool *fact, bool is_true)
{
    sketcher->has_learnt |= is_true && !*fact;
    *fact |= is_true;
}

Cue *add_cue(Sketcher *sketcher, Cue cue)
{
    VEC_PUSH(sketcher->arena, *sketcher->cues, arena_copy(sketcher->arena, &cue, sizeof cue));
    return VEC_LAST(*sketcher->cues);
}

static const Figure *figure_of_invariant(Sketcher *sketcher, const Poly *poly)
{
    int64_t number = 0;
    if (poly_is_constant(poly, &number))
        return figure_number(sketcher, number, widest_integer());
    return guard_admit(&sketcher->proof->guard, poly)
               ? figure_given(sketcher, (Given){.poly = poly}, widest_integer())
               : NULL;
}

static const Node *first_use(const Body *body, const Symbol *variable)
{
    const ScalarUse *use = scalar_use(body, variable);
    return use ? use->uses.items[0] : NULL;
}

static Sketch sketch_counter(Sketcher *sketcher, const SharedScalar *scalar)
{
    const Symbol *variable = scalar->variable;
    const Type *wide = widest_integer();
    const Figure *step = figure_of_invariant(sketcher, scalar->step);
    const Given given = {variable->name->text, .is_address = variable->type->kind == TYPE_POINTER};
    if (!given.is_address)
        return (Sketch){.figure = figure_converted(
                            sketcher,
                            figure_helper(sketcher, HELPER_TRACK,
                                          figure_given(sketcher, given, variable->type), step),
                            wide, variable->type)};
    const Sketch start = first_pointer_value(sketcher, first_use(sketcher->loop->body, variable));
    step = figure_binary(sketcher, TOKEN_STAR, step, start.pointee->size, wide);
    const Figure *walk =
        figure_helper(sketcher, HELPER_TRACK, figure_number(sketcher, 0, wide), step);
    return (Sketch){figure_helper(sketcher, HELPER_ADD, start.figure, walk), .moving = start.still};
}

/* Of the variables from outside that the loop assigns, only counters are read before that. */
static void start_scalars(Sketcher *sketcher)
{
    FOR_EACH(const SharedScalar, scalar, sketcher->proof->scalars) {
        const Symbol *variable = scalar->variable;
        if (scalar->sharing == SHARE_COPY || !fits_slot(variable->type))
            continue;
        Slot *slot =
            slot_for(sketcher, sketcher->routine, variable, variable->name->text, variable->type);
        slot->is_known = true;
        if (scalar->sharing == SHARE_LINEAR)
            assign_slot(sketcher, slot, sketch_counter(sketcher, scalar));
        else if (scalar->sharing == SHARE_REDUCTION || scalar->sharing == SHARE_COMPANION)
            assign_slot(sketcher, slot, unknown_value(variable->type));
    }
}

/* The header is sketched for what it reads, which no iteration may change. */
static void sketch_iteration(Sketcher *sketcher)
{
    const Loop *loop = sketcher->loop;
    const Header *header = &loop->header;
    start_scalars(sketcher);
    if (loop->body->has_own_counter) {
        sketch_statement(sketcher, loop_condition(loop->node));
    } else {
        const Range *range = loop->body->range;
        sketch_statement(sketcher, header->start);
        sketch_statement(sketcher, header->bound);
        sketch_statement(sketcher, header->step);
        assign_slot(sketcher,
                    slot_for(sketcher, sketcher->routine, header->index, header->index->name->text,
                             header->index->type),
                    (Sketch){.figure = figure_helper(sketcher, HELPER_TRACK,
                                                     figure_of_invariant(sketcher, range->start),
                                                     figure_of_invariant(sketcher, range->step))});
    }
    sketch_statement(sketcher, loop_statement(loop));
    if (loop->body->has_own_counter && loop->node->kind == NODE_FOR)
        sketch_statement(sketcher, loop->node->for_loop.step);
}

/* Each of these would make every rehearsal fail, and the loops inside lose their threads for it. */
static void refuse_hopeless(Sketcher *sketcher)
{
    const Traffic *traffic = &sketcher->traffic;
    bool has_result = false;
    FOR_EACH(const SharedScalar, scalar, sketcher->proof->scalars)
        has_result |= scalar->reduction != REDUCE_NONE;
    FOR_EACH(const Copy, copy, sketcher->proof->copies)
        has_result |= copy->reduction != REDUCE_NONE;
    FOR_EACH(Root *const, root, sketcher->skeleton->roots) {
        const RootSet bit = root_bit((*root)->number);
        if ((*root)->use == ROOT_SCRATCH && !(traffic->filled_first & traffic->read & bit))
            refuse_sketch(sketcher,
                          "each iteration writes the same part of '%s', which is no scratch",
                          (*root)->name);
        has_result |= (*root)->number > WILD_ROOT && (*root)->is_written &&
                      !(traffic->written_in_place & bit);
    }
    if (!has_result)
        refuse_sketch(sketcher, "its iterations only overwrite each other");
}

static void sketch_until_settled(Sketcher *sketcher)
{
    Arena *arena = sketcher->arena;
    Skeleton *skeleton = sketcher->skeleton = ARENA_NEW(arena, Skeleton);
    Routine *iteration = sketcher->routine = ARENA_NEW(arena, Routine);
    VEC_PUSH(arena, skeleton->routines, iteration);
    for (int number = OWN_ROOT; number <= WILD_ROOT; number++)
        VEC_PUSH(arena, skeleton->roots,
                 arena_copy(arena, &(Root){.number = number}, sizeof(Root)));
    sketcher->cues = &iteration->cues;
    sketcher->has_learnt = true;
    for (int pass = 0; sketcher->has_learnt && !sketcher->why_not; pass++) {
        if (pass == MAX_PASSES)
            refuse_sketch(sketcher, "it is too tangled to be rehearsed");
        sketcher->has_learnt = false;
        sketcher->traffic = (Traffic){0};
        sketcher->routine_doubt = sketcher->doubt = iteration->is_doubtful;
        sketcher->assignments.count = iteration->cues.count = skeleton->claims.count = 0;
        sketch_iteration(sketcher);
        choose_root_uses(sketcher);
    }
    refuse_hopeless(sketcher);
}

/* A test such as `row < n / 2` is first taken as doubtful, which cannot fail at run time. */
Skeleton *sketch_skeleton(Analysis *analysis, const Loop *loop, Proof *proof, const Bases *settled,
                          const char **why_not)
{
    for (int expects_agreement = 0; expects_agreement <= 1; expects_agreement++) {
        Sketcher sketcher = {analysis,
                             analysis,
                             analysis->arena,
                             loop,
                             proof,
                             settled,
                             .expects_agreement = expects_agreement,
                             .budget = BUDGET};
        sketch_until_settled(&sketcher);
        *why_not = sketcher.why_not;
        if (!sketcher.why_not) {
            prune_skeleton(sketcher.skeleton);
            return sketcher.skeleton;
        }
    }
    return NULL;
}
