/* The parts of the tracer that a scene needs. The rest is not compiled, and so costs nothing. */
#ifndef FLORET_PASSES_FEATURES_H
#define FLORET_PASSES_FEATURES_H

#include "scene/scene.h"
#include "schema/switches.h"

/* Sets the switches that follow from the scene and its formula, and leaves the others alone: those
 * of the device, the precision, the shortcuts and the pass. */
void features_from_scene(const floret_scene *scene, switch_set *switches);

/* Turns on the common features whatever their keys say, so that moving a slider needs no other
 * program. The costly features, the projection, the light mode and the environment stay as
 * features_from_scene set them. */
void features_add_common(switch_set *switches);

/* Whether a key is animated or has another value than `off`. A material's key counts in every
 * material. */
bool key_is_on(const floret_scene *scene, key_id key, double off);

#endif
