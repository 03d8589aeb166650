#include "driver/build/cc/compilation.h"

#include "driver/build/cc/probe.h"
#include "driver/build/cc/versions.h"
#include "driver/build/quoting.h"
#include "driver/files/path.h"
#include "driver/files/tree.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const Span nowhere = {0};
static const char OPENACC_HEADER[] = "include/openacc.h";

typedef struct {
    Program *program;
    Arena *arena;
    const Compiler *compiler;
    const Invocation *invocation;
    const StringVec *given; /* the words that build the originals */
    Watch watch;
    Meaning meaning;
    VEC(BuildSource) sources;
    const char *folder; /* for temporary files; NULL until it is made */
    const char *input;  /* the copy of standard input, if that is a source */
} Compilation;

static const char *temporary(const Compilation *c, const char *name)
{
    return format_string(c->arena, "%s/%s", c->folder, name);
}

static const char *read_temporary(const Compilation *c, const char *name)
{
    Text text = text_new(c->arena);
    file_read(temporary(c, name), MAX_FILE_BYTES, &text);
    return text.bytes;
}

static bool is_standard_input(const Argument *source)
{
    return strcmp(source->name, "-") == 0;
}

static bool has_fate(const Compilation *c, Fate fate)
{
    FOR_EACH(const BuildSource, source, c->sources)
        if (source->fate == fate)
            return true;
    return false;
}

static bool prints_output(const Invocation *invocation)
{
    return invocation->output &&
           is_one_of(invocation->output, "- /dev/stdout /dev/fd/1 /proc/self/fd/1");
}

static bool is_special_file(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* Why the command cannot be run twice, or NULL. */
static const char *find_obstacle(const Compilation *c)
{
    if (!prints_output(c->invocation) && is_special_file(c->invocation->output))
        return "the output is no regular file";
    FOR_EACH(const Argument, input, c->invocation->arguments) {
        if (!is_input(input))
            continue;
        if (is_standard_input(input)
                ? input->role != ROLE_C_SOURCE
                : is_special_file(input->name) || is_one_of(input->name, "/dev/stdin /dev/fd/0"))
            return format_string(c->arena, "'%s' can be read only once", input->name);
    }
    return c->meaning.obstacle;
}

/* Gives an obstacle, or NULL. */
static const char *make_folder(Compilation *c)
{
    const char *chosen = getenv("TMPDIR"), *parent = chosen && *chosen ? chosen : "/tmp";
    char *folder =
        format_string(c->arena, "%s/c2omp-XXXXXX", path_absolute(c->arena, parent, true));
    c->folder = mkdtemp(folder);
    return c->folder ? NULL
                     : format_string(c->arena, "cannot make a folder in '%s': %s", parent,
                                     strerror(errno));
}

/* What came in a response file may be too long for a command line, so it leaves in one. */
static Ending run(Compilation *c, const StringVec *words, Streams streams, RunPurpose purpose)
{
    StringVec indirect = {0};
    if (c->invocation->has_response_file && words != c->given) {
        const Text text = response_file_text(c->arena, words);
        if (file_write(c->arena, temporary(c, "arguments"), &text) == 0)
            VEC_PUSH(c->arena, indirect, format_string(c->arena, "@%s", temporary(c, "arguments")));
    }
    return compiler_run(c->compiler, &c->watch, indirect.count ? &indirect : words, streams,
                        purpose);
}

/* Gives an obstacle, or NULL. */
static const char *ask_compiler(Compilation *c)
{
    const StringVec words = probe_words(c->arena, c->invocation);
    const Streams streams = {"/dev/null", temporary(c, "macros"), temporary(c, "messages")};
    const bool has_answered = has_succeeded(run(c, &words, streams, RUN_FOR_US));
    probe_read(c->arena, has_answered ? read_temporary(c, "macros") : "",
               read_temporary(c, "messages"), &c->meaning);
    return c->meaning.obstacle;
}

static int copy_stream(void *arena)
{
    Text text = text_new(arena);
    int error = file_read(NULL, MAX_TOTAL_BYTES, &text);
    if (error || (error = file_print(&text)))
        fprintf(stderr, "c2omp: error: cannot copy a stream: %s\n", strerror(error));
    return error ? STATUS_FAILURE : STATUS_SUCCESS;
}

/* NULL is a standard stream. A child does the waiting, so that an interruption can end it. */
static Ending copy(Compilation *c, const char *from, const char *to)
{
    return watch_run(&c->watch, (Streams){from, to, NULL}, copy_stream, c->arena);
}

static bool keep_input(Compilation *c)
{
    if (invocation_find(c->invocation, "-"))
        c->input = temporary(c, "input");
    return !c->input || has_succeeded(copy(c, NULL, c->input));
}

static void place_shadows(Compilation *c, int round)
{
    FOR_EACH(BuildSource, source, c->sources) {
        const char *root =
            format_string(c->arena, "%s/%d.%td", c->folder, round, source - c->sources.items);
        source->shadow = shadow_new(c->arena, root, source->argument->name);
    }
}

static size_t count_linked_files(const Invocation *invocation)
{
    if (invocation->stage != STAGE_LINK || invocation_find(invocation, "-shared -r -rdynamic"))
        return SIZE_MAX;
    size_t count = 0;
    FOR_EACH(const Argument, argument, invocation->arguments)
        count += is_input(argument) && !argument->value;
    return count;
}

/* Files that are linked at once are translated as one program, of which more can be proved. An
 * object file must not depend on another source: make would not know to rebuild it. */
static bool translate_sources(Compilation *c)
{
    const Attempt attempt = {c->program,
                             &c->meaning,
                             &c->watch,
                             count_linked_files(c->invocation),
                             c->input,
                             temporary(c, "messages"),
                             temporary(c, OPENACC_HEADER)};
    if (c->invocation->stage == STAGE_LINK && c->sources.count > 1) {
        place_shadows(c, 0);
        attempt_translation(&attempt, c->sources.items, c->sources.count);
        if (!has_fate(c, FATE_AS_IT_IS))
            return true;
    }
    place_shadows(c, 1);
    FOR_EACH(BuildSource, source, c->sources)
        if (!attempt_translation(&attempt, source, 1))
            return false;
    return true;
}

static Versions versions_of(const Compilation *c)
{
    const bool has_openacc = c->folder && file_identity(c->arena, temporary(c, OPENACC_HEADER));
    return (Versions){c->arena,
                      c->invocation,
                      c->sources.items,
                      c->sources.count,
                      .clang_version = clang_version(c->arena, &c->meaning),
                      .takes_over_openacc = (has_openacc || c->meaning.asks_for_openacc) &&
                                            !has_fate(c, FATE_AS_IT_IS) &&
                                            !invocation_has_role(c->invocation, ROLE_OTHER_SOURCE),
                      .openacc_folder = has_openacc ? temporary(c, "include") : NULL};
}

static Ending build_originals(Compilation *c, const char *out)
{
    const Versions versions = versions_of(c);
    const StringVec edited =
        versions.takes_over_openacc ? words_without_openacc(&versions) : (StringVec){0};
    return run(c, edited.count ? &edited : c->given, (Streams){c->input, out, NULL}, RUN_FOR_USER);
}

static Ending build_translations(Compilation *c, const char *out)
{
    const Versions versions = versions_of(c);
    const BuildSource *piped = translation_of(&versions, invocation_find(c->invocation, "-"));
    const StringVec words = words_for_translations(&versions);
    const Streams streams = {piped ? piped->shadow.path : c->input, out, temporary(c, "messages")};
    return run(c, &words, streams, RUN_FOR_US);
}

static void give_up(Compilation *c, Fate of_those, const char *reason)
{
    FOR_EACH(BuildSource, source, c->sources)
        if (source->fate == of_those) {
            source->fate = FATE_AS_IT_IS;
            source->reason = reason;
        }
}

static Ending build(Compilation *c)
{
    if (!has_fate(c, FATE_TRANSLATED))
        return build_originals(c, NULL);
    /* Standard output cannot be overwritten, so it gets only the version that is built last. */
    const bool prints = prints_output(c->invocation);
    Ending ending = build_originals(c, prints ? "/dev/null" : NULL);
    if (!has_succeeded(ending))
        return ending;
    ending = build_translations(c, temporary(c, "output"));
    if (has_succeeded(ending))
        return prints ? copy(c, temporary(c, "output"), NULL) : ending;
    give_up(c, FATE_TRANSLATED,
            format_string(c->arena, "the compiler fails on its translation: %s",
                          first_error(c->arena, read_temporary(c, "messages"))));
    return build_originals(c, prints ? NULL : "/dev/null"); /* the failure removed the output */
}

/* False after an error. */
static bool report_fates(const Compilation *c)
{
    static const char *const names[] = {[FATE_TRANSLATED] = "translated",
                                        [FATE_UNCHANGED] = "unchanged",
                                        [FATE_AS_IT_IS] = "as-it-is"};
    Diagnostics *diags = &c->program->context->diags;
    Text log = text_new(c->arena);
    FOR_EACH(const BuildSource, source, c->sources) {
        const char *path = is_standard_input(source->argument) ? "<stdin>" : source->argument->name;
        if (source->fate == FATE_AS_IT_IS)
            diag_warning(diags, nowhere, "'%s' is compiled as it is: %s", path, source->reason);
        text_format(&log, "%s\t", names[source->fate]);
        diag_add_printable(&log, path, strlen(path));
        text_format(&log, "\t%s\n", source->reason ? source->reason : "");
    }
    const char *path = c->program->options.log;
    const int error = path ? file_append(path, &log) : 0;
    if (error)
        diag_error(diags, nowhere, "cannot write '%s': %s", path, strerror(error));
    return !error;
}

static Ending translate_and_build(Compilation *c)
{
    const char *obstacle = find_obstacle(c);
    if (obstacle || (obstacle = make_folder(c)) || (obstacle = ask_compiler(c)))
        give_up(c, FATE_UNCHANGED, obstacle);
    else if (!keep_input(c))
        return (Ending){.status = STATUS_FAILURE};
    else if (!translate_sources(c))
        return (Ending){.status = STATUS_BAD_USAGE};
    const Ending ending = build(c);
    if (!has_succeeded(ending)) { /* the compiler has said what is wrong */
        text_truncate(&c->program->context->diags.text, 0);
        return ending;
    }
    return (Ending){.status = report_fates(c) ? STATUS_SUCCESS : STATUS_FAILURE};
}

int compile(Program *program, const Compiler *compiler, const Invocation *invocation,
            const StringVec *words)
{
    Arena *arena = program->context->arena;
    Compilation c = {program,
                     arena,
                     compiler,
                     invocation,
                     words,
                     .watch = watch_begin(),
                     .meaning = meaning_of(arena, invocation, NULL)};
    FOR_EACH(const Argument, argument, invocation->arguments)
        if (argument->role == ROLE_C_SOURCE)
            VEC_PUSH(arena, c.sources, (BuildSource){argument, .fate = FATE_UNCHANGED});
    const Ending ending = translate_and_build(&c);
    if (c.folder)
        tree_remove(c.folder);
    return watch_end(&c.watch, ending);
}
