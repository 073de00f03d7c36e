#include "mandelbulber/step.h"

#include "base/names.h"
#include "glsl/lexer.h"
#include "mandelbulber/opencl.h"
#include "platform/number.h"

#include <stdlib.h>

/* The members of `aux` that shaders/dialects/opencl.glsl declares, for all steps to share. */
static const char shared_aux[] =
    " i r DE color dist pseudoKleinianDE c const_c old_z pos_neg cw DE0 "
    "actualScale actualScaleA colorHybrid temp1000 addDist ";

/* Writes what precedes the translated body: the directives, the parameters, and the function's
 * head. */
static void write_head(const mandelbulber_formula *formula, const opencl_translation *t, text *out)
{
    if (formula->estimate != ESTIMATE_NONE)
        text_printf(out, "// @estimate %s%s\n", mandelbulber_estimate_names[formula->estimate],
                    formula->flags & IS_NUMERIC ? " numeric" : "");
    text_printf(out, "// @bailout %s\n%s%s", number_format(formula->bailout).digits,
                text_string(&t->fields.uniforms), text_string(&t->fields.computed));
    if (!(formula->flags & NEVER_ADDS))
        text_printf(
            out, "uniform bool add_point = %s; // Adds the point, or the constant of Julia mode\n",
            formula->flags & ADDS_POINT ? "true" : "false");

    /* A member of `aux` that opencl.glsl lacks becomes a global of this step alone. */
    text begin = {0};
    const char *member;
    json_t *type;
    json_object_foreach(t->aux_members, member, type)
    {
        if (token_is_among(token_first(member), shared_aux)) continue;
        text_printf(out, "%s aux_%s;\n", json_string_value(type), member);
        text_printf(&begin, " aux_%s = %s(0);", member, json_string_value(type));
    }
    if (json_object_get(t->aux_members, "actualScale")) {
        text_add(out,
                 "uniform real first_scale = 2.0; // [-3, 3] Where a scale that varies starts\n");
        text_add(&begin, " aux_actualScale = first_scale;");
    }
    text_printf(out, "void floret_begin(floret_orbit orbit) { begin_aux(orbit);%s }\n",
                text_string(&begin));
    text_add(out, "real4 iterate(real4 c_z)");
    out->failed |= begin.failed;
    text_free(&begin);
}

/* Writes the step's apply function, which does what Mandelbulber does before and after it calls the
 * formula. */
static void write_apply(const mandelbulber_formula *formula, opencl_translation *t, text *out)
{
    text_add(out, "void apply(inout floret_orbit orbit) {\n"
                  "leave_aux(iterate(enter_aux(orbit)), orbit);\n");
    if (formula->flags & SWAPS_X_AND_Y)
        text_add(out, "if (add_point) orbit.z += orbit.c.yxz;\n");
    else if (!(formula->flags & NEVER_ADDS))
        text_add(out, "if (add_point) floret_add_point(orbit);\n");
    /* Later versions measure these two radii within their formulas. */
    unsigned own_radius = opencl_headers_are_old(t->headers) ? formula->flags : 0;
    if (own_radius & HAS_CYLINDRICAL_RADIUS)
        text_add(out, "floret_state.own_radius_squared = dot(orbit.z.xy, orbit.z.xy);\n");
    if (own_radius & HAS_SCATOR_RADIUS)
        text_add(out, "real3 squares = orbit.z * orbit.z;\nfloret_state.own_radius_squared = "
                      "dot(orbit.z, orbit.z) + squares.y * squares.z / squares.x;\n");
    if (formula->estimate == ESTIMATE_MASKIT)
        field_write_expression(&t->fields,
                               "floret_state.slab = vec3($transf_spheres_enabled ? "
                               "$transf_folding_value : 0.0, $analyticDE_tweak_005, "
                               "$analyticDE_offset_1);\n",
                               out);
    text_add(out, "}\n");
}

bool mandelbulber_step_translate(const mandelbulber_formula *formula, const opencl_headers *headers,
                                 const char *c_text, const char *path, source *out,
                                 floret_error *err)
{
    opencl_translation t = {.headers = headers};
    text head = {0}, apply = {0};
    bool ok = opencl_translate(c_text, path, &t, err);
    if (ok) {
        write_apply(formula, &t, &apply); /* first, since it may declare uniforms */
        write_head(formula, &t, &head);
        source_add_text(out, formula->name, text_string(&head));
        source_add_text(out, path, text_string(&t.body));
        source_add_text(out, formula->name, text_string(&apply));
        bool ran_out = head.failed || apply.failed || t.body.failed || t.fields.uniforms.failed ||
                       t.fields.computed.failed;
        ok = ran_out ? OUT_OF_MEMORY(err) : source_check(out, err);
    }
    text_free(&head);
    text_free(&apply);
    opencl_translation_free(&t);
    return ok;
}

static void refuse_name(const char *name, floret_error *err)
{
    size_t count = 0;
    while (mandelbulber_formulas[count].name)
        count++;
    const char **names = allocate(count + 1, sizeof *names, err);
    if (!names) return;
    for (size_t i = 0; i < count; i++)
        names[i] = mandelbulber_formulas[i].name;
    const char *nearest = nearest_name(name, names);
    error_set(err, FLORET_BAD_INPUT,
              "Floret knows no formula of Mandelbulber's called \"%.100s\"%s%s%s", name,
              nearest ? "; did you mean " : "", nearest ? nearest : "", nearest ? "?" : "");
    free(names);
}

bool mandelbulber_step_load(const char *name, source *out, floret_error *err)
{
    /* Only a name of the table becomes a path, so none can lead out of the installation. */
    const mandelbulber_formula *formula = mandelbulber_formula_named(name);
    if (!formula) {
        refuse_name(name, err);
        return false;
    }
    char *path = NULL, *c_text = installation_read_formula(formula->name, &path, err);
    opencl_headers headers = {0};
    bool ok = c_text && installation_read_headers(&headers, err);
    if (ok) ok = mandelbulber_step_translate(formula, &headers, c_text, path, out, err);
    opencl_headers_free(&headers);
    free(c_text);
    free(path);
    return ok;
}

bool floret_step_is_installed(const char *step)
{
    return skip_word(&step, MANDELBULBER_PREFIX) && mandelbulber_formula_named(step) &&
           installation_has_formula(step);
}
