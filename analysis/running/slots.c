/* Which subscripts keep different positions of a cursor apart? `out[at]` does, and so do
 * `xyz[3 * at + 2]` and `out[at * width + d]` in a loop of d up to `width`. */
#include "analysis/expression.h"
#include "analysis/running/tracer.h"

/* Is it the index of a `for (d = 0; d < width; d++)` round it, inside the loop? */
static bool runs_up_to(const Finder *finder, const Node *lane, const Node *width)
{
    const Symbol *index = variable_of(lane);
    for (const Node *node = lane; index && node != finder->loop->node; node = node->parent) {
        const Loop *inner = analysis_loop(finder->analysis, node->parent);
        const Header *header = inner && inner != finder->loop ? &inner->header : NULL;
        if (header && header->index == index && node == loop_statement(inner))
            return header->start && is_null_constant(header->start) &&
                   header->relation == TOKEN_LESS && !header->step && !header->subtracts &&
                   !header->has_more_steps && node_equal(header->bound, width) &&
                   !count_writes(finder->analysis, index, node->tokens);
    }
    return false;
}

static bool read_scaled(Tracer *tracer, const Node *product, const Node *lane, CursorSlot *slot,
                        Reach *reach)
{
    product = node_strip(product);
    for (int side = 0; side < 2 && is_binary(product, TOKEN_STAR); side++) {
        const Node *scale = product->kids[side];
        int64_t number = 0;
        if (!type_is_integer(scale->type) || !stays_the_same(tracer->finder, scale) ||
            !read_position(tracer, product->kids[!side], reach))
            continue;
        slot->scale = scale;
        if (!read_fixed_number(scale, &slot->width))
            slot->width = 0;
        return (lane && runs_up_to(tracer->finder, lane, scale)) ||
               ((!lane || read_fixed_number(lane, &number)) && number < slot->width);
    }
    return false;
}

static bool read_subscript(Tracer *tracer, const Node *subscript, CursorSlot *slot, Reach *reach)
{
    subscript = node_strip(subscript);
    if (read_position(tracer, subscript, reach))
        return true;
    if (!is_binary(subscript, TOKEN_PLUS))
        return read_scaled(tracer, subscript, NULL, slot, reach);
    return read_scaled(tracer, subscript->binary.left, subscript->binary.right, slot, reach) ||
           read_scaled(tracer, subscript->binary.right, subscript->binary.left, slot, reach);
}

/* `rows[k]` or `buckets[k].items`: an array that only this key has. */
static bool is_row_of_key(const Tracer *tracer, const Node *array)
{
    const Node *row = without_fields(array);
    return array->type->kind == TYPE_ARRAY && array->type->length > 1 &&
           is_indexed_by_key(tracer, row);
}

static bool is_written(const Node *element)
{
    const Node *part = element, *user = consumer_of(part);
    while ((user->kind == NODE_MEMBER && user->op == TOKEN_DOT) ||
           (user->kind == NODE_INDEX && part->type->kind == TYPE_ARRAY)) {
        part = user;
        user = consumer_of(part);
    }
    return node_strip(modified_operand(user)) == part;
}

static void add_slot(Tracer *tracer, CursorSlot slot, int64_t offset)
{
    slot.offset = offset;
    slot.is_sure = !tracer->may_have_left && is_surely_evaluated(tracer, slot.element);
    VEC_PUSH(tracer->finder->analysis->arena, tracer->sum->slots, slot);
    tracer->sum->fills_slots |= is_written(slot.element);
}

/* `*out`, `out->x` or `out[0]`. */
static void note_pointee(Tracer *tracer, const Node *node)
{
    int64_t subscript = 0;
    Reach reach = {0};
    if ((node->kind == NODE_DEREFERENCE || (node->kind == NODE_MEMBER && node->op == TOKEN_ARROW) ||
         (node->kind == NODE_INDEX && read_fixed_number(node->index.subscript, &subscript))) &&
        read_position(tracer, node->kids[0], &reach))
        add_slot(tracer, (CursorSlot){node, tracer->sum->total, .width = 1},
                 reach.offset + subscript);
}

static void note_element(Tracer *tracer, const Node *element)
{
    RunningSum *sum = tracer->sum;
    CursorSlot slot = {element, element->index.base, .width = 1};
    Reach reach = {0};
    const bool is_row = is_row_of_key(tracer, slot.array);
    if ((!is_row && !stays_the_same(tracer->finder, slot.array)) ||
        !read_subscript(tracer, element->index.subscript, &slot, &reach) ||
        (is_row && reach.origin.kind))
        return;
    const Origin origin = is_row ? (Origin){.kind = ORIGIN_ROW} : reach.origin;
    if (sum->slots.count && (origin.kind != sum->origin.kind ||
                             (origin.node && !node_equal(origin.node, sum->origin.node))))
        return;
    if (is_row)
        note_key_use(tracer);
    sum->origin = origin;
    add_slot(tracer, slot, reach.offset);
}

void note_slot(Tracer *tracer, const Node *node)
{
    if (is_pointer_cursor(tracer->sum))
        note_pointee(tracer, node);
    else if (node->kind == NODE_INDEX)
        note_element(tracer, node);
}
