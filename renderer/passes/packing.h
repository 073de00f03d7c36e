/* From a scene's doubles to the floats that the shaders take. */
#ifndef FLORET_PASSES_PACKING_H
#define FLORET_PASSES_PACKING_H

#include "base/colour.h"
#include "scene/scene.h"
#include "schema/interface.h"

/* Scenes give colours in sRGB, and shaders take them linear. */
static inline void put_colour(float3 out, const double *srgb, double strength)
{
    for (int i = 0; i < 3; i++)
        out[i] = (float)(srgb_decode(srgb[i]) * strength);
}

static inline float key_float(const floret_scene *scene, key_id key)
{
    return (float)scene_number(scene, key);
}

static inline int32_t key_int(const floret_scene *scene, key_id key)
{
    return (int32_t)scene_number(scene, key);
}

/* Returns the point in both precisions: rounded to floats, and as the bits of its doubles. */
static inline struct fl_packed_point pack_point(double3 point)
{
    struct fl_packed_point packed = {0};
    memcpy(packed.exact_xy, (double[]){point.x, point.y}, sizeof packed.exact_xy);
    memcpy(packed.exact_z, &point.z, sizeof point.z);
    double3_store_floats(packed.rounded, point);
    return packed;
}

#endif
