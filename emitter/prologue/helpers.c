#include "emitter/prologue/helpers.h"

#include <inttypes.h>
#include <string.h>

const char *helper_team(Prologue *prologue)
{
    return prologue_template(prologue, "team", "c2omp_team", (Hole[]){{0}});
}

const char *helper_alone(Prologue *prologue)
{
    return prologue_template(prologue, "alone", "c2omp_alone", (Hole[]){{0}});
}

const char *helper_cut(Prologue *prologue)
{
    return prologue_template(prologue, "cut", "c2omp_cut", (Hole[]){{0}});
}

const char *helper_stage(Prologue *prologue)
{
    return prologue_template(prologue, "stage", "c2omp_stage", (Hole[]){{0}});
}

const char *helper_rows(Prologue *prologue)
{
    return prologue_template(prologue, "rows", "c2omp_rows", (Hole[]){{0}});
}

const char *helper_disjoint(Prologue *prologue)
{
    return prologue_template(prologue, "disjoint", "c2omp_disjoint",
                             (Hole[]){{"HOLE_ROWS", helper_rows(prologue)}, {0}});
}

const char *helper_copy(Prologue *prologue)
{
    const char *team = helper_team(prologue), *rows = helper_rows(prologue);
    return prologue_template(prologue, "copy", "c2omp_copy",
                             (Hole[]){{"HOLE_TEAM", team}, {"HOLE_ROWS", rows}, {0}});
}

static const char *typed_name(Arena *arena, const char *word, const Type *type)
{
    return name_for_element(arena, format_string(arena, "c2omp_%s", word), type->name);
}

const char *helper_ascend(Prologue *prologue, const Type *entry)
{
    return prologue_template(prologue, "ascend", typed_name(prologue->arena, "ascend", entry),
                             (Hole[]){{"HOLE_NUMBER", entry->name}, {0}});
}

const char *helper_differ(Prologue *prologue, const Type *entry)
{
    return prologue_template(prologue, "differ", typed_name(prologue->arena, "differ", entry),
                             (Hole[]){{"HOLE_NUMBER", entry->name}, {0}});
}

const char *helper_balance(Prologue *prologue, const Type *entry)
{
    return prologue_template(prologue, "balance", typed_name(prologue->arena, "balance", entry),
                             (Hole[]){{"HOLE_NUMBER", entry->name}, {0}});
}

const char *helper_tally(Prologue *prologue, const Type *number)
{
    return prologue_template(prologue, "tally", typed_name(prologue->arena, "tally", number),
                             (Hole[]){{"HOLE_NUMBER", number->name}, {0}});
}

static const char *helper_of_tally(Prologue *prologue, const char *file, const Type *number)
{
    const char *tally = helper_tally(prologue, number);
    return prologue_template(prologue, file, typed_name(prologue->arena, file, number),
                             (Hole[]){{"HOLE_TALLY", tally}, {"HOLE_NUMBER", number->name}, {0}});
}

const char *helper_merge(Prologue *prologue, const Type *number)
{
    return helper_of_tally(prologue, "merge", number);
}

const char *helper_handover(Prologue *prologue, const Type *number)
{
    return helper_of_tally(prologue, "handover", number);
}

const char *helper_cursors(Prologue *prologue, const Type *number)
{
    return helper_of_tally(prologue, "cursors", number);
}

static const char *write_limit(Arena *arena, const Type *number, bool is_greatest)
{
    if (number->kind == TYPE_FLOATING)
        return is_greatest ? "__builtin_inff()" : "-__builtin_inff()";
    if (number->is_unsigned || number->kind == TYPE_BOOL)
        return is_greatest ? format_string(arena, "(%s)-1", number->name) : "0";
    const uint64_t greatest = (UINT64_C(1) << (number->bits - 1)) - 1;
    return format_string(arena, is_greatest ? "0x%" PRIx64 : "-0x%" PRIx64 " - 1", greatest);
}

const char *write_alone_test(Prologue *prologue)
{
    return format_string(prologue->arena, "%s()", helper_alone(prologue));
}

const char *write_identity(Arena *arena, Reduction reduction, const Type *number)
{
    switch (reduction) {
    case REDUCE_SUM:
        return number->kind == TYPE_FLOATING ? "-0.0" : "0";
    case REDUCE_PRODUCT:
    case REDUCE_ALL:
        return "1";
    case REDUCE_BIT_AND:
        return format_string(arena, "(%s)-1", number->name);
    case REDUCE_MIN:
    case REDUCE_MAX:
        return write_limit(arena, number, reduction == REDUCE_MIN);
    case REDUCE_FMIN:
    case REDUCE_FMAX:
        return "__builtin_nanf(\"\")";
    default:
        return "0";
    }
}

const char *write_combined(Arena *arena, Reduction reduction, const char *whole, const char *part)
{
    if (reduction < REDUCE_MIN)
        return format_string(arena, "%s %s %s", whole, reduction_operator(reduction), part);
    const bool is_least = reduction == REDUCE_MIN || reduction == REDUCE_FMIN;
    return format_string(
        arena, "%s %c %s%s ? %s : %s", part, is_least ? '<' : '>', whole,
        reduction >= REDUCE_FMIN ? format_string(arena, " || __builtin_isnan(%s)", whole) : "",
        part, whole);
}

const char *helper_accumulate(Prologue *prologue, Reduction reduction, const Type *number)
{
    static const char *const words[] = {"",    "sum", "product", "and", "or",   "xor",
                                        "all", "any", "min",     "max", "fmin", "fmax"};
    Arena *arena = prologue->arena;
    const char *copy = helper_copy(prologue), *identity = write_identity(arena, reduction, number);
    return prologue_template(
        prologue, "accumulate", typed_name(arena, words[reduction], number),
        (Hole[]){{"HOLE_COPY", copy},
                 {"HOLE_ROWS", helper_rows(prologue)},
                 {"HOLE_NUMBER", number->name},
                 {"HOLE_IDENTITY", identity},
                 {"HOLE_IS_USED", reduction >= REDUCE_FMIN
                                      ? "!__builtin_isnan(part)"
                                      : format_string(arena, "part != %s", identity)},
                 {"HOLE_COMBINED", write_combined(arena, reduction, "*whole", "part")},
                 {0}});
}
