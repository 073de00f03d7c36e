// Rays. Each is the axis of a ray cone, whose width decides how much detail the ray sees.
#ifndef FL_TRACE_RAY_GLSL
#define FL_TRACE_RAY_GLSL

#include "core/real.glsl"
#include "sdf/formula.glsl"

struct fl_ray {
    fl_real3 origin;
    vec3 direction; // unit length
    // The cone's width is given as a footprint distance, cone_offset + cone_spread * t: how far
    // from a perspective eye a pixel is that wide. Hit thresholds, and all else that is sized by
    // the view, grow with it.
    float cone_offset;
    float cone_spread;
    // fl_everything, fl_opaque for a shadow ray that passes glass, or fl_glass for a ray within it.
    int part;
};

// A ray whose cone starts at a point and widens as a pixel's does, so its footprint distance is t.
fl_ray fl_make_ray(fl_real3 origin, vec3 direction)
{
    fl_ray ray;
    ray.origin = origin;
    ray.direction = direction;
    ray.cone_offset = 0.0;
    ray.cone_spread = 1.0;
    ray.part = fl_everything;
    return ray;
}

float fl_footprint_distance(fl_ray ray, float t)
{
    // Both arms give the same value. For a camera ray the offset is a constant zero, and a compiler
    // may keep its addition, but it always folds this test.
    return ray.cone_offset == 0.0 ? ray.cone_spread * t : ray.cone_offset + ray.cone_spread * t;
}

fl_real3 fl_point_on(fl_ray ray, float t)
{
    return ray.origin + fl_real3(ray.direction * t);
}

#endif
