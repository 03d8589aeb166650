#include "driver/build/cc/shadow.h"

#include "driver/files/output.h"
#include "driver/files/path.h"
#include "lexer/marks.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

static const char LEVEL[] = ".c2omp"; /* stands for each folder on the original's path */

/* It lies as deep as the original, so that no `../` leads out to other people's temporary files. */
Shadow shadow_new(Arena *arena, const char *root, const char *original)
{
    Text folder = text_new(arena);
    text_format(&folder, "%s/", root);
    const char *real = path_absolute(arena, path_folder(arena, original), true);
    for (size_t depth = count_occurrences(real, "/"); depth; depth--)
        text_format(&folder, "%s/", LEVEL);
    return (Shadow){original, root, folder.bytes,
                    format_string(arena, "%s%s", folder.bytes, path_base_name(original))};
}

static void add_file_name(Text *text, const char *path)
{
    text_add(text, " \"");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        text_format(text, *at < ' ' || strchr("\"\\?", *at) ? "\\%03o" : "%c", *at);
    text_add_char(text, '"');
}

/* The end of the #line by which the emitter goes on after this support code, or NULL. */
static const char *find_resumption(const char *support)
{
    const char *end = strstr(support, MARK_END);
    if (!end)
        return NULL;
    end += strlen(MARK_END);
    end += strspn(end, "\r\n");
    return starts_with(end, "#line ")
               ? end + strlen("#line ") + strspn(end + strlen("#line "), "0123456789")
               : NULL;
}

/* The emitter has kept the numbers of the lines. This adds the name of their file, and another for
 * the support code, so that no debugger or profiler shows the user's lines for that. */
static Text named_translation(Arena *arena, const Translation *file)
{
    const Source *source = file->source;
    Text plain = text_new(arena), named = text_new(arena);
    edits_apply(&plain, source, (Span){source->line_starts.items[0], source->base + source->size},
                &file->edits);
    text_add(&named, "#line 1");
    add_file_name(&named, source->path);
    text_add_char(&named, '\n');
    const char *at = plain.bytes;
    for (const char *begin, *end;
         (begin = strstr(at, MARK_BEGIN)) && (end = find_resumption(begin)); at = end) {
        text_add_bytes(&named, at, (size_t)(begin - at));
        text_add(&named, "#line 1 \"<c2omp>\"\n");
        text_add_bytes(&named, begin, (size_t)(end - begin));
        add_file_name(&named, source->path);
    }
    text_add_bytes(&named, at, plain.length - (size_t)(at - plain.bytes));
    return named;
}

/* Gives 0 or an errno value. Names that the shadow has already are left alone. */
static int link_neighbours(Arena *arena, const char *real, const char *shadow)
{
    DIR *folder = opendir(format_string(arena, "%s/", real));
    if (!folder)
        return errno;
    int error = 0;
    for (const struct dirent *entry; !error && (entry = readdir(folder));)
        if (symlink(format_string(arena, "%s/%s", real, entry->d_name),
                    format_string(arena, "%s%s", shadow, entry->d_name)) != 0 &&
            errno != EEXIST)
            error = errno;
    closedir(folder);
    return error;
}

bool shadow_cast(const Shadow *shadow, const Translation *file)
{
    Context *context = file->program->context;
    Arena *arena = context->arena;
    const Text text = named_translation(arena, file);
    if (!outputs_deliver(context, &(Outputs){&(Output){shadow->path, &text, true}, 1, 1}))
        return false;
    /* The folders above are needed only as far as some #include climbs. */
    const char *real = path_absolute(arena, path_folder(arena, shadow->original), true);
    const char *folder = shadow->folder;
    for (unsigned level = 0; level <= file->input->most_climbs; level++) {
        const int error = link_neighbours(arena, real, folder);
        if (error) {
            diag_error(&context->diags, (Span){0}, "cannot link to the files of '%s/': %s", real,
                       strerror(error));
            return false;
        }
        if (!*real)
            break;
        real = arena_string(arena, real, (size_t)(strrchr(real, '/') - real));
        folder = format_string(arena, "%s../", folder);
    }
    return true;
}

/* A name goes through one map only, so ours must do what the user's would have done. The last
 * that fits is taken. */
static const char *map_as_user(Arena *arena, const Invocation *invocation, const char *flag,
                               const char *path)
{
    const char *mapped = path;
    FOR_EACH(const Argument, argument, invocation->arguments) {
        if (!starts_with(argument->name, flag) &&
            !starts_with(argument->name, "-ffile-prefix-map="))
            continue;
        const char *old = strchr(argument->name, '=') + 1, *equals = strrchr(old, '=');
        if (equals && strncmp(path, old, (size_t)(equals - old)) == 0)
            mapped = format_string(arena, "%s%s", equals + 1, path + (equals - old));
    }
    return mapped;
}

static void add_maps(Arena *arena, const Invocation *invocation, const char *from, const char *to,
                     StringVec *words)
{
    static const char *const flags[] = {
        "-ffile-prefix-map=", "-fdebug-prefix-map=", "-fmacro-prefix-map="};
    /* Of two maps of one prefix, gcc takes the last and clang's __FILE__ the first. */
    const bool agree = strcmp(map_as_user(arena, invocation, flags[1], to),
                              map_as_user(arena, invocation, flags[2], to)) == 0;
    for (size_t i = agree ? 0 : 1; i < (agree ? 1 : COUNT_OF(flags)); i++)
        VEC_PUSH(arena, *words,
                 format_string(arena, "%s%s=%s", flags[i], from,
                               map_as_user(arena, invocation, flags[i ? i : 1], to)));
}

static bool maps_file_macro(const Invocation *invocation)
{
    FOR_EACH(const Argument, argument, invocation->arguments)
        if (starts_with(argument->name, "-ffile-") ||
            starts_with(argument->name, "-fmacro-prefix-map="))
            return true;
    return false;
}

void shadow_hide(Arena *arena, const Shadow *shadow, const Invocation *invocation,
                 int clang_version, StringVec *words)
{
    /* Beside `a.c`, gcc finds `a.h` and clang `./a.h`. */
    const char *folder = path_folder(arena, shadow->original);
    add_maps(arena, invocation, shadow->folder, clang_version && !*folder ? "./" : folder, words);
    add_maps(arena, invocation, shadow->path, shadow->original, words);
    /* From version 15, any map makes clang drop each `./` from __FILE__. */
    if (clang_version >= 15 && !maps_file_macro(invocation))
        VEC_PUSH(arena, *words, "-fno-file-reproducible");
}
