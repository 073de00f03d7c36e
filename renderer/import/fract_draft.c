#include "import/fract_draft.h"

#include "base/colour.h"

bool draft_begin_item(fract_draft *d, floret_list list, const char *name, json_t *spec)
{
    const char *list_name = floret_list_name(list);
    snprintf(d->prefix, sizeof d->prefix, "%s.%s.", list_name, name);
    if (!json_object_get(d->lists, list_name))
        json_object_set_new(d->lists, list_name, json_array());
    json_t *items = json_object_get(d->lists, list_name);
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (strcmp(json_string_value(json_object_get(json_array_get(items, i), "name")), name) != 0)
            continue;
        json_decref(spec);
        return false;
    }
    json_array_append_new(items, json_pack("{ss so*}", "name", name, "formula", spec));
    return true;
}

void draft_end_item(fract_draft *d)
{
    d->prefix[0] = '\0';
}

void draft_numbers(fract_draft *d, const char *key, const double *numbers, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) /* JSON has neither infinity nor NaN */
        json_array_append_new(
            list,
            json_real(isnan(numbers[i]) ? 0 : fmin(fmax(numbers[i], -HUGE_VALUE), HUGE_VALUE)));
    json_object_set_new(d->values, NAME("%s%s", d->prefix, key), list);
}

void draft_number(fract_draft *d, const char *key, double number)
{
    draft_numbers(d, key, &number, 1);
}

void draft_at_least(fract_draft *d, const char *key, double min)
{
    draft_number(d, key,
                 fmax(json_number_value(json_array_get(json_object_get(d->values, key), 0)), min));
}

void draft_vector(fract_draft *d, const char *key, double3 v)
{
    draft_numbers(d, key, (double[]){v.x, v.y, v.z}, 3);
}

void draft_text(fract_draft *d, const char *key, const char *string)
{
    json_object_set_new(d->values, NAME("%s%s", d->prefix, key), json_string_nocheck(string));
}

/* srgb_encode(1) is off by a rounding error, which would show in a saved scene. */
static double encoded(double linear)
{
    return linear >= 1 ? 1 : srgb_encode(linear);
}

void draft_colour(fract_draft *d, const char *key, double3 shown)
{
    draft_vector(d, key, (double3){encoded(shown.x), encoded(shown.y), encoded(shown.z)});
}

void draft_leave_out(const fract_draft *d, const char *what)
{
    json_object_set_new_nocheck(d->import->left_out, what, json_null());
}

void draft_leave_out_if(fract_draft *d, const char *key, const char *what)
{
    if (fract_flag(d->file, key, false)) draft_leave_out(d, what);
}

json_t *draft_value_for(const floret_scene *scene, const char *key, json_t *value)
{
    int index = scene_find_key(scene, key, NULL);
    if (index < 0) return NULL;
    if (json_is_string(value)) return json_incref(value);
    const floret_key *k = scene_key_at(scene, index);
    bool is_whole = k->type != FLORET_TYPE_NUMBER && k->type != FLORET_TYPE_COLOUR;
    key_value fitted = {0};
    for (uint32_t i = 0; i < k->components; i++) {
        double number = json_number_value(json_array_get(value, i));
        fitted.numbers[i] = fmin(fmax(is_whole ? round(number) : number, k->least), k->most);
    }
    if (k->choices || k->type == FLORET_TYPE_BOOL) return value_to_json(k, &fitted);
    if (k->components == 1) return json_real(fitted.numbers[0]);
    json_t *list = json_array();
    for (uint32_t i = 0; i < k->components; i++)
        json_array_append_new(list, json_real(fitted.numbers[i]));
    return list;
}

void fract_draft_free(fract_draft *d)
{
    json_decref(d->lists);
    json_decref(d->values);
}
