/* Settings, checked against a device and with every default chosen. */
#ifndef FLORET_RENDER_PLAN_H
#define FLORET_RENDER_PLAN_H

#include "gpu/instance.h"
#include "scene/scene.h"

typedef struct plan {
    floret_settings settings;
    bool draws;        /* a fragment path, which has no layout */
    bool reads_bounds; /* pixels start from what the cone pass wrote */
    bool shares_shadows;
    bool has_cone_pass;
    bool has_ballots;
    aa_mode aa;            /* never AA_AUTO */
    uint32_t first_look;   /* samples that every pixel gets in `adaptive`; else zero */
    floret_extent threads; /* of a workgroup of the trace pass */
    floret_extent cones;   /* that an `lds` group may need; else zero */
} plan;

/* `asked` may be NULL. `tuned` holds what `floret tune` chose, or zeros. */
bool plan_make(const gpu_adapter *adapter, const floret_settings *asked,
               const floret_settings *tuned, plan *result, floret_error *err);

/* Settles what depends on the scene. Returns false, and accumulates, if the path cannot do the kind
 * of anti-aliasing that the scene asks for. */
bool plan_suit_scene(plan *p, const floret_scene *scene);

/* The most blocks that `side` pixels can touch when they start at a multiple of `side`. */
uint32_t blocks_touched(uint32_t side);

#endif
