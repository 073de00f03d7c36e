/* The buffers and textures behind the resources that passes declare. They are kept from one frame
 * to the next, and only ever grow. */
#ifndef FLORET_PASSES_WORKSPACE_H
#define FLORET_PASSES_WORKSPACE_H

#include "passes/band.h"

enum { MAX_RESOURCES = 40 };

typedef struct workspace_entry {
    const char *name; /* the resource's */
    gpu_buffer *buffer;
    gpu_image *image;
    gpu_sampler *sampler;
} workspace_entry;

/* Starts as {0} but for `gpu`, and `shared` if it has one. */
typedef struct workspace {
    gpu_device *gpu;
    /* To hold several images at once, give each its own workspace, and all of them the same
     * `shared` one. A resource with bytes_per_pixel then lives in the image's workspace, and every
     * other resource in the shared one. It is borrowed. */
    struct workspace *shared;
    workspace_entry entries[MAX_RESOURCES];
    uint32_t count;
    environment *uploaded; /* the environment that the GPU holds; retained */
    cache_key textures;    /* a hash of the textures that the GPU holds */
} workspace;

/* Whether workspace_reserve would keep every buffer as it is. */
bool workspace_holds(workspace *w, const pass_list *list, const band_layout *band);

/* Grows the buffers to what the list needs. One that grows loses its contents, and must not be in
 * use by commands in flight or being recorded. `band` may be NULL if no size depends on it. */
bool workspace_reserve(workspace *w, const pass_list *list, const band_layout *band,
                       floret_error *err);

/* Grows one buffer to the resource's `bytes`, as workspace_reserve does. Returns the buffer, or
 * NULL on failure. */
gpu_buffer *workspace_reserve_buffer(workspace *w, resource r, floret_error *err);

/* Returns the entry for a resource, and adds an empty one if there is none. */
workspace_entry *workspace_entry_of(workspace *w, resource r);

/* Returns the buffer of a resource that has been reserved. */
gpu_buffer *workspace_buffer(workspace *w, resource r);

/* Returns a pass's pipeline with its resources bound, and no push constants yet. */
gpu_call workspace_call(workspace *w, const pass *p);

void workspace_destroy(workspace *w);

#endif
