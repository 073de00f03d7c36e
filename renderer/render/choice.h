/* What suits a frame: its precision, and the shortcuts that its estimator can bear. Both come from
 * the scene and the full image alone, so every part of a picture gets the same. */
#ifndef FLORET_RENDER_CHOICE_H
#define FLORET_RENDER_CHOICE_H

#include "render/diagnosis.h"
#include "render/program.h"

/* Shares of a coarse grid of rays. */
typedef struct survey {
    cache_key key; /* of what was surveyed */
    double overshot;
    double cure; /* a step scale at which hardly any do, or zero */
    double lost_to_cones, lost_to_relaxation;
} survey;

/* Marches the grid in several ways, unless the renderer's last survey was of the same frame. */
bool survey_frame(floret_renderer *renderer, const floret_scene *scene,
                  const struct fl_uniforms *frame, bool in_doubles, floret_error *err);

/* The tenfold approaches to the surface that are left before the picture decays; negative once it
 * does. `clearance` is the estimate at the eye. */
double precision_left(const floret_scene *scene, const struct fl_uniforms *frame, double clearance,
                      bool in_doubles);

/* Makes the plan for a scene, and warns of what will spoil its picture. The GPU must be idle. */
bool choose_plan(floret_renderer *renderer, const floret_scene *scene, const floret_settings *asked,
                 plan *result, eye_probe *eye, floret_error *err);

#endif
