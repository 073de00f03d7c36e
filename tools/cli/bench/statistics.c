#include "statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double quantile(const double *sorted, size_t count, double fraction)
{
    double place = fraction * (double)(count - 1), below = floor(place);
    return sorted[(size_t)below] +
           (place - below) * (sorted[(size_t)ceil(place)] - sorted[(size_t)below]);
}

summary summarise(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (isnan(values[i]))
            return (summary){.median = NAN, .low = NAN, .high = NAN, .spread = NAN};
    qsort(values, count, sizeof *values, ascending);
    double low = quantile(values, count, 0.25), high = quantile(values, count, 0.75);
    return (summary){
        .median = quantile(values, count, 0.5), .low = low, .high = high, .spread = high - low};
}

bool within_noise(summary a, summary b)
{
    /* Runs differ by about half a percent even when the repeats within one do not. */
    double noise = fmax(a.spread + b.spread, 0.005 * fmin(a.median, b.median));
    return fabs(a.median - b.median) <= noise;
}

floret_job job_to_compare(const floret_scene *scene)
{
    floret_job job = FLORET_JOB(.layers = FLORET_LAYER_BIT(FLORET_LAYER_PICTURE));
    if (!floret_scene_is_as_written(scene)) job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_DEPTH);
    return job;
}

agreement compare_results(const floret_result *a, const floret_result *b, double fov_degrees)
{
    const floret_image *picture = floret_result_layer(a, FLORET_LAYER_PICTURE);
    const uint8_t *colours[2] = {picture->pixels,
                                 floret_result_layer(b, FLORET_LAYER_PICTURE)->pixels};
    const floret_image *depth_a = floret_result_layer(a, FLORET_LAYER_DEPTH);
    const floret_image *depth_b = floret_result_layer(b, FLORET_LAYER_DEPTH);
    /* The width of four pixels at a distance of one. A pixel there is 2 tan(fov / 2) / height
     * wide. */
    float four_pixels = (float)(8 * tan(fov_degrees * M_PI / 360) / a->settings->height);
    size_t pixels = (size_t)picture->width * picture->height;
    uint64_t swapped = 0, moved = 0, squared_error = 0;
    for (size_t i = 0; depth_a && depth_b && i < pixels; i++) {
        const float *depths[2] = {depth_a->pixels, depth_b->pixels};
        bool hits_in_a = !isinf(depths[0][i]), hits_in_b = !isinf(depths[1][i]);
        if (hits_in_a != hits_in_b)
            swapped++;
        else if (fabsf(depths[0][i] - depths[1][i]) > four_pixels * depths[0][i])
            moved++;
    }
    for (size_t i = 0; i < 4 * pixels; i++) { /* alpha is the same in both */
        int difference = colours[0][i] - colours[1][i];
        squared_error += (uint64_t)(difference * difference);
    }
    double count = (double)pixels;
    return (agreement){.swapped = (double)swapped / count,
                       .moved = (double)moved / count,
                       .psnr = 10 * log10(255.0 * 255 * 3 * count / (double)squared_error)};
}
