#include "import/frag_presets.h"

#include "import/frag_easing.h"
#include "import/frag_numbers.h"
#include "platform/number.h"

#include <math.h>
#include <stdlib.h>

enum {
    FRAMES_PER_SECOND = 25,
    SECONDS_PER_KEYFRAME = 2,
    KEYS_PER_EASING = 48,
    MAX_EASING_LOOPS = 16
};

static const parameter *find_parameter(const formula *f, const char *name, size_t length)
{
    for (const parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++) {
        const char *own = p->key.name + strlen("params.");
        if (strlen(own) == length && strncmp(own, name, length) == 0) return p;
    }
    return NULL;
}

/* Returns a parameter's value in a preset, clamped to its range as Fragmentarium's slider would. */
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

/* Returns a new, flat set of keys for a preset. A setting that the preset lacks comes from
 * `opening`, the preset that the file opens with. */
static json_t *translate_preset(const formula *f, frag_tracer tracer, json_t *opening,
                                json_t *preset)
{
    json_t *values = json_object(), *keys = json_object();
    json_object_update(values, opening);
    json_object_update(values, preset);
    frag_translate_look(values, tracer, keys);
    for (const parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++) {
        if (p->key.type == FLORET_TYPE_FILE) continue; /* a preset may name no file */
        key_value value = read_value(p, values);
        json_object_set_new(keys, p->key.name, value_to_json(&p->key, &value));
    }
    json_decref(values);
    return keys;
}

/* Adds linear keyframes that follow an easing line, or returns false if it cannot be translated.
 * The line is "Name1:Curve:number:start:end:first frame:last
 * frame:period:amplitude:overshoot:loops:pong", where the digit after the name is the component.
 * `is_eased` marks each parameter that has a curve already. */
static bool add_easing(const formula *f, const json_t *values, const char *line, bool *is_eased,
                       json_t *keys)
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
    if (is_eased[p - f->parameters]) return false; /* only one component can be eased */
    is_eased[p - f->parameters] = true;
    key_value value = read_value(p, values);
    int loops = (int)fmin(fmax(n[LOOPS], 1), MAX_EASING_LOOPS);
    for (int i = 0; i <= loops * KEYS_PER_EASING; i++) {
        int loop = MIN(i / KEYS_PER_EASING, loops - 1);
        double along = (double)i / KEYS_PER_EASING, progress = along - loop;
        if (n[PONG] != 0 && loop % 2) progress = 1 - progress;
        value.numbers[component] =
            n[START] + (n[END] - n[START]) * frag_ease((int)n[CURVE], progress, n[PERIOD],
                                                       n[AMPLITUDE], n[OVERSHOOT]);
        json_array_append_new(
            keys, json_pack("{sf ss s{so}}", "time",
                            (n[FIRST] + along * (n[LAST] - n[FIRST])) / FRAMES_PER_SECOND, "ease",
                            "linear", "set", p->key.name, value_to_json(&p->key, &value)));
    }
    return true;
}

/* Returns the preset that the file opens with: the alphabetically first that has "default" in its
 * name, or NULL. */
static json_t *opening_preset(json_t *presets)
{
    const char *name, *first = NULL;
    json_t *preset;
    json_object_foreach(presets, name, preset)
    {
        if (contains_ignoring_case(name, "default") && (!first || strcmp(name, first) < 0))
            first = name;
    }
    return first ? json_object_get(presets, first) : NULL;
}

bool frag_is_keyframe(const char *name)
{
    return contains_ignoring_case(name, "KeyFrame");
}

/* Orders names by the text before the first digit, and then by the number there, so that
 * "KeyFrame.1000" follows "KeyFrame.999". */
static int compare_keyframe_names(const void *first, const void *second)
{
    static const char digits[] = "0123456789";
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    size_t stem = strcspn(a, digits);
    if (stem != strcspn(b, digits) || strncmp(a, b, stem) != 0) return strcmp(a, b);
    if (!a[stem] || !b[stem]) return strcmp(a, b);
    unsigned long long a_number = strtoull(a + stem, NULL, 10);
    unsigned long long b_number = strtoull(b + stem, NULL, 10);
    if (a_number != b_number) return a_number > b_number ? 1 : -1;
    return strcmp(a, b);
}

static bool add_camera_keyframes(json_t *presets, json_t *keys, floret_error *err)
{
    const char **names = allocate(json_object_size(presets) + 1, sizeof *names, err);
    if (!names) return false;
    size_t count = 0;
    for (void *at = json_object_iter(presets); at; at = json_object_iter_next(presets, at))
        if (frag_is_keyframe(json_object_iter_key(at))) names[count++] = json_object_iter_key(at);
    qsort(names, count, sizeof *names, compare_keyframe_names);
    for (size_t i = 0; i < count; i++) {
        json_t *camera = json_object();
        frag_translate_camera(json_object_get(presets, names[i]), camera);
        json_array_append_new(
            keys, json_pack("{sf so}", "time", (double)i * SECONDS_PER_KEYFRAME, "set", camera));
    }
    free(names);
    return true;
}

static void add_easings(formula *f, json_t *presets, json_t *opening, json_t *keys)
{
    bool is_eased[FORMULA_MAX_PARAMETERS] = {0};
    const char *name, *line;
    json_t *preset, *value;
    json_object_foreach(presets, name, preset)
    {
        json_object_foreach(preset, line, value)
        {
            if (json_is_null(value) && !add_easing(f, opening, line, is_eased, keys) &&
                preset == opening)
                formula_leave_out(f, "some easing curves");
        }
    }
}

json_t *frag_translate_presets(formula *f, frag_tracer tracer, json_t *presets, floret_error *err)
{
    json_t *opening = opening_preset(presets), *keys = json_array();
    if (!add_camera_keyframes(presets, keys, err)) {
        json_decref(keys);
        return NULL;
    }
    add_easings(f, presets, opening, keys);
    json_t *translated = json_object(), *preset;
    const char *name;
    json_object_foreach(presets, name, preset)
    {
        if (!frag_is_keyframe(name))
            json_object_set_new(translated, name, translate_preset(f, tracer, opening, preset));
    }
    frag_note_left_out(f, opening);
    json_t *document = translate_preset(f, tracer, opening, NULL);
    json_t *animation = json_pack("{sf sb so}", "fps", (double)FRAMES_PER_SECOND, "paused",
                                  json_array_size(keys) > 0, "keys", keys);
    bool ok = json_object_set_new(document, "animation", animation) == 0;
    ok &= json_object_set_new(document, "presets", translated) == 0;
    if (ok) return document;
    json_decref(document);
    error_set(err, FLORET_FAILED, "out of memory");
    return NULL;
}
