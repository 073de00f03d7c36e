/* The host's side of the path `persistent`: the pool of samples, and the queue of pixels.
 * shaders/passes/persistent.comp explains how it works. */
#ifndef FLORET_PASSES_PERSISTENT_H
#define FLORET_PASSES_PERSISTENT_H

#include "passes/pass.h"

/* Turns a tracing pass that has a thread for each pixel into one with persistent threads. Its
 * layout and order then only say in which order the queue holds the pixels. */
void make_threads_persistent(const pass_list *list, pass *trace);

/* Records such a pass over the tile that `push` describes. */
void record_persistent_threads(const pass_context *context, const struct fl_tile_constants *push);

#endif
