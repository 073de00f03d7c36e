/* A scene, in the form that the shaders read. */
#ifndef FLORET_PASSES_UNIFORMS_H
#define FLORET_PASSES_UNIFORMS_H

#include "scene/scene.h"
#include "schema/interface.h"

/* Fills in everything but where the layers start. The scene must have passed its check. */
void frame_from_scene(const floret_scene *scene, floret_extent size, struct fl_frame_data *frame);

/* Up to the last parameter. */
size_t frame_bytes(const struct fl_frame_data *frame);

/* Whether the parameter changes in the course of the scene's film. */
bool frame_parameter_varies(const floret_scene *scene, size_t index);

/* Makes the frame show `region` with pixels `factor` times as wide, starting at pixel 0,0. Rays
 * keep their hit threshold, and so their cost. */
void frame_coarsen(struct fl_frame_data *frame, floret_rect region, uint32_t factor);

#endif
