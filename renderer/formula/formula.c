#include "formula/formula.h"

#include "formula/hybrid.h"
#include "formula/parameter.h"
#include "formula/source_unit.h"

#include <stdlib.h>

/* The list of what is left out has to fit in one warning. */
enum { MAX_LEFT_OUT_BYTES = 600 };

const dialect native_dialect = {.fallback_name = "formula.glsl", .free_names = ""};

formula *formula_create(const dialect *d, floret_error *err)
{
    formula *f = allocate(1, sizeof *f, err);
    if (!f) return NULL;
    f->references = 1;
    f->dialect = d;
    return f;
}

formula *formula_read(const json_t *spec, const file_scope *scope, floret_error *err)
{
    formula *f = formula_create(&native_dialect, err);
    if (!f) return NULL;
    f->is_of_version_1 = scope->is_version_1;
    bool ok = hybrid_steps_in(spec)
                  ? hybrid_read(f, spec, scope, err)
                  : source_unit_load(&f->own, spec, SOURCE_UNIT_FORMULA, scope, NULL, err);
    if (!ok) formula_release(&f);
    return f;
}

/* Linking leaves the name from the sampler's comment as its default value. This replaces that name
 * with the path of the image that it loads, or with "". */
static bool load_texture(formula *f, parameter *p, const file_scope *scope, floret_error *err)
{
    char name[FLORET_VALUE_TEXT_SIZE];
    memcpy(name, p->initial.text, sizeof name);
    p->initial.text[0] = '\0';
    if (!name[0] || f->own.origin != ORIGIN_FILE || scope->skips_images || scope->is_version_1)
        return true;
    const char *from = source_file(&f->whole, source_line_at(&f->whole, p->line).file);
    char *path = scope_find(scope, from, name, err);
    /* Imported files name images that few users have, or in formats that Floret lacks. */
    bool is_optional = f->dialect->has_tracer_uniforms, ok = is_optional;
    if (path && (!is_optional || texture_has_ending(path))) {
        p->texture = texture_load(path, err);
        p->texture_name = p->texture ? duplicate(name, err) : NULL;
        ok = p->texture_name && value_from_text(&p->key, path, &p->initial, err);
    }
    free(path);
    return ok || source_blame(&f->whole, p->line, err);
}

bool formula_load_textures(formula *f, const file_scope *scope, floret_error *err)
{
    for (parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++)
        if (p->key.type == FLORET_TYPE_FILE && !load_texture(f, p, scope, err)) return false;
    return true;
}

void formula_clear_textures(formula *f)
{
    for (parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++)
        if (p->key.type == FLORET_TYPE_FILE) p->initial.text[0] = '\0';
}

bool formula_declares(const formula *f, const char *name)
{
    return token_is_among(token_first(name), text_string(&f->declared_names));
}

bool formula_has_parameter(const formula *f, const char *key)
{
    for (size_t i = 0; i < f->parameter_count; i++)
        if (strcmp(f->parameters[i].key.name, key) == 0) return true;
    return false;
}

void formula_leave_out(formula *f, const char *what)
{
    if (f->left_out.length > MAX_LEFT_OUT_BYTES) return;
    if (strstr(text_string(&f->left_out), what)) return;
    text_printf(&f->left_out, "%s%.200s", f->left_out.length ? ", " : "", what);
}

formula *formula_retain(formula *f)
{
    f->references++;
    return f;
}

void formula_release(formula **f)
{
    formula *last = *f;
    *f = NULL;
    if (!last || --last->references > 0) return;
    for (size_t i = 0; i < last->parameter_count; i++)
        parameter_free(&last->parameters[i]);
    for (size_t i = 0; i < last->step_count; i++)
        source_unit_free(&last->steps[i]);
    source_unit_free(&last->own);
    source_free(&last->whole);
    free(last->glsl);
    json_decref(last->reading);
    ARRAY_FREE(&last->branches);
    text_free(&last->declared_names);
    text_free(&last->left_out);
    free(last);
}
