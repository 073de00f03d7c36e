// Cone marching: one cone stands in for the rays of a block while they are all far from the
// surface.
#ifndef FL_TRACE_CONE_GLSL
#define FL_TRACE_CONE_GLSL

#include "core/block.glsl"
#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "trace/bounds.glsl"
#include "trace/camera.glsl"
#include "trace/ray.glsl"

// The most steps of a cone, at a step scale of one. Stopping a cone early is always safe, and
// spares the pass from waiting for the slowest one.
const float fl_max_cone_steps = 128.0;
// A cone stops when its step is below this part of its radius. Its rays do better from there.
const float fl_min_cone_stride = 0.25;

// Returns the axis of the cone round a square of pixels.
fl_ray fl_cone_axis(ivec2 first_pixel, int side, int sample_index)
{
    fl_ray axis = fl_camera_ray(vec2(first_pixel) + 0.5 * float(side), sample_index);
    // A square on the seam of a stereo pair has rays of both eyes, which no narrow cone holds. It
    // gets a cone so wide that the march stops at once, and skips nothing.
    vec2 first = vec2(first_pixel) + 0.5, last = first + float(side - 1);
    if (fl_is_right_eye(first) != fl_is_right_eye(last)) axis.cone_offset = 1e15;
    return axis;
}

fl_ray fl_block_axis(ivec2 block, int sample_index)
{
    return fl_cone_axis(block * FL_BLOCK, FL_BLOCK, sample_index);
}

// Returns the radius, per unit of distance, of the cone round a square with this side. It reaches
// the centres of the corner pixels, and their hit thresholds.
float fl_cone_slope(int side)
{
    return fl_camera().pixel_slope * sqrt(2.0) * float(side - 1) + fl_marching().hit_slope;
}

// Moves the start of `span` on for as long as the cone stays clear of the surface.
vec2 fl_march_cone(fl_ray axis, float slope, vec2 span)
{
    fl_marching_uniforms marching = fl_marching();
    float t = span.x, shrink = 1.0 / (1.0 + slope);
    int max_steps = min(marching.max_steps, int(fl_max_cone_steps / marching.step_scale));
    for (int steps = 0; steps < max_steps && t <= span.y; steps++) {
        float empty_radius = fl_distance(fl_point_on(axis, t), fl_everything) * marching.step_scale;
        float cone_radius = slope * fl_footprint_distance(axis, t);
        if (FL_HAS_FIXED_THRESHOLD) cone_radius += fl_fixed_threshold();
        // The longest step after which the empty sphere still holds the cone's cross-section.
        float stride = (empty_radius - cone_radius) * shrink;
        if (!(stride > fl_min_cone_stride * cone_radius)) // NaN stops too
            return vec2(t + (stride > 0.0 ? stride : 0.0), span.y);
        t += stride;
    }
    return vec2(t, span.y);
}

// Returns the span outside which no ray of the block hits.
vec2 fl_march_block_cone(fl_ray axis)
{
    float slope = fl_cone_slope(FL_BLOCK);
    return fl_march_cone(axis, slope, fl_camera_span(axis, slope));
}

#endif
