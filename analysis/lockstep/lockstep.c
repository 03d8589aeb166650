#include "analysis/expression.h"
#include "analysis/lockstep/steps.h"
#include "ast/print.h"

enum {
    MAX_STEPS = 2000000,
    LEAST_SWEEP = 8, /* a shorter loop is one over a block */
};

void refuse_lockstep(Stepper *stepper, const char *format, ...)
{
    if (stepper->refusal)
        return;
    va_list arguments;
    va_start(arguments, format);
    stepper->refusal = vformat_string(stepper->arena, format, arguments);
    va_end(arguments);
}

bool take_step(Stepper *stepper)
{
    if (++stepper->steps > MAX_STEPS)
        refuse_lockstep(stepper, "a line takes too much code");
    return !stepper->refusal;
}

const char *excerpt_in(const Stepper *stepper, const LaneRoutine *routine, const Node *node)
{
    return print_excerpt(unit_of(stepper->lockstep->analysis, routine->function), node);
}

static bool is_short(Arena *arena, const Range *range)
{
    const Poly *extent = range_extent(arena, range);
    return poly_is_invariant(extent) &&
           is_surely_negative(arena, poly_offset(arena, extent, -LEAST_SWEEP));
}

/* As x[n - 1 - i] does when i counts up. */
static bool writes_backwards(Arena *arena, const Body *body, const Range *range)
{
    int64_t slope = 0;
    FOR_EACH(const Access, access, body->accesses)
        for (const Place *step = access->place; access->writes && step; step = step->outer)
            if (step->index && range->index[FIRST] &&
                poly_is_constant(poly_coefficient(arena, step->index, range->index[FIRST]),
                                 &slope) &&
                slope < 0)
                return true;
    return false;
}

static bool is_sweep(Arena *arena, const Range *range)
{
    const Loop *loop = range->loop;
    return loop && !(loop->proof && is_parallel(loop->proof)) && !is_short(arena, range);
}

typedef enum { SWEPT_NOT, SWEPT_FORWARDS, SWEPT_BACK } Swept;

/* Of a sweep and those inside it, only the outer one counts. */
static Swept follow_sweeps(Arena *arena, const Body *body, const Range *range, Swept swept)
{
    FOR_EACH(const Range *const, each, range->children) {
        const Range *inner = *each;
        if (!is_sweep(arena, inner))
            swept = follow_sweeps(arena, body, inner, swept);
        else if (swept == SWEPT_NOT)
            swept = SWEPT_FORWARDS;
        else if (inner->index[FIRST] && (!inner->counts_up || writes_backwards(arena, body, inner)))
            swept = SWEPT_BACK;
    }
    return swept;
}

static bool divides_floats(const Node *node)
{
    if ((node->op == TOKEN_SLASH || node->op == TOKEN_SLASH_ASSIGN) && node_is_expression(node) &&
        node->type->kind == TYPE_FLOATING)
        return true;
    FOR_EACH_CHILD(child, node)
        if (divides_floats(child))
            return true;
    return false;
}

bool solves_lines(const Loop *loop)
{
    if (!is_parallel(loop->proof) || follow_sweeps(loop->proof->guard.arena, loop->body,
                                                   loop->body->range, SWEPT_NOT) != SWEPT_BACK)
        return false;
    FOR_EACH(const Function *const, callee, loop->body->callees)
        if (divides_floats((*callee)->node))
            return true;
    return divides_floats(loop->node);
}

static void list_blocks(Lockstep *lockstep, const Range *range, bool is_in_sweep)
{
    Arena *arena = lockstep->analysis->arena;
    FOR_EACH(const Range *const, inner, range->children) {
        const Poly *extent = range_extent(arena, *inner);
        if (is_in_sweep && (*inner)->loop && poly_is_invariant(extent))
            VEC_PUSH(arena, lockstep->block_extents, extent);
        list_blocks(lockstep, *inner, is_in_sweep || is_sweep(arena, *inner));
    }
}

static bool is_plainly_counted(Arena *arena, const Range *range)
{
    const Loop *loop = range->loop;
    int64_t step = 0;
    return !loop->body->has_own_counter && loop->header.start && range->is_exact &&
           !loop->header.has_more_conditions && !loop->header.has_more_steps &&
           !modifies_anything(loop->header.start) && type_is_integer(loop->header.index->type) &&
           range_fixed_step(arena, range, &step);
}

const Lockstep *find_lockstep(Analysis *analysis, const Loop *loop, const Proof *proof,
                              const char **why_not)
{
    Lockstep *lockstep = ARENA_NEW(analysis->arena, Lockstep);
    *lockstep = (Lockstep){analysis, loop, proof, .depth = 1, .ranges = {loop->body->range}};
    if (proof == loop->collapsed)
        lockstep->ranges[lockstep->depth++] = loop->body->range->children.items[0];

    Stepper stepper = {analysis->arena, lockstep, .scalar_time = 1, .lane_time = 1};
    for (int level = 0; level < lockstep->depth; level++)
        if (!is_plainly_counted(analysis->arena, lockstep->ranges[level]))
            refuse_lockstep(&stepper, "its lines are not counted by a plain 'for' loop");
    if (proof->assertions.count)
        refuse_lockstep(&stepper, "it rests on an assertion");
    if (!stepper.refusal)
        divide_variables(&stepper);
    LaneRoutine *body = stepper.refusal ? NULL : find_shapes(&stepper);
    if (!stepper.refusal && body->diverges)
        refuse_lockstep(&stepper, "some lines are left early");
    if (!stepper.refusal)
        vet_routine(&stepper, &(Visit){.routine = body}, 1, 0);
    list_blocks(lockstep, lockstep->ranges[lockstep->depth - 1], false);
    *why_not = stepper.refusal;
    lockstep->number = type_basic(stepper.has_doubles ? BASIC_DOUBLE : BASIC_FLOAT);
    lockstep->gain = stepper.scalar_time / stepper.lane_time;
    return stepper.refusal ? NULL : lockstep;
}
