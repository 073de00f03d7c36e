/* How an orbit chooses its place in the gradient of a .fract file's material. */
#include "import/fract_parts.h"

/* These are in the units of Mandelbulber's colour index: the length of one gradient, one unit of
 * the "extra colouring", and the value at which the index wraps round. */
static const double gradient_length = 2560, extra_unit = 256, index_period = 63488;

/* These read a key of the material `id`, with the draft `d`. */
#define FLAG(key, initial) fract_flag(d->file, NAME("mat%d_%s", id, key), initial)
#define NUMBER(key, initial) fract_number(d->file, NAME("mat%d_%s", id, key), initial)

/* The weight of each term of the colour index. They become parameters of the sequence. */
typedef struct colour_weights {
    double trap, sum, mean, ratio, pass;
    double start[4], end[4];
    double step; /* the index is rounded to a multiple of this */
} colour_weights;

/* Returns a weight of the extra colouring, or zero if its switch is off. Mandelbulber ends each
 * switch's name in its default, "_true" or "_false". */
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
        "add_enabled_false",         "parab_enabled_false",     "cos_enabled_false",
        "iter_scale_enabled_false",  "ic_fabs_enabled_false",   "xyz_fabs_enabled_false",
        "rad_squared_enabled_false", "rad_div_de_squared_false"};
    for (size_t i = 0; i < COUNT_OF(rarer_terms); i++)
        draft_leave_out_if(d, NAME("mat%d_fractal_coloring_%s", id, rarer_terms[i]),
                           "some terms of the extra colouring");
    colour_weights w = {.trap = extra_weight(d, id, "orbit_trap_true", "orbit_trap_weight"),
                        .sum = extra_weight(d, id, "aux_color_false", "aux_color_weight"),
                        .ratio =
                            extra_weight(d, id, "rad_div_de_enabled_false", "rad_div_de_weight")};
    if (FLAG("fractal_coloring_iter_group_enabled_false", false))
        w.pass = extra_weight(d, id, "iter_add_scale_enabled_true", "iter_add_scale");
    if (FLAG("fractal_coloring_global_palette_false", false))
        w.step = extra_weight(d, id, "round_enabled_false", "round_scale");
    if (FLAG("fractal_coloring_init_cond_enabled_false", false)) {
        extra_axis_weights(d, id, "ic_xyz_enabled_false", "xyzC_111", w.start);
        w.start[3] = extra_weight(d, id, "ic_rad_enabled_false", "ic_rad_weight");
    }
    /* A term that is divided by 1e13 is negligible at the bailout radius. */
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

/* Returns the material's kind of orbit trap, which params.trap numbers the same way. */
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

void fract_put_colouring(fract_draft *d, int id, const mandelbulber_formula *known, int passes)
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
    put_weights(d, "params.colour_step", &w.step, 1);
    /* Mandelbulber gives an orbit four times as many iterations for its colour as for its distance.
     * A Mandelbox's orbit is also followed far beyond its bailout. */
    draft_number(d, "params.colour_iterations", 4.0 * passes);
    if (known && !fract_counts_for_trap(d, id, known))
        draft_number(d, "params.colour_bailout", 1e15);
}

double fract_first_colour(fract_draft *d, int id)
{
    if (!FLAG("fractal_coloring_extra_color_enabled_false", false)) return 0;
    return extra_unit * NUMBER("fractal_coloring_initial_color_value", 0) / gradient_length;
}
