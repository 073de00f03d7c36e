/* GLSL to SPIR-V, with shaderc. Results are kept in the disk cache, and the compiler starts only
 * when that misses. Any number of threads may call these functions at once. */
#ifndef FLORET_GLSL_COMPILER_H
#define FLORET_GLSL_COMPILER_H

#include "glsl/source.h"

/* A shader is the prelude, then the entry file, and then the epilogue. All but `entry` may be NULL.
 */
typedef struct shader_source {
    const char *entry; /* under shaders/; its ending (.comp, .frag or .vert) gives the stage */
    const char *prelude, *epilogue;
    const char *user_code; /* what an #include of SOURCE_NAME brings in */
    const char *user_name; /* this and the next are for messages */
    const source *user_lines;
} shader_source;

typedef struct spirv {
    uint32_t *words;
    size_t word_count;
} spirv;

/* On success, the caller releases `code` with spirv_free. */
bool shader_compile(const shader_source *shader, spirv *code, floret_error *err);
void spirv_free(spirv *code);

/* Whether the module declares the capability Float64. */
bool spirv_needs_doubles(const spirv *code);

bool shader_is_fragment(const char *entry);

/* Fills an empty text with the source after its macros and conditions, line for line. */
bool shader_preprocess(const source *lines, const char *name, text *result, floret_error *err);

#endif
