/* Makes atoms of the invariant values that are not polynomials themselves: n, s->width, n / 2. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "ast/fold.h"
#include "ast/print.h"

enum { MAX_ATOMS = 512, MAX_ATOM_TOKENS = 200 };

Atom *new_atom(Reader *reader, const Node *node, const Type *type)
{
    Atom *atom = ARENA_NEW(reader->arena, Atom);
    *atom = (Atom){
        .id = reader->known->atom_count++, .node = node, .type = type, .constancy = NOT_CONSTANT};
    return atom;
}

Atom *new_invariant(Reader *reader, const Node *node, const Type *type)
{
    if (reader->known->atoms.count >= MAX_ATOMS)
        return NULL;
    VEC_PUSH(reader->arena, reader->known->atoms, new_atom(reader, node, type));
    return VEC_LAST(reader->known->atoms);
}

/* C that can stand as the operand of any operator. */
static const char *operand_text(const Reader *reader, const Node *written)
{
    const Unit *unit = reader->analysis->unit;
    const Symbol *variable = variable_of(written);
    if (variable && !is_ever_macro(unit->input, variable->name))
        return variable->name->text;
    const NamedConstant *constant = unit_named_constant(unit, written);
    if (constant && constant->is_overridable)
        return constant_operand(reader->arena, constant);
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

/* A premise may be what makes it safe to evaluate, so an atom never moves to before one. */
static void note_evaluation(const Reader *reader, Atom *atom)
{
    const bool is_earlier = atom->evaluated_in &&
                            reader->range->depth < atom->evaluated_in->depth &&
                            !reader->body->premises.count;
    if (!reader->is_trial && (!atom->evaluated_in || is_earlier) && is_certain(reader))
        atom->evaluated_in = reader->range;
}

void note_load(const Reader *reader, const Place *place)
{
    FOR_EACH(Atom *, atom, reader->known->atoms)
        if ((*atom)->place && place_equal((*atom)->place, place))
            note_evaluation(reader, *atom);
}

Value value_of_atom(Reader *reader, Atom *atom, Value value)
{
    if (!atom)
        return value;
    note_evaluation(reader, atom);
    value.is_modular = false;
    value.assumptions = NULL;
    if (atom->type->kind != TYPE_POINTER) {
        value.poly = poly_atom(reader->arena, atom);
        return value;
    }
    value.place = place_of_pointee(reader->arena, atom);
    return value;
}

/* Only a name, or a name plus a number, is sure not to overflow when written again. */
static bool is_simple(const Poly *poly)
{
    const bool has_atom = poly->count && poly->terms[0].degree;
    if (!has_atom)
        return true;
    const Term *term = &poly->terms[0];
    return term->degree == 1 && term->coefficient == 1 && term->atoms[0]->text &&
           (poly->count == 1 ||
            (poly->count == 2 && !poly->terms[1].degree && !term->atoms[0]->type->is_unsigned));
}

/* For a place that the user did not write in a way that holds before the loop. */
static const char *rebuilt_text(const Reader *reader, const Place *place)
{
    const Preprocessed *input = reader->analysis->unit->input;
    for (const Place *step = place; step->outer; step = step->outer)
        if (step->field ? is_ever_macro(input, step->field->name) : !is_simple(step->index))
            return NULL;
    const Base base = place->base;
    const bool has_name = base.object ? !base.is_hidden && !is_ever_macro(input, base.object->name)
                                      : base.pointer && base.pointer->text;
    return has_name ? place_text(reader->arena, place, poly_code) : NULL;
}

static Atom *atom_at(Reader *reader, const Place *place, const Node *node, const Type *type)
{
    trust(reader, place);
    FOR_EACH(Atom *, atom, reader->known->atoms)
        if ((*atom)->place && place_equal((*atom)->place, place))
            return *atom;
    Atom *atom = new_invariant(reader, node, type);
    if (atom)
        atom->place = place;
    return atom;
}

static Value name_load(Reader *reader, const Node *written, const Place *place, Value value)
{
    const Type *type =
        place->type->kind == TYPE_POINTER ? place->type : value_type(reader->arena, written);
    Atom *atom = atom_at(reader, place, written, type);
    if (atom && !atom->text)
        atom->text = !reader->frame && value.is_invariant ? operand_text(reader, written)
                                                          : rebuilt_text(reader, place);
    if (atom)
        atom->may_trap |= value.may_trap;
    if (atom && type->kind == TYPE_POINTER)
        note_base(reader, (Base){BASE_POINTER, .pointer = atom}, node_strip(written));
    return value_of_atom(reader, atom, value);
}

/* m[i], for an invariant table m, is taken as row i of an array with two dimensions. */
static const Place *name_row(Reader *reader, const Place *entry)
{
    Arena *arena = reader->arena;
    const Place *table = entry->outer;
    if (!place_is_element(entry) || !entry->index || !place_is_invariant(table) ||
        table->base.kind == BASE_ROWS)
        return NULL;
    const Atom *name = table->outer ? NULL : table->base.pointer;
    if (!name) {
        Atom *made = atom_at(reader, table, NULL, type_pointer(arena, entry->type));
        if (!made)
            return NULL;
        made->text = rebuilt_text(reader, table);
        made->may_trap = table->base.pointer != NULL;
        note_evaluation(reader, made);
        name = made;
    }
    trust(reader, table);
    const Place *row = place_element(arena, place_of_table(arena, name), entry->index, entry->type);
    return place_element(arena, row, poly_constant(arena, 0), entry->type->base);
}

static Value name_source(Reader *reader, const Node *written, const Place *source, Value value)
{
    const bool changes = is_changing(reader, source);
    /* A time loop sets a border by m[0], which must be known for one of the rows m[i]. */
    const bool is_row = reader->known->omissions && written->type->kind == TYPE_POINTER &&
                        place_is_element(source) && !turning_pointer_at(reader, source);
    if (place_is_invariant(source) && !changes && source->base.kind != BASE_ROWS && !is_row)
        return name_load(reader, written, source, value);
    if (written->type->kind == TYPE_POINTER)
        return (Value){.place = changes ? NULL : name_row(reader, source),
                       .assumptions = value.assumptions};
    return looked_up_value(reader, value_type(reader->arena, written),
                           place_is_invariant(source) ? NULL : source);
}

static Atom *atom_of_operation(Reader *reader, Operation operation, const Node *node,
                               const Type *type)
{
    Knowledge *known = reader->known;
    FOR_EACH(Atom *, atom, known->atoms) {
        const Operation *old = map_get(&known->operation_of_atom, *atom);
        if (old && operation.left && old->op == operation.op && type_same((*atom)->type, type) &&
            poly_equal(old->left, operation.left) &&
            (!operation.right || poly_equal(old->right, operation.right)))
            return *atom;
    }
    Atom *atom = new_invariant(reader, node, type);
    if (atom)
        map_set(reader->arena, &known->operation_of_atom, atom,
                arena_copy(reader->arena, &operation, sizeof operation));
    return atom;
}

static bool may_trap(const Poly *poly)
{
    if (poly)
        FOR_EACH_ATOM(atom, poly)
            if (atom->may_trap)
                return true;
    return false;
}

const Atom *name_operation(Reader *reader, Operation operation, const char *text, const Type *type)
{
    Atom *atom = atom_of_operation(reader, operation, NULL, type);
    if (!atom)
        return NULL;
    atom->text = text;
    atom->may_trap = may_trap(operation.left) || may_trap(operation.right);
    note_evaluation(reader, atom);
    return atom;
}

static const char *operation_text(Arena *arena, const Operation *operation, const Type *type)
{
    const Poly *const operands[] = {operation->left, operation->right};
    const char *texts[2];
    for (int i = 0; i < 2; i++) {
        if (!is_simple(operands[i]))
            return NULL;
        texts[i] = format_string(arena, "(%s)(%s)", type->name, poly_code(arena, operands[i]));
    }
    return format_string(arena, "(%s %s %s)", texts[0], token_spelling(operation->op), texts[1]);
}

/* An expression of the loop's own text, or a constant of a callee. */
static Atom *atom_of_expression(Reader *reader, const Node *written)
{
    Map *by_key = &reader->known->atom_by_key;
    if (written->tokens.end - written->tokens.begin > MAX_ATOM_TOKENS)
        return NULL;
    if (!reader->frame)
        trust_loads_in(reader, written);
    Atom *atom = map_get(by_key, written);
    FOR_EACH(Atom *, old, reader->known->atoms)
        if (!atom && !reader->frame && (*old)->text && (*old)->node &&
            map_get(by_key, (*old)->node) == *old && node_equal((*old)->node, written))
            atom = *old;
    if (atom)
        return atom;
    atom = new_invariant(reader, written, value_type(reader->arena, written));
    if (atom && !reader->frame)
        atom->text = operand_text(reader, written);
    map_set(reader->arena, by_key, written, atom);
    return atom;
}

bool fold_written(const Node *written, int64_t *number)
{
    return written->tokens.end - written->tokens.begin <= MAX_ATOM_TOKENS &&
           fold_integer(written, number) && *number != INT64_MIN;
}

static Value name_expression(Reader *reader, const Node *written, const Operation *operation,
                             Value value)
{
    int64_t number = 0;
    const bool is_constant = value.is_invariant && type_is_integer(written->type) &&
                             value.constancy != NOT_CONSTANT && fold_written(written, &number);
    if (is_constant && value.constancy <= (reader->frame ? CONSTANT_NAMED : CONSTANT_LITERAL))
        return (Value){poly_constant(reader->arena, number), .is_invariant = true,
                       .constancy = value.constancy};
    const bool is_own_text = value.is_invariant && !reader->frame;
    if (!operation && !is_own_text && !is_constant)
        return value;
    Atom *atom = operation ? atom_of_operation(reader, *operation, written, written->type)
                           : atom_of_expression(reader, written);
    if (!atom)
        return value;
    if (operation && !atom->text)
        atom->text = is_own_text ? operand_text(reader, written)
                                 : operation_text(reader->arena, operation, written->type);
    if (is_constant) {
        atom->constancy = value.constancy;
        atom->value = number;
    }
    atom->may_trap |=
        value.may_trap || (operation && (may_trap(operation->left) || may_trap(operation->right)));
    if (written->type->kind == TYPE_POINTER)
        note_base(reader, (Base){BASE_POINTER, .pointer = atom}, node_strip(written));
    return value_of_atom(reader, atom, value);
}

Value give_name(Reader *reader, const Node *written, Value value)
{
    const Type *type = written->type;
    const Place *source = value.source;
    const Operation *operation = value.operation;
    value.source = NULL;
    value.operation = NULL;
    const bool is_pointer = type->kind == TYPE_POINTER;
    const bool is_integer = type_is_integer(type) && type->bits <= 64;
    const bool has_name = is_pointer ? value.place && !value.place->is_vague : value.poly != NULL;
    if (has_name || !(is_pointer || is_integer))
        return value;
    if (source)
        return name_source(reader, written, source, value);
    if (operation || value.is_invariant)
        return name_expression(reader, written, operation, value);
    const bool is_narrow = is_integer && type->bits <= 16 && !value.ceilings[0];
    return is_narrow ? varying_value(reader, type, NULL, NULL, NULL) : value;
}

Value name_first_value(Reader *reader, const Node *name)
{
    Atom *atom = map_get(&reader->known->atom_by_key, name->symbol);
    if (!atom)
        atom = new_invariant(reader, name, name->symbol->type);
    if (atom && !is_ever_macro(reader->analysis->unit->input, name->name))
        atom->text = name->name->text;
    map_set(reader->arena, &reader->known->atom_by_key, name->symbol, atom);
    return value_of_atom(reader, atom, (Value){0});
}
