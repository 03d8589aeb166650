#include "emitter/lockstep/solver.h"

#include "ast/print.h"
#include "emitter/lockstep/writer.h"
#include "emitter/prologue/helpers.h"
#include "emitter/text/formula.h"

#include <inttypes.h>
#include <stdlib.h>

/* For each thread. Beyond this the lanes' scratch has left every cache. */
static const char max_scratch_bytes[] = "16777216";

/* The user's code draws the warnings that it deserves where it stands. */
static const char *const quiet_warnings[] = {"pragmas",
                                             "unknown-warning-option",
                                             "unused-variable",
                                             "unused-parameter",
                                             "unused-value",
                                             "unused-but-set-variable",
                                             "unused-but-set-parameter",
                                             "uninitialized",
                                             "maybe-uninitialized",
                                             "sign-compare",
                                             "type-limits",
                                             "parentheses",
                                             "char-subscripts",
                                             "implicit-fallthrough",
                                             "missing-braces",
                                             "missing-field-initializers",
                                             "strict-aliasing",
                                             "array-bounds",
                                             "return-type",
                                             "pass-failed",
                                             "pedantic",
                                             "shadow",
                                             "misleading-indentation"};

typedef struct {
    LaneWriter writer;
    StringVec parameters, arguments;
    Text job, scratch, prepare, fill; /* holes of the template */
} Entry;

static const char *helper_lanes(Prologue *prologue, const Lockstep *lockstep)
{
    const bool is_double = type_size(lockstep->number) == sizeof(double);
    return prologue_template(
        prologue, "lockstep", is_double ? "c2omp_step" : "c2omp_fstep",
        (Hole[]){{"HOLE_REAL", lockstep->number->name}, {"HOLE_LIMIT", max_scratch_bytes}, {0}});
}

void add_solver_checks(StringVec *checks, Prologue *prologue, const Lockstep *lockstep)
{
    VEC_PUSH(prologue->arena, *checks,
             format_string(prologue->arena, "%s_CAN_RUN", helper_lanes(prologue, lockstep)));
    FOR_EACH(const HeldMacro, held, lockstep->macros) {
        Text value = text_new(prologue->arena);
        print_pretty(&value, prologue->unit, held->value);
        VEC_PUSH(prologue->arena, *checks,
                 format_string(prologue->arena,
                               "__builtin_types_compatible_p(__typeof__(%s), %s) && (%s) == (%s)",
                               held->name->text, held->value->type->name, held->name->text,
                               value.bytes));
    }
}

/* Gives the parameter's name. */
static const char *pass(Entry *entry, const char *type, const char *argument)
{
    Arena *arena = entry->writer.arena;
    const char *name = format_string(arena, "c2omp_%zu", entry->parameters.count);
    VEC_PUSH(arena, entry->parameters, format_string(arena, "%s %s", type, name));
    VEC_PUSH(arena, entry->arguments, argument);
    return name;
}

static void pass_field(Entry *entry, const char *field, const char *type, const char *argument)
{
    add_code(&entry->prepare, 1, "c2omp_job->%s = %s;", field, pass(entry, type, argument));
}

static const char *write_count(Arena *arena, const Range *range)
{
    int64_t step = 0;
    range_fixed_step(arena, range, &step);
    if (step == 1 || step == -1)
        return write_long(arena, poly_offset(arena, range_extent(arena, range), 1));
    return format_string(arena, "%s / %" PRId64 " + 1",
                         write_long_operand(arena, range_extent(arena, range)),
                         step < 0 ? -step : step);
}

static void pass_ranges(Entry *entry)
{
    const Lockstep *lockstep = entry->writer.lockstep;
    Arena *arena = entry->writer.arena;
    for (int level = 0; level < lockstep->depth; level++) {
        const Range *range = lockstep->ranges[level];
        pass_field(entry, format_string(arena, "c2omp_start[%d]", level), "long",
                   write_long(arena, range->start));
        pass_field(entry, format_string(arena, "c2omp_count[%d]", level), "long",
                   write_count(arena, range));
    }
    if (lockstep->depth == 1)
        add_code(&entry->prepare, 1, "c2omp_job->c2omp_count[1] = 1;");
}

static void pass_lengths(Entry *entry, const Symbol *variable)
{
    Arena *arena = entry->writer.arena;
    const char *row = format_string(arena, "*%s", variable->name->text);
    int depth = 1;
    for (const Type *type = variable->type->base; type; type = type->base, depth++) {
        const char *element = format_string(arena, "*%s", row);
        if (type->is_variable_length) {
            const char *field =
                format_string(arena, "c2omp_%s_length%d", variable->name->text, depth);
            add_code(&entry->job, 1, "long %s;", field);
            pass_field(entry, field, "long",
                       format_string(arena, "sizeof %s ? (long)(sizeof %s / sizeof %s) : 1",
                                     element, row, element));
        }
        row = element;
    }
}

static void pass_shared(Entry *entry, const LaneVariable *variable)
{
    LaneWriter *writer = &entry->writer;
    Arena *arena = writer->arena;
    const Symbol *symbol = variable->symbol;
    const char *name = symbol->name->text;
    const bool is_record = symbol->type->kind == TYPE_RECORD;
    const Type *type = is_record ? type_pointer(arena, symbol->type)
                       : has_varying_rows(symbol->type)
                           ? type_pointer(arena, type_basic(BASIC_VOID))
                           : type_decayed(arena, symbol->type);
    add_code(&entry->job, 1, "%s;", declare(writer, name, type, (LaneShape){0}, NULL));
    if (type->kind != TYPE_POINTER)
        pass_field(entry, name, type->name, name);
    else
        pass_field(entry, name, "void *",
                   format_string(arena, "(void *)%s%s", is_record ? "&" : "", name));
    pass_lengths(entry, symbol);
}

static void add_scratch(Entry *entry, const LaneVariable *variable)
{
    LaneWriter *writer = &entry->writer;
    const Type *type = variable->symbol->type;
    add_code(&entry->scratch, 1, "%s;",
             declare_as(writer, write_field_name(writer, variable), variable));
    if (!variable->needs_old_values)
        return;
    const char *number = only_number(type)->name;
    const char *old = pass(
        entry, "void *", format_string(writer->arena, "(void *)&%s", variable->symbol->name->text));
    add_code(&entry->fill, 2, "{ int c2omp_lane; %s_IN_TURN", writer->lanes);
    add_code(&entry->fill, 3,
             "%s_MOVE(%s, (%s *)&%s + c2omp_lane, %s_LANES, %s, 1, %" PRId64 "); }", writer->lanes,
             number, number, write_variable(writer, variable), writer->lanes, old, type_size(type));
}

/* In doubles, which do not overflow. */
static const char *write_size(LaneWriter *writer, const Size *size)
{
    if (size->variable)
        return format_string(writer->arena, "(double)%s", write_variable(writer, size->variable));
    if (!size->left)
        return format_string(writer->arena, "%" PRId64 ".0", size->number);
    const char *left = write_size(writer, size->left);
    return format_string(writer->arena, "(%s %s %s)", left, token_spelling(size->op),
                         write_size(writer, size->right));
}

static void add_room(Entry *entry, const Room *room)
{
    LaneWriter *writer = &entry->writer;
    Arena *arena = writer->arena;
    StringVec sizes = {0};
    FOR_EACH(const Size *const, size, room->sizes)
        strings_add_once(arena, &sizes, write_size(writer, *size));
    const Copy *copy = room->copy;
    if (copy && copy->place->base.object) {
        const Symbol *array = copy->place->base.object;
        pass_lengths(entry, array);
        VEC_PUSH(
            arena, sizes,
            pass(entry, "double", format_string(arena, "(double)sizeof %s", array->name->text)));
    } else if (copy) {
        const char *bytes = format_string(arena, "((double)%s + 1) * %" PRId64,
                                          write_long_operand(arena, copy->extent.last),
                                          type_size(copy->mentions.items[0].node->type->base));
        VEC_PUSH(arena, sizes, pass(entry, "double", bytes));
    }
    FOR_EACH(const char *const, size, sizes)
        add_code(&entry->prepare, 1, "%s_need(&c2omp_rooms[%zu], %s);", writer->lanes, room->number,
                 *size);
}

static const char *write_quiet(Arena *arena)
{
    Text text = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(quiet_warnings); i++)
        text_format(&text, "%s#pragma GCC diagnostic ignored \"-W%s\"", i ? "\n" : "",
                    quiet_warnings[i]);
    return text.bytes;
}

/* Gives its name. */
static const char *write_solver(Entry *entry, Prologue *prologue, const Site *site)
{
    LaneWriter *writer = &entry->writer;
    const Lockstep *lockstep = writer->lockstep;
    Arena *arena = writer->arena;
    const char *team = helper_team(prologue);
    pass_ranges(entry);
    FOR_EACH(LaneVariable *const, variable, lockstep->shared)
        pass_shared(entry, *variable);
    FOR_EACH(LaneVariable *const, variable, lockstep->scratch)
        add_scratch(entry, *variable);
    FOR_EACH(Room *const, room, lockstep->rooms)
        add_room(entry, *room);
    Text routines = text_new(arena);
    writer->out = &routines;
    FOR_EACH(LaneRoutine *const, routine, lockstep->routines)
        write_lane_routine(writer, *routine);
    writer->out = NULL;

    const char *types = write_mirrors(writer);
    return prologue_template(
        prologue, "solver", writer->solver,
        (Hole[]){{"HOLE_SITE", site->loop->id},
                 {"HOLE_QUIET", write_quiet(arena)},
                 {"HOLE_TYPES", types},
                 {"HOLE_JOB", entry->job.bytes},
                 {"HOLE_SCRATCH", entry->scratch.bytes},
                 {"HOLE_ROOMS", format_string(arena, "%zu", lockstep->rooms.count + 1)},
                 {"HOLE_ROUTINES", routines.bytes},
                 {"HOLE_PARAMETERS", join_strings(arena, &entry->parameters, ", ")},
                 {"HOLE_PREPARE", entry->prepare.bytes},
                 {"HOLE_FILL", entry->fill.bytes},
                 {"HOLE_KEPT", lockstep->is_last_wanted ? "1" : "0"},
                 {"HOLE_STEP", writer->lanes},
                 {"HOLE_LIMIT", max_scratch_bytes},
                 {"HOLE_TEAM", team},
                 {0}});
}

/* Each loop starts where the solver has left off. */
static Edits skip_solved_lines(const Entry *entry, const Unit *unit)
{
    const Lockstep *lockstep = entry->writer.lockstep;
    Arena *arena = entry->writer.arena;
    Edits edits = {0};
    for (int level = 0; level < lockstep->depth; level++) {
        const Range *range = lockstep->ranges[level];
        const Header *header = &range->loop->header;
        Span start = {0};
        int64_t step = 0;
        unit_editable(unit, header->start->tokens, &start);
        range_fixed_step(arena, range, &step);
        replace_keeping_lines(
            &edits, unit, start,
            format_string(arena, "(%s)(%s %c %s%s_skip(&c2omp_done[%d]))",
                          header->index->type->name, write_long(arena, range->start),
                          step < 0 ? '-' : '+',
                          llabs(step) == 1 ? "" : format_string(arena, "%lld * ", llabs(step)),
                          entry->writer.lanes, level));
    }
    return edits;
}

void write_solver_call(Lines *lines, Prologue *prologue, const Site *site, const Lockstep *lockstep)
{
    Arena *arena = prologue->arena;
    const char *wanted = format_string(arena, "c2omp_solve%zu", site->number);
    Entry entry = {{arena, lockstep, helper_lanes(prologue, lockstep),
                    .solver = unused_prefix(prologue, wanted), .definitions = text_new(arena)},
                   .job = text_new(arena),
                   .scratch = text_new(arena),
                   .prepare = text_new(arena),
                   .fill = text_new(arena)};
    const char *solver = write_solver(&entry, prologue, site);
    lines_add(lines, "long c2omp_done[2];");
    lines_list(lines, format_string(arena, "%s(c2omp_done, ", solver), &entry.arguments, ",", ");");
    const Edits edits = skip_solved_lines(&entry, prologue->unit);
    lines_copy(lines, site->bytes, &edits);
}
