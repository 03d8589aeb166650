#include "emitter/sampling/sampler.h"

#include "emitter/prologue/helpers.h"
#include "emitter/sampling/writer.h"

#include <inttypes.h>

/* The rows of a block should stay in the first cache. */
enum { LONG_BLOCK = 256, SHORT_BLOCK = 64, FEW_QUANTITIES = 200 };

/* Memory that the function is given the address of. */
typedef struct {
    const char *range; /* the array, and its first and last element */
    bool is_written, is_pointed;
} Area;

typedef struct {
    SamplerWriter writer;
    StringVec parameters, arguments;
    VEC(Area) areas;
    bool *is_defined; /* by quantity */
} Entry;

static void add_parameter(Entry *entry, const char *parameter, const char *argument)
{
    VEC_PUSH(entry->writer.arena, entry->parameters, parameter);
    VEC_PUSH(entry->writer.arena, entry->arguments, argument);
}

static void refuse_unless(Entry *entry, const char *condition)
{
    add_code(&entry->writer.prepare, 1, "if (!(%s))", condition);
    add_code(&entry->writer.prepare, 2, "return 0;");
}

static void pass_pointer(Entry *entry, const Cell *cell, bool is_written, bool is_for_shares)
{
    SamplerWriter *writer = &entry->writer;
    const Type *own = number_type(cell->type), *type = own ? own : number_type(cell->type->base);
    const char *declaration = format_string(writer->arena, "%s%s *cell%d",
                                            is_written ? "" : "const ", type->name, cell->number);
    add_parameter(entry, declaration,
                  format_string(writer->arena, "%s%s", own ? "&" : "", cell->text));
    if (own && is_reachable(writer->sampling->analysis, cell))
        VEC_PUSH(writer->arena, entry->areas,
                 (Area){format_string(writer->arena, "cell%d, 0, 0", cell->number), is_written,
                        cell->is_pointed});
    if (!is_for_shares)
        return;
    add_code(&writer->job, 1, "%s;", declaration);
    add_code(&writer->prepare, 1, "job.cell%d = cell%d;", cell->number, cell->number);
    add_code(&writer->rows, 1, "%s = job->cell%d;", declaration, cell->number);
    add_code(&writer->setup, 1, "(void)cell%d;", cell->number);
}

/* Computes an invariant, after its operands, and gives its spelling. */
static const char *define(Entry *entry, const Quantity *quantity)
{
    SamplerWriter *writer = &entry->writer;
    const char *name = write_operand(writer, quantity, STAGE_ENTRY), *type = quantity->type->name;
    if (quantity->kind == QUANTITY_CONSTANT || entry->is_defined[quantity->number])
        return name;
    entry->is_defined[quantity->number] = true;
    for (int i = 0; i < MAX_OPERANDS && quantity->operands[i]; i++)
        define(entry, quantity->operands[i]);
    const char *definition = write_definition(writer, quantity);
    if (quantity->kind == QUANTITY_INITIAL &&
        is_reachable(writer->sampling->analysis, quantity->cell))
        pass_pointer(entry, quantity->cell, false, false);
    else if (quantity->kind == QUANTITY_INITIAL || quantity->kind == QUANTITY_SETTING)
        add_parameter(entry, format_string(writer->arena, "%s %s", type, definition),
                      quantity->cell ? quantity->cell->text : quantity->name);
    add_code(&writer->locals, 1, "%s %s;", type, name);
    add_code(&writer->job, 1, "%s %s;", type, name);
    add_code(&writer->prepare, 1, "job.%s = %s = %s;", name, name, definition);
    add_code(&writer->rows, 1, "const %s %s = job->%s;", type, name, name);
    add_code(&writer->setup, 1, "(void)%s;", name);
    return name;
}

/* The index must neither be negative nor overflow, so that any type compares it as long does. */
static void count_trials(Entry *entry)
{
    SamplerWriter *writer = &entry->writer;
    const Sampling *sampling = writer->sampling;
    const Trial *trial = &sampling->trial;
    const char *start = define(entry, trial->start), *bound = define(entry, trial->bound);
    const uint64_t step = trial->step->bits, greatest = greatest_of(trial->start->type);
    const uint64_t limit = (greatest < UINT64_C(1) << 40 ? greatest : UINT64_C(1) << 40) - step + 1;
    const bool is_inclusive = sampling->loop->header.relation == TOKEN_LESS_EQUAL;
    add_code(&writer->prepare, 1, "job.start = (long)%s;", start);
    add_code(&writer->prepare, 1, "last = (long)%s;", bound);
    refuse_unless(entry, format_string(writer->arena,
                                       "job.start >= 0 && job.start %s last && last < %" PRId64 "l",
                                       is_inclusive ? "<=" : "<", (int64_t)limit));
    add_code(&writer->prepare, 1, "count = (last - job.start - %d) / %" PRIu64 " + 1;",
             !is_inclusive, step);
    add_code(&writer->prepare, 1, "last = job.start + (count - 1) * %" PRIu64 ";", step);
    refuse_unless(entry,
                  format_string(writer->arena, "count >= %" PRId64, writer->sampler->least_count));
    add_code(&writer->rows, 1, "const long start = job->start;");
    add_code(&writer->setup, 1, "(void)start;");
    if (!sampling->keeps_index)
        return;
    pass_pointer(entry, trial->index, true, false);
    add_code(&writer->leave, 1, "*cell%d = (%s)(last + %" PRIu64 ");", trial->index->number,
             trial->start->type->name, step);
}

static void start_stream(Entry *entry, const Stream *stream)
{
    SamplerWriter *writer = &entry->writer;
    Arena *arena = writer->arena;
    const char *kernel = writer->stream, *word = format_string(arena, "(%s_word)", kernel);
    const char *multiplier = define(entry, stream->multiplier);
    const int n = stream->state->number;
    pass_pointer(entry, stream->state, true, false);
    if (stream->base) {
        const char *upper = define(entry, stream->upper_half);
        refuse_unless(entry, format_string(arena,
                                           "%s_is_whole(*cell%d, %" PRIu64
                                           ".0) && %s_is_whole(%s, %" PRIu64
                                           ".0) &&\n          %s_is_whole(%s, %" PRIu64 ".0)",
                                           kernel, n, stream->modulus, kernel, upper, stream->base,
                                           kernel, multiplier, stream->base));
        multiplier =
            format_string(arena, "(%s * %" PRIu64 ".0 + %s)", upper, stream->base, multiplier);
    }
    add_code(&writer->job, 1, "%s_map step%d;", kernel, n);
    add_code(&writer->job, 1, "%s_word seed%d;", kernel, n);
    add_code(&writer->prepare, 1, "job.seed%d = %s*cell%d;", n, word, n);
    if (stream->modulus && !stream->base)
        refuse_unless(entry,
                      format_string(arena, "job.seed%d < %" PRIu64 "ul", n, stream->modulus));
    const char *increment = stream->increment ? define(entry, stream->increment) : "0";
    add_code(&writer->prepare, 1, "job.step%d = %s_new(%s%s, %s%s, %" PRIu64 "ul);", n, kernel,
             word, multiplier, word, increment, stream->modulus);
    add_code(&writer->advance, 2,
             "job.seed%d = %s_next(%s_power(job.step%d, count * %d), job.seed%d);", n, kernel,
             kernel, n, stream->draws, n);
    add_code(&writer->leave, 1, "*cell%d = (%s)job.seed%d;", n,
             number_type(stream->state->type)->name, n);
}

static void pass_memory(Entry *entry)
{
    const Sampling *sampling = entry->writer.sampling;
    Arena *arena = entry->writer.arena;
    FOR_EACH(Cell *const, cell, sampling->trial.cells)
        FOR_EACH(const TrialOutput, output, sampling->outputs)
            if (output->cell == *cell && output->kind != OUTPUT_STORE) {
                pass_pointer(entry, *cell, true, true);
                break;
            }
    FOR_EACH(const ArrayWalk, walk, sampling->walks) {
        const Cell *array = walk->array;
        const bool is_pointed = array->type->kind == TYPE_POINTER || array->is_pointed;
        pass_pointer(entry, array, walk->is_written, true);
        if (is_pointed || is_reachable(sampling->analysis, array))
            VEC_PUSH(arena, entry->areas,
                     (Area){format_string(arena,
                                          "cell%d, %" PRId64 " * job.start + %" PRId64 ", %" PRId64
                                          " * last + %" PRId64,
                                          array->number, walk->stride, walk->least, walk->stride,
                                          walk->most),
                            walk->is_written, is_pointed});
    }
    FOR_EACH(const Area, one, entry->areas)
        for (const Area *other = entry->areas.items; other < one; other++)
            if ((one->is_written || other->is_written) && (one->is_pointed || other->is_pointed))
                refuse_unless(entry, format_string(arena, "%s_APART(%s, %s)", entry->writer.macros,
                                                   one->range, other->range));
}

static const char *write_parts(const SamplerWriter *writer)
{
    const int64_t least = writer->sampler->threaded_count;
    if (!least)
        return "1";
    const char *team = helper_team(writer->prologue), *alone = helper_alone(writer->prologue);
    return format_string(writer->arena,
                         "count >= %" PRId64 " && count >= %s_size() && %s() ? %s_size() : 1",
                         least, team, alone, team);
}

static SamplerWriter writer_new(Prologue *prologue, const Sampler *sampler)
{
    const bool is_small = sampler->sampling->trial.graph.all.count <= FEW_QUANTITIES;
    SamplerWriter writer = {prologue->arena, prologue, sampler, sampler->sampling,
                            .block = is_small ? LONG_BLOCK : SHORT_BLOCK};
    writer.stream = prologue_library(prologue, "stream");
    writer.macros = prologue_template(prologue, "sampler", "C2OMP_SAMPLER", (Hole[]){{0}});
    Text *const holes[] = {&writer.job,     &writer.share,   &writer.rows,    &writer.setup,
                           &writer.passes,  &writer.finish,  &writer.hand_in, &writer.locals,
                           &writer.prepare, &writer.advance, &writer.leave};
    for (size_t i = 0; i < COUNT_OF(holes); i++)
        *holes[i] = text_new(prologue->arena);
    find_stages(&writer);
    return writer;
}

static const char *fill_frame(const Entry *entry)
{
    const SamplerWriter *writer = &entry->writer;
    Arena *arena = writer->arena;
    const Loop *loop = writer->sampling->loop;
    const char *parts = write_parts(writer);
    return prologue_template(
        writer->prologue, "trials",
        format_string(arena, "c2omp_trials_%zu", writer->sampler->number),
        (Hole[]){{"HOLE_SITE", loop->id},
                 {"HOLE_SAMPLER", writer->macros},
                 {"HOLE_JOB", writer->job.bytes},
                 {"HOLE_SHARE", writer->share.bytes},
                 {"HOLE_ROWS", writer->rows.bytes},
                 {"HOLE_SETUP", writer->setup.bytes},
                 {"HOLE_BLOCK", format_string(arena, "%d", writer->block)},
                 {"HOLE_PASSES", writer->passes.bytes},
                 {"HOLE_FINISH", writer->finish.bytes},
                 {"HOLE_HAND_IN", writer->hand_in.bytes},
                 {"HOLE_PARAMETERS", join_strings(arena, &entry->parameters, ", ")},
                 {"HOLE_LOCALS", writer->locals.bytes},
                 {"HOLE_PREPARE", writer->prepare.bytes},
                 {"HOLE_PARTS", parts},
                 {"HOLE_ADVANCE", writer->advance.bytes},
                 {"HOLE_LEAVE", writer->leave.bytes},
                 {0}});
}

void add_sampler_checks(StringVec *checks, Prologue *prologue, const Sampler *sampler)
{
    Arena *arena = prologue->arena;
    const Sampling *sampling = sampler->sampling;
    Entry entry = {writer_new(prologue, sampler),
                   .is_defined = ARENA_ARRAY(arena, bool, sampling->trial.graph.all.count)};
    count_trials(&entry);
    FOR_EACH(const Stream *const, stream, sampling->streams)
        start_stream(&entry, *stream);
    FOR_EACH(Quantity *const, each, sampling->trial.graph.all) {
        const Quantity *quantity = *each;
        if (quantity->is_needed && !quantity->varies)
            define(&entry, quantity);
        if (quantity->kind == QUANTITY_SETTING)
            VEC_PUSH(arena, *checks,
                     format_string(arena, "__builtin_types_compatible_p(__typeof__(%s), %s)",
                                   quantity->name, quantity->type->name));
    }
    pass_memory(&entry);
    write_block(&entry.writer);
    VEC_PUSH(arena, *checks,
             format_string(arena, "%s(%s)", fill_frame(&entry),
                           join_strings(arena, &entry.arguments, ", ")));
}
