#include "analysis/program/pointers/graph.h"

enum { MAX_TARGETS = 48, MAX_CELLS = 128 };

static void enqueue(Graph *graph, Set *set)
{
    if (!set->is_queued)
        VEC_PUSH(graph->arena, graph->queue, set);
    set->is_queued = true;
}

static void escape(Graph *graph, Object *object)
{
    if (object->has_escaped)
        return;
    object->has_escaped = true;
    VEC_PUSH(graph->arena, graph->escaped->targets, (Target){object, true});
    enqueue(graph, graph->escaped);
}

static void add_target(Graph *graph, Set *set, Target target)
{
    graph->steps++;
    if (set == graph->escaped) {
        escape(graph, target.object);
        return;
    }
    graph->steps += set->targets.count / 8;
    FOR_EACH(const Target, old, set->targets)
        if (old->object == target.object && old->is_inside >= target.is_inside)
            return;
    if (set->targets.count >= MAX_TARGETS && target.object != graph->unknown) {
        escape(graph, target.object);
        add_target(graph, set, (Target){graph->unknown, true});
        return;
    }
    VEC_PUSH(graph->arena, set->targets, target);
    enqueue(graph, set);
}

Set *set_new(Graph *graph)
{
    return ARENA_NEW(graph->arena, Set);
}

Object *object_new(Graph *graph, Object description)
{
    Object *object = arena_copy(graph->arena, &description, sizeof description);
    object->number = graph->object_count++;
    object->address = set_new(graph);
    add_target(graph, object->address, (Target){object, .is_inside = object->number == 0});
    return object;
}

Graph graph_new(Arena *arena)
{
    Graph graph = {.arena = arena};
    graph.escaped = set_new(&graph);
    graph.unknown = object_new(&graph, (Object){.has_escaped = true});
    return graph;
}

void set_include(Graph *graph, Set *subset, Set *superset)
{
    if (!subset || !superset || subset == superset ||
        (subset->supersets.count && VEC_LAST(subset->supersets) == superset))
        return;
    VEC_PUSH(graph->arena, subset->supersets, superset);
    for (size_t i = 0; i < subset->passed_on; i++)
        add_target(graph, superset, subset->targets.items[i]);
}

Set *set_moved(Graph *graph, Set *set)
{
    if (set && !set->moved) {
        set->moved = set_new(graph);
        set->moved->moved = set->moved;
        for (size_t i = 0; i < set->passed_on; i++)
            add_target(graph, set->moved, (Target){set->targets.items[i].object, true});
    }
    return set ? set->moved : NULL;
}

/* Fields of different structs may lie over each other, after a cast. */
static bool fields_differ(const Field *a, const Field *b)
{
    return a && b && a != b && a->owner == b->owner;
}

static bool may_overlap(Part a, Part b)
{
    return (a.view == b.view || a.view == VIEW_BYTES || b.view == VIEW_BYTES) &&
           !fields_differ(a.outer, b.outer) && !fields_differ(a.inner, b.inner);
}

static Set *find_cell(Graph *graph, const CellVec *cells, Part part, bool is_stored)
{
    graph->steps += cells->count / 8;
    FOR_EACH(const Cell, cell, *cells)
        if (cell->is_stored == is_stored && cell->part.outer == part.outer &&
            cell->part.inner == part.inner && cell->part.view == part.view)
            return cell->set;
    return NULL;
}

/* What is stored in a part flows to the loads of each part that may overlap it. Loads and stores
 * have cells of their own, since overlapping is not transitive. */
static Set *cell_of(Graph *graph, Object *object, Part part, bool is_stored)
{
    if (object == graph->unknown)
        return is_stored ? graph->escaped : object->address;
    Set *set = find_cell(graph, &object->cells, part, is_stored);
    if (set)
        return set;
    if (object->cells.count >= MAX_CELLS && (part.outer || part.inner))
        return cell_of(graph, object, (Part){.view = part.view}, is_stored);
    set = set_new(graph);
    graph->steps += object->cells.count;
    FOR_EACH(const Cell, other, object->cells)
        if (other->is_stored != is_stored && may_overlap(part, other->part))
            set_include(graph, is_stored ? set : other->set, is_stored ? other->set : set);
    VEC_PUSH(graph->arena, object->cells, (Cell){part, is_stored, set});
    return set;
}

static void connect_access(Graph *graph, Cell access, Object *object)
{
    Set *cell = cell_of(graph, object, access.part, access.is_stored);
    set_include(graph, access.is_stored ? access.set : cell, access.is_stored ? cell : access.set);
}

static Set *access_through(Graph *graph, Set *address, Part part, bool is_stored)
{
    if (address->targets.count && address->targets.items[0].object->address == address)
        return cell_of(graph, address->targets.items[0].object, part, is_stored);
    Cell access = {part, is_stored, find_cell(graph, &address->accesses, part, is_stored)};
    if (access.set)
        return access.set;
    access.set = set_new(graph);
    VEC_PUSH(graph->arena, address->accesses, access);
    for (size_t i = 0; i < address->passed_on; i++)
        connect_access(graph, access, address->targets.items[i].object);
    return access.set;
}

Set *set_load(Graph *graph, Set *address, Part part)
{
    return address ? access_through(graph, address, part, false) : NULL;
}

void set_store(Graph *graph, Set *address, Part part, Set *value)
{
    if (address && value)
        set_include(graph, value, access_through(graph, address, part, true));
}

void set_call(Graph *graph, Set *callees, CallSite *site)
{
    if (!callees)
        return;
    VEC_PUSH(graph->arena, callees->calls, site);
    for (size_t i = 0; i < callees->passed_on; i++)
        VEC_PUSH(graph->arena, graph->discoveries,
                 (Discovery){callees->targets.items[i].object, site});
}

static void expose(Graph *graph, Object *object)
{
    if (object->function)
        VEC_PUSH(graph->arena, graph->discoveries, (Discovery){object, NULL});
    set_store(graph, object->address, (Part){0}, graph->unknown->address);
    set_include(graph, set_load(graph, object->address, (Part){0}), graph->escaped);
}

static void pass_on(Graph *graph, const Set *set, Target target)
{
    if (set == graph->escaped)
        expose(graph, target.object);
    for (size_t i = 0; i < set->supersets.count; i++)
        add_target(graph, set->supersets.items[i], target);
    if (set->moved && set->moved != set)
        add_target(graph, set->moved, (Target){target.object, true});
    FOR_EACH(const Cell, access, set->accesses)
        connect_access(graph, *access, target.object);
    FOR_EACH(CallSite *const, site, set->calls)
        VEC_PUSH(graph->arena, graph->discoveries, (Discovery){target.object, *site});
    graph->steps += set->accesses.count + set->calls.count;
}

void graph_propagate(Graph *graph, size_t step_limit)
{
    while (graph->queue.count && graph->steps < step_limit) {
        Set *set = graph->queue.items[--graph->queue.count];
        while (set->passed_on < set->targets.count)
            pass_on(graph, set, set->targets.items[set->passed_on++]);
        set->is_queued = false;
    }
}
