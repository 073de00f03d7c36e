#include "live/target.h"

#include "passes/resources.h"

static bool picture_holds(const render_target *target, floret_extent size)
{
    floret_extent have = gpu_image_size(target->picture);
    return have.width >= size.width && have.height >= size.height;
}

bool target_holds(render_target *target, const frame_state *frame)
{
    return picture_holds(target, config_size(frame_config(frame))) &&
           workspace_holds(&target->space, &frame->list, &frame->band);
}

bool target_reserve(render_target *target, const frame_state *frame, floret_error *err)
{
    target->has_frame = false;
    floret_extent size = config_size(frame_config(frame));
    if (!picture_holds(target, size)) {
        gpu_image_destroy(&target->picture);
        gpu_image_desc desc = {.name = "picture", .format = GPU_FORMAT_RGBA8_UNORM, .size = size};
        target->picture = gpu_image_create(target->space.gpu, &desc, err);
        if (!target->picture) return false;
    }
    return workspace_reserve(&target->space, &frame->list, &frame->band, err);
}

bool target_set_frame(render_target *target, const frame_state *frame, floret_layer layer,
                      floret_error *err)
{
    floret_scene *copy = floret_scene_copy(frame->scene, err);
    if (!copy) return false;
    floret_scene_destroy(&target->scene);
    target->has_frame = true;
    target->frame = *frame;
    target->frame.scene = target->scene = copy;
    target->layer = layer;
    return true;
}

gpu_buffer *target_layers(render_target *target)
{
    return workspace_buffer(&target->space, layers_resource(frame_config(&target->frame)));
}

void target_record_picture_copy(render_target *target, gpu_commands *commands)
{
    const band_layout *band = &target->frame.band;
    gpu_copy_to_image(commands,
                      (gpu_image_copy){.buffer = target_layers(target),
                                       .offset = band->layer_offsets[FLORET_LAYER_PICTURE],
                                       .pitch = band->pitch,
                                       .image = target->picture,
                                       .size = target_size(target)});
}

void target_destroy(render_target *target)
{
    workspace_destroy(&target->space);
    floret_scene_destroy(&target->scene);
    gpu_image_destroy(&target->picture);
}
