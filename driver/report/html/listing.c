#include "driver/report/html/listing.h"

#include "driver/report/html/card.h"

#include <string.h>

/* A browser does not lay out what is folded, so a large file opens quickly. */
enum { LEAST_FOLDED_LINES = 12 };

/* A file's last line end starts no line. */
static unsigned count_lines(const Source *source)
{
    const unsigned count = (unsigned)source->line_starts.count;
    return count - (count > 1 && !span_length(source_line(source, count)));
}

static void add_line(Text *out, const Sheet *sheet, unsigned number)
{
    const Span span = source_line(sheet->source, number);
    const SheetLine *line = &sheet->lines[number];
    Text attributes = text_new(out->arena);
    text_format(&attributes, "id=\"f%zu-%u\" data-n=\"%u\"", sheet->number, number, number);
    if (line->tone || line->starts_card)
        text_format(&attributes, " class=\"%s%s\"", line->tone ? tone_class(line->tone) : "match",
                    line->starts_card ? " head" : "");
    code_add_line(out, &sheet->code, source_bytes(sheet->source, span.begin), span_length(span),
                  attributes.bytes);
}

/* From `first` up to, but not including, `end`. */
static void add_lines(Text *out, const Sheet *sheet, unsigned first, unsigned end)
{
    text_add(out, "<div class=\"code\">\n");
    for (unsigned next = first; first < end; first = next) {
        const bool is_of_interest = sheet->lines[first].is_of_interest;
        while (next < end && sheet->lines[next].is_of_interest == is_of_interest)
            next++;
        const bool folds = !is_of_interest && next - first >= LEAST_FOLDED_LINES;
        if (folds)
            text_format(out, "<details class=\"fold\"><summary>%u more lines</summary>\n",
                        next - first);
        for (unsigned number = first; number < next; number++)
            add_line(out, sheet, number);
        text_add(out, folds ? "</details>\n" : "");
    }
    text_add(out, "</div>");
}

/* A loop's pragmas stay with it. */
static unsigned first_line_of_band(const Sheet *sheet, const Card *card)
{
    const unsigned taken = card == sheet->cards.items ? 0 : card[-1].excerpt.line;
    unsigned line = card->excerpt.line;
    for (; line - 1 > taken; line--) {
        const char *above = source_bytes(sheet->source, source_line(sheet->source, line - 1).begin);
        if (!starts_with(above + strspn(above, " \t"), "#pragma"))
            break;
    }
    return line;
}

/* The loops of a tight nest share a band, which keeps their lines together. */
static bool shares_band(const Card *first, const Card *card)
{
    enum { NEAR_LINES = 2 };
    const unsigned line = card->excerpt.line, before = card[-1].excerpt.line;
    return line == before || (line <= before + NEAR_LINES && line <= first->excerpt.last_line);
}

void add_listing(Text *out, const Book *book, const Sheet *sheet)
{
    const unsigned after_last = count_lines(sheet->source) + 1;
    const Card *cards = sheet->cards.items;
    const size_t count = sheet->cards.count;
    text_add(out, "<div class=\"listing\">\n");
    for (unsigned line = 1, next = 0; line < after_last;) {
        text_add(out, "<div class=\"band\">");
        if (next < count && first_line_of_band(sheet, &cards[next]) == line) {
            const Card *first = &cards[next];
            text_add(out, "<div class=\"cards\">\n");
            do
                add_card_markup(out, book, &cards[next++]);
            while (next < count && shares_band(first, &cards[next]));
            text_add(out, "</div>");
        }
        const unsigned end = next < count ? first_line_of_band(sheet, &cards[next]) : after_last;
        add_lines(out, sheet, line, end);
        text_add(out, "</div>\n");
        line = end;
    }
    text_add(out, "</div>\n");
}
