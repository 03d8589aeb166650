#include "lexer/directives/reader.h"

#include "lexer/directives/conditional.h"
#include "lexer/directives/embed.h"
#include "lexer/directives/include.h"
#include "lexer/directives/pragma.h"
#include "lexer/macros/expand.h"
#include "lexer/macros/influence.h"

#include <stdlib.h>
#include <string.h>

/* A directive may leave records behind, so it costs more than its few tokens. */
enum { STEPS_PER_DIRECTIVE = 16 };

void reader_enter(Preprocessor *pp, SourceFile *file, const char *path, Origin origin,
                  size_t next_directory)
{

    VEC_PUSH(pp->arena, pp->inclusions,
             (Inclusion){.file = file,
                         .path = path,
                         .origin = origin,
                         .next_directory = next_directory,
                         .outer_groups = pp->groups.count});
}

void reader_leave(Preprocessor *pp)
{
    if (current_inclusion(pp)->has_own_group && !has_failed(pp)) {
        current_conditional(pp)->tokens.end = (TokenIndex)pp->out->tokens.count;
        pp->groups.count--;
    }
    pp->inclusions.count--;
}

static void obey_define(Preprocessor *pp, Directive *directive)
{
    MacroFault fault = {0};
    if (!directive->macro)
        directive->macro =
            macro_parse(pp->macros, directive->operands, current_inclusion(pp)->origin, &fault);
    if (directive->macro)
        bind_macro(pp, macro_slot(pp->macros, directive->macro->name), directive->macro);
    else
        report_expected(pp, directive->operands, fault.at, fault.expected, directive->span);
}

static void obey_undef(Preprocessor *pp, const Directive *directive)
{
    if (token_kind_at(directive->operands, 0) == TOKEN_NAME)
        bind_macro(pp, macro_slot(pp->macros, directive->operands.items[0].text), NULL);
    else
        report_expected(pp, directive->operands, 0, "a macro name", directive->span);
}

static void renumber(Preprocessor *pp, const Directive *directive, TokenSlice operands)
{
    const char *digits = operands.count ? operands.items[0].text->text : "";
    if (!*digits || digits[strspn(digits, "0123456789")]) {
        report_expected(pp, operands, 0, "a line number", directive->span);
        return;
    }
    if (operands.count > 1 && operands.items[1].kind != TOKEN_STRING) {
        report_expected(pp, operands, 1, "a file name in quotes", directive->span);
        return;
    }
    Inclusion *inclusion = current_inclusion(pp);
    const Position next_line = line_after(inclusion->file, directive);
    const Renumbering renumbering = {source_line_number(inclusion->file->source, next_line),
                                     (unsigned)strtoul(digits, NULL, 10)};
    spend_steps(pp, next_line - directive->span.end, directive->span);
    inclusion->line_offset = renumbering.presumed_line - renumbering.physical_line;
    if (operands.count > 1)
        inclusion->presumed_path = operands.items[1].text->text;
    if (inclusion->file == pp->main_file && pp->inclusions.count == 1)
        VEC_PUSH(pp->arena, pp->out->renumberings, renumbering);
}

static void obey_line(Preprocessor *pp, const Directive *directive)
{
    TokenVec operands = take_buffer(pp);
    expand_list(pp, directive->operands, &operands);
    renumber(pp, directive, tokens_of(&operands));
    recycle_buffer(pp, operands);
}

/* After a missing header, an #error is most likely about what that header would have defined. */
static void obey_message(Preprocessor *pp, Directive *directive)
{
    if (directive->has_warned)
        return;
    directive->has_warned = true;
    Text message = text_new(pp->arena);
    FOR_EACH(const Token, token, directive->operands) {
        if (token->flags & TOKEN_FOLLOWS_SPACE)
            text_separate(&message, " ");
        text_add(&message, token->text->text);
    }
    if (directive->kind == DIRECTIVE_ERROR && !pp->out->has_missing_header)
        diag_error(pp->diags, directive->span, "#error %s", message.bytes);
    else
        diag_warning(pp->diags, directive->span, "#%s %s", directive->word, message.bytes);
}

static Token obey(Preprocessor *pp, Directive *directive)
{
    switch (directive->kind) {
    case DIRECTIVE_IF:
    case DIRECTIVE_ELIF:
    case DIRECTIVE_ELSE:
    case DIRECTIVE_ENDIF:
        obey_conditional(pp, directive);
        break;
    case DIRECTIVE_DEFINE:
        obey_define(pp, directive);
        break;
    case DIRECTIVE_UNDEF:
        obey_undef(pp, directive);
        break;
    case DIRECTIVE_INCLUDE:
        obey_include(pp, directive);
        break;
    case DIRECTIVE_EMBED:
        obey_embed(pp, directive);
        break;
    case DIRECTIVE_LINE:
        obey_line(pp, directive);
        break;
    case DIRECTIVE_ERROR:
    case DIRECTIVE_WARNING:
        obey_message(pp, directive);
        break;
    case DIRECTIVE_PRAGMA:
        return obey_pragma(pp, directive->operands, directive->span);
    case DIRECTIVE_UNKNOWN:
        report_expected(pp, tokens_of(&current_inclusion(pp)->file->tokens), directive->begin + 1,
                        "a preprocessing directive", directive->span);
        break;
    case DIRECTIVE_IGNORED:
        break;
    }
    return (Token){.kind = TOKEN_NONE};
}

Token reader_next(Preprocessor *pp)
{
    Inclusion *inclusion = current_inclusion(pp);
    const SourceFile *file = inclusion->file;
    if (inclusion->next_token == file->tokens.count || has_failed(pp))
        return (Token){.kind = TOKEN_END};

    Token token = file->tokens.items[inclusion->next_token++];
    if (token.flags & TOKEN_FOLLOWS_MARK || inclusion->has_pending_mark)
        token.flags |= TOKEN_GENERATED;
    if (token.kind != TOKEN_HASH || !(token.flags & TOKEN_STARTS_LINE)) {
        inclusion->has_pending_mark = false;
        return token;
    }

    inclusion->has_pending_mark |= (token.flags & TOKEN_FOLLOWS_MARK) != 0;
    Directive *directive = &file->directives.items[inclusion->next_directive++];
    inclusion->next_token = directive->end;
    if (!pp->invocation.is_open)
        pp->invocation.copied_tokens = 0;
    spend_steps(pp, STEPS_PER_DIRECTIVE + span_length(directive->span) / 2, directive->span);
    Token result = obey(pp, directive);
    result.flags = token.flags;
    return result;
}

TokenKind reader_peek(const Preprocessor *pp)
{
    const Inclusion *inclusion = current_inclusion(pp);
    return token_kind_at(tokens_of(&inclusion->file->tokens), inclusion->next_token);
}

void reader_jump(Preprocessor *pp, const Directive *directive)
{
    Inclusion *inclusion = current_inclusion(pp);
    inclusion->next_directive = (size_t)(directive - inclusion->file->directives.items);
    inclusion->next_token = directive->begin;
}
