/* A scene's textures on the GPU. They lie one after another in one buffer, in the order of their
 * keys, and an image that several keys have lies there once. */
#ifndef FLORET_PASSES_TEXTURES_H
#define FLORET_PASSES_TEXTURES_H

#include "passes/workspace.h"

resource textures_resource(void);

/* Describes the image of a key, or that it has none, as shaders/core/texture.glsl takes it. */
void texture_pack(const floret_scene *scene, int key, int4 image);

/* Whether the workspace has the scene's textures already, or the scene has none. */
bool holds_textures(const workspace *space, const floret_scene *scene);

/* Uploads the scene's textures, unless the workspace has them. This waits for the GPU, and needs it
 * idle. */
bool upload_textures(workspace *space, gpu_commands *commands, const floret_scene *scene,
                     floret_error *err);

#endif
