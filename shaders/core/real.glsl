// The precision of points in space. Distances, directions and light are always floats.
#ifndef FL_CORE_REAL_GLSL
#define FL_CORE_REAL_GLSL

#if FL_DOUBLE
#define fl_real double
#define fl_real2 dvec2
#define fl_real3 dvec3
#define fl_real4 dvec4
#define floret_matrix dmat3
#else
#define fl_real float
#define fl_real2 vec2
#define fl_real3 vec3
#define fl_real4 vec4
#define floret_matrix mat3
#endif

// Two doubles, from their bits in an ivec4. It is a macro, since a device without doubles must see
// none.
#define FL_DOUBLES(bits) dvec2(packDouble2x32(uvec2((bits).xy)), packDouble2x32(uvec2((bits).zw)))

// The fl_real3 that an fl_packed_point holds.
#if FL_DOUBLE
#define FL_UNPACK_POINT(packed) dvec3(FL_DOUBLES((packed).exact_xy), FL_DOUBLES((packed).exact_z).x)
#else
#define FL_UNPACK_POINT(packed) (packed).rounded
#endif

#endif
