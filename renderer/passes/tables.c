#include "passes/tables.h"

#include "passes/packing.h"
#include "passes/parameters.h"
#include "passes/textures.h"
#include "scene/assign.h"
#include "scene/camera.h"
#include "schema/gradient.h"

_Static_assert(FL_MAX_MATERIALS == FLORET_MAX_MATERIALS + 1 && FL_MAX_LIGHTS == FLORET_MAX_LIGHTS &&
                   FL_MAX_STOPS == FLORET_MAX_STOPS,
               "every item has a place");

resource tables_resource(void)
{
    return (resource){
        .name = "tables", .kind = GPU_BUFFER_STORAGE, .bytes = sizeof(struct fl_tables)};
}

void material_pack(const floret_scene *scene, size_t material, struct fl_material_uniforms *out,
                   floret_stops *gradient)
{
    /* With this shift, the default material's keys reach this one's values. */
    int shift = scene_material_key(scene, material, KEY_COLOUR_SOURCE) - KEY_COLOUR_SOURCE;
    const key_value *v = scene->values + shift;
    /* The text was checked when it was set. */
    gradient_parse(scene_gradient_text(scene, shift + KEY_COLOUR_GRADIENT), gradient, NULL);
    out->gradient_last = (int)gradient->count - 1;
    out->gradient_scale = (float)v[KEY_COLOUR_SCALE].numbers[0];
    out->gradient_offset = (float)v[KEY_COLOUR_OFFSET].numbers[0];
    out->colour_source = (int)v[KEY_COLOUR_SOURCE].numbers[0];
    put_vector(out->colour_axis, double3_from(v[KEY_COLOUR_AXIS].numbers));
    out->trap_shape = (int)v[KEY_TRAP_SHAPE].numbers[0];
    put_vector(out->trap_centre, double3_from(v[KEY_TRAP_CENTRE].numbers));
    out->trap_size = (float)v[KEY_TRAP_SIZE].numbers[0];
    put_colour(out->tint, v[KEY_TINT].numbers, 1);

    out->roughness = (float)v[KEY_ROUGHNESS].numbers[0];
    out->specular = (float)v[KEY_SPECULAR].numbers[0];
    out->metalness = (float)v[KEY_METALNESS].numbers[0];
    out->reflection = (float)v[KEY_REFLECTION].numbers[0];
    out->emission = (float)v[KEY_EMISSION].numbers[0];
    for (int i = 0; i < 2; i++) {
        out->emission_band[i] = (float)v[KEY_EMISSION_BAND].numbers[i];
        out->change_band[i] = (float)v[KEY_CHANGE_BAND].numbers[i];
    }
    put_vector(out->changes,
               (double3){v[KEY_ROUGHNESS_CHANGE].numbers[0], v[KEY_METALNESS_CHANGE].numbers[0],
                         v[KEY_EMISSION_CHANGE].numbers[0]});

    out->transmission = (float)v[KEY_TRANSMISSION].numbers[0];
    out->ior = (float)v[KEY_IOR].numbers[0];
    for (int i = 0; i < 3; i++)
        out->absorption[i] = (float)(v[KEY_ABSORPTION].numbers[0] *
                                     (1 - srgb_decode(v[KEY_ABSORPTION_COLOUR].numbers[i])));
    out->translucency = (float)v[KEY_TRANSLUCENCY].numbers[0];
    out->translucency_depth = (float)v[KEY_TRANSLUCENCY_DEPTH].numbers[0];

    texture_pack(scene, shift + KEY_TEXTURE, out->texture_image);
    texture_pack(scene, shift + KEY_BUMP_TEXTURE, out->bump_image);
    out->texture_size = (float)v[KEY_TEXTURE_SIZE].numbers[0];
    out->bump = (float)v[KEY_BUMP].numbers[0];
}

/* An area light stands upright, as far as its aim allows. */
static void pack_area(const floret_scene *scene, const key_value *v, double3 axis,
                      struct fl_listed_light *out)
{
    const double *size = v[LIGHT_SIZE].numbers;
    double3 up = double3_across(axis, scene_vector(scene, KEY_SKY_UP));
    put_vector(out->half_width,
               camera_turntable(scene, double3_scale(double3_cross(axis, up), size[0] / 2)));
    put_vector(out->half_height, camera_turntable(scene, double3_scale(up, size[1] / 2)));
    out->radius = (float)(hypot(size[0], size[1]) / 2);
}

static void pack_light(const floret_scene *scene, size_t index, double3 eye,
                       struct fl_listed_light *out)
{
    const key_value *v = scene->values + scene_item_key(scene, FLORET_LIST_LIGHTS, index);
    double3 position = double3_from(v[LIGHT_POSITION].numbers);
    *out = (struct fl_listed_light){.type = (int)v[LIGHT_TYPE].numbers[0],
                                    .radius = (float)v[LIGHT_RADIUS].numbers[0],
                                    .scatter = (float)v[LIGHT_SCATTER].numbers[0],
                                    .is_visible = (int)v[LIGHT_VISIBLE].numbers[0]};
    put_vector(out->position, double3_subtract(camera_turntable_point(scene, position), eye));
    put_colour(out->intensity, v[LIGHT_COLOUR].numbers, v[LIGHT_STRENGTH].numbers[0]);
    if (out->type == FL_POINT_LIGHT) return;

    double3 axis = double3_unit(double3_subtract(double3_from(v[LIGHT_TARGET].numbers), position));
    put_vector(out->axis, camera_turntable(scene, axis));
    double half_angle = v[LIGHT_ANGLE].numbers[0] * PI / 360;
    out->outer_cosine = (float)cos(half_angle);
    /* The shaders divide by the difference of the two. */
    out->inner_cosine = fmaxf((float)cos(half_angle * (1 - v[LIGHT_SOFTNESS].numbers[0])),
                              out->outer_cosine + 2e-7F);
    if (out->type == FL_SUN_LIGHT)
        out->radius = (float)sin(v[LIGHT_SUN_SIZE].numbers[0] * PI / 360);
    if (out->type == FL_AREA_LIGHT) pack_area(scene, v, axis, out);
}

cache_key tables_key(const floret_scene *scene)
{
    cache_key key = {0};
    for (int i = 0; i < scene_key_count(scene); i++) {
        if (i >= scene_first_list_key(scene))
            cache_key_add(&key, scene->values[i].numbers, sizeof(double[4]));
        const floret_key *info = scene_key_at(scene, i);
        if (info->type == FLORET_TYPE_GRADIENT)
            cache_key_add_string(&key, scene_gradient_text(scene, i));
        if (info->type == FLORET_TYPE_FILE)
            cache_key_add(&key, &(uint64_t){scene_image_hash_at(scene, i)}, sizeof(uint64_t));
    }
    /* These reach the tables, but not the uniform block. */
    double others[] = {scene_number(scene, KEY_ZOOM_ITERATIONS),
                       scene_number(scene, KEY_TURNTABLE)};
    cache_key_add(&key, others, sizeof others);
    return key;
}

static void record_materials(gpu_commands *commands, gpu_buffer *tables, const floret_scene *scene)
{
    struct fl_material_uniforms materials[FL_MAX_MATERIALS] = {0};
    size_t count = 1 + scene_item_count(scene, FLORET_LIST_MATERIALS);
    for (size_t i = 0; i < count; i++) {
        floret_stops gradient;
        float4 stops[FL_MAX_STOPS];
        material_pack(scene, i, &materials[i], &gradient);
        for (size_t k = 0; k < gradient.count; k++) {
            put_colour(stops[k], gradient.stops[k].colour, 1);
            stops[k][3] = (float)gradient.stops[k].position;
        }
        gpu_update_buffer(commands, tables, offsetof(struct fl_tables, stops) + i * sizeof stops,
                          stops, gradient.count * sizeof *stops);
    }
    gpu_update_buffer(commands, tables, offsetof(struct fl_tables, materials), materials,
                      count * sizeof *materials);
}

/* One update takes up to 64 KiB, so long tables go in parts. */
enum { ROWS_PER_UPDATE = 128 };

static void record_lights(gpu_commands *commands, gpu_buffer *tables, const floret_scene *scene)
{
    struct fl_listed_light lights[ROWS_PER_UPDATE];
    double3 eye = camera_of(scene).eye;
    size_t total = scene_item_count(scene, FLORET_LIST_LIGHTS);
    for (size_t first = 0; first < total; first += ROWS_PER_UPDATE) {
        size_t count = MIN(total - first, ROWS_PER_UPDATE);
        for (size_t i = 0; i < count; i++)
            pack_light(scene, first + i, eye, &lights[i]);
        gpu_update_buffer(commands, tables,
                          offsetof(struct fl_tables, lights) + first * sizeof *lights, lights,
                          count * sizeof *lights);
    }
}

static void record_parameters(gpu_commands *commands, gpu_buffer *tables, const floret_scene *scene)
{
    int4 rows[ROWS_PER_UPDATE][FL_ROWS_PER_PARAMETER];
    size_t total = parameter_count(scene);
    for (size_t first = 0; first < total; first += ROWS_PER_UPDATE) {
        size_t count = MIN(total - first, ROWS_PER_UPDATE);
        for (size_t i = 0; i < count; i++)
            parameter_pack(scene, first + i, rows[i]);
        gpu_update_buffer(commands, tables,
                          offsetof(struct fl_tables, parameters) + first * sizeof *rows, rows,
                          count * sizeof *rows);
    }
}

void record_tables(gpu_commands *commands, workspace *space, const pass_list *list,
                   const floret_scene *scene)
{
    bool is_read = false;
    for (uint32_t i = 0; i < list->count; i++)
        is_read |= pass_uses(&list->passes[i], tables_resource());
    if (!is_read) return;
    gpu_buffer *tables = workspace_buffer(space, tables_resource());
    if (list->switches.values[SWITCH_HAS_MATERIALS]) record_materials(commands, tables, scene);
    if (list->switches.values[SWITCH_HAS_OBJECTS]) record_parameters(commands, tables, scene);
    record_lights(commands, tables, scene);
}
