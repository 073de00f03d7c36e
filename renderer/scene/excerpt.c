#include "scene/excerpt.h"

#include "scene/curve.h"

#include <stdlib.h>

/* No reading of the exposure meter lies further than this from the frame's time. */
static const double meter_reach_seconds = 1.5;

/* Indices into the animation's keyframes, in any order and with repeats. */
typedef ARRAY_OF(uint32_t) keyframe_indices;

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

/* The points of the segments from `start` to `end`, and one more on each side for the tangents. */
static point_range points_bearing_on(const key_track *track, double start, double end)
{
    const track_point *points = track->items;
    size_t first = (size_t)(track_find(track, start, false).point - points);
    size_t last = (size_t)(track_find(track, end, false).point - points);
    return (point_range){.first = first > 0 ? first - 1 : 0,
                         .last = MIN(last + 2, track->count - 1)};
}

static void keep_track(const key_track *track, double start, double end, keyframe_indices *kept)
{
    if (!track) return;
    point_range range = points_bearing_on(track, start, end);
    for (size_t i = range.first; i <= range.last; i++)
        ARRAY_PUSH(kept, track->items[i].keyframe);
}

/* The camera flies between its poses at the times when the eye, the target or up is keyed. Each
 * pose needs all three, so their tracks are read over a longer time than the frame's. */
static void keep_flight(const animation *a, double start, double end, keyframe_indices *kept)
{
    if (!a->camera.count) return;
    const track_point *points = a->camera.items;
    point_range range = points_bearing_on(&a->camera, start, end);
    for (int key = KEY_CAMERA_EYE; key <= KEY_CAMERA_UP; key++)
        keep_track(animation_track(a, key), points[range.first].time, points[range.last].time,
                   kept);
}

static void keep_span(const floret_scene *scene, double start, double end, keyframe_indices *kept)
{
    for (int index = 0; index < scene_key_count(scene); index++)
        keep_track(animation_track(scene->animation, index), start, end, kept);
    keep_flight(scene->animation, start, end, kept);
}

/* Keeps the keyframes that the frame reads. In a loop, the frame's reach may wrap round the end. */
static void keep_frame(const floret_scene *scene, keyframe_indices *kept)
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
    keyframe_indices kept = {0};
    keep_frame(scene, &kept);
    if (scene_number(scene, KEY_LOOP) != 0) {
        /* A loop takes the tangents at each end of a track from its other end. */
        keep_span(scene, -INFINITY, -INFINITY, &kept);
        keep_span(scene, INFINITY, INFINITY, &kept);
    }
    uint32_t last = (uint32_t)json_array_size(all) - 1; /* it gives the film its length */
    ARRAY_PUSH(&kept, last);

    json_t *excerpt = json_array();
    ARRAY_SORT(&kept, lower_first);
    const uint32_t *indices = kept.items;
    bool ok = !kept.failed;
    for (size_t i = 0; ok && i < kept.count; i++)
        if (i == 0 || indices[i] != indices[i - 1])
            ok = json_array_append(excerpt, json_array_get(all, indices[i])) == 0;
    ARRAY_FREE(&kept);
    if (ok) return excerpt;
    json_decref(excerpt);
    error_set(err, FLORET_FAILED, "out of memory");
    return NULL;
}
