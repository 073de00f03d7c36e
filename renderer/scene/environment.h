/* A panorama of light, with the tables that shading needs. passes/environment_textures.c puts it on
 * the GPU. */
#ifndef FLORET_SCENE_ENVIRONMENT_H
#define FLORET_SCENE_ENVIRONMENT_H

#include "base/vector.h"
#include "floret.h"

#include <stdatomic.h>

enum {
    ENVIRONMENT_MAX_ROWS = 2048, /* a larger image is shrunk */
    ENVIRONMENT_IRRADIANCE_ROWS = 16,
};

/* An environment never changes once it is made, so copies of a scene share it. Each of its three
 * tables is an equirectangular grid, twice as wide as high. */
typedef struct environment {
    atomic_int references;
    uint32_t rows;       /* of `texels` */
    uint64_t file_hash;  /* XXH3 of the file's bytes */
    double max_radiance; /* of any texel and channel, within a factor of two */
    /* These point into `words`. */
    uint32_t *irradiance; /* RGBE, divided by pi, for each direction of a normal */
    uint32_t *cdf;        /* the bits of FL_IMPORTANCE_CELLS floats, for importance sampling */
    uint32_t *texels;     /* RGBE radiance */
    size_t word_count;
    uint32_t words[];
} environment;

/* Reads a Radiance or OpenEXR panorama and builds its tables. The caller releases the result. */
environment *environment_load(const char *path, floret_error *err);

/* The first adds a reference, and the second drops one and clears the pointer. Both accept NULL. */
environment *environment_retain(environment *e);
void environment_release(environment **e);

/* Returns the radiance of an RGBE word, which has a byte of mantissa for each channel and their
 * shared exponent in its top byte. */
double3 environment_unpack(uint32_t rgbe);

#endif
