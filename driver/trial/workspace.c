#include "driver/trial/workspace.h"

#include "driver/files/mirror.h"
#include "driver/files/output.h"
#include "driver/files/path.h"
#include "driver/files/tree.h"
#include "driver/trial/process.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const Span nowhere = {0};

/* Any higher, and clang's vectors hide races from the detector. */
static const char SANITIZING_FLAGS[] = "-O1 -g -fopenmp -fsanitize=thread";

/* A build that ignored our flags would pass every comparison, and prove nothing. */
static const char *const last_lines[] = {
    [BUILD_SERIAL] = "",
    [BUILD_OPENMP] = "\n\n#ifndef _OPENMP\n#error \"c2omp: the --build command must give the "
                     "compiler -fopenmp\"\n#endif\n",
    [BUILD_SANITIZED] = "\n\n#ifndef __clang__\n#error \"c2omp: for --races, the --build command "
                        "must call cc, gcc, clang or $CC\"\n#endif\n",
};

static const char *current_folder(Arena *arena)
{
    return format_string(arena, "%s/", path_absolute(arena, ".", true));
}

static bool holds_the_inputs(const Workspace *workspace)
{
    const Program *program = workspace->program;
    Arena *arena = program->context->arena;
    const StringVec copies = mirror_paths(arena, workspace->snapshot, &program->options.inputs);
    for (size_t i = 0; i < copies.count; i++) {
        const Source *source = program->translations.items[i].source;
        Text copy = text_new(arena);
        if (file_read(copies.items[i], MAX_FILE_BYTES, &copy) || copy.length != source->size ||
            memcmp(copy.bytes, source->bytes, copy.length) != 0) {
            diag_error(&program->context->diags, nowhere,
                       "--build runs in a copy of the current folder, which must hold every FILE");
            return false;
        }
    }
    return true;
}

/* A program that misses its data may just say so and end, and then every translation agrees. The
 * names of sources come from __FILE__. */
static void warn_of_data_files(const Program *program)
{
    Arena *arena = program->context->arena;
    FOR_EACH(const Translation, file, program->translations)
        FOR_EACH(const Token, token, file->unit->input->tokens) {
            if (token->kind != TOKEN_STRING || *token->text->text != '"')
                continue;
            const char *name = arena_string(arena, token->text->text + 1, token->text->length - 2);
            if (*name == '/' || ends_with(name, ".c") || ends_with(name, ".h") ||
                !file_identity(arena, name))
                continue;
            diag_warning(&program->context->diags, token->span,
                         "the program runs in an empty folder; if it reads this file, give "
                         "--run ./a.out, which runs it in a copy of this one");
            return;
        }
}

bool workspace_open(Workspace *workspace, const Program *program)
{
    Context *context = program->context;
    const TrialOptions *options = &program->options.trial;
    *workspace = (Workspace){.program = program};
    const char *temporary = getenv("TMPDIR");
    const char *place = options->scratch          ? options->scratch
                        : temporary && *temporary ? temporary
                                                  : "/tmp";
    char *root = format_string(context->arena, "%s/c2omp-XXXXXX",
                               path_absolute(context->arena, place, true));
    workspace->root = mkdtemp(root);
    if (!workspace->root) {
        diag_error(&context->diags, nowhere, "cannot make a scratch folder in '%s': %s", place,
                   strerror(errno));
        return false;
    }
    if (!options->build && !options->run) {
        warn_of_data_files(program);
        return true;
    }
    workspace->snapshot = format_string(context->arena, "%s/snapshot", root);
    return tree_copy(context, ".", workspace->snapshot, root) &&
           (!options->build || holds_the_inputs(workspace));
}

/* All have names of one length, since a program may print its own path. */
static const char *next_name(Workspace *workspace)
{
    return format_string(workspace->program->context->arena, "%s/%06d", workspace->root,
                         ++workspace->folder_count);
}

const char *workspace_new_folder(Workspace *workspace)
{
    const char *folder = next_name(workspace);
    if (mkdir(folder, 0700) == 0)
        return folder;
    diag_error(&workspace->program->context->diags, nowhere, "cannot make '%s': %s", folder,
               strerror(errno));
    return NULL;
}

static void add_words(Text *out, const StringVec *words)
{
    FOR_EACH(const char *const, word, *words)
        text_format(out, " %s", shell_word(out->arena, *word));
}

/* It runs in the user's folder, where relative paths in the flags have their meaning, and writes
 * only to ours. */
static const char *usual_build(const Workspace *workspace, const Variant *variant,
                               const StringVec *paths)
{
    const Program *program = workspace->program;
    const TrialOptions *options = &program->options.trial;
    Arena *arena = program->context->arena;
    const bool is_sanitized = variant->kind == BUILD_SANITIZED;
    Text compiler = text_new(arena), command = text_new(arena), objects = text_new(arena);
    text_format(&compiler, "%s ${CFLAGS:--O2}",
                is_sanitized ? shell_word(arena, workspace->sanitizing_clang) : "${CC:-cc}");
    add_words(&compiler, &options->compiler_flags);
    text_format(&compiler, " -Wno-error %s",
                is_sanitized                    ? SANITIZING_FLAGS
                : variant->kind == BUILD_OPENMP ? "-fopenmp"
                                                : "");
    text_format(&command, "cd %s", shell_word(arena, current_folder(arena)));
    for (size_t i = 0; i < program->translations.count; i++) {
        const char *original =
            path_absolute(arena, program->translations.items[i].source->path, false);
        const char *home =
            arena_string(arena, original, (size_t)(strrchr(original, '/') - original) + 1);
        const char *object =
            shell_word(arena, format_string(arena, "%s/c2omp-%zu.o", variant->folder, i));
        text_format(&command, " && %s -iquote %s -c -x c %s -o %s", compiler.bytes,
                    shell_word(arena, home),
                    shell_word(arena, i < paths->count ? paths->items[i] : original), object);
        text_format(&objects, " %s", object);
    }
    add_words(&objects, &options->linker_flags);
    text_format(&command, " && %s%s -lm -o %s", compiler.bytes, objects.bytes,
                shell_word(arena, format_string(arena, "%s/a.out", variant->folder)));
    return command.bytes;
}

/* So that a Makefile need not be edited, the usual compilers are found through scripts that add our
 * flags. Each first takes its own folder off PATH, lest a wrapper such as ccache find it again. */
static const char *users_build(Workspace *workspace, const Variant *variant)
{
    static const char *const compilers[] = {"cc", "gcc", "clang"};
    Context *context = workspace->program->context;
    Arena *arena = context->arena;
    const char *build = workspace->program->options.trial.build;
    if (variant->kind == BUILD_SERIAL)
        return build;
    const bool is_sanitized = variant->kind == BUILD_SANITIZED;
    const char *folder =
        format_string(arena, "%s/%s", workspace->root, is_sanitized ? "sanitizing" : "openmp");
    const bool is_new = mkdir(folder, 0700) == 0;
    for (size_t i = 0; is_new && i < COUNT_OF(compilers); i++) {
        const char *path = format_string(arena, "%s/%s", folder, compilers[i]);
        const char *real =
            is_sanitized ? workspace->sanitizing_clang : find_program(arena, compilers[i]);
        if (!real)
            continue;
        Text script = text_new(arena);
        text_format(&script, "#!/bin/sh\nPATH=${C2OMP_PATH:-$PATH}\nexec %s \"$@\" %s\n",
                    shell_word(arena, real), is_sanitized ? SANITIZING_FLAGS : "-fopenmp");
        if (!outputs_deliver(context, &(Outputs){&(Output){path, &script, false}, 1, 1}))
            return NULL;
        chmod(path, 0700);
    }
    return format_string(arena, "export C2OMP_PATH=\"$PATH\" PATH=%s:\"$PATH\"%s\n%s",
                         shell_word(arena, folder), is_sanitized ? " CC=cc" : "", build);
}

const char *workspace_lay_out(Workspace *workspace, Variant *variant)
{
    const Program *program = workspace->program;
    Context *context = program->context;
    variant->folder = workspace->snapshot ? next_name(workspace) : workspace_new_folder(workspace);
    if (!variant->folder ||
        (workspace->snapshot && !tree_copy(context, workspace->snapshot, variant->folder, NULL)))
        return NULL;
    const StringVec paths = mirror_paths(context->arena, variant->folder, &program->options.inputs);
    Arena scratch = {0};
    Outputs outputs = {0};
    Text *texts = ARENA_ARRAY(&scratch, Text, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        texts[i] = text_new(&scratch);
        text_add_bytes(&texts[i], variant->texts[i].bytes, variant->texts[i].length);
        text_add(&texts[i], last_lines[variant->kind]);
        VEC_PUSH(&scratch, outputs, (Output){paths.items[i], &texts[i], true});
    }
    const bool is_written = outputs_deliver(context, &outputs);
    arena_free(&scratch);
    if (!is_written)
        return NULL;
    return program->options.trial.build ? users_build(workspace, variant)
                                        : usual_build(workspace, variant, &paths);
}

void workspace_discard(Variant *variant)
{
    if (variant->folder)
        tree_remove(variant->folder);
    variant->folder = NULL;
}

void workspace_close(const Workspace *workspace)
{
    if (workspace->root)
        tree_remove(workspace->root);
}
