/* Finding the march among a shader's recorded calls. In a march, the point moves from one call to
 * the next by a multiple of the distance that the call returned. So this looks for the site, and
 * the member of its result, whose values are in proportion to those steps. */
#ifndef FLORET_FIELD_MARCH_SEARCH_H
#define FLORET_FIELD_MARCH_SEARCH_H

#include "field/call_record.h"
#include "shadertoy/recording.h"

typedef struct march {
    uint32_t site, member;
    double step_scale;  /* a step's length divided by the member's magnitude */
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

/* Finds the march of the camera's rays, or returns false if no site is a march. A site that the
 * user has named counts even if its steps do not follow its result. */
bool find_march(const call_record *record, const recording *sites, march *found);

/* Reconstructs a pixel's ray from its calls. Returns false if they are too few to show a
 * direction. */
bool march_ray(const march *m, pixel_calls pixel, shader_ray *ray);

#endif
