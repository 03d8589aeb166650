#include "driver/report/html/changes.h"

#include "driver/diff/diff.h"
#include "driver/openacc.h"

/* Of a longer run of new or old lines, such as a kernel, only the start is unfolded. */
enum { MAX_UNFOLDED_LINES = 80, LINES_BEFORE_FOLD = 8 };

typedef struct {
    Text *out;
    Sheet *sheet;
    Code before, after;
} Spread;

typedef enum { COLUMN_BEFORE, COLUMN_AFTER } Column;

static void add_row(const Spread *spread, const DiffRow *row, Column column)
{
    Text *out = spread->out;
    const size_t number = (column == COLUMN_BEFORE ? row->old_number : row->new_number) + 1;
    Text attributes = text_new(out->arena);
    if (column == COLUMN_BEFORE) {
        spread->sheet->lines[number].is_among_changes = true;
        text_format(&attributes, "id=\"b%zu-%zu\" ", spread->sheet->number, number);
    }
    text_format(&attributes, "data-n=\"%zu\"", number);
    code_add_line(out, row->sign == '-' ? &spread->before : &spread->after, row->line->bytes,
                  row->line->length, attributes.bytes);
}

/* Gives the first row that has another sign, or `end`. */
static const DiffRow *add_column(const Spread *spread, const DiffRow *first, const DiffRow *end,
                                 char sign, Column column)
{
    Text *out = spread->out;
    const DiffRow *next = first;
    while (next < end && next->sign == sign)
        next++;
    const bool folds = next - first > MAX_UNFOLDED_LINES;
    text_format(out, "<div class=\"code %s\">",
                sign == '-'               ? "removed"
                : sign == '+'             ? "added"
                : column == COLUMN_BEFORE ? "same"
                                          : "again");
    for (const DiffRow *row = first; row < next; row++) {
        if (folds && row - first == LINES_BEFORE_FOLD)
            text_format(out, "<details class=\"fold\"><summary>%td more lines</summary>\n",
                        next - row);
        add_row(spread, row, column);
    }
    text_add(out, folds ? "</details></div>" : "</div>");
    return next;
}

static void add_hunk(const Spread *spread, const Hunk *hunk)
{
    Text *out = spread->out;
    const size_t line = hunk->first->old_number + 1;
    text_format(out, "<h4><a href=\"#f%zu-%zu\">From line %zu</a></h4>\n", spread->sheet->number,
                line, line);
    for (const DiffRow *row = hunk->first, *end = hunk->last + 1; row < end;) {
        text_add(out, "<div class=\"pair\">");
        if (row->sign == ' ') { /* one at a time, as the two columns wrap differently */
            add_column(spread, row, row + 1, ' ', COLUMN_BEFORE);
            row = add_column(spread, row, row + 1, ' ', COLUMN_AFTER);
        } else {
            row = add_column(spread, row, end, '-', COLUMN_BEFORE);
            row = add_column(spread, row, end, '+', COLUMN_AFTER);
        }
        text_add(out, "</div>\n");
    }
}

void add_changes(Text *out, Sheet *sheet)
{
    Arena *arena = out->arena;
    const Edits edits = file_edits(sheet->file);
    const Diff diff = diff_compare(arena, sheet->source, &edits, ENDS_OF_C);
    if (!diff.hunks.count)
        return;
    Spread spread = {out, sheet, sheet->code,
                     code_new(arena, diff.edited.bytes, diff.edited.length)};
    spread.before.links = NULL;
    text_add(out, "<div class=\"changes\">\n"
                  "<div class=\"pair titles\"><div>Before</div><div>After</div></div>\n");
    FOR_EACH(const Hunk, hunk, diff.hunks)
        add_hunk(&spread, hunk);
    text_add(out, "</div>\n");
}
