/* The quantities of a trial as C, in their stages. */
#include "emitter/sampling/writer.h"

#include "analysis/library.h"
#include "emitter/sampling/operation.h"

#include <inttypes.h>

/* Every compiler has a vector square root, once errno is out of the way. */
static bool may_be_scalar(const SamplerWriter *writer, const Quantity *quantity)
{
    return quantity->kind == QUANTITY_CALL && call_kind(quantity->call) == CALL_MATH &&
           !(writer->sampler->is_fast && calls_family(quantity->call, "sqrt"));
}

void find_stages(SamplerWriter *writer)
{
    const Quantities *graph = &writer->sampling->trial.graph;
    writer->stages = ARENA_ARRAY(writer->arena, Stage, graph->all.count);
    FOR_EACH(Quantity *const, each, graph->all) {
        const Quantity *quantity = *each;
        Stage stage = quantity->is_late ? STAGE_LATE : quantity->varies ? STAGE_EARLY : STAGE_ENTRY;
        for (int i = 0; i < MAX_OPERANDS && quantity->operands[i]; i++)
            if (stage_of(writer, quantity->operands[i]) > stage)
                stage = stage_of(writer, quantity->operands[i]);
        if (quantity->is_late && may_be_scalar(writer, quantity) != ((stage - STAGE_LATE) % 2 == 0))
            stage++;
        writer->stages[quantity->number] = stage;
        writer->last_stage = stage > writer->last_stage ? stage : writer->last_stage;
    }
}

Stage stage_of(const SamplerWriter *writer, const Quantity *quantity)
{
    return writer->stages[quantity->number];
}

const char *write_operand(const SamplerWriter *writer, const Quantity *quantity, Stage stage)
{
    if (quantity->kind == QUANTITY_CONSTANT)
        return write_constant(writer->arena, quantity);
    return format_string(
        writer->arena, quantity->varies && stage_of(writer, quantity) != stage ? "row%d[j]" : "v%d",
        quantity->number);
}

static const char *write_index(const SamplerWriter *writer)
{
    return format_string(writer->arena, "(start + (first + j) * %" PRIu64 ")",
                         writer->sampling->trial.step->bits);
}

const char *write_walked(const SamplerWriter *writer, const Cell *array, const Quantity *subscript)
{
    int64_t stride = 0, offset = 0;
    read_affine(subscript, &stride, &offset);
    return format_string(writer->arena, "cell%d[%" PRId64 " * %s + %" PRId64 "]", array->number,
                         stride, write_index(writer), offset);
}

/* Of an integer that is not negative; else UINT64_MAX. */
static uint64_t upper_bound(const Quantity *number)
{
    const Quantity *left = number->operands[0], *right = number->operands[1];
    if (number->stream)
        return number->stream->modulus - 1;
    const uint64_t own = number->type->is_unsigned ? greatest_of(number->type) : UINT64_MAX;
    if (number->kind == QUANTITY_CAST && type_is_integer(left->type))
        return upper_bound(left) <= greatest_of(number->type) ? upper_bound(left) : own;
    if (number->kind != QUANTITY_BINARY || !type_is_integer(left->type) || !is_natural(right))
        return own;
    const uint64_t most = upper_bound(left);
    if (most > greatest_of(left->type))
        return own;
    if (number->op == TOKEN_SHIFT_RIGHT && right->bits < 64)
        return most >> right->bits;
    if (number->op == TOKEN_SLASH && right->bits)
        return most / right->bits;
    return number->op == TOKEN_AMPERSAND || number->op == TOKEN_PERCENT ? right->bits : own;
}

/* Before AVX-512, vectors cannot convert from 64-bit integers. */
static const char *write_conversion(const SamplerWriter *writer, const Type *type,
                                    const char *operand, uint64_t most)
{
    if (type->kind == TYPE_FLOATING && most <= INT32_MAX)
        return format_string(writer->arena, "(%s)(int)%s", type->name, operand);
    if (type->kind == TYPE_FLOATING && most >> 52 == 0)
        return format_string(writer->arena, "(%s)%s_real(%s)", type->name, writer->stream, operand);
    return format_string(writer->arena, "(%s)%s", type->name, operand);
}

const char *write_definition(const SamplerWriter *writer, const Quantity *quantity)
{
    Arena *arena = writer->arena;
    if (quantity->stream)
        return write_conversion(writer, quantity->type,
                                format_string(arena, "draws%d[j]", quantity->number),
                                quantity->stream->modulus - 1);
    const char *operands[MAX_OPERANDS] = {0};
    for (int i = 0; i < MAX_OPERANDS && quantity->operands[i]; i++)
        operands[i] = write_operand(writer, quantity->operands[i], stage_of(writer, quantity));
    const Quantity *first = quantity->operands[0];
    switch (quantity->kind) {
    case QUANTITY_INDEX:
        return format_string(arena, "(%s)%s", quantity->type->name, write_index(writer));
    case QUANTITY_SETTING:
        return format_string(arena, "setting%d", quantity->number);
    case QUANTITY_INITIAL:
        return format_string(arena, "%scell%d",
                             is_reachable(writer->sampling->analysis, quantity->cell) ? "*" : "",
                             quantity->cell->number);
    case QUANTITY_ELEMENT:
        return write_walked(writer, quantity->cell, first);
    case QUANTITY_CAST:
        return write_conversion(writer, quantity->type, operands[0],
                                first && type_is_integer(first->type) && first->type->bits > 32
                                    ? upper_bound(first)
                                    : UINT64_MAX);
    default:
        return write_operation(writer->prologue, quantity, operands,
                               writer->sampler->is_fast && quantity->varies);
    }
}
