/* Moving the camera. Each step is a fraction of the clearance, which is the distance estimate at
 * the eye. So the eye can dive without end, and never reaches the surface. */
#ifndef FLORET_VIEWER_NAVIGATE_H
#define FLORET_VIEWER_NAVIGATE_H

#include <floret.h>

/* What flying remembers between frames. Starts as {0}. Lengths are in the scene's units. */
typedef struct navigator {
    /* The scene as it was opened, whose camera tells where the object is and how large. It is
     * borrowed. */
    const floret_scene *home;
    double last_clearance;    /* The last clearance that was above zero. */
    double backing_time;      /* For how many seconds backing away has not doubled the clearance. */
    double backing_clearance; /* The clearance at the start of that time. */
    double approach;          /* Clicks of the wheel that are still to be flown. */
    double approached[3];     /* The point that they lead to, in world space. */
} navigator;

/* Shift, or a gamepad's A button, multiplies the speed by this. */
enum { FAST_BOOST = 3 };

typedef struct controls {
    double move[3]; /* Right, up and forward, each from -1 to 1. */
    double look[2]; /* Right and up, each from -1 to 1. */
    double roll;    /* From -1 to 1. */
    double boost;   /* Multiplies the speed. */
} controls;

/* Each of the next five returns whether it changed the camera. Points are in world space. */

/* Follows the controls and the wheel for `seconds`. */
bool fly(navigator *nav, floret_scene *scene, const floret_live_status *status, controls c,
         double seconds);

/* Turns about the target or about the eye. The angles are in radians. */
bool turn_camera(floret_scene *scene, double yaw, double pitch, bool about_target);

/* Slides the camera. The amounts are in heights of the picture, at the target's distance. */
bool pan_camera(floret_scene *scene, const floret_live_status *status, double right, double up);

/* These turn the camera to a point, and focus on one. They ignore a point that is not finite, as
 * when the pointer is over the sky. */
bool centre_on(floret_scene *scene, const double point[3]);
bool focus_on(floret_scene *scene, const double point[3]);

/* Adds clicks of the wheel towards `point`, or towards the target if that is not finite. */
void start_approach(navigator *nav, const floret_scene *scene, const double point[3],
                    double clicks);

/* Copies the eye, the target, the up vector and the roll. */
void copy_camera(floret_scene *to, const floret_scene *from);

#endif
