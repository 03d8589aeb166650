/* Calls of routines and of the library. No vector is passed by value, since how that is done
 * depends on the processor that a function is compiled for. */
#include "analysis/library.h"
#include "emitter/lockstep/writer.h"

const char *write_routine_name(const LaneWriter *writer, const LaneRoutine *routine)
{
    return routine->function ? format_string(writer->arena, "%s_%zu_%s", writer->solver,
                                             routine->number, routine->function->symbol->name->text)
                             : format_string(writer->arena, "%s_lines", writer->solver);
}

/* The caller cannot spell lengths that are made of the other parameters. */
static const Type *passed_type(Arena *arena, const Symbol *parameter)
{
    return has_varying_rows(parameter->type) ? type_pointer(arena, type_basic(BASIC_VOID))
                                             : parameter->type;
}

const char *write_call_into(LaneWriter *writer, const Node *call, const char *target)
{
    const LaneRoutine *callee = map_get(&writer->routine->callee_at, call);
    Arena *arena = writer->arena;
    Text before = text_new(arena), arguments = text_new(arena);
    const Node *argument = call->call.arguments;
    FOR_EACH(const Symbol *const, symbol, callee->function->parameters) {
        const LaneVariable *parameter = map_get(&callee->variables, *symbol);
        if (parameter->is_in_lanes) {
            const char *name = format_string(arena, "c2omp_value%d", ++writer->temporaries);
            const Type *type = passed_type(arena, *symbol);
            const LaneShape shape = {.is_in_lanes = true,
                                     .leads_to_lanes = parameter->leads_to_lanes};
            text_format(&before, "%s; ", declare(writer, name, type, shape, NULL));
            text_format(&before, "%s ", write_filling(writer, name, type, argument));
            text_format(&arguments, ", &%s", name);
        } else {
            text_format(&arguments, ", %s", write_scalar(writer, argument));
        }
        argument = argument->next;
    }
    const char *result = "";
    if (callee->is_one_lanes) {
        text_add(&arguments, ", c2omp_lane");
    } else if (target) {
        text_format(&arguments, ", &%s", target);
    } else if (callee->result.varies) {
        const char *name = format_string(arena, "c2omp_result%d", ++writer->temporaries);
        text_format(&before, "%s; ",
                    declare(writer, name, call->type, (LaneShape){.is_in_lanes = true}, NULL));
        text_format(&arguments, ", &%s", name);
        result = format_string(arena, " %s;", name);
    }
    const char *text = format_string(arena, "%s(c2omp_job, c2omp_own%s)",
                                     write_routine_name(writer, callee), arguments.bytes);
    return before.length ? format_string(arena, "({ %s%s;%s })", before.bytes, text, result) : text;
}

/* The first number of this lane, and the step to its next. */
static const char *write_numbers(LaneWriter *writer, const Node *pointer, const Type *number)
{
    if (!pointer)
        return format_string(writer->arena, "&(%s){0}, 0", number->name);
    const char *first =
        format_string(writer->arena, "(%s *)(%s)", number->name, write_scalar(writer, pointer));
    return lane_shape(writer->routine, pointer).leads_to_lanes
               ? format_string(writer->arena, "%s + c2omp_lane, %s_LANES", first, writer->lanes)
               : format_string(writer->arena, "%s, 1", first);
}

static const char *write_block_move(LaneWriter *writer, const BlockMove *move)
{
    Arena *arena = writer->arena;
    const char *bytes = write_scalar(writer, move->bytes);
    if (writer->is_by_lane) {
        const char *to = write_numbers(writer, move->to, move->number);
        return format_string(arena, "%s_MOVE(%s, %s, %s, (%s))", writer->lanes, move->number->name,
                             to, write_numbers(writer, move->from, move->number), bytes);
    }
    const char *to = write_scalar(writer, move->to);
    return format_string(arena, "__builtin_%s(%s, %s, (unsigned long)(%s) * %s_LANES)",
                         move->from ? "memcpy" : "memset", to,
                         move->from ? write_scalar(writer, move->from) : "0", bytes, writer->lanes);
}

const char *write_call(LaneWriter *writer, const Node *call)
{
    BlockMove move;
    if (map_get(&writer->routine->callee_at, call))
        return write_call_into(writer, call, NULL);
    if (read_block_move(call, &move))
        return write_block_move(writer, &move);
    if (calls_family(call, "free"))
        return "(void)0";
    StringVec arguments = {0};
    FOR_EACH_ITEM(argument, call->call.arguments)
        VEC_PUSH(writer->arena, arguments, write_scalar(writer, argument));
    return format_string(writer->arena, "__builtin_%s(%s)", library_name(call),
                         join_strings(writer->arena, &arguments, ", "));
}
