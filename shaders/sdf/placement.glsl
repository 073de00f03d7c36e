// Where an object is: from world space into the space of its formula.
#ifndef FL_SDF_PLACEMENT_GLSL
#define FL_SDF_PLACEMENT_GLSL

#include "core/real.glsl"
#include "sdf/formula_parameters.glsl"

struct fl_placement {
    fl_real3 position;
    fl_real scale;
    bool is_rotated;
    fl_real3 x_axis, y_axis, z_axis; // in world space; unit length
    fl_real3 spacing;                // of its copies along those, in world units; zero for none
    vec3 copies;                     // their number along each axis; zero for endless
    int combine;                     // FL_UNION, FL_SUBTRACT or FL_INTERSECT
    float blend;                     // the width of the smooth seam, in world units
    float step_scale;
    float bound; // a radius in the formula's space; zero for none
    int material;
    bool is_glass;
    bool is_hollow;
};

// core/interface/tables.glsl has the layout.
fl_placement fl_unpack_placement(fl_real4 place, fl_real4 x, fl_real4 y, fl_real4 z,
                                 fl_real4 spacing, fl_real4 copies, fl_real4 flags)
{
    return fl_placement(place.xyz, place.w, flags.y != 0.0, x.xyz, y.xyz, z.xyz, spacing.xyz,
                        vec3(copies), int(spacing.w), float(x.w), float(y.w), float(z.w),
                        int(copies.w), FL_HAS_GLASS && flags.x != 0.0, flags.z != 0.0);
}

// Reads an object's placement. `get` is a macro of formula_parameters.glsl that reads one
// parameter.
#define FL_PLACEMENT(object, get) FL_PLACEMENT_FROM((object) * FL_PLACEMENT_PARAMETERS, get)
#define FL_PLACEMENT_FROM(first, get)                                                              \
    fl_unpack_placement(get(first), get(first + 1), get(first + 2), get(first + 3),                \
                        get(first + 4), get(first + 5), get(first + 6))

// Returns the placement of an object whose number is known only at run time. A scene without
// objects gets the identity.
fl_placement fl_placement_of(int object)
{
#if FL_HAS_OBJECTS
    return FL_PLACEMENT(object, fl_real_rows);
#else
    const fl_real4 zero = fl_real4(0.0);
    return fl_unpack_placement(fl_real4(0, 0, 0, 1), zero, zero, zero, zero, zero, zero);
#endif
}

fl_real3 fl_rotate_to_local(fl_placement placed, fl_real3 v)
{
    if (!placed.is_rotated) return v;
    return fl_real3(dot(v, placed.x_axis), dot(v, placed.y_axis), dot(v, placed.z_axis));
}

vec3 fl_rotate_to_world(fl_placement placed, vec3 v)
{
    return placed.is_rotated ? mat3(placed.x_axis, placed.y_axis, placed.z_axis) * v : v;
}

// Repetition folds space: a coordinate becomes its offset from the nearest copy.
fl_real fl_from_nearest_copy(fl_real x, fl_real spacing, float copies)
{
    if (spacing == 0.0) return x;
    if (copies == 0.0) return x - spacing * round(x / spacing);
    fl_real middle = 0.5 * (copies - 1.0);
    return x - spacing * (clamp(round(x / spacing + middle), 0.0, 2.0 * middle) - middle);
}

// Takes a point from world space to the formula's space. With copies, the distance there is a bound
// only on the condition that floret_repeat states.
fl_real3 fl_to_local(fl_placement placed, fl_real3 p)
{
    if (!FL_HAS_OBJECTS) return p;
    p = fl_rotate_to_local(placed, p - placed.position);
    return fl_real3(fl_from_nearest_copy(p.x, placed.spacing.x, placed.copies.x),
                    fl_from_nearest_copy(p.y, placed.spacing.y, placed.copies.y),
                    fl_from_nearest_copy(p.z, placed.spacing.z, placed.copies.z)) *
           (1.0 / placed.scale);
}

#endif
