/* types.c - Types in patterns: those that are written in the code, and those of expressions.
 * Both kinds are given one spelling, without qualifiers, so that one `$T` can stand for either. */
#include "matcher/search/tree/machine.h"

#include <inttypes.h>

/* Types as they are written */

static bool is_basic_word(const Node *specifier)
{
    return specifier->kind == NODE_KEYWORD && specifier->keyword >= KEYWORD_VOID &&
           specifier->keyword <= KEYWORD_COMPLEX;
}

const Node *type_specifier(const Node *specifiers)
{
    for (const Node *item = specifiers; item; item = item->next)
        if (item->kind == NODE_KEYWORD
                ? is_basic_word(item) || item->keyword == KEYWORD_AUTO_TYPE
                : item->kind != NODE_ATTRIBUTES && item->keyword != KEYWORD_ALIGNAS)
            return item;
    return NULL;
}

/* As ast/types.def spells them. */
static void spell_basic_words(Text *out, const Node *specifiers)
{
    int counts[KEYWORD_COMPLEX + 1] = {0};
    const char *main_word = NULL;
    for (const Node *item = specifiers; item; item = item->next) {
        if (!is_basic_word(item))
            continue;
        const Keyword word = item->keyword;
        counts[word]++;
        if (word != KEYWORD_INT && word != KEYWORD_LONG && word != KEYWORD_SIGNED &&
            word != KEYWORD_UNSIGNED && word != KEYWORD_COMPLEX)
            main_word = word == KEYWORD_BOOL ? "_Bool" : item->name->text;
    }
    if (counts[KEYWORD_UNSIGNED] || (counts[KEYWORD_SIGNED] && counts[KEYWORD_CHAR]))
        text_add(out, counts[KEYWORD_UNSIGNED] ? "unsigned" : "signed");
    for (int i = 0; i < counts[KEYWORD_LONG]; i++) {
        text_separate(out, " ");
        text_add(out, "long");
    }
    if (main_word || !out->length) {
        text_separate(out, " ");
        text_add(out, main_word ? main_word : "int");
    }
    if (counts[KEYWORD_COMPLEX])
        text_add(out, " _Complex");
}

static void spell_tag(Text *out, bool is_enum, bool is_union, const Name *tag)
{
    text_add(out, is_enum ? "enum " : is_union ? "union " : "struct ");
    text_add(out, tag ? tag->text : "{...}");
}

static void spell_tokens(Machine *machine, const Node *code)
{
    const TokenSlice all = tokens_of(&machine->outline->unit->input->tokens);
    tokens_spell(&machine->spelling, tokens_between(all, code->tokens.begin, code->tokens.end));
    spend(machine->searcher, code->tokens.end - code->tokens.begin);
}

static void spell_specifiers(Machine *machine, const Node *specifiers)
{
    Text *out = &machine->spelling;
    const Node *type = type_specifier(specifiers);
    text_truncate(out, 0);
    if (!type || is_basic_word(type))
        spell_basic_words(out, specifiers);
    else if (type->kind == NODE_RECORD || type->kind == NODE_ENUM)
        spell_tag(out, type->kind == NODE_ENUM, type->keyword == KEYWORD_UNION, type->name);
    else if (type->kind == NODE_TYPE_OPERATOR)
        spell_tokens(machine, type);
    else if (type->name)
        text_add(out, type->name->text);
}

static const Name *spelled(Machine *machine)
{
    Names *names = &searcher_context(machine->searcher)->names;
    return intern(names, machine->spelling.bytes, machine->spelling.length);
}

const Name *specified_type(Machine *machine, const Node *specifiers)
{
    spell_specifiers(machine, specifiers);
    return spelled(machine);
}

const Node *bare_declarator(const Node *declarator)
{
    while (declarator && (declarator->kind == NODE_PAREN_DECLARATOR ||
                          declarator->kind == NODE_ATTRIBUTED_DECLARATOR))
        declarator = declarator_inner(declarator);
    return declarator;
}

size_t derivation_count(const Node *declarator)
{
    size_t count = 0;
    for (; (declarator = bare_declarator(declarator)); declarator = declarator_inner(declarator))
        count += declarator->kind != NODE_NAME_DECLARATOR;
    return count;
}

static void spell_pointer(Text *out)
{
    text_add(out, ends_with(out->bytes, "*") ? "*" : " *");
}

static bool is_qualifier(const Node *specifier)
{
    return specifier->keyword == KEYWORD_CONST || specifier->keyword == KEYWORD_VOLATILE;
}

/* The tokens of the type. A `const` is among them, unless the pattern has one of its own. */
static TokenRange specifier_tokens(const Node *variable, const Node *specifiers)
{
    bool takes_qualifiers = true;
    if (variable->kind == NODE_TYPEDEF_NAME)
        FOR_EACH_ITEM(item, variable->parent->kids[0])
            takes_qualifiers &= !is_qualifier(item);
    TokenRange tokens = {0};
    for (const Node *item = specifiers; item; item = item->next)
        if (type_specifier(item) == item || (takes_qualifiers && is_qualifier(item)))
            tokens = (TokenRange){tokens.end ? tokens.begin : item->tokens.begin, item->tokens.end};
    return tokens;
}

bool bind_written_type(Machine *machine, const Node *variable, const Node *specifiers,
                       const Node *declarator, size_t count)
{
    if (name_is(variable->name, "$_"))
        return true;
    Text *out = &machine->spelling;
    TokenRange tokens = specifier_tokens(variable, specifiers);
    bool is_one_piece = tokens.end > 0;
    spell_specifiers(machine, specifiers);
    for (; count > 0; count--, declarator = declarator_inner(declarator)) {
        is_one_piece &=
            declarator->kind == NODE_POINTER_DECLARATOR && declarator->tokens.begin == tokens.end;
        declarator = bare_declarator(declarator);
        if (declarator->kind == NODE_POINTER_DECLARATOR) {
            spell_pointer(out);
            const Node *inner = declarator_inner(declarator);
            tokens.end = inner ? inner->tokens.begin : declarator->tokens.end;
        } else if (declarator->kind == NODE_ARRAY_DECLARATOR) {
            text_add_char(out, '[');
            if (declarator->array_declarator.length)
                spell_tokens(machine, declarator->array_declarator.length);
            text_add_char(out, ']');
        } else {
            text_add(out, "()");
        }
    }
    if (!is_one_piece)
        tokens.end = tokens.begin;
    return bind_variable(machine, (Binding){variable->name, outline_span(machine->outline, tokens),
                                            .spelling = spelled(machine), .word = tokens});
}

/* Types of expressions */

/* With `sees_alias` off, the type's own typedef name is passed over. False if it is not known. */
static bool spell_type(Text *out, const Type *type, bool sees_alias)
{
    if (type->alias && sees_alias) {
        text_add(out, type->alias->text);
    } else if (type->record) {
        spell_tag(out, type->is_enum, type->record->is_union, type->record->tag);
    } else if (!type->base) {
        text_add(out, type->name ? type->name : "");
        return type->kind != TYPE_UNKNOWN;
    } else if (!spell_type(out, type->base, true)) {
        return false;
    } else if (type->kind == TYPE_POINTER) {
        spell_pointer(out);
    } else if (type->kind == TYPE_ARRAY && type->length != UNKNOWN_SIZE) {
        text_format(out, "[%" PRId64 "]", type->length);
    } else {
        text_add(out, type->kind == TYPE_ARRAY     ? "[]"
                      : type->kind == TYPE_COMPLEX ? " _Complex"
                                                   : "()");
    }
    return true;
}

/* What is left of the type under the declarator's derivations; NULL if it has others. */
static const Type *peeled(Machine *machine, const Node *declarator, const Type *type)
{
    declarator = bare_declarator(declarator);
    if (!declarator)
        return type;
    type = peeled(machine, declarator_inner(declarator), type);
    const TypeKind wanted = declarator->kind == NODE_POINTER_DECLARATOR ? TYPE_POINTER
                            : declarator->kind == NODE_ARRAY_DECLARATOR ? TYPE_ARRAY
                                                                        : TYPE_FUNCTION;
    if (!type || type->kind != wanted)
        return NULL;
    const Node *length = wanted == TYPE_ARRAY ? declarator->array_declarator.length : NULL;
    const Constant *value = length ? constant_of(machine->searcher->constants, length) : NULL;
    return !value || value->integer == type->length ? type->base : NULL;
}

/* A typedef name fits, and so does each type that the file declares it to stand for. */
static bool has_named_type(Machine *machine, const Type *type, const Name *name)
{
    for (const Type *named = type; named; named = named->aliased)
        if (named->alias == name)
            return true;
    text_truncate(&machine->spelling, 0);
    return spell_type(&machine->spelling, type, false) && name_is(name, machine->spelling.bytes);
}

static bool has_qualifiers(const Type *type, const Node *specifiers)
{
    for (const Node *item = specifiers; item; item = item->next)
        if (is_qualifier(item) &&
            !(type->qualifiers &
              (item->keyword == KEYWORD_CONST ? QUALIFIER_CONST : QUALIFIER_VOLATILE)))
            return false;
    return true;
}

/* The type that a reader would give: "abc" is a pointer, and 'a' a char. */
static const Type *apparent_type(Machine *machine, const Node *code)
{
    if (code->kind == NODE_NAME_DECLARATOR)
        return named_symbol(code) ? named_symbol(code)->type : type_unknown();
    if (code->kind == NODE_CHARACTER && code->name->text[0] == '\'')
        return type_basic(BASIC_CHAR);
    if (code->kind != NODE_STRING || code->type->kind != TYPE_ARRAY)
        return code->type;
    return type_pointer(&machine->arena,
                        type_qualified(&machine->arena, code->type->base, QUALIFIER_CONST));
}

static bool is_null(const Node *code)
{
    return code->kind == NODE_IDENTIFIER && is_one_of(code->name->text, "NULL nullptr");
}

bool step_typed(Machine *machine, Goal *goal)
{
    const Node *specifiers = goal->pattern->type_name.specifiers;
    const Node *declarator = goal->pattern->type_name.declarator;
    if (is_null(goal->code))
        return declarator && declarator->kind == NODE_POINTER_DECLARATOR;
    const Type *type = peeled(machine, declarator, apparent_type(machine, goal->code));
    const Node *named = type_specifier(specifiers);
    if (!type || !has_qualifiers(type, specifiers))
        return false;
    if (named && named->kind == NODE_TYPE_OPERATOR)
        return false;
    if (!named || !is_metavariable(named->name))
        return has_named_type(machine, type, specified_type(machine, specifiers));

    const Position place = outline_span(machine->outline, goal->code->tokens).begin;
    Binding binding = {named->name, .span = {place, place}};
    text_truncate(&machine->spelling, 0);
    if (named->kind == NODE_TYPEDEF_NAME)
        binding.spelling = spell_type(&machine->spelling, type, true) ? spelled(machine) : NULL;
    else if (type->record && type->is_enum == (named->kind == NODE_ENUM) &&
             type->record->is_union == (named->keyword == KEYWORD_UNION))
        binding.spelling = type->record->tag;
    return binding.spelling && bind_variable(machine, binding);
}
