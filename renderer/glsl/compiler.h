/* GLSL to SPIR-V, through the cache. The compiler starts only when the cache misses. */
#ifndef FLORET_GLSL_COMPILER_H
#define FLORET_GLSL_COMPILER_H

#include "glsl/source.h"
#include "platform/cache.h"

/* A shader is the prelude, then the entry file, then the user's code and its adapter. The user's
 * code comes last, so that none of its macros or names can disturb ours. */
typedef struct shader_source {
    const char *entry;     /* under shaders/; the ending (.comp, .frag, .vert) gives the stage */
    const char *prelude;   /* may be NULL */
    const char *user_code; /* may be NULL */
    const char *user_name; /* this and the next are for messages */
    const source *user_lines;
} shader_source;

cache_key shader_key(const shader_source *shader);

/* Fills an empty text with SPIR-V. Any number of threads may call this at once. */
bool shader_compile(const shader_source *shader, text *spirv, floret_error *err);

/* Fills an empty text with the source after its macros and conditions, line for line. */
bool shader_preprocess(const source *lines, const char *name, text *result, floret_error *err);

#endif
