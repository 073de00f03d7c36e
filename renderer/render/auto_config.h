/* What `auto` decides for a frame: its precision, and the shortcuts that its estimator can bear.
 * Both come from the scene and the full image alone, so every part of a picture gets the same.
 * Files and the live view share these rules. */
#ifndef FLORET_RENDER_AUTO_CONFIG_H
#define FLORET_RENDER_AUTO_CONFIG_H

#include "field/survey.h"
#include "render/diagnosis.h"

/* Makes the config for a scene, and warns of what will spoil its picture. `eye` gets what was found
 * at the camera. `job` is what will be rendered, so that its shaders can be compiled early, or
 * NULL. This waits for the GPU, and needs it idle. */
bool auto_config(floret_renderer *renderer, const floret_scene *scene, const floret_settings *asked,
                 const floret_job *job, render_config *config, eye_probe *eye, floret_error *err);

/* Whether the estimator may overshoot. The built-in formulas are tested not to. */
bool needs_survey(const floret_scene *scene);

/* Whether these settings, with defaults resolved, leave the shortcuts to `auto`. */
bool leaves_shortcuts_open(const floret_settings *settings);

/* Does what config_from_settings does, but keeps `auto` from using what the survey has found
 * unsafe: cones and shortcuts that lose the surface, and the persistent path if the formula keeps
 * state. `settings` must have their defaults resolved. */
bool config_from_survey(const gpu_info *gpu, floret_settings settings, const floret_settings *tuned,
                        const survey *found, render_config *config, floret_error *err);

#endif
