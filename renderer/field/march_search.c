#include "field/march_search.h"

#include "field/camera_fit.h"

#include <float.h>

/* A shader may clamp or jitter its steps, and the later calls may be those of other rays. */
static const double min_agreement = 0.35, step_tolerance = 0.2;
enum { STEPS_PER_RAY = 12, MAX_STEPS = 8192, MIN_STEPS = 24 };

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double median_of(double *numbers, size_t count)
{
    if (count == 0) return 0;
    qsort(numbers, count, sizeof *numbers, ascending);
    return numbers[count / 2];
}

/* Differences between floats near this point mean little below this length. */
static double rounding_at(double3 point)
{
    return 100 * FLT_EPSILON * double3_length(point) + FLT_MIN;
}

typedef struct step_list {
    double scales[MAX_STEPS]; /* each step over the size of the result before it */
    double sizes[MAX_STEPS];
    size_t count;
} step_list;

static void add_steps(pixel_calls pixel, uint32_t member, step_list *steps)
{
    for (uint32_t i = 1; i < MIN(pixel.count, STEPS_PER_RAY + 1) && steps->count < MAX_STEPS; i++) {
        double3 from = call_point(&pixel.calls[i - 1]);
        double size = fabsf(pixel.calls[i - 1].results[member]);
        double scale = double3_length(double3_subtract(call_point(&pixel.calls[i]), from)) / size;
        if (!(size > 10 * rounding_at(from)) || !isfinite(scale)) continue;
        steps->scales[steps->count] = scale;
        steps->sizes[steps->count++] = size;
    }
}

static march test_member(const call_record *record, uint32_t site, uint32_t member)
{
    step_list steps = {.count = 0};
    int inside_votes = 0;
    for (uint32_t i = 0; i < call_record_pixels(record); i++) {
        pixel_calls pixel = call_record_at(record, 0, i, site);
        add_steps(pixel, member, &steps);
        if (pixel.count > 0) inside_votes += pixel.calls[0].results[member] < 0 ? 1 : -1;
    }
    double sorted[MAX_STEPS];
    memcpy(sorted, steps.scales, steps.count * sizeof *sorted);
    march m = {.site = site,
               .member = member,
               .step_scale = median_of(sorted, steps.count),
               .starts_inside = inside_votes > 0};
    double agreeing = 0, min_size = INFINITY, max_size = 0;
    for (size_t i = 0; i < steps.count; i++) {
        if (fabs(steps.scales[i] - m.step_scale) > step_tolerance * m.step_scale) continue;
        agreeing++;
        min_size = fmin(min_size, steps.sizes[i]);
        max_size = fmax(max_size, steps.sizes[i]);
    }
    /* Even steps through a volume are in proportion to any member that hardly changes. */
    bool varies = max_size > 2 * min_size;
    if (steps.count >= MIN_STEPS && varies && m.step_scale > 0.005 && m.step_scale < 20)
        m.agreement = agreeing / (double)steps.count;
    return m;
}

static march test_site(const call_record *record, const recorded_site *described, uint32_t site)
{
    march best = {.agreement = -1};
    for (uint32_t member = 0; member < described->member_count; member++) {
        if (!described->members[member].is_float) continue;
        march m = test_member(record, site, member);
        if (m.agreement > best.agreement) best = m;
    }
    return best;
}

/* Returns the mean place of the site's first call among all of a pixel's, or infinity. */
static double first_order(const call_record *record, uint32_t site)
{
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < call_record_pixels(record); i++) {
        pixel_calls pixel = call_record_at(record, 0, i, site);
        if (pixel.count == 0) continue;
        sum += pixel.calls[0].order;
        count++;
    }
    return count > 0 ? sum / count : INFINITY;
}

/* Shadows and reflections march too, and so may one ray that finds the focus. The march that is
 * wanted is the earliest whose rays spread as a camera's do. */
bool find_march(const call_record *record, const recording *sites, bool is_trusted, march *found)
{
    const double after_all_orders = 1e12;
    double best_rank = INFINITY;
    for (uint32_t site = 0; site < sites->site_count; site++) {
        march m = test_site(record, &sites->sites[site], site);
        if (m.agreement < min_agreement && !is_trusted) continue;
        double rank = first_order(record, site);
        if (!fit_camera(record, 0, &m, &(fitted_camera){0})) rank += 2 * after_all_orders;
        if (m.agreement < min_agreement) {
            rank += after_all_orders;
            m.step_scale = 1;
        }
        if (rank >= best_rank) continue;
        best_rank = rank;
        *found = m;
    }
    return isfinite(best_rank);
}

/* Whether `offset` from the ray's first point goes on along the line through `before`. A reflection
 * leaves that line, and the pixel's next sample starts again. */
static bool continues(double3 before, double3 offset, double rounding)
{
    double length = double3_length(before);
    if (length <= rounding) return true;
    double3 direction = double3_scale(before, 1 / length);
    double along = double3_dot(offset, direction);
    double aside = double3_length(double3_cross(offset, direction));
    return along > 0.5 * length && aside < along * (0.01 + rounding / length);
}

bool march_ray(const march *m, pixel_calls pixel, shader_ray *ray)
{
    const double hit_slope = 0.01; /* Shaders stop at coarser thresholds than Floret does. */
    if (pixel.count < 2) return false;
    *ray = (shader_ray){.origin = call_point(&pixel.calls[0])};
    double rounding = rounding_at(ray->origin), least_slope = hit_slope;
    double3 last = {0}, end = {0};
    for (uint32_t i = 1; i < pixel.count; i++) {
        double3 offset = double3_subtract(call_point(&pixel.calls[i]), ray->origin);
        if (!isfinite(double3_length(offset)) || !continues(last, offset, rounding)) break;
        last = offset;
        double estimate = pixel.calls[i].results[m->member] * (m->starts_inside ? -1 : 1);
        double slope = fmax(estimate, 0) / double3_length(offset);
        if (slope < least_slope) ray->nearest = &pixel.calls[i];
        if (slope < least_slope || !ray->nearest) end = offset;
        least_slope = fmin(least_slope, slope);
    }
    ray->reach = double3_length(last);
    ray->direction = double3_unit(end);
    return double3_length(end) > 10 * rounding;
}
