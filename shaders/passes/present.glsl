// What a live view's fragment shaders share.
#ifndef FL_PASSES_PRESENT_GLSL
#define FL_PASSES_PRESENT_GLSL

#include "core/interface/bindings.glsl"
#include "core/interface/layers.glsl"
#include "core/interface/present.glsl"
#include "passes/resources/layers.glsl"

layout(binding = FL_BINDING_BLOCKS) restrict readonly buffer fl_atlas_buffer { uint fl_atlas[]; };
layout(push_constant) uniform fl_present_block { fl_present_constants fl_screen; };

layout(location = 0) out vec4 fl_colour;

#endif
