/* Reflection: reading from a compiled shader what it needs of a device. A driver need not check
 * that it has those things, so Floret does. */
#ifndef FLORET_GLSL_SPIRV_H
#define FLORET_GLSL_SPIRV_H

#include "base/error.h"

typedef struct spirv {
    uint32_t *words;
    size_t word_count;
} spirv;

void spirv_free(spirv *code);

typedef struct spirv_reflection {
    bool doubles;        /* it declares the capability Float64 */
    uint32_t threads[3]; /* of a workgroup along x, y and z; zeros unless it is a compute shader */
    uint64_t shared_bytes;        /* of a workgroup, with the padding of the std430 layout */
    uint32_t subgroup_operations; /* as bits of VkSubgroupFeatureFlags */
} spirv_reflection;

/* `code` must come from shader_compile. `constants` has the values of the specialisation constants,
 * by their ids. This fails only for lack of memory. */
bool spirv_reflect(const spirv *code, const uint32_t *constants, size_t constant_count,
                   spirv_reflection *needs, floret_error *err);

#endif
