#include "driver/match/rules.h"

#include "matcher/nest/nest_rule.h"

bool load_rules(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const bool has_own = options->patterns.count || options->rule_files.count;
    if ((!has_own || options->product == PRODUCT_RULE_LIST) &&
        !catalogue_add_builtin(context, &program->catalogue))
        return false;
    FOR_EACH(const char *const, path, options->rule_files)
        catalogue_add_path(context, *path, &program->catalogue);
    FOR_EACH(const PatternOption, given, options->patterns)
        catalogue_add_pattern(context, given->pattern, given->replacement, &program->catalogue);
    if (has_own && !program->catalogue.count)
        diag_error(&context->diags, (Span){0}, "--rules gave no rule for C");
    if (options->explains)
        explain_loose_rules(context, &program->catalogue);
    return !context->diags.failed;
}
