#include "lexer/macros/output.h"

#include "lexer/foreign.h"
#include "lexer/openacc.h"
#include "support/limits.h"

/* Long strings that macros repeat are work for every later pass, so their bytes count too. */
enum { BYTES_PER_STEP = 2, STEPS_PER_VARIATION = 8 };

void output_token(Preprocessor *pp, Token token)
{
    if (refuse_token(pp->diags, &token) ||
        !spend_steps(pp, 1 + token.text->length / BYTES_PER_STEP, token.span))
        return;
    if (pp->out->tokens.count == MAX_TOKENS) {
        diag_error(pp->diags, token.span, "the preprocessed file passes the limit of %d tokens",
                   MAX_TOKENS);
        return;
    }
    pp->out->has_openacc_pragma |= is_openacc_pragma(&token);
    const Conditional *conditional = current_conditional(pp);
    token.conditional = conditional ? conditional->id : 0;
    VEC_PUSH(pp->arena, pp->out->tokens, token);
}

void output_variation(Preprocessor *pp, VariationKind kind, const Conditional *conditional,
                      TokenSlice text)
{
    const Variation variation = {(TokenIndex)pp->out->tokens.count, kind, conditional, text.items,
                                 text.count};
    if (!spend_steps(pp, STEPS_PER_VARIATION, text.count ? text.items[0].span : (Span){0}))
        return;
    if (pp->invocation.is_open)
        VEC_PUSH(pp->arena, pp->invocation.variations, variation);
    else
        VEC_PUSH(pp->arena, pp->out->variations, variation);
}

void invocation_open(Preprocessor *pp, const Token *name)
{
    Invocation *invocation = &pp->invocation;
    if (invocation->is_open || pp->nesting)
        return;
    invocation->is_open = true;
    invocation->serial++;
    invocation->name = *name;
    invocation->first_token = pp->out->tokens.count;
    invocation->copied_tokens = 0;
    invocation->variations.count = 0;
}

static void place_variations(Preprocessor *pp, size_t at)
{
    const Invocation *invocation = &pp->invocation;
    if (!spend_steps(pp, STEPS_PER_VARIATION * invocation->variations.count, invocation->name.span))
        return;
    FOR_EACH(Variation, variation, invocation->variations) {
        variation->at = (TokenIndex)at;
        VEC_PUSH(pp->arena, pp->out->variations, *variation);
    }
}

void invocation_close(Preprocessor *pp)
{
    Invocation *invocation = &pp->invocation;
    const Token *name = &invocation->name;
    invocation->is_open = false;
    place_variations(pp, invocation->first_token);

    size_t depth = 0;
    for (size_t at = invocation->first_token; at < pp->out->tokens.count; at++) {
        Token *token = &pp->out->tokens.items[at];
        token->span = name->span;
        token->flags &= (uint16_t)~TOKEN_STARTS_LINE;
        token->flags |= TOKEN_FROM_MACRO | (name->flags & TOKEN_GENERATED);
        if (at == invocation->first_token)
            token->flags |= name->flags & TOKEN_STARTS_LINE;

        /* One invocation may define several functions, and a variation may lie in any of them. */
        if (token->kind == TOKEN_LEFT_BRACE && depth++ == 0)
            place_variations(pp, at + 1);
        depth -= token->kind == TOKEN_RIGHT_BRACE && depth > 0;
    }
}
