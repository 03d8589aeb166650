/* main.c - Prepares the process, runs the command and prints its messages. */
#include "config.h"

#include "driver/files/output.h"
#include "driver/help/completion.h"
#include "driver/help/help.h"
#include "driver/help/manual.h"
#include "driver/passes.h"
#include "driver/stack.h"
#include "driver/terminal.h"

#include <signal.h>
#include <stdio.h>

/* A failed write must return, so that we can remove the temporary files. */
static void survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static ExitStatus run(Program *program)
{
    Context *context = program->context;
    Text text = text_new(context->arena);
    switch (program->options.product) {
    case PRODUCT_HELP:
        help_print(&text, command_with_id(program->options.command));
        break;
    case PRODUCT_MANUAL:
        manual_print(&text);
        break;
    case PRODUCT_COMPLETION:
        completion_print(&text);
        break;
    case PRODUCT_VERSION:
        text_add(&text, "c2omp " PACKAGE_VERSION "\n");
        break;
    case PRODUCT_PASS_LIST:
        passes_list(&text);
        break;
    default:
        return command_with_id(program->options.command)->run(program);
    }
    Outputs outputs = {0};
    VEC_PUSH(context->arena, outputs, (Output){.content = &text});
    return outputs_deliver(context, &outputs) ? STATUS_SUCCESS : STATUS_FAILURE;
}

int main(int argc, char **argv)
{
    const rlim_t stack_bytes = stack_prepare(argv);
    survive_failed_writes();

    Arena arena = {0};
    Program program = {.context = context_new(&arena),
                       .name = argc > 0 ? argv[0] : "c2omp",
                       .stack_bytes = stack_bytes};
    const char *const *words = (const char *const *)argv + (argc > 0);
    const Command *command = command_choose(program.context, &words);
    const ExitStatus status = options_parse(program.context, command->id, words, &program.options)
                                  ? run(&program)
                                  : STATUS_BAD_USAGE;

    print_messages(program.context, program.options.color);
    /* A lost warning is no failure, but the answers of --explain are an output. */
    const bool has_lost_answers = program.options.explains && ferror(stderr);
    arena_free(&arena);
    return status == STATUS_SUCCESS && has_lost_answers ? STATUS_FAILURE : (int)status;
}
