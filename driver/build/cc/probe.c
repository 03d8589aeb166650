#include "driver/build/cc/probe.h"

#include "driver/files/path.h"
#include "support/embedded.h"

#include <stdlib.h>
#include <string.h>

/* The proofs use the types of the machine that c2omp was built for. */
static const char *const type_macros[] = {
    "__CHAR_BIT__",     "__CHAR_UNSIGNED__",    "__SIZEOF_SHORT__",       "__SIZEOF_INT__",
    "__SIZEOF_LONG__",  "__SIZEOF_LONG_LONG__", "__SIZEOF_POINTER__",     "__SIZEOF_WCHAR_T__",
    "__SIZEOF_FLOAT__", "__SIZEOF_DOUBLE__",    "__SIZEOF_LONG_DOUBLE__", "__LDBL_MANT_DIG__",
    "__BYTE_ORDER__"};

StringVec probe_words(Arena *arena, const Invocation *invocation)
{
    StringVec words = {0};
    static const char *const start[] = {"-fopenmp", "-w", "-E", "-dM",
                                        "-v",       "-x", "c",  "/dev/null"};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        VEC_PUSH(arena, words, start[i]);
    /* -D is left to our own preprocessor, which must know the user's macros from the compiler's. */
    FOR_EACH(const Argument, argument, invocation->arguments)
        if (argument->role == ROLE_FOLDERS ||
            (argument->role == ROLE_FLAG && strcmp(argument->name, "-fopenacc") != 0 &&
             !starts_with(argument->name, "-g") && !starts_with(argument->name, "-d")))
            argument_spell(arena, argument, &words);
    return words;
}

/* "" if it is not defined. */
static const char *macro_value(Arena *arena, const char *macros, const char *name)
{
    const char *start = format_string(arena, "#define %s ", name);
    const char *line = macros ? strstr(macros, start) : NULL;
    const char *value = line ? line + strlen(start) : "";
    return arena_string(arena, value, strcspn(value, "\r\n"));
}

static Dialect read_dialect(Arena *arena, const char *macros)
{
    const long date = strtol(macro_value(arena, macros, "__STDC_VERSION__"), NULL, 10);
    const Standard standard = date > 201710    ? STANDARD_C23
                              : date > 201112  ? STANDARD_C17
                              : date > 199901  ? STANDARD_C11
                              : date == 199901 ? STANDARD_C99
                                               : STANDARD_C89;
    return (Dialect){standard, !*macro_value(arena, macros, "__STRICT_ANSI__")};
}

/* The indented lines below the heading. False if there is no such heading. */
static bool read_folders(Arena *arena, const char *remarks, const char *heading, StringVec *folders)
{
    *folders = (StringVec){0};
    const char *line = strstr(remarks, heading);
    for (const char *at = line; at && (at = strchr(at, '\n')) && at[1] == ' ';) {
        at += strlen("\n ");
        VEC_PUSH(arena, *folders, arena_string(arena, at, strcspn(at, "\n")));
    }
    return line != NULL;
}

/* The real paths of the folders whose headers are the user's own. */
static StringVec users_folders(Arena *arena, const PreprocessOptions *options)
{
    StringVec folders = {0};
    FOR_EACH(const char *const, folder, options->include_directories)
        VEC_PUSH(arena, folders, path_absolute(arena, *folder, true));
    for (const char *rest = getenv("CPATH"); rest && *rest;) {
        const size_t length = strcspn(rest, ":");
        VEC_PUSH(arena, folders, path_absolute(arena, arena_string(arena, rest, length), true));
        rest += length + (rest[length] == ':');
    }
    return folders;
}

/* The compiler lists the user's folders first, but does not say where they end. */
static bool read_search_path(Arena *arena, const char *remarks, PreprocessOptions *options)
{
    const StringVec users = users_folders(arena, options);
    StringVec angled;
    if (!read_folders(arena, remarks,
                      "#include \"...\" search starts here:", &options->quote_directories) ||
        !read_folders(arena, remarks, "#include <...> search starts here:", &angled))
        return false;
    options->include_directories = options->system_directories = options->late_directories =
        (StringVec){0};
    FOR_EACH(const char *const, folder, angled) {
        const bool is_users = !options->system_directories.count &&
                              strings_contain(&users, path_absolute(arena, *folder, true));
        StringVec *folders =
            is_users ? &options->include_directories : &options->system_directories;
        VEC_PUSH(arena, *folders, *folder);
    }
    options->omits_host_directories = true;
    return true;
}

void probe_read(Arena *arena, const char *macros, const char *remarks, Meaning *meaning)
{
    if (!*macro_value(arena, macros, "__SIZEOF_INT__") ||
        !read_search_path(arena, remarks, &meaning->preprocess)) {
        meaning->obstacle = "the compiler does not list its macros and folders as gcc and clang do";
        return;
    }
    meaning->preprocess.compiler_macros = macros;
    meaning->preprocess.dialect = read_dialect(arena, macros);
    for (size_t i = 0; i < COUNT_OF(type_macros) && !meaning->obstacle; i++)
        if (strcmp(macro_value(arena, macros, type_macros[i]),
                   macro_value(arena, embedded_text("host/predefined.h"), type_macros[i])) != 0)
            meaning->obstacle = format_string(
                arena, "the compiler's types are not this machine's, as %s shows", type_macros[i]);
}

int clang_version(Arena *arena, const Meaning *meaning)
{
    const char *macros = meaning->preprocess.compiler_macros;
    return (int)strtol(macro_value(arena, macros, "__clang_major__"), NULL, 10);
}
