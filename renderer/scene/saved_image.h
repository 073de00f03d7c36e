/* Where a saved scene finds its environment image. Text cannot hold an image, so one that the new
 * file could not reach is copied beside it. */
#ifndef FLORET_SCENE_SAVED_IMAGE_H
#define FLORET_SCENE_SAVED_IMAGE_H

#include "scene/scene.h"

/* This starts as {0}, and owns its strings. */
typedef struct saved_image {
    char *name;      /* for the scene file; empty if the scene has no image */
    char *copy_path; /* where the image must be copied to, or NULL */
} saved_image;

/* Chooses the name for a scene file at `scene_path`, and writes nothing. */
bool saved_image_plan(saved_image *image, const floret_scene *scene, const char *scene_path,
                      bool anywhere, floret_error *err);

/* Makes the copy, if one is needed. It never replaces a file. */
bool saved_image_copy(const saved_image *image, const floret_scene *scene, floret_error *err);

void saved_image_free(saved_image *image);

#endif
