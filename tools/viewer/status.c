#include "status.h"

#include "document.h"
#include "gui.h"
#include "input.h"
#include "json_output.h"
#include "queries.h"
#include "sys_clock.h"

#include <jansson.h>

static void add_widget(void *widgets, const char *label, int x, int y)
{
    json_object_set_new(widgets, label, json_pack("[ii]", x, y));
}

static json_t *keys_json(const floret_scene *scene)
{
    json_t *keys = json_object();
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        char value[FLORET_VALUE_TEXT_SIZE];
        if (floret_scene_get(scene, key->name, value, NULL))
            json_object_set_new(keys, key->name, json_text(value));
    }
    return keys;
}

/* Returns the start times of the path's segments that enter the solid, or null if there is no
 * path. */
static json_t *times_in_solid(const camera_path *path)
{
    if (!path->is_known) return json_null();
    json_t *times = json_array();
    for (size_t i = 0; i < PATH_SEGMENTS; i++)
        if (path->points[i].enters_solid)
            json_array_append_new(times, json_real(path->points[i].time));
    return times;
}

bool write_status(const viewer *v, const char *path, floret_error *err)
{
    if (!document_check_output(&v->document, path, err)) return false;
    const floret_live_status *s = v->status;
    gui_box picture = v->layout.picture;
    json_t *widgets = json_object();
    gui_each_widget(add_widget, widgets);
    // clang-format off
    json_t *root = json_pack(
        "{si sf sb s[ii] s[ii] si so ss ss s[oo] so so so sb ss so so so so so s[ffff] sb so so si}",
        "frames", v->frames, "seconds", sys_now_seconds(),
        "settled", s->is_settled && !v->loader.thread,
        "window", v->settings.width, v->settings.height,
        "resolution", s->resolution.width, s->resolution.height, "samples", s->samples,
        "clearance", json_real_or_null(s->clearance),
        "path", setting_of(&v->settings, "path").text,
        "precision", s->precision == FLORET_PRECISION_DOUBLE ? "double" : "single",
        "gpu_ms", json_real_or_null(s->gpu_ms[0]), json_real_or_null(s->gpu_ms[1]),
        "lane_use", json_real_or_null(s->lane_use[0]),
        "error", json_text(current_error(v)), "note", json_text(v->messages.note),
        "busy", v->job.process != 0, "movement_keys", movement_keys(),
        "keys", keys_json(v->document.scene), "widgets", widgets,
        "scene", json_text(v->document.origin.name), "question", json_text(v->question.text),
        "longest_submit_ms", json_real_or_null(s->longest_submit_ms),
        "picture", picture.x, picture.y, picture.width, picture.height,
        "unsaved", v->document.unsaved != UNSAVED_NOTHING, "verdict", json_text(v->verdict),
        "camera_in_solid", times_in_solid(&v->camera_path), "variations", (int)v->mutation.count);
    // clang-format on
    return write_json_file(path, root, err);
}
