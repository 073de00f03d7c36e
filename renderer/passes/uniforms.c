#include "passes/uniforms.h"

#include "passes/bloom.h"
#include "passes/packing.h"
#include "passes/parameters.h"
#include "passes/sampling.h"
#include "passes/tables.h"
#include "scene/camera.h"

#include <assert.h>

_Static_assert(FL_MAX_GRADIENT_COLOURS == FLORET_MAX_GRADIENT_COLOURS, "every colour has a place");

/* Converts a key that is a share of the view's height to a slope, which is a length per unit of
 * depth. */
static float key_slope(const floret_scene *scene, const camera *view, key_id key)
{
    return (float)(scene_number(scene, key) * 2 * view->tan_half_fov);
}

static void put_stereo(const floret_scene *scene, const camera *view, const camera_image *image,
                       struct fl_camera_uniforms *out)
{
    stereo_layout layout = (stereo_layout)key_int(scene, KEY_STEREO);
    out->view_shift[0] = layout == STEREO_SIDE_BY_SIDE ? (float)image->view_width : 0;
    out->view_shift[1] = layout == STEREO_OVER_UNDER ? (float)image->view_height : 0;
    for (int i = 0; i < 2; i++)
        out->seam[i] = out->view_shift[i] > 0 ? out->view_shift[i] : (float)HUGE_VALUE;
    out->half_separation =
        (float)(scene_number(scene, KEY_EYE_SEPARATION) * view->target_distance / 2);
}

static void put_camera(const floret_scene *scene, const camera *view, floret_extent size,
                       struct fl_camera_uniforms *out)
{
    camera_image image = camera_image_of(scene, size);
    double width = image.pixel_width, height = image.pixel_height;
    put_stereo(scene, view, &image, out);
    struct fl_packed_point eye = pack_point(view->eye);
    memcpy(out->eye, eye.rounded, sizeof out->eye);
    memcpy(out->exact_eye_xy, eye.exact_xy, sizeof out->exact_eye_xy);
    memcpy(out->exact_eye_z, eye.exact_z, sizeof out->exact_eye_z);
    double3_store_floats(out->forward, view->forward);
    double3_store_floats(out->right, double3_scale(view->right, width));
    double3_store_floats(out->down, double3_scale(view->up, -height));
    out->image_size[0] = (int32_t)size.width;
    out->image_size[1] = (int32_t)size.height;
    out->centre[0] = (float)image.view_width / 2;
    out->centre[1] = (float)image.view_height / 2;
    out->pixel_slope = (float)(fmax(width, height) / 2);
    out->target_distance = (float)view->target_distance;
    out->focus_distance = (float)(view->target_distance * scene_number(scene, KEY_FOCUS));
    out->pixel_side = 1;
    out->is_cropped = key_int(scene, KEY_FISHEYE_CROP);
    out->lens_radius = (float)(scene_number(scene, KEY_APERTURE) / height);
}

static void put_marching(const floret_scene *scene, floret_extent size,
                         struct fl_marching_uniforms *out)
{
    /* A ray hits within half a pixel, of this image or of one that has the locked height. */
    double locked_height = scene_number(scene, KEY_TRACE_LOCK_HEIGHT);
    camera_image image = camera_image_of(scene, size);
    double pixels = locked_height > 0 ? image.view_height / locked_height : 1;
    double half_pixel = image.pixel_height / 2 * pixels;
    out->hit_slope = (float)(half_pixel / scene_number(scene, KEY_TRACE_DETAIL));
    out->step_scale = key_float(scene, KEY_TRACE_STEP_SCALE);
    out->fixed_threshold = key_float(scene, KEY_TRACE_THRESHOLD);
    out->step_margin = key_float(scene, KEY_STEP_MARGIN);
    out->far = key_float(scene, KEY_TRACE_FAR);
    out->max_steps = key_int(scene, KEY_TRACE_MAX_STEPS);
    out->out_of_steps = key_int(scene, KEY_OUT_OF_STEPS);
}

static void put_lights(const floret_scene *scene, const camera *view, struct fl_light_uniforms *out)
{
    double3 to_sun = double3_unit(scene_vector(scene, KEY_SUN_DIRECTION));
    double3_store_floats(out->sun_direction, camera_turntable(scene, to_sun));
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
    if (key_int(scene, KEY_SHADOW_FADE)) out->shadow_fade = 1 / out->shadow_reach;

    if (key_int(scene, KEY_OCCLUSION))
        out->occlusion_slope = key_slope(scene, view, KEY_OCCLUSION_REACH);
    out->occlusion_power = key_float(scene, KEY_OCCLUSION_STRENGTH);
    out->sky_light = key_float(scene, KEY_SKY_LIGHT);
    double ambient = scene_number(scene, KEY_AMBIENT);
    put_colour(out->ambient_above, scene->values[KEY_AMBIENT_ABOVE].numbers, ambient);
    put_colour(out->ambient_below, scene->values[KEY_AMBIENT_BELOW].numbers, ambient);
    out->max_bounces = key_int(scene, KEY_BOUNCES);
    out->max_indirect_radiance = key_float(scene, KEY_CLAMP);
    out->max_glass_bounces = key_int(scene, KEY_GLASS_BOUNCES);
    out->glass_shadow = key_float(scene, KEY_GLASS_SHADOW);
    out->listed_count = (int)scene_item_count(scene, FLORET_LIST_LIGHTS);
}

static void put_lamp(const floret_scene *scene, const camera *view, size_t index,
                     struct fl_lamp_uniforms *out)
{
    /* With this shift, the first lamp's keys index this lamp's values. */
    const key_value *values = scene->values + index * KEYS_PER_LAMP;
    double3 position =
        camera_turntable_point(scene, double3_from(values[KEY_LAMP1_POSITION].numbers));
    double3_store_floats(out->position, double3_subtract(position, view->eye));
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
    double3_store_floats(out->up, up);
    double3_store_floats(out->east,
                         double3_turn(east, up, scene_number(scene, KEY_SKY_ROTATION) * PI / 180));
    out->strength = (float)strength;
    put_colour(out->zenith, values[KEY_SKY_ZENITH].numbers, strength);
    put_colour(out->horizon, values[KEY_SKY_HORIZON].numbers, strength);
    put_colour(out->nadir, values[KEY_SKY_GROUND].numbers, strength);
    out->horizon_width = key_float(scene, KEY_HORIZON_WIDTH);
    out->has_environment = scene->environment != NULL;
    out->has_backdrop = key_int(scene, KEY_BACKDROP);
    put_colour(out->backdrop_centre, values[KEY_BACKDROP_CENTRE].numbers, strength);
    put_colour(out->backdrop_edge, values[KEY_BACKDROP_EDGE].numbers, strength);
}

/* Fills in the physical sky, and multiplies the sun's irradiance by the air's transmittance. */
static void put_daylight(const floret_scene *scene, struct fl_sky_uniforms *sky,
                         struct fl_light_uniforms *lights)
{
    /* Optical depths at the zenith, at 680, 550 and 440 nm (Bruneton 2017). Ozone keeps a dusk
     * blue, where the air alone would turn it green. */
    static const float3 rayleigh = {0.046F, 0.108F, 0.265F}, ozone = {0.01F, 0.028F, 0.0013F};
    const double max_ozone_mass = 13; /* Its layer is high, so even a level ray soon crosses it. */
    double sine = 0;
    for (int i = 0; i < 3; i++)
        sine += lights->sun_direction[i] * sky->up[i];
    double degrees = asin(fmin(fmax(sine, -1), 1)) * 180 / PI;
    /* The air mass is by the formula of Kasten and Young 1989. Once the sun has set, the sky fades
     * by half a stop for each degree, and the sunlight ends within one degree. */
    double air_mass = 1 / (fmax(sine, 0) + 0.50572 * pow(fmax(degrees, 0) + 6.07995, -1.6364));
    double twilight = exp2(fmin(degrees, 0) / 2), risen = fmin(fmax(degrees + 1, 0), 1);
    sky->has_daylight = true;
    sky->mie = (float)(0.005 + 0.2 * pow(scene_number(scene, KEY_HAZE), 1.5));
    sky->sun_air_mass = (float)air_mass;
    put_colour(sky->nadir, scene->values[KEY_SKY_GROUND].numbers, 1);
    for (int i = 0; i < 3; i++) {
        sky->rayleigh[i] = rayleigh[i];
        lights->sun_irradiance[i] *= (float)exp(-ozone[i] * (fmin(air_mass, max_ozone_mass) - 1));
        sky->daylight[i] = (float)(lights->sun_irradiance[i] * sky->strength * twilight);
        lights->sun_irradiance[i] *=
            (float)(risen * exp(-(rayleigh[i] + sky->mie) * (air_mass - 1)));
    }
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
    out->is_catcher = key_int(scene, KEY_SHADOW_CATCHER);
}

static void put_material(const floret_scene *scene, struct fl_material_uniforms *out,
                         float4 gradient[FL_MAX_GRADIENT_COLOURS])
{
    floret_stops stops;
    material_pack(scene, 0, out, &stops);
    /* A gradient that is not simple is read from the tables. */
    for (size_t i = 0; i < MIN(stops.count, FL_MAX_GRADIENT_COLOURS); i++)
        put_colour(gradient[i], stops.stops[i].colour, 1);
}

static void put_medium(const floret_scene *scene, const camera *view,
                       struct fl_medium_uniforms *out)
{
    double glow = scene_number(scene, KEY_GLOW_STRENGTH);
    out->fog_density = (float)(scene_number(scene, KEY_FOG_AMOUNT) / view->target_distance);
    out->shaft_strength = key_float(scene, KEY_SHAFTS);
    put_colour(out->glow_radiance, scene->values[KEY_GLOW_COLOUR].numbers, glow);
    if (glow > 0) out->glow_slope = key_slope(scene, view, KEY_GLOW_SIZE);

    double height = scene_number(scene, KEY_FOG_HEIGHT),
           cloud_size = scene_number(scene, KEY_FOG_NOISE_SIZE);
    double3 up = double3_unit(scene_vector(scene, KEY_SKY_UP));
    double3 drift =
        double3_scale(scene_vector(scene, KEY_FOG_DRIFT), scene_number(scene, KEY_TIME));
    if (height > 0) out->fog_falloff = (float)(1 / fmax(height, TINY_VALUE));
    out->eye_height = (float)(double3_dot(view->eye, up) - scene_number(scene, KEY_FOG_BASE));
    put_colour(out->fog_radiance, scene->values[KEY_FOG_COLOUR].numbers, 1);
    out->cloudiness = key_float(scene, KEY_FOG_NOISE);
    out->cloud_size = (float)cloud_size;
    double3_store_floats(out->cloud_offset,
                         double3_scale(double3_subtract(view->eye, drift), 1 / cloud_size));
    out->mist = key_float(scene, KEY_MIST);
    out->mist_size = key_float(scene, KEY_MIST_SIZE);
    double reach = scene_number(scene, KEY_FOG_REACH);
    out->fog_reach = (float)(reach > 0 ? reach : 1e3 * key_float(scene, KEY_TRACE_FAR));
}

static void put_surface_fog(const floret_scene *scene, struct fl_surface_fog_uniforms *out)
{
    double brightness = scene_number(scene, KEY_SURFACE_FOG_BRIGHTNESS);
    out->amount = key_float(scene, KEY_SURFACE_FOG);
    out->size = key_float(scene, KEY_SURFACE_FOG_SIZE);
    put_colour(out->first, scene->values[KEY_SURFACE_FOG_FIRST].numbers, brightness);
    put_colour(out->second, scene->values[KEY_SURFACE_FOG_SECOND].numbers, brightness);
    put_colour(out->third, scene->values[KEY_SURFACE_FOG_THIRD].numbers, brightness);
    for (int i = 0; i < 2; i++)
        out->spans[i] = (float)scene->values[KEY_SURFACE_FOG_SPANS].numbers[i];
}

/* The gains divide by a black body's light, by Planck's law at about the primaries' wavelengths.
 * They keep the luminance of white. */
static void put_white_balance(const floret_scene *scene, float3 gains)
{
    static const double nanometres[3] = {625, 535, 440};
    const double hc_over_k = 1.438777e7; /* in nanometres times kelvins */
    double kelvins = scene_number(scene, KEY_WHITE_BALANCE), raw[3];
    for (int i = 0; i < 3; i++) {
        raw[i] = expm1(hc_over_k / (nanometres[i] * kelvins)) /
                 expm1(hc_over_k / (nanometres[i] * NEUTRAL_KELVINS));
        if (i == 1) raw[i] *= exp2(-scene_number(scene, KEY_FILM_TINT));
    }
    double3_store_floats(gains, double3_scale(double3_from(raw), 1 / luminance_of(raw)));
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
    out->bloom = key_float(scene, KEY_BLOOM);
    out->bloom_size = key_float(scene, KEY_BLOOM_SIZE);
    if (key_int(scene, KEY_STEREO) == STEREO_OVER_UNDER) out->bloom_size /= 2;
    put_white_balance(scene, out->white_balance);
    out->contrast = key_float(scene, KEY_CONTRAST);
    out->saturation = key_float(scene, KEY_SATURATION);
    out->vignette = key_float(scene, KEY_VIGNETTE);
    out->gamma = key_float(scene, KEY_GAMMA);
    out->is_graded = out->contrast != 1 || out->saturation != 1 || out->vignette != 0 ||
                     scene_number(scene, KEY_WHITE_BALANCE) != NEUTRAL_KELVINS ||
                     scene_number(scene, KEY_FILM_TINT) != 0;
}

static void put_frame(const floret_scene *scene, floret_extent size, struct fl_frame_uniforms *out)
{
    out->time = key_float(scene, KEY_TIME);
    /* In a scene of version 1, a shader's iFrame counts 30 to the second, whatever the film's
     * rate. */
    const float released_rate = 30;
    bool is_released = scene->formula->is_of_version_1;
    out->rate = is_released ? released_rate : key_float(scene, KEY_FPS);
    double number = is_released ? truncf(out->time * released_rate)
                                : scene_frame_at(scene, scene_number(scene, KEY_TIME));
    out->number = (int)fmin(fmax(number, INT32_MIN), INT32_MAX);
    out->is_transparent = key_int(scene, KEY_TRANSPARENT);
    out->parameter_count = (int)MIN(scene->formula->parameter_count, FL_MAX_PARAMETERS);
    /* core/workarounds.glsl needs a number whose value the compiler cannot know. */
    out->opaque_two = 2;
    out->bloom_cell = (int)bloom_cell_side(size);
    cache_key tables = tables_key(scene);
    memcpy(out->tables_hash, &tables, sizeof out->tables_hash);
}

/* A shader that runs as written has no stereo pair, and develops its own picture. */
static void show_as_written(floret_extent size, struct fl_uniforms *uniforms)
{
    uniforms->camera.centre[0] = (float)size.width / 2;
    uniforms->camera.centre[1] = (float)size.height / 2;
    uniforms->film.is_metered = false;
    uniforms->film.dither = 0;
    uniforms->frame.is_transparent = false;
}

void uniforms_from_scene(const floret_scene *scene, floret_extent size,
                         struct fl_uniforms *uniforms)
{
    memset(uniforms, 0, sizeof *uniforms);
    camera view = camera_of(scene);
    put_camera(scene, &view, size, &uniforms->camera);
    put_marching(scene, size, &uniforms->marching);
    put_lights(scene, &view, &uniforms->lights);
    put_sky(scene, &uniforms->sky);
    if (key_int(scene, KEY_DAYLIGHT) && !scene->environment)
        put_daylight(scene, &uniforms->sky, &uniforms->lights);
    put_ground(scene, &view, &uniforms->ground);
    put_material(scene, &uniforms->material, uniforms->gradient);
    put_medium(scene, &view, &uniforms->medium);
    put_surface_fog(scene, &uniforms->surface_fog);
    put_film(scene, &uniforms->film);
    put_frame(scene, size, &uniforms->frame);
    if (formula_is_as_written(scene->formula)) show_as_written(size, uniforms);
    for (size_t i = 0; i < FL_LAMPS; i++)
        put_lamp(scene, &view, i, &uniforms->lamps[i]);
    for (size_t i = 0; i < (size_t)uniforms->frame.parameter_count; i++)
        parameter_pack(scene, i, uniforms->parameters + FL_ROWS_PER_PARAMETER * i);
}

void uniforms_set_samples(struct fl_uniforms *uniforms, uint32_t first, uint32_t end)
{
    assert(end - first <= FL_MAX_SAMPLES);
    for (uint32_t sample = first; sample < end; sample++) {
        struct fl_sample_uniforms *out = &uniforms->samples[sample % FL_MAX_SAMPLES];
        sample_jitter(sample, out->jitter);
        sample_lens(sample, out->lens);
    }
    if (uniforms->frame.moving_frame)
        moving_jitter((uint32_t)uniforms->frame.moving_frame, uniforms->samples[0].jitter);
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
    view->pixel_side *= scale;
    view->lens_radius /= scale;
    view->centre[0] = (view->centre[0] - (float)region.x) / scale;
    view->centre[1] = (view->centre[1] - (float)region.y) / scale;
    view->seam[0] = (view->seam[0] - (float)region.x) / scale;
    view->seam[1] = (view->seam[1] - (float)region.y) / scale;
    for (int i = 0; i < 2; i++)
        view->view_shift[i] /= scale;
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
