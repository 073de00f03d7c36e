#include "render/auto_config.h"

#include "passes/uniforms.h"
#include "platform/number.h"
#include "render/compile_ahead.h"
#include "render/precision.h"
#include "render/renderer.h"
#include "schema/settings.h"

/* Up to these shares of the survey's rays may lose the surface to a shortcut, or overshoot it. */
static const double bearable_loss = 0.002, bearable_overshoot = 0.01;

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
