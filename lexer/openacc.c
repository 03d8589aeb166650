#include "lexer/openacc.h"

#include <string.h>

bool is_openacc_pragma(const Token *token)
{
    return token->kind == TOKEN_PRAGMA && starts_with(token->text->text, "acc") &&
           !is_word_byte(token->text->text[strlen("acc")]);
}

bool is_openacc_header(const Include *include)
{
    return strcmp(include->name, "openacc.h") == 0 && include->is_system;
}

bool uses_openacc(const Preprocessed *input)
{
    FOR_EACH(const Include, include, input->includes)
        if (is_openacc_header(include))
            return true;
    return input->has_openacc_pragma;
}

const Token *find_skipped_openacc(const Preprocessed *input)
{
    FOR_EACH(const Variation, variation, input->variations) {
        const TokenSlice arm = {variation->text, variation->text_length};
        for (size_t at = 0; variation->kind == VARIATION_SKIPPED_ARM && at < arm.count; at++)
            if (arm.items[at].kind == TOKEN_HASH && token_is_word(arm, at + 1, "pragma") &&
                token_is_word(arm, at + 2, "acc"))
                return &arm.items[at];
    }
    return NULL;
}

/* Two pragmas may have one text, and yet have got its numbers from different macros. */
TokenSlice openacc_words(const Preprocessed *input, const Token *pragma)
{
    const PragmaWords *found = name_table_get(&input->openacc_words, pragma->text);
    for (const PragmaWords *each = found; each; each = each->earlier)
        if (each->at == pragma->span.begin)
            found = each;
    return found ? found->words : (TokenSlice){0};
}

void spell_with_constants(Text *out, TokenSlice tokens)
{
    TokenVec spelt = {0};
    for (size_t at = 0, end = 0; at < tokens.count; at = end) {
        Token token = tokens.items[at];
        int depth = 0;
        for (end = at;
             end < tokens.count && token.constant && tokens.items[end].constant == token.constant;
             end++)
            depth += (tokens.items[end].kind == TOKEN_LEFT_PAREN) -
                     (tokens.items[end].kind == TOKEN_RIGHT_PAREN);
        if (end > at && depth == 0)
            token = (Token){TOKEN_NAME, token.flags, .text = token.constant->name};
        else
            end = at + 1;
        VEC_PUSH(out->arena, spelt, token);
    }
    tokens_spell(out, tokens_of(&spelt));
}
