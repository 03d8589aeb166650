#include "emitter/prologue/guest.h"

#include "lexer/macros/macro.h"

#include <string.h>

/* Where a token stands in a directive. */
typedef struct {
    size_t hash; /* the index of the # */
    bool is_directive, is_pragma;
    int depth; /* in parentheses */
} Line;

static void advance(Line *line, TokenSlice tokens, size_t at)
{
    const Token *token = &tokens.items[at];
    if (token->flags & TOKEN_STARTS_LINE) {
        const bool is_directive = token->kind == TOKEN_HASH;
        *line =
            (Line){at, is_directive, is_directive && token_is_word(tokens, at + 1, "pragma"), 0};
    }
    line->depth += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
}

/* A kernel may have a function `max` beside `reduction(max : x)`, or a variable `num_threads`. */
static bool is_directive_word(const Line *line, TokenSlice tokens, size_t at)
{
    if (!line->is_pragma)
        return line->is_directive && at == line->hash + 1;
    if (line->depth == 0)
        return true;
    if (token_kind_at(tokens, at - 1) != TOKEN_LEFT_PAREN)
        return false;
    const char *clause = tokens.items[at - 2].text->text;
    return is_one_of(clause, "schedule default proc_bind") ||
           (token_kind_at(tokens, at + 1) == TOKEN_COLON && !is_one_of(clause, "aligned linear"));
}

/* One that a header defines too may be needed by the next kernel. */
static bool is_own_macro(const Unit *kernel, const Name *name)
{
    const MacroSlot *slot = macro_find(kernel->input->macros, name);
    for (size_t i = 0; slot && i < slot->definitions.count; i++)
        if (slot->definitions.items[i]->origin != ORIGIN_USER)
            return false;
    return true;
}

/* Adds the names of its macros to `macros`. */
static void write_renamed(Text *out, const Definitions *definitions, const char *prefix,
                          StringVec *macros)
{
    const Source *source = definitions->kernel->input->source;
    const TokenSlice tokens = tokens_of(&definitions->tokens);
    Position copied = source->base;
    Line line = {0};
    Map is_listed = {0};
    for (size_t at = 0; at < tokens.count; at++) {
        const Token *token = &tokens.items[at];
        const uint8_t facts = definitions->facts[token->span.begin - source->base];
        advance(&line, tokens, at);
        text_add_bytes(out, source_bytes(source, copied), token->span.begin - copied);
        copied = facts & BYTE_IS_EXTERN ? token->span.end : token->span.begin;
        if (facts & BYTE_NEEDS_STATIC)
            text_add(out, facts & BYTE_IS_EXTERN ? "static" : "static ");
        if (token->kind != TOKEN_NAME)
            continue;
        const bool is_renamed = name_table_get(&definitions->is_own, token->text) &&
                                !(facts & BYTE_IS_HEADER_MEMBER) &&
                                !is_directive_word(&line, tokens, at);
        text_add(out, is_renamed ? prefix : "");
        if (line.is_directive && at == line.hash + 2 && token_is_word(tokens, at - 1, "define") &&
            !map_get(&is_listed, token->text) && is_own_macro(definitions->kernel, token->text)) {
            map_set(out->arena, &is_listed, token->text, token);
            VEC_PUSH(
                out->arena, *macros,
                format_string(out->arena, "%s%s", is_renamed ? prefix : "", token->text->text));
        }
    }
    text_add(out, source_bytes(source, copied));
}

void write_guest(Text *out, const Guest *guest, const char *prefix)
{
    StringVec macros = {0};
    if (guest->element) {
        text_format(out, "#define " KERNEL_HOLE " %s\n", guest->element);
        VEC_PUSH(out->arena, macros, KERNEL_HOLE);
    }
    FOR_EACH(const Name *const, name, guest->definitions.from_macros) {
        text_format(out, "#define %s %s%s\n", (*name)->text, prefix, (*name)->text);
        VEC_PUSH(out->arena, macros, (*name)->text);
    }
    write_renamed(out, &guest->definitions, prefix, &macros);
    text_add_char(out, '\n');
    FOR_EACH(const char *const, macro, macros)
        text_format(out, "#undef %s\n", *macro);
}

static const char *parameter_name(Arena *arena, size_t number)
{
    return format_string(arena, "c2omp_%zu", number + 1);
}

static void write_head(Text *out, const KernelSignature *signature, const char *name,
                       bool has_names)
{
    Arena *arena = out->arena;
    Text parameters = text_new(arena);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        text_separate(&parameters, ", ");
        text_add(&parameters, declare_plainly(arena, signature->parameters.items[i],
                                              has_names ? parameter_name(arena, i) : ""));
    }
    text_format(out, "static %s",
                declare_plainly(arena, signature->result,
                                format_string(arena, "%s(%s)", name,
                                              parameters.length ? parameters.bytes : "void")));
}

void declare_forwarder(Text *out, const KernelSignature *signature, const char *name)
{
    text_add(out, "/* The kernel is at the end of the file. */\n__attribute__((__unused__)) ");
    write_head(out, signature, name, false);
    text_add(out, ";\n");
}

/* C before C23 does not count a pointer to an array of const as a pointer to const. */
static const char *cast_for(const Type *type)
{
    return type->kind == TYPE_POINTER &&
                   (type->base->kind == TYPE_ARRAY || (type->base->qualifiers & QUALIFIER_VOLATILE))
               ? "(void *)"
               : "";
}

void define_forwarder(Text *out, const KernelSignature *signature, const char *name,
                      const char *callee)
{
    text_add_char(out, '\n');
    write_head(out, signature, name, true);
    text_format(out, "\n{\n    %s%s%s(", signature->result->kind == TYPE_VOID ? "" : "return ",
                cast_for(signature->result), callee);
    for (size_t i = 0; i < signature->parameters.count; i++)
        text_format(out, "%s%s%s", i ? ", " : "", cast_for(signature->parameters.items[i]),
                    parameter_name(out->arena, i));
    text_add(out, ");\n}\n");
}
