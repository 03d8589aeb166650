#include "driver/plan/file.h"

#include "driver/files/words.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "c2omp-plan"
#define VERSION "1"

static const char *const order_names[] = {
    [NEST_ORDER_WRITTEN] = "written", [NEST_ORDER_NEW] = "new"};

/* Reading */

static bool read_digest(const char *text, size_t digits, uint64_t *value)
{
    *value = strtoull(text, NULL, 16);
    return strlen(text) == digits && !text[strspn(text, "0123456789abcdef")];
}

static bool read_schedule(Arena *arena, const char *value, Schedule *schedule)
{
    const size_t length = strcspn(value, ",");
    int64_t chunk = 0;
    const bool is_good =
        is_one_of(arena_string(arena, value, length), "static dynamic") &&
        (!value[length] || read_whole_number(value + length + 1, 1, MAX_PINNED_CHUNK, &chunk));
    *schedule = (Schedule){starts_with(value, "dynamic"), (int)chunk};
    return is_good;
}

/* Gives what was expected, if the word is something else. */
static const char *read_setting(Arena *arena, const char *word, Pin *pin)
{
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    if (starts_with(word, "schedule=")) {
        pin->has_schedule = true;
        return read_schedule(arena, value, &pin->schedule)
                   ? NULL
                   : "'static' or 'dynamic', perhaps with a comma and a chunk of 1 to 4096";
    }
    if (starts_with(word, "order=")) {
        pin->order = strcmp(value, "new") == 0 ? NEST_ORDER_NEW : NEST_ORDER_WRITTEN;
        return strcmp(value, order_names[pin->order]) == 0 ? NULL : "'written' or 'new'";
    }
    if (starts_with(word, "caches=")) {
        int64_t percent = 0;
        const bool is_good = ends_with(value, "%") &&
                             read_whole_number(arena_string(arena, value, strlen(value) - 1), 1,
                                               MAX_CACHE_PERCENT, &percent);
        pin->cache_percent = (int)percent;
        return is_good ? NULL : "a share from 1% to 6400%";
    }
    if (starts_with(word, "min-work=")) {
        pin->has_min_work = true;
        return read_whole_number(value, 0, INT64_MAX, &pin->min_work) ? NULL : "a whole number";
    }
    if (starts_with(word, "device=")) {
        pin->variant = variant_named(value);
        return pin->variant ? NULL : "'host', or a name that --variant takes";
    }
    if (starts_with(word, "text=")) {
        uint64_t digest = 0;
        const bool is_good = read_digest(value, 8, &digest);
        pin->fingerprint = (uint32_t)digest;
        return is_good ? NULL : "eight hexadecimal digits";
    }
    pin->forbids_fusion |= strcmp(word, "unfused") == 0;
    pin->is_tested |= strcmp(word, "tested") == 0;
    return is_one_of(word, "unfused tested")
               ? NULL
               : "schedule=, order=, caches=, min-work=, device=, text=, 'unfused' or 'tested'";
}

static void read_pin(Context *context, const Words *words, const char *file, PlanFile *plan)
{
    const Word *site = &words->items[0];
    if (!strchr(site->text, ':') || words->count < 2 || strchr(words->items[1].text, '=')) {
        diag_error(&context->diags, site->span,
                   "expected a site and its option, as in 'step:2.1 threads'");
        return;
    }
    const char *option = words->items[1].text;
    Pin pin = {file, site->text, .span = site->span,
               .option = strcmp(option, "auto") == 0 ? NULL : option};
    for (size_t i = 2; i < words->count; i++) {
        const char *expected = read_setting(context->arena, words->items[i].text, &pin);
        if (expected)
            diag_error(&context->diags, words->items[i].span, "expected %s", expected);
    }
    if (pin.is_tested && !pin.fingerprint)
        diag_error(&context->diags, site->span,
                   "'tested' needs the text= of the loop that was tested; to vouch for a loop "
                   "yourself, use --assertions");
    VEC_PUSH(context->arena, plan->pins, pin);
}

static void read_trial(Context *context, const Words *words, PlanFile *plan)
{
    PastTrial trial = {.seconds = INFINITY};
    if (words->count == 3 && read_digest(words->items[1].text, 16, &trial.key) &&
        (strcmp(words->items[2].text, "failed") == 0 ||
         read_real_number(words->items[2].text, 1e-12, 1e12, &trial.seconds)))
        VEC_PUSH(context->arena, plan->trials, trial);
    else
        diag_error(&context->diags, words->items[0].span,
                   "expected 'trial', sixteen hexadecimal digits, and seconds or 'failed'");
}

/* Gives the number of the first line with any words, and these. */
static unsigned find_heading(Arena *arena, const Source *source, Words *words)
{
    unsigned line = 0;
    while (!words->count && line < source->line_starts.count)
        *words = words_of_line(arena, source, ++line);
    return line;
}

bool plan_file_read(Context *context, const char *path, PlanFile *plan)
{
    *plan = (PlanFile){0};
    const Source *source = context_read(context, path, (Span){0});
    if (!source)
        return false;
    Words words = {0};
    unsigned line = find_heading(context->arena, source, &words);
    if (words.count != 2 || strcmp(words.items[0].text, MAGIC) != 0)
        diag_error(&context->diags, words.count ? words.items[0].span : (Span){0},
                   "'%s' is not a plan, which would begin with '" MAGIC " " VERSION "'", path);
    else if (strcmp(words.items[1].text, VERSION) != 0)
        diag_error(&context->diags, words.items[1].span,
                   "this c2omp reads only plans of version " VERSION);

    const char *file = NULL;
    while (!context->diags.failed && ++line <= source->line_starts.count) {
        words = words_of_line(context->arena, source, line);
        if (words.count == 2 && strcmp(words.items[0].text, "file") == 0)
            file = words.items[1].text;
        else if (words.count && strcmp(words.items[0].text, "trial") == 0)
            read_trial(context, &words, plan);
        else if (words.count)
            read_pin(context, &words, file, plan);
    }
    return !context->diags.failed;
}

bool is_other_than_plan(Arena *arena, const char *path)
{
    Text text = text_new(arena);
    if (!file_identity(arena, path) ||
        (file_read(path, MAX_FILE_BYTES, &text) == 0 && !text.length))
        return false;
    Words words = {0};
    find_heading(arena, source_add(&(Sources){.arena = arena}, path, text.bytes, text.length),
                 &words);
    return !words.count || strcmp(words.items[0].text, MAGIC) != 0;
}

/* Writing */

const char *pin_text(Arena *arena, const Pin *pin)
{
    Text text = text_new(arena);
    text_add(&text, pin->option ? pin->option : "auto");
    if (pin->is_tested)
        text_add(&text, " tested");
    if (pin->has_schedule)
        text_format(&text, " schedule=%s", pin->schedule.is_dynamic ? "dynamic" : "static");
    if (pin->has_schedule && pin->schedule.chunk)
        text_format(&text, ",%d", pin->schedule.chunk);
    if (pin->order != NEST_ORDER_ANY)
        text_format(&text, " order=%s", order_names[pin->order]);
    if (pin->cache_percent)
        text_format(&text, " caches=%d%%", pin->cache_percent);
    if (pin->has_min_work)
        text_format(&text, " min-work=%" PRId64, pin->min_work);
    if (pin->variant)
        text_format(&text, " device=%s", variant_name(pin->variant));
    if (pin->forbids_fusion)
        text_add(&text, " unfused");
    return text.bytes;
}

void plan_file_write(Text *out, const PlanFile *plan)
{
    text_add(out, MAGIC " " VERSION "\n");
    const char *file = NULL;
    FOR_EACH(const Pin, pin, plan->pins) {
        if (pin->file && (!file || strcmp(file, pin->file) != 0))
            text_format(out, "\nfile %s\n", quoted_word(out->arena, pin->file));
        file = pin->file;
        text_format(out, "%-23s %-47s text=%08" PRIx32 "\n", pin->site, pin_text(out->arena, pin),
                    pin->fingerprint);
    }
    if (plan->trials.count)
        text_add(out, "\n# The search was interrupted after these trials. To go on with it, give "
                      "this file to\n# 'c2omp tune' with --plan.\n");
    FOR_EACH(const PastTrial, trial, plan->trials)
        text_format(out, "trial %016" PRIx64 " %s\n", trial->key,
                    isinf(trial->seconds) ? "failed"
                                          : format_string(out->arena, "%.9g", trial->seconds));
}
