/* Reads a loop until no value that was taken as invariant turns out to be written. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"

enum {
    MAX_LOOP_TOKENS = 100000,
    MAX_NEST_HEIGHT = 10, /* each loop of a nest reads the whole of itself */
    MAX_READINGS = 4,
    /* In expressions read, for all the loops of a function. */
    BASE_BUDGET = 200000,
    BUDGET_PER_TOKEN = 40,
    /* For all the loops of a file, since each of its functions may call the same large ones. */
    FILE_BUDGET = 1000000,
    LEAST_PER_TOKEN = 8, /* of a loop, whatever the others have used */
};

bool has_effects(const Body *body, const Node *node)
{
    if (!node)
        return false;
    if (modified_operand(node) || node->kind == NODE_STATEMENT_EXPRESSION ||
        map_get(&body->writing_calls, node))
        return true;
    FOR_EACH_CHILD(child, node)
        if (has_effects(body, child))
            return true;
    return false;
}

bool writes_base(const Body *body, Base base)
{
    FOR_EACH(const Access, access, body->accesses)
        if (access->writes && base_equal(access->place->base, base))
            return true;
    return false;
}

bool writes_object(const Body *body, const Symbol *variable)
{
    FOR_EACH(const Access, access, body->accesses)
        if (access->writes && access->place->base.object == variable)
            return true;
    return false;
}

const ScalarUse *scalar_use(const Body *body, const Symbol *variable)
{
    FOR_EACH(ScalarUse *const, use, body->scalars)
        if ((*use)->variable == variable)
            return *use;
    return NULL;
}

static bool openmp_takes_header(const Loop *loop)
{
    const Header *header = &loop->header;
    return header->index && header->start && !modifies_anything(header->start) &&
           !header->has_more_conditions && !header->has_more_steps;
}

static void gather_scalars(const Reader *reader)
{
    Map use_of_variable = {0};
    FOR_EACH(const ScalarMention, mention, reader->scalars) {
        ScalarUse *use = map_get(&use_of_variable, mention->variable);
        if (!use) {
            use = ARENA_NEW(reader->arena, ScalarUse);
            use->variable = mention->variable;
            map_set(reader->arena, &use_of_variable, use->variable, use);
        }
        use->is_named_by_callee |= mention->is_in_callee;
        if (mention->is_in_callee)
            continue;
        if (!use->uses.count)
            VEC_PUSH(reader->arena, reader->body->scalars, use);
        VEC_PUSH(reader->arena, use->uses, mention->name);
        if (mention->writes && !use->first_write)
            use->first_write = mention->name;
        if (mention->takes_address)
            use->address = mention->name;
    }
}

static void read_stretch(Reader *reader)
{
    reader->body->range = reader->range;
    FOR_EACH(Loop *const, member, reader->loop->children)
        read_statement(reader, (*member)->node);
}

static Body *read_once(Analysis *analysis, const Loop *loop, Knowledge *known)
{
    Body *body = ARENA_NEW(analysis->arena, Body);
    body->is_straight = true;
    body->has_own_counter = known->omissions || (!loop->is_stretch && !openmp_takes_header(loop));
    Reader reader = {.analysis = analysis,
                     .file = analysis,
                     .arena = analysis->arena,
                     .loop = loop,
                     .body = body,
                     .known = known};
    known->has_learnt = false;
    if (!loop->is_stretch &&
        (!node_is_loop(loop->node) || (loop->node->kind == NODE_DO && !known->omissions)))
        obstruct(&reader, NULL, "%s", loop->why_not_counted);
    else if (loop->height > MAX_NEST_HEIGHT ||
             loop->node->tokens.end - loop->node->tokens.begin > MAX_LOOP_TOKENS)
        obstruct(&reader, NULL, "it is too large or too deeply nested to be analysed");
    if (body->obstacle)
        return body;
    body->tokens = body->has_own_counter ? repeated_tokens(loop) : loop->node->tokens;
    FOR_EACH(Atom *, atom, known->atoms)
        (*atom)->evaluated_in = NULL;
    reader.range = ARENA_NEW(analysis->arena, Range);
    reader.range->depth = -1;
    if (loop->is_stretch)
        read_stretch(&reader);
    else if (known->omissions)
        read_steps(&reader);
    else
        read_loop(&reader, loop);
    if (body->obstacle)
        return body;
    gather_scalars(&reader);
    find_broken_trust(&reader);
    FOR_EACH(Atom *, atom, known->atoms)
        VEC_PUSH(analysis->arena, body->invariants, *atom);
    return body;
}

static Body *read_until_settled(Analysis *analysis, const Loop *loop, Knowledge *known)
{
    Body *body = read_once(analysis, loop, known);
    for (int reading = 1; known->has_learnt && !body->obstacle; reading++) {
        if (reading == MAX_READINGS)
            body->obstacle = "too many of the values that it relies on change while it runs";
        else
            body = read_once(analysis, loop, known);
    }
    return body;
}

static int64_t size_of(const Node *node)
{
    return node ? (int64_t)(node->tokens.end - node->tokens.begin) : 0;
}

static int64_t *budget_of(Analysis *analysis, const void *key, int64_t at_first)
{
    int64_t *budget = map_get(&analysis->budgets, key);
    if (!budget) {
        budget = arena_copy(analysis->arena, &at_first, sizeof at_first);
        map_set(analysis->arena, &analysis->budgets, key, budget);
    }
    return budget;
}

Body *read_body(Analysis *analysis, const Loop *loop)
{
    const Node *function = loop->function, *file = analysis->unit->root;
    int64_t *budget = budget_of(analysis, function ? (const void *)function : analysis,
                                BASE_BUDGET + BUDGET_PER_TOKEN * size_of(function));
    int64_t *pool = budget_of(analysis, file, FILE_BUDGET + LEAST_PER_TOKEN * size_of(file));
    /* One loop that calls the whole program must leave something for the others. */
    const int64_t own = LEAST_PER_TOKEN * size_of(loop->node), offered = own + *pool / 4;
    const int64_t share = *budget / 2 < offered ? *budget / 2 : offered;
    Knowledge known = {.budget = share};
    Body *body = read_until_settled(analysis, loop, &known);
    const int64_t used = share - (known.budget > 0 ? known.budget : 0);
    *budget -= used;
    *pool -= used > own ? used - own : 0;
    return body;
}

Body *read_time_steps(Analysis *analysis, const Loop *loop, const Omissions *omissions)
{
    int64_t *pool = budget_of(analysis, analysis->unit, FILE_BUDGET);
    const int64_t share = LEAST_PER_TOKEN * size_of(loop->node) + (*pool > 0 ? *pool / 16 : 0);
    Knowledge known = {.budget = share, .omissions = omissions};
    Body *body = read_until_settled(analysis, loop, &known);
    *pool -= share - known.budget;
    return body;
}

Body *read_body_in_order(Analysis *analysis, const Loop *loop, const Map *exits)
{
    Knowledge known = {.budget = BUDGET_PER_TOKEN * size_of(loop->node), .exits = exits};
    return read_until_settled(analysis, loop, &known);
}
