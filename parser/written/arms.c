#include "parser/written/arms.h"

/* The main text, or an aside, as it is being gathered. */
typedef struct Stream Stream;
struct Stream {
    TokenVec tokens;
    int64_t open_braces, open_parentheses;
    int64_t open_linkages; /* extern "C" {, which makes no scope and so is left out */
    const Stream *parent;
    TokenIndex anchor; /* within the parent */
    TokenIndex begin;  /* within the layout, once it is there */
};

typedef struct {
    Stream *home;
    Stream before; /* the home as it was at the #if */
} Group;

typedef struct {
    Arena *arena;
    Stream *current;
    VEC(Stream *) asides;
    VEC(Group) groups;
} Sorter;

static Stream *new_aside(Sorter *sorter, const Stream *parent)
{
    Stream *aside = ARENA_NEW(sorter->arena, Stream);
    *aside = (Stream){.parent = parent, .anchor = (TokenIndex)parent->tokens.count};
    VEC_PUSH(sorter->arena, sorter->asides, aside);
    return aside;
}

static void add_token(Arena *arena, Stream *stream, const Token *token)
{
    if (token->kind == TOKEN_RIGHT_BRACE && stream->open_braces == 0 && stream->open_linkages > 0) {
        stream->open_linkages--;
        return;
    }
    stream->open_braces += token->kind == TOKEN_LEFT_BRACE;
    stream->open_braces -= token->kind == TOKEN_RIGHT_BRACE && stream->open_braces > 0;
    stream->open_parentheses += token->kind == TOKEN_LEFT_PAREN;
    stream->open_parentheses -= token->kind == TOKEN_RIGHT_PAREN && stream->open_parentheses > 0;
    VEC_PUSH(arena, stream->tokens, *token);
}

/* Of C++'s `extern "C"`, only the `extern` of a single declaration is kept. */
static void add_tokens(Arena *arena, Stream *stream, TokenSlice tokens)
{
    for (size_t i = 0; i < tokens.count; i++) {
        const bool is_linkage =
            token_kind_at(tokens, i + 1) == TOKEN_STRING && token_is_word(tokens, i, "extern");
        if (is_linkage && token_kind_at(tokens, i + 2) == TOKEN_LEFT_BRACE) {
            stream->open_linkages++;
            i += 2;
        } else {
            add_token(arena, stream, &tokens.items[i]);
            i += is_linkage;
        }
    }
}

/* Between statements, or between the items of an initializer or enum? */
static bool is_between_items(const Stream *stream, const TokenVec *tokens)
{
    if (stream->tokens.count == 0)
        return true;
    const TokenKind last = tokens->items[stream->tokens.count - 1].kind;
    return stream->open_parentheses == 0 &&
           (last == TOKEN_SEMICOLON || last == TOKEN_LEFT_BRACE || last == TOKEN_RIGHT_BRACE ||
            last == TOKEN_COMMA || last == TOKEN_COLON);
}

static bool may_take_another_arm(const Group *group)
{
    const Stream *before = &group->before, *now = group->home;
    return now->tokens.count == before->tokens.count ||
           (now->open_braces == before->open_braces && is_between_items(before, &now->tokens) &&
            is_between_items(now, &now->tokens));
}

static void sort_directive(Sorter *sorter, TokenSlice line)
{
    const char *word = line.count > 1 ? line.items[1].text->text : "";
    if (is_one_of(word, "define include")) {
        add_tokens(sorter->arena, new_aside(sorter, sorter->current), line);
    } else if (is_one_of(word, "if ifdef ifndef")) {
        VEC_PUSH(sorter->arena, sorter->groups, (Group){sorter->current, *sorter->current});
        if (line.count == 3 && name_is(line.items[2].text, "0"))
            sorter->current = new_aside(sorter, sorter->current);
    } else if (sorter->groups.count > 0 && is_one_of(word, "else elif elifdef elifndef")) {
        const Group *group = &VEC_LAST(sorter->groups);
        sorter->current =
            may_take_another_arm(group) ? group->home : new_aside(sorter, group->home);
    } else if (sorter->groups.count > 0 && is_one_of(word, "endif")) {
        sorter->current = sorter->groups.items[--sorter->groups.count].home;
    }
}

/* Ends the stream whose tokens are the last of `tokens`, and returns where it ends. */
static TokenIndex end_stream(Context *context, TokenVec *tokens, const Stream *stream, Position end)
{
    Token token = {.kind = TOKEN_RIGHT_BRACE, .span = {end, end}};
    token.text = intern_string(&context->names, "}");
    for (int64_t i = 0; i < stream->open_braces; i++)
        VEC_PUSH(context->arena, *tokens, token);
    token.kind = TOKEN_END;
    token.flags = TOKEN_STARTS_LINE;
    token.text = intern_string(&context->names, "");
    VEC_PUSH(context->arena, *tokens, token);
    return (TokenIndex)tokens->count - 1;
}

Layout lay_out_arms(Context *context, const Source *source, TokenSlice tokens)
{
    Arena *arena = context->arena;
    Stream main_text = {0};
    Sorter sorter = {.arena = arena, .current = &main_text};
    for (size_t begin = 0, end; begin < tokens.count; begin = end) {
        const bool is_directive = tokens.items[begin].kind == TOKEN_HASH;
        for (end = begin + 1; end < tokens.count; end++)
            if (tokens.items[end].flags & TOKEN_STARTS_LINE &&
                (is_directive || tokens.items[end].kind == TOKEN_HASH))
                break;
        if (is_directive)
            sort_directive(&sorter, tokens_between(tokens, begin, end));
        else
            add_tokens(arena, sorter.current, tokens_between(tokens, begin, end));
    }

    Layout layout = {.tokens = main_text.tokens};
    layout.main_text.end =
        end_stream(context, &layout.tokens, &main_text, source->base + source->size);
    FOR_EACH(Stream *const, entry, sorter.asides) {
        Stream *aside = *entry;
        aside->begin = (TokenIndex)layout.tokens.count;
        FOR_EACH(const Token, token, aside->tokens)
            VEC_PUSH(arena, layout.tokens, *token);
        const TokenIndex end =
            end_stream(context, &layout.tokens, aside, VEC_LAST(layout.tokens).span.end);
        VEC_PUSH(arena, layout.asides,
                 (Aside){{aside->begin, end}, aside->parent->begin + aside->anchor, NULL});
    }
    return layout;
}
