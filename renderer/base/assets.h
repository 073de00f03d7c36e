/* The shaders and scenes, which cmake/embed.cmake builds into the library. */
#ifndef FLORET_BASE_ASSETS_H
#define FLORET_BASE_ASSETS_H

typedef struct asset {
    const char *path; /* from the project's root, as "shaders/lib/march.glsl" */
    const char *text;
} asset;

/* Each list ends in NULL. */
extern const asset assets[];
extern const char *const builtin_scene_names[];
extern const char *const builtin_formula_names[];
extern const char *const builtin_step_names[];

/* Changes whenever a shader does. */
extern const char shader_fingerprint[];

/* The text of the file at the three parts joined, or NULL. */
const char *asset_find(const char *folder, const char *name, const char *ending);

#endif
