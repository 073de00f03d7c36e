/* The options that say how a scene is opened, and that change its keys. */
#ifndef FLORET_COMMON_SCENE_OPTIONS_H
#define FLORET_COMMON_SCENE_OPTIONS_H

#include "arguments.h"

#include <floret.h>

/* The second has those that bear only on a picture. */
extern const option scene_option_table[], picture_option_table[];

/* The strings are borrowed from the command line, and are NULL for an option that was not given.
 * Values stay text, because only the scene knows the types of its keys. */
typedef struct scene_options {
    word_list assignments; /* Of --set. Each is known to have the form KEY=VALUE. */
    word_list presets;
    word_list include_paths;
    const char *samples;
    const char *aa;
    const char *denoise;
    const char *noise;
    const char *time;
    const char *turntable; /* Only `floret render` has this option. */
    bool transparent;
    bool as_written;
} scene_options;

bool scene_options_read(const arguments *args, scene_options *options, floret_error *err);

/* Returns the key and the value of --set number `index`. */
assignment scene_options_assignment(const scene_options *options, size_t index);

/* Sets the keys that the options name. On failure, some of them may have been set. */
bool scene_options_apply(const scene_options *options, floret_scene *scene, floret_error *err);

#endif
