/* An image that the live view renders into and shows: its buffers, and the frame that they hold. */
#ifndef FLORET_LIVE_TARGET_H
#define FLORET_LIVE_TARGET_H

#include "render/frame.h"
#include "scene/camera.h"

typedef struct render_target {
    workspace space;    /* its own radiance and layers; the rest is shared with the view */
    gpu_image *picture; /* a copy of the picture layer, so that a sampler can stretch it */
    bool has_frame;     /* if not, the members below mean nothing */
    frame_state frame;
    floret_scene *scene; /* a copy of the one that the frame is of, since the caller's may change */
    floret_layer layer;  /* the layer that it holds besides the picture, depth and object */
    bool needs_developing; /* the film settings or the metered exposure have changed */
} render_target;

/* Whether target_reserve would keep all that the target has. */
bool target_holds(render_target *target, const frame_state *frame);

/* Grows the buffers and the image for a frame, and clears has_frame. Nothing may be in flight. */
bool target_reserve(render_target *target, const frame_state *frame, floret_error *err);

/* Notes that the target is about to hold `frame`, and keeps a copy of its scene. */
bool target_set_frame(render_target *target, const frame_state *frame, floret_layer layer,
                      floret_error *err);

/* Returns the buffer of layers. The target must have a frame. */
gpu_buffer *target_layers(render_target *target);

/* Records the copy from the picture layer to the image. */
void target_record_picture_copy(render_target *target, gpu_commands *commands);

static inline floret_extent target_size(const render_target *target)
{
    return target->has_frame ? config_size(frame_config(&target->frame)) : (floret_extent){0};
}

void target_destroy(render_target *target);

#endif
