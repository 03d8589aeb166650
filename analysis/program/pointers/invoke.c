/* invoke.c - What calls do to pointers: those of functions with bodies, and of the C library. */
#include "analysis/expression.h"
#include "analysis/program/closure.h"
#include "analysis/program/hidden.h"
#include "analysis/program/libc.h"
#include "analysis/program/pointers/tracer.h"

/* Which functions are read again for each call. Sizes are in tokens. */
enum {
    MAX_CLONE_DEPTH = 4,
    MAX_ALLOCATOR_SIZE = 1200,
    MAX_HELPER_SIZE = 100, /* of one that allocates nothing, such as an accessor or a swap */
    MAX_CLONED_TOKENS = 150000,
};

Set *function_address(Tracer *t, const Symbol *function)
{
    const FunctionVec bodies = bodies_of(t->world, function);
    if (!bodies.count)
        return anything(t);
    const bool is_sure = function_of(t->world, function) != NULL;
    if (is_sure && bodies.count == 1)
        return t->functions[bodies.items[0]->number].object->address;
    Set *set = set_new(&t->graph);
    set_include(&t->graph, is_sure ? NULL : anything(t), set);
    FOR_EACH(const Function *const, body, bodies)
        set_include(&t->graph, t->functions[(*body)->number].object->address, set);
    return set;
}

static LibcRole role_of(const World *world, const Analysis *file, const Node *call)
{
    const Symbol *callee = callee_of(call);
    return callee && is_libc_symbol(world, file, callee) ? libc_role(callee->name) : LIBC_OTHER;
}

static size_t size_of(const Function *function)
{
    return function->node->tokens.end - function->node->tokens.begin;
}

static bool allocates(Tracer *t, const Function *function, int depth)
{
    FunctionFacts *facts = &t->functions[function->number];
    if (facts->is_measured || depth > MAX_CLONE_DEPTH || size_of(function) > MAX_ALLOCATOR_SIZE)
        return facts->allocates;
    facts->is_measured = true;
    FOR_EACH(Call *const, call, function->calls) {
        facts->allocates |= role_of(t->world, function->file, (*call)->node) >= LIBC_ALLOCATES;
        FOR_EACH(const Function *const, target, (*call)->targets)
            facts->allocates |= allocates(t, *target, depth + 1);
    }
    return facts->allocates;
}

static bool may_hold_pointers(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_RECORD || type->kind == TYPE_VOID;
}

static bool can_hand_out_pointers(const Function *function)
{
    FOR_EACH(const Symbol *const, parameter, function->parameters)
        if (*parameter && (*parameter)->type->kind == TYPE_POINTER &&
            may_hold_pointers((*parameter)->type->base))
            return true;
    const Type *result = function->symbol->type->base;
    return result->kind != TYPE_VOID && may_hold_pointers(result);
}

static bool deserves_clone(Tracer *t, const Function *function, const Instance *caller)
{
    int depth = 0;
    for (; caller; caller = caller->caller)
        if (caller->function == function || ++depth > MAX_CLONE_DEPTH)
            return false;
    return t->cloned_tokens < MAX_CLONED_TOKENS && can_hand_out_pointers(function) &&
           (size_of(function) <= MAX_HELPER_SIZE || allocates(t, function, 0));
}

static Instance *new_instance(Tracer *t, const Function *function, const Instance *caller)
{
    Instance *instance = ARENA_NEW(t->arena, Instance);
    *instance = (Instance){.function = function, .caller = caller, .result = set_new(&t->graph)};
    VEC_PUSH(t->arena, t->unread, instance);
    if (has_hidden_return(t->world, function)) {
        set_include(&t->graph, anything(t), instance->result);
        let_escape(t, (Value){instance->result, function->symbol->type->base});
    }
    return instance;
}

/* `caller` is NULL for unseen code. */
static Instance *instance_for(Tracer *t, const Function *function, const Instance *caller)
{
    if (caller && deserves_clone(t, function, caller)) {
        t->cloned_tokens += size_of(function);
        return new_instance(t, function, caller);
    }
    FunctionFacts *facts = &t->functions[function->number];
    if (!facts->shared)
        facts->shared = new_instance(t, function, NULL);
    return facts->shared;
}

static void pass_argument(Tracer *t, Instance *callee, const Symbol *parameter, Value value)
{
    t->file = callee->function->file;
    if (parameter)
        write_spot(t, (Spot){.objects = variable_address(t, callee, parameter)}, parameter->type,
                   value);
}

static void call_from_unseen_code(Tracer *t, const Function *function)
{
    t->functions[function->number].has_unseen_callers = true;
    Instance *instance = instance_for(t, function, NULL);
    FOR_EACH(const Symbol *const, parameter, function->parameters)
        pass_argument(t, instance, *parameter, (Value){anything(t), type_unknown()});
    let_escape(t, (Value){instance->result, function->symbol->type->base});
}

static void call_unseen_code(Tracer *t, const CallSite *site)
{
    FOR_EACH(const Value, argument, site->arguments)
        let_escape(t, *argument);
    set_include(&t->graph, anything(t), site->result.set);
}

/* Might a build that makes this call get another body for it? */
static bool may_be_replaced(const Tracer *t, const Function *function, const CallSite *site)
{
    const Preprocessed *input = function->file->unit->input;
    const Conditional *arm =
        input->conditionals.items[input->tokens.items[function->node->tokens.begin].conditional];
    const TokenIndex at = site->node->tokens.begin;
    const bool is_in_same_arm = arm && site->caller->function->file == function->file &&
                                at >= arm->tokens.begin && at < arm->tokens.end;
    return (arm && arm->may_vary && !is_in_same_arm) ||
           hidden_use(t->world, function->symbol) == HIDDEN_REDECLARED;
}

static void call_function(Tracer *t, CallSite *site, const Function *function)
{
    FOR_EACH(const Function *const, old, site->targets)
        if (*old == function)
            return;
    VEC_PUSH(t->arena, site->targets, function);
    t->functions[function->number].has_unseen_callers |= site->is_callback;
    Instance *callee = instance_for(t, function, site->caller);
    for (size_t i = 0; i < site->arguments.count; i++)
        if (i < function->parameters.count)
            pass_argument(t, callee, function->parameters.items[i], site->arguments.items[i]);
        else
            let_escape(t, site->arguments.items[i]); /* va_arg gives anything */
    const Value result = {callee->result, function->symbol->type->base};
    set_include(&t->graph, converted_set(t, result, site->result.type), site->result.set);
    if (may_be_replaced(t, function, site))
        call_unseen_code(t, site);
}

void follow_discovery(Tracer *t, Discovery discovery)
{
    const Function *function = discovery.callee->function;
    if (!discovery.site) {
        call_from_unseen_code(t, function);
    } else if (function) {
        call_function(t, discovery.site, function);
    } else if (!discovery.site->has_unseen_target) {
        discovery.site->has_unseen_target = true;
        call_unseen_code(t, discovery.site);
    }
}

static Set *argument_set(Tracer *t, const CallSite *site, size_t index)
{
    return index < site->arguments.count
               ? converted_set(t, site->arguments.items[index], type_unknown())
               : NULL;
}

static void call_comparison(Tracer *t, const CallSite *sort)
{
    Set *elements = set_moved(&t->graph, argument_set(t, sort, 0));
    CallSite *site = ARENA_NEW(t->arena, CallSite);
    *site = (CallSite){.node = sort->node,
                       .caller = sort->caller,
                       .result = {NULL, type_basic(BASIC_INT)},
                       .is_callback = true};
    for (int i = 0; i < 2; i++)
        VEC_PUSH(t->arena, site->arguments, (Value){elements, type_unknown()});
    set_call(&t->graph, argument_set(t, sort, 3), site);
    const Part any_pointer = {.view = VIEW_POINTER};
    set_store(&t->graph, elements, any_pointer, set_load(&t->graph, elements, any_pointer));
}

/* %p turns a pointer into text and back, as fwrite() and fread() do with its bytes. */
static void trace_transfer(Tracer *t, LibcRole role, Value argument)
{
    Graph *graph = &t->graph;
    const Type *pointee = argument.type->base;
    const bool is_text = pointee && type_is_integer(pointee) && type_size(pointee) == 1;
    if (role == LIBC_PRINTS && !is_text)
        let_escape(t, argument);
    else if (role == LIBC_WRITES)
        set_include(graph, set_load(graph, argument.set, (Part){0}), graph->escaped);
    else if (role == LIBC_READS || (role == LIBC_SCANS && !(pointee && type_is_real(pointee))))
        set_store(graph, argument.set, (Part){0}, anything(t));
}

static Set *fresh_memory(Tracer *t, const CallSite *site)
{
    const Object object = {.origin = unit_span(t->file->unit, site->node).begin,
                           .allocation = site->node};
    return object_new(&t->graph, object)->address;
}

/* Gives what the result may point to. */
static Set *call_library(Tracer *t, const CallSite *site, LibcRole role)
{
    Graph *graph = &t->graph;
    const Part any_pointer = {.view = VIEW_POINTER};
    switch (role) {
    case LIBC_COPIES:
        set_store(graph, argument_set(t, site, 0), (Part){0},
                  set_load(graph, argument_set(t, site, 1), (Part){0}));
        return argument_set(t, site, 0);
    case LIBC_FINDS:
        return set_moved(graph, argument_set(t, site, 0));
    case LIBC_PARSES:
        set_store(graph, argument_set(t, site, 1), any_pointer,
                  set_moved(graph, argument_set(t, site, 0)));
        return NULL;
    case LIBC_SORTS:
        call_comparison(t, site);
        return NULL;
    case LIBC_REALLOCATES:
        /* The old objects stay in the set, so their contents need not be copied. */
        set_include(graph, argument_set(t, site, 0), site->result.set);
        if (!site->result.set)
            call_unseen_code(t, site);
        return fresh_memory(t, site);
    case LIBC_ALLOCATES:
        return fresh_memory(t, site);
    case LIBC_HANDS_OUT:
        set_store(graph, argument_set(t, site, 0), any_pointer, fresh_memory(t, site));
        return NULL;
    default:
        FOR_EACH(const Value, argument, site->arguments)
            trace_transfer(t, role, *argument);
        return anything(t);
    }
}

Value trace_call(Tracer *t, const Node *call)
{
    const TypeKind kind = call->type->kind;
    const bool has_set = kind == TYPE_POINTER || kind == TYPE_RECORD || kind == TYPE_UNKNOWN;
    CallSite *site = ARENA_NEW(t->arena, CallSite);
    *site = (CallSite){.node = call,
                       .caller = t->instance,
                       .result = {has_set ? set_new(&t->graph) : NULL, call->type}};
    FOR_EACH_ITEM(argument, call->call.arguments) {
        const Value value = trace_value(t, argument);
        VEC_PUSH(t->arena, site->arguments, value);
    }
    const LibcRole role = role_of(t->world, t->file, call);
    if (!t->instance) {
        call_unseen_code(t, site);
    } else if (role != LIBC_OTHER) {
        Set *result = call_library(t, site, role);
        set_include(&t->graph, converted_set(t, (Value){result, type_unknown()}, call->type),
                    site->result.set);
    } else {
        set_call(&t->graph, trace_value(t, call->call.callee).set, site);
        if (!callee_of(call))
            VEC_PUSH(t->arena, t->sites, site);
    }
    return site->result;
}
