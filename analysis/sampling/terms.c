#include "analysis/sampling/terms.h"

enum { MAX_VISITS = 256 };

typedef struct {
    Quantities *graph;
    TrialOutputs *outputs;
    int visits;
} Reader;

/* Operands come first, so one pass finds all that is made of `part`. */
bool is_made_from(const Quantities *graph, const Quantity *whole, const Quantity *part)
{
    bool *uses = ARENA_ARRAY(graph->arena, bool, (size_t)whole->number + 1);
    for (int number = part->number; number <= whole->number; number++) {
        const Quantity *quantity = graph->all.items[number];
        uses[number] = quantity == part;
        for (int i = 0; i < MAX_OPERANDS && quantity->operands[i]; i++)
            uses[number] |= uses[quantity->operands[i]->number];
    }
    return uses[whole->number];
}

/* A sum may be made in a wider type of the same kind, and be narrowed again. */
static Quantity *without_casts(Quantity *number, const Type *own)
{
    while (number->kind == QUANTITY_CAST && number->operands[0]->type->kind == own->kind &&
           type_size(number->operands[0]->type) >= type_size(own))
        number = number->operands[0];
    return number;
}

static bool add_terms(Reader *reader, Quantity *total, const Quantity *old, TrialOutput model)
{
    Quantities *graph = reader->graph;
    total = without_casts(total, old->type);
    if (total == old)
        return true;
    if (++reader->visits > MAX_VISITS || old->type->kind == TYPE_BOOL)
        return false;
    if (total->kind == QUANTITY_CHOICE) {
        TrialOutput then = model, otherwise = model;
        then.condition = condition_both(graph, model.condition, total->operands[0]);
        otherwise.condition =
            condition_both(graph, model.condition, condition_not(graph, total->operands[0]));
        return add_terms(reader, total->operands[1], old, then) &&
               add_terms(reader, total->operands[2], old, otherwise);
    }
    if (!is_operation(total, TOKEN_PLUS) && !is_operation(total, TOKEN_MINUS))
        return false;
    const bool is_swapped =
        total->op == TOKEN_PLUS && !is_made_from(graph, total->operands[0], old);
    Quantity *earlier = total->operands[is_swapped], *term = total->operands[!is_swapped];

    /* Each term is added and rounded alone, which is not how `(float)(s + a + b)` goes. */
    if (old->type->kind == TYPE_FLOATING && earlier->type != old->type &&
        (earlier->kind != QUANTITY_CAST || earlier->operands[0]->type != old->type))
        return false;
    if (!add_terms(reader, earlier, old, model))
        return false;
    model.value = total->op == TOKEN_MINUS ? quantity_unary(graph, TOKEN_MINUS, term) : term;
    VEC_PUSH(graph->arena, *reader->outputs, model);
    return true;
}

bool read_terms(Quantities *graph, Quantity *total, const Quantity *old, TrialOutput model,
                TrialOutputs *outputs)
{
    const size_t known = outputs->count;
    const bool is_sum = add_terms(&(Reader){graph, outputs, 0}, total, old, model);
    outputs->count = is_sum ? outputs->count : known;
    return is_sum;
}
