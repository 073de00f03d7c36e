#include "subgroup_shape.h"

#include "queries.h"

#include <stdlib.h>

typedef struct lane_pixel {
    float subgroup;
    uint32_t x, y;
} lane_pixel;

static int by_subgroup(const void *a, const void *b)
{
    float first = ((const lane_pixel *)a)->subgroup, second = ((const lane_pixel *)b)->subgroup;
    return (first > second) - (first < second);
}

/* Returns the size of the box round the subgroup that starts at *next, and moves past it. */
static floret_extent next_box(const lane_pixel **next, const lane_pixel *end)
{
    lane_pixel min = **next, max = min;
    for (const lane_pixel *p = *next; p < end && p->subgroup == min.subgroup; *next = ++p) {
        if (p->x < min.x) min.x = p->x;
        if (p->y < min.y) min.y = p->y;
        if (p->x > max.x) max.x = p->x;
        if (p->y > max.y) max.y = p->y;
    }
    return (floret_extent){max.x - min.x + 1, max.y - min.y + 1};
}

/* Each pixel votes for the size of its subgroup's bounding box. Returns the size with the most
 * votes, or zeros if none has over a third. `votes` is a table of zeros with an entry for each size
 * that a box can have. */
static floret_extent count_votes(const lane_pixel *pixels, size_t count, uint32_t width,
                                 size_t *votes)
{
    floret_extent winner = {0};
    size_t votes_to_beat = count / 3;
    for (const lane_pixel *next = pixels; next < pixels + count;) {
        const lane_pixel *first = next;
        floret_extent box = next_box(&next, pixels + count);
        size_t *for_box = &votes[(size_t)(box.height - 1) * width + box.width - 1];
        *for_box += (size_t)(next - first);
        if (*for_box <= votes_to_beat) continue;
        votes_to_beat = *for_box;
        winner = box;
    }
    return winner;
}

floret_extent find_subgroup_shape(const floret_image *lanes)
{
    floret_extent shape = {0};
    if (!lanes) return shape;
    size_t count = (size_t)lanes->width * lanes->height;
    lane_pixel *pixels = calloc(count, sizeof *pixels);
    size_t *votes = calloc(count, sizeof *votes);
    if (pixels && votes) {
        for (uint32_t y = 0; y < lanes->height; y++)
            for (uint32_t x = 0; x < lanes->width; x++)
                pixels[(size_t)y * lanes->width + x] =
                    (lane_pixel){.subgroup = *float_pixel(lanes, x, y), .x = x, .y = y};
        qsort(pixels, count, sizeof *pixels, by_subgroup);
        shape = count_votes(pixels, count, lanes->width, votes);
    }
    free(pixels);
    free(votes);
    return shape;
}
