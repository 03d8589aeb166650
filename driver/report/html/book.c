#include "driver/report/html/book.h"

#include "driver/report/html/markup.h"

#include <stdlib.h>
#include <string.h>

/* Unfolded lines on each side of a loop or a note. */
enum { CONTEXT_LINES = 8 };

typedef struct {
    Excerpt excerpt;
    const Outcome *loop;
    const char *text;
} MarkedNote;

typedef VEC(MarkedNote) MarkedNotes;

static const struct {
    const char *class_name, *words;
} tones[TONE_COUNT] = {[TONE_NONE] = {"", ""},
                       [TONE_CHANGED] = {"changed", "changed"},
                       [TONE_NESTED] = {"nested", "inside those"},
                       [TONE_SPARED] = {"spared", "parallel, but left serial"},
                       [TONE_DEPENDENT] = {"dependent", "dependent"},
                       [TONE_UNKNOWN] = {"unknown", "unknown"}};

const char *action_word(const Outcome *loop)
{
    return is_left_serial(loop) ? "serial" : loop->action;
}

Tone tone_of(const Outcome *loop)
{
    if (!is_left_serial(loop))
        return strcmp(loop->action, "nested") == 0 ? TONE_NESTED : TONE_CHANGED;
    return strcmp(loop->verdict, "dependent") == 0 ? TONE_DEPENDENT
           : strcmp(loop->verdict, "unknown") == 0 ? TONE_UNKNOWN
                                                   : TONE_SPARED;
}

const char *tone_class(Tone tone)
{
    return tones[tone].class_name;
}

const char *tone_words(Tone tone)
{
    return tones[tone].words;
}

Sheet *sheet_of(const Book *book, const Source *source)
{
    return source ? map_get(&book->sheet_of_source, source) : NULL;
}

size_t loop_number(const Book *book, const Outcome *loop)
{
    return (size_t)(loop - book->report->loops.items) + 1;
}

const char *mark_name(const Book *book, Excerpt excerpt)
{
    return format_string(book->arena, "%zu-%u-%zu", sheet_of(book, excerpt.source)->number,
                         (unsigned)(excerpt.span.begin - excerpt.source->base),
                         span_length(excerpt.span));
}

static Sheet *add_sheet(Book *book, const Source *source, const Translation *file)
{
    Sheet *sheet = ARENA_NEW(book->arena, Sheet);
    *sheet = (Sheet){book->sheets.count + 1, source, file,
                     code_new(book->arena, source->bytes, source->size),
                     .lines = ARENA_ARRAY(book->arena, SheetLine, source->line_starts.count + 1)};
    VEC_PUSH(book->arena, book->sheets, sheet);
    map_set(book->arena, &book->sheet_of_source, source, sheet);
    return sheet;
}

static void unfold(const Sheet *sheet, Excerpt excerpt)
{
    const size_t count = sheet->source->line_starts.count;
    for (size_t line = excerpt.line > CONTEXT_LINES ? excerpt.line - CONTEXT_LINES : 1;
         line <= excerpt.last_line + CONTEXT_LINES && line <= count; line++)
        sheet->lines[line].is_of_interest = true;
}

/* Outer loops come first, so inner ones paint over them. */
static void add_card(Book *book, Card card)
{
    if (!card.excerpt.source)
        return;
    Sheet *sheet = sheet_of(book, card.excerpt.source);
    if (!sheet)
        sheet = add_sheet(book, card.excerpt.source, NULL);
    VEC_PUSH(book->arena, sheet->cards, card);
    unfold(sheet, card.excerpt);
    sheet->lines[card.excerpt.line].starts_card = true;
    const Tone tone = card.loop ? tone_of(card.loop) : TONE_NONE;
    for (unsigned line = card.excerpt.line; tone && line <= card.excerpt.last_line; line++)
        if (tone != TONE_NESTED || !sheet->lines[line].tone)
            sheet->lines[line].tone = tone;
}

static int compare_cards(const void *left, const void *right)
{
    const Card *a = left, *b = right;
    if (a->excerpt.span.begin != b->excerpt.span.begin)
        return a->excerpt.span.begin < b->excerpt.span.begin ? -1 : 1;
    if (!a->loop != !b->loop)
        return a->loop ? -1 : 1;
    return a->loop ? (a->loop > b->loop) - (a->loop < b->loop)
                   : (a->match > b->match) - (a->match < b->match);
}

/* Later marks cover earlier ones, so `b[i]` comes after `a[b[i]]`, and an outer loop last. */
static int compare_marks(const void *left, const void *right)
{
    const MarkedNote *a = left, *b = right;
    if (span_length(a->excerpt.span) != span_length(b->excerpt.span))
        return span_length(a->excerpt.span) > span_length(b->excerpt.span) ? -1 : 1;
    if (a->loop != b->loop)
        return a->loop > b->loop ? -1 : 1;
    return strcmp(a->text, b->text);
}

static void mark_notes(const Book *book)
{
    Arena *arena = book->arena;
    MarkedNotes marks = {0};
    FOR_EACH(const Outcome, loop, book->report->loops)
        FOR_EACH(const OutcomeNote, note, loop->notes)
            VEC_PUSH(arena, marks,
                     (MarkedNote){excerpt_of(book->report, note->span), loop, note->text});
    if (marks.count)
        qsort(marks.items, marks.count, sizeof *marks.items, compare_marks);
    FOR_EACH(const MarkedNote, mark, marks) {
        Sheet *sheet = sheet_of(book, mark->excerpt.source);
        if (!sheet)
            continue;
        unfold(sheet, mark->excerpt);
        code_link(arena, &sheet->code, source_bytes(sheet->source, mark->excerpt.span.begin),
                  span_length(mark->excerpt.span),
                  format_string(arena, "<a href=\"#loop-%zu\" data-mark=\"%s\" title=\"%s\">",
                                loop_number(book, mark->loop), mark_name(book, mark->excerpt),
                                html_text(arena, mark->text)));
    }
}

Book book_new(Arena *arena, const Report *report)
{
    Book book = {arena, .report = report};
    FOR_EACH(const Translation, file, report->program->translations)
        if (file->is_translated)
            add_sheet(&book, file->original, file);
    FOR_EACH(const Outcome, loop, report->loops)
        add_card(&book, (Card){loop, NULL, excerpt_of_loop(report, loop)});
    FOR_EACH(const ReportedMatch, match, report->matches)
        if (match_remark(arena, match))
            add_card(&book, (Card){NULL, match, excerpt_of(report, match->span)});
    FOR_EACH(Sheet *const, sheet, book.sheets)
        if ((*sheet)->cards.count)
            qsort((*sheet)->cards.items, (*sheet)->cards.count, sizeof(Card), compare_cards);
    mark_notes(&book);
    return book;
}
