#include "analysis/program/points_to.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/program/closure.h"
#include "analysis/program/hidden.h"
#include "analysis/program/pointers/tracer.h"
#include "ast/print.h"

#include <stdlib.h>

enum { BASE_STEPS = 2000000, STEPS_PER_TOKEN = 40 };

struct Targets {
    VEC(const Object *) objects; /* in order of number */
    bool has_unknown, has_escaped, are_starts;
};

struct PointsTo {
    Tracer tracer;
    Map answers; /* Targets, by their first Finding */
};

/* Nested functions share variables with their parents, and cleanups are calls that no node shows.
 */
static bool can_be_followed(const Unit *unit)
{
    FOR_EACH_ITEM(item, unit->root->unit.items)
        if (item->kind == NODE_UNPARSED)
            return false;
    FOR_EACH(Symbol *const, symbol, unit->symbols)
        if ((*symbol)->has_cleanup ||
            ((*symbol)->kind == SYMBOL_FUNCTION && (*symbol)->storage == STORAGE_AUTOMATIC))
            return false;
    return !unit->input->has_missing_header;
}

static void trace_roots(Tracer *t)
{
    const World *world = t->world;
    FOR_EACH(Function *const, function, world->functions) {
        const Symbol *symbol = (*function)->symbol;
        Object *object = object_new(&t->graph, (Object){.function = *function});
        t->functions[(*function)->number].object = object;
        if ((symbol->storage == STORAGE_EXTERNAL && !world->is_closed) ||
            is_entry_point(world, symbol) || hidden_use(world, symbol) >= HIDDEN_DISTURBED)
            set_include(&t->graph, object->address, t->graph.escaped);
    }
    FOR_EACH(Analysis *const, file, world->files) {
        t->file = *file;
        FOR_EACH_ITEM(item, t->file->unit->root->unit.items)
            if (item->kind == NODE_DECLARATION)
                trace_node(t, item);
    }
}

/* False if the budget ran out. */
static bool trace_all(Tracer *t, size_t budget)
{
    Graph *graph = &t->graph;
    size_t read = 0, followed = 0;
    trace_roots(t);
    while (graph->steps < budget) {
        if (read < t->unread.count) {
            t->instance = t->unread.items[read++];
            t->file = t->instance->function->file;
            trace_node(t, t->instance->function->node);
        } else if (followed < graph->discoveries.count) {
            follow_discovery(t, graph->discoveries.items[followed++]);
        } else if (graph->queue.count) {
            graph_propagate(graph, budget);
        } else {
            return true;
        }
    }
    return false;
}

static void add_call_target(Arena *arena, Call *call, const Function *target)
{
    FOR_EACH(const Function *, old, call->targets)
        if (*old == target)
            return;
    VEC_PUSH(arena, call->targets, target);
}

static void resolve_calls(const Tracer *t)
{
    World *world = t->world;
    FOR_EACH(CallSite *const, site, t->sites) {
        Call *call = map_get(&world->call_of_node, (*site)->node);
        FOR_EACH(const Function *const, target, (*site)->targets)
            add_call_target(world->arena, call, *target);
        call->has_unseen_target = call->may_call_back = !call->targets.count;
    }
    FOR_EACH(CallSite *const, site, t->sites) {
        Call *call = map_get(&world->call_of_node, (*site)->node);
        call->may_call_back = call->has_unseen_target |= (*site)->has_unseen_target;
    }
    FOR_EACH(Function *, function, world->functions)
        (*function)->has_unseen_callers = t->functions[(*function)->number].has_unseen_callers;
}

PointsTo *find_points_to(World *world)
{
    size_t budget = BASE_STEPS;
    FOR_EACH(Analysis *const, file, world->files) {
        if (!can_be_followed((*file)->unit))
            return NULL;
        budget += STEPS_PER_TOKEN * (*file)->unit->input->tokens.count;
    }
    PointsTo *points_to = ARENA_NEW(world->arena, PointsTo);
    Tracer *t = &points_to->tracer;
    *t = (Tracer){.world = world,
                  .arena = world->arena,
                  .graph = graph_new(world->arena),
                  .functions = ARENA_ARRAY(world->arena, FunctionFacts, world->functions.count)};
    if (!trace_all(t, budget))
        return NULL;
    resolve_calls(t);
    return points_to;
}

static int compare_objects(const void *first, const void *second)
{
    const Object *const *a = first, *const *b = second;
    return ((*a)->number > (*b)->number) - ((*a)->number < (*b)->number);
}

static Targets *join_findings(Arena *arena, const Finding *finding)
{
    Targets *targets = ARENA_NEW(arena, Targets);
    targets->are_starts = true;
    for (; finding; finding = finding->next)
        FOR_EACH(const Target, target, finding->set->targets) {
            VEC_PUSH(arena, targets->objects, target->object);
            targets->has_unknown |= target->object->number == 0;
            targets->has_escaped |= target->object->has_escaped;
            targets->are_starts &= !target->is_inside;
        }
    if (!targets->objects.count)
        return targets;
    const Object **objects = targets->objects.items;
    qsort(objects, targets->objects.count, sizeof(const Object *), compare_objects);
    size_t kept = 1;
    for (size_t i = 1; i < targets->objects.count; i++)
        if (objects[i] != objects[kept - 1])
            objects[kept++] = objects[i];
    targets->objects.count = kept;
    return targets;
}

/* Code that never runs has no targets, and we draw no conclusions from that. */
static const Targets *answer(const World *world, const Finding *finding)
{
    if (!finding)
        return NULL;
    const Targets *targets = map_get(&world->points_to->answers, finding);
    if (!targets) {
        targets = join_findings(world->arena, finding);
        map_set(world->arena, &world->points_to->answers, finding, targets);
    }
    return targets->objects.count ? targets : NULL;
}

const Targets *targets_of_pointer(const World *world, const Node *expression)
{
    if (!world->points_to || !expression)
        return NULL;
    return answer(world, map_get(&world->points_to->tracer.values, node_strip(expression)));
}

const Targets *targets_of_variable(const World *world, const Symbol *variable)
{
    if (!world->points_to || variable->has_other_name)
        return NULL;
    Tracer *t = &world->points_to->tracer;
    variable = linked_symbol(world, variable);
    /* Nothing points to it, or it would have an object by now. */
    if (!map_get(&t->variables, variable)) {
        const Object object = {.variable = variable,
                               .frame = variable->storage <= STORAGE_PARAMETER
                                            ? function_at(world, variable->function)
                                            : NULL,
                               .has_escaped = is_within_unseen_reach(world, variable)};
        note_finding(t, &t->variables, variable, object_new(&t->graph, object)->address);
    }
    return answer(world, map_get(&t->variables, variable));
}

const Targets *targets_of_lvalue(const World *world, const Node *lvalue)
{
    if (!world->points_to || !lvalue)
        return NULL;
    if (variable_of(lvalue))
        return targets_of_variable(world, variable_of(lvalue));
    return answer(world, map_get(&world->points_to->tracer.spots, node_strip(lvalue)));
}

bool targets_may_meet(const World *world, const Targets *a, const Targets *b)
{
    if (!world->points_to || !a || !b || (a->has_unknown && b->has_escaped) ||
        (b->has_unknown && a->has_escaped))
        return true;
    for (size_t i = 0, j = 0; i < a->objects.count && j < b->objects.count;) {
        const int order = compare_objects(&a->objects.items[i], &b->objects.items[j]);
        if (order == 0)
            return true;
        i += order < 0;
        j += order > 0;
    }
    return false;
}

bool targets_are_starts(const Targets *targets)
{
    return targets && targets->are_starts;
}

bool targets_are_allocated(const Targets *targets)
{
    if (!targets || targets->has_unknown)
        return false;
    FOR_EACH(const Object *const, object, targets->objects)
        if (!(*object)->allocation || calls_family((*object)->allocation, "alloca"))
            return false;
    return true;
}

size_t variables_among(const Targets *targets, const Symbol **variables, size_t most)
{
    size_t count = 0;
    for (size_t i = 0; targets && i < targets->objects.count && count < most; i++)
        if (targets->objects.items[i]->variable)
            variables[count++] = targets->objects.items[i]->variable;
    return count;
}

const Targets *targets_joined(Arena *arena, const Targets *a, const Targets *b)
{
    if (!a || !b)
        return NULL;
    Targets *both = ARENA_NEW(arena, Targets);
    both->has_unknown = a->has_unknown || b->has_unknown;
    both->has_escaped = a->has_escaped || b->has_escaped;
    for (size_t i = 0, j = 0; i < a->objects.count || j < b->objects.count;) {
        const int order = i == a->objects.count ? 1
                          : j == b->objects.count
                              ? -1
                              : compare_objects(&a->objects.items[i], &b->objects.items[j]);
        VEC_PUSH(arena, both->objects, order <= 0 ? a->objects.items[i] : b->objects.items[j]);
        i += order <= 0;
        j += order >= 0;
    }
    return both;
}

bool targets_are_locals_of(const World *world, const Targets *targets, const Map *functions)
{
    if (!world->points_to || !targets)
        return false;
    FOR_EACH(const Object *const, object, targets->objects)
        if (!(*object)->frame || !map_get(functions, (*object)->frame))
            return false;
    return true;
}

size_t targets_count(const Targets *targets)
{
    return targets ? targets->objects.count : 0;
}

TargetObject target_at(const Targets *targets, size_t index)
{
    const Object *object = targets->objects.items[index];
    return (TargetObject){object, object->variable, object->allocation, object->has_escaped};
}

static void dump_targets(Text *out, const World *world, const Targets *targets)
{
    FOR_EACH(const Object *const, each, targets->objects) {
        const Object *object = *each;
        text_add(out, each == targets->objects.items ? " " : ", ");
        if (object->variable || object->function)
            text_add(out,
                     (object->variable ? object->variable : object->function->symbol)->name->text);
        else if (object->origin)
            text_format(
                out, "#%u from line %u", (unsigned)object->number,
                source_locate(&world->files.items[0]->unit->context->sources, object->origin).line);
        else
            text_add(out, "whatever has escaped");
        if (object->number && object->has_escaped)
            text_add(out, " (escaped)");
    }
    text_add(out, targets->are_starts ? ", at the start\n" : "\n");
}

/* Each pointer that is loaded, once for each spelling in a function. */
static void dump_pointers(Text *out, const Function *function, const Node *node, Map *seen)
{
    const World *world = function->file->world;
    const Unit *unit = function->file->unit;
    const Targets *targets =
        node_is_expression(node) && node->type->kind == TYPE_POINTER &&
                (variable_of(node) || node->kind == NODE_MEMBER || node->kind == NODE_INDEX)
            ? targets_of_pointer(world, node)
            : NULL;
    const Name *spelling =
        targets ? intern_string(&unit->context->names, print_excerpt(unit, node_strip(node)))
                : NULL;
    if (spelling && !map_get(seen, spelling)) {
        map_set(world->arena, seen, spelling, node);
        text_format(out, "%s: %s ->", function->symbol->name->text, spelling->text);
        dump_targets(out, world, targets);
    }
    FOR_EACH_CHILD(child, node)
        dump_pointers(out, function, child, seen);
}

void dump_points_to(Text *out, const Analysis *file)
{
    text_add(out, file->world->points_to ? "\n" : "\npointers were not followed\n");
    FOR_EACH(Function *const, function, file->world->functions)
        if ((*function)->file == file)
            dump_pointers(out, *function, (*function)->node, &(Map){0});
}
