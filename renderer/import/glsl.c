#include "import/glsl.h"

#include "formula/source_unit.h"
#include "import/shadertoy.h"
#include "shadertoy/link.h"

/* A shader that a scene names as a plain formula is read as one, so that released scenes keep their
 * look. It is read as Shadertoy's only where that fails, or where its text asks for it. */
static bool may_be_shader(const formula *f, const file_scope *scope)
{
    char hint[HINT_SIZE];
    return !f ||
           (!scope->is_version_1 && !f->is_hybrid && find_distance_hint(&f->own.source, hint));
}

bool glsl_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                 floret_error *err)
{
    if (json_object_get(spec, "shadertoy")) return shadertoy_import(spec, scope, result, err);
    result->formula = formula_load(spec, scope, err);
    source_unit unit = {0};
    bool ok;
    if (may_be_shader(result->formula, scope) &&
        source_unit_load(&unit, spec, SOURCE_UNIT_FORMULA, scope, NULL, NULL) &&
        is_shadertoy_text(text_string(&unit.source.text))) {
        formula_release(&result->formula);
        ok = shadertoy_import_unit(&unit, NULL, result, err);
    } else {
        ok = result->formula && shadertoy_add_conventions(result, err);
    }
    source_unit_free(&unit);
    return ok;
}
