/* The part of the scene that the inspector shows. */
#ifndef FLORET_VIEWER_SELECTION_H
#define FLORET_VIEWER_SELECTION_H

#include <floret.h>

typedef enum scene_part {
    PART_SHAPE, /* The scene's own formula, while it has no objects. */
    PART_DEFAULT_MATERIAL,
    PART_OBJECT, /* These three are items of the lists, in the order of floret_list. */
    PART_MATERIAL,
    PART_LIGHT,
    PART_CAMERA,
    PART_SUN,
    PART_SKY,
    PART_GROUND,
    PART_FOG,
    PART_GRADING,
    PART_QUALITY,
    PART_TIMING,
    PART_COUNT,
} scene_part;

typedef struct selection {
    scene_part part;
    size_t index; /* An item's index in its list, and otherwise zero. */
} selection;

static inline bool is_item(scene_part part)
{
    return part >= PART_OBJECT && part <= PART_LIGHT;
}

static inline floret_list list_of(scene_part part)
{
    return (floret_list)(part - PART_OBJECT);
}

static inline selection item_selection(floret_list list, size_t index)
{
    return (selection){(scene_part)(PART_OBJECT + (int)list), index};
}

size_t count_items(const floret_scene *scene, floret_list list);

/* Returns the selection, or a neighbour if an edit or another scene has taken it away. */
selection valid_selection(const floret_scene *scene, selection s);

typedef struct key_name {
    char text[FLORET_MAX_NAME_BYTES + 320];
} key_name;

/* Returns a name such as "lights.key.strength" for the selected item's key `member`. */
key_name item_key(const floret_scene *scene, selection s, const char *member);

#endif
