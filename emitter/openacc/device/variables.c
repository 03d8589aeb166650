/* Puts on the device what a compute construct uses and its own clauses do not name. */
#include "emitter/openacc/device/subject.h"

#include "analysis/expression.h"
#include "analysis/scalars/flow.h"
#include "emitter/text/checks.h"
#include "emitter/text/formula.h"
#include "transform/openacc/reach.h"

#include <string.h>

const char FOLLOWED[] = "";

static bool is_pointer_like(const Symbol *variable)
{
    return variable->type->kind == TYPE_POINTER || variable->type->lacks_length;
}

bool has_size(const Type *type)
{
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION &&
           (type_size(type) > 0 || type_has_variable_size(type));
}

static bool is_number(const Symbol *variable)
{
    return type_is_real(variable->type) || variable->type->kind == TYPE_COMPLEX;
}

/* Is it about the variable's own memory, or else about what the pointer itself leads to? */
static bool describes(const AccClause *clause, const AccVariable *entry)
{
    if (entry->symbol->type->kind != TYPE_POINTER)
        return !acc_is_indirect(entry) || first_section(entry) == entry->steps.items;
    return entry->steps.count ? first_section(entry) == entry->steps.items
                              : clause->kind != ACC_PRESENT && clause->kind != ACC_ATTACH;
}

static bool find_entry_in(Subject *subject, const AccConstruct *construct)
{
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (acc_is_data_clause(clause->kind) && entry->symbol == subject->variable &&
                describes(clause, entry) && (!subject->entry || !entry->steps.count))
                subject->clause = clause, subject->entry = entry, subject->construct = construct;
    return subject->entry;
}

Subject subject_for(DeviceWriter *writer, const AccConstruct *compute, const Symbol *variable)
{
    Subject subject = {writer, compute, .variable = variable,
                       .uses = free_uses(writer->constructs, compute->statement, variable)};
    for (const AccConstruct *each = compute; each; each = acc_around(each, ON_DATA))
        if (find_entry_in(&subject, each))
            return subject;
    FOR_EACH(AccConstruct *const, each, writer->constructs->all)
        if (acc_is_visible_declare(*each, compute) && find_entry_in(&subject, *each))
            break;
    return subject;
}

bool is_own_copy(const AccConstruct *compute, const Symbol *variable)
{
    return acc_listed(compute->directive, ACC_FIRSTPRIVATE, variable) ||
           acc_listed(compute->directive, ACC_PRIVATE, variable);
}

/* Has the entry surely been held, by the time that the construct runs on the device? */
static bool is_held(const Subject *subject)
{
    return subject->entry && subject->clause->kind != ACC_LINK &&
           (subject->construct == subject->compute ||
            !acc_clause(subject->construct->directive, ACC_IF));
}

static bool must_be_present(const Subject *subject)
{
    const AccClause *rule = acc_default(subject->compute);
    return rule && strcmp(rule->words.items[0], "present") == 0 && !is_number(subject->variable);
}

static bool may_be_written(const Subject *subject)
{
    const Symbol *variable = subject->variable;
    bool is_written =
        !is_pointer_like(variable) && is_exposed(subject->writer->lowering->analysis, variable);
    FOR_EACH(const Node *const, use, subject->uses)
        is_written |= use_changes_contents(*use);
    const Type *memory =
        variable->type->kind == TYPE_POINTER ? variable->type->base : variable->type;
    return is_written && !(innermost_element(memory)->qualifiers & QUALIFIER_CONST);
}

static void imply(const Subject *subject, const char *item)
{
    DeviceWriter *writer = subject->writer;
    const char *action = must_be_present(subject)  ? "PRESENT"
                         : may_be_written(subject) ? "COPY"
                                                   : "COPYIN";
    add_hold(writer, subject->preamble,
             format_string(writer->arena, "%s | %s_IMPLICIT", action, writer->library), item);
}

static const char *section_at(const Subject *subject, const char *first)
{
    return format_string(subject->writer->arena, "%s[%s:0]", subject->variable->name->text, first);
}

static const char *write_part(const Subject *subject, const char *first, const char *count)
{
    return format_string(subject->writer->arena, "%s_PART(%s, %s, %s)", subject->writer->library,
                         subject->variable->name->text, first, count);
}

static const char *anchor(Subject *subject)
{
    DeviceWriter *writer = subject->writer;
    const char *first = new_local(writer, "first"), *name = subject->variable->name->text;
    add_line(writer, &subject->preamble->declarations, "long %s;", first);
    add_line(writer, subject->questions, "%s = %s_anchor(&%s, %s);", first, writer->library,
             subject->preamble->region,
             write_part(subject, "0",
                        format_string(writer->arena, "sizeof %s / sizeof *%s", name, name)));
    return section_at(subject, first);
}

/* Asks for the pointer's value on the device. */
static const char *follow(Subject *subject, bool is_needed, const char *item)
{
    DeviceWriter *writer = subject->writer;
    const char *name = subject->variable->name->text, *twin = new_local(writer, name);
    bool is_followed = false;
    FOR_EACH(const Node *const, use, subject->uses)
        is_followed |=
            consumer_of(*use)->kind != NODE_BINARY || !type_is_integer(consumer_of(*use)->type);
    add_line(writer, &subject->preamble->declarations, "void *%s;", twin);
    add_line(writer, subject->questions, "%s = %s_follow(&%s, %s_%s, %s);", twin, writer->library,
             subject->preamble->region, writer->library,
             is_needed     ? "PRESENT"
             : is_followed ? "IF_PRESENT"
                           : "MAY_END",
             item);
    map_set(writer->arena, &writer->twins, subject->variable, twin);
    return FOLLOWED;
}

static const char *write_widening(DeviceWriter *writer, const char *item, const Reach *reach)
{
    Arena *arena = writer->arena;
    if (reach->array)
        return format_string(arena, "%s_widen_within(&%s, %s, sizeof %s);", writer->library, item,
                             reach->array->name->text, reach->array->name->text);
    if (!reach->first)
        return format_string(arena, "%s_widen_fully(&%s);", writer->library, item);
    const char *call =
        format_string(arena, "%s_widen(&%s, %s, %s);", writer->library, item,
                      write_long(arena, reach->first), write_long(arena, reach->last));
    const StringVec checks = write_checks(&writer->lowering->prologue, &reach->guard, &(Option){0});
    return checks.count
               ? format_string(arena, "if (%s)\n    %s", join_strings(arena, &checks, " && "), call)
               : call;
}

static bool is_surely_followed(const Subject *subject)
{
    const Node *statement = subject->compute->statement;
    if (count_writes(subject->writer->lowering->analysis, subject->variable, statement->tokens))
        return false;
    FOR_EACH(const Node *const, use, subject->uses)
        if (use_follows(*use) && always_runs_with(*use, statement))
            return true;
    return false;
}

/* Gives the local that spans them all. */
static const char *write_reaches(const Subject *subject, const Reaches *reaches)
{
    DeviceWriter *writer = subject->writer;
    const char *item = new_local(writer, subject->variable->name->text);
    add_line(writer, &subject->preamble->declarations, "%s_item %s = %s;", writer->library, item,
             write_part(subject, "0", "0"));
    FOR_EACH(const Reach, reach, *reaches)
        strings_add_once(writer->arena, &subject->preamble->statements,
                         write_widening(writer, item, reach));
    return item;
}

static const char *hold_reaches(Subject *subject, const Reaches *reaches)
{
    bool is_a_guess = false; /* the pointer may lead into none of the arrays */
    FOR_EACH(const Reach, reach, *reaches)
        is_a_guess |= reach->array != NULL;
    const char *item = write_reaches(subject, reaches);
    imply(subject, item);
    return follow(subject, is_a_guess && is_surely_followed(subject), item);
}

/* `present(p->v[0:n])` says nothing of `*p`. */
static bool is_said_present(const Subject *subject)
{
    FOR_EACH(const AccClause, clause, subject->compute->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (clause->kind == ACC_PRESENT && entry->symbol == subject->variable &&
                !entry->steps.count)
                return true;
    return must_be_present(subject);
}

static bool are_exact(const Reaches *reaches)
{
    FOR_EACH(const Reach, reach, *reaches)
        if (!reach->first)
            return false;
    return reaches->count;
}

static const char *hold_pointee(Subject *subject)
{
    DeviceWriter *writer = subject->writer;
    const Symbol *pointer = subject->variable;
    const AccReduction reduction =
        reduction_in(subject->compute, pointer).variable
            ? reduction_in(subject->compute, pointer)
            : reduction_of_all_uses(writer->constructs, subject->compute->statement, pointer);
    if (is_held(subject)) {
        const char *first = section_start(writer, subject->entry);
        return subject->clause->kind == ACC_NO_CREATE
                   ? follow(subject, false, write_part(subject, first, "0"))
                   : section_at(subject, first);
    }
    if (reduction.entry && first_section(reduction.entry) == reduction.entry->steps.items) {
        const AccStep *section = reduction.entry->steps.items;
        const char *item = write_part(subject, section->first ? section->first->text : "0",
                                      section->length ? section->length->text : "1");
        imply(subject, item);
        return follow(subject, false, item);
    }
    const Reaches reaches = find_reaches(writer->constructs, subject->compute, pointer);
    if (reaches.count && !is_said_present(subject))
        return hold_reaches(subject, &reaches);
    if (are_exact(&reaches) && !subject->entry) /* what is present may begin after `*p` */
        return follow(subject, is_surely_followed(subject), write_reaches(subject, &reaches));
    return follow(
        subject, is_surely_followed(subject),
        write_part(subject, subject->entry ? section_start(writer, subject->entry) : "0", "0"));
}

static bool may_be_partly_present(const Subject *subject)
{
    FOR_EACH(AccConstruct *const, each, subject->writer->constructs->all)
        FOR_EACH(const AccClause, clause, (*each)->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (entry->symbol == subject->variable && entry->steps.count)
                    return true;
    return is_exposed(subject->writer->lowering->analysis, subject->variable);
}

/* An array or a struct; or a number that is linked. */
static const char *hold_object(Subject *subject)
{
    DeviceWriter *writer = subject->writer;
    const Symbol *variable = subject->variable;
    const char *name = variable->name->text,
               *whole = format_string(writer->arena, "%s_WHOLE(%s)", writer->library, name);
    const bool is_array = variable->type->kind == TYPE_ARRAY;
    if (is_held(subject) && is_array)
        return subject->entry->steps.count || subject->clause->kind == ACC_NO_CREATE
                   ? section_at(subject, section_start(writer, subject->entry))
                   : name;
    if (!is_held(subject) || subject->entry->steps.count)
        imply(subject, whole);
    return is_array && may_be_partly_present(subject) ? anchor(subject) : name;
}

bool is_mapped_whole(const Subject *subject)
{
    return subject->entry && !subject->entry->steps.count && subject->clause->kind != ACC_DEVICEPTR;
}

bool is_device_pointer(const Subject *subject)
{
    return subject->entry && subject->clause->kind == ACC_DEVICEPTR;
}

static void refuse(const Subject *subject, const char *fault)
{
    acc_refuse(subject->writer->lowering->analysis, subject->compute, "'%s' %s",
               subject->variable->name->text, fault);
}

/* A pointer that the construct sets before it reads it, and that may have no value yet. */
static bool is_temporary(const Subject *subject)
{
    const Analysis *analysis = subject->writer->lowering->analysis;
    const Node *statement = subject->compute->statement;
    return subject->variable->type->kind == TYPE_POINTER && !subject->entry &&
           !gives_address_in(analysis, subject->variable, false, statement) &&
           !reads_first_value(analysis, subject->variable, statement);
}

/* NULL if it needs no `map(alloc:)`. */
static const char *hold_variable(Subject *subject)
{
    const Symbol *variable = subject->variable;
    const Residence residence = residence_of(subject->writer, variable);
    if (residence == RESIDENCE_FIXED || is_device_pointer(subject))
        return NULL;
    if (variable->type->kind == TYPE_UNKNOWN) {
        refuse(subject, "has a type that is not known, so it cannot go to a device");
        return NULL;
    }
    if (residence == RESIDENCE_LINKED) {
        if (!is_held(subject))
            hold_object(subject);
        return NULL;
    }
    if (is_number(variable) || (variable->type->kind == TYPE_POINTER && is_mapped_whole(subject)))
        return is_held(subject) ? variable->name->text : NULL;
    if (!is_pointer_like(variable)) {
        const char *item = hold_object(subject);
        attach_members(subject);
        return item;
    }
    if (acc_is(subject->compute->directive, ON_KERNELS) && uses_change(&subject->uses) &&
        variable->type->kind == TYPE_POINTER &&
        is_live_after_marked(subject->writer->lowering->analysis, variable,
                             subject->compute->statement))
        refuse(subject, "is changed here and read afterwards, when it would hold an address of the "
                        "device's; use a pointer of the construct's own");
    if (variable->type->base->kind == TYPE_FUNCTION || is_temporary(subject))
        return NULL;
    if (!has_size(variable->type->base))
        return follow(subject, false,
                      format_string(subject->writer->arena, "%s_PART((const char *)%s, 0, 0)",
                                    subject->writer->library, variable->name->text));
    const char *item = hold_pointee(subject);
    if (!uses_change(&subject->uses))
        attach_members(subject);
    return item;
}

/* As in `data copy(p[0:n])` round `parallel firstprivate(p)`. */
static bool is_copy_of_mapped_pointer(const Subject *subject)
{
    return subject->variable->type->kind == TYPE_POINTER && subject->entry &&
           subject->entry->steps.count &&
           acc_listed(subject->compute->directive, ACC_FIRSTPRIVATE, subject->variable);
}

Map hold_variables(DeviceWriter *writer, const AccConstruct *compute, Preamble *preamble)
{
    Map items = {0};
    StringVec attachments = {0}, questions = {0};
    const Symbols variables = acc_outer_variables(writer->lowering->analysis, compute->statement);
    FOR_EACH(const Symbol *const, variable, variables) {
        Subject subject = subject_for(writer, compute, *variable);
        subject.preamble = preamble, subject.attachments = &attachments;
        subject.questions = &questions;
        const AccVariable *section = gang_section(compute, *variable);
        if (!subject.uses.count)
            continue;
        if (section && acc_listed(compute->directive, ACC_FIRSTPRIVATE, *variable))
            map_set(writer->arena, &items, *variable, hold_model(writer, section, preamble));
        else if (!is_own_copy(compute, *variable) || is_copy_of_mapped_pointer(&subject))
            map_set(writer->arena, &items, *variable, hold_variable(&subject));
    }
    FOR_EACH(const char *const, statement, attachments)
        VEC_PUSH(writer->arena, preamble->statements, *statement);
    FOR_EACH(const char *const, statement, questions)
        VEC_PUSH(writer->arena, preamble->statements, *statement);
    return items;
}

void hide_followed_pointers(DeviceWriter *writer, const Launch *launch, const Map *items)
{
    const DeviceScope scope = launch->scope;
    const Symbols variables = acc_outer_variables(writer->lowering->analysis, scope.statement);
    Preamble block = {0};
    FOR_EACH(const Symbol *const, variable, variables) {
        const char *name = (*variable)->name->text, *twin = map_get(&writer->twins, *variable);
        if (map_get(items, *variable) == FOLLOWED &&
            free_uses(scope.constructs, scope.statement, *variable).count)
            add_line(writer, &block.declarations, "__typeof__(1 ? %s : 0) %s = %s;", name, name,
                     twin);
    }
    wrap_in_block(writer, scope.compute, scope.statement, &block);
}
