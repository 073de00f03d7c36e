/* What a compiled shader asks of a device. A driver need not check any of it. */
#ifndef FLORET_GLSL_SPIRV_H
#define FLORET_GLSL_SPIRV_H

#include "base/error.h"

typedef struct spirv {
    uint32_t *words;
    size_t word_count;
} spirv;

void spirv_free(spirv *code);

typedef struct spirv_needs {
    bool doubles;        /* the capability Float64 */
    uint32_t threads[3]; /* of a workgroup along x, y and z; zeros unless it is a compute shader */
    uint64_t shared_bytes; /* of a workgroup, with the padding of the std430 layout */
} spirv_needs;

/* `code` must come from shader_compile. `constants` has a value for each specialisation constant's
 * id. This fails only for lack of memory. */
bool spirv_read_needs(const spirv *code, const uint32_t *constants, spirv_needs *needs,
                      floret_error *err);

#endif
