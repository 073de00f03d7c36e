/* From a pass to SPIR-V. The prelude is the text that goes before the pass's shader file: its
 * switches, its bindings, and the formula's parameters that are compiled as constants. */
#ifndef FLORET_PASSES_PRELUDE_H
#define FLORET_PASSES_PRELUDE_H

#include "glsl/compiler.h"
#include "passes/pass.h"

static inline bool pass_has_formula(const pass *p)
{
    return p->concerns & CONCERN_MARCHING;
}

static inline bool pass_has_constants(const pass *p)
{
    return p->switches.values[SWITCH_SHORTCUT_CONSTANTS];
}

/* The user's marching loop if the pass is compiled with one, and otherwise NULL. */
static inline const floret_shader *pass_march(const pass_list *list, const pass *p)
{
    return p->switches.values[SWITCH_USER_MARCH] ? list->config.settings.march : NULL;
}

/* Compiles the pass to SPIR-V, which the caller frees. Any number of threads may call this at
 * once. */
bool pass_compile(const pass_list *list, const pass *p, spirv *code, floret_error *err);

/* Fills an empty text with the GLSL that pass_compile compiles, as one file. */
bool pass_expand(const pass_list *list, const pass *p, text *glsl, floret_error *err);

#endif
