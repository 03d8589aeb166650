#include "parser/written/arms.h"

/* The main text, or an aside, as it is being gathered. */
typedef struct Stream Stream;
struct Stream {
    TokenVec tokens;
    int64_t open_braces, open_parentheses;
    int64_t unclosed;      /* braces that would be left open, and are not yet closed early */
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
    Context *context;
    Stream *current;
    VEC(Stream *) asides;
    VEC(Group) groups;
} Sorter;

static Stream *new_aside(Sorter *sorter, const Stream *parent)
{
    Stream *aside = ARENA_NEW(sorter->context->arena, Stream);
    *aside = (Stream){.parent = parent, .anchor = (TokenIndex)parent->tokens.count};
    VEC_PUSH(sorter->context->arena, sorter->asides, aside);
    return aside;
}

static Token supplied_token(const Sorter *sorter, TokenKind kind, Position where)
{
    const char *spelling = kind == TOKEN_END ? "" : token_spelling(kind);
    return (Token){.kind = kind,
                   .flags = kind == TOKEN_END ? TOKEN_STARTS_LINE : 0,
                   .span = {where, where},
                   .text = intern_string(&sorter->context->names, spelling)};
}

/* A brace in the first column ends a function, so that a lost one does not swallow the next. */
static void close_early(const Sorter *sorter, Stream *stream, const Token *brace)
{
    const Position where = brace->span.begin;
    if (source_locate(&sorter->context->sources, where).column > 1)
        return;
    for (; stream->unclosed > 0 && stream->open_braces > 1;
         stream->unclosed--, stream->open_braces--)
        VEC_PUSH(sorter->context->arena, stream->tokens,
                 supplied_token(sorter, TOKEN_RIGHT_BRACE, where));
}

static void add_token(const Sorter *sorter, Stream *stream, const Token *token)
{
    if (token->kind == TOKEN_RIGHT_BRACE && stream->open_braces == 0 && stream->open_linkages > 0) {
        stream->open_linkages--;
        return;
    }
    if (token->kind == TOKEN_RIGHT_BRACE && stream->unclosed > 0)
        close_early(sorter, stream, token);
    stream->open_braces += token->kind == TOKEN_LEFT_BRACE;
    stream->open_braces -= token->kind == TOKEN_RIGHT_BRACE && stream->open_braces > 0;
    stream->open_parentheses += token->kind == TOKEN_LEFT_PAREN;
    stream->open_parentheses -= token->kind == TOKEN_RIGHT_PAREN && stream->open_parentheses > 0;
    VEC_PUSH(sorter->context->arena, stream->tokens, *token);
}

/* Of C++'s `extern "C"`, only the `extern` of a single declaration is kept. */
static void add_tokens(const Sorter *sorter, Stream *stream, TokenSlice tokens)
{
    for (size_t i = 0; i < tokens.count; i++) {
        const bool is_linkage =
            token_kind_at(tokens, i + 1) == TOKEN_STRING && token_is_word(tokens, i, "extern");
        if (is_linkage && token_kind_at(tokens, i + 2) == TOKEN_LEFT_BRACE) {
            stream->open_linkages++;
            i += 2;
        } else {
            add_token(sorter, stream, &tokens.items[i]);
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
        add_tokens(sorter, new_aside(sorter, sorter->current), line);
    } else if (is_one_of(word, "if ifdef ifndef")) {
        VEC_PUSH(sorter->context->arena, sorter->groups,
                 (Group){sorter->current, *sorter->current});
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

static Sorter sort_tokens(Context *context, Stream *main_text, TokenSlice tokens)
{
    Sorter sorter = {.context = context, .current = main_text};
    for (size_t begin = 0, end; begin < tokens.count; begin = end) {
        const bool is_directive = tokens.items[begin].kind == TOKEN_HASH;
        for (end = begin + 1; end < tokens.count; end++)
            if (tokens.items[end].flags & TOKEN_STARTS_LINE &&
                (is_directive || tokens.items[end].kind == TOKEN_HASH))
                break;
        if (is_directive)
            sort_directive(&sorter, tokens_between(tokens, begin, end));
        else
            add_tokens(&sorter, sorter.current, tokens_between(tokens, begin, end));
    }
    return sorter;
}

/* Ends the stream whose tokens are the last of `tokens`, and returns where it ends. */
static TokenIndex end_stream(const Sorter *sorter, TokenVec *tokens, const Stream *stream,
                             Position end)
{
    Arena *arena = sorter->context->arena;
    for (int64_t i = 0; i < stream->open_braces; i++)
        VEC_PUSH(arena, *tokens, supplied_token(sorter, TOKEN_RIGHT_BRACE, end));
    VEC_PUSH(arena, *tokens, supplied_token(sorter, TOKEN_END, end));
    return (TokenIndex)tokens->count - 1;
}

Layout lay_out_arms(Context *context, const Source *source, TokenSlice tokens)
{
    Arena *arena = context->arena;
    Stream main_text = {0};
    Sorter sorter = sort_tokens(context, &main_text, tokens);
    if (main_text.open_braces > 0) {
        main_text = (Stream){.unclosed = main_text.open_braces};
        sorter = sort_tokens(context, &main_text, tokens);
    }

    Layout layout = {.tokens = main_text.tokens};
    layout.main_text.end =
        end_stream(&sorter, &layout.tokens, &main_text, source->base + source->size);
    FOR_EACH(Stream *const, entry, sorter.asides) {
        Stream *aside = *entry;
        aside->begin = (TokenIndex)layout.tokens.count;
        FOR_EACH(const Token, token, aside->tokens)
            VEC_PUSH(arena, layout.tokens, *token);
        const TokenIndex end =
            end_stream(&sorter, &layout.tokens, aside, VEC_LAST(layout.tokens).span.end);
        VEC_PUSH(arena, layout.asides,
                 (Aside){{aside->begin, end}, aside->parent->begin + aside->anchor, NULL});
    }
    return layout;
}
