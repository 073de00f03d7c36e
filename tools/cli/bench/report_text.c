#include "report_text.h"

#include "arrays.h"
#include "columns.h"
#include "console.h"
#include "paths.h"
#include "queries.h"
#include "ranking.h"

#include <math.h>
#include <string.h>

/* The columns of one table. NULL stands for the subgroup's shape, which is no number. */
typedef struct text_table {
    const char *title;
    const column *columns[32];
    size_t count;
} text_table;

/* Returns the column's title if `r` is NULL. */
static cell cell_of(const column *c, const row *r)
{
    if (r) return c ? column_cell(c, r) : shape_cell(r);
    cell title;
    snprintf(title.text, sizeof title.text, "%s", c ? c->title : "subgroup");
    return title;
}

static void add_column(text_table *table, const column *c, const sorted_rows *sorted)
{
    if (!c || !is_column_empty(c, sorted)) table->columns[table->count++] = c;
}

static int column_width(const column *c, const sorted_rows *sorted)
{
    size_t width = strlen(cell_of(c, NULL).text);
    for (size_t i = 0; i < sorted->count; i++) {
        size_t length = strlen(cell_of(c, sorted->rows[i]).text);
        if (length > width) width = length;
    }
    return (int)width;
}

static void print_table(FILE *stream, const text_table *table, const sorted_rows *sorted)
{
    size_t label_width = strlen(table->title);
    for (size_t i = 0; i < sorted->count; i++) {
        size_t length = strlen(row_label(sorted->rows[i]).text);
        if (length > label_width) label_width = length;
    }
    int widths[COUNT_OF(table->columns)];
    for (size_t i = 0; i < table->count; i++)
        widths[i] = column_width(table->columns[i], sorted);
    for (size_t line = 0; line <= sorted->count; line++) {
        const row *r = line ? sorted->rows[line - 1] : NULL;
        if (line > 0 && starts_other_picture(sorted, line - 1)) fputs("Another picture:\n", stream);
        print_escaped(stream, "%-*s", (int)label_width, r ? row_label(r).text : table->title);
        for (size_t i = 0; i < table->count; i++)
            fprintf(stream, "  %*s", widths[i], cell_of(table->columns[i], r).text);
        fputc('\n', stream);
    }
    fputc('\n', stream);
}

static void print_summary(FILE *stream, const sorted_rows *sorted)
{
    const char *time = isnan(sorted->rows[0]->stats.gpu_ms) ? "wall_ms" : "gpu_ms";
    const char *const keys[] = {
        "rank", time,           "spread_ms",        "time_ratio",          "baseline_ratio",
        NULL,   "lane_use_all", "branch_coherence", "lane_steps_per_pixel"};
    text_table table = {.title = ""};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        add_column(&table, keys[i] ? column_named(keys[i]) : NULL, sorted);
    print_table(stream, &table, sorted);
}

static void print_details(FILE *stream, const sorted_rows *sorted)
{
    for (column_table kind = 0; kind < TABLE_COUNT; kind++) {
        text_table table = {.title = table_titles[kind]};
        for (const column *c = columns; c->key; c++)
            if (c->table == kind) add_column(&table, c, sorted);
        if (table.count > 0) print_table(stream, &table, sorted);
    }
}

static void print_branches(FILE *stream, const row *r)
{
    if (!worst_branch(r, 0)) return;
    print_escaped(stream, "Lines that lose the most lanes in %s:\n", row_label(r).text);
    fputs("  lanes/px  agree %\n", stream);
    const floret_branch *branch;
    for (size_t i = 0; (branch = worst_branch(r, i)); i++)
        print_escaped(stream, "  %8.2f  %7.1f  %s:%u: %.60s\n", branch->lost_lanes,
                      100 * branch->coherence, base_name(branch->file), branch->line, branch->text);
    fputc('\n', stream);
}

void report_text(const report *all, bool with_details, FILE *stream)
{
    const benchmark *b = all->measured;
    for (const char *line = all->verdict; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        print_escaped(stream, "%.*s\n\n", length, line);
        line += length;
    }
    for (row_span rows = {0}; next_scene(b, &rows);) {
        sorted_rows sorted;
        sort_rows(rows, &sorted);
        print_escaped(stream, "== %s, %s, on %s ==\n\n", floret_scene_name(rows.first->scene),
                      setting_of(&rows.first->settings, "size").text,
                      floret_renderer_device(b->renderer)->name);
        print_summary(stream, &sorted);
        if (with_details) print_details(stream, &sorted);
        for (size_t i = 0; i < (with_details ? sorted.count : 1); i++)
            print_branches(stream, sorted.rows[i]);
    }
    fprintf(stream,
            "Medians of %zu. Rows that share a rank (=) differ by less than their noise.%s\n",
            b->repeats, with_details ? "" : " --details prints every column.");
    for (size_t i = 0; benchmark_note(b, i); i++)
        fprintf(stream, "%s\n", benchmark_note(b, i));
}
