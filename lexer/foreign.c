#include "lexer/foreign.h"

#include "lexer/marks.h"
#include "support/formats/utf8.h"

#include <ctype.h>
#include <string.h>

enum {
    SAMPLE_BYTES = 256,
    /* Compilers let a few NULs pass in strings and comments. */
    TOLERATED_NULS = 16,
    LONGEST_FORTRAN_WORD = 15,
    ESCAPE = 0x1B,
};

static bool begins_with_bytes(const Source *source, const char *bytes, size_t length)
{
    return source->size >= length && memcmp(source->bytes, bytes, length) == 0;
}

/* ASCII in a wide encoding has one byte that is not NUL in each unit, always in the same place. */
static bool is_ascii_in_units_of(const Source *source, size_t width)
{
    const size_t units = (source->size < SAMPLE_BYTES ? source->size : SAMPLE_BYTES) / width;
    size_t little_endian = 0, big_endian = 0;
    for (size_t i = 0; i < units; i++) {
        const char *unit = source->bytes + i * width;
        little_endian += (isprint((unsigned char)unit[0]) || unit[0] == '\n') &&
                         memcmp(unit + 1, "\0\0", width - 1) == 0;
        big_endian += (isprint((unsigned char)unit[width - 1]) || unit[width - 1] == '\n') &&
                      memcmp(unit, "\0\0", width - 1) == 0;
    }
    return 2 * little_endian > units || 2 * big_endian > units;
}

static const char *wide_encoding(const Source *source)
{
    if (begins_with_bytes(source, "\xFF\xFE\0\0", 4) ||
        begins_with_bytes(source, "\0\0\xFE\xFF", 4) || is_ascii_in_units_of(source, 4))
        return "UTF-32";
    if (begins_with_bytes(source, "\xFF\xFE", 2) || begins_with_bytes(source, "\xFE\xFF", 2) ||
        is_ascii_in_units_of(source, 2))
        return "UTF-16";
    return NULL;
}

/* A translation may hold a loop several times, and with it the few NULs that its input had. */
static bool is_translation(const Source *source)
{
    for (const char *at = source->bytes; at < source->bytes + source->size; at += strlen(at) + 1)
        if (strstr(at, MARK_PREFIX))
            return true;
    return false;
}

static bool is_binary(const Source *source)
{
    const unsigned char first = (unsigned char)source->bytes[0];
    if (source->size > 1 && iscntrl(first) && !isspace(first) && first != ESCAPE)
        return true;
    size_t nuls = 0;
    for (size_t at = strlen(source->bytes); at < source->size;
         at += 1 + strlen(source->bytes + at + 1))
        if (++nuls > TOLERATED_NULS)
            return !is_translation(source);
    return false;
}

bool refuse_unless_text(Diagnostics *diags, const Source *source)
{
    const Span start = {source->base, source->base};
    const char *encoding = wide_encoding(source);
    if (encoding)
        diag_error(diags, start, "this file is encoded as %s; save it as UTF-8", encoding);
    else if (is_binary(source))
        diag_error(diags, start, "this is a binary file, not C source text");
    else
        return false;
    return true;
}

/* In either case, as Fortran has it. */
static bool is_word_among(TokenSlice line, size_t index, const char *words)
{
    if (token_kind_at(line, index) != TOKEN_NAME)
        return false;
    const Name *name = line.items[index].text;
    if (name->length > LONGEST_FORTRAN_WORD)
        return false;
    char lower[LONGEST_FORTRAN_WORD + 1] = {0};
    for (size_t i = 0; i < name->length; i++)
        lower[i] = (char)tolower((unsigned char)name->text[i]);
    return is_one_of(lower, words);
}

/* The line without its label and its comment, in free or fixed form. */
static TokenSlice fortran_statement(const Sources *sources, TokenSlice line)
{
    const Token *first = &line.items[0];
    const bool may_be_comment =
        first->kind == TOKEN_STAR || toupper((unsigned char)first->text->text[0]) == 'C';
    if (may_be_comment && source_locate(sources, first->span.begin).column == 1)
        return (TokenSlice){0};
    size_t end = 0;
    while (end < line.count && line.items[end].kind != TOKEN_NOT)
        end++;
    return tokens_between(line, first->kind == TOKEN_NUMBER, end);
}

static bool opens_fortran_unit(TokenSlice statement)
{
    for (size_t i = 0; i < statement.count; i++)
        if (is_word_among(statement, i, "program subroutine module function implicit dimension") &&
            token_kind_at(statement, i + 1) == TOKEN_NAME)
            return true;
    return is_word_among(statement, 0, "integer real print write");
}

static bool closes_fortran_unit(TokenSlice statement)
{
    if (is_word_among(statement, 0, "end"))
        return statement.count == 1 ||
               is_word_among(statement, 1, "program subroutine module submodule function");
    return is_word_among(statement, 0, "endprogram endsubroutine endmodule endfunction");
}

/* No C file opens a Fortran unit, ends with END outside every #if, and has no line that ends as
 * C's lines do. What looks to us like an unclosed comment may hide the END. */
bool refuse_fortran(Diagnostics *diags, TokenSlice tokens)
{
    const Token *opening = NULL;
    bool is_closed = false;
    int depth = 0;
    for (size_t begin = 0, end = 1; begin < tokens.count; begin = end++) {
        while (end < tokens.count && !(tokens.items[end].flags & TOKEN_STARTS_LINE))
            end++;
        const TokenSlice line = tokens_between(tokens, begin, end);
        if (line.items[0].kind == TOKEN_HASH) {
            depth += is_word_among(line, 1, "if ifdef ifndef") - is_word_among(line, 1, "endif");
            continue;
        }
        const TokenSlice statement = fortran_statement(diags->sources, line);
        if (!statement.count)
            continue;
        const TokenKind last = VEC_LAST(statement).kind;
        if (last == TOKEN_SEMICOLON || last == TOKEN_LEFT_BRACE || last == TOKEN_RIGHT_BRACE)
            return false;
        if (!opening && opens_fortran_unit(statement))
            opening = statement.items;
        is_closed = depth == 0 && closes_fortran_unit(statement);
    }
    if (!opening || (!is_closed && !is_unclosed_comment(&VEC_LAST(tokens))))
        return false;
    diag_error(diags, opening->span, "this looks like Fortran; c2omp reads only C");
    return true;
}

bool refuse_cplusplus_header(Diagnostics *diags, const char *name, Span span)
{
    static const char headers[] =
        "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono "
        "cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp "
        "csignal cstdarg cstdbool cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype "
        "deque "
        "exception execution filesystem format forward_list fstream functional future "
        "initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map "
        "memory mutex new numbers numeric optional ostream print queue random ranges ratio regex "
        "set shared_mutex span sstream stack stdexcept streambuf string string_view system_error "
        "thread tuple type_traits typeinfo unordered_map unordered_set utility valarray variant "
        "vector bits/stdc++.h iostream.h fstream.h iomanip.h";
    if (!is_one_of(name, headers) && !ends_with(name, ".hpp"))
        return false;
    diag_error(diags, span, "'%s' is a C++ header; c2omp reads only C", name);
    return true;
}

typedef struct {
    uint32_t first, last;
    const char *what, *advice;
} CharacterRange;

/* The first range that fits describes a character. Outside them, C11 Annex D allows a name. */
static const CharacterRange *find_unusable(uint32_t code_point)
{
    static const char retype[] = "retype it in ASCII", erase[] = "delete it";
    static const char space[] = "replace it with an ordinary space";
    static const CharacterRange ranges[] = {
        {0x00A0, 0x00A0, "non-breaking space", space},
        {0x202F, 0x202F, "non-breaking space", space},
        {0x2000, 0x200A, "typographic space", space},
        {0x3000, 0x3000, "ideographic space", space},
        {0x200B, 0x200D, "zero-width space", erase},
        {0x2060, 0x2060, "zero-width space", erase},
        {0xFEFF, 0xFEFF, "zero-width space or byte-order mark", erase},
        {0x00AD, 0x00AD, "soft hyphen", erase},
        {0x2018, 0x201B, "typographic quote", "replace it with '"},
        {0x201C, 0x201F, "typographic quote", "replace it with \""},
        {0x00AB, 0x00AB, "typographic quote", retype},
        {0x00BB, 0x00BB, "typographic quote", retype},
        {0x2010, 0x2015, "typographic dash", "replace it with -"},
        {0x2212, 0x2212, "typographic minus sign", "replace it with -"},
        {0xFF01, 0xFF0F, "full-width punctuation", retype},
        {0xFF1A, 0xFF20, "full-width punctuation", retype},
        {0xFF5B, 0xFF5E, "full-width punctuation", retype},
        {0x0080, 0x00A7, "character", retype},
        {0x00A9, 0x00A9, "character", retype},
        {0x00AC, 0x00AE, "character", retype},
        {0x00B0, 0x00B1, "character", retype},
        {0x00B4, 0x00B4, "character", retype},
        {0x00D7, 0x00D7, "multiplication sign", "replace it with *"},
        {0x00F7, 0x00F7, "division sign", "replace it with /"},
        {0x200E, 0x203E, "character", retype},
        {0x2190, 0x245F, "character", retype},
        {0x2500, 0x2775, "character", retype},
        {0x3001, 0x3003, "ideographic punctuation", retype},
        {0xD800, 0xF8FF, "character", erase},
        {0xF0000, UINT32_MAX, "character", erase},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (code_point >= ranges[i].first && code_point <= ranges[i].last)
            return &ranges[i];
    return NULL;
}

bool is_name_character(uint32_t code_point)
{
    return code_point < 0x80 || !find_unusable(code_point);
}

/* What Latin-1 and Windows-1252 mean by a byte, as far as it matters to a message. */
static uint32_t from_legacy_byte(unsigned char byte)
{
    static const uint32_t from_0x91[] = {0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014};
    return byte >= 0x91 && byte <= 0x97 ? from_0x91[byte - 0x91] : byte;
}

/* Reports the first character beyond ASCII that spoils a would-be name. */
static bool refuse_character(Diagnostics *diags, const Token *token)
{
    const bool is_as_written = span_length(token->span) == token->text->length;
    for (uint32_t at = 0; at < token->text->length;) {
        const unsigned char byte = (unsigned char)token->text->text[at];
        uint32_t code_point;
        const size_t length = utf8_decode(token->text->text + at, &code_point);
        if (!length)
            code_point = from_legacy_byte(byte);
        const CharacterRange *range = find_unusable(code_point);
        const Span span = {token->span.begin + (is_as_written ? at : 0), token->span.end};
        if (range)
            diag_error(diags, span, "stray %s (U+%04X); %s", range->what, (unsigned)code_point,
                       range->advice);
        else if (!length)
            diag_error(diags, span, "stray byte 0x%02X; names must be in ASCII or UTF-8", byte);
        if (range || !length)
            return true;
        at += (uint32_t)length;
    }
    return false;
}

bool is_unclosed_comment(const Token *token)
{
    return token->kind == TOKEN_STRAY && name_is(token->text, "/*");
}

static void report_stray(Diagnostics *diags, const Token *token)
{
    const unsigned char first = (unsigned char)token->text->text[0];
    if (is_unclosed_comment(token))
        diag_error(diags, token->span, "unterminated comment");
    else if (first == '"')
        diag_error(diags, token->span, "unterminated string: the closing quote is missing");
    else if (first == '\'')
        diag_error(diags, token->span,
                   "unterminated character constant: the closing quote is missing");
    else if (first == ESCAPE)
        diag_error(diags, token->span, "stray terminal colour code; save the text without colours");
    else if (first < 0x80 && iscntrl(first))
        diag_error(diags, token->span, "stray control character 0x%02X", first);
    else if (!refuse_character(diags, token))
        diag_error(diags, token->span, "stray '%.40s' in the program", token->text->text);
}

static bool is_merge_marker(const Sources *sources, const Token *token)
{
    if (!(token->flags & TOKEN_STARTS_LINE) ||
        (token->kind != TOKEN_SHIFT_LEFT && token->kind != TOKEN_EQUAL &&
         token->kind != TOKEN_SHIFT_RIGHT))
        return false;
    const char *bytes = source_bytes(source_at(sources, token->span.begin), token->span.begin);
    return starts_with(bytes, "<<<<<<<") || starts_with(bytes, "=======") ||
           starts_with(bytes, ">>>>>>>");
}

bool refuse_token(Diagnostics *diags, const Token *token)
{
    if (token->kind == TOKEN_STRAY)
        report_stray(diags, token);
    else if (is_merge_marker(diags->sources, token))
        diag_error(diags, token->span, "merge conflict marker; resolve the conflict first");
    else
        return false;
    return true;
}
