#include "report_scatter.h"

#include "html.h"
#include "labels.h"
#include "report_charts.h"

#include <math.h>
#include <stdlib.h>

/* The plot in the units of the SVG. Margins to the left and below hold the axes' labels. */
enum { PLOT_LEFT = 60, PLOT_TOP = 10, PLOT_WIDTH = 600, PLOT_HEIGHT = 320, LABEL_HEIGHT = 14 };

typedef struct plot {
    FILE *out;
    bool counts_loops;        /* the lane-steps are those in the formula's loops */
    double max_steps, max_ms; /* at the ends of the axes */
} plot;

static double steps_of(const row *r, bool counts_loops)
{
    return counts_loops ? r->stats.loop_lane_steps : r->stats.lane_steps;
}

static double plot_x(const plot *p, double steps)
{
    return PLOT_LEFT + PLOT_WIDTH * steps / p->max_steps;
}

static double plot_y(const plot *p, double ms)
{
    return PLOT_TOP + PLOT_HEIGHT * (1 - fmin(ms / p->max_ms, 1));
}

/* Returns the distance between ticks: 1, 2 or 5 times a power of ten, so that three to eight fit up
 * to `max`. */
static double tick_step(double max)
{
    double power = pow(10, floor(log10(max / 3))), over = max / 3 / power;
    return power * (over >= 5 ? 5 : over >= 2 ? 2 : 1);
}

static void print_axes(const plot *p)
{
    double step = tick_step(p->max_steps);
    for (int i = 0; i * step <= p->max_steps; i++)
        fprintf(p->out,
                "<path class=\"grid\" d=\"M%.1f %dv%d\"/><text class=\"x\" x=\"%.1f\" "
                "y=\"%d\">%g</text>",
                plot_x(p, i * step), PLOT_TOP, PLOT_HEIGHT, plot_x(p, i * step),
                PLOT_TOP + PLOT_HEIGHT + 16, i * step);
    step = tick_step(p->max_ms);
    for (int i = 0; i * step <= p->max_ms; i++)
        fprintf(p->out,
                "<path class=\"grid\" d=\"M%d %.1fh%d\"/><text class=\"y\" x=\"%d\" y=\"%.1f\">%g "
                "ms</text>",
                PLOT_LEFT, plot_y(p, i * step), PLOT_WIDTH, PLOT_LEFT - 6, plot_y(p, i * step) + 4,
                i * step);
    fprintf(p->out, "<text class=\"x\" x=\"%d\" y=\"%d\">lane-steps issued a pixel%s</text>\n",
            PLOT_LEFT + PLOT_WIDTH / 2, PLOT_TOP + PLOT_HEIGHT + 34,
            p->counts_loops ? " in the formula's loops" : "");
}

/* Points crowd, so their labels stand in a column at the right, with a line to each. */
static void print_point(const plot *p, const row *r, double label_y)
{
    double x = plot_x(p, steps_of(r, p->counts_loops)), y = plot_y(p, r->time.median);
    int label_x = PLOT_LEFT + PLOT_WIDTH + 40;
    fprintf(p->out,
            "<g><path class=\"leader\" d=\"M%.1f %.1fL%d %.1f\"/><path class=\"error-bar\" "
            "d=\"M%.1f %.1fV%.1f\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/><text x=\"%d\" "
            "y=\"%.1f\">",
            x, y, label_x - 4, label_y - 4, x, plot_y(p, r->time.low), plot_y(p, r->time.high), x,
            y, label_x, label_y);
    html_text(p->out, row_label(r).text);
    fputs("</text></g>\n", p->out);
}

static int slowest_first(const void *a, const void *b)
{
    double first = (*(const row *const *)a)->time.median,
           second = (*(const row *const *)b)->time.median;
    return (first < second) - (first > second);
}

static summary time_per_step(const row *const *rows, size_t count, bool counts_loops)
{
    double ms[MAX_ROWS];
    for (size_t i = 0; i < count; i++) {
        double steps = steps_of(rows[i], counts_loops);
        ms[i] = steps > 0 ? rows[i]->time.median / steps : NAN;
    }
    return summarise(ms, count);
}

/* Whether time follows the lane-steps in loops more closely than all lane-steps. Where orbits
 * escape early, evaluations differ in cost, and the passes through the formula's loops are the
 * better measure of work. */
static bool follows_loops(const row *const *rows, size_t count)
{
    /* Where the two counts are in proportion, this keeps rounding from deciding between them. */
    const double margin = 0.9;
    summary whole = time_per_step(rows, count, false), loops = time_per_step(rows, count, true);
    return loops.spread / loops.median < margin * whole.spread / whole.median;
}

void print_scatter_chart(FILE *stream, const sorted_rows *sorted)
{
    const double margin = 1.08;
    plot p = {.out = stream, .max_ms = margin * time_limit(sorted)};
    const row *shown[MAX_ROWS];
    size_t count = 0;
    for (size_t i = 0; i < sorted->count; i++) {
        const row *r = sorted->rows[i];
        if (r->stats.lane_steps > 0 && r->time.median > 0 && r->time.median <= p.max_ms)
            shown[count++] = r;
    }
    if (count < 2) return;
    qsort((void *)shown, count, sizeof(const row *), slowest_first);
    p.counts_loops = follows_loops(shown, count);
    for (size_t i = 0; i < count; i++)
        p.max_steps = fmax(p.max_steps, margin * steps_of(shown[i], p.counts_loops));
    fprintf(stream,
            "<h3>Time against lane-steps</h3><p class=\"key\">The dashed line is the median time "
            "of a lane-step. A row above it pays for more than its lane-steps.%s</p>"
            "<svg class=\"scatter\" viewBox=\"0 0 1000 %.0f\">",
            count < sorted->count ? " Rows that are far slower, or were not counted, are left out."
                                  : "",
            fmax(PLOT_TOP + PLOT_HEIGHT + 40, (double)(count + 2) * LABEL_HEIGHT));
    print_axes(&p);
    double slope = time_per_step(shown, count, p.counts_loops).median;
    double end = fmin(p.max_steps, p.max_ms / slope);
    fprintf(stream, "<path class=\"fit\" d=\"M%.1f %.1fL%.1f %.1f\"/>", plot_x(&p, 0),
            plot_y(&p, 0), plot_x(&p, end), plot_y(&p, slope * end));
    double spacing = fmax(LABEL_HEIGHT, (double)PLOT_HEIGHT / (double)count);
    for (size_t i = 0; i < count; i++)
        print_point(&p, shown[i], PLOT_TOP + 4 + ((double)i + 0.5) * spacing);
    fputs("</svg>\n", stream);
}
