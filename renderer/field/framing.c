#include "field/framing.h"

#include "field/enclosing.h"
#include "field/probe.h"

/* In a field without end, the eye takes an open place that has a view of the origin. */
static bool find_open_place(pass_runner *runner, const floret_scene *centred, double3 preferred,
                            double3 *eye, floret_error *err)
{
    enum { PLACES = 768, DIRECTIONS = 64 };
    const double distance = 5;
    double3 places[PLACES];
    float points[PLACES][3], estimates[PLACES];
    for (size_t i = 0; i < PLACES; i++) {
        double3 nudge = double3_scale(fibonacci_direction(i, DIRECTIONS), 0.9 * (double)i / PLACES);
        places[i] = double3_scale(double3_add(preferred, nudge), distance);
        double3_store_floats(points[i], places[i]);
    }
    if (!field_evaluate(runner, centred, (const float(*)[3])points, PLACES, estimates, err))
        return false;
    size_t best = 0;
    for (size_t i = 1; i < PLACES; i++)
        if (!(estimates[best] > 0.5) && !(estimates[i] <= 1.2 * estimates[best])) best = i;
    *eye = places[best];
    return true;
}

static bool aim(pass_runner *runner, const floret_scene *centred, floret_scene *scene,
                floret_error *err)
{
    enclosing_ball b;
    if (!field_enclose(runner, centred, false, &b, err)) return false;
    double3 up = double3_unit(scene_vector(scene, KEY_CAMERA_UP));
    double3 level = double3_across(up, (double3){0.6, -0.8, -0.8}), eye;
    double3 back = double3_unit(double3_add(level, double3_scale(up, 0.45)));
    double distance = 1.1 * b.radius / sin(scene_number(scene, KEY_CAMERA_FOV) * PI / 360);
    eye = double3_add(b.centre, double3_scale(back, distance));
    if (b.radius == 0 && !find_open_place(runner, centred, back, &eye, err)) return false;
    scene_put_vector(scene, KEY_CAMERA_EYE, eye);
    scene_put_vector(scene, KEY_CAMERA_TARGET, b.centre);
    scene->values[KEY_TRACE_FAR].numbers[0] =
        fmax(scene_number(scene, KEY_TRACE_FAR), 3 * distance);
    scene->values[KEY_FIND_TARGET].numbers[0] = 0;
    scene->needs_framing = false;
    return true;
}

bool field_frame_scene(pass_runner *runner, floret_scene *scene, floret_error *err)
{
    floret_scene *centred = copy_with_eye_at_origin(scene, err);
    bool ok = centred && aim(runner, centred, scene, err);
    floret_scene_destroy(&centred);
    return ok;
}
