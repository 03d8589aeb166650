#include "driver/passes.h"

#include "ast/dump.h"
#include "driver/spelling.h"
#include "parser/parse.h"

#include <string.h>

/* Each pass takes only what it needs. These functions fetch that from the Translation. */

static void run_tokens(Translation *file)
{
    file->input = preprocess(file->program->context, file->source, &file->program->options.preprocess);
}

static void show_tokens(Text *out, const Translation *file)
{
    dump_tokens(out, file->program->context, file->input);
}

static void run_ast(Translation *file)
{
    file->unit = parse_unit(file->program->context, file->input);
}

static void show_ast(Text *out, const Translation *file)
{
    dump_ast(out, file->unit);
}

static void run_types(Translation *file)
{
    resolve(file->unit);
}

static void show_types(Text *out, const Translation *file)
{
    dump_types(out, file->unit);
}

static const Pass passes[] = {
    {"tokens", run_tokens, show_tokens, "read headers and expand macros"},
    {"ast", run_ast, show_ast, "parse the tokens into a tree"},
    {"types", run_types, show_types, "give names their symbols and expressions their types"},
};

const Pass *pass_named(Diagnostics *diags, const char *name)
{
    Suggestion suggestion = {.typed = name};
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if (strcmp(pass->name, name) == 0)
            return pass;
        suggestion_offer(&suggestion, pass->name);
    }
    if (suggestion.best)
        diag_error(diags, (Span){0}, "unknown pass '%s'; did you mean '%s'?", name,
                   suggestion.best);
    else
        diag_error(diags, (Span){0}, "unknown pass '%s'; --list-passes lists them", name);
    return NULL;
}

bool passes_run(Program *program, const Pass *last)
{
    for (const Pass *pass = passes; pass <= last; pass++)
        FOR_EACH(Translation, file, program->translations) {
            if (pass->run)
                pass->run(file);
            if (program->context->diags.failed)
                return false;
        }
    return true;
}

void passes_list(Text *out)
{
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++)
        text_format(out, "%-9s%s\n", pass->name, pass->summary);
}
