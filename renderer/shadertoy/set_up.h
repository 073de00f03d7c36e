/* Giving a shader's distance function what mainImage prepares for it.
 *
 * mainImage may set globals that the function reads, and pass it more than a point. So each thread
 * first runs mainImage for the picture's centre, as far as the march's first call. That leaves the
 * globals as they are then, keeps the call's arguments, and follows the time by itself. GLSL has no
 * way to leave several functions at once, so each function on the way there checks a flag. */
#ifndef FLORET_SHADERTOY_SET_UP_H
#define FLORET_SHADERTOY_SET_UP_H

#include "glsl/edits.h"
#include "shadertoy/call_graph.h"

/* The appendix defines floret_run_main_image and floret_distance, and may define floret_tint. The
 * march is call `number` of the function that floret_distance calls first. In those last two
 * functions, the names of that one's other parameters come to mean what the march passes. */
bool set_up_distance(const call_graph *graph, int number, edits *changes, floret_error *err);

#endif
