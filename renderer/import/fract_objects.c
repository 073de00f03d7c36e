/* Where the objects of a .fract file are, and those that are not fractals. */
#include "import/fract_parts.h"

#include <stdlib.h>

/* Undoes a turn about x, then y, then z. */
static double3 turned_back(double3 v, double3 degrees)
{
    v = double3_turn(v, (double3){0, 0, 1}, -degrees.z * PI / 180);
    v = double3_turn(v, (double3){0, 1, 0}, -degrees.y * PI / 180);
    return double3_turn(v, (double3){1, 0, 0}, -degrees.x * PI / 180);
}

static double3 world_direction(fract_place outer, fract_place inner, double3 own)
{
    return turned_back(turned_back(own, inner.rotation), outer.rotation);
}

void fract_put_place(fract_draft *d, fract_place outer, fract_place inner)
{
    double3 x = world_direction(outer, inner, (double3){1, 0, 0});
    double3 y = world_direction(outer, inner, (double3){0, 1, 0});
    /* The angles that take the world's axes there, from the last turn back to the first. Where x
     * points along z, any last turn will do, and the first makes up for it. */
    double3 angles = {0, atan2(-x.z, hypot(x.x, x.y)) * 180 / PI, atan2(x.y, x.x) * 180 / PI};
    y = turned_back(y, angles);
    angles.x = atan2(y.z, y.y) * 180 / PI;
    draft_vector(d, "rotation", double3_add(angles, (double3){0})); /* which turns -0 into 0 */
    draft_vector(d, "position",
                 double3_add(outer.position, turned_back(inner.position, outer.rotation)));
}

void fract_put_operator(fract_draft *d, int operator_number)
{
    bool is_first = json_array_size(json_object_get(d->lists, "objects")) == 1;
    if (is_first || operator_number == FRACT_UNION) return;
    if (operator_number == FRACT_INTERSECTION || operator_number == FRACT_SUBTRACTION)
        draft_text(d, "combine", operator_number == FRACT_SUBTRACTION ? "subtract" : "intersect");
    else
        draft_leave_out(d, "subtracting from a primitive (it is joined instead)");
}

/* ---- Primitives ---- */

typedef struct primitive {
    char kind[16];
    int number, order;
} primitive;

static fract_name key_of(const primitive *p, const char *member)
{
    return fract_name_of("primitive_%s_%d_%s", p->kind, p->number, member);
}

static double number_of(fract_draft *d, const primitive *p, const char *member, double initial)
{
    return fract_number(d->file, key_of(p, member).text, initial);
}

static double3 vector_of(fract_draft *d, const primitive *p, const char *member, double3 initial)
{
    return fract_vector(d->file, key_of(p, member).text, initial);
}

static void put_box(fract_draft *d, const primitive *p)
{
    double rounding = number_of(d, p, "rounding", 0), grown = 2 * rounding;
    draft_vector(
        d, "params.size",
        double3_add(vector_of(d, p, "size", (double3){1, 1, 1}), (double3){grown, grown, grown}));
    draft_number(d, "params.rounding", rounding);
}

static void put_rectangle(fract_draft *d, const primitive *p)
{
    draft_vector(d, "params.size",
                 (double3){number_of(d, p, "width", 1), number_of(d, p, "height", 1), 0});
}

static void put_sphere(fract_draft *d, const primitive *p)
{
    draft_number(d, "params.radius", number_of(d, p, "radius", 1));
}

static void put_circle(fract_draft *d, const primitive *p)
{
    put_sphere(d, p);
    draft_number(d, "params.height", 0);
}

static void put_cylinder(fract_draft *d, const primitive *p)
{
    put_sphere(d, p);
    draft_number(d, "params.height", number_of(d, p, "height", 1));
    if (!fract_flag(d->file, key_of(p, "caps").text, true))
        draft_leave_out(d, "open ends of cylinders and cones");
}

static void put_torus(fract_draft *d, const primitive *p)
{
    put_sphere(d, p);
    draft_number(d, "params.tube", number_of(d, p, "tube_radius", 0.2));
    if (number_of(d, p, "radius_lpow", 1) != 1 || number_of(d, p, "tube_radius_lpow", 1) != 1)
        draft_leave_out(d, "a torus's squareness");
}

static void put_water(fract_draft *d, const primitive *p)
{
    const double radians_per_frame = 0.1;
    draft_number(d, "params.wave_size", number_of(d, p, "length", 0.1));
    draft_number(d, "params.steepness", number_of(d, p, "relative_amplitude", 0.2));
    draft_number(d, "params.octaves", number_of(d, p, "iterations", 5));
    draft_number(d, "params.speed",
                 radians_per_frame * number_of(d, p, "anim_speed", 1) *
                     fract_number(d->file, "keyframe_frames_per_second", 30));
    draft_leave_out_if(d, key_of(p, "wave_from_objects_enable").text, "waves round objects");
}

static const struct primitive_kind {
    const char *name, *formula;
    void (*put_size)(fract_draft *d, const primitive *p);
} kinds[] = {{"plane", "plane", NULL},
             {"box", "box", put_box},
             {"rectangle", "box", put_rectangle},
             {"sphere", "sphere", put_sphere},
             {"circle", "cylinder", put_circle},
             {"cylinder", "cylinder", put_cylinder},
             {"cone", "cone", put_cylinder},
             {"torus", "torus", put_torus},
             {"water", "swell", put_water}};

static void put_primitive(fract_draft *d, const primitive *p)
{
    const struct primitive_kind *kind = kinds;
    while (kind < kinds + COUNT_OF(kinds) && strcmp(kind->name, p->kind) != 0)
        kind++;
    if (kind == kinds + COUNT_OF(kinds)) {
        draft_leave_out(d, NAME("the primitive %s", p->kind));
        return;
    }
    draft_begin_item(d, FLORET_LIST_OBJECTS, NAME("%s_%d", p->kind, p->number),
                     json_string(kind->formula));
    if (kind->put_size) kind->put_size(d, p);
    fract_place all = {fract_vector(d->file, "all_primitives_position", (double3){0}),
                       fract_vector(d->file, "all_primitives_rotation", (double3){0})};
    fract_place own = {vector_of(d, p, "position", (double3){0}),
                       vector_of(d, p, "rotation", (double3){0})};
    /* Floret's cone has its origin half way up, and not at its base. */
    if (strcmp(p->kind, "cone") == 0) {
        double3 middle = {0, 0, number_of(d, p, "height", 1) / 2};
        own.position = double3_add(own.position, turned_back(middle, own.rotation));
    }
    fract_put_place(d, all, own);
    draft_vector(d, "repeat", vector_of(d, p, "repeat", (double3){0}));
    bool is_hollow = fract_flag(d->file, key_of(p, "empty").text, false);
    draft_number(d, "hollow", is_hollow);
    d->import->has_thin_objects |=
        is_hollow || kind->put_size == put_circle || kind->put_size == put_rectangle;
    draft_leave_out_if(d, key_of(p, "limits_enabled").text, "a primitive's own limits");
    fract_put_operator(d, fract_integer(d->file, key_of(p, "boolean_operator").text, FRACT_UNION));
    fract_end_with_material(d, fract_integer(d->file, key_of(p, "material_id").text, 1), true);
}

/* A tie goes by the keys' names, which is the order in which Mandelbulber saves them. */
static int by_order(const void *first, const void *second)
{
    const primitive *a = first, *b = second;
    if (a->order != b->order) return a->order > b->order ? 1 : -1;
    return strcmp(key_of(a, "").text, key_of(b, "").text);
}

/* The box has no material, so a face that it cuts shows the inside of what was cut. */
static void put_limits(fract_draft *d)
{
    if (!fract_flag(d->file, "limits_enabled", false) || !json_object_get(d->lists, "objects"))
        return;
    double3 low = fract_vector(d->file, "limit_min", (double3){-10, -10, -10});
    double3 high = fract_vector(d->file, "limit_max", (double3){10, 10, 10});
    draft_begin_item(d, FLORET_LIST_OBJECTS, "limits", json_string("box"));
    draft_vector(d, "position", double3_scale(double3_add(low, high), 0.5));
    draft_vector(d, "params.size", double3_subtract(high, low));
    fract_put_operator(d, FRACT_INTERSECTION);
    draft_end_item(d);
}

void fract_put_primitives(fract_draft *d)
{
    enum { MAX_PRIMITIVES = FLORET_MAX_OBJECTS - FRACT_SLOTS - 1 };
    primitive found[MAX_PRIMITIVES];
    size_t count = 0;
    const char *key;
    json_t *entry;
    json_object_foreach(d->file->sections[FRACT_MAIN], key, entry)
    {
        primitive p = {0};
        char digits[8];
        if (sscanf(key, "primitive_%15[a-z]_%7[0-9]", p.kind, digits) != 2) continue;
        p.number = (int)strtol(digits, NULL, 10);
        if (strcmp(key, key_of(&p, "enabled").text) != 0 || !fract_flag(d->file, key, false))
            continue;
        p.order = fract_integer(d->file, key_of(&p, "calculation_order").text, 1);
        if (count < MAX_PRIMITIVES)
            found[count++] = p;
        else
            draft_leave_out(d, NAME("the primitives after the first %d", MAX_PRIMITIVES));
    }
    qsort(found, count, sizeof *found, by_order);
    for (size_t i = 0; i < count; i++)
        put_primitive(d, &found[i]);
    put_limits(d);
}
