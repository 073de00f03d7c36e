/* Descriptions of the resources that several passes share. The files in shaders/passes/resources
 * declare them to the shaders. */
#ifndef FLORET_PASSES_RESOURCES_H
#define FLORET_PASSES_RESOURCES_H

#include "passes/workspace.h"

/* A struct fl_uniforms. */
resource uniforms_resource(void);
/* A struct fl_pixel_sums for each pixel, or as much of one as the config needs. */
resource sums_resource(const render_config *config);
/* The linear image as tracing leaves it, with a vec4 for each pixel. */
resource radiance_resource(void);
/* All the layers that the config holds, one after another. */
resource layers_resource(const render_config *config);
/* A struct fl_block_result for each block and sample of a tile. */
resource blocks_resource(void);
/* On the fragment paths, the blocks' spans and shadows are in this attachment instead. */
resource block_texture_resource(void);
/* What a fragment path's trace pass draws to: a tile of the picture, or of the radiance. */
resource picture_attachment_resource(void);
resource radiance_attachment_resource(void);
/* `count` points in space, each a vec4. */
resource points_resource(size_t count);

static inline pass_binding reads_uniforms(void)
{
    return (pass_binding){
        .name = "UNIFORMS", .use = GPU_READS_UNIFORMS, .resource = uniforms_resource()};
}

/* Records an upload of the uniforms, up to the last parameter that is in use. */
void record_uniforms(gpu_commands *commands, workspace *space, const struct fl_uniforms *uniforms);

#endif
