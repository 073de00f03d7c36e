/* Warnings that name the cause of a blank or wrong picture. */
#ifndef FLORET_RENDER_DIAGNOSIS_H
#define FLORET_RENDER_DIAGNOSIS_H

#include "base/error.h"
#include "scene/scene.h"
#include "schema/interface.h"

/* What the distance field is like where the camera stands. */
typedef struct eye_probe {
    double clearance; /* the estimate at the eye, in the scene's units */
    bool is_inside;   /* of the solid */
} eye_probe;

/* Warns of keys that can have no effect, and of a scene without light. It needs no device. */
void diagnose_scene(const warning_sink *warnings, const floret_scene *scene);

/* Warns of the faults that the counters of a finished render show. */
void diagnose_render(const warning_sink *warnings, const struct fl_uniforms *uniforms,
                     eye_probe eye, const floret_result *result,
                     const struct fl_render_counters *counters);

/* For a shader that runs as written, these replace diagnose_scene and diagnose_render. */
void diagnose_as_written(const warning_sink *warnings, const floret_scene *scene,
                         const floret_settings *settings);
void diagnose_shader_picture(const warning_sink *warnings, const formula *shader,
                             const struct fl_uniforms *uniforms, const floret_result *result,
                             const struct fl_render_counters *counters);

#endif
