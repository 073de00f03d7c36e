// Blocks: the squares of pixels whose rays share one cone.
#ifndef FL_CORE_BLOCK_GLSL
#define FL_CORE_BLOCK_GLSL

#include "core/interface/tile.glsl"

ivec2 fl_block_of(ivec2 pixel)
{
    return ivec2(uvec2(pixel) / FL_BLOCK); // unsigned, so that the division is one shift
}

#endif
