#include "import/glsl.h"

#include "import/shadertoy.h"
#include "shadertoy/link.h"

/* Replaces the result's formula with its text read as a Shadertoy shader. */
static bool import_as_shader(imported_formula *result, floret_error *err)
{
    formula *plain = result->formula;
    result->formula = NULL;
    bool ok = shadertoy_import_unit(&plain->own, NULL, result, err);
    formula_release(&plain);
    return ok;
}

static bool is_shader(const formula *f)
{
    return !f->is_hybrid && is_shadertoy_text(text_string(&f->own.source.text));
}

/* A Shadertoy shader that a scene names as a plain formula is linked as one, so that released
 * scenes keep their look. It is linked as a shader only if that fails, or if it has a @distance
 * line. */
bool glsl_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                 floret_error *err)
{
    if (json_object_get(spec, "shadertoy")) return shadertoy_import(spec, scope, result, err);
    result->formula = formula_read(spec, scope, err);
    formula *f = result->formula;
    if (!f) return false;
    bool names_distance = f->own.hint.line > 0 && !scope->is_version_1;
    if (names_distance && is_shader(f)) return import_as_shader(result, err);
    if (formula_link(f, err)) return shadertoy_add_conventions(result, err);
    if (is_shader(f)) return import_as_shader(result, err);
    return false;
}
