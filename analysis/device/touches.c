#include "analysis/device/touches.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/program/libc.h"
#include "analysis/scalars/usage.h"
#include "analysis/settings.h"

/* These write through no argument. */
static const char readers[] = "printf fprintf puts fputs fwrite strlen strcmp strncmp memcmp atoi "
                              "atol atof fopen fflush fclose perror __assert_fail";

typedef struct {
    DeviceData *data;
    const Map *skipped;
    HostTouches touches;
} Walker;

typedef struct {
    TouchKind worst;
} Summary;

static void walk(Walker *walker, const Node *node);

static bool may_hide_exit_handler(const Unit *unit)
{
    static const char *const words[] = {"atexit", "on_exit", "destructor"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_in_skipped_text(unit->input, intern_string(&unit->context->names, words[i])))
            return true;
    return false;
}

bool has_exit_handlers(const World *world)
{
    FOR_EACH(Analysis *const, file, world->files)
        if (may_hide_exit_handler((*file)->unit))
            return true;
    FOR_EACH(Function *const, function, world->functions)
        if ((*function)->has_unseen_callers && !name_is((*function)->symbol->name, "main"))
            return true;
    return !world->is_closed;
}

/* No region changes a pointer, but one to a node. Bytes may be read as anything, but numbers only
 * as their own kind.
 */
static bool may_see_store(const World *world, const Type *read, const Type *written)
{
    if (read && read->kind == TYPE_POINTER)
        return false;
    return !read || !written || !type_is_real(read) || !type_is_real(written) ||
           !world->files.items[0]->options.trusts_types || type_size(read) == 1 ||
           type_size(written) == 1 || type_is_integer(read) == type_is_integer(written);
}

static bool is_concerned(const World *world, const Holding *holding, const Type *type, bool writes)
{
    if (holding->writes_node_pointers && type && type->kind == TYPE_POINTER)
        return true;
    FOR_EACH(const Section, section, holding->sections)
        if (section->is_written && may_see_store(world, type, section->written))
            return true;
    return writes;
}

bool matters_to_device(const DeviceData *data, const Targets *targets, const Type *type,
                       bool writes)
{
    FOR_EACH(Holding *const, holding, data->holdings)
        if (is_concerned(data->world, *holding, type, writes) &&
            targets_may_meet(data->world, targets, (*holding)->targets))
            return true;
    return false;
}

bool part_matters(const DeviceData *data, const Symbol *variable, const Type *type, bool writes)
{
    const World *world = data->world;
    if (is_exposed(world->files.items[0], variable))
        return matters_to_device(data, targets_of_variable(world, variable), type, writes);
    FOR_EACH(Holding *const, holding, data->holdings)
        if ((*holding)->base.object &&
            linked_symbol(world, (*holding)->base.object) == linked_symbol(world, variable) &&
            is_concerned(world, *holding, type, writes))
            return true;
    return false;
}

bool variable_matters(const DeviceData *data, const Symbol *variable, bool writes)
{
    return part_matters(data, variable, variable->type, writes);
}

static bool is_part(const Node *node)
{
    return (node->kind == NODE_MEMBER && node->op == TOKEN_DOT) ||
           (node->kind == NODE_INDEX && node->index.base->type->kind == TYPE_ARRAY);
}

/* As in `*(float *)&bits[i]`, which programs do although C forbids it. */
static bool is_punned(const Node *root)
{
    return node_strip(root->kids[0])->kind == NODE_CAST;
}

/* The type that the lvalue is read as; NULL if a union or a cast lets that be any. Sets its
 * outermost part. */
static const Type *type_read(const Node *lvalue, const Node **root)
{
    const Type *type = lvalue->type;
    for (*root = lvalue;; *root = node_strip((*root)->kids[0])) {
        const Type *holder = (*root)->kind == NODE_MEMBER ? (*root)->member.base->type : NULL;
        if (holder && holder->kind == TYPE_POINTER)
            holder = holder->base;
        if (holder && (holder->kind != TYPE_RECORD || holder->record->is_union ||
                       holder->record->has_anonymous_union))
            type = NULL;
        if (!is_part(*root))
            return (*root)->kind != NODE_IDENTIFIER && is_punned(*root) ? NULL : type;
    }
}

static void add_touch(Walker *walker, TouchKind kind, const Node *node, bool is_handed)
{
    VEC_PUSH(walker->data->world->arena, walker->touches.own, (HostTouch){kind, node, is_handed});
}

static void meet_lvalue(Walker *walker, const Node *lvalue)
{
    const Node *user = consumer_of(lvalue), *root = NULL;
    if (lvalue->type->kind == TYPE_ARRAY || user->kind == NODE_ADDRESS ||
        (user->kind == NODE_MEMBER && user->op == TOKEN_DOT) ||
        (lvalue->kind == NODE_IDENTIFIER && !variable_of(lvalue)))
        return;
    const bool writes = node_strip(modified_operand(user)) == lvalue;
    const Type *type = type_read(lvalue, &root);
    const DeviceData *data = walker->data;
    if (variable_of(root)
            ? part_matters(data, variable_of(root), type, writes)
            : matters_to_device(data, targets_of_lvalue(data->world, lvalue), type, writes))
        add_touch(walker, writes ? TOUCH_WRITE : TOUCH_READ, lvalue, false);
}

TouchKind worst_touch(const HostTouches *touches)
{
    TouchKind worst = touches->by_callees;
    FOR_EACH(const HostTouch, touch, touches->own)
        worst = touch->kind > worst ? touch->kind : worst;
    return worst;
}

/* A function with regions of its own expects to find the device empty. */
static TouchKind summarize(DeviceData *data, const Function *function)
{
    Summary *summary = map_get(&data->summaries, function);
    if (summary)
        return summary->worst;
    summary = ARENA_NEW(data->world->arena, Summary);
    summary->worst = TOUCH_FREE;
    map_set(data->world->arena, &data->summaries, function, summary);
    if (!map_get(&data->region_holders, function) && !function_varies(function)) {
        const HostTouches touches = find_host_touches(data, function->node, &(Map){0});
        summary->worst = worst_touch(&touches);
    }
    return summary->worst;
}

static bool is_stream(const Type *pointer)
{
    return pointer->base->alias && name_is(pointer->base->alias, "FILE");
}

/* A literal, or `__func__`, which has no declaration. */
static bool is_fixed_text(const Node *pointer)
{
    return pointer->kind == NODE_STRING ||
           (variable_of(pointer) && !variable_of(pointer)->declarations.count);
}

static void meet_library_call(Walker *walker, const Node *call)
{
    const World *world = walker->data->world;
    const LibcRole role = libc_role(callee_of(call)->name);
    const bool frees = name_is(callee_of(call)->name, "free");
    if (call_kind(call) != CALL_UNKNOWN)
        return;
    if (role == LIBC_OTHER || role == LIBC_SORTS || role == LIBC_REALLOCATES ||
        (library_call_stops(call) && has_exit_handlers(world))) {
        walker->touches.by_callees = TOUCH_FREE;
        return;
    }
    FOR_EACH_ITEM(argument, call->call.arguments) {
        const bool writes = !is_one_of(callee_of(call)->name->text, readers) &&
                            (role != LIBC_COPIES || argument == call->call.arguments);
        const Node *pointer = node_strip(argument);
        if (argument->type->base && !is_fixed_text(pointer) && !is_null_constant(pointer) &&
            !is_stream(argument->type) &&
            matters_to_device(walker->data, targets_of_pointer(world, argument), NULL, writes))
            add_touch(walker,
                      frees    ? TOUCH_FREE
                      : writes ? TOUCH_WRITE
                               : TOUCH_READ,
                      pointer, true);
    }
}

static void meet_call(Walker *walker, const Node *node)
{
    const World *world = walker->data->world;
    const Symbol *symbol = callee_of(node);
    const Function *callee = symbol ? function_of(world, symbol) : NULL;
    HostTouches *touches = &walker->touches;
    if (callee) {
        const TouchKind kind =
            map_get(walker->skipped, callee) ? TOUCH_NONE : summarize(walker->data, callee);
        touches->by_callees = kind > touches->by_callees ? kind : touches->by_callees;
    } else if (symbol && !bodies_of(world, symbol).count) {
        meet_library_call(walker, node);
    } else {
        touches->by_callees = TOUCH_FREE;
    }
}

static void walk(Walker *walker, const Node *node)
{
    if (node->kind == NODE_SIZEOF && !type_has_variable_size(node->size_of.operand->type))
        return;
    FOR_EACH_CHILD(child, node)
        walk(walker, child);
    if (node->kind == NODE_IDENTIFIER || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
        node->kind == NODE_DEREFERENCE)
        meet_lvalue(walker, node);
    else if (node->kind == NODE_CALL)
        meet_call(walker, node);
    else if (node->kind == NODE_ASM || node->kind == NODE_COMPLEX_PART)
        walker->touches.by_callees = TOUCH_FREE;
}

HostTouches find_host_touches(DeviceData *data, const Node *node, const Map *skipped)
{
    Walker walker = {data, .skipped = skipped};
    walk(&walker, node);
    return walker.touches;
}
