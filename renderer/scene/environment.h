/* A panorama of light, with the tables that shaders/lib/environment.glsl reads. */
#ifndef FLORET_SCENE_ENVIRONMENT_H
#define FLORET_SCENE_ENVIRONMENT_H

#include "floret.h"

#include <stdatomic.h>

enum { ENVIRONMENT_MAX_ROWS = 2048 }; /* a larger image is shrunk */

/* Never changes once made, so copies of a scene share it. */
typedef struct environment {
    atomic_int references;
    uint32_t rows;       /* there are twice as many columns */
    uint64_t file_hash;  /* XXH3 of the file's bytes */
    double max_radiance; /* of any texel and channel, within a factor of two */
    size_t word_count;
    uint32_t words[]; /* the buffer at FL_BINDING_ENVIRONMENT */
} environment;

environment *environment_load(const char *path, floret_error *err);
/* Both accept NULL. */
environment *environment_retain(environment *e);
void environment_release(environment **e);

#endif
