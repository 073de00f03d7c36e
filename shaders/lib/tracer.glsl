// The one tracer. Every path includes this, and adds only a way of scheduling its work.
// The host defines each FL_HAS_ switch as 0 or 1, so what a scene does not use is not compiled.
#include "lib/bindings.glsl"
#include "lib/formula.glsl"
#include "lib/tile.glsl"
#include "lib/hash.glsl"
#include "lib/random.glsl"
#include "film/layers.glsl"
#include "lib/count.glsl"
#include "lib/ray.glsl"
#include "lib/camera.glsl"
#include "lib/bounds.glsl"
#include "lib/march.glsl"
#include "lib/cone.glsl"
#include "lib/surface.glsl"
#include "lib/shadow.glsl"
#include "lib/environment.glsl"
#include "lib/sky.glsl"
#include "lib/material.glsl"
#include "lib/scatter.glsl"
#include "lib/air.glsl"
#if FL_PATH_TRACING
#include "lib/path.glsl"
#else
#include "lib/light.glsl"
#endif
#include "film/develop.glsl"
#include "film/accumulate.glsl"
#include "lib/pixel.glsl"
