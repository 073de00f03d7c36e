#include "scene/excerpt.h"

#include "scene/curve.h"

#include <stdlib.h>

/* No reading of the exposure meter lies further than this from the frame's time. */
static const double meter_reach_seconds = 1.5;

/* Points `first` to `last` of a track, both included. */
typedef struct point_range {
    size_t first, last;
} point_range;

double frame_reach_seconds(const floret_scene *scene)
{
    /* The shutter is open for as long before the frame's time as after it. */
    double shutter = scene_number(scene, KEY_SHUTTER) / scene_number(scene, KEY_FPS) / 2;
    return fmax(shutter, scene_number(scene, KEY_AUTO_EXPOSURE) != 0 ? meter_reach_seconds : 0);
}

/* The points of the stretches from `start` to `end`, and one more on each side for the tangents. */
static point_range points_bearing_on(const text *track, double start, double end)
{
    const track_point *points = LIST_ITEMS(track, track_point);
    size_t first = (size_t)(track_find(track, start, false).point - points);
    size_t last = (size_t)(track_find(track, end, false).point - points);
    return (point_range){.first = first > 0 ? first - 1 : 0,
                         .last = MIN(last + 2, LIST_COUNT(track, track_point) - 1)};
}

static void keep_track(const text *track, double start, double end, text *kept)
{
    if (!track) return;
    point_range range = points_bearing_on(track, start, end);
    for (size_t i = range.first; i <= range.last; i++)
        LIST_PUSH(kept, LIST_ITEMS(track, track_point)[i].keyframe);
}

/* The camera flies between its poses at the times when the eye, the target or up is keyed. Each
 * pose needs all three, so their tracks are read over a longer time than the frame's. */
static void keep_flight(const animation *a, double start, double end, text *kept)
{
    if (!a->camera.length) return;
    const track_point *points = LIST_ITEMS(&a->camera, track_point);
    point_range range = points_bearing_on(&a->camera, start, end);
    for (int key = KEY_CAMERA_EYE; key <= KEY_CAMERA_UP; key++)
        keep_track(animation_track(a, key), points[range.first].time, points[range.last].time,
                   kept);
}

static void keep_span(const floret_scene *scene, double start, double end, text *kept)
{
    for (int index = 0; index < scene_key_count(scene); index++)
        keep_track(animation_track(scene->animation, index), start, end, kept);
    keep_flight(scene->animation, start, end, kept);
}

/* Keeps what the frame reads. In a loop, its reach may wrap round the end. */
static void keep_frame(const floret_scene *scene, text *kept)
{
    double time = scene_number(scene, KEY_TIME), reach = frame_reach_seconds(scene);
    double start = animation_wrap_time(scene, time - reach);
    double end = animation_wrap_time(scene, time + reach);
    bool loops = scene_number(scene, KEY_LOOP) != 0;
    if (loops && 2 * reach >= floret_scene_duration(scene)) {
        keep_span(scene, -INFINITY, INFINITY, kept);
    } else if (start > end) {
        keep_span(scene, start, floret_scene_duration(scene), kept);
        keep_span(scene, 0, end, kept);
    } else {
        keep_span(scene, start, end, kept);
    }
}

static int lower_first(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

json_t *excerpt_keyframes(const floret_scene *scene, floret_error *err)
{
    const json_t *all = scene->animation->keyframes;
    text kept = {0}; /* of uint32_t: indices into `all`, in any order and with repeats */
    keep_frame(scene, &kept);
    if (scene_number(scene, KEY_LOOP) != 0) {
        /* A loop takes the tangents at each end of a track from its other end. */
        keep_span(scene, -INFINITY, -INFINITY, &kept);
        keep_span(scene, INFINITY, INFINITY, &kept);
    }
    uint32_t last = (uint32_t)json_array_size(all) - 1; /* it gives the film its length */
    LIST_PUSH(&kept, last);

    json_t *excerpt = json_array();
    uint32_t *indices = LIST_ITEMS(&kept, uint32_t);
    size_t count = LIST_COUNT(&kept, uint32_t);
    bool ok = !kept.failed;
    if (ok) qsort(indices, count, sizeof *indices, lower_first);
    for (size_t i = 0; ok && i < count; i++)
        if (i == 0 || indices[i] != indices[i - 1])
            ok = json_array_append(excerpt, json_array_get(all, indices[i])) == 0;
    text_free(&kept);
    if (ok) return excerpt;
    json_decref(excerpt);
    error_set(err, FLORET_FAILED, "out of memory");
    return NULL;
}
