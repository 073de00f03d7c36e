/* A formula is one distance estimator: a user's GLSL or a hybrid of steps, made ready to follow the
 * tracer's code in a shader. */
#ifndef FLORET_FORMULA_FORMULA_H
#define FLORET_FORMULA_FORMULA_H

#include "formula/dialect.h"
#include "formula/scope.h"
#include "glsl/source.h"
#include "image/texture.h"
#include "schema/value.h"

#include <stdatomic.h>

enum {
    FORMULA_MAX_PARAMETERS = 288, /* as many as the uniform block holds */
    /* A sequence may have more if it is one of a scene's objects, because their parameters are in
       the scene's tables and not in the uniform block. */
    SEQUENCE_MAX_PARAMETERS = 1000,
    FORMULA_MAX_BYTES = 4 << 20,
    FORMULA_MAX_STEPS = 32
};

/* A uniform of the formula, which a scene offers as the key "params.NAME". */
typedef struct parameter {
    floret_key key; /* the parameter owns the key's name, help, group and choices */
    key_value initial;
    /* For a sampler2D: the image that its comment names, if that was found; else NULL. Retained. */
    texture *texture;
    char *texture_name; /* as that comment has it; owned */
    int line;           /* of a sampler2D, in the formula's `whole` */
} parameter;

/* An `if` or a loop of the formula. */
typedef struct formula_branch {
    int line; /* in the formula's `whole` */
    bool is_loop;
} formula_branch;

/* The optional functions that a formula may define, as bits of its `hooks`. A new one needs its
 * name below, and a switch in passes/features.c that tells the shaders that it is there. */
enum {
    HOOK_COLOUR = 1 << 0,
    HOOK_BOUNDING_RADIUS = 1 << 1,
    HOOK_BOUNDING_BOX = 1 << 2,
    HOOK_BACKGROUND = 1 << 3,
    HOOK_INIT = 1 << 4,
    HOOK_MAIN_IMAGE = 1 << 5 /* which only renderer/shadertoy/ writes */
};
extern const char *const formula_hook_names[]; /* in the order of those bits, and then NULL */

/* Where a text came from. An embedded text was stored in a scene, or was generated. An installed
 * one is translated from the user's Mandelbulber, and is never copied into a scene. */
typedef enum source_origin {
    ORIGIN_BUILTIN,
    ORIGIN_FILE,
    ORIGIN_EMBEDDED,
    ORIGIN_INSTALLED
} source_origin;

enum { HINT_SIZE = 400 };

/* The line "// @distance map(p).x", by which a Shadertoy shader names its distance. */
typedef struct distance_hint {
    int line;                   /* in the unit's source, or zero if it has no such line */
    char expression[HINT_SIZE]; /* or "" */
} distance_hint;

/* A formula's or a step's text, with its includes in place. It starts as {0}, and owns all that it
 * points to. */
typedef struct source_unit {
    source_origin origin;
    char *name;      /* a built-in or installed name, or the path at which the file was found */
    char *reference; /* the name by which a file was asked for, or NULL */
    source source;
    distance_hint hint;
} source_unit;

/* Numbered as the choices of `estimate` in shaders/dialects/sequence.glsl. */
typedef enum step_estimate {
    STEP_UNDECLARED,
    STEP_LINEAR,
    STEP_CUBE,
    STEP_LOGARITHMIC,
    STEP_KLEINIAN,
    STEP_MASKIT,
    STEP_OWN
} step_estimate;

/* What a step's directives and declarations say about it. */
typedef struct step_traits {
    step_estimate estimate;
    bool is_numeric; /* it keeps no derivative, so finite differences must give one */
    double bailout;  /* zero if it names none */
    bool can_mute;   /* it does not use the name "muted" itself, so it gets that parameter */
    bool has_begin;  /* it defines floret_begin */
} step_traits;

/* A formula never changes once its scene has been loaded, so copies of the scene share it. */
typedef struct formula {
    atomic_int references;
    const dialect *dialect;
    source_unit own; /* for a hybrid, the text that was generated from its steps */
    source_unit steps[FORMULA_MAX_STEPS];
    step_traits traits[FORMULA_MAX_STEPS];
    size_t step_count;
    bool is_hybrid;
    bool is_sequence; /* a hybrid whose steps take turns */
    /* The number of objects, if this is the field of several (see objects.h); else zero. Such a
     * field has no text or parameters of its own. */
    size_t object_count;
    bool has_hybrid_object; /* one of those objects is a hybrid */
    /* For a Shadertoy shader, what is known of it and how it is shown (see shadertoy/link.h); else
     * NULL. It never changes. */
    json_t *reading;
    bool is_of_version_1; /* it came from such a scene, where iFrame counts 30 to the second */

    /* formula_link fills in the rest. */
    source whole; /* `own` between the libraries of its dialect */
    /* The declarations of `whole` that are needed, each on its original line. Parameters are read
     * from the scene, each branch has the macros of sdf/formula_state.glsl, and fl_formula_distance
     * is at the end. */
    char *glsl;
    ARRAY_OF(formula_branch) branches; /* by the numbers that those macros are given */
    parameter parameters[SEQUENCE_MAX_PARAMETERS];
    size_t parameter_count;
    uint32_t hooks;       /* the HOOK_ bits of the functions that it defines */
    bool uses_real_types; /* it declares something as real, real2, real3 or real4 */
    bool takes_doubles;   /* its estimator's point is a real3 or a dvec3 */
    bool uses_time;
    bool uses_frames;       /* it reads the frame's number or the frame rate */
    bool takes_derivatives; /* it calls dFdx, dFdy or fwidth */
    bool has_shadertoy;     /* it is a Shadertoy shader, or one of its objects is */
    bool reads_textures;
    text declared_names; /* for formula_declares; each name has a space on both sides */

    text left_out; /* what Floret could not take over from the file, as a list in words */
} formula;

/* Reads a formula in the native dialect, for the caller to link and to release. `spec` is a scene
 * file's "formula": a built-in name, a path, an object with "name" and "source", or a hybrid. */
formula *formula_read(const json_t *spec, const file_scope *scope, floret_error *err);

/* Returns an empty formula with one reference. The caller fills in `own` and links it. The dialect
 * must outlive the formula. */
formula *formula_create(const dialect *d, floret_error *err);

/* Finds the estimator, the hooks and the parameters in `own`, and generates `glsl`. */
bool formula_link(formula *f, floret_error *err);

/* Whether it is a Shadertoy shader whose own mainImage gives the picture. It then has no field. */
static inline bool formula_is_as_written(const formula *f)
{
    return (f->hooks & HOOK_MAIN_IMAGE) != 0;
}

/* Loads the image that each sampler2D names in its comment, from beside the file that declares it.
 * A missing image is an error in Floret's own GLSL, and is left out in a .frag file. */
bool formula_load_textures(formula *f, const file_scope *scope, floret_error *err);

/* Leaves every sampler2D without an image, in place of formula_load_textures. This is for a formula
 * that replaces another, and takes the images of that one. */
void formula_clear_textures(formula *f);

/* Adds a reference, and returns `f`. Any thread may retain and release a formula. */
formula *formula_retain(formula *f);

/* Drops a reference and clears the pointer, which may be NULL already. */
void formula_release(formula **f);

/* Whether the preprocessed text declares `name` at its top level, even if nothing needs it. The
 * name may have up to 37 characters. */
bool formula_declares(const formula *f, const char *name);

/* Whether the formula has a parameter with this whole key, such as "params.power". */
bool formula_has_parameter(const formula *f, const char *key);

/* The entry of `left_out` for a formula that reads a texture which it has no image for. */
#define LEFT_OUT_TEXTURES "textures (noise stands in)"

/* Adds `what` to `left_out`, unless it is there already or the list is too long for a warning. */
void formula_leave_out(formula *f, const char *what);

#endif
