/* The places that an iteration reads and writes. */
#include "analysis/sampling/runner.h"

#include "analysis/loops/scope.h"
#include "analysis/program/world.h"
#include "analysis/scalars/usage.h"
#include "analysis/settings.h"

Cell *no_cell(Runner *runner)
{
    runner_fail(runner);
    return NULL;
}

Cell *intern_cell(Runner *runner, Cell wanted)
{
    Trial *trial = runner->trial;
    if (runner->wants_constant || (wanted.is_pointed && wanted.type->kind == TYPE_POINTER) ||
        wanted.type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC))
        return no_cell(runner);
    FOR_EACH(Cell *const, known, trial->cells)
        if ((*known)->variable == wanted.variable && (*known)->parent == wanted.parent &&
            (*known)->field == wanted.field && (*known)->element == wanted.element &&
            (wanted.place ? (*known)->place && place_equal((*known)->place, wanted.place)
                          : !(*known)->place))
            return *known;
    if (trial->cells.count == MAX_CELLS)
        return no_cell(runner);
    Cell *cell = ARENA_NEW(runner->graph->arena, Cell);
    *cell = wanted;
    cell->number = (int)trial->cells.count;
    VEC_PUSH(runner->graph->arena, trial->cells, cell);
    return cell;
}

Cell *cell_of_result(Runner *runner, const Symbol *function)
{
    return intern_cell(
        runner, (Cell){.variable = function, .type = function->type->base, .is_local = true});
}

bool is_local_to_trial(const Runner *runner, const Symbol *variable)
{
    if (variable->storage != STORAGE_AUTOMATIC && variable->storage != STORAGE_PARAMETER)
        return false;
    return runner->function ? variable->function == runner->function
                            : is_declared_in(variable, runner->loop->node->tokens);
}

Cell *cell_of_variable(Runner *runner, const Symbol *variable)
{
    if (!variable || variable->kind != SYMBOL_VARIABLE || variable->has_cleanup ||
        variable->has_other_name)
        return no_cell(runner);
    if (is_local_to_trial(runner, variable))
        return intern_cell(runner,
                           (Cell){.variable = variable, .type = variable->type, .is_local = true});
    if (runner->function) {
        variable = variable->function ? NULL : symbol_in(runner->analysis, variable);
        if (!variable || !is_visible_at(runner->analysis, runner->loop, variable))
            return no_cell(runner);
    }
    if (is_ever_macro(runner->analysis->unit->input, variable->name) ||
        (variable->function && is_register(variable) && variable != runner->loop->header.index))
        return no_cell(runner);
    return intern_cell(
        runner, (Cell){.variable = variable, .type = variable->type, .text = variable->name->text});
}

static Cell *cell_behind(Runner *runner, const Quantity *pointer)
{
    if (pointer->kind == QUANTITY_ADDRESS)
        return pointer->cell;
    if (pointer->kind != QUANTITY_INITIAL || pointer->cell->is_local ||
        pointer->cell->type->kind != TYPE_POINTER)
        return no_cell(runner);
    return intern_cell(
        runner, (Cell){.parent = pointer->cell,
                       .type = pointer->cell->type->base,
                       .text = format_string(runner->graph->arena, "(*%s)", pointer->cell->text),
                       .is_pointed = true});
}

/* The struct must be complete where the loop stands, for the member to be named there. */
static Cell *cell_of_member(Runner *runner, const Cell *whole, const Field *field)
{
    const Record *record = whole && whole->type->kind == TYPE_RECORD ? whole->type->record : NULL;
    if (!record || !field || field->owner != record || record->is_union || field->is_bit_field ||
        whole->is_local || !record->definition ||
        record->definition->tokens.end > runner->loop->keyword ||
        field->alignment < type_alignment(field->type) ||
        is_ever_macro(runner->analysis->unit->input, field->name))
        return no_cell(runner);
    const char *text = format_string(runner->graph->arena, "%s.%s", whole->text, field->name->text);
    return intern_cell(runner, (Cell){.parent = whole,
                                      .field = field,
                                      .type = field->type,
                                      .text = text,
                                      .is_pointed = whole->is_pointed});
}

static Quantity *run_element(Runner *runner, const Node *node)
{
    const Touched before = runner->touched;
    runner->touched.written = 0;
    const Quantity *base = run_expression(runner, node->index.base);
    Quantity *subscript = run_expression(runner, node->index.subscript);
    const bool has_effects = runner->touched.written && node->index.base->kind != NODE_IDENTIFIER;
    runner->touched.written |= before.written;
    if (runner->has_failed || has_effects || base->kind != QUANTITY_INITIAL ||
        base->cell->is_local || !base->cell->type->base || !type_is_integer(subscript->type))
        return runner_fail(runner);
    const Type *declared = base->cell->type->base, *type = number_type(declared);
    if (!type || type != number_type(node->type) || declared->is_enum ||
        base->cell->type->kind == TYPE_VECTOR)
        return runner_fail(runner);
    return quantity_intern(runner->graph, (Quantity){QUANTITY_ELEMENT, type, .cell = base->cell,
                                                     .operands = {subscript},
                                                     .bits = runner->trial->writes.count});
}

static Cell *run_cell(Runner *runner, const Node *node)
{
    node = node_strip(node);
    switch (runner_goes_on(runner) ? node->kind : NODE_UNPARSED) {
    case NODE_IDENTIFIER:
        return cell_of_variable(runner, node->symbol);
    case NODE_DEREFERENCE:
        return cell_behind(runner, run_expression(runner, node->dereference.operand));
    case NODE_MEMBER:
        return cell_of_member(runner,
                              node->op == TOKEN_ARROW
                                  ? cell_behind(runner, run_expression(runner, node->member.base))
                                  : run_cell(runner, node->member.base),
                              node->field);
    default:
        return no_cell(runner);
    }
}

Target run_target(Runner *runner, const Node *node)
{
    if (!runner->notes && node_strip(node)->kind == NODE_INDEX)
        return (Target){.element = run_element(runner, node_strip(node))};
    Cell *cell = runner->notes ? locate_cell(runner, node) : run_cell(runner, node);
    if (cell && !cell->node)
        cell->node = node_strip(node);
    if (cell && number_type(cell->type) != number_type(node->type))
        runner_fail(runner);
    return (Target){.cell = cell};
}

static uint64_t touch(const Runner *runner, Cell *cell)
{
    cell->is_sure |= !runner->path;
    if (cell->place)
        VEC_PUSH(runner->graph->arena, cell->touched_if, runner->path);
    return UINT64_C(1) << cell->number;
}

Quantity *read_target(Runner *runner, Target target)
{
    if (runner->has_failed)
        return runner_fail(runner);
    if (target.element) {
        target.element->is_sure |= !runner->path;
        return target.element;
    }
    if (runner->notes && has_parts(target.cell->type))
        return read_parts(runner, target.cell);
    runner->touched.read |= touch(runner, target.cell);
    Quantity *content = runner->trial->contents.of[target.cell->number];
    return content ? content : initial_content(runner->trial, target.cell);
}

Quantity *write_target(Runner *runner, Target target, Quantity *value)
{
    if (runner->has_failed)
        return runner_fail(runner);
    if (target.element) {
        if (target.element->bits != runner->trial->writes.count)
            return runner_fail(runner);
        value = run_conversion(runner, target.element->type, value);
        runner->touched.written |= touch(runner, target.element->cell);
        VEC_PUSH(runner->graph->arena, runner->trial->writes,
                 (ArrayWrite){runner->path, target.element, value});
        return value;
    }
    Cell *cell = target.cell;
    if (runner->notes && has_parts(cell->type)) {
        write_parts(runner, cell, value);
        return value;
    }
    const bool is_followed = cell->is_local || (runner->notes && !cell->place);
    if (cell == runner->trial->index || (!is_followed && !number_type(cell->type)))
        return runner_fail(runner);
    runner->touched.written |= touch(runner, cell);
    cell->is_written = true;
    return runner->trial->contents.of[cell->number] = run_conversion(runner, cell->type, value);
}

static bool keeps_its_initializer(const Analysis *file, const Symbol *variable)
{
    const size_t own_writes = variable->storage == STORAGE_AUTOMATIC;
    return (variable->type->qualifiers & QUALIFIER_CONST ||
            (!is_exposed(file, variable) &&
             count_writes(file, variable, file->unit->root->tokens) == own_writes)) &&
           !variable->has_other_name && !is_named_in_other_builds(file->world, variable);
}

Quantity *fixed_value(Runner *runner, const Symbol *variable)
{
    if (!variable || variable->kind != SYMBOL_VARIABLE || !variable->initializer ||
        !number_type(variable->type) || is_local_to_trial(runner, variable) ||
        runner->depth == MAX_RUNNER_DEPTH || !keeps_its_initializer(runner->file, variable))
        return NULL;
    Runner aside = *runner;
    aside.wants_constant = true;
    aside.path = NULL;
    aside.depth++;
    Quantity *value =
        run_conversion(&aside, variable->type, run_expression(&aside, variable->initializer));
    runner->steps = aside.steps;
    return !aside.has_failed && value->kind == QUANTITY_CONSTANT ? value : NULL;
}
