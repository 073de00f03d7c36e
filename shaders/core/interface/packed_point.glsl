// A point in world space, for a shader of either precision. FL_UNPACK_POINT in core/real.glsl reads
// it.
#ifndef FL_CORE_INTERFACE_PACKED_POINT_GLSL
#define FL_CORE_INTERFACE_PACKED_POINT_GLSL

#include "core/interface/uniforms.glsl" // for FL_NESTED

struct fl_packed_point {
    ivec4 exact_xy; // the bits of x and y as doubles
    ivec4 exact_z;  // and those of z, in the first two words
    vec3 rounded;
};

#endif
