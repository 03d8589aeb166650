#include "driver/command.h"

#include "driver/build/cc/command.h"
#include "driver/calibrate/command.h"
#include "driver/match/command.h"
#include "driver/translate.h"
#include "driver/tune/command.h"
#include "driver/verify/command.h"
#include "lexer/foreign.h"
#include "support/algorithms/spelling.h"
#include "support/system/file.h"

#include <string.h>

static const Command commands[] = {
    {COMMAND_TRANSLATE, NULL, "c2omp",
     "Usage: c2omp [OPTION]... [FILE]\n"
     "  or:  c2omp [OPTION]... --out-dir DIR FILE...\n"
     "  or:  c2omp [OPTION]... -p compile_commands.json --in-place [FILE]...\n"
     "  or:  c2omp COMMAND ...\n"
     "Adds OpenMP to a serial C file, wherever that provably keeps its behaviour.\n"
     "With no FILE, or with -, reads standard input:  c2omp < in.c > out.c\n",
     "0 translated, even if nothing changed; 1 bad input; 2 bad usage.", translate, NULL},
    {COMMAND_MATCH, "match", "c2omp match",
     "Usage: c2omp match [-e PATTERN | --rules PATH]... [OPTION]... [FILE | FOLDER]...\n"
     "  or:  c2omp match --test [RULE-FILE | FOLDER]...\n"
     "Finds the C code that fits a pattern, or rules in Semgrep's format.\n"
     "Folders are searched for .c and .h files. With no FILE, or with -, reads standard input.\n",
     "0 searched; 1 bad input, a failed test, or a finding under --error; 2 bad usage.",
     match_command, "search, test and rewrite with rules"},
    {COMMAND_VERIFY, "verify", "c2omp verify",
     "Usage: c2omp verify [OPTION]... FILE... [--build CMD] [--run CMD]\n"
     "Builds the program and its translation in a scratch copy, compares what they do on several\n"
     "numbers of threads, and prints the speed-up. If they differ, it finds the loop at fault.\n",
     "0 they agree; 1 they do not, or bad input; 2 bad usage.", verify_command,
     "check a translation by running it"},
    {COMMAND_TUNE, "tune", "c2omp tune",
     "Usage: c2omp tune [OPTION]... FILE [--build CMD] [--run CMD]\n"
     "  or:  c2omp tune [OPTION]... --out-dir DIR FILE...\n"
     "Profiles the program, measures legal plans for its hot loops in a genetic search, and gives\n"
     "the fastest translation. Ctrl-C saves the best plan so far, and --plan goes on from there.\n",
     "0 translated; 1 bad input, or the default plan fails its check; 2 bad usage.", tune_command,
     "choose the plan by measurement"},
    {COMMAND_CALIBRATE, "calibrate", "c2omp calibrate",
     "Usage: c2omp calibrate [OPTION]... -o FILE\n"
     "Times generated kernels with $CC and $CFLAGS, learns a model for --model from them, and "
     "says\n"
     "how well it predicts. After Ctrl-C, or to add samples, run the same command again.\n",
     "0 the model is written; 1 a kernel fails, or bad input; 2 bad usage.", calibrate_command,
     "learn how long loops take on this machine"},
    {COMMAND_CC, "cc", "c2omp cc",
     "Usage: c2omp cc [OPTION]... [COMPILER-ARGUMENT]...\n"
     "Translates the C sources, and calls the real compiler with -fopenmp and the rest:\n"
     "  make CC=\"c2omp cc\"\n"
     "A source that c2omp cannot handle is compiled as it is, with a warning.\n"
     "These options may also be given in C2OMP_FLAGS.\n",
     "the compiler's; 2 bad usage; 127 no compiler.", cc_command,
     "stand in for the compiler in a build"},
};

Commands all_commands(void)
{
    return (Commands){commands, COUNT_OF(commands)};
}

const Command *command_suggest(const char *typed)
{
    Suggestion suggestion = {.typed = typed};
    const Command *best = NULL;
    for (const Command *command = commands + 1; command < commands + COUNT_OF(commands);
         command++) {
        suggestion_offer(&suggestion, command->word);
        best = suggestion.best == command->word ? command : best;
    }
    return best;
}

const Command *command_with_id(unsigned ids)
{
    const Command *command = commands;
    while (!(command->id & ids))
        command++;
    return command;
}

static bool is_text_file(const char *path)
{
    Arena arena = {0};
    Context *trial = context_new(&arena);
    const Source *source =
        file_identity(&arena, path) ? context_read(trial, path, (Span){0}) : NULL;
    const bool is_text = source && !refuse_unless_text(&trial->diags, source);
    arena_free(&arena);
    return is_text;
}

/* Is it good usage of the command, and more than a call for help? */
static bool asks_for_work(CommandId command, const char *const *words)
{
    Arena arena = {0};
    Options options;
    const bool is_good = options_parse(context_new(&arena), command, words, &options);
    arena_free(&arena);
    /* A search is unlikely to be meant by `c2omp match -o out.c`. */
    return is_good && options.product != PRODUCT_HELP &&
           !(command == COMMAND_MATCH && options.output);
}

/* `c2omp match -o out.c` translates the file `match`, if there is such a source file. */
static bool names_input(Context *context, const Command *command, const char *const *words)
{
    if (!asks_for_work(COMMAND_TRANSLATE, words) || !is_text_file(command->word))
        return false;
    if (asks_for_work(command->id, words + 1))
        diag_warning(&context->diags, (Span){0},
                     "translating the file '%s'; call it './%s' to be rid of this warning, or add "
                     "an option that only '%s' has",
                     command->word, command->word, command->title);
    return true;
}

/* `c2omp help tune` stands for `c2omp tune --help`. */
static const char *const *words_for_help(Arena *arena, const char *topic)
{
    const char **words = ARENA_ARRAY(arena, const char *, 3);
    words[0] = topic;
    words[topic != NULL] = "--help";
    return words;
}

const Command *command_choose(Context *context, const char *const **words)
{
    if (**words && strcmp(**words, "help") == 0 && !file_identity(context->arena, "help"))
        *words = words_for_help(context->arena, (*words)[1]);
    const char *first = **words;
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++)
        if (first && command->word && strcmp(first, command->word) == 0 &&
            !names_input(context, command, *words)) {
            ++*words;
            return command;
        }
    return command_with_id(COMMAND_TRANSLATE);
}
