#include "driver/report/html/page.h"

#include "config.h"

#include "driver/report/html/changes.h"
#include "driver/report/html/charts.h"
#include "driver/report/html/listing.h"
#include "driver/report/html/markup.h"
#include "support/embedded.h"

static const char *title_of(const Book *book)
{
    if (!book->sheets.count)
        return "No file";
    const char *first = html_text(book->arena, book->sheets.items[0]->source->path);
    const size_t others = book->sheets.count - 1;
    return others ? format_string(book->arena, "%s and %zu more", first, others) : first;
}

/* Whatever might slip through into the page, the policy lets it fetch nothing. */
static void add_head(Text *out, const Book *book)
{
    text_format(out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\"/>\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
                "<meta name=\"generator\" content=\"c2omp " PACKAGE_VERSION "\"/>\n"
                "<link rel=\"icon\" href=\"data:,\"/>\n"
                "<title>%s - c2omp report</title>\n<style>\n%s</style>\n</head>\n",
                title_of(book), embedded_text("driver/report/html/page.css"));
}

static void add_navigation(Text *out, const Book *book)
{
    text_format(out, "<nav aria-label=\"Sections\"><a class=\"name\" href=\"#top\">c2omp</a>%s%s",
                book->report->program->measurements ? "<a href=\"#measured\">Measurements</a>" : "",
                book->report->loops.count ? "<a href=\"#loops\">Loops</a>" : "");
    FOR_EACH(Sheet *const, sheet, book->sheets)
        text_format(out, "<a href=\"#file-%zu\">%s</a>", (*sheet)->number,
                    html_text(book->arena, (*sheet)->source->path));
    text_add(out, "</nav>\n");
}

/* The bar's legend is also the filter of the table below. */
static void add_summary(Text *out, const Book *book)
{
    const Outcomes *loops = &book->report->loops;
    size_t counts[TONE_COUNT] = {0};
    FOR_EACH(const Outcome, loop, *loops)
        counts[tone_of(loop)]++;
    text_format(out, "<header id=\"top\"><h1>%s</h1>\n", title_of(book));
    if (!loops->count) {
        text_add(out, "<p>There is no loop.</p></header>\n");
        return;
    }
    text_format(out, "<p>What became of %s</p>\n",
                loops->count == 1 ? "the one loop"
                                  : format_string(book->arena, "the %zu loops", loops->count));
    text_add(out, "<div class=\"bar\" aria-hidden=\"true\">");
    for (Tone tone = TONE_CHANGED; tone < TONE_COUNT; tone++)
        if (counts[tone])
            text_format(out, "<span class=\"%s\" style=\"flex-grow: %zu\"></span>",
                        tone_class(tone), counts[tone]);
    text_add(out, "</div>\n<div class=\"legend\">");
    for (Tone tone = TONE_CHANGED; tone < TONE_COUNT; tone++)
        if (counts[tone])
            text_format(out,
                        "<button type=\"button\" class=\"%s\" value=\"%s\" disabled=\"\">"
                        "<b>%zu</b> %s</button>",
                        tone_class(tone), tone_class(tone), counts[tone], tone_words(tone));
    text_add(out, "<span id=\"keys\" hidden=\"\"><kbd>n</kbd> next loop, <kbd>p</kbd> previous"
                  "</span></div></header>\n");
}

static void add_index(Text *out, const Book *book)
{
    Arena *arena = book->arena;
    text_add(out, "<section id=\"loops\"><h2>Loops</h2>\n<div class=\"index\"><table>\n"
                  "<thead><tr><th>Loop</th><th>Place</th><th>Action</th><th>Verdict</th>"
                  "<th>Reason</th></tr></thead>\n<tbody>\n");
    FOR_EACH(Sheet *const, sheet, book->sheets) {
        const char *path =
            book->sheets.count > 1
                ? format_string(arena, "%s:", html_text(arena, (*sheet)->source->path))
                : "line ";
        FOR_EACH(const Card, card, (*sheet)->cards) {
            const Outcome *loop = card->loop;
            if (loop)
                text_format(out,
                            "<tr class=\"%s\"><td><a href=\"#loop-%zu\">%s</a></td><td>%s%u</td>"
                            "<td><b>%s</b></td><td>%s</td><td>%s</td></tr>\n",
                            tone_class(tone_of(loop)), loop_number(book, loop),
                            html_text(arena, loop->site), path, card->excerpt.line,
                            action_word(loop), html_text(arena, loop->verdict),
                            html_prose(arena, loop->reason));
        }
    }
    text_add(out, "</tbody></table></div></section>\n");
}

static void add_file(Text *out, const Book *book, Sheet *sheet)
{
    Text changes = text_new(book->arena);
    if (sheet->file)
        add_changes(&changes, sheet);
    text_format(out, "<section id=\"file-%zu\"><h2>%s</h2>\n", sheet->number,
                html_text(book->arena, sheet->source->path));
    if (changes.length)
        text_format(out, "<p class=\"aside\"><a href=\"#changes-%zu\">Before and after</a></p>\n",
                    sheet->number);
    else
        text_format(out, "<p class=\"aside\">%s</p>\n",
                    sheet->file ? "Unchanged" : "Only included");
    add_listing(out, book, sheet);
    if (changes.length)
        text_format(out, "<h3 id=\"changes-%zu\">Before and after</h3>\n%s", sheet->number,
                    changes.bytes);
    text_add(out, "</section>\n");
}

void report_as_html(Text *out, const Report *report)
{
    const Book book = book_new(out->arena, report);
    add_head(out, &book);
    text_add(out, "<body>\n");
    add_navigation(out, &book);
    text_add(out, "<main>\n");
    add_summary(out, &book);
    if (report->program->measurements)
        add_charts(out, &book, report->program->measurements);
    if (report->loops.count)
        add_index(out, &book);
    FOR_EACH(Sheet *const, sheet, book.sheets)
        add_file(out, &book, *sheet);
    text_format(out,
                "</main>\n<footer>Written by c2omp " PACKAGE_VERSION "</footer>\n"
                "<script>//<![CDATA[\n%s//]]></script>\n</body>\n</html>\n",
                embedded_text("driver/report/html/page.js"));
}
