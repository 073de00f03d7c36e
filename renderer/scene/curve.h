/* Where a time falls on a track, and the curves that run through its points. */
#ifndef FLORET_SCENE_CURVE_H
#define FLORET_SCENE_CURVE_H

#include "scene/animation.h"

/* Where a time falls on a track. A segment runs from one point to the next, and is named by its
 * first point. */
typedef struct track_place {
    const track_point *point;          /* at or before the time, or else the first */
    double along;                      /* from 0 to 1; zero where the value is the point's own */
    const track_point *before, *after; /* the segments that join this one smoothly, or NULL */
    bool starts_at_rest, ends_at_rest; /* that end is a gentle keyframe */
} track_place;

/* Finds a time, in seconds, on a track that is not empty. If the track loops, its last segment
 * joins its first. */
track_place track_find(const key_track *track, double time, bool loops);

static inline double segment_seconds(const track_point *from)
{
    return from[1].time - from[0].time;
}

/* Returns how far a cubic Hermite curve lies above its chord at `along`, from 0 to 1. `at_start`
 * and `at_end` say by how much its slopes at the two ends exceed the chord's. */
static inline double hermite_bulge(double along, double at_start, double at_end)
{
    return along * (1 - along) * ((1 - along) * at_start - along * at_end);
}

/* Returns a slope for the joint of two segments with slopes `a` and `b`, with which the curve
 * overshoots on neither side: their harmonic mean (Fritsch and Butland 1984). */
static inline double monotone_slope(double a, double b)
{
    return a * b > 0 ? 2 * a * b / (a + b) : 0;
}

/* Stores the value of the key at `index` at a time on its track. A key without a track gives its
 * present value. */
void curve_value(const floret_scene *scene, int index, double time, double numbers[4]);

/* Returns the time on the tracks for a time in the film. The two differ once a looping film has
 * started again. */
double animation_wrap_time(const floret_scene *scene, double time);

/* Sets the camera's eye, target and up for a time on the tracks. They are interpolated together, as
 * one pose; flight.c says how. */
void flight_seek(floret_scene *scene, double time);

#endif
