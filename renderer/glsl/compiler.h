/* GLSL to SPIR-V, with shaderc. Results are kept in the disk cache, and the compiler starts only
 * when that misses. Any number of threads may call these functions at once. */
#ifndef FLORET_GLSL_COMPILER_H
#define FLORET_GLSL_COMPILER_H

#include "glsl/source.h"
#include "glsl/spirv.h"

/* GLSL that a user wrote. A shader brings it in with an #include whose name is the prefix and then
 * SOURCE_FILE. */
typedef struct user_source {
    const char *prefix; /* the prefix of its renamed identifiers */
    const char *code;
    const char *name; /* this and the next are for messages */
    const source *lines;
} user_source;

enum { MAX_USER_SOURCES = 3 };

/* A shader is the prelude, then the entry file, and then the epilogue. All but `entry` may be
 * NULL. */
typedef struct shader_source {
    const char *entry; /* under shaders/; its ending (.comp, .frag or .vert) gives the stage */
    const char *prelude, *epilogue;
    /* The list ends at the first entry without code. A compiler's error that names none of them is
     * blamed on the last. */
    user_source users[MAX_USER_SOURCES];
    bool with_debug_info; /* the SPIR-V carries the source text and its line numbers */
    bool is_optimised;    /* functions are inlined, and dead code is gone */
} shader_source;

/* Compiles the shader to SPIR-V. On success, the caller releases `code` with spirv_free. */
bool shader_compile(const shader_source *shader, spirv *code, floret_error *err);

/* Fills an empty text with the whole shader as one file of GLSL, after its includes and macros. */
bool shader_expand(const shader_source *shader, text *result, floret_error *err);

/* Returns whether the entry file's ending makes it a fragment shader. */
bool shader_is_fragment(const char *entry);

/* Fills an empty text with the source after its macros and conditions, line for line. */
bool shader_preprocess(const source *lines, const char *name, text *result, floret_error *err);

#endif
