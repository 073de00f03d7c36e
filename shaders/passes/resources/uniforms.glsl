// The uniform block, and the functions that core/uniforms.glsl declares.
//
// Each file in this folder declares one resource. The macros FL_BINDING_ and FL_ACCESS_ come from
// the pass's declaration on the host, so a shader that does more than was declared does not
// compile.
#ifndef FL_PASSES_RESOURCES_UNIFORMS_GLSL
#define FL_PASSES_RESOURCES_UNIFORMS_GLSL

#include "core/uniforms.glsl"
#include "core/workarounds.glsl"

// core/workarounds.glsl says why this is an array of one.
layout(binding = FL_BINDING_UNIFORMS, std140) uniform fl_uniform_block {
    fl_uniforms fl_uniform_array[1];
};
#define FL_UNIFORMS fl_uniform_array[FL_OPAQUE_ZERO]

int fl_opaque_zero() { return fl_uniform_array[0].frame.opaque_two - 2; }
int fl_opaque_two() { return FL_UNIFORMS.frame.opaque_two; }

fl_camera_uniforms fl_camera() { return FL_UNIFORMS.camera; }
fl_marching_uniforms fl_marching() { return FL_UNIFORMS.marching; }
fl_light_uniforms fl_lights() { return FL_UNIFORMS.lights; }
fl_sky_uniforms fl_sky() { return FL_UNIFORMS.sky; }
fl_ground_uniforms fl_ground() { return FL_UNIFORMS.ground; }
fl_medium_uniforms fl_medium() { return FL_UNIFORMS.medium; }
fl_surface_fog_uniforms fl_surface_fog() { return FL_UNIFORMS.surface_fog; }
fl_film_uniforms fl_film() { return FL_UNIFORMS.film; }
fl_frame_uniforms fl_frame() { return FL_UNIFORMS.frame; }

fl_lamp_uniforms fl_lamp(int index) { return FL_UNIFORMS.lamps[index]; }
vec3 fl_gradient_colour(int index) { return FL_UNIFORMS.gradient[index].rgb; }

fl_sample_uniforms fl_sample_offsets(int sample_index)
{
    return FL_UNIFORMS.samples[uint(sample_index) % FL_MAX_SAMPLES];
}

// In words from the start of the layer buffer.
int fl_layer_start(int layer)
{
    return FL_UNIFORMS.layer_starts[layer / 4][layer % 4];
}

// The host binds these to any pass that has the uniforms, if its switches need them.
#include "passes/resources/tables.glsl"
#include "passes/resources/textures.glsl"

#endif
