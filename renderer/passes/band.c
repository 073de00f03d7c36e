#include "passes/band.h"

enum {
    MAX_BAND_PIXELS = 1 << 23, /* so that 3840x2160 at one sample is one band */
    MAX_BAND_BYTES = 256 << 20,
    MAX_GUIDED_BAND_BYTES = 400 << 20, /* so that 1920x1080 with the denoiser is one band */
    MAX_COUNTED_PIXELS = 2000000,      /* the reduction then needs under 65536 workgroups */
    BLOCKS_TO_FILL_A_GPU = 1 << 21,
    MAX_BLOCK_BYTES = 112 << 20, /* within the 128 MiB that Vulkan promises for a storage buffer */
    MAX_TILE_SIDE = 16384,
};

/* The memory that a list needs. Each resource counts once, at the greatest size that a pass
 * declares. */
typedef struct memory_needs {
    size_t bytes_per_pixel; /* of the band or of a tile */
    size_t bytes_per_block;
} memory_needs;

static memory_needs memory_needs_of(const pass_list *list)
{
    const char *names[MAX_PASSES * GPU_MAX_BINDINGS];
    memory_needs each[MAX_PASSES * GPU_MAX_BINDINGS], total = {0};
    size_t count = 0;
    for (const pass *p = list->passes; p < list->passes + list->count; p++) {
        for (uint32_t i = 0; i < pass_binding_count(p); i++) {
            const resource *r = &p->bindings[i].resource;
            size_t k = 0;
            while (k < count && strcmp(names[k], r->name) != 0)
                k++;
            if (k == count) {
                names[count] = r->name;
                each[count++] = (memory_needs){0};
            }
            each[k].bytes_per_pixel =
                MAX(each[k].bytes_per_pixel, r->bytes_per_pixel + r->bytes_per_tile_pixel);
            each[k].bytes_per_block = MAX(each[k].bytes_per_block, r->bytes_per_block);
        }
    }
    for (size_t k = 0; k < count; k++) {
        total.bytes_per_pixel += each[k].bytes_per_pixel;
        total.bytes_per_block += each[k].bytes_per_block;
    }
    return total;
}

/* A dispatch that takes several samples of each pixel needs the cones of all of them. */
static uint32_t min_cone_samples(const render_config *config)
{
    bool takes_several = config->aa == AA_LDS || config->path->is_persistent;
    return takes_several && config->samples > 1 ? SAMPLES_TOGETHER : 1;
}

static floret_extent largest_tile(const pass_list *list, const band_layout *band,
                                  uint32_t alignment)
{
    const render_config *config = &list->config;
    const floret_settings *s = &config->settings;
    memory_needs needs = memory_needs_of(list);
    size_t max_bytes = config_sums_guides(config) ? MAX_GUIDED_BAND_BYTES : MAX_BAND_BYTES;
    max_bytes = MIN(max_bytes, list->gpu->max_storage_buffer_bytes);
    size_t max_pixels = config->is_counting ? MAX_COUNTED_PIXELS : MAX_BAND_PIXELS;
    size_t rows = MIN(max_bytes / MAX(needs.bytes_per_pixel, 1), max_pixels) / band->pitch;
    if (needs.bytes_per_block) {
        /* A tile may start in the middle of a block, and has neighbours on both sides. */
        enum { SPARE_BLOCKS = 4 };
        size_t row_bytes = (band->pitch / s->block + SPARE_BLOCKS) * needs.bytes_per_block *
                           min_cone_samples(config);
        size_t block_rows = MAX(MAX_BLOCK_BYTES / row_bytes, SPARE_BLOCKS + 1) - SPARE_BLOCKS;
        rows = MIN(rows, block_rows * s->block);
    }
    uint32_t both_aprons = 2 * band->apron, side = MAX_TILE_SIDE;
    if (config->path->is_fragment) side = MIN(side, list->gpu->max_attachment_side - both_aprons);
    side -= side % alignment;
    if (s->tile) side = MIN(side, round_up(s->tile, alignment));
    uint32_t own_rows = (uint32_t)MAX(rows, both_aprons + 1) - both_aprons;
    return (floret_extent){MIN(s->region.width + both_aprons, side),
                           MIN(MIN(s->region.height, side), own_rows)};
}

static size_t area_of(floret_extent size)
{
    return (size_t)size.width * size.height;
}

band_layout band_layout_of(const pass_list *list, const stage_list *stages)
{
    const render_config *config = &list->config;
    floret_rect region = config->settings.region;
    stage first = stages->count ? stages->stages[0] : (stage){.alignment = 1};
    band_layout band = {.apron = first.apron + first.alignment - 1};
    uint32_t both_aprons = 2 * band.apron;
    /* An apron ends at the rim of the image. */
    band.pitch =
        round_up(MIN(region.width + both_aprons, config->settings.width), config->settings.pitch);
    band.max_tile = largest_tile(list, &band, first.alignment);
    band.rows = (config->holds_whole_image ? region.height : band.max_tile.height) + both_aprons;
    band.tile_pixels = (floret_extent){band.max_tile.width, band.max_tile.height + both_aprons};

    for (floret_layer layer = 0; layer < LAYER_COUNT; layer++) {
        uint32_t earlier = config_held_layers(config) & (FLORET_LAYER_BIT(layer) - 1);
        band.layer_offsets[layer] = layers_pixel_bytes(earlier) * band.pitch * band.rows;
    }

    /* A tile that starts at the end of a block touches the most blocks. */
    uint32_t block = config->settings.block;
    floret_rect worst_tile = {.x = block - 1,
                              .y = block - 1,
                              .width = band.tile_pixels.width,
                              .height = band.tile_pixels.height};
    int32_t first_block[2], blocks[2];
    tile_blocks(worst_tile, block, true, first_block, blocks);
    band.tile_blocks = (floret_extent){(uint32_t)blocks[0], (uint32_t)blocks[1]};
    /* One sample's cones are too few threads for a large GPU. A draw has no third dimension. */
    size_t max_samples = config->samples > 1 && !config->path->is_fragment ? FL_MAX_SAMPLES : 1;
    size_t samples_to_fill_gpu =
        MIN(max_samples, BLOCKS_TO_FILL_A_GPU / area_of(band.tile_blocks) + 1);
    uint32_t together = min_cone_samples(config);
    band.cone_samples =
        (uint32_t)MAX(samples_to_fill_gpu - samples_to_fill_gpu % together, together);
    return band;
}

size_t band_resource_bytes(const band_layout *band, const resource *r)
{
    return r->bytes + r->bytes_per_pixel * band->pitch * band->rows +
           r->bytes_per_tile_pixel * area_of(band->tile_pixels) +
           r->bytes_per_block * area_of(band->tile_blocks) * band->cone_samples;
}

void tile_blocks(floret_rect tile, uint32_t block, bool with_neighbours, int32_t first[2],
                 int32_t count[2])
{
    int32_t margin = with_neighbours ? 1 : 0;
    first[0] = (int32_t)(tile.x / block) - margin;
    first[1] = (int32_t)(tile.y / block) - margin;
    count[0] = (int32_t)divide_up(tile.x + tile.width, block) + margin - first[0];
    count[1] = (int32_t)divide_up(tile.y + tile.height, block) + margin - first[1];
}
