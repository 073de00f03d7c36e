/* The live view's rate controller: how many rays a frame can afford. It reads no clock and knows no
 * device, only the times that are reported to it.
 *
 * What a ray costs can change a thousandfold with the scene, the light mode or the precision. So
 * after such a change the controller calibrates: it starts with a tiny frame, and lets each grow by
 * what the time of the one before allows. */
#ifndef FLORET_LIVE_RATE_H
#define FLORET_LIVE_RATE_H

#include <stdbool.h>
#include <stdint.h>

enum { RATE_MIN_PIXELS = 32 * 18, RATE_MAX_GROWTH = 16 };

typedef struct rate_controller {
    uint32_t generation; /* counts the restarts, so that a late report is not taken for a new one */
    bool is_calibrated;
    double pixels;            /* the most that a frame of one sample can have within its time */
    double mean_ms_per_ray;   /* over the last whole frame */
    double recent_ms_per_ray; /* in the part of the image that was traced last */
} rate_controller;

/* The GPU's time for one submission. */
typedef struct rate_report {
    uint32_t generation; /* the controller's when the submission was made */
    double rays, ms;
    bool is_whole_frame; /* and not only some rows, which may all be sky */
    bool is_full_size;   /* the frame had the viewport's size, so none will be larger */
    /* Its pipeline ran for the first time, so `ms` is only an upper bound. */
    bool may_have_compiled;
} rate_report;

/* Forgets all that was measured. The first frame gets `pixels`. */
void rate_restart(rate_controller *rate, double pixels);

/* Takes in one submission's time. `budget_ms` is the GPU's time that a frame may spend on
 * tracing. */
void rate_update(rate_controller *rate, rate_report report, double budget_ms);

/* Returns how many rays of a part of the image can be traced in `ms`. */
double rate_rays_in(const rate_controller *rate, double ms);

#endif
