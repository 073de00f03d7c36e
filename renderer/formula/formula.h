/* A formula: a user's GLSL or a list of steps, made ready to join the tracer. */
#ifndef FLORET_FORMULA_FORMULA_H
#define FLORET_FORMULA_FORMULA_H

#include "formula/scope.h"
#include "glsl/source.h"
#include "schema/value.h"

#include <stdatomic.h>

enum { FORMULA_MAX_PARAMETERS = 256, FORMULA_MAX_BYTES = 4 << 20, FORMULA_MAX_STEPS = 32 };

typedef struct parameter {
    floret_key key; /* owns its name, help and group */
    key_value initial;
} parameter;

/* The optional functions of a formula, and the switches that tell the shaders of them. */
typedef struct formula_hook {
    const char *function, *define;
} formula_hook;
extern const formula_hook formula_hooks[]; /* ends in a row of zeros */
enum { HOOK_COLOUR = 1 << 0 };

typedef enum origin { ORIGIN_BUILTIN, ORIGIN_FILE, ORIGIN_EMBEDDED } origin;

/* A formula's or a step's own text, with its includes in place. Starts as {0}. */
typedef struct source_unit {
    origin origin;
    char *name;      /* a built-in name or a path */
    char *reference; /* the name by which a file was asked for, or NULL */
    source source;
} source_unit;

/* Never changes once made, so copies of a scene share it. */
typedef struct formula {
    atomic_int references;
    source_unit own; /* for a hybrid, what was made of its steps */
    source_unit steps[FORMULA_MAX_STEPS];
    size_t step_count;
    bool is_hybrid, is_frag;

    source whole; /* `own` between the libraries of its dialect */
    /* What is needed of that, line for line, with parameters set from the frame, each loop's
     * condition wrapped in FL_LOOP, and fl_formula_distance at the end. */
    char *glsl;
    parameter parameters[FORMULA_MAX_PARAMETERS];
    size_t parameter_count;
    uint32_t hooks; /* a bit for each of formula_hooks that it has */
    bool uses_real_types;
    bool takes_doubles; /* its estimator's point is a real3 */
    bool is_shadertoy;
    bool uses_time;

    json_t *scene; /* what a .frag file says of the rest of the scene, or NULL */
    text left_out; /* a list in words of what Floret could not take over */
} formula;

/* `spec` is a scene file's "formula": a built-in name, a path, an object with "name" and "source",
 * or a list of steps. */
formula *formula_load(const json_t *spec, const file_scope *scope, floret_error *err);
/* An empty one. */
formula *formula_create(floret_error *err);
formula *formula_retain(formula *f);
void formula_release(formula **f);

/* Adds to `left_out`, unless it is there. */
void formula_leave_out(formula *f, const char *what);

/* Fills in all that follows from `own`. */
bool formula_link(formula *f, floret_error *err);

#endif
