#include "lexer/directives/pragma.h"

#include "lexer/macros/expand.h"
#include "lexer/macros/influence.h"
#include "lexer/openacc.h"

#include <string.h>

/* The bytes between the quotes, whatever the prefix. */
static Text destringize(Arena *arena, const Name *string)
{
    Text text = text_new(arena);
    const char *end = string->text + string->length - 1;
    for (const char *at = strchr(string->text, '"') + 1; at < end; at++) {
        at += at[0] == '\\' && (at[1] == '\\' || at[1] == '"');
        text_add_char(&text, *at);
    }
    return text;
}

const Name *pushed_or_popped_name(Preprocessor *pp, TokenSlice words)
{
    if ((!token_is_word(words, 0, "push_macro") && !token_is_word(words, 0, "pop_macro")) ||
        token_kind_at(words, 2) != TOKEN_STRING)
        return NULL;
    const Text name = destringize(pp->arena, words.items[2].text);
    pp->steps += name.length;
    return intern(&pp->context->names, name.bytes, name.length);
}

static bool is_gcc_pragma(TokenSlice words, const char *name)
{
    return (token_is_word(words, 0, "GCC") || token_is_word(words, 0, "clang")) &&
           token_is_word(words, 1, name);
}

static bool steer_preprocessor(Preprocessor *pp, TokenSlice words, Span span)
{
    Inclusion *inclusion = current_inclusion(pp);
    const Name *name = pushed_or_popped_name(pp, words);
    if (name && token_is_word(words, 0, "push_macro"))
        save_binding(pp, macro_slot(pp->macros, name));
    else if (name)
        restore_binding(pp, macro_slot(pp->macros, name));
    else if (token_is_word(words, 0, "once"))
        inclusion->file->is_read_once = true;
    else if (is_gcc_pragma(words, "system_header"))
        inclusion->origin = pp->inclusions.count > 1 ? ORIGIN_SYSTEM : inclusion->origin;
    else if (is_gcc_pragma(words, "error") && words.count > 2 && !pp->out->has_missing_header)
        diag_error(pp->diags, span, "#pragma GCC error %s", words.items[2].text->text);
    else
        return is_gcc_pragma(words, "poison") || is_gcc_pragma(words, "dependency") ||
               is_gcc_pragma(words, "warning");
    return true;
}

/* How many leading words name the pragma. Macros are expanded in what follows them. */
static size_t unexpanded_count(TokenSlice words)
{
    if (is_gcc_pragma(words, "unroll"))
        return 2;
    const bool expands = words.count && is_one_of(words.items[0].text->text,
                                                  "omp acc message redefine_extname unroll");
    return expands ? 1 : words.count;
}

static void keep_words(Preprocessor *pp, const Token *pragma, TokenSlice words)
{
    NameTable *table = &pp->out->openacc_words;
    const Span span = pp->invocation.is_open ? pp->invocation.name.span : pragma->span;
    const PragmaWords entry = {span.begin, words, name_table_get(table, pragma->text)};
    name_table_set(pp->arena, table, pragma->text, arena_copy(pp->arena, &entry, sizeof entry));
}

Token obey_pragma(Preprocessor *pp, TokenSlice words, Span span)
{
    if (steer_preprocessor(pp, words, span))
        return (Token){.kind = TOKEN_NONE};
    const size_t kept = unexpanded_count(words);
    TokenVec expanded = take_buffer(pp);
    for (size_t i = 0; i < kept; i++)
        VEC_PUSH(pp->arena, expanded, words.items[i]);
    expand_list(pp, tokens_from(words, kept), &expanded);
    FOR_EACH(const Token, token, expanded)
        spend_steps(pp, token->text->length, span);

    text_truncate(&pp->scratch, 0);
    if (!has_failed(pp))
        tokens_spell(&pp->scratch, tokens_of(&expanded));
    const Token pragma = make_token(pp, TOKEN_PRAGMA, pp->scratch.bytes, span);
    if (is_openacc_pragma(&pragma))
        keep_words(pp, &pragma, tokens_of(&expanded));
    else
        recycle_buffer(pp, expanded);
    return pragma;
}

Token pragma_from_string(Preprocessor *pp, TokenSlice operand, Span span)
{
    if (operand.count != 1 || operand.items[0].kind != TOKEN_STRING) {
        diag_error(pp->diags, span, "_Pragma takes one string literal");
        return (Token){.kind = TOKEN_NONE};
    }
    const Text text = destringize(pp->arena, operand.items[0].text);
    spend_steps(pp, text.length, span);
    TokenVec words = take_buffer(pp);
    scan_text(&pp->scanner, &text, span, &words);
    const Token pragma = obey_pragma(pp, tokens_of(&words), span);
    recycle_buffer(pp, words);
    return pragma;
}
