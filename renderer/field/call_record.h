/* Running a Shadertoy shader for some pixels, and reading back the calls that it made. */
#ifndef FLORET_FIELD_CALL_RECORD_H
#define FLORET_FIELD_CALL_RECORD_H

#include "passes/runner.h"

/* Says which calls are recorded: those of each pixel in a grid, at each of some moments. A site is
 * a call in the shader's text that may be its distance function; see shadertoy/recording.h. */
typedef struct call_request {
    floret_extent grid;
    double first_time, time_step; /* in seconds */
    uint32_t moments;
    uint32_t first_site, site_count;
    uint32_t max_calls; /* of one site for one pixel */
    bool needs_colours; /* else mainImage may stop once a site has had max_calls */
} call_request;

typedef struct call_record {
    call_request request;
    float4 *elements; /* owned; laid out as shaders/core/interface/calls.glsl says */
} call_record;

typedef struct recorded_call {
    float point[3];
    float order; /* among all the calls that its pixel made */
    float results[FL_CALL_RESULTS];
} recorded_call;

/* What one pixel did at one site. */
typedef struct pixel_calls {
    double x, y; /* from the picture's centre, in half heights, with y up */
    const float *frag_coord;
    const float *colour; /* that mainImage gave it */
    const recorded_call *calls;
    uint32_t count;
} pixel_calls;

/* Runs the shader, and replaces the record's contents by its calls. The scene's formula must come
 * from shadertoy_link_recorder. This waits for the GPU. */
bool call_record_run(call_record *record, pass_runner *runner, const floret_scene *scene,
                     call_request request, floret_error *err);
void call_record_free(call_record *record);

static inline uint32_t call_record_pixels(const call_record *record)
{
    return record->request.grid.width * record->request.grid.height;
}

/* Returns one pixel's calls at one site. The result points into the record. */
pixel_calls call_record_at(const call_record *record, uint32_t moment, uint32_t pixel,
                           uint32_t site);

static inline double3 call_point(const recorded_call *c)
{
    return double3_from_floats(c->point);
}

#endif
