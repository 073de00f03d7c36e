/* The GPU's counters for a render (struct fl_render_counters), and the reduction that fills them.
 * Each pixel stores its counts in planes, with one plane for each kind of count, and the reduction
 * sums each plane. Counting each event with a global atomic would make every thread queue for one
 * address. */
#ifndef FLORET_PASSES_COUNTERS_H
#define FLORET_PASSES_COUNTERS_H

#include "passes/workspace.h"

resource counters_resource(void);
/* Describes the buffer of 32-bit counts, with room for FL_COUNTS planes of a tile's pixels. */
resource tile_count_planes_resource(void);
/* Describes the same buffer, with room for this many counts. */
resource count_planes_resource(size_t counts);

/* Zeroes all the counters. */
void record_counters_clear(gpu_commands *commands, workspace *space);
/* Zeroes what tracing counts, and leaves the histogram and the exposure that came from it. */
void record_counters_reset(gpu_commands *commands, workspace *space);
/* Copies the counters to the start of `readback`. */
void record_counters_copy(gpu_commands *commands, workspace *space, gpu_buffer *readback);

/* Gives a pass that marches rays the bindings and switches with which it counts, as far as the
 * list's config asks for that. */
void pass_enable_counting(const pass_list *list, pass *p);

/* Returns the fastest method of summing that the device supports. */
floret_sum_method best_sum_method(const gpu_info *gpu);

/* Appends an on-demand pass of passes/reduce.comp, and returns it. */
pass *add_reduce_pass(pass_list *list, const char *name, floret_sum_method method, resource planes);

/* Records such a pass, to sum `planes` planes. */
void record_reduce(gpu_commands *commands, gpu_call call, const pass *p, uint32_t planes,
                   struct fl_reduce_constants where);

/* If the config counts, this appends the reduction that follows each dispatch of `tracing`. */
void add_count_reduction(pass_list *list, const pass *tracing);

/* Zeroes the planes before a tracing pass that may skip pixels. A skipped pixel stores no counts,
 * but the reduction sums all the tile's pixels. This does nothing unless the frame is counted. */
void record_count_planes_clear(const pass_context *context);

#endif
