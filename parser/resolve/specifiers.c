#include "parser/resolve/specifiers.h"

#include "ast/fold.h"
#include "parser/resolve/tags.h"

/* The words that combine into an arithmetic type, in any order. */
typedef struct {
    const Node *base; /* the one that is not a modifier */
    int longs;
    bool is_short, is_signed, is_unsigned, is_complex;
} Words;

unsigned qualifier_of(Keyword keyword)
{
    switch (keyword) {
    case KEYWORD_CONST:
    case KEYWORD_CONSTEXPR:
        return QUALIFIER_CONST;
    case KEYWORD_VOLATILE:
    case KEYWORD_ADDRESS_SPACE: /* each thread has its own segment, so trust nothing */
        return QUALIFIER_VOLATILE;
    case KEYWORD_RESTRICT:
        return QUALIFIER_RESTRICT;
    case KEYWORD_ATOMIC:
        return QUALIFIER_ATOMIC;
    default:
        return 0;
    }
}

static void add_word(Resolver *r, Words *words, const Node *word)
{
    switch (word->keyword) {
    case KEYWORD_LONG:
        words->longs++;
        break;
    case KEYWORD_SHORT:
        words->is_short = true;
        break;
    case KEYWORD_SIGNED:
        words->is_signed = true;
        break;
    case KEYWORD_UNSIGNED:
        words->is_unsigned = true;
        break;
    case KEYWORD_COMPLEX:
        words->is_complex = true;
        break;
    default:
        if (words->base)
            resolve_error(r, word, "'%s' cannot be combined with '%s'", word->name->text,
                          words->base->name->text);
        words->base = word;
    }
}

static const Type *signed_or_not(const Words *words, BasicType signed_type)
{
    return type_basic(signed_type + words->is_unsigned);
}

static const Type *real_type_of(Resolver *r, const Words *words)
{
    int64_t bits;
    switch (words->base ? words->base->keyword : KEYWORD_INT) {
    case KEYWORD_VOID:
        return type_basic(BASIC_VOID);
    case KEYWORD_BOOL:
        return type_basic(BASIC_BOOL);
    case KEYWORD_CHAR:
        return words->is_signed || words->is_unsigned ? signed_or_not(words, BASIC_SIGNED_CHAR)
                                                      : type_basic(BASIC_CHAR);
    case KEYWORD_INT128:
        return signed_or_not(words, BASIC_INT128);
    case KEYWORD_BITINT:
        return fold_integer(words->base->type_operator.operand, &bits)
                   ? type_bit_precise(r->arena, bits, words->is_unsigned)
                   : type_unknown();
    case KEYWORD_FLOAT:
        return type_basic(BASIC_FLOAT);
    case KEYWORD_DOUBLE:
        return type_basic(words->longs ? BASIC_LONG_DOUBLE : BASIC_DOUBLE);
    case KEYWORD_OTHER_FLOAT:
        return name_is(words->base->name, "__float128") ? type_basic(BASIC_FLOAT128)
                                                        : type_named(words->base->name->text);
    default:
        if (words->is_short)
            return signed_or_not(words, BASIC_SHORT);
        if (words->longs)
            return signed_or_not(words, words->longs > 1 ? BASIC_LONG_LONG : BASIC_LONG);
        return signed_or_not(words, BASIC_INT);
    }
}

static bool has_real_type(const Words *words)
{
    return words->base || words->longs || words->is_short || words->is_signed || words->is_unsigned;
}

static const Type *type_of_words(Resolver *r, const Words *words)
{
    if (!words->is_complex)
        return real_type_of(r, words);
    return type_complex(has_real_type(words) ? real_type_of(r, words) : type_basic(BASIC_DOUBLE));
}

static const Type *type_of_typedef(Resolver *r, Node *name)
{
    Symbol *symbol = scopes_find(&r->names, name->name);
    name->symbol = symbol && symbol->kind == SYMBOL_TYPEDEF ? symbol : NULL;
    name->type = name->symbol ? symbol->type : type_unknown();
    if (r->unit->is_as_written)
        name->type = type_aliased(r->arena, name->name, name->symbol ? symbol->type : NULL);
    return name->type;
}

static const Type *without_qualifiers(Resolver *r, const Type *type)
{
    if (type->kind != TYPE_ARRAY)
        return type_unqualified(type);
    Type *copy = arena_copy(r->arena, type, sizeof *type);
    copy->base = without_qualifiers(r, type->base);
    return copy;
}

static void add_operator(Resolver *r, Specifiers *specifiers, const Node *node)
{
    const Node *operand = node->type_operator.operand;
    if (node->keyword == KEYWORD_ALIGNAS)
        add_alignment(&specifiers->traits, operand);
    else if (node->keyword == KEYWORD_TYPEOF_UNQUAL)
        specifiers->type = without_qualifiers(r, operand->type);
    else
        specifiers->type = type_qualified(r->arena, operand->type, qualifier_of(node->keyword));
}

static void add_keyword(Specifiers *specifiers, Keyword keyword)
{
    if (keyword >= KEYWORD_TYPEDEF && keyword <= KEYWORD_REGISTER &&
        (keyword != KEYWORD_AUTO || !specifiers->storage))
        specifiers->storage = keyword;
    specifiers->is_thread_local |= keyword == KEYWORD_THREAD_LOCAL;
    specifiers->is_constexpr |= keyword == KEYWORD_CONSTEXPR;
    specifiers->is_inferred |= keyword == KEYWORD_AUTO_TYPE;
}

Specifiers resolve_specifiers(Resolver *r, Node *list)
{
    Specifiers specifiers = {0};
    Words words = {0};
    unsigned qualifiers = 0;
    bool has_auto = false, has_unknown_word = false;
    const Node *taken = NULL; /* attributes that belong to a struct or enum */
    FOR_EACH_ITEM(node, list) {
        if (node->kind == NODE_RECORD || node->kind == NODE_ENUM) {
            specifiers.type = resolve_tagged(r, node);
            taken = trailing_attributes(node);
        } else if (node->kind == NODE_TYPEDEF_NAME) {
            specifiers.type = type_of_typedef(r, node);
        } else if (node->kind == NODE_ATTRIBUTES) {
            add_traits(r, &specifiers.traits, node == taken ? NULL : node);
        } else if (node->keyword == KEYWORD_NONE) { /* a macro from a missing header */
            has_unknown_word = true;
        } else if (node->keyword <= KEYWORD_COMPLEX) {
            resolve_children(r, node);
            add_word(r, &words, node);
        } else if (node->kind == NODE_TYPE_OPERATOR) {
            resolve_children(r, node);
            add_operator(r, &specifiers, node);
        } else {
            add_keyword(&specifiers, node->keyword);
            qualifiers |= qualifier_of(node->keyword);
            has_auto |= node->keyword == KEYWORD_AUTO;
        }
    }
    if (has_unknown_word && !r->unit->is_as_written)
        specifiers.type = type_unknown();
    if (!specifiers.type) {
        /* Before C23, `auto x = 1.5;` declares an int. */
        const bool is_c23 =
            r->unit->input->dialect.standard >= STANDARD_C23 || specifiers.is_constexpr;
        specifiers.is_inferred |= has_auto && is_c23 && !has_real_type(&words) && !words.is_complex;
        specifiers.type = type_of_words(r, &words);
    }
    specifiers.type = type_qualified(r->arena, specifiers.type, qualifiers);
    return specifiers;
}
