/* A formula of the user's Mandelbulber installation, as a step of a hybrid. */
#ifndef FLORET_MANDELBULBER_STEP_H
#define FLORET_MANDELBULBER_STEP_H

#include "glsl/source.h"
#include "mandelbulber/formulas.h"
#include "mandelbulber/installation.h"

/* Adds the step's GLSL to `out`. `name` lacks the prefix. The step needs
 * shaders/dialects/opencl.glsl before it. */
bool mandelbulber_step_load(const char *name, source *out, floret_error *err);

/* Does the same from a text that has been read from `path`. */
bool mandelbulber_step_translate(const mandelbulber_formula *formula, const opencl_headers *headers,
                                 const char *c_text, const char *path, source *out,
                                 floret_error *err);

#endif
