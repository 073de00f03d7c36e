/* A .frag file's presets, as a scene's values, presets and keyframes. */
#ifndef FLORET_IMPORT_FRAG_PRESETS_H
#define FLORET_IMPORT_FRAG_PRESETS_H

#include "import/frag_look.h"

/* Returns a new object that is laid out as a scene file is. `presets` maps each preset's name to an
 * object of "Name": "value", with its easing lines as "the line": null. What cannot be translated
 * is noted in the formula, which must be linked. */
json_t *frag_translate_presets(formula *f, frag_tracer tracer, json_t *presets, floret_error *err);

/* Whether the preset of this name is one of the camera's keyframes. */
bool frag_is_keyframe(const char *name);

#endif
