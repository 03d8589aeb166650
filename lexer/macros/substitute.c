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
    for (size_t at = start; at < out->count; at++) {
        const Token *token = &out->items[at];
        if (!spend_steps(pp, token->text->length, string.span))
            break;
        note_spelling_used(pp, token);
        string.flags |= token->flags & TOKEN_POSITIONAL;
        if (at > start && token->flags & TOKEN_FOLLOWS_SPACE)
            text_add_char(text, ' ');
        if (token->kind == TOKEN_STRAY && name_is(token->text, "\\") && at + 1 < out->count)
            text_add_char(text, '\\'); /* #x of \n is "\n" */
        else
            add_escaped(text, token->text->text, token->text->length);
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
        copy_spacing(&joined.items[0], left);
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

static void substitute_range(Preprocessor *pp, Call *call, size_t begin, size_t end, TokenVec *out);

/* Adds what the operand at `at` of the body stands for, and returns where the next one starts. */
static size_t add_operand(Preprocessor *pp, Call *call, size_t at, bool as_written, TokenVec *out)
{
    const Macro *macro = call->macro;
    Token token = macro->body.items[at];
    if (token.kind == TOKEN_HASH && macro->is_function_like) {
        const size_t start = out->count, next = add_operand(pp, call, at + 1, true, out);
        stringize(pp, call, out, start);
        return next;
    }
    if (macro->is_variadic && token.text == pp->macros->va_opt) {
        const size_t close = find_closing_paren(macro->body, at + 1);
        if (expanded_argument(pp, call, macro->parameter_count - 1).count)
            substitute_range(pp, call, at + 2, close, out);
        return close + 1;
    }
    const int parameter = parameter_at(macro, at);
    if (parameter == NOT_A_PARAMETER) {
        token.flags &= TOKEN_FOLLOWS_SPACE;
        token.span = call->name.span;
        token.constant = call->constant;
        VEC_PUSH(pp->arena, *out, token);
        return at + 1;
    }
    const TokenSlice argument = as_written ? written_argument(pp, call, (size_t)parameter)
                                           : expanded_argument(pp, call, (size_t)parameter);
    if (spend_copies(pp, argument.count, call->name.span))
        FOR_EACH(const Token, item, argument)
            VEC_PUSH(pp->arena, *out, *item);
    return at + 1;
}

/* In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if the arguments are left out. */
static bool follows_optional_comma(const Macro *macro, size_t at)
{
    return macro->is_variadic && parameter_at(macro, at) == (int)macro->parameter_count - 1 &&
           macro->body.items[at - 2].kind == TOKEN_COMMA;
}

static void substitute_range(Preprocessor *pp, Call *call, size_t begin, size_t end, TokenVec *out)
{
    const TokenSlice body = call->macro->body;
    size_t chain_start = out->count; /* of what the operands joined by ## have given so far */
    Token spacing = {0};
    for (size_t at = begin; at < end && !has_failed(pp);) {
        const bool is_pasted = body.items[at].kind == TOKEN_PASTE;
        while (body.items[at].kind == TOKEN_PASTE)
            at++;
        const size_t start = out->count;
        if (!is_pasted) {
            /* The space before an empty argument passes to what follows it. */
            spacing.flags = (chain_start == start ? spacing.flags : 0) | body.items[at].flags;
            chain_start = start;
        }
        const bool has_optional_comma = is_pasted && follows_optional_comma(call->macro, at);
        at =
            add_operand(pp, call, at, is_pasted || token_kind_at(body, at + 1) == TOKEN_PASTE, out);

        if (has_optional_comma)
            out->count -= call->omits_variadic && out->count > chain_start;
        else if (out->count > start && start > chain_start)
            paste(pp, call, out, start);
        else if (out->count > start)
            copy_spacing(&out->items[start], &spacing);
    }
}

void substitute(Preprocessor *pp, Call *call, TokenVec *out)
{
    if (spend_copies(pp, 1 + call->macro->body.count, call->name.span))
        substitute_range(pp, call, 0, call->macro->body.count, out);
}
