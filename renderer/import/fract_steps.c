#include "import/fract_steps.h"

#include "mandelbulber/formula_keys.h"
#include "mandelbulber/installation.h"

enum { CUSTOM_FORMULA = 10000, DEFAULT_FORMULA = 2 };

/* A parameter of a built-in step, and the key that gives it. */
typedef struct step_parameter {
    const char *name, *key;
    const char *gate; /* a switch without which the parameter is zero; or NULL */
    bool is_reversed; /* three angles, which the file gives from z to x */
} step_parameter;

// clang-format off
#define FROM(name, key) {name, key, NULL, false}
#define GATED(name, key, gate) {name, key, gate, false}
#define FACE(name, key) GATED(name "_turn", "mandelbox_rotation_" key, "mandelbox_rotations_enabled")
#define MIRROR(ours, theirs) \
    GATED("normal_" #ours, "IFS_direction_" #theirs, "IFS_enabled_" #theirs), \
    FROM("distance_" #ours, "IFS_distance_" #theirs), \
    FROM("strength_" #ours, "IFS_intensity_" #theirs), \
    {"turn_" #ours, "IFS_rotations_" #theirs, "IFS_enabled_" #theirs, true}
#define PARAMETERS(...) (const step_parameter[]){__VA_ARGS__, {0}}

static const struct builtin_step {
    const char *formula, *step;
    const step_parameter *parameters; /* they end in a row of zeros; or NULL */
    const char *options[4];           /* switches for what the built-in step lacks */
} builtin_steps[] = {
    {"mandelbox", "mandelbox", PARAMETERS(
        FROM("scale", "mandelbox_scale"), FROM("limit", "mandelbox_folding_limit"),
        FROM("value", "mandelbox_folding_value"), FROM("min_radius", "mandelbox_folding_min_radius"),
        FROM("fixed_radius", "mandelbox_folding_fixed_radius"), FROM("offset", "mandelbox_offset"),
        GATED("rotation", "mandelbox_rotation_main", "mandelbox_main_rotation_enabled"),
        FACE("x_upper", "neg_1"), FACE("y_upper", "neg_2"), FACE("z_upper", "neg_3"),
        FACE("x_lower", "pos_1"), FACE("y_lower", "pos_2"), FACE("z_lower", "pos_3"),
        FROM("box_colour", "mandelbox_color"), FROM("core_colour", "mandelbox_color_Sp1"),
        FROM("shell_colour", "mandelbox_color_Sp2")), {0}},
    {"menger_sponge", "menger-sponge", PARAMETERS(FROM("scale", "transf_scale_3")), {0}},
    {"kaleidoscopic_ifs", "kaleidoscope", PARAMETERS(
        FROM("scale", "IFS_scale"), FROM("offset", "IFS_offset"),
        {"rotation", "IFS_rotation", "IFS_rotation_enabled", true},
        FROM("abs_x", "IFS_abs_x"), FROM("abs_y", "IFS_abs_y"), FROM("abs_z", "IFS_abs_z"),
        GATED("edge", "IFS_edge", "IFS_edge_enabled"), FROM("sponge", "IFS_menger_sponge_mode"),
        MIRROR(1, 0), MIRROR(2, 1), MIRROR(3, 2), MIRROR(4, 3), MIRROR(5, 4), MIRROR(6, 5),
        MIRROR(7, 6), MIRROR(8, 7), MIRROR(9, 8)), {0}},
    {"mandelbulb", "mandelbulb", PARAMETERS(
        FROM("power", "power"), FROM("longitude_shift", "alpha_angle_offset"),
        FROM("latitude_shift", "beta_angle_offset")), {0}},
    {"xenodreambuie", "xenodreambuie", PARAMETERS(
        FROM("power", "power"), FROM("longitude_shift", "beta_angle_offset"),
        FROM("polar_shift", "alpha_angle_offset")), {0}},
    {"mandelbulb_power2", "square-bulb", NULL, {0}},
    {"hypercomplex", "hypercomplex", NULL, {0}},
    {"quaternion", "quaternion", NULL, {0}},
    {"bristorbrot", "bristorbrot", NULL, {0}},
    {"box_fold_bulb_pow2", "box-fold-bulb", PARAMETERS(
        FROM("limit", "boxfold_bulbpow2_folding_factor"), FROM("stretch", "boxfold_bulbpow2_z_factor")),
     {"analyticDE_enabled_false"}},
    {"aexion", "aexion", PARAMETERS(
        FROM("shift", "cadd"), FROM("derivative_blend", "analyticDE_scale_1"),
        FROM("derivative_shift", "analyticDE_offset_1")), {0}},
    {"pseudo_kleinian", "pseudo-kleinian", PARAMETERS(
        FROM("size", "transf_addition_constant_0777"), FROM("ball", "transf_minimum_radius_05"),
        GATED("rotation", "transf_rotation", "transf_function_enabledR_false"),
        FROM("offset", "transf_addition_constant"), FROM("cylinder_radius", "analyticDE_scale_1"),
        FROM("caution", "analyticDE_tweak_005"), FROM("first_turn", "transf_start_iterations_R"),
        FROM("end_of_turns", "transf_stop_iterations_R")),
     {"transf_sphere_inversion_enabled_false", "transf_function_enabledP_false",
      "transf_function_enabledBy_false", "transf_function_enabledBx_false"}},
    {"jos_kleinian", "kleinian", PARAMETERS(
        FROM("height", "transf_folding_value"), FROM("shear", "transf_offset"),
        FROM("cell", "transf_offset_111"), FROM("both_faces", "transf_spheres_enabled"),
        FROM("max_height", "analyticDE_tweak_005"), FROM("min_derivative", "analyticDE_offset_1"),
        FROM("inverts", "transf_sphere_inversion_enabled_false"), FROM("centre", "transf_offset_000"),
        FROM("ball", "transf_maxR2_1"), FROM("shift", "transf_addition_constant"),
        FROM("caution", "analyticDE_scale_1")), {0}},
};
// clang-format on

const mandelbulber_formula *fract_slot_formula(fract_file *file, int slot)
{
    fract_name key = fract_name_of("formula_%d", slot);
    int id = fract_integer(file, key.text, slot == 1 ? DEFAULT_FORMULA : 0);
    if (id == 0 || !fract_flag(file, NAME("fractal_enable_%d", slot), true)) return NULL;
    const mandelbulber_formula *known = mandelbulber_formula_with_id(id);
    if (!known)
        fract_refuse(
            file, FRACT_MAIN, key.text,
            id == CUSTOM_FORMULA
                ? "one of Mandelbulber's own formulas; rewrite this custom one as a step in GLSL"
                : "the number of a formula of Mandelbulber 2.35 or earlier; this one is unknown");
    return known;
}

/* Reads a slot's value of a key, or its default. Returns how many numbers it has. */
static size_t read_key(fract_file *file, int slot, const formula_key *key, double numbers[4])
{
    size_t count = 1;
    for (const char *at = key->initial; *at; at++)
        count += *at == ' ';
    if (key->words)
        numbers[0] = fract_choice(file, slot, key->name, key->words, 0);
    else if (fract_read_numbers(key->initial, numbers, count))
        fract_numbers(file, slot, key->name, numbers, count);
    else
        numbers[0] = fract_section_flag(file, slot, key->name, strcmp(key->initial, "true") == 0);
    return count;
}

static void put_builtin(fract_draft *d, int slot, size_t number, const struct builtin_step *step)
{
    for (const step_parameter *p = step->parameters; p && p->name; p++) {
        double v[4] = {0};
        size_t count = read_key(d->file, slot, formula_key_named(p->key), v);
        if (p->gate && !fract_section_flag(d->file, slot, p->gate, false)) memset(v, 0, sizeof v);
        draft_numbers(d, NAME("params.step%zu_%s", number, p->name),
                      p->is_reversed ? (double[]){v[2], v[1], v[0]} : v, count);
    }
}

/* An installed step's parameters have the names and the defaults of the file's keys. A slot also
 * keeps the keys of formulas that were tried in it earlier; apply_values in fract.c drops those. */
static void put_installed(fract_draft *d, int slot, size_t number)
{
    const char *name;
    json_t *entry;
    double v[4] = {0};
    json_object_foreach(d->file->sections[slot], name, entry)
    {
        const formula_key *key = formula_key_named(name);
        if (key)
            draft_numbers(d, NAME("params.step%zu_%s", number, name), v,
                          read_key(d->file, slot, key, v));
    }
    /* In Mandelbulber a scale that varies always starts from the first slot's mandelbox_scale. */
    read_key(d->file, 1, formula_key_named("mandelbox_scale"), v);
    draft_number(d, NAME("params.step%zu_first_scale", number), v[0]);
}

static bool uses_other_options(fract_file *file, int slot, const struct builtin_step *step)
{
    for (size_t i = 0; i < COUNT_OF(step->options) && step->options[i]; i++)
        if (fract_section_flag(file, slot, step->options[i], false)) return true;
    return false;
}

const char *fract_put_step(fract_draft *d, int slot, size_t number)
{
    const mandelbulber_formula *known = fract_slot_formula(d->file, slot);
    const struct builtin_step *builtin = NULL;
    for (size_t i = 0; i < COUNT_OF(builtin_steps); i++)
        if (strcmp(builtin_steps[i].formula, known->name) == 0) builtin = &builtin_steps[i];
    if (builtin && uses_other_options(d->file, slot, builtin)) {
        if (installation_has_formula(known->name))
            builtin = NULL;
        else
            draft_leave_out(d, NAME("the options of %s (install mandelbulber2-data)", known->name));
    }
    if (builtin)
        put_builtin(d, slot, number, builtin);
    else
        put_installed(d, slot, number);
    bool flips_default = fract_flag(d->file, NAME("dont_add_c_constant_%d", slot), false);
    if (!(known->flags & NEVER_ADDS))
        draft_number(d, NAME("params.step%zu_add_point", number),
                     ((known->flags & ADDS_POINT) != 0) != flips_default);
    return builtin ? builtin->step : known->step;
}
