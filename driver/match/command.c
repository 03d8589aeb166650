#include "driver/match/command.h"

#include "driver/match/print/console.h"
#include "driver/match/print/listing.h"
#include "driver/match/rules.h"
#include "driver/match/scan.h"
#include "driver/match/testing/test.h"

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
    if (options->prints_json && product == PRODUCT_RULE_TESTS)
        return "--json and --test cannot be used together";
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

ExitStatus match_command(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const char *problem = usage_problem(options);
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

    Text list = text_new(context->arena);
    (options->prints_json ? list_rules_as_json : list_rules)(&list, &program->catalogue);
    return console_print(context, &list) ? STATUS_SUCCESS : STATUS_FAILURE;
}
