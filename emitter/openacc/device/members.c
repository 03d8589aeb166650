/* Programs name `s.v[0:n]` or `p->v[0:n]` and leave the struct to the compiler, which must then
 * make its `v` lead there. */
#include "emitter/openacc/device/subject.h"

#include "analysis/expression.h"
#include "transform/openacc/reach.h"

#include <string.h>

/* The index by which a clause in sight has put what the member leads to on the device; or NULL. */
static const char *first_of_member(const Subject *subject, const char *member)
{
    for (const AccConstruct *each = subject->compute; each; each = acc_around(each, ON_DATA))
        FOR_EACH(const AccClause, clause, each->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (first_section(entry) && strcmp(first_section(entry)->base, member) == 0)
                    return section_start(subject->writer, entry);
    return NULL;
}

/* For `p->m->v[0:n]`, the struct that `p->m` leads to; and so on to the last pointer. */
static void hold_way_to(Subject *subject, const AccVariable *entry)
{
    DeviceWriter *writer = subject->writer;
    const char *library = writer->library;
    const AccStep *section = first_section(entry);
    bool is_deep = false;
    for (const AccStep *step = entry->steps.items; section && step <= section; step++) {
        const bool is_last = step == section;
        if (step->kind == STEP_ELEMENT && !is_last)
            return;
        if (step == entry->steps.items || step->base_type->kind != TYPE_POINTER ||
            (is_last && !is_deep))
            continue;
        is_deep = true;
        const bool is_constant = step->base_type->base->qualifiers & QUALIFIER_CONST;
        strings_add_once(writer->arena, subject->attachments,
                         format_string(writer->arena,
                                       "%s_hold(&%s, %s_%s | %s_IMPLICIT, %s_TARGET(%s, %s, %d));",
                                       library, subject->preamble->region, library,
                                       is_last       ? "ATTACH"
                                       : is_constant ? "COPYIN"
                                                     : "COPY",
                                       library, library, step->base,
                                       is_last ? section_start(writer, entry) : "0", !is_last));
    }
}

void attach_members(Subject *subject)
{
    DeviceWriter *writer = subject->writer;
    const char *library = writer->library, *name = subject->variable->name->text;
    const bool is_pointer = subject->variable->type->kind == TYPE_POINTER;
    const Node *statement = subject->compute->statement;
    for (const AccConstruct *each = subject->compute; each; each = acc_around(each, ON_DATA))
        FOR_EACH(const AccClause, clause, each->directive->clauses)
            FOR_EACH(const AccVariable, entry, clause->variables)
                if (entry->symbol == subject->variable && acc_is_data_clause(clause->kind))
                    hold_way_to(subject, entry);
    FOR_EACH(const Node *const, use, subject->uses) {
        Text path = text_new(writer->arena);
        text_add(&path, name);
        const Node *part = *use;
        for (; consumer_of(part)->kind == NODE_MEMBER &&
               (part == *use || part->type->kind == TYPE_RECORD);
             part = consumer_of(part))
            text_format(&path, "%s%s", token_spelling(consumer_of(part)->op),
                        consumer_of(part)->name->text);
        if (part == *use || part->type->kind != TYPE_POINTER || is_modified(part))
            continue;
        const char *first = first_of_member(subject, path.bytes);
        const bool is_needed = !first && use_follows(part) && always_runs_with(part, statement);
        const char *hold = format_string(
            writer->arena, "%s_hold(&%s, %s_ATTACH | %s_IMPLICIT%s, %s_TARGET(%s, %s, 0));",
            library, subject->preamble->region, library, library,
            is_needed ? format_string(writer->arena, " | %s_PRESENT", library) : "", library,
            path.bytes, first ? first : "0");
        if (has_size(part->type->base))
            strings_add_once(
                writer->arena, subject->attachments,
                is_pointer ? format_string(writer->arena, "if (%s)\n    %s", name, hold) : hold);
    }
}
