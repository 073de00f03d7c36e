/* Where a time falls on a track, and the curves that run through its points. */
#ifndef FLORET_SCENE_CURVE_H
#define FLORET_SCENE_CURVE_H

#include "scene/animation.h"

/* Each segment runs from a point to the next one in the track. */
typedef struct track_place {
    const track_point *point;          /* at or before the time, or else the first */
    double along;                      /* from 0 to 1; zero where the value is the point's own */
    const track_point *before, *after; /* the segments that join this one smoothly, or NULL */
} track_place;

track_place track_find(const key_track *track, double time, bool loops);

static inline double segment_seconds(const track_point *from)
{
    return from[1].time - from[0].time;
}

/* What a cubic adds to a straight line, if its slopes at the two ends are greater by these. */
static inline double hermite_bulge(double along, double at_start, double at_end)
{
    return along * (1 - along) * ((1 - along) * at_start - along * at_end);
}

/* The slope at a joint that overshoots on neither side (Fritsch and Butland 1984). */
static inline double monotone_slope(double a, double b)
{
    return a * b > 0 ? 2 * a * b / (a + b) : 0;
}

/* The value of the key at `index`: on its track, or else the scene's own. */
void curve_value(const floret_scene *scene, int index, double time, double numbers[4]);

/* The time on the tracks that a time in the film shows. They differ in a loop's later rounds. */
double animation_wrap_time(const floret_scene *scene, double time);

/* Sets the eye, the target and up together. */
void flight_seek(floret_scene *scene, double time);

#endif
