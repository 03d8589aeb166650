#include "driver/build/meaning.h"

#include "driver/files/path.h"
#include "driver/options/compiler_flags.h"
#include "support/system/file.h"

#include <string.h>

/* A name that ends in = stands for all of its values. */
static const struct {
    const char *names, *effect;
} obstacles[] = {
    {"-mms-bitfields -funsigned-bitfields -fno-signed-bitfields -fsso-struct= -fms-extensions "
     "-fplan9-extensions -malign-double -mlong-double-64 -mlong-double-128 -mfpmath=387",
     "changes C's types"},
    {"-traditional -traditional-cpp -fpreprocessed -fdirectives-only -trigraphs -ftrigraphs "
     "-fexec-charset= -fwide-exec-charset= -finput-charset= -include-pch -ivfsoverlay",
     "changes how the source is read"},
    {"-ffreestanding -fno-hosted -nostdlib -nodefaultlibs -nolibc",
     "builds without the C library and OpenMP's"},
    {"-ftrapv", "would trap where a partial sum overflows"},
    {"-frounding-math -fsignaling-nans -ffp-model=strict",
     "allows a floating-point environment that threads would not share"},
};

/* gcc takes --name for -fname, and any start of a long option that no other has. */
static const char known_long_flags[] =
    "--std --std= --ansi --sysroot --sysroot= --target= --gcc-toolchain= --gcc-install-dir= "
    "--param --param= --specs --specs= --coverage --verbose --pipe --debug --optimize --optimize= "
    "--no-warnings --static --shared --pie --ld-path= --rtlib= --unwindlib= --offload-arch= "
    "--save-temps --start-no-unused-arguments --end-no-unused-arguments";

static bool is_listed(Arena *arena, const char *flag, const char *names)
{
    const char *equals = strchr(flag, '=');
    return is_one_of(flag, names) ||
           (equals && is_one_of(arena_string(arena, flag, (size_t)(equals + 1 - flag)), names));
}

/* Programs that replace the allocator ask for that much, and no proof looks into it. */
static bool disowns_library(const char *flag)
{
    return starts_with(flag, "-fno-builtin") &&
           !is_one_of(flag, "-fno-builtin-malloc -fno-builtin-calloc -fno-builtin-realloc "
                            "-fno-builtin-free");
}

static const char *effect_of(Arena *arena, const Argument *flag)
{
    const char *name = flag->name;
    if (compiler_flag_kind(name) == FLAG_CHANGES_TYPES)
        return "changes C's types";
    if (disowns_library(name))
        return "says that the C library's names may mean other functions";
    if (ends_with(name, "-charset=UTF-8") || ends_with(name, "-charset=utf-8"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(obstacles); i++)
        if (is_listed(arena, name, obstacles[i].names))
            return obstacles[i].effect;
    const bool is_strange = flag->carrier && strcmp(flag->carrier, "-Xclang") == 0;
    return is_strange || (starts_with(name, "--") && !is_listed(arena, name, known_long_flags))
               ? "has an effect that c2omp cannot tell"
               : NULL;
}

static const char *dialect_name(const Argument *flag)
{
    if (is_one_of(flag->name, "-ansi --ansi"))
        return "c89";
    if (starts_with(flag->name, "-std=") || starts_with(flag->name, "--std="))
        return strchr(flag->name, '=') + 1;
    return strcmp(flag->name, "--std") == 0 ? flag->value : NULL;
}

static void read_flag(Arena *arena, Meaning *meaning, const Argument *flag)
{
    const char *name = flag->name, *effect = effect_of(arena, flag), *dialect = dialect_name(flag);
    if (dialect && !dialect_from_name(dialect, &meaning->preprocess.dialect))
        effect = "names no dialect that c2omp reads";
    if (effect)
        meaning->obstacle = format_string(arena, "%s %s", name, effect);
    if (is_one_of(name, "-fstrict-aliasing -fno-strict-aliasing"))
        meaning->trusts_types = strcmp(name, "-fstrict-aliasing") == 0;
    meaning->asks_for_openacc |= strcmp(name, "-fopenacc") == 0;
    /* Compilers differ on which flags undo these, and to assume less is always safe. */
    meaning->signed_wraps |= is_one_of(name, "-fwrapv -fno-strict-overflow");
}

/* A file for -include is sought in the compiler's own folder, and then as any header is. */
static const char *forced_file(Arena *arena, const char *folder, const char *name)
{
    const char *path = path_within(arena, folder, name);
    return file_identity(arena, path) ? path : name;
}

static void read_macros(Arena *arena, PreprocessOptions *options, const Argument *flag,
                        const char *folder)
{
    if (strcmp(flag->name, "-include") == 0)
        VEC_PUSH(arena, options->forced_includes, forced_file(arena, folder, flag->value));
    else if (strcmp(flag->name, "-imacros") == 0)
        VEC_PUSH(arena, options->macro_files, forced_file(arena, folder, flag->value));
    else
        VEC_PUSH(arena, options->macros, (MacroOption){strcmp(flag->name, "-U") == 0, flag->value});
}

static StringVec *folders_for(PreprocessOptions *options, const char *flag)
{
    return strcmp(flag, "-I") == 0         ? &options->include_directories
           : strcmp(flag, "-iquote") == 0  ? &options->quote_directories
           : strcmp(flag, "-isystem") == 0 ? &options->system_directories
                                           : &options->late_directories;
}

Meaning meaning_of(Arena *arena, const Invocation *invocation, const char *folder)
{
    Meaning meaning = {.preprocess.dialect = {STANDARD_C17, true}, .trusts_types = true};
    FOR_EACH(const Argument, argument, invocation->arguments) {
        if (argument->role == ROLE_FLAG) {
            read_flag(arena, &meaning, argument);
        } else if (argument->role == ROLE_MACROS) {
            read_macros(arena, &meaning.preprocess, argument, folder);
        } else if (argument->role == ROLE_FOLDERS && strcmp(argument->value, "-") == 0) {
            meaning.obstacle = "-I- changes how headers are found";
        } else if (argument->role == ROLE_FOLDERS) {
            StringVec *folders = folders_for(&meaning.preprocess, argument->name);
            VEC_PUSH(arena, *folders, path_within(arena, folder, argument->value));
        }
    }
    return meaning;
}
