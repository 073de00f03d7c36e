/* The facts about each of Mandelbulber's formulas that its installed data does not hold. */
#ifndef FLORET_MANDELBULBER_FORMULAS_H
#define FLORET_MANDELBULBER_FORMULAS_H

#include <stdbool.h>

/* A scene names such a formula as a step with this prefix, as in "mandelbulber:menger_sponge". */
#define MANDELBULBER_PREFIX "mandelbulber:"

/* In the order of the choices of "delta_DE_function" in a .fract file. */
typedef enum mandelbulber_estimate {
    ESTIMATE_NONE, /* a transform, which leaves that to the other formulas of a hybrid */
    ESTIMATE_LINEAR,
    ESTIMATE_LOGARITHMIC,
    ESTIMATE_KLEINIAN,
    ESTIMATE_MASKIT,
    ESTIMATE_OWN,
    ESTIMATE_CUBE,
    ESTIMATE_KINDS
} mandelbulber_estimate;

/* The choice of a sequence's params.estimate for each of those. */
extern const char *const mandelbulber_estimate_names[ESTIMATE_KINDS];

/* How a formula that runs alone turns its orbit into a place in the gradient. */
typedef enum mandelbulber_colouring {
    COLOURING_TRAP,
    COLOURING_IFS,
    COLOURING_BOX,
    COLOURING_SURF,
    COLOURING_DONUT
} mandelbulber_colouring;

/* The bits of a formula's `flags`. z is the iterated point, and c the point at which it started. */
enum {
    ADDS_POINT = 1 << 0,    /* c is added after each iteration, unless the scene says not to */
    NEVER_ADDS = 1 << 1,    /* c is not added, whatever the scene says */
    IS_NUMERIC = 1 << 2,    /* it keeps no derivative */
    HAS_RADIUS_2 = 1 << 3,  /* outside a hybrid, its estimate is (|z| - 2) / derivative */
    SWAPS_X_AND_Y = 1 << 4, /* c is added with x and y exchanged */
    HAS_CYLINDRICAL_RADIUS = 1 << 5, /* |z| is measured from the z axis */
    HAS_SCATOR_RADIUS = 1 << 6       /* |z|^2 gains y^2 z^2 / x^2 */
};

typedef struct mandelbulber_formula {
    int id;           /* as a .fract file gives it */
    const char *name; /* of its file in an installation, without ".cl" */
    const char *step; /* its name as a step, with the prefix */
    mandelbulber_estimate estimate;
    double bailout;
    mandelbulber_colouring colouring;
    unsigned flags;
} mandelbulber_formula;

/* Ends in a row of zeros. */
extern const mandelbulber_formula mandelbulber_formulas[];

/* These return NULL if there is none. */
const mandelbulber_formula *mandelbulber_formula_with_id(int id);
const mandelbulber_formula *mandelbulber_formula_named(const char *name);

#endif
