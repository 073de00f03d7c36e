#include "passes/tables.h"

#include "passes/lights.h"
#include "passes/packing.h"
#include "passes/parameters.h"
#include "passes/textures.h"
#include "scene/assign.h"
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
    /* All materials have their keys in the same order. So with this shift, the default material's
     * keys index this material's values. */
    int shift = scene_material_key(scene, material, KEY_COLOUR_SOURCE) - KEY_COLOUR_SOURCE;
    const key_value *v = scene->values + shift;
    /* The text was checked when it was set. */
    gradient_parse(scene_gradient_text(scene, shift + KEY_COLOUR_GRADIENT), gradient, NULL);
    out->gradient_last = (int)gradient->count - 1;
    out->gradient_scale = (float)v[KEY_COLOUR_SCALE].numbers[0];
    out->gradient_offset = (float)v[KEY_COLOUR_OFFSET].numbers[0];
    out->repeats_gradient = (int)v[KEY_COLOUR_REPEAT].numbers[0];
    out->colour_source = (int)v[KEY_COLOUR_SOURCE].numbers[0];
    double3_store_floats(out->colour_axis, double3_from(v[KEY_COLOUR_AXIS].numbers));
    out->trap_shape = (int)v[KEY_TRAP_SHAPE].numbers[0];
    double3_store_floats(out->trap_centre, double3_from(v[KEY_TRAP_CENTRE].numbers));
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
    double3_store_floats(out->changes, (double3){v[KEY_ROUGHNESS_CHANGE].numbers[0],
                                                 v[KEY_METALNESS_CHANGE].numbers[0],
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
    light_table table;
    lights_pack(scene, &table);
    for (size_t first = 0; first < table.count; first += ROWS_PER_UPDATE)
        gpu_update_buffer(
            commands, tables, offsetof(struct fl_tables, lights) + first * sizeof *table.lights,
            table.lights + first, MIN(table.count - first, ROWS_PER_UPDATE) * sizeof *table.lights);
    if (table.cluster_count == 0) return;
    gpu_update_buffer(commands, tables, offsetof(struct fl_tables, clusters), table.clusters,
                      (size_t)table.cluster_count * sizeof *table.clusters);
    gpu_update_buffer(commands, tables, offsetof(struct fl_tables, cluster_count),
                      &table.cluster_count, sizeof table.cluster_count);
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
