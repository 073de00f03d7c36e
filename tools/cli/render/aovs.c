#include "aovs.h"

#include "provenance.h"
#include "targets.h"

#include <stdio.h>

/* The side, in pixels, of a square that is a whole number of tiles on any rasteriser. */
enum { RASTER_TILE = 64 };

/* Widens a span of pixels to multiples of `step`, within `size`. */
static void align_span(uint32_t *start, uint32_t *length, uint32_t step, uint32_t size)
{
    uint32_t end = (*start + *length + step - 1) / step * step;
    *start -= *start % step;
    *length = (end < size ? end : size) - *start;
}

floret_rect counted_region(const floret_settings *settings)
{
    floret_extent step = {.width = settings->layout.width * settings->block,
                          .height = settings->layout.height * settings->block};
    if (!settings->layout.width) step = (floret_extent){RASTER_TILE, RASTER_TILE};
    if (settings->tile) step = (floret_extent){settings->tile, settings->tile};
    floret_rect region = settings->region;
    align_span(&region.x, &region.width, step.width, settings->width);
    align_span(&region.y, &region.height, step.height, settings->height);
    return region;
}

/* Returns the part of a layer that lies in the frame's region, without copying it. The layer may
 * have been rendered for a larger region. */
static floret_image layer_in_region(const frame_output *out, const floret_result *source,
                                    floret_layer layer)
{
    floret_image view = *floret_result_layer(source, layer);
    floret_rect region = out->settings.region, rendered = source->settings->region;
    view.pixels = (char *)view.pixels + (region.y - rendered.y) * view.row_bytes +
                  (size_t)(region.x - rendered.x) * view.channels * sizeof(float);
    view.width = region.width;
    view.height = region.height;
    return view;
}

static bool write_image(const frame_output *out, size_t index, const floret_image *image,
                        floret_error *err)
{
    provenance made_from = provenance_of(out, &out->session->targets.list[index]);
    floret_writer_desc desc = describe_writer(out, index, made_from.json);
    floret_image *widened = NULL;
    if (desc.sixteen_bits && !image->is_float) {
        widened = floret_image_to_floats(image, err);
        if (!widened) return false;
    }
    floret_writer *writer = floret_writer_create(&desc, err);
    bool ok = writer && floret_writer_add_rows(writer, widened ? widened : image, err);
    floret_writer_destroy(&writer);
    floret_image_destroy(&widened);
    return ok;
}

static floret_image *steps_picture(const frame_output *out, size_t index, const floret_image *sum,
                                   floret_error *err)
{
    const targets *all = &out->session->targets;
    char legend[64];
    snprintf(legend, sizeof legend, "Steps per pixel: %s", all->counts_name);
    floret_image marks = layer_in_region(out, out->counted_layers, FLORET_LAYER_OUT_OF_STEPS);
    floret_heatmap_desc desc =
        FLORET_HEATMAP_DESC(.values = sum, .marks = &marks, .max = out->scales[index].max,
                            .legend = all->list[index].kind == TARGET_HEATMAP ? legend : NULL,
                            .region = out->settings.region,
                            .full_size = {out->settings.width, out->settings.height});
    return floret_heatmap(&desc, err);
}

static bool write_values(const frame_output *out, size_t index, const floret_image *values,
                         floret_error *err)
{
    const targets *all = &out->session->targets;
    const target *t = &all->list[index];
    if (target_holds_floats(t)) return write_image(out, index, values, err);
    floret_layer_desc desc =
        FLORET_LAYER_DESC(.values = values, .layer = t->layer, .range = &out->scales[index],
                          .as_floats = all->sixteen_bits && target_is_png(t));
    floret_image *picture = t->layer == FLORET_LAYER_STEPS ? steps_picture(out, index, values, err)
                                                           : floret_layer_visualise(&desc, err);
    bool ok = picture && write_image(out, index, picture, err);
    floret_image_destroy(&picture);
    return ok;
}

bool write_aov(const frame_output *out, size_t index, floret_error *err)
{
    const targets *all = &out->session->targets;
    const target *t = &all->list[index];
    if (t->kind == TARGET_SLICE) return write_image(out, index, out->slice, err);
    const floret_result *source = target_is_counted(t) ? out->counted_layers : out->beauty;
    floret_image values = layer_in_region(out, source, t->layer);
    if (t->layer != FLORET_LAYER_STEPS) return write_values(out, index, &values, err);
    floret_image *sum = floret_sum_steps(&values, all->counts, err);
    bool ok = sum && write_values(out, index, sum, err);
    floret_image_destroy(&sum);
    return ok;
}
