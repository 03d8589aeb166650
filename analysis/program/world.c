#include "analysis/program/world.h"

#include "analysis/program/calls.h"
#include "analysis/program/closure.h"
#include "analysis/program/hidden.h"
#include "analysis/program/libc.h"
#include "analysis/program/points_to.h"

static bool has_specifier(const Node *declaration, Keyword keyword)
{
    const Node *specifiers = declaration->kind == NODE_FUNCTION
                                 ? declaration->function.specifiers
                                 : declaration->declaration.specifiers;
    for (const Node *specifier = specifiers; specifier; specifier = specifier->next)
        if (specifier->kind == NODE_KEYWORD && specifier->keyword == keyword)
            return true;
    return false;
}

/* Headers define a fortified memcpy() or a quick atoi() in line, but they remain the library's. */
static bool is_library_definition(const Unit *unit, const Node *function)
{
    return is_in_libc_header(unit, function) && has_specifier(function, KEYWORD_INLINE);
}

static bool defines_variable(const Symbol *symbol)
{
    FOR_EACH(const Node *const, declaration, symbol->declarations)
        if (!has_specifier(*declaration, KEYWORD_EXTERN))
            return true;
    return symbol->initializer != NULL;
}

static Function *add_function(World *world, Analysis *file, const Node *node)
{
    Function *function = ARENA_NEW(world->arena, Function);
    *function = (Function){
        .number = world->functions.count, .file = file, .node = node, .symbol = node->symbol};
    const Node *declarator = declarator_function(node->function.declarator);
    FOR_EACH_ITEM(parameter, declarator->function_declarator.parameters)
        if (parameter->kind != NODE_VARIADIC &&
            (!node->symbol->type->has_prototype ||
             function->parameters.count < node->symbol->type->parameters.count))
            VEC_PUSH(world->arena, function->parameters, parameter->symbol);
    VEC_PUSH(world->arena, world->functions, function);
    map_set(world->arena, &world->function_of_node, node, function);
    return function;
}

/* `caller` is NULL at file scope. */
static void list_functions(World *world, Analysis *file, const Node *node, Function *caller)
{
    if (node->kind == NODE_FUNCTION) {
        if (is_library_definition(file->unit, node)) {
            if (node->symbol->storage == STORAGE_EXTERNAL && node->symbol->definition == node)
                node->symbol->definition = NULL;
            return;
        }
        caller = add_function(world, file, node);
    } else if (node->kind == NODE_DECLARATION && !caller) {
        return;
    } else if (node->kind == NODE_CALL && caller) {
        Call *call = ARENA_NEW(world->arena, Call);
        *call = (Call){.node = node, .caller = caller};
        VEC_PUSH(world->arena, caller->calls, call);
        map_set(world->arena, &world->call_of_node, node, call);
    }
    FOR_EACH_CHILD(child, node)
        list_functions(world, file, child, caller);
}

static void link_symbol(World *world, Symbol *symbol)
{
    Linkage *linkage = name_table_get(&world->external_symbols, symbol->name);
    if (!linkage) {
        linkage = ARENA_NEW(world->arena, Linkage);
        linkage->chosen = symbol;
        name_table_set(world->arena, &world->external_symbols, symbol->name, linkage);
    }
    VEC_PUSH(world->arena, linkage->symbols, symbol);

    const Function *body = symbol->definition ? function_at(world, symbol->definition) : NULL;
    if (body)
        VEC_PUSH(world->arena, linkage->definitions, body);
    const bool defines = symbol->kind == SYMBOL_FUNCTION ? body != NULL : defines_variable(symbol);
    if (defines && (!linkage->is_defined || symbol->initializer))
        linkage->chosen = symbol;
    linkage->is_defined |= defines;
}

/* An inline function in a header has a definition in each file that includes it. */
static bool are_copies(const Function *a, const Function *b)
{
    const TokenRange first = a->node->tokens, second = b->node->tokens;
    if (!has_specifier(a->node, KEYWORD_INLINE) ||
        first.end - first.begin != second.end - second.begin)
        return false;
    for (TokenIndex i = 0; first.begin + i < first.end; i++)
        if (a->file->unit->input->tokens.items[first.begin + i].text !=
            b->file->unit->input->tokens.items[second.begin + i].text)
            return false;
    return true;
}

static bool agrees(const Symbol *symbol, const Symbol *chosen)
{
    if (symbol->kind != chosen->kind || symbol->is_thread_local != chosen->is_thread_local)
        return false;
    /* Old programs call a void function without declaring it, and ignore the int. */
    if (symbol->is_implicit && chosen->type->kind == TYPE_FUNCTION &&
        chosen->type->base->kind == TYPE_VOID)
        return true;
    return symbol == chosen || same_linked_type(symbol->type, chosen->type);
}

static void note_mentions(Arena *arena, Map *mentioned, const Node *node)
{
    if (node->kind == NODE_IDENTIFIER && node->symbol && node->symbol->storage == STORAGE_EXTERNAL)
        map_set(arena, mentioned, node->symbol, node);
    FOR_EACH_CHILD(child, node)
        note_mentions(arena, mentioned, child);
}

/* A program may have a variable `time`, although another of its files includes <time.h>. The linker
 * never hears of a declaration that is not used. */
static void drop_idle_rivals(Linkage *linkage, const Map *mentioned)
{
    size_t kept = 0;
    FOR_EACH(Symbol *const, each, linkage->symbols) {
        Symbol *symbol = *each;
        const bool defines =
            symbol->kind == SYMBOL_FUNCTION ? symbol->definition != NULL : defines_variable(symbol);
        if (defines || map_get(mentioned, symbol) || agrees(symbol, linkage->chosen))
            linkage->symbols.items[kept++] = symbol;
    }
    linkage->symbols.count = kept;
}

static bool is_declared_by_library(const World *world, const Linkage *linkage)
{
    FOR_EACH(Symbol *const, symbol, linkage->symbols)
        FOR_EACH(const Node *, declaration, (*symbol)->declarations)
            if (is_in_libc_header(file_of(world, *declaration)->unit, *declaration))
                return true;
    return false;
}

/* What is doubtful in one file is so in all. The library's own declarations are beyond doubt. */
static void reconcile(const World *world, Linkage *linkage, const Map *mentioned)
{
    if (linkage->is_defined)
        drop_idle_rivals(linkage, mentioned);
    linkage->is_in_library = is_declared_by_library(world, linkage);
    if (linkage->is_in_library && !linkage->is_defined)
        return;
    bool is_doubtful = false;
    FOR_EACH(Symbol *const, symbol, linkage->symbols)
        is_doubtful |= (*symbol)->has_other_name || !agrees(*symbol, linkage->chosen);
    for (size_t i = 1; i < linkage->definitions.count; i++)
        is_doubtful |= !are_copies(linkage->definitions.items[0], linkage->definitions.items[i]);
    FOR_EACH(Symbol *const, symbol, linkage->symbols) {
        (*symbol)->has_other_name = is_doubtful;
        (*symbol)->is_defined_elsewhere = linkage->is_defined && *symbol != linkage->chosen;
    }
}

World *link_files(Arena *arena, Analysis *const *files, size_t count)
{
    World *world = ARENA_NEW(arena, World);
    world->arena = arena;
    Map mentioned = {0};
    for (size_t i = 0; i < count; i++) {
        files[i]->world = world;
        VEC_PUSH(arena, world->files, files[i]);
        list_functions(world, files[i], files[i]->unit->root, NULL);
        note_mentions(arena, &mentioned, files[i]->unit->root);
        FOR_EACH(Symbol *const, symbol, files[i]->unit->symbols)
            if ((*symbol)->storage == STORAGE_EXTERNAL)
                link_symbol(world, *symbol);
    }
    FOR_EACH(void *, linkage, world->external_symbols)
        if (*linkage)
            reconcile(world, *linkage, &mentioned);
    world->hidden = find_hidden(world);
    world->is_closed = is_program_closed(world);
    start_call_graph(world);
    world->points_to = find_points_to(world);
    finish_call_graph(world);
    return world;
}

const Linkage *linkage_of(const World *world, const Symbol *symbol)
{
    return symbol->storage == STORAGE_EXTERNAL
               ? name_table_get(&world->external_symbols, symbol->name)
               : NULL;
}

const Symbol *linked_symbol(const World *world, const Symbol *symbol)
{
    const Linkage *linkage = linkage_of(world, symbol);
    return linkage ? linkage->chosen : symbol;
}

static bool belongs_to(const Symbol *symbol, const Unit *unit)
{
    return symbol->id < unit->symbols.count && unit->symbols.items[symbol->id] == symbol;
}

const Symbol *symbol_in(const Analysis *file, const Symbol *symbol)
{
    if (belongs_to(symbol, file->unit))
        return symbol;
    const Linkage *linkage = linkage_of(file->world, symbol);
    if (linkage)
        FOR_EACH(Symbol *const, each, linkage->symbols)
            if (belongs_to(*each, file->unit))
                return *each;
    return NULL;
}

const Function *function_of(const World *world, const Symbol *symbol)
{
    /* A nested function works on the variables of the one around it. */
    if (!symbol || symbol->kind != SYMBOL_FUNCTION || symbol->has_other_name ||
        symbol->storage == STORAGE_AUTOMATIC)
        return NULL;
    const Function *own = function_at(world, symbol->definition);
    return own ? own : function_at(world, linked_symbol(world, symbol)->definition);
}

FunctionVec bodies_of(const World *world, const Symbol *symbol)
{
    const Linkage *linkage = linkage_of(world, symbol);
    if (linkage)
        return linkage->definitions;
    const Function *body = function_at(world, symbol->definition);
    return body ? (FunctionVec){arena_copy(world->arena, &body, sizeof body), 1, 1}
                : (FunctionVec){0};
}

const Function *function_at(const World *world, const Node *definition)
{
    return definition ? map_get(&world->function_of_node, definition) : NULL;
}

const Analysis *file_of(const World *world, const Node *node)
{
    while (node && node->parent)
        node = node->parent;
    FOR_EACH(Analysis *const, file, world->files)
        if ((*file)->unit->root == node)
            return *file;
    return NULL;
}

const Call *call_at(const World *world, const Node *call)
{
    return map_get(&world->call_of_node, call);
}
