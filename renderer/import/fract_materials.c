/* The materials of a .fract file. */
#include "base/colour.h"
#include "import/fract_parts.h"
#include "schema/gradient.h"

#include <stdlib.h>

/* A tint above this level counts as white, which Mandelbulber often saves as "ff00 ff00 ff00". */
static const double nearly_white = 0.99;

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

/* Puts the material's gradient, and returns its mean colour in Mandelbulber's display values. */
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

    double speed = NUMBER("coloring_speed", 1), first = fract_first_colour(d, id);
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

/* The GGX lobe that matches a highlight of height * (n.h)^exponent (Walter et al. 2007). */
typedef struct highlight {
    double alpha_squared, f0;
} highlight;

/* Mandelbulber's exponent is 30 / width. */
static highlight highlight_of(double height, double width)
{
    double alpha_squared = 2 / (30 / fmax(width, 1e-6) + 2);
    return (highlight){alpha_squared, 4 * alpha_squared * height};
}

/* Mandelbulber's thick glass fades to this colour, and Floret's absorbs all other colours. */
static void put_interior(fract_draft *d, int id)
{
    draft_number(d, "absorption", 1 / NUMBER("transparency_of_interior", 1) - 1);
    draft_colour(d, "absorption_colour", COLOUR("transparency_interior_color", "ffff ffff ffff"));
    if (mean_of(COLOUR("transparency_color", "ffff ffff ffff")) < nearly_white)
        draft_leave_out(d, "the tint of a transparent surface");
}

/* Floret has one specular lobe for both highlights and reflections. It matches the stronger of
 * Mandelbulber's two highlights, unless the material reflects or transmits, which needs a sharp
 * lobe. */
static void put_specular(fract_draft *d, int id, double brightness)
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
    bool traces_reflections = fract_flag(d->file, "raytraced_reflections", false);
    double reflectance = traces_reflections ? NUMBER("reflectance", 0) : 0,
           transparency = traces_reflections ? NUMBER("transparency_of_surface", 0) : 0;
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
    if (reflectance > 0 && mean_of(COLOUR("reflections_color", "ffff ffff ffff")) < nearly_white)
        draft_leave_out(d, "the tint of mirrors");
    if (transparency > 0) put_interior(d, id);
    if (NUMBER("shading", 1) != 1) draft_leave_out(d, "the share of shading");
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
    draft_leave_out(d, "the mapping of textures (they are projected along the axes)");
    double3 size = fract_vector(d->file, NAME("mat%d_texture_scale", id), (double3){1, 1, 1});
    draft_number(d, "texture_size", fabs(size.x));
}

void fract_end_with_material(fract_draft *d, int id, bool is_primitive)
{
    bool has_gradient = !is_primitive && FLAG("use_colors_from_palette", true) &&
                        FLAG("surface_gradient_enable", true);
    fract_name name = fract_name_of(has_gradient ? "mat%d" : "mat%d_plain", id);
    draft_text(d, "material", name.text);
    if (draft_begin_item(d, FLORET_LIST_MATERIALS, name.text, NULL)) {
        double3 colour =
            has_gradient ? put_gradient(d, id) : COLOUR("surface_color", "c350 c350 c350");
        if (!has_gradient) draft_colour(d, "colour", colour);
        put_specular(d, id, mean_of(colour));
        put_textures(d, id);
        /* Floret's emission is a multiple of the surface's colour. That suits the fill light, and
         * of the luminosity it keeps only the brightness. */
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
