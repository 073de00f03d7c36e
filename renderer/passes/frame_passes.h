/* Which passes make a frame, and in what order. Files, the window and the exposure meter's proxy
 * all get their list from here.
 *
 * Each row NAME stands for add_NAME_passes in passes/NAME.c, which appends the passes that the
 * list's config needs, or none. A filter of the linear image goes just before `develop`: it reads
 * list->radiance, and replaces that with its own output. */
#ifndef FLORET_PASSES_FRAME_PASSES_H
#define FLORET_PASSES_FRAME_PASSES_H

#include "passes/pass.h"

// clang-format off
#define FRAME_PASSES(PASS)                                                                         \
    PASS(cone)       /* one cone for each block of pixels skips the empty space */                 \
    PASS(trace)      /* each sample's ray, surface and light, summed into the radiance */          \
    PASS(adaptive)   /* the remaining samples, only where the first ones show an edge or noise */  \
    PASS(noise_test) /* with film.noise: blocks that have converged take no more samples */        \
    PASS(denoise)    /* a filter guided by each pixel's variance, albedo and normal */             \
    PASS(bloom)      /* a share of the light is spread around each pixel */                        \
    PASS(develop)    /* exposure, grading and tone map; fused with tracing if it comes next */     \
    PASS(meter)      /* on demand: from a proxy's radiance to an exposure */                       \
    PASS(peak_rate)  /* on demand: how fast the estimator alone can run */
// clang-format on

#define DECLARE_PASSES(name) void add_##name##_passes(pass_list *list);
FRAME_PASSES(DECLARE_PASSES)
#undef DECLARE_PASSES

/* Appends them all to a list that has been begun. */
static inline void add_frame_passes(pass_list *list)
{
#define ADD_PASSES(name) add_##name##_passes(list);
    FRAME_PASSES(ADD_PASSES)
#undef ADD_PASSES
}

#endif
