/* print.c - The preprocessor's result, as text for a compiler or for a reader. */
#include "lexer/preprocess.h"

enum {
    MAX_INDENT = 80,
    SHOWN_TOKENS = 12, /* of the text of a variation */
};

static void add_spelling(Text *out, const Token *token)
{
    if (token->kind == TOKEN_PRAGMA)
        text_add(out, "#pragma ");
    text_add_bytes(out, token->text->text, token->text->length);
}

void preprocessed_print(Text *out, const Context *context, const Preprocessed *input)
{
    const Token *previous = NULL;
    for (const Token *token = input->tokens.items; token->kind != TOKEN_END; previous = token++) {
        const bool starts_line = !previous || token->flags & TOKEN_STARTS_LINE ||
                                 token->kind == TOKEN_PRAGMA || previous->kind == TOKEN_PRAGMA;
        if (starts_line && previous)
            text_add_char(out, '\n');
        if (token->flags & TOKEN_STARTS_LINE && token->kind != TOKEN_PRAGMA) {
            const unsigned column = source_locate(&context->sources, token->span.begin).column;
            text_format(out, "%*s", column <= MAX_INDENT ? (int)column - 1 : 0, "");
        }
        if (!starts_line &&
            (token->flags & TOKEN_FOLLOWS_SPACE || tokens_would_merge(previous, token)))
            text_add_char(out, ' ');
        add_spelling(out, token);
    }
    if (previous)
        text_add_char(out, '\n');
}

static void dump_conditional(Text *out, const Conditional *conditional)
{
    text_format(out, "conditional %u", (unsigned)conditional->id);
    if (conditional->parent)
        text_format(out, ", inside %u", (unsigned)conditional->parent->id);
    text_add(out, conditional->may_vary ? "\n" : ", fixed\n");
    FOR_EACH(const ArmRequirement, requirement, conditional->requirements)
        text_format(out, "    requires %s%s\n", requirement->condition,
                    requirement->is_changed_later ? " above the first line" : "");
    for (size_t i = 0; i < conditional->influences.count; i++)
        text_format(out, "    depends on %u\n", (unsigned)conditional->influences.items[i]->id);
}

static void dump_variation(Text *out, const Variation *variation)
{
    const bool is_long = variation->text_length > SHOWN_TOKENS;
    text_format(out, "        varies with %u:%s", (unsigned)variation->conditional->id,
                variation->text_length ? " " : "");
    tokens_spell(out,
                 (TokenSlice){variation->text, is_long ? SHOWN_TOKENS : variation->text_length});
    text_add(out, is_long ? " ...\n" : "\n");
}

static void dump_token(Text *out, const Sources *sources, const Token *token)
{
    const Location begin = source_locate(sources, token->span.begin);
    text_format(out, "%u:%u\t", begin.line, begin.column);
    add_spelling(out, token);
    if (token->flags & TOKEN_FROM_MACRO) {
        const Location end = source_locate(sources, token->span.end);
        text_format(out, "\tmacro to %u:%u", end.line, end.column);
    }
    if (token->constant)
        text_format(out, "\t%s %s", token->constant->is_overridable ? "overridable" : "constant",
                    token->constant->name->text);
    if (token->flags & TOKEN_POSITIONAL)
        text_add(out, "\tpositional");
    if (token->flags & TOKEN_GENERATED)
        text_add(out, "\tgenerated");
    if (token->conditional)
        text_format(out, "\tin %u", (unsigned)token->conditional);
    text_add_char(out, '\n');
}

void dump_tokens(Text *out, const Context *context, const Preprocessed *input)
{
    for (size_t id = 1; id < input->conditionals.count; id++)
        dump_conditional(out, input->conditionals.items[id]);
    size_t next = 0;
    for (size_t at = 0; at < input->tokens.count; at++) {
        const Token *token = &input->tokens.items[at];
        const bool is_shown = source_contains(input->source, token->span.begin);
        for (; next < input->variations.count && input->variations.items[next].at == at; next++)
            if (is_shown)
                dump_variation(out, &input->variations.items[next]);
        if (is_shown && token->kind != TOKEN_END)
            dump_token(out, &context->sources, token);
    }
}
