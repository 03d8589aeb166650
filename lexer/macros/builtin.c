#include "lexer/macros/builtin.h"

#include "lexer/directives/embed.h"
#include "lexer/directives/include.h"
#include "lexer/directives/pragma.h"
#include "lexer/macros/features.h"

#include <stdio.h>
#include <string.h>

struct Builtin {
    const char *name;
    bool takes_operand;
    Token (*replace)(Preprocessor *pp, Call *call); /* TOKEN_NONE for nothing */
};

static Token number(Preprocessor *pp, const Call *call, unsigned value)
{
    char digits[sizeof "4294967295"];
    snprintf(digits, sizeof digits, "%u", value);
    return make_token(pp, TOKEN_NUMBER, digits, call->name.span);
}

static Token string(Preprocessor *pp, const Call *call, const char *content)
{
    Text *text = &pp->scratch;
    text_truncate(text, 0);
    text_add_char(text, '"');
    add_escaped(text, content, strlen(content));
    text_add_char(text, '"');
    return make_token(pp, TOKEN_STRING, text->bytes, call->name.span);
}

static Token positional(Token token)
{
    token.flags |= TOKEN_POSITIONAL;
    return token;
}

static Token line(Preprocessor *pp, Call *call)
{
    const Inclusion *inclusion = current_inclusion(pp);
    const unsigned physical = source_line_number(inclusion->file->source, call->name.span.begin);
    pp->out->observes_lines = true;
    return positional(number(pp, call, physical + inclusion->line_offset));
}

static Token counter(Preprocessor *pp, Call *call)
{
    pp->out->expands_counter = true;
    return positional(number(pp, call, pp->counter++));
}

static Token include_level(Preprocessor *pp, Call *call)
{
    return number(pp, call, (unsigned)pp->inclusions.count - 1);
}

static Token file(Preprocessor *pp, Call *call)
{
    const Inclusion *inclusion = current_inclusion(pp);
    if (inclusion->presumed_path)
        return make_token(pp, TOKEN_STRING, inclusion->presumed_path, call->name.span);
    return string(pp, call, inclusion->path);
}

static Token file_name(Preprocessor *pp, Call *call)
{
    const Token path = file(pp, call);
    const char *slash = strrchr(path.text->text, '/');
    if (!slash)
        return path;
    text_truncate(&pp->scratch, 0);
    text_format(&pp->scratch, "\"%s", slash + 1);
    return make_token(pp, TOKEN_STRING, pp->scratch.bytes, path.span);
}

static Token base_file(Preprocessor *pp, Call *call)
{
    return string(pp, call, pp->out->source->path);
}

static Token has_include(Preprocessor *pp, Call *call)
{
    const bool is_next = name_is(call->name.text, "__has_include_next");
    const TokenSlice operand = written_argument(pp, call, 0);
    return number(pp, call, header_exists(pp, operand, is_next, call->name.span));
}

static Token has_embed(Preprocessor *pp, Call *call)
{
    return number(pp, call, embed_status(pp, written_argument(pp, call, 0), call->name.span));
}

/* The last word of the operand, which drops the `gnu::` of an attribute. */
static const char *probed_name(Preprocessor *pp, Call *call)
{
    const TokenSlice operand = expanded_argument(pp, call, 0);
    return operand.count ? VEC_LAST(operand).text->text : "";
}

/* The compiler of the output may answer otherwise, so our answer becomes a requirement. */
static Token answer_probe(Preprocessor *pp, Call *call, bool answer)
{
    if (pp->in_condition && expanded_argument(pp, call, 0).count == 1) {
        const char *probe = format_string(pp->arena, "%s%s(%s)", answer ? "" : "!",
                                          call->name.text->text, probed_name(pp, call));
        spend_steps(pp, strlen(probe), call->name.span);
        VEC_PUSH(pp->arena, pp->probes, probe);
    }
    return number(pp, call, answer);
}

static Token has_attribute(Preprocessor *pp, Call *call)
{
    const char *name = probed_name(pp, call);
    return answer_probe(pp, call, is_gnu_attribute(name) || standard_attribute_date(name));
}

static Token has_builtin(Preprocessor *pp, Call *call)
{
    return answer_probe(pp, call, is_compiler_builtin(probed_name(pp, call)));
}

/* No #if can ask this again of every compiler, so what depends on our answer is left alone. */
static Token guess_no(Preprocessor *pp, Call *call)
{
    if (pp->in_condition)
        VEC_PUSH(pp->arena, pp->probes, "0");
    return number(pp, call, 0);
}

static Token has_c_attribute(Preprocessor *pp, Call *call)
{
    const char *name = probed_name(pp, call);
    const TokenSlice operand = expanded_argument(pp, call, 0);
    if (token_is_word(operand, 0, "gnu") || token_is_word(operand, 0, "__gnu__"))
        return number(pp, call, is_gnu_attribute(name));
    return operand.count == 1 ? number(pp, call, standard_attribute_date(name))
                              : guess_no(pp, call);
}

/* A compiler that is known, and lacks the question, has had it undefined. */
static Token has_feature(Preprocessor *pp, Call *call)
{
    return pp->out->options->compiler_macros ? answer_probe(pp, call, false) : guess_no(pp, call);
}

static Token pragma(Preprocessor *pp, Call *call)
{
    return pragma_from_string(pp, expanded_argument(pp, call, 0), call->name.span);
}

static const Builtin builtins[] = {
    {"__LINE__", false, line},
    {"__COUNTER__", false, counter},
    {"__INCLUDE_LEVEL__", false, include_level},
    {"__FILE__", false, file},
    {"__FILE_NAME__", false, file_name},
    {"__BASE_FILE__", false, base_file},
    {"__has_include", true, has_include},
    {"__has_include_next", true, has_include},
    {"__has_embed", true, has_embed},
    {"__has_attribute", true, has_attribute},
    {"__has_c_attribute", true, has_c_attribute},
    {"__has_cpp_attribute", true, has_c_attribute},
    {"__has_builtin", true, has_builtin},
    {"__has_feature", true, has_feature},
    {"__has_extension", true, has_feature},
    {"_Pragma", true, pragma},
};

void define_builtins(Preprocessor *pp)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const Builtin *builtin = &builtins[i];
        Macro *macro = ARENA_NEW(pp->arena, Macro);
        *macro = (Macro){.name = intern_string(&pp->context->names, builtin->name),
                         .origin = ORIGIN_COMPILER,
                         .builtin = builtin,
                         .is_function_like = builtin->takes_operand,
                         .is_variadic = builtin->takes_operand,
                         .parameter_count = builtin->takes_operand};
        MacroSlot *slot = macro_slot(pp->macros, macro->name);
        slot->binding.macro = macro;
        slot->is_ever_defined = true;
    }
}

void replace_builtin(Preprocessor *pp, Call *call, TokenVec *out)
{
    const Token token = call->macro->builtin->replace(pp, call);
    if (token.kind != TOKEN_NONE)
        VEC_PUSH(pp->arena, *out, token);
}

bool builtin_must_wait(const Preprocessor *pp, const Builtin *builtin)
{
    return builtin->replace == pragma && pp->nesting > 0;
}
