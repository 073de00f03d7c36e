/* Fragmentarium's and FragM's .frag files. */
#ifndef FLORET_IMPORT_FRAG_H
#define FLORET_IMPORT_FRAG_H

#include "formula/formula.h"

/* The families of standard tracer, whose lights and defaults differ. */
typedef enum frag_tracer { FRAG_DE, FRAG_SOFT, FRAG_FAST, FRAG_KNIGHTY } frag_tracer;

/* Fills in an empty formula from the file that `path` names. */
bool frag_import(formula *f, const json_t *path, const file_scope *scope, floret_error *err);

/* Sets f->scene from the presets, each an object of "Name": "value", with its easing lines as
 * "the line": null. */
bool frag_translate_presets(formula *f, frag_tracer tracer, json_t *presets, floret_error *err);

/* Whether the preset of this name is one of the camera's keyframes. */
bool frag_is_keyframe(const char *name);

/* Reads "1, 2, 3" or "true". Returns how many numbers there are. */
size_t frag_read_numbers(const char **cursor, double *numbers, size_t max_count);

/* Qt's easing curve of that number, from 0 to 1. */
double frag_ease(int curve, double progress, double period, double amplitude, double overshoot);

#endif
