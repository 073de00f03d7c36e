/* A Floret scene in the making, to which each part of the .fract importer adds. */
#ifndef FLORET_IMPORT_FRACT_DRAFT_H
#define FLORET_IMPORT_FRACT_DRAFT_H

#include "import/fract_file.h"
#include "scene/scene.h"

/* What the drafts of a still and of its keyframes share. */
typedef struct fract_import {
    const file_scope *scope;
    double target_distance; /* a guess, until camera.find_target has done its work */
    json_t *mean_colours;   /* of the images that have been read, by their keys */
    bool has_thin_objects;
    json_t *left_out; /* each name says in words what Floret could not take over */
} fract_import;

typedef struct fract_draft {
    fract_import *import;
    fract_file *file; /* upgraded */
    /* "objects", "materials" and "lights" as in a scene file, but with only names and formulas. */
    json_t *lists;
    /* By whole keys. A value is a string, or a list of numbers even for a switch or a choice. */
    json_t *values;
    char prefix[96]; /* goes before each key that is put, as "objects.fractal." */
} fract_draft;

void fract_draft_free(fract_draft *d);

/* Appends an item to a list unless it has one of that name, and makes its keys the ones that are
 * put. Returns whether it is new. This takes over `spec`, its "formula", which is NULL but for an
 * object. */
bool draft_begin_item(fract_draft *d, floret_list list, const char *name, json_t *spec);

/* Makes the scene's own keys the ones that are put. */
void draft_end_item(fract_draft *d);

void draft_numbers(fract_draft *d, const char *key, const double *numbers, size_t count);
void draft_number(fract_draft *d, const char *key, double number);
void draft_vector(fract_draft *d, const char *key, double3 v);
void draft_text(fract_draft *d, const char *key, const char *string);

/* Raises one of the scene's own numbers to this, unless it has been put higher. */
void draft_at_least(fract_draft *d, const char *key, double least);

/* Mandelbulber adds and multiplies the values that the screen shows, with no sRGB curve. So Floret
 * takes those for linear light, and film.gamma undoes its curve at the end. */
void draft_colour(fract_draft *d, const char *key, double3 shown);

void draft_leave_out(const fract_draft *d, const char *what);

/* Does that if the switch `key` is on. */
void draft_leave_out_if(fract_draft *d, const char *key, const char *what);

/* Returns a new JSON value that the scene accepts for a key, with its numbers moved within the
 * key's limits. Returns NULL if the scene has no such key. */
json_t *draft_value_for(const floret_scene *scene, const char *key, json_t *value);

#endif
