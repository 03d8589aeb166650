/* The passes over one block of trials. */
#include "emitter/sampling/writer.h"

#include <inttypes.h>

/* A thread counts in a window of its own, which covers the first bins of a tally. A small window
 * has several copies, so that a count need not wait for the one before it. */
enum { MAX_WINDOW = 1024, SMALL_WINDOW = 64, WINDOW_COPIES = 4 };

typedef enum { ROW_NONE, ROW_WHOLE, ROW_FILTERED } RowUse;

static void use_row(RowUse *uses, const Quantity *quantity, bool is_filtered)
{
    if (quantity && quantity->varies && uses[quantity->number] != ROW_FILTERED)
        uses[quantity->number] = is_filtered && !quantity->is_late ? ROW_FILTERED : ROW_WHOLE;
}

static const RowUse *find_rows(const SamplerWriter *writer)
{
    const Sampling *sampling = writer->sampling;
    RowUse *uses = ARENA_ARRAY(writer->arena, RowUse, sampling->trial.graph.all.count);
    use_row(uses, sampling->filter, false);
    use_row(uses, sampling->trial.retry.is_accepted, false);
    FOR_EACH(Quantity *const, user, sampling->trial.graph.all)
        for (int i = 0; i < MAX_OPERANDS && (*user)->is_needed && (*user)->is_late; i++)
            if ((*user)->operands[i] &&
                stage_of(writer, (*user)->operands[i]) != stage_of(writer, *user))
                use_row(uses, (*user)->operands[i], sampling->filter);
    FOR_EACH(const TrialOutput, output, sampling->outputs) {
        use_row(uses, output->condition, output->is_filtered);
        use_row(uses, output->value, output->is_filtered);
        if (!is_plain_store(output))
            use_row(uses, output->subscript, output->is_filtered);
    }
    return uses;
}

static void open_lanes(SamplerWriter *writer, const char *clauses)
{
    add_code(&writer->passes, 2, "%s(omp simd%s)",
             prologue_template(writer->prologue, "lanes", "C2OMP_IF_ABLE", (Hole[]){{0}}), clauses);
    add_code(&writer->passes, 2, "for (j = 0; j < size; j++) {");
}

/* A row holds the same draw of each trial in the block, and leaps to the next block as a whole. */
static void write_draws(SamplerWriter *writer, const Quantity *draw)
{
    const char *kernel = writer->stream;
    const int row = draw->number, cell = draw->stream->state->number;
    add_code(&writer->rows, 1, "%s_word draws%d[%d];", kernel, row, writer->block);
    add_code(&writer->setup, 1,
             "%s_spread(trial%d, %s_next(%s_power(job->step%d, %d), seed%d), %d, draws%d);", kernel,
             cell, kernel, kernel, cell, draw->draws, cell, writer->block, row);
    add_code(&writer->passes, 2, "%s_advance(leap%d, %d, draws%d, draws%d);", kernel, cell,
             writer->block, row, row);
}

static void write_stream(SamplerWriter *writer, const Stream *stream)
{
    const char *kernel = writer->stream;
    const int cell = stream->state->number;
    add_code(&writer->rows, 1, "const %s_map trial%d = %s_power(job->step%d, %d);", kernel, cell,
             kernel, cell, stream->draws);
    add_code(&writer->rows, 1, "const %s_map leap%d = %s_power(trial%d, %d);", kernel, cell, kernel,
             cell, writer->block);
    add_code(&writer->rows, 1,
             "const %s_word seed%d = %s_next(%s_power(trial%d, share->first), job->seed%d);",
             kernel, cell, kernel, kernel, cell, cell);
    add_code(&writer->setup, 1, "(void)leap%d, (void)seed%d;", cell, cell);
}

static void write_stage(SamplerWriter *writer, const RowUse *uses, Stage stage)
{
    Text definitions = text_new(writer->arena), stores = text_new(writer->arena);
    FOR_EACH(Quantity *const, each, writer->sampling->trial.graph.all) {
        const Quantity *quantity = *each;
        const int number = quantity->number;
        if (!quantity->is_needed || stage_of(writer, quantity) != stage)
            continue;
        add_code(&definitions, 3, "const %s v%d = %s;", quantity->type->name, number,
                 write_definition(writer, quantity));
        if (uses[number] == ROW_NONE)
            continue;
        add_code(&writer->rows, 1, "%s row%d[%d];", quantity->type->name, number, writer->block);
        add_code(&stores, 3, "row%d[j] = v%d;", number, number);
    }
    if (!definitions.length)
        return;
    open_lanes(writer, "");
    text_format(&writer->passes, "%s%s", definitions.bytes, stores.bytes);
    add_code(&writer->passes, 2, "}");
}

/* Each trial is copied, and the next overwrites it unless it passes: there is no branch to miss. */
static void write_filter(SamplerWriter *writer, const RowUse *uses)
{
    add_code(&writer->rows, 1, "long kept;");
    add_code(&writer->passes, 2, "for (j = kept = 0; j < size; j++) {");
    add_code(&writer->passes, 3, "const int passes = row%d[j];", writer->sampling->filter->number);
    for (size_t number = 0; number < writer->sampling->trial.graph.all.count; number++)
        if (uses[number] == ROW_FILTERED)
            add_code(&writer->passes, 3, "row%zu[kept] = row%zu[j];", number, number);
    add_code(&writer->passes, 3, "kept += passes;");
    add_code(&writer->passes, 2, "}");
    add_code(&writer->passes, 2, "size = kept;");
}

static const char *from_row(const SamplerWriter *writer, const Quantity *quantity)
{
    return write_operand(writer, quantity, STAGE_OUTPUT);
}

static const char *write_test(const SamplerWriter *writer, const TrialOutput *output)
{
    return output->condition
               ? format_string(writer->arena, "if (%s) ", from_row(writer, output->condition))
               : "";
}

/* Integers are summed in a type that wraps, as a part may overflow where the whole does not. */
static const char *sum_type(const Type *type)
{
    return type->kind == TYPE_FLOATING ? type->name : "unsigned long";
}

/* The first share goes on from the user's value, so one share alone rounds just as the loop. */
static void open_sum(SamplerWriter *writer, const Cell *cell)
{
    const Type *type = number_type(cell->type);
    const bool is_float = type->kind == TYPE_FLOATING;
    const char *sum = sum_type(type);
    const int n = cell->number;
    add_code(&writer->share, 1, "%s sum%d;", sum, n);
    add_code(&writer->rows, 1, "%s sum%d = share->first ? (%s)%s : (%s)*cell%d;", sum, n, sum,
             is_float ? "-0.0" : "0", sum, n);
    add_code(&writer->finish, 1, "share->sum%d = sum%d;", n, n);
    add_code(&writer->hand_in, 1,
             "*job->cell%d = (%s)(share->first ? (%s)*job->cell%d + share->sum%d : share->sum%d);",
             n, type->name, sum, n, n, n);
    if (!is_float || writer->sampler->is_fast)
        open_lanes(writer, format_string(writer->arena, " reduction(+ : sum%d)", n));
    else
        add_code(&writer->passes, 2, "for (j = 0; j < size; j++) {");
}

static int window_of(const Cell *tally)
{
    return tally->type->length < MAX_WINDOW ? (int)tally->type->length : MAX_WINDOW;
}

static int copies_of(const Cell *tally)
{
    return window_of(tally) <= SMALL_WINDOW ? WINDOW_COPIES : 1;
}

/* A bin that nothing was added to may not exist in another build. */
static void open_window(SamplerWriter *writer, const Cell *tally)
{
    const Type *type = number_type(tally->type->base);
    const int n = tally->number, window = window_of(tally), copies = copies_of(tally);
    add_code(&writer->share, 1, "%s bins%d[%d];", sum_type(type), n, copies * window);
    add_code(&writer->hand_in, 1, "for (j = 0; j < %d; j++)", copies * window);
    add_code(&writer->hand_in, 2, "if (!(share->bins%d[j] <= 0 && 0 <= (%s)share->bins%d[j]))", n,
             type->kind == TYPE_FLOATING ? type->name : "long", n);
    add_code(&writer->hand_in, 3,
             "job->cell%d[j %% %d] = (%s)((%s)job->cell%d[j %% %d] + share->bins%d[j]);", n, window,
             type->name, sum_type(type), n, window, n);
}

static void write_tally(SamplerWriter *writer, const TrialOutput *output)
{
    const Cell *tally = output->cell;
    const char *bin = from_row(writer, output->subscript), *term = from_row(writer, output->value);
    const char *test = write_test(writer, output);
    const int n = tally->number;
    if (!writer->sampler->threaded_count) {
        add_code(&writer->passes, 3, "%scell%d[(long)%s] += %s;", test, n, bin, term);
        return;
    }
    add_code(&writer->passes, 3, "%s{", test);
    add_code(&writer->passes, 4, "if ((unsigned long)%s < %d) {", bin, window_of(tally));
    add_code(&writer->passes, 5, "share->bins%d[(j & %d) * %d + (long)%s] += (%s)%s;", n,
             copies_of(tally) - 1, window_of(tally), bin, sum_type(output->value->type), term);
    add_code(&writer->passes, 4, "} else {");
    add_code(&writer->passes, 5, "%s_OMP(omp atomic)", writer->macros);
    add_code(&writer->passes, 5, "cell%d[(long)%s] += %s;", n, bin, term);
    add_code(&writer->passes, 4, "}");
    add_code(&writer->passes, 3, "}");
}

static void open_last(SamplerWriter *writer, const Cell *cell)
{
    const int n = cell->number;
    add_code(&writer->share, 1, "%s last%d;", number_type(cell->type)->name, n);
    add_code(&writer->share, 1, "int is_set%d;", n);
    add_code(&writer->hand_in, 1, "if (share->is_set%d)", n);
    add_code(&writer->hand_in, 2, "*job->cell%d = share->last%d;", n, n);
    add_code(&writer->passes, 2, "for (j = size - 1; j >= 0; j--) {");
}

static void open_outputs(SamplerWriter *writer, const TrialOutput *first)
{
    if (first->kind == OUTPUT_TALLY && writer->sampler->threaded_count)
        open_window(writer, first->cell);
    if (first->kind == OUTPUT_SUM)
        open_sum(writer, first->cell);
    else if (first->kind == OUTPUT_LAST)
        open_last(writer, first->cell);
    else if (is_plain_store(first))
        open_lanes(writer, "");
    else
        add_code(&writer->passes, 2, "for (j = 0; j < size; j++) {");
}

static void write_output(SamplerWriter *writer, const TrialOutput *output)
{
    const char *value = from_row(writer, output->value), *test = write_test(writer, output);
    const int n = output->cell->number;
    if (output->kind == OUTPUT_SUM)
        add_code(&writer->passes, 3, "sum%d += (%s)%s;", n, sum_type(output->value->type), value);
    else if (output->kind == OUTPUT_TALLY)
        write_tally(writer, output);
    else if (output->kind == OUTPUT_LAST)
        add_code(&writer->passes, 3, "%s{ share->last%d = %s; share->is_set%d = 1; break; }", test,
                 n, value, n);
    else if (is_plain_store(output))
        add_code(&writer->passes, 3, "%s = %s;",
                 write_walked(writer, output->cell, output->subscript), value);
    else
        add_code(&writer->passes, 3, "%scell%d[(long)%s] = %s;", test, n,
                 from_row(writer, output->subscript), value);
}

/* The outputs of a cell share a pass, and so keep their order. */
static void write_outputs(SamplerWriter *writer, bool is_late)
{
    const Sampling *sampling = writer->sampling;
    FOR_EACH(Cell *const, cell, sampling->trial.cells) {
        bool is_open = false;
        FOR_EACH(const TrialOutput, output, sampling->outputs) {
            if (output->cell != *cell || is_late != (output->is_filtered || !sampling->filter))
                continue;
            if (!is_open)
                open_outputs(writer, output);
            is_open = true;
            write_output(writer, output);
        }
        if (is_open)
            add_code(&writer->passes, 2, "}");
    }
}

/* As many rounds as there are iterations left can be made without overshooting. Those that are
 * rejected are the iterations left after that. */
static void count_rejected(SamplerWriter *writer)
{
    add_code(&writer->locals, 1, "long rejected;");
    add_code(&writer->job, 1, "long *rejected;");
    add_code(&writer->share, 1, "long rejected;");
    add_code(&writer->rows, 1, "int rejected;");
    add_code(&writer->prepare, 1, "job.rejected = &rejected;");
    add_code(&writer->prepare, 1, "rejected = 0;");
    add_code(&writer->passes, 2, "rejected = 0;");
    open_lanes(writer, " reduction(+ : rejected)");
    add_code(&writer->passes, 3, "rejected += !row%d[j];",
             writer->sampling->trial.retry.is_accepted->number);
    add_code(&writer->passes, 2, "}");
    add_code(&writer->passes, 2, "share->rejected += rejected;");
    add_code(&writer->hand_in, 1, "*job->rejected += share->rejected;");
    add_code(&writer->advance, 2, "count = rejected;");
    add_code(&writer->advance, 2, "rejected = 0;");
}

void write_block(SamplerWriter *writer)
{
    const Sampling *sampling = writer->sampling;
    const RowUse *uses = find_rows(writer);
    FOR_EACH(const Stream *const, stream, sampling->streams)
        write_stream(writer, *stream);
    write_stage(writer, uses, STAGE_EARLY);
    FOR_EACH(Quantity *const, quantity, sampling->trial.graph.all)
        if ((*quantity)->is_needed && (*quantity)->stream)
            write_draws(writer, *quantity);
    if (sampling->trial.retry.is_accepted)
        count_rejected(writer);
    else
        add_code(&writer->advance, 2, "count = 0;");
    write_outputs(writer, false);
    if (sampling->filter)
        write_filter(writer, uses);
    for (Stage stage = STAGE_LATE; stage <= writer->last_stage; stage++)
        write_stage(writer, uses, stage);
    write_outputs(writer, true);
}
