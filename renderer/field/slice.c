#include "field/slice.h"

#include "field/probe.h"
#include "image/image.h"
#include "scene/camera.h"

#include <stdlib.h>

enum { TAPS = 4, ROWS_AT_ONCE = 16, MAX_SLICE_SIDE = 16384 };

typedef struct slice {
    camera view;
    floret_extent full_size;
    floret_rect region; /* the part that the three images hold */
    double pixel;       /* a pixel's width on the plane, in the scene's units */
    floret_image *estimates, *slopes, *inside;
} slice;

/* Stores four offsets from the eye for each pixel: its own point, and the points half a pixel to
 * the right, above and behind. */
static void fill_points(const slice *s, uint32_t top, size_t pixels, float (*points)[3])
{
    const double3 tap_offsets[TAPS] = {{0, 0, 0}, s->view.right, s->view.up, s->view.forward};
    floret_extent size = s->full_size;
    for (size_t i = 0; i < pixels * TAPS; i++) {
        size_t column = s->region.x + i / TAPS % s->region.width;
        size_t row = s->region.y + top + i / TAPS / s->region.width;
        double3 p =
            double3_add(double3_scale(s->view.right, (double)column + 0.5 - size.width / 2.0),
                        double3_scale(s->view.up, size.height / 2.0 - (double)row - 0.5));
        p = double3_add(
            double3_scale(double3_add(p, double3_scale(tap_offsets[i % TAPS], 0.5)), s->pixel),
            double3_scale(s->view.forward, s->view.target_distance));
        double3_store_floats(points[i], p);
    }
}

static bool measure(pass_runner *runner, const floret_scene *scene, slice *s, floret_error *err)
{
    floret_extent size = image_size(s->slopes);
    size_t max_points = (size_t)size.width * ROWS_AT_ONCE * TAPS;
    float(*points)[3] = allocate(max_points, sizeof *points, err);
    float *distances = allocate(max_points, sizeof *distances, err);
    bool ok = points && distances;
    for (uint32_t top = 0; ok && top < size.height; top += ROWS_AT_ONCE) {
        size_t pixels = (size_t)size.width * MIN(ROWS_AT_ONCE, size.height - top);
        fill_points(s, top, pixels, points);
        ok =
            field_evaluate(runner, scene, (const float(*)[3])points, pixels * TAPS, distances, err);
        float *estimates = image_row(s->estimates, top), *slopes = image_row(s->slopes, top);
        float *inside = image_row(s->inside, top);
        for (size_t i = 0; i < pixels; i++) {
            const float *taps = distances + i * TAPS;
            double3 rise = {taps[1] - taps[0], taps[2] - taps[0], taps[3] - taps[0]};
            estimates[i] = (float)(taps[0] / s->pixel);
            slopes[i] = (float)(double3_length(rise) / (0.5 * s->pixel));
            inside[i] = estimates[i] > 0.25 ? 0 : 1;
        }
    }
    free(points);
    free(distances);
    return ok;
}

/* Darkens the pixels that lie within one pixel of a contour. Dividing by the slope gives all lines
 * the same width. */
static void draw_contours(const slice *s, floret_image *picture)
{
    double spacing = s->full_size.height / 16.0;
    for (uint32_t y = 0; y < s->slopes->height; y++) {
        const float *estimates = image_row(s->estimates, y), *slopes = image_row(s->slopes, y);
        uint8_t *row = image_row(picture, y);
        for (size_t i = 0; i < 3 * (size_t)s->slopes->width; i++) {
            double pixels_off =
                fabs(remainder(estimates[i / 3], spacing)) / fmax(slopes[i / 3], 1e-9);
            row[i] = (uint8_t)(row[i] * (0.55 + 0.45 * fmin(pixels_off, 1)));
        }
    }
}

floret_image *field_slice(pass_runner *runner, const floret_scene *scene, floret_extent size,
                          floret_rect region, floret_error *err)
{
    if (!floret_scene_check(scene, err)) return NULL;
    floret_extent part = {region.width, region.height};
    if (!part.width || !part.height || MAX(part.width, part.height) > MAX_SLICE_SIDE) {
        error_set(err, FLORET_BAD_INPUT, "a slice takes 1 to %d pixels a side", MAX_SLICE_SIDE);
        return NULL;
    }
    slice s = {.view = camera_of(scene),
               .full_size = size,
               .region = region,
               .estimates = image_create(part, 1, true, err),
               .slopes = image_create(part, 1, true, err),
               .inside = image_create(part, 1, true, err)};
    s.pixel = 2 * s.view.tan_half_fov * s.view.target_distance / size.height;
    floret_image *picture = NULL;
    if (s.estimates && s.slopes && s.inside && measure(runner, scene, &s, err))
        picture = floret_heatmap(
            &FLORET_HEATMAP_DESC(.values = s.slopes, .marks = s.inside, .max = 2,
                                 .legend = "Gradient: over 1 overshoots", .marks_legend = "inside",
                                 .region = region, .full_size = size),
            err);
    if (picture) draw_contours(&s, picture);
    floret_image_destroy(&s.estimates);
    floret_image_destroy(&s.slopes);
    floret_image_destroy(&s.inside);
    return picture;
}
