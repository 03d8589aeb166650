#include "emitter/region/redirect.h"

#include "emitter/text/lines.h"
#include "lexer/marks.h"

static void add_redirect(Arena *arena, EditedCallees *callees, const Redirect *redirect)
{
    const Node *function = redirect->function->node;
    Redirects *known = map_get(&callees->redirects_of_function, function);
    if (!known) {
        known = ARENA_NEW(arena, Redirects);
        map_set(arena, &callees->redirects_of_function, function, known);
        VEC_PUSH(arena, callees->functions, function);
    }
    FOR_EACH(const Redirect *const, old, *known)
        if ((*old)->variable == redirect->variable)
            return;
    VEC_PUSH(arena, *known, redirect);
}

static void add_redirects(const Analysis *file, EditedCallees *callees, const Region *region)
{
    FOR_EACH(const HousedCopy, storage, region->storage)
        FOR_EACH(const Redirect, redirect, storage->redirects)
            if (redirect->function->file == file)
                add_redirect(file->arena, callees, redirect);
}

EditedCallees find_edited_callees(const Analysis *file, const Plan *const *plans, size_t count)
{
    EditedCallees callees = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t number = 0; number < plans[i]->sites->all.count; number++)
            if (plans[i]->choices[number].option->region)
                add_redirects(file, &callees, plans[i]->choices[number].option->region);
    return callees;
}

/* Static variables may share a name, so theirs also tells the file, and which of its namesakes. */
const char *redirect_pointer(Prologue *prologue, const Redirect *redirect)
{
    const Symbol *variable = redirect->variable;
    const Analysis *file = redirect->function->file;
    if (variable->storage == STORAGE_EXTERNAL)
        return prologue_thread_pointer(
            prologue, format_string(prologue->arena, "c2omp_own_%s", variable->name->text));
    size_t file_number = 0, namesakes = 0;
    while (file->world->files.items[file_number] != file)
        file_number++;
    for (uint32_t id = 0; id < variable->id; id++)
        namesakes += file->unit->symbols.items[id]->name == variable->name;
    return prologue_thread_pointer(prologue,
                                   format_string(prologue->arena, "c2omp_own%zu_%zu_%s",
                                                 file_number, namesakes, variable->name->text));
}

/* Another build may drop every use of the name. */
static void write_lookup(Lines *lines, Prologue *prologue, const Redirect *redirect)
{
    const char *name = redirect->variable->name->text,
               *pointer = redirect_pointer(prologue, redirect);
    if (redirect->naming == NAMING_SHADOW) {
        lines_add(lines,
                  "__typeof__(&%s[0]) c2omp_my_%s = %s ? %s : %s,\n    %s "
                  "__attribute__((__unused__)) = c2omp_my_%s;",
                  name, name, pointer, pointer, name, name, name);
        return;
    }
    lines_add(lines, "__typeof__(&%s) c2omp_my_%s __attribute__((__unused__)) = %s ? %s : &%s;",
              name, name, pointer, pointer, name);
    lines_directive(lines, "#define %s (*c2omp_my_%s)", name, name);
}

static void insert(Edits *edits, Lines *lines, Position position)
{
    if (!lines->text.length)
        return;
    lines_break(lines, position);
    edits_add(lines->text.arena, edits, (Span){position, position}, lines->text.bytes);
}

static Span span_of(const Unit *unit, TokenIndex token)
{
    return unit->input->tokens.items[token].span;
}

/* The lines that go after `declaration`, or at the top if that is NULL. */
static void insert_lookups(Edits *edits, Prologue *prologue, const Redirects *redirects,
                           const Node *body, const Node *declaration)
{
    const Unit *unit = prologue->unit;
    const Span before =
        span_of(unit, declaration ? declaration->tokens.end - 1 : body->tokens.begin);
    const Span model =
        span_of(unit, declaration ? declaration->tokens.begin : body->tokens.begin + 1);
    const Source *source = unit->input->source;
    Lines lines =
        lines_like(unit, source_contains(source, model.begin) ? model.begin : before.begin);
    lines.depth = !*lines.margin;
    FOR_EACH(const Redirect *const, redirect, *redirects)
        if ((*redirect)->declaration == declaration)
            write_lookup(&lines, prologue, *redirect);
    insert(edits, &lines, before.end);
}

void edit_callee(Edits *edits, Prologue *prologue, const Redirects *redirects)
{
    const Unit *unit = prologue->unit;
    const Node *body = redirects->items[0]->function->node->function.body;
    const Position start = span_of(unit, body->tokens.begin).begin;
    const Span closing = span_of(unit, body->tokens.end - 1);
    edits_add(prologue->arena, edits, (Span){start, start},
              MARK_PREFIX "uses the calling thread's own copies */ ");
    insert_lookups(edits, prologue, redirects, body, NULL);
    FOR_EACH_ITEM(item, body->block.items)
        if (item->kind == NODE_DECLARATION)
            insert_lookups(edits, prologue, redirects, body, item);

    Lines lines = lines_like(unit, closing.begin);
    FOR_EACH(const Redirect *const, redirect, *redirects)
        if ((*redirect)->naming == NAMING_MACRO)
            lines_directive(&lines, "#undef %s", (*redirect)->variable->name->text);
    insert(edits, &lines, closing.end);
}
