/* The camera whose rays are nearest to those of a shader's march, by least squares. */
#ifndef FLORET_FIELD_CAMERA_FIT_H
#define FLORET_FIELD_CAMERA_FIT_H

#include "field/march_search.h"

enum { MAX_FITTED_RAYS = 1024 };

/* Returns how many of a record's pixels are looked at, so that arrays may have a fixed size. */
static inline uint32_t fitted_pixel_count(const call_record *record)
{
    return MIN(call_record_pixels(record), MAX_FITTED_RAYS);
}

typedef struct fitted_camera {
    double3 eye;
    double3 forward, up; /* unit length, and at right angles */
    double half_height;  /* of the view: at distance one, or anywhere if it is orthographic */
    bool is_mirrored, is_orthographic;
    double misfit; /* how far the shader's rays lie from this camera's, in half heights */
} fitted_camera;

/* Fits a camera to the march's rays at one moment of the record. Returns false if no camera fits
 * them. */
bool fit_camera(const call_record *record, uint32_t moment, const march *m, fitted_camera *fit);

#endif
