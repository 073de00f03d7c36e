#include "passes/lights.h"

#include "passes/packing.h"
#include "scene/camera.h"

#include <float.h>

/* Direct light divides the clusters among this many shadow rays, so there should be no fewer. */
enum { MIN_CLUSTERS = 8 };

/* An area light's height runs as near to the sky's up as its axis allows. */
static void pack_area(const floret_scene *scene, const key_value *v, double3 axis,
                      struct fl_listed_light *out)
{
    const double *size = v[LIGHT_SIZE].numbers;
    double3 up = double3_across(axis, scene_vector(scene, KEY_SKY_UP));
    double3_store_floats(
        out->half_width,
        camera_turntable(scene, double3_scale(double3_cross(axis, up), size[0] / 2)));
    double3_store_floats(out->half_height, camera_turntable(scene, double3_scale(up, size[1] / 2)));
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
    double3_store_floats(out->position,
                         double3_subtract(camera_turntable_point(scene, position), eye));
    put_colour(out->intensity, v[LIGHT_COLOUR].numbers, v[LIGHT_STRENGTH].numbers[0]);
    if (v[LIGHT_STRENGTH].numbers[0] > 0 && out->type != FL_SUN_LIGHT)
        out->halo = (float)fmin(v[LIGHT_HALO].numbers[0] / v[LIGHT_STRENGTH].numbers[0], FLT_MAX);
    out->halo_size = (float)v[LIGHT_HALO_SIZE].numbers[0];
    if (out->type == FL_POINT_LIGHT) return;

    double3 axis = double3_unit(double3_subtract(double3_from(v[LIGHT_TARGET].numbers), position));
    double3_store_floats(out->axis, camera_turntable(scene, axis));
    double half_angle = v[LIGHT_ANGLE].numbers[0] * PI / 360;
    out->outer_cosine = (float)cos(half_angle);
    /* The shaders divide by the difference of the two cosines, so it must not be zero. */
    out->inner_cosine = fmaxf((float)cos(half_angle * (1 - v[LIGHT_SOFTNESS].numbers[0])),
                              out->outer_cosine + 2e-7F);
    if (out->type == FL_SUN_LIGHT)
        out->radius = (float)sin(v[LIGHT_SUN_SIZE].numbers[0] * PI / 360);
    if (out->type == FL_AREA_LIGHT) pack_area(scene, v, axis, out);
}

typedef struct box {
    double low[3], high[3];
} box;

static box box_around(const struct fl_listed_light *lights, size_t count)
{
    box b = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            b.low[axis] = fmin(b.low[axis], lights[i].position[axis]);
            b.high[axis] = fmax(b.high[axis], lights[i].position[axis]);
        }
    }
    return b;
}

static void add_cluster(light_table *table, size_t first, size_t count)
{
    const double slack = 1.001; /* for the shaders' rounding */
    const struct fl_listed_light *lights = table->lights + first;
    box b = box_around(lights, count);
    double3 centre = double3_scale(double3_add(double3_from(b.low), double3_from(b.high)), 0.5);
    struct fl_light_cluster *cluster = &table->clusters[table->cluster_count++];
    *cluster = (struct fl_light_cluster){
        .first = (int)first, .count = (int)count, .holds_suns = lights->type == FL_SUN_LIGHT};
    double3_store_floats(cluster->centre, centre);
    for (const struct fl_listed_light *l = lights; l < lights + count; l++) {
        double reach =
            double3_length(double3_subtract(double3_from_floats(l->position), centre)) + l->radius;
        cluster->radius = fmaxf(cluster->radius, (float)(slack * reach));
        cluster->intensity +=
            (float)luminance_of((double[]){l->intensity[0], l->intensity[1], l->intensity[2]});
    }
}

/* This is an insertion sort because that is stable. With qsort, the order of equal lights, and so
 * the picture's noise, would depend on the system. */
static void sort_along(struct fl_listed_light *lights, size_t count, int axis)
{
    for (size_t i = 1; i < count; i++) {
        struct fl_listed_light moved = lights[i];
        size_t place = i;
        while (place > 0 && lights[place - 1].position[axis] > moved.position[axis])
            place--;
        memmove(lights + place + 1, lights + place, (i - place) * sizeof moved);
        lights[place] = moved;
    }
}

/* Divides these lights into `clusters` clusters, by cutting them in two across their longest
 * extent, recursively. */
static void split(light_table *table, size_t first, size_t count, size_t clusters)
{
    if (clusters <= 1) {
        add_cluster(table, first, count);
        return;
    }
    box b = box_around(table->lights + first, count);
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (b.high[axis] - b.low[axis] > b.high[longest] - b.low[longest]) longest = axis;
    sort_along(table->lights + first, count, longest);
    size_t half = clusters / 2, cut = count * half / clusters;
    split(table, first, cut, half);
    split(table, first + cut, count - cut, clusters - half);
}

static void append_lights(const floret_scene *scene, bool suns, light_table *table)
{
    double3 eye = camera_of(scene).eye;
    for (size_t i = 0; i < scene_item_count(scene, FLORET_LIST_LIGHTS); i++) {
        int type = scene_item_key(scene, FLORET_LIST_LIGHTS, i) + LIGHT_TYPE;
        if ((scene->values[type].numbers[0] == FL_SUN_LIGHT) == suns)
            pack_light(scene, i, eye, &table->lights[table->count++]);
    }
}

void lights_pack(const floret_scene *scene, light_table *table)
{
    table->count = 0;
    table->cluster_count = 0;
    append_lights(scene, false, table);
    size_t positional_count = table->count;
    append_lights(scene, true, table);
    if (table->count <= MAX_UNCLUSTERED_LIGHTS) return;
    size_t clusters = MAX((size_t)ceil(sqrt((double)positional_count)), MIN_CLUSTERS);
    if (positional_count > 0) split(table, 0, positional_count, MIN(clusters, positional_count));
    if (positional_count < table->count)
        add_cluster(table, positional_count, table->count - positional_count);
}
