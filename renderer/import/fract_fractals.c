/* The slots of a .fract file as sequences. */
#include "import/fract_parts.h"
#include "import/fract_steps.h"

/* The slots that make one fractal. */
typedef struct fractal {
    int first_slot, last_slot;
    bool is_hybrid;
    char suffix[8]; /* ends this slot's own keys, as "_2", if slots are separate objects */
    int passes;
} fractal;

/* Adds a first step for the box fold and the sphere fold that may precede the formula in every
 * pass. */
static void put_folds(fract_draft *d, json_t *steps)
{
    static const struct {
        const char *name, *key;
        double initial;
    } sizes[] = {{"limit", "box_folding_limit", 1},
                 {"value", "box_folding_value", 2},
                 {"min_radius", "spherical_folding_inner", 0.5},
                 {"fixed_radius", "spherical_folding_outer", 1}};
    bool box = fract_flag(d->file, "box_folding", false),
         sphere = fract_flag(d->file, "spherical_folding", false);
    if (!box && !sphere) return;
    json_array_append_new(steps, json_string("folds"));
    draft_number(d, "params.step1_passes", 0);
    draft_number(d, "params.step1_box", box);
    draft_number(d, "params.step1_sphere", sphere);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        draft_number(d, NAME("params.step1_%s", sizes[i].name),
                     fract_number(d->file, sizes[i].key, sizes[i].initial));
}

/* Puts the parameters that say when a hybrid's slot runs, as those of step `number`. */
static void put_turn(fract_draft *d, const fractal *f, int slot, size_t number)
{
    fract_file *file = d->file;
    int last = fract_integer(file, NAME("formula_stop_iteration_%d", slot), FRACT_DEFAULT_PASSES);
    /* A last iteration that was left at its default sets no limit, even if N is higher. */
    bool has_no_end = last == FRACT_DEFAULT_PASSES || last >= f->passes;
    const struct {
        const char *name;
        double value;
    } values[] = {
        {"passes", MAX(fract_integer(file, NAME("formula_iterations_%d", slot), 1), 1)},
        {"from", fract_integer(file, NAME("formula_start_iteration_%d", slot), 0)},
        {"to", has_no_end ? -1 : MAX(last, 0)},
        {"once", slot < fract_integer(file, "repeat_from", 1)},
        {"weight", fract_number(file, NAME("formula_weight_%d", slot), 1)},
        {"escapes", fract_flag(file, NAME("check_for_bailout_%d", slot), true)},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++)
        draft_number(d, NAME("params.step%zu_%s", number, values[i].name), values[i].value);
}

/* If any formula computes its own distance, the hybrid uses that. Otherwise it uses the kind of
 * estimate whose formulas run for the most passes. */
static mandelbulber_estimate estimate_of_hybrid(const double passes[ESTIMATE_KINDS])
{
    if (passes[ESTIMATE_OWN] > 0) return ESTIMATE_OWN;
    mandelbulber_estimate most = ESTIMATE_LINEAR;
    for (mandelbulber_estimate kind = ESTIMATE_LINEAR; kind < ESTIMATE_KINDS; kind++)
        if (passes[kind] > passes[most]) most = kind;
    return most;
}

static void put_estimate(fract_draft *d, const fractal *f)
{
    enum { PREFERRED, ALWAYS_NUMERIC };
    fract_file *file = d->file;
    double passes[ESTIMATE_KINDS] = {0}, bailout = 0;
    unsigned flags = 0;
    for (int slot = f->first_slot; slot <= f->last_slot; slot++) {
        const mandelbulber_formula *known = fract_slot_formula(file, slot);
        if (!known) continue;
        passes[known->estimate] +=
            fmax(fract_number(file, NAME("formula_iterations_%d", slot), 1), 1);
        bailout = fmax(bailout, known->bailout);
        flags |= known->flags;
    }
    int chosen =
        fract_choice(file, FRACT_MAIN, "delta_DE_function", "0 1 2 3 4 5 6", ESTIMATE_NONE);
    int method = fract_choice(file, FRACT_MAIN, "delta_DE_method", "0 1 2", PREFERRED);
    bool is_numeric = method == PREFERRED ? (flags & IS_NUMERIC) != 0 : method == ALWAYS_NUMERIC;
    double radius = chosen == ESTIMATE_NONE && (flags & HAS_RADIUS_2) ? 2 : 0;
    draft_text(d, "params.estimate",
               mandelbulber_estimate_names[chosen ? chosen : (int)estimate_of_hybrid(passes)]);
    draft_text(d, "params.derivative", is_numeric ? "numeric" : "analytic");
    draft_number(d, "params.radius",
                 f->is_hybrid ? fract_number(file, "linear_DE_offset", 0) : radius);
    draft_number(d, "params.bailout",
                 fract_flag(file, "use_default_bailout", true)
                     ? bailout
                     : fract_number(file, "bailout", 100));
}

/* Returns the choice of params.solid, which says which points count as inside. */
static const char *solid_of(fract_file *file, bool is_subtracted)
{
    if (is_subtracted) return "cutter";
    if (fract_flag(file, "interior_mode", false)) return "shell";
    if (fract_flag(file, "iteration_threshold_mode", false)) return "trapped";
    return fract_flag(file, "limits_enabled", false) ? "filled" : "near";
}

static void put_orbit(fract_draft *d, const fractal *f, bool is_subtracted)
{
    const double max_step = 3, max_estimate = 10;
    fract_file *file = d->file;
    draft_number(d, "params.iterations", f->passes);
    draft_number(d, "params.julia", fract_flag(file, NAME("julia_mode%s", f->suffix), false));
    draft_vector(d, "params.julia_c",
                 fract_vector(file, NAME("julia_c%s", f->suffix), (double3){0}));
    draft_vector(
        d, "params.c_factor",
        fract_vector(file, NAME("fractal_constant_factor%s", f->suffix), (double3){1, 1, 1}));
    draft_number(d, "params.w", fract_number(file, NAME("initial_waxis%s", f->suffix), 0));
    draft_text(d, "params.solid", solid_of(file, is_subtracted));
    draft_number(d, "params.max_estimate",
                 fmin(max_step / fract_number(file, "DE_factor", 1), max_estimate));
}

static void put_placement(fract_draft *d, const fractal *f)
{
    fract_file *file = d->file;
    fract_place whole = {fract_vector(file, "fractal_position", (double3){0}),
                         fract_vector(file, "fractal_rotation", (double3){0})},
                own = {0};
    double3 repeat = fract_vector(file, "repeat", (double3){0});
    if (f->suffix[0]) {
        own =
            (fract_place){fract_vector(file, NAME("formula_position%s", f->suffix), (double3){0}),
                          fract_vector(file, NAME("formula_rotation%s", f->suffix), (double3){0})};
        double3 own_repeat = fract_vector(file, NAME("formula_repeat%s", f->suffix), (double3){0});
        if (double3_length(own_repeat) > 0) repeat = own_repeat;
        draft_number(d, "scale", fract_number(file, NAME("formula_scale%s", f->suffix), 1));
    }
    fract_put_place(d, whole, own);
    draft_vector(d, "repeat", repeat);
    if (double3_length(repeat) > 0 &&
        double3_length(whole.rotation) + double3_length(own.rotation) > 0)
        draft_leave_out(d, "repeating a fractal along the world's axes (it repeats along its own)");
}

static void put_fractal(fract_draft *d, const fractal *f)
{
    fract_file *file = d->file;
    const mandelbulber_formula *last = NULL;
    for (int slot = f->first_slot; slot <= f->last_slot; slot++)
        if (fract_slot_formula(file, slot)) last = fract_slot_formula(file, slot);
    if (!last) return;

    int material = fract_integer(file, NAME("formula_material_id%s", f->suffix), 1);
    json_t *steps = json_array();
    draft_begin_item(d, FLORET_LIST_OBJECTS, NAME("fractal%s", f->suffix),
                     json_pack("{sO}", "sequence", steps));
    put_folds(d, steps);
    for (int slot = f->first_slot; slot <= f->last_slot; slot++) {
        if (!fract_slot_formula(file, slot)) continue;
        size_t number = json_array_size(steps) + 1;
        json_array_append_new(steps, json_string(fract_put_step(d, slot, number)));
        if (f->is_hybrid) put_turn(d, f, slot, number);
        draft_number(d, NAME("params.step%zu_traps", number),
                     fract_counts_for_trap(d, material, fract_slot_formula(file, slot)));
    }
    json_decref(steps);

    int joined_by =
        f->first_slot == 1
            ? FRACT_UNION
            : fract_integer(file, NAME("boolean_operator_%d", f->first_slot - 1), FRACT_UNION);
    put_estimate(d, f);
    put_orbit(d, f, joined_by == FRACT_SUBTRACTION);
    put_placement(d, f);
    fract_put_operator(d, joined_by);
    fract_put_colouring(d, material, f->is_hybrid ? NULL : last, f->passes);
    fract_end_with_material(d, material, false);
}

void fract_put_fractals(fract_draft *d)
{
    fract_file *file = d->file;
    if (fract_integer(file, "minN", 1) > 1) draft_leave_out(d, "the least number of iterations");
    if (!fract_flag(file, "boolean_operators", false)) {
        bool is_hybrid = fract_flag(file, "hybrid_fractal_enable", false);
        put_fractal(d, &(fractal){.first_slot = 1,
                                  .last_slot = is_hybrid ? FRACT_SLOTS : 1,
                                  .is_hybrid = is_hybrid,
                                  .passes = fract_integer(file, "N", FRACT_DEFAULT_PASSES)});
        return;
    }
    for (int slot = 1; slot <= FRACT_SLOTS; slot++) {
        fractal f = {
            .first_slot = slot,
            .last_slot = slot,
            .passes = fract_integer(file, NAME("formula_maxiter_%d", slot), FRACT_DEFAULT_PASSES)};
        snprintf(f.suffix, sizeof f.suffix, "_%c", '0' + slot);
        put_fractal(d, &f);
    }
}
