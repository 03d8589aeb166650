#include "lexer/directives/include.h"

#include "lexer/directives/reader.h"
#include "lexer/foreign.h"
#include "lexer/macros/expand.h"
#include "support/embedded.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <string.h>

enum {
    STEPS_PER_LOOKUP = 100, /* it may cost a system call */
    MAX_HEADER_NAME = 4096,
};

/* These folders are built in, and are known by their addresses. Only c2omp-static has files in the
 * second: the libc headers of the machine that it was built on. */
static const char stand_in_directory[] = "lexer/include";
static const char carried_directory[] = "host/headers";

/* What is known of one path. Misses are remembered too. */
typedef struct {
    const char *path;
    const Name *identity; /* NULL if there is no such file */
    const char *stand_in; /* its text, if it is built in */
    bool is_unreadable;
} Candidate;

typedef struct {
    Candidate *file; /* NULL if the search failed */
    size_t next_directory;
    bool is_system;
} Found;

static void add_directories(Preprocessor *pp, const StringVec *paths, bool is_system)
{
    for (size_t i = 0; i < paths->count; i++)
        VEC_PUSH(pp->arena, pp->directories, (Directory){paths->items[i], is_system});
}

static bool is_among(const char *path, const StringVec *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *other = paths->items[i];
        if (starts_with(path, other) && !path[strlen(other) + strspn(path + strlen(other), "/")])
            return true;
    }
    return false;
}

static bool has_libc_headers(Arena *arena, const StringVec *directories)
{
    FOR_EACH(const char *const, directory, *directories)
        if (file_identity(arena, format_string(arena, "%s/stdio.h", *directory)))
            return true;
    return false;
}

static StringVec system_directories(Arena *arena, const PreprocessOptions *options)
{
    StringVec paths = {0};
    strings_add_all(arena, &paths, &options->system_directories);
    const char *host =
        options->omits_host_directories ? NULL : embedded_text("host/include-path.txt");
    for (const char *line = host; line && *line;) {
        const size_t length = strcspn(line, "\n");
        if (length)
            VEC_PUSH(arena, paths, arena_string(arena, line, length));
        line += length + (line[length] == '\n');
    }
    /* All or none, since the headers of two versions of libc do not fit together. */
    if (!has_libc_headers(arena, &paths))
        VEC_PUSH(arena, paths, carried_directory);
    strings_add_all(arena, &paths, &options->late_directories);
    VEC_PUSH(arena, paths, stand_in_directory);
    return paths;
}

static Candidate *look_up(Preprocessor *pp, const char *directory, size_t directory_length,
                          const char *name)
{
    Text *text = &pp->scratch;
    text_truncate(text, 0);
    text_add_bytes(text, directory, directory_length);
    if (directory_length && directory[directory_length - 1] != '/')
        text_add_char(text, '/');
    text_add(text, name);
    pp->steps += STEPS_PER_LOOKUP + text->length;

    const bool is_stand_in = directory == stand_in_directory || directory == carried_directory;
    if (is_stand_in) /* not to be confused with a folder of the user's */
        text_add(text, " (built in)");
    const Name *path = intern(&pp->context->names, text->bytes, text->length);
    Candidate *candidate = name_table_get(&pp->files_by_path, path);
    if (!candidate) {
        candidate = ARENA_NEW(pp->arena, Candidate);
        candidate->path = path->text;
        if (is_stand_in) {
            candidate->stand_in = embedded_text(format_string(pp->arena, "%s/%s", directory, name));
            candidate->identity = candidate->stand_in ? path : NULL;
        } else {
            const char *identity = file_identity(pp->arena, path->text);
            candidate->identity = identity ? intern_string(&pp->context->names, identity) : NULL;
        }
        name_table_set(pp->arena, &pp->files_by_path, path, candidate);
    }
    return candidate->identity ? candidate : NULL;
}

void include_set_up(Preprocessor *pp, const PreprocessOptions *options)
{
    const StringVec system = system_directories(pp->arena, options);
    add_directories(pp, &options->quote_directories, false);
    pp->first_angle_directory = pp->directories.count;
    /* -I/usr/include neither moves that folder nor makes its headers the user's. */
    for (size_t i = 0; i < options->include_directories.count; i++)
        if (!is_among(options->include_directories.items[i], &system))
            VEC_PUSH(pp->arena, pp->directories,
                     (Directory){options->include_directories.items[i], false});
    add_directories(pp, &system, true);

    const Candidate *main_file = look_up(pp, "", 0, pp->out->source->path);
    if (main_file)
        name_table_set(pp->arena, &pp->files_by_identity, main_file->identity, pp->main_file);
}

static void note_climbs(Preprocessor *pp, const char *includer, const char *name)
{
    const unsigned climbs =
        (unsigned)(count_occurrences(includer, "../") + count_occurrences(name, "../"));
    if (climbs > pp->out->most_climbs)
        pp->out->most_climbs = climbs;
}

static Found search(Preprocessor *pp, HeaderName header, bool is_next)
{
    const Inclusion *includer = current_inclusion(pp);
    Found found = {.is_system = includer->origin == ORIGIN_SYSTEM};
    if (header.name[0] == '/') {
        found.file = look_up(pp, "", 0, header.name);
        return found;
    }
    size_t next = header.is_angled ? pp->first_angle_directory : 0;
    if (is_next && pp->inclusions.count > 1) {
        next = includer->next_directory;
    } else if (!header.is_angled) {
        const char *slash = strrchr(includer->path, '/');
        const size_t length = slash ? (size_t)(slash + 1 - includer->path) : 0;
        found.file = look_up(pp, includer->path, length, header.name);
        note_climbs(pp, includer->path, header.name);
    }
    /* The output gets our own routines, so no compiler's header describes them. */
    if (strcmp(header.name, "openacc.h") == 0)
        next = pp->directories.count - 1;
    for (; !found.file && next < pp->directories.count; next++) {
        const Directory *directory = &pp->directories.items[next];
        found.file = look_up(pp, directory->path, strlen(directory->path), header.name);
        found.is_system |= found.file && directory->is_system;
        found.next_directory = next + 1;
    }
    return found;
}

static const char *without_delimiters(Arena *arena, const Name *spelling)
{
    return arena_string(arena, spelling->text + 1, spelling->length - 2);
}

/* `<sys/types.h>` that came out of a macro is several tokens. */
static HeaderName join_angled_name(Arena *arena, TokenSlice tokens)
{
    Text name = text_new(arena);
    for (size_t at = 1; at < tokens.count && name.length <= MAX_HEADER_NAME; at++) {
        if (tokens.items[at].kind == TOKEN_GREATER)
            return (HeaderName){name.bytes, true, tokens_from(tokens, at + 1)};
        if (tokens.items[at].flags & TOKEN_FOLLOWS_SPACE)
            text_separate(&name, " ");
        text_add(&name, tokens.items[at].text->text);
    }
    return (HeaderName){0};
}

HeaderName read_header_name(Preprocessor *pp, TokenSlice operand, Span span, TokenVec *buffer)
{
    expand_list(pp, operand, buffer);
    const TokenSlice tokens = tokens_of(buffer);
    const TokenKind kind = token_kind_at(tokens, 0);
    HeaderName header = {0};
    if (kind == TOKEN_LESS)
        header = join_angled_name(pp->arena, tokens);
    else if (kind == TOKEN_HEADER_NAME ||
             (kind == TOKEN_STRING && tokens.items[0].text->text[0] == '"'))
        header = (HeaderName){without_delimiters(pp->arena, tokens.items[0].text),
                              kind != TOKEN_STRING, tokens_from(tokens, 1)};
    else if (kind == TOKEN_NAME && pp->out->has_missing_header) /* a macro of the missing header */
        header.name = tokens.items[0].text->text;

    if (!header.name || !*header.name)
        report_expected(pp, tokens, 0, "\"FILE\" or <FILE>", span);
    return has_failed(pp) ? (HeaderName){0} : header;
}

bool header_exists(Preprocessor *pp, TokenSlice operand, bool is_next, Span span)
{
    TokenVec buffer = take_buffer(pp);
    const HeaderName header = read_header_name(pp, operand, span, &buffer);
    recycle_buffer(pp, buffer);
    return header.name && search(pp, header, is_next).file;
}

const char *find_resource(Preprocessor *pp, HeaderName header)
{
    const Candidate *file = search(pp, header, false).file;
    return file && !file->stand_in ? file->path : NULL;
}

static SourceFile *load(Preprocessor *pp, Found found, Span blame)
{
    const Candidate *candidate = found.file;
    SourceFile *file = name_table_get(&pp->files_by_identity, candidate->identity);
    if (file)
        return file;
    Source *source = candidate->stand_in
                         ? source_add(&pp->context->sources, candidate->path, candidate->stand_in,
                                      strlen(candidate->stand_in))
                         : context_read(pp->context, candidate->path, blame);
    if (!source)
        return NULL;
    source->is_system = found.is_system;
    file = source_file_scan(&pp->scanner, source);
    name_table_set(pp->arena, &pp->files_by_identity, candidate->identity, file);
    return file && spend_steps(pp, file->tokens.count, blame) ? file : NULL;
}

static void report_missing(Preprocessor *pp, Directive *directive, HeaderName header)
{
    const Span span = directive->operands.items[0].span;
    if (refuse_cplusplus_header(pp->diags, header.name, span))
        return;
    if (current_inclusion(pp)->origin == ORIGIN_COMMAND_LINE)
        diag_error(pp->diags, (Span){0}, "cannot find '%s', given to -include", header.name);
    else if (!directive->has_warned)
        diag_warning(pp->diags, span,
                     "cannot find '%s'; code that needs it is left as it is (-I names a folder)",
                     header.name);
    directive->has_warned = pp->out->has_missing_header = true;
}

/* On standard input the main file has no identity but its bytes. */
static bool is_main_file(const Preprocessor *pp, const SourceFile *file)
{
    const Source *source = file->source, *main_source = pp->out->source;
    return source == main_source || (source->size == main_source->size &&
                                     memcmp(source->bytes, main_source->bytes, source->size) == 0);
}

static bool may_include(Preprocessor *pp, Span span)
{
    if (pp->in_arguments)
        diag_error(pp->diags, span, "#include inside the arguments of a macro");
    else if (pp->inclusions.count > MAX_INCLUDE_DEPTH)
        diag_error(pp->diags, span, "#include is nested beyond the limit of %d", MAX_INCLUDE_DEPTH);
    else if (++pp->include_count > MAX_INCLUDES)
        diag_error(pp->diags, span, "the unit passes the limit of %d inclusions", MAX_INCLUDES);
    return !has_failed(pp);
}

/* Which header `#include CONFIG` reads depends on all that CONFIG depends on. The variations from
 * `first` on are those of its name. */
static bool open_group_for_name(Preprocessor *pp, size_t first)
{
    if (first == pp->out->variations.count)
        return false;
    Conditional *conditional = new_conditional(pp, current_conditional(pp));
    for (size_t i = first; i < pp->out->variations.count; i++)
        add_conditional_influence(pp, conditional, pp->out->variations.items[i].conditional);
    VEC_PUSH(pp->arena, pp->groups, (Group){.conditional = conditional});
    return true;
}

static void record_include(Preprocessor *pp, const Directive *directive, HeaderName header,
                           Found found, const SourceFile *file)
{
    Include include = {directive->span,
                       header.name,
                       header.is_angled,
                       found.is_system,
                       .is_beside_includer = !found.next_directory && header.name[0] != '/',
                       .is_repeat =
                           file->was_read && (file->is_read_once || file->has_include_guard),
                       .depth = pp->inclusions.count,
                       .header = file->source};
    if (!found.is_system && !include.is_repeat)
        FOR_EACH(const Directive, each, file->directives)
            if (each->kind == DIRECTIVE_PRAGMA && token_is_word(each->operands, 0, "once"))
                include.pragma_once = each->span;
    VEC_PUSH(pp->arena, pp->out->includes, include);
}

void obey_include(Preprocessor *pp, Directive *directive)
{
    const size_t first_variation = pp->out->variations.count;
    TokenVec buffer = take_buffer(pp);
    const HeaderName header = read_header_name(pp, directive->operands, directive->span, &buffer);
    recycle_buffer(pp, buffer);
    if (!header.name || !may_include(pp, directive->span))
        return;
    const Found found = search(pp, header, strcmp(directive->word, "include_next") == 0);
    if (!found.file) {
        report_missing(pp, directive, header);
        return;
    }
    SourceFile *file = load(pp, found, directive->span);
    if (!file)
        return;
    file->is_read_once |= strcmp(directive->word, "import") == 0;
    if (current_inclusion(pp)->origin != ORIGIN_SYSTEM)
        record_include(pp, directive, header, found, file);
    if (file->was_read && file->is_read_once)
        return;
    if (!file->was_read || file == pp->main_file)
        pp->out->includes_itself |= is_main_file(pp, file);
    file->was_read = true;

    const bool has_own_group = open_group_for_name(pp, first_variation);
    reader_enter(pp, file, found.file->path, found.is_system ? ORIGIN_SYSTEM : ORIGIN_USER,
                 found.next_directory);
    current_inclusion(pp)->has_own_group = has_own_group;
}

SkippedHeader find_skipped_header(Preprocessor *pp, const Directive *directive)
{
    const TokenKind kind = token_kind_at(directive->operands, 0);
    if ((kind != TOKEN_HEADER_NAME && kind != TOKEN_STRING) ||
        pp->inclusions.count > MAX_INCLUDE_DEPTH)
        return (SkippedHeader){.is_unknown = true};
    const HeaderName header = {without_delimiters(pp->arena, directive->operands.items[0].text),
                               kind != TOKEN_STRING,
                               {0}};
    Found found = search(pp, header, false);
    if (!found.file || found.is_system || found.file->is_unreadable)
        return (SkippedHeader){.is_unknown = !found.file || !found.is_system};

    /* This build does not need the header, so what is wrong with it is no error. */
    const size_t reported = pp->diags->text.length;
    const bool had_failed = has_failed(pp);
    SourceFile *file = load(pp, found, directive->span);
    text_truncate(&pp->diags->text, reported);
    pp->diags->failed = had_failed;
    found.file->is_unreadable = !file;
    return (SkippedHeader){file, found.file->path, !file};
}
