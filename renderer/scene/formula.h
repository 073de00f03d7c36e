/* A formula file, scanned for its parameters and made ready to join the tracer. */
#ifndef FLORET_SCENE_FORMULA_H
#define FLORET_SCENE_FORMULA_H

#include "scene/value.h"

#include <stdatomic.h>

enum { FORMULA_MAX_PARAMETERS = 256, FORMULA_MAX_BYTES = 4 << 20 };

typedef struct parameter {
    floret_key key; /* owns its name and help */
    key_value initial;
} parameter;

/* The optional functions of a formula, and the switches that tell the shaders of them. */
typedef struct formula_hook {
    const char *function, *define;
} formula_hook;
extern const formula_hook formula_hooks[]; /* ends in a row of zeros */

/* Never changes once made, so copies of a scene share it. */
typedef struct formula {
    atomic_int references;
    char *name;   /* a built-in name or a path */
    char *source; /* as written */
    /* The source, line for line, with parameter i set from fl_parameter(i) and each loop's
     * condition wrapped in FL_LOOP. */
    char *glsl;
    parameter parameters[FORMULA_MAX_PARAMETERS];
    size_t parameter_count;
    bool uses_real_types;
    uint32_t hooks; /* a bit for each of formula_hooks that it has */
} formula;

formula *formula_create(const char *name, const char *source, floret_error *err);
formula *formula_retain(formula *f);
void formula_release(formula **f);

#endif
