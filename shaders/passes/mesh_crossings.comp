// Meshing, step 6: a thread finds where the surface crosses one edge, and the gradient there. These
// are known as Hermite data. Four cells share an edge, so this saves three searches in four.
//
// The search is a bisection, which needs only signs. Interpolating the estimates at the edge's ends
// would do for an exact distance, but a fractal's estimate says little on its inner side.
#include "passes/mesh_field.glsl"

const int fl_bisections = 5, fl_taps = 4;
// How far the gradient's taps are from the crossing along each axis, in cells. It is the length of
// the interval that the bisections leave.
const float fl_tap_reach = 1.0 / float(1 << fl_bisections);

// `inside` is the end of the edge that is inside, and `outwards` the step to the other end. Returns
// the gradient, and in w the distance from that end.
vec4 fl_find_crossing(vec3 inside, vec3 outwards)
{
    // An edge that leaves the bounds is first tried where it does so. If the solid reaches that
    // far, the crossing lies on the cap.
    float to_bounds = dot(fl_mesh.half_size, abs(outwards)) - dot(inside, outwards);
    float low = 0.0, high = min(to_bounds, 1.0), value = 0.0;
    vec3 gradient = vec3(0.0), corner = vec3(1.0);

    // One loop makes all evaluations, since each call site holds a copy of the formula. Iteration
    // -1 tries the bounds, the next ones halve the interval, and the last four take the gradient at
    // its middle.
    [[dont_unroll]] for (int i = to_bounds < 1.0 ? -1 : 0; i < fl_bisections + fl_taps; i++) {
        bool is_tap = i >= fl_bisections;
        float t = i < 0 ? high : 0.5 * (low + high);
        corner = vec3(corner.z, -corner.y, -corner.x); // the next corner of a tetrahedron
        float found = fl_value_at(inside + outwards * t + corner * (is_tap ? fl_tap_reach : 0.0));
        if (is_tap) {
            value += found / fl_taps;
            gradient += corner * found / (fl_taps * fl_tap_reach);
        } else if (found >= 0.0) {
            high = t;
        } else if (i < 0) {
            return vec4(outwards, to_bounds);
        } else {
            low = t;
        }
    }

    // In detail that is finer than the taps, the gradient may point anywhere. If it does not point
    // outwards, the edge's own direction takes its place.
    float t = 0.5 * (low + high);
    float slope = dot(gradient, outwards), length_squared = dot(gradient, gradient);
    if (!fl_magnitude_is_below(length_squared, fl_huge) || slope < 1e-9) return vec4(outwards, t);
    // A step of Newton's method is exact on a flat face.
    return vec4(gradient, clamp(t - value / slope, low, high));
}

void main()
{
    if (gl_GlobalInvocationID.x >= fl_mesh.count) return;
    uint index = fl_mesh.first + gl_GlobalInvocationID.x;
    uint item = fl_items[uint(fl_mesh.list_starts[FL_CROSSINGS]) + index];
    vec3 start = fl_sample_place(fl_cell_of_item(item)), along = vec3(fl_axis_step(int(item % 4u)));
    bool starts_inside = fl_corner_is_inside(fl_cells[item / 4u].corners, ivec3(0));
    vec4 crossing =
        fl_find_crossing(starts_inside ? start : start + along, starts_inside ? along : -along);
    if (!starts_inside) crossing.w = 1.0 - crossing.w;
    fl_crossings[index] = crossing;
}
