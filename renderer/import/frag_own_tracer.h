/* Floret takes the place of a .frag scene's tracer. An author's own tracer may still declare
 * variables, functions or macros that the scene uses, and those are copied from it. */
#ifndef FLORET_IMPORT_FRAG_OWN_TRACER_H
#define FLORET_IMPORT_FRAG_OWN_TRACER_H

#include "formula/formula.h"

/* Fills an empty source with the linked formula's own text, and before its line `place` those lines
 * of `tracer` that it lacks. The source stays empty if there are none, or if the tracer cannot be
 * read without its macros. */
bool frag_add_from_tracer(const formula *linked, const source *tracer, int place, source *result,
                          floret_error *err);

#endif
