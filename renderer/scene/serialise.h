/* From a scene to the text of a scene file. */
#ifndef FLORET_SCENE_SERIALISE_H
#define FLORET_SCENE_SERIALISE_H

#include "scene/scene.h"

typedef struct serialiser {
    const floret_scene *scene;
    /* Where the text will be saved. A formula's files are named if they can be found from there;
     * otherwise, or if this is NULL, their text is copied in. */
    const char *path;
    bool anywhere;                /* every file is referred to by its absolute path */
    json_t *image_names;          /* the name to write for each key that has an image */
    const floret_scene *defaults; /* values equal to these are left out; may be NULL */
    json_t *schema, *settings;    /* may be NULL */
    json_t *excerpt;              /* keyframes to write in place of all the scene's, or NULL */
    bool pauses; /* writes held keys as "animation.paused", which holds all of them */
} serialiser;

/* Returns the text, for the caller to free. It is refused if it would be too large to open. */
char *scene_serialise(const serialiser *s, floret_error *err);

/* Whether the text will refer to this formula's or step's file, rather than hold a copy. */
bool serialiser_refers_to(const serialiser *s, const source_unit *unit);

/* Returns a new object of those settings that can change a pixel. */
json_t *settings_to_json(const floret_settings *settings);

#endif
