/* Packs a scene's list of lights, and sorts a long one into clusters; see
 * shaders/shading/listed_lights.glsl. */
#ifndef FLORET_PASSES_LIGHTS_H
#define FLORET_PASSES_LIGHTS_H

#include "scene/scene.h"
#include "schema/interface.h"

/* Up to this many lights, a shader is faster if it considers each light than if it goes through
 * clusters. */
enum { MAX_UNCLUSTERED_LIGHTS = 16 };

typedef struct light_table {
    struct fl_listed_light lights[FL_MAX_LIGHTS];
    struct fl_light_cluster clusters[FL_MAX_LIGHT_CLUSTERS];
    size_t count;
    int32_t cluster_count; /* zero for a short list */
} light_table;

/* Fills in the table, with the suns last. Positions are relative to the eye. */
void lights_pack(const floret_scene *scene, light_table *table);

#endif
