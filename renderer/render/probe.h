/* Small questions to the distance field. Each waits for the GPU, and needs it idle. */
#ifndef FLORET_RENDER_PROBE_H
#define FLORET_RENDER_PROBE_H

#include "render/program.h"

#define PROBE_EVALUATE "passes/evaluate.comp"
#define PROBE_SURVEY "passes/survey.comp"

/* Free the recipe whether or not this succeeds. */
bool probe_recipe(const gpu_adapter *adapter, const floret_scene *scene, const char *entry,
                  bool in_doubles, recipe *result, floret_error *err);

static inline struct fl_probe_constants probe_constants(uint32_t first, uint32_t count)
{
    return (struct fl_probe_constants){.first = first, .count = count};
}

/* Runs the entry over `rows` rows of `count` points, which it may read and change. The first
 * submission takes few of them, and the later ones as many as its time allows. */
bool probe_run(floret_renderer *renderer, const floret_scene *scene, const char *entry,
               const struct fl_uniforms *frame, bool in_doubles, float4 *points, uint32_t count,
               uint32_t rows, floret_error *err);

#endif
