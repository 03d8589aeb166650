#include "analysis/program/calls.h"

#include "analysis/expression.h"
#include "analysis/program/closure.h"
#include "ast/print.h"

/* A vertex for each function, and a last one for all code that we do not see. */
typedef struct Vertex Vertex;
struct Vertex {
    Function *function;
    VEC(Vertex *) successors;
    size_t next;            /* the successor to look at next */
    size_t visited, lowest; /* Tarjan's numbers; 0 before the visit */
    bool is_on_stack, is_in_cycle;
};

typedef VEC(Vertex *) VertexVec;

typedef struct {
    Arena *arena;
    size_t clock;
    VertexVec path, stack;
    VertexVec finished; /* callees first */
} Walk;

static void enter(Walk *walk, Vertex *vertex)
{
    vertex->visited = vertex->lowest = ++walk->clock;
    vertex->is_on_stack = true;
    VEC_PUSH(walk->arena, walk->path, vertex);
    VEC_PUSH(walk->arena, walk->stack, vertex);
}

static void leave(Walk *walk, const Vertex *vertex)
{
    walk->path.count--;
    if (walk->path.count && vertex->lowest < VEC_LAST(walk->path)->lowest)
        VEC_LAST(walk->path)->lowest = vertex->lowest;
    if (vertex->lowest != vertex->visited)
        return;
    const bool has_company = VEC_LAST(walk->stack) != vertex;
    while (vertex->is_on_stack) {
        Vertex *member = walk->stack.items[--walk->stack.count];
        member->is_on_stack = false;
        member->is_in_cycle |= has_company;
        VEC_PUSH(walk->arena, walk->finished, member);
    }
}

/* Tarjan's strongly connected components, with no recursion: chains of calls can be long. */
static VertexVec find_cycles(Arena *arena, Vertex *vertices, size_t count)
{
    Walk walk = {.arena = arena};
    for (Vertex *root = vertices; root < vertices + count; root++) {
        if (!root->visited)
            enter(&walk, root);
        while (walk.path.count) {
            Vertex *vertex = VEC_LAST(walk.path);
            if (vertex->next == vertex->successors.count) {
                leave(&walk, vertex);
                continue;
            }
            Vertex *successor = vertex->successors.items[vertex->next++];
            vertex->is_in_cycle |= successor == vertex;
            if (!successor->visited)
                enter(&walk, successor);
            else if (successor->is_on_stack && successor->visited < vertex->lowest)
                vertex->lowest = successor->visited;
        }
    }
    return walk.finished;
}

static Vertex *seen_graph(Arena *arena, const World *world)
{
    Vertex *vertices = ARENA_ARRAY(arena, Vertex, world->functions.count + 1);
    FOR_EACH(Function *const, function, world->functions) {
        Vertex *vertex = &vertices[(*function)->number];
        vertex->function = *function;
        FOR_EACH(Call *, call, (*function)->calls)
            FOR_EACH(const Function *, target, (*call)->targets)
                VEC_PUSH(arena, vertex->successors, &vertices[(*target)->number]);
    }
    return vertices;
}

static void find_recursion(Arena *arena, const World *world)
{
    Vertex *vertices = seen_graph(arena, world), *unseen = vertices + world->functions.count;
    for (Vertex *vertex = vertices; vertex < unseen; vertex++) {
        const Function *function = vertex->function;
        if (function->has_unseen_callers && !name_is(function->symbol->name, "main"))
            VEC_PUSH(arena, unseen->successors, vertex);
        FOR_EACH(Call *const, call, function->calls)
            if ((*call)->may_call_back)
                VEC_PUSH(arena, vertex->successors, unseen);
    }
    find_cycles(arena, vertices, world->functions.count + 1);
    for (Vertex *vertex = vertices; vertex < unseen; vertex++)
        vertex->function->is_recursive = vertex->is_in_cycle;
}

static void put_callers_first(Arena *arena, World *world)
{
    const size_t count = world->functions.count;
    const VertexVec finished = find_cycles(arena, seen_graph(arena, world), count);
    for (size_t i = 0; i < finished.count; i++) {
        Function *function = finished.items[i]->function;
        function->number = count - 1 - i;
        world->functions.items[function->number] = function;
    }
}

static bool passes_function(const Node *call)
{
    FOR_EACH_ITEM(argument, call->call.arguments) {
        const Type *type = argument->type;
        if ((type->kind == TYPE_POINTER ? type->base : type)->kind == TYPE_FUNCTION)
            return true;
    }
    return false;
}

static void start_call(const World *world, Call *call)
{
    const Symbol *callee = callee_of(call->node);
    if (callee)
        call->targets = bodies_of(world, callee);
    call->has_unseen_target = !function_of(world, callee);
    const bool is_libc = callee && is_libc_symbol(world, call->caller->file, callee);
    call->may_call_back = is_libc ? passes_function(call->node) : call->has_unseen_target;
}

void start_call_graph(World *world)
{
    FOR_EACH(Function *, function, world->functions) {
        (*function)->has_unseen_callers = true;
        FOR_EACH(Call *, call, (*function)->calls)
            start_call(world, *call);
    }
}

void finish_call_graph(World *world)
{
    FOR_EACH(Function *, function, world->functions)
        FOR_EACH(Call *, call, (*function)->calls)
            FOR_EACH(const Function *, target, (*call)->targets)
                VEC_PUSH(world->arena, world->functions.items[(*target)->number]->callers, *call);
    Arena scratch = {0};
    find_recursion(&scratch, world);
    put_callers_first(&scratch, world);
    arena_free(&scratch);
}

static void dump_call(Text *out, const Call *call)
{
    text_format(out, "    %s:", print_excerpt(call->caller->file->unit, call->node));
    FOR_EACH(const Function *const, target, call->targets)
        text_format(out, " %s", (*target)->symbol->name->text);
    if (call->has_unseen_target)
        text_add(out, call->may_call_back ? " (unseen code)" : " (the library)");
    text_add_char(out, '\n');
}

void dump_calls(Text *out, const Analysis *file)
{
    text_format(out, "the program is %s\n", file->world->is_closed ? "closed" : "open");
    FOR_EACH(Function *const, each, file->world->functions) {
        const Function *function = *each;
        if (function->file != file)
            continue;
        text_format(out, "%s%s%s\n", function->symbol->name->text,
                    function->is_recursive ? ", recursive" : "",
                    function->has_unseen_callers ? ", with unseen callers" : "");
        FOR_EACH(Call *const, call, function->calls)
            dump_call(out, *call);
    }
}
