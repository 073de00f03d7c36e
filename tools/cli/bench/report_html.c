#include "report_html.h"

#include "columns.h"
#include "html.h"
#include "paths.h"
#include "queries.h"
#include "report_charts.h"
#include "report_maps.h"
#include "report_scatter.h"

#include <string.h>

static const unsigned char page_head[] = {
#include "report.html.inc"
};

/* Prints each line of the verdict as a paragraph. Its first sentence is the answer, and is bold. */
static void print_verdict(FILE *stream, const char *verdict)
{
    fputs("<div class=\"verdict\"><p><b>", stream);
    bool is_bold = true;
    for (const char *at = verdict; *at; at++) {
        html_text(stream, (char[]){*at, 0});
        if (is_bold && (*at == '\n' || strncmp(at, ". ", 2) == 0)) {
            fputs("</b>", stream);
            is_bold = false;
        }
        if (*at == '\n') {
            fputs("<p><b>", stream);
            is_bold = true;
        }
    }
    fputs(is_bold ? "</b></div>\n" : "</div>\n", stream);
}

static void print_device(FILE *stream, const benchmark *b)
{
    const floret_device *device = floret_renderer_device(b->renderer);
    fputs("<p class=\"key\">", stream);
    html_text(stream, device->name);
    fputs(", ", stream);
    html_text(stream, device->driver);
    fprintf(stream, ", %u lanes a subgroup. Floret %s. Medians of %zu interleaved runs.",
            device->subgroup_size, floret_version(), b->repeats);
    for (size_t i = 0; benchmark_note(b, i); i++)
        fprintf(stream, " %s", benchmark_note(b, i));
    fputs("</p>\n", stream);
}

static void print_branches(FILE *stream, const row *r)
{
    if (!worst_branch(r, 0)) return;
    fputs("<h3>Lines that lose the most lanes in ", stream);
    html_text(stream, row_label(r).text);
    fputs("</h3><div class=\"scroll\"><table><tr><th>line<th class=\"code\">text<th>kind"
          "<th>lanes lost a pixel<th>lanes agree %\n",
          stream);
    const floret_branch *branch;
    for (size_t i = 0; (branch = worst_branch(r, i)); i++) {
        fputs("<tr><td>", stream);
        html_text(stream, base_name(branch->file));
        fprintf(stream, ":%u<td class=\"code\">", branch->line);
        html_element(stream, "code", branch->text);
        fprintf(stream, "<td>%s<td>%.2f<td>%.1f\n", branch->is_loop ? "loop" : "if",
                branch->lost_lanes, 100 * branch->coherence);
    }
    fputs("</table></div>\n", stream);
}

static void print_table(FILE *stream, column_table table, const sorted_rows *sorted)
{
    html_element(stream, "h3", table_titles[table]);
    fputs("<div class=\"scroll\"><table class=\"sortable\"><thead><tr><th><button>path</button>",
          stream);
    for (const column *c = columns; c->key; c++) {
        if (c->table != table || is_column_empty(c, sorted)) continue;
        fputs("<th title=\"", stream);
        html_text(stream, c->meaning);
        fputs("\">", stream);
        html_element(stream, "button", c->title);
    }
    fputs("<tbody>\n", stream);
    for (size_t i = 0; i < sorted->count; i++) {
        const row *r = sorted->rows[i];
        fprintf(stream, "<tr class=\"%s\">", css_class_of(r));
        html_element(stream, "td", row_label(r).text);
        for (const column *c = columns; c->key; c++)
            if (c->table == table && !is_column_empty(c, sorted))
                html_element(stream, "td", column_cell(c, r).text);
        fputc('\n', stream);
    }
    fputs("</table></div>\n", stream);
}

static bool print_scene(FILE *stream, row_span rows, bool has_baseline, floret_error *err)
{
    sorted_rows sorted;
    sort_rows(rows, &sorted);
    fputs("<h2>", stream);
    html_text(stream, floret_scene_name(rows.first->scene));
    fprintf(stream, " <small>%s</small></h2>\n", setting_of(&rows.first->settings, "size").text);
    print_summary_chart(stream, &sorted, has_baseline);
    fputs("<details open><summary>Why</summary>", stream);
    print_work_chart(stream, &sorted);
    print_scatter_chart(stream, &sorted);
    print_branches(stream, sorted.rows[0]);
    fputs("</details><details><summary>Maps, on one scale</summary>", stream);
    if (!print_maps(stream, &sorted, err)) return false;
    fputs("</details><details><summary>Every column; click a heading to sort</summary>", stream);
    for (column_table table = 0; table < TABLE_COUNT; table++)
        print_table(stream, table, &sorted);
    fputs("</details>\n", stream);
    return true;
}

bool report_html(const report *all, FILE *stream, floret_error *err)
{
    fwrite(page_head, 1, sizeof page_head, stream);
    print_verdict(stream, all->verdict);
    print_device(stream, all->measured);
    for (row_span rows = {0}; next_scene(all->measured, &rows);)
        if (!print_scene(stream, rows, all->has_baseline, err)) return false;
    fputs("<h2>The columns</h2><dl>\n", stream);
    for (const column *c = columns; c->key; c++) {
        html_element(stream, "dt", c->title);
        html_element(stream, "dd", c->meaning);
    }
    fputs("</dl></html>\n", stream);
    return true;
}
