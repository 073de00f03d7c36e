#include "formula/hybrid.h"

#include "base/assets.h"
#include "formula/declarations.h"
#include "formula/source_unit.h"

#include <stdlib.h>

/* Copies the text, comments and all, with the prefix before each name that it declares. */
static void write_prefixed(const char *glsl, const declarations *own, size_t number, text *out)
{
    const char *copied = glsl;
    token before = {TOKEN_END, glsl, glsl, 0};
    for (token t = token_first(glsl); t.kind != TOKEN_END; before = t, t = token_next(t)) {
        if (t.kind == TOKEN_DIRECTIVE) t.end = t.start + 1; /* a macro may use the names too */
        if (token_is(before, ".") || !declaration_named(own, t, 0)) continue;
        text_printf(out, "%.*sstep%zu_", (int)(t.start - copied), copied, number);
        copied = t.start;
    }
    text_add(out, copied);
}

static bool add_step(source *out, const source_unit *step, size_t number, floret_error *err)
{
    const char *glsl = text_string(&step->source.text);
    declarations own = {0};
    text renamed = {0}, range = {0};
    bool ok = declarations_read(&own, glsl, &step->source, err) &&
              (declaration_named(&own, token_first("apply"), 0) ||
               REFUSE(err, "%s: found no step; expected \"void apply(inout floret_orbit orbit)\"",
                      step->name));
    if (ok) {
        write_prefixed(glsl, &own, number, &renamed);
        source_add_rewritten(out, &step->source, text_string(&renamed));
        text_printf(&range,
                    "uniform int step%zu_from = 0; // [0, 20] Its first iteration, counted from 0\n"
                    "uniform int step%zu_to = -1; // [-1, 20] Its last iteration; -1 has no end\n",
                    number, number);
        source_add_text(out, "hybrid", text_string(&range));
        ok = !(renamed.failed || range.failed) || OUT_OF_MEMORY(err);
    }
    text_free(&renamed);
    text_free(&range);
    declarations_free(&own);
    return ok;
}

static bool compose(formula *f, floret_error *err)
{
    f->is_hybrid = true;
    f->own = (source_unit){.origin = ORIGIN_EMBEDDED, .name = duplicate("hybrid", err)};
    text calls = {0};
    text_add(&calls, "void apply_steps(inout floret_orbit orbit, int i) {\n");
    bool ok = f->own.name != NULL, has_power = false;
    for (size_t n = 1; ok && n <= f->step_count; n++) {
        ok = add_step(&f->own.source, &f->steps[n - 1], n, err);
        has_power |= strstr(text_string(&f->steps[n - 1].source.text), "// @power") != NULL;
        text_printf(&calls,
                    "if ((step%zu_from <= 0 || i >= step%zu_from) && "
                    "(step%zu_to < 0 || i <= step%zu_to)) step%zu_apply(orbit);\n",
                    n, n, n, n, n);
    }
    text_printf(&calls, "}\nconst bool has_power = %s;\n", has_power ? "true" : "false");
    source_add_text(&f->own.source, "hybrid", text_string(&calls));
    source_add_text(&f->own.source, "hybrid", asset_find("shaders/dialects/hybrid.glsl", "", ""));
    ok = ok && (!calls.failed || OUT_OF_MEMORY(err));
    text_free(&calls);
    return ok && source_check(&f->own.source, err) && formula_link(f, err);
}

static bool check_count(size_t count, floret_error *err)
{
    return (count >= 1 && count <= FORMULA_MAX_STEPS) ||
           REFUSE(err, "formula: found %zu steps, expected 1 to %d", count, FORMULA_MAX_STEPS);
}

bool hybrid_load(formula *f, const json_t *list, const file_scope *scope, floret_error *err)
{
    if (!check_count(json_array_size(list), err)) return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const json_t *spec = json_is_string(item) ? item : json_object_get(item, "step");
        if (spec ? source_unit_load(&f->steps[f->step_count++], spec, SOURCE_UNIT_STEP, scope, NULL,
                                    err)
                 : REFUSE(err, "expected a name, or { \"step\": \"box-fold\", \"limit\": 1 }"))
            continue;
        error_prefix(err, "step %zu", i + 1);
        return false;
    }
    return compose(f, err);
}

formula *hybrid_of(const source_unit *const *steps, size_t count, floret_error *err)
{
    formula *f = check_count(count, err) ? formula_create(err) : NULL;
    bool ok = f != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = source_unit_copy(&f->steps[f->step_count++], steps[i], err);
    if (!ok || !compose(f, err)) formula_release(&f);
    return f;
}

const char *hybrid_split_key(const char *key, size_t *step)
{
    if (!skip_word(&key, "params.step") || !ascii_is_digit(*key)) return NULL;
    char *end;
    *step = strtoul(key, &end, 10) - 1;
    return *end == '_' ? end + 1 : NULL;
}
