#include "formula/formula.h"

#include "formula/hybrid.h"
#include "formula/parameter.h"
#include "formula/source_unit.h"
#include "import/frag.h"

#include <stdlib.h>

formula *formula_create(floret_error *err)
{
    formula *f = allocate(1, sizeof *f, err);
    if (f) f->references = 1;
    return f;
}

static bool load_file(formula *f, const json_t *spec, const file_scope *scope, floret_error *err)
{
    const json_t *name = json_is_object(spec) ? json_object_get(spec, "name") : spec;
    f->is_frag = json_is_string(name) && ends_with_ignoring_case(json_string_value(name), ".frag");
    if (f->is_frag && json_is_string(spec)) return frag_import(f, spec, scope, err);
    return source_unit_load(&f->own, spec, SOURCE_UNIT_FORMULA, scope, NULL, err) &&
           formula_link(f, err);
}

formula *formula_load(const json_t *spec, const file_scope *scope, floret_error *err)
{
    formula *f = formula_create(err);
    if (f && !(json_is_array(spec) ? hybrid_load : load_file)(f, spec, scope, err))
        formula_release(&f);
    return f;
}

void formula_leave_out(formula *f, const char *what)
{
    if (f->left_out.length > 600 || strstr(text_string(&f->left_out), what)) return;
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
    json_decref(last->scene);
    text_free(&last->left_out);
    free(last);
}
