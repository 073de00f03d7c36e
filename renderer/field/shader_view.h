/* Giving a scene the view that a shader's own march has. */
#ifndef FLORET_FIELD_SHADER_VIEW_H
#define FLORET_FIELD_SHADER_VIEW_H

#include "field/camera_fit.h"

/* Sets the camera, the reach of rays, which way is up and the sun. `record` is the one that `fit`
 * came from. A key other than the camera's place is left alone if the user has changed it. */
void take_shader_view(floret_scene *scene, const call_record *record, const march *m,
                      const fitted_camera *fit);

/* Sets a key that takes one number, unless the user has changed it. */
void suggest_number(floret_scene *scene, key_id key, double number);

/* Returns the vertical field of view in degrees, for a camera whose target is this far off. */
double fitted_fov(const fitted_camera *fit, double target_distance);

/* Returns `axis` if the camera is level about it, and otherwise the camera's own up. */
double3 fitted_up(const fitted_camera *fit, double3 axis);

#endif
