#include "render/auto_config.h"

#include "field/probe.h"
#include "field/target.h"
#include "passes/uniforms.h"
#include "platform/number.h"
#include "render/compile_ahead.h"
#include "render/renderer.h"
#include "schema/settings.h"

#include <float.h>

/* Normals come from points one hit threshold apart, and need this many last digits between them. */
static const double min_ulps = 4;

/* Shares of the survey's rays. */
static const double bearable_loss = 0.002, bearable_overshoot = 0.01;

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
 * the last digit of the eye's coordinates, below which an estimate's sign means nothing. */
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

/* Sets view->in_doubles, and probes the eye in that precision. Floats are tried first, since on
 * most GPUs doubles are many times slower. */
static bool probe_eye(pass_runner *runner, field_view *view, floret_precision asked,
                      field_point *point, floret_error *err)
{
    view->in_doubles = asked == FLORET_PRECISION_DOUBLE;
    *point = (field_point){0};
    if (!probe_points(runner, view, point, 1, err)) return false;
    bool may_switch = asked == FLORET_PRECISION_AUTO && can_use_doubles(runner->info, view->scene);
    if (!may_switch || precision_left(view->scene, view->uniforms, point->estimate, false) >= 0)
        return true;
    return probe_eye(runner, view, FLORET_PRECISION_DOUBLE, point, err);
}

/* Fills in a view of the scene for field/target.h, which points to `uniforms`. */
static bool view_for_depths(pass_runner *runner, const floret_scene *scene,
                            struct fl_uniforms *uniforms, field_view *view, floret_error *err)
{
    /* One size for all, so that a print has the fog and the shadows of its preview. */
    const floret_extent size = {.width = 1440, .height = 1080};
    if (!floret_scene_check(scene, err)) return false;
    uniforms_from_scene(scene, size, uniforms);
    *view = (field_view){.scene = scene, .uniforms = uniforms};
    compile_ahead_for_target(runner, *view);
    field_point point;
    return probe_eye(runner, view, FLORET_PRECISION_AUTO, &point, err);
}

bool find_target(pass_runner *runner, floret_scene *scene, floret_error *err)
{
    struct fl_uniforms uniforms;
    field_view view;
    return view_for_depths(runner, scene, &uniforms, &view, err) &&
           field_find_target(runner, &view, scene, err);
}

bool measure_hit_share(pass_runner *runner, const floret_scene *scene, double *share,
                       floret_error *err)
{
    struct fl_uniforms uniforms;
    field_view view;
    double depth;
    return view_for_depths(runner, scene, &uniforms, &view, err) &&
           field_median_depth(runner, &view, &depth, share, err);
}

/* Does what probe_eye does, and warns of what that finds. */
static bool choose_precision(pass_runner *runner, field_view *view, floret_precision asked,
                             eye_probe *eye, floret_error *err)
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

bool needs_survey(const floret_scene *scene)
{
    if (formula_is_as_written(scene->formula)) return false;
    return scene->formula->own.origin != ORIGIN_BUILTIN ||
           (float)scene_number(scene, KEY_TRACE_STEP_SCALE) > 1;
}

bool leaves_shortcuts_open(const floret_settings *settings)
{
    return settings->path == FLORET_PATH_AUTO &&
           (settings->shortcuts & KNOWN_SHORTCUTS) == KNOWN_SHORTCUTS;
}

static void drop_unsafe_shortcuts(const survey *found, floret_settings *settings)
{
    if (!leaves_shortcuts_open(settings)) return;
    bool drops_cones = found->lost_to_cones > bearable_loss;
    if (drops_cones || found->lost_to_relaxation > bearable_loss ||
        found->overshot > bearable_overshoot)
        settings->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_RELAXATION;
    if (drops_cones) {
        settings->path = FLORET_PATH_SINGLE;
        settings->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_SHARED_SHADOWS;
    }
}

bool config_from_survey(const gpu_info *gpu, floret_settings settings, const floret_settings *tuned,
                        const survey *found, render_config *config, floret_error *err)
{
    drop_unsafe_shortcuts(found, &settings);
    if (!config_from_settings(gpu, &settings, tuned, config, err)) return false;
    if (found->is_stateful) config->favours_persistent = false;
    return true;
}

static void warn_of_overshoot(const warning_sink *warnings, const survey *found, double step_scale)
{
    if (found->overshot <= bearable_overshoot) return;
    /* The advice is rounded down to two digits. */
    double advice = found->safe_step_scale > 0 ? found->safe_step_scale : step_scale / 10;
    double digit = pow(10, floor(log10(advice)) - 1);
    number_text scale = number_format_digits(floor(advice / digit + 1e-3) * digit, 2);
    warn(
        warnings,
        "the estimator overshoots: %.0f%% of rays step through the surface; trace.step_scale=%s %s",
        100 * found->overshot, scale.digits, found->safe_step_scale > 0 ? "cures it" : "helps");
}

bool auto_config(floret_renderer *renderer, const floret_scene *scene, const floret_settings *asked,
                 const floret_job *job, render_config *config, eye_probe *eye, floret_error *err)
{
    pass_runner *runner = &renderer->runner;
    if (!floret_scene_check(scene, err)) return false;
    if (!config_from_settings(runner->info, asked, &renderer->tuned, config, err)) return false;
    if (formula_is_as_written(scene->formula))
        diagnose_as_written(&runner->warnings, scene, &config->settings);
    else
        diagnose_scene(&runner->warnings, scene);

    floret_settings s = config->settings;
    struct fl_uniforms uniforms;
    uniforms_from_scene(scene, config_size(config), &uniforms);
    field_view view = {.scene = scene, .uniforms = &uniforms};
    if (!choose_precision(runner, &view, s.precision, eye, err)) return false;
    s.precision = view.in_doubles ? FLORET_PRECISION_DOUBLE : FLORET_PRECISION_SINGLE;
    survey found = {0}; /* Nothing is wrong with a formula that needs no survey. */
    if (needs_survey(scene)) {
        if (job) compile_ahead_for_survey(renderer, &view, &s, job);
        if (!survey_field(runner, &view, &renderer->last_survey, err)) return false;
        found = renderer->last_survey;
        warn_of_overshoot(&runner->warnings, &found, uniforms.marching.step_scale);
    }

    if (!config_from_survey(runner->info, s, &renderer->tuned, &found, config, err)) return false;
    if (found.is_stateful && config->path->is_persistent)
        warn(&runner->warnings,
             "the formula keeps values from one call to the next, so on the persistent path a "
             "pixel depends on other pixels' rays; set each of its globals, such as floret_trap, "
             "in every call");
    if (s.path == FLORET_PATH_PERSISTENT && !config->path->is_persistent)
        warn(&runner->warnings,
             "the persistent path needs subgroup ballots and %d KiB of shared memory, which %s "
             "lacks; using two-pass",
             FL_POOL_SHARED_BYTES / 1024, runner->info->device.name);
    if (!config_suit_scene(config, scene))
        warn(&runner->warnings, "the lds kind of anti-aliasing needs the path auto, single or "
                                "two-pass; using accumulate, which gives the same picture");
    return true;
}

bool floret_renderer_choose(floret_renderer *renderer, const floret_scene *scene,
                            floret_settings *settings, floret_error *err)
{
    render_config config;
    eye_probe eye;
    /* Settings that have a size are about to be rendered, and most often as a plain picture. */
    const floret_job picture = {.layers = FLORET_LAYER_BIT(FLORET_LAYER_PICTURE)};
    const floret_job *job = settings->width > 0 ? &picture : NULL;
    if (!auto_config(renderer, scene, settings, job, &config, &eye, err)) return false;
    return_sized(settings, &config.settings);
    return true;
}
