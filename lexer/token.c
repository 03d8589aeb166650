#include "lexer/token.h"

#include <string.h>

static const char *const spellings[] = {
    [TOKEN_NONE] = "nothing",
    [TOKEN_END] = "end of file",
    [TOKEN_NAME] = "name",
    [TOKEN_NUMBER] = "number",
    [TOKEN_CHARACTER] = "character",
    [TOKEN_STRING] = "string",
    [TOKEN_HEADER_NAME] = "header name",
    [TOKEN_PRAGMA] = "pragma",
    [TOKEN_STRAY] = "stray text",
#define PUNCTUATOR(kind, spelling) [TOKEN_##kind] = (spelling),
#include "lexer/tokens.def"
#undef PUNCTUATOR
};

const char *token_spelling(TokenKind kind)
{
    return spellings[kind];
}

TokenKind token_without_assign(TokenKind kind)
{
    static const TokenKind operators[COUNT_OF(spellings)] = {
        [TOKEN_STAR_ASSIGN] = TOKEN_STAR,
        [TOKEN_SLASH_ASSIGN] = TOKEN_SLASH,
        [TOKEN_PERCENT_ASSIGN] = TOKEN_PERCENT,
        [TOKEN_PLUS_ASSIGN] = TOKEN_PLUS,
        [TOKEN_MINUS_ASSIGN] = TOKEN_MINUS,
        [TOKEN_SHIFT_LEFT_ASSIGN] = TOKEN_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT_ASSIGN] = TOKEN_SHIFT_RIGHT,
        [TOKEN_AMPERSAND_ASSIGN] = TOKEN_AMPERSAND,
        [TOKEN_CARET_ASSIGN] = TOKEN_CARET,
        [TOKEN_BAR_ASSIGN] = TOKEN_BAR,
    };
    return operators[kind];
}

bool tokens_would_merge(const Token *left, const Token *right)
{
    if (!left->text->length)
        return false;
    const char last = left->text->text[left->text->length - 1], first = right->text->text[0];
    if (left->kind == TOKEN_NUMBER &&
        (first == '.' || (strchr("eEpP", last) && (first == '+' || first == '-'))))
        return true;
    if (left->kind == TOKEN_NAME || left->kind == TOKEN_NUMBER)
        return is_word_byte(first) || first == '"' || first == '\'';
    if (last == '.' && right->kind == TOKEN_NUMBER)
        return true;
    const char pair[] = {last, first, '\0'};
    return is_one_of(pair, "++ -- -> << >> <= >= == != && || *= /= %= += -= &= ^= |= ## .. "
                           "// /* <: :> <% %> %: :%");
}

void tokens_spell(Text *out, TokenSlice tokens)
{
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (i > 0 && (token->flags & TOKEN_FOLLOWS_SPACE || tokens_would_merge(token - 1, token)))
            text_add_char(out, ' ');
        text_add_bytes(out, token->text->text, token->text->length);
    }
}
