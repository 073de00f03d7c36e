/* The shaders' own declarations, read as C. Each GLSL type carries the alignment that Vulkan's
 * layouts give it, so the two languages place every member alike. */
#ifndef FLORET_SCHEMA_INTERFACE_H
#define FLORET_SCHEMA_INTERFACE_H

#include <stdint.h>

typedef float float2[2], float3[3], float4[4];
typedef int32_t int2[2], int4[4];

typedef struct fl_lamp_data fl_lamp_data;

#define uint uint32_t
#define vec2 _Alignas(8) float2
#define vec3 _Alignas(16) float3
#define vec4 _Alignas(16) float4
#define ivec2 _Alignas(8) int2
#define ivec4 _Alignas(16) int4
#define uvec2 _Alignas(8) uint64_t
#include "lib/interface.glsl"
#undef uint
#undef vec2
#undef vec3
#undef vec4
#undef ivec2
#undef ivec4
#undef uvec2

#endif
