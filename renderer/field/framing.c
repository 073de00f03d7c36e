#include "field/framing.h"

#include "field/enclosing.h"
#include "field/probe.h"

/* Finds an eye for a field that has no bounded object: a point near the `preferred` direction from
 * the origin that is well clear of the surface. */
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
    /* The places get further from the preferred one, so a later one must be clearly more open. */
    const double open_enough = 0.5, clearly_more = 1.2;
    size_t best = 0;
    for (size_t i = 1; i < PLACES; i++)
        if (!(estimates[best] > open_enough) && !(estimates[i] <= clearly_more * estimates[best]))
            best = i;
    *eye = places[best];
    return true;
}

static bool aim(pass_runner *runner, const floret_scene *centred, floret_scene *scene,
                floret_error *err)
{
    enclosing_ball ball;
    if (!field_enclose(runner, centred, false, &ball, err)) return false;
    double3 up = double3_unit(scene_vector(scene, KEY_CAMERA_UP));
    /* The eye stands to one side and a little above, where the ball fills the view but for a
     * margin. */
    double3 level = double3_across(up, (double3){0.6, -0.8, -0.8});
    double3 back = double3_unit(double3_add(level, double3_scale(up, 0.45)));
    double distance = 1.1 * ball.radius / sin(scene_number(scene, KEY_CAMERA_FOV) * PI / 360);
    double3 eye = double3_add(ball.centre, double3_scale(back, distance));
    if (ball.radius == 0 && !find_open_place(runner, centred, back, &eye, err)) return false;
    scene_put_vector(scene, KEY_CAMERA_EYE, eye);
    scene_put_vector(scene, KEY_CAMERA_TARGET, ball.centre);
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
