// What the cone pass leaves for each block of the tile, with a layer of blocks for each sample.
#ifndef FL_PASSES_RESOURCES_BLOCKS_GLSL
#define FL_PASSES_RESOURCES_BLOCKS_GLSL

#include "core/block.glsl"
#include "core/counting.glsl"
#include "passes/resources/tile.glsl"

layout(binding = FL_BINDING_BLOCKS) restrict FL_ACCESS_BLOCKS buffer fl_block_buffer {
    fl_block_result fl_blocks[];
};

int fl_block_index(ivec2 block, int sample_index)
{
    ivec2 in_tile = block - fl_tile.first_block;
    int layer = fl_tile.block_layer + (sample_index - fl_tile.first_sample);
    return (layer * fl_tile.block_count.y + in_tile.y) * fl_tile.block_count.x + in_tile.x;
}

// For counting: the pixel's part of its block's evaluations, times FL_COUNT_SCALE. Those of the
// cone are in x, and those of the shadow in y.
uvec2 fl_evaluations_for_pixel(ivec2 pixel, int sample_index)
{
    uvec2 evaluations = fl_blocks[fl_block_index(fl_block_of(pixel), sample_index)].evaluations;
    ivec2 first = fl_tile.first_pixel, end = first + fl_tile.size;
    return uvec2(fl_part_of_block(evaluations.x, pixel, first, end),
                 fl_part_of_block(evaluations.y, pixel, first, end));
}

#endif
