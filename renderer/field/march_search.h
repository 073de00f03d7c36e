/* Finding the march among a shader's recorded calls: the site, and the member of its result, by
 * which the point moves on. */
#ifndef FLORET_FIELD_MARCH_SEARCH_H
#define FLORET_FIELD_MARCH_SEARCH_H

#include "field/call_record.h"
#include "shadertoy/recording.h"

typedef struct march {
    uint32_t site, member;
    double step_scale;  /* a step over the member's size */
    double evidence;    /* from 0 to 1; the share of the steps that have just that scale */
    bool starts_inside; /* the member is negative where most rays start */
} march;

/* One pixel's first ray at the march's site. */
typedef struct shader_ray {
    double3 origin, direction;    /* its first point, and a unit vector */
    double reach;                 /* how far from there its last point was */
    double last_slope;            /* the estimate at that point, over the reach */
    const recorded_call *nearest; /* the call at which it hit the surface, or NULL for a miss */
} shader_ray;

/* Returns false if no site is a march. A site that the user has named counts even if its steps do
 * not follow its result. */
bool find_march(const call_record *record, const recording *sites, march *found);

/* Returns false if the pixel made too few calls to show a direction. */
bool march_ray(const march *m, pixel_calls pixel, shader_ray *ray);

#endif
