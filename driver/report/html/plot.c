#include "driver/report/html/plot.h"

#include "driver/report/html/markup.h"

#include <math.h>

enum { PLOT_WIDTH = 400, PLOT_HEIGHT = 260 };

/* Of the area between the axes. Dots keep INSET away from its sides. */
enum { LEFT = 44, RIGHT = PLOT_WIDTH - 6, TOP = 26, BOTTOM = PLOT_HEIGHT - 42, INSET = 14 };

static Point on_screen(const Plot *plot, Point point)
{
    const double width = plot->greatest_x - plot->least_x;
    const double across = width > 0 ? (point.x - plot->least_x) / width : 0.5;
    return (Point){LEFT + INSET + across * (RIGHT - LEFT - 2 * INSET),
                   BOTTOM - point.y / plot->greatest_y * (BOTTOM - TOP)};
}

void chart_open(Text *out, const char *title, int height)
{
    text_format(out, "<svg viewBox=\"0 0 %d %d\" role=\"group\" aria-label=\"%s\">\n", PLOT_WIDTH,
                height, title);
}

double round_step(double range)
{
    const double least = range / 5, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

Plot plot_open(Text *out, const char *title, const char *x_name, double least_x, double greatest_x,
               double greatest_y)
{
    const double step = round_step(greatest_y);
    const int steps = (int)ceil(greatest_y / step);
    const Plot plot = {out, least_x, greatest_x, steps * step};
    chart_open(out, title, PLOT_HEIGHT);
    for (int i = 0; i <= steps; i++) {
        const double y = on_screen(&plot, (Point){0, i * step}).y;
        text_format(out,
                    "<path class=\"%s\" d=\"M%d %.1fH%d\"/>"
                    "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g</text>\n",
                    i ? "grid" : "axis", LEFT, y, RIGHT, LEFT - 6, y + 4, i * step);
    }
    text_format(out,
                "<text x=\"0\" y=\"12\">speed-up over the original</text>"
                "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n",
                (LEFT + RIGHT) / 2, PLOT_HEIGHT - 6, x_name);
    return plot;
}

void plot_x_tick(const Plot *plot, double x, double label)
{
    const double at = on_screen(plot, (Point){x, 0}).x;
    text_format(plot->out,
                "<path class=\"axis\" d=\"M%.1f %dv4\"/>"
                "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.0f</text>\n",
                at, BOTTOM, at, BOTTOM + 19, label);
}

void plot_line(const Plot *plot, const char *class_name, const Points *points)
{
    if (points->count < 2)
        return;
    text_format(plot->out, "<polyline class=\"%s\" points=\"", class_name);
    FOR_EACH(const Point, point, *points) {
        const Point at = on_screen(plot, *point);
        text_format(plot->out, "%s%.1f,%.1f", point == points->items ? "" : " ", at.x, at.y);
    }
    text_add(plot->out, "\"/>\n");
}

void plot_dot(const Plot *plot, const char *class_name, Point point, const char *tip)
{
    const Point at = on_screen(plot, point);
    text_format(plot->out,
                "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"4\"><title>%s</title></circle>\n",
                class_name, at.x, at.y, html_text(plot->out->arena, tip));
}

void plot_cross(const Plot *plot, const char *class_name, Point point, const char *tip)
{
    const Point at = on_screen(plot, point);
    text_format(
        plot->out,
        "<path class=\"%s\" d=\"M%.1f %.1fm-4 -4l8 8m0 -8l-8 8\"><title>%s</title></path>\n",
        class_name, at.x, at.y, html_text(plot->out->arena, tip));
}
