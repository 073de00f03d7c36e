// The sample in hand, and where a pixel or a block of the full image lies in the tile's buffers.

int fl_later_samples = 0; // how far a thread of the cone pass is ahead of the tile's sample

vec4 fl_sample()
{
    return fl_frame.samples[uint(fl_tile.sample_index + fl_later_samples) % FL_MAX_SAMPLES];
}

vec2 fl_jitter()
{
    return fl_sample().xy;
}

float fl_looseness()
{
    return fl_sample().z;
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

uint fl_hash(uint x)
{
    x = (x ^ x >> 16) * 0x9e3779b1u;
    x = (x ^ x >> 15) * 0x85ebca77u;
    return x ^ x >> 16;
}
