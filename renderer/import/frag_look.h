/* The camera, lights and film of Fragmentarium's standard tracers, as Floret's keys. */
#ifndef FLORET_IMPORT_FRAG_LOOK_H
#define FLORET_IMPORT_FRAG_LOOK_H

#include "formula/formula.h"

/* The families of standard tracer, whose lights and defaults differ. */
typedef enum frag_tracer { FRAG_DE, FRAG_SOFT, FRAG_FAST, FRAG_KNIGHTY } frag_tracer;

/* These translate a preset into `keys`, a flat set of Floret's keys. The first adds only the eye,
 * the target and up; the second also adds the lights, the material and the film. `values` is an
 * object of "Name": "value", and a name that it lacks has the tracer's default. */
void frag_translate_camera(const json_t *values, json_t *keys);
void frag_translate_look(const json_t *values, frag_tracer tracer, json_t *keys);

/* Notes in the formula the effects that are switched on in `values` and that Floret lacks. */
void frag_note_left_out(formula *f, const json_t *values);

#endif
