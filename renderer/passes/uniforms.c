#include "passes/uniforms.h"

#include "base/colour.h"
#include "base/common.h"
#include "scene/camera.h"
#include "schema/gradient.h"

_Static_assert(FL_MAX_PARAMETERS == FORMULA_MAX_PARAMETERS, "every parameter has a place");
_Static_assert(FL_MAX_GRADIENT_COLOURS == FLORET_MAX_GRADIENT_COLOURS, "every colour has a place");

static void put_vector(float *out, double3 v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static void put_colour(float *out, const double *srgb, double strength)
{
    for (int i = 0; i < 3; i++)
        out[i] = (float)(srgb_decode(srgb[i]) * strength);
}

static float number(const floret_scene *scene, key_id key)
{
    return (float)scene_number(scene, key);
}

static int32_t whole(const floret_scene *scene, key_id key)
{
    return (int32_t)scene_number(scene, key);
}

static void put_camera(const floret_scene *scene, const camera *view, floret_extent size,
                       struct fl_frame_data *frame)
{
    /* Of one pixel at distance one; in a panorama, that is an angle. */
    bool is_panorama = whole(scene, KEY_PROJECTION) == FL_EQUIRECTANGULAR;
    double height = (is_panorama ? PI : 2 * view->tan_half_fov) / size.height;
    double width = is_panorama ? 2 * PI / size.width : height;
    double locked = scene_number(scene, KEY_TRACE_LOCK_HEIGHT);
    double threshold = height / 2 * (locked > 0 ? size.height / locked : 1);
    put_vector(frame->eye, view->eye);
    memcpy(frame->exact_eye, &view->eye, sizeof view->eye);
    put_vector(frame->forward, view->forward);
    put_vector(frame->right, double3_scale(view->right, width));
    put_vector(frame->down, double3_scale(view->up, -height));
    frame->size[0] = (int32_t)size.width;
    frame->size[1] = (int32_t)size.height;
    frame->centre[0] = (float)size.width / 2;
    frame->centre[1] = (float)size.height / 2;
    frame->pixel_slope = (float)(fmax(width, height) / 2);
    frame->hit_slope = (float)(threshold / scene_number(scene, KEY_TRACE_DETAIL));
    frame->target_distance = (float)view->target_distance;
    frame->focus = (float)(view->target_distance * scene_number(scene, KEY_FOCUS));
    frame->lens_radius = (float)(scene_number(scene, KEY_APERTURE) / height);
    frame->step_scale = number(scene, KEY_TRACE_STEP_SCALE);
    frame->far = number(scene, KEY_TRACE_FAR);
    frame->max_steps = whole(scene, KEY_TRACE_MAX_STEPS);
    frame->steps_end_in_hit = whole(scene, KEY_OUT_OF_STEPS) == 0;
}

static void put_lights(const floret_scene *scene, const camera *view, struct fl_frame_data *frame)
{
    const key_value *values = scene->values;
    put_vector(frame->sun_direction,
               camera_turntable(scene, double3_unit(scene_vector(scene, KEY_SUN_DIRECTION))));
    frame->shadow_reach = (float)fmin(scene_number(scene, KEY_SHADOW_REACH) * view->target_distance,
                                      scene_number(scene, KEY_TRACE_FAR));
    put_colour(frame->sun, values[KEY_SUN_COLOUR].numbers, scene_number(scene, KEY_SUN_STRENGTH));
    double penumbra = scene_number(scene, KEY_SHADOW_SOFTNESS) * PI / 180;
    if (whole(scene, KEY_SHADOWS)) frame->shadow_sharpness = (float)(1 / penumbra);
    frame->sun_cap = (float)(2 * pow(sin(penumbra / 4), 2));
    if (whole(scene, KEY_OCCLUSION))
        frame->occlusion_slope =
            (float)(scene_number(scene, KEY_OCCLUSION_REACH) * 2 * view->tan_half_fov);
    frame->occlusion_power = number(scene, KEY_OCCLUSION_STRENGTH);
    frame->bounces = whole(scene, KEY_BOUNCES);
    frame->brightest_bounce = number(scene, KEY_CLAMP);
    put_colour(frame->headlight, values[KEY_HEADLIGHT_COLOUR].numbers,
               scene_number(scene, KEY_HEADLIGHT));
    for (size_t i = 0; i < FL_LAMPS; i++) {
        const key_value *lamp = values + i * KEYS_A_LAMP;
        double3 place =
            camera_turntable_point(scene, double3_from(lamp[KEY_LAMP1_POSITION].numbers));
        put_vector(frame->lamps[i].position, double3_subtract(place, view->eye));
        put_colour(frame->lamps[i].intensity, lamp[KEY_LAMP1_COLOUR].numbers,
                   lamp[KEY_LAMP1_STRENGTH].numbers[0]);
        frame->lamps[i].radius = (float)lamp[KEY_LAMP1_RADIUS].numbers[0];
    }
}

static void put_surroundings(const floret_scene *scene, const camera *view,
                             struct fl_frame_data *frame)
{
    const key_value *values = scene->values;
    double sky = scene_number(scene, KEY_SKY_STRENGTH);
    double3 up = double3_unit(scene_vector(scene, KEY_SKY_UP));
    double3 east = double3_across(up, camera_turntable(scene, (double3){1, 0, 0}));
    put_vector(frame->sky_up, up);
    put_vector(frame->sky_east,
               double3_turn(east, up, scene_number(scene, KEY_SKY_ROTATION) * PI / 180));
    put_colour(frame->zenith, values[KEY_SKY_ZENITH].numbers, sky);
    put_colour(frame->horizon, values[KEY_SKY_HORIZON].numbers, sky);
    put_colour(frame->nadir, values[KEY_SKY_GROUND].numbers, sky);
    frame->sky_strength = (float)sky;
    frame->environment_rows = scene->environment ? (int32_t)scene->environment->rows : 0;
    frame->has_backdrop = whole(scene, KEY_BACKDROP);
    put_colour(frame->backdrop, values[KEY_BACKDROP_CENTRE].numbers, sky);
    put_colour(frame->backdrop_edge, values[KEY_BACKDROP_EDGE].numbers, sky);

    double eye_height = double3_dot(view->eye, up) - scene_number(scene, KEY_GROUND_HEIGHT);
    frame->eye_height = whole(scene, KEY_GROUND) ? (float)eye_height : -1;
    put_colour(frame->ground_colour, values[KEY_GROUND_COLOUR].numbers, 1);
    frame->ground_reflection = number(scene, KEY_GROUND_REFLECTION);
    frame->ground_roughness = number(scene, KEY_GROUND_ROUGHNESS);

    frame->fog_density = (float)(scene_number(scene, KEY_FOG_AMOUNT) / view->target_distance);
    frame->shafts = number(scene, KEY_SHAFTS);
    put_colour(frame->glow, values[KEY_GLOW_COLOUR].numbers,
               scene_number(scene, KEY_GLOW_STRENGTH));
    if (scene_number(scene, KEY_GLOW_STRENGTH) > 0)
        frame->glow_slope = (float)(scene_number(scene, KEY_GLOW_SIZE) * 2 * view->tan_half_fov);
}

static void put_material(const floret_scene *scene, struct fl_frame_data *frame)
{
    floret_gradient colours;
    /* The text was checked when it was set. */
    floret_gradient_parse(scene->values[KEY_COLOUR_GRADIENT].text, &colours, NULL);
    for (uint32_t i = 0; i < colours.count; i++)
        put_colour(frame->gradient[i], colours.colours[i], 1);
    frame->gradient_last = (int)colours.count - 1;
    frame->gradient_scale = number(scene, KEY_COLOUR_SCALE);
    frame->gradient_offset = number(scene, KEY_COLOUR_OFFSET);
    frame->colour_source = whole(scene, KEY_COLOUR_SOURCE);
    put_vector(frame->colour_axis, scene_vector(scene, KEY_COLOUR_AXIS));
    frame->roughness = number(scene, KEY_ROUGHNESS);
    frame->specular = number(scene, KEY_SPECULAR);
    frame->metalness = number(scene, KEY_METALNESS);
    frame->reflection = number(scene, KEY_REFLECTION);
    frame->emission = number(scene, KEY_EMISSION);
    for (int i = 0; i < 2; i++)
        frame->emission_band[i] = (float)scene->values[KEY_EMISSION_BAND].numbers[i];
}

static void put_film(const floret_scene *scene, struct fl_frame_data *frame)
{
    frame->exposure = (float)exp2(scene_number(scene, KEY_EXPOSURE));
    frame->is_metered = whole(scene, KEY_AUTO_EXPOSURE);
    frame->tone_map = whole(scene, KEY_TONE_MAP);
    frame->dither = number(scene, KEY_DITHER) * 0.99F / 255; /* black stays black */
    frame->is_transparent = whole(scene, KEY_TRANSPARENT);
    frame->edge_threshold = number(scene, KEY_AA_THRESHOLD);
}

static bool follows_zoom(const floret_scene *scene, size_t index)
{
    return (scene_number(scene, KEY_ZOOM_ITERATIONS) > 0 ||
            animation_track(scene->animation, KEY_ZOOM_ITERATIONS)) &&
           strcmp(scene->formula->parameters[index].key.name, "params.iterations") == 0;
}

bool frame_parameter_varies(const floret_scene *scene, size_t index)
{
    return animation_track(scene->animation, KEY_COUNT + (int)index) ||
           (scene->animation && follows_zoom(scene, index));
}

static void put_parameters(const floret_scene *scene, const camera *view,
                           struct fl_frame_data *frame)
{
    frame->parameter_count = (int)scene->formula->parameter_count;
    for (size_t i = 0; i < scene->formula->parameter_count; i++) {
        const floret_key *key = &scene->formula->parameters[i].key;
        double numbers[4];
        memcpy(numbers, scene_parameter(scene, i)->numbers, sizeof numbers);
        if (follows_zoom(scene, i)) {
            double decades = fmax(-log10(view->target_distance), 0);
            numbers[0] = fmin(numbers[0] + ceil(scene_number(scene, KEY_ZOOM_ITERATIONS) * decades),
                              key->most);
        }
        memcpy(frame->parameters + 3 * i + 1, numbers, sizeof numbers);
        for (uint32_t j = 0; j < key->components; j++) {
            if (key->type == FLORET_TYPE_NUMBER || key->type == FLORET_TYPE_COLOUR)
                memcpy(&frame->parameters[3 * i][j], &(float){(float)numbers[j]}, sizeof(float));
            else
                frame->parameters[3 * i][j] = (int32_t)numbers[j];
        }
    }
}

size_t frame_bytes(const struct fl_frame_data *frame)
{
    return offsetof(struct fl_frame_data, parameters) +
           sizeof(int4[3]) * (size_t)frame->parameter_count;
}

void frame_from_scene(const floret_scene *scene, floret_extent size, struct fl_frame_data *frame)
{
    memset(frame, 0, sizeof *frame);
    frame->two = 2;
    camera view = camera_of(scene);
    put_camera(scene, &view, size, frame);
    put_lights(scene, &view, frame);
    put_surroundings(scene, &view, frame);
    put_material(scene, frame);
    put_film(scene, frame);
    put_parameters(scene, &view, frame);
    frame->time = number(scene, KEY_TIME);
}

void frame_coarsen(struct fl_frame_data *frame, floret_rect region, uint32_t factor)
{
    float scale = (float)factor;
    for (int i = 0; i < 3; i++) {
        frame->right[i] *= scale;
        frame->down[i] *= scale;
    }
    frame->pixel_slope *= scale;
    frame->lens_radius /= scale;
    frame->centre[0] = (frame->centre[0] - (float)region.x) / scale;
    frame->centre[1] = (frame->centre[1] - (float)region.y) / scale;
}
