#include "driver/match/command.h"

#include "driver/files/path.h"
#include "driver/match/print/console.h"
#include "driver/match/print/listing.h"
#include "driver/match/rules.h"
#include "driver/match/scan.h"
#include "driver/match/targets.h"
#include "driver/match/testing/test.h"
#include "support/system/file.h"

#include <string.h>

static bool reads_standard_input(const Options *options)
{
    FOR_EACH(const char *const, input, options->inputs)
        if (!*input)
            return true;
    return !options->inputs.count;
}

/* What is wrong with the options as a whole, or NULL. */
static const char *usage_problem(const Options *options)
{
    const Product product = options->product;
    const bool fixes_stream = product == PRODUCT_FIXES && reads_standard_input(options);
    if (options->prints_json && product == PRODUCT_DIFF)
        return "--json and --diff cannot be used together";
    if (options->kernels && product == PRODUCT_RULE_TESTS)
        return "--kernels and --test cannot be used together";
    if ((options->excluded.count || options->included.count) && product == PRODUCT_RULE_TESTS)
        return "--exclude and --include cannot be used with --test";
    if (fixes_stream && (options->prints_json || options->inputs.count > 1))
        return "--autofix prints standard input with its fixes, so it can print nothing else";
    if (product == PRODUCT_RULE_LIST && options->inputs.count)
        return "--list searches no file; --rules adds a rule file to the list";
    return NULL;
}

static bool is_among(Context *context, const Name *identity, const StringVec *paths)
{
    FOR_EACH(const char *const, path, *paths)
        if (path_identity(context, *path ? *path : "/dev/stdin") == identity)
            return true;
    return false;
}

/* Files are read one by one, so those in folders and those that are included are known only by
 * their endings. Only the fixed text of standard input may take the place of C. */
static bool would_overwrite(Context *context, const Options *options)
{
    const char *path = options->output;
    if (!path || !file_identity(context->arena, path))
        return false;
    const Name *identity = path_identity(context, path);
    const char *ending = strrchr(path_absolute(context->arena, path, true), '.');
    const bool writes_code = options->product == PRODUCT_FIXES && reads_standard_input(options);
    return is_among(context, identity, &options->rule_files) ||
           is_among(context, identity, &options->with_files) ||
           (ending && is_one_of(ending, RULE_EXTENSIONS)) ||
           (!writes_code &&
            ((ending && is_one_of(ending, C_EXTENSIONS)) ||
             is_among(context, identity, &options->inputs) ||
             (reads_standard_input(options) && identity == path_identity(context, "/dev/stdin"))));
}

ExitStatus match_command(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const char *problem = usage_problem(options);
    if (!problem && would_overwrite(context, options))
        problem =
            format_string(context->arena, "writing '%s' would overwrite a source or a rule file",
                          options->output);
    if (problem) {
        diag_error(&context->diags, (Span){0}, "%s", problem);
        return STATUS_BAD_USAGE;
    }
    if (options->product == PRODUCT_RULE_TESTS)
        return test_rules(program);

    if (!load_rules(program))
        return STATUS_FAILURE;
    if (options->kernels && !catalogue_restrict(context, &program->catalogue, options->kernels))
        return STATUS_BAD_USAGE;
    if (options->product != PRODUCT_RULE_LIST)
        return scan_files(program);

    Console console = console_new(context->arena, options);
    (options->prints_json ? list_rules_as_json : list_rules)(&console.out, &program->catalogue);
    return console_close(context, &console) ? STATUS_SUCCESS : STATUS_FAILURE;
}
