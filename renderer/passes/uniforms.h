/* Packs a scene into the shaders' uniform block. shaders/core/interface/uniforms.glsl gives the
 * unit and the space of each member. */
#ifndef FLORET_PASSES_UNIFORMS_H
#define FLORET_PASSES_UNIFORMS_H

#include "platform/cache.h"
#include "scene/scene.h"
#include "schema/interface.h"

/* Fills in all that follows from the scene and the image's size, and zeroes the rest, padding
 * included, so that the block may be hashed. The scene must have passed its check. */
void uniforms_from_scene(const floret_scene *scene, floret_extent size,
                         struct fl_uniforms *uniforms);

/* Does the same for work that has no image. A formula that asks for the image's size or for the hit
 * threshold gets those of an ordinary picture. */
static inline void uniforms_at_nominal_size(const floret_scene *scene, struct fl_uniforms *uniforms)
{
    uniforms_from_scene(scene, (floret_extent){FL_NOMINAL_WIDTH, FL_NOMINAL_HEIGHT}, uniforms);
}

/* Fills in where the samples [first, end) fall. They may number up to FL_MAX_SAMPLES. */
void uniforms_set_samples(struct fl_uniforms *uniforms, uint32_t first, uint32_t end);

/* Stores the 32-bit word at which a layer starts in the buffer of layers. */
void uniforms_set_layer_start(struct fl_uniforms *uniforms, floret_layer layer, size_t word);

/* Makes the camera show `region` with pixels `factor` times as wide, starting at pixel 0,0. Rays
 * keep their hit threshold, and so their cost. */
void uniforms_coarsen(struct fl_uniforms *uniforms, floret_rect region, uint32_t factor);

/* Returns how many bytes are in use. They end with the last parameter. */
size_t uniforms_bytes(const struct fl_uniforms *uniforms);

/* Returns a hash of all that bears on a pixel's radiance, which is everything but the film's
 * members. */
cache_key uniforms_radiance_key(const struct fl_uniforms *uniforms);

#endif
