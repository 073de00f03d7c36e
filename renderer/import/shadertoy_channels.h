/* The channels of a tab in Shadertoy's JSON. */
#ifndef FLORET_IMPORT_SHADERTOY_CHANNELS_H
#define FLORET_IMPORT_SHADERTOY_CHANNELS_H

#include "scene/scene.h"

/* Returns an input's kind, such as "texture" or "buffer", or "" if it has none. */
const char *channel_kind(const json_t *input);

/* Appends macros that give each channel its kind and its settings. */
void channels_write(const json_t *inputs, text *glsl);

/* Adds each channel of sound or of the keyboard to a comma-separated list. The caller deals with
 * buffers. */
void channels_list_left_out(const json_t *inputs, text *left_out);

/* Gives each channel its image, if a file of the same name lies beside the JSON or in an include
 * path. */
bool channels_load_images(floret_scene *scene, const json_t *inputs, const file_scope *scope,
                          floret_error *err);

#endif
