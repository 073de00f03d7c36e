/* Choosing between floats and doubles, from the estimate at the eye. The functions that take a
 * runner wait for the GPU, and need it idle. */
#ifndef FLORET_RENDER_PRECISION_H
#define FLORET_RENDER_PRECISION_H

#include "field/probe.h"
#include "render/diagnosis.h"

/* Returns how many more times the camera can come ten times nearer to the surface before rounding
 * turns detail to noise. It is negative once that has happened. `clearance` is the estimate at the
 * eye, or NaN if that is not known. */
double precision_left(const floret_scene *scene, const struct fl_uniforms *uniforms,
                      double clearance, bool in_doubles);

/* Sets view->in_doubles, and fills in `point` with the estimate at the eye in that precision. */
bool probe_eye(pass_runner *runner, field_view *view, floret_precision asked, field_point *point,
               floret_error *err);

/* Does what probe_eye does, and fills in `eye`. It warns if the camera is inside the solid, or if
 * precision runs out. */
bool choose_precision(pass_runner *runner, field_view *view, floret_precision asked, eye_probe *eye,
                      floret_error *err);

#endif
