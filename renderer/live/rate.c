#include "live/rate.h"

#include "passes/runner.h"

#include <math.h>

void rate_restart(rate_controller *rate, double pixels)
{
    *rate = (rate_controller){.generation = rate->generation + 1,
                              .pixels = fmax(pixels, RATE_MIN_PIXELS)};
}

static void calibrate(rate_controller *rate, rate_report report, double budget_ms)
{
    double growth = submission_growth(report.ms, budget_ms, RATE_MAX_GROWTH);
    if (report.may_have_compiled && growth < 2) return;
    rate->mean_ms_per_ray = rate->recent_ms_per_ray = report.ms / report.rays;
    rate->pixels = fmax(report.rays * growth, RATE_MIN_PIXELS);
    rate->is_calibrated = growth < 2 || report.is_full_size;
}

void rate_update(rate_controller *rate, rate_report report, double budget_ms)
{
    if (report.generation != rate->generation) return;
    if (!rate->is_calibrated) {
        if (report.is_whole_frame) calibrate(rate, report, budget_ms);
        return;
    }
    if (report.may_have_compiled) return;
    double ms_per_ray = report.ms / report.rays;
    if (!report.is_whole_frame) {
        /* Cheap rows may be followed by expensive ones, so the estimate falls slowly. */
        rate->recent_ms_per_ray = fmax(ms_per_ray, 0.8 * rate->recent_ms_per_ray);
        return;
    }
    rate->mean_ms_per_ray = rate->recent_ms_per_ray = ms_per_ray;
    /* The size moves only halfway to what is affordable, so that it does not oscillate, unless
     * frames are far too slow. */
    double affordable = report.rays * submission_growth(report.ms, budget_ms, 3);
    bool is_far_too_slow = affordable < report.rays / 2;
    rate->pixels =
        fmax(is_far_too_slow ? affordable : sqrt(rate->pixels * affordable), RATE_MIN_PIXELS);
}

double rate_rays_in(const rate_controller *rate, double ms)
{
    if (!rate->is_calibrated) return rate->pixels;
    /* Rows of sky are very cheap, but the next rows may not be. So this assumes at least half of
     * the frame's mean cost. */
    return ms / fmax(rate->recent_ms_per_ray, rate->mean_ms_per_ray / 2);
}
