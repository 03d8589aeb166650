/* Writes a routine as a function, statement by statement. */
#include "ast/fold.h"
#include "emitter/lockstep/writer.h"

#include <inttypes.h>

enum { MAX_UNROLLED = 160 }; /* in statements */

static void write_statement(LaneWriter *writer, const Node *node, int depth);

static const char *write_initializer(LaneWriter *writer, const Node *node)
{
    if (node->kind != NODE_INITIALIZER_LIST)
        return write_by_lane(writer, node);
    StringVec items = {0};
    FOR_EACH_ITEM(item, node->initializer_list.items)
        VEC_PUSH(writer->arena, items, write_initializer(writer, item));
    return format_string(writer->arena, "{%s}", join_strings(writer->arena, &items, ", "));
}

/* Each lane's values are laid out as usual first. */
static void write_first_values(LaneWriter *writer, const LaneVariable *array, const Node *values,
                               int depth)
{
    const Type *type = array->symbol->type;
    const char *plain = declare(writer, "c2omp_values", type, (LaneShape){0}, NULL);
    add_code(writer->out, depth, "%s_IN_TURN {", writer->lanes);
    add_code(writer->out, depth + 1, "const %s = %s;", plain, write_initializer(writer, values));
    add_code(writer->out, depth + 1, "%s",
             write_to_lane(writer, write_variable(writer, array), "c2omp_values", type));
    add_code(writer->out, depth, "}");
}

static void write_declaration(LaneWriter *writer, const LaneVariable *variable, const Node *value,
                              int depth)
{
    const Type *type = variable->symbol->type;
    const char *name = write_name(writer, variable->symbol->name);
    if (variable->keeping == KEPT_IN_ROOM) {
        add_code(writer->out, depth, "%s = c2omp_own->c2omp_rooms[%zu];",
                 declare_address(writer, name, variable), variable->number);
        return;
    }
    if (value && !variable->is_in_lanes) {
        const char *declaration = declare_as(writer, name, variable);
        add_code(writer->out, depth, "%s = %s;", declaration,
                 (type_is_aggregate(type) ? write_initializer : write_scalar)(writer, value));
        return;
    }
    if (variable->keeping == KEPT_LOCALLY)
        add_code(writer->out, depth, "%s;", declare_as(writer, name, variable));
    if (value && value->kind == NODE_INITIALIZER_LIST)
        write_first_values(writer, variable, value, depth);
    else if (value)
        add_code(writer->out, depth, "%s", write_filling(writer, name, type, value));
}

static void write_items(LaneWriter *writer, const Node *statement, int depth)
{
    if (statement->kind != NODE_BLOCK)
        write_statement(writer, statement, depth);
    else
        FOR_EACH_ITEM(item, statement->block.items)
            write_statement(writer, item, depth);
}

static void write_block(LaneWriter *writer, const Node *statement, int depth)
{
    text_add(writer->out, " {");
    write_items(writer, statement, depth + 1);
    add_code(writer->out, depth, "}");
}

/* The statements that it becomes once its loops are unrolled, or more than is wise. */
static int unrolled_size(const LaneRoutine *routine, const Node *node)
{
    if (map_get(&routine->callee_at, node) ||
        (!node_is_expression(node) && is_by_lane(routine, node)))
        return MAX_UNROLLED + 1;
    if (node_is_loop(node)) {
        const int trips = node->kind == NODE_FOR ? block_trips(node) : 0;
        return trips ? trips * unrolled_size(routine, node->for_loop.body) : MAX_UNROLLED + 1;
    }
    int size = node->kind == NODE_EXPRESSION_STATEMENT;
    FOR_EACH_CHILD(child, node)
        size += size > MAX_UNROLLED ? 0 : unrolled_size(routine, child);
    return size > MAX_UNROLLED ? MAX_UNROLLED + 1 : size;
}

/* C89 has no declarations in a header. Only if the loops over a block are unrolled can its vectors
 * stay in registers, and at -O2 gcc must be told. */
static void write_for(LaneWriter *writer, const Node *loop, int depth)
{
    const Node *init = loop->for_loop.init, *condition = loop->for_loop.condition,
               *step = loop->for_loop.step;
    const bool declares = init && init->kind == NODE_DECLARATION;
    if (declares) {
        add_code(writer->out, depth++, "{");
        write_statement(writer, init, depth);
    }
    const bool starts = init && !declares && !is_idle(writer->lockstep->analysis->world, init);
    if (!writer->is_by_lane && unrolled_size(writer->routine, loop) <= MAX_UNROLLED)
        add_code(writer->out, 0, "#pragma GCC unroll %d", block_trips(loop) + 1);
    add_code(writer->out, depth, "for (%s; ",
             starts ? write_effect(writer, init->expression_statement.expression) : "");
    text_format(writer->out, "%s; ", condition ? write_scalar(writer, condition) : "");
    text_format(writer->out, "%s)", step ? write_effect(writer, step) : "");
    write_block(writer, loop->for_loop.body, depth);
    if (declares)
        add_code(writer->out, depth - 1, "}");
}

static void write_return(LaneWriter *writer, const Node *value, int depth)
{
    const LaneRoutine *routine = writer->routine;
    const Type *type = routine->function->symbol->type->base;
    if (value && type->kind != TYPE_VOID && !routine->result.varies) {
        add_code(writer->out, depth, "return %s;", write_scalar(writer, value));
        return;
    }
    if (value && type->kind == TYPE_VOID)
        add_code(writer->out, depth, "%s;", write_effect(writer, value));
    else if (value)
        add_code(writer->out, depth, "%s", write_filling(writer, "*c2omp_result", type, value));
    add_code(writer->out, depth, "return;");
}

static void write_case(LaneWriter *writer, const Node *value, int depth)
{
    int64_t number = 0;
    if (value && fold_integer(value, &number))
        add_code(writer->out, depth, "case (%s)%" PRIu64 "ul:;", value->type->name,
                 (uint64_t)number);
    else
        add_code(writer->out, depth, "default:;");
}

static void write_control(LaneWriter *writer, const Node *node, int depth)
{
    Text *out = writer->out;
    if (node->kind == NODE_DO) {
        add_code(out, depth, "do");
        write_block(writer, node->do_loop.body, depth);
        text_format(out, " while (%s);", write_scalar(writer, node->do_loop.condition));
        return;
    }
    const char *keyword = node->kind == NODE_IF      ? "if"
                          : node->kind == NODE_WHILE ? "while"
                                                     : "switch";
    add_code(out, depth, "%s (%s)", keyword, write_scalar(writer, node->kids[0]));
    write_block(writer, node->kids[1], depth);
    if (node->kind == NODE_IF && node->branch.otherwise) {
        text_add(out, " else");
        write_block(writer, node->branch.otherwise, depth);
    }
}

static void write_plain_statement(LaneWriter *writer, const Node *node, int depth)
{
    Text *out = writer->out;
    switch (node->kind) {
    case NODE_DECLARATION:
        FOR_EACH_ITEM(item, node->declaration.declarators) {
            const LaneVariable *variable = map_get(&writer->routine->variables, item->symbol);
            if (variable && item->symbol->storage == STORAGE_AUTOMATIC)
                write_declaration(writer, variable, item->init_declarator.initializer, depth);
        }
        break;
    case NODE_EXPRESSION_STATEMENT:
        add_code(out, depth, "%s;", write_effect(writer, node->expression_statement.expression));
        break;
    case NODE_BLOCK:
        add_code(out, depth, "{");
        write_items(writer, node, depth + 1);
        add_code(out, depth, "}");
        break;
    case NODE_FOR:
        write_for(writer, node, depth);
        break;
    case NODE_RETURN:
        write_return(writer, node->return_statement.value, depth);
        break;
    case NODE_CASE:
        write_case(writer, node->case_label.value, depth);
        break;
    case NODE_BREAK:
        add_code(out, depth, "break;");
        break;
    case NODE_CONTINUE: /* the body is a function now */
        add_code(out, depth, "%s;",
                 jump_target(node)->tokens.begin < writer->routine->body->tokens.begin
                     ? "return"
                     : "continue");
        break;
    default:
        write_control(writer, node, depth);
    }
}

static void write_statement(LaneWriter *writer, const Node *node, int depth)
{
    if (is_idle(writer->lockstep->analysis->world, node))
        return;
    if (writer->is_by_lane || !is_by_lane(writer->routine, node)) {
        write_plain_statement(writer, node, depth);
        return;
    }
    add_code(writer->out, depth, "%s_IN_TURN {", writer->lanes);
    writer->is_by_lane = true;
    write_plain_statement(writer, node, depth + 1);
    writer->is_by_lane = false;
    add_code(writer->out, depth, "}");
}

/* Line number `c2omp_first + c2omp_lane` is a row and a column of the two loops. */
static void write_indices(LaneWriter *writer)
{
    const Lockstep *lockstep = writer->lockstep;
    const LaneRoutine *body = writer->routine;
    FOR_EACH(LaneVariable *const, outer, lockstep->temporaries) {
        const LaneVariable *variable = map_get(&body->variables, (*outer)->symbol);
        if (variable)
            write_declaration(writer, variable, NULL, 1);
    }
    for (int level = 0; level < lockstep->depth; level++) {
        const Range *range = lockstep->ranges[level];
        const LaneVariable *index = lane_variable(lockstep, body, range->loop->header.index);
        int64_t step = 0;
        range_fixed_step(writer->arena, range, &step);
        write_declaration(writer, index, NULL, 1);
        add_code(writer->out, 1, "%s_EACH %s[c2omp_lane] = (%s)(c2omp_job->c2omp_start[%d] +",
                 writer->lanes, write_variable(writer, index), index->symbol->type->name, level);
        add_code(writer->out, 2, "(c2omp_first + c2omp_lane)%s * %" PRId64 ");",
                 lockstep->depth == 1 ? ""
                 : level              ? " % c2omp_job->c2omp_count[1]"
                                      : " / c2omp_job->c2omp_count[1]",
                 step);
    }
}

/* Gives the list, and writes to `taking` how each becomes the variable that the body knows. */
static const char *write_parameters(LaneWriter *writer, Text *taking)
{
    Arena *arena = writer->arena;
    const LaneRoutine *routine = writer->routine;
    Text list = text_new(arena);
    FOR_EACH(const Symbol *const, symbol, routine->function->parameters) {
        const LaneVariable *parameter = map_get(&routine->variables, *symbol);
        const char *name = write_name(writer, (*symbol)->name),
                   *declaration = declare_as(writer, name, parameter);
        if (!parameter->is_in_lanes && !has_varying_rows((*symbol)->type)) {
            text_format(&list, ", %s", declaration);
            continue;
        }
        text_format(&list, ", void *c2omp_given_%s", name);
        if (parameter->is_in_lanes && is_struct((*symbol)->type))
            add_code(taking, 1, "%s; %s;", declaration,
                     write_copy_in_lanes(writer, name, format_string(arena, "c2omp_given_%s", name),
                                         (*symbol)->type));
        else if (parameter->is_in_lanes)
            add_code(taking, 1, "%s; __builtin_memcpy(&%s, c2omp_given_%s, sizeof %s);",
                     declaration, name, name, name);
        else
            add_code(taking, 1, "%s = c2omp_given_%s;", declaration, name);
    }
    if (routine->is_one_lanes)
        text_add(&list, ", int c2omp_lane");
    else if (routine->result.varies)
        text_format(&list, ", %s",
                    declare(writer, "*c2omp_result", routine->function->symbol->type->base,
                            (LaneShape){.is_in_lanes = true}, NULL));
    return list.bytes;
}

void write_lane_routine(LaneWriter *writer, const LaneRoutine *routine)
{
    Arena *arena = writer->arena;
    const Function *function = routine->function;
    Text taking = text_new(arena);
    writer->routine = routine;
    writer->is_by_lane = routine->is_one_lanes;
    const char *head =
        format_string(arena, "%s(const %s_job *c2omp_job,\n    %s_scratch *c2omp_own%s)",
                      write_routine_name(writer, routine), writer->solver, writer->solver,
                      function ? write_parameters(writer, &taking) : ", long c2omp_first");
    const Type *result =
        function && !routine->result.varies ? function->symbol->type->base : type_basic(BASIC_VOID);
    add_code(writer->out, 0, "%s_ROUTINE %s\n{", writer->lanes,
             declare(writer, head, result, (LaneShape){0}, NULL));
    if (!routine->is_one_lanes)
        add_code(writer->out, 1, "int c2omp_lane;");
    text_add(writer->out, taking.bytes);
    if (function) {
        write_items(writer, routine->body, 1);
    } else {
        write_indices(writer);
        write_statement(writer, routine->body, 1);
    }
    add_code(writer->out, 0, "}\n");
}
