/* Floret takes the place of a .frag scene's tracer. An author's own tracer may still declare
 * variables, functions or macros that the scene uses, and those are copied from it. */
#ifndef FLORET_IMPORT_FRAG_OWN_TRACER_H
#define FLORET_IMPORT_FRAG_OWN_TRACER_H

#include "import/frag_reader.h"

/* If the linked formula *f needs something that only the tracer which `reader` skipped declares,
 * this replaces *f with a formula that has those lines too. The caller releases *f whether or not
 * this succeeds. */
bool frag_use_own_tracer(const frag_reader *reader, const file_scope *scope, formula **f,
                         floret_error *err);

#endif
