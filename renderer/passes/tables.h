/* Packs a scene's materials, gradients, lights and objects into the shaders' tables; see
 * shaders/core/interface/tables.glsl. */
#ifndef FLORET_PASSES_TABLES_H
#define FLORET_PASSES_TABLES_H

#include "passes/workspace.h"

resource tables_resource(void);

/* Fills in a zeroed struct for one material, and stores its gradient. Material 0 is the default. */
void material_pack(const floret_scene *scene, size_t material, struct fl_material_uniforms *out,
                   floret_stops *gradient);

/* Returns a hash of all that goes into the tables and not into the uniform block. */
cache_key tables_key(const floret_scene *scene);

/* Records an upload of the parts that the list's passes read, if they read any. */
void record_tables(gpu_commands *commands, workspace *space, const pass_list *list,
                   const floret_scene *scene);

#endif
