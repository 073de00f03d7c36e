/* The exposure meter: a histogram of the linear layer's luminance, and from that the stops that
 * bring the picture to middle grey. They stay on the GPU, among the counters, where developing
 * reads them. */
#ifndef FLORET_PASSES_METER_H
#define FLORET_PASSES_METER_H

#include "passes/workspace.h"

/* Appends the on-demand passes that make a histogram of `pixels`, which have three floats each. */
void add_histogram_passes(pass_list *list, floret_sum_method method, resource pixels);

/* Records those passes. The bins end up in the counters' totals, after the first FL_COUNTS. */
void record_histogram(gpu_commands *commands, workspace *space, const pass_list *list,
                      struct fl_histogram_constants pixels);

/* How one reading changes the exposure. Several readings may be combined in a weighted sum. */
typedef struct meter_reading {
    bool adds_to_earlier; /* else the weighted sum of readings starts anew */
    double weight;        /* of this reading in that sum */
    double blend;         /* how far the exposure moves towards the sum, from 0 to 1 */
} meter_reading;

/* Records a reading of a frame that the workspace holds whole, with its linear layer and no
 * padding. */
void record_meter(gpu_commands *commands, workspace *space, const pass_list *list,
                  const band_layout *band, meter_reading reading);

#endif
