// Constructive solid geometry: each object is combined with all before it. objects_adapter.glsl
// applies these functions to each in turn.
#ifndef FL_SDF_OBJECTS_GLSL
#define FL_SDF_OBJECTS_GLSL

#include "sdf/formula_prologue.glsl"
#include "sdf/placement.glsl"

// ---- Bounds

// A sphere and a box about the origin that hold a surface. Each is fl_huge if there is none.
struct fl_bounds {
    float radius;
    vec3 box; // half its size
};

const fl_bounds fl_no_objects = fl_bounds(0.0, vec3(0.0));

// Returns an object's bounds in its formula's space. `radius` and `box` come from the formula's
// hooks, and the object's own `bound` overrides both.
fl_bounds fl_object_bounds(fl_placement placed, float radius, vec3 box)
{
    if (placed.bound > 0.0) return fl_bounds(placed.bound, vec3(fl_huge));
    return fl_bounds(radius > 0.0 ? radius : fl_huge, box.x > 0.0 ? box : vec3(fl_huge));
}

// The radius of a sphere that holds the surface, or about fl_huge.
float fl_enclosing_radius(fl_bounds bounds)
{
    return bounds.box.x < fl_huge ? min(bounds.radius, length(bounds.box)) : bounds.radius;
}

// Widens or narrows the scene's bounds by an object's.
fl_bounds fl_combine_bounds(fl_bounds scene, fl_placement placed, fl_bounds own)
{
    float scale = float(placed.scale), reach = fl_enclosing_radius(own);
    vec3 spacing = vec3(placed.spacing), spread = 0.5 * spacing * (placed.copies - 1.0);
    fl_bounds added = fl_bounds(fl_huge, vec3(fl_huge));
    // An axis with endless copies has a negative spread, and leaves the object unbounded.
    if (reach < fl_huge && all(greaterThanEqual(spread, vec3(0.0)))) {
        // Scale the box, widen it to hold all copies, rotate it, and move it into place.
        vec3 box = min(own.box, own.radius) * scale + spread;
        if (placed.is_rotated)
            box = mat3(abs(placed.x_axis), abs(placed.y_axis), abs(placed.z_axis)) * box;
        added.box = abs(vec3(placed.position)) + box;
        added.radius = length(vec3(placed.position)) + reach * scale + length(spread);
    }
    if (placed.combine == FL_SUBTRACT) return scene;
    if (placed.combine == FL_INTERSECT)
        return fl_bounds(min(scene.radius, added.radius), min(scene.box, added.box));
    // A blended seam bulges by a quarter of its width, and more where the estimates are low.
    return fl_bounds(max(scene.radius, added.radius) + placed.blend,
                     max(scene.box, added.box) + placed.blend);
}

// Returns the range into which an object's estimate is clamped, in world units. The lower end is
// the distance to the object's bounds. From half the object's size away, the upper end is the same,
// so the formula need not be run there. Clamping keeps the field continuous, whereas switching to
// the bounds would leave a step that shows in shadows and occlusion.
vec2 fl_estimate_range(fl_placement placed, fl_bounds own, vec3 local, bool is_costly)
{
    const float slack = 1.01; // keeps a tight bound off the surface
    float reach = fl_enclosing_radius(own), scale = float(placed.scale);
    if (!(reach < fl_huge) || !(is_costly || placed.bound > 0.0)) return vec2(-fl_huge, fl_huge);
    float outside = -fl_huge;
    if (own.radius < fl_huge) outside = length(local) - slack * own.radius;
    if (own.box.x < fl_huge) outside = max(outside, floret_box(local, slack * own.box));
    float size = min(own.radius, fl_max_component(own.box));
    return vec2(outside * scale, max(outside * scale, 0.5 * size * scale + placed.blend));
}

// ---- Combining

// The combination of the objects so far, at one point.
struct fl_field {
    fl_query_result opaque, glass;
};

fl_query_result fl_without_orbit(float distance, int object)
{
    return fl_query_result(distance, fl_orbit_data(0.0, 0.0), false, object);
}

fl_field fl_empty_field()
{
    return fl_field(fl_without_orbit(fl_huge, 0), fl_without_orbit(fl_huge, 0));
}

// False if the object's formula cannot change the result.
bool fl_must_evaluate(fl_field field, fl_placement placed, vec2 range)
{
    float nearest = placed.is_glass ? field.glass.distance : field.opaque.distance;
    return range.x < range.y && (placed.combine != FL_UNION || range.x < nearest + placed.blend);
}

// Resets the formulas' global variables, so that each object finds them as a lone formula would.
void fl_begin_object(fl_placement placed, fl_real3 p, bool takes_doubles)
{
    floret_trap = fl_default_trap;
    floret_iteration = -1.0;
    floret_rounded = !takes_doubles;
    fl_local_eye_distance = length(fl_from_eye(p)) / float(placed.scale);
    fl_local_unit = 1.0 / float(placed.scale);
    fl_begin_orbit(placed.material);
}

// Turns the formula's estimate into world units, and clamps it to `range`.
fl_query_result fl_end_object(fl_placement placed, int object, float estimate, vec2 range)
{
    if (placed.is_hollow) estimate = abs(estimate);
    estimate *= float(placed.scale) * placed.step_scale;
    return fl_end_orbit(range.y < fl_huge ? clamp(estimate, range.x, range.y) : estimate, object);
}

// The union. Like fl_cut, it gives a bound if both distances are bounds.
fl_query_result fl_unite(fl_query_result a, fl_query_result b, float blend)
{
    fl_query_result nearer = a.distance < b.distance ? a : b;
    if (blend > 0.0) nearer.distance = floret_smooth_union(a.distance, b.distance, blend);
    return nearer;
}

// Subtracts `tool` from `solid`, or intersects the two. A cut face has the solid's colours, unless
// the tool has a material of its own.
fl_query_result fl_cut(fl_query_result solid, fl_query_result tool, fl_placement placed)
{
    float kept = placed.combine == FL_SUBTRACT ? -tool.distance : tool.distance;
    fl_query_result result = placed.material > 0 && kept > solid.distance ? tool : solid;
    result.distance = placed.blend > 0.0
                          ? floret_smooth_intersection(solid.distance, kept, placed.blend)
                          : max(solid.distance, kept);
    return result;
}

void fl_combine(inout fl_field field, fl_placement placed, fl_query_result added)
{
    if (placed.combine != FL_UNION) {
        // The tool cuts both fields, but lends its material only to the one of its own kind: a face
        // of an opaque solid cannot be glass, nor the reverse.
        int material = placed.material;
        placed.material = placed.is_glass ? 0 : material;
        field.opaque = fl_cut(field.opaque, added, placed);
        placed.material = placed.is_glass ? material : 0;
        if (FL_HAS_GLASS) field.glass = fl_cut(field.glass, added, placed);
    } else if (placed.is_glass) {
        field.glass = fl_unite(field.glass, added, placed.blend);
    } else {
        field.opaque = fl_unite(field.opaque, added, placed.blend);
    }
}

#endif
