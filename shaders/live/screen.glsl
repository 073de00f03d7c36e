// What a live view's fragment shaders share.
#include "lib/interface.glsl"

layout(binding = FL_BINDING_LAYERS) restrict readonly buffer fl_layer_buffer { uint fl_layers[]; };
layout(binding = FL_BINDING_BLOCKS) restrict readonly buffer fl_atlas_buffer { uint fl_atlas[]; };
layout(push_constant) uniform fl_screen_constants { fl_screen_data fl_screen; };

layout(location = 0) out vec4 fl_colour;
