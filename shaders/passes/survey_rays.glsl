// The coarse grid of a frame's rays that the survey and the search for the target march.
#ifndef FL_PASSES_SURVEY_RAYS_GLSL
#define FL_PASSES_SURVEY_RAYS_GLSL

#include "passes/resources/probe.glsl"
#include "passes/resources/uniforms.glsl"

layout(local_size_x = FL_PROBE_THREADS) in;
layout(binding = FL_BINDING_DEPTHS) restrict FL_ACCESS_DEPTHS buffer fl_depth_buffer {
    float fl_depths[];
};

// This thread's ray. The host sends the rays in several submissions, and sizes each by the one
// before. With the bits of their numbers reversed, any run of them is spread over the whole grid.
int fl_survey_ray_index()
{
    uint number = fl_probe.first + gl_GlobalInvocationID.x;
    return int(bitfieldReverse(number) >> (32 - FL_SURVEY_RAY_BITS));
}

// Returns a ray's pixel. Each ray is moved within its cell by the golden ratio's sequence, from an
// arbitrary start, because the cells' middles would fall on the formula's planes of symmetry.
ivec2 fl_survey_pixel(int ray_index)
{
    vec2 cell = vec2(ray_index % FL_SURVEY_SIDE, ray_index / FL_SURVEY_SIDE);
    vec2 in_cell = fract(0.3 + 0.618 * cell.yx);
    return ivec2((cell + in_cell) / FL_SURVEY_SIDE * vec2(fl_camera().image_size));
}

#endif
