/* Medians, noise, and the difference between two renders. */
#ifndef FLORET_CLI_STATISTICS_H
#define FLORET_CLI_STATISTICS_H

#include <floret.h>

typedef struct summary {
    double median;
    double low, high; /* The lower and the upper quartile. */
    double spread;    /* The interquartile range, which is high - low. */
} summary;

/* Sorts the values in place. If any of them is NaN, so is the summary. */
summary summarise(double *values, size_t count);

/* Whether two times differ by no more than they vary. */
bool within_noise(summary a, summary b);

typedef struct agreement {
    double swapped; /* The fraction of pixels that hit in one render and miss in the other. */
    double moved;   /* The fraction whose depths differ by more than four pixel widths. */
    double psnr;    /* In decibels, and infinite for equal pictures. */
} agreement;

/* Returns a job that renders the layers for compare_results: the picture, and the depth unless the
 * scene is a shader that runs as written, which has none. */
floret_job job_to_compare(const floret_scene *scene);

/* Compares two results of such jobs, which must have the same size. */
agreement compare_results(const floret_result *a, const floret_result *b, double fov_degrees);

#endif
