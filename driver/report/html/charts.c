#include "driver/report/html/charts.h"

#include "driver/report/html/markup.h"
#include "driver/report/html/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void open_figure(Text *out, const char *id, const char *title)
{
    text_format(out, "<figure id=\"%s\"><h3>%s</h3>\n", id, title);
}

/* `headings` and `rows` are markup. */
static void close_figure(Text *out, const char *caption, const char *headings, const Text *rows)
{
    text_format(out,
                "</svg>\n<details><summary>The numbers</summary><table><thead><tr>%s</tr></thead>\n"
                "<tbody>\n%s</tbody></table></details>\n<figcaption>%s</figcaption></figure>\n",
                headings, rows->bytes, caption);
}

static void close_empty_figure(Text *out, const char *why)
{
    text_format(out, "<figcaption>%s</figcaption></figure>\n", why);
}

/* A timer may well read 0. */
static double speed_up(double original, double seconds)
{
    static const double LEAST_SECONDS = 1e-9;
    return fmax(original, LEAST_SECONDS) / fmax(seconds, LEAST_SECONDS);
}

/* The profile */

enum { MAX_BARS = 10, BAR_PITCH = 26, BAR_LEFT = 140, BAR_LENGTH = 210, MAX_LABEL_BYTES = 18 };

typedef struct {
    const Outcome *loop;
    const LoopMeasure *measure;
} RankedLoop;

typedef VEC(RankedLoop) Ranking;

/* NULL if the user wrote no loop there. */
static const Outcome *find_loop(const Book *book, const LoopMeasure *measure)
{
    const Outcome *found = NULL;
    FOR_EACH(const Card, card, book->sheets.items[measure->file]->cards)
        if (card->loop && card->excerpt.line == measure->keyword.line &&
            source_locate(book->report->sources, card->loop->keyword).column ==
                measure->keyword.column &&
            (!found || strcmp(card->loop->site, measure->site) == 0))
            found = card->loop;
    return found;
}

static int heaviest_first(const void *left, const void *right)
{
    const LoopMeasure *a = ((const RankedLoop *)left)->measure,
                      *b = ((const RankedLoop *)right)->measure;
    if (a->share != b->share)
        return a->share > b->share ? -1 : 1;
    if (a->share == 0 && a->trips != b->trips)
        return a->trips > b->trips ? -1 : 1;
    return a < b ? -1 : 1;
}

static Ranking rank_loops(const Book *book, const Measurements *measurements)
{
    Ranking ranking = {0};
    FOR_EACH(const LoopMeasure, measure, measurements->profile) {
        const Outcome *loop = find_loop(book, measure);
        if (loop)
            VEC_PUSH(book->arena, ranking, (RankedLoop){loop, measure});
    }
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof *ranking.items, heaviest_first);
    return ranking;
}

/* The end of a site's name tells loops apart. */
static const char *label_of(Arena *arena, const char *site)
{
    if (strlen(site) <= MAX_LABEL_BYTES)
        return html_text(arena, site);
    const char *tail = site + strlen(site) - (MAX_LABEL_BYTES - 1);
    while (((unsigned char)*tail & 0xC0) == 0x80)
        tail++;
    return format_string(arena, "&#8230;%s", html_text(arena, tail));
}

static void add_bar(Text *out, const Outcome *loop, size_t number, int rank, double fraction,
                    const char *figure)
{
    const int y = rank * BAR_PITCH + 4;
    const double length = fmax(1, fraction * BAR_LENGTH);
    text_format(out,
                "<a href=\"#loop-%zu\" class=\"%s\"><title>%s: %s</title>"
                "<text class=\"site\" x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>"
                "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"17\" rx=\"2\"/>"
                "<text x=\"%.1f\" y=\"%d\">%s</text></a>\n",
                number, tone_class(tone_of(loop)), html_text(out->arena, loop->site),
                action_word(loop), BAR_LEFT - 8, y + 13, label_of(out->arena, loop->site), BAR_LEFT,
                y, length, BAR_LEFT + length + 5, y + 13, figure);
}

static void add_profile(Text *out, const Book *book, const Measurements *measurements)
{
    Arena *arena = book->arena;
    const Ranking ranking = rank_loops(book, measurements);
    const size_t count = ranking.count;
    open_figure(out, "profile", "Where the original spends its time");
    if (!count) {
        close_empty_figure(out, "This run of <code>tune</code> took no profile.");
        return;
    }
    chart_open(out, "The heaviest loops", (int)(count < MAX_BARS ? count : MAX_BARS) * BAR_PITCH);
    Text rows = text_new(arena);
    for (size_t rank = 0; rank < count; rank++) {
        const LoopMeasure *measure = ranking.items[rank].measure;
        const Outcome *loop = ranking.items[rank].loop;
        const char *share = !measurements->has_shares ? "-"
                            : measure->share < 0.01
                                ? "&lt;1%"
                                : format_string(arena, "%.0f%%", 100 * measure->share);
        if (rank < MAX_BARS && measurements->has_shares)
            add_bar(out, loop, loop_number(book, loop), (int)rank, measure->share, share);
        else if (rank < MAX_BARS)
            add_bar(out, loop, loop_number(book, loop), (int)rank,
                    measure->trips / fmax(1, ranking.items[0].measure->trips),
                    format_string(arena, "%.3g", measure->trips));
        text_format(&rows,
                    "<tr><td><a href=\"#loop-%zu\">%s</a></td><td>%s</td><td>%.0f</td>"
                    "<td>%.0f</td></tr>\n",
                    loop_number(book, loop), html_text(arena, loop->site), share, measure->runs,
                    measure->trips / measure->runs);
    }
    close_figure(out,
                 measurements->has_shares
                     ? "A loop's share includes the loops inside it and those that it calls. The "
                       "colours say what became of each."
                     : "The run was too short for a profile of its time, so the bars count "
                       "iterations. The colours say what became of each loop.",
                 "<th>Loop</th><th>Time</th><th>Runs</th><th>Trips each</th>", &rows);
}

/* Scaling. Threads double along the x axis. */

static void add_scaling(Text *out, const Measurements *measurements)
{
    Arena *arena = out->arena;
    open_figure(out, "scaling", "Scaling of the chosen plan");
    if (!measurements->scaling.count) {
        close_empty_figure(out, "This run of <code>tune</code> made no sweep.");
        return;
    }
    Points all = {0}, measured = {0}, projected = {0};
    double greatest = 1;
    FOR_EACH(const ScalingPoint, size, measurements->scaling) {
        const Point point = {log2(size->threads),
                             speed_up(measurements->scaling_original, size->seconds)};
        greatest = fmax(greatest, point.y);
        VEC_PUSH(arena, all, point);
        if (!size->is_projected) {
            VEC_PUSH(arena, measured, point);
            projected.count = 0; /* that line starts at the last measurement */
        }
        VEC_PUSH(arena, projected, point);
    }
    const Plot plot = plot_open(out, "Speed-up by number of threads", "threads", 0,
                                log2(VEC_LAST(measurements->scaling).threads), greatest);
    plot_line(&plot, "projected", &projected);
    plot_line(&plot, "measured", &measured);
    Text rows = text_new(arena);
    double last_tick = -INFINITY;
    for (size_t i = 0; i < all.count; i++) {
        const ScalingPoint *size = &measurements->scaling.items[i];
        const Point point = all.items[i];
        const char *mark = size->is_projected ? ", projected" : "";
        if (point.x - last_tick >= plot.greatest_x / 12) { /* else the labels would touch */
            plot_x_tick(&plot, point.x, size->threads);
            last_tick = point.x;
        }
        plot_dot(&plot, size->is_projected ? "projected" : "measured", point,
                 format_string(arena, "on %d: %.4g s, speed-up %.2f%s", size->threads,
                               size->seconds, point.y, mark));
        text_format(&rows, "<tr><td>%d%s</td><td>%.4g</td><td>%.2f</td></tr>\n", size->threads,
                    mark, size->seconds, point.y);
    }
    close_figure(out,
                 projected.count > 1
                     ? "Filled dots are medians of measurements. Hollow ones are only projected "
                       "from those, by Amdahl's law."
                     : "One core gives no ground for a projection.",
                 "<th>Threads</th><th>Seconds</th><th>Speed-up</th>", &rows);
}

/* Convergence */

static Point point_of(const Measurements *measurements, const TrialMeasure *trial)
{
    return (Point){(double)(trial - measurements->trials.items + 1),
                   speed_up(measurements->trials_original, trial->seconds)};
}

static void add_trial(const Plot *plot, Text *rows, const TrialMeasure *trial, Point point)
{
    Arena *arena = rows->arena;
    const char *changes = *trial->changes ? trial->changes : "the starting plan";
    const char *time =
        isinf(trial->seconds) ? "failed" : format_string(arena, "%.4g s", trial->seconds);
    const char *tip = format_string(arena, "trial %.0f: %s [%s]", point.x, time, changes);
    if (isinf(trial->seconds))
        plot_cross(plot, "failed", point, tip);
    else
        plot_dot(plot, trial->is_chosen ? "chosen" : "trial", point, tip);
    text_format(rows, "<tr><td>%.0f%s</td><td>%s</td><td class=\"words\">%s</td></tr>\n", point.x,
                trial->is_chosen ? ", chosen" : "", time, html_text(arena, changes));
}

static void add_convergence(Text *out, const Measurements *measurements)
{
    Arena *arena = out->arena;
    const size_t count = measurements->trials.count;
    open_figure(out, "convergence", "Convergence of the search");
    if (!count) {
        close_empty_figure(out, "The saved plan was still best, so there was no search.");
        return;
    }
    Points steps = {0};
    double best = 0;
    FOR_EACH(const TrialMeasure, trial, measurements->trials) {
        const Point point = point_of(measurements, trial);
        if (point.y <= best)
            continue;
        if (steps.count)
            VEC_PUSH(arena, steps, (Point){point.x, best});
        VEC_PUSH(arena, steps, point);
        best = point.y;
    }
    VEC_PUSH(arena, steps, (Point){(double)count, best});
    const Plot plot =
        plot_open(out, "Speed-up of each trial", "trial", 1, (double)count, fmax(best, 1));
    const size_t stride = (size_t)fmax(1, round_step((double)count));
    for (size_t tick = 1; tick <= count; tick += tick == 1 && stride > 1 ? stride - 1 : stride)
        plot_x_tick(&plot, (double)tick, (double)tick);
    plot_line(&plot, "measured", &steps);
    Text rows = text_new(arena);
    FOR_EACH(const TrialMeasure, trial, measurements->trials)
        add_trial(&plot, &rows, trial, point_of(measurements, trial));
    close_figure(out,
                 "The line is the best so far, and a cross a trial that failed or was stopped. The "
                 "large dot "
                 "is the plan that was chosen, after the best had been timed again.",
                 "<th>Trial</th><th>Time</th><th class=\"words\">Changes</th>", &rows);
}

static void add_headline(Text *out, const Measurements *measurements)
{
    const ScalingPoint *widest = NULL;
    FOR_EACH(const ScalingPoint, size, measurements->scaling)
        widest = size->is_projected ? widest : size;
    if (widest)
        text_format(out,
                    "<p class=\"aside\">Speed-up on %d thread%s: <b>%.2f</b>, from %.4g s to "
                    "%.4g s</p>\n",
                    widest->threads, widest->threads == 1 ? "" : "s",
                    speed_up(measurements->scaling_original, widest->seconds),
                    measurements->scaling_original, widest->seconds);
}

void add_charts(Text *out, const Book *book, const Measurements *measurements)
{
    text_add(out, "<section id=\"measured\"><h2>Measurements</h2>\n");
    add_headline(out, measurements);
    text_add(out, "<div class=\"charts\">\n");
    add_profile(out, book, measurements);
    add_scaling(out, measurements);
    add_convergence(out, measurements);
    text_add(out, "</div></section>\n");
}
