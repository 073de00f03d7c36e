/* Turning the motion of a shader's camera into keyframes. */
#ifndef FLORET_FIELD_SHADER_FLIGHT_H
#define FLORET_FIELD_SHADER_FLIGHT_H

#include "field/march_search.h"

typedef struct time_span {
    double start, end; /* in seconds */
} time_span;

/* Probes the camera at each frame of the scene's film, or of half a minute if it has no duration,
 * and adds as few keyframes as follow it closely. `recorder` is the scene with the formula that
 * records the march. *followed is that span, or empty if the camera stands still. */
bool follow_shader_camera(pass_runner *runner, floret_scene *scene, const floret_scene *recorder,
                          const march *m, time_span *followed, floret_error *err);

#endif
