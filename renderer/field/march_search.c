#include "field/march_search.h"

#include "field/camera_fit.h"
#include "field/statistics.h"

#include <float.h>

enum { MAX_STEPS = 10000, MIN_STEPS = 24 };

/* Returns the length below which a difference between floats near this point may be only
 * rounding. */
static double rounding_at(double3 point)
{
    return 100 * FLT_EPSILON * double3_length(point) + FLT_MIN;
}

static double step_between(const recorded_call *from, const recorded_call *to)
{
    return double3_length(double3_subtract(call_point(to), call_point(from)));
}

typedef struct step_list {
    double scales[MAX_STEPS]; /* each step over the size of the result before it */
    double sizes[MAX_STEPS];
    size_t count;
} step_list;

/* Appends some of a pixel's steps: each of the first few, and then ever fewer. That still reaches
 * the late steps of a slow march, whose early ones are much alike. With `must_approach`, only steps
 * after which the member is smaller count. */
static void add_steps(pixel_calls pixel, uint32_t member, bool must_approach, step_list *steps)
{
    for (uint32_t i = 1; i < pixel.count && steps->count < MAX_STEPS; i += 1 + i / 4) {
        double3 from = call_point(&pixel.calls[i - 1]);
        double size = fabsf(pixel.calls[i - 1].results[member]);
        double scale = step_between(&pixel.calls[i - 1], &pixel.calls[i]) / size;
        if (!(size > 10 * rounding_at(from)) || !isfinite(scale)) continue;
        if (must_approach && !(fabsf(pixel.calls[i].results[member]) < size)) continue;
        steps->scales[steps->count] = scale;
        steps->sizes[steps->count++] = size;
    }
}

/* Returns the share of the steps that have this scale, within a tolerance. A shader that takes
 * fixed steps through a volume would seem to follow any member that hardly changes. So the share is
 * zero unless the member's sizes differ by more than `min_spread` times. */
static double share_with_scale(const step_list *steps, double scale, double tolerance,
                               double min_spread)
{
    double agreeing = 0, min_size = INFINITY, max_size = 0;
    for (size_t i = 0; i < steps->count; i++) {
        if (fabs(steps->scales[i] - scale) > tolerance * scale) continue;
        agreeing++;
        min_size = fmin(min_size, steps->sizes[i]);
        max_size = fmax(max_size, steps->sizes[i]);
    }
    if (agreeing < MIN_STEPS || max_size <= min_spread * min_size) return 0;
    return agreeing / (double)steps->count;
}

static march test_member(const call_record *record, uint32_t site, uint32_t member)
{
    /* Along a ray that leaves the scene, every member grows roughly as the steps do. So a rough
     * match counts only among the steps that approach a surface. */
    step_list steps = {.count = 0}, approaching = {.count = 0};
    int inside_votes = 0;
    for (uint32_t i = 0; i < call_record_pixels(record); i++) {
        pixel_calls pixel = call_record_at(record, 0, i, site);
        add_steps(pixel, member, false, &steps);
        add_steps(pixel, member, true, &approaching);
        if (pixel.count > 0) inside_votes += pixel.calls[0].results[member] < 0 ? 1 : -1;
    }
    march m = {.site = site, .member = member, .starts_inside = inside_votes > 0};
    if (steps.count < MIN_STEPS) return m;
    double sorted[MAX_STEPS];
    memcpy(sorted, steps.scales, steps.count * sizeof *sorted);
    sort_numbers(sorted, steps.count);
    /* A shader that limits its steps may leave the true scale to a minority of them. */
    for (size_t eighth = 1; eighth < 8; eighth++) {
        double scale = sorted[steps.count * eighth / 8];
        if (scale < 0.005 || scale > 20) continue;
        double exact = share_with_scale(&steps, scale, 0.01, 1.3);
        double rough = share_with_scale(&approaching, scale, 0.25, 8);
        /* A rough match is weaker evidence: half of the steps then count as much as a fifth that
         * match exactly. */
        double evidence = fmax(exact, 0.4 * rough);
        if (evidence <= m.evidence) continue;
        m.evidence = evidence;
        m.step_scale = scale;
    }
    return m;
}

/* Whether the three members from `first` on move just as far as the point does, and so are that
 * point, rotated or shifted. One of its coordinates could otherwise be mistaken for the
 * distance. */
static bool is_moved_point(const call_record *record, uint32_t site, uint32_t first)
{
    double rays = 0, alike = 0;
    for (uint32_t i = 0; i < call_record_pixels(record); i++) {
        pixel_calls pixel = call_record_at(record, 0, i, site);
        if (pixel.count < 2) continue;
        const float *a = pixel.calls[0].results + first, *b = pixel.calls[1].results + first;
        double moved = double3_length((double3){b[0] - a[0], b[1] - a[1], b[2] - a[2]});
        double step = step_between(&pixel.calls[0], &pixel.calls[1]);
        rays++;
        alike += fabs(moved - step) < 1e-3 * step && a[1] != b[1] && a[2] != b[2];
    }
    return alike > 0.9 * rays;
}

static march test_site(const call_record *record, const recorded_site *described, uint32_t site)
{
    march best = {.site = site, .evidence = -1};
    for (uint32_t member = 0; member < described->member_count; member++) {
        if (described->members[member].triple[0] && is_moved_point(record, site, member)) {
            member += 2;
            continue;
        }
        if (!described->members[member].is_float) continue;
        march m = test_member(record, site, member);
        if (m.evidence > best.evidence) best = m;
    }
    return best;
}

/* One site, as a candidate for the march. Orders are medians over the pixels. */
typedef struct candidate {
    march march;
    bool has_camera;    /* its rays spread as a camera's do */
    double first_order; /* the place of its first call among all of a pixel's calls */
    double moved_order; /* that of its first call at another point; infinite if there is none */
} candidate;

static candidate test_candidate(const call_record *record, const recording *sites, uint32_t site)
{
    double firsts[MAX_FITTED_RAYS], moved[MAX_FITTED_RAYS];
    size_t count = 0;
    for (uint32_t i = 0; i < fitted_pixel_count(record); i++) {
        pixel_calls pixel = call_record_at(record, 0, i, site);
        uint32_t next = 1;
        while (next < pixel.count && step_between(&pixel.calls[0], &pixel.calls[next]) == 0)
            next++;
        if (next >= pixel.count) continue;
        firsts[count] = pixel.calls[0].order;
        moved[count++] = pixel.calls[next].order;
    }
    candidate c = {.march = test_site(record, &sites->sites[site], site),
                   .first_order = median_of(firsts, count),
                   .moved_order = count > 0 ? median_of(moved, count) : INFINITY};
    c.has_camera = fit_camera(record, 0, &c.march, &(fitted_camera){0});
    return c;
}

/* Whether a candidate is only one part of the scene. A part is called from within the function of
 * the whole, and its result follows the steps less well. */
static bool is_part(const candidate *c, const candidate *all, size_t count)
{
    const double clearly_more = 0.2;
    for (const candidate *whole = all; whole < all + count; whole++)
        if (whole->has_camera && whole->first_order < c->first_order &&
            whole->march.evidence > c->march.evidence + clearly_more)
            return true;
    return false;
}

/* Whether `a` is more likely than `b` to be the camera's march. Shadows and reflections march too,
 * and so may one ray that finds the focus. Among those that fit a camera, the one whose point moves
 * first wins. The order of the first calls would mislead, since a function that traces a whole ray
 * is called before the march within it. */
static bool is_better(const candidate *a, const candidate *b, double min_evidence)
{
    if (a->has_camera != b->has_camera) return a->has_camera;
    bool a_follows = a->march.evidence >= min_evidence;
    if (a_follows != (b->march.evidence >= min_evidence)) return a_follows;
    return a->moved_order < b->moved_order;
}

bool find_march(const call_record *record, const recording *sites, march *found)
{
    /* The sites within helper functions include the parts of the scene. A part that is often the
     * nearest follows many steps, so more evidence is needed there. */
    double min_evidence = sites->search == SITES_BEHIND_HELPERS ? 0.8 : 0.2;
    candidate all[MAX_RECORDED_SITES];
    for (uint32_t site = 0; site < sites->site_count; site++)
        all[site] = test_candidate(record, sites, site);
    const candidate *best = NULL;
    for (const candidate *c = all; c < all + sites->site_count; c++) {
        bool counts = c->march.evidence >= min_evidence || sites->search == SITES_NAMED;
        if (!counts || !isfinite(c->moved_order) || is_part(c, all, sites->site_count)) continue;
        if (!best || is_better(c, best, min_evidence)) best = c;
    }
    if (!best) return false;
    *found = best->march;
    if (found->evidence < min_evidence) found->step_scale = 1;
    return true;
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
    double rounding = rounding_at(ray->origin), min_slope = hit_slope;
    /* A ray that leaves after one call is followed by the pixel's next sample, close beside it. */
    double first_step = step_between(&pixel.calls[0], &pixel.calls[1]);
    if (m->evidence > 0.5 &&
        first_step < 0.02 * m->step_scale * fabsf(pixel.calls[0].results[m->member]))
        return false;
    double3 last = {0}, end = {0};
    for (uint32_t i = 1; i < pixel.count; i++) {
        double3 offset = double3_subtract(call_point(&pixel.calls[i]), ray->origin);
        if (!isfinite(double3_length(offset)) || !continues(last, offset, rounding)) break;
        last = offset;
        double estimate = pixel.calls[i].results[m->member] * (m->starts_inside ? -1.0 : 1.0);
        double slope = fmax(estimate, 0) / double3_length(offset);
        ray->last_slope = slope;
        if (slope < min_slope) ray->nearest = &pixel.calls[i];
        if (slope < min_slope || !ray->nearest) end = offset;
        min_slope = fmin(min_slope, slope);
    }
    ray->reach = double3_length(last);
    ray->direction = double3_unit(end);
    return double3_length(end) > 10 * rounding;
}
