#include "report_charts.h"

#include "columns.h"
#include "html.h"
#include "queries.h"

#include <math.h>

/* Returns the value at which a chart ends: the greatest that is not far above the median. Larger
 * ones run off the chart, so that the rest stay readable. This sorts the values. */
static double chart_limit(double *values, size_t count)
{
    const double max_over_median = 4;
    double limit = max_over_median * summarise(values, count).median, greatest = 0;
    for (size_t i = 0; i < count && values[i] <= limit; i++)
        greatest = values[i];
    return greatest;
}

double time_limit(const sorted_rows *sorted)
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

static void print_heading(FILE *stream, const char *key)
{
    const column *c = column_named(key);
    fputs("<th title=\"", stream);
    html_text(stream, c->meaning);
    fprintf(stream, "\">%s", c->title);
}

static void print_cell(FILE *stream, const char *key, const row *r)
{
    html_element(stream, "td", column_cell(column_named(key), r).text);
}

static void print_summary_headings(FILE *stream, bool has_baseline)
{
    html_element(stream, "th", "");
    print_heading(stream, "rank");
    fputs("<th class=\"wide\">median time and quartiles<th>ms", stream);
    print_heading(stream, "time_ratio");
    if (has_baseline) print_heading(stream, "baseline_ratio");
    html_element(stream, "th", "subgroup");
    print_heading(stream, "lane_use_all");
    print_heading(stream, "branch_coherence");
    print_heading(stream, "lane_steps_per_pixel");
    fputc('\n', stream);
}

static void print_summary_row(FILE *stream, const row *r, double limit, bool has_baseline)
{
    html_element(stream, "td", row_label(r).text);
    print_cell(stream, "rank", r);
    print_time_bar(stream, r->time, limit);
    print_cell(stream, "time_ratio", r);
    if (has_baseline) print_cell(stream, "baseline_ratio", r);
    html_element(stream, "td", shape_cell(r).text);
    print_cell(stream, "lane_use_all", r);
    print_cell(stream, "branch_coherence", r);
    print_cell(stream, "lane_steps_per_pixel", r);
    fputc('\n', stream);
}

void print_summary_chart(FILE *stream, const sorted_rows *sorted, bool has_baseline)
{
    double limit = time_limit(sorted);
    fputs("<div class=\"scroll\"><table class=\"chart\"><tr>", stream);
    print_summary_headings(stream, has_baseline);
    for (size_t i = 0; i < sorted->count; i++) {
        const row *r = sorted->rows[i];
        if (starts_other_picture(sorted, i))
            fputs("<tr class=\"apart\"><td colspan=\"10\">Another picture, ranked apart\n", stream);
        fprintf(stream, "<tr class=\"%s\">", css_class_of(r));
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
    fputs("&mdash; solid for busy lanes, and hatched for idle ones. These totals include waits at "
          "barriers, which issue nothing and are not in the table's lane-steps.</p>\n",
          stream);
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
        fprintf(stream, "<tr class=\"%s\">", css_class_of(r));
        html_element(stream, "td", row_label(r).text);
        print_work_bar(stream, r, limit);
    }
    fputs("</table>\n", stream);
}
