/* The shaders' own declarations, read as C. Each GLSL type carries the alignment that Vulkan's
 * layouts give it, so the two languages place every member alike. */
#ifndef FLORET_SCHEMA_INTERFACE_H
#define FLORET_SCHEMA_INTERFACE_H

#include <stdint.h>

typedef float float2[2], float3[3], float4[4];
typedef int32_t int2[2], int4[4];

#define uint uint32_t
#define vec2 _Alignas(8) float2
#define vec3 _Alignas(16) float3
#define vec4 _Alignas(16) float4
#define ivec2 _Alignas(8) int2
#define ivec4 _Alignas(16) int4
#define uvec2 _Alignas(8) uint64_t
#define FL_NESTED(type) _Alignas(16) struct type
#include "core/interface/bloom.glsl"
#include "core/interface/calls.glsl"
#include "core/interface/choices.glsl"
#include "core/interface/counters.glsl"
#include "core/interface/denoise.glsl"
#include "core/interface/environment.glsl"
#include "core/interface/history.glsl"
#include "core/interface/layers.glsl"
#include "core/interface/mesh.glsl"
#include "core/interface/meter.glsl"
#include "core/interface/pool.glsl"
#include "core/interface/prefix_sum.glsl"
#include "core/interface/present.glsl"
#include "core/interface/probes.glsl"
#include "core/interface/specialisation.glsl"
#include "core/interface/sums.glsl"
#include "core/interface/tables.glsl"
#include "core/interface/tile.glsl"
#include "core/interface/uniforms.glsl"
#include "core/interface/worklist.glsl"
#undef uint
#undef vec2
#undef vec3
#undef vec4
#undef ivec2
#undef ivec4
#undef uvec2
#undef FL_NESTED

_Static_assert(sizeof(struct fl_uniforms) <= 16384,
               "Vulkan guarantees a maxUniformBufferRange of only 16384 bytes");
_Static_assert(sizeof(struct fl_tile_constants) <= 128 && sizeof(struct fl_mesh_constants) <= 128,
               "Vulkan guarantees a maxPushConstantsSize of only 128 bytes");
_Static_assert(sizeof(struct fl_lamp_uniforms) % 16 == 0 &&
                   sizeof(struct fl_listed_light) % 16 == 0 &&
                   sizeof(struct fl_light_cluster) % 16 == 0 &&
                   sizeof(struct fl_material_uniforms) % 16 == 0 &&
                   sizeof(struct fl_sample_uniforms) % 16 == 0,
               "std140 rounds an array's stride up to 16 bytes, and C does not");

#endif
