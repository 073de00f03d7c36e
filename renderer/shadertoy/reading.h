/* A reading says how a Shadertoy shader is shown, and what probing has found in it. It is a JSON
 * object, whose members a scene stores beside "shadertoy" in its formula. Each may be missing:
 *
 *     as_written  true if mainImage gives the picture
 *     distance    an expression in the point p, or the bare name of an estimator
 *     call        which call of that expression's function is the march, counted from one
 *     pixel       the fragCoord for which mainImage is run first, if the centre never marches
 *     colour      an expression for the albedo at p
 *     material    an expression for a number that chooses the colour
 *     materials   the numbers that it was seen to have
 *     left_out    what the shader's export had and its text lacks, in words
 */
#ifndef FLORET_SHADERTOY_READING_H
#define FLORET_SHADERTOY_READING_H

#include "formula/formula.h"

enum { MAX_SHADER_MATERIALS = 16 };

/* Refuses a member that is unknown or of the wrong type. */
bool reading_check(json_t *reading, floret_error *err);

/* Returns a member that is a string, or NULL. */
const char *reading_text(const json_t *reading, const char *member);

/* Whether the shader's own mainImage gives the picture. The reading may be NULL. */
bool reading_is_as_written(const json_t *reading);

/* Whether the formula is a shader that has yet to be searched for its distance. */
bool reading_needs_probing(const formula *f);

/* Whether an expression is only a name. */
bool is_bare_name(const char *expression);

#endif
