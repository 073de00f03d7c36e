#include "import/shadertoy.h"

#include "formula/source_unit.h"
#include "shadertoy/link.h"

bool shadertoy_add_conventions(imported_formula *imported, floret_error *err)
{
    if (!imported->formula->reading && !formula_declares(imported->formula, "mainImage"))
        return true;
    /* On Shadertoy y is up by custom, whereas Floret's default is z. */
    json_t *keys = json_pack("{ss ss ss}", "camera.up", "0,1,0", "sky.up", "0,1,0",
                             "light.sun_direction", "0.5,0.8,-0.2");
    if (!keys) return OUT_OF_MEMORY(err);
    imported->keys.conventions = keys;
    return true;
}

bool shadertoy_import_unit(const source_unit *unit, const json_t *reading, imported_formula *result,
                           floret_error *err)
{
    result->formula = shadertoy_link(unit, reading, err);
    return result->formula && shadertoy_add_conventions(result, err);
}

/* A saved scene stores what probing found. If the shader's text has since gained a @distance line
 * that says otherwise, this drops those findings. */
static void follow_hint(const source_unit *unit, json_t *reading)
{
    static const char *const found[] = {"distance", "call",     "pixel",
                                        "colour",   "material", "materials"};
    const char *distance = reading_text(reading, "distance"), *hint = unit->hint.expression;
    if (!distance || unit->hint.line == 0) return;
    bool agrees = is_bare_name(hint) ? glsl_mentions(distance, hint) : strcmp(distance, hint) == 0;
    for (size_t i = 0; !agrees && i < COUNT_OF(found); i++)
        json_object_del(reading, found[i]);
}

bool shadertoy_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                      floret_error *err)
{
    const json_t *shader = json_object_get(spec, "shadertoy");
    if (json_is_string(shader) && ends_with_ignoring_case(json_string_value(shader), ".json"))
        return REFUSE(
            err,
            "formula.shadertoy: expected a file of GLSL; `floret save` makes a scene of an export");
    json_t *reading = json_deep_copy(spec);
    if (!reading) return OUT_OF_MEMORY(err);
    json_object_del(reading, "shadertoy");
    source_unit unit = {0};
    bool ok = reading_check(reading, err);
    if (ok) ok = source_unit_load(&unit, shader, SOURCE_UNIT_FORMULA, scope, NULL, err);
    if (ok && !is_shadertoy_text(text_string(&unit.source.text)))
        ok = REFUSE(err, "%s has no mainImage, so it is no Shadertoy shader", unit.name);
    if (ok) follow_hint(&unit, reading);
    if (ok) ok = shadertoy_import_unit(&unit, reading, result, err);
    source_unit_free(&unit);
    json_decref(reading);
    return ok;
}
