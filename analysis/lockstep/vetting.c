/* Goes through a line's code as it will run, into each call. Whatever the writer could not express
 * is refused, and each operation is weighed, as it is and in lanes. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/lockstep/steps.h"
#include "ast/fold.h"

enum {
    MAX_STACK_ARRAY = 512, /* in bytes for one line */
    LINE_TRIPS = 64,       /* of a loop whose count is not known, */
    BLOCK_TRIPS = 5,       /* and of one inside it */
    LANES = 4,
};

/* In the time of one addition. A line is a chain, so a division there keeps everything waiting. */
static const double gather_time = 1.5, division_time = 10, library_time = 20;

/* Those that gcc and clang both have as built-ins. */
static const char library_families[] =
    "abs labs acos asin atan atan2 cbrt ceil copysign cos cosh erf erfc exp exp2 expect expm1 fabs "
    "floor fma fmax fmin fmod hypot isfinite isinf_sign isnan log log10 log1p log2 pow round sin "
    "sinh sqrt tan tanh trunc";

typedef struct {
    Stepper *stepper;
    const Visit *visit;
    LaneRoutine *routine;
    bool is_by_lane;
    double times;   /* that the node runs in one line */
    int open_loops; /* round it, whose counts are not known */
} Vetter;

static void vet(Vetter vetter, const Node *node);

static void refuse_node(const Vetter *vetter, const Node *node, const char *fault)
{
    if (!vetter->stepper->refusal)
        refuse_lockstep(vetter->stepper, "'%s' %s",
                        excerpt_in(vetter->stepper, vetter->routine, node), fault);
}

static void require_form(const Vetter *vetter, const Node *node, bool has_form)
{
    if (!has_form)
        refuse_node(vetter, node, "has no form in lanes");
}

static LaneVariable *variable_named(const Vetter *vetter, const Node *node)
{
    const Symbol *symbol = variable_of(node);
    return symbol ? lane_variable(vetter->stepper->lockstep, vetter->routine, symbol) : NULL;
}

static void weigh(const Vetter *vetter, double alone, double by_lane)
{
    vetter->stepper->scalar_time += vetter->times * alone;
    vetter->stepper->lane_time += vetter->times * (vetter->is_by_lane ? by_lane : alone / LANES);
}

/* Memory in lanes is laid out by its type, so a pointer must keep that, and its kind of memory. */
static void vet_pointer_flow(const Vetter *vetter, const Node *value, const Type *type,
                             bool leads_to_lanes)
{
    if (type->kind != TYPE_POINTER) {
        require_form(vetter, value, !value->type->base || type->kind == TYPE_BOOL);
        return;
    }
    const Node *source = without_pointer_casts(value);
    if (is_null_constant(source))
        return;
    const bool is_new = source->kind == NODE_CALL && call_kind(source) == CALL_ALLOCATES;
    if (!is_new && !(source->type->base && same_layout(source->type->base, type->base)))
        refuse_node(vetter, value, "is used as a pointer to another type");
    if (lane_shape(vetter->routine, value).leads_to_lanes != leads_to_lanes)
        refuse_node(vetter, value, "would mix pointers to scratch with others");
}

static void vet_lengths(const Vetter *vetter, const LaneVariable *variable)
{
    int depth = 0;
    for (const Type *type = variable->symbol->type; type->base; type = type->base, depth++) {
        const Node *length = written_length(variable->declarator, depth);
        if (!type->is_variable_length)
            continue;
        if (!length || modifies_anything(length) || holds_kind(length, NODE_CALL) ||
            (!variable->is_one_lanes && lane_shape(vetter->routine, length).varies))
            refuse_lockstep(vetter->stepper, "the lengths of '%s' may differ between lines",
                            variable->symbol->name->text);
        else
            vet(*vetter, length);
    }
}

static void demand_room(const Vetter *vetter, const void *key, const Node *node, const Size *size)
{
    Room *room = room_for(vetter->stepper, key);
    if (!size || vetter->is_by_lane)
        refuse_node(vetter, node, "needs memory whose size is not known before the loop");
    VEC_PUSH(vetter->stepper->arena, room->sizes, size);
}

static const Size *size_product(Stepper *stepper, const Size *a, const Size *b)
{
    return a && b ? arena_copy(stepper->arena, &(Size){TOKEN_STAR, a, b, NULL, 0}, sizeof(Size))
                  : NULL;
}

static const Size *size_of_array(const Vetter *vetter, const LaneVariable *array, const Type *type,
                                 int depth)
{
    Stepper *stepper = vetter->stepper;
    if (type_size(type) > 0)
        return arena_copy(stepper->arena, &(Size){.number = type_size(type)}, sizeof(Size));
    const Node *length = written_length(array->declarator, depth);
    const Size *count = length ? size_before_loop(stepper, vetter->visit, length) : NULL;
    return count ? size_product(stepper, count, size_of_array(vetter, array, type->base, depth + 1))
                 : NULL;
}

static void vet_array(const Vetter *vetter, const Node *item, LaneVariable *array)
{
    const Type *type = array->symbol->type;
    const Node *value = item->init_declarator.initializer;
    if (value) {
        Vetter by_lane = *vetter;
        const bool is_list = value->kind == NODE_INITIALIZER_LIST;
        by_lane.is_by_lane |= is_list;
        require_form(vetter, item, (is_list || is_struct(type)) && only_number(type));
        vet(by_lane, value);
    }
    if (array->is_one_lanes)
        return;
    if (type_has_variable_size(type)) {
        demand_room(vetter, array->symbol, item, size_of_array(vetter, array, type, 0));
        array->keeping = KEPT_IN_ROOM;
        array->number = room_for(vetter->stepper, array->symbol)->number;
    } else if (type_size(type) > MAX_STACK_ARRAY && array->keeping == KEPT_LOCALLY) {
        keep_in(vetter->stepper, array, KEPT_IN_SCRATCH);
    }
}

static void vet_declaration(const Vetter *vetter, const Node *declaration)
{
    FOR_EACH_ITEM(item, declaration->declaration.declarators) {
        const Symbol *symbol = item->symbol;
        const Node *value = item->init_declarator.initializer;
        if (symbol && (symbol->kind != SYMBOL_VARIABLE || symbol->storage == STORAGE_EXTERNAL))
            continue;
        LaneVariable *variable = symbol ? map_get(&vetter->routine->variables, symbol) : NULL;
        require_form(vetter, item, variable && !symbol->has_cleanup && can_mirror(symbol->type));
        if (!variable || vetter->stepper->refusal)
            return;
        vet_lengths(vetter, variable);
        if (type_is_aggregate(symbol->type)) {
            vet_array(vetter, item, variable);
        } else if (value) {
            require_form(vetter, item, node_is_expression(value));
            vet(*vetter, value);
            if (node_is_expression(value))
                vet_pointer_flow(vetter, value, symbol->type, variable->leads_to_lanes);
        }
    }
}

/* One room can serve a call only if the last block that it gave is out of use by then. */
static bool is_made_once(const LaneRoutine *routine, const Node *call)
{
    for (const Node *outer = call; outer != routine->body->parent; outer = outer->parent)
        if (node_is_loop(outer))
            return false;
    return true;
}

static void vet_allocation(const Vetter *vetter, const Node *call)
{
    Stepper *stepper = vetter->stepper;
    const Node *first = call->call.arguments, *second = first ? first->next : NULL;
    require_form(vetter, call,
                 first && calls_family(call, second ? "calloc" : "malloc") &&
                     is_made_once(vetter->routine, call));
    if (!first || stepper->refusal)
        return;
    const Size *size = size_before_loop(stepper, vetter->visit, first);
    if (second) {
        size = size_product(stepper, size, size_before_loop(stepper, vetter->visit, second));
        vet(*vetter, first);
        vet(*vetter, second);
    }
    demand_room(vetter, call, call, size);
}

static void vet_library_call(const Vetter *vetter, const Node *call)
{
    const Node *first = call->call.arguments;
    BlockMove move;
    if (call_kind(call) == CALL_ALLOCATES) {
        vet_allocation(vetter, call);
    } else if (calls_family(call, "free") && library_effect(call)) {
        require_form(vetter, call,
                     variable_of(without_pointer_casts(first)) &&
                         lane_shape(vetter->routine, first).leads_to_lanes);
    } else if (read_block_move(call, &move)) {
        require_form(vetter, call, is_discarded(call));
        vet(*vetter, move.to);
        if (move.from)
            vet(*vetter, move.from);
        vet(*vetter, move.bytes);
        weigh(vetter, BLOCK_TRIPS, 3 * BLOCK_TRIPS);
    } else {
        require_form(vetter, call, call_kind(call) && calls_family(call, library_families));
        FOR_EACH_ITEM(argument, call->call.arguments)
            vet(*vetter, argument);
        const double time = call_kind(call) == CALL_MATH ? library_time : 1;
        weigh(vetter, time, time);
    }
}

static void vet_call(const Vetter *vetter, const Node *call)
{
    LaneRoutine *callee = map_get(&vetter->routine->callee_at, call);
    if (!callee) {
        vet_library_call(vetter, call);
        return;
    }
    const Type *type = callee->function->symbol->type;
    const Node *argument = call->call.arguments;
    FOR_EACH(const Symbol *const, symbol, callee->function->parameters) {
        const LaneVariable *parameter = *symbol ? map_get(&callee->variables, *symbol) : NULL;
        require_form(vetter, call, argument && parameter && can_mirror((*symbol)->type));
        if (!argument || !parameter)
            return;
        vet(*vetter, argument);
        vet_pointer_flow(vetter, argument, (*symbol)->type, parameter->leads_to_lanes);
        argument = argument->next;
    }
    require_form(vetter, call, !argument && !type->is_variadic);
    vet_routine(vetter->stepper, &(Visit){callee, call, vetter->visit}, vetter->times,
                vetter->open_loops);
}

static void vet_change(const Vetter *vetter, const Node *node)
{
    const Node *target = modified_operand(node);
    const LaneVariable *variable = variable_named(vetter, target);
    if (variable && variable->keeping == KEPT_IN_JOB)
        refuse_node(vetter, node, "changes a variable that the lines share");
    if (node->kind == NODE_ASSIGN && !is_plain_assignment(node))
        require_form(vetter, node, !node->assign.value->type->base);
    if (is_plain_assignment(node))
        vet_pointer_flow(vetter, node->assign.value, target->type,
                         variable && variable->leads_to_lanes);
}

/* Arrays become pointers in the job and in rooms, and no pointer to scratch may get into memory. */
static void vet_address(const Vetter *vetter, const Node *node)
{
    const LaneVariable *variable = variable_named(vetter, node->address.operand);
    const Node *operand = node_strip(node->address.operand);
    require_form(vetter, node, !map_get(&vetter->stepper->lockstep->room_at, operand));
    if (variable)
        require_form(vetter, node,
                     !variable->leads_to_lanes && variable->keeping != KEPT_IN_ROOM &&
                         (variable->keeping != KEPT_IN_JOB || operand->type->kind == TYPE_RECORD));
}

static void vet_pointer_pair(const Vetter *vetter, const Node *a, const Node *b)
{
    if (a->type->base && b->type->base && !is_null_constant(node_strip(a)))
        vet_pointer_flow(vetter, b, type_decayed(vetter->stepper->arena, a->type),
                         lane_shape(vetter->routine, a).leads_to_lanes);
}

static void vet_operator(const Vetter *vetter, const Node *node)
{
    const LaneShape shape = lane_shape(vetter->routine, node);
    switch (node->kind) {
    case NODE_IDENTIFIER:
        require_form(vetter, node,
                     variable_named(vetter, node) || (node->symbol && node->symbol->has_value));
        break;
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
        if (!type_is_aggregate(node->type) && shape.varies)
            weigh(vetter, 1, gather_time);
        break;
    case NODE_ADDRESS:
        vet_address(vetter, node);
        break;
    case NODE_CAST:
        if (node->type->kind != TYPE_VOID)
            vet_pointer_flow(vetter, node->cast.operand, node->type, shape.leads_to_lanes);
        break;
    case NODE_CONDITIONAL:
        require_form(vetter, node, node->conditional.then);
        if (node->conditional.then)
            vet_pointer_pair(vetter, node->conditional.then, node->conditional.otherwise);
        break;
    case NODE_BINARY:
        if (node->op != TOKEN_COMMA && node->op != TOKEN_AND && node->op != TOKEN_OR)
            vet_pointer_pair(vetter, node->binary.left, node->binary.right);
        break;
    case NODE_ASSIGN:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        vet_change(vetter, node);
        break;
    default:
        require_form(vetter, node, node->kind == NODE_NUMBER || node->kind == NODE_UNARY);
    }
}

/* A small struct of like numbers may be copied whole: assigned, passed or returned. */
static void vet_struct(const Vetter *vetter, const Node *node)
{
    const NodeKind consumer = consumer_of(node)->kind;
    const bool is_in_parts = consumer == NODE_MEMBER || consumer == NODE_ADDRESS;
    if (is_in_parts && is_lane_place(node))
        return;
    const Type *number = only_number(node->type);
    const bool has_form = is_lane_place(node) ? !is_discarded(node)
                          : node->kind == NODE_CALL
                              ? map_get(&vetter->routine->callee_at, node) != NULL
                              : is_plain_assignment(node) && is_discarded(node);
    require_form(vetter, node,
                 has_form && !is_in_parts && number && type_size(node->type) <= MAX_STACK_ARRAY);
    if (number && is_lane_place(node) && !lane_shape(vetter->routine, node).is_in_lanes) {
        const double count = (double)type_size(node->type) / (double)type_size(number);
        weigh(vetter, count, count * gather_time);
    }
}

static void vet_expression(const Vetter *vetter, const Node *node)
{
    const Type *type = node->type;
    int64_t number = 0;
    if (node_strip(node) != node) {
        vet(*vetter, node_strip(node));
        return;
    }
    if (node->kind == NODE_SIZEOF || node->kind == NODE_CHARACTER) {
        require_form(vetter, node, fold_integer(node, &number));
        return;
    }
    const bool is_untyped = type->kind == TYPE_POINTER && !can_mirror(type->base);
    require_form(vetter, node,
                 (type->kind == TYPE_VOID || can_mirror(type)) &&
                     (!is_untyped || node->kind == NODE_CALL || is_null_constant(node)));
    if (is_struct(type) && !vetter->stepper->refusal)
        vet_struct(vetter, node);
    if (node->kind == NODE_CALL) {
        vet_call(vetter, node);
        return;
    }
    if (map_get(&vetter->stepper->lockstep->room_at, node))
        return;
    vet_operator(vetter, node);
    if (type->kind == TYPE_FLOATING && lane_shape(vetter->routine, node).varies) {
        const bool divides = node->op == TOKEN_SLASH || node->op == TOKEN_SLASH_ASSIGN;
        vetter->stepper->has_doubles |=
            type_size(type) == sizeof(double) && lane_shape(vetter->routine, node).is_in_lanes;
        if (node->kind == NODE_BINARY || (node->kind == NODE_ASSIGN && node->op != TOKEN_ASSIGN))
            weigh(vetter, divides ? division_time : 1, divides ? division_time / 2 : 1);
    }
    FOR_EACH_CHILD(child, node)
        if (child->kind != NODE_TYPE_NAME)
            vet(*vetter, child);
}

int block_trips(const Node *loop)
{
    const Node *condition = node_strip(loop_condition(loop)), *lesser = NULL, *greater = NULL;
    int64_t bound = 0;
    return condition && read_ordering(condition, &lesser, &greater) && variable_of(lesser) &&
                   fold_integer(greater, &bound) && bound > 0 && bound <= MAX_BLOCK
               ? (int)bound
               : 0;
}

static void enter_loop(Vetter *vetter, const Node *loop)
{
    int64_t bound = 0;
    const Node *condition = node_strip(loop_condition(loop));
    if (condition && fold_integer(condition, &bound) && !bound)
        return;
    if (block_trips(loop))
        vetter->times *= block_trips(loop);
    else
        vetter->times *= vetter->open_loops++ ? BLOCK_TRIPS : LINE_TRIPS;
}

static void vet_statement(Vetter *vetter, const Node *node)
{
    const Function *function = vetter->routine->function;
    int64_t value = 0;
    switch (node->kind) {
    case NODE_DECLARATION:
        vet_declaration(vetter, node);
        return;
    case NODE_CASE:
        require_form(vetter, node,
                     node->parent->parent->kind == NODE_SWITCH && !node->case_label.last &&
                         (!node->case_label.value || fold_integer(node->case_label.value, &value)));
        return;
    case NODE_RETURN:
        if (node->return_statement.value && function->symbol->type->base->kind != TYPE_VOID)
            vet_pointer_flow(vetter, node->return_statement.value, function->symbol->type->base,
                             false);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        enter_loop(vetter, node);
        break;
    case NODE_BLOCK:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_INITIALIZER_LIST:
        break;
    default:
        require_form(vetter, node, false);
    }
    FOR_EACH_CHILD(child, node)
        vet(*vetter, child);
}

static void vet(Vetter vetter, const Node *node)
{
    if (!take_step(vetter.stepper) || is_idle(vetter.stepper->lockstep->analysis->world, node))
        return;
    vetter.is_by_lane |= is_by_lane(vetter.routine, node);
    if (node_is_expression(node) && node->kind != NODE_INITIALIZER_LIST)
        vet_expression(&vetter, node);
    else
        vet_statement(&vetter, node);
}

void vet_routine(Stepper *stepper, const Visit *visit, double times, int open_loops)
{
    Lockstep *lockstep = stepper->lockstep;
    LaneRoutine *routine = visit->routine;
    const Function *function = routine->function;
    const Analysis *file = function ? function->file : lockstep->analysis;
    const Vetter vetter = {stepper, visit, routine, routine->is_one_lanes, times, open_loops};
    if (function && !stepper->refusal)
        FOR_EACH(const Symbol *const, parameter, function->parameters)
            vet_lengths(&vetter, map_get(&routine->variables, *parameter));
    vet(vetter, routine->body);
    if (routine->number)
        return;
    VEC_PUSH(stepper->arena, lockstep->routines, routine);
    routine->number = lockstep->routines.count;
    hold_macros(stepper, file, routine->body);
    if (unit_uses_our_names(file->unit, function ? function->node : routine->body))
        refuse_lockstep(stepper, "it uses names that begin with 'c2omp_'");
}
