// Blocks: the squares of FL_BLOCK pixels a side whose rays share one cone.
#ifndef FL_CORE_BLOCK_GLSL
#define FL_CORE_BLOCK_GLSL

// Returns the block that holds a pixel. The pixel's coordinates must not be negative.
ivec2 fl_block_of(ivec2 pixel)
{
    return ivec2(uvec2(pixel) / FL_BLOCK); // unsigned, so that the division is one shift
}

#endif
