/* Where a saved scene finds its environment and its textures. Text cannot hold an image, so one
 * that the new file could not reach is copied beside it. */
#ifndef FLORET_SCENE_SAVED_IMAGES_H
#define FLORET_SCENE_SAVED_IMAGES_H

#include "scene/scene.h"

typedef struct image_copy {
    int key;    /* the index of a key that has the image */
    char *path; /* of the copy; owned */
    bool is_made;
} image_copy;

/* This starts as {0}. */
typedef struct saved_images {
    json_t *names; /* from each key that has an image to its name in the scene file */
    ARRAY_OF(image_copy) copies;
} saved_images;

/* Chooses the names for a scene file at `scene_path`, and writes nothing. */
bool saved_images_plan(saved_images *images, const floret_scene *scene, const char *scene_path,
                       bool anywhere, floret_error *err);

/* Makes the copies that are needed. It never replaces a file. */
bool saved_images_copy(saved_images *images, const floret_scene *scene, floret_error *err);

/* Frees the plan. Unless `keeps_copies`, it also removes the files that were made. */
void saved_images_free(saved_images *images, bool keeps_copies);

#endif
