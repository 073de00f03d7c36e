#include "formula/hybrid.h"

#include "base/assets.h"
#include "formula/declarations.h"
#include "formula/source_unit.h"
#include "formula/step_order.h"
#include "formula/step_traits.h"
#include "glsl/rename.h"

#include <stdlib.h>

/* Each name that a step declares gets the step's prefix, so a hybrid can use one step twice. */
typedef struct step_names {
    declarations declared;
    char prefix[32];
} step_names;

static const char *prefix_for(const void *user, token name)
{
    const step_names *names = user;
    return declaration_named(&names->declared, name, 0) ? names->prefix : "";
}

static void add_library(formula *f, const char *name)
{
    source_add_text(&f->own.source, "hybrid", asset_find("shaders/dialects/", name, ".glsl"));
}

/* Appends generated GLSL to the formula's text, and frees `generated`. */
static bool add_generated(formula *f, text *generated, floret_error *err)
{
    char *glsl = text_take(generated, err);
    if (!glsl) return false;
    source_add_text(&f->own.source, "hybrid", glsl);
    free(glsl);
    return true;
}

static bool declares(const step_names *names, const char *name)
{
    return declaration_named(&names->declared, token_first(name), 0) != NULL;
}

/* Writes the apply function of a distance estimator that serves as a step. It leaves the point
 * where it is, and joins the estimator's shape to the fractal at the present scale. */
static void write_shape_step(const step_names *names, text *out)
{
    token type = declaration_named(&names->declared, token_first("de"), 0)->name;
    next_parameter_type(&type);
    text_printf(out,
                "void %sapply(inout floret_orbit orbit) { floret_state.estimate = "
                "min(floret_state.estimate, float(%sde(%s(orbit.z))) / orbit.derivative); }\n",
                names->prefix, names->prefix, token_is(type, "vec3") ? "vec3" : "real3");
}

/* Adds a step's text under its new names, and its parameters. `number` counts from 1. */
static bool add_step(formula *f, size_t number, floret_error *err)
{
    const source_unit *step = &f->steps[number - 1];
    step_traits *traits = &f->traits[number - 1];
    const char *glsl = text_string(&step->source.text);
    step_names names = {0};
    snprintf(names.prefix, sizeof names.prefix, "step%zu_", number);
    bool ok = declarations_read(&names.declared, glsl, &step->source, err);
    if (ok) ok = step_traits_read(traits, &step->source, err);
    bool is_shape = ok && !declares(&names, "apply");
    if (is_shape && !(f->is_sequence && declares(&names, "de")))
        ok = REFUSE(err, "%s: found no step; expected \"void apply(inout floret_orbit orbit)\"%s",
                    step->name,
                    declares(&names, "de") ? ", since only a sequence can draw a formula's shape"
                                           : "");
    if (ok) {
        /* A step that declares "muted" itself keeps that name, and cannot be muted. */
        traits->can_mute = !declares(&names, "muted");
        traits->has_begin = declares(&names, "floret_begin");
        if (is_shape) traits->estimate = STEP_OWN;
        text renamed = {0}, generated = {0};
        rename_text(&(renamer){.prefix_for = prefix_for, .user = &names}, glsl, &renamed);
        source_add_rewritten(&f->own.source, &step->source, text_string(&renamed));
        if (is_shape) write_shape_step(&names, &generated);
        step_order_write_parameters(f, number, &generated);
        generated.failed |= renamed.failed;
        ok = add_generated(f, &generated, err);
        text_free(&renamed);
    }
    declarations_free(&names.declared);
    return ok;
}

bool hybrid_has_installed_step(const formula *f)
{
    for (size_t i = 0; i < f->step_count; i++)
        if (f->steps[i].origin == ORIGIN_INSTALLED) return true;
    return false;
}

/* A plain hybrid has only the linear and the logarithmic estimate, with an analytic derivative.
 * This warns of each step that asks for another. */
static void note_unused_estimates(formula *f)
{
    for (size_t i = 0; i < f->step_count; i++) {
        const step_traits *traits = &f->traits[i];
        if (!traits->is_numeric && traits->estimate != STEP_CUBE &&
            traits->estimate <= STEP_LOGARITHMIC)
            continue;
        char what[200];
        snprintf(what, sizeof what,
                 "the estimate of %.100s (write \"formula\": {\"sequence\": [...]})",
                 f->steps[i].name);
        formula_leave_out(f, what);
    }
}

/* Generates the formula's own text from its steps. */
static bool compose(formula *f, floret_error *err)
{
    f->is_hybrid = true;
    f->own = (source_unit){.origin = ORIGIN_EMBEDDED, .name = duplicate("hybrid", err)};
    if (!f->own.name) return false;
    add_library(f, "steps");
    if (f->is_sequence) add_library(f, "sequence-order");
    if (hybrid_has_installed_step(f)) add_library(f, "opencl");
    for (size_t i = 0; i < f->step_count; i++)
        if (!add_step(f, i + 1, err)) return false;
    text calls = {0};
    step_order_write_calls(f, &calls);
    if (!add_generated(f, &calls, err)) return false;
    add_library(f, f->is_sequence ? "sequence" : "hybrid");
    if (!f->is_sequence) note_unused_estimates(f);
    return source_check(&f->own.source, err);
}

static bool check_count(size_t count, floret_error *err)
{
    if (count >= 1 && count <= FORMULA_MAX_STEPS) return true;
    return REFUSE(err, "formula: found %zu steps, expected 1 to %d", count, FORMULA_MAX_STEPS);
}

static bool load_step(formula *f, const json_t *item, const file_scope *scope, floret_error *err)
{
    const json_t *spec = json_is_string(item) ? item : json_object_get(item, "step");
    if (!spec) return REFUSE(err, "expected a name, or { \"step\": \"box-fold\", \"limit\": 1 }");
    source_unit *step = &f->steps[f->step_count++];
    return source_unit_load(step, spec, SOURCE_UNIT_STEP, scope, NULL, err);
}

const json_t *hybrid_steps_in(const json_t *spec)
{
    return json_is_array(spec) ? spec : json_object_get(spec, "sequence");
}

bool hybrid_read(formula *f, const json_t *spec, const file_scope *scope, floret_error *err)
{
    const json_t *list = hybrid_steps_in(spec);
    f->is_sequence = list != spec;
    if (f->is_sequence && (!json_is_array(list) || json_object_size(spec) > 1))
        return REFUSE(err, "formula: expected only a list of steps, as in { \"sequence\": "
                           "[\"mandelbox\", \"mandelbulb\"] }; parameters go in \"params\"");
    if (!check_count(json_array_size(list), err)) return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (load_step(f, json_array_get(list, i), scope, err)) continue;
        error_prefix(err, "step %zu", i + 1);
        return false;
    }
    return compose(f, err);
}

formula *hybrid_of(const source_unit *const *steps, size_t count, bool is_sequence,
                   floret_error *err)
{
    if (!check_count(count, err)) return NULL;
    formula *f = formula_create(&native_dialect, err);
    bool ok = f != NULL;
    if (ok) f->is_sequence = is_sequence;
    for (size_t i = 0; ok && i < count; i++)
        ok = source_unit_copy(&f->steps[f->step_count++], steps[i], err);
    if (ok) ok = compose(f, err);
    if (ok) ok = formula_link(f, err);
    if (!ok) formula_release(&f);
    return f;
}

const char *hybrid_split_key(const char *key, size_t *step)
{
    if (!skip_word(&key, "params.step") || !ascii_is_digit(*key)) return NULL;
    char *end;
    *step = strtoul(key, &end, 10) - 1;
    return *end == '_' ? end + 1 : NULL;
}

bool hybrid_key_mutes(const formula *f, const char *key)
{
    size_t step;
    const char *own = hybrid_split_key(key, &step);
    return own && strcmp(own, "muted") == 0 && step < f->step_count && f->traits[step].can_mute;
}

bool hybrid_needs_version_2(const formula *f)
{
    bool needs = f->is_sequence || hybrid_has_installed_step(f);
    for (size_t i = 0; i < f->step_count; i++) {
        const char *glsl = text_string(&f->steps[i].source.text);
        needs |= strstr(glsl, "// @estimate") || strstr(glsl, "floret_state");
    }
    return needs;
}
