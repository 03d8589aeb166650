#include "analysis/assertions/side_file.h"

#include "support/algorithms/spelling.h"
#include "support/system/file.h"

#include <ctype.h>
#include <string.h>

static const char BLANKS[] = " \t";

/* Reading */

static bool is_identifier(const char *begin, const char *end)
{
    for (const char *at = begin; at < end; at++)
        if (!is_word_byte(*at))
            return false;
    return begin < end && !isdigit((unsigned char)*begin);
}

static bool consists_of(const char *text, const char *bytes)
{
    return *text && !text[strspn(text, bytes)];
}

/* What follows the last colon before `end`. */
static const char *last_part(const char *address, const char *end)
{
    while (end > address && end[-1] != ':')
        end--;
    return end;
}

/* Where the function, site id or line begins in an address; NULL if it is malformed. */
static const char *find_key(const char *address)
{
    const char *end = address + strlen(address), *last = last_part(address, end);
    if (is_identifier(last, end))
        return last;
    if (last == address || !consists_of(last, "0123456789."))
        return NULL;
    const char *before = last_part(address, last - 1);
    if (is_identifier(before, last - 1))
        return before;
    return consists_of(last, "0123456789") ? last : NULL;
}

static const char *beside(Arena *arena, const char *side_path, const char *path)
{
    const char *slash = *path == '/' ? NULL : strrchr(side_path, '/');
    return slash ? format_string(arena, "%.*s/%s", (int)(slash - side_path), side_path, path)
                 : path;
}

static void add_entry(SideFiles *side, SideEntry *entry)
{
    Arena *arena = side->context->arena;
    const Name *key = intern_string(&side->context->names, entry->key);
    SideEntry *previous = map_get(&side->last_with_key, key);
    if (previous)
        previous->same_key = entry;
    else
        map_set(arena, &side->first_with_key, key, entry);
    map_set(arena, &side->last_with_key, key, entry);
    VEC_PUSH(arena, side->entries, entry);
}

static void read_line(SideFiles *side, const Source *source, Span span)
{
    Arena *arena = side->context->arena;
    const char *line = arena_string(arena, source_bytes(source, span.begin), span_length(span));
    if (strlen(line) < span_length(span))
        diag_error(&side->context->diags, span, "this is not text: it holds a null byte");
    line += strspn(line, BLANKS);
    if (!*line || *line == '#')
        return;

    const bool is_quoted = *line == '"' && strchr(line + 1, '"');
    const size_t length = is_quoted ? strcspn(line + 1, "\"") : strcspn(line, BLANKS);
    const char *rest = line + length + (is_quoted ? 2 : 0);
    SideEntry *entry = ARENA_NEW(arena, SideEntry);
    entry->span = span;
    entry->address = arena_string(arena, line + is_quoted, length);
    entry->assertions = arena_string(arena, rest, strcspn(rest, "#"));
    entry->key = find_key(entry->address);
    if (!entry->key || !entry->assertions[strspn(entry->assertions, BLANKS)]) {
        diag_error(&side->context->diags, span,
                   "expected FUNCTION, FILE:LINE or a site id, and then assertions, as in "
                   "'step:2.1 independent'");
        return;
    }
    if (entry->key > entry->address) {
        entry->file =
            arena_string(arena, entry->address, (size_t)(entry->key - entry->address) - 1);
        entry->file_identity = file_identity(arena, beside(arena, source->path, entry->file));
    }
    add_entry(side, entry);
}

bool side_files_read(Context *context, const StringVec *paths, SideFiles *side)
{
    *side = (SideFiles){.context = context};
    FOR_EACH(const char *const, path, *paths) {
        const Source *source = context_read(context, *path, (Span){0});
        for (unsigned line = 1; source && line <= source->line_starts.count; line++)
            read_line(side, source, source_line(source, line));
    }
    return !context->diags.failed;
}

/* Matching */

static const char *identity_of(Arena *arena, const Source *source)
{
    const bool is_stdin = strcmp(source->path, "<stdin>") == 0;
    const char *identity = file_identity(arena, is_stdin ? "/dev/stdin" : source->path);
    return identity ? identity : source->path;
}

static bool names_file(Arena *arena, const SideEntry *entry, const Source *source)
{
    if (entry->file_identity)
        return strcmp(entry->file_identity, identity_of(arena, source)) == 0;
    return !entry->file || strcmp(source->path, entry->file) == 0 ||
           ends_with(source->path, format_string(arena, "/%s", entry->file));
}

/* A header has other positions in each file that includes it. */
static bool is_same_addressee(Context *context, Addressee a, Addressee b)
{
    if (strcmp(a.name, b.name) != 0 || !a.origin || !b.origin)
        return strcmp(a.name, b.name) == 0 && a.origin == b.origin;
    const Source *first = source_at(&context->sources, a.origin),
                 *second = source_at(&context->sources, b.origin);
    return a.origin - first->base == b.origin - second->base &&
           strcmp(identity_of(context->arena, first), identity_of(context->arena, second)) == 0;
}

static void record_match(Context *context, SideEntry *entry, Addressee addressee)
{
    if (!entry->match.name)
        entry->match = addressee;
    if (is_same_addressee(context, entry->match, addressee))
        return;
    diag_error(&context->diags, entry->span, "'%s' is ambiguous; write FILE:FUNCTION or FILE:SITE",
               entry->address);
    const Position one = entry->match.position, other = addressee.position;
    diag_note(&context->diags, (Span){one, one}, "it could be '%s'", entry->match.name);
    diag_note(&context->diags, (Span){other, other}, "or '%s'", addressee.name);
}

static void collect(SideFiles *side, const char *key, Addressee addressee, SideEntries *found)
{
    Context *context = side->context;
    SideEntry *entry = map_get(&side->first_with_key, intern_string(&context->names, key));
    for (; entry; entry = entry->same_key)
        if (names_file(context->arena, entry, source_at(&context->sources, addressee.position))) {
            record_match(context, entry, addressee);
            VEC_PUSH(context->arena, *found, entry);
        }
}

SideEntries side_entries_for(SideFiles *side, Addressee addressee)
{
    Context *context = side->context;
    SideEntries found = {0};
    if (!side->entries.count)
        return found;
    VEC_PUSH(context->arena, side->names_seen, addressee.name);
    collect(side, addressee.name, addressee, &found);
    if (addressee.owns_line) {
        const unsigned line = source_locate(&context->sources, addressee.position).line;
        collect(side, format_string(context->arena, "%u", line), addressee, &found);
    }
    return found;
}

bool side_entry_names_line(const SideEntry *entry)
{
    return isdigit((unsigned char)*entry->key);
}

static const char *advice_for(const SideFiles *side, const SideEntry *entry)
{
    Arena *arena = side->context->arena;
    bool has_file = false;
    FOR_EACH(Source *const, source, side->context->sources.files)
        has_file |= names_file(arena, entry, *source);
    if (!has_file)
        return format_string(arena, "this run does not read '%s'", entry->file);
    if (side_entry_names_line(entry))
        return "give the line of a loop's keyword or of a function's name";
    Suggestion suggestion = {.typed = entry->key};
    FOR_EACH(const char *const, name, side->names_seen)
        suggestion_offer(&suggestion, *name);
    if (suggestion.best && suggestion.distance == 0)
        return "it is in another file";
    return suggestion.best ? format_string(arena, "did you mean '%s'?", suggestion.best)
                           : "--dump=loops lists the site ids";
}

void side_files_check(const SideFiles *side)
{
    Diagnostics *diags = &side->context->diags;
    FOR_EACH(SideEntry *const, each, side->entries) {
        const SideEntry *entry = *each;
        if (entry->is_fulfilled || diags->failed)
            continue;
        if (entry->match.name)
            diag_error(diags, entry->span,
                       "'%s' is only declared there; all but 'pure' need its definition",
                       entry->match.name);
        else
            diag_error(diags, entry->span, "'%s' matches no loop or function; %s", entry->address,
                       advice_for(side, entry));
    }
}
