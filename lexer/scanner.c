#include "lexer/scanner.h"

#include "lexer/foreign.h"
#include "lexer/marks.h"
#include "support/formats/utf8.h"
#include "support/limits.h"

#include <stdlib.h>
#include <string.h>

Scanner scanner_new(Context *context, Dialect dialect)
{
    return (Scanner){.context = context,
                     .dialect = dialect,
                     .input.text = text_new(context->arena),
                     .spelling = text_new(context->arena)};
}

static void scan(Scanner *scanner, Span fixed_span, TokenVec *out)
{
    scanner->out = out;
    scanner->fixed_span = fixed_span;
    scanner->line_start = out->count;
    scanner->in_support_code = false;
    text_add_char(&scanner->input.text, '\0'); /* flex wants two */
    scanner_run(scanner);
}

bool scan_source(Scanner *scanner, const Source *source, TokenVec *out)
{
    if (refuse_unless_text(&scanner->context->diags, source))
        return false;
    const Dialect dialect = scanner->dialect;
    splice_lines(&scanner->input, source, !dialect.is_gnu && dialect.standard < STANDARD_C23);
    scanner->next_flags = TOKEN_STARTS_LINE;
    scan(scanner, (Span){0}, out);
    return out->count <= MAX_TOKENS;
}

void scan_text(Scanner *scanner, const Text *text, Span span, TokenVec *out)
{
    text_truncate(&scanner->input.text, 0);
    text_add_bytes(&scanner->input.text, text->bytes, text->length);
    scanner->input.source = NULL;
    scanner->next_flags = 0;
    scan(scanner, span, out);
}

static bool add_token(Scanner *scanner, TokenKind kind, const Name *spelling, const char *text,
                      size_t length)
{
    Token token = {.kind = (uint16_t)kind, .flags = scanner->next_flags, .text = spelling};
    const size_t offset = (size_t)(text - scanner->input.text.bytes);
    token.span = scanner->input.source ? spliced_span(&scanner->input, offset, offset + length)
                                       : scanner->fixed_span;
    if (scanner->in_support_code)
        token.flags |= TOKEN_GENERATED;
    scanner->next_flags = 0;
    VEC_PUSH(scanner->context->arena, *scanner->out, token);
    if (scanner->out->count <= MAX_TOKENS)
        return true;
    diag_error(&scanner->context->diags, token.span, "the file passes the limit of %d tokens",
               MAX_TOKENS);
    return false;
}

bool scanner_add(Scanner *scanner, TokenKind kind, const char *text, size_t length)
{
    return add_token(scanner, kind, intern(&scanner->context->names, text, length), text, length);
}

/* Adds the character that the universal character name at `text` names, and returns its length,
 * or 0 if a name may not hold it. */
static size_t add_universal_character(Text *out, const char *text)
{
    char digits[sizeof "0010FFFF"] = {0};
    const size_t count = text[1] == 'u' ? 4 : 8;
    memcpy(digits, text + 2, count);
    const uint32_t code_point = (uint32_t)strtoul(digits, NULL, 16);
    if (code_point != '$' && (code_point < 0x80 || !is_name_character(code_point)))
        return 0;
    utf8_encode(out, code_point);
    return 2 + count;
}

static size_t add_name_character(Text *out, const char *text)
{
    if (*text == '\\')
        return add_universal_character(out, text);
    uint32_t code_point;
    const size_t length = utf8_decode(text, &code_point);
    text_add_bytes(out, text, length);
    return length && is_name_character(code_point) ? length : 0;
}

bool scanner_add_extended_name(Scanner *scanner, const char *text, size_t length)
{
    Text *spelling = &scanner->spelling;
    text_truncate(spelling, 0);
    for (size_t at = 0; at < length;) {
        const size_t step = add_name_character(spelling, text + at);
        if (!step)
            return scanner_add(scanner, TOKEN_STRAY, text, length);
        at += step;
    }
    const Name *name = intern(&scanner->context->names, spelling->bytes, spelling->length);
    return add_token(scanner, TOKEN_NAME, name, text, length);
}

/* Lines are not joined in a raw string, so its bytes are taken from the file. */
static void spell_raw_string(Text *out, const char *raw, size_t length, size_t ending_length)
{
    text_truncate(out, 0);
    text_add_bytes(out, raw, strcspn(raw, "R"));
    text_add_char(out, '"');
    for (const char *at = strchr(raw, '(') + 1; at < raw + length - ending_length; at++) {
        if (*at == '"' || *at == '\\')
            text_add_char(out, '\\');
        if (*at == '\n' || *at == '\r')
            text_add(out, starts_with(at, "\r\n") ? "" : "\\n");
        else
            text_add_char(out, *at);
    }
    text_add_char(out, '"');
}

bool scanner_close_raw_string(Scanner *scanner, const char *ending, size_t length)
{
    const char *start = scanner->raw_string, *delimiter = strchr(start, '"') + 1;
    if (strncmp(delimiter, ending + 1, length - 2) != 0 || delimiter[length - 2] != '(')
        return false;
    size_t size = (size_t)(ending - start) + length;
    add_token(scanner, TOKEN_STRING, NULL, start, size);
    Token *token = &VEC_LAST(*scanner->out);
    if (scanner->input.source) {
        start = source_bytes(scanner->input.source, token->span.begin);
        size = span_length(token->span);
    }
    spell_raw_string(&scanner->spelling, start, size, length);
    token->text =
        intern(&scanner->context->names, scanner->spelling.bytes, scanner->spelling.length);
    return true;
}

void scanner_end_line(Scanner *scanner)
{
    scanner->next_flags |= TOKEN_STARTS_LINE | TOKEN_FOLLOWS_SPACE;
    scanner->line_start = scanner->out->count;
}

void scanner_see_comment(Scanner *scanner, const char *text)
{
    scanner->next_flags |= TOKEN_FOLLOWS_SPACE;
    if (!starts_with(text, MARK_PREFIX))
        return;
    if (starts_with(text, MARK_BEGIN))
        scanner->in_support_code = true;
    else if (starts_with(text, MARK_END))
        scanner->in_support_code = false;
    else
        scanner->next_flags |= TOKEN_FOLLOWS_MARK;
}

bool scanner_expects_header_name(const Scanner *scanner)
{
    const TokenSlice line = tokens_from(tokens_of(scanner->out), scanner->line_start);
    if (line.count < 2 || line.items[0].kind != TOKEN_HASH)
        return false;
    if (line.count == 2)
        return is_one_of(line.items[1].text->text, "include include_next import embed");
    return VEC_LAST(line).kind == TOKEN_LEFT_PAREN &&
           is_one_of(line.items[line.count - 2].text->text,
                     "__has_include __has_include_next __has_embed");
}
