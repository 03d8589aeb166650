/* Copies expressions, with what each temporary holds, or each helper gives, put in its place. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/loops/scope.h"
#include "analysis/normal/build.h"
#include "analysis/normal/statements/update.h"

/* Substitution can double an expression at each step. */
enum { MAX_NODES = 20000 };

static Node *copy_node(Normalizer *n, const Node *node)
{
    if (++n->nodes > MAX_NODES)
        give_up(n, "it grows too large once its temporaries are written out");
    Node *copy = arena_copy(n->arena, node, sizeof *node);
    copy->parent = copy->next = NULL;
    return copy;
}

/* Gives the link for the next child. */
static Node **adopt(Node *parent, Node **link, const Node *original, Node *child)
{
    *link = child;
    child->parent = parent;
    /* A node that has changed no longer has a spelling in the file. */
    if (child->tokens.begin != original->tokens.begin || child->tokens.end != original->tokens.end)
        parent->tokens = (TokenRange){0};
    return &child->next;
}

Node *replace_in_tree(Normalizer *n, const Node *node, const Symbol *variable, const Node *value)
{
    if (variable && node->kind == NODE_IDENTIFIER && node->symbol == variable)
        return build_operand(n->arena, copy_tree(n, value));
    Node *copy = copy_node(n, node);
    for (int slot = 0; slot < MAX_KIDS && !n->failed; slot++) {
        Node **link = &copy->kids[slot];
        FOR_EACH_ITEM(child, node->kids[slot])
            link = adopt(copy, link, child, replace_in_tree(n, child, variable, value));
    }
    const Place *place = map_get(&n->nest->place_of_node, node);
    if (place)
        map_set(n->arena, &n->nest->place_of_node, copy, place);
    return copy;
}

Node *copy_tree(Normalizer *n, const Node *node)
{
    return replace_in_tree(n, node, NULL, NULL);
}

Node *converted(Normalizer *n, Node *value, const Type *type)
{
    const Type *from = value->type;
    if (type->kind == TYPE_POINTER) {
        n->failed |=
            !from->base || !type_same(from->base, type->base) || type_has_variable_size(type->base);
        return value;
    }
    n->failed |= !type->name;
    return n->failed || type_same(from, type)
               ? value
               : build_cast(n->context, type_unqualified(type), value);
}

static Node *refuse(Normalizer *n, const Node *node)
{
    n->failed = true;
    return copy_node(n, node);
}

/* A callee's text is written with its macros expanded, since they may differ at the nest. */
static Node *with_normal_children(Normalizer *n, const Node *node)
{
    Node *copy = copy_node(n, node);
    for (int slot = 0; slot < MAX_KIDS && !n->failed; slot++) {
        Node **link = &copy->kids[slot];
        FOR_EACH_ITEM(child, node->kids[slot])
            link = adopt(copy, link, child, normal_value(n, child));
    }
    if (n->notes->callee)
        copy->tokens = (TokenRange){0};
    return copy;
}

/* Not so if only a trial reading got there. */
static bool has_only_indices_in_scope(const Normalizer *n, const Place *place)
{
    if (!place_follows_indices(place))
        return false;
    for (; place->outer; place = place->outer)
        if (!place->field)
            FOR_EACH_ATOM(atom, place->index)
                if (atom->range && !range_encloses(atom->range, n->range))
                    return false;
    return true;
}

/* Not so in a callee, nor where the user's counter is gone, as `p` of `*p++` is. */
static bool may_keep_spelling(const Normalizer *n, const Place *place)
{
    for (const Range *range = n->range; range; range = range->parent)
        if (normal_index(n->nest, range) != range->loop->header.index &&
            place_mentions(place, range))
            return false;
    return !n->notes->callee;
}

static Node *normal_element(Normalizer *n, const Node *node, const Place *place)
{
    if (place->field && place->field->is_bit_field) /* which does not behave as its type does */
        give_up(n, "'%s' is a bit-field", excerpt(n, node));
    /* A lane has its whole vector for a place. */
    if (n->failed || !has_only_indices_in_scope(n, place) ||
        !same_linked_type(place->type, node->type))
        return refuse(n, node);
    Node *element = may_keep_spelling(n, place) ? with_normal_children(n, node) : NULL;
    if (!element || n->failed) {
        recover(n);
        skip_code(n, node);
        element = rebuild_place(n, place);
    }
    map_set(n->arena, &n->nest->place_of_node, element, place);
    return element;
}

static Node *normal_variable(Normalizer *n, const Node *node, const Symbol *variable)
{
    Node *value = variable_value(n, node, variable);
    if (value)
        return build_operand(n->arena, value);
    return n->notes->callee || node->kind != NODE_IDENTIFIER ? rebuild_name(n, variable)
                                                             : copy_node(n, node);
}

static bool names_changed_variable(const Normalizer *n, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (names_changed_variable(n, child))
            return true;
    return variable_of(node) && is_changed_in_nest(n, variable_of(node));
}

static Node *normal_call(Normalizer *n, const Node *call)
{
    if (helper_notes(n, call))
        return build_operand(n->arena, inlined_value(n, call));
    check_library_call(n, call);
    return with_normal_children(n, call);
}

/* Its digits would not follow -DN=..., so it keeps its name. */
static Node *overridable_constant(Normalizer *n, const Node *node)
{
    if (!is_defined_at(n->analysis, n->nest->loop, current_file(n), node))
        give_up(n, "'%s' does not mean what it does at the nest", excerpt(n, node));
    return copy_tree(n, node);
}

static Node *normal_callee_value(Normalizer *n, const Node *node)
{
    const NamedConstant *constant = unit_named_constant(current_file(n)->unit, node);
    const Node *arm = NULL;
    if (constant && constant->is_overridable)
        return overridable_constant(n, node);
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return node->symbol ? rebuild_name(n, node->symbol) : refuse(n, node);
    case NODE_CAST:
        return build_operand(n->arena,
                             converted(n, normal_value(n, node->cast.operand), node->type));
    case NODE_CONDITIONAL:
        return take_decided_arm(n, node, &arm)
                   ? build_operand(n->arena, converted(n, normal_value(n, arm), node->type))
                   : with_normal_children(n, node);
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_PAREN:
    case NODE_UNARY:
    case NODE_BINARY:
        return node->setting ? refuse(n, node) : with_normal_children(n, node);
    default:
        return refuse(n, node);
    }
}

static Node *normal_own_value(Normalizer *n, const Node *node)
{
    switch (node->kind) {
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
        /* It has no place if it is not read, or else if it is the iteration's own. */
        return is_scalar_type(node->type) && consumer_of(node)->kind != NODE_ADDRESS
                   ? refuse(n, node)
                   : with_normal_children(n, node);
    case NODE_ADDRESS:
        return variable_of(node->address.operand) && names_changed_variable(n, node)
                   ? refuse(n, node)
                   : with_normal_children(n, node);
    case NODE_SIZEOF:
    case NODE_TYPE_NAME:
    case NODE_OFFSETOF:
        return names_changed_variable(n, node) || modifies_anything(node) ||
                       holds_kind(node, NODE_CALL)
                   ? refuse(n, node)
                   : copy_tree(n, node);
    case NODE_STATEMENT_EXPRESSION:
    case NODE_COMPOUND_LITERAL:
    case NODE_INITIALIZER_LIST:
        return refuse(n, node);
    default:
        return with_normal_children(n, node);
    }
}

Node *normal_value(Normalizer *n, const Node *node)
{
    if (!n->failed && modified_operand(node))
        give_up(n, "'%s' is changed in the middle of an expression",
                excerpt(n, modified_operand(node)));
    if (n->failed)
        return refuse(n, node);
    if (node->kind == NODE_GENERIC)
        return node_strip(node) == node
                   ? refuse(n, node)
                   : build_operand(n->arena, normal_value(n, node_strip(node)));
    const Symbol *variable = node->kind == NODE_PAREN ? NULL : variable_at(n, node);
    if (variable)
        return normal_variable(n, node, variable);
    const Place *place = map_get(&n->notes->place_of_node, node);
    if (place)
        return normal_element(n, node, place);
    if (node->kind == NODE_CALL)
        return normal_call(n, node);
    return n->notes->callee ? normal_callee_value(n, node) : normal_own_value(n, node);
}

Node *optional_value(Normalizer *n, const Node *node, const Type *type)
{
    if (!node || n->failed)
        return NULL;
    Node *value = converted(n, normal_value(n, node), type);
    if (!n->failed)
        return value;
    recover(n);
    skip_code(n, node);
    return NULL;
}
