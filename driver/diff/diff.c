#include "driver/diff/diff.h"

#include <assert.h>
#include <string.h>

enum { CONTEXT_LINES = 3 };

typedef VEC(Line) Lines;
typedef VEC(DiffRow) DiffRows;

static size_t line_length(const char *line, const char *end, LineEnds ends)
{
    for (const char *at = line; at < end; at++)
        if (*at == '\n' || (ends == ENDS_OF_C && *at == '\r' && at[1] != '\n'))
            return (size_t)(at + 1 - line);
    return (size_t)(end - line);
}

static Lines split_lines(Arena *arena, const char *bytes, size_t size, LineEnds ends)
{
    Lines lines = {0};
    for (const char *at = bytes, *end = bytes + size; at < end; at += VEC_LAST(lines).length)
        VEC_PUSH(arena, lines, (Line){at, line_length(at, end, ends), false});
    return lines;
}

/* Lines that no edit touches are shared, so only the stretches between them need a search. */
static void align_around_edits(const Source *source, const Edits *edits, Lines *old, Lines *new)
{
    size_t next_edit = 0, added = 0, removed = 0; /* the bytes of the edits before the next */
    size_t old_done = 0, new_done = 0;
    for (size_t i = 0; i < old->count; i++) {
        const size_t offset = (size_t)(old->items[i].bytes - source->bytes);
        const size_t begin = source->base + offset, end = begin + old->items[i].length;
        for (; next_edit < edits->count && edits->items[next_edit].span.end < begin; next_edit++) {
            added += edits->items[next_edit].length;
            removed += span_length(edits->items[next_edit].span);
        }
        if (next_edit < edits->count && edits->items[next_edit].span.begin <= end)
            continue;

        size_t twin = new_done;
        assert(twin < new->count);
        while (new->items[twin].bytes < new->items[0].bytes + (offset + added - removed))
            twin++;
        align_lines(old->items + old_done, i - old_done, new->items + new_done, twin - new_done);
        old->items[i].is_shared = new->items[twin].is_shared = true;
        old_done = i + 1;
        new_done = twin + 1;
    }
    if (old_done < old->count && new_done < new->count)
        align_lines(old->items + old_done, old->count - old_done, new->items + new_done,
                    new->count - new_done);
}

static DiffRows interleave(Arena *arena, const Lines *old, const Lines *new)
{
    DiffRows rows = {0};
    for (size_t i = 0, j = 0; i < old->count || j < new->count;) {
        const bool deletes = i < old->count && !old->items[i].is_shared;
        const bool inserts = !deletes && !new->items[j].is_shared;
        const DiffRow row = {deletes   ? '-'
                             : inserts ? '+'
                                       : ' ',
                             deletes ? &old->items[i] : &new->items[j], i, j};
        VEC_PUSH(arena, rows, row);
        i += !inserts;
        j += !deletes;
    }
    return rows;
}

static void add_file_name(Text *out, const char *marker, const char *path)
{
    Text escaped = text_new(out->arena);
    for (const char *at = path; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte < ' ' || byte == 0x7F)
            text_format(&escaped, "\\%03o", byte);
        else
            text_format(&escaped, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", byte);
    }
    const char *quote = strpbrk(escaped.bytes, " \\") ? "\"" : "";
    text_format(out, "%s %s%s%s\n", marker, quote, escaped.bytes, quote);
}

/* An empty range is named by the line before it. */
static void add_range(Text *out, char sign, size_t lines_before, size_t count)
{
    text_format(out, " %c%zu,%zu", sign, lines_before + (count > 0), count);
}

static void add_hunk(Text *out, const DiffRow *first, const DiffRow *last)
{
    text_add(out, "@@");
    add_range(out, '-', first->old_number,
              last->old_number + (last->sign != '+') - first->old_number);
    add_range(out, '+', first->new_number,
              last->new_number + (last->sign != '-') - first->new_number);
    text_add(out, " @@\n");
    for (const DiffRow *row = first; row <= last; row++) {
        text_add_char(out, row->sign);
        text_add_bytes(out, row->line->bytes, row->line->length);
        if (row->line->bytes[row->line->length - 1] != '\n')
            text_add(out, "\n\\ No newline at end of file\n");
    }
}

/* Changes whose context would touch belong to one hunk. */
static size_t last_change_of_hunk(const DiffRows *rows, size_t first_change)
{
    size_t last = first_change;
    for (size_t i = last + 1; i < rows->count && i - last - 1 <= (size_t)2 * CONTEXT_LINES; i++)
        if (rows->items[i].sign != ' ')
            last = i;
    return last;
}

Diff diff_compare(Arena *arena, const Source *source, const Edits *edits, LineEnds ends)
{
    Diff diff = {text_new(arena), .hunks = {0}};
    Text *edited = &diff.edited;
    edits_apply(edited, source, (Span){source->base, source->base + source->size}, edits);
    if (edited->length == source->size && memcmp(edited->bytes, source->bytes, source->size) == 0)
        return diff;
    Lines old = split_lines(arena, source->bytes, source->size, ends);
    Lines new = split_lines(arena, edited->bytes, edited->length, ends);
    align_around_edits(source, edits, &old, &new);
    const DiffRows rows = interleave(arena, &old, &new);
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.items[i].sign == ' ')
            continue;
        const size_t first = i > CONTEXT_LINES ? i - CONTEXT_LINES : 0;
        i = last_change_of_hunk(&rows, i);
        const size_t last = i + CONTEXT_LINES < rows.count ? i + CONTEXT_LINES : rows.count - 1;
        VEC_PUSH(arena, diff.hunks, (Hunk){&rows.items[first], &rows.items[last]});
    }
    return diff;
}

void diff_print(Text *out, const Source *source, const Edits *edits)
{
    const Diff diff = diff_compare(out->arena, source, edits, ENDS_OF_PATCH);
    if (!diff.hunks.count)
        return;
    add_file_name(out, "---", source->path);
    add_file_name(out, "+++", source->path);
    FOR_EACH(const Hunk, hunk, diff.hunks)
        add_hunk(out, hunk->first, hunk->last);
}
