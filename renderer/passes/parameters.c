#include "passes/parameters.h"

#include "passes/textures.h"
#include "scene/camera.h"

_Static_assert(FL_MAX_PARAMETERS == FORMULA_MAX_PARAMETERS, "every parameter has a place");

/* The entries of one object's placement. Each has four numbers. */
enum { POSITION, X_AXIS, Y_AXIS, Z_AXIS, SPACING, COPIES, FLAGS };
_Static_assert(FLAGS + 1 == FL_PLACEMENT_PARAMETERS, "as in core/interface/tables.glsl");

static size_t placement_count(const floret_scene *scene)
{
    return FL_PLACEMENT_PARAMETERS * scene->formula->object_count;
}

size_t parameter_count(const floret_scene *scene)
{
    size_t count = placement_count(scene);
    for (size_t i = 0; scene_formula_at(scene, i); i++)
        count += scene_formula_at(scene, i)->parameter_count;
    return count;
}

/* A formula's parameter among the scene's keys. */
typedef struct parameter_key {
    int index;
    const char *name; /* as its formula has it, such as "params.power" */
    double scale;     /* of its object */
} parameter_key;

/* Returns the key of an entry in the table. `index` must be past the placements. */
static parameter_key find_parameter(const floret_scene *scene, size_t index)
{
    size_t object = 0;
    index -= placement_count(scene);
    for (; index >= scene_formula_at(scene, object)->parameter_count; object++)
        index -= scene_formula_at(scene, object)->parameter_count;
    const char *name = scene_formula_at(scene, object)->parameters[index].key.name;
    if (!scene->formula->object_count) return (parameter_key){KEY_COUNT + (int)index, name, 1};
    int first = scene_item_key(scene, FLORET_LIST_OBJECTS, object);
    return (parameter_key){first + OBJECT_KEY_COUNT + (int)index, name,
                           scene->values[first + OBJECT_SCALE].numbers[0]};
}

/* Whether trace.zoom_iterations adds to the parameter. */
static bool follows_zoom(const floret_scene *scene, parameter_key p)
{
    bool is_on = scene_number(scene, KEY_ZOOM_ITERATIONS) > 0 ||
                 animation_track(scene->animation, KEY_ZOOM_ITERATIONS);
    return is_on && strcmp(p.name, "params.iterations") == 0;
}

static double3 rotated(double3 v, const double degrees[3])
{
    static const double3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        v = double3_turn(v, axes[i], fmod(degrees[i], 360) * PI / 180);
    return v;
}

static void get_placement(const floret_scene *scene, size_t index, double numbers[4])
{
    const key_value *object =
        scene->values + scene_item_key(scene, FLORET_LIST_OBJECTS, index / FL_PLACEMENT_PARAMETERS);
    const double *degrees = object[OBJECT_ROTATION].numbers;
    /* For each entry, the key that gives its x, y and z, and the key that gives its w. */
    static const object_key_id sources[][2] = {[POSITION] = {OBJECT_POSITION, OBJECT_SCALE},
                                               [X_AXIS] = {OBJECT_ROTATION, OBJECT_BLEND},
                                               [Y_AXIS] = {OBJECT_ROTATION, OBJECT_STEP_SCALE},
                                               [Z_AXIS] = {OBJECT_ROTATION, OBJECT_BOUND},
                                               [SPACING] = {OBJECT_REPEAT, OBJECT_COMBINE},
                                               [COPIES] = {OBJECT_REPEAT_COUNT, OBJECT_MATERIAL}};
    size_t part = index % FL_PLACEMENT_PARAMETERS;
    if (part == FLAGS) {
        size_t material = (size_t)object[OBJECT_MATERIAL].numbers[0];
        numbers[0] =
            scene->values[scene_material_key(scene, material, KEY_TRANSMISSION)].numbers[0] > 0;
        numbers[1] = double3_length(double3_from(degrees)) > 0;
        numbers[2] = object[OBJECT_HOLLOW].numbers[0];
        return;
    }
    memcpy(numbers, object[sources[part][0]].numbers, sizeof(double[3]));
    numbers[3] = object[sources[part][1]].numbers[0];
    if (sources[part][0] != OBJECT_ROTATION) return;
    double3 axis = rotated((double3){part == X_AXIS, part == Y_AXIS, part == Z_AXIS}, degrees);
    memcpy(numbers, (double[]){axis.x, axis.y, axis.z}, sizeof(double[3]));
}

/* The first row takes the numbers as floats or as integers, and the next two take them as
 * doubles. */
static void pack_numbers(const double numbers[4], bool is_float, int4 rows[FL_ROWS_PER_PARAMETER])
{
    for (size_t i = 0; i < 4; i++) {
        if (is_float)
            memcpy(&rows[0][i], &(float){(float)numbers[i]}, sizeof(float));
        else
            rows[0][i] = (int32_t)numbers[i];
    }
    memcpy(rows + 1, numbers, sizeof(double[4]));
}

void parameter_pack(const floret_scene *scene, size_t index, int4 rows[FL_ROWS_PER_PARAMETER])
{
    double numbers[4] = {0};
    if (index < placement_count(scene)) {
        get_placement(scene, index, numbers);
        pack_numbers(numbers, true, rows);
        return;
    }
    parameter_key p = find_parameter(scene, index);
    const floret_key *key = scene_key_at(scene, p.index);
    memcpy(numbers, scene->values[p.index].numbers, key->components * sizeof *numbers);
    if (follows_zoom(scene, p)) {
        double decades = fmax(-log10(camera_of(scene).target_distance / p.scale), 0);
        double added = ceil(scene_number(scene, KEY_ZOOM_ITERATIONS) * decades);
        numbers[0] = fmin(numbers[0] + added, key->most);
    }
    pack_numbers(numbers, key->type == FLORET_TYPE_NUMBER || key->type == FLORET_TYPE_COLOUR, rows);
    if (key->type == FLORET_TYPE_FILE) texture_pack(scene, p.index, rows[0]);
}

static bool placement_varies(const floret_scene *scene, size_t index)
{
    int first = scene_item_key(scene, FLORET_LIST_OBJECTS, index / FL_PLACEMENT_PARAMETERS);
    for (int i = 0; i < OBJECT_KEY_COUNT; i++)
        if (animation_track(scene->animation, first + i)) return true;
    size_t material = (size_t)scene->values[first + OBJECT_MATERIAL].numbers[0];
    return animation_track(scene->animation, scene_material_key(scene, material, KEY_TRANSMISSION));
}

static bool counts_iterations(parameter_key p)
{
    return ends_with_ignoring_case(p.name, ".iterations");
}

size_t fractal_count(const floret_scene *scene)
{
    size_t fractals = 0;
    for (size_t i = placement_count(scene), end = parameter_count(scene); i < end; i++)
        fractals += counts_iterations(find_parameter(scene, i));
    return fractals;
}

bool parameter_is_constant(const floret_scene *scene, size_t index)
{
    if (index < placement_count(scene)) return !placement_varies(scene, index);
    parameter_key p = find_parameter(scene, index);
    /* A driver unrolls a loop of known length, even against a hint. The copies of many fractals
     * then overflow the instruction cache: eight Mandelbulbs take 2.3 times as long as with rolled
     * loops. */
    const size_t max_unrolled = 2;
    if (counts_iterations(p) && fractal_count(scene) > max_unrolled) return false;
    return !animation_track(scene->animation, p.index) &&
           !(scene->animation && follows_zoom(scene, p));
}
