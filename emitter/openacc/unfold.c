#include "emitter/openacc/unfold.h"

#include "emitter/derive.h"
#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"
#include "lexer/openacc.h"

#include <string.h>

typedef struct {
    Context *context;
    const Preprocessed *input;
    Map pasted;     /* the headers that must be */
    Map expansions; /* from a Source to the Edits that expand its macros */
    Map quoted;
} Unfolder;

bool mentions_openacc_macro(const Preprocessed *input)
{
    FOR_EACH(const Include, include, input->includes)
        if (!include->is_system && strstr(include->header->bytes, "_OPENACC"))
            return true;
    return strstr(input->source->bytes, "_OPENACC") != NULL;
}

/* Goes before the text at `position`, which is on a line of its own. */
static const char *line_directive(const Unfolder *unfolder, const Source *source, Position position)
{
    const Preprocessed *input = unfolder->input;
    if (!input->observes_lines)
        return "";
    return format_string(unfolder->context->arena, "#line %u%s",
                         source == input->source ? presumed_line(input, position)
                                                 : source_line_number(source, position),
                         source_newline(source, position));
}

const Source *define_openacc_macro(Context *context, const Preprocessed *input)
{
    const Source *source = input->source;
    const Position top = prologue_position(source);
    const char *newline = source_newline(source, top);
    Edits edits = {0};
    edits_add(context->arena, &edits, (Span){top, top},
              format_string(context->arena, "#undef _OPENACC%s#define _OPENACC %s%s%s", newline,
                            OPENACC_VERSION " /* c2omp has translated the directives */", newline,
                            line_directive(&(Unfolder){context, .input = input}, source, top)));
    return derive_source(context, source, &edits, NULL);
}

/* Macros */

/* A macro that names itself would be expanded once more. Streams do, but only to themselves. */
static bool may_be_expanded(const Unfolder *unfolder, TokenSlice tokens)
{
    FOR_EACH(const Token, token, tokens)
        if (token->flags & TOKEN_NEVER_EXPANDS &&
            !is_one_of(token->text->text, "stdin stdout stderr")) {
            diag_error(&unfolder->context->diags, token->span,
                       "this macro makes an OpenACC directive, and cannot be expanded in place "
                       "since '%s' is defined in terms of itself",
                       token->text->text);
            return false;
        }
    return true;
}

static void add_pragma_operator(Text *out, const Preprocessed *input, const Token *pragma)
{
    Text words = text_new(out->arena);
    if (is_openacc_pragma(pragma))
        spell_with_constants(&words, openacc_words(input, pragma));
    else
        text_add(&words, pragma->text->text);
    text_add(out, "_Pragma(\"");
    for (const char *at = words.bytes; *at; at++)
        text_format(out, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
    text_add(out, "\")");
}

/* It takes as many lines as the invocation did. */
static const char *write_expansion(const Unfolder *unfolder, const Source *source,
                                   TokenSlice tokens)
{
    const Span span = tokens.items[0].span;
    Text text = text_new(unfolder->context->arena);
    for (size_t at = 0, end = 1; at < tokens.count; at = end++) {
        text_separate(&text, " ");
        if (tokens.items[at].kind == TOKEN_PRAGMA) {
            add_pragma_operator(&text, unfolder->input, &tokens.items[at]);
            continue;
        }
        while (end < tokens.count && tokens.items[end].kind != TOKEN_PRAGMA)
            end++;
        spell_with_constants(&text, tokens_between(tokens, at, end));
    }
    for (unsigned line = source_line_number(source, span.begin);
         line < source_line_number(source, span.end); line++)
        text_add(&text, source_newline(source, span.begin));
    if (is_word_byte(*source_bytes(source, span.end)))
        text_add_char(&text, ' ');
    return text.bytes;
}

static Edits *expansions_of(Unfolder *unfolder, const Source *source)
{
    Arena *arena = unfolder->context->arena;
    if (!map_get(&unfolder->expansions, source))
        map_set(arena, &unfolder->expansions, source, ARENA_NEW(arena, Edits));
    return map_get(&unfolder->expansions, source);
}

/* Gives the index after the invocation that the token belongs to. */
static size_t expand_invocation(Unfolder *unfolder, const Source *source, size_t at)
{
    const TokenSlice all = tokens_of(&unfolder->input->tokens);
    const Span span = all.items[at].span;
    size_t begin = at, end = at;
    while (begin > 0 && all.items[begin - 1].span.begin == span.begin)
        begin--;
    while (all.items[end].span.begin == span.begin)
        end++;
    const TokenSlice tokens = tokens_between(all, begin, end);
    Edits *edits = expansions_of(unfolder, source);
    if (tokens.count == 1)
        return end;
    if (edits->count && VEC_LAST(*edits).span.begin >= span.begin)
        diag_error(&unfolder->context->diags, span,
                   "a macro makes an OpenACC directive here, in a file that is included twice");
    else if (may_be_expanded(unfolder, tokens))
        edits_add(unfolder->context->arena, edits, span, write_expansion(unfolder, source, tokens));
    return end;
}

/* Headers */

static const Source *includer_of(const Unfolder *unfolder, const Include *include)
{
    return source_at(&unfolder->context->sources, include->span.begin);
}

static void paste(Unfolder *unfolder, const Source *header)
{
    if (header == unfolder->input->source || header->is_system ||
        map_get(&unfolder->pasted, header))
        return;
    map_set(unfolder->context->arena, &unfolder->pasted, header, header);
    FOR_EACH(const Include, include, unfolder->input->includes)
        if (include->header == header)
            paste(unfolder, includer_of(unfolder, include));
}

/* The way to a header from the main file. `folder` is the way to that of its includer. */
static const char *spelling_from_main(Arena *arena, const Include *include, const char *folder)
{
    if (include->is_beside_includer)
        return format_string(arena, "%s%s", folder, include->name);
    return format_string(arena, "%c%s", include->is_angled ? '<' : '"', include->name);
}

static const Source *unfold_file(Unfolder *unfolder, const Source *source, const char *folder,
                                 Span pragma_once, size_t *next);

static void paste_header(Unfolder *unfolder, const Include *include, const char *spelling,
                         size_t *next, Edits *edits)
{
    Arena *arena = unfolder->context->arena;
    const Source *includer = includer_of(unfolder, include);
    const char *newline = source_newline(includer, include->span.begin),
               *slash = strrchr(spelling, '/');
    const Span begin = {include->span.begin, include->span.begin},
               end = {include->span.end, include->span.end};
    const Source *text =
        unfold_file(unfolder, include->header,
                    arena_string(arena, spelling, slash ? (size_t)(slash + 1 - spelling) : 1),
                    include->pragma_once, next);
    edits_add(arena, edits, begin,
              format_string(arena, "/* Pasted in by c2omp, for the sake of its OpenACC: */%s%s",
                            newline,
                            line_directive(unfolder, include->header, include->header->base)));
    VEC_PUSH(arena, *edits, (Edit){include->span, text->bytes, text->size});
    map_set(arena, &unfolder->quoted, text->bytes, text);
    edits_add(arena, edits, end,
              format_string(arena, "%s%s/* The end of what was pasted in. */", newline,
                            line_directive(unfolder, includer, end.begin)));
}

/* `next` runs through the includes in the order in which they were met. */
static const Source *unfold_file(Unfolder *unfolder, const Source *source, const char *folder,
                                 Span pragma_once, size_t *next)
{
    Arena *arena = unfolder->context->arena;
    const Preprocessed *input = unfolder->input;
    const bool is_main = source == input->source;
    Edits edits = {0};
    if (!is_main && source->line_starts.items[0] > source->base)
        edits_add(arena, &edits, (Span){source->base, source->line_starts.items[0]}, "");
    if (pragma_once.begin)
        edits_add(arena, &edits, pragma_once, "");
    const size_t depth = is_main ? 1 : input->includes.items[*next - 1].depth + 1;
    while (*next < input->includes.count &&
           (is_main || input->includes.items[*next].depth >= depth)) {
        const Include *include = &input->includes.items[(*next)++];
        if (include->depth != depth || includer_of(unfolder, include) != source)
            continue;
        const char *spelling = spelling_from_main(arena, include, folder);
        if (map_get(&unfolder->pasted, include->header) && include->is_repeat)
            edits_add(arena, &edits, include->span, "/* That header is pasted in above. */");
        else if (map_get(&unfolder->pasted, include->header))
            paste_header(unfolder, include, spelling, next, &edits);
        else if (include->is_beside_includer && folder[1])
            edits_add(
                arena, &edits, include->span,
                format_string(arena, "#include %s%c", spelling, *spelling == '<' ? '>' : '"'));
    }
    const Edits *expansions = expansions_of(unfolder, source);
    FOR_EACH(const Edit, edit, *expansions)
        VEC_PUSH(arena, edits, *edit);
    if (is_main)
        renumber_arms_after(arena, input, &edits);
    edits_sort(&edits);
    return edits.count ? derive_source(unfolder->context, source, &edits, &unfolder->quoted)
                       : source;
}

const Source *unfold_openacc(Context *context, const Preprocessed *input)
{
    Unfolder unfolder = {context, .input = input};
    for (size_t at = 0; at < input->tokens.count && !context->diags.failed;) {
        const Token *token = &input->tokens.items[at++];
        if (!is_openacc_pragma(token))
            continue;
        const Source *source = source_at(&context->sources, token->span.begin);
        paste(&unfolder, source);
        at = expand_invocation(&unfolder, source, at - 1);
    }
    FOR_EACH(const Include, include, input->includes)
        if (is_openacc_header(include))
            paste(&unfolder, includer_of(&unfolder, include));
    size_t next = 0;
    return context->diags.failed ? NULL
                                 : unfold_file(&unfolder, input->source, "\"", (Span){0}, &next);
}
