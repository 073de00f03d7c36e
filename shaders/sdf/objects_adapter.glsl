// Connects a scene's objects, whose formulas stand just above, to the declarations in formula.glsl.
// The host defines FL_EACH_OBJECT, which calls a macro for each object with its number, the prefix
// of its names, whether it is costly enough to test its bounds first, and whether it takes doubles.
#ifndef FL_SDF_OBJECTS_ADAPTER_GLSL
#define FL_SDF_OBJECTS_ADAPTER_GLSL

#include "sdf/objects.glsl"

#define FL_OWN_PLACEMENT(number) FL_PLACEMENT(number, fl_real_parameter)

// The initialisers of globals run in order before main(), so the bounds are worked out only once.
#define FL_RUN_INIT(number, prefix, is_costly, takes_doubles) prefix##floret_init();
bool fl_run_inits()
{
    FL_EACH_OBJECT(FL_RUN_INIT)
    return true;
}
bool fl_has_run_inits = fl_run_inits();

#define FL_DECLARE_BOUNDS(number, prefix, is_costly, takes_doubles)                                \
    fl_bounds prefix##fl_bounds = fl_object_bounds(                                                \
        FL_OWN_PLACEMENT(number), prefix##floret_bounding_radius(), prefix##floret_bounding_box());
FL_EACH_OBJECT(FL_DECLARE_BOUNDS)

#define FL_ADD_BOUNDS(number, prefix, is_costly, takes_doubles)                                    \
    bounds = fl_combine_bounds(bounds, FL_OWN_PLACEMENT(number), prefix##fl_bounds);
fl_bounds fl_bounds_of_all()
{
    fl_bounds bounds = fl_no_objects;
    FL_EACH_OBJECT(FL_ADD_BOUNDS)
    return bounds;
}
fl_bounds fl_scene_bounds = fl_bounds_of_all();

float fl_bounding_radius()
{
    return fl_scene_bounds.radius < fl_huge ? fl_scene_bounds.radius : 0.0;
}

vec3 fl_bounding_box()
{
    return fl_scene_bounds.box.x < fl_huge ? fl_scene_bounds.box : vec3(0.0);
}

#define FL_ADD_OBJECT(number, prefix, is_costly, takes_doubles)                                    \
    {                                                                                              \
        fl_placement placed = FL_OWN_PLACEMENT(number);                                            \
        fl_real3 local = fl_to_local(placed, p);                                                   \
        vec2 range = fl_estimate_range(placed, prefix##fl_bounds, vec3(local), is_costly);         \
        fl_query_result added = fl_without_orbit(range.x, number);                                 \
        if (fl_must_evaluate(field, placed, range)) {                                              \
            fl_begin_object(placed, p, takes_doubles);                                             \
            added = fl_end_object(placed, number, prefix##fl_formula_distance(local), range);      \
        }                                                                                          \
        fl_combine(field, placed, added);                                                          \
    }
fl_field fl_evaluate_objects(fl_real3 p)
{
    fl_field field = fl_empty_field();
    FL_EACH_OBJECT(FL_ADD_OBJECT)
    return field;
}

vec2 fl_estimates(fl_real3 p)
{
    fl_field field = fl_evaluate_objects(p);
    return vec2(field.opaque.distance, field.glass.distance);
}

fl_query_result fl_query_formula(fl_real3 p, int part)
{
    fl_field field = fl_evaluate_objects(p);
    bool is_glass =
        part == fl_everything ? field.glass.distance < field.opaque.distance : part == fl_glass;
    return FL_HAS_GLASS && is_glass ? field.glass : field.opaque;
}

#define FL_PAINT(number, prefix, is_costly, takes_doubles)                                         \
    if (object == number) albedo = prefix##floret_colour(vec3(p), normal);
vec3 fl_formula_colour(int object, fl_real3 p, vec3 normal)
{
    vec3 albedo = fl_unpainted;
#if FL_HOOK_COLOUR
    FL_EACH_OBJECT(FL_PAINT)
#endif
    return albedo;
}

// The first object that has a background gives it.
vec3 fl_formula_background(vec3 direction)
{
#if FL_HOOK_BACKGROUND
    return FL_OBJECTS_BACKGROUND(direction);
#else
    return vec3(0.0);
#endif
}

#endif
