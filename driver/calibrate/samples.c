#include "driver/calibrate/samples.h"

#include "driver/calibrate/model_file.h"
#include "driver/files/words.h"

#include <inttypes.h>
#include <string.h>

#define MAGIC "# c2omp-samples 1 "

enum {
    COLUMN_FAMILY,
    COLUMN_KERNEL,
    COLUMN_SIZES,
    COLUMN_PLAN = COLUMN_SIZES + MAX_RANK,
    COLUMN_SECONDS,
    COLUMN_ANALYTIC,
    COLUMN_FEATURES,
    COLUMN_COUNT = COLUMN_FEATURES + FEATURE_COUNT
};

static const double SHORTEST = 1e-12, LARGEST = 1e30;

static bool is_same_kernel(const Timing *a, const Timing *b)
{
    return a->family == b->family && a->kernel == b->kernel;
}

size_t contest_end(const Timings *timings, size_t first)
{
    const Timing *items = timings->items;
    size_t end = first + 1;
    while (end < timings->count && is_same_kernel(&items[first], &items[end]) &&
           memcmp(items[first].sizes, items[end].sizes, sizeof items->sizes) == 0)
        end++;
    return end;
}

/* Writing */

static const char *column_names(Arena *arena)
{
    Text names = text_new(arena);
    text_add(&names, "family,kernel,n,m,k,plan,seconds,analytic");
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        text_format(&names, ",%s", feature_name(feature));
    return names.bytes;
}

void samples_write_heading(Text *out, const Conditions *conditions)
{
    text_format(out, MAGIC "target %s threads %d seed %" PRIu64 " machine %s\n%s\n",
                conditions->is_for_device ? "gpu" : "cpu", conditions->threads, conditions->seed,
                quoted_word(out->arena, conditions->machine), column_names(out->arena));
}

void samples_write_rows(Text *out, const Timings *timings)
{
    FOR_EACH(const Timing, timing, *timings) {
        text_format(out, "%s,%d,%d,%d,%d,%s,%.6g,%.6g", family_name(timing->family), timing->kernel,
                    timing->sizes[0], timing->sizes[1], timing->sizes[2], timing->plan,
                    timing->seconds, timing->analytic);
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
            text_format(out, ",%.6g", timing->features.of[feature]);
        text_add_char(out, '\n');
    }
}

/* Reading */

static const char *text_of(Arena *arena, const Source *source, Span span)
{
    return arena_string(arena, source_bytes(source, span.begin), span_length(span));
}

static bool read_conditions(Arena *arena, const char *line, Conditions *conditions)
{
    if (!starts_with(line, MAGIC))
        return false;
    const char *rest = line + strlen(MAGIC);
    const Words words =
        words_of_line(arena, source_add(&(Sources){.arena = arena}, "", rest, strlen(rest)), 1);
    int64_t threads = 0, seed = 0;
    if (words.count != 8 || !is_one_of(words.items[1].text, "cpu gpu") ||
        !read_whole_number(words.items[3].text, 1, MAX_MODEL_THREADS, &threads) ||
        !read_whole_number(words.items[5].text, 0, INT64_MAX, &seed))
        return false;
    *conditions = (Conditions){words.items[7].text, strcmp(words.items[1].text, "gpu") == 0,
                               (int)threads, (uint64_t)seed};
    return true;
}

/* Gives what was expected, if the field is something else. */
static const char *read_field(Arena *arena, int column, const char *field, Timing *timing)
{
    int64_t whole = 0;
    if (column == COLUMN_FAMILY) {
        timing->family = family_named(field);
        return timing->family < FAMILY_COUNT ? NULL : "the name of a family";
    }
    if (column < COLUMN_PLAN) {
        if (!read_whole_number(field, 0, INT32_MAX - 1, &whole))
            return "a whole number";
        *(column == COLUMN_KERNEL ? &timing->kernel : &timing->sizes[column - COLUMN_SIZES]) =
            (int)whole;
        return NULL;
    }
    if (column == COLUMN_PLAN) {
        timing->plan = format_string(arena, "%s", field);
        return NULL;
    }
    if (column < COLUMN_FEATURES)
        return read_real_number(field, SHORTEST, LARGEST,
                                column == COLUMN_SECONDS ? &timing->seconds : &timing->analytic)
                   ? NULL
                   : "a positive number";
    return read_real_number(field, 0, LARGEST, &timing->features.of[column - COLUMN_FEATURES])
               ? NULL
               : "a number that is not negative";
}

static bool read_row(Context *context, const Source *source, Span line, Timing *timing)
{
    Arena scratch = {0};
    const char *expected = NULL;
    Span field = {line.begin, line.begin};
    for (int column = 0; column < COLUMN_COUNT && !expected; column++) {
        field.begin = field.end + (column > 0);
        for (field.end = field.begin;
             field.end < line.end && *source_bytes(source, field.end) != ',';)
            field.end++;
        expected = read_field(context->arena, column, text_of(&scratch, source, field), timing);
        if (!expected && (field.end == line.end) != (column + 1 == COLUMN_COUNT))
            expected = "one field for each column";
    }
    arena_free(&scratch);
    if (expected)
        diag_error(&context->diags, field, "the samples are damaged: expected %s", expected);
    return !expected;
}

bool samples_read(Context *context, const char *path, Samples *samples)
{
    Arena *arena = context->arena;
    *samples = (Samples){0};
    const Source *source = context_read(context, path, (Span){0});
    if (!source)
        return false;
    if (source->line_starts.count < 2 ||
        !read_conditions(arena, text_of(arena, source, source_line(source, 1)),
                         &samples->conditions) ||
        strcmp(text_of(arena, source, source_line(source, 2)), column_names(arena)) != 0) {
        diag_error(&context->diags, (Span){0}, "'%s' holds no samples of this version of c2omp",
                   path);
        return false;
    }
    Timings *timings = &samples->timings;
    size_t kernel_start = 0, kernel_bytes = 0;
    samples->sound_bytes = source->size;
    for (unsigned number = 3; number <= source->line_starts.count; number++) {
        const Span line = source_line(source, number);
        Timing timing = {0};
        if (!span_length(line))
            continue;
        if (line.end == source->base + source->size) { /* it has no line end */
            samples->sound_bytes = timings->count ? kernel_bytes : line.begin - source->base;
            timings->count = kernel_start;
            break;
        }
        if (!read_row(context, source, line, &timing))
            return false;
        if (!timings->count || !is_same_kernel(&timing, &VEC_LAST(*timings))) {
            kernel_start = timings->count;
            kernel_bytes = line.begin - source->base;
        }
        VEC_PUSH(arena, *timings, timing);
    }
    return true;
}
