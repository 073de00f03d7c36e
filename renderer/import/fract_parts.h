/* The parts of a .fract file's translation, each in the file of its name. */
#ifndef FLORET_IMPORT_FRACT_PARTS_H
#define FLORET_IMPORT_FRACT_PARTS_H

#include "import/fract_draft.h"
#include "mandelbulber/formulas.h"

/* The samples of a picture, and of one with depth of field or lit air. Mandelbulber takes one, and
 * blurs the finished picture or sums along each ray. */
enum { FRACT_SAMPLES = 4, FRACT_NOISY_SAMPLES = 16 };

/* The default of N, and of the end of a slot's range. */
enum { FRACT_DEFAULT_PASSES = 250 };

/* ---- fract.c ---- */

/* Returns the draft of a file, which this upgrades. The caller frees the draft, and checks whether
 * the file has failed. */
fract_draft fract_translate(fract_import *import, fract_file *file);

/* ---- fract_fractals.c ---- */

/* Adds a sequence for the fractal or the hybrid, or with booleans one for each slot. */
void fract_put_fractals(fract_draft *d);

/* ---- fract_objects.c ---- */

/* Mandelbulber moves the point, and Floret the object: a point p of the world is at
 * rotation (p - position) in the object's space. The angles are in degrees. */
typedef struct fract_place {
    double3 position, rotation;
} fract_place;

/* Puts the present object's position and rotation. `inner` lies within the space of `outer`. */
void fract_put_place(fract_draft *d, fract_place outer, fract_place inner);

/* Puts how the present object is combined, from one of Mandelbulber's boolean operators. */
enum { FRACT_INTERSECTION, FRACT_UNION, FRACT_SUBTRACTION };
void fract_put_operator(fract_draft *d, int operator_number);

/* Adds the primitives, and then the box of the limits. */
void fract_put_primitives(fract_draft *d);

/* ---- fract_materials.c ---- */

/* Ends the present object by giving it a material of the file, and adds that if it is new. A
 * primitive takes no gradient. */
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

/* Unit vectors. `up` is the file's, even where the picture is upside down. */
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

/* Mandelbulber lights its iteration fog, and Floret's shines by itself. This is the light, if
 * some of the sun and all of the lamps reached the target. */
double3 fract_light_in_fog(fract_draft *d);

/* ---- fract_air.c ---- */

/* Puts the background, the fog and the glow. */
void fract_put_air(fract_draft *d);

/* The extinction of the basic fog. Without one, a trace of fog still lets lamps light the air. */
double fract_fog_density(fract_draft *d);

/* ---- fract_images.c ---- */

/* Returns the name by which a scene finds the image that a key names. It is sought where a
 * scene may read, and in the installation's data. If it is not there, this says so in the warning
 * and returns an empty name. */
fract_name fract_find_image(fract_draft *d, const char *key, const char *initial);

/* Gives the mean colours of the top, middle and bottom thirds of such an image. If there is none,
 * they stay as they are. */
void fract_mean_colours(fract_draft *d, const char *key, const char *initial, double3 thirds[3]);

/* ---- fract_animation.c ---- */

/* Gives the scene the keyframes or the frames of a file that has not been upgraded. `still` is its
 * draft, and `defaults` is the scene as it was before it got that draft's values. */
bool fract_add_animation(const fract_draft *still, const fract_file *file,
                         const floret_scene *defaults, floret_scene *scene, floret_error *err);

#endif
