/* A scene's first frame waits for several shaders in turn, since what one finds decides how the
 * next is compiled. A driver compiles each on one core, for up to seconds. With cores to spare,
 * these functions compile every shader that may come next beside the present one. They only fill
 * the pool of pipelines, and cannot fail. */
#ifndef FLORET_RENDER_COMPILE_AHEAD_H
#define FLORET_RENDER_COMPILE_AHEAD_H

#include "field/probe.h"

/* Compiles what camera.find_target runs, in floats and in doubles. */
void compile_ahead_for_target(pass_runner *runner, field_view view);

/* Compiles the survey of `view`, and the frame for each thing that the survey may find. `settings`
 * must have their defaults and their precision resolved. */
void compile_ahead_for_survey(floret_renderer *renderer, const field_view *view,
                              const floret_settings *settings, const floret_job *job);

#endif
