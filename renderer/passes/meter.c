#include "passes/meter.h"

#include "passes/counters.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"

#include <assert.h>
#include <math.h>

_Static_assert(FL_BINS == FLORET_HISTOGRAM_BINS && FL_HISTOGRAM_THREADS == FL_BINS,
               "there is a thread for each bin");

/* Each workgroup leaves one count in each bin's plane, so this bounds the planes' length. */
enum { MAX_HISTOGRAM_WORKGROUPS = 1024 };

/* This must give the same bin as fl_bin_of in film/luminance_bins.glsl. */
size_t floret_histogram_bin(const float light[3])
{
    const int bins_per_stop = 1 << FL_BIN_BITS;
    float red = 0.2126F * light[0], green = 0.7152F * light[1], blue = 0.0722F * light[2];
    /* The sum is a statement of its own, so that the compiler fuses no multiply with an add. */
    float luminance = (red + green) + blue;
    if (!(luminance > 0)) return 0;
    int exponent;
    double fraction = frexp(fmin(luminance, 1e30), &exponent); /* from 0.5 to 1 */
    int bin = (exponent - 1 - FL_DARKEST_STOP) * bins_per_stop +
              (int)((2 * fraction - 1) * bins_per_stop);
    return (size_t)MIN(MAX(bin, 0), FL_BINS - 1);
}

void add_histogram_passes(pass_list *list, floret_sum_method method, resource pixels)
{
    resource planes = count_planes_resource((size_t)FL_BINS * MAX_HISTOGRAM_WORKGROUPS);
    pass histogram = {
        .name = "histogram",
        .shader = "passes/histogram.comp",
        .domain = PASS_ON_DEMAND,
        .bindings = {{"LAYERS", GPU_READS, pixels},
                     {"COUNT_PLANES", GPU_WRITES, planes},
                     {"COUNTERS", GPU_UPDATES, counters_resource()}},
        .constants = {[FL_ID_ONLY_ATOMICS] = method == FLORET_SUM_ATOMICS},
        .is_unreported = true,
    };
    pass_list_add(list, &histogram);
    if (method != FLORET_SUM_ATOMICS) add_reduce_pass(list, "sum bins", method, planes);
}

void record_histogram(gpu_commands *commands, workspace *space, const pass_list *list,
                      struct fl_histogram_constants pixels)
{
    enum { PIXELS_PER_THREAD = 8 }; /* at least */
    uint32_t workgroups =
        divide_up((uint32_t)pixels.pixel_count, PIXELS_PER_THREAD * FL_HISTOGRAM_THREADS);
    workgroups = MIN(workgroups, MAX_HISTOGRAM_WORKGROUPS);
    gpu_clear_buffer(commands, workspace_buffer(space, counters_resource()),
                     offsetof(struct fl_render_counters, totals[FL_COUNTS]),
                     sizeof(uint64_t[FL_BINS]));
    gpu_call call = workspace_call(space, pass_list_find(list, "histogram"));
    call.push_constants = &pixels;
    call.push_bytes = sizeof pixels;
    gpu_dispatch(commands, &call, workgroups, 1, 1);

    const pass *reduce = pass_list_find(list, "sum bins");
    if (!reduce) return;
    struct fl_reduce_constants where = {.plane_length = workgroups, .first_total = FL_COUNTS};
    record_reduce(commands, workspace_call(space, reduce), reduce, FL_BINS, where);
}

void add_meter_passes(pass_list *list)
{
    if (!list->switches.values[SWITCH_HAS_METER]) return;
    add_histogram_passes(list, best_sum_method(list->gpu), layers_resource(&list->config));
    pass meter = {
        .name = "meter",
        .shader = "passes/meter.comp",
        .domain = PASS_ON_DEMAND,
        .bindings = {{"COUNTERS", GPU_UPDATES, counters_resource()}},
        .is_unreported = true,
    };
    pass_list_add(list, &meter);
}

void record_meter(gpu_commands *commands, workspace *space, const pass_list *list,
                  const band_layout *band, meter_reading reading)
{
    floret_extent size = config_size(&list->config);
    assert(list->config.holds_whole_image && band->pitch == size.width);
    struct fl_histogram_constants pixels = {
        .first_word = (int32_t)(band->layer_offsets[FLORET_LAYER_LINEAR] / sizeof(uint32_t)),
        .pixel_count = (int32_t)(size.width * size.height)};
    record_histogram(commands, space, list, pixels);

    struct fl_meter_constants push = {.keeps_earlier = reading.adds_to_earlier ? 1.0F : 0.0F,
                                      .weight = (float)reading.weight,
                                      .blend = (float)reading.blend};
    gpu_call call = workspace_call(space, pass_list_find(list, "meter"));
    call.push_constants = &push;
    call.push_bytes = sizeof push;
    gpu_dispatch(commands, &call, 1, 1, 1);
}
