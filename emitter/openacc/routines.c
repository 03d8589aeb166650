#include "emitter/openacc/routines.h"

#include "emitter/prologue/shield.h"
#include "support/embedded.h"

#include <string.h>

/* Text between blank lines. C declares before it uses, so a paragraph defines exactly those of the
 * library's names that no earlier one has. */
typedef struct {
    const char *text;
    NameVec used;
    bool is_kept;
} Paragraph;

typedef struct {
    Arena *arena;
    const char *prefix;
    Names names;
    VEC(Paragraph *) paragraphs;
    NameTable definer; /* from a name to its Paragraph */
} Library;

const char *acc_library_prefix(const Prologue *prologue)
{
    return unused_prefix(prologue, "c2omp_acc");
}

/* The words outside comments that could be the library's. */
static NameVec find_names(Library *library, const char *at)
{
    NameVec names = {0};
    while (*at) {
        const char *comment_end = starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        size_t length = 0;
        while (is_word_byte(at[length]))
            length++;
        if (starts_with(at, "acc_") || starts_with(at, library->prefix))
            VEC_PUSH(library->arena, names, intern(&library->names, at, length));
        at = comment_end ? comment_end + 2 : at + (length ? length : 1);
    }
    return names;
}

static void add_paragraphs(Library *library, const char *template)
{
    Text code = text_new(library->arena);
    template_fill(&code, template, (Hole[]){{"HOLE_ACC", library->prefix}, {0}});
    for (const char *at = code.bytes; *at; at += strspn(at, "\n")) {
        const char *blank = strstr(at, "\n\n");
        const size_t length = blank ? (size_t)(blank + 1 - at) : strlen(at);
        Paragraph *paragraph = ARENA_NEW(library->arena, Paragraph);
        paragraph->text = arena_string(library->arena, at, length);
        paragraph->used = find_names(library, paragraph->text);
        FOR_EACH(const Name *const, name, paragraph->used)
            if (!name_table_get(&library->definer, *name))
                name_table_set(library->arena, &library->definer, *name, paragraph);
        VEC_PUSH(library->arena, library->paragraphs, paragraph);
        at += length;
    }
}

static void add_template(Library *library, const char *name)
{
    add_paragraphs(library, embedded_text(format_string(
                                library->arena, "emitter/templates/openacc/acc_%s.c", name)));
}

static Library read_library(const Prologue *prologue, bool is_for_device)
{
    /* Each uses only those before it. */
    static const char *const for_device[] = {
        "device_table",      "device_items", "device_entries", "device_regions",
        "device_directives", "device_code",  "device_choice",  "device_routines"};
    Arena *arena = prologue->arena;
    Library library = {arena, acc_library_prefix(prologue), .names = {.arena = arena}};
    const char *types = strstr(embedded_text("lexer/include/openacc.h"), "typedef");
    add_paragraphs(&library,
                   arena_string(arena, types, (size_t)(strstr(types, "/* Routines") - types)));
    if (is_for_device)
        for (size_t i = 0; i < COUNT_OF(for_device); i++)
            add_template(&library, for_device[i]);
    else
        add_template(&library, "host");
    add_template(&library, "common");
    return library;
}

static Paragraph *definer_of(const Library *library, const char *word)
{
    const Name *name = names_find(&library->names, word);
    return name ? name_table_get(&library->definer, name) : NULL;
}

static void keep(const Library *library, Paragraph *paragraph)
{
    if (!paragraph || paragraph->is_kept)
        return;
    paragraph->is_kept = true;
    FOR_EACH(const Name *const, name, paragraph->used)
        keep(library, name_table_get(&library->definer, *name));
}

bool is_from_system_header(const Unit *unit, const Symbol *symbol)
{
    FOR_EACH(const Node *const, declaration, symbol->declarations) {
        const Position at = unit_span(unit, *declaration).begin;
        if (source_at(&unit->context->sources, at)->is_system)
            return true;
    }
    return false;
}

/* A program need not know that OpenACC has a routine of the same name as something of its own. */
static bool is_users_own(const Unit *unit, const Name *word)
{
    const Name *name = names_find(&unit->context->names, word->text);
    FOR_EACH(Symbol *const, each, unit->symbols) {
        const Symbol *symbol = *each;
        if (symbol->name == name && !symbol->function &&
            (symbol->definition ||
             (symbol->kind != SYMBOL_FUNCTION && !is_from_system_header(unit, symbol))))
            return true;
    }
    return false;
}

static void keep_named(Library *library, const Unit *unit, const char *text)
{
    const NameVec names = find_names(library, text);
    FOR_EACH(const Name *const, name, names) {
        Paragraph *paragraph = name_table_get(&library->definer, *name);
        if (paragraph && !paragraph->is_kept && !is_users_own(unit, *name))
            keep(library, paragraph);
    }
}

/* The tree also has the names that come from macros and headers. */
static bool keep_used(Library *library, const Unit *unit, const Node *node)
{
    const Symbol *symbol =
        node->kind == NODE_IDENTIFIER || node->kind == NODE_TYPEDEF_NAME ? node->symbol : NULL;
    if (symbol && starts_with(symbol->name->text, "acc_") && !symbol->definition &&
        (symbol->is_implicit || is_from_system_header(unit, symbol))) {
        const char *name = symbol->name->text;
        Paragraph *paragraph = definer_of(library, name);
        if (!paragraph && symbol->kind == SYMBOL_FUNCTION) {
            diag_error(&unit->context->diags, unit_span(unit, node),
                       is_one_of(name, "acc_map_data acc_unmap_data")
                           ? "'%s' needs a device with memory of its own; use --target=gpu"
                           : "the OpenACC routine '%s' is not supported",
                       name);
            return false;
        }
        keep(library, paragraph);
    }
    FOR_EACH_CHILD(child, node)
        if (!keep_used(library, unit, child))
            return false;
    return true;
}

bool emit_acc_routines(Prologue *prologue, bool is_for_device, const Edits *edits)
{
    const Unit *unit = prologue->unit;
    Library library = read_library(prologue, is_for_device);
    FOR_EACH_ITEM(item, unit->root->unit.items) {
        const Position at = unit_span(unit, item).begin;
        if (at && !source_at(&unit->context->sources, at)->is_system &&
            !keep_used(&library, unit, item))
            return false;
    }
    keep_named(&library, unit, unit->input->source->bytes);
    FOR_EACH(const Edit, edit, *edits)
        keep_named(&library, unit, arena_string(library.arena, edit->bytes, edit->length));

    Text code = text_new(library.arena);
    FOR_EACH(Paragraph *const, paragraph, library.paragraphs)
        if ((*paragraph)->is_kept) {
            text_separate(&code, "\n");
            text_add(&code, (*paragraph)->text);
        }
    if (code.length) {
        text_separate(&prologue->text, "\n");
        add_shielded(&prologue->text, unit, code.bytes, code.bytes);
    }
    return true;
}
