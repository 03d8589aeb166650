#include "emitter/linked/linked.h"

#include "analysis/expression.h"
#include "emitter/device/lent.h"
#include "emitter/device/sections.h"
#include "emitter/linked/changes.h"
#include "emitter/text/lines.h"
#include "lexer/marks.h"

const char *helper_linked(Prologue *prologue)
{
    const char *device = helper_device(prologue), *pool = prologue_library(prologue, "pool");
    return prologue_template(prologue, "linked", "c2omp_linked",
                             (Hole[]){{"HOLE_DEVICE", device}, {"HOLE_POOL", pool}, {0}});
}

/* What is translated depends on the loop, so the name has its number. */
static const char *twin_name(const Prologue *prologue, const PointerWalk *walk,
                             const Function *function)
{
    size_t number = 0;
    while (walk->pool.file->loops.items[number] != walk->loop)
        number++;
    return prologue_local(prologue, format_string(prologue->arena, "c2omp_twin%zu_%s", number + 1,
                                                  function->symbol->name->text));
}

/* The function with a twin that the node calls, or NULL. */
static const Function *twin_called(const PointerWalk *walk, const Node *node)
{
    const Symbol *symbol = node->kind == NODE_CALL ? callee_of(node) : NULL;
    const Function *callee = symbol ? function_of(walk->pool.file->world, symbol) : NULL;
    return callee && map_get(&walk->has_twin, callee) ? callee : NULL;
}

static void find_changes(NodeChanges *changes, Prologue *prologue, const PointerWalk *walk,
                         const Node *node)
{
    if (node_is_unevaluated_sizeof(node))
        return;
    if (map_get(&walk->translated, node))
        change_to_argument(changes, node,
                           format_string(prologue->arena, "%s_at", helper_linked(prologue)));
    if (twin_called(walk, node))
        change_name(changes, node_strip(node->call.callee),
                    twin_name(prologue, walk, twin_called(walk, node)));
    FOR_EACH_CHILD(child, node)
        find_changes(changes, prologue, walk, child);
}

void edit_walk(Edits *edits, Prologue *prologue, const PointerWalk *walk, const Node *root)
{
    NodeChanges changes = {.unit = prologue->unit};
    find_changes(&changes, prologue, walk, root);
    edit_changes(edits, &changes, root);
}

/* Twins */

static Lines open_device_code(const Unit *unit, Position position)
{
    Lines lines = lines_like(unit, position);
    lines.margin = "";
    lines_add(&lines, MARK_BEGIN);
    lines_directive(&lines, "#ifdef _OPENMP\n#pragma omp declare target\n#endif");
    return lines;
}

static void close_device_code(Edits *edits, Lines *lines, Position position)
{
    lines_directive(lines, "#ifdef _OPENMP\n#pragma omp end declare target\n#endif");
    lines_add(lines, MARK_END);
    lines_break(lines, position);
    edits_add(lines->text.arena, edits, (Span){position, position}, lines->text.bytes);
}

static const Node *storage_class(const Node *function)
{
    FOR_EACH_ITEM(specifier, function->function.specifiers)
        if (specifier->kind == NODE_KEYWORD && is_one_of(specifier->name->text, "static extern"))
            return specifier;
    return NULL;
}

static void define_twin(Edits *edits, Prologue *prologue, const PointerWalk *walk,
                        const Function *function)
{
    const Node *node = function->node, *storage = storage_class(node);
    const Span bytes = unit_span(prologue->unit, node);
    NodeChanges changes = {.unit = prologue->unit};
    Edits inner = {0};
    edits_add(prologue->arena, &inner, (Span){bytes.begin, bytes.begin},
              storage ? "__attribute__((__unused__)) " : "__attribute__((__unused__)) static ");
    if (storage && name_is(storage->name, "extern"))
        change_name(&changes, storage, "static");
    change_name(&changes, declarator_name(node->function.declarator),
                twin_name(prologue, walk, function));
    find_changes(&changes, prologue, walk, node->function.body);
    edit_changes(&inner, &changes, node);
    shield_lent_parameters(&inner, prologue, function);
    edits_sort(&inner);

    Lines lines = open_device_code(prologue->unit, bytes.begin);
    lines_copy(&lines, bytes, &inner);
    close_device_code(edits, &lines, bytes.end);
}

/* Above the pragmas that speak of the function. */
static Position position_above(const Unit *unit, const Node *function)
{
    const Token *tokens = unit->input->tokens.items, *first = &tokens[function->tokens.begin];
    while (first > tokens && first[-1].kind == TOKEN_PRAGMA &&
           first[-1].conditional == first->conditional &&
           source_contains(unit->input->source, first[-1].span.begin))
        first--;
    return first->span.begin;
}

/* A twin stands below its function, which may be below one that calls it. */
static void declare_later_twins(Edits *edits, Prologue *prologue, const PointerWalk *walk,
                                const Node *user)
{
    const Position position = position_above(prologue->unit, user);
    const Function *caller = function_at(walk->pool.file->world, user);
    Lines lines = open_device_code(prologue->unit, position);
    const size_t empty = lines.text.length;
    FOR_EACH(const Function *const, twin, walk->twins) {
        if ((*twin)->node->tokens.begin <= user->tokens.begin)
            continue;
        bool is_called = false;
        FOR_EACH(Call *const, call, caller->calls)
            is_called |= twin_called(walk, (*call)->node) == *twin;
        if (is_called)
            lines_add(&lines, "static __typeof__(%s) %s;", (*twin)->symbol->name->text,
                      twin_name(prologue, walk, *twin));
    }
    if (lines.text.length > empty)
        close_device_code(edits, &lines, position);
}

void declare_twins(Edits *edits, Prologue *prologue, const PointerWalks *walks)
{
    FOR_EACH(const PointerWalk *const, walk, *walks) {
        declare_later_twins(edits, prologue, *walk, (*walk)->loop->function);
        FOR_EACH(const Function *const, twin, (*walk)->twins)
            declare_later_twins(edits, prologue, *walk, (*twin)->node);
    }
}

void edit_for_walks(Edits *edits, Prologue *prologue, const PointerWalks *walks)
{
    NodeChanges allocations = {.unit = prologue->unit};
    FOR_EACH(const PointerWalk *const, each, *walks) {
        const PointerWalk *walk = *each;
        FOR_EACH(const Function *const, twin, walk->twins)
            define_twin(edits, prologue, walk, *twin);
        FOR_EACH(const Node *const, call, walk->pool.calls)
            change_name(&allocations, node_strip((*call)->call.callee),
                        format_string(prologue->arena, "%s_%s", prologue_library(prologue, "pool"),
                                      callee_of(*call)->name->text));
    }
    if (walks->count)
        edit_changes(edits, &allocations, prologue->unit->root);
}
