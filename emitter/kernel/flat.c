#include "emitter/kernel/flat.h"

#include "emitter/kernel/terms.h"
#include "emitter/text/formula.h"

#include <limits.h>

typedef enum { INTO_COPY, OUT_OF_COPY } Direction;

static const char *counter_name(const Prologue *prologue, int dimension)
{
    return format_string(prologue->arena, "c2omp_at%d", dimension);
}

static const Poly *counter(const Prologue *prologue, int dimension)
{
    const Atom atom = {.id = INT_MAX - MAX_PATTERN_LOOPS + dimension,
                       .text = counter_name(prologue, dimension),
                       .type = type_basic(BASIC_LONG),
                       .constancy = NOT_CONSTANT};
    return poly_atom(prologue->arena, arena_copy(prologue->arena, &atom, sizeof atom));
}

static void write_transfer(Lines *lines, const Prologue *prologue, const KernelCall *call,
                           const KernelArray *array, const Offsets *mention, Direction direction)
{
    Arena *arena = prologue->arena;
    const Place *element = array->binding->element;
    Text position = text_new(arena);
    const Poly *start = array->copy_start;
    for (int i = 0; i < array->pattern->rank; i++) {
        const int loop = array->pattern->loops[i];
        const Range *range = nest_range(call->match, loop);
        const Poly *stride = array->strides[loop].items[0].count;
        const Poly *first = poly_offset(arena, range->low, mention->of_loop[loop]);
        element = place_substitute(arena, element, range->index[FIRST],
                                   poly_add(arena, first, counter(prologue, i)));
        start = poly_add(arena, start, poly_scale(arena, stride, mention->of_loop[loop]));
        text_separate(&position, " + ");
        text_add(&position, counter_name(prologue, i));
        if (i + 1 < array->pattern->rank)
            text_format(&position, " * %s", write_long_operand(arena, stride));
    }
    if (!position.length || !poly_is_zero(start)) {
        text_separate(&position, " + ");
        text_add(&position, write_long_operand(arena, start));
    }
    const char *flat = format_string(arena, "%s[%s]", copy_name(prologue, array), position.bytes),
               *own = element ? place_text(arena, element, write_poly)
                              : write_first_element(prologue, array);
    lines_add(lines, "%s = %s;", direction == INTO_COPY ? flat : own,
              direction == INTO_COPY ? own : flat);
}

static void write_transfers(Lines *lines, const Prologue *prologue, const KernelCall *call,
                            const KernelArray *array, Direction direction)
{
    Arena *arena = prologue->arena;
    const int depth = lines->depth;
    FOR_EACH(const Offsets, mention, array->pattern->mentions) {
        for (int i = 0; i < array->pattern->rank; i++, lines->depth++) {
            const char *name = counter_name(prologue, i);
            lines_add(lines, "for (%s = 0; %s < %s; %s++)", name, name,
                      write_poly(arena, kernel_count(arena, call, array->pattern->loops[i])), name);
        }
        write_transfer(lines, prologue, call, array, mention, direction);
        lines->depth = depth;
    }
}

void open_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call)
{
    Arena *arena = prologue->arena;
    StringVec copies = {0}, counters = {0};
    lines_add(lines, "{");
    lines->depth++;
    FOR_EACH(const KernelArray, array, call->arrays) {
        if (!array->copy_size)
            continue;
        const char *type = array->taken->name;
        VEC_PUSH(arena, copies, copy_name(prologue, array));
        lines_add(lines, "%s *%s = (%s *)__builtin_calloc(%s, sizeof(%s));", type, VEC_LAST(copies),
                  type, write_long(arena, array->copy_size), type);
        for (int i = (int)counters.count; i < array->pattern->rank; i++)
            VEC_PUSH(arena, counters, counter_name(prologue, i));
    }
    if (counters.count)
        lines_list(lines, "long ", &counters, ",", ";");
    lines_list(lines, "if (", &copies, " &&", ") {");
    lines->depth++;
    FOR_EACH(const KernelArray, array, call->arrays)
        if (array->copy_size && array->pattern->is_read)
            write_transfers(lines, prologue, call, array, INTO_COPY);
}

void store_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call)
{
    if (call->arrays.items[0].copy_size)
        write_transfers(lines, prologue, call, call->arrays.items, OUT_OF_COPY);
    lines->depth--;
    lines_add(lines, "} else {");
    lines->depth++;
}

void close_flat_copies(Lines *lines, const Prologue *prologue, const KernelCall *call)
{
    lines->depth--;
    lines_add(lines, "}");
    FOR_EACH(const KernelArray, array, call->arrays)
        if (array->copy_size)
            lines_add(lines, "__builtin_free(%s);", copy_name(prologue, array));
    lines->depth--;
    lines_add(lines, "}");
}
