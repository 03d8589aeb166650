#include "driver/options/options.h"

#include "driver/build/invocation.h"
#include "driver/options/compiler_flags.h"
#include "driver/options/option_table.h"
#include "driver/report/report.h"
#include "support/algorithms/spelling.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Context *context;
    Arena *arena;
    Diagnostics *diags;
    Options *options;
    const char *const *rest; /* the words not yet read */
    const Option *product_option;
    const char *early_replacement; /* one that stands before the first -e */
} Reader;

static const Span nowhere = {0};

static const char *path_or_stream(const char *word)
{
    return strcmp(word, "-") == 0 ? NULL : word;
}

static void set_product(Reader *reader, const Option *option, Product product)
{
    if (reader->product_option && reader->product_option != option)
        diag_error(reader->diags, nowhere, "%s and %s cannot be used together",
                   reader->product_option->spelling, option->spelling);
    reader->product_option = option;
    reader->options->product = product;
}

static void set_report(Reader *reader, const char *path)
{
    if (reader->options->report_format != REPORT_NONE)
        diag_error(reader->diags, nowhere, "--report is given twice");
    reader->options->report = path_or_stream(path);
    reader->options->report_format = report_format_of(reader->context, path);
}

static const char *value_hint(const Reader *reader, OptionId id, const char *value)
{
    Suggestion suggestion = {.typed = value};
    suggestion_offer_each(reader->arena, &suggestion, option_words(reader->arena, id));
    return suggestion_hint(reader->arena, &suggestion);
}

/* Its place among the option's WORDS, which are in the order of their enum; 0 after an error. */
static int read_choice(Reader *reader, const Option *option, const char *value)
{
    const char *words = option_words(reader->arena, option->id);
    Text listed = text_new(reader->arena);
    for (int choice = 0; *words; choice++) {
        const size_t length = strcspn(words, " ");
        if (strlen(value) == length && starts_with(words, value))
            return choice;
        text_separate(&listed, words[length] ? ", " : " or ");
        text_add_bytes(&listed, words, length);
        words += length + (words[length] == ' ');
    }
    diag_error(reader->diags, nowhere, "%s takes %s, not '%s'%s", option->spelling, listed.bytes,
               value, value_hint(reader, option->id, value));
    return 0;
}

static void set_stream(Reader *reader, const char *word)
{
    enum { MOST_BLOCKS = 1000000 };
    const int64_t count = word[strspn(word, "0123456789")] ? 0 : strtoll(word, NULL, 10);
    reader->options->stream_blocks = strcmp(word, "off") == 0 ? STREAM_OFF
                                     : count                  ? count
                                                              : STREAM_AUTO;
    if (count ? count > MOST_BLOCKS : !is_one_of(word, "auto off"))
        diag_error(reader->diags, nowhere,
                   "--stream takes auto, off or a number of blocks from 1 to %d, not '%s'%s",
                   MOST_BLOCKS, word, value_hint(reader, OPTION_STREAM, word));
}

static int64_t read_count(Reader *reader, const char *option, const char *digits)
{
    errno = 0;
    const int64_t count = strtoll(digits, NULL, 10);
    if (errno || digits[strspn(digits, "0123456789")])
        diag_error(reader->diags, nowhere, "%s takes a whole number from 0 to 2^63 - 1, not '%s'",
                   option, digits);
    return count;
}

static void add_accepted_rules(Reader *reader, const char *ids)
{
    for (const char *rest = ids; rest;) {
        const size_t length = strcspn(rest, ",");
        VEC_PUSH(reader->arena, reader->options->accepted_rules,
                 arena_string(reader->arena, rest, length));
        rest = rest[length] ? rest + length + 1 : NULL;
    }
}

static void set_dialect(Reader *reader, const char *name)
{
    reader->options->has_dialect = true;
    if (!dialect_from_name(name, &reader->options->preprocess.dialect))
        diag_error(reader->diags, nowhere,
                   "unknown dialect '%s'; -std takes c89, c99, c11, c17, c23, or gnu89 to gnu23%s",
                   name, value_hint(reader, OPTION_STANDARD, name));
}

static void add_pattern(Reader *reader, const char *pattern)
{
    VEC_PUSH(reader->arena, reader->options->patterns,
             (PatternOption){pattern, reader->early_replacement});
    reader->early_replacement = NULL;
}

static void set_replacement(Reader *reader, const char *text)
{
    Options *options = reader->options;
    const char **replacement = options->patterns.count ? &VEC_LAST(options->patterns).replacement
                                                       : &reader->early_replacement;
    if (*replacement)
        diag_error(reader->diags, nowhere, "--replacement is given twice for one -e");
    *replacement = text;
}

static void apply_compiler_option(Reader *reader, const Option *option, const char *value)
{
    Options *options = reader->options;
    PreprocessOptions *preprocess = &options->preprocess;
    if (option->id == OPTION_STANDARD)
        keep_compiler_flag(reader->arena, &options->trial,
                           format_string(reader->arena, "-std=%s", value), NULL);
    else
        keep_compiler_flag(reader->arena, &options->trial, option->spelling, *value ? value : NULL);
    switch (option->id) {
    case OPTION_INCLUDE_DIRECTORY:
        VEC_PUSH(reader->arena, preprocess->include_directories, value);
        break;
    case OPTION_QUOTE_DIRECTORY:
        VEC_PUSH(reader->arena, preprocess->quote_directories, value);
        break;
    case OPTION_SYSTEM_DIRECTORY:
        VEC_PUSH(reader->arena, preprocess->system_directories, value);
        break;
    case OPTION_FORCED_INCLUDE:
        VEC_PUSH(reader->arena, preprocess->forced_includes, value);
        break;
    case OPTION_DEFINE:
    case OPTION_UNDEFINE:
        VEC_PUSH(reader->arena, preprocess->macros,
                 (MacroOption){option->id == OPTION_UNDEFINE, value});
        break;
    case OPTION_STANDARD:
        set_dialect(reader, value);
        break;
    case OPTION_ANSI:
        set_dialect(reader, "c89");
        break;
    case OPTION_NO_STRICT_ALIASING:
    case OPTION_STRICT_ALIASING:
        options->trusts_types = option->id == OPTION_STRICT_ALIASING;
        break;
    case OPTION_WRAPV:
    case OPTION_NO_STRICT_OVERFLOW:
    case OPTION_NO_WRAPV:
        options->signed_wraps = option->id != OPTION_NO_WRAPV;
        break;
    default:
        assert(!"an option of options.def has no case");
    }
}

static void apply_match_option(Reader *reader, const Option *option, const char *value)
{
    Options *options = reader->options;
    switch (option->id) {
    case OPTION_PATTERN:
        add_pattern(reader, value);
        break;
    case OPTION_REPLACEMENT:
        set_replacement(reader, value);
        break;
    case OPTION_LANGUAGE:
        if (!is_one_of(value, "c C"))
            diag_error(reader->diags, nowhere, "--lang takes only c, not '%s'", value);
        break;
    case OPTION_EXCLUDE:
        VEC_PUSH(reader->arena, options->excluded, value);
        break;
    case OPTION_INCLUDE:
        VEC_PUSH(reader->arena, options->included, value);
        break;
    case OPTION_JSON:
        options->prints_json = true;
        break;
    case OPTION_COLOR:
        options->color = (ColorChoice)read_choice(reader, option, value);
        break;
    case OPTION_ERROR:
        options->fails_on_findings = true;
        break;
    default:
        apply_compiler_option(reader, option, value);
        break;
    }
}

static void apply_translation_option(Reader *reader, const Option *option, const char *value)
{
    Options *options = reader->options;
    switch (option->id) {
    case OPTION_FP:
        options->floating_point = (FloatingPointMode)read_choice(reader, option, value);
        break;
    case OPTION_TARGET:
        options->targets_device = read_choice(reader, option, value) != 0;
        break;
    case OPTION_ACC_GANGS:
        options->spreads_gangs = read_choice(reader, option, value) != 0;
        break;
    case OPTION_OPENACC:
        options->forces_openacc = true;
        break;
    case OPTION_VARIANT:
        options->variant = (DeviceVariant)(VARIANT_COMBINED + read_choice(reader, option, value));
        break;
    case OPTION_STREAM:
        set_stream(reader, value);
        break;
    case OPTION_KEEP_DATA:
        options->moves_each_time = read_choice(reader, option, value) != 0;
        break;
    case OPTION_MIN_WORK:
        options->min_work = read_count(reader, "--min-work", value);
        options->has_min_work = true;
        break;
    case OPTION_RESTRUCTURE:
        options->moves = value;
        break;
    case OPTION_FORCE_RESTRUCTURE:
        options->restructuring_seed = read_count(reader, "--force-restructure", value);
        options->forces_restructuring = true;
        break;
    case OPTION_MACHINE:
        options->machine_file = value;
        break;
    case OPTION_MODEL:
        options->model_file = value;
        break;
    case OPTION_PLAN:
        options->plan = value;
        break;
    case OPTION_SAVE_PLAN:
        options->saved_plan = value;
        break;
    case OPTION_KERNELS:
        options->kernels = value;
        break;
    case OPTION_KERNEL_HEADER:
        options->kernel_header = value;
        break;
    case OPTION_BLAS:
        options->calls_blas = true;
        break;
    case OPTION_ASSERTIONS:
        VEC_PUSH(reader->arena, options->assertion_files, value);
        break;
    case OPTION_ACCEPT:
        add_accepted_rules(reader, value);
        break;
    case OPTION_ASK:
        options->asks = true;
        break;
    case OPTION_RULES:
        VEC_PUSH(reader->arena, options->rule_files, value);
        break;
    default:
        if (!apply_trial_option(reader->context, &options->trial, option->id, option->spelling,
                                value))
            apply_match_option(reader, option, value);
        break;
    }
}

static void apply(Reader *reader, const Option *option, const char *value)
{
    Options *options = reader->options;
    switch (option->id) {
    case OPTION_DIFF:
        set_product(reader, option, PRODUCT_DIFF);
        break;
    case OPTION_PRETTY:
        set_product(reader, option, PRODUCT_PRETTY);
        break;
    case OPTION_PREPROCESS:
        set_product(reader, option, PRODUCT_PREPROCESSED);
        break;
    case OPTION_DUMP:
        set_product(reader, option, PRODUCT_DUMP);
        options->dumped_pass = value;
        break;
    case OPTION_LIST_PASSES:
        set_product(reader, option, PRODUCT_PASS_LIST);
        break;
    case OPTION_MANUAL:
        set_product(reader, option, PRODUCT_MANUAL);
        break;
    case OPTION_COMPLETION:
        set_product(reader, option, PRODUCT_COMPLETION);
        break;
    case OPTION_AUTOFIX:
        set_product(reader, option, PRODUCT_FIXES);
        break;
    case OPTION_TEST:
        set_product(reader, option, PRODUCT_RULE_TESTS);
        break;
    case OPTION_LIST:
        set_product(reader, option, PRODUCT_RULE_LIST);
        break;
    case OPTION_HELP:
        options->product = PRODUCT_HELP;
        break;
    case OPTION_VERSION:
        options->product = PRODUCT_VERSION;
        break;
    case OPTION_OUTPUT:
        options->output = path_or_stream(value);
        break;
    case OPTION_OUT_DIR:
        options->out_dir = value;
        break;
    case OPTION_IN_PLACE:
        options->is_in_place = true;
        break;
    case OPTION_DATABASE:
        options->database = value;
        break;
    case OPTION_COMPILER:
        options->compiler = value;
        break;
    case OPTION_LOG:
        options->log = value;
        break;
    case OPTION_WITH:
        VEC_PUSH(reader->arena, options->with_files, value);
        break;
    case OPTION_EXPLAIN:
        options->explains = true;
        break;
    case OPTION_REPORT:
        set_report(reader, value);
        break;
    default:
        apply_translation_option(reader, option, value);
        break;
    }
}

static const char *next_word(Reader *reader)
{
    return *reader->rest ? *reader->rest++ : "";
}

static void read_option(Reader *reader, const Option *option, const char *word)
{
    const char *value = word + strlen(option->spelling);
    if (option->form == NO_VALUE && *value) {
        diag_error(reader->diags, nowhere, "%s takes no value", option->spelling);
        return;
    }
    const bool may_be_empty =
        option->form == NO_VALUE || (option->form == TEXT_VALUE && (*value || *reader->rest));
    if (option->form != NO_VALUE && !*value)
        value = next_word(reader);
    else if (option->form == EQUALS_VALUE || option->form == TEXT_VALUE)
        value++;
    if (!*value && !may_be_empty)
        diag_error(reader->diags, nowhere, "%s needs a value: %s", option->spelling,
                   option->value_name);
    else
        apply(reader, option, value);
}

static void refuse_option(Reader *reader, const char *word)
{
    const CommandId command = reader->options->command;
    const char *typed = arena_string(reader->arena, word, strcspn(word, "="));
    const char *meant = option_suggest(command, typed);
    const Command *owner = option_owner(word);
    const Command *undashed = command_suggest(word + strspn(word, "-"));
    if (owner && owner->id != command)
        diag_error(reader->diags, nowhere, "'%s' is an option of '%s', not of '%s'", typed,
                   owner->title, command_with_id(command)->title);
    else if (!meant && undashed && command == COMMAND_TRANSLATE)
        diag_error(reader->diags, nowhere, "unknown option '%s'; did you mean '%s'?", word,
                   undashed->title);
    else if (meant)
        diag_error(reader->diags, nowhere, "unknown option '%s'; did you mean '%s'?", word, meant);
    else
        diag_error(reader->diags, nowhere, "unknown option '%s'; --help lists the options", word);
}

static void read_compiler_flag(Reader *reader, const char *word)
{
    /* -fp=exact lacks a dash. To ignore it like other -f flags would change the user's results. */
    const bool lacks_dash =
        option_find(reader->options->command, format_string(reader->arena, "-%s", word)) != NULL;
    switch (lacks_dash ? FLAG_UNKNOWN : compiler_flag_kind(word)) {
    case FLAG_UNKNOWN:
        refuse_option(reader, word);
        break;
    case FLAG_HARMLESS:
        keep_compiler_flag(reader->arena, &reader->options->trial, word, NULL);
        break;
    case FLAG_HARMLESS_WITH_VALUE:
        keep_compiler_flag(reader->arena, &reader->options->trial, word, next_word(reader));
        break;
    case FLAG_CHANGES_TYPES:
        diag_error(reader->diags, nowhere,
                   "%s changes C's types, and c2omp knows only those of this machine", word);
        break;
    }
}

static void read_input(Reader *reader, const char *word)
{
    VEC_PUSH(reader->arena, reader->options->inputs, path_or_stream(word));
}

/* `c2omp verfy in.c` goes on to hear of a missing file, or of one too many, with the exit status
 * that those have. */
static void read_operand(Reader *reader, const char *word)
{
    const bool may_be_command = reader->options->command == COMMAND_TRANSLATE &&
                                !strpbrk(word, "./") && access(word, F_OK) != 0;
    const Command *meant = may_be_command ? command_suggest(word) : NULL;
    if (meant && strcmp(meant->word, word) == 0)
        diag_warning(reader->diags, nowhere, "the command '%s' must be the first word", word);
    else if (meant)
        diag_warning(reader->diags, nowhere, "there is no command or file '%s'; did you mean '%s'?",
                     word, meant->word);
    read_input(reader, word);
}

/* Compilers have a --help too, and clang a --target. */
static bool is_for_compiler(const Reader *reader, const Option *option, const char *word)
{
    if (reader->options->command != COMMAND_CC)
        return false;
    if (option && option->id == OPTION_HELP)
        return *reader->rest || reader->options->compiler_words.count || strchr(word, '=');
    if (option && option->id == OPTION_TARGET && strchr(word, '='))
        return !is_one_of(strchr(word, '=') + 1, "cpu gpu");
    return !option;
}

static void pass_on(Reader *reader, const char *word)
{
    VEC_PUSH(reader->arena, reader->options->compiler_words, word);
    if (*reader->rest && takes_next_word(word))
        VEC_PUSH(reader->arena, reader->options->compiler_words, next_word(reader));
}

static void read_word(Reader *reader, const char *word)
{
    const Option *option = option_find(reader->options->command, word);
    if (is_for_compiler(reader, option, word))
        pass_on(reader, word);
    else if (option)
        read_option(reader, option, word);
    else if (strcmp(word, "--") == 0)
        while (*reader->rest)
            read_input(reader, next_word(reader));
    else if (word[0] == '-' && word[1] != '\0')
        read_compiler_flag(reader, word);
    else
        read_operand(reader, word);
}

/* What is wrong with the files that were named, or NULL. */
static const char *problem_with_files(const Options *options)
{
    const bool has_several = options->inputs.count != 1; /* -p alone means all of its files */
    const bool writes_each = options->out_dir || options->is_in_place;
    if (options->command != COMMAND_TRANSLATE && !options->inputs.items[0])
        return "the program must be given by the names of its files, since it is to be built";
    if (options->command != COMMAND_TRANSLATE && options->asks)
        return "--ask would ask again for each trial; use --accept";
    FOR_EACH(const char *const, input, options->inputs)
        if (!*input && (has_several || writes_each || options->database))
            return has_several || options->database
                       ? "standard input cannot be one of several files"
                   : options->out_dir ? "--out-dir needs the names of the files to translate"
                                      : "--in-place needs the names of the files to translate";
    if (options->is_in_place && (options->out_dir || options->output))
        return "--in-place cannot be used with -o or --out-dir";
    if (options->out_dir && options->output)
        return "-o and --out-dir cannot be used together";
    if (options->kernel_header && !path_or_stream(options->kernel_header))
        return "--kernel-header needs a file for the output to include";
    if (options->saved_plan && !path_or_stream(options->saved_plan))
        return "--save-plan needs a file; standard output is for the translation";
    if (has_several && options->product == PRODUCT_TRANSLATION && !writes_each &&
        options->command != COMMAND_VERIFY)
        return "c2omp prints one file at a time; several need --out-dir or --in-place";
    if (has_several &&
        (options->product == PRODUCT_PREPROCESSED || options->product == PRODUCT_PRETTY))
        return "-E and --pretty take one file at a time";
    return NULL;
}

static void settle_files(Reader *reader)
{
    Options *options = reader->options;
    if (!options->inputs.count && !options->database)
        read_input(reader, "-");
    /* So that adding --diff to a command shows what it would do. */
    if (options->product != PRODUCT_TRANSLATION)
        options->out_dir = options->kernel_header = NULL;
    options->is_in_place &= options->product == PRODUCT_TRANSLATION;
    const char *problem = problem_with_files(options);
    if (problem)
        diag_error(reader->diags, nowhere, "%s", problem);
}

bool options_parse(Context *context, CommandId command, const char *const *words, Options *options)
{
    *options = (Options){.command = command,
                         .preprocess.dialect = {STANDARD_C17, true},
                         .trusts_types = true,
                         .words = words,
                         .trial = default_trial_options};
    Reader reader = {.context = context,
                     .arena = context->arena,
                     .diags = &context->diags,
                     .options = options,
                     .rest = words};
    while (*reader.rest && options->product != PRODUCT_HELP && options->product != PRODUCT_VERSION)
        read_word(&reader, next_word(&reader));
    if (reader.early_replacement)
        diag_error(reader.diags, nowhere, "--replacement needs a pattern from -e");
    const bool only_informs =
        options->product == PRODUCT_HELP || options->product == PRODUCT_VERSION;
    if (command == COMMAND_CC && options->asks)
        diag_error(reader.diags, nowhere, "--ask would stop the build for each file; use --accept");
    if (command == COMMAND_TRANSLATE ||
        (command & (COMMAND_VERIFY | COMMAND_TUNE) && !only_informs && !options->trial.job))
        settle_files(&reader);
    return !context->diags.failed;
}
