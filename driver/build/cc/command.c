#include "driver/build/cc/command.h"

#include "driver/build/cc/compilation.h"
#include "driver/build/quoting.h"
#include "driver/files/clashes.h"

#include <stdlib.h>
#include <string.h>

/* Those of the command line come later, and so win. */
static bool add_options_of_environment(Program *program)
{
    Context *context = program->context;
    const char *flags = getenv("C2OMP_FLAGS");
    if (!flags)
        return true;
    StringVec words = {0};
    const bool is_closed = split_words(context->arena, flags, QUOTED_FOR_SHELL, &words);
    const size_t count = words.count;
    VEC_PUSH(context->arena, words, NULL);
    Options alone;
    const DiagTopic outer = diag_begin_topic(&context->diags, "C2OMP_FLAGS");
    if (!is_closed)
        diag_error(&context->diags, (Span){0}, "a quote is not closed");
    else if (options_parse(context, COMMAND_CC, words.items, &alone) && alone.compiler_words.count)
        diag_error(&context->diags, (Span){0}, "'%s' is no option of 'c2omp cc'",
                   alone.compiler_words.items[0]);
    if (!diag_end_topic(&context->diags, outer))
        return false;
    words.count = count;
    for (const char *const *word = program->options.words; *word; word++)
        VEC_PUSH(context->arena, words, *word);
    VEC_PUSH(context->arena, words, NULL);
    return options_parse(context, COMMAND_CC, words.items, &program->options);
}

/* Where it is of no use, clang warns of it. */
static bool wants_openmp(const Invocation *invocation)
{
    if (invocation_find(invocation, "-ffreestanding -nostdlib -nodefaultlibs"))
        return false;
    return invocation_has_role(invocation, ROLE_C_SOURCE) ||
           invocation_has_role(invocation, ROLE_OTHER_SOURCE) ||
           (invocation->stage == STAGE_LINK && invocation_has_role(invocation, ROLE_OTHER_INPUT));
}

/* gcc's offload compilers refuse a link that asks for both. Its -fopenacc brings the library of
 * OpenMP, and serves the files that were compiled as they are; but not our regions for a device. */
static StringVec words_with_openmp(const Program *program, const Compiler *compiler,
                                   const Invocation *invocation, const StringVec *given)
{
    Arena *arena = program->context->arena;
    const bool must_choose = invocation->stage == STAGE_LINK &&
                             invocation_find(invocation, "-fopenacc") &&
                             !strstr(VEC_LAST(compiler->command), "clang");
    if (!wants_openmp(invocation) || (must_choose && !program->options.targets_device))
        return *given;
    StringVec words = {0};
    VEC_PUSH(arena, words, "-fopenmp");
    FOR_EACH(const char *const, word, *given)
        if (!must_choose || strcmp(*word, "-fopenacc") != 0)
            VEC_PUSH(arena, words, *word);
    return words;
}

/* A warning from us would change what some of autoconf's tests find. */
static bool is_probe(const Invocation *invocation)
{
    return invocation_find(invocation, "conftest.c ../conftest.c /dev/null") ||
           (invocation->output && strcmp(invocation->output, "/dev/null") == 0);
}

static bool wants_translation(const Invocation *invocation)
{
    const Argument *openmp = invocation_find(invocation, "-fopenmp -fno-openmp");
    return invocation->stage != STAGE_NO_CODE && invocation_has_role(invocation, ROLE_C_SOURCE) &&
           !is_probe(invocation) && !(openmp && strcmp(openmp->name, "-fno-openmp") == 0);
}

ExitStatus cc_command(Program *program)
{
    Arena *arena = program->context->arena;
    if (!add_options_of_environment(program) ||
        !spares_sources(program->context, "--log", program->options.log))
        return STATUS_BAD_USAGE;
    Compiler compiler;
    if (!compiler_find(program, &compiler))
        return (ExitStatus)STATUS_NOT_FOUND;
    StringVec given = compiler.flags;
    strings_add_all(arena, &given, &program->options.compiler_words);
    if (compiler.is_nested)
        return (ExitStatus)compiler_become(&compiler, &given);
    const Invocation invocation = invocation_read(arena, &given, NULL);
    const StringVec words = words_with_openmp(program, &compiler, &invocation, &given);
    return (ExitStatus)(wants_translation(&invocation)
                            ? compile(program, &compiler, &invocation, &words)
                            : compiler_become(&compiler, &words));
}
