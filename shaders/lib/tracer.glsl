// The one tracer. Every path includes this, and adds only a way of scheduling its work.
#include "lib/bindings.glsl"

layout(push_constant) uniform fl_tile_constants { fl_tile_data fl_tiles[1]; };
#define fl_tile fl_tiles[FL_FIRST]

#include "lib/formula.glsl"
#include "lib/tile.glsl"
#include "film/layers.glsl"
#include "lib/count.glsl"
#include "lib/ray.glsl"
#include "lib/bounds.glsl"
#include "lib/march.glsl"
#include "lib/cone.glsl"
#include "lib/surface.glsl"
#include "lib/shadow.glsl"
#include "lib/colour.glsl"
#include "lib/light.glsl"
#include "film/develop.glsl"
#include "film/accumulate.glsl"
#include "lib/pixel.glsl"
