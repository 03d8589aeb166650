#include "lexer/macros/substitute.h"

#include "lexer/macros/expand.h"
#include "lexer/macros/influence.h"

#include <string.h>

TokenSlice written_argument(const Preprocessor *pp, const Call *call, size_t index)
{
    const Argument *argument = &pp->arguments.items[call->first_argument + index];
    return tokens_between(tokens_of(&call->text), argument->begin, argument->end);
}

TokenSlice expanded_argument(Preprocessor *pp, Call *call, size_t index)
{
    Argument argument = pp->arguments.items[call->first_argument + index];
    if (!argument.is_expanded) {
        argument.expanded_begin = call->expanded.count;
        expand_list(pp, written_argument(pp, call, index), &call->expanded);
        argument.expanded_end = call->expanded.count;
        argument.is_expanded = true;
        pp->arguments.items[call->first_argument + index] = argument;
    }
    return tokens_between(tokens_of(&call->expanded), argument.expanded_begin,
                          argument.expanded_end);
}

void add_escaped(Text *out, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '"' || bytes[i] == '\\')
            text_add_char(out, '\\');
        text_add_char(out, bytes[i]);
    }
}

/* Replaces the tokens of `out` from `start` on by a string that spells them. */
static void stringize(Preprocessor *pp, const Call *call, TokenVec *out, size_t start)
{
    Token string = {.kind = TOKEN_STRING, .span = call->name.span};
    Text *text = &pp->scratch;
    text_truncate(text, 0);
    text_add_char(text, '"');
    bool in_escape = false;
    for (size_t at = start; at < out->count; at++) {
        const Token *token = &out->items[at];
        if (!spend_steps(pp, token->text->length, string.span))
            break;
        note_spelling_used(pp, token);
        string.flags |= token->flags & TOKEN_POSITIONAL;
        if (at > start && token->flags & TOKEN_FOLLOWS_SPACE)
            text_add_char(text, ' ');

        /* A backslash outside quotes stays single, so that \n gives "\n", unless it would then
         * take a quote with it. */
        const bool is_last = at + 1 == out->count;
        const bool is_backslash = name_is(token->text, "\\");
        if (is_backslash && (in_escape || (!is_last && token[1].text->text[0] != '"')))
            text_add_char(text, '\\');
        else
            add_escaped(text, token->text->text, token->text->length);
        in_escape = is_backslash && !in_escape && !is_last && token[1].text == token->text &&
                    !(token[1].flags & TOKEN_FOLLOWS_SPACE);
    }
    text_add_char(text, '"');
    string.text = intern(&pp->context->names, text->bytes, text->length);
    out->count = start;
    VEC_PUSH(pp->arena, *out, string);
}

/* Joins the token at `at` to the one before it. */
static void paste(Preprocessor *pp, const Call *call, TokenVec *out, size_t at)
{
    Token *left = &out->items[at - 1], *right = &out->items[at];
    if (!spend_steps(pp, left->text->length + right->text->length, call->name.span))
        return;
    note_spelling_used(pp, left);
    note_spelling_used(pp, right);
    Text *text = &pp->scratch;
    text_truncate(text, 0);
    text_add_bytes(text, left->text->text, left->text->length);
    text_add_bytes(text, right->text->text, right->text->length);

    TokenVec joined = take_buffer(pp);
    scan_text(&pp->scanner, text, call->name.span, &joined);
    if (joined.count == 1 && joined.items[0].kind != TOKEN_STRAY) {
        joined.items[0].flags = (left->flags | right->flags) & TOKEN_POSITIONAL;
        joined.items[0].flags |= left->flags & TOKEN_FOLLOWS_SPACE;
        *left = joined.items[0];
        memmove(right, right + 1, (--out->count - at) * sizeof *right);
    } else {
        diag_error(pp->diags, call->name.span, "pasting '%.40s' and '%.40s' does not give a token",
                   left->text->text, right->text->text);
    }
    recycle_buffer(pp, joined);
}

static int parameter_at(const Macro *macro, size_t at)
{
    return macro->is_function_like ? macro->parameter_at[at] : NOT_A_PARAMETER;
}

/* An empty argument leaves no token, but is still what ## pastes to (a placemarker, C11 6.10.3.3).
 * Only __VA_OPT__ can give tokens and have such a gap at one end as well. */
typedef struct {
    size_t next; /* where the body goes on */
    bool starts_with_gap, ends_with_gap;
    bool ends_with_space;
} Piece;

static Piece substitute_range(Preprocessor *pp, Call *call, size_t begin, size_t end,
                              TokenVec *out);

/* Adds what the operand at `at` of the body stands for. */
static Piece add_operand(Preprocessor *pp, Call *call, size_t at, bool as_written, TokenVec *out)
{
    const Macro *macro = call->macro;
    Token token = macro->body.items[at];
    if (token.kind == TOKEN_HASH && macro->is_function_like) {
        const size_t start = out->count;
        const Piece operand = add_operand(pp, call, at + 1, true, out);
        stringize(pp, call, out, start);
        return (Piece){.next = operand.next};
    }
    if (macro->is_variadic && token.text == pp->macros->va_opt) {
        const size_t close = find_closing_paren(macro->body, at + 1);
        Piece piece = {0};
        if (expanded_argument(pp, call, macro->parameter_count - 1).count)
            piece = substitute_range(pp, call, at + 2, close, out);
        piece.next = close + 1;
        return piece;
    }
    const int parameter = parameter_at(macro, at);
    if (parameter == NOT_A_PARAMETER) {
        token.flags &= TOKEN_FOLLOWS_SPACE;
        token.span = call->name.span;
        token.constant = call->constant;
        VEC_PUSH(pp->arena, *out, token);
        return (Piece){.next = at + 1};
    }
    const TokenSlice argument = as_written ? written_argument(pp, call, (size_t)parameter)
                                           : expanded_argument(pp, call, (size_t)parameter);
    if (spend_copies(pp, argument.count, call->name.span))
        FOR_EACH(const Token, item, argument)
            VEC_PUSH(pp->arena, *out, *item);
    return (Piece){.next = at + 1};
}

/* In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if the arguments are left out. */
static bool follows_optional_comma(const Macro *macro, size_t at)
{
    return macro->is_variadic && parameter_at(macro, at) == (int)macro->parameter_count - 1 &&
           macro->body.items[at - 2].kind == TOKEN_COMMA;
}

/* Adds the operand at `at` and all that ## joins to it. */
static Piece add_chain(Preprocessor *pp, Call *call, size_t at, TokenVec *out)
{
    const TokenSlice body = call->macro->body;
    const size_t first = out->count;
    Piece chain = add_operand(pp, call, at, token_kind_at(body, at + 1) == TOKEN_PASTE, out);
    while (token_kind_at(body, chain.next) == TOKEN_PASTE && !has_failed(pp)) {
        if (body.items[++chain.next].kind == TOKEN_PASTE)
            continue;
        const bool has_optional_comma = follows_optional_comma(call->macro, chain.next);
        const size_t start = out->count;
        const Piece right = add_operand(pp, call, chain.next, true, out);
        chain.next = right.next;
        if (has_optional_comma) {
            out->count -= call->omits_variadic && out->count > first;
        } else if (out->count > start) {
            if (start > first && !chain.ends_with_gap && !right.starts_with_gap)
                paste(pp, call, out, start);
            chain.ends_with_gap = right.ends_with_gap;
        }
    }
    return chain;
}

static Piece substitute_range(Preprocessor *pp, Call *call, size_t begin, size_t end, TokenVec *out)
{
    Piece range = {.next = begin};
    while (range.next < end && !has_failed(pp)) {
        const size_t at = range.next, start = out->count;
        const bool has_space =
            range.ends_with_space ||
            (at > begin && call->macro->body.items[at].flags & TOKEN_FOLLOWS_SPACE);
        range.next = add_chain(pp, call, at, out).next;
        range.ends_with_gap = out->count == start;
        range.starts_with_gap |= range.ends_with_gap && at == begin;

        /* Spacing matters to # alone. The space before a gap passes to what follows it. */
        range.ends_with_space = has_space && range.ends_with_gap;
        if (!range.ends_with_gap) {
            out->items[start].flags &= (uint16_t)~TOKEN_FOLLOWS_SPACE;
            out->items[start].flags |= has_space ? TOKEN_FOLLOWS_SPACE : 0;
        }
    }
    return range;
}

void substitute(Preprocessor *pp, Call *call, TokenVec *out)
{
    const size_t length = call->macro->body.count;
    if (spend_copies(pp, 1 + length, call->name.span))
        call->ends_with_space = substitute_range(pp, call, 0, length, out).ends_with_space;
}
