#include "driver/build/cc/compiler.h"

#include "driver/build/quoting.h"
#include "support/system/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char CALLED[] = "C2OMP_CC_CALLED"; /* holds the identities of files */

typedef struct {
    Arena *arena;
    const char *called;
    bool has_passed_over;
} Search;

static bool is_usable(Search *search, const char *path)
{
    const char *identity = file_identity(search->arena, path);
    if (!identity || access(path, X_OK) != 0)
        return false;
    const bool leads_back = is_one_of(identity, search->called);
    search->has_passed_over |= leads_back;
    return !leads_back;
}

static const char *find_usable(Search *search, const char *name)
{
    if (strchr(name, '/'))
        return is_usable(search, name) ? name : NULL;
    const char *folders = getenv("PATH");
    for (const char *rest = folders ? folders : "/usr/bin:/bin"; rest;) {
        const int length = (int)strcspn(rest, ":");
        const char *path =
            format_string(search->arena, "%.*s/%s", length ? length : 1, length ? rest : ".", name);
        if (is_usable(search, path))
            return path;
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return NULL;
}

/* $CC is never asked: under `make CC="c2omp cc"` it names us. */
static StringVec chosen_words(Arena *arena, const Options *options)
{
    const char *chosen = options->compiler ? options->compiler : getenv("C2OMP_CC");
    StringVec words = {0};
    if (chosen && strchr(chosen, '/') && file_identity(arena, chosen))
        VEC_PUSH(arena, words, chosen); /* a path, though it may hold blanks */
    else if (chosen)
        split_words(arena, chosen, QUOTED_FOR_SHELL, &words);
    if (!words.count)
        VEC_PUSH(arena, words, "cc");
    return words;
}

bool compiler_find(const Program *program, Compiler *compiler)
{
    Arena *arena = program->context->arena;
    const char *called = getenv(CALLED), *self = file_identity(arena, "/proc/self/exe");
    Search search = {arena, called ? called : self ? self : "", false};
    const StringVec words = chosen_words(arena, &program->options);
    const char *path = find_usable(&search, words.items[0]);
    if (!path) {
        diag_error(&program->context->diags, (Span){0},
                   "the compiler '%s' %s; --cc or C2OMP_CC names the real one", words.items[0],
                   search.has_passed_over ? "leads back to c2omp" : "is not found");
        return false;
    }
    *compiler = (Compiler){arena, .is_nested = called != NULL, .stack_bytes = program->stack_bytes};
    VEC_PUSH(arena, compiler->command, path);
    for (size_t i = 1; i < words.count; i++) {
        StringVec *part =
            compiler->flags.count || *words.items[i] == '-' ? &compiler->flags : &compiler->command;
        VEC_PUSH(arena, *part, words.items[i]);
    }
    setenv(CALLED, format_string(arena, "%s %s", file_identity(arena, path), search.called), 1);
    return true;
}

/* Undoes what main() did to the process. */
static void restore_process(const Compiler *compiler)
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    struct rlimit stack;
    if (compiler->stack_bytes && getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = compiler->stack_bytes;
        setrlimit(RLIMIT_STACK, &stack);
    }
}

int compiler_become(const Compiler *compiler, const StringVec *words)
{
    StringVec all = {0};
    strings_add_all(compiler->arena, &all, &compiler->command);
    strings_add_all(compiler->arena, &all, words);
    VEC_PUSH(compiler->arena, all, NULL);
    restore_process(compiler);
    execvp(all.items[0], (char *const *)all.items);
    fprintf(stderr, "c2omp: error: cannot run '%s': %s\n", all.items[0], strerror(errno));
    return STATUS_CANNOT_RUN;
}

typedef struct {
    const Compiler *compiler;
    const StringVec *words;
    RunPurpose purpose;
} Run;

static int become(void *closure)
{
    const Run *run = closure;
    if (run->purpose == RUN_FOR_US) {
        setenv("LC_ALL", "C", 1);
        unsetenv("DEPENDENCIES_OUTPUT");
        unsetenv("SUNPRO_DEPENDENCIES");
    }
    return compiler_become(run->compiler, run->words);
}

Ending compiler_run(const Compiler *compiler, Watch *watch, const StringVec *words, Streams streams,
                    RunPurpose purpose)
{
    return watch_run(watch, streams, become, &(Run){compiler, words, purpose});
}
