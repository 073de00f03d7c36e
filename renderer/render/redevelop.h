/* Developing a linear image that the host holds, with the pass that develops all other pictures. */
#ifndef FLORET_RENDER_REDEVELOP_H
#define FLORET_RENDER_REDEVELOP_H

#include "passes/runner.h"

typedef struct redevelop_job {
    const floret_scene *scene; /* gives the film's keys */
    /* This has the linear and alpha layers, the settings and the automatic exposure. */
    const floret_result *traced;
    uint32_t layers; /* the FLORET_LAYER_BITs of the picture, the developed layer or both */
    /* This gets each band of each of those layers, from the top. `top` counts from the region's
     * first row, and `rows` lives until the call returns. */
    bool (*on_rows)(void *user, floret_layer layer, uint32_t top, const floret_image *rows,
                    floret_error *err);
    void *user;
} redevelop_job;

/* Uploads the image a band at a time, develops it, and hands the rows to the job. Nothing may be in
 * flight. */
bool redevelop(pass_runner *runner, const redevelop_job *job, floret_error *err);

#endif
