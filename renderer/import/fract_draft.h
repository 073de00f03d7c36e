/* A draft is the lists and the values of a Floret scene, to which each part of the .fract importer
 * adds. It needs no formula to be linked, so one can be made for every keyframe. */
#ifndef FLORET_IMPORT_FRACT_DRAFT_H
#define FLORET_IMPORT_FRACT_DRAFT_H

#include "import/fract_file.h"
#include "scene/scene.h"

/* What the drafts of a still and of its keyframes share. */
typedef struct fract_import {
    const file_scope *scope;
    double target_distance; /* a guess, until camera.find_target has done its work */
    json_t *mean_colours;   /* a cache for fract_mean_colours, by each image's key */
    bool has_thin_objects;  /* some primitive is a sheet with no thickness */
    json_t *left_out;       /* each name says in words what Floret could not take over */
} fract_import;

typedef struct fract_draft {
    fract_import *import;
    fract_file *file; /* upgraded */
    /* "objects", "materials" and "lights" as in a scene file, but with only names and formulas. */
    json_t *lists;
    /* The values by their whole keys. Each is a string or a list of numbers, even for a switch or a
     * choice. */
    json_t *values;
    char prefix[96]; /* goes before each key that is put, as "objects.fractal." */
} fract_draft;

void fract_draft_free(fract_draft *d);

/* Appends an item to a list, unless the list has one of that name, and returns whether it is new.
 * Values that are put afterwards belong to that item. `spec` is an object's "formula", which this
 * takes over; for a material or a light it is NULL. */
bool draft_begin_item(fract_draft *d, floret_list list, const char *name, json_t *spec);

/* Ends the item, so that values which are put afterwards belong to the scene itself. */
void draft_end_item(fract_draft *d);

/* These put a value under the present item's key. A later value replaces an earlier one. */
void draft_numbers(fract_draft *d, const char *key, const double *numbers, size_t count);
void draft_number(fract_draft *d, const char *key, double number);
void draft_vector(fract_draft *d, const char *key, double3 v);
void draft_text(fract_draft *d, const char *key, const char *string);

/* Puts `min` for one of the scene's own keys, unless a higher number has been put. */
void draft_at_least(fract_draft *d, const char *key, double min);

/* Puts a colour. Mandelbulber computes with display values, and applies no sRGB curve. To match it,
 * Floret treats those values as linear light, and film.gamma undoes Floret's curve at the end. */
void draft_colour(fract_draft *d, const char *key, double3 shown);

/* Adds `what` to the warning about things that Floret could not take over. */
void draft_leave_out(const fract_draft *d, const char *what);

/* Does the same if the file's switch `key` is on. */
void draft_leave_out_if(fract_draft *d, const char *key, const char *what);

/* Returns a new JSON value that the scene accepts for a key, with its numbers moved within the
 * key's limits. Returns NULL if the scene has no such key. */
json_t *draft_value_for(const floret_scene *scene, const char *key, json_t *value);

#endif
