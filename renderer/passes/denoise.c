/* The denoiser of film.denoise=filter. One pass splits the sums into direct and indirect light,
 * and each later one is an iteration of the filter, which shaders/passes/denoise.comp explains. */
#include "passes/frame_passes.h"
#include "passes/resources.h"

static resource light_resource(const char *name)
{
    return (resource){.name = name, .kind = GPU_BUFFER_STORAGE, .bytes_per_pixel = sizeof(float4)};
}

static void add_filter_pass(pass_list *list, pass declared)
{
    declared.name = "denoise";
    pass_bind(&declared, reads_uniforms());
    pass_bind(&declared, (pass_binding){"SUMS", GPU_READS, sums_resource(&list->config)});
    pass *added = pass_list_add(list, &declared);
    added->switches.values[SWITCH_SUMS_GUIDES] = true;
    /* One pipeline serves both kinds of background. */
    added->switches.values[SWITCH_HAS_TRANSPARENCY] = true;
}

void add_denoise_passes(pass_list *list)
{
    if (list->config.denoise != DENOISE_FILTER) return;
    /* A live view filters part of the image at a time, and reads what earlier parts left around it.
     * So no iteration may write over another's result. */
    static const char *const results[FL_DENOISE_ITERATIONS] = {
        "indirect light 1", "indirect light 2", "denoised radiance"};
    resource direct = light_resource("direct light"), indirect = light_resource("indirect light");
    add_filter_pass(list, (pass){.shader = "passes/denoise_split.comp",
                                 .apron = 1,
                                 .bindings = {{"DIRECT", GPU_WRITES, direct},
                                              {"INDIRECT", GPU_WRITES, indirect}}});
    for (uint32_t i = 0; i < FL_DENOISE_ITERATIONS; i++) {
        resource filtered = light_resource(results[i]);
        add_filter_pass(list, (pass){.shader = "passes/denoise.comp",
                                     .apron = FL_DENOISE_STRIDE(i),
                                     .constants = {[FL_ID_ITERATION] = i},
                                     .bindings = {{"DIRECT", GPU_READS, direct},
                                                  {"INDIRECT", GPU_READS, indirect},
                                                  {"FILTERED", GPU_WRITES, filtered}}});
        indirect = filtered;
    }
    list->radiance = indirect;
}
