/* The options that say how a scene is opened, and that change its keys. */
#ifndef FLORET_COMMON_SCENE_OPTIONS_H
#define FLORET_COMMON_SCENE_OPTIONS_H

#include "arguments.h"

#include <floret.h>

/* The options of every command that opens a scene. */
extern const option scene_option_table[];

/* The further options that change only a picture, and that `floret mesh` therefore lacks. */
extern const option picture_option_table[];

/* An option that is short for --set with one key, as --samples 4 is for --set samples=4. */
typedef struct shorthand {
    const char *option, *key;
    const char *value; /* NULL if the option was not given. */
} shorthand;

enum { SHORTHAND_COUNT = 6 };

/* The strings are borrowed from the command line, and are NULL for an option that was not given.
 * Values stay text, because only the scene knows the types of its keys. */
typedef struct scene_options {
    word_list assignments; /* Of --set. Each is known to have the form KEY=VALUE. */
    word_list presets;
    word_list include_paths;
    shorthand shorthands[SHORTHAND_COUNT];
    const char *time;
    bool has_turntable; /* Only `floret render` has this option. */
    bool as_written;
} scene_options;

bool scene_options_read(const arguments *args, scene_options *options, floret_error *err);

/* Returns the key and the value of --set number `index`. */
assignment scene_options_assignment(const scene_options *options, size_t index);

/* Sets the keys that the options name. On failure, some of them may have been set. */
bool scene_options_apply(const scene_options *options, floret_scene *scene, floret_error *err);

#endif
