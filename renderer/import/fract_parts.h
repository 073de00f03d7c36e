/* The parts of a .fract file's translation. Each heading names the file that defines what follows
 * it. To "put" a value is to add it to the draft, as a key of the present item if there is one. */
#ifndef FLORET_IMPORT_FRACT_PARTS_H
#define FLORET_IMPORT_FRACT_PARTS_H

#include "import/fract_draft.h"
#include "mandelbulber/formulas.h"

/* The samples per pixel of an ordinary picture, and of one with depth of field or volumetric light.
 * Mandelbulber needs only one, because it blurs the finished picture and sums the light along each
 * ray. */
enum { FRACT_SAMPLES = 4, FRACT_NOISY_SAMPLES = 16 };

/* The default of the key N, which limits the iterations, and of a slot's last iteration. */
enum { FRACT_DEFAULT_PASSES = 250 };

/* ---- fract.c ---- */

/* Upgrades the file's keys in place, and returns their translation. The caller frees the draft, and
 * checks the file's `has_failed`. */
fract_draft fract_translate(fract_import *import, fract_file *file);

/* ---- fract_fractals.c ---- */

/* Adds an object for the fractal or the hybrid. If the file combines its slots with boolean
 * operators, each slot becomes an object. */
void fract_put_fractals(fract_draft *d);

/* ---- fract_placement.c ---- */

/* Mandelbulber transforms the point, whereas Floret transforms the object. A point p in world space
 * is at R (p - position) in the object's space, where R turns by `rotation`, in degrees. */
typedef struct fract_place {
    double3 position, rotation;
} fract_place;

/* Returns `v` with a rotation about x, then y, then z undone. */
double3 fract_unrotate(double3 v, double3 degrees);

/* Puts the present object's position and rotation. `inner` lies within the space of `outer`. */
void fract_put_place(fract_draft *d, fract_place outer, fract_place inner);

/* Puts how the present object is combined, from one of Mandelbulber's boolean operators. */
enum { FRACT_INTERSECTION, FRACT_UNION, FRACT_SUBTRACTION };
void fract_put_operator(fract_draft *d, int operator_number);

/* ---- fract_primitives.c ---- */

typedef struct fract_primitive {
    char kind[16];
    int number; /* among those of its kind */
    int order;  /* in which the primitives are combined, from the lowest */
} fract_primitive;

/* If `key` is a primitive's switch, such as "primitive_box_1_enabled", this fills in the kind and
 * the number and returns true. */
bool fract_read_primitive_switch(const char *key, fract_primitive *p);

/* Returns the index of a kind such as "box", or -1 if Floret lacks it. The kinds that version 2.07
 * had come first. */
int fract_primitive_kind(const char *name);
enum { FRACT_PRIMITIVE_KINDS_OF_2_07 = 9 };

/* Adds the primitives, and then the box to which the file limits the whole scene. */
void fract_put_primitives(fract_draft *d);

/* ---- fract_materials.c ---- */

/* Gives the present object the file's material `id`, adds that material if it is new, and ends the
 * object. A primitive gets a version of the material that has no gradient. */
void fract_end_with_material(fract_draft *d, int id, bool is_primitive);

/* ---- fract_colouring.c ---- */

/* Puts the parameters by which the present object's orbit chooses a place in a material's gradient.
 * `known` is NULL for a hybrid. */
void fract_put_colouring(fract_draft *d, int material_id, const mandelbulber_formula *known,
                         int passes);

/* Whether the passes of a formula count for that material's orbit trap. */
bool fract_counts_for_trap(fract_draft *d, int material_id, const mandelbulber_formula *known);

/* The place in the gradient that every orbit starts from, in lengths of the gradient. */
double fract_first_colour(fract_draft *d, int material_id);

/* ---- fract_camera.c ---- */

/* The camera in world space. The three directions have unit length. `up` is the file's, even where
 * the legacy coordinate system turns the picture upside down. */
typedef struct fract_view {
    double3 eye, forward, right, up;
    double height; /* of the view, at distance one; in a panorama, in radians over pi */
} fract_view;

fract_view fract_view_of(fract_file *file);

floret_extent fract_image_size(fract_file *file);

/* The distance at which rays end. */
double fract_far(fract_file *file);

/* Puts the camera, the marching and the film. */
void fract_put_camera(fract_draft *d);

/* ---- fract_lights.c ---- */

/* Puts the sun, the lamps and the ambient light. */
void fract_put_lights(fract_draft *d);

/* Mandelbulber lights its iteration fog, whereas Floret's is emissive. This returns the colour that
 * it emits: roughly the light that would reach the camera's target. */
double3 fract_light_in_fog(fract_draft *d);

/* ---- fract_atmosphere.c ---- */

/* Puts the background, the fog and the glow. */
void fract_put_atmosphere(fract_draft *d);

/* Returns the extinction of the basic fog, per unit of length. Without that fog it returns a tiny
 * density, so that volumetric lights still have something to scatter in. */
double fract_fog_density(fract_draft *d);

/* ---- fract_images.c ---- */

/* Returns the name by which a scene finds the image that a key names. It is sought where a
 * scene may read, and in the installation's data. If it is not there, this says so in the warning
 * and returns an empty name. */
fract_name fract_find_image(fract_draft *d, const char *key, const char *initial);

/* Stores the mean colours of the top, middle and bottom thirds of such an image. If the image is
 * missing, `thirds` stays as it is. */
void fract_mean_colours(fract_draft *d, const char *key, const char *initial, double3 thirds[3]);

/* ---- fract_animation.c ---- */

/* Whether the file has a table of keyframes or of frames. */
bool fract_has_animation(const fract_file *file);

/* Gives the scene the animation of such a file, which must not have been upgraded. `still` is its
 * draft, and `defaults` is the scene as it was before it got that draft's values. */
bool fract_add_animation(const fract_draft *still, const fract_file *file,
                         const floret_scene *defaults, floret_scene *scene, floret_error *err);

#endif
