/* A scene's objects, materials and lights, and their keys. The scene holds the keys' values. */
#ifndef FLORET_SCENE_LISTS_H
#define FLORET_SCENE_LISTS_H

#include "formula/formula.h"

#define LIST_COUNT (FLORET_LIST_LIGHTS + 1)
enum {
    ITEM_PREFIX_SIZE = FLORET_MAX_NAME_BYTES + 16 /* for "materials.NAME." */
};

typedef struct scene_item {
    char name[FLORET_MAX_NAME_BYTES + 1];
    /* For an object, the scene that its formula makes on its own. That has the formula, and the
     * defaults of its parameters. Owned. */
    floret_scene *formula_scene;
    int first_key; /* in the lists' `keys`. An object's parameters follow its OBJECT_KEY_COUNT. */
} scene_item;

/* It starts as {0}. */
typedef ARRAY_OF(scene_item) item_list;

/* Once lists_finish has made the keys, this never changes, so copies of a scene share it. */
typedef struct scene_lists {
    atomic_int references;
    item_list of[LIST_COUNT];
    formula *field;   /* of all the objects; NULL if there are none */
    floret_key *keys; /* their names belong to `indices` */
    size_t key_count;
    json_t *indices; /* from each key's name to its index in `keys` */
    const char *material_names[FLORET_MAX_MATERIALS + 2]; /* the choices of an object's material */
} scene_lists;

/* Returns unfinished lists with the items of `original`, which may be NULL. The caller may change
 * the items, then calls lists_finish, and in the end releases them. */
scene_lists *lists_begin(const scene_lists *original, floret_error *err);

/* Appends an item, unless the list is full. With a NULL name it chooses a free one. It takes over
 * `formula_scene`, also on failure. */
bool lists_add(scene_lists *lists, floret_list list, const char *name, floret_scene *formula_scene,
               floret_error *err);

/* Refuses a name that no item may have, or that one of the list has already. */
bool lists_check_name(const scene_lists *lists, floret_list list, const char *name,
                      floret_error *err);

/* Links the objects into one field, and makes the keys of all items. */
bool lists_finish(scene_lists *lists, floret_error *err);

/* The first adds a reference. The second drops one and clears the pointer, which may be NULL
 * already. */
scene_lists *lists_retain(scene_lists *lists);
void lists_release(scene_lists **lists);

/* Writes "lights.NAME.", with which the item's keys start, and returns its length. */
size_t item_prefix(const scene_lists *lists, floret_list list, size_t index,
                   char prefix[ITEM_PREFIX_SIZE]);

/* Returns how many keys an item has. */
int item_key_count(const scene_lists *lists, floret_list list, size_t index);

/* Gives all the keys of a scene's lists their defaults. */
void lists_put_defaults(floret_scene *scene);

/* Whether an item's key, counted from its first, has its default. For a parameter of an object's
 * formula this is always false. */
bool item_has_default(const floret_scene *scene, floret_list list, size_t index, int key);

/* If the unknown key `name` starts like an item's keys, this narrows the range of indices from
 * *first to *end to that item's keys. If the item does not exist, it sets the error and returns
 * false. */
bool lists_narrow_search(const floret_scene *scene, const char *name, int *first, int *end,
                         floret_error *err);

#endif
