/* Making a formula of a Shadertoy shader. One text gives three programs: the shader as written, the
 * same with its calls recorded, and its distance function alone. Each is the text with a few lines
 * of GLSL after it, rewritten and then linked like any formula. */
#ifndef FLORET_SHADERTOY_LINK_H
#define FLORET_SHADERTOY_LINK_H

#include "shadertoy/reading.h"
#include "shadertoy/recording.h"

/* Whether the text mentions mainImage outside its comments, as every Shadertoy shader does. */
bool is_shadertoy_text(const char *glsl);

/* Returns the formula that a reading asks for, for the caller to release. The reading may be NULL.
 * Until it has been probed, a shader shows the function that has a usual name, or else runs as
 * written. */
formula *shadertoy_link(const source_unit *unit, const json_t *reading, floret_error *err);

/* Returns the program that records the sites which `r` asks for, and fills in the rest of `r`. */
formula *shadertoy_link_recorder(const source_unit *unit, recording *r, floret_error *err);

#endif
