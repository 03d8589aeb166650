#include "driver/calibrate/model_file.h"

#include "driver/files/words.h"
#include "support/hash.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <inttypes.h>
#include <string.h>

#define MAGIC "c2omp-model"
#define VERSION "1"

static const double LARGEST_SCALE = 1e100, LARGEST_WEIGHT = 1e6;

static const char *input_name(Arena *arena, int input)
{
    return format_string(arena, "%s%s", input < FEATURE_COUNT ? "" : "log-",
                         feature_name((Feature)(input % FEATURE_COUNT)));
}

/* Over the words alone, so comments and line ends are free to change. */
static uint64_t hash_words(uint64_t hash, const Words *words)
{
    FOR_EACH(const Word, word, *words)
        hash = hash_bytes(hash, word->text, strlen(word->text) + 1);
    return hash;
}

/* Reading */

typedef struct {
    Context *context;
    const Source *source;
    unsigned line;
    Arena scratch; /* of the line */
    Words words;
    uint64_t hash; /* of the lines before it */
} Reader;

/* False at the end of the file. */
static bool next_line(Reader *reader)
{
    reader->hash = hash_words(reader->hash, &reader->words);
    arena_free(&reader->scratch);
    reader->words = (Words){0};
    while (!reader->words.count && reader->line < reader->source->line_starts.count)
        reader->words = words_of_line(&reader->scratch, reader->source, ++reader->line);
    return reader->words.count > 0;
}

static bool complain(Reader *reader, size_t word, const char *expected)
{
    diag_error(&reader->context->diags, reader->words.items[word].span,
               "the model is damaged: expected %s", expected);
    return false;
}

/* Moves on to a line that has the key, and from `least` to `most` words after it. */
static bool read_key(Reader *reader, const char *key, size_t least, size_t most)
{
    Arena *arena = reader->context->arena;
    if (!next_line(reader)) {
        diag_error(&reader->context->diags, (Span){0},
                   "the model '%s' is cut short: it ends where a line '%s' should be",
                   reader->source->path, key);
        return false;
    }
    const size_t count = reader->words.count - 1;
    if (strcmp(reader->words.items[0].text, key) == 0 && count >= least && count <= most)
        return true;
    return complain(reader, 0,
                    format_string(arena, "'%s' and %s%zu value%s", key,
                                  least < most ? "up to " : "", most, most == 1 ? "" : "s"));
}

static bool read_whole(Reader *reader, size_t word, int greatest, int *value)
{
    int64_t number = 0;
    if (!read_whole_number(reader->words.items[word].text, 1, greatest, &number))
        return complain(
            reader, word,
            format_string(reader->context->arena, "a whole number from 1 to %d", greatest));
    *value = (int)number;
    return true;
}

static bool read_real(Reader *reader, size_t word, double least, double greatest, double *value)
{
    return read_real_number(reader->words.items[word].text, least, greatest, value) ||
           complain(
               reader, word,
               format_string(reader->context->arena, "a number from %g to %g", least, greatest));
}

static bool has_magic(Reader *reader)
{
    return next_line(reader) && strcmp(reader->words.items[0].text, MAGIC) == 0;
}

static bool read_version(Reader *reader)
{
    Diagnostics *diags = &reader->context->diags;
    if (!has_magic(reader) || reader->words.count != 2)
        diag_error(diags, (Span){0},
                   "'%s' is not a model, which would begin with '" MAGIC " " VERSION "'",
                   reader->source->path);
    else if (strcmp(reader->words.items[1].text, VERSION) != 0)
        diag_error(diags, reader->words.items[1].span,
                   "this c2omp reads only models of version " VERSION "; calibrate again");
    else
        return true;
    return false;
}

static bool read_heading(Reader *reader, Model *model)
{
    if (!read_key(reader, "machine", 1, 1))
        return false;
    model->machine = format_string(reader->context->arena, "%s", reader->words.items[1].text);
    if (!read_key(reader, "target", 1, 1))
        return false;
    if (!is_one_of(reader->words.items[1].text, "cpu gpu"))
        return complain(reader, 1, "'cpu' or 'gpu'");
    model->is_for_device = strcmp(reader->words.items[1].text, "gpu") == 0;
    if (!read_key(reader, "threads", 1, 1) ||
        !read_whole(reader, 1, MAX_MODEL_THREADS, &model->threads) ||
        !read_key(reader, "kind", 1, 1))
        return false;
    for (model->kind = 0; model->kind < MODEL_KIND_COUNT; model->kind++)
        if (strcmp(reader->words.items[1].text, model_kind_name(model->kind)) == 0)
            return true;
    return complain(reader, 1, "'network', 'linear' or 'analytic'");
}

static bool read_scale(Reader *reader, int input, InputScale *scale)
{
    const char *name = input_name(reader->context->arena, input);
    if (!read_key(reader, "input", 5, 5))
        return false;
    if (strcmp(reader->words.items[1].text, name) != 0)
        return complain(reader, 1, format_string(reader->context->arena, "the input '%s'", name));
    return read_real(reader, 2, -LARGEST_SCALE, LARGEST_SCALE, &scale->mean) &&
           read_real(reader, 3, 0, LARGEST_SCALE, &scale->deviation) &&
           read_real(reader, 4, -LARGEST_SCALE, LARGEST_SCALE, &scale->least) &&
           read_real(reader, 5, scale->least, LARGEST_SCALE, &scale->greatest);
}

static bool read_layers(Reader *reader, Network *network)
{
    if (!read_key(reader, "layers", 1, MAX_LAYERS))
        return false;
    network->layer_count = (int)reader->words.count - 1;
    network->widths[0] = INPUT_COUNT;
    for (int layer = 1; layer <= network->layer_count; layer++)
        if (!read_whole(reader, (size_t)layer, layer < network->layer_count ? MAX_LAYER_WIDTH : 1,
                        &network->widths[layer]))
            return false;
    return true;
}

static bool read_weights(Reader *reader, Network *network)
{
    VEC(float) weights = {0};
    for (int layer = 0; layer < network->layer_count; layer++)
        for (int unit = 0; unit < network->widths[layer + 1]; unit++) {
            const size_t count = (size_t)network->widths[layer] + 1;
            if (!read_key(reader, "unit", count, count))
                return false;
            for (size_t word = 1; word <= count; word++) {
                double weight = 0;
                if (!read_real(reader, word, -LARGEST_WEIGHT, LARGEST_WEIGHT, &weight))
                    return false;
                VEC_PUSH(reader->context->arena, weights, (float)weight);
            }
        }
    network->weights = weights.items;
    return true;
}

static bool read_end(Reader *reader)
{
    if (!read_key(reader, "end", 1, 1))
        return false;
    const Word *digest = &reader->words.items[1];
    if (strcmp(digest->text, format_string(&reader->scratch, "%016" PRIx64, reader->hash)) != 0) {
        diag_error(&reader->context->diags, digest->span,
                   "the model is damaged: its checksum does not fit what stands above");
        return false;
    }
    return !next_line(reader) || complain(reader, 0, "nothing after 'end'");
}

const Model *model_file_parse(Context *context, const Source *source)
{
    Reader reader = {context, source, .hash = EMPTY_HASH};
    Model *model = ARENA_NEW(context->arena, Model);
    bool is_good = read_version(&reader) && read_heading(&reader, model);
    if (is_good && model->kind != MODEL_ANALYTIC) {
        for (int input = 0; is_good && input < INPUT_COUNT; input++)
            is_good = read_scale(&reader, input, &model->scales[input]);
        is_good = is_good && read_layers(&reader, &model->network) &&
                  read_weights(&reader, &model->network);
    }
    is_good = is_good && read_end(&reader);
    arena_free(&reader.scratch);
    return is_good ? model : NULL;
}

const Model *model_file_read(Context *context, const char *path)
{
    const Source *source = context_read(context, path, (Span){0});
    return source ? model_file_parse(context, source) : NULL;
}

bool is_other_than_model(Arena *arena, const char *path)
{
    Text text = text_new(arena);
    if (!file_identity(arena, path) ||
        (file_read(path, MAX_FILE_BYTES, &text) == 0 && !text.length))
        return false;
    Reader reader = {.source =
                         source_add(&(Sources){.arena = arena}, path, text.bytes, text.length)};
    const bool is_model = has_magic(&reader);
    arena_free(&reader.scratch);
    return !is_model;
}

/* Writing */

static void write_network(Text *out, const Model *model)
{
    for (int input = 0; input < INPUT_COUNT; input++) {
        const InputScale *scale = &model->scales[input];
        text_format(out, "input %-24s %.17g %.17g %.17g %.17g\n", input_name(out->arena, input),
                    scale->mean, scale->deviation, scale->least, scale->greatest);
    }
    const Network *network = &model->network;
    text_add(out, "\nlayers");
    for (int layer = 1; layer <= network->layer_count; layer++)
        text_format(out, " %d", network->widths[layer]);
    const float *weight = network->weights;
    for (int layer = 0; layer < network->layer_count; layer++)
        for (int unit = 0; unit < network->widths[layer + 1]; unit++) {
            text_add(out, "\nunit");
            for (int input = 0; input <= network->widths[layer]; input++)
                text_format(out, " %.9g", (double)*weight++);
        }
    text_add_char(out, '\n');
}

void model_file_write(Text *out, const Model *model, const char *remarks)
{
    Arena *arena = out->arena;
    text_format(out, MAGIC " " VERSION "\nmachine %s\ntarget %s\nthreads %d\nkind %s\n\n",
                quoted_word(arena, model->machine), model->is_for_device ? "gpu" : "cpu",
                model->threads, model_kind_name(model->kind));
    while (*remarks) {
        const size_t length = strcspn(remarks, "\n");
        text_format(out, "#%s%.*s\n", length ? " " : "", (int)length, remarks);
        remarks += length + (remarks[length] != '\0');
    }
    if (model->kind != MODEL_ANALYTIC)
        write_network(out, model);
    model_file_seal(out);
}

void model_file_seal(Text *out)
{
    const Source *source = source_add(&(Sources){.arena = out->arena}, "", out->bytes, out->length);
    Reader reader = {.source = source, .hash = EMPTY_HASH};
    while (next_line(&reader))
        continue;
    text_format(out, "end %016" PRIx64 "\n", reader.hash);
}
