#include "render/choice.h"

#include "platform/os.h"
#include "render/probe.h"
#include "render/renderer.h"
#include "schema/settings.h"

#include <float.h>

/* Normals come from points one hit threshold apart, and need this many last digits between them. */
static const double least_ulps = 4;

/* The size of the last digit of points near the eye. A fractal's folds work with numbers near one.
 */
static double eye_ulp(const floret_scene *scene, const struct fl_uniforms *frame, bool in_doubles)
{
    double magnitude = scene->formula->takes_doubles ? 1 : DBL_MIN;
    for (int i = 0; i < 3; i++)
        magnitude = fmax(magnitude, fabsf(frame->camera.eye[i]));
    return magnitude * (in_doubles ? DBL_EPSILON : FLT_EPSILON);
}

double precision_left(const floret_scene *scene, const struct fl_uniforms *frame, double clearance,
                      bool in_doubles)
{
    /* Most estimates are about half the distance. */
    double distance = isnan(clearance) ? frame->camera.target_distance : 2 * fabs(clearance);
    if (scene_number(scene, KEY_PROJECTION) == FL_ORTHOGRAPHIC)
        distance = frame->camera.target_distance;
    double ulp = eye_ulp(scene, frame, in_doubles);
    return log10(fmax(frame->marching.hit_slope * distance / (least_ulps * ulp), 1e-30));
}

static const char *why_precision_ends(const floret_renderer *renderer, const floret_scene *scene,
                                      bool in_doubles, bool was_rounded)
{
    if (!scene->formula->takes_doubles)
        return "the formula takes a vec3; give it a real3 to go deeper";
    if (was_rounded)
        return "the formula works in floats here, as a bulb does at a fractional power";
    if (in_doubles) return "this is the end of doubles";
    return renderer->gpu.adapter->public.has_doubles ? "use --precision auto"
                                                     : "this device has no doubles";
}

/* Sets eye->is_inside. Many estimators are never negative: inside their solid they stay tiny
 * however far one goes, whereas in the open they grow with the distance in some direction. `ulp` is
 * the last digit of the eye's coordinates, below which an estimate's sign means nothing. */
static bool test_if_inside(floret_renderer *renderer, const floret_scene *scene,
                           const struct fl_uniforms *frame, bool in_doubles, double ulp,
                           eye_probe *eye, floret_error *err)
{
    enum { POINTS = 27 }; /* the middles of the cells of a 3x3x3 cube */
    double spacing = 0.005 * frame->camera.target_distance, min_open_estimate = 0.01 * spacing;
    eye->is_inside = eye->clearance < -least_ulps * ulp;
    bool may_be_inside = eye->clearance < min_open_estimate && min_open_estimate > least_ulps * ulp;
    if (eye->is_inside || !may_be_inside) return true;
    float4 points[POINTS] = {0};
    for (int i = 0; i < POINTS; i++) {
        int cell[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        for (int axis = 0; axis < 3; axis++)
            points[i][axis] = (float)(spacing * cell[axis]);
    }
    if (!probe_run(renderer, scene, PROBE_EVALUATE, frame, in_doubles, points, POINTS, 1, err))
        return false;
    eye->is_inside = true;
    for (int i = 0; i < POINTS; i++)
        if (points[i][3] > min_open_estimate) eye->is_inside = false;
    return true;
}

static bool choose_precision(floret_renderer *renderer, const floret_scene *scene,
                             const struct fl_uniforms *frame, floret_settings *s, eye_probe *found,
                             floret_error *err)
{
    const warning_sink *warnings = &renderer->gpu.instance.warnings;
    bool in_doubles = s->precision == FLORET_PRECISION_DOUBLE;
    bool may_switch = s->precision == FLORET_PRECISION_AUTO && scene->formula->takes_doubles &&
                      renderer->gpu.adapter->public.has_doubles;
    float4 eye = {0};
    if (!probe_run(renderer, scene, PROBE_EVALUATE, frame, in_doubles, &eye, 1, 1, err))
        return false;
    if (may_switch && precision_left(scene, frame, eye[3], false) < 0) {
        in_doubles = true;
        memset(eye, 0, sizeof eye);
        if (!probe_run(renderer, scene, PROBE_EVALUATE, frame, true, &eye, 1, 1, err)) return false;
    }
    s->precision = in_doubles ? FLORET_PRECISION_DOUBLE : FLORET_PRECISION_SINGLE;
    bool was_rounded = in_doubles && eye[0] != 0;
    bool is_exact = in_doubles && scene->formula->takes_doubles && !was_rounded;
    *found = (eye_probe){.clearance = eye[3]};
    if (!test_if_inside(renderer, scene, frame, in_doubles, eye_ulp(scene, frame, is_exact), found,
                        err))
        return false;
    if (found->is_inside)
        warn(warnings,
             "the camera is inside the solid, so the picture is blank or noise: the estimate at "
             "camera.eye is %.2g; move the camera out",
             eye[3]);
    else if (precision_left(scene, frame, eye[3], is_exact) < 0)
        warn(warnings, "precision runs out this near the surface, and detail turns to noise: %s",
             why_precision_ends(renderer, scene, in_doubles, was_rounded));
    else if (frame->marching.hit_slope < least_ulps * FLT_EPSILON)
        warn(warnings,
             "precision runs out at so narrow an angle of view; move the camera closer instead");
    return true;
}

/* The built-in formulas are tested not to lie. */
static bool choose_shortcuts(floret_renderer *renderer, const floret_scene *scene,
                             const struct fl_uniforms *frame, floret_settings *s, floret_error *err)
{
    const double bearable_loss = 0.002;
    if (scene->formula->own.origin == ORIGIN_BUILTIN && frame->marching.step_scale <= 1)
        return true;
    if (!survey_frame(renderer, scene, frame, s->precision == FLORET_PRECISION_DOUBLE, err))
        return false;
    const survey *found = &renderer->survey;
    if (found->overshot > 0.01) {
        double cure = found->cure > 0 ? found->cure : frame->marching.step_scale / 10;
        double digit = pow(10, floor(log10(cure)) - 1);
        char scale[32];
        os_format_double(scale, sizeof scale, 2, floor(cure / digit + 1e-3) * digit);
        warn(&renderer->gpu.instance.warnings,
             "the estimator overshoots: %.0f%% of rays step through the surface; "
             "trace.step_scale=%s %s",
             100 * found->overshot, scale, found->cure > 0 ? "cures it" : "helps");
    }
    if (s->path != FLORET_PATH_AUTO || (s->shortcuts & KNOWN_SHORTCUTS) != KNOWN_SHORTCUTS)
        return true;
    bool drops_cones = found->lost_to_cones > bearable_loss;
    if (drops_cones || found->lost_to_relaxation > bearable_loss || found->overshot > 0.01)
        s->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_RELAXATION;
    if (drops_cones) {
        s->path = FLORET_PATH_SINGLE;
        s->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_SHARED_SHADOWS;
    }
    return true;
}

bool choose_plan(floret_renderer *renderer, const floret_scene *scene, const floret_settings *asked,
                 plan *result, eye_probe *eye, floret_error *err)
{
    const gpu_adapter *adapter = renderer->gpu.adapter;
    if (!floret_scene_check(scene, err) ||
        !plan_make(adapter, asked, &renderer->tuned, result, err))
        return false;
    diagnose_scene(&renderer->gpu.instance.warnings, scene);
    floret_settings s = result->settings;
    struct fl_uniforms frame;
    uniforms_from_scene(scene, (floret_extent){s.width, s.height}, &frame);
    if (!choose_precision(renderer, scene, &frame, &s, eye, err) ||
        !choose_shortcuts(renderer, scene, &frame, &s, err) ||
        !plan_make(adapter, &s, &renderer->tuned, result, err))
        return false;
    if (!plan_suit_scene(result, scene))
        warn(&renderer->gpu.instance.warnings,
             "the lds kind of anti-aliasing needs the path auto, single or two-pass; using "
             "accumulate, which gives the same picture");
    return true;
}

bool floret_renderer_choose(floret_renderer *renderer, const floret_scene *scene,
                            floret_settings *settings, floret_error *err)
{
    plan p;
    eye_probe eye;
    if (!choose_plan(renderer, scene, settings, &p, &eye, err)) return false;
    return_sized(settings, &p.settings);
    return true;
}
