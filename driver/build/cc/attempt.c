#include "driver/build/cc/attempt.h"

#include "driver/files/output.h"
#include "driver/openacc.h"
#include "driver/translate.h"
#include "support/embedded.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Attempt *attempt;
    const BuildSource *sources;
    size_t count;
} Job;

static bool cast_shadows(const Job *job)
{
    Program *program = job->attempt->program;
    for (size_t i = 0; i < job->count; i++) {
        const Translation *file = &program->translations.items[i];
        if (file->input->has_missing_header) { /* the compiler may have found it */
            diag_error(&program->context->diags, (Span){0}, "c2omp does not find all its headers");
            return false;
        }
        if (is_changed(file) && !shadow_cast(&job->sources[i].shadow, file))
            return false;
    }
    if (!program_has_openacc(program))
        return true;
    Text header = text_new(program->context->arena);
    text_add(&header, embedded_text("lexer/include/openacc.h"));
    const Output output = {job->attempt->openacc_header, &header, true};
    return outputs_deliver(program->context, &(Outputs){(Output[]){output}, 1, 1});
}

static int translate_sources(void *closure)
{
    const Job *job = closure;
    const Meaning *meaning = job->attempt->meaning;
    Program *program = job->attempt->program;
    Context *context = program->context;
    Options *options = &program->options;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    text_truncate(&context->diags.text, 0);
    options->preprocess = meaning->preprocess;
    options->preprocess.keeps_line_numbers = true;
    options->trusts_types = meaning->trusts_types;
    options->signed_wraps = meaning->signed_wraps;
    options->forces_openacc = meaning->asks_for_openacc;
    program->has_unseen_files = job->count < job->attempt->linked_files;
    for (size_t i = 0; i < job->count; i++) {
        const char *path = job->sources[i].argument->name;
        VEC_PUSH(context->arena, options->inputs, strcmp(path, "-") == 0 ? NULL : path);
    }
    ExitStatus status = translate_in_memory(program);
    if (status == STATUS_SUCCESS && !cast_shadows(job))
        status = STATUS_FAILURE;
    if (status == STATUS_SUCCESS && options->explains)
        explain_translation(program);
    fputs(context->diags.text.bytes, stderr);
    return (int)status;
}

const char *first_error(Arena *arena, const char *messages)
{
    const char *word = strstr(messages, "error: "), *line = word ? word : messages;
    while (line > messages && line[-1] != '\n')
        line--;
    if (!word)
        return arena_string(arena, line, strcspn(line, "\n"));
    const char *rest = word + strlen("error: ");
    return format_string(arena, "%.*s%.*s", starts_with(line, "c2omp: ") ? 0 : (int)(word - line),
                         line, (int)strcspn(rest, "\n"), rest);
}

static const char *reason_for(Arena *arena, Ending ending, const Text *messages)
{
    if (ending.signal)
        return format_string(arena, "the translator died (%s)", strsignal(ending.signal));
    return messages->length ? first_error(arena, messages->bytes) : "the translator failed";
}

bool attempt_translation(const Attempt *attempt, BuildSource *sources, size_t count)
{
    Context *context = attempt->program->context;
    Arena *arena = context->arena;
    const Ending ending =
        watch_run(attempt->watch, (Streams){attempt->input, "/dev/null", attempt->messages},
                  translate_sources, &(Job){attempt, sources, count});
    Text messages = text_new(arena);
    file_read(attempt->messages, MAX_FILE_BYTES, &messages);
    /* Several files may also clash, as when one is given twice. */
    if (ending.status == STATUS_BAD_USAGE && count == 1) {
        diag_error(&context->diags, (Span){0}, "%s", first_error(arena, messages.bytes));
        return false;
    }
    if (has_succeeded(ending))
        text_add(&context->diags.text, messages.bytes);
    for (BuildSource *source = sources; source < sources + count; source++) {
        source->reason = has_succeeded(ending) ? NULL : reason_for(arena, ending, &messages);
        source->fate = source->reason                              ? FATE_AS_IT_IS
                       : file_identity(arena, source->shadow.path) ? FATE_TRANSLATED
                                                                   : FATE_UNCHANGED;
    }
    return true;
}
