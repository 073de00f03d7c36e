/* The primitives of a .fract file, such as planes and boxes. */
#include "import/fract_parts.h"

#include <stdlib.h>

static fract_name key_of(const fract_primitive *p, const char *member)
{
    return fract_name_of("primitive_%s_%d_%s", p->kind, p->number, member);
}

static double number_of(fract_draft *d, const fract_primitive *p, const char *member,
                        double initial)
{
    return fract_number(d->file, key_of(p, member).text, initial);
}

static double3 vector_of(fract_draft *d, const fract_primitive *p, const char *member,
                         double3 initial)
{
    return fract_vector(d->file, key_of(p, member).text, initial);
}

static void put_box(fract_draft *d, const fract_primitive *p)
{
    double rounding = number_of(d, p, "rounding", 0), grown = 2 * rounding;
    draft_vector(
        d, "params.size",
        double3_add(vector_of(d, p, "size", (double3){1, 1, 1}), (double3){grown, grown, grown}));
    draft_number(d, "params.rounding", rounding);
}

static void put_rectangle(fract_draft *d, const fract_primitive *p)
{
    draft_vector(d, "params.size",
                 (double3){number_of(d, p, "width", 1), number_of(d, p, "height", 1), 0});
}

static void put_sphere(fract_draft *d, const fract_primitive *p)
{
    draft_number(d, "params.radius", number_of(d, p, "radius", 1));
}

static void put_circle(fract_draft *d, const fract_primitive *p)
{
    put_sphere(d, p);
    draft_number(d, "params.height", 0);
}

static void put_cylinder(fract_draft *d, const fract_primitive *p)
{
    put_sphere(d, p);
    draft_number(d, "params.height", number_of(d, p, "height", 1));
    if (!fract_flag(d->file, key_of(p, "caps").text, true))
        draft_leave_out(d, "open ends of cylinders and cones");
}

static void put_torus(fract_draft *d, const fract_primitive *p)
{
    put_sphere(d, p);
    draft_number(d, "params.tube", number_of(d, p, "tube_radius", 0.2));
    if (number_of(d, p, "radius_lpow", 1) != 1 || number_of(d, p, "tube_radius_lpow", 1) != 1)
        draft_leave_out(d, "a torus's squareness");
}

static void put_water(fract_draft *d, const fract_primitive *p)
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

/* A new kind goes at the end, because these indices number the materials of old files. */
static const struct primitive_kind {
    const char *name, *formula;
    void (*put_size)(fract_draft *d, const fract_primitive *p);
} kinds[] = {{"plane", "plane", NULL},
             {"box", "box", put_box},
             {"rectangle", "box", put_rectangle},
             {"sphere", "sphere", put_sphere},
             {"circle", "cylinder", put_circle},
             {"cylinder", "cylinder", put_cylinder},
             {"cone", "cone", put_cylinder},
             {"torus", "torus", put_torus},
             {"water", "swell", put_water}};

int fract_primitive_kind(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].name, name) == 0) return (int)i;
    return -1;
}

bool fract_read_primitive_switch(const char *key, fract_primitive *p)
{
    char digits[8];
    if (sscanf(key, "primitive_%15[a-z]_%7[0-9]", p->kind, digits) != 2) return false;
    p->number = (int)strtol(digits, NULL, 10);
    return strcmp(key, key_of(p, "enabled").text) == 0;
}

static void put_primitive(fract_draft *d, const fract_primitive *p)
{
    int index = fract_primitive_kind(p->kind);
    if (index < 0) {
        draft_leave_out(d, NAME("the primitive %s", p->kind));
        return;
    }
    const struct primitive_kind *kind = &kinds[index];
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
        own.position = double3_add(own.position, fract_unrotate(middle, own.rotation));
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

/* Primitives of equal order are sorted by their keys' names, as Mandelbulber saves them. */
static int by_order(const void *first, const void *second)
{
    const fract_primitive *a = first, *b = second;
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
    /* This leaves room for a fractal in every slot, and for the box of the limits. */
    enum { MAX_PRIMITIVES = FLORET_MAX_OBJECTS - FRACT_SLOTS - 1 };
    fract_primitive found[MAX_PRIMITIVES];
    size_t count = 0;
    const char *key;
    json_t *entry;
    json_object_foreach(d->file->sections[FRACT_MAIN], key, entry)
    {
        fract_primitive p = {0};
        if (!fract_read_primitive_switch(key, &p) || !fract_flag(d->file, key, false)) continue;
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
