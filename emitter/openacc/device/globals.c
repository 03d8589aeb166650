/* The functions that a device runs, and the globals that it has for good. */
#include "emitter/openacc/device/writer.h"

#include "analysis/device/code.h"
#include "analysis/expression.h"
#include "analysis/openacc/atomic.h"
#include "analysis/program/world.h"
#include "emitter/device/lent.h"
#include "emitter/openacc/routines.h"

static const Residence residences[] = {RESIDENCE_NONE, RESIDENCE_FIXED, RESIDENCE_LINKED};

Residence residence_of(const DeviceWriter *writer, const Symbol *variable)
{
    const Residence *residence = map_get(&writer->declared, variable);
    return residence ? *residence : RESIDENCE_NONE;
}

static bool is_global_declare(const AccConstruct *construct)
{
    return acc_is(construct->directive, ON_DECLARE) && !construct->function;
}

static bool note_declared(DeviceWriter *writer, const AccClause *clause, const AccVariable *entry)
{
    const Analysis *analysis = writer->lowering->analysis;
    if (clause->kind == ACC_DEVICEPTR)
        return true;
    if (clause->kind == ACC_COPY || clause->kind == ACC_COPYOUT || clause->kind == ACC_PRESENT)
        return acc_refuse_clause(analysis, clause, "'declare' takes it only inside a function");
    if (acc_is_indirect(entry))
        return acc_refuse_clause(analysis, clause,
                                 "'%s' does not exist when the program starts; declare the pointer "
                                 "here, and give the section to 'enter data'",
                                 entry->text);
    if (entry->symbol->is_thread_local)
        return acc_refuse_clause(analysis, clause, "'%s' is thread-local", entry->text);
    map_set(writer->arena, &writer->declared, entry->symbol,
            &residences[clause->kind == ACC_LINK ? RESIDENCE_LINKED : RESIDENCE_FIXED]);
    return true;
}

/* The file that defines an array of unknown length enrols it. */
static void add_declaration(DeviceWriter *writer, const Symbol *variable, StringVec *lines)
{
    add_line(writer, lines, "#pragma omp declare target(%s)", variable->name->text);
    if (!variable->type->lacks_length)
        add_line(writer, lines, "%s_DECLARE(%s, %d)", writer->library, variable->name->text,
                 residence_of(writer, variable) == RESIDENCE_LINKED);
}

static bool is_first_to_declare(const DeviceWriter *writer, const AccVariable *wanted)
{
    FOR_EACH(AccConstruct *const, each, writer->constructs->all)
        FOR_EACH(const AccClause, clause, (*each)->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (is_global_declare(*each) && clause->kind != ACC_DEVICEPTR &&
                    entry->symbol == wanted->symbol)
                    return entry == wanted;
    return false;
}

const char *write_global_declare(DeviceWriter *writer, const AccConstruct *construct)
{
    StringVec lines = {0};
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (is_first_to_declare(writer, entry))
                add_declaration(writer, entry->symbol, &lines);
    return lines.count ? join_strings(writer->arena, &lines, "\n") : NULL;
}

/* OpenMP finds the functions that a region of their own file calls by itself. */
const char *write_routine(DeviceWriter *writer, const AccConstruct *construct)
{
    const Symbol *function = construct->routine;
    const Node *item = construct->pragma;
    if (construct->function || is_from_system_header(writer->lowering->unit, function))
        return NULL;
    if (construct->directive->function)
        return format_string(writer->arena, "#pragma omp declare target(%s)", function->name->text);
    while (item->kind == NODE_PRAGMA)
        item = item->next;
    wrap_statement(writer->lowering, construct, item, "#pragma omp declare target",
                   "#pragma omp end declare target");
    return NULL;
}

/* Device code */

typedef struct {
    DeviceWriter *writer;
    const AccConstruct *cause; /* that brings the code to the device */
    const Node *function;      /* NULL in a compute construct's own statement */
} Visit;

static bool refuse(Visit visit, const Node *node, const char *fault)
{
    const Lowering *lowering = visit.writer->lowering;
    acc_refuse(lowering->analysis, visit.cause, "a device cannot run code that %s", fault);
    diag_note(&lowering->unit->context->diags, unit_span(lowering->unit, node), "here");
    return false;
}

/* The pragmas before a function must stay next to it. */
static bool locate_start(const Unit *unit, const Node *function, Position *start)
{
    TokenIndex first = function->tokens.begin;
    const Token *tokens = unit->input->tokens.items;
    while (first && tokens[first - 1].kind == TOKEN_PRAGMA &&
           tokens[first - 1].conditional == tokens[first].conditional)
        first--;
    return unit_editable_start(unit, first, start);
}

/* Can each construct that may come to use the global copy it, as it would one of its own variables?
 * A number must not change on the device, since the constructs take the host's for granted. */
static bool can_be_linked(const DeviceWriter *writer, const Symbol *variable)
{
    const Analysis *analysis = writer->lowering->analysis;
    const bool is_alone = analysis->world->is_closed && analysis->world->files.count == 1,
               is_number = type_is_real(variable->type);
    if (variable->function || variable->type->lacks_length || holds_pointer(variable->type) ||
        (!is_number && variable->type->kind != TYPE_ARRAY && variable->type->kind != TYPE_RECORD))
        return false;
    FOR_EACH(AccConstruct *const, each, writer->constructs->all) {
        const AccConstruct *construct = *each;
        if ((construct->routine && construct->routine->storage != STORAGE_STATIC && !is_alone) ||
            (construct->compute == construct && is_number &&
             may_change_in(analysis, variable, false, construct->statement)))
            return false;
    }
    return !is_read_only(variable) && (variable->storage == STORAGE_STATIC || is_alone);
}

/* A constant needs no `declare`, since the device's copy has its value from the start. Nor does a
 * global that can be linked. */
static bool declare_unasked(Visit visit, const Symbol *variable)
{
    DeviceWriter *writer = visit.writer;
    Lowering *lowering = writer->lowering;
    const Node *first_user = visit.function;
    FOR_EACH(const Node *const, use, *uses_of(lowering->analysis, variable)) {
        const Node *item = *use;
        while (item->parent->parent)
            item = item->parent;
        if (item->kind == NODE_FUNCTION && item->tokens.begin < first_user->tokens.begin)
            first_user = item;
    }
    Position start = 0;
    const bool is_fixed = is_fixed_global(variable);
    if (!(is_fixed || can_be_linked(writer, variable)) ||
        !locate_start(lowering->unit, first_user, &start))
        return false;
    map_set(writer->arena, &writer->declared, variable,
            &residences[is_fixed ? RESIDENCE_FIXED : RESIDENCE_LINKED]);
    if (!is_fixed)
        map_set(writer->arena, &writer->linked_unasked, variable, variable);
    StringVec declaration = {0};
    add_declaration(writer, variable, &declaration);
    Lines lines = lines_like(lowering->unit, start);
    lines_add(&lines, "%s", join_strings(writer->arena, &declaration, "\n"));
    lines_resume(&lines, start);
    edits_add(writer->arena, &lowering->edits, (Span){start, start}, lines.text.bytes);
    return true;
}

static bool visit_variable(Visit visit, const Node *name)
{
    DeviceWriter *writer = visit.writer;
    const Symbol *variable = name->symbol;
    const Node *code = visit.function ? visit.function : visit.cause->statement;
    const char *text = variable->name->text;
    if (variable->is_thread_local)
        return refuse(visit, name,
                      format_string(writer->arena, "uses the thread-local '%s'", text));
    const bool changes_number = type_is_real(variable->type) && use_may_change(name, false);
    if (variable->storage < STORAGE_STATIC || !variable->declarations.count ||
        (residence_of(writer, variable) && !map_get(&writer->linked_unasked, variable)))
        return true;
    if (variable->function && is_declared_in(variable, code->tokens))
        return is_read_only(variable) ||
               refuse(visit, name, format_string(writer->arena, "has the static local '%s'", text));
    return !visit.function ||
           (!changes_number &&
            (residence_of(writer, variable) || declare_unasked(visit, variable))) ||
           refuse(visit, name,
                  format_string(writer->arena,
                                "uses the global '%s' in a function, unless '#pragma acc declare' "
                                "puts it there",
                                text));
}

static bool visit_code(Visit visit, const Node *node);

static bool visit_function(Visit visit, const Symbol *function)
{
    DeviceWriter *writer = visit.writer;
    const Node *definition = function->definition;
    if (!definition || map_get(&writer->device_functions, definition))
        return true;
    map_set(writer->arena, &writer->device_functions, definition, definition);
    Lowering *lowering = writer->lowering;
    shield_lent_parameters(&lowering->edits, &lowering->prologue,
                           function_at(lowering->analysis->world, definition));
    visit.function = definition;
    FOR_EACH(AccConstruct *const, each, writer->constructs->all) {
        const AccDirective *directive = (*each)->directive;
        if ((*each)->function != definition)
            continue;
        if (!acc_is(directive, ON_LOOP | ON_ATOMIC | ON_CACHE | ON_ROUTINE | ON_DECLARE) ||
            acc_is(directive, ON_COMPUTE))
            return refuse(visit, (*each)->pragma,
                          format_string(writer->arena, "has the directive '%s'",
                                        acc_directive_name(directive->kind)));
        if (acc_is(directive, ON_ATOMIC) && read_atomic(*each).needs_lock)
            return refuse(visit, (*each)->pragma,
                          "has an 'atomic' statement of a form or a type that OpenMP lacks");
    }
    return visit_code(visit, definition->function.body);
}

static bool visit_call(Visit visit, const Node *call)
{
    const Symbol *callee = callee_of(call);
    if (!callee)
        return refuse(visit, call, "calls through a pointer");
    const char *name = callee->name->text;
    if (starts_with(name, "acc_") && !callee->definition &&
        !name_is(callee->name, "acc_on_device") &&
        is_from_system_header(visit.writer->lowering->unit, callee))
        return refuse(visit, call, format_string(visit.writer->arena, "calls '%s'", name));
    return visit_function(visit, callee);
}

static bool visit_code(Visit visit, const Node *node)
{
    if (node->kind == NODE_UNPARSED)
        return refuse(visit, node, "c2omp cannot read");
    if ((node->kind == NODE_CALL && !visit_call(visit, node)) ||
        (node->kind == NODE_IDENTIFIER && variable_of(node) && !visit_variable(visit, node)))
        return false;
    FOR_EACH_CHILD(child, node)
        if (!visit_code(visit, child))
            return false;
    return true;
}

bool find_device_globals(DeviceWriter *writer)
{
    FOR_EACH(AccConstruct *const, each, writer->constructs->all)
        FOR_EACH(const AccClause, clause, (*each)->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (is_global_declare(*each) && !note_declared(writer, clause, entry))
                    return false;
    FOR_EACH(AccConstruct *const, each, writer->constructs->all) {
        const AccConstruct *construct = *each;
        const Visit visit = {writer, construct, NULL};
        if ((construct->routine && !visit_function(visit, construct->routine)) ||
            (construct->compute == construct && !visit_code(visit, construct->statement)))
            return false;
    }
    return true;
}

static void find_linked(const DeviceWriter *writer, const Node *node, bool is_in_callee, Map *seen,
                        Symbols *found)
{
    const Symbol *symbol = node->kind == NODE_IDENTIFIER ? node->symbol : NULL;
    if (symbol && !map_get(seen, symbol) &&
        (symbol->definition || (is_in_callee && map_get(&writer->linked_unasked, symbol)))) {
        map_set(writer->arena, seen, symbol, symbol);
        if (symbol->definition)
            find_linked(writer, symbol->definition, true, seen, found);
        else
            VEC_PUSH(writer->arena, *found, symbol);
    }
    FOR_EACH_CHILD(child, node)
        find_linked(writer, child, is_in_callee, seen, found);
}

static bool can_be_named(const Unit *unit, const AccConstruct *compute, const Symbol *global)
{
    FOR_EACH(Symbol *const, other, unit->symbols)
        if ((*other)->name == global->name && (*other)->function == compute->function)
            return false;
    return global->declarations.items[0]->tokens.end <= compute->pragma->tokens.begin;
}

void hold_callees_globals(DeviceWriter *writer, const AccConstruct *compute, Preamble *preamble)
{
    Symbols globals = {0};
    find_linked(writer, compute->statement, false, &(Map){0}, &globals);
    FOR_EACH(const Symbol *const, global, globals) {
        const char *name = (*global)->name->text;
        if (!can_be_named(writer->lowering->unit, compute, *global))
            acc_refuse(writer->lowering->analysis, compute,
                       "a function that it calls uses the global '%s', which is out of sight here; "
                       "'#pragma acc declare' would put that on the device",
                       name);
        add_hold(writer, preamble,
                 format_string(writer->arena, "COPY | %s_IMPLICIT", writer->library),
                 format_string(writer->arena, "%s_WHOLE(%s)", writer->library, name));
    }
}
