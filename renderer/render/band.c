#include "render/band.h"

#include "render/schedule.h"

_Static_assert(FL_LAYERS == FLORET_LAYER_WASTE + 1 && FL_LAYER_STEPS == FLORET_LAYER_STEPS,
               "the shaders number layers as floret.h does");
_Static_assert(FL_BINDING_ENVIRONMENT + 1 == GPU_BINDINGS, "every buffer has a binding");

enum {
    MAX_BAND_PIXELS = 1 << 23, /* a 3840x2160 frame is one band */
    MAX_BAND_BYTES = 256 << 20,
    MAX_COUNTED_PIXELS = 2000000, /* the reduction then needs under 65536 groups */
    BLOCKS_AT_ONCE = 1 << 21,
    MAX_BLOCK_BYTES = 112 << 20,
    MAX_TILE_SIDE = 16384,
};

uint32_t layer_words(floret_layer layer)
{
    switch (layer) {
    case FLORET_LAYER_LINEAR:
    case FLORET_LAYER_NORMAL:
    case FLORET_LAYER_POSITION:
    case FLORET_LAYER_STEPS: return 3;
    case FLORET_LAYER_DEVELOPED: return 4;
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

/* Samples whose cones the blocks' buffer must hold together. */
static size_t least_block_layers(const plan *p)
{
    return p->aa == AA_LDS && p->has_cone_pass ? SAMPLES_TOGETHER : 1;
}

static floret_extent largest_tile(const gpu_device *gpu, const plan *p, const band *b,
                                  size_t pixel_bytes)
{
    const floret_settings *s = &p->settings;
    const VkPhysicalDeviceLimits *limits = gpu_limits(gpu);
    size_t most_bytes = MIN(MAX_BAND_BYTES, limits->maxStorageBufferRange);
    size_t most_pixels = b->needs.counts ? MAX_COUNTED_PIXELS : MAX_BAND_PIXELS;
    /* Blocks have an apron, which in the flattest band is most of them. */
    size_t block_row =
        (b->pitch / FL_BLOCK + 4) * sizeof(struct fl_block_result) * least_block_layers(p);
    size_t rows = MIN(most_bytes / MAX(pixel_bytes, 1), most_pixels) / b->pitch;
    rows = MIN(rows, (MAX(MAX_BLOCK_BYTES / block_row, 5) - 4) * FL_BLOCK);
    uint32_t side = MAX_TILE_SIDE, apron = b->has_list ? 2 : 0;
    if (p->draws) side = MIN(side, MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
    if (s->tile) side = MIN(side, s->tile);
    return (floret_extent){
        MIN(s->region.width + apron, side),
        MIN(MIN(s->region.height, side), (uint32_t)MAX(rows, apron + 1) - apron)};
}

band band_shape(const gpu_device *gpu, const plan *p, band_needs needs)
{
    const floret_settings *s = &p->settings;
    band b = {.needs = needs, .has_list = p->first_look > 0};
    uint32_t apron = b.has_list ? 2 : 0;
    b.pitch = round_up(s->region.width + apron, s->pitch);
    b.needs.layers |= FLORET_LAYER_BIT(FLORET_LAYER_PICTURE);
    if (b.has_list) b.needs.layers |= FLORET_LAYER_BIT(FLORET_LAYER_SAMPLES);
    size_t words = 0; /* of one pixel, until the band's size is known */
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++) {
        b.layer_start[layer] = words;
        if (b.needs.layers & FLORET_LAYER_BIT(layer)) words += layer_words(layer);
    }
    b.max_tile =
        largest_tile(gpu, p, &b, words * sizeof(uint32_t) + sum_bytes(needs) + count_bytes(needs));
    b.rows = (needs.whole_region ? s->region.height : b.max_tile.height) + apron;
    b.tile_pixels = (size_t)b.max_tile.width * (b.max_tile.height + apron);

    size_t pixels = (size_t)b.pitch * b.rows;
    for (size_t layer = 0; layer < FL_LAYERS; layer++)
        b.layer_start[layer] *= pixels;
    b.layer_words = words * pixels;

    /* A tile that starts at the end of a block touches the most blocks. */
    int32_t first[2], blocks[2];
    band_blocks(
        (floret_rect){FL_BLOCK - 1, FL_BLOCK - 1, b.max_tile.width, b.max_tile.height + apron},
        true, first, blocks);
    b.blocks = (size_t)blocks[0] * (size_t)blocks[1];
    size_t most_layers = needs.sums && !p->draws ? FL_MAX_SAMPLES : 1;
    b.block_layers =
        (uint32_t)MAX(MIN(most_layers, BLOCKS_AT_ONCE / b.blocks + 1), least_block_layers(p));
    return b;
}

void band_blocks(floret_rect tile, bool has_apron, int32_t first[2], int32_t count[2])
{
    int32_t apron = has_apron;
    first[0] = (int32_t)(tile.x / FL_BLOCK) - apron;
    first[1] = (int32_t)(tile.y / FL_BLOCK) - apron;
    count[0] = (int32_t)divide_up(tile.x + tile.width, FL_BLOCK) + apron - first[0];
    count[1] = (int32_t)divide_up(tile.y + tile.height, FL_BLOCK) + apron - first[1];
}

size_t band_bytes(const band *b, uint32_t binding)
{
    switch (binding) {
    case FL_BINDING_UNIFORMS: return sizeof(struct fl_uniforms);
    case FL_BINDING_BLOCKS: return b->blocks * b->block_layers * sizeof(struct fl_block_result);
    case FL_BINDING_SUMS: return (size_t)b->pitch * b->rows * sum_bytes(b->needs);
    case FL_BINDING_LAYERS: return b->layer_words * sizeof(uint32_t);
    case FL_BINDING_COUNT_PLANES:
        return MAX(b->tile_pixels * count_bytes(b->needs),
                   sizeof(uint32_t[FL_BINS][MAX_HISTOGRAM_GROUPS]));
    case FL_BINDING_COUNTERS: return sizeof(struct fl_render_counters);
    case FL_BINDING_POINTS: return b->needs.points ? FL_MAX_POINTS * sizeof(float4) : 0;
    case FL_BINDING_WORKLIST:
        return sizeof(struct fl_worklist_header) +
               (b->has_list ? b->tile_pixels * sizeof(int32_t) : 0);
    default: return 0;
    }
}
