#include "emitter/sampling/operation.h"

#include "analysis/library.h"
#include "emitter/text/vector.h"
#include "transform/simd/math.h"

#include <inttypes.h>

const char *write_constant(Arena *arena, const Quantity *constant)
{
    const char *type = constant->type->name;
    if (constant->type->kind == TYPE_FLOATING)
        return format_string(arena, "(%s)%.17e", type, constant->real);
    return format_string(arena, "(%s)%" PRIu64 "ul", type, constant->bits);
}

/* A trial computes also what its conditions would skip, so signed numbers must wrap. */
static const char *write_arithmetic(Arena *arena, const Quantity *quantity, const char *left,
                                    const char *right)
{
    const Type *type = quantity->type;
    const char *op = token_spelling(quantity->op);
    const bool may_overflow =
        type->kind == TYPE_INTEGER && !type->is_unsigned && is_one_of(op, "+ - * <<");
    const char *cast = !may_overflow ? "" : type->bits > 32 ? "(unsigned long)" : "(unsigned)";
    const char *result = right ? format_string(arena, "%s%s %s %s%s", cast, left, op, cast, right)
                               : format_string(arena, "%s%s%s", op, cast, left);
    return may_overflow ? format_string(arena, "(%s)(%s)", type->name, result) : result;
}

static const char *function_name(Prologue *prologue, const Quantity *call, bool wants_lanes)
{
    const bool is_float = call->type == type_basic(BASIC_FLOAT);
    if (wants_lanes && calls_family(call->call, "sqrt")) {
        declare_root(prologue, call->name, call->type->name);
        return call->name;
    }
    const VectorFunction *function = wants_lanes ? basic_vector_function(call->call) : NULL;
    return function ? const_vector_name(prologue, &(MathCall){function, .is_float = is_float})
                    : format_string(prologue->arena, "__builtin_%s", call->name);
}

/* gcc has no vector round(). Adding the number just below a half, and truncating, is exact. */
static const char *write_rounding(Arena *arena, const Quantity *call, const char *operand)
{
    const bool is_float = call->type == type_basic(BASIC_FLOAT);
    const char *suffix = is_float ? "f" : "";
    return format_string(arena, "__builtin_trunc%s(%s + __builtin_copysign%s(%s, %s))", suffix,
                         operand, suffix, is_float ? "0.49999997f" : "0.49999999999999994",
                         operand);
}

const char *write_operation(Prologue *prologue, const Quantity *quantity,
                            const char *const operands[MAX_OPERANDS], bool wants_lanes)
{
    Arena *arena = prologue->arena;
    switch (quantity->kind) {
    case QUANTITY_CAST:
        return format_string(arena, "(%s)%s", quantity->type->name, operands[0]);
    case QUANTITY_CHOICE:
        return format_string(arena, "%s ? %s : %s", operands[0], operands[1], operands[2]);
    case QUANTITY_CALL:
        if (wants_lanes && calls_family(quantity->call, "round"))
            return write_rounding(arena, quantity, operands[0]);
        return format_string(arena, "%s(%s%s%s)", function_name(prologue, quantity, wants_lanes),
                             operands[0], operands[1] ? ", " : "", operands[1] ? operands[1] : "");
    default:
        return write_arithmetic(arena, quantity, operands[0], operands[1]);
    }
}
