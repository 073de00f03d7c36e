/* The buffers that the passes of a frame work in. */
#ifndef FLORET_RENDER_WORKSPACE_H
#define FLORET_RENDER_WORKSPACE_H

#include "gpu/batch.h"
#include "render/band.h"
#include "scene/environment.h"

/* Starts as {0}. */
typedef struct workspace {
    gpu_buffer buffers[GPU_BINDINGS];
    environment *uploaded;
} workspace;

/* Whether workspace_reserve would leave every buffer as it is. */
bool workspace_holds(const workspace *w, const band *b);

/* Grows the buffers to hold the band. Nothing that uses them may be in flight. */
bool workspace_reserve(gpu_device *gpu, workspace *w, const band *b, floret_error *err);

/* Puts a new environment in its buffer, by way of an idle batch, and waits. `e` may be NULL. */
bool workspace_upload(workspace *w, gpu_batch *batch, environment *e, floret_error *err);

void workspace_destroy(gpu_device *gpu, workspace *w);

#endif
