/* Adaptive sampling for film.noise. At fixed numbers of samples, this pass measures the noise in
 * each block of the full image, and the cone and trace passes then leave out the blocks that have
 * converged. Neither the numbers nor the blocks depend on how the frame is cut, so tiles equal the
 * whole. */
#include "passes/counters.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"

static void record_noise_test(const pass_context *context)
{
    if (context->starts_tile)
        gpu_clear_buffer(context->commands, pass_buffer(context, "COUNTERS"),
                         offsetof(struct fl_render_counters, last_failed_test), sizeof(uint32_t));
    uint32_t samples = (uint32_t)context->push.first_sample + (1U << context->push.log2_samples);
    if (config_tests_noise_at(context->config, samples)) pass_record_per_pixel(context);
}

void add_noise_test_passes(pass_list *list)
{
    const render_config *config = &list->config;
    if (!config->stops_at_noise) return;
    pass declared = {
        .name = "noise test",
        .shader = "passes/noise_test.comp",
        .domain = PASS_PER_SAMPLE,
        .end_sample = config->samples,
        .bindings = {reads_uniforms(),
                     {"SUMS", GPU_READS, sums_resource(config)},
                     {"LAYERS", GPU_UPDATES, layers_resource(config)},
                     {"COUNTERS", GPU_UPDATES, counters_resource()}},
        .alignment = FL_NOISE_BLOCK,
        .concerns = CONCERN_FILM,
        .record = record_noise_test,
        .is_unreported = true,
    };
    pass *test = pass_list_add(list, &declared);
    test->switches.values[SWITCH_SUMS_GUIDES] = true;
}
