/* Copies expressions, with what each temporary holds put in its place. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/scalars/usage.h"

/* Substitution can double an expression at each step. */
enum { MAX_NODES = 20000 };

const Place *normal_place(const Normalizer *n, const Node *node)
{
    return map_get(&n->nest->place_of_node, node_strip(node));
}

bool is_same_element(const Normalizer *n, const Node *a, const Node *b)
{
    return normal_place(n, a) && normal_place(n, b) &&
           place_equal(normal_place(n, a), normal_place(n, b));
}

bool reads_written_array(const Normalizer *n, const Node *node)
{
    const Place *place = map_get(&n->nest->place_of_node, node);
    if (place && base_equal(place->base, n->written))
        return true;
    FOR_EACH_CHILD(child, node)
        if (reads_written_array(n, child))
            return true;
    return false;
}

Node *rewrite_tree(Normalizer *n, const Node *node, Replacer *replace, Node *closure)
{
    n->failed |=
        ++n->nodes > MAX_NODES || modified_operand(node) || node->kind == NODE_STATEMENT_EXPRESSION;
    const bool is_variable = node->kind == NODE_IDENTIFIER && variable_of(node);
    Node *replacement =
        is_variable && replace && !n->failed ? replace(n, node->symbol, closure) : NULL;
    if (replacement)
        return build_operand(n->arena, rewrite_tree(n, replacement, NULL, NULL));

    Node *copy = arena_copy(n->arena, node, sizeof *node);
    copy->parent = copy->next = NULL;
    for (int slot = 0; slot < MAX_KIDS && !n->failed; slot++) {
        Node **link = &copy->kids[slot];
        FOR_EACH_ITEM(child, node->kids[slot]) {
            *link = rewrite_tree(n, child, replace, closure);
            (*link)->parent = copy;
            /* A node that has changed no longer has a spelling in the file. */
            if ((*link)->tokens.begin != child->tokens.begin ||
                (*link)->tokens.end != child->tokens.end)
                copy->tokens = (TokenRange){0};
            link = &(*link)->next;
        }
    }
    const Place *place = map_get(&n->nest->place_of_node, node);
    if (!place && !is_variable)
        place = map_get(&n->body->place_of_node, node);
    if (place)
        map_set(n->arena, &n->nest->place_of_node, copy, place);
    return copy;
}

static bool is_index_here(const Normalizer *n, const Symbol *variable)
{
    for (const Range *range = n->range; range; range = range->parent)
        if (range->loop->header.index == variable)
            return true;
    return false;
}

static Node *temporary_value(Normalizer *n, const Symbol *variable, Node *closure)
{
    (void)closure;
    if (variable == n->accumulator.variable || is_index_here(n, variable) ||
        !count_writes(n->analysis, variable, n->nest->loop->node->tokens))
        return NULL;
    const Temporary *temporary = map_get(&n->temporaries, variable);
    if (!temporary || !temporary->value || temporary->is_stale ||
        !range_encloses(temporary->range, n->range)) {
        n->failed = true;
        return NULL;
    }
    /* A copy of an element is only as good as the element, until something is stored. */
    n->failed |=
        reads_written_array(n, temporary->value) &&
        (temporary->range != n->range || temporary->statements_before != n->nest->statements.count);
    const Type *from = temporary->value->type, *to = variable->type;
    if (to->kind == TYPE_POINTER)
        n->failed |=
            !from->base || !type_same(from->base, to->base) || type_has_variable_size(to->base);
    else if (!type_same(from, to) && to->name)
        return build_cast(n->analysis->unit->context, to, temporary->value);
    return temporary->value;
}

Node *without_temporaries(Normalizer *n, const Node *node)
{
    return node ? rewrite_tree(n, node, temporary_value, NULL) : NULL;
}

Node *copy_tree(Normalizer *n, const Node *node)
{
    return rewrite_tree(n, node, NULL, NULL);
}
