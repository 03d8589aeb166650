#include "driver/build/project.h"

#include "driver/build/database.h"
#include "driver/files/path.h"
#include "parser/parse.h"
#include "support/system/file.h"

#include <string.h>

static const Span nowhere = {0};

/* The flags of the command line come after the entry's own. */
static void add_flags(Arena *arena, PreprocessOptions *own, const Options *options)
{
    const PreprocessOptions *given = &options->preprocess;
    strings_add_all(arena, &own->quote_directories, &given->quote_directories);
    strings_add_all(arena, &own->include_directories, &given->include_directories);
    strings_add_all(arena, &own->system_directories, &given->system_directories);
    strings_add_all(arena, &own->forced_includes, &given->forced_includes);
    FOR_EACH(const MacroOption, macro, given->macros)
        VEC_PUSH(arena, own->macros, *macro);
    if (options->has_dialect)
        own->dialect = given->dialect;
}

/* The output is right for any setting of a switch or an integer, as analysis/settings.h explains.
 * System headers, whose switches start with an underscore, are not watched in that way. */
static bool is_free_to_vary(const MacroOption *macro)
{
    const char *value = macro->text + strcspn(macro->text, "=");
    return *macro->text != '_' &&
           (!*value || (value[1] && !value[1 + strspn(value + 1, "0123456789")]));
}

static PreprocessOptions with_switches_of(Arena *arena, const PreprocessOptions *model,
                                          const PreprocessOptions *options)
{
    PreprocessOptions mixed = *options;
    mixed.macros.items = NULL;
    mixed.macros.count = mixed.macros.capacity = 0;
    FOR_EACH(const MacroOption, macro, model->macros)
        if (is_free_to_vary(macro))
            VEC_PUSH(arena, mixed.macros, *macro);
    FOR_EACH(const MacroOption, macro, options->macros)
        if (!is_free_to_vary(macro))
            VEC_PUSH(arena, mixed.macros, *macro);
    return mixed;
}

static bool have_same_tokens(const Preprocessed *a, const Preprocessed *b)
{
    if (a->tokens.count != b->tokens.count || a->dialect.standard > b->dialect.standard)
        return false;
    for (size_t i = 0; i < a->tokens.count; i++)
        if (a->tokens.items[i].text != b->tokens.items[i].text)
            return false;
    return true;
}

static bool read_alike(const char *path, const PreprocessOptions *first,
                       const PreprocessOptions *second)
{
    Arena arena = {0};
    Context *context = context_new(&arena);
    const Source *source = context_read(context, path, nowhere);
    const Preprocessed *a = source ? preprocess(context, source, first) : NULL;
    const Preprocessed *b = a ? preprocess(context, source, second) : NULL;
    const bool are_alike = !a || (b && have_same_tokens(a, b)); /* an error is reported later */
    arena_free(&arena);
    return are_alike;
}

static bool can_be_parsed(const Entry *entry)
{
    Arena arena = {0};
    Context *context = context_new(&arena);
    const Source *source = context_read(context, entry->path, nowhere);
    Preprocessed *input = source ? preprocess(context, source, &entry->meaning.preprocess) : NULL;
    Unit *unit = input ? parse_unit(context, input) : NULL;
    if (unit && !context->diags.failed)
        resolve(unit);
    const bool is_parsed = !context->diags.failed;
    arena_free(&arena);
    return is_parsed;
}

/* A file that is compiled twice, as for a static and a shared library, gets one translation. */
static void merge(Arena *arena, Entry *first, const Entry *again)
{
    Meaning *meaning = &first->meaning;
    meaning->trusts_types &= again->meaning.trusts_types;
    meaning->signed_wraps |= again->meaning.signed_wraps;
    if (!meaning->obstacle)
        meaning->obstacle = again->meaning.obstacle;
    if (!meaning->obstacle && first->is_c != again->is_c)
        meaning->obstacle = "it is also compiled as another language";
    first->is_c |= again->is_c;
    PreprocessOptions *flags = &meaning->preprocess;
    if (meaning->obstacle || !first->is_c ||
        read_alike(first->path, flags, &again->meaning.preprocess))
        return;
    flags->has_several_builds = true;
    const PreprocessOptions other = with_switches_of(arena, flags, &again->meaning.preprocess);
    if (!read_alike(first->path, flags, &other))
        meaning->obstacle = "it is compiled twice, with flags that give it different code";
}

typedef VEC(Entry *) Files;

/* One entry for each C file that exists, in order, and also in `by_identity`. */
static Files list_files(Program *program, const Entries *entries, Map *by_identity)
{
    Context *context = program->context;
    Files all = {0}, files = {0};
    FOR_EACH(Entry, entry, *entries) {
        add_flags(context->arena, &entry->meaning.preprocess, &program->options);
        const Name *identity = path_identity(context, entry->path);
        Entry *first = identity ? map_get(by_identity, identity) : NULL;
        if (first) {
            merge(context->arena, first, entry);
            continue;
        }
        if (identity)
            map_set(context->arena, by_identity, identity, entry);
        VEC_PUSH(context->arena, all, entry);
    }
    FOR_EACH(Entry *const, file, all)
        if ((*file)->is_c && file_identity(context->arena, (*file)->path))
            VEC_PUSH(context->arena, files, *file);
        else if ((*file)->is_c)
            diag_warning(&context->diags, nowhere,
                         "'%s' does not exist; if the build makes it, build first", (*file)->path);
    program->has_unseen_files = files.count < all.count;
    return files;
}

/* A test may include the source whose static functions it calls. Were both translated, it would get
 * the support code twice. */
static bool includes_another(Context *outer, const Entry *file, const Map *by_identity)
{
    Arena arena = {0};
    Context *context = context_new(&arena);
    const Source *source = context_read(context, file->path, nowhere);
    const Preprocessed *input =
        source && (strstr(source->bytes, ".c\"") || strstr(source->bytes, ".c>"))
            ? preprocess(context, source, &file->meaning.preprocess)
            : NULL;
    bool includes = false;
    for (size_t i = 0; input && i < input->includes.count; i++) {
        const Name *identity = path_identity(outer, input->includes.items[i].header->path);
        const Entry *other = identity ? map_get(by_identity, identity) : NULL;
        includes |= other && other != file && other->is_c;
    }
    arena_free(&arena);
    return includes;
}

static void take_file(Program *program, const Entry *file, const char *path, bool is_wanted)
{
    Context *context = program->context;
    Options *options = &program->options;
    const Meaning *meaning = &file->meaning;
    const char *obstacle = meaning->obstacle;
    if (!obstacle && !is_wanted && !can_be_parsed(file))
        obstacle = "c2omp cannot parse it";
    if (obstacle) {
        diag_warning(&context->diags, nowhere, "'%s' is %s: %s", path,
                     is_wanted ? "left as it is" : "not read", obstacle);
        program->has_unseen_files = true;
        const Source *copy = is_wanted ? context_read(context, path, nowhere) : NULL;
        if (copy)
            VEC_PUSH(context->arena, program->copies, copy);
        return;
    }
    StringVec *list = is_wanted ? &options->inputs : &options->with_files;
    VEC_PUSH(context->arena, *list, path);
    map_set(context->arena, &program->flags_by_file, path_identity(context, path),
            &meaning->preprocess);
    /* A proof follows calls into other files, so it assumes only what all of them allow. */
    options->trusts_types &= meaning->trusts_types;
    options->signed_wraps |= meaning->signed_wraps;
    options->forces_openacc |= meaning->asks_for_openacc;
}

bool project_load(Program *program)
{
    Context *context = program->context;
    Options *options = &program->options;
    Entries entries = {0};
    if (!database_read(context, options->database, &entries))
        return false;
    Map by_identity = {0}, taken = {0};
    const Files files = list_files(program, &entries, &by_identity);
    FOR_EACH(Entry *const, file, files)
        if (options->inputs.count != 1 && includes_another(context, *file, &by_identity))
            (*file)->meaning.obstacle = "it includes a source that is also compiled alone";
    const StringVec named = options->inputs;
    options->inputs = (StringVec){0};
    FOR_EACH(const char *const, path, named) {
        const Name *identity = path_identity(context, *path);
        const Entry *file = identity ? map_get(&by_identity, identity) : NULL;
        if (!file || !file->is_c) {
            diag_error(&context->diags, nowhere, "'%s' has no entry that compiles '%s' as C",
                       options->database, *path);
            return false;
        }
        map_set(context->arena, &taken, file, file);
        take_file(program, file, *path, true);
    }
    FOR_EACH(Entry *const, file, files)
        if (!map_get(&taken, *file))
            take_file(program, *file, (*file)->path, !named.count);
    if (!options->inputs.count)
        diag_error(&context->diags, nowhere, "'%s' gives no C file that can be translated",
                   options->database);
    return !context->diags.failed;
}

const PreprocessOptions *flags_of_file(const Program *program, const char *path)
{
    const Name *identity =
        program->flags_by_file.count ? path_identity(program->context, path) : NULL;
    const PreprocessOptions *own = identity ? map_get(&program->flags_by_file, identity) : NULL;
    return own ? own : &program->options.preprocess;
}
