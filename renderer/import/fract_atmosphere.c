/* The background, the fog and the glow of a .fract file. */
#include "import/fract_parts.h"

double fract_fog_density(fract_draft *d)
{
    if (fract_flag(d->file, "basic_fog_enabled", false))
        return 1 / fract_number(d->file, "basic_fog_visibility", 20);
    return 1e-3 / fract_far(d->file);
}

static void put_basic_fog(fract_draft *d)
{
    if (!fract_flag(d->file, "basic_fog_enabled", false)) return;
    const double3 near_black = {1e-6, 1e-6, 1e-6}; /* Pure black would mean the sky's colour. */
    draft_number(d, "fog.amount", fract_fog_density(d) * d->import->target_distance);
    draft_number(d, "fog.reach", fract_far(d->file));
    draft_colour(
        d, "fog.colour",
        double3_add(fract_colour(d->file, "basic_fog_color", "e807 ef12 ffff"), near_black));
}

static void put_fog_colours(fract_draft *d, const char *stem, const char *const initial[3],
                            double3 tint)
{
    static const char *const keys[] = {"surface_fog.first", "surface_fog.second",
                                       "surface_fog.third"};
    for (int i = 0; i < 3; i++) {
        double3 own = fract_colour(d->file, NAME("%s_%d", stem, i + 1), initial[i]);
        draft_colour(d, keys[i], (double3){own.x * tint.x, own.y * tint.y, own.z * tint.z});
    }
}

static void put_distance_fog(fract_draft *d)
{
    fract_file *file = d->file;
    /* Mandelbulber keeps the opacity of one step below this, so a dense fog saturates. Floret's
     * amount is the optical depth down to a surface, which is opacity * density * pi / 2. */
    const double max_opacity = 0.3;
    double density = fract_number(file, "volumetric_fog_density", 0.5);
    density /= 1 + 0.2 * density * fract_number(file, "DE_factor", 1);
    draft_number(d, "surface_fog.amount", max_opacity * density * PI / 2);
    draft_number(d, "surface_fog.size", fract_number(file, "volumetric_fog_distance_factor", 1));
    draft_numbers(d, "surface_fog.spans",
                  (double[]){fract_number(file, "volumetric_fog_colour_1_distance", 1),
                             fract_number(file, "volumetric_fog_colour_2_distance", 2)},
                  2);
    put_fog_colours(d, "fog_color",
                    (const char *[]){"7530 7530 7530", "0000 7530 ffff", "ffff ffff ffff"},
                    (double3){1, 1, 1});
}

static void put_iteration_fog(fract_draft *d)
{
    fract_file *file = d->file;
    double start = fract_number(file, "iteration_fog_opacity_trim", 4);
    double second = fract_number(file, "iteration_fog_color_1_maxiter", 8);
    draft_text(d, "surface_fog.source", "iterations");
    draft_number(d, "surface_fog.amount",
                 fract_number(file, "iteration_fog_opacity", 1000) /
                     pow(fract_number(file, "N", FRACT_DEFAULT_PASSES), 2));
    draft_number(d, "surface_fog.size", start);
    draft_numbers(d, "surface_fog.spans",
                  (double[]){second - start,
                             fract_number(file, "iteration_fog_color_2_maxiter", 12) - second},
                  2);
    double3 light = fract_light_in_fog(d);
    double brightness = fmax(fmax(light.x, light.y), fmax(light.z, 1e-9));
    draft_number(d, "surface_fog.brightness", brightness);
    put_fog_colours(d, "iteration_fog_color",
                    (const char *[]){"ffff ffff ffff", "ffff ffff ffff", "ffff ffff ffff"},
                    double3_scale(light, 1 / brightness));
    draft_leave_out(d, "light and shadow within the iteration fog");
    draft_leave_out_if(d, "volumetric_fog_enabled", "distance fog together with iteration fog");
}

/* Mandelbulber's glow grows with the number of a ray's steps. Floret's grows as a ray nears a
 * surface, which is where a ray takes many steps. */
static void put_glow(fract_draft *d)
{
    fract_file *file = d->file;
    const double typical_steps = 150, full_steps = 512;
    double thickness = fract_flag(file, "glow_enabled", true)
                           ? typical_steps / full_steps * fract_number(file, "glow_intensity", 0.2)
                           : 0;
    draft_number(d, "glow.strength", -expm1(-thickness));
    /* A strong glow shows even on rays with few steps, which pass far from any surface. */
    const double usual_size = 0.01, max_size = 0.1;
    draft_number(d, "glow.size", fmin(usual_size * fmax(2 * thickness, 1), max_size));
    draft_colour(d, "glow.colour",
                 double3_mix(fract_colour(file, "glow_color_1", "a018 aea9 c152"),
                             fract_colour(file, "glow_color_2", "df68 edd8 f3c8"),
                             fmin(fmax(thickness / 2, 0), 1)));
}

static void put_background(fract_draft *d)
{
    static const char *const keys[] = {"sky.zenith", "sky.horizon", "sky.ground"};
    static const char *const initial[] = {"0000 95a2 ffff", "ffff ffff ffff", "0000 2710 01f4"};
    const double even_blend = 1000; /* a horizon so wide that the colours blend evenly */
    fract_file *file = d->file;
    bool has_three = fract_flag(file, "background_3_colors_enable", true);
    double3 colours[3];
    for (int i = 0; i < 3; i++)
        colours[i] = fract_colour(file, NAME("background_color_%d", has_three ? i + 1 : 1),
                                  initial[has_three ? i : 0]);
    if (fract_flag(file, "textured_background", false)) {
        draft_leave_out(d, "the background's image (its mean colours stand in)");
        fract_mean_colours(d, "file_background", "textures/background.jpg", colours);
    }
    for (int i = 0; i < 3; i++)
        draft_colour(d, keys[i], colours[i]);
    draft_number(d, "sky.horizon_width", even_blend);
    draft_number(d, "light.sky_strength", fract_number(file, "background_brightness", 1));
}

void fract_put_atmosphere(fract_draft *d)
{
    put_background(d);
    put_basic_fog(d);
    if (fract_flag(d->file, "iteration_fog_enable", false))
        put_iteration_fog(d);
    else if (fract_flag(d->file, "volumetric_fog_enabled", false))
        put_distance_fog(d);
    put_glow(d);
}
