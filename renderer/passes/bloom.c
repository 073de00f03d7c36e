#include "passes/bloom.h"

#include "passes/frame_passes.h"
#include "passes/resources.h"

uint32_t bloom_cell_side(floret_extent image)
{
    /* Every region of a poster renders the whole proxy, so its size must be bounded. */
    const double max_cells = 1 << 19;
    return (uint32_t)fmax(FL_BLOOM_NEAR_SIGMA,
                          ceil(sqrt((double)image.width * image.height / max_cells)));
}

floret_extent bloom_cells(floret_extent image)
{
    uint32_t side = bloom_cell_side(image);
    return (floret_extent){divide_up(image.width, side), divide_up(image.height, side)};
}

static floret_extent cells_of(const render_config *config)
{
    return config->bloom == BLOOM_PROXY ? config_size(config) : bloom_cells(config_size(config));
}

/* Each of a live view's images needs its own cells. A workspace shares any resource that has no
 * bytes_per_pixel, so there this one asks for a byte that it does not use. */
static resource cells_resource(const render_config *config, const char *name, size_t per_cell)
{
    floret_extent cells = cells_of(config);
    return (resource){.name = name,
                      .kind = GPU_BUFFER_STORAGE,
                      .bytes = (size_t)cells.width * cells.height * per_cell * sizeof(float4),
                      .bytes_per_pixel = config->bloom == BLOOM_OF_WHOLE_IMAGE};
}

/* The cells need all of the image, so they are made with its last tile. */
static void record_cells(const pass_context *context)
{
    floret_extent image = config_size(context->config), cells = cells_of(context->config);
    floret_rect tile = context->tile;
    if (tile.x + tile.width < image.width || tile.y + tile.height < image.height) return;
    floret_extent workgroups = {divide_up(cells.width, FL_PIXEL_GROUP_SIDE),
                                divide_up(cells.height, FL_PIXEL_GROUP_SIDE)};
    pass_dispatch(context, &context->push, sizeof context->push, workgroups, 1);
}

static void add_wide_passes(pass_list *list, resource cells)
{
    const render_config *config = &list->config;
    uint32_t gather = config->bloom == BLOOM_PROXY ? FL_BLOOM_GATHER_PROXY : FL_BLOOM_GATHER;
    const uint32_t steps[] = {gather, FL_BLOOM_ROWS, FL_BLOOM_COLUMNS};
    resource cell_rows = cells_resource(config, "bloom cell rows", FL_BLOOM_LEVELS);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        pass declared = {
            .name = "bloom",
            .shader = "passes/bloom_wide.comp",
            .constants = {[FL_ID_ITERATION] = steps[i]},
            .record = record_cells,
            .bindings = {reads_uniforms(),
                         {"RADIANCE", GPU_READS, list->radiance},
                         {"BLOOM_CELLS", GPU_UPDATES, cells},
                         {"BLOOM_CELL_ROWS", GPU_UPDATES, cell_rows}},
        };
        pass_list_add(list, &declared);
    }
}

void add_bloom_passes(pass_list *list)
{
    bloom_mode mode = list->config.bloom;
    if (mode == BLOOM_OFF) return;
    resource cells = cells_resource(&list->config, "bloom cells", 1);
    if (mode != BLOOM_FROM_PROXY) add_wide_passes(list, cells);
    if (mode == BLOOM_PROXY) return;

    resource rows = {.name = "bloom rows",
                     .kind = GPU_BUFFER_STORAGE,
                     .bytes_per_pixel = FL_BLOOM_NEAR_LEVELS * sizeof(float4)};
    resource bloomed = {
        .name = "bloomed radiance", .kind = GPU_BUFFER_STORAGE, .bytes_per_pixel = sizeof(float4)};
    /* The first pass reads only along rows and the second only along columns, so the second's apron
     * serves both. The first declares an apron only so that it starts a new stage. */
    pass_list_add(list, &(pass){.name = "bloom",
                                .shader = "passes/bloom_rows.comp",
                                .apron = 1,
                                .bindings = {reads_uniforms(),
                                             {"RADIANCE", GPU_READS, list->radiance},
                                             {"BLOOM_ROWS", GPU_WRITES, rows}}});
    pass_list_add(list, &(pass){.name = "bloom",
                                .shader = "passes/bloom.comp",
                                .concerns = CONCERN_FILM,
                                .apron = FL_BLOOM_SIGMAS * FL_BLOOM_NEAR_SIGMA,
                                .bindings = {reads_uniforms(),
                                             {"RADIANCE", GPU_READS, list->radiance},
                                             {"BLOOM_ROWS", GPU_READS, rows},
                                             {"BLOOM_CELLS", GPU_READS, cells},
                                             {"FILTERED", GPU_WRITES, bloomed}}});
    list->radiance = bloomed;
}
