/* plot.h - Axes, lines and dots, as SVG. Colours come from the classes of page.css. */
#ifndef DRIVER_REPORT_HTML_PLOT_H
#define DRIVER_REPORT_HTML_PLOT_H

#include "support/text.h"

typedef struct {
    double x, y;
} Point;

typedef VEC(Point) Points;

/* The y axis starts at 0. */
typedef struct {
    Text *out;
    double least_x, greatest_x, greatest_y;
} Plot;

/* `title` is for those who cannot see it. A chart is 400 units wide, and ends in `</svg>`. */
void chart_open(Text *out, const char *title, int height);

/* A round step that covers `range` in at most five. */
double round_step(double range);

/* Draws the y axis, which reaches at least to `greatest_y`, and names the x axis. */
Plot plot_open(Text *out, const char *title, const char *x_name, double least_x, double greatest_x,
               double greatest_y);

void plot_x_tick(const Plot *plot, double x, double label);
void plot_line(const Plot *plot, const char *class_name, const Points *points);

/* `tip` is plain text, shown under the pointer. */
void plot_dot(const Plot *plot, const char *class_name, Point point, const char *tip);
void plot_cross(const Plot *plot, const char *class_name, Point point, const char *tip);

#endif
