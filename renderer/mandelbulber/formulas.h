/* What Mandelbulber knows of each of its formulas, and an installation does not hold as data. */
#ifndef FLORET_MANDELBULBER_FORMULAS_H
#define FLORET_MANDELBULBER_FORMULAS_H

#include <stdbool.h>

/* A step's name that starts with this goes on with the name of such a formula. */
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

/* The same as choices of a sequence's params.estimate. */
extern const char *const mandelbulber_estimate_names[ESTIMATE_KINDS];

/* How a formula that runs alone turns its orbit into a place in the gradient. */
typedef enum mandelbulber_colouring {
    COLOURING_TRAP,
    COLOURING_IFS,
    COLOURING_BOX,
    COLOURING_SURF,
    COLOURING_DONUT
} mandelbulber_colouring;

enum {
    ADDS_POINT = 1 << 0,    /* unless the scene swaps that */
    NEVER_ADDS = 1 << 1,    /* whatever the scene says */
    IS_NUMERIC = 1 << 2,    /* it keeps no derivative */
    HAS_RADIUS_2 = 1 << 3,  /* on its own, it draws a ball of radius two at the orbit's end */
    SWAPS_X_AND_Y = 1 << 4, /* of the point that it adds */
    HAS_CYLINDRICAL_RADIUS = 1 << 5, /* |z| is measured from the z axis */
    HAS_SCATOR_RADIUS = 1 << 6       /* |z|^2 gains y^2 z^2 / x^2 */
};

typedef struct mandelbulber_formula {
    int id;           /* as a .fract file gives it */
    const char *name; /* of its file in an installation, without ".cl" */
    const char *step; /* by which a hybrid asks for it */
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
