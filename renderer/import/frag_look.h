/* The standard tracers' camera, lights and film, as Floret's keys. */
#ifndef FLORET_IMPORT_FRAG_LOOK_H
#define FLORET_IMPORT_FRAG_LOOK_H

#include "import/frag.h"

/* `values` is an object of "Name": "value". What it lacks has the tracer's default. */
void frag_translate_camera(const json_t *values, json_t *keys);
void frag_translate_look(const json_t *values, frag_tracer tracer, json_t *keys);

/* Notes the effects that are switched on in `values` and that Floret does not have. */
void frag_note_left_out(formula *f, const json_t *values);

#endif
