#include "transform/guest/guest.h"

#include "analysis/program/world.h"
#include "lexer/macros/macro.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Unit *host, *kernel;
    Guest *guest;
    PreprocessOptions options; /* that make the headers read as they will in the host */
    bool hides;
} Fitter;

/* The same spelling in the other unit's context; NULL if it never occurs there. */
static const Name *name_in(const Unit *unit, const Name *name)
{
    return names_find(&unit->context->names, name->text);
}

static bool is_users(const Macro *macro)
{
    return macro && (macro->origin == ORIGIN_USER || macro->origin == ORIGIN_COMMAND_LINE);
}

static bool has_definition(const MacroSlot *slot, bool by_user)
{
    for (size_t i = 0; slot && i < slot->definitions.count; i++)
        if (is_users(slot->definitions.items[i]) == by_user)
            return true;
    return false;
}

/* Reading the kernel as the host's compiler will */

static void add_feature_macros(Fitter *fitter)
{
    FOR_EACH(void *const, each, fitter->host->input->macros->slots) {
        const MacroSlot *slot = *each;
        if (!slot || slot->name->text[0] != '_' || !ends_with(slot->name->text, "_SOURCE") ||
            !slot->binding.macro)
            continue;
        Text option = text_new(fitter->arena);
        text_format(&option, "%s=", slot->name->text);
        tokens_spell(&option, slot->binding.macro->body);
        VEC_PUSH(fitter->arena, fitter->options.macros, (MacroOption){.text = option.bytes});
    }
}

static const Unit *try_parsing(Fitter *fitter, const char *circumstance)
{
    Context *own = context_new(fitter->arena);
    const Unit *unit =
        kernel_parse(own, fitter->guest->file, fitter->guest->element, fitter->options);
    const char *message = own->diags.text.bytes;
    if (!unit)
        fitter->guest->problem = format_string(fitter->arena, "it does not compile %s: %.*s",
                                               circumstance, (int)strcspn(message, "\n"), message);
    return unit;
}

static bool declares_late(const Node *node)
{
    bool has_statement = node->kind == NODE_FOR;
    FOR_EACH_CHILD(child, node) {
        if (child->kind == NODE_DECLARATION ? has_statement : declares_late(child))
            return true;
        has_statement |= node->kind == NODE_BLOCK && child->kind != NODE_DECLARATION &&
                         child->kind != NODE_PRAGMA;
    }
    return false;
}

/* Between tokens there are only blanks and comments. */
static bool has_line_comment(const Source *source, const TokenVec *tokens)
{
    size_t next = 0;
    for (const char *at = source->bytes; *at; at++) {
        if (next < tokens->count && at == source_bytes(source, tokens->items[next].span.begin))
            at = source_bytes(source, tokens->items[next++].span.end - 1);
        else if (starts_with(at, "//"))
            return true;
        else if (starts_with(at, "/*"))
            at = strstr(at + 2, "*/") + 1;
    }
    return false;
}

static bool strays_from_c89(const Fitter *fitter)
{
    const Dialect dialect = fitter->host->input->dialect;
    if (dialect.standard != STANDARD_C89)
        return false;
    FOR_EACH_ITEM(item, fitter->kernel->root->unit.items)
        if (is_own_text(fitter->kernel, item) && declares_late(item))
            return true;
    return !dialect.is_gnu &&
           has_line_comment(fitter->kernel->input->source, &fitter->guest->definitions.tokens);
}

/* A limit that the program leaves in force would change the structs of the kernel's headers. */
static void reset_packing(Fitter *fitter)
{
    FOR_EACH(const Token, token, fitter->host->input->tokens)
        if (token->kind == TOKEN_PRAGMA && strstr(token->text->text, "pack")) {
            VEC_PUSH(fitter->arena, fitter->guest->directives, "#pragma pack()");
            return;
        }
}

/* Macros */

static void undefine_macro(Fitter *fitter, const MacroSlot *slot, bool is_mentioned)
{
    const Name *name = name_in(fitter->kernel, slot->name);
    const bool is_from_header =
        name && has_definition(macro_find(fitter->kernel->input->macros, name), false);
    const bool is_systems = slot->binding.macro && !is_users(slot->binding.macro);
    if (is_systems ? !is_mentioned || is_from_header : !name || !has_definition(slot, true))
        return;
    /* The header will not be read a second time. */
    if (is_mentioned && is_from_header && has_definition(slot, false))
        fitter->guest->problem =
            format_string(fitter->arena, "it uses '%s', which the program redefines", name->text);
    VEC_PUSH(fitter->arena, fitter->guest->directives,
             format_string(fitter->arena, "#undef %s", name->text));
}

/* Reserved names and NDEBUG are settings, which hold for the kernel too. */
static void undefine_macros(Fitter *fitter)
{
    Map mentioned = {0};
    FOR_EACH(const Token, token, fitter->guest->definitions.tokens) {
        const Name *name = token->kind == TOKEN_NAME ? name_in(fitter->host, token->text) : NULL;
        if (name)
            map_set(fitter->arena, &mentioned, name, name);
    }
    FOR_EACH(void *const, each, fitter->host->input->macros->slots) {
        const MacroSlot *slot = *each;
        if (slot && slot->name->text[0] != '_' && !name_is(slot->name, "NDEBUG"))
            undefine_macro(fitter, slot, map_get(&mentioned, slot->name));
    }
}

/* Names that both the program and the kernel's headers declare */

static bool is_system_text(const Unit *unit, const Node *node)
{
    const Source *source = source_at(&unit->context->sources, unit_span(unit, node).begin);
    return !source || source->is_system;
}

static bool is_at_file_scope(const Symbol *symbol)
{
    return symbol->name && symbol->declarations.count && symbol->storage != STORAGE_PARAMETER &&
           (!symbol->function || symbol->storage == STORAGE_EXTERNAL);
}

static bool is_programs_own(const Unit *host, const Symbol *symbol)
{
    FOR_EACH(const Node *const, declaration, symbol->declarations)
        if (is_system_text(host, *declaration))
            return false;
    return is_at_file_scope(symbol);
}

static void hide(Fitter *fitter, const Name *name)
{
    const char *other = format_string(fitter->arena, "c2omp_hidden_%s", name->text);
    VEC_PUSH(fitter->arena, fitter->guest->directives,
             format_string(fitter->arena, "#define %s %s", name->text, other));
    VEC_PUSH(fitter->arena, fitter->options.macros,
             (MacroOption){.text = format_string(fitter->arena, "%s=%s", name->text, other)});
    fitter->hides = true;
}

static bool uses(const Unit *kernel, const Node *node, const Symbol *symbol)
{
    FOR_EACH_CHILD(child, node)
        if (uses(kernel, child, symbol))
            return true;
    return node->kind == NODE_IDENTIFIER && node->symbol == symbol && is_own_text(kernel, node);
}

/* A kernel may itself declare something of the program's, so as to use it. */
static void settle_clash(Fitter *fitter, const Symbol *ours, const Symbol *theirs)
{
    const bool is_linked = theirs->kind == SYMBOL_FUNCTION || theirs->kind == SYMBOL_VARIABLE;
    const bool is_library = ours->storage == STORAGE_EXTERNAL && !ours->definition;
    const bool is_wanted = is_own_text(fitter->kernel, theirs->declarations.items[0]);
    if (is_linked && ours->kind == theirs->kind && (is_library || is_wanted) &&
        (same_linked_type(ours->type, theirs->type) || type_same(ours->type, theirs->type)))
        return;
    if (is_linked && uses(fitter->kernel, fitter->kernel->root, theirs))
        fitter->guest->problem =
            format_string(fitter->arena, "it uses '%s', and the program has another of its own",
                          ours->name->text);
    hide(fitter, theirs->name);
}

static void hide_symbols(Fitter *fitter)
{
    Map declared = {0};
    FOR_EACH(Symbol *const, theirs, fitter->kernel->symbols)
        if (is_at_file_scope(*theirs) &&
            !name_table_get(&fitter->guest->definitions.is_own, (*theirs)->name))
            map_set(fitter->arena, &declared, (*theirs)->name, *theirs);
    FOR_EACH(Symbol *const, ours, fitter->host->symbols) {
        const Name *name =
            is_programs_own(fitter->host, *ours) ? name_in(fitter->kernel, (*ours)->name) : NULL;
        if (name && map_get(&declared, name))
            settle_clash(fitter, *ours, map_get(&declared, name));
    }
}

static TypeDefinitions list_tags(Arena *arena, const Unit *unit, bool of_system)
{
    TypeDefinitions all = {0}, tags = {0};
    FOR_EACH_ITEM(item, unit->root->unit.items)
        if (is_system_text(unit, item) == of_system)
            find_type_definitions(arena, item, &all);
    FOR_EACH(const Node *const, type, all)
        if ((*type)->kind != NODE_ENUMERATOR)
            VEC_PUSH(arena, tags, *type);
    return tags;
}

static void hide_tags(Fitter *fitter)
{
    const TypeDefinitions theirs = list_tags(fitter->arena, fitter->kernel, true),
                          ours = list_tags(fitter->arena, fitter->host, false);
    FOR_EACH(const Node *const, tag, theirs)
        FOR_EACH(const Node *const, other, ours)
            if (name_is((*other)->name, (*tag)->name->text))
                hide(fitter, (*tag)->name);
}

static void fit(const Unit *host, Guest *guest)
{
    Fitter fitter = {host->context->arena, host, .guest = guest,
                     .options = {.dialect = host->input->dialect}};
    add_feature_macros(&fitter);
    fitter.kernel = try_parsing(&fitter, "with the program's -std and feature macros");
    if (!fitter.kernel)
        return;
    guest->definitions = find_definitions(fitter.kernel);
    guest->problem = guest->definitions.problem;
    if (strays_from_c89(&fitter))
        guest->problem = "it is not C89, as the program is";
    undefine_macros(&fitter);
    reset_packing(&fitter);
    hide_symbols(&fitter);
    hide_tags(&fitter);
    if (fitter.hides && !guest->problem)
        try_parsing(&fitter, "beside names of the program's that its headers declare too");
}

const Guest *guest_of(Guests *guests, const KernelFile *file, const char *element)
{
    Arena *arena = guests->host->context->arena;
    element = file->is_generic ? element : NULL;
    FOR_EACH(const Guest *const, guest, guests->all)
        if (strcmp((*guest)->file->text, file->text) == 0 &&
            (!element || strcmp((*guest)->element, element) == 0))
            return *guest;
    Guest *guest = ARENA_NEW(arena, Guest);
    *guest = (Guest){.file = file, .element = element};
    fit(guests->host, guest);
    VEC_PUSH(arena, guests->all, guest);
    return guest;
}

/* Types that can be written at the top of the file */

static const char *declare_exactly(Arena *arena, const Type *type, const char *declarator);

static const char *declare_function(Arena *arena, const Type *type, const char *declarator)
{
    Text parameters = text_new(arena);
    FOR_EACH(const Type *const, parameter, type->parameters) {
        const char *written = declare_exactly(arena, *parameter, "");
        if (!written)
            return NULL;
        text_separate(&parameters, ", ");
        text_add(&parameters, written);
    }
    if (!type->has_prototype || type->is_variadic)
        return NULL;
    return declare_exactly(arena, type->base,
                           format_string(arena, "(%s)(%s)", declarator,
                                         parameters.length ? parameters.bytes : "void"));
}

static const char *declare_exactly(Arena *arena, const Type *type, const char *declarator)
{
    const char *qualifier = type->qualifiers & QUALIFIER_CONST ? "const " : "";
    if (type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC))
        return NULL;
    if (type->kind == TYPE_FUNCTION)
        return declare_function(arena, type, declarator);
    if (type->kind == TYPE_POINTER)
        return declare_exactly(arena, type->base,
                               format_string(arena, "*%s%s", qualifier, declarator));
    const char *name = type->kind == TYPE_VOID ? "void" : type->name;
    if (!name || type->kind == TYPE_UNKNOWN || type->kind > TYPE_COMPLEX)
        return NULL;
    return format_string(arena, "%s%s%s%s", qualifier, name, *declarator ? " " : "", declarator);
}

const char *declare_plainly(Arena *arena, const Type *type, const char *name)
{
    const char *exact = declare_exactly(arena, type_unqualified(type), name);
    if (exact || type->kind != TYPE_POINTER || type->base->kind == TYPE_FUNCTION)
        return exact;
    const Type *element = innermost_element(type->base);
    return format_string(arena, "%svoid *%s", element->qualifiers & QUALIFIER_CONST ? "const " : "",
                         name);
}

static const char *signature_problem(Arena *arena, const KernelSignature *signature)
{
    if (!signature)
        return "it does not compile for this element type";
    bool is_plain = declare_plainly(arena, signature->result, "");
    FOR_EACH(const Type *const, parameter, signature->parameters)
        is_plain = is_plain && declare_plainly(arena, *parameter, "");
    return is_plain ? NULL : "it takes or gives something other than numbers and pointers";
}

const char *why_no_guest(Guests *guests, const CompiledRule *rule, const char *element)
{
    Context *context = guests->host->context;
    const KernelFile *file = rule->kernel_file;
    if (file->is_builtin)
        return NULL;
    const char *problem = signature_problem(
        context->arena,
        kernel_signature(context, file, kernel_invocation(rule->call)->call.callee->name, element));
    if (!problem)
        problem = guest_of(guests, file, element)->problem;
    return problem ? format_string(context->arena, "the kernel '%s' cannot be used here: %s",
                                   file->path, problem)
                   : NULL;
}
