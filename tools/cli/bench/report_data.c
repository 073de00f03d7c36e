#include "report_data.h"

#include "arrays.h"
#include "columns.h"
#include "json_output.h"
#include "queries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* These follow the path in JSON and in CSV. */
static const char *const setting_keys[] = {"layout", "order", "shortcuts", "size"};

hash_text scene_hash_of(const row *r)
{
    uint64_t hash = 0;
    char *text = floret_scene_frame_text(r->scene, NULL, NULL);
    if (text && floret_scene_text_hash(text, &hash, NULL))
        hash ^= floret_scene_image_hash(r->scene);
    free(text);
    return hash_text_of(hash);
}

json_t *row_settings_json(const row *r)
{
    const floret_settings *s = &r->settings;
    json_t *json = json_pack("{so so so}", "scene", json_text(floret_scene_name(r->scene)),
                             "variant", json_text(r->variant), "path", json_text(path_name(s)));
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
        json_object_set_new(json, setting_keys[i],
                            json_string(setting_of(s, setting_keys[i]).text));
    json_t *relaxation =
        s->relaxation != 0 ? json_real(round(s->relaxation * 1e3) / 1e3) : json_null();
    json_object_update_new(
        json, json_pack("{ss si si so so}", "region", setting_of(s, "region").text, "samples",
                        (int)scene_number(r->scene, "samples"), "block", s->block, "relaxation",
                        relaxation, "march", json_text(march_name(s))));
    return json;
}

static json_t *shader_hash_json(const floret_shader *shader)
{
    return shader ? json_string(hash_text_of(floret_shader_hash(shader)).digits) : json_null();
}

static json_t *branches_json(const row *r)
{
    json_t *list = json_array();
    const floret_branch *b;
    for (size_t i = 0; (b = worst_branch(r, i)); i++)
        json_array_append_new(list, json_pack("{so si so ss sf sf sf}", "file", json_text(b->file),
                                              "line", b->line, "text", json_text(b->text), "kind",
                                              b->is_loop ? "loop" : "if", "executions_per_pixel",
                                              b->executions, "coherence", b->coherence,
                                              "lost_lanes_per_pixel", b->lost_lanes));
    return list;
}

static json_t *row_json(const benchmark *b, const row *r)
{
    const floret_result *ran = original_of(r)->counted;
    const floret_settings *s = &r->settings;
    uint32_t lanes =
        s->subgroup_size ? s->subgroup_size : floret_renderer_device(b->renderer)->subgroup_size;
    json_t *json = row_settings_json(r);
    // clang-format off
    json_object_update_new(json, json_pack("{ss so so so ss ss ss ss si so so sb sb}",
        "scene_hash", scene_hash_of(r).digits,
        "path_hash", shader_hash_json(s->schedule),
        "march_hash", shader_hash_json(s->march),
        "path_run", json_text(path_run_name(ran)),
        "shortcuts_run", setting_of(ran->settings, "shortcuts").text,
        "aa", ran->aa,
        "denoise", scene_value(r->scene, "film.denoise").text,
        "precision", setting_of(ran->settings, "precision").text,
        "subgroup_size", lanes,
        "subgroup_shape", original_of(r)->subgroup_shape.width ? json_string(shape_cell(r).text) : json_null(),
        "same_as", r->original ? json_text(row_label(r->original).text) : json_null(),
        "agrees", r->agrees,
        "tied", r->tied));
    // clang-format on
    for (const column *c = columns; c->key; c++)
        json_object_set_new(json, c->key, json_real_or_null(column_value(c, r)));
    json_object_set_new(json, "work", work_json(ran));
    json_object_set_new(json, "lines", branches_json(r));
    return json;
}

static json_t *command_json(const arguments *args)
{
    json_t *words = json_pack("[ss]", "floret", "bench");
    for (const struct argument *a = args->list; a < args->list + args->count; a++) {
        if (a->name) json_array_append_new(words, json_string(a->name));
        if (a->value && (!a->name || a->value[0]))
            json_array_append_new(words, json_text(a->value));
    }
    return words;
}

bool report_json(const report *all, FILE *stream, floret_error *err)
{
    const benchmark *b = all->measured;
    json_t *results = json_array(), *notes = json_array();
    for (size_t i = 0; i < b->row_count; i++)
        json_array_append_new(results, row_json(b, &b->rows[i]));
    for (size_t i = 0; benchmark_note(b, i); i++)
        json_array_append_new(notes, json_string(benchmark_note(b, i)));
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
    const floret_device *device = floret_renderer_device(b->renderer);
    // clang-format off
    return write_json(stream, json_pack("{so ss ss so so ss so si si so so}",
        "verdict", json_text(all->verdict),
        "version", floret_version(),
        "date", date,
        "command", command_json(all->command_line),
        "device", json_text(device->name),
        "device_kind", device->kind,
        "driver", json_text(device->driver),
        "subgroup_size", device->subgroup_size,
        "repeats", (int)b->repeats,
        "notes", notes,
        "results", results), err);
    // clang-format on
}

/* Prints a quoted field and a comma. An apostrophe goes before text that a spreadsheet would
 * otherwise run as a formula. */
static void print_csv_text(FILE *stream, const char *string)
{
    fputs(string[0] && strchr("=+-@\t\r\n", string[0]) ? "\"'" : "\"", stream);
    for (; *string; string++) {
        if (*string == '"') fputc('"', stream);
        fputc(*string, stream);
    }
    fputs("\",", stream);
}

void report_csv(const report *all, FILE *stream)
{
    const benchmark *b = all->measured;
    fputs("scene,variant,path,", stream);
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
        fprintf(stream, "%s,", setting_keys[i]);
    fputs("agrees,tied", stream);
    for (const column *c = columns; c->key; c++)
        fprintf(stream, ",%s", c->key);
    fputs(",subgroup_shape\r\n", stream);
    for (const row *r = b->rows; r < b->rows + b->row_count; r++) {
        print_csv_text(stream, floret_scene_name(r->scene));
        print_csv_text(stream, r->variant);
        print_csv_text(stream, path_name(&r->settings));
        for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
            print_csv_text(stream, setting_of(&r->settings, setting_keys[i]).text);
        fprintf(stream, "%s,%s", r->agrees ? "true" : "false", r->tied ? "true" : "false");
        for (const column *c = columns; c->key; c++) {
            fputc(',', stream);
            if (isfinite(column_value(c, r))) fprintf(stream, "%.9g", column_value(c, r));
        }
        fprintf(stream, ",%s\r\n", original_of(r)->subgroup_shape.width ? shape_cell(r).text : "");
    }
}
