#include "driver/files/clashes.h"

#include "driver/files/path.h"
#include "driver/plan/file.h"
#include "emitter/prologue/kernel_header.h"
#include "support/map.h"
#include "support/system/file.h"

static const Span nowhere = {0};

/* Each file that has been added, under the path by which it was first named. */
typedef struct {
    Context *context;
    Map paths;
} FileSet;

/* NULL if the file is not in the set. */
static const char *find_file(const FileSet *set, const char *path)
{
    const Name *identity = path_identity(set->context, path);
    return identity ? map_get(&set->paths, identity) : NULL;
}

/* Gives what find_file() would have. */
static const char *add_file(FileSet *set, const char *path)
{
    const Name *identity = path_identity(set->context, path);
    const char *earlier = identity ? map_get(&set->paths, identity) : NULL;
    if (identity && !earlier)
        map_set(set->context->arena, &set->paths, identity, path);
    return earlier;
}

static const char *input_path(const char *input)
{
    return input ? input : "/dev/stdin";
}

StringVec files_only_read(Context *context, const Options *options)
{
    FileSet seen = {.context = context};
    StringVec files = {0};
    FOR_EACH(const char *const, input, options->inputs)
        add_file(&seen, input_path(*input));
    FOR_EACH(const char *const, path, options->with_files)
        if (!add_file(&seen, *path))
            VEC_PUSH(context->arena, files, *path);
    return files;
}

static FileSet gather_named_files(Context *context, const Options *options)
{
    FileSet read = {.context = context};
    FOR_EACH(const char *const, input, options->inputs) {
        const char *earlier = add_file(&read, input_path(*input));
        if (earlier)
            diag_error(&context->diags, nowhere, "'%s' and '%s' are the same file", earlier,
                       input_path(*input));
    }
    FOR_EACH(const char *const, path, options->with_files)
        add_file(&read, *path);
    FOR_EACH(const char *const, path, options->assertion_files)
        add_file(&read, *path);
    if (options->trial.prices)
        add_file(&read, options->trial.prices);
    return read;
}

static void refuse_to_overwrite(const FileSet *read, const char *path)
{
    if (path && find_file(read, path))
        diag_error(&read->context->diags, nowhere,
                   "writing '%s' would overwrite an input of this run", path);
}

bool spares_sources(Context *context, const char *option, const char *path)
{
    const bool is_source = path && (ends_with(path, ".c") || ends_with(path, ".h")) &&
                           file_identity(context->arena, path);
    if (is_source)
        diag_error(&context->diags, nowhere, "%s needs a file to write, and '%s' is a C source",
                   option, path);
    return !is_source;
}

/* A translation may replace the file that it came from, since it holds all of that. */
static bool is_in_place(Context *context, const Options *options)
{
    if (options->is_in_place)
        return true;
    return options->command == COMMAND_TRANSLATE && options->product == PRODUCT_TRANSLATION &&
           options->output &&
           path_identity(context, options->output) ==
               path_identity(context, input_path(options->inputs.items[0]));
}

/* It may replace any plan, even the one that this run replays. */
static void check_saved_plan(FileSet *written, const Options *options)
{
    Context *context = written->context;
    if (options->report)
        add_file(written, options->report);
    if (find_file(written, options->saved_plan))
        diag_error(&context->diags, nowhere, "the saved plan needs a file of its own");
    else if (is_other_than_plan(context->arena, options->saved_plan))
        diag_error(&context->diags, nowhere, "'%s' is not a plan, so it is not overwritten",
                   options->saved_plan);
}

bool check_clashes(Context *context, const Options *options, const StringVec *products)
{
    FileSet read = gather_named_files(context, options);
    /* An earlier output includes its kernel header, which keeps all that it holds. */
    const char *header = options->kernel_header;
    const bool may_extend_header =
        header && !find_file(&read, header) && is_kernel_header(context->arena, header);
    FOR_EACH(Source *const, source, context->sources.files)
        add_file(&read, (*source)->path);

    FileSet written = {.context = context};
    bool prints_product = false;
    FOR_EACH(const char *const, path, *products) {
        if (!is_in_place(context, options))
            refuse_to_overwrite(&read, *path);
        const char *earlier = add_file(&written, *path ? *path : "/dev/stdout");
        if (earlier)
            diag_error(&context->diags, nowhere, "the outputs '%s' and '%s' would be the same file",
                       earlier, *path);
        prints_product |= !*path;
    }

    if (!may_extend_header)
        refuse_to_overwrite(&read, header);
    /* After a forgotten value, the word that follows the option is some file of the user's. */
    if (header && !find_file(&read, header) && is_other_than_kernel_header(context->arena, header))
        diag_error(&context->diags, nowhere,
                   "'%s' is not a kernel header that c2omp wrote, so it is not overwritten",
                   header);
    if (header && (add_file(&written, header) ||
                   (options->report && find_file(&written, options->report) == header)))
        diag_error(&context->diags, nowhere, "the kernel header needs a file of its own");

    refuse_to_overwrite(&read, options->report);
    if (!context->diags.failed)
        spares_sources(context, "--report", options->report);
    if (options->report ? find_file(&written, options->report) != NULL
                        : options->report_format != REPORT_NONE && prints_product)
        diag_error(&context->diags, nowhere, "the report and the output need different files");
    if (options->saved_plan)
        check_saved_plan(&written, options);
    return !context->diags.failed;
}
