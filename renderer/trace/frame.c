#include "trace/frame.h"

#include "base/common.h"
#include "film/colour.h"
#include "scene/camera.h"
#include "scene/gradient.h"

_Static_assert(FL_MAX_PARAMETERS == FORMULA_MAX_PARAMETERS, "every parameter has a place");
_Static_assert(FL_MAX_GRADIENT_COLOURS == GRADIENT_MAX_COLOURS, "every colour has a place");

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

static void put_camera(const floret_scene *scene, const camera *view, floret_extent size,
                       struct fl_frame_data *frame)
{
    double half_pixel = view->tan_half_fov / size.height;
    put_vector(frame->eye, view->eye);
    put_vector(frame->forward, view->forward);
    put_vector(frame->right, double3_scale(view->right, 2 * half_pixel));
    put_vector(frame->down, double3_scale(view->up, -2 * half_pixel));
    frame->size[0] = (int32_t)size.width;
    frame->size[1] = (int32_t)size.height;
    frame->centre[0] = (float)size.width / 2;
    frame->centre[1] = (float)size.height / 2;
    frame->pixel_slope = (float)half_pixel;
    frame->hit_slope = (float)(half_pixel / scene_number(scene, KEY_TRACE_DETAIL));
    frame->step_scale = (float)scene_number(scene, KEY_TRACE_STEP_SCALE);
    frame->far = (float)scene_number(scene, KEY_TRACE_FAR);
    frame->max_steps = (int)scene_number(scene, KEY_TRACE_MAX_STEPS);
}

static void put_light(const floret_scene *scene, const camera *view, struct fl_frame_data *frame)
{
    const key_value *values = scene->values;
    put_vector(frame->sun_direction, double3_unit(scene_vector(scene, KEY_SUN_DIRECTION)));
    put_colour(frame->sun, values[KEY_SUN_COLOUR].numbers, scene_number(scene, KEY_SUN_STRENGTH));
    if (scene_number(scene, KEY_SHADOWS) != 0)
        frame->shadow_sharpness = (float)(180 / PI / scene_number(scene, KEY_SHADOW_SOFTNESS));
    if (scene_number(scene, KEY_OCCLUSION) != 0)
        frame->occlusion_slope =
            (float)(scene_number(scene, KEY_OCCLUSION_REACH) * 2 * view->tan_half_fov);
    frame->occlusion_power = (float)scene_number(scene, KEY_OCCLUSION_STRENGTH);
    double sky = scene_number(scene, KEY_SKY_STRENGTH);
    put_vector(frame->sky_up, double3_unit(scene_vector(scene, KEY_SKY_UP)));
    put_colour(frame->zenith, values[KEY_SKY_ZENITH].numbers, sky);
    put_colour(frame->horizon, values[KEY_SKY_HORIZON].numbers, sky);
    put_colour(frame->ground, values[KEY_SKY_GROUND].numbers, sky);
    frame->fog_density = (float)(scene_number(scene, KEY_FOG_AMOUNT) / view->target_distance);
}

static void put_look(const floret_scene *scene, struct fl_frame_data *frame)
{
    gradient colours;
    gradient_parse(scene->values[KEY_COLOUR_GRADIENT].text, &colours, NULL); /* checked when set */
    for (uint32_t i = 0; i < colours.count; i++)
        put_colour(frame->gradient[i], colours.colours[i], 1);
    frame->gradient_last = (int)colours.count - 1;
    frame->gradient_scale = (float)scene_number(scene, KEY_COLOUR_SCALE);
    frame->gradient_offset = (float)scene_number(scene, KEY_COLOUR_OFFSET);
    frame->roughness = (float)scene_number(scene, KEY_ROUGHNESS);
    frame->specular = (float)scene_number(scene, KEY_SPECULAR);
    frame->exposure = (float)exp2(scene_number(scene, KEY_EXPOSURE));
    frame->tone_map = (int)scene_number(scene, KEY_TONE_MAP);
}

static void put_parameters(const floret_scene *scene, struct fl_frame_data *frame)
{
    for (size_t i = 0; i < scene->formula->parameter_count; i++) {
        const floret_key *key = &scene->formula->parameters[i].key;
        for (uint32_t j = 0; j < key->components; j++) {
            double number = scene_parameter(scene, i)->numbers[j];
            if (key->type == FLORET_TYPE_NUMBER)
                memcpy(&frame->parameters[i][j], &(float){(float)number}, sizeof(float));
            else
                frame->parameters[i][j] = (int32_t)number;
        }
    }
}

void frame_from_scene(const floret_scene *scene, floret_extent size, struct fl_frame_data *frame)
{
    memset(frame, 0, sizeof *frame);
    frame->two = 2;
    camera view = camera_of(scene);
    put_camera(scene, &view, size, frame);
    put_light(scene, &view, frame);
    put_look(scene, frame);
    put_parameters(scene, frame);
}

void frame_coarsen(struct fl_frame_data *frame, floret_rect region, uint32_t factor)
{
    float scale = (float)factor;
    for (int i = 0; i < 3; i++) {
        frame->right[i] *= scale;
        frame->down[i] *= scale;
    }
    frame->pixel_slope *= scale;
    frame->centre[0] = (frame->centre[0] - (float)region.x) / scale;
    frame->centre[1] = (frame->centre[1] - (float)region.y) / scale;
}
