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

/* Adds the edits that do this. The text must end with floret_run_main_image and floret_distance,
 * and may have floret_tint. floret_distance calls one of the shader's functions, and mainImage's
 * call `number` of that function is the march. Within floret_distance and floret_tint, the names of
 * that function's other parameters then hold the arguments of that call. */
bool set_up_distance(const call_graph *graph, int number, edits *changes, floret_error *err);

#endif
