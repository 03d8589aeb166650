/* A rough summary of a function and all that it calls: which memory they may read and write, in any
 * order and with any subscripts. That is enough for a recursive function that only computes. */
#include "analysis/calls/call.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/program/points_to.h"
#include "ast/print.h"

#include <string.h>

enum { MAX_FRAME_BYTES = 64 * 1024, MAX_FUNCTIONS = 256 };

typedef struct {
    Reader *reader;
    FunctionVec functions;
    Map is_member;
    bool owns_its_locals; /* each variable of these functions is made after the call begins */
} Summary;

static void add_function(Summary *summary, const Function *function)
{
    if (map_get(&summary->is_member, function))
        return;
    map_set(summary->reader->arena, &summary->is_member, function, function);
    VEC_PUSH(summary->reader->arena, summary->functions, function);
}

static void touch_somewhere(Summary *summary, const Node *node, const Place *place, bool writes)
{
    Reader *reader = summary->reader;
    const uint32_t event = open_event(reader, EVENT_CHOICE, NULL);
    if (writes)
        store(reader, node, (Value){.place = place}, (Value){0});
    else
        load(reader, node, (Value){.place = place});
    close_event(reader, event);
}

/* The variable that an lvalue is part of; NULL if a pointer is followed on the way. */
static const Node *root_variable(const Node *node)
{
    for (;;) {
        node = node_strip(node);
        if (node->kind == NODE_MEMBER && node->op == TOKEN_DOT)
            node = node->member.base;
        else if (node->kind == NODE_INDEX && node->index.base->type->kind != TYPE_POINTER &&
                 !type_is_integer(node->index.base->type))
            node = node->index.base;
        else
            return node->kind == NODE_INDEX || node->kind == NODE_DEREFERENCE ||
                           node->kind == NODE_MEMBER
                       ? NULL
                       : node;
    }
}

static bool is_own_memory(const Summary *summary, const Targets *targets)
{
    return summary->owns_its_locals &&
           targets_are_locals_of(summary->reader->analysis->world, targets, &summary->is_member);
}

/* Was it made in this iteration? A recursive function may have older ones of the same name. */
static bool is_of_this_iteration(const Reader *reader, const Symbol *variable)
{
    if (!variable || !is_private(reader, variable))
        return false;
    const Function *home = function_at(reader->analysis->world, variable->function);
    bool is_running = variable->function == reader->loop->function;
    for (const Frame *frame = reader->frame; frame; frame = frame->caller)
        is_running |= frame->function == home;
    return home && is_running && !home->is_recursive;
}

/* As a sum does that the iteration hands to a recursive walk. */
static bool lies_in_this_iteration(const Reader *reader, const Node *lvalue)
{
    const Targets *targets = targets_of_lvalue(reader->analysis->world, lvalue);
    for (size_t i = 0; i < targets_count(targets); i++)
        if (!is_of_this_iteration(reader, target_at(targets, i).variable))
            return false;
    return targets != NULL;
}

static void visit_lvalue(Summary *summary, const Node *node)
{
    Reader *reader = summary->reader;
    const Node *user = consumer_of(node), *root = root_variable(node);
    if ((user->kind == NODE_MEMBER && user->op == TOKEN_DOT) || node->type->kind == TYPE_FUNCTION)
        return;
    if (root ? !variable_of(root) || root->symbol->storage <= STORAGE_PARAMETER
             : is_own_memory(summary, targets_of_lvalue(reader->analysis->world, node)))
        return;
    const Place *place = root                                   ? locate(reader, root).place
                         : lies_in_this_iteration(reader, node) ? private_place(reader)
                                                                : NULL;
    if (!place_scalar(place))
        place = place_somewhere(reader->arena, place ? place->base : (Base){.kind = BASE_UNKNOWN});
    if (user->kind == NODE_ADDRESS || node->type->kind == TYPE_ARRAY) {
        if (user->kind != NODE_INDEX)
            note_leak(reader, user->kind == NODE_ADDRESS ? user : node, (Value){.place = place});
        return;
    }
    const bool writes = node_strip(modified_operand(user)) == node;
    if (!writes || !is_plain_assignment(user))
        touch_somewhere(summary, node, place, false);
    if (writes)
        touch_somewhere(summary, node, place, true);
}

static void visit_library_call(Summary *summary, const Node *node)
{
    Reader *reader = summary->reader;
    const CallKind kind = call_kind(node);
    const LibraryEffect *effect = library_effect(node);
    if (!kind && !effect)
        refuse_call(reader, node);
    if (kind != CALL_CHEAP && !reader->body->math_call.node)
        reader->body->math_call = here(reader, node);
    const Node *argument = node->call.arguments;
    for (int i = 0; effect && i < effect->count; i++, argument = argument->next) {
        const ArgumentUse use = effect->arguments[i];
        if (use <= ARGUMENT_SIZE ||
            is_own_memory(summary, targets_of_pointer(reader->analysis->world, argument)))
            continue;
        const Place *anywhere = place_somewhere(reader->arena, (Base){.kind = BASE_UNKNOWN});
        touch_untyped(reader, argument, (Value){.place = anywhere},
                      use != ARGUMENT_BLOCK_READ && use != ARGUMENT_STRING);
    }
}

static void visit(Summary *summary, const Node *node)
{
    Reader *reader = summary->reader;
    if (reader->known->budget-- <= 0)
        obstruct(reader, NULL, "it is too large to be analysed in full");
    if (reader->body->obstacle || node->kind == NODE_ATTRIBUTES)
        return;
    const Symbol *declared = node->kind == NODE_INIT_DECLARATOR ? node->symbol : NULL;
    if (node->kind == NODE_ASM || node->kind == NODE_FUNCTION || node->kind == NODE_VA_ARG ||
        node->kind == NODE_COMPLEX_PART ||
        (node->kind == NODE_PRAGMA && !strstr(node->name->text, "c2omp")) ||
        (node_is_expression(node) && node->type->kind == TYPE_UNKNOWN))
        obstruct(reader, node, "'%s' is not understood", print_excerpt(reader->file->unit, node));
    else if (declared && declared->kind == SYMBOL_VARIABLE &&
             declared->storage == STORAGE_AUTOMATIC &&
             (declared->has_cleanup || type_size(declared->type) == UNKNOWN_SIZE ||
              type_size(declared->type) > MAX_FRAME_BYTES))
        obstruct(reader, node, "'%s' may not fit on another thread's stack", declared->name->text);
    else if (node->kind == NODE_CALL && call_at(reader->analysis->world, node)->has_unseen_target)
        visit_library_call(summary, node);
    else if (is_lvalue(node) && node_strip(node) == node)
        visit_lvalue(summary, node);
    if (node_is_expression(node) && node->type->kind == TYPE_FLOATING &&
        !reader->body->float_operation)
        reader->body->float_operation = node;
    FOR_EACH_CHILD(child, node)
        visit(summary, child);
}

void summarize_call(Reader *reader, const Node *call, const Function *function)
{
    Summary summary = {.reader = reader};
    add_function(&summary, function);
    for (size_t i = 0; i < summary.functions.count && i < MAX_FUNCTIONS; i++)
        FOR_EACH(Call *const, inner, summary.functions.items[i]->calls)
            FOR_EACH(const Function *const, target, (*inner)->targets)
                add_function(&summary, *target);
    reader->known->budget -= (int64_t)summary.functions.count;
    if (summary.functions.count > MAX_FUNCTIONS)
        obstruct(reader, call, "its call leads to more than %d functions", MAX_FUNCTIONS);
    if (reader->body->obstacle)
        return;
    const Function *own = function_at(reader->analysis->world, reader->loop->function);
    summary.owns_its_locals = !map_get(&summary.is_member, own);

    /* For the estimates of work it is a loop of unknown length. */
    Range *range = new_range(reader, NULL), *around = reader->range;
    Analysis *file = reader->file;
    const size_t first_assignment = reader->assignments.count;
    Frame frame = {.caller = reader->frame, .call = call};
    range->is_exact = false;
    reader->range = around->depth >= 0 ? range : around;
    reader->frame = &frame;
    reader->condition_count++;
    FOR_EACH(const Function *const, each, summary.functions) {
        frame.function = *each;
        reader->file = (*each)->file;
        note_callee(reader, *each);
        if ((*each)->symbol->function)
            obstruct(reader, NULL, "it may use the variables of the function around it");
        range->work += (*each)->node->tokens.end - (*each)->node->tokens.begin;
        visit(&summary, (*each)->node->function.declarator);
        visit(&summary, (*each)->node->function.body);
    }
    reader->condition_count--;
    reader->frame = frame.caller;
    reader->file = file;
    reader->range = around;
    forget_assignments(reader, first_assignment);
}
