#include "report_charts.h"

#include "columns.h"
#include "html.h"
#include "queries.h"

#include <math.h>
#include <stdlib.h>

/* A row that is far slower than the rest runs off a chart, so that they stay readable. Returns the
 * greatest of the values that do not. */
static double chart_limit(double *values, size_t count)
{
    const double max_over_median = 4;
    double limit = max_over_median * summarise(values, count).median, greatest = 0;
    for (size_t i = 0; i < count && values[i] <= limit; i++)
        greatest = values[i];
    return greatest;
}

static double time_limit(const sorted_rows *sorted)
{
    double times[MAX_ROWS];
    for (size_t i = 0; i < sorted->count; i++)
        times[i] = sorted->rows[i]->time.high;
    return chart_limit(times, sorted->count);
}

static double percent_of(double value, double limit)
{
    return limit > 0 ? 100 * fmin(value / limit, 1) : 0;
}

static void print_time_bar(FILE *stream, summary time, double limit)
{
    double low = percent_of(time.low, limit);
    fprintf(
        stream,
        "<td class=\"wide\"><div class=\"track\"><i class=\"time%s\" style=\"width:%.2f%%\"></i>",
        time.median > limit ? " cut" : "", percent_of(time.median, limit));
    if (time.median <= limit)
        fprintf(stream, "<i class=\"error-bar\" style=\"left:%.2f%%;width:%.2f%%\"></i>", low,
                percent_of(time.high, limit) - low);
    fprintf(stream, "</div><td>%.3f", time.median);
}

static void print_column(FILE *stream, const char *key, const row *r)
{
    const column *c = column_named(key);
    if (r) {
        html_element(stream, "td", column_cell(c, r).text);
        return;
    }
    fputs("<th title=\"", stream);
    html_text(stream, c->meaning);
    fprintf(stream, "\">%s", c->title);
}

/* Prints the heading if `r` is NULL. */
static void print_summary_row(FILE *stream, const row *r, double limit, bool has_baseline)
{
    html_element(stream, r ? "td" : "th", r ? row_label(r).text : "");
    print_column(stream, "rank", r);
    if (r)
        print_time_bar(stream, r->time, limit);
    else
        fputs("<th class=\"wide\">median time, with a bar between the quartiles<th>ms", stream);
    print_column(stream, "time_ratio", r);
    if (has_baseline) print_column(stream, "baseline_ratio", r);
    html_element(stream, r ? "td" : "th", r ? shape_cell(r).text : "subgroup");
    print_column(stream, "lane_use_all", r);
    print_column(stream, "branch_coherence", r);
    print_column(stream, "lane_steps_per_pixel", r);
    fputc('\n', stream);
}

void print_summary_chart(FILE *stream, const sorted_rows *sorted, bool has_baseline)
{
    double limit = time_limit(sorted);
    fputs("<div class=\"scroll\"><table class=\"chart\"><tr>", stream);
    print_summary_row(stream, NULL, limit, has_baseline);
    for (size_t i = 0; i < sorted->count; i++) {
        const row *r = sorted->rows[i];
        if (starts_other_picture(sorted, i))
            fputs("<tr class=\"apart\"><td colspan=\"10\">Another picture, ranked apart\n", stream);
        fprintf(stream, "<tr class=\"%s\">", standing_of(r));
        print_summary_row(stream, r, limit, has_baseline);
    }
    fputs("</table></div>\n", stream);
}

/* ---- Lane-steps by kind of work ---- */

static double all_lane_steps(const row *r)
{
    return r->stats.evaluations / r->stats.lane_use_all;
}

static void print_work_legend(FILE *stream, const sorted_rows *sorted)
{
    fputs("<p class=\"key\">", stream);
    const floret_work *work;
    for (size_t kind = 0; (work = floret_result_work(sorted->rows[0]->counted, kind)); kind++) {
        bool is_used = false;
        for (size_t i = 0; i < sorted->count; i++)
            is_used |= floret_result_work(sorted->rows[i]->counted, kind)->lane_steps > 0;
        if (is_used)
            fprintf(stream, "<i class=\"%s%s\"></i>%s ", work->name,
                    is_waiting(work) ? " idle" : "", work_in_words(work));
    }
    fputs("&mdash; solid for busy lanes, and hatched for idle ones</p>\n", stream);
}

static void print_work_bar(FILE *stream, const row *r, double limit)
{
    fputs("<td class=\"wide\"><div class=\"track\">", stream);
    const floret_work *work;
    for (size_t kind = 0; (work = floret_result_work(r->counted, kind)); kind++) {
        if (!(work->lane_steps > 0)) continue;
        double parts[] = {work->evaluations, work->lane_steps - work->evaluations};
        for (size_t i = 0; i < 2; i++)
            fprintf(stream,
                    "<i class=\"%s%s\" style=\"width:%.2f%%\" title=\"%s: %.1f lane-steps, %.1f%% "
                    "busy\"></i>",
                    work->name, i ? " idle" : "", percent_of(parts[i], limit), work_in_words(work),
                    work->lane_steps, 100 * work->evaluations / work->lane_steps);
    }
    fprintf(stream, "</div><td>%.1f\n", all_lane_steps(r));
}

void print_work_chart(FILE *stream, const sorted_rows *sorted)
{
    double totals[MAX_ROWS];
    size_t count = 0;
    for (size_t i = 0; i < sorted->count; i++)
        if (isfinite(all_lane_steps(sorted->rows[i])))
            totals[count++] = all_lane_steps(sorted->rows[i]);
    if (count == 0) return;
    double limit = chart_limit(totals, count);
    fputs("<h3>Where each pixel's lane-steps go</h3>", stream);
    print_work_legend(stream, sorted);
    fputs("<table class=\"chart work\">", stream);
    for (size_t i = 0; i < sorted->count; i++) {
        const row *r = sorted->rows[i];
        if (!isfinite(all_lane_steps(r))) continue;
        fprintf(stream, "<tr class=\"%s\">", standing_of(r));
        html_element(stream, "td", row_label(r).text);
        print_work_bar(stream, r, limit);
    }
    fputs("</table>\n", stream);
}

/* ---- Time against lane-steps ---- */

/* The plot in the units of the SVG. Margins to the left and below hold the axes' labels. */
enum { PLOT_LEFT = 60, PLOT_TOP = 10, PLOT_WIDTH = 600, PLOT_HEIGHT = 320, LABEL_HEIGHT = 14 };

typedef struct plot {
    FILE *out;
    double max_steps, max_ms; /* at the ends of the axes */
} plot;

static double plot_x(const plot *p, double steps)
{
    return PLOT_LEFT + PLOT_WIDTH * steps / p->max_steps;
}

static double plot_y(const plot *p, double ms)
{
    return PLOT_TOP + PLOT_HEIGHT * (1 - fmin(ms / p->max_ms, 1));
}

/* Returns 1, 2 or 5 times a power of ten, of which three to eight reach `max`. */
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
    fprintf(p->out, "<text class=\"x\" x=\"%d\" y=\"%d\">lane-steps issued a pixel</text>\n",
            PLOT_LEFT + PLOT_WIDTH / 2, PLOT_TOP + PLOT_HEIGHT + 34);
}

/* Points crowd, so their labels stand in a column at the right, with a line to each. */
static void print_point(const plot *p, const row *r, double label_y)
{
    double x = plot_x(p, r->stats.lane_steps), y = plot_y(p, r->time.median);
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

void print_scatter_chart(FILE *stream, const sorted_rows *sorted)
{
    const double margin = 1.08;
    plot p = {.out = stream, .max_ms = margin * time_limit(sorted)};
    const row *shown[MAX_ROWS];
    double ms_per_step[MAX_ROWS];
    size_t count = 0;
    for (size_t i = 0; i < sorted->count; i++) {
        const row *r = sorted->rows[i];
        if (!(r->stats.lane_steps > 0 && r->time.median > 0 && r->time.median <= p.max_ms))
            continue;
        p.max_steps = fmax(p.max_steps, margin * r->stats.lane_steps);
        ms_per_step[count] = r->time.median / r->stats.lane_steps;
        shown[count++] = r;
    }
    if (count < 2) return;
    qsort((void *)shown, count, sizeof *shown, slowest_first);
    fprintf(stream,
            "<h3>Time against lane-steps</h3><p class=\"key\">The dashed line is the median time "
            "of a lane-step. A row above it pays for more than its lane-steps.%s</p>"
            "<svg class=\"scatter\" viewBox=\"0 0 1000 %.0f\">",
            count < sorted->count ? " Rows that are far slower, or were not counted, are left out."
                                  : "",
            fmax(PLOT_TOP + PLOT_HEIGHT + 40, (double)(count + 2) * LABEL_HEIGHT));
    print_axes(&p);
    double slope = summarise(ms_per_step, count).median;
    double end = fmin(p.max_steps, p.max_ms / slope);
    fprintf(stream, "<path class=\"fit\" d=\"M%.1f %.1fL%.1f %.1f\"/>", plot_x(&p, 0),
            plot_y(&p, 0), plot_x(&p, end), plot_y(&p, slope * end));
    double spacing = fmax(LABEL_HEIGHT, (double)PLOT_HEIGHT / (double)count);
    for (size_t i = 0; i < count; i++)
        print_point(&p, shown[i], PLOT_TOP + 4 + ((double)i + 0.5) * spacing);
    fputs("</svg>\n", stream);
}
