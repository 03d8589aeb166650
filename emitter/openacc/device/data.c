/* The directives that move data, or choose a device. */
#include "emitter/openacc/device/writer.h"

#include "analysis/expression.h"

#include <string.h>

typedef struct {
    const AccClause *clause;
    const AccVariable *entry;
} Request;

typedef VEC(Request) Requests;

/* The library's name for what the clause does; NULL if it asks nothing of the library. */
static const char *action_of(const AccClause *clause, const AccVariable *entry)
{
    static const char *const actions[ACC_CLAUSE_COUNT] = {
        [ACC_COPY] = "COPY",     [ACC_COPYIN] = "COPYIN",       [ACC_COPYOUT] = "COPYOUT",
        [ACC_CREATE] = "CREATE", [ACC_NO_CREATE] = "NO_CREATE", [ACC_PRESENT] = "PRESENT",
        [ACC_ATTACH] = "ATTACH", [ACC_DETACH] = "DETACH",       [ACC_DELETE] = "DELETE",
        [ACC_HOST] = "SELF",     [ACC_DEVICE] = "DEVICE",       [ACC_DEVICE_RESIDENT] = "CREATE",
        [ACC_LINK] = "NO_CREATE"};
    /* Programs write present(p) for what p leads to, which is checked where it is used. */
    if (clause->kind == ACC_PRESENT && entry->type->kind == TYPE_POINTER && !first_section(entry))
        return NULL;
    if (is_read_only(entry->symbol) && !acc_is_indirect(entry)) {
        if (clause->kind == ACC_COPY || clause->kind == ACC_HOST)
            return clause->kind == ACC_COPY ? "COPYIN" : NULL;
        if (clause->kind == ACC_COPYOUT)
            return "CREATE";
    }
    return actions[clause->kind];
}

static size_t depth_of(Request request)
{
    size_t pointers = request.clause->kind == ACC_ATTACH || request.clause->kind == ACC_DETACH
                          ? request.entry->steps.count + 2
                          : 0;
    FOR_EACH(const AccStep, step, request.entry->steps)
        pointers += step->base_type->kind == TYPE_POINTER;
    return 2 * pointers + (request.entry->steps.count > 1);
}

/* A pointer is attached only if it is there before its target, and detached only if it stays
 * longer.
 */
static Requests sorted_requests(Arena *arena, const AccDirective *directive)
{
    const bool is_leaving = acc_is(directive, ON_EXIT);
    Requests all = {0};
    FOR_EACH(const AccClause, clause, directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables) {
            const Request request = {clause, entry};
            if (!action_of(clause, entry))
                continue;
            VEC_PUSH(arena, all, request);
            size_t at = all.count - 1;
            for (; at && !acc_is(directive, ON_UPDATE) &&
                   (is_leaving ? depth_of(all.items[at - 1]) < depth_of(request)
                               : depth_of(all.items[at - 1]) > depth_of(request));
                 at--)
                all.items[at] = all.items[at - 1];
            all.items[at] = request;
        }
    return all;
}

static const char *write_action(const DeviceWriter *writer, const AccDirective *directive,
                                Request request)
{
    const char *modifier = request.clause->modifier;
    const char *more = modifier && strcmp(modifier, "zero") == 0 ? "ZERO"
                       : acc_clause(directive, ACC_FINALIZE)     ? "FINALIZE"
                       : acc_clause(directive, ACC_IF_PRESENT)   ? "IF_PRESENT"
                                                                 : NULL;
    const char *action = action_of(request.clause, request.entry);
    return more ? format_string(writer->arena, "%s | %s_%s", action, writer->library, more)
                : action;
}

/* All work is done in order, so a queue's number matters only for its side effects. */
static void evaluate_queues(const DeviceWriter *writer, const AccDirective *directive,
                            StringVec *statements)
{
    FOR_EACH(const AccClause, clause, directive->clauses)
        FOR_EACH(const AccValue, value, clause->values)
            if ((clause->kind == ACC_ASYNC || clause->kind == ACC_WAIT) && value->node &&
                (modifies_anything(value->node) || holds_kind(value->node, NODE_CALL)))
                add_line(writer, statements, "(void)(%s);", value->text);
}

static const char *write_condition(Arena *arena, const AccDirective *directive)
{
    const AccClause *wanted = acc_clause(directive, ACC_IF),
                    *self = acc_clause(directive, ACC_SELF);
    const char *condition = wanted ? wanted->values.items[0].text : "1";
    if (!self)
        return condition;
    return format_string(arena, "(%s) && !(%s)", condition,
                         self->values.count ? self->values.items[0].text : "1");
}

static Preamble begin_region(DeviceWriter *writer, const AccDirective *directive)
{
    Preamble preamble = {.region = new_local(writer, "region")};
    add_line(writer, &preamble.declarations, "%s_REGION(%s, %s);", writer->library, preamble.region,
             write_condition(writer->arena, directive));
    evaluate_queues(writer, directive, &preamble.statements);
    return preamble;
}

void add_hold(DeviceWriter *writer, Preamble *preamble, const char *action, const char *item)
{
    add_line(writer, &preamble->statements, "%s_hold(&%s, %s_%s, %s);", writer->library,
             preamble->region, writer->library, action, item);
}

Preamble hold_clauses(DeviceWriter *writer, const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    Preamble preamble = begin_region(writer, directive);
    const Requests requests = sorted_requests(writer->arena, directive);
    FOR_EACH(const Request, request, requests)
        add_hold(writer, &preamble, write_action(writer, directive, *request),
                 write_item(writer, request->clause, request->entry, &preamble));
    return preamble;
}

void write_data_construct(DeviceWriter *writer, const AccConstruct *construct)
{
    const Preamble preamble = hold_clauses(writer, construct);
    wrap_in_block(writer, construct, construct->statement, &preamble);
}

/* It stands among declarations, so it is made of them. */
const char *write_local_declare(DeviceWriter *writer, const AccConstruct *construct)
{
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables)
            if (entry->symbol->storage >= STORAGE_STATIC && !acc_is_indirect(entry) &&
                clause->kind != ACC_PRESENT && clause->kind != ACC_DEVICEPTR &&
                !residence_of(writer, entry->symbol) && !is_read_only(entry->symbol)) {
                acc_refuse_clause(writer->lowering->analysis, clause,
                                  "'%s' outlives the function, so it must be declared outside it",
                                  entry->text);
                return NULL;
            }
    Preamble preamble = hold_clauses(writer, construct);
    FOR_EACH(const char *const, hold, preamble.statements)
        add_line(writer, &preamble.declarations, "__attribute__((__unused__)) int %s = %s",
                 new_local(writer, "held"), *hold);
    return join_strings(writer->arena, &preamble.declarations, "\n");
}

static const char *write_use(DeviceWriter *writer, const AccConstruct *construct,
                             const Preamble *outer, const Symbol *pointer)
{
    const AccClause *clause = NULL;
    const AccVariable *entry = acc_visible_entry(writer->constructs, construct, pointer, &clause);
    const bool is_its_section = entry && first_section(entry) == entry->steps.items;
    const char *library = writer->library, *name = pointer->name->text;
    if (entry && clause->kind == ACC_DEVICEPTR)
        return name;
    const char *item = pointer->type->kind == TYPE_ARRAY && !pointer->type->lacks_length
                           ? format_string(writer->arena, "%s_WHOLE(%s)", library, name)
                           : format_string(writer->arena, "%s_PART(%s, %s, 0)", library, name,
                                           is_its_section ? section_start(writer, entry) : "0");
    return format_string(
        writer->arena, "%s_use(&%s, %s_%s, %s)", library, outer->region, library,
        acc_clause(construct->directive, ACC_IF_PRESENT) ? "IF_PRESENT" : "PRESENT", item);
}

/* `sizeof a` and `&a` would mean something else for a pointer. */
static bool can_be_a_pointer(const DeviceWriter *writer, const AccConstruct *construct,
                             const Symbol *variable)
{
    const NodeVec uses = uses_in(writer->lowering->analysis, variable, construct->statement);
    FOR_EACH(const Node *const, use, uses)
        if (variable->type->kind == TYPE_ARRAY &&
            (consumer_of(*use)->kind == NODE_SIZEOF || consumer_of(*use)->kind == NODE_ADDRESS))
            return false;
    return variable->type->kind == TYPE_ARRAY || variable->type->kind == TYPE_POINTER;
}

/* OpenMP's own clause would not find `p[10:n]`, so a pointer is hidden by one of our making. */
void write_host_data(DeviceWriter *writer, const AccConstruct *construct)
{
    Preamble outer = begin_region(writer, construct->directive), inner = {0};
    StringVec objects = {0}, words = {0};
    FOR_EACH(const AccClause, clause, construct->directive->clauses)
        FOR_EACH(const AccVariable, entry, clause->variables) {
            const char *name = entry->symbol->name->text, *library = writer->library;
            if (entry->steps.count && first_section(entry) != entry->steps.items) {
                acc_refuse_clause(writer->lowering->analysis, clause,
                                  "it takes whole variables; give '%s' to a pointer first",
                                  entry->text);
            } else if (can_be_a_pointer(writer, construct, entry->symbol)) {
                const char *twin = new_local(writer, name);
                add_line(writer, &outer.declarations, "__typeof__(1 ? %s : 0) %s = %s;", name, twin,
                         write_use(writer, construct, &outer, entry->symbol));
                add_line(writer, &inner.declarations,
                         "__attribute__((__unused__)) __typeof__(%s) %s = %s;", twin, name, twin);
            } else {
                if (!acc_clause(construct->directive, ACC_IF_PRESENT))
                    add_hold(writer, &outer, "PRESENT",
                             format_string(writer->arena, "%s_WHOLE(%s)", library, name));
                VEC_PUSH(writer->arena, objects, name);
            }
        }
    wrap_in_block(writer, construct, construct->statement, &outer);
    wrap_in_block(writer, construct, construct->statement, &inner);
    add_line(writer, &words, "target data if(%s.on_device != 0)", outer.region);
    add_clause(writer, &words, "use_device_addr(", &objects);
    if (objects.count)
        wrap_statement(writer->lowering, construct, construct->statement,
                       pragma_text(writer, &words), "");
}

static const char *type_named_by(const char *word)
{
    if (is_one_of(word, "host multicore"))
        return "acc_device_host";
    if (is_one_of(word, "nvidia radeon"))
        return *word == 'n' ? "acc_device_nvidia" : "acc_device_radeon";
    return is_one_of(word, "default *") ? "acc_device_default" : "acc_device_not_host";
}

static void add_device_call(const DeviceWriter *writer, const AccDirective *directive,
                            const char *type, StringVec *calls)
{
    const AccClause *number = acc_clause(directive, ACC_DEVICE_NUM);
    const bool stops = directive->kind == DIRECTIVE_ACC_SHUTDOWN;
    if (number)
        add_line(writer, calls, "%s(%s, %s);", stops ? "acc_shutdown_device" : "acc_set_device_num",
                 number->values.items[0].text, type);
    else if (stops || acc_clause(directive, ACC_DEVICE_TYPE))
        add_line(writer, calls, "%s(%s);", stops ? "acc_shutdown" : "acc_set_device_type", type);
}

static void warn_of_chosen_type(const DeviceWriter *writer, const AccClause *types)
{
    const char *word = types->words.items[0], *type = type_named_by(word);
    Diagnostics *diags = &writer->lowering->unit->context->diags;
    if (is_one_of(type, "acc_device_host"))
        diag_warning(diags, types->span,
                     "after 'set device_type(%s)', constructs run on the host in spite of "
                     "--target=gpu",
                     word);
    else if (is_one_of(type, "acc_device_nvidia acc_device_radeon"))
        diag_warning(diags, types->span,
                     "OpenMP does not tell a device's maker, so after 'set device_type(%s)' any "
                     "device passes for that type",
                     word);
}

static void add_settings(const DeviceWriter *writer, const AccDirective *directive,
                         StringVec *calls)
{
    const AccClause *types = acc_clause(directive, ACC_DEVICE_TYPE),
                    *queue = acc_clause(directive, ACC_DEFAULT_ASYNC);
    if (queue)
        add_line(writer, calls, "acc_set_default_async(%s);", queue->values.items[0].text);
    if (types && acc_is(directive, ON_SET))
        warn_of_chosen_type(writer, types);
    if (!types)
        add_device_call(writer, directive, "acc_device_current", calls);
    for (size_t i = 0; types && i < types->words.count; i++)
        add_device_call(writer, directive, type_named_by(types->words.items[i]), calls);
}

const char *write_executable(DeviceWriter *writer, const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    const char *function = acc_is(directive, ON_ENTER)  ? "enter"
                           : acc_is(directive, ON_EXIT) ? "exit"
                                                        : "update";
    StringVec calls = {0};
    evaluate_queues(writer, directive, &calls);
    if (acc_is(directive, ON_INIT | ON_SET))
        add_settings(writer, directive, &calls);
    const Requests requests = sorted_requests(writer->arena, directive);
    FOR_EACH(const Request, request, requests)
        add_line(writer, &calls, "%s_%s(%s_%s, %s);", writer->library, function, writer->library,
                 write_action(writer, directive, *request),
                 write_item(writer, request->clause, request->entry, NULL));
    const AccClause *condition = acc_clause(directive, ACC_IF);
    if (!calls.count)
        return NULL;
    return condition ? format_string(writer->arena, "if (%s) {\n    %s\n}",
                                     condition->values.items[0].text,
                                     join_strings(writer->arena, &calls, "\n    "))
                     : join_strings(writer->arena, &calls, "\n");
}
