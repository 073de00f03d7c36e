/* The parts of the tracer that a scene needs. The rest is not compiled, and so costs nothing. */
#ifndef FLORET_PASSES_FEATURES_H
#define FLORET_PASSES_FEATURES_H

#include "base/text.h"
#include "scene/scene.h"

/* Defines each FL_HAS_ switch. With `all`, no value of a numeric key needs another program. */
void features_define(text *prelude, const floret_scene *scene, bool all);

void define_switch(text *prelude, const char *name, int value);

#endif
