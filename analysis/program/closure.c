#include "analysis/program/closure.h"

#include "analysis/program/hidden.h"
#include "analysis/program/libc.h"

typedef struct {
    const World *world;
    bool *is_reached; /* by number */
    FunctionVec pending;
    bool is_open;
} Search;

static bool has_startup_attribute(const Node *node)
{
    if (node->kind == NODE_ATTRIBUTE)
        return is_one_of(node->name->text, "constructor destructor used section interrupt");
    if (node->kind == NODE_BLOCK || node->kind == NODE_INITIALIZER_LIST)
        return false;
    FOR_EACH_CHILD(child, node)
        if (has_startup_attribute(child))
            return true;
    return false;
}

static bool is_main(const Symbol *symbol)
{
    return symbol->storage == STORAGE_EXTERNAL && name_is(symbol->name, "main");
}

bool is_entry_point(const World *world, const Symbol *symbol)
{
    const Linkage *linkage = linkage_of(world, symbol);
    /* The library calls the user's malloc() in place of its own. */
    if (is_main(symbol) || symbol->has_other_name || (linkage && linkage->is_in_library))
        return true;
    FOR_EACH(const Node *const, declaration, symbol->declarations)
        if (has_startup_attribute(*declaration))
            return true;
    return false;
}

bool is_libc_symbol(const World *world, const Analysis *file, const Symbol *symbol)
{
    const Linkage *linkage = linkage_of(world, symbol);
    if (linkage)
        return !linkage->is_defined &&
               (linkage->is_in_library ||
                (symbol->kind == SYMBOL_FUNCTION && is_libc_name(symbol->name)));
    if (!symbol->declarations.count)
        return !symbol->definition && is_libc_name(symbol->name);
    return !function_at(world, symbol->definition) &&
           is_in_libc_header(file->unit, symbol->declarations.items[0]);
}

static void reach(Search *search, const Function *function)
{
    if (!search->is_reached[function->number])
        VEC_PUSH(search->world->arena, search->pending, function);
    search->is_reached[function->number] = true;
}

static void follow_symbol(Search *search, const Analysis *file, const Symbol *symbol)
{
    const Linkage *linkage = linkage_of(search->world, symbol);
    if ((symbol->kind != SYMBOL_FUNCTION && !linkage) ||
        is_libc_symbol(search->world, file, symbol))
        return;
    const FunctionVec bodies = bodies_of(search->world, symbol);
    FOR_EACH(const Function *const, body, bodies)
        reach(search, *body);
    search->is_open |= symbol->has_other_name || !(linkage ? linkage->is_defined : bodies.count);
}

static void follow_names(Search *search, const Analysis *file, const Node *node)
{
    if (node->kind == NODE_IDENTIFIER && node->symbol)
        follow_symbol(search, file, node->symbol);
    /* Assembly with text in it can name anything. */
    if (node->kind == NODE_ASM)
        FOR_EACH_ITEM(piece, node->assembly.parts->string.pieces)
            search->is_open |= !name_is(piece->name, "\"\"");
    search->is_open |= node->kind == NODE_UNPARSED || (node->symbol && node->symbol->has_cleanup);
    FOR_EACH_CHILD(child, node)
        follow_names(search, file, child);
}

static void follow_file_scope(Search *search, const Analysis *file)
{
    const Unit *unit = file->unit;
    search->is_open |= unit->input->has_missing_header;
    FOR_EACH_ITEM(item, unit->root->unit.items)
        if (item->kind != NODE_FUNCTION && item->kind != NODE_DECLARATION)
            follow_names(search, file, item);
    FOR_EACH(Symbol *const, each, unit->symbols) {
        const Symbol *symbol = *each;
        if (!symbol->function && symbol->initializer)
            follow_names(search, file, symbol->initializer);
        if (!symbol->function && hidden_use(search->world, symbol) != HIDDEN_NOT)
            follow_symbol(search, file, symbol);
    }
}

bool is_program_closed(const World *world)
{
    Search search = {world, ARENA_ARRAY(world->arena, bool, world->functions.count), {0}, false};
    bool has_main = false;
    FOR_EACH(Function *const, function, world->functions) {
        has_main |= is_main((*function)->symbol) && !(*function)->symbol->has_other_name;
        if (is_entry_point(world, (*function)->symbol))
            reach(&search, *function);
    }
    if (!has_main || world->files.items[0]->options.has_unseen_files || hides_unseen_call(world))
        return false;
    FOR_EACH(Analysis *const, file, world->files)
        follow_file_scope(&search, *file);
    while (search.pending.count && !search.is_open) {
        const Function *function = search.pending.items[--search.pending.count];
        follow_names(&search, function->file, function->node);
    }
    return !search.is_open;
}
