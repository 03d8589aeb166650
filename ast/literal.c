#include "ast/literal.h"

#include "support/formats/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_A_DIGIT = 99, LONGEST_SUFFIX = 7, LONGEST_REAL = 255 };

static unsigned digit_value(char c)
{
    if (isdigit((unsigned char)c))
        return (unsigned)(c - '0');
    return isxdigit((unsigned char)c) ? (unsigned)(tolower((unsigned char)c) - 'a' + 10)
                                      : NOT_A_DIGIT;
}

/* Numbers. */

typedef struct {
    char letters[LONGEST_SUFFIX + 1]; /* in lower case, without the imaginary mark */
    bool is_imaginary;
} Suffix;

static Suffix read_suffix(const char *text)
{
    Suffix suffix = {0};
    for (size_t length = 0; *text && length < LONGEST_SUFFIX; text++) {
        const char letter = (char)tolower((unsigned char)*text);
        if ((letter == 'i' || letter == 'j') && !suffix.is_imaginary)
            suffix.is_imaginary = true;
        else
            suffix.letters[length++] = letter;
    }
    return suffix;
}

static const char *skip_digits(const char *text, unsigned base)
{
    while (digit_value(*text) < base || (*text == '\'' && digit_value(text[1]) < base))
        text++;
    return text;
}

static Literal with_suffix(Literal literal, const Suffix *suffix)
{
    if (!suffix->is_imaginary || !literal.type)
        return literal;
    return (Literal){.type = type_complex(literal.type)};
}

/* The first type of C11 6.4.4.1p5 that holds the value. */
static const Type *integer_type(uint64_t value, bool is_decimal, const char *suffix)
{
    if (is_one_of(suffix, "wb uwb wbu"))
        return type_unknown();
    if (*suffix && !is_one_of(suffix, "u l ul lu ll ull llu"))
        return NULL;
    const bool is_unsigned = strchr(suffix, 'u') != NULL;
    BasicType which = strstr(suffix, "ll")  ? BASIC_LONG_LONG
                      : strchr(suffix, 'l') ? BASIC_LONG
                                            : BASIC_INT;
    for (; which <= BASIC_UNSIGNED_LONG_LONG; which++) {
        const Type *type = type_basic(which);
        const bool is_allowed = type->is_unsigned ? is_unsigned || !is_decimal : !is_unsigned;
        if (is_allowed && value <= UINT64_MAX >> (64 - type->bits + !type->is_unsigned))
            return type;
    }
    return type_unknown(); /* gcc and clang disagree */
}

static Literal read_integer(const char *digits, unsigned base)
{
    const char *end = skip_digits(digits, base);
    if (end == digits)
        return (Literal){0};
    uint64_t value = 0;
    for (const char *at = digits; at < end; at++) {
        if (*at == '\'')
            continue;
        if (value > (UINT64_MAX - digit_value(*at)) / base)
            return (Literal){.type = type_unknown()};
        value = value * base + digit_value(*at);
    }
    const Suffix suffix = read_suffix(end);
    const Type *type = integer_type(value, base == 10, suffix.letters);
    return with_suffix((Literal){type, type && type_is_integer(type), value, 0}, &suffix);
}

static const Type *real_type(const char *suffix)
{
    static const struct {
        const char *suffix;
        BasicType type;
    } types[] = {
        {"", BASIC_DOUBLE},       {"f", BASIC_FLOAT},       {"l", BASIC_LONG_DOUBLE},
        {"d", BASIC_DOUBLE},      {"w", BASIC_LONG_DOUBLE}, {"q", BASIC_FLOAT128},
        {"f16", BASIC_FLOAT16},   {"f32", BASIC_FLOAT32},   {"f64", BASIC_FLOAT64},
        {"f128", BASIC_FLOAT128}, {"f32x", BASIC_FLOAT32X}, {"f64x", BASIC_FLOAT64X},
        {"df", BASIC_DECIMAL32},  {"dd", BASIC_DECIMAL64},  {"dl", BASIC_DECIMAL128},
        {"bf16", BASIC_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].suffix, suffix) == 0)
            return type_basic(types[i].type);
    return NULL;
}

/* Each type has its own reader, so that the value is rounded only once. */
static Literal real_value(const Type *type, const char *begin, const char *end)
{
    Literal literal = {.type = type};
    if (!type || end - begin > LONGEST_REAL)
        return literal;
    char plain[LONGEST_REAL + 1] = {0};
    for (size_t length = 0; begin < end; begin++)
        if (*begin != '\'')
            plain[length++] = *begin;
    literal.has_value = true;
    if (type == type_basic(BASIC_FLOAT))
        literal.real = strtof(plain, NULL);
    else if (type == type_basic(BASIC_DOUBLE))
        literal.real = strtod(plain, NULL);
    else if (type == type_basic(BASIC_LONG_DOUBLE))
        literal.real = strtold(plain, NULL);
    else
        literal.has_value = false;
    return literal;
}

static bool is_exponent_mark(char c, unsigned base)
{
    return tolower((unsigned char)c) == (base == 16 ? 'p' : 'e');
}

static Literal read_real(const char *spelling, const char *after_whole_part, unsigned base)
{
    const char *end = after_whole_part;
    if (*end == '.')
        end = skip_digits(end + 1, base);
    if (is_exponent_mark(*end, base)) {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        end = skip_digits(exponent, 10);
        if (end == exponent)
            return (Literal){0};
    } else if (base == 16) {
        return (Literal){0};
    }
    const Suffix suffix = read_suffix(end);
    return with_suffix(real_value(real_type(suffix.letters), spelling, end), &suffix);
}

Literal literal_number(const char *spelling)
{
    const int mark = spelling[0] == '0' ? tolower((unsigned char)spelling[1]) : 0;
    if (mark == 'b')
        return read_integer(spelling + 2, 2);
    const unsigned base = mark == 'x' ? 16 : 10;
    const char *digits = base == 16 ? spelling + 2 : spelling;
    const char *end = skip_digits(digits, base);
    if (*end == '.' || is_exponent_mark(*end, base))
        return read_real(spelling, end, base);
    return read_integer(digits, base == 10 && digits[0] == '0' ? 8 : base);
}

/* Characters and strings. */

typedef struct {
    uint32_t value;
    bool is_code_point; /* and so may take several elements; otherwise it is exactly one */
} Character;

static uint32_t read_digits(const char **at, unsigned base, size_t most)
{
    uint32_t value = 0;
    for (; most > 0 && digit_value(**at) < base; most--)
        value = value * base + digit_value(*(*at)++);
    return value;
}

static Character read_escape(const char **at)
{
    static const char letters[] = "abfnrtveE", meanings[] = "\a\b\f\n\r\t\v\033\033";
    if (digit_value(**at) < 8)
        return (Character){read_digits(at, 8, 3), false};
    const char letter = *(*at)++;
    if (letter == 'x')
        return (Character){read_digits(at, 16, SIZE_MAX), false};
    if (letter == 'u' || letter == 'U')
        return (Character){read_digits(at, 16, letter == 'u' ? 4 : 8), true};
    const char *known = strchr(letters, letter);
    return (Character){(unsigned char)(known ? meanings[known - letters] : letter), false};
}

static Character read_character(const char **at, const Type *element)
{
    if (**at == '\\') {
        ++*at;
        return read_escape(at);
    }
    uint32_t code_point;
    const size_t length = element->size > 1 ? utf8_decode(*at, &code_point) : 0;
    if (length == 0)
        return (Character){(unsigned char)*(*at)++, false};
    *at += length;
    return (Character){code_point, true};
}

static int elements_needed(Character character, const Type *element)
{
    const uint32_t value = character.value;
    if (!character.is_code_point || element->size > 2)
        return 1;
    if (element->size == 2)
        return value > 0xFFFF ? 2 : 1;
    return 1 + (value > 0x7F) + (value > 0x7FF) + (value > 0xFFFF);
}

static const Type *element_type(const char *spelling)
{
    if (spelling[0] == 'L')
        return type_integer_of_size(sizeof(wchar_t), WCHAR_MIN == 0);
    if (spelling[0] == 'U')
        return type_integer_of_size(4, true);
    if (spelling[0] == 'u' && spelling[1] != '8')
        return type_integer_of_size(2, true);
    return type_basic(BASIC_CHAR);
}

Literal literal_character(const char *spelling)
{
    const Type *element = element_type(spelling);
    const char *at = strchr(spelling, '\'') + 1, *end = spelling + strlen(spelling) - 1;
    Literal literal = {.type = element, .has_value = true};
    if (element->size == 1)
        literal.type = type_basic(spelling[0] == 'u' ? BASIC_UNSIGNED_CHAR : BASIC_INT);
    int count = 0;
    for (; at < end; count++) {
        const Character character = read_character(&at, element);
        if (elements_needed(character, element) > 1)
            literal.has_value = false;
        if (element->size == 1)
            literal.integer = literal.integer << 8 | (character.value & 0xFF);
        else
            literal.integer = character.value;
    }
    if (count == 1 && spelling[0] == '\'' && !element->is_unsigned && literal.integer > 0x7F)
        literal.integer -= 0x100;
    return count > 0 ? literal : (Literal){0};
}

const Type *literal_string_type(Arena *arena, const Node *string)
{
    const Type *element = type_basic(BASIC_CHAR);
    FOR_EACH_ITEM(piece, string->string.pieces) {
        if (!strchr(piece->name->text, '"')) /* a macro, in a file that is read as written */
            return type_array(arena, element, UNKNOWN_SIZE);
        if (piece->name->text[0] != '"')
            element = element_type(piece->name->text);
    }
    int64_t length = 1;
    FOR_EACH_ITEM(piece, string->string.pieces) {
        const char *at = strchr(piece->name->text, '"') + 1;
        if (at - piece->name->text > 1 && at[-2] == 'R') /* a raw string of GNU C */
            return type_array(arena, element, UNKNOWN_SIZE);
        while (at < piece->name->text + piece->name->length - 1)
            length += elements_needed(read_character(&at, element), element);
    }
    return type_array(arena, element, length);
}
