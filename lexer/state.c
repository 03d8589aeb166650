#include "lexer/state.h"

#include "lexer/foreign.h"
#include "support/limits.h"

bool spend_steps(Preprocessor *pp, size_t steps, Span blame)
{
    pp->steps += steps;
    if (pp->steps > MAX_PREPROCESSOR_STEPS && !has_failed(pp))
        diag_error(pp->diags, blame, "preprocessing passes the limit of %d steps",
                   MAX_PREPROCESSOR_STEPS);
    return !has_failed(pp);
}

bool spend_copies(Preprocessor *pp, size_t tokens, Span blame)
{
    pp->invocation.copied_tokens += tokens;
    if (pp->invocation.copied_tokens > MAX_EXPANSION_TOKENS && !has_failed(pp))
        diag_error(pp->diags, blame, "macro expansion passes the limit of %d tokens",
                   MAX_EXPANSION_TOKENS);
    return spend_steps(pp, tokens, blame);
}

TokenVec take_buffer(Preprocessor *pp)
{
    return pp->spare_buffers.count ? pp->spare_buffers.items[--pp->spare_buffers.count]
                                   : (TokenVec){0};
}

void recycle_buffer(Preprocessor *pp, TokenVec buffer)
{
    buffer.count = 0;
    if (buffer.capacity)
        VEC_PUSH(pp->arena, pp->spare_buffers, buffer);
}

Token make_token(Preprocessor *pp, TokenKind kind, const char *text, Span span)
{
    const Name *spelling = intern_string(&pp->context->names, text);
    spend_steps(pp, spelling->length, span);
    return (Token){.kind = (uint16_t)kind, .span = span, .text = spelling};
}

void report_expected(Preprocessor *pp, TokenSlice tokens, size_t index, const char *wanted,
                     Span fallback)
{
    if (index >= tokens.count)
        diag_error(pp->diags, fallback, "expected %s", wanted);
    else if (!refuse_token(pp->diags, &tokens.items[index]))
        diag_error(pp->diags, tokens.items[index].span, "expected %s, not '%.40s'", wanted,
                   tokens.items[index].text->text);
}

Conditional *new_conditional(Preprocessor *pp, const Conditional *parent)
{
    Conditional *conditional = ARENA_NEW(pp->arena, Conditional);
    conditional->id = (uint32_t)pp->out->conditionals.count;
    conditional->parent = parent;
    conditional->may_vary = parent && parent->may_vary;
    conditional->tokens.begin = conditional->tokens.end = (TokenIndex)pp->out->tokens.count;
    VEC_PUSH(pp->arena, pp->out->conditionals, conditional);
    pp->steps += sizeof *conditional / 4; /* steps also bound the memory in use */
    return conditional;
}

void add_conditional_influence(Preprocessor *pp, Conditional *conditional,
                               const Conditional *influence)
{
    const bool is_repeated =
        conditional->influences.count && VEC_LAST(conditional->influences) == influence;
    if (influence != conditional && !is_repeated)
        VEC_PUSH(pp->arena, conditional->influences, influence);
    conditional->may_vary = true;
}
