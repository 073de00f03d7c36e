/* The materials of a .fract file, and how an orbit chooses a colour from their gradients. */
#include "base/colour.h"
#include "import/fract_parts.h"
#include "schema/gradient.h"

#include <stdlib.h>

/* In the units of Mandelbulber's colour index: the length of a gradient, one unit of the extra
 * colouring, and where the index starts again. */
static const double gradient_length = 2560, extra_unit = 256, index_period = 63488;

static const char default_gradient[] =
    "0 fd6029 1000 698403 2000 fff59b 3000 f5bd22 4000 0b5e87 "
    "5000 c68876 6000 a51c64 7000 3b9fee 8000 d4ffd4 9000 aba53c";

/* These read a key of the material `id`, with the draft `d`. */
#define FLAG(key, initial) fract_flag(d->file, NAME("mat%d_%s", id, key), initial)
#define NUMBER(key, initial) fract_number(d->file, NAME("mat%d_%s", id, key), initial)
#define COLOUR(key, initial) fract_colour(d->file, NAME("mat%d_%s", id, key), initial)

static double mean_of(double3 colour)
{
    return (colour.x + colour.y + colour.z) / 3;
}

/* ---- The place in the gradient ---- */

/* What each term counts for, in units of the colour index. They are a sequence's parameters. */
typedef struct colour_weights {
    double trap, sum, mean, ratio, pass;
    double start[4], end[4];
} colour_weights;

/* A weight of the extra colouring, which counts only if its switch is on. */
static double extra_weight(fract_draft *d, int id, const char *flag, const char *weight)
{
    bool is_on = FLAG(NAME("fractal_coloring_%s", flag), strstr(flag, "_true") != NULL);
    return is_on ? extra_unit * NUMBER(NAME("fractal_coloring_%s", weight), 1) : 0;
}

static void extra_axis_weights(fract_draft *d, int id, const char *flag, const char *weights,
                               double result[3])
{
    if (!FLAG(NAME("fractal_coloring_%s", flag), false)) return;
    double3 w =
        fract_vector(d->file, NAME("mat%d_fractal_coloring_%s", id, weights), (double3){1, 1, 1});
    memcpy(result, (double[]){extra_unit * w.x, extra_unit * w.y, extra_unit * w.z},
           sizeof(double[3]));
}

static colour_weights extra_weights(fract_draft *d, int id)
{
    static const char *const rarer_terms[] = {
        "global_palette_false",   "iter_scale_enabled_false",  "ic_fabs_enabled_false",
        "xyz_fabs_enabled_false", "rad_squared_enabled_false", "rad_div_de_squared_false"};
    for (size_t i = 0; i < COUNT_OF(rarer_terms); i++)
        draft_leave_out_if(d, NAME("mat%d_fractal_coloring_%s", id, rarer_terms[i]),
                           "some terms of the extra colouring");
    colour_weights w = {.trap = extra_weight(d, id, "orbit_trap_true", "orbit_trap_weight"),
                        .sum = extra_weight(d, id, "aux_color_false", "aux_color_weight"),
                        .ratio =
                            extra_weight(d, id, "rad_div_de_enabled_false", "rad_div_de_weight")};
    if (FLAG("fractal_coloring_iter_group_enabled_false", false))
        w.pass = extra_weight(d, id, "iter_add_scale_enabled_true", "iter_add_scale");
    if (FLAG("fractal_coloring_init_cond_enabled_false", false)) {
        extra_axis_weights(d, id, "ic_xyz_enabled_false", "xyzC_111", w.start);
        w.start[3] = extra_weight(d, id, "ic_rad_enabled_false", "ic_rad_weight");
    }
    /* A term that is divided by 1e13 is nothing at the bailout. */
    if (!FLAG("fractal_coloring_xyz_div_1e13_false", false))
        extra_axis_weights(d, id, "xyz_bias_enabled_false", "xyz_000", w.end);
    if (!FLAG("fractal_coloring_rad_div_1e13_false", false))
        w.end[3] = extra_weight(d, id, "rad_enabled_false", "rad_weight");
    return w;
}

static colour_weights hybrid_weights(fract_draft *d, int id)
{
    bool is_scaled = FLAG("fractal_coloring_extra_color_options_false", false);
    return (colour_weights){
        .trap = 1000 * (is_scaled ? NUMBER("fractal_coloring_orbit_trap_scale1", 1) : 1),
        .sum = 100 * (is_scaled ? NUMBER("fractal_coloring_aux_color_scale1", 1) : 1),
        .ratio = 5000 * (is_scaled ? NUMBER("fractal_coloring_rad_div_de_scale1", 1) : 1)};
}

/* Floret's traps are in the same order. */
static int trap_of(fract_draft *d, int id)
{
    return fract_choice(d->file, FRACT_MAIN, NAME("mat%d_fractal_coloring_algorithm", id),
                        "0 1 2 3 4 5", 0);
}

bool fract_counts_for_trap(fract_draft *d, int id, const mandelbulber_formula *known)
{
    return strcmp(known->name, "mandelbox") != 0 || trap_of(d, id) != 0;
}

static void put_weights(fract_draft *d, const char *key, const double *weights, size_t count)
{
    double scaled[4];
    for (size_t i = 0; i < count; i++)
        scaled[i] = weights[i] / gradient_length;
    draft_numbers(d, key, scaled, count);
}

void fract_put_colouring(fract_draft *d, int id, const mandelbulber_formula *known)
{
    static const colour_weights alone[] = {[COLOURING_TRAP] = {.trap = 5000},
                                           [COLOURING_IFS] = {.trap = 1000},
                                           [COLOURING_BOX] = {.trap = 1000, .sum = 100},
                                           [COLOURING_SURF] = {.trap = 200},
                                           [COLOURING_DONUT] = {.mean = 2000}};
    colour_weights w = known ? alone[known->colouring] : hybrid_weights(d, id);
    if (known && known->colouring == COLOURING_BOX && trap_of(d, id) == 0) w.trap = 0;
    if (FLAG("fractal_coloring_extra_color_enabled_false", false)) w = extra_weights(d, id);
    double normal[4] = {1};
    fract_numbers(d->file, FRACT_MAIN, NAME("mat%d_fractal_coloring_line_direction", id), normal,
                  4);
    draft_number(d, "params.trap", trap_of(d, id));
    draft_number(d, "params.trap_size", NUMBER("fractal_coloring_sphere_radius", 1));
    draft_numbers(d, "params.trap_normal", normal, 4);
    put_weights(d, "params.trap_weight", &w.trap, 1);
    put_weights(d, "params.sum_weight", &w.sum, 1);
    put_weights(d, "params.mean_weight", &w.mean, 1);
    put_weights(d, "params.ratio_weight", &w.ratio, 1);
    put_weights(d, "params.pass_weight", &w.pass, 1);
    put_weights(d, "params.start_weights", w.start, 4);
    put_weights(d, "params.end_weights", w.end, 4);
    draft_number(d, "params.colour_period", index_period / gradient_length);
    draft_number(d, "params.sums_on", known && !fract_counts_for_trap(d, id, known));
}

/* ---- The gradient ---- */

static int by_position(const void *first, const void *second)
{
    const floret_stop *a = first, *b = second;
    return (a->position > b->position) - (a->position < b->position);
}

/* Reads a position out of 10000 and a colour, and moves past them. */
static bool read_stop(const char **at, floret_stop *stop)
{
    char *middle, *end;
    long position = strtol(*at, &middle, 10);
    unsigned long rgb = strtoul(middle, &end, 16);
    if (middle == *at || end == middle) return false;
    stop->position = fmin(fmax((double)position / 10000, 0), 1);
    for (int i = 0; i < 3; i++)
        stop->colour[i] = srgb_encode((double)((rgb >> (16 - 8 * i)) & 0xff) / 0xff);
    *at = end;
    return true;
}

/* Returns false unless the text is a list of stops. One that is too long is thinned evenly. */
static bool read_stops(const char *string, floret_stops *stops)
{
    size_t count = 0;
    floret_stop stop;
    const char *at = string;
    while (read_stop(&at, &stop))
        count++;
    if (count == 0 || *skip_spaces(at)) return false;
    size_t room = MIN(count, FLORET_MAX_STOPS - 1);
    stops->count = 0;
    for (size_t i = 0; read_stop(&string, &stop); i++)
        if (i * room >= stops->count * count) stops->stops[stops->count++] = stop;
    qsort(stops->stops, stops->count, sizeof *stops->stops, by_position);
    stops->stops[stops->count] = stops->stops[0]; /* It wraps round to the first colour. */
    stops->stops[stops->count++].position = 1;
    return true;
}

/* Returns its mean colour, as the screen shows it. */
static double3 put_gradient(fract_draft *d, int id)
{
    fract_name key = fract_name_of("mat%d_surface_color_gradient", id);
    const char *string = fract_text(d->file, FRACT_MAIN, key.text);
    floret_stops stops;
    if (!read_stops(string ? string : default_gradient, &stops)) {
        fract_refuse(d->file, FRACT_MAIN, key.text,
                     "pairs of a position and a colour, as in \"0 ff8000 5000 0080ff\"");
        return (double3){0};
    }
    text written = {0};
    gradient_write(&stops, &written);
    draft_text(d, "gradient", text_string(&written));
    text_free(&written);

    double speed = NUMBER("coloring_speed", 1), first = 0;
    if (FLAG("fractal_coloring_extra_color_enabled_false", false))
        first = extra_unit * NUMBER("fractal_coloring_initial_color_value", 0) / gradient_length;
    draft_number(d, "repeat", true);
    draft_number(d, "scale", speed);
    draft_number(d, "offset", NUMBER("coloring_palette_offset", 0) + first * speed);
    double3 sum = {0};
    for (const floret_stop *s = stops.stops; s < stops.stops + stops.count; s++)
        sum = double3_add(sum, (double3){srgb_decode(s->colour[0]), srgb_decode(s->colour[1]),
                                         srgb_decode(s->colour[2])});
    return double3_scale(sum, 1 / (double)stops.count);
}

/* ---- The surface ---- */

/* A highlight (n.h)^exponent with this height, as a GGX lobe (Walter et al. 2007). */
typedef struct highlight {
    double alpha_squared, f0;
} highlight;

static highlight highlight_of(double height, double width)
{
    double alpha_squared = 2 / (30 / fmax(width, 1e-6) + 2);
    return (highlight){alpha_squared, 4 * alpha_squared * height};
}

/* Floret has one lobe, for highlights and mirrors alike. It takes the highlight with more light, or
 * the sharpness of a mirror. */
static void put_gloss(fract_draft *d, int id, double brightness)
{
    const double mirror_roughness = 0.12, max_f0 = 0.3;
    double tint = mean_of(COLOUR("specular_color", "ffff ffff ffff"));
    highlight plastic =
        highlight_of(FLAG("specular_plastic_enable", true) ? tint * NUMBER("specular", 5) : 0,
                     NUMBER("specular_width", 0.05));
    highlight metal = highlight_of(
        FLAG("metallic", true) ? tint * brightness * NUMBER("specular_metallic", 2) : 0,
        NUMBER("specular_metallic_width", 1));
    highlight lobe = metal.f0 > plastic.f0 ? metal : plastic;
    bool traces = fract_flag(d->file, "raytraced_reflections", false);
    double reflectance = traces ? NUMBER("reflectance", 0) : 0,
           transparency = traces ? NUMBER("transparency_of_surface", 0) : 0;
    double ior = NUMBER("transparency_index_of_refraction", 1.5),
           roughness = pow(lobe.alpha_squared, 0.25);
    if (FLAG("fresnel_reflectance", false)) reflectance *= pow((ior - 1) / (ior + 1), 2);
    if (reflectance > 0 || transparency > 0) {
        roughness = FLAG("rough_surface", false) ? sqrt(fabs(NUMBER("surface_roughness", 0.01)))
                                                 : mirror_roughness;
        lobe.f0 = 0;
    }
    draft_number(d, "roughness", roughness);
    draft_number(d, "specular", fmin(lobe.f0, max_f0));
    draft_number(d, "reflection", reflectance);
    draft_number(d, "transmission", transparency);
    draft_number(d, "ior", ior);
}

static void put_textures(fract_draft *d, int id)
{
    static const char *const textures[] = {"diffusion",   "displacement", "luminosity",
                                           "normal_map",  "reflectance",  "roughness",
                                           "transparency"};
    static const char *const gradients[] = {"diffuse", "specular", "reflectance", "roughness",
                                            "transparency"};
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        draft_leave_out_if(d, NAME("mat%d_use_%s_texture", id, textures[i]),
                           "textures other than colour");
    for (size_t i = 0; i < COUNT_OF(gradients); i++)
        draft_leave_out_if(d, NAME("mat%d_%s_gradient_enable", id, gradients[i]),
                           "gradients other than colour");
    draft_leave_out_if(d, NAME("mat%d_iridescence_enabled", id), "iridescence");
    draft_leave_out_if(d, NAME("mat%d_perlin_noise_enable", id), "Perlin noise");
    if (!FLAG("use_color_texture", false)) return;
    fract_name image =
        fract_find_image(d, NAME("mat%d_file_color_texture", id), "textures/color_texture.jpg");
    if (image.text[0]) draft_text(d, "texture", image.text);
    double3 size = fract_vector(d->file, NAME("mat%d_texture_scale", id), (double3){1, 1, 1});
    draft_number(d, "texture_size", fabs(size.x));
}

void fract_put_material(fract_draft *d, int id, bool is_primitive)
{
    bool has_gradient = !is_primitive && FLAG("use_colors_from_palette", true) &&
                        FLAG("surface_gradient_enable", true);
    fract_name name = fract_name_of(has_gradient ? "mat%d" : "mat%d_plain", id);
    draft_text(d, "material", name.text);
    if (draft_begin_item(d, FLORET_LIST_MATERIALS, name.text, NULL)) {
        double3 colour =
            has_gradient ? put_gradient(d, id) : COLOUR("surface_color", "c350 c350 c350");
        if (!has_gradient) draft_colour(d, "colour", colour);
        put_gloss(d, id, mean_of(colour));
        put_textures(d, id);
        /* A surface shines only in its own colour, which is right for the fill light. */
        double own_light = FLAG("luminosity_gradient_enable", false)
                               ? 1
                               : mean_of(COLOUR("luminosity_color", "ffff ffff ffff")) /
                                     fmax(mean_of(colour), 0.01);
        draft_number(d, "emission",
                     own_light * NUMBER("luminosity", 0) +
                         mean_of(fract_colour(d->file, "fill_light_color", "0 0 0")));
    }
    draft_end_item(d);
}
