#include "parser/loose/join.h"

/* A token that continues the line; TOKEN_END for one that starts another. */
static TokenKind kind_on_line(TokenSlice tokens, size_t index)
{
    const bool starts_line = index < tokens.count && tokens.items[index].flags & TOKEN_STARTS_LINE;
    return starts_line ? TOKEN_END : token_kind_at(tokens, index);
}

static bool touches(TokenSlice tokens, size_t index, TokenKind kind)
{
    return token_kind_at(tokens, index) == kind &&
           !(tokens.items[index].flags & TOKEN_FOLLOWS_SPACE);
}

static bool is_named_ellipsis(TokenSlice tokens)
{
    return touches(tokens, 1, TOKEN_ELLIPSIS) && token_is_word(tokens, 0, "$") &&
           touches(tokens, 2, TOKEN_NAME);
}

static bool is_pasted_at(TokenSlice tokens, size_t index)
{
    const TokenKind operand = kind_on_line(tokens, index + 1);
    return kind_on_line(tokens, index) == TOKEN_PASTE &&
           (operand == TOKEN_NAME || operand == TOKEN_NUMBER);
}

static bool is_qualified_at(TokenSlice tokens, size_t index)
{
    return touches(tokens, index, TOKEN_COLON) && touches(tokens, index + 1, TOKEN_COLON) &&
           touches(tokens, index + 2, TOKEN_NAME);
}

/* How many of the first tokens make one word. */
static size_t word_length(TokenSlice tokens)
{
    if (kind_on_line(tokens, 0) == TOKEN_HASH || kind_on_line(tokens, 0) == TOKEN_PASTE)
        return kind_on_line(tokens, 1) == TOKEN_NAME ? 2 : 1;
    if (tokens.items[0].kind != TOKEN_NAME && tokens.items[0].kind != TOKEN_NUMBER)
        return 1;
    if (is_named_ellipsis(tokens))
        return 3;
    if (kind_on_line(tokens, 1) == TOKEN_LEFT_BRACKET &&
        kind_on_line(tokens, 2) == TOKEN_RIGHT_BRACKET && token_is_word(tokens, 0, "delete"))
        return 3;
    size_t length = 1;
    while (is_pasted_at(tokens, length) || is_qualified_at(tokens, length))
        length += is_pasted_at(tokens, length) ? 2 : 3;
    return length;
}

static Token joined(Context *context, TokenSlice parts)
{
    Text spelling = text_new(context->arena);
    FOR_EACH(const Token, part, parts)
        text_add(&spelling, part->text->text);
    Token word = parts.items[0];
    word.kind = is_named_ellipsis(parts) ? TOKEN_ELLIPSIS : TOKEN_NAME;
    word.span.end = VEC_LAST(parts).span.end;
    word.text = intern(&context->names, spelling.bytes, spelling.length);
    return word;
}

void join_words(Context *context, TokenVec *tokens)
{
    size_t kept = 0;
    for (size_t at = 0; at < tokens->count;) {
        const TokenSlice rest = tokens_from(tokens_of(tokens), at);
        const size_t length = word_length(rest);
        tokens->items[kept++] =
            length > 1 ? joined(context, tokens_between(rest, 0, length)) : rest.items[0];
        at += length;
    }
    tokens->count = kept;
}
