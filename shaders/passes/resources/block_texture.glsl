// What cone.frag drew, with a texel for each block of the tile.
#ifndef FL_PASSES_RESOURCES_BLOCK_TEXTURE_GLSL
#define FL_PASSES_RESOURCES_BLOCK_TEXTURE_GLSL

layout(binding = FL_BINDING_BLOCK_TEXTURE) uniform sampler2D fl_block_texture;

#endif
