/* A .frag file's presets, as a scene's values, presets and keyframes. */
#include "formula/frag_look.h"

#include <math.h>

enum { FRAMES_A_SECOND = 25, SECONDS_A_KEYFRAME = 2, KEYS_AN_EASING = 48, MAX_EASING_LOOPS = 16 };

static const parameter *find_parameter(const formula *f, const char *name, size_t length)
{
    for (const parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++) {
        const char *own = p->key.name + strlen("params.");
        if (strlen(own) == length && strncmp(own, name, length) == 0) return p;
    }
    return NULL;
}

/* A slider holds its value within its range. */
static key_value read_value(const parameter *p, const json_t *values)
{
    const floret_key *key = &p->key;
    key_value value = p->initial;
    const char *cursor = json_string_value(json_object_get(values, key->name + strlen("params.")));
    if (!cursor) return value;
    frag_read_numbers(&cursor, value.numbers, key->components);
    for (double *n = value.numbers; n < value.numbers + key->components; n++) {
        if (key->slider_min < key->slider_max)
            *n = fmin(fmax(*n, key->slider_min), key->slider_max);
        *n = fmin(fmax(*n, key->least), key->most);
        if (key->type == FLORET_TYPE_INTEGER || key->type == FLORET_TYPE_BOOL) *n = trunc(*n);
    }
    return value;
}

/* What a preset leaves out keeps the value that it has in `opening`. */
static json_t *translate_preset(const formula *f, frag_tracer tracer, json_t *opening,
                                json_t *preset)
{
    json_t *values = json_object(), *keys = json_object();
    json_object_update(values, opening);
    json_object_update(values, preset);
    frag_translate_look(values, tracer, keys);
    for (const parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++) {
        key_value value = read_value(p, values);
        json_object_set_new(keys, p->key.name, value_to_json(&p->key, &value));
    }
    json_decref(values);
    return keys;
}

/* "Name1:Curve:number:start:end:first frame:last frame:period:amplitude:overshoot:loops:pong",
 * where the digit is the component. The curve becomes straight pieces. */
static bool add_easing(const formula *f, const json_t *values, const char *line, json_t *keys)
{
    enum { CURVE, START, END, FIRST, LAST, PERIOD, AMPLITUDE, OVERSHOOT, LOOPS, PONG, FIELDS };
    size_t length = strcspn(line, ":");
    const parameter *p = length > 1 ? find_parameter(f, line, length - 1) : NULL;
    const char *cursor = p ? strchr(line + length + 1, ':') : NULL;
    if (!cursor || p->key.type != FLORET_TYPE_NUMBER) return false;
    double n[FIELDS];
    for (size_t i = 0; i < FIELDS; i++)
        if (!skip_word(&cursor, ":") || !number_parse(&cursor, &n[i]) || fabs(n[i]) > 1e6)
            return false;
    uint32_t component = (uint32_t)(line[length - 1] - '1');
    if (component >= p->key.components || n[FIRST] < 0 || n[LAST] < n[FIRST] + 1) return false;
    for (size_t i = 0; i < json_array_size(keys); i++)
        if (json_object_get(json_object_get(json_array_get(keys, i), "set"), p->key.name))
            return false; /* another component has it */
    key_value value = read_value(p, values);
    int loops = (int)fmin(fmax(n[LOOPS], 1), MAX_EASING_LOOPS);
    for (int i = 0; i <= loops * KEYS_AN_EASING; i++) {
        int loop = MIN(i / KEYS_AN_EASING, loops - 1);
        double along = (double)i / KEYS_AN_EASING, progress = along - loop;
        if (n[PONG] != 0 && loop % 2) progress = 1 - progress;
        value.numbers[component] =
            n[START] + (n[END] - n[START]) * frag_ease((int)n[CURVE], progress, n[PERIOD],
                                                       n[AMPLITUDE], n[OVERSHOOT]);
        json_array_append_new(
            keys, json_pack("{sf ss s{so}}", "time",
                            (n[FIRST] + along * (n[LAST] - n[FIRST])) / FRAMES_A_SECOND, "ease",
                            "linear", "set", p->key.name, value_to_json(&p->key, &value)));
    }
    return true;
}

/* The alphabetically first that has `part` in its name and comes after `after`. */
static const char *first_preset(json_t *presets, const char *part, const char *after)
{
    const char *name, *first = NULL;
    json_t *preset;
    json_object_foreach(presets, name, preset)
    {
        if (contains_ignoring_case(name, part) && strcmp(name, after) > 0 &&
            (!first || strcmp(name, first) < 0))
            first = name;
    }
    return first;
}

static json_t *make_keyframes(formula *f, json_t *presets, json_t *opening)
{
    json_t *keys = json_array(), *preset, *value;
    double time = 0;
    const char *name = "", *line;
    while ((name = first_preset(presets, "KeyFrame", name))) {
        json_t *camera = json_object();
        frag_translate_camera(json_object_get(presets, name), camera);
        json_array_append_new(keys, json_pack("{sf so}", "time", time, "set", camera));
        time += SECONDS_A_KEYFRAME;
    }
    json_object_foreach(presets, name, preset)
    {
        json_object_foreach(preset, line, value)
        {
            if (json_is_null(value) && !add_easing(f, opening, line, keys) && preset == opening)
                formula_leave_out(f, "some easing curves");
        }
    }
    return keys;
}

bool frag_translate_presets(formula *f, frag_tracer tracer, json_t *presets, floret_error *err)
{
    const char *name = first_preset(presets, "default", "");
    json_t *opening = name ? json_object_get(presets, name) : NULL, *preset;
    json_t *translated = json_object(), *keys = make_keyframes(f, presets, opening);
    json_object_foreach(presets, name, preset)
    {
        if (!contains_ignoring_case(name, "KeyFrame"))
            json_object_set_new(translated, name, translate_preset(f, tracer, opening, preset));
    }
    frag_note_left_out(f, opening);
    f->scene = translate_preset(f, tracer, opening, NULL);
    json_t *animation = json_pack("{sf sb so}", "fps", (double)FRAMES_A_SECOND, "paused",
                                  json_array_size(keys) > 0, "keys", keys);
    bool ok = json_object_set_new(f->scene, "animation", animation) == 0;
    ok &= json_object_set_new(f->scene, "presets", translated) == 0;
    return ok || OUT_OF_MEMORY(err);
}
