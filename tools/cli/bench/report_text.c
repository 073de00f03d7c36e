#include "report_text.h"

#include "arrays.h"
#include "columns.h"
#include "console.h"
#include "json_output.h"
#include "queries.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static int column_width(const column *c, const row *rows, size_t count)
{
    size_t width = strlen(c->title);
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(column_cell(c, &rows[i]).text);
        if (length > width) width = length;
    }
    return (int)width;
}

static void print_table(FILE *stream, column_table table, const row *rows, size_t count)
{
    size_t label_width = strlen(table_titles[table]);
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(row_label(&rows[i]).text);
        if (length > label_width) label_width = length;
    }
    for (size_t line = 0; line <= count; line++) {
        const row *r = line ? &rows[line - 1] : NULL;
        print_escaped(stream, "%-*s", (int)label_width,
                      r ? row_label(r).text : table_titles[table]);
        for (const column *c = columns; c->key; c++)
            if (c->table == table)
                fprintf(stream, "  %*s", column_width(c, rows, count),
                        r ? column_cell(c, r).text : c->title);
        fputc('\n', stream);
    }
    fputc('\n', stream);
}

void report_table(const benchmark *b, FILE *stream)
{
    for (size_t first = 0, count; first < b->row_count; first += count) {
        count = count_scene_rows(b, first);
        const row *rows = &b->rows[first];
        print_escaped(stream, "== %s, %s, on %s ==\n\n", floret_scene_name(rows->scene),
                      setting_of(&rows->settings, "size").text,
                      floret_renderer_device(b->renderer)->name);
        for (column_table table = 0; table < TABLE_COUNT; table++)
            print_table(stream, table, rows, count);
    }
    fprintf(stream, "Medians of %zu. Rows that share a rank (=) differ by less than their noise.\n",
            b->repeats);
    for (size_t i = 0; benchmark_note(b, i); i++)
        fprintf(stream, "%s\n", benchmark_note(b, i));
}

static const char *const setting_keys[] = {"path", "layout", "order", "shortcuts", "size"};

static json_t *row_json(const row *r)
{
    json_t *json = json_pack("{so so}", "scene", json_text(floret_scene_name(r->scene)), "variant",
                             json_text(r->variant));
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
        json_object_set_new(json, setting_keys[i],
                            json_string(setting_of(&r->settings, setting_keys[i]).text));
    json_object_set_new(json, "agrees", json_boolean(r->agrees));
    json_object_set_new(json, "tied", json_boolean(r->tied));
    for (const column *c = columns; c->key; c++)
        json_object_set_new(json, c->key, json_real_or_null(column_value(c, r)));
    return json;
}

bool report_json(const benchmark *b, FILE *stream, floret_error *err)
{
    json_t *results = json_array(), *notes = json_array();
    for (size_t i = 0; i < b->row_count; i++)
        json_array_append_new(results, row_json(&b->rows[i]));
    for (size_t i = 0; benchmark_note(b, i); i++)
        json_array_append_new(notes, json_string(benchmark_note(b, i)));
    const floret_device *device = floret_renderer_device(b->renderer);
    return write_json(stream,
                      json_pack("{so so si si so so}", "device", json_text(device->name), "driver",
                                json_text(device->driver), "subgroup_size", device->subgroup_size,
                                "repeats", (int)b->repeats, "notes", notes, "results", results),
                      err);
}

/* Quoted, and behind an apostrophe where a spreadsheet would take it for a formula. */
static void print_csv_text(FILE *stream, const char *string)
{
    fputs(string[0] && strchr("=+-@\t\r\n", string[0]) ? "\"'" : "\"", stream);
    for (; *string; string++) {
        if (*string == '"') fputc('"', stream);
        fputc(*string, stream);
    }
    fputs("\",", stream);
}

void report_csv(const benchmark *b, FILE *stream)
{
    fputs("scene,variant,", stream);
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
        fprintf(stream, "%s,", setting_keys[i]);
    fputs("agrees,tied", stream);
    for (const column *c = columns; c->key; c++)
        fprintf(stream, ",%s", c->key);
    fputs("\r\n", stream);
    for (const row *r = b->rows; r < b->rows + b->row_count; r++) {
        print_csv_text(stream, floret_scene_name(r->scene));
        print_csv_text(stream, r->variant);
        for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
            print_csv_text(stream, setting_of(&r->settings, setting_keys[i]).text);
        fprintf(stream, "%s,%s", r->agrees ? "true" : "false", r->tied ? "true" : "false");
        for (const column *c = columns; c->key; c++) {
            fputc(',', stream);
            if (isfinite(column_value(c, r))) fprintf(stream, "%.9g", column_value(c, r));
        }
        fputs("\r\n", stream);
    }
}
