// The band's output layers, one after another. The picture comes first, with four bytes in a word.
// The others hold the bits of floats.
#ifndef FL_PASSES_RESOURCES_LAYERS_GLSL
#define FL_PASSES_RESOURCES_LAYERS_GLSL

layout(binding = FL_BINDING_LAYERS) restrict FL_ACCESS_LAYERS buffer fl_layer_buffer {
    uint fl_layers[];
};

#endif
