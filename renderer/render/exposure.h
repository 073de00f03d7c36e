/* Automatic exposure for a file: metering a proxy of the whole frame before it is rendered. */
#ifndef FLORET_RENDER_EXPOSURE_H
#define FLORET_RENDER_EXPOSURE_H

#include "passes/runner.h"

/* Measures the exposure, and leaves it in the counters' buffer on the GPU, where developing reads
 * it. This waits for the GPU, and needs it idle. */
bool measure_exposure(pass_runner *runner, const render_config *config, const floret_scene *scene,
                      floret_error *err);

#endif
