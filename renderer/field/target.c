#include "field/target.h"

#include "field/statistics.h"
#include "field/survey.h"
#include "scene/camera.h"
#include "scene/curve.h"

static resource depths_resource(void)
{
    return (resource){
        .name = "depths", .kind = GPU_BUFFER_STORAGE, .bytes = sizeof(float[SURVEY_RAYS])};
}

void add_depths_pass(pass_list *list)
{
    add_field_pass(list, "depths", "passes/depths.comp",
                   (pass_binding){"DEPTHS", GPU_WRITES, depths_resource()});
}

bool field_median_depth(pass_runner *runner, const field_view *view, double *median,
                        double *hit_share, floret_error *err)
{
    float depths[SURVEY_RAYS];
    pass_list list;
    begin_field_passes(&list, runner->info, view);
    add_depths_pass(&list);
    field_job job = {.count = SURVEY_RAYS,
                     .rows = 1,
                     .first_workgroups = 1,
                     .buffer = depths_resource(),
                     .data = depths};
    if (!run_field_pass(runner, view, &list, &job, err)) return false;
    double hit_depths[SURVEY_RAYS];
    size_t hits = 0;
    for (size_t i = 0; i < SURVEY_RAYS; i++)
        if (depths[i] > 0 && isfinite(depths[i])) hit_depths[hits++] = depths[i];
    *hit_share = (double)hits / SURVEY_RAYS;
    *median = median_of(hit_depths, hits);
    return true;
}

/* Changes the value of a key for a target that is `factor` times as far from the eye. The focus is
 * in units of that distance, and the fog's keys are densities per that distance. */
static void rescale(key_id key, double3 eye, double factor, double numbers[4])
{
    if (key == KEY_CAMERA_TARGET) {
        double3 sight = double3_subtract(double3_from(numbers), eye);
        double3_store(numbers, double3_add(eye, double3_scale(sight, factor)));
        return;
    }
    double scaled = key == KEY_FOCUS ? numbers[0] / factor : numbers[0] * factor;
    numbers[0] = fmin(fmax(scaled, scene_keys[key].least), scene_keys[key].most);
}

static void rescale_track(const floret_scene *scene, key_id key, double factor, json_t *keyframes)
{
    const key_track *track = animation_track(scene->animation, (int)key);
    for (size_t i = 0; track && i < track->count; i++) {
        track_point point = track->items[i];
        double eye[4];
        curve_value(scene, KEY_CAMERA_EYE, point.time, eye);
        rescale(key, double3_from(eye), factor, point.numbers);
        const double *n = point.numbers;
        json_object_set_new(
            json_object_get(json_array_get(keyframes, point.keyframe), "set"), scene_keys[key].name,
            key == KEY_CAMERA_TARGET ? json_pack("[fff]", n[0], n[1], n[2]) : json_real(n[0]));
    }
}

bool field_find_target(pass_runner *runner, const field_view *view, floret_scene *scene,
                       floret_error *err)
{
    static const key_id measured[] = {KEY_CAMERA_TARGET, KEY_FOCUS, KEY_FOG_AMOUNT, KEY_SHAFTS};
    double depth, hit_share;
    if (!field_median_depth(runner, view, &depth, &hit_share, err)) return false;
    scene->values[KEY_FIND_TARGET].numbers[0] = 0;
    if (depth == 0) return true;

    /* If the target came any nearer, rounding its coordinates would turn the view. */
    double3 eye = scene_vector(scene, KEY_CAMERA_EYE);
    double factor = fmax(depth, 1e-11 * double3_length(eye)) / camera_of(scene).target_distance;
    json_t *keyframes = animation_copy_keyframes(scene->animation);
    for (size_t i = 0; i < COUNT_OF(measured); i++) {
        rescale_track(scene, measured[i], factor, keyframes);
        if (measured[i] != KEY_FOCUS || scene_number(scene, KEY_APERTURE) > 0 ||
            animation_track(scene->animation, KEY_APERTURE))
            rescale(measured[i], eye, factor, scene->values[measured[i]].numbers);
    }
    bool ok = animation_replace(scene, keyframes, err);
    json_decref(keyframes);
    return ok;
}
