#include "lexer/macros/expand.h"

#include "lexer/directives/reader.h"
#include "lexer/directives/requirement.h"
#include "lexer/macros/builtin.h"
#include "lexer/macros/influence.h"
#include "lexer/macros/output.h"
#include "lexer/macros/substitute.h"
#include "support/limits.h"

enum { STEPS_PER_INVOCATION = 8 };

static void pop_frame(Preprocessor *pp)
{
    const Frame *frame = &pp->frames.items[--pp->frames.count];
    if (frame->macro)
        frame->macro->is_expanding = false;
    pp->owes_space |= frame->ends_with_space;
    recycle_buffer(pp, frame->buffer);
}

/* The frame to read from, or NULL for the file. A frame outlives the reading of its last token,
 * which may be the name of its own macro. */
static Frame *top_frame(Preprocessor *pp)
{
    for (; pp->frames.count; pop_frame(pp)) {
        Frame *frame = &VEC_LAST(pp->frames);
        if (frame->next < frame->tokens.count || frame->is_barrier)
            return frame;
    }
    return NULL;
}

static Token next_in_frame(Preprocessor *pp, Frame *frame)
{
    if (frame->next == frame->tokens.count || has_failed(pp))
        return (Token){.kind = TOKEN_END};
    Token token = frame->tokens.items[frame->next++];
    const MacroSlot *slot = token.kind == TOKEN_NAME ? macro_find(pp->macros, token.text) : NULL;
    if (slot && slot->is_expanding)
        token.flags |= TOKEN_NEVER_EXPANDS;
    return token;
}

static Token next_token(Preprocessor *pp)
{
    Token token;
    do {
        Frame *frame = top_frame(pp);
        token = frame ? next_in_frame(pp, frame) : reader_next(pp);
        if (!frame && pp->invocation.is_open && token.span.end)
            pp->invocation.name.span.end = token.span.end;
    } while (token.kind == TOKEN_NONE && pp->in_arguments);
    if (pp->owes_space)
        token.flags |= TOKEN_FOLLOWS_SPACE;
    pp->owes_space = false;
    return token;
}

static TokenKind peek_kind(Preprocessor *pp)
{
    const Frame *frame = top_frame(pp);
    return frame ? token_kind_at(frame->tokens, frame->next) : reader_peek(pp);
}

static void push_replacement(Preprocessor *pp, const Token *name, Frame frame)
{
    pp->owes_space = name->flags & TOKEN_FOLLOWS_SPACE;
    if (frame.macro)
        frame.macro->is_expanding = true;
    frame.tokens = tokens_of(&frame.buffer);
    VEC_PUSH(pp->arena, pp->frames, frame);
}

void expand_in_place_of(Preprocessor *pp, const Token *cause, TokenVec tokens)
{
    invocation_open(pp, cause);
    push_replacement(pp, cause, (Frame){.buffer = tokens});
}

static size_t argument_count(const Preprocessor *pp, const Call *call)
{
    return pp->arguments.count - call->first_argument;
}

/* Reads from the opening parenthesis to the closing one. */
static void read_arguments(Preprocessor *pp, Call *call)
{
    const Macro *macro = call->macro;
    size_t depth = 0, begin = call->text.count + 1;
    do {
        const Token token = next_token(pp);
        if (token.kind == TOKEN_END) {
            diag_error(pp->diags, call->name.span, "unterminated arguments of macro '%s'",
                       macro->name->text);
            return;
        }
        depth += token.kind == TOKEN_LEFT_PAREN;
        depth -= token.kind == TOKEN_RIGHT_PAREN;
        const bool takes_commas =
            macro->is_variadic && argument_count(pp, call) + 1 == macro->parameter_count;
        if (depth == 0 || (depth == 1 && token.kind == TOKEN_COMMA && !takes_commas)) {
            VEC_PUSH(pp->arena, pp->arguments, (Argument){.begin = begin, .end = call->text.count});
            begin = call->text.count + 1;
        }
        VEC_PUSH(pp->arena, call->text, token);
    } while (depth > 0);
}

static bool collect_arguments(Preprocessor *pp, Call *call)
{
    const bool was_in_arguments = pp->in_arguments;
    pp->in_arguments = true;
    read_arguments(pp, call);
    pp->in_arguments = was_in_arguments;
    if (!spend_copies(pp, call->text.count, call->name.span))
        return false;

    const Macro *macro = call->macro;
    const size_t given = argument_count(pp, call);
    const bool is_empty = VEC_LAST(pp->arguments).begin == VEC_LAST(pp->arguments).end;
    if (macro->is_variadic && given + 1 == macro->parameter_count) {
        VEC_PUSH(pp->arena, pp->arguments, (Argument){0});
        call->omits_variadic = true;
    } else if (given == 1 && is_empty && macro->parameter_count <= 1) {
        call->omits_variadic = macro->is_variadic && pp->out->dialect.is_gnu;
    } else if (given != macro->parameter_count) {
        const size_t wanted = macro->parameter_count - macro->is_variadic;
        diag_error(pp->diags, call->name.span,
                   "macro '%s' takes %s%zu argument%s, but is given %zu", macro->name->text,
                   macro->is_variadic ? "at least " : "", wanted, wanted == 1 ? "" : "s", given);
    }
    return !has_failed(pp);
}

static void invoke(Preprocessor *pp, MacroSlot *slot, const Token *name)
{
    invocation_open(pp, name);
    spend_steps(pp, STEPS_PER_INVOCATION, name->span);
    Call call = {.macro = slot->binding.macro,
                 .name = *name,
                 .text = take_buffer(pp),
                 .expanded = take_buffer(pp),
                 .first_argument = pp->arguments.count};
    VEC_PUSH(pp->arena, call.text, *name);
    if (!call.macro->is_function_like || collect_arguments(pp, &call)) {
        call.constant = note_expansion(pp, slot, tokens_of(&call.text));
        TokenVec replacement = take_buffer(pp);
        if (call.macro->builtin)
            replace_builtin(pp, &call, &replacement);
        else
            substitute(pp, &call, &replacement);
        push_replacement(
            pp, name,
            (Frame){.buffer = replacement, .macro = slot, .ends_with_space = call.ends_with_space});
    }
    pp->arguments.count = call.first_argument;
    recycle_buffer(pp, call.expanded);
    recycle_buffer(pp, call.text);
}

/* Turns `defined X` or `defined(X)` into 0 or 1, before X can be expanded. */
static void replace_defined(Preprocessor *pp, Token *token)
{
    Token operand = next_token(pp);
    const bool has_parens = operand.kind == TOKEN_LEFT_PAREN;
    if (has_parens)
        operand = next_token(pp);
    if (operand.kind != TOKEN_NAME || (has_parens && next_token(pp).kind != TOKEN_RIGHT_PAREN))
        diag_error(pp->diags, token->span, "expected one macro name after 'defined'");
    else
        *token =
            make_token(pp, TOKEN_NUMBER, test_defined(pp, operand.text) ? "1" : "0", token->span);
}

/* True if the token began an invocation, whose replacement is now the next thing to read. */
static bool try_to_expand(Preprocessor *pp, Token *token)
{
    if (token->kind != TOKEN_NAME || token->flags & TOKEN_NEVER_EXPANDS)
        return false;
    if (pp->in_condition && token->text == pp->macros->defined) {
        replace_defined(pp, token);
        return false;
    }
    if (pp->in_condition)
        note_tested_value(pp, token->text);
    MacroSlot *slot = macro_find(pp->macros, token->text);
    if (!slot)
        return false;
    const Macro *macro = slot->binding.macro;
    if (!macro || (macro->builtin && builtin_must_wait(pp, macro->builtin)) ||
        (macro->is_function_like && peek_kind(pp) != TOKEN_LEFT_PAREN)) {
        note_unexpanded_name(pp, slot, token);
        return false;
    }
    invoke(pp, slot, token);
    return true;
}

void expand_list(Preprocessor *pp, TokenSlice tokens, TokenVec *out)
{
    if (!tokens.count)
        return;
    if (pp->nesting == MAX_MACRO_NESTING) {
        diag_error(pp->diags, tokens.items[0].span,
                   "macro invocations are nested beyond the limit of %d", MAX_MACRO_NESTING);
        return;
    }
    const size_t outer_frames = pp->frames.count;
    VEC_PUSH(pp->arena, pp->frames, (Frame){.tokens = tokens, .is_barrier = true});
    pp->nesting++;
    for (Token token = next_token(pp); token.kind != TOKEN_END; token = next_token(pp))
        if (!try_to_expand(pp, &token))
            VEC_PUSH(pp->arena, *out, token);
    pp->nesting--;
    while (pp->frames.count > outer_frames)
        pop_frame(pp);
}

void expand_to_end_of_file(Preprocessor *pp)
{
    for (;;) {
        if (pp->invocation.is_open && !top_frame(pp))
            invocation_close(pp);
        Token token = next_token(pp);
        if (token.kind == TOKEN_END)
            return;
        if (token.kind != TOKEN_NONE && !try_to_expand(pp, &token))
            output_token(pp, token);
    }
}
