/* Automatic exposure. It is read from a small proxy of the whole frame, so that every tile, region
 * and size of a picture gets the same, and it never leaves the GPU. */
#ifndef FLORET_RENDER_METER_H
#define FLORET_RENDER_METER_H

#include "render/tracer.h"

enum { MAX_PROXY_SIDE = 576 };

/* The proxy of `t`'s frame, showing `scene`. Reserve its band as well as the frame's. */
void meter_aim(tracer *proxy, const tracer *t, const gpu_device *gpu, const floret_scene *scene);

/* Records the histogram of the proxy, which has been traced into the layers, and the reading. */
void meter_record(const tracer *proxy, gpu_batch *batch, const workspace *w,
                  struct fl_meter_constants reading);

/* Records the histogram of linear light in the layer buffer, and its merging into the tally.
 * Without a PASS_REDUCE, the histogram's pipeline is to count straight into the tally. */
void record_histogram(const program *passes, const floret_settings *settings, gpu_batch *batch,
                      const workspace *w, struct fl_histogram_constants pixels);

#endif
