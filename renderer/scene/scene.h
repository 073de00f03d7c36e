/* A scene is a formula or several, and a value for every key, with the keyframes that move those
 * values. */
#ifndef FLORET_SCENE_SCENE_H
#define FLORET_SCENE_SCENE_H

#include "base/vector.h"
#include "formula/formula.h"
#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/importer.h"
#include "scene/lists.h"
#include "schema/keys.h"

/* The parts of a key's value that do not fit in a key_value. Each member may be NULL, and holds a
 * reference. */
typedef struct key_attachment {
    texture *texture;
    /* A string. For a gradient, its whole text if that is too long. For an image, the name by which
     * the file or the caller asked for it; the key's value is the path at which it was found. */
    json_t *text;
} key_attachment;

struct floret_scene {
    char *name;
    char *description;
    char *path;                   /* empty for a built-in scene */
    const importer *importers;    /* the table of file formats, which is static */
    formula *formula;             /* its own, or the field of all its objects */
    scene_lists *lists;           /* its objects, materials and lights */
    imported_keys imported;       /* defaults from the formula's file, which saving leaves out */
    animation *animation;         /* or NULL */
    floret_settings settings;     /* those that its file gives; the others are zero */
    floret_settings settings_0_1; /* the same, with the size that release 0.1 knows */
    bool needs_framing; /* nothing has placed the camera yet, so the object must be found first */
    bool has_default_view;    /* its camera is that of a .frag file which was opened by itself */
    bool was_set[KEY_COUNT];  /* the caller has set the key, so probing must not change it */
    environment *environment; /* or NULL */
    char left_out[1024];      /* for floret_scene_left_out */
    /* These are as the file has them, or NULL. They never change, so copies share them. */
    json_t *presets;
    json_t *preset_names; /* a list, because an object cannot be indexed */
    json_t *file_settings;
    json_t *schema;
    /* These three have an entry for each key: the fixed ones, then the parameters of its own
     * formula, and then the keys of its lists. */
    key_value *values;
    key_attachment *attachments;
    /* A key is held if it has keyframes but was set after the time was. Held keys keep their values
     * while the shutter and the exposure meter move the others. */
    bool *is_held;
    bool is_excerpt; /* it has only those keyframes of a long animation that one frame needs */
};

/* Returns the index of a key in `values`, or -1 with an error that suggests the nearest name. */
int scene_find_key(const floret_scene *scene, const char *name, floret_error *err);

/* Returns the description of the key at that index. It lives until scene_reshape is called. */
const floret_key *scene_key_at(const floret_scene *scene, int index);

/* Stores the settings that the scene's file gives, in both sizes of the struct. */
void scene_set_settings(floret_scene *scene, const floret_settings *settings);

/* Exchanges the contents of two scenes. An edit that may fail half-way is made on a copy, and then
 * kept with this. */
void scene_swap(floret_scene *a, floret_scene *b);

/* Call this after changing values[index]. A new time moves the keyed keys, a keyed key becomes
 * held, and a placed camera needs no framing. */
void scene_note_change(floret_scene *scene, int index);

/* Replaces the lists and, unless they have objects, the formula. The fixed keys stay, and all
 * others get their defaults. The scene takes its own references, and stays as it was on failure.
 * Its animation no longer fits it, so the caller must replace that. */
bool scene_reshape(floret_scene *scene, const imported_formula *own, scene_lists *lists,
                   floret_error *err);

/* Gives a key the value and the attachment of another scene's key. */
void scene_copy_value(floret_scene *to, int to_index, const floret_scene *from, int from_index);

/* Brings `left_out` up to date, after a change of the formula or of its textures. */
void scene_list_left_out(floret_scene *scene);

/* Returns the hash of the file that a key has loaded, or zero. */
uint64_t scene_image_hash_at(const floret_scene *scene, int index);

static inline int scene_first_list_key(const floret_scene *scene)
{
    return KEY_COUNT + (int)scene->formula->parameter_count;
}

static inline int scene_key_count(const floret_scene *scene)
{
    return scene_first_list_key(scene) + (int)scene->lists->key_count;
}

static inline size_t scene_item_count(const floret_scene *scene, floret_list list)
{
    return scene->lists->of[list].count;
}

/* Returns the index of an item's first key. */
static inline int scene_item_key(const floret_scene *scene, floret_list list, size_t item)
{
    return scene_first_list_key(scene) + scene->lists->of[list].items[item].first_key;
}

/* Returns the index of one of the keys from FIRST_MATERIAL_KEY on, for any material. Number zero is
 * the default material, and the listed ones follow. */
static inline int scene_material_key(const floret_scene *scene, size_t material, key_id key)
{
    if (material == 0) return (int)key;
    return scene_item_key(scene, FLORET_LIST_MATERIALS, material - 1) + (int)key -
           FIRST_MATERIAL_KEY;
}

/* Returns the formula of object `index`, or the scene's own if it has none; NULL past the last. */
const formula *scene_formula_at(const floret_scene *scene, size_t index);

/* Stores a vector without checking it, and without calling scene_note_change. */
static inline void scene_put_vector(floret_scene *scene, key_id key, double3 v)
{
    double3_store(scene->values[key].numbers, v);
}

static inline double scene_number(const floret_scene *scene, key_id key)
{
    return scene->values[key].numbers[0];
}

/* The number of the film's frame that is nearest to a time in seconds. */
static inline double scene_frame_at(const floret_scene *scene, double time)
{
    return round(time * scene_number(scene, KEY_FPS));
}

/* Whether the scene looks different at other times. */
static inline bool scene_moves(const floret_scene *scene)
{
    return scene_number(scene, KEY_PAUSED) == 0 &&
           (scene->animation || scene_number(scene, KEY_TURNTABLE) > 0 ||
            scene->formula->uses_time ||
            double3_length(double3_from(scene->values[KEY_FOG_DRIFT].numbers)) > 0);
}

/* Whether a seek gives this key a new value. */
static inline bool scene_follows_track(const floret_scene *scene, int index)
{
    return animation_track(scene->animation, index) && !scene->is_held[index];
}

static inline double3 scene_vector(const floret_scene *scene, key_id key)
{
    return double3_from(scene->values[key].numbers);
}

static inline const key_value *scene_parameter(const floret_scene *scene, size_t index)
{
    return &scene->values[KEY_COUNT + index];
}

#endif
