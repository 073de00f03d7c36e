/* A checkpoint's identity is the JSON in its first record. It holds the scene, the settings, the
 * layers, and hashes of the images and of the user's shaders. A render resumes only from a
 * checkpoint of the same picture. */
#ifndef FLORET_RENDER_CHECKPOINT_IDENTITY_H
#define FLORET_RENDER_CHECKPOINT_IDENTITY_H

#include "render/checkpoint.h"

/* Returns the identity of this render, for the caller to release, or NULL on failure. That is slow
 * for a large scene, and most renders need no checkpoint, so it is made only when a file is read or
 * started. */
json_t *checkpoint_identity(const checkpoint *c, floret_error *err);

/* Refuses a stored identity that is of another picture. It may come from any earlier release. */
bool checkpoint_check_identity(const checkpoint *c, json_t *stored, floret_error *err);

#endif
