/* Sorts the scalars that a nest writes into shorthands, and temporaries with their homes. */
#include "analysis/expression.h"
#include "analysis/regular/steps.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"

typedef struct {
    Statement *statement;
    const Node *node; /* a name, or the declarator that is the whole statement */
    bool reads, writes;
    Temporary *temporary;
} Use;

typedef struct {
    RegularNest *nest;
    VEC(Use) uses; /* in source order */
} Sorter;

/* What is read or written where the variable is named. */
static const Node *lvalue_at(const Node *name)
{
    return name->symbol->type->kind == TYPE_ARRAY ? name->parent : name;
}

static bool is_sorted_here(const RegularNest *nest, const Symbol *variable)
{
    return is_scalar_type(variable->type)
               ? count_writes(nest->analysis, variable, nest->loop->body->tokens) > 0
               : home_of_scratch(nest, variable) != NULL;
}

static void find_uses(Sorter *sorter, Statement *statement, const Node *node)
{
    const RegularNest *nest = sorter->nest;
    FOR_EACH_CHILD(child, node)
        find_uses(sorter, statement, child);
    const bool is_declarator = node == statement->first && node->kind == NODE_INIT_DECLARATOR;
    const Symbol *variable = is_declarator                   ? node->symbol
                             : node->kind == NODE_IDENTIFIER ? variable_of(node)
                                                             : NULL;
    if (!variable || !is_sorted_here(nest, variable) || range_counted_by(statement, variable))
        return;
    if (is_declarator) {
        VEC_PUSH(nest->arena, sorter->uses, (Use){statement, node, .writes = true});
        return;
    }
    if (statement->first->kind != NODE_INIT_DECLARATOR &&
        is_declared_in(variable, statement_tokens(statement)))
        return;
    const Node *consumer = consumer_of(lvalue_at(node));
    const bool writes = node_strip(modified_operand(consumer)) == lvalue_at(node);
    if (consumer->kind == NODE_ADDRESS)
        refuse_nest(sorter->nest, "it takes the address of '%s'", variable->name->text);
    VEC_PUSH(nest->arena, sorter->uses,
             (Use){statement, node, !writes || !is_plain_assignment(consumer), writes, NULL});
}

static bool is_use_in(const Use *use, const Symbol *variable, const Range *range)
{
    return use->node->symbol == variable && range_encloses(range, use->statement->range);
}

static bool is_private_in(const Sorter *sorter, const Symbol *variable, const Range *range)
{
    const Analysis *analysis = sorter->nest->analysis;
    if (is_declared_in(variable, loop_statement(range->loop)->tokens))
        return true;
    FOR_EACH(const Use, use, sorter->uses)
        if (is_use_in(use, variable, range) && use->reads &&
            sees_earlier_value(analysis, use->node, range->loop))
            return false;
    return !is_live_after(analysis, variable, range->loop);
}

/* The loop just inside `range` that holds the use; NULL if it stands in `range` itself. */
static const Range *inner_range_of(const Use *use, const Range *range)
{
    const Range *inner = use->statement->range;
    while (inner && inner->parent != range)
        inner = inner->parent;
    return inner;
}

/* The innermost loop that the use's value need never leave; NULL if there is none. */
static const Range *find_home(const Sorter *sorter, const Use *use)
{
    const Symbol *variable = use->node->symbol;
    if (variable->type->kind == TYPE_ARRAY)
        return map_get(&sorter->nest->loop->body->notes.range_of_loop,
                       home_of_scratch(sorter->nest, variable));
    const Range *home = NULL;
    for (const Range *range = outermost_range(use->statement); range;
         range = inner_range_of(use, range)) {
        bool is_private = is_private_in(sorter, variable, range);
        /* So must it be in the loops beside this one, or their values might meet. */
        FOR_EACH(const Use, other, sorter->uses) {
            if (!home || !is_private || !is_use_in(other, variable, home))
                continue;
            const Range *beside = inner_range_of(other, home);
            is_private = beside && (beside == range || is_private_in(sorter, variable, beside));
        }
        if (!is_private)
            break;
        home = range;
    }
    return home;
}

static void find_homes(Sorter *sorter)
{
    FOR_EACH(Use, use, sorter->uses) {
        const Temporary wanted = {use->node->symbol, find_home(sorter, use), false};
        for (const Use *earlier = sorter->uses.items; earlier < use && !use->temporary; earlier++)
            if (earlier->temporary->variable == wanted.variable &&
                earlier->temporary->home == wanted.home)
                use->temporary = earlier->temporary;
        if (!use->temporary)
            use->temporary = arena_copy(sorter->nest->arena, &wanted, sizeof wanted);
        use->temporary->is_read |= use->reads && !use->writes;
    }
}

static bool is_cheap(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (!is_cheap(child))
            return false;
    const bool divides = is_binary(node, TOKEN_SLASH) || is_binary(node, TOKEN_PERCENT);
    return node->kind != NODE_CALL && node->kind != NODE_COMPOUND_LITERAL &&
           node->kind != NODE_STATEMENT_EXPRESSION && !modified_operand(node) &&
           !(divides && !type_is_integer(node->type));
}

/* What the statement gives the variable, if it does nothing else; or NULL. */
static const Node *assigned_value(const Use *use)
{
    const Node *first = use->statement->first;
    if (first == use->node)
        return first->init_declarator.initializer;
    const Node *consumer = consumer_of(use->node);
    return first == use->statement->last && consumer_of(consumer) == first &&
                   first->kind == NODE_EXPRESSION_STATEMENT && is_plain_assignment(consumer)
               ? consumer->assign.value
               : NULL;
}

/* Would the value be the same, were it computed again at each use? And is that of any help? */
static bool is_shorthand(const Sorter *sorter, const Use *write)
{
    const Node *value = write->writes ? assigned_value(write) : NULL;
    if (!value || write->temporary->home != write->statement->range || !is_cheap(value))
        return false;
    bool helps = write->temporary->variable->type->kind != TYPE_FLOATING;
    FOR_EACH(const Use, use, sorter->uses) {
        if (use == write)
            continue;
        if (use->temporary == write->temporary
                ? use->writes || use < write
                : use->statement == write->statement && !shorthand_at(sorter->nest, use->node))
            return false;
        helps |=
            use->temporary == write->temporary && use->statement->range != write->statement->range;
    }
    FOR_EACH(const Touch, touch, write->statement->touches)
        if (writes_base(sorter->nest->loop->body, touch->access.place->base))
            return false;
    return helps;
}

static void make_shorthand(Sorter *sorter, const Use *write)
{
    RegularNest *nest = sorter->nest;
    const Statement *source = write->statement;
    Shorthand *shorthand = ARENA_NEW(nest->arena, Shorthand);
    *shorthand = (Shorthand){write->node->symbol, source->first == write->node ? write->node : NULL,
                             assigned_value(write)};
    VEC_PUSH(nest->arena, nest->shorthands, shorthand);
    const Statement *served = source;
    FOR_EACH(const Use, use, sorter->uses) {
        if (use->temporary != write->temporary)
            continue;
        map_set(nest->arena, &nest->shorthand_of_name, use->node, shorthand);
        if (use->statement != served)
            FOR_EACH(const Touch, touch, source->touches)
                VEC_PUSH(nest->arena, use->statement->touches, *touch);
        served = use->statement;
    }
    size_t kept = 0;
    FOR_EACH(Statement *const, statement, nest->statements)
        if (*statement != source)
            nest->statements.items[kept++] = *statement;
    nest->statements.count = kept;
}

const Shorthand *shorthand_at(const RegularNest *nest, const Node *name)
{
    return map_get(&nest->shorthand_of_name, name);
}

static void add_scratch_touches(RegularNest *nest, const Use *use)
{
    const Symbol *array = use->node->symbol;
    const Node *element = use->node->parent;
    const Place *place = place_element(nest->arena, place_of_object(nest->arena, array, false),
                                       poly_constant(nest->arena, 0), array->type->base);
    Access access = {place, element, .range = use->statement->range};
    if (use->reads)
        add_touch(nest, use->statement, access, use->temporary, element);
    access.writes = true;
    if (use->writes)
        add_touch(nest, use->statement, access, use->temporary, element);
}

/* A subscript of scratch is copied as it is, so nothing in it may have to be replaced. */
static bool is_in_scratch_subscript(const RegularNest *nest, const Node *node)
{
    while (node->parent->kind == NODE_BINARY || node->parent->kind == NODE_PAREN)
        node = node->parent;
    const Symbol *array =
        node->parent->kind == NODE_INDEX ? variable_of(node->parent->index.base) : NULL;
    return array && home_of_scratch(nest, array);
}

static void add_scalar_touches(RegularNest *nest, const Use *use)
{
    const Symbol *variable = use->node->symbol;
    if (use->temporary->home && !can_declare(variable->type))
        refuse_nest(nest, "its temporary '%s' is not a plain number", variable->name->text);
    if (is_in_scratch_subscript(nest, use->node))
        refuse_nest(nest, "its temporary '%s' picks an element of scratch", variable->name->text);
    Access access = {place_of_object(nest->arena, variable, false), use->node,
                     .range = use->statement->range, .names_scalar = true};
    if (use->reads)
        add_touch(nest, use->statement, access, use->temporary, use->node);
    access.writes = true;
    if (use->writes)
        add_touch(nest, use->statement, access, use->temporary, use->node);
}

void find_temporaries(RegularNest *nest)
{
    enum { MAX_USES = 200 };
    Sorter sorter = {.nest = nest};
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH_PART_OF(item, *statement)
            find_uses(&sorter, *statement, item);
    if (sorter.uses.count > MAX_USES)
        refuse_nest(nest, "it names its temporaries more than %d times", MAX_USES);
    if (nest->reason)
        return;
    find_homes(&sorter);
    FOR_EACH(const Use, use, sorter.uses)
        if (is_shorthand(&sorter, use))
            make_shorthand(&sorter, use);
    FOR_EACH(const Use, use, sorter.uses)
        if (use->node->symbol->type->kind == TYPE_ARRAY)
            add_scratch_touches(nest, use);
        else if (!shorthand_at(nest, use->node))
            add_scalar_touches(nest, use);
}
