#include "import/frag.h"

#include "formula/source_unit.h"
#include "import/frag_own_tracer.h"
#include "import/frag_presets.h"
#include "import/frag_reader.h"
#include "import/shadertoy.h"

/* Links the formula. If it has no estimator and the file has shown why, the error says so. */
static bool link_or_explain(const frag_reader *reader, floret_error *err)
{
    formula *f = reader->formula;
    floret_error cause;
    if (formula_link(f, &cause)) return true;
    if (reader->why_no_estimator && strstr(cause.message, "found no distance function"))
        return REFUSE(err, "%s has no distance function: %s", f->own.name,
                      reader->why_no_estimator);
    if (err) *err = cause;
    return false;
}

static bool import_file(const json_t *path, const file_scope *scope, imported_formula *result,
                        floret_error *err)
{
    formula *f = result->formula;
    frag_reader reader = {.formula = f, .presets = json_object()};
    translator to_glsl = {
        .translate = frag_translate_line, .stand_in = frag_replace_include, .user = &reader};
    bool ok = source_unit_load(&f->own, path, SOURCE_UNIT_FORMULA, scope, &to_glsl, err);
    if (ok) ok = link_or_explain(&reader, err);
    if (ok) ok = frag_use_own_tracer(&reader, scope, &result->formula, err);
    f = result->formula;
    if (ok) result->keys.document = frag_translate_presets(f, reader.tracer, reader.presets, err);
    json_decref(reader.presets);
    return result->keys.document != NULL;
}

/* The text that a scene stores was translated before it was saved, and has no presets. */
static bool import_embedded(const json_t *spec, const file_scope *scope, formula *f,
                            floret_error *err)
{
    if (!source_unit_load(&f->own, spec, SOURCE_UNIT_FORMULA, scope, NULL, err)) return false;
    return formula_link(f, err);
}

bool frag_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                 floret_error *err)
{
    result->formula = formula_create(&frag_dialect, err);
    if (!result->formula) return false;
    bool ok = json_is_string(spec) ? import_file(spec, scope, result, err)
                                   : import_embedded(spec, scope, result->formula, err);
    if (!ok) return false;
    return shadertoy_add_conventions(result, err);
}
