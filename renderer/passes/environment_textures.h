/* A scene's environment on the GPU: two textures, and the table for importance sampling. */
#ifndef FLORET_PASSES_ENVIRONMENT_TEXTURES_H
#define FLORET_PASSES_ENVIRONMENT_TEXTURES_H

#include "passes/workspace.h"

/* Adds the bindings of shaders/passes/resources/environment.glsl. */
void pass_bind_environment(pass *p);

/* Puts an environment, which may be NULL, in the workspace, unless it is there already. This
 * submits and waits, and nothing that uses the earlier environment may be in flight. */
bool upload_environment(workspace *space, gpu_commands *commands, environment *sky,
                        floret_error *err);

#endif
