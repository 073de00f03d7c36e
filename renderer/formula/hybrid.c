#include "formula/hybrid.h"

#include "base/assets.h"
#include "formula/declarations.h"
#include "formula/source_unit.h"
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

/* Adds a step's text under its new names. `number` counts from 1. */
static bool add_step(formula *f, size_t number, floret_error *err)
{
    source *out = &f->own.source;
    const source_unit *step = &f->steps[number - 1];
    const char *glsl = text_string(&step->source.text);
    step_names names = {0};
    snprintf(names.prefix, sizeof names.prefix, "step%zu_", number);
    bool ok = declarations_read(&names.declared, glsl, &step->source, err);
    if (ok && !declaration_named(&names.declared, token_first("apply"), 0))
        ok = REFUSE(err, "%s: found no step; expected \"void apply(inout floret_orbit orbit)\"",
                    step->name);
    if (ok) {
        /* A step that has this name for something of its own keeps it. */
        f->can_mute[number - 1] = !declaration_named(&names.declared, token_first("muted"), 0);
        text renamed = {0};
        rename_text(&(renamer){.prefix_for = prefix_for, .user = &names}, glsl, &renamed);
        source_add_rewritten(out, &step->source, text_string(&renamed));
        if (renamed.failed) ok = OUT_OF_MEMORY(err);
        text_free(&renamed);
    }
    declarations_free(&names.declared);
    return ok;
}

/* Adds the parameters that say in which iterations a step runs. */
static void add_iteration_range(formula *f, size_t number)
{
    char glsl[256];
    snprintf(glsl, sizeof glsl,
             "uniform int step%zu_from = 0; // [0, 20] Its first iteration, counted from 0\n"
             "uniform int step%zu_to = -1; // [-1, 20] Its last iteration; -1 has no end\n",
             number, number);
    source_add_text(&f->own.source, "hybrid", glsl);
    snprintf(glsl, sizeof glsl, "uniform bool step%zu_muted = false; // The step is left out\n",
             number);
    if (f->can_mute[number - 1]) source_add_text(&f->own.source, "hybrid", glsl);
}

static void add_unmuted_test(const formula *f, size_t number, text *out)
{
    if (f->can_mute[number - 1]) text_printf(out, " && !step%zu_muted", number);
}

/* Adds what shaders/dialects/hybrid.glsl expects: apply_steps and has_power. */
static bool add_calls(formula *f, floret_error *err)
{
    text calls = {0};
    text_add(&calls, "void apply_steps(inout floret_orbit orbit, int i) {\n");
    for (size_t n = 1; n <= f->step_count; n++) {
        text_printf(&calls,
                    "if ((step%zu_from <= 0 || i >= step%zu_from) && "
                    "(step%zu_to < 0 || i <= step%zu_to)",
                    n, n, n, n);
        add_unmuted_test(f, n, &calls);
        text_printf(&calls, ") step%zu_apply(orbit);\n", n);
    }
    text_add(&calls, "}\nbool has_power = false");
    for (size_t n = 1; n <= f->step_count; n++) {
        if (!strstr(text_string(&f->steps[n - 1].source.text), "// @power")) continue;
        text_add(&calls, " || true");
        add_unmuted_test(f, n, &calls);
    }
    text_add(&calls, ";\n");
    char *glsl = text_take(&calls, err);
    if (!glsl) return false;
    source_add_text(&f->own.source, "hybrid", glsl);
    free(glsl);
    return true;
}

/* Generates the formula's own text from its steps, and links it. */
static bool compose(formula *f, floret_error *err)
{
    f->is_hybrid = true;
    f->own = (source_unit){.origin = ORIGIN_EMBEDDED, .name = duplicate("hybrid", err)};
    if (!f->own.name) return false;
    for (size_t i = 0; i < f->step_count; i++) {
        if (!add_step(f, i + 1, err)) return false;
        add_iteration_range(f, i + 1);
    }
    if (!add_calls(f, err)) return false;
    source_add_text(&f->own.source, "hybrid", asset_find("shaders/dialects/hybrid.glsl", "", ""));
    if (!source_check(&f->own.source, err)) return false;
    return formula_link(f, err);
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

bool hybrid_load(formula *f, const json_t *list, const file_scope *scope, floret_error *err)
{
    if (!check_count(json_array_size(list), err)) return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (load_step(f, json_array_get(list, i), scope, err)) continue;
        error_prefix(err, "step %zu", i + 1);
        return false;
    }
    return compose(f, err);
}

formula *hybrid_of(const source_unit *const *steps, size_t count, floret_error *err)
{
    if (!check_count(count, err)) return NULL;
    formula *f = formula_create(&native_dialect, err);
    bool ok = f != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = source_unit_copy(&f->steps[f->step_count++], steps[i], err);
    if (ok) ok = compose(f, err);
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
    return own && strcmp(own, "muted") == 0 && step < f->step_count && f->can_mute[step];
}
