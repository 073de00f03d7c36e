/* Occupancy: the share of a core's places for subgroups that a pipeline can fill. The more are
 * resident, the better the core hides one subgroup's waits behind the work of the others. */
#ifndef FLORET_RENDER_OCCUPANCY_H
#define FLORET_RENDER_OCCUPANCY_H

#include "gpu/pipeline.h"

/* Returns NaN if the core or the registers are not known, or there is no workgroup. */
double estimate_occupancy(const gpu_core *core, uint32_t lanes, gpu_statistics pipeline);

#endif
