#include "trace/choice.h"

#include "base/os.h"
#include "trace/probe.h"
#include "trace/renderer.h"
#include "trace/settings.h"

#include <float.h>

/* Normals come from points one hit threshold apart, and need this many last digits between them. */
static const double least_ulps = 4;

double precision_left(const floret_scene *scene, const struct fl_frame_data *frame,
                      double clearance, bool in_doubles)
{
    /* Most estimates are about half the distance. A fractal's folds work with numbers near one. */
    double distance = isnan(clearance) ? frame->target_distance : 2 * fabs(clearance);
    if (scene_number(scene, KEY_PROJECTION) == FL_ORTHOGRAPHIC) distance = frame->target_distance;
    double magnitude = scene->formula->takes_doubles ? 1 : DBL_MIN;
    for (int i = 0; i < 3; i++)
        magnitude = fmax(magnitude, fabsf(frame->eye[i]));
    double ulp = magnitude * (in_doubles ? DBL_EPSILON : FLT_EPSILON);
    return log10(fmax(frame->hit_slope * distance / (least_ulps * ulp), 1e-30));
}

static const char *why_precision_ends(const floret_renderer *renderer, const floret_scene *scene,
                                      bool in_doubles, bool was_rounded)
{
    if (!scene->formula->takes_doubles)
        return "the formula takes a vec3; give it a real3 to go deeper";
    if (was_rounded)
        return "the formula works in floats here, as a bulb does at a fractional power";
    if (in_doubles) return "this is the end of doubles, or the camera is inside the solid";
    return renderer->gpu.adapter->public.has_doubles ? "use --precision auto"
                                                     : "this device has no doubles";
}

static bool choose_precision(floret_renderer *renderer, const floret_scene *scene,
                             const struct fl_frame_data *frame, floret_settings *s,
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
    if (precision_left(scene, frame, eye[3], is_exact) < 0)
        warn(warnings, "precision runs out this near the surface, and detail turns to noise: %s",
             why_precision_ends(renderer, scene, in_doubles, was_rounded));
    else if (frame->hit_slope < least_ulps * FLT_EPSILON)
        warn(warnings,
             "precision runs out at so narrow an angle of view; move the camera closer instead");
    return true;
}

/* The built-in formulas are tested not to lie. */
static bool choose_shortcuts(floret_renderer *renderer, const floret_scene *scene,
                             const struct fl_frame_data *frame, floret_settings *s,
                             floret_error *err)
{
    const double bearable_loss = 0.002;
    if (scene->formula->own.origin == ORIGIN_BUILTIN && frame->step_scale <= 1) return true;
    if (!survey_frame(renderer, scene, frame, s->precision == FLORET_PRECISION_DOUBLE, err))
        return false;
    const survey *found = &renderer->survey;
    if (found->overshot > 0.01) {
        double cure = found->cure > 0 ? found->cure : frame->step_scale / 10;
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
                 plan *result, floret_error *err)
{
    const gpu_adapter *adapter = renderer->gpu.adapter;
    if (!floret_scene_check(scene, err) ||
        !plan_make(adapter, asked, &renderer->tuned, result, err))
        return false;
    floret_settings s = result->settings;
    struct fl_frame_data frame;
    frame_from_scene(scene, (floret_extent){s.width, s.height}, &frame);
    if (!choose_precision(renderer, scene, &frame, &s, err) ||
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
    if (!choose_plan(renderer, scene, settings, &p, err)) return false;
    return_sized(settings, &p.settings);
    return true;
}
