#include "report_html.h"

#include "columns.h"
#include "errors.h"
#include "queries.h"
#include "statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char page_head[] = {
#include "report.html.inc"
};

static void print_html_text(FILE *stream, const char *string)
{
    for (; *string; string++) {
        if (strchr("<>&\"'", *string))
            fprintf(stream, "&#%d;", *string);
        else
            fputc(*string, stream);
    }
}

static void print_element(FILE *stream, const char *tag, const char *string)
{
    fprintf(stream, "<%s>", tag);
    print_html_text(stream, string);
    fprintf(stream, "</%s>", tag);
}

static void print_base64(FILE *stream, const unsigned char *bytes, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = (group << 8) | (at + i < length ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= length ? digits[(group >> (18 - 6 * i)) & 63] : '=', stream);
    }
}

/* `kind` is the image's class and its alternative text. */
static bool print_image(FILE *stream, const floret_image *image, floret_format format,
                        const char *kind, floret_error *err)
{
    if (!image) return fputs("<span>not measured</span>", stream) >= 0;
    char *bytes = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&bytes, &length);
    if (!memory) return FAIL(err, "out of memory");
    bool ok = floret_image_write(image, memory, "the report", format, err);
    fclose(memory);
    fprintf(stream, "<img class=\"%s\" alt=\"%s\" src=\"data:image/%s;base64,", kind, kind,
            format == FLORET_FORMAT_PNG ? "png" : "jpeg");
    print_base64(stream, (const unsigned char *)bytes, length);
    fputs("\">", stream);
    free(bytes);
    return ok;
}

static bool print_heatmap(FILE *stream, floret_heatmap_desc desc, const char *kind,
                          floret_error *err)
{
    floret_image *image = desc.values ? floret_heatmap(&desc, err) : NULL;
    if (desc.values && !image) return false;
    bool ok =
        print_image(stream, image, desc.legend ? FLORET_FORMAT_PNG : FLORET_FORMAT_JPEG, kind, err);
    floret_image_destroy(&image);
    return ok;
}

static bool print_maps(FILE *stream, const row *rows, size_t count, floret_error *err)
{
    double max_steps = 1, max_waste = 1;
    for (const row *r = rows; r < rows + count; r++) {
        if (r->steps) max_steps = fmax(max_steps, floret_heatmap_max(r->steps));
        if (r->waste) max_waste = fmax(max_waste, floret_heatmap_max(r->waste));
    }
    /* To get a legend on its own, this draws the heatmap of a single pixel. */
    const floret_image *dot = &(floret_image){.width = 1,
                                              .height = 1,
                                              .channels = 1,
                                              .is_float = true,
                                              .row_bytes = sizeof(float),
                                              .pixels = &(float){0}};
    fputs("<h3>Maps, on one scale</h3><div class=\"maps\"><span></span><b>Picture</b>", stream);
    bool ok = print_heatmap(
        stream,
        FLORET_HEATMAP_DESC(.values = dot, .max = max_steps, .legend = "Steps: cone and primary"),
        "legend", err);
    if (ok)
        ok = print_heatmap(stream,
                           FLORET_HEATMAP_DESC(.values = dot, .max = max_waste,
                                               .legend = "Waste: steps that a lane idled"),
                           "legend", err);
    fputs("<b>Lanes: a colour for each subgroup, in 64&times;64 pixels</b>\n", stream);
    for (const row *r = rows; ok && r < rows + count; r++) {
        print_element(stream, "span", row_label(r).text);
        floret_image *lanes =
            r->lanes ? floret_layer_picture(r->lanes, FLORET_LAYER_LANES, err) : NULL;
        ok = print_image(stream, r->picture, FLORET_FORMAT_JPEG, "picture", err);
        if (ok)
            ok = print_heatmap(stream, FLORET_HEATMAP_DESC(.values = r->steps, .max = max_steps),
                               "steps", err);
        if (ok)
            ok = print_heatmap(stream, FLORET_HEATMAP_DESC(.values = r->waste, .max = max_waste),
                               "waste", err);
        if (ok) ok = print_image(stream, lanes, FLORET_FORMAT_PNG, "lanes", err);
        floret_image_destroy(&lanes);
        fputc('\n', stream);
    }
    fputs("</div>\n", stream);
    return ok;
}

/* Two bars end to end, then the figure. A bar as long as `max` leaves room for the figure. */
static void print_bars(FILE *stream, double cone, double whole, double max, int decimals)
{
    if (isnan(cone)) cone = 0;
    fputs("<td>", stream);
    if (isnan(whole)) return;
    double width = 72 * fmin(whole / max, 1), cone_width = whole > 0 ? width * cone / whole : 0;
    fprintf(stream,
            "<span class=\"bar cone\" style=\"width:%.1f%%\"></span>"
            "<span class=\"bar trace\" style=\"width:%.1f%%\"></span> %.*f%s",
            cone_width, width - cone_width, decimals, whole, whole > max ? " &rarr;" : "");
}

static void print_chart(FILE *stream, const row *rows, size_t count)
{
    double times[MAX_ROWS], longest = 0, max_evaluations = 1;
    for (size_t i = 0; i < count; i++) {
        times[i] = rows[i].time.median;
        max_evaluations = fmax(max_evaluations, rows[i].stats.evaluations);
    }
    /* A path that is far slower runs off the chart, so that the rest stay readable. */
    double limit = 4 * summarise(times, count).median;
    for (size_t i = 0; i < count && times[i] <= limit; i++)
        longest = times[i];
    fputs("<table class=\"chart\"><tr><th><th>Milliseconds (<span class=\"bar cone\" "
          "style=\"width:1em\"></span> is cones)<th>Evaluations a pixel<th>Busy lanes, %\n",
          stream);
    for (const row *r = rows; r < rows + count; r++) {
        fputs(r->agrees ? "<tr>" : "<tr class=\"wrong\">", stream);
        print_element(stream, "td", row_label(r).text);
        print_bars(stream, r->stats.cone_ms, r->time.median, longest, 2);
        print_bars(stream, r->stats.cone_evaluations, r->stats.evaluations, max_evaluations, 1);
        print_bars(stream, 0, 100 * r->stats.lane_use, 100, 1);
        fputc('\n', stream);
    }
    fputs("</table>\n", stream);
}

static void print_table(FILE *stream, column_table table, const row *rows, size_t count)
{
    print_element(stream, "h3", table_titles[table]);
    fputs("<div class=\"scroll\"><table class=\"sortable\"><thead><tr><th><button>path</button>",
          stream);
    for (const column *c = columns; c->key; c++) {
        if (c->table != table) continue;
        fputs("<th title=\"", stream);
        print_html_text(stream, c->meaning);
        fputs("\">", stream);
        print_element(stream, "button", c->title);
    }
    fputs("<tbody>\n", stream);
    for (const row *r = rows; r < rows + count; r++) {
        const char *standing = r->stats.rank == 1 ? "best" : "";
        fprintf(stream, "<tr class=\"%s\">", r->agrees ? standing : "wrong");
        print_element(stream, "td", row_label(r).text);
        for (const column *c = columns; c->key; c++)
            if (c->table == table) print_element(stream, "td", column_cell(c, r).text);
        fputc('\n', stream);
    }
    fputs("</table></div>\n", stream);
}

bool report_html(const benchmark *b, FILE *stream, floret_error *err)
{
    const floret_device *device = floret_renderer_device(b->renderer);
    fwrite(page_head, 1, sizeof page_head, stream);
    fputs("<p>", stream);
    print_element(stream, "b", device->name);
    fputs(", ", stream);
    print_html_text(stream, device->driver);
    fprintf(
        stream,
        ", %u lanes a subgroup. Medians of %zu interleaved runs. Click a heading to sort.</p>\n",
        device->subgroup_size, b->repeats);
    for (size_t i = 0; benchmark_note(b, i); i++)
        print_element(stream, "p", benchmark_note(b, i));
    for (size_t first = 0, count; first < b->row_count; first += count) {
        count = count_scene_rows(b, first);
        const row *rows = &b->rows[first];
        fputs("<h2>", stream);
        print_html_text(stream, floret_scene_name(rows->scene));
        fprintf(stream, " <small>%s</small></h2>\n", setting_of(&rows->settings, "size").text);
        print_chart(stream, rows, count);
        for (column_table table = 0; table < TABLE_COUNT; table++)
            print_table(stream, table, rows, count);
        if (!print_maps(stream, rows, count, err)) return false;
    }
    fputs("<h2>The columns</h2><dl>\n", stream);
    for (const column *c = columns; c->key; c++) {
        print_element(stream, "dt", c->title);
        print_element(stream, "dd", c->meaning);
    }
    fputs("</dl></html>\n", stream);
    return true;
}
