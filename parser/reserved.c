#include "parser/reserved.h"

#include "parser/parse.tab.h"

typedef enum { ALWAYS, IN_C99, IN_GNU, IN_C99_OR_GNU, SOFT, SOFT_UNLESS_GNU } Reservation;

static const struct {
    const char *spelling;
    Keyword keyword;
    int token;
    Reservation reservation;
} words[] = {
#define RESERVED(spelling, keyword, token, reservation) \
    {spelling, KEYWORD_##keyword, T_##token, reservation},
#include "parser/keywords.def"
#undef RESERVED
};

static bool is_reserved_in(Dialect dialect, Reservation reservation)
{
    const bool has_c99 = dialect.standard >= STANDARD_C99;
    switch (reservation) {
    case IN_C99:
        return has_c99;
    case IN_GNU:
        return dialect.is_gnu;
    case IN_C99_OR_GNU:
        return has_c99 || dialect.is_gnu;
    default:
        return true;
    }
}

void reserve_words(Parser *p)
{
    const Dialect dialect = p->input->dialect;
    Names *names = &p->context->names;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const Reservation reservation = words[i].reservation;
        if (!is_reserved_in(dialect, reservation))
            continue;
        const bool is_soft =
            reservation == SOFT || (reservation == SOFT_UNLESS_GNU && !dialect.is_gnu);
        const Reserved reserved = {words[i].keyword, words[i].token, is_soft};
        name_table_set(p->arena, &p->keywords, intern_string(names, words[i].spelling),
                       arena_copy(p->arena, &reserved, sizeof reserved));
    }
#define PREDEFINED_TYPE(spelling, type) declare_name(p, intern_string(names, spelling), true);
#include "parser/predefined.def"
#undef PREDEFINED_TYPE
}

/* A soft word is taken for a keyword only where one would make sense, so that `int constexpr;`
 * and `typedef float _Float32;` are not mistaken for declarations of nothing. */
static bool suits_keyword(const Reserved *reserved, TokenKind following)
{
    if (reserved->token == T_BASIC_TYPE)
        return following != TOKEN_SEMICOLON;
    return following == (reserved->token == T_STORAGE ? TOKEN_NAME : TOKEN_LEFT_PAREN);
}

const Reserved *reserved_at(const Parser *p, TokenIndex index)
{
    const Token *token = token_at(p, index);
    if (token->kind != TOKEN_NAME)
        return NULL;
    const Reserved *reserved = name_table_get(&p->keywords, token->text);
    if (reserved && reserved->is_soft &&
        (is_declared(p, token->text) || !suits_keyword(reserved, kind_at(p, index + 1))))
        return NULL;
    return reserved;
}

Keyword keyword_at(const Parser *p, TokenIndex index)
{
    const Reserved *reserved = reserved_at(p, index);
    return reserved ? reserved->keyword : KEYWORD_NONE;
}

bool is_tag_keyword_at(const Parser *p, TokenIndex index)
{
    const Keyword keyword = keyword_at(p, index);
    return keyword >= KEYWORD_STRUCT && keyword <= KEYWORD_ENUM;
}

bool is_identifier_at(const Parser *p, TokenIndex index)
{
    return kind_at(p, index) == TOKEN_NAME && !reserved_at(p, index);
}

bool is_specifier_at(const Parser *p, TokenIndex index)
{
    if (is_identifier_at(p, index))
        return is_typedef_name(p, token_at(p, index)->text);
    const Keyword keyword = keyword_at(p, index);
    return keyword >= FIRST_SPECIFIER_KEYWORD && keyword <= LAST_SPECIFIER_KEYWORD;
}
