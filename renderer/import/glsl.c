#include "import/glsl.h"

bool glsl_add_shadertoy_conventions(imported_formula *imported, floret_error *err)
{
    if (!formula_declares(imported->formula, "mainImage")) return true;
    /* On Shadertoy y is up by custom, whereas Floret's default is z. */
    json_t *keys = json_pack("{ss ss ss}", "camera.up", "0,1,0", "sky.up", "0,1,0",
                             "light.sun_direction", "0.5,0.8,-0.2");
    if (!keys) return OUT_OF_MEMORY(err);
    imported->keys.conventions = keys;
    return true;
}

bool glsl_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                 floret_error *err)
{
    result->formula = formula_load(spec, scope, err);
    if (!result->formula) return false;
    return glsl_add_shadertoy_conventions(result, err);
}
