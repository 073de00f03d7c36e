// Maps from a point to a point, for formulas. Unless one says otherwise it never stretches space,
// so a distance that is measured after it stays a bound.
//
// They avoid min, max and clamp on doubles, which take many instructions each. Terms such as 1e-20
// keep a divisor from being zero.
#ifndef FL_SDF_FOLDS_GLSL
#define FL_SDF_FOLDS_GLSL

#include "core/real.glsl"

// Turns about x, then y, then z, by the right-hand rule. An exact distance stays exact.
mat3 floret_rotation(vec3 angles_in_degrees)
{
    vec3 c = cos(radians(angles_in_degrees)), s = sin(radians(angles_in_degrees));
    return mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1) * mat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) *
           mat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
}

// Tiles space with the cell about the origin; a size of zero leaves that axis alone. It jumps at
// the cell's faces, so the distance is a bound only if no neighbour's copy is nearer than the
// cell's own, as for a shape that is symmetric along those axes.
fl_real3 floret_repeat(fl_real3 p, fl_real3 size)
{
    return p - size * roundEven(p / max(size, 1e-20));
}

// 2 clamp(p, -limit, limit) - p, written so because a GPU clamps floats to [0, 1] for free.
vec3 floret_box_fold(vec3 p, vec3 limit)
{
    return 4.0 * limit * clamp(p * (0.5 / limit) + 0.5, 0.0, 1.0) - 2.0 * limit - p;
}

// The factor by which a sphere fold magnifies: scale * outer / clamp(|p|^2, inner, outer). Divide
// the distance by it. The factor varies from point to point, so the result is only an estimate.
float floret_sphere_fold(float radius_squared, float min_radius, float fixed_radius, float scale)
{
    float outer = fixed_radius * fixed_radius;
    float inner = min(min_radius * min_radius, 0.999999 * outer); // the shell is never empty
    float per_shell = 1.0 / (outer - inner), per_gain = 1.0 / (scale * outer + 1e-30);
    // This is the formula above, arranged so that the clamp is to [0, 1], which is free, and all
    // else but one division depends only on the parameters.
    float through_shell = clamp(radius_squared * per_shell - inner * per_shell, 0.0, 1.0);
    return 1.0 / (through_shell * ((outer - inner) * per_gain) + inner * per_gain);
}

#if FL_DOUBLE
dvec3 floret_box_fold(dvec3 p, dvec3 limit)
{
    return abs(p + limit) - abs(p - limit) - p;
}

double floret_sphere_fold(double radius_squared, double min_radius, double fixed_radius,
                          double scale)
{
    double outer = fixed_radius * fixed_radius, inner = min_radius * min_radius;
    // This branch is cheap, because the lanes of a deep view nearly always agree on it.
    if (radius_squared >= outer || inner >= outer) return scale;
    double clamped = radius_squared > inner ? radius_squared : inner;
    // A float's reciprocal and one step of Newton's method are quicker than a division.
    double inverse = 1.0 / float(clamped), error = 1.0 - clamped * inverse;
    return scale * outer * (inverse + inverse * (error + error * error));
}
#endif

// Puts the larger first, which is a mirror in the line x = y.
fl_real2 floret_sort(fl_real2 v)
{
#if FL_DOUBLE
    return v.x < v.y ? v.yx : v;
#else
    return vec2(max(v.x, v.y), min(v.x, v.y));
#endif
}

// Mirrors in a plane. `normal` has unit length, and points to the side that is kept.
fl_real3 floret_plane_fold(fl_real3 p, fl_real3 normal, fl_real offset)
{
    fl_real height = dot(p, normal) - offset;
    return p + (abs(height) - height) * normal;
}

// Applies the mirrors of a cube or an octahedron, which leaves x >= y >= z >= 0.
fl_real3 floret_octahedral_fold(fl_real3 p)
{
    p = abs(p);
    p.xy = floret_sort(p.xy);
    p.xz = floret_sort(p.xz);
    p.yz = floret_sort(p.yz);
    return p;
}

// Applies the mirrors of a tetrahedron, which brings the point towards the corner at (1, 1, 1).
fl_real3 floret_tetrahedral_fold(fl_real3 p)
{
    const fl_real2 mirror = fl_real2(1, -1);
    p.xy = mirror * floret_sort(mirror * p.xy);
    p.xz = mirror * floret_sort(mirror * p.xz);
    p.yz = mirror * floret_sort(mirror * p.yz);
    return p;
}

#endif
