#include "render/diagnosis.h"

#include "passes/features.h"
#include "render/counts.h"
#include "schema/paths.h"

#include <inttypes.h>

static void check_lens(const warning_sink *warnings, const floret_scene *scene)
{
    if (scene_number(scene, KEY_APERTURE) == 0) return;
    int projection = (int)scene_number(scene, KEY_PROJECTION);
    if (projection != FL_PERSPECTIVE)
        warn(warnings, "camera.aperture does nothing in %s %s view, which has no lens",
             projection == FL_FISHEYE ? "a" : "an", scene_keys[KEY_PROJECTION].choices[projection]);
    else if (scene_number(scene, KEY_SAMPLES) == 1)
        warn(warnings, "camera.aperture does nothing at one sample; raise samples");
}

static void check_shutter(const warning_sink *warnings, const floret_scene *scene)
{
    if (scene_number(scene, KEY_SHUTTER) > 0 && scene_moves(scene) &&
        scene_number(scene, KEY_SAMPLES) == 1)
        warn(warnings, "film.shutter does nothing at one sample; raise samples");
}

static void check_zoom(const warning_sink *warnings, const floret_scene *scene)
{
    if (scene_number(scene, KEY_ZOOM_ITERATIONS) == 0) return;
    for (size_t i = 0; scene_formula_at(scene, i); i++)
        if (formula_has_parameter(scene_formula_at(scene, i), "params.iterations")) return;
    warn(warnings, "trace.zoom_iterations does nothing: the formula has no parameter called "
                   "\"iterations\", in lower case");
}

/* Whether a listed light, a listed material, fog or the ambient light may light the picture. */
static bool has_other_light(const floret_scene *scene)
{
    bool is_lit = key_is_on(scene, KEY_FOG_COLOUR, 0) || key_is_on(scene, KEY_EMISSION_CHANGE, 0);
    is_lit |=
        key_is_on(scene, KEY_SURFACE_FOG, 0) && key_is_on(scene, KEY_SURFACE_FOG_BRIGHTNESS, 0);
    if (scene_number(scene, KEY_LIGHT_MODE) != FL_LIGHT_PATH)
        is_lit |= key_is_on(scene, KEY_AMBIENT, 0);
    for (size_t i = 0; i < scene_item_count(scene, FLORET_LIST_LIGHTS); i++)
        is_lit |= scene->values[scene_item_key(scene, FLORET_LIST_LIGHTS, i) + LIGHT_STRENGTH]
                      .numbers[0] > 0;
    for (size_t i = 1; i <= scene_item_count(scene, FLORET_LIST_MATERIALS); i++)
        is_lit |= scene->values[scene_material_key(scene, i, KEY_EMISSION)].numbers[0] > 0;
    return is_lit;
}

static void check_lights(const warning_sink *warnings, const floret_scene *scene)
{
    /* A lamp, however weak, is bright from close by. */
    if (scene_number(scene, KEY_LAMP1_STRENGTH) > 0 ||
        scene_number(scene, KEY_LAMP2_STRENGTH) > 0 || has_other_light(scene))
        return;
    static const key_id sources[] = {KEY_SUN_STRENGTH, KEY_HEADLIGHT, KEY_EMISSION,
                                     KEY_GLOW_STRENGTH};
    double brightest = scene_number(scene, KEY_SKY_STRENGTH);
    if (scene->environment && scene_number(scene, KEY_BACKDROP) == 0)
        brightest *= scene->environment->max_radiance;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        brightest = fmax(brightest, scene_number(scene, sources[i]));
    const double darkest_level = 1.5e-4; /* the linear light of half an 8-bit level */
    double stops = scene_number(scene, KEY_EXPOSURE);
    if (brightest == 0)
        warn(warnings, "the picture is black because the scene has no light; raise "
                       "light.sun_strength or light.sky_strength, and check any sky.environment");
    else if (brightest * exp2(stops) < darkest_level && scene_number(scene, KEY_AUTO_EXPOSURE) == 0)
        warn(warnings,
             "the picture is black because the brightest light is %.2g and film.exposure is %g; "
             "raise either",
             brightest, stops);
}

static void check_needed_keys(const warning_sink *warnings, const floret_scene *scene)
{
    static const struct {
        key_id key, needed, alternative;
    } rows[] = {{KEY_BUMP_TEXTURE, KEY_BUMP, KEY_BUMP},
                {KEY_SHADOW_CATCHER, KEY_GROUND, KEY_GROUND},
                {KEY_FOG_COLOUR, KEY_FOG_AMOUNT, KEY_MIST},
                {KEY_FOG_NOISE, KEY_FOG_AMOUNT, KEY_MIST},
                {KEY_FOG_HEIGHT, KEY_FOG_AMOUNT, KEY_FOG_AMOUNT}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (key_is_on(scene, rows[i].key, 0) && !key_is_on(scene, rows[i].needed, 0) &&
            !key_is_on(scene, rows[i].alternative, 0))
            warn(warnings, "%s does nothing without %s", scene_keys[rows[i].key].name,
                 scene_keys[rows[i].needed].name);
}

static void check_night(const warning_sink *warnings, const floret_scene *scene)
{
    const double lowest_sine = -0.25; /* Twilight has faded by seven stops there. */
    /* An environment takes the place of the daylight sky. */
    if (scene_number(scene, KEY_DAYLIGHT) == 0 || scene->environment) return;
    double sine = double3_dot(double3_unit(scene_vector(scene, KEY_SUN_DIRECTION)),
                              double3_unit(scene_vector(scene, KEY_SKY_UP)));
    if (sine < lowest_sine && !has_other_light(scene))
        warn(warnings,
             "sky.daylight gives night, because light.sun_direction is far below the horizon");
}

static void check_sampling(const warning_sink *warnings, const floret_scene *scene)
{
    if (scene_number(scene, KEY_NOISE) == 0) return;
    if (scene_number(scene, KEY_SAMPLES) <= FL_FIRST_NOISE_TEST)
        warn(warnings,
             "film.noise does nothing at %d samples or fewer; raise samples, which is the most "
             "that a pixel may take",
             FL_FIRST_NOISE_TEST);
    else if (scene_number(scene, KEY_AA) == AA_ADAPTIVE)
        warn(warnings, "film.noise decides where the samples go, in place of film.aa=adaptive");
}

static void check_shader_camera(const warning_sink *warnings, const floret_scene *scene)
{
    const animation *a = scene->animation;
    if (!scene->formula->reading || !a || a->camera.count == 0 ||
        scene_number(scene, KEY_LOOP) != 0)
        return;
    double end = ARRAY_LAST(&a->camera).time;
    if (scene_number(scene, KEY_TIME) > end + 1e-6 && !scene->is_excerpt)
        warn(warnings,
             "the camera stands still after its last keyframe, at %g s; to follow a shader's own "
             "for longer, open the shader with a longer animation.duration",
             end);
}

void diagnose_scene(const warning_sink *warnings, const floret_scene *scene)
{
    check_lens(warnings, scene);
    check_shutter(warnings, scene);
    check_sampling(warnings, scene);
    check_zoom(warnings, scene);
    check_lights(warnings, scene);
    check_night(warnings, scene);
    check_shader_camera(warnings, scene);
    check_needed_keys(warnings, scene);
}

static void explain_empty_picture(const warning_sink *warnings, const struct fl_uniforms *uniforms,
                                  eye_probe eye, const floret_result *result)
{
    if (result->out_of_steps_fraction > 0)
        warn(warnings,
             "no ray hits the surface, and some ran out of steps; raise trace.max_steps (now %d)",
             uniforms->marching.max_steps);
    else if (isfinite(eye.clearance) && eye.clearance > uniforms->marching.far)
        warn(warnings,
             "no ray hits the surface: the estimate at the camera is %.3g, and rays end at "
             "trace.far, which is %.3g",
             eye.clearance, uniforms->marching.far);
    else
        warn(warnings, "no ray hits the surface: the camera looks past it, it lies beyond "
                       "trace.far, or the formula has none");
}

static void check_loop_limit(const warning_sink *warnings,
                             const struct fl_render_counters *counters, const char *advice)
{
    if (counters->cut_short)
        warn(warnings,
             "the picture is wrong in places: lavapipe's loop limit of 65535 passes cut rays "
             "short; lower %s, or render on a GPU",
             advice);
}

/* Whether this render traced the whole image. If it did not, a blank result proves nothing, since a
 * part of a picture may well be all sky. */
static bool traced_all(const floret_result *result)
{
    const floret_settings *s = result->settings;
    return s->region.width == s->width && s->region.height == s->height &&
           result->resumed_rows == 0;
}

void diagnose_render(const warning_sink *warnings, const struct fl_uniforms *uniforms,
                     eye_probe eye, const floret_result *result,
                     const struct fl_render_counters *counters)
{
    const floret_settings *s = result->settings;
    double rays = (double)s->region.width * s->region.height * stats_samples_taken(result);
    check_loop_limit(warnings, counters, "trace.max_steps or the formula's iterations");
    if (counters->non_finite_samples)
        warn(warnings,
             "the light of %" PRIu64 " of %.0f samples was NaN or infinite, and counts as black; "
             "look for a division by zero, or the root, power or logarithm of a negative number, "
             "in the formula",
             counters->non_finite_samples, rays);
    /* Most fractals' estimators are NaN at a few singular points, which does no harm. */
    if ((double)counters->nan_estimates > 0.001 * rays)
        warn(warnings,
             "the estimator returned NaN on %.0f%% of rays, which stop there as if they had hit; "
             "look for a division by zero, or the root, power or logarithm of a negative number",
             ceil(100 * (double)counters->nan_estimates / rays));
    /* Rays that start inside the solid also run out of steps, but more steps would not help. */
    if (eye.is_inside) return;
    if (result->out_of_steps_fraction > 0.005 &&
        uniforms->marching.out_of_steps == FL_OUT_OF_STEPS_HIT)
        warn(warnings,
             "%.0f%% of rays ran out of steps and count as hits; raise trace.max_steps (now %d) or "
             "lower trace.detail",
             ceil(100 * result->out_of_steps_fraction), uniforms->marching.max_steps);
    if (result->noisy_fraction > 0.01 && result->samples > FL_FIRST_NOISE_TEST)
        warn(warnings,
             "%.0f%% of the picture is still noisier than film.noise after %u samples; raise "
             "samples or film.noise",
             ceil(100 * result->noisy_fraction), result->samples);
    if (traced_all(result) && !counters->has_hit)
        explain_empty_picture(warnings, uniforms, eye, result);
}

void diagnose_as_written(const warning_sink *warnings, const floret_scene *scene,
                         const floret_settings *settings)
{
    static const key_id finishing[] = {KEY_EXPOSURE, KEY_AUTO_EXPOSURE, KEY_TRANSPARENT,
                                       KEY_DENOISE,  KEY_BLOOM,         KEY_VIGNETTE,
                                       KEY_STEREO,   KEY_APERTURE};
    for (size_t i = 0; i < COUNT_OF(finishing); i++)
        if (key_is_on(scene, finishing[i], 0))
            warn(warnings, "%s does nothing to a shader that runs as written",
                 scene_keys[finishing[i]].name);
    floret_path path = settings->path;
    bool is_plain =
        path == FLORET_PATH_AUTO || path == FLORET_PATH_SINGLE || path == FLORET_PATH_FRAGMENT;
    if (!is_plain && !settings->schedule)
        warn(warnings, "a shader that runs as written does its own marching, so %s becomes %s",
             path_names[path], path_describe(path)->is_fragment ? "fragment" : "single");
    if (settings->march)
        warn(warnings, "your marching loop does nothing to a shader that runs as written");
    check_shutter(warnings, scene);
    check_sampling(warnings, scene);
}

void diagnose_shader_picture(const warning_sink *warnings, const formula *shader,
                             const struct fl_uniforms *uniforms, const floret_result *result,
                             const struct fl_render_counters *counters)
{
    check_loop_limit(warnings, counters, "the shader's own steps and samples");
    static const floret_layer surfaces[] = {FLORET_LAYER_DEPTH,    FLORET_LAYER_NORMAL,
                                            FLORET_LAYER_POSITION, FLORET_LAYER_OBJECT,
                                            FLORET_LAYER_ALBEDO,   FLORET_LAYER_EMISSION};
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        if (!floret_result_layer(result, surfaces[i])) continue;
        warn(warnings,
             "a shader that runs as written has no surface, so its passes such as %s are blank",
             floret_layer_describe(surfaces[i])->name);
        break;
    }
    /* The shaders OR 15 bits of each pixel's colour into one half of this word, and their
     * complement into the other. A bit is set in both halves only if two pixels differ. */
    bool has_two_colours = (counters->colour_bits & (counters->colour_bits >> 16)) != 0;
    double pixels = (double)result->settings->width * result->settings->height;
    if (has_two_colours || pixels == 1 || !traced_all(result)) return;
    text causes = {0};
    if ((double)counters->nan_estimates > pixels / 2)
        text_add(&causes,
                 "; that is NaN, as from a division by zero or the root of a negative number");
    if (shader->uses_time) text_add(&causes, "; it may fade in, so try another --time");
    if (strstr(text_string(&shader->own.source.text), "discard"))
        text_add(&causes, "; it may discard pixels to keep those of its first frame, at --time 0");
    if (formula_has_parameter(shader, "params.relative_mouse"))
        text_add(&causes, "; it may wait for the mouse, which params.relative_mouse sets");
    if (shader->left_out.length || shader->reads_textures)
        text_add(&causes, "; it may need a texture or a buffer that was left out");
    warn(warnings, "the picture is blank: mainImage gives every pixel the same colour at time %g%s",
         uniforms->frame.time, text_string(&causes));
    text_free(&causes);
}
