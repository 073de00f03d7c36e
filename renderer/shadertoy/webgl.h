/* The rules of WebGL that Vulkan lacks, and that shaders rely on. The linker gives every formula
 * one more: variables start at zero. */
#ifndef FLORET_SHADERTOY_WEBGL_H
#define FLORET_SHADERTOY_WEBGL_H

#include "formula/declarations.h"
#include "glsl/edits.h"

/* A function that ends without a return gives zero, and an index is clamped to its array. Floats
 * have full precision whatever the shader asks for, as on a desktop. A discarded pixel is black. */
void apply_webgl_rules(const declarations *all, edits *changes);

/* Appends a statement that leaves the function with a result of zero. */
void write_return_of_zero(const declaration *function, text *out);

#endif
