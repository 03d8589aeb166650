#include "transform/device/residence.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/loops/ownership.h"
#include "analysis/scalars/usage.h"
#include "analysis/settings.h"
#include "transform/device/asks.h"
#include "transform/device/placement.h"
#include "transform/editable.h"

typedef enum {
    ROLE_UNAWARE, /* it has no barriers, so each of its regions releases all at once */
    ROLE_OWNER,   /* it releases all before it returns */
    ROLE_KEEPER,  /* its callers see to that */
} Role;

/* What the device may have. */
typedef enum { HAS_NOTHING, HAS_COPIES, HAS_CHANGES } Residence;

typedef struct {
    Role role;
    /* Another build may give it other text. There the device is empty between its statements, and
     * its barriers need only compile, so they name nothing. */
    bool varies;
    Residence at_entry;
    Symbols mortals; /* its variables that may be on the device, and die when it returns */
    Barriers barriers;
} Standing;

typedef struct {
    DeviceProgram *program;
    Standing *standings; /* by function number */
    Map keepers;         /* of this round */
    bool has_demoted;

    const Function *function;
    Standing *standing;
    Residence now;
} Placer;

static void place_in_statement(Placer *placer, const Node *node, const Node *previous);

static Site *site_at(const DeviceProgram *program, const Node *node)
{
    return node_is_loop(node) ? map_get(&program->site_of_node, node) : NULL;
}

static bool holds_region(const DeviceProgram *program, const Node *node)
{
    if (site_at(program, node) && site_at(program, node)->offloaded.offload)
        return true;
    FOR_EACH_CHILD(child, node)
        if (holds_region(program, child))
            return true;
    return false;
}

static bool calls_region(const DeviceProgram *program, const Node *node)
{
    const Call *call = node->kind == NODE_CALL ? call_at(program->world, node) : NULL;
    for (size_t i = 0; call && i < call->targets.count; i++)
        if (map_get(&program->data.region_holders, call->targets.items[i]))
            return true;
    FOR_EACH_CHILD(child, node)
        if (calls_region(program, child))
            return true;
    return false;
}

bool reaches_region(const DeviceProgram *program, const Node *node)
{
    return holds_region(program, node) || calls_region(program, node);
}

static void demote(Placer *placer, const Function *function, Role role)
{
    Standing *standing = &placer->standings[function->number];
    if (!map_get(&placer->program->data.region_holders, function))
        role = ROLE_UNAWARE;
    placer->has_demoted |= role < standing->role;
    standing->role = role < standing->role ? role : standing->role;
}

static void give_up(Placer *placer)
{
    demote(placer, placer->function, ROLE_UNAWARE);
}

static const Function *keeper_called(const Placer *placer, const Node *node)
{
    const Symbol *symbol = node->kind == NODE_CALL ? callee_of(node) : NULL;
    return symbol ? map_get(&placer->keepers, function_of(placer->program->world, symbol)) : NULL;
}

static void list_keeper_calls(const Placer *placer, const Node *node, NodeVec *calls)
{
    if (keeper_called(placer, node))
        VEC_PUSH(placer->program->world->arena, *calls, node);
    FOR_EACH_CHILD(child, node)
        list_keeper_calls(placer, child, calls);
}

static bool is_within(const Node *part, const Node *whole)
{
    while (part && part != whole)
        part = part->parent;
    return part;
}

/* One barrier must serve all of the code, so it may touch nothing after a keeper has run. */
static bool touches_only_before(const HostTouches *touches, const NodeVec *calls)
{
    if (touches->by_callees != TOUCH_NONE || (touches->own.count && calls->count > 1))
        return false;
    FOR_EACH(const HostTouch, touch, touches->own)
        if (!is_within(touch->node, calls->items[0]))
            return false;
    return true;
}

static void follow_keepers(Placer *placer, const NodeVec *calls, bool may_keep)
{
    const Residence before = placer->now;
    FOR_EACH(const Node *const, call, *calls)
        if (map_get(&placer->program->data.region_holders, keeper_called(placer, *call)))
            placer->now = HAS_CHANGES;
    FOR_EACH(const Node *const, call, *calls) {
        const Function *callee = keeper_called(placer, *call);
        Residence *at_entry = &placer->standings[callee->number].at_entry;
        const Residence now = calls->count > 1 ? placer->now : before;
        *at_entry = now > *at_entry ? now : *at_entry;
        if (!may_keep)
            demote(placer, callee, ROLE_OWNER);
    }
}

static void add_barrier(Placer *placer, Barrier barrier)
{
    const AskKind last = VEC_LAST(barrier.asks).kind;
    VEC_PUSH(placer->program->world->arena, placer->standing->barriers, barrier);
    if (last >= ASK_FETCH)
        placer->now = last == ASK_FETCH ? HAS_COPIES : HAS_NOTHING;
}

/* A pragma of the statement's own must stay next to it. */
static void put_before(Placer *placer, Barrier barrier, const Node *anchor, const Node *previous)
{
    barrier.form = node_is_expression(anchor)           ? BEFORE_EXPRESSION
                   : anchor->parent->kind != NODE_BLOCK ? IN_NEW_BRACES
                   : anchor->kind == NODE_DECLARATION   ? BEFORE_DECLARATION
                                                        : BEFORE_STATEMENT;
    if (!unit_editable(placer->function->file->unit, anchor->tokens, &barrier.bytes) ||
        (previous && previous->kind == NODE_PRAGMA && node_is_loop(anchor)) ||
        (previous && previous->kind == NODE_LABEL && barrier.form == BEFORE_DECLARATION))
        give_up(placer);
    if (site_at(placer->program, anchor))
        site_at(placer->program, anchor)->stands_alone = true;
    add_barrier(placer, barrier);
}

/* Adds what is due where the function may return. Nothing that it made for itself need come back,
 * nor anything at the program's end, unless the host is still to look at it. */
static void ask_to_leave(const Placer *placer, TokenIndex at, bool is_touched, Barrier *barrier)
{
    const World *world = placer->program->world;
    const Function *function = placer->function;
    const bool is_owner = placer->standing->role == ROLE_OWNER;
    const bool ends_program = name_is(function->symbol->name, "main") && !function->callers.count &&
                              !has_exit_handlers(world);
    Asks *asks = &barrier->asks;
    if (is_owner) {
        asks->count = 0;
        barrier->guard.checks.count = 0;
    }
    if (asks->count && VEC_LAST(*asks).kind == ASK_RELEASE)
        return;
    FOR_EACH(const Symbol *const, variable, placer->standing->mortals)
        if (!(is_owner && (is_touched || ends_program)) &&
            (*variable)->declarations.items[0]->tokens.end <= at)
            VEC_PUSH(world->arena, *asks,
                     (Ask){is_touched ? ASK_EVICT : ASK_DISCARD, .text = (*variable)->name->text});
    if (is_owner)
        VEC_PUSH(world->arena, *asks,
                 (Ask){.kind = ends_program && !is_touched ? ASK_CLOSE : ASK_RELEASE});
}

/* For code that gets no barrier inside it, but one before `anchor`. */
static void place_before(Placer *placer, const Node *node, const Node *anchor, const Node *previous)
{
    DeviceProgram *program = placer->program;
    Analysis *file = placer->function->file;
    const bool leaves = (placer->standing->role == ROLE_OWNER || placer->standing->mortals.count) &&
                        holds_kind(node, NODE_RETURN);
    if (holds_region(program, node) || holds_kind(node, NODE_LABEL) ||
        (holds_kind(node, NODE_CASE) && node->kind != NODE_SWITCH &&
         !holds_kind(node, NODE_SWITCH)))
        give_up(placer);
    NodeVec calls = {0};
    list_keeper_calls(placer, node, &calls);
    const HostTouches touches = find_host_touches(&program->data, node, &placer->keepers);
    Barrier barrier = {.guard = guard_new(file->unit)};
    if (placer->now != HAS_NOTHING)
        choose_asks(&program->data, file, node, &touches, placer->now == HAS_CHANGES, &barrier);
    if (barrier.asks.count && placer->standing->varies)
        ask_for_everything(file, &touches, &barrier);
    if (placer->now != HAS_NOTHING && leaves)
        ask_to_leave(placer, node->tokens.begin,
                     node->kind != NODE_RETURN || worst_touch(&touches) != TOUCH_NONE, &barrier);
    if (barrier.asks.count)
        put_before(placer, barrier, anchor, previous);
    if (calls.count)
        follow_keepers(placer, &calls,
                       !leaves && !holds_loop(node) && touches_only_before(&touches, &calls));
}

static void merge(Placer *placer, Residence other)
{
    placer->now = other > placer->now ? other : placer->now;
}

static void place_in_loop(Placer *placer, const Node *node, const Node *previous)
{
    const bool is_for = node->kind == NODE_FOR;
    if (is_for && node->for_loop.init)
        place_before(placer, node->for_loop.init, node, previous);
    FOR_EACH_CHILD(child, node) {
        placer->now = HAS_CHANGES;
        if (node_is_expression(child))
            place_before(placer, child, child, NULL);
        else if (!is_for || child != node->for_loop.init)
            place_in_statement(placer, child, NULL);
    }
    placer->now = HAS_CHANGES;
}

/* What a jump may bring with it. */
static Residence at_any_point(const Placer *placer)
{
    return map_get(&placer->program->data.region_holders, placer->function)
               ? HAS_CHANGES
               : placer->standing->at_entry;
}

/* Is each statement directly inside it text of its own, rather than part of a macro? */
static bool is_open(const Unit *unit, const Node *node)
{
    Span bytes;
    FOR_EACH_CHILD(child, node)
        if (!node_is_expression(child) && child->kind != NODE_PRAGMA && child->kind != NODE_LABEL &&
            child->kind != NODE_CASE && !unit_editable(unit, child->tokens, &bytes))
            return false;
    return true;
}

static void place_in_choice(Placer *placer, const Node *node, const Node *previous)
{
    place_before(placer, node->kids[0], node, previous);
    const Residence before = placer->now;
    place_in_statement(placer, node->kids[1], NULL);
    const Residence after_first = node->kind == NODE_SWITCH ? at_any_point(placer) : placer->now;
    placer->now = before;
    if (node->kind == NODE_IF && node->branch.otherwise)
        place_in_statement(placer, node->branch.otherwise, NULL);
    merge(placer, after_first);
}

static void place_in_statement(Placer *placer, const Node *node, const Node *previous)
{
    const Site *site = site_at(placer->program, node);
    if (site && site->offloaded.offload) {
        placer->now = HAS_CHANGES;
    } else if (node->kind == NODE_LABEL || node->kind == NODE_CASE) {
        merge(placer, at_any_point(placer));
    } else if (node_is_loop(node) && reaches_region(placer->program, node)) {
        place_in_loop(placer, node, previous);
    } else if (node->kind == NODE_BLOCK && is_open(placer->function->file->unit, node)) {
        previous = NULL;
        FOR_EACH_ITEM(item, node->block.items) {
            place_in_statement(placer, item, previous);
            previous = item;
        }
    } else if ((node->kind == NODE_IF || node->kind == NODE_SWITCH) &&
               is_open(placer->function->file->unit, node)) {
        place_in_choice(placer, node, previous);
    } else if (node->kind != NODE_PRAGMA) {
        place_before(placer, node, node, previous);
    }
}

static void place_in_function(Placer *placer, const Function *function)
{
    const Node *body = function->node->function.body;
    Standing *standing = &placer->standings[function->number];
    placer->function = function;
    placer->standing = standing;
    placer->now = standing->role == ROLE_KEEPER ? standing->at_entry : HAS_NOTHING;
    if (standing->role == ROLE_UNAWARE || standing->varies)
        FOR_EACH(Call *const, call, function->calls)
            FOR_EACH(const Function *const, target, (*call)->targets)
                demote(placer, *target, ROLE_OWNER);
    if (standing->role == ROLE_UNAWARE)
        return;
    if (!is_open(function->file->unit, body)) {
        give_up(placer);
        return;
    }
    place_in_statement(placer, body, NULL);
    const Node *last_item = body->block.items;
    while (last_item && last_item->next)
        last_item = last_item->next;
    if ((standing->role != ROLE_OWNER && !standing->mortals.count) || placer->now == HAS_NOTHING ||
        (last_item && last_item->kind == NODE_RETURN))
        return;
    Barrier last = {BEFORE_STATEMENT, .guard = guard_new(function->file->unit)};
    ask_to_leave(placer, body->tokens.end, false, &last);
    if (!unit_editable_start(function->file->unit, body->tokens.end - 1, &last.bytes.begin))
        give_up(placer);
    add_barrier(placer, last);
}

static void lower(Role *role, Role most)
{
    *role = *role < most ? *role : most;
}

/* One that cannot be named at every `return` goes only when all is released. */
static void add_mortal(const Function *function, const Symbol *variable, Standing *standing)
{
    if (holds_namesake(function->node->function.body, variable) || is_register(variable) ||
        is_ever_macro(function->file->unit->input, variable->name))
        lower(&standing->role, ROLE_OWNER);
    else
        VEC_PUSH(function->file->arena, standing->mortals, variable);
}

/* What is on the device must not end its life unnoticed. Nor may threads meet a barrier. */
static void look_at_locals(const DeviceProgram *program, const Function *function, const Node *node,
                           Standing *standing)
{
    const Node *body = function->node->function.body;
    const Symbol *symbol = node->kind == NODE_INIT_DECLARATOR ? node->symbol : NULL;
    if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->storage == STORAGE_AUTOMATIC &&
        variable_matters(&program->data, symbol, true)) {
        lower(&standing->role, node->parent->parent == body ? ROLE_KEEPER : ROLE_UNAWARE);
        add_mortal(function, symbol, standing);
    }
    if ((node->kind == NODE_CALL && calls_family(node, "alloca")) ||
        (symbol && symbol->has_cleanup) ||
        (node->kind == NODE_COMPOUND_LITERAL &&
         matters_to_device(&program->data, targets_of_lvalue(program->world, node), NULL, true) &&
         (node->type->kind == TYPE_ARRAY || consumer_of(node)->kind == NODE_ADDRESS)) ||
        is_directive(node))
        standing->role = ROLE_UNAWARE;
    FOR_EACH_CHILD(child, node)
        look_at_locals(program, function, child, standing);
}

static Standing first_standing(const DeviceProgram *program, const Function *function)
{
    Standing standing = {.role = ROLE_KEEPER, .varies = function_varies(function)};
    if (!function->file->is_translated ||
        (standing.varies &&
         !(holds_region(program, function->node) && varies_by_whole_statements(function))) ||
        map_get(&program->device_functions, function) ||
        why_function_is_fixed(function->file, function->node) ||
        unit_uses_our_names(function->file->unit, function->node))
        return (Standing){.role = ROLE_UNAWARE};
    if (function->has_unseen_callers || function->is_recursive || !function->callers.count ||
        standing.varies)
        standing.role = ROLE_OWNER;
    FOR_EACH(const Call *const, call, function->callers)
        if (!callee_of((*call)->node) ||
            function_of(program->world, callee_of((*call)->node)) != function)
            standing.role = ROLE_OWNER;
    FOR_EACH(const Symbol *const, parameter, function->parameters)
        if (*parameter && variable_matters(&program->data, *parameter, true))
            add_mortal(function, *parameter, &standing);
    look_at_locals(program, function, function->node->function.body, &standing);
    if (standing.role == ROLE_OWNER && !map_get(&program->data.region_holders, function))
        standing.role = ROLE_UNAWARE;
    if (standing.varies)
        standing.mortals.count = 0;
    return standing;
}

static void keep_results(const Placer *placer, const Function *function)
{
    const Standing *standing = &placer->standings[function->number];
    Sites *sites = map_get(&placer->program->sites_of_file, function->file);
    if (!sites || standing->role == ROLE_UNAWARE)
        return;
    FOR_EACH(const Barrier, barrier, standing->barriers)
        VEC_PUSH(function->file->arena, sites->device->barriers, *barrier);
}

/* A function that turns out to need a lower role changes what its callers and callees need, so all
 * is placed again. Roles only fall. */
void place_barriers(DeviceProgram *program)
{
    const World *world = program->world;
    Placer placer = {program, ARENA_ARRAY(world->arena, Standing, world->functions.count),
                     .has_demoted = true};
    FOR_EACH(Function *const, function, world->functions)
        placer.standings[(*function)->number] = first_standing(program, *function);
    while (placer.has_demoted) {
        placer.has_demoted = false;
        placer.keepers = (Map){0};
        FOR_EACH(Function *const, function, world->functions) {
            Standing *standing = &placer.standings[(*function)->number];
            standing->barriers.count = 0;
            standing->at_entry = HAS_NOTHING;
            if (standing->role == ROLE_KEEPER)
                map_set(world->arena, &placer.keepers, *function, *function);
        }
        FOR_EACH(Function *const, function, world->functions)
            place_in_function(&placer, *function);
    }
    FOR_EACH(Function *const, function, world->functions)
        keep_results(&placer, *function);
    FOR_EACH(Site *const, site, program->regions) {
        const Function *function = function_at(world, (*site)->loop->function);
        const Standing *standing = &placer.standings[function->number];
        Offload *offload = (*site)->offloaded.offload;
        if (standing->varies)
            offload->keeping = function_settings(function->file, (*site)->loop);
        offload->leaves_data = standing->role != ROLE_UNAWARE && !offload->keeping.problem;
    }
}
