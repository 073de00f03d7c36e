/* How another program's GLSL differs from Floret's own. Each importer describes its dialect with
 * one constant of this type, so formula/ knows no file format. */
#ifndef FLORET_FORMULA_DIALECT_H
#define FLORET_FORMULA_DIALECT_H

#include <stdbool.h>

typedef struct dialect {
    /* A file name that selects this dialect. A scene stores a formula's text under it if the
     * formula's real name is not UTF-8. */
    const char *fallback_name;
    /* Files in shaders/dialects/ that go before and after the formula's text, or NULL. */
    const char *prologue, *epilogue;
    /* GLSL's built-in functions that the dialect lacks, so that its files may define their own.
     * Each name has a space on both sides. */
    const char *free_names;
    /* Names that the compiler or stand-ins.glsl define, and that have other values in the dialect,
     * listed likewise; or NULL. The prologue defines each with the prefix FLORET_. */
    const char *own_names;
    /* Whether its files also declare uniforms for the other program's tracer. A uniform then
     * becomes a parameter only if the formula uses it. */
    bool has_tracer_uniforms;
    bool zeroes_uniforms; /* a uniform without a default is zero, and not an error */
} dialect;

/* Floret's own GLSL, which also has Shadertoy's inputs. */
extern const dialect native_dialect;

#endif
