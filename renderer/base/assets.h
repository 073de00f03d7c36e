/* The shaders and scenes, which cmake/embed.cmake builds into the library. */
#ifndef FLORET_BASE_ASSETS_H
#define FLORET_BASE_ASSETS_H

typedef struct asset {
    const char *path; /* from the project's root, as "shaders/trace/march.glsl" */
    const char *text;
} asset;

/* The first list ends in an asset whose path is NULL, and each list of names ends in NULL. */
extern const asset assets[];
extern const char *const builtin_scene_names[];
extern const char *const builtin_formula_names[];
extern const char *const builtin_step_names[];

/* A hash of the tracer's shaders. It is part of each cache key, so that editing a shader makes the
 * cache miss. Formulas and steps are left out, because their text enters the key as a user's
 * does. */
extern const char shader_fingerprint[];

/* Returns the static text of the asset whose path is the three parts joined, or NULL. */
const char *asset_find(const char *folder, const char *name, const char *ending);

#endif
