/* What the inspector calls each key of a scene, where it lists it, and how fast it drags. */
#ifndef FLORET_VIEWER_KEY_LABELS_H
#define FLORET_VIEWER_KEY_LABELS_H

#include "selection.h"

/* How much a number changes for each pixel of a drag. */
typedef enum drag_rate {
    RATE_RANGE, /* A share of the key's usual range. */
    /* The same, divided by the magnification, since up close a small change moves the surface
     * far. */
    RATE_SHAPE,
    RATE_VIEW,  /* A share of the view's height at the target, for a position in world space. */
    RATE_RATIO, /* A share of the number itself, for a size or a strength. */
} drag_rate;

typedef struct key_label {
    const char *key; /* For an item of a list, only the part after the last dot counts. */
    const char *text;
    drag_rate rate;
} key_label;

enum { MAX_SECTION_KEYS = 16 };

/* A part's sections are in the order in which they show, with the commonest settings first. */
typedef struct key_section {
    scene_part part;   /* Those of PART_DEFAULT_MATERIAL also serve PART_MATERIAL. */
    const char *title; /* A section with a title starts collapsed. One with NULL always shows. */
    key_label labels[MAX_SECTION_KEYS + 1]; /* They end in a NULL key. */
} key_section;

/* Returns section `index` of a part, or NULL past the last one. */
const key_section *section_of(scene_part part, size_t index);

/* Returns the full name of a label's key, for the selected part. */
key_name labelled_key(const floret_scene *scene, selection s, const key_label *label);

/* Returns the label of a key that has this full name, or NULL for a formula's parameter. `owner`
 * receives the part that shows the key. */
const key_label *label_of(const floret_scene *scene, const char *key, selection *owner);

/* Returns "Min radius" for "min_radius". */
key_name plain_name(const char *identifier);

/* Returns the text of `label`, as label_of gave it for `key`. If that is NULL, this returns the
 * key's last part as a plain name. */
key_name label_text(const key_label *label, const char *key);

/* Returns a title such as "Camera", or an item's name. */
const char *title_of(const floret_scene *scene, selection s);

#endif
