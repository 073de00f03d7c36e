#include "render/precision.h"

#include <float.h>

/* Normals come from points one hit threshold apart, which must differ by this many ulps (units in
 * the last place). */
static const double min_ulps = 4;

static double eye_ulp(const floret_scene *scene, const struct fl_uniforms *uniforms,
                      bool in_doubles)
{
    double magnitude = 0;
    for (int i = 0; i < 3; i++)
        magnitude = fmax(magnitude, fabsf(uniforms->camera.eye[i]));
    return field_ulp(scene, magnitude, in_doubles);
}

double precision_left(const floret_scene *scene, const struct fl_uniforms *uniforms,
                      double clearance, bool in_doubles)
{
    /* Most estimates are about half the distance. */
    double distance = 2 * fabs(clearance);
    if (isnan(clearance) || scene_number(scene, KEY_PROJECTION) == FL_ORTHOGRAPHIC)
        distance = uniforms->camera.target_distance;
    double threshold = uniforms->marching.hit_slope * distance;
    if (uniforms->marching.fixed_threshold > 0) threshold = uniforms->marching.fixed_threshold;
    return log10(fmax(threshold / (min_ulps * eye_ulp(scene, uniforms, in_doubles)), 1e-30));
}

/* Sets eye->is_inside. Many estimators are never negative: inside their solid they stay tiny
 * however far one goes, whereas in the open they grow with the distance in some direction. `ulp` is
 * that of the eye's coordinates. The sign of a smaller estimate means nothing. */
static bool test_if_inside(pass_runner *runner, const field_view *view, double ulp, eye_probe *eye,
                           floret_error *err)
{
    enum { POINTS = 27 }; /* the middles of the cells of a 3x3x3 cube */
    double spacing = 0.005 * view->uniforms->camera.target_distance,
           min_open_estimate = 0.01 * spacing;
    eye->is_inside = eye->clearance < -min_ulps * ulp;
    bool may_be_inside = eye->clearance < min_open_estimate && min_open_estimate > min_ulps * ulp;
    if (eye->is_inside || !may_be_inside) return true;
    field_point points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        int cell[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        for (int axis = 0; axis < 3; axis++)
            points[i].offset[axis] = (float)(spacing * cell[axis]);
    }
    if (!probe_points(runner, view, points, POINTS, err)) return false;
    eye->is_inside = true;
    for (int i = 0; i < POINTS; i++)
        if (points[i].estimate > min_open_estimate) eye->is_inside = false;
    return true;
}

/* Floats are tried first, since on most GPUs doubles are many times slower. */
bool probe_eye(pass_runner *runner, field_view *view, floret_precision asked, field_point *point,
               floret_error *err)
{
    view->in_doubles = asked == FLORET_PRECISION_DOUBLE;
    *point = (field_point){0};
    if (!probe_points(runner, view, point, 1, err)) return false;
    bool may_switch = asked == FLORET_PRECISION_AUTO && can_use_doubles(runner->info, view->scene);
    if (!may_switch || precision_left(view->scene, view->uniforms, point->estimate, false) >= 0)
        return true;
    return probe_eye(runner, view, FLORET_PRECISION_DOUBLE, point, err);
}

bool choose_precision(pass_runner *runner, field_view *view, floret_precision asked, eye_probe *eye,
                      floret_error *err)
{
    const floret_scene *scene = view->scene;
    *eye = (eye_probe){0};
    if (formula_is_as_written(scene->formula)) return true;
    field_point point;
    if (!probe_eye(runner, view, asked, &point, err)) return false;
    bool was_rounded = view->in_doubles && point_was_rounded(point);
    bool is_exact = view->in_doubles && scene->formula->takes_doubles && !was_rounded;
    *eye = (eye_probe){.clearance = point.estimate};
    if (!test_if_inside(runner, view, eye_ulp(scene, view->uniforms, is_exact), eye, err))
        return false;

    if (eye->is_inside)
        warn(&runner->warnings,
             "the camera is inside the solid, so the picture is blank or noise: the estimate at "
             "camera.eye is %.2g; move the camera out",
             eye->clearance);
    else if (precision_left(scene, view->uniforms, eye->clearance, is_exact) < 0)
        warn(&runner->warnings,
             "precision runs out this near the surface, and detail turns to noise: %s",
             why_precision_ends(runner->info, scene, view->in_doubles, was_rounded));
    else if (view->uniforms->marching.hit_slope < min_ulps * FLT_EPSILON)
        warn(&runner->warnings,
             "precision runs out at so narrow an angle of view; move the camera closer instead");
    return true;
}
