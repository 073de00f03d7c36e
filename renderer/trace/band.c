#include "trace/band.h"

_Static_assert(FL_LAYERS == FLORET_LAYER_WASTE + 1 && FL_LAYER_STEPS == FLORET_LAYER_STEPS,
               "the shaders number layers as floret.h does");
_Static_assert(FL_BINDING_POINTS + 1 == GPU_BINDINGS, "every buffer has a binding");

enum {
    MAX_BAND_PIXELS = 1 << 23, /* a 3840x2160 frame is one band */
    MAX_BAND_BYTES = 256 << 20,
    MAX_COUNTED_PIXELS = 2000000, /* the reduction then needs under 65536 groups */
    BLOCKS_AT_ONCE = 1 << 21,
    MAX_TILE_SIDE = 16384,
};

uint32_t layer_words(floret_layer layer)
{
    switch (layer) {
    case FLORET_LAYER_LINEAR:
    case FLORET_LAYER_NORMAL:
    case FLORET_LAYER_POSITION:
    case FLORET_LAYER_STEPS: return 3;
    default: return 1;
    }
}

static size_t sum_bytes(band_needs needs)
{
    return needs.sums ? sizeof(float4) : 0;
}

static size_t count_bytes(band_needs needs)
{
    return needs.counts ? FL_COUNTS * sizeof(uint32_t) : 0;
}

band band_shape(const gpu_device *gpu, const plan *p, band_needs needs)
{
    const floret_settings *s = &p->settings;
    const VkPhysicalDeviceLimits *limits = gpu_limits(gpu);
    band b = {.needs = needs, .pitch = round_up(s->region.width, s->pitch)};
    b.needs.layers |= FLORET_LAYER_BIT(FLORET_LAYER_PICTURE);
    size_t words = 0; /* of one pixel, until the band's size is known */
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        b.layer_start[layer] = words;
        if (b.needs.layers & FLORET_LAYER_BIT(layer)) words += layer_words(layer);
    }

    size_t pixel_bytes = words * sizeof(uint32_t) + sum_bytes(needs) + count_bytes(needs);
    size_t most_bytes = MIN(MAX_BAND_BYTES, limits->maxStorageBufferRange);
    size_t most_pixels = needs.counts ? MAX_COUNTED_PIXELS : MAX_BAND_PIXELS;
    size_t rows = MIN(most_bytes / MAX(pixel_bytes, 1), most_pixels) / b.pitch;
    uint32_t side = MAX_TILE_SIDE;
    if (p->draws) side = MIN(side, MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
    if (s->tile) side = MIN(side, s->tile);
    b.max_tile.width = MIN(s->region.width, side);
    b.max_tile.height = MIN(MIN(s->region.height, side), (uint32_t)MAX(rows, 1));

    size_t pixels = (size_t)b.pitch * b.max_tile.height;
    for (size_t layer = 0; layer < FL_LAYERS; layer++)
        b.layer_start[layer] *= pixels;
    b.layer_words = words * pixels;

    /* A tile that starts at the end of a block touches the most blocks. */
    int32_t first[2], blocks[2];
    band_blocks((floret_rect){FL_BLOCK - 1, FL_BLOCK - 1, b.max_tile.width, b.max_tile.height},
                true, first, blocks);
    b.blocks = (size_t)blocks[0] * (size_t)blocks[1];
    size_t most_layers = needs.sums && !p->draws ? FL_MAX_SAMPLES : 1;
    b.block_layers = (uint32_t)MIN(most_layers, BLOCKS_AT_ONCE / b.blocks + 1);
    return b;
}

void band_blocks(floret_rect tile, bool with_apron, int32_t first[2], int32_t count[2])
{
    int32_t apron = with_apron;
    first[0] = (int32_t)(tile.x / FL_BLOCK) - apron;
    first[1] = (int32_t)(tile.y / FL_BLOCK) - apron;
    count[0] = (int32_t)divide_up(tile.x + tile.width, FL_BLOCK) + apron - first[0];
    count[1] = (int32_t)divide_up(tile.y + tile.height, FL_BLOCK) + apron - first[1];
}

bool band_reserve(gpu_device *gpu, const band *b, gpu_buffer buffers[GPU_BINDINGS],
                  floret_error *err)
{
    size_t pixels = (size_t)b->pitch * b->max_tile.height;
    size_t bytes[GPU_BINDINGS] = {
        [FL_BINDING_FRAME] = sizeof(struct fl_frame_data),
        [FL_BINDING_BLOCKS] = b->blocks * b->block_layers * sizeof(struct fl_block_data),
        [FL_BINDING_SUMS] = pixels * sum_bytes(b->needs),
        [FL_BINDING_LAYERS] = b->layer_words * sizeof(uint32_t),
        [FL_BINDING_COUNTS] = pixels * count_bytes(b->needs),
        [FL_BINDING_TALLY] = sizeof(struct fl_tally_data),
        [FL_BINDING_POINTS] = b->needs.points ? FL_MAX_POINTS * sizeof(float4) : 0,
    };
    for (size_t i = 0; i < GPU_BINDINGS; i++)
        if (!gpu_buffer_reserve(gpu, &buffers[i], bytes[i], GPU_MEMORY_DEVICE, err)) return false;
    return true;
}
