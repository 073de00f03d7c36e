// The band's output layers, one after another. The picture comes first, with four bytes in a word.
// The others hold the bits of floats.
#ifndef FL_PASSES_RESOURCES_LAYERS_GLSL
#define FL_PASSES_RESOURCES_LAYERS_GLSL

#include "core/interface/bindings.glsl"

#ifdef FL_WRITES_LAYERS
#define FL_LAYERS_ACCESS
#else
#define FL_LAYERS_ACCESS readonly
#endif

layout(binding = FL_BINDING_LAYERS) restrict FL_LAYERS_ACCESS buffer fl_layer_buffer {
    uint fl_layers[];
};

#endif
