// The push constants of a pass that probes the distance field.
#ifndef FL_PASSES_RESOURCES_PROBE_GLSL
#define FL_PASSES_RESOURCES_PROBE_GLSL

#include "core/interface/probes.glsl"
#include "core/workarounds.glsl"
#include "passes/resources/uniforms.glsl"

// core/workarounds.glsl says why this is an array of one.
layout(push_constant) uniform fl_probe_block { fl_probe_constants fl_probe_array[1]; };
#define fl_probe fl_probe_array[FL_OPAQUE_ZERO]

#endif
