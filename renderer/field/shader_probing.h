/* Finding what a Shadertoy shader marches through, and from where, by running it. */
#ifndef FLORET_FIELD_SHADER_PROBING_H
#define FLORET_FIELD_SHADER_PROBING_H

#include "passes/runner.h"

/* Whether the scene's formula is such a shader, and its distance or its camera is still unknown. */
bool shader_needs_probing(const floret_scene *scene);

/* Gives the scene the shader's distance, colours and camera, or has it run as written, and says in
 * one warning what was guessed. A camera that was placed stays. If none is found, the scene still
 * needs framing. This waits for the GPU, and needs it idle. */
bool probe_shader(pass_runner *runner, floret_scene *scene, floret_error *err);

#endif
