#include "passes/uniforms.h"

#include "base/colour.h"
#include "base/common.h"
#include "passes/sampling.h"
#include "scene/camera.h"
#include "schema/gradient.h"

#include <assert.h>

_Static_assert(FL_MAX_PARAMETERS == FORMULA_MAX_PARAMETERS, "every parameter has a place");
_Static_assert(FL_MAX_GRADIENT_COLOURS == FLORET_MAX_GRADIENT_COLOURS, "every colour has a place");

static void put_vector(float3 out, double3 v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

/* Scenes give colours in sRGB, and shaders take them linear. */
static void put_colour(float3 out, const double *srgb, double strength)
{
    for (int i = 0; i < 3; i++)
        out[i] = (float)(srgb_decode(srgb[i]) * strength);
}

static float key_float(const floret_scene *scene, key_id key)
{
    return (float)scene_number(scene, key);
}

static int32_t key_int(const floret_scene *scene, key_id key)
{
    return (int32_t)scene_number(scene, key);
}

static bool is_panorama(const floret_scene *scene)
{
    return key_int(scene, KEY_PROJECTION) == FL_EQUIRECTANGULAR;
}

/* At distance one. In a panorama, that is an angle. */
static double pixel_height(const floret_scene *scene, const camera *view, floret_extent size)
{
    return (is_panorama(scene) ? PI : 2 * view->tan_half_fov) / size.height;
}

/* Turns a key that is a part of the view's height into a slope. */
static float key_slope(const floret_scene *scene, const camera *view, key_id key)
{
    return (float)(scene_number(scene, key) * 2 * view->tan_half_fov);
}

static void put_camera(const floret_scene *scene, const camera *view, floret_extent size,
                       struct fl_camera_uniforms *out)
{
    double height = pixel_height(scene, view, size);
    double width = is_panorama(scene) ? 2 * PI / size.width : height;
    const double eye_xy[2] = {view->eye.x, view->eye.y};
    put_vector(out->eye, view->eye);
    memcpy(out->exact_eye_xy, eye_xy, sizeof eye_xy);
    memcpy(out->exact_eye_z, &view->eye.z, sizeof view->eye.z);
    put_vector(out->forward, view->forward);
    put_vector(out->right, double3_scale(view->right, width));
    put_vector(out->down, double3_scale(view->up, -height));
    out->image_size[0] = (int32_t)size.width;
    out->image_size[1] = (int32_t)size.height;
    out->centre[0] = (float)size.width / 2;
    out->centre[1] = (float)size.height / 2;
    out->pixel_slope = (float)(fmax(width, height) / 2);
    out->target_distance = (float)view->target_distance;
    out->focus_distance = (float)(view->target_distance * scene_number(scene, KEY_FOCUS));
    out->lens_radius = (float)(scene_number(scene, KEY_APERTURE) / height);
}

static void put_marching(const floret_scene *scene, const camera *view, floret_extent size,
                         struct fl_marching_uniforms *out)
{
    /* A ray hits within half a pixel, of this image or of one that has the locked height. */
    double locked_height = scene_number(scene, KEY_TRACE_LOCK_HEIGHT);
    double pixels = locked_height > 0 ? size.height / locked_height : 1;
    double half_pixel = pixel_height(scene, view, size) / 2 * pixels;
    out->hit_slope = (float)(half_pixel / scene_number(scene, KEY_TRACE_DETAIL));
    out->step_scale = key_float(scene, KEY_TRACE_STEP_SCALE);
    out->far = key_float(scene, KEY_TRACE_FAR);
    out->max_steps = key_int(scene, KEY_TRACE_MAX_STEPS);
    out->out_of_steps = key_int(scene, KEY_OUT_OF_STEPS);
}

static void put_lights(const floret_scene *scene, const camera *view, struct fl_light_uniforms *out)
{
    double3 to_sun = double3_unit(scene_vector(scene, KEY_SUN_DIRECTION));
    put_vector(out->sun_direction, camera_turntable(scene, to_sun));
    put_colour(out->sun_irradiance, scene->values[KEY_SUN_COLOUR].numbers,
               scene_number(scene, KEY_SUN_STRENGTH));
    put_colour(out->headlight_irradiance, scene->values[KEY_HEADLIGHT_COLOUR].numbers,
               scene_number(scene, KEY_HEADLIGHT));

    /* The penumbra is as wide as the sun. 1 - cos(r) is 2 sin^2(r / 2), which keeps its digits. */
    double penumbra = scene_number(scene, KEY_SHADOW_SOFTNESS) * PI / 180;
    out->sun_one_minus_cosine = (float)(2 * pow(sin(penumbra / 4), 2));
    if (key_int(scene, KEY_SHADOWS)) out->shadow_sharpness = (float)(1 / penumbra);
    double reach = scene_number(scene, KEY_SHADOW_REACH) * view->target_distance;
    out->shadow_reach = (float)fmin(reach, scene_number(scene, KEY_TRACE_FAR));

    if (key_int(scene, KEY_OCCLUSION))
        out->occlusion_slope = key_slope(scene, view, KEY_OCCLUSION_REACH);
    out->occlusion_power = key_float(scene, KEY_OCCLUSION_STRENGTH);
    out->max_bounces = key_int(scene, KEY_BOUNCES);
    out->max_indirect_radiance = key_float(scene, KEY_CLAMP);
}

static void put_lamp(const floret_scene *scene, const camera *view, size_t index,
                     struct fl_lamp_uniforms *out)
{
    /* Shifted so that the first lamp's keys reach this lamp's values. */
    const key_value *values = scene->values + index * KEYS_PER_LAMP;
    double3 position =
        camera_turntable_point(scene, double3_from(values[KEY_LAMP1_POSITION].numbers));
    put_vector(out->position, double3_subtract(position, view->eye));
    put_colour(out->intensity, values[KEY_LAMP1_COLOUR].numbers,
               values[KEY_LAMP1_STRENGTH].numbers[0]);
    out->radius = (float)values[KEY_LAMP1_RADIUS].numbers[0];
}

static void put_sky(const floret_scene *scene, struct fl_sky_uniforms *out)
{
    const key_value *values = scene->values;
    double strength = scene_number(scene, KEY_SKY_STRENGTH);
    double3 up = double3_unit(scene_vector(scene, KEY_SKY_UP));
    double3 east = double3_across(up, camera_turntable(scene, (double3){.x = 1}));
    put_vector(out->up, up);
    put_vector(out->east, double3_turn(east, up, scene_number(scene, KEY_SKY_ROTATION) * PI / 180));
    out->strength = (float)strength;
    put_colour(out->zenith, values[KEY_SKY_ZENITH].numbers, strength);
    put_colour(out->horizon, values[KEY_SKY_HORIZON].numbers, strength);
    put_colour(out->nadir, values[KEY_SKY_GROUND].numbers, strength);
    out->has_environment = scene->environment != NULL;
    out->has_backdrop = key_int(scene, KEY_BACKDROP);
    put_colour(out->backdrop_centre, values[KEY_BACKDROP_CENTRE].numbers, strength);
    put_colour(out->backdrop_edge, values[KEY_BACKDROP_EDGE].numbers, strength);
}

static void put_ground(const floret_scene *scene, const camera *view,
                       struct fl_ground_uniforms *out)
{
    double3 up = double3_unit(scene_vector(scene, KEY_SKY_UP));
    double eye_height = double3_dot(view->eye, up) - scene_number(scene, KEY_GROUND_HEIGHT);
    out->eye_height = key_int(scene, KEY_GROUND) ? (float)eye_height : -1;
    put_colour(out->albedo, scene->values[KEY_GROUND_COLOUR].numbers, 1);
    out->reflection = key_float(scene, KEY_GROUND_REFLECTION);
    out->roughness = key_float(scene, KEY_GROUND_ROUGHNESS);
}

static void put_material(const floret_scene *scene, struct fl_material_uniforms *out,
                         float4 gradient[FL_MAX_GRADIENT_COLOURS])
{
    floret_gradient colours;
    /* The text was checked when it was set. */
    floret_gradient_parse(scene->values[KEY_COLOUR_GRADIENT].text, &colours, NULL);
    for (uint32_t i = 0; i < colours.count; i++)
        put_colour(gradient[i], colours.colours[i], 1);
    out->gradient_last = (int)colours.count - 1;
    out->gradient_scale = key_float(scene, KEY_COLOUR_SCALE);
    out->gradient_offset = key_float(scene, KEY_COLOUR_OFFSET);
    out->colour_source = key_int(scene, KEY_COLOUR_SOURCE);
    put_vector(out->colour_axis, scene_vector(scene, KEY_COLOUR_AXIS));
    out->roughness = key_float(scene, KEY_ROUGHNESS);
    out->specular = key_float(scene, KEY_SPECULAR);
    out->metalness = key_float(scene, KEY_METALNESS);
    out->reflection = key_float(scene, KEY_REFLECTION);
    out->emission = key_float(scene, KEY_EMISSION);
    for (int i = 0; i < 2; i++)
        out->emission_band[i] = (float)scene->values[KEY_EMISSION_BAND].numbers[i];
}

static void put_medium(const floret_scene *scene, const camera *view,
                       struct fl_medium_uniforms *out)
{
    double glow = scene_number(scene, KEY_GLOW_STRENGTH);
    out->fog_density = (float)(scene_number(scene, KEY_FOG_AMOUNT) / view->target_distance);
    out->shaft_strength = key_float(scene, KEY_SHAFTS);
    put_colour(out->glow_radiance, scene->values[KEY_GLOW_COLOUR].numbers, glow);
    if (glow > 0) out->glow_slope = key_slope(scene, view, KEY_GLOW_SIZE);
}

static void put_film(const floret_scene *scene, struct fl_film_uniforms *out)
{
    out->exposure = (float)exp2(scene_number(scene, KEY_EXPOSURE));
    out->is_metered = key_int(scene, KEY_AUTO_EXPOSURE);
    out->tone_map = key_int(scene, KEY_TONE_MAP);
    /* Just under one 8-bit level, so that black stays black. */
    out->dither = key_float(scene, KEY_DITHER) * 0.99F / 255;
    out->adaptive_threshold = key_float(scene, KEY_AA_THRESHOLD);
    out->noise_level = key_float(scene, KEY_NOISE);
}

static void put_frame(const floret_scene *scene, struct fl_frame_uniforms *out)
{
    out->time = key_float(scene, KEY_TIME);
    out->is_transparent = key_int(scene, KEY_TRANSPARENT);
    out->parameter_count = (int)scene->formula->parameter_count;
    out->opaque_two = 2;
}

/* Whether trace.zoom_iterations adds to the parameter. */
static bool follows_zoom(const floret_scene *scene, size_t index)
{
    bool is_on = scene_number(scene, KEY_ZOOM_ITERATIONS) > 0 ||
                 animation_track(scene->animation, KEY_ZOOM_ITERATIONS);
    return is_on && strcmp(scene->formula->parameters[index].key.name, "params.iterations") == 0;
}

bool uniforms_parameter_varies(const floret_scene *scene, size_t index)
{
    if (animation_track(scene->animation, KEY_COUNT + (int)index)) return true;
    return scene->animation && follows_zoom(scene, index);
}

static void put_parameter(const floret_scene *scene, const camera *view, size_t index,
                          int4 rows[FL_ROWS_PER_PARAMETER])
{
    const floret_key *key = &scene->formula->parameters[index].key;
    double numbers[4];
    memcpy(numbers, scene_parameter(scene, index)->numbers, sizeof numbers);
    if (follows_zoom(scene, index)) {
        double decades = fmax(-log10(view->target_distance), 0);
        double added = ceil(scene_number(scene, KEY_ZOOM_ITERATIONS) * decades);
        numbers[0] = fmin(numbers[0] + added, key->most);
    }

    bool is_float = key->type == FLORET_TYPE_NUMBER || key->type == FLORET_TYPE_COLOUR;
    for (uint32_t i = 0; i < key->components; i++) {
        if (is_float)
            memcpy(&rows[0][i], &(float){(float)numbers[i]}, sizeof(float));
        else
            rows[0][i] = (int32_t)numbers[i];
    }
    memcpy(rows + 1, numbers, sizeof numbers);
}

void uniforms_from_scene(const floret_scene *scene, floret_extent size,
                         struct fl_uniforms *uniforms)
{
    memset(uniforms, 0, sizeof *uniforms);
    camera view = camera_of(scene);
    put_camera(scene, &view, size, &uniforms->camera);
    put_marching(scene, &view, size, &uniforms->marching);
    put_lights(scene, &view, &uniforms->lights);
    put_sky(scene, &uniforms->sky);
    put_ground(scene, &view, &uniforms->ground);
    put_material(scene, &uniforms->material, uniforms->gradient);
    put_medium(scene, &view, &uniforms->medium);
    put_film(scene, &uniforms->film);
    put_frame(scene, &uniforms->frame);
    for (size_t i = 0; i < FL_LAMPS; i++)
        put_lamp(scene, &view, i, &uniforms->lamps[i]);
    for (size_t i = 0; i < scene->formula->parameter_count; i++)
        put_parameter(scene, &view, i, uniforms->parameters + FL_ROWS_PER_PARAMETER * i);
}

void uniforms_set_samples(struct fl_uniforms *uniforms, uint32_t first, uint32_t end)
{
    assert(end - first <= FL_MAX_SAMPLES);
    for (uint32_t sample = first; sample < end; sample++) {
        struct fl_sample_uniforms *out = &uniforms->samples[sample % FL_MAX_SAMPLES];
        sample_jitter(sample, out->jitter);
        sample_lens(sample, out->lens);
    }
}

void uniforms_set_layer_start(struct fl_uniforms *uniforms, floret_layer layer, size_t word)
{
    assert(layer < FL_LAYERS);
    uniforms->layer_starts[layer / 4][layer % 4] = (int32_t)word;
}

void uniforms_coarsen(struct fl_uniforms *uniforms, floret_rect region, uint32_t factor)
{
    struct fl_camera_uniforms *view = &uniforms->camera;
    float scale = (float)factor;
    for (int i = 0; i < 3; i++) {
        view->right[i] *= scale;
        view->down[i] *= scale;
    }
    view->pixel_slope *= scale;
    view->lens_radius /= scale;
    view->centre[0] = (view->centre[0] - (float)region.x) / scale;
    view->centre[1] = (view->centre[1] - (float)region.y) / scale;
}

size_t uniforms_bytes(const struct fl_uniforms *uniforms)
{
    size_t rows = FL_ROWS_PER_PARAMETER * (size_t)uniforms->frame.parameter_count;
    return offsetof(struct fl_uniforms, parameters) + rows * sizeof(int4);
}

cache_key uniforms_radiance_key(const struct fl_uniforms *uniforms)
{
    size_t film = offsetof(struct fl_uniforms, film), after_film = film + sizeof uniforms->film;
    cache_key key = {0};
    cache_key_add(&key, uniforms, film);
    cache_key_add(&key, (const char *)uniforms + after_film, uniforms_bytes(uniforms) - after_film);
    return key;
}
