#include "passes/resources.h"

#include "passes/uniforms.h"

resource uniforms_resource(void)
{
    return (resource){
        .name = "uniforms", .kind = GPU_BUFFER_UNIFORM, .bytes = sizeof(struct fl_uniforms)};
}

resource sums_resource(const render_config *config)
{
    resource sums = {.name = "sums", .kind = GPU_BUFFER_STORAGE};
    /* A plain frame of one sample has nothing to add to. */
    if (config->samples > 1) sums.bytes_per_pixel = sizeof(float4);
    if (config_sums_guides(config)) sums.bytes_per_pixel = offsetof(struct fl_pixel_sums, emission);
    if (config_sums_emission(config)) sums.bytes_per_pixel = sizeof(struct fl_pixel_sums);
    return sums;
}

resource radiance_resource(void)
{
    return (resource){
        .name = "radiance", .kind = GPU_BUFFER_STORAGE, .bytes_per_pixel = sizeof(float4)};
}

resource layers_resource(const render_config *config)
{
    return (resource){.name = "layers",
                      .kind = GPU_BUFFER_STORAGE,
                      .bytes_per_pixel = layers_pixel_bytes(config_held_layers(config))};
}

resource blocks_resource(void)
{
    return (resource){.name = "blocks",
                      .kind = GPU_BUFFER_STORAGE,
                      .bytes_per_block = sizeof(struct fl_block_result)};
}

resource block_texture_resource(void)
{
    return (resource){.name = "block texture",
                      .format = GPU_FORMAT_RGBA32_FLOAT,
                      .bytes_per_block = sizeof(float4)};
}

resource picture_attachment_resource(void)
{
    return (resource){.name = "picture attachment", .format = GPU_FORMAT_RGBA8_UNORM};
}

resource radiance_attachment_resource(void)
{
    return (resource){.name = "radiance attachment", .format = GPU_FORMAT_RGBA32_FLOAT};
}

resource points_resource(size_t count)
{
    return (resource){
        .name = "points", .kind = GPU_BUFFER_STORAGE, .bytes = count * sizeof(float4)};
}

void record_uniforms(gpu_commands *commands, workspace *space, const struct fl_uniforms *uniforms)
{
    gpu_update_buffer(commands, workspace_buffer(space, uniforms_resource()), 0, uniforms,
                      uniforms_bytes(uniforms));
}
