#include "transform/device/asks.h"

#include "analysis/expression.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/footprint.h"
#include "analysis/scalars/usage.h"
#include "analysis/settings.h"
#include "ast/print.h"

#include <string.h>

enum { MAX_ASKS = 16 };

static bool is_same_poly(const Poly *a, const Poly *b)
{
    return a == b || poly_equal(a, b);
}

static bool is_same_subject(const Ask *a, const Ask *b)
{
    const Footprint x = a->elements, y = b->elements;
    if (a->text || b->text)
        return a->text && b->text && strcmp(a->text, b->text) == 0;
    return (x.place == y.place || (x.place && y.place && place_equal(x.place, y.place))) &&
           is_same_poly(x.first, y.first) && is_same_poly(x.last, y.last) &&
           is_same_poly(x.first_row, y.first_row) && is_same_poly(x.last_row, y.last_row);
}

/* To write is also to read. */
static void add_ask(Arena *arena, Asks *asks, Ask ask)
{
    FOR_EACH(Ask, old, *asks) {
        const bool are_kin =
            old->kind == ask.kind || (old->kind <= ASK_WRITE && ask.kind <= ASK_WRITE);
        if (are_kin && is_same_subject(old, &ask)) {
            old->kind = ask.kind > old->kind ? ask.kind : old->kind;
            return;
        }
    }
    VEC_PUSH(arena, *asks, ask);
}

static bool place_matters(const DeviceData *data, const Analysis *file, const Place *place,
                          const Type *type, bool writes)
{
    return place->base.object
               ? part_matters(data, place->base.object, type, writes)
               : matters_to_device(data, targets_of_base(file, place->base), type, writes);
}

/* One with no place is an expression, such as `(int)(length[0] / step)`. */
static bool may_be_stale_on_host(DeviceData *data, const Analysis *file, const Atom *atom)
{
    if (atom->place)
        return place_matters(data, file, atom->place, atom->type, false);
    if (!atom->node || !atom->text)
        return false;
    const HostTouches touches = find_host_touches(data, atom->node, &(Map){0});
    return worst_touch(&touches) != TOUCH_NONE;
}

/* Checks and bounds are read on the host. */
static bool has_stale_bounds(DeviceData *data, const Analysis *file, const Body *body)
{
    FOR_EACH(Atom *const, atom, body->invariants)
        if (may_be_stale_on_host(data, file, *atom))
            return true;
    return false;
}

Asks asks_of_region(DeviceData *data, const Analysis *file, const Loop *loop, const Option *option)
{
    Asks asks = {0};
    bool is_stale = has_stale_bounds(data, file, loop->body);
    FOR_EACH(const Check, check, option->guard.checks)
        if (check->kind == CHECK_INJECTIVE || check->kind == CHECK_MONOTONIC)
            is_stale |= place_matters(data, file, check->footprints[0].place,
                                      footprint_element(check->footprints[0]), false);
    /* A table of pointers to nodes may itself be a region's result. */
    FOR_EACH(const Check, check, option->guard.checks)
        FOR_EACH(Holding *const, holding, data->holdings)
            is_stale |= check->kind == CHECK_ROWS_APART && (*holding)->writes_node_pointers;
    if (is_stale)
        add_ask(file->arena, &asks, (Ask){.kind = ASK_FETCH});
    FOR_EACH(const Symbol *const, variable, option->offload->copied)
        if (variable_matters(data, *variable, false))
            add_ask(file->arena, &asks, (Ask){ASK_READ, .text = (*variable)->name->text});
    FOR_EACH(const SharedScalar, scalar, option->clauses)
        if (has_clause(option, scalar->variable) && variable_matters(data, scalar->variable, true))
            add_ask(file->arena, &asks, (Ask){ASK_EVICT, .text = scalar->variable->name->text});
    return asks;
}

static bool ask_for_footprints(DeviceData *data, const Analysis *file, const Loop *loop,
                               bool may_be_stale, Barrier *barrier)
{
    const Body *body = loop->body;
    if (body->obstacle || body->premises.count || body->assertions.count || body->has_own_counter ||
        !loop->header.index || varies_between_builds(file, loop) ||
        has_stale_bounds(data, file, body))
        return false;
    FOR_EACH(ScalarUse *const, use, body->scalars)
        if (variable_matters(data, (*use)->variable,
                             (*use)->first_write || (*use)->is_named_by_callee))
            return false;
    FOR_EACH(const Access, access, body->accesses) {
        const Place *place = access->place;
        Ask ask = {access->writes ? ASK_WRITE : ASK_READ, .text = NULL};
        const bool matters =
            place->base.object
                ? part_matters(data, place->base.object, NULL, access->writes)
                : matters_to_device(data, targets_of_access(file, access),
                                    place->type && place->type->kind == TYPE_POINTER ? place->type
                                                                                     : NULL,
                                    access->writes);
        if (place->base.kind == BASE_PRIVATE || !matters || !(access->writes || may_be_stale))
            continue;
        if (place->base.kind == BASE_UNKNOWN ||
            !find_footprint(&barrier->guard, body, access, &ask.elements) ||
            !guard_admit_footprint(&barrier->guard, ask.elements))
            return false;
        add_ask(file->arena, &barrier->asks, ask);
    }
    guard_simplify(&barrier->guard);
    return barrier->asks.count <= MAX_ASKS;
}

static bool calls_the_program(const World *world, const Node *node)
{
    if (node->kind == NODE_CALL && (!callee_of(node) || bodies_of(world, callee_of(node)).count))
        return true;
    FOR_EACH_CHILD(child, node)
        if (calls_the_program(world, child))
            return true;
    return false;
}

/* Is it evaluated whenever the whole is, with nothing sequenced before it? */
static bool comes_first(const Node *part, const Node *whole)
{
    for (; part != whole; part = part->parent) {
        const Node *parent = part->parent;
        const bool is_ordered = parent->kind == NODE_CONDITIONAL || is_binary(parent, TOKEN_AND) ||
                                is_binary(parent, TOKEN_OR) || is_binary(parent, TOKEN_COMMA);
        if (parent->kind == NODE_DECLARATION ? part != parent->declaration.declarators
            : is_ordered
                ? part != parent->kids[0]
                : !node_is_expression(parent) && parent->kind != NODE_INIT_DECLARATOR &&
                      parent->kind != NODE_EXPRESSION_STATEMENT && parent->kind != NODE_RETURN)
            return false;
        if (parent->kind == NODE_GENERIC || parent->kind == NODE_STATEMENT_EXPRESSION)
            return false;
    }
    return true;
}

/* As it is written, if it may be evaluated once more just before the whole; else NULL. */
static const char *spell_ahead(const Analysis *file, const Node *part, const Node *whole)
{
    Text text = text_new(file->arena);
    const Field *field = part->kind == NODE_MEMBER ? part->field : NULL;
    return comes_first(part, whole) && !modifies_anything(part) && !holds_kind(part, NODE_CALL) &&
                   !calls_the_program(file->world, whole) && !(field && field->is_bit_field) &&
                   print_as_written(&text, file->unit, part, "") && !strchr(text.bytes, '\n')
               ? text.bytes
               : NULL;
}

/* The name of the variable that the lvalue is part of, or of the pointer into whose object it or
 * the pointer leads; NULL if another pointer is loaded on the way. */
static const Node *find_root(const Node *node, bool is_pointer)
{
    node = node_strip(node);
    if (is_pointer && node->type->kind == TYPE_ARRAY)
        is_pointer = false;
    if (node->kind == NODE_IDENTIFIER)
        return variable_of(node) && is_pointer == (node->type->kind == TYPE_POINTER) ? node : NULL;
    if (!is_pointer)
        return node->kind == NODE_MEMBER ? find_root(node->member.base, node->op == TOKEN_ARROW)
               : (node->kind == NODE_INDEX || node->kind == NODE_DEREFERENCE) &&
                       node->kids[0]->type->base
                   ? find_root(node->kids[0], true)
                   : NULL;
    if (node->kind == NODE_ADDRESS)
        return find_root(node->address.operand, false);
    const Node *operand = node->kind == NODE_CAST ? node->cast.operand
                          : is_binary(node, TOKEN_PLUS) || is_binary(node, TOKEN_MINUS)
                              ? node->binary.left
                              : NULL;
    return operand && operand->type->base ? find_root(operand, true) : NULL;
}

static bool may_be_pointed_to(const Analysis *file, const Symbol *variable)
{
    const Linkage *linkage = linkage_of(file->world, variable);
    if (!linkage || !file->world->is_closed || linkage->symbols.count > 1)
        return is_exposed(file, variable);
    FOR_EACH(const Node *const, use, *uses_of(file, variable))
        if (consumer_of(*use)->kind == NODE_ADDRESS)
            return true;
    return false;
}

static bool ask_for_object(const Analysis *file, const Node *whole, const HostTouch *touch,
                           Asks *asks)
{
    const Node *root = find_root(touch->node, touch->is_handed);
    const Symbol *variable = root ? root->symbol : NULL;
    const bool reads = touch->kind == TOUCH_READ;
    if (!variable || touch->kind == TOUCH_FREE || is_declared_in(variable, whole->tokens) ||
        is_ever_macro(file->unit->input, variable->name))
        return false;
    if (variable->type->kind != TYPE_POINTER) {
        add_ask(file->arena, asks,
                (Ask){reads ? ASK_READ : ASK_WRITE, .text = variable->name->text});
        return type_size(variable->type) > 0 || type_has_variable_size(variable->type);
    }
    add_ask(file->arena, asks,
            (Ask){reads ? ASK_READ_ALL : ASK_WRITE_ALL, .text = variable->name->text});
    return targets_are_starts(targets_of_pointer(file->world, root)) &&
           !count_writes(file, variable, whole->tokens) &&
           (variable->function || !calls_the_program(file->world, whole)) &&
           !may_be_pointed_to(file, variable);
}

static bool ask_for_touch(const Analysis *file, const Node *whole, const HostTouch *touch,
                          bool is_only, Asks *asks)
{
    const bool reads = touch->kind == TOUCH_READ;
    const char *text = spell_ahead(file, touch->node, whole);
    AskKind kind = reads ? ASK_READ : ASK_WRITE;
    if (touch->is_handed)
        kind = touch->kind == TOUCH_FREE ? ASK_FORGET : reads ? ASK_READ_ALL : ASK_WRITE_ALL;
    if (!text || (kind == ASK_FORGET && !is_only) ||
        (touch->is_handed && kind != ASK_FORGET &&
         !targets_are_starts(targets_of_pointer(file->world, touch->node))))
        return ask_for_object(file, whole, touch, asks);
    add_ask(file->arena, asks, (Ask){kind, .text = text});
    return true;
}

void ask_for_everything(const Analysis *file, const HostTouches *touches, Barrier *barrier)
{
    barrier->guard = guard_new(file->unit);
    barrier->asks.count = 0;
    add_ask(file->arena, &barrier->asks,
            (Ask){.kind = worst_touch(touches) == TOUCH_READ ? ASK_FETCH : ASK_RELEASE});
}

void choose_asks(DeviceData *data, Analysis *file, const Node *node, const HostTouches *touches,
                 bool may_be_stale, Barrier *barrier)
{
    const Loop *loop = analysis_loop(file, node);
    const TouchKind worst = worst_touch(touches);
    barrier->guard = guard_new(file->unit);
    if (worst == TOUCH_NONE || (worst == TOUCH_READ && !may_be_stale) ||
        (loop && worst < TOUCH_FREE && ask_for_footprints(data, file, loop, may_be_stale, barrier)))
        return;
    barrier->guard = guard_new(file->unit);
    barrier->asks.count = 0;
    TouchKind rest = touches->by_callees;
    FOR_EACH(const HostTouch, touch, touches->own)
        if ((may_be_stale || touch->kind > TOUCH_READ) &&
            (!ask_for_touch(file, node, touch, touches->own.count == 1, &barrier->asks) ||
             barrier->asks.count > MAX_ASKS))
            rest = worst;
    if (rest != TOUCH_NONE && (rest != TOUCH_READ || may_be_stale))
        ask_for_everything(file, touches, barrier);
}
