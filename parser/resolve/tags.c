#include "parser/resolve/tags.h"

#include "ast/fold.h"
#include "parser/resolve/declarations.h"
#include "parser/resolve/declarators.h"
#include "parser/resolve/pragmas.h"

/* What a tag means. The type is completed in place, so earlier uses see its definition. */
typedef struct {
    Type *type;
    Record *record;
    Symbol *first_enumerator;
} Tag;

Node *trailing_attributes(const Node *tagged)
{
    Node *next = tagged->next;
    return node_defines_type(tagged) && next && next->kind == NODE_ATTRIBUTES ? next : NULL;
}

/* Structs and unions. */

typedef VEC(Placement) Placements;

/* Makes the names inside an anonymous member visible in the record around it. */
static void adopt_names(Resolver *r, Record *outer, const Record *inner)
{
    FOR_EACH(Field *const, entry, inner->fields) {
        const Field *field = *entry;
        if (field->name)
            map_set(r->arena, &outer->fields_by_name, field->name, field);
        else if (field->type->kind == TYPE_RECORD && field->type->record->as_member == field)
            adopt_names(r, outer, field->type->record);
    }
}

static Field *add_field(Resolver *r, Record *record, const Name *name, const Type *type)
{
    Field *field = ARENA_NEW(r->arena, Field);
    *field = (Field){.name = name, .type = type, .owner = record, .index = record->fields.count};
    VEC_PUSH(r->arena, record->fields, field);
    record->has_variable_size |= type_has_variable_size(type);
    return field;
}

static void add_anonymous_member(Resolver *r, Record *outer, const Type *type)
{
    Record *inner = (Record *)type->record; /* ours: it was defined by this very member */
    inner->enclosing = outer;
    inner->as_member = add_field(r, outer, NULL, type);
    outer->has_anonymous_union |= inner->is_union || inner->has_anonymous_union;
}

static bool defines_untagged_record(const Node *specifiers)
{
    for (; specifiers; specifiers = specifiers->next)
        if (specifiers->kind == NODE_RECORD)
            return !specifiers->name;
    return false;
}

static void set_width(Resolver *r, Field *field, Node *width)
{
    int64_t bits;
    resolve_node(r, width);
    field->is_bit_field = true;
    const bool is_known = fold_integer(width, &bits) && bits >= 0 && bits <= field->type->bits;
    field->bit_width = is_known ? (int)bits : UNKNOWN_SIZE;
}

static void add_members(Resolver *r, Record *record, Placements *placements, const Node *fields)
{
    const Specifiers specifiers = resolve_specifiers(r, fields->fields.specifiers);
    if (!fields->fields.declarators && defines_untagged_record(fields->fields.specifiers)) {
        add_anonymous_member(r, record, specifiers.type);
        VEC_PUSH(r->arena, *placements, specifiers.traits.placement);
    }
    FOR_EACH_ITEM(node, fields->fields.declarators) {
        const Declared declared = resolve_declarator(
            r, &specifiers, node->field_declarator.declarator, node->field_declarator.attributes);
        Field *field = add_field(r, record, declared.name, declared.type);
        if (node->field_declarator.width)
            set_width(r, field, node->field_declarator.width);
        node->field = field;
        VEC_PUSH(r->arena, *placements, declared.traits.placement);
    }
}

static bool is_anonymous_member(const Node *node)
{
    return !node->name && node->parent->kind == NODE_FIELDS && !node->parent->fields.declarators;
}

static void define_record(Resolver *r, const Tag *tag, Node *node)
{
    Record *record = tag->record;
    Traits traits = {0};
    Placements placements = {0};
    add_traits(r, &traits, node->record.attributes);
    FOR_EACH_CHILD(member, node->record.body) {
        if (member->kind == NODE_FIELDS)
            add_members(r, record, &placements, member);
        else
            resolve_node(r, member);
    }
    add_traits(r, &traits, trailing_attributes(node));
    read_pragmas(r, node->tokens.end);
    layout_record(record, placements.items, traits.placement, r->pack);
    if (!is_anonymous_member(node))
        adopt_names(r, record, record);
    if (traits.may_alias)
        tag->type->qualifiers |= QUALIFIER_MAY_ALIAS;
}

/* Enumerations. */

typedef struct {
    int64_t least;
    uint64_t greatest;
    bool is_known;
} ValueRange;

static bool holds(const Type *type, ValueRange range)
{
    const uint64_t greatest = UINT64_MAX >> (64 - type->bits + !type->is_unsigned);
    return range.greatest <= greatest &&
           (type->is_unsigned ? range.least == 0 : range.least >= -(int64_t)greatest - 1);
}

static ValueRange widened(ValueRange range, const Symbol *enumerator)
{
    const bool is_negative = enumerator->value < 0 && !enumerator->type->is_unsigned;
    if (is_negative && enumerator->value < range.least)
        range.least = enumerator->value;
    if (!is_negative && (uint64_t)enumerator->value > range.greatest)
        range.greatest = (uint64_t)enumerator->value;
    range.is_known &= enumerator->has_value;
    return range;
}

static bool fits_int(const Symbol *enumerator)
{
    return holds(type_basic(BASIC_INT), widened((ValueRange){0}, enumerator));
}

/* As gcc chooses it: unsigned if it can be, and no narrower than int unless packed. */
static const Type *underlying_type(ValueRange range, bool is_packed)
{
    for (int64_t size = is_packed ? 1 : (int64_t)sizeof(int); range.is_known && size <= 8;
         size *= 2) {
        const Type *type = type_integer_of_size(size, range.least == 0);
        if (holds(type, range))
            return type;
    }
    return type_unknown();
}

static void set_underlying(const Tag *tag, const Type *underlying)
{
    *tag->type = *type_unqualified(underlying);
    tag->type->is_enum = true;
    tag->type->record = tag->record;
}

static Symbol *define_enumerator(Resolver *r, Node *node, const Node *owner, const Symbol *previous)
{
    resolve_children(r, node);
    const Node *value = node->enumerator.value;
    Symbol *symbol = bind_enumerator(r, node, owner);
    if (value) {
        symbol->has_value = fold_integer(value, &symbol->value);
        symbol->type = symbol->has_value ? type_promoted(value->type) : type_basic(BASIC_INT);
    } else {
        symbol->has_value = !previous || previous->has_value;
        symbol->value = previous ? (int64_t)((uint64_t)previous->value + 1) : 0;
        symbol->type = previous && !fits_int(previous) ? previous->type : type_basic(BASIC_LONG);
    }
    if (fits_int(symbol))
        symbol->type = type_basic(BASIC_INT);
    return symbol;
}

static void define_enum(Resolver *r, Tag *tag, Node *node)
{
    Traits traits = {0};
    ValueRange range = {.is_known = true};
    const Symbol unknown = {.type = type_basic(BASIC_INT)}, *previous = NULL;
    const bool is_fixed = node->enumeration.underlying != NULL;
    add_traits(r, &traits, node->enumeration.attributes);
    FOR_EACH_CHILD(item, node->enumeration.body) {
        if (item->kind != NODE_ENUMERATOR) { /* a macro, which may stand for any number of them */
            resolve_node(r, item);
            previous = &unknown;
            continue;
        }
        item->symbol = define_enumerator(r, item, node, previous);
        if (is_fixed)
            item->symbol->type = tag->type;
        range = widened(range, item->symbol);
        previous = item->symbol;
    }
    add_traits(r, &traits, trailing_attributes(node));
    if (!is_fixed)
        set_underlying(
            tag, apply_traits(r, &traits, underlying_type(range, traits.placement.is_packed)));
    FOR_EACH_CHILD(item, node->enumeration.body)
        if (item->kind == NODE_ENUMERATOR && !fits_int(item->symbol))
            item->symbol->type = tag->type;
    tag->first_enumerator = node->enumeration.body->enum_body.items->symbol;
}

/* Tags (C11 6.7.2.3). */

static Tag *new_tag(Resolver *r, const Node *node)
{
    Tag *tag = ARENA_NEW(r->arena, Tag);
    tag->record = ARENA_NEW(r->arena, Record);
    *tag->record = (Record){.tag = node->name, .is_union = node->keyword == KEYWORD_UNION};
    tag->type = type_record(r->arena, tag->record);
    if (node->kind == NODE_ENUM)
        set_underlying(tag, type_unknown());
    if (node->name)
        scopes_bind(r->arena, &r->tags, node->name, tag);
    return tag;
}

/* `struct s;` hides an outer `s`. */
static bool is_forward_declaration(const Node *node)
{
    const Node *parent = node->parent;
    return parent->kind == NODE_DECLARATION && parent->declaration.specifiers == node &&
           !node->next && !parent->declaration.declarators && node->kind == NODE_RECORD;
}

static Tag *find_tag(Resolver *r, const Node *node)
{
    const bool defines = node_defines_type(node);
    const ScopeMark since = defines || is_forward_declaration(node) ? r->scope.tags : 0;
    Tag *tag = node->name ? scopes_find_since(&r->tags, node->name, since) : NULL;
    /* C23 lets a definition be repeated. */
    if (!tag || (defines && tag->record->definition) ||
        tag->type->is_enum != (node->kind == NODE_ENUM))
        return new_tag(r, node);
    return tag;
}

const Type *resolve_tagged(Resolver *r, Node *node)
{
    Tag *tag = find_tag(r, node);
    if (node->kind == NODE_ENUM && node->enumeration.underlying) {
        const Type *underlying = resolve_specifiers(r, node->enumeration.underlying).type;
        set_underlying(tag, type_is_integer(underlying) ? underlying : type_unknown());
    }
    if (node_defines_type(node)) {
        tag->record->definition = node;
        if (node->kind == NODE_ENUM)
            define_enum(r, tag, node);
        else
            define_record(r, tag, node);
        tag->record->is_complete = true;
    }
    node->symbol = tag->first_enumerator;
    node->type = tag->type;
    return tag->type;
}
