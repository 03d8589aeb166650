#include "lexer/directives/source_file.h"

#include "lexer/foreign.h"

#include <string.h>

static DirectiveKind kind_of(const char *word)
{
    static const struct {
        const char *word;
        DirectiveKind kind;
    } kinds[] = {
        {"define", DIRECTIVE_DEFINE},   {"endif", DIRECTIVE_ENDIF},
        {"if", DIRECTIVE_IF},           {"ifdef", DIRECTIVE_IF},
        {"ifndef", DIRECTIVE_IF},       {"else", DIRECTIVE_ELSE},
        {"elif", DIRECTIVE_ELIF},       {"elifdef", DIRECTIVE_ELIF},
        {"elifndef", DIRECTIVE_ELIF},   {"undef", DIRECTIVE_UNDEF},
        {"include", DIRECTIVE_INCLUDE}, {"include_next", DIRECTIVE_INCLUDE},
        {"import", DIRECTIVE_INCLUDE},  {"embed", DIRECTIVE_EMBED},
        {"line", DIRECTIVE_LINE},       {"error", DIRECTIVE_ERROR},
        {"warning", DIRECTIVE_WARNING}, {"pragma", DIRECTIVE_PRAGMA},
        {"ident", DIRECTIVE_IGNORED},   {"sccs", DIRECTIVE_IGNORED},
        {"assert", DIRECTIVE_IGNORED},  {"unassert", DIRECTIVE_IGNORED},
        {"", DIRECTIVE_IGNORED},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(word, kinds[i].word) == 0)
            return kinds[i].kind;
    return DIRECTIVE_UNKNOWN;
}

static Directive directive_at(TokenSlice tokens, size_t begin)
{
    size_t end = begin + 1;
    while (end < tokens.count && !(tokens.items[end].flags & TOKEN_STARTS_LINE))
        end++;
    const TokenSlice line = tokens_between(tokens, begin, end);
    const bool is_line_marker = token_kind_at(line, 1) == TOKEN_NUMBER;
    const char *word = is_line_marker ? "line" : line.count > 1 ? line.items[1].text->text : "";
    return (Directive){.kind = kind_of(word),
                       .word = word,
                       .begin = begin,
                       .end = end,
                       .operands = tokens_from(line, is_line_marker ? 1 : 2),
                       .span = {tokens.items[begin].span.begin, tokens.items[end - 1].span.end}};
}

/* What does not match is left unlinked, and is reported when the reader gets there. */
static void link_arms(Arena *arena, SourceFile *file)
{
    VEC(Directive *) open_arms = {0};
    FOR_EACH(Directive, directive, file->directives) {
        const DirectiveKind kind = directive->kind;
        const bool continues = kind == DIRECTIVE_ELIF || kind == DIRECTIVE_ELSE;
        if (continues || kind == DIRECTIVE_ENDIF) {
            if (!open_arms.count)
                continue;
            open_arms.items[--open_arms.count]->next_arm = directive;
        }
        if (continues || kind == DIRECTIVE_IF)
            VEC_PUSH(arena, open_arms, directive);
    }
}

/* The X of `#ifndef X`, `#if !defined X` or `#if !defined(X)`. */
static const Name *name_tested_as_undefined(const Directive *directive)
{
    const TokenSlice test = directive->operands;
    if (strcmp(directive->word, "ifndef") == 0)
        return test.count == 1 ? test.items[0].text : NULL;
    if (token_kind_at(test, 0) != TOKEN_NOT || !token_is_word(test, 1, "defined"))
        return NULL;
    if (test.count == 5 && test.items[2].kind == TOKEN_LEFT_PAREN)
        return test.items[3].text;
    return test.count == 3 ? test.items[2].text : NULL;
}

/* A header that holds nothing but `#ifndef X`, `#define X 1` and `#endif` sets a default. */
static void find_include_guard(SourceFile *file)
{
    if (file->directives.count < 3)
        return;
    Directive *test = &file->directives.items[0];
    if (test->begin != 0)
        return;
    if (test->kind == DIRECTIVE_PRAGMA && test[1].begin == test->end)
        test++;
    const Directive *definition = test + 1, *end = test->next_arm;
    if (test->kind != DIRECTIVE_IF || !end || end->kind != DIRECTIVE_ENDIF ||
        end->end != file->tokens.count || definition->kind != DIRECTIVE_DEFINE ||
        definition->end == end->begin)
        return;
    const TokenSlice line = definition->operands;
    file->has_include_guard = test->is_include_guard =
        (line.count == 1 || (line.count == 2 && name_is(line.items[1].text, "1"))) &&
        line.items[0].text == name_tested_as_undefined(test);
}

SourceFile *source_file_scan(Scanner *scanner, const Source *source)
{
    Context *context = scanner->context;
    SourceFile *file = ARENA_NEW(context->arena, SourceFile);
    file->source = source;
    if (!scan_source(scanner, source, &file->tokens))
        return NULL;
    const TokenSlice tokens = tokens_of(&file->tokens);
    if (!source->is_system && refuse_fortran(&context->diags, tokens))
        return NULL;
    if (tokens.count && is_unclosed_comment(&VEC_LAST(tokens))) {
        refuse_token(&context->diags, &VEC_LAST(tokens));
        return NULL;
    }
    for (size_t at = 0; at < tokens.count; at++)
        if (tokens.items[at].kind == TOKEN_HASH && tokens.items[at].flags & TOKEN_STARTS_LINE)
            VEC_PUSH(context->arena, file->directives, directive_at(tokens, at));
    link_arms(context->arena, file);
    find_include_guard(file);
    return file;
}

/* Only blanks, comments and joined lines lie between the last token and the end of the line. */
Position line_after(const SourceFile *file, const Directive *directive)
{
    const Source *source = file->source;
    const char *at = source_bytes(source, directive->span.end);
    bool in_line_comment = false, is_joined = false;
    for (; *at; at++) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        if (ends_line && !is_joined)
            return source->base + (Position)(at + 1 - source->bytes);
        is_joined = !ends_line && (*at == '\\' || (is_joined && strchr(" \t\r", *at)));
        in_line_comment |= starts_with(at, "//");
        if (!in_line_comment && starts_with(at, "/*")) {
            const char *close = at + 2;
            while (*close && !starts_with(close, "*/"))
                close++;
            at = *close ? close + 1 : close - 1;
        }
    }
    return source->base + source->size;
}
