#include "lexer/preprocess.h"

#include "lexer/directives/include.h"
#include "lexer/directives/pragma.h"
#include "lexer/directives/reader.h"
#include "lexer/directives/requirement.h"
#include "lexer/foreign.h"
#include "lexer/macros/builtin.h"
#include "lexer/macros/expand.h"
#include "lexer/macros/influence.h"
#include "lexer/macros/predefined.h"

static Preprocessed *new_result(Context *context, const Source *source, Dialect dialect)
{
    Preprocessed *result = ARENA_NEW(context->arena, Preprocessed);
    result->source = source;
    result->dialect = dialect;
    VEC_PUSH(context->arena, result->conditionals, NULL);
    return result;
}

static void add_end(Context *context, Preprocessed *result)
{
    const Position end = result->source->base + result->source->size;
    const Token token = {.kind = TOKEN_END,
                         .flags = TOKEN_STARTS_LINE,
                         .span = {end, end},
                         .text = intern_string(&context->names, "")};
    VEC_PUSH(context->arena, result->tokens, token);
}

/* Reads a file to its end, with all that it includes. */
static void read_file(Preprocessor *pp, SourceFile *file, Origin origin)
{
    if (!file)
        return;
    file->was_read = true;
    reader_enter(pp, file, file->source->path, origin, 0);
    while (pp->inclusions.count && !has_failed(pp)) {
        expand_to_end_of_file(pp);
        reader_leave(pp);
    }
}

static void read_text(Preprocessor *pp, const char *title, Text text, Origin origin)
{
    if (has_failed(pp) || !text.length)
        return;
    Source *source = source_add(&pp->context->sources, title, text.bytes, text.length);
    source->is_system = origin == ORIGIN_COMPILER;
    read_file(pp, source_file_scan(&pp->scanner, source), origin);
}

static void list_stateful_directives(Preprocessor *pp)
{
    FOR_EACH(const Directive, directive, pp->main_file->directives) {
        const DirectiveKind kind = directive->kind;
        if (kind == DIRECTIVE_DEFINE || kind == DIRECTIVE_UNDEF || kind == DIRECTIVE_INCLUDE ||
            kind == DIRECTIVE_EMBED || kind == DIRECTIVE_LINE ||
            (kind == DIRECTIVE_PRAGMA && pushed_or_popped_name(pp, directive->operands)))
            VEC_PUSH(pp->arena, pp->out->stateful_directives, directive->span.begin);
    }
}

Preprocessed *preprocess(Context *context, const Source *source, const PreprocessOptions *options)
{
    Arena *arena = context->arena;
    Preprocessor pp = {.context = context,
                       .arena = arena,
                       .diags = &context->diags,
                       .out = new_result(context, source, options->dialect),
                       .macros = macro_table_new(context),
                       .scanner = scanner_new(context, options->dialect),
                       .scratch = text_new(arena)};
    pp.out->macros = pp.macros;
    pp.out->options = arena_copy(arena, options, sizeof *options);
    pp.out->observes_lines = options->keeps_line_numbers;
    pp.main_file = source_file_scan(&pp.scanner, source);
    if (!pp.main_file)
        return NULL;

    include_set_up(&pp, options);
    define_builtins(&pp);
    read_text(&pp, "<built-in>", predefined_macros(arena, options), ORIGIN_COMPILER);
    read_text(&pp, "<command line>", command_line_directives(arena, options), ORIGIN_COMMAND_LINE);
    if (pp.out->tokens.count)
        diag_error(pp.diags, pp.out->tokens.items[0].span,
                   "a file given to -imacros holds more than macros");
    read_text(&pp, "<command line>", include_directives(arena, &options->forced_includes),
              ORIGIN_COMMAND_LINE);
    read_file(&pp, pp.main_file, ORIGIN_USER);
    if (has_failed(&pp))
        return NULL;

    list_stateful_directives(&pp);
    settle_requirements(&pp);
    pp.out->observes_lines |= may_observe_lines(&pp);
    add_end(context, pp.out);
    return pp.out;
}

Preprocessed *tokenize(Context *context, const Source *source)
{
    Preprocessed *result = new_result(context, source, (Dialect){STANDARD_C17, true});
    result->macros = macro_table_new(context);
    Scanner scanner = scanner_new(context, result->dialect);
    if (!scan_source(&scanner, source, &result->tokens))
        return NULL;
    FOR_EACH(const Token, token, result->tokens)
        if (refuse_token(&context->diags, token))
            return NULL;
    add_end(context, result);
    return result;
}
