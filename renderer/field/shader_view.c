#include "field/shader_view.h"

#include "field/statistics.h"

/* Whether a key still has the importer's value or its default, and the user has neither set nor
 * animated it. */
static bool is_unchanged(const floret_scene *scene, key_id key)
{
    const floret_key *described = &scene_keys[key];
    const char *usual =
        json_string_value(json_object_get(scene->imported.conventions, described->name));
    key_value value = {0};
    value_from_text(described, usual ? usual : scene_key_defaults[key], &value, NULL);
    return !scene->was_set[key] && values_equal(described, &value, &scene->values[key]) &&
           !animation_track(scene->animation, (int)key);
}

void suggest_number(floret_scene *scene, key_id key, double number)
{
    const floret_key *described = &scene_keys[key];
    if (!described->choices) number = fmin(fmax(number, described->least), described->most);
    if (is_unchanged(scene, key)) scene->values[key].numbers[0] = number;
}

static void suggest_direction(floret_scene *scene, key_id key, double3 v)
{
    if (is_unchanged(scene, key)) scene_put_vector(scene, key, v);
}

double fitted_fov(const fitted_camera *fit, double target_distance)
{
    double slope = fit->half_height / (fit->is_orthographic ? target_distance : 1);
    return fmin(2 * atan(slope) * 180 / PI, scene_keys[KEY_CAMERA_FOV].most);
}

double3 fitted_up(const fitted_camera *fit, double3 axis)
{
    const double max_roll = 2e-4, min_sine = 0.05;
    double sine = double3_dot(fit->up, axis);
    double3 right = double3_cross(fit->forward, fit->up);
    return sine > min_sine && fabs(double3_dot(right, axis)) < max_roll * sine ? axis : fit->up;
}

/* Returns the world's axis that points up. That is y by custom, and z if the camera is level about
 * z and has z nearer the top of its picture. A camera that looks straight down y shows neither. */
static double3 upward_axis(const fitted_camera *fit)
{
    const double slight = 0.01;
    double3 right = double3_cross(fit->forward, fit->up);
    bool is_level_about_y = fabs(right.y) < slight && fit->up.y > 0.25;
    bool is_level_about_z = fabs(right.z) < slight && fabs(fit->up.z) > 0.5;
    bool looks_down_y = fit->forward.y < slight - 1;
    if (is_level_about_z && !is_level_about_y && !looks_down_y)
        return (double3){0, 0, copysign(1, fit->up.z)};
    return (double3){0, fit->up.y < -0.5 ? -1 : 1, 0};
}

/* What the rays of a record met. Lengths are from the eye. */
typedef struct depths {
    double median_hit; /* zero if no ray hit */
    double max_reach;
    double hit_share;
    bool is_cut_off; /* many rays were given up while they were still among surfaces */
} depths;

static depths measure_depths(const call_record *record, const march *m, double3 eye)
{
    double hits[MAX_FITTED_RAYS];
    size_t count = 0, cut_off = 0, pixels = fitted_pixel_count(record);
    depths found = {0};
    for (uint32_t i = 0; i < pixels; i++) {
        shader_ray ray;
        pixel_calls pixel = call_record_at(record, 0, i, m->site);
        if (!march_ray(m, pixel, &ray)) continue;
        cut_off += !ray.nearest && ray.last_slope < 0.1 && pixel.count < record->request.max_calls;
        double start = double3_length(double3_subtract(ray.origin, eye));
        found.max_reach = fmax(found.max_reach, start + ray.reach);
        if (ray.nearest)
            hits[count++] = double3_length(double3_subtract(call_point(ray.nearest), eye));
    }
    found.median_hit = median_of(hits, count);
    found.hit_share = (double)count / (double)pixels;
    found.is_cut_off = cut_off > pixels / 5;
    return found;
}

/* Puts the sun above and behind the camera, to its left. Indoors the sun may not reach the surface,
 * so a headlight is added. */
static void place_lights(floret_scene *scene, const fitted_camera *fit, double3 axis,
                         bool is_indoors)
{
    double3 ahead = double3_across(axis, fit->forward);
    double3 left = double3_scale(double3_cross(axis, ahead), fit->is_mirrored ? -1 : 1);
    double3 to_sun = double3_add(double3_scale(axis, 0.75), double3_add(double3_scale(ahead, -0.5),
                                                                        double3_scale(left, 0.45)));
    suggest_direction(scene, KEY_SKY_UP, axis);
    suggest_direction(scene, KEY_SUN_DIRECTION, to_sun);
    if (is_indoors) suggest_number(scene, KEY_HEADLIGHT, 1);
}

void take_shader_view(floret_scene *scene, const call_record *record, const march *m,
                      const fitted_camera *fit)
{
    depths found = measure_depths(record, m, fit->eye);
    double distance = found.median_hit > 0 ? found.median_hit : found.max_reach / 4;
    /* The target must be far enough off that rounding it to floats does not turn the view. */
    distance = fmax(distance, 1e-3 * double3_length(fit->eye));
    double3 axis = upward_axis(fit);
    scene_put_vector(scene, KEY_CAMERA_EYE, fit->eye);
    scene_put_vector(scene, KEY_CAMERA_TARGET,
                     double3_add(fit->eye, double3_scale(fit->forward, distance)));
    suggest_direction(scene, KEY_CAMERA_UP, fitted_up(fit, axis));
    suggest_number(scene, KEY_CAMERA_FOV, fitted_fov(fit, distance));
    suggest_number(scene, KEY_MIRROR, fit->is_mirrored);
    if (fit->is_orthographic) suggest_number(scene, KEY_PROJECTION, FL_ORTHOGRAPHIC);
    /* An endless field may be meant to end where its shader stops, and far beyond that it turns to
     * noise. The margin is for a camera that moves, and for calls that were not recorded. */
    double far = found.is_cut_off ? found.max_reach : fmax(2 * found.max_reach, 20 * distance);
    if (found.median_hit > 0)
        suggest_number(scene, KEY_TRACE_FAR, fmin(far, fmax(1000, 100 * distance)));
    else
        suggest_number(scene, KEY_FIND_TARGET, true);
    place_lights(scene, fit, axis, found.hit_share > 0.95);
    scene->needs_framing = false;
}
