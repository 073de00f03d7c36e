#include "scene/curve.h"

#include "scene/scene.h"

track_place track_find(const key_track *track, double time, bool loops)
{
    const track_point *first = track->items, *point = first;
    const track_point *last = first + track->count - 1;
    for (const track_point *upper = last; point < upper;) {
        const track_point *middle = point + (upper - point + 1) / 2;
        if (middle->time <= time)
            point = middle;
        else
            upper = middle - 1;
    }
    track_place place = {.point = point};
    if (point == last || time <= point->time || point->ease == FLORET_EASE_STEP) return place;
    place.along = (time - point->time) / segment_seconds(point);
    if (point->ease == FLORET_EASE_LINEAR) return place;
    if (point > first || loops) place.before = point > first ? point - 1 : last - 1;
    if (point + 1 < last || loops) place.after = point + 1 < last ? point + 1 : first;
    if (place.before && place.before->ease == FLORET_EASE_STEP) place.before = NULL;
    if (place.after && place.after->ease == FLORET_EASE_STEP) place.after = NULL;
    place.starts_at_rest = point->ease == FLORET_EASE_GENTLE;
    place.ends_at_rest = point[1].ease == FLORET_EASE_GENTLE;
    if (place.starts_at_rest) place.before = NULL;
    if (place.ends_at_rest) place.after = NULL;
    return place;
}

static double slope_of(const track_point *segment, uint32_t component)
{
    if (!segment) return 0;
    return (segment[1].numbers[component] - segment[0].numbers[component]) /
           segment_seconds(segment);
}

void curve_value(const floret_scene *scene, int index, double time, double numbers[4])
{
    const key_track *track = animation_track(scene->animation, index);
    if (!track) {
        memmove(numbers, scene->values[index].numbers, sizeof(double[4]));
        return;
    }
    const floret_key *key = scene_key_at(scene, index);
    track_place at = track_find(track, time, scene_number(scene, KEY_LOOP) != 0);
    memcpy(numbers, at.point->numbers, sizeof(double[4]));
    if (at.along == 0 || key->type == FLORET_TYPE_BOOL || key->type == FLORET_TYPE_CHOICE) return;
    for (uint32_t i = 0; i < key->components; i++) {
        double slope = slope_of(at.point, i), change = slope * at.along;
        if (at.point->ease != FLORET_EASE_LINEAR)
            change += hermite_bulge(at.along, monotone_slope(slope_of(at.before, i), slope) - slope,
                                    monotone_slope(slope, slope_of(at.after, i)) - slope);
        numbers[i] =
            fmin(fmax(numbers[i] + change * segment_seconds(at.point), key->least), key->most);
        if (key->type == FLORET_TYPE_INTEGER) numbers[i] = round(numbers[i]);
    }
}

double animation_wrap_time(const floret_scene *scene, double time)
{
    double period = floret_scene_duration(scene);
    if (scene_number(scene, KEY_LOOP) == 0 || period <= 0) return time;
    return time - period * floor(time / period);
}

void animation_seek(floret_scene *scene, double time)
{
    scene->values[KEY_TIME].numbers[0] = time;
    scene->values[KEY_PAUSED].numbers[0] = false;
    if (!scene->animation) return;
    time = animation_wrap_time(scene, time);
    for (int index = 0; index < scene_key_count(scene); index++)
        if (scene_follows_track(scene, index))
            curve_value(scene, index, time, scene->values[index].numbers);
    if (scene->animation->camera.count) flight_seek(scene, time);
}
