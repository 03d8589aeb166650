/* Makes atoms of the invariant values that are not polynomials themselves: n, s->width, n / 2. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "ast/fold.h"
#include "ast/print.h"

enum { MAX_ATOMS = 512, MAX_ATOM_TOKENS = 200 };

static Atom *new_atom(Reader *reader, const Node *node, const Type *type)
{
    Atom *atom = ARENA_NEW(reader->arena, Atom);
    *atom = (Atom){
        .id = (int)reader->atoms.count, .node = node, .type = type, .constancy = NOT_CONSTANT};
    VEC_PUSH(reader->arena, reader->atoms, atom);
    return atom;
}

const Atom *new_index_atom(Reader *reader, const Range *range, const char *suffix)
{
    const Symbol *index = range->loop->header.index;
    Atom *atom = new_atom(reader, NULL, index->type);
    atom->text = *suffix ? format_string(reader->arena, "%s%s", index->name->text, suffix)
                         : index->name->text;
    atom->range = range;
    return atom;
}

/* C that can stand as the operand of any operator. */
static const char *operand_text(const Reader *reader, const Node *written)
{
    const Unit *unit = reader->analysis->unit;
    const Symbol *variable = variable_of(written);
    if (variable && !is_ever_macro(unit->input, variable->name))
        return variable->name->text;
    Text text = text_new(reader->arena);
    if (!print_as_written(&text, unit, written, ""))
        return NULL;
    switch (written->kind) {
    case NODE_IDENTIFIER:
    case NODE_NUMBER:
    case NODE_PAREN:
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_CALL:
        return text.bytes;
    default:
        return format_string(reader->arena, "(%s)", text.bytes);
    }
}

/* Trees hold expanded macros, so N / 2 and M / 2 look alike while both are 100. */
static bool same_named_constants(const Unit *unit, const Node *a, const Node *b)
{
    const Token *tokens = unit->input->tokens.items;
    TokenIndex at_a = a->tokens.begin, at_b = b->tokens.begin;
    for (;; at_a++, at_b++) {
        while (at_a < a->tokens.end && tokens[at_a].kind != TOKEN_NUMBER)
            at_a++;
        while (at_b < b->tokens.end && tokens[at_b].kind != TOKEN_NUMBER)
            at_b++;
        if (at_a >= a->tokens.end || at_b >= b->tokens.end)
            return at_a >= a->tokens.end && at_b >= b->tokens.end;
        const NamedConstant *in_a = tokens[at_a].constant, *in_b = tokens[at_b].constant;
        if ((in_a ? in_a->name : NULL) != (in_b ? in_b->name : NULL))
            return false;
    }
}

/* A bit-field has fewer values than its type. */
static const Type *value_type(Arena *arena, const Node *node)
{
    const Field *field = node_strip(node)->kind == NODE_MEMBER ? node_strip(node)->field : NULL;
    if (!field || !field->is_bit_field || field->bit_width < 1 || field->bit_width >= 32)
        return node->type;
    Type *narrow = arena_copy(arena, field->type, sizeof *narrow);
    narrow->bits = field->bit_width;
    return narrow;
}

static Atom *find_or_add_atom(Reader *reader, const Node *written)
{
    const Unit *unit = reader->analysis->unit;
    const NamedConstant *constant = unit_named_constant(unit, written);
    const void *key = constant ? (const void *)constant->name : variable_of(written);
    if (key && map_get(&reader->atom_of_name, key))
        return map_get(&reader->atom_of_name, key);
    if (reader->atoms.count >= MAX_ATOMS ||
        written->tokens.end - written->tokens.begin > MAX_ATOM_TOKENS)
        return NULL;
    for (size_t i = 0; !key && i < reader->atoms.count; i++) {
        Atom *atom = reader->atoms.items[i];
        if (atom->node && node_equal(atom->node, written) &&
            same_named_constants(unit, atom->node, written))
            return atom;
    }
    Atom *atom = new_atom(reader, written, value_type(reader->arena, written));
    atom->text = constant ? constant->name->text : operand_text(reader, written);
    if (key)
        map_set(reader->arena, &reader->atom_of_name, key, atom);
    return atom;
}

Value give_name(Reader *reader, const Node *written, Value value)
{
    const Type *type = written->type;
    const bool is_pointer = type->kind == TYPE_POINTER;
    const bool is_integer = type->kind == TYPE_INTEGER && type->bits <= 64;
    const bool has_name = is_pointer ? value.place && !value.place->is_vague : value.poly != NULL;
    if (!value.is_invariant || has_name || !(is_pointer || is_integer))
        return value;

    int64_t number = 0;
    const bool is_constant = is_integer && value.constancy != NOT_CONSTANT &&
                             written->tokens.end - written->tokens.begin <= MAX_ATOM_TOKENS &&
                             fold_integer(written, &number) && number != INT64_MIN;
    value.is_modular = false;
    value.assumptions = NULL;
    if (is_constant && value.constancy == CONSTANT_LITERAL) {
        value.poly = poly_constant(reader->arena, number);
        return value;
    }
    Atom *atom = find_or_add_atom(reader, written);
    if (!atom)
        return value;
    atom->constancy = is_constant ? value.constancy : NOT_CONSTANT;
    atom->value = number;
    atom->may_trap = value.may_trap;
    if (!reader->uncertainty &&
        (!atom->evaluated_in || reader->range->depth < atom->evaluated_in->depth))
        atom->evaluated_in = reader->range;
    if (is_pointer)
        value.place = place_of_pointee(reader->arena, atom);
    else
        value.poly = poly_atom(reader->arena, atom);
    return value;
}

static bool depends_on_build(const Unit *unit, const Node *node, const Node *enumeration)
{
    const NamedConstant *constant = unit->input->tokens.items[node->tokens.begin].constant;
    if (node->kind == NODE_SIZEOF || node->kind == NODE_TYPE_NAME ||
        (constant && constant->is_overridable))
        return true;
    if (node->kind == NODE_IDENTIFIER)
        return !node->symbol || !node->symbol->declarations.count ||
               node->symbol->declarations.items[0] != enumeration;
    FOR_EACH_CHILD(child, node)
        if (depends_on_build(unit, child, enumeration))
            return true;
    return false;
}

Constancy enumerator_constancy(Analysis *analysis, const Symbol *enumerator)
{
    static const Constancy fixed = CONSTANT_NAMED, derived = CONSTANT_DERIVED;
    if (!enumerator->declarations.count)
        return CONSTANT_LITERAL; /* true and false */
    const Node *enumeration = enumerator->declarations.items[0];
    if (!map_get(&analysis->enum_constancy, enumeration))
        map_set(analysis->arena, &analysis->enum_constancy, enumeration,
                depends_on_build(analysis->unit, enumeration, enumeration) ? &derived : &fixed);
    return *(const Constancy *)map_get(&analysis->enum_constancy, enumeration);
}
