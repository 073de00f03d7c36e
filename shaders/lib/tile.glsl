// The sample in hand, and where a pixel or a block of the full image lies in the tile's buffers.

layout(push_constant) uniform fl_tile_constants { fl_tile_data fl_tiles[1]; };
#define fl_tile fl_tiles[FL_FIRST]

int fl_later_samples = 0; // how far this thread is ahead of the tile's sample

int fl_sample_index()
{
    return fl_tile.sample_index + fl_later_samples;
}

vec4 fl_sample()
{
    return fl_frame.samples[uint(fl_sample_index()) % FL_MAX_SAMPLES];
}

// Falls from one, and fades the shortcuts out as samples add up.
float fl_looseness()
{
    return inversesqrt(float(fl_sample_index() + 1));
}

bool fl_in_tile(ivec2 pixel)
{
    return all(lessThan(uvec2(pixel - fl_tile.first), uvec2(fl_tile.size)));
}

int fl_band_index(ivec2 pixel)
{
    ivec2 place = pixel - fl_tile.band_first;
    return place.y * fl_tile.band_pitch + place.x;
}

ivec2 fl_block_of(ivec2 pixel)
{
    return ivec2(uvec2(pixel) / FL_BLOCK);
}

int fl_block_index(ivec2 block)
{
    ivec2 place = block - fl_tile.first_block;
    int layer = fl_tile.block_layer + fl_later_samples;
    return (layer * fl_tile.blocks.y + place.y) * fl_tile.blocks.x + place.x;
}
