#include "driver/build/invocation.h"

#include "driver/build/quoting.h"
#include "driver/files/path.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <string.h>

enum { MAX_RESPONSE_FILES = 2000 }; /* as in gcc; one may name itself */

/* A flag whose value is the rest of the word or, if there is no rest, the next word. */
typedef struct {
    const char *name, *long_name;
    ArgumentRole role;
} ValuedFlag;

static const ValuedFlag valued_flags[] = {
    {"-x", "--language", ROLE_LANGUAGE},
    {"-o", "--output", ROLE_OUTPUT},
    {"-D", "--define-macro", ROLE_MACROS},
    {"-U", "--undefine-macro", ROLE_MACROS},
    {"-include", "--include", ROLE_MACROS},
    {"-imacros", "--imacros", ROLE_MACROS},
    {"-I", "--include-directory", ROLE_FOLDERS},
    {"-idirafter", "--include-directory-after", ROLE_FOLDERS},
    {"-iquote", NULL, ROLE_FOLDERS},
    {"-isystem", NULL, ROLE_FOLDERS},
    {"-MF", NULL, ROLE_DEPENDENCIES},
    {"-MT", NULL, ROLE_DEPENDENCIES},
    {"-MQ", NULL, ROLE_DEPENDENCIES},
    {"-MJ", NULL, ROLE_DEPENDENCIES},
    {"-l", NULL, ROLE_OTHER_INPUT},
};

/* Other flags that take the next word. */
static const char separate_flags[] =
    "-A -B -F -G -L -T -e -u -z -arch -aux-info -dumpbase -dumpbase-ext -dumpdir -framework "
    "-imultiarch -imultilib -include-pch -install_name -iprefix -isysroot -isystem-after "
    "-ivfsoverlay -iwithprefix -iwithprefixbefore -mllvm -resource-dir -rpath -specs -target "
    "-wrapper -Xanalyzer -Xassembler -Xclang -Xlinker -Xopenmp-target -Xpreprocessor --config "
    "--param --serialize-diagnostics --specs --std --sysroot";

static const char no_code_flags[] =
    "-E -M -MM -fsyntax-only -### --analyze --preprocess --dependencies --user-dependencies "
    "--version --help -dumpversion -dumpfullversion -dumpmachine -dumpspecs";

static const char other_source_suffixes[] =
    ".h .i .ii .cc .cp .cxx .cpp .CPP .c++ .C .hh .H .hp .hxx .hpp .m .mm .M .cu .f .for .F .f90 "
    ".f95 .f03 .f08 .F90 .F95 .F03 .F08";

typedef struct {
    Arena *arena;
    const char *folder;
    int response_files;
    StringVec words;
} Expansion;

/* A file that cannot be read is left for the compiler to complain of. */
static void expand(Expansion *expansion, const StringVec *words)
{
    Arena *arena = expansion->arena;
    FOR_EACH(const char *const, word, *words) {
        Text content = text_new(arena);
        if (**word != '@' || expansion->response_files == MAX_RESPONSE_FILES ||
            file_read(path_within(arena, expansion->folder, *word + 1), MAX_FILE_BYTES, &content)) {
            VEC_PUSH(arena, expansion->words, *word);
            continue;
        }
        expansion->response_files++;
        StringVec inner = {0};
        split_words(arena, content.bytes, QUOTED_FOR_COMPILER, &inner);
        expand(expansion, &inner);
    }
}

/* `*joined` is left alone unless the value is part of the word. */
static const ValuedFlag *find_valued_flag(const char *word, const char **joined)
{
    if (is_one_of(word, separate_flags))
        return NULL;
    for (const ValuedFlag *flag = valued_flags; flag < valued_flags + COUNT_OF(valued_flags);
         flag++) {
        const bool is_long = flag->long_name && starts_with(word, flag->long_name);
        const char *rest = is_long                         ? word + strlen(flag->long_name)
                           : starts_with(word, flag->name) ? word + strlen(flag->name)
                                                           : NULL;
        if (!rest || (is_long && *rest && (*rest != '=' || !rest[1])))
            continue;
        if (*rest)
            *joined = rest + is_long;
        return flag;
    }
    return NULL;
}

bool takes_next_word(const char *word)
{
    const char *joined = NULL;
    return is_one_of(word, separate_flags) || (find_valued_flag(word, &joined) && !joined);
}

static bool makes_no_code(const char *flag)
{
    return is_one_of(flag, no_code_flags) || starts_with(flag, "-print-") ||
           starts_with(flag, "--print-") || starts_with(flag, "--help=");
}

static ArgumentRole role_of_flag(const char *flag)
{
    if (makes_no_code(flag) || is_one_of(flag, "-c -S --compile --assemble"))
        return ROLE_STAGE;
    if (is_one_of(flag, "-MD -MMD -MP -MG -MV --write-dependencies --write-user-dependencies "
                        "--serialize-diagnostics"))
        return ROLE_DEPENDENCIES;
    const bool is_warning = starts_with(flag, "-W") && !(flag[2] && flag[3] == ',');
    return is_warning || is_one_of(flag, "-pedantic -pedantic-errors --pedantic --pedantic-errors")
               ? ROLE_WARNING
               : ROLE_FLAG;
}

static ArgumentRole role_of_input(const char *path, const char *language)
{
    if (strcmp(language, "none") != 0)
        return strcmp(language, "c") == 0           ? ROLE_C_SOURCE
               : starts_with(language, "assembler") ? ROLE_OTHER_INPUT
                                                    : ROLE_OTHER_SOURCE;
    const char *suffix = strrchr(path, '.');
    if (suffix && strcmp(suffix, ".c") == 0)
        return ROLE_C_SOURCE;
    /* `cc -E -` reads C. */
    return strcmp(path, "-") == 0 || (suffix && is_one_of(suffix, other_source_suffixes))
               ? ROLE_OTHER_SOURCE
               : ROLE_OTHER_INPUT;
}

/* Reads the flag at `*at`, and leaves that at its last word. */
static Argument read_flag(const StringVec *words, size_t *at, const char *carrier)
{
    const char *word = words->items[*at], *value = NULL;
    const ValuedFlag *flag = find_valued_flag(word, &value);
    /* Given straight to the preprocessor, these two take the name of their file. */
    if (takes_next_word(word) || (carrier && is_one_of(word, "-MD -MMD"))) {
        if (*at + 1 == words->count) /* the compiler will refuse it */
            return (Argument){ROLE_STAGE, word, NULL, carrier};
        value = words->items[++*at];
    }
    return flag ? (Argument){flag->role, flag->name, value, carrier}
                : (Argument){role_of_flag(word), word, value, carrier};
}

static void add_argument(Arena *arena, Invocation *invocation, Argument argument)
{
    VEC_PUSH(arena, invocation->arguments, argument);
    if (argument.role == ROLE_OUTPUT)
        invocation->output = argument.value;
    if (argument.role == ROLE_STAGE && invocation->stage != STAGE_NO_CODE)
        invocation->stage = makes_no_code(argument.name) || takes_next_word(argument.name)
                                ? STAGE_NO_CODE
                                : STAGE_COMPILE;
}

static void split_at_commas(Arena *arena, const char *list, StringVec *words)
{
    for (const char *rest = list; rest;) {
        const size_t length = strcspn(rest, ",");
        VEC_PUSH(arena, *words, arena_string(arena, rest, length));
        rest = rest[length] ? rest + length + 1 : NULL;
    }
}

static void add_carried(Arena *arena, Invocation *invocation, const StringVec *words,
                        const char *carrier)
{
    for (size_t at = 0; at < words->count; at++)
        add_argument(arena, invocation, read_flag(words, &at, carrier));
}

Invocation invocation_read(Arena *arena, const StringVec *words, const char *folder)
{
    Expansion expansion = {.arena = arena, .folder = folder};
    expand(&expansion, words);
    Invocation invocation = {.stage = STAGE_LINK, .has_response_file = expansion.response_files};
    StringVec for_preprocessor = {0}, for_clang = {0};
    const char *language = "none";
    for (size_t at = 0; at < expansion.words.count; at++) {
        const char *word = expansion.words.items[at];
        const Argument argument =
            word[0] == '-' && word[1]
                ? read_flag(&expansion.words, &at, NULL)
                : (Argument){.role = role_of_input(word, language), .name = word};
        if (argument.role == ROLE_LANGUAGE)
            language = argument.value;
        if (starts_with(word, "-Wp,"))
            split_at_commas(arena, word + strlen("-Wp,"), &for_preprocessor);
        else if (argument.value && strcmp(word, "-Xpreprocessor") == 0)
            VEC_PUSH(arena, for_preprocessor, argument.value);
        else if (argument.value && strcmp(word, "-Xclang") == 0)
            VEC_PUSH(arena, for_clang, argument.value);
        else
            add_argument(arena, &invocation, argument);
    }
    add_carried(arena, &invocation, &for_preprocessor, "-Xpreprocessor");
    add_carried(arena, &invocation, &for_clang, "-Xclang");
    return invocation;
}

bool invocation_has_role(const Invocation *invocation, ArgumentRole role)
{
    FOR_EACH(const Argument, argument, invocation->arguments)
        if (argument->role == role)
            return true;
    return false;
}

const Argument *invocation_find(const Invocation *invocation, const char *names)
{
    const Argument *last = NULL;
    FOR_EACH(const Argument, argument, invocation->arguments)
        if (is_one_of(argument->name, names))
            last = argument;
    return last;
}

void argument_spell(Arena *arena, const Argument *argument, StringVec *words)
{
    const char *const parts[] = {argument->name, argument->value};
    for (size_t i = 0; i < COUNT_OF(parts) && parts[i]; i++) {
        if (argument->carrier)
            VEC_PUSH(arena, *words, argument->carrier);
        VEC_PUSH(arena, *words, parts[i]);
    }
}
