#include "matcher/kernel_file.h"

#include "lexer/marks.h"
#include "parser/parse.h"
#include "support/algorithms/spelling.h"
#include "support/embedded.h"
#include "support/system/file.h"

#include <string.h>

typedef struct {
    const char *element;
    const Context *context;
    const Unit *unit; /* NULL after an error */
} Reading;

struct KernelReadings {
    Arena *arena; /* that of the rules, which may outlive the file that asks for a reading */
    VEC(Reading) all;
};

const Node *kernel_invocation(const Node *call)
{
    if (call->kind == NODE_ASSIGN)
        call = call->assign.value;
    return call->kind == NODE_CALL && call->call.callee->kind == NODE_IDENTIFIER ? call : NULL;
}

StringVec kernel_elements(Arena *arena, const Rule *rule, const KernelFile *file)
{
    StringVec elements = {0};
    if (file->is_generic)
        elements = type_names(arena, rule->kernel.types ? rule->kernel.types : "double,float");
    if (!elements.count)
        VEC_PUSH(arena, elements, NULL);
    return elements;
}

/* The text */

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

/* The length of a `#define _GNU_SOURCE` or the like, up to any comment; else 0. Such a line has no
 * effect once the program has included a header, so it is the program that decides. */
static size_t feature_request_length(Arena *arena, const char *line)
{
    const char *at = skip_blanks(line);
    if (*at != '#' || !starts_with(at = skip_blanks(at + 1), "define"))
        return 0;
    const char *const name = skip_blanks(at + strlen("define"));
    for (at = name; is_word_byte(*at);)
        at++;
    return *name == '_' && ends_with(arena_string(arena, name, (size_t)(at - name)), "_SOURCE")
               ? strcspn(line, "/\r\n")
               : 0;
}

/* Every line keeps its number. */
static const char *fit_for_copying(Arena *arena, const Source *source)
{
    Text text = text_new(arena);
    for (unsigned number = 1; number <= source->line_starts.count; number++) {
        const Span line = source_line(source, number);
        const char *bytes = source_bytes(source, line.begin);
        const size_t dropped = feature_request_length(arena, bytes);
        text_add_bytes(&text, bytes + dropped, span_length(line) - dropped);
        if (span_length(line) || number < source->line_starts.count)
            text_add_char(&text, '\n');
    }
    for (char *mark = strstr(text.bytes, MARK_PREFIX); mark; mark = strstr(mark, MARK_PREFIX))
        *strchr(mark, ':') = ',';
    return text.bytes;
}

/* Parsing */

/* Reserved names are the compiler's business. */
static void check_declared(const Unit *unit, const Node *node)
{
    if (node->kind == NODE_IDENTIFIER && (!node->symbol || node->symbol->is_implicit) &&
        node->name->text[0] != '_' && is_own_text(unit, node))
        diag_error(&unit->context->diags, unit_span(unit, node), "'%s' is not declared",
                   node->name->text);
    FOR_EACH_CHILD(child, node)
        check_declared(unit, child);
}

/* The output must stand alone, wherever it is moved. */
static void check_includes(Context *own, const Preprocessed *input)
{
    FOR_EACH(const Position, directive, input->stateful_directives) {
        const char *word = skip_blanks(source_bytes(input->source, *directive) + 1);
        if (starts_with(word, "include") && *skip_blanks(word + strlen("include")) != '<')
            diag_error(&own->diags, (Span){*directive, *directive},
                       "a kernel is copied alone, so it may include only <system> headers");
    }
    if (input->has_missing_header)
        diag_error(&own->diags, (Span){input->source->base, input->source->base},
                   "the kernel includes a header that cannot be found");
}

const Unit *kernel_parse(Context *own, const KernelFile *file, const char *element,
                         PreprocessOptions options)
{
    PreprocessOptions all = {.dialect = options.dialect};
    FOR_EACH(const MacroOption, macro, options.macros)
        VEC_PUSH(own->arena, all.macros, *macro);
    if (element)
        VEC_PUSH(own->arena, all.macros,
                 (MacroOption){.text = format_string(own->arena, KERNEL_HOLE "=%s", element)});
    const Preprocessed *input = preprocess(
        own, source_add(&own->sources, file->path, file->text, strlen(file->text)), &all);
    if (input)
        check_includes(own, input);
    Unit *unit = own->diags.failed ? NULL : parse_unit(own, input);
    if (unit && resolve(unit))
        check_declared(unit, unit->root);
    return own->diags.failed ? NULL : unit;
}

/* The functions that a built-in kernel offers, with empty bodies. They are all that we ask about,
 * and the rest takes longer to parse than most programs do. */
static const char *outline(Arena *arena, const char *text)
{
    static const char offered[] = "\n__attribute__((__unused__))";
    Text heads = text_new(arena);
    for (const char *head = strstr(text, offered); head; head = strstr(head + 1, offered))
        text_format(&heads, "%.*s{}\n", (int)strcspn(head, "{"), head);
    return heads.bytes;
}

static Reading read_kernel(const KernelFile *file, const char *element)
{
    Arena *arena = file->readings->arena;
    element = file->is_generic ? element : NULL;
    FOR_EACH(const Reading, reading, file->readings->all)
        if (element == reading->element ||
            (element && reading->element && strcmp(element, reading->element) == 0))
            return *reading;
    element = element ? format_string(arena, "%s", element) : NULL;
    PreprocessOptions options = {.dialect = {STANDARD_C17, true}};
    VEC_PUSH(arena, options.macros, (MacroOption){.text = "_GNU_SOURCE"});
    Context *own = context_new(arena);
    const Unit *unit = NULL;
    if (file->is_builtin) {
        KernelFile heads = *file;
        heads.text = outline(arena, file->text);
        unit = *heads.text ? kernel_parse(context_new(arena), &heads, element, options) : NULL;
    }
    if (!unit) /* the heads may need the file's typedefs */
        unit = kernel_parse(own, file, element, options);
    VEC_PUSH(arena, file->readings->all, (Reading){element, own, unit});
    return VEC_LAST(file->readings->all);
}

const Type *kernel_element_type(const KernelFile *file, const char *element)
{
    if (type_named(element)->kind != TYPE_UNKNOWN)
        return type_named(element);
    const Unit *unit = read_kernel(file, element).unit;
    return unit ? unit_type_named(unit, element) : type_unknown();
}

static bool is_kernel_function(const Unit *unit, const Node *item)
{
    return item->kind == NODE_FUNCTION && item->symbol && is_own_text(unit, item);
}

static const Node *find_function(const Unit *unit, const Name *function)
{
    FOR_EACH_ITEM(item, unit->root->unit.items)
        if (is_kernel_function(unit, item) && name_is(item->symbol->name, function->text))
            return item;
    return NULL;
}

const KernelSignature *kernel_signature(Context *context, const KernelFile *file,
                                        const Name *function, const char *element)
{
    const Unit *unit = read_kernel(file, element).unit;
    const Node *definition = unit ? find_function(unit, function) : NULL;
    if (!definition)
        return NULL;
    const Type *type = definition->symbol->type;
    KernelSignature *signature = ARENA_NEW(context->arena, KernelSignature);
    signature->result = type->base;
    const Node *declarator = declarator_function(definition->function.declarator);
    const Node *written = declarator ? declarator->function_declarator.parameters : NULL;
    FOR_EACH(const Type *const, parameter, type->parameters) {
        const Symbol *symbol = written ? written->symbol : NULL;
        VEC_PUSH(context->arena, signature->parameters, *parameter);
        VEC_PUSH(context->arena, signature->names,
                 symbol && symbol->name ? intern_string(&context->names, symbol->name->text)
                                        : NULL);
        written = written ? written->next : NULL;
    }
    return signature;
}

/* Loading */

static void refuse_function(Context *context, const Rule *rule, const Unit *unit,
                            const Name *function)
{
    Suggestion suggestion = {.typed = function->text};
    FOR_EACH_ITEM(item, unit->root->unit.items)
        if (is_kernel_function(unit, item))
            suggestion_offer(&suggestion, item->symbol->name->text);
    diag_error(&context->diags, rule_text_span(context, &rule->kernel.call, 0),
               "'%s' defines no function '%s'%s", unit->input->source->path, function->text,
               suggestion.best
                   ? format_string(context->arena, "; did you mean '%s'?", suggestion.best)
                   : "");
}

static bool check_instance(Context *context, const Rule *rule, const KernelFile *file,
                           const Name *function, const char *element)
{
    const Reading reading = read_kernel(file, element);
    if (!reading.unit) {
        diag_error(
            &context->diags, (Span){rule->at, rule->at}, "its kernel '%s' has an error%s",
            file->path,
            rule->kernel.types && element
                ? format_string(context->arena, " with '%s' of 'types' for " KERNEL_HOLE, element)
                : "");
        if (!context->diags.last_was_dropped)
            text_add(&context->diags.text, reading.context->diags.text.bytes);
        return false;
    }
    const Node *definition = find_function(reading.unit, function);
    if (!definition) {
        refuse_function(context, rule, reading.unit, function);
        return false;
    }
    const bool is_callable =
        !definition->symbol->type->is_variadic && !definition->function.old_parameters;
    if (!is_callable)
        diag_error(&context->diags, rule_text_span(context, &rule->kernel.call, 0),
                   "'%s' needs a prototype with a fixed number of parameters", function->text);
    return is_callable;
}

static const char *path_beside(Arena *arena, const char *model, const char *name)
{
    const char *slash = *name == '/' ? NULL : strrchr(model, '/');
    return format_string(arena, "%.*s%s", slash ? (int)(slash + 1 - model) : 0, model, name);
}

static bool holds_word(const char *text, const char *word)
{
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if ((at == text || !is_word_byte(at[-1])) && !is_word_byte(at[strlen(word)]))
            return true;
    return false;
}

/* NULL if there is no text. */
static const KernelFile *kernel_file_new(Arena *arena, const char *path, const char *text,
                                         bool is_builtin)
{
    if (!text)
        return NULL;
    KernelFile *file = ARENA_NEW(arena, KernelFile);
    *file = (KernelFile){path, text, strstr(text, KERNEL_HOLE) != NULL, is_builtin,
                         ARENA_NEW(arena, KernelReadings)};
    file->readings->arena = arena;
    return file;
}

static const KernelFile *read_users_file(Context *context, const Rule *rule, const char *path)
{
    const Span blame = {rule->at, rule->at};
    const Source *source = context_read(context, path, blame);
    if (!source)
        return NULL;
    if (strlen(source->bytes) == source->size)
        return kernel_file_new(context->arena, path, fit_for_copying(context->arena, source),
                               false);
    diag_error(&context->diags, blame, "its kernel '%s' is not a text file", path);
    return NULL;
}

const KernelFile *kernel_file_load(Context *context, const Rule *rule, bool is_builtin_rule,
                                   const Name *function)
{
    Arena *arena = context->arena;
    const char *beside = path_beside(arena, rule->path, rule->kernel.file),
               *embedded = format_string(arena, "kernels/%s", rule->kernel.file);
    const KernelFile *builtin = kernel_file_new(arena, embedded, embedded_text(embedded), true),
                     *file = builtin;
    if (!is_builtin_rule && file_identity(arena, beside))
        file = read_users_file(context, rule, beside);
    else if (!builtin)
        diag_error(&context->diags, (Span){rule->at, rule->at},
                   "there is no file '%s', and '%s' is not one of the built-in kernels", beside,
                   rule->kernel.file);
    if (!file || is_builtin_rule)
        return file;
    /* The gemm.c beside a rule may well be the program that is to be translated. */
    if (builtin && !holds_word(file->text, function->text) &&
        holds_word(builtin->text, function->text))
        file = builtin;
    const StringVec elements = kernel_elements(arena, rule, file);
    for (size_t i = 0; i < (rule->kernel.types ? elements.count : 1); i++)
        if (!check_instance(context, rule, file, function, elements.items[i]))
            return NULL;
    if (rule->kernel.types && !file->is_generic)
        diag_warning(&context->diags, (Span){rule->at, rule->at},
                     "'types' has no effect, since '%s' has no " KERNEL_HOLE, file->path);
    return file;
}
