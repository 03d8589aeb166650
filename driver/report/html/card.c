#include "driver/report/html/card.h"

#include "driver/report/html/markup.h"

#include <string.h>

enum { MAX_QUOTED_BYTES = 60 };

/* The start of the code, up to the end of its line. */
static void add_quotation(Text *out, Excerpt excerpt)
{
    const char *code = source_bytes(excerpt.source, excerpt.span.begin);
    const size_t whole = span_length(excerpt.span);
    size_t length = 0;
    while (length < whole && length < MAX_QUOTED_BYTES && !strchr("\r\n", code[length]))
        length++;
    while (length && length < whole && ((unsigned char)code[length] & 0xC0) == 0x80)
        length--;
    text_add(out, "<code>");
    html_add_bytes(out, code, length);
    text_add(out, length < whole ? "&#8230;</code>" : "</code>");
}

/* `words` are markup. A place in a file that is not shown gets no link. */
static void add_note(Text *out, const Book *book, const Card *card, Excerpt excerpt,
                     const char *words)
{
    if (!excerpt.source)
        return;
    const Sheet *sheet = sheet_of(book, excerpt.source);
    const char *where =
        excerpt.source == card->excerpt.source
            ? "line "
            : format_string(book->arena, "%s:", html_text(book->arena, excerpt.source->path));
    if (sheet)
        text_format(out, "<li><a href=\"#f%zu-%u\" data-mark=\"%s\">%s%u</a> %s</li>",
                    sheet->number, excerpt.line, mark_name(book, excerpt), where, excerpt.line,
                    words);
    else
        text_format(out, "<li><span>%s%u</span> %s</li>", where, excerpt.line, words);
}

static void add_loop_notes(Text *out, const Book *book, const Card *card)
{
    Arena *arena = book->arena;
    Text items = text_new(arena);
    FOR_EACH(const OutcomeNote, note, card->loop->notes) {
        const Excerpt excerpt = excerpt_of(book->report, note->span);
        Text words = text_new(arena);
        if (excerpt.source)
            add_quotation(&words, excerpt);
        if (strcmp(note->text, "here") != 0) /* the quotation says as much */
            text_format(&words, " %s", html_text(arena, note->text));
        add_note(&items, book, card, excerpt, words.bytes);
    }
    FOR_EACH(const Assertion *const, assertion, card->loop->assertions)
        add_note(
            &items, book, card, excerpt_of(book->report, (*assertion)->span),
            format_string(arena, "asserts <code>%s</code>", html_text(arena, (*assertion)->text)));
    if (items.length)
        text_format(out, "<ul>%s</ul>", items.bytes);
}

/* A nested loop has little to say, so its card starts closed. */
static void add_loop_card(Text *out, const Book *book, const Card *card)
{
    Arena *arena = book->arena;
    const Outcome *loop = card->loop;
    const Sheet *sheet = sheet_of(book, card->excerpt.source);
    const unsigned line = card->excerpt.line;
    const Tone tone = tone_of(loop);
    text_format(out,
                "<details class=\"card %s\" id=\"loop-%zu\" data-line=\"f%zu-%u\"%s><summary>"
                "<b>%s</b> <span title=\"Its iterations %s.\">%s</span> <small>line %u</small>"
                "</summary>",
                tone_class(tone), loop_number(book, loop), sheet->number, line,
                tone == TONE_NESTED ? "" : " open=\"\"", action_word(loop),
                verdict_meaning(loop->verdict), html_text(arena, loop->verdict), line);
    text_format(out, "<p>%s", html_prose(arena, loop->reason));
    if (tone == TONE_CHANGED && sheet->lines[line].is_among_changes)
        text_format(out, " <a class=\"more\" href=\"#b%zu-%u\">Before and after</a>", sheet->number,
                    line);
    text_add(out, "</p>");
    add_loop_notes(out, book, card);
    text_add(out, "</details>\n");
}

static void add_match_card(Text *out, const Book *book, const Card *card)
{
    Arena *arena = book->arena;
    const ReportedMatch *match = card->match;
    const char *new_code = match->preview.new_code, *advice = match_advice(arena, match);
    text_format(out,
                "<details class=\"card match\" data-line=\"f%zu-%u\" open=\"\"><summary><b>%s</b> "
                "<span>%s</span> <small>line %u</small></summary><p>%s</p>",
                sheet_of(book, card->excerpt.source)->number, card->excerpt.line,
                !new_code         ? "rule"
                : match->replaced ? "accepted"
                                  : "proposed",
                html_text(arena, match->rule->id), card->excerpt.line,
                html_prose(arena, match_remark(arena, match)));
    if (new_code)
        text_format(out, "<pre>%s</pre>", html_text(arena, new_code));
    const StringVec notes = match_notes(arena, match);
    FOR_EACH(const char *const, note, notes)
        text_format(out, "<p>%s</p>", html_prose(arena, *note));
    if (advice)
        text_format(out, "<p>%s</p>", html_text(arena, advice));
    text_add(out, "</details>\n");
}

void add_card_markup(Text *out, const Book *book, const Card *card)
{
    (card->loop ? add_loop_card : add_match_card)(out, book, card);
}
