/* Intel Open Image Denoise 2. Its library is loaded at run time, so a build does not need it. */
#ifndef FLORET_IMAGE_OIDN_H
#define FLORET_IMAGE_OIDN_H

#include "base/error.h"

/* The library, a device of its choice, and a filter for images of one size. */
typedef struct oidn_denoiser oidn_denoiser;

/* Makes sure that *denoiser, which may be NULL, is a denoiser for images of this size. It allocates
 * all the memory that it will need. On failure *denoiser is NULL, and the error says how to get a
 * library that works. */
bool oidn_reserve(oidn_denoiser **denoiser, floret_extent size, floret_error *err);
void oidn_destroy(oidn_denoiser **denoiser);

/* Each image has the denoiser's size, three floats per pixel, and no gap between its rows. */
typedef struct oidn_job {
    const floret_image *light; /* linear; its pixels are replaced by the denoised ones */
    const floret_image *albedo, *normal;
    /* This is called on the caller's thread with a fraction from 0 to 1. Returning false makes the
     * job fail with FLORET_CANCELLED. */
    bool (*on_progress)(void *user, double done);
    void *user;
} oidn_job;

/* Denoises the job's light in place, and waits for it. */
bool oidn_denoise(oidn_denoiser *denoiser, const oidn_job *job, floret_error *err);

#endif
