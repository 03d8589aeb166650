/* Finds what differs between the lanes, and so what must be done for one lane after another.
 * A variable varies if anything that varies is assigned to it, or if one lane assigns it alone.
 * That only ever grows, so each routine is read until nothing changes. Nothing is refused here but
 * for its size: an early round sees shapes that do not last. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/lockstep/steps.h"

enum { MAX_ROUTINES = 400 };

typedef struct {
    Stepper *stepper;
    LaneRoutine *routine;
    bool has_changed;
    bool has_more_by_lane;
} Reading;

static LaneShape read_node(Reading *reading, const Node *node, bool is_inside_by_lane);

LaneShape lane_shape(const LaneRoutine *routine, const Node *node)
{
    const LaneShape *shape = map_get(&routine->shapes, node);
    return shape ? *shape : (LaneShape){0};
}

bool is_by_lane(const LaneRoutine *routine, const Node *node)
{
    return map_get(&routine->by_lane, node);
}

bool is_lane_place(const Node *node)
{
    return variable_of(node) || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           node->kind == NODE_DEREFERENCE;
}

bool is_discarded(const Node *expression)
{
    const Node *parent = expression->parent;
    if (is_binary(parent, TOKEN_COMMA))
        return expression == parent->binary.left || is_discarded(parent);
    if (parent->kind == NODE_PAREN)
        return is_discarded(parent);
    return parent->kind == NODE_EXPRESSION_STATEMENT ||
           (parent->kind == NODE_FOR && parent->for_loop.step == expression) ||
           (parent->kind == NODE_CAST && parent->type->kind == TYPE_VOID);
}

static bool only_prints_or_stops(const World *world, const Node *node)
{
    if (modified_operand(node) || node_is_loop(node))
        return false;
    if (node->kind == NODE_CALL && (!callee_of(node) || function_of(world, callee_of(node)) ||
                                    (!library_obstacle(node) && call_kind(node) != CALL_CHEAP &&
                                     call_kind(node) != CALL_MATH)))
        return false;
    if (!node_is_expression(node) && node->kind >= NODE_SWITCH && node->kind <= NODE_ASM)
        return false;
    FOR_EACH_CHILD(child, node)
        if (!only_prints_or_stops(world, child))
            return false;
    return true;
}

bool is_idle(const World *world, const Node *statement)
{
    return (statement->kind == NODE_EXPRESSION_STATEMENT || statement->kind == NODE_IF) &&
           only_prints_or_stops(world, statement);
}

static void raise_flag(Reading *reading, bool *flag, bool is_raised)
{
    reading->has_changed |= is_raised && !*flag;
    *flag |= is_raised;
}

static void do_by_lane(Reading *reading, const Node *node)
{
    if (is_by_lane(reading->routine, node))
        return;
    map_set(reading->stepper->arena, &reading->routine->by_lane, node, node);
    reading->has_more_by_lane = true;
}

static void assign_variable(Reading *reading, LaneVariable *variable, LaneShape value)
{
    if (!variable || variable->keeping != KEPT_LOCALLY)
        return;
    raise_flag(reading, &variable->is_in_lanes, value.varies && !variable->is_one_lanes);
    raise_flag(reading, &variable->leads_to_lanes, value.leads_to_lanes);
}

static LaneVariable *named_variable(const Reading *reading, const Node *node)
{
    const Symbol *symbol = variable_of(node);
    return symbol ? meet_variable(reading->stepper, reading->routine, symbol) : NULL;
}

/* Of what lies at an address. */
static LaneShape shape_at(const Node *lvalue, LaneShape address)
{
    const bool is_address = type_is_aggregate(lvalue->type);
    return (LaneShape){.varies = address.varies || (!is_address && address.leads_to_lanes),
                       .leads_to_lanes = is_address && address.leads_to_lanes,
                       .is_in_lanes = address.leads_to_lanes,
                       .address_varies = address.varies};
}

static LaneShape read_name(Reading *reading, const Node *node)
{
    const LaneVariable *variable = named_variable(reading, node);
    if (!variable)
        return (LaneShape){0};
    LaneShape shape = shape_at(node, (LaneShape){.varies = variable->is_one_lanes,
                                                 .leads_to_lanes = variable->is_in_lanes});
    shape.leads_to_lanes |= variable->leads_to_lanes;
    return shape;
}

/* A pointer that comes from an operand leads where that one does. */
static LaneShape read_operands(Reading *reading, const Node *node, bool is_by_lane)
{
    LaneShape all = {0};
    FOR_EACH_CHILD(child, node) {
        if (child->kind == NODE_TYPE_NAME ||
            (node->kind == NODE_CALL && child == node->call.callee))
            continue;
        const LaneShape shape = read_node(reading, child, is_by_lane);
        all.varies |= shape.varies;
        all.leads_to_lanes |= shape.leads_to_lanes && !(node->kind == NODE_CONDITIONAL &&
                                                        child == node->conditional.condition);
    }
    return all;
}

static bool starts_afresh(const Node *loop, const Symbol *index)
{
    const Node *init = loop->kind == NODE_FOR ? loop->for_loop.init : NULL;
    const Node *start = init && init->kind == NODE_EXPRESSION_STATEMENT
                            ? init->expression_statement.expression
                            : NULL;
    return start && is_plain_assignment(start) && variable_of(start->assign.target) == index &&
           !count_mentions(start->assign.value, index);
}

static bool is_only_index(Stepper *stepper, const Node *node, const Symbol *variable)
{
    if (starts_afresh(node, variable))
        return true;
    if (variable_of(node) == variable || !take_step(stepper))
        return false;
    FOR_EACH_CHILD(child, node)
        if (!is_only_index(stepper, child, variable))
            return false;
    return true;
}

/* In C89 one `j` serves every loop of a function. That one lane runs such a loop alone need not
 * make it vary in the others, since no value gets out of the loop. */
static bool stays_with_lane(const Reading *reading, const Node *change, const Symbol *variable)
{
    const LaneRoutine *routine = reading->routine;
    bool is_alone = false; /* in the outermost loop that starts the variable */
    for (const Node *outer = change; outer && outer != routine->body->parent; outer = outer->parent)
        is_alone = is_by_lane(routine, outer) || (is_alone && !starts_afresh(outer, variable));
    return is_alone && is_only_index(reading->stepper, routine->body, variable);
}

static LaneShape read_change(Reading *reading, const Node *node, bool is_by_lane)
{
    const Node *target = modified_operand(node);
    const LaneShape old = read_node(reading, target, is_by_lane);
    LaneShape value =
        node->kind == NODE_ASSIGN ? read_node(reading, node->assign.value, is_by_lane) : old;
    value.varies |= is_by_lane || is_struct(target->type);
    value.leads_to_lanes &= target->type->kind == TYPE_POINTER;
    LaneVariable *variable = named_variable(reading, target);
    if (!(is_by_lane && variable && type_is_integer(target->type) &&
          stays_with_lane(reading, node, variable_of(target))))
        assign_variable(reading, variable, value);
    return (LaneShape){.varies = old.varies || value.varies || !variable_of(target),
                       .leads_to_lanes = old.leads_to_lanes};
}

static void read_routine(Stepper *stepper, LaneRoutine *routine);

static bool fits(const LaneRoutine *routine, const LaneRoutine *wanted)
{
    if (routine->function != wanted->function || routine->is_one_lanes != wanted->is_one_lanes)
        return false;
    for (size_t i = 0; i < wanted->function->parameters.count; i++)
        if (routine->arguments[i].varies != wanted->arguments[i].varies ||
            routine->arguments[i].leads_to_lanes != wanted->arguments[i].leads_to_lanes)
            return false;
    return true;
}

static LaneRoutine *routine_for(Reading *reading, const Function *function, const Node *call,
                                bool is_by_lane)
{
    Stepper *stepper = reading->stepper;
    LaneRoutine wanted = {function, function->node->function.body, is_by_lane,
                          .arguments =
                              ARENA_ARRAY(stepper->arena, LaneShape, function->parameters.count)};
    wanted.result.varies = !is_by_lane && is_struct(call->type);
    const Node *argument = call->call.arguments;
    for (size_t i = 0; i < function->parameters.count && argument; i++, argument = argument->next) {
        wanted.arguments[i] = is_struct(argument->type) ? (LaneShape){.varies = true}
                                                        : lane_shape(reading->routine, argument);
        wanted.arguments[i].varies |= is_by_lane;
    }
    FOR_EACH(LaneRoutine *const, routine, stepper->attempts)
        if (fits(*routine, &wanted))
            return *routine;
    LaneRoutine *routine = arena_copy(stepper->arena, &wanted, sizeof wanted);
    VEC_PUSH(stepper->arena, stepper->attempts, routine);
    if (stepper->attempts.count > MAX_ROUTINES)
        refuse_lockstep(stepper, "a line takes too much code");
    read_routine(stepper, routine);
    return routine;
}

static LaneShape read_call(Reading *reading, const Node *call, bool is_by_lane)
{
    Stepper *stepper = reading->stepper;
    const LaneShape operands = read_operands(reading, call, is_by_lane);
    const Function *function =
        callee_of(call) ? function_of(stepper->lockstep->analysis->world, callee_of(call)) : NULL;
    BlockMove move;
    if (function && !function->is_recursive) {
        const LaneRoutine *callee = routine_for(reading, function, call, is_by_lane);
        map_set(stepper->arena, &reading->routine->callee_at, call, callee);
        if (callee->diverges)
            do_by_lane(reading, call);
        return (LaneShape){.varies = is_by_lane || callee->result.varies};
    }
    if (call_kind(call) == CALL_ALLOCATES)
        return (LaneShape){.leads_to_lanes = true};
    if (!read_block_move(call, &move))
        return (LaneShape){.varies = operands.varies};
    const bool is_all_in_lanes =
        lane_shape(reading->routine, move.to).leads_to_lanes &&
        (!move.from || lane_shape(reading->routine, move.from).leads_to_lanes);
    return (LaneShape){.varies = operands.varies || !is_all_in_lanes};
}

static LaneShape read_expression(Reading *reading, const Node *node, bool is_by_lane)
{
    if (map_get(&reading->stepper->lockstep->room_at, node))
        return (LaneShape){.leads_to_lanes = true};
    if (node_strip(node) != node)
        return read_node(reading, node_strip(node), is_by_lane);
    if (modified_operand(node))
        return read_change(reading, node, is_by_lane);
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return read_name(reading, node);
    case NODE_SIZEOF:
    case NODE_STATEMENT_EXPRESSION:
        return (LaneShape){0};
    case NODE_CALL:
        return read_call(reading, node, is_by_lane);
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
        return shape_at(node, read_operands(reading, node, is_by_lane));
    case NODE_ADDRESS: {
        assign_variable(reading, named_variable(reading, node->address.operand),
                        (LaneShape){.varies = true});
        const LaneShape place = read_node(reading, node->address.operand, is_by_lane);
        return (LaneShape){.varies = place.address_varies, .leads_to_lanes = place.is_in_lanes};
    }
    default:
        break;
    }
    LaneShape shape = read_operands(reading, node, is_by_lane);
    if (is_binary(node, TOKEN_COMMA))
        shape = lane_shape(reading->routine, node->binary.right);
    const bool is_void_cast = node->kind == NODE_CAST && node->type->kind == TYPE_VOID;
    return (LaneShape){.varies = shape.varies && !is_void_cast,
                       .leads_to_lanes = shape.leads_to_lanes && node->type->base};
}

static bool has_vector_form(const LaneRoutine *routine, const Node *node)
{
    if ((node->kind == NODE_PAREN || is_binary(node, TOKEN_COMMA)) && is_discarded(node))
        return true;
    if (!has_lane_value(node->type))
        return false;
    switch (node->kind) {
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
        return !lane_shape(routine, node).address_varies;
    case NODE_CONDITIONAL:
        return !lane_shape(routine, node->conditional.condition).varies;
    case NODE_CALL:
        return map_get(&routine->callee_at, node);
    default:
        return node->kind != NODE_PREFIX && node->kind != NODE_POSTFIX;
    }
}

/* The lengths of its arrays, where they vary. */
static void read_declarator(Reading *reading, const Node *declarator, bool is_by_lane)
{
    for (; declarator && declarator->kind != NODE_NAME_DECLARATOR;
         declarator = declarator_inner(declarator))
        if (declarator->kind == NODE_ARRAY_DECLARATOR && declarator->array_declarator.length)
            read_node(reading, declarator->array_declarator.length, is_by_lane);
}

static void read_declaration(Reading *reading, const Node *declaration, bool is_by_lane)
{
    FOR_EACH_ITEM(item, declaration->declaration.declarators) {
        const Symbol *symbol = item->symbol;
        const Node *value = item->init_declarator.initializer;
        if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->storage != STORAGE_AUTOMATIC)
            continue;
        read_declarator(reading, item->init_declarator.declarator, is_by_lane);
        LaneVariable *variable = declare_variable(reading->stepper, reading->routine, symbol,
                                                  item->init_declarator.declarator);
        variable->is_one_lanes = is_by_lane;
        assign_variable(reading, variable, (LaneShape){.varies = type_is_aggregate(symbol->type)});
        if (value && type_is_aggregate(symbol->type))
            read_node(reading, value, is_by_lane || value->kind == NODE_INITIALIZER_LIST);
        else if (value)
            assign_variable(reading, variable, read_node(reading, value, is_by_lane));
    }
}

/* If one lane jumps alone, all that it jumps out of is done by lane. */
static void read_jump(Reading *reading, const Node *jump)
{
    LaneRoutine *routine = reading->routine;
    const Node *target = jump->kind == NODE_RETURN ? NULL : jump_target(jump);
    if (target && target->tokens.begin >= routine->body->tokens.begin) {
        for (const Node *outer = target; outer != routine->body->parent; outer = outer->parent)
            if (is_by_lane(routine, outer))
                return;
        do_by_lane(reading, target);
    } else {
        routine->diverges = true;
    }
}

static void read_statement(Reading *reading, const Node *node, bool is_by_lane)
{
    LaneRoutine *routine = reading->routine;
    if (is_idle(reading->stepper->lockstep->analysis->world, node))
        return;
    if (node->kind == NODE_DECLARATION) {
        read_declaration(reading, node, is_by_lane);
        return;
    }
    FOR_EACH_CHILD(child, node)
        read_node(reading, child, is_by_lane);
    if (routine->is_one_lanes)
        return;
    const Node *condition = node_is_loop(node)          ? loop_condition(node)
                            : node->kind == NODE_IF     ? node->branch.condition
                            : node->kind == NODE_SWITCH ? node->selection.condition
                                                        : NULL;
    if (condition && !is_by_lane && lane_shape(routine, condition).varies)
        do_by_lane(reading, node);
    if (is_by_lane &&
        (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE || node->kind == NODE_RETURN))
        read_jump(reading, node);
    if (node->kind == NODE_RETURN && node->return_statement.value && routine->function) {
        routine->result.varies |= lane_shape(routine, node->return_statement.value).varies;
        routine->diverges |=
            routine->result.varies && !has_lane_value(routine->function->symbol->type->base);
    }
}

static LaneShape read_node(Reading *reading, const Node *node, bool is_inside_by_lane)
{
    LaneRoutine *routine = reading->routine;
    const bool is_alone = is_inside_by_lane || is_by_lane(routine, node);
    if (!take_step(reading->stepper))
        return (LaneShape){0};
    if (!node_is_expression(node)) {
        read_statement(reading, node, is_alone);
        return (LaneShape){0};
    }
    LaneShape *shape = map_get(&routine->shapes, node);
    if (!shape) {
        shape = ARENA_NEW(reading->stepper->arena, LaneShape);
        map_set(reading->stepper->arena, &routine->shapes, node, shape);
    }
    *shape = read_expression(reading, node, is_alone);
    shape->varies |= is_by_lane(routine, node);
    if (!is_alone && shape->varies && !has_vector_form(routine, node))
        do_by_lane(reading, node);
    return *shape;
}

static void read_parameters(Reading *reading)
{
    LaneRoutine *routine = reading->routine;
    for (size_t i = 0; i < routine->function->parameters.count; i++) {
        const Symbol *symbol = routine->function->parameters.items[i];
        const Node *declaration =
            symbol && symbol->declarations.count ? symbol->declarations.items[0] : NULL;
        if (!declaration || declaration->kind != NODE_PARAMETER)
            continue;
        const Node *declarator = declaration->parameter.declarator;
        LaneVariable *variable = declare_variable(reading->stepper, routine, symbol, declarator);
        variable->is_one_lanes = routine->is_one_lanes;
        assign_variable(reading, variable, routine->arguments[i]);
        read_declarator(reading, declarator, routine->is_one_lanes);
    }
}

static void read_indices(Reading *reading)
{
    const Lockstep *lockstep = reading->stepper->lockstep;
    for (int level = 0; level < lockstep->depth; level++) {
        const Symbol *index = lockstep->ranges[level]->loop->header.index;
        if (!map_get(&lockstep->outer_variables, linked_symbol(lockstep->analysis->world, index)))
            declare_variable(reading->stepper, reading->routine, index, NULL)->is_in_lanes = true;
    }
}

static void read_routine(Stepper *stepper, LaneRoutine *routine)
{
    Reading reading = {stepper, routine, .has_changed = true};
    while ((reading.has_changed || reading.has_more_by_lane) && !stepper->refusal) {
        /* The variables that such code declares are ordinary ones, which may undo a conclusion. */
        if (reading.has_more_by_lane)
            routine->variables = (Map){0};
        reading.has_changed = reading.has_more_by_lane = false;
        (routine->function ? read_parameters : read_indices)(&reading);
        read_node(&reading, routine->body, routine->is_one_lanes);
    }
}

LaneRoutine *find_shapes(Stepper *stepper)
{
    const Lockstep *lockstep = stepper->lockstep;
    LaneRoutine *body = ARENA_NEW(stepper->arena, LaneRoutine);
    body->body = loop_statement(lockstep->ranges[lockstep->depth - 1]->loop);
    read_routine(stepper, body);
    return body;
}
