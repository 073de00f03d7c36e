// The automatic exposure, which meter.comp leaves among the counters.
#ifndef FL_PASSES_RESOURCES_EXPOSURE_GLSL
#define FL_PASSES_RESOURCES_EXPOSURE_GLSL

#include "film/develop.glsl"

#if FL_HAS_METER
#include "passes/resources/counters.glsl"

float fl_metered_stops() { return fl_counters.metered_stops; }
#else
float fl_metered_stops() { return 0.0; }
#endif

#endif
