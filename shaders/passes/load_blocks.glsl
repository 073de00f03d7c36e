// Reading what the cone pass left for a block: its span in xy, and its shadow in zw.
#ifndef FL_PASSES_LOAD_BLOCKS_GLSL
#define FL_PASSES_LOAD_BLOCKS_GLSL

#include "passes/resources/blocks.glsl"

#if FL_FRAGMENT
#include "passes/resources/block_texture.glsl"

vec4 fl_load_block(ivec2 block, int sample_index)
{
    return texelFetch(fl_block_texture, block - fl_tile.first_block, 0);
}
#else
vec4 fl_load_block(ivec2 block, int sample_index)
{
    int index = fl_block_index(block, sample_index);
    return vec4(fl_blocks[index].span, fl_blocks[index].shadow);
}
#endif

#endif
