#include "formula/objects.h"

#include "formula/declarations.h"
#include "schema/interface.h"

#include <stdlib.h>

enum { MAX_BYTES = 4 * FORMULA_MAX_BYTES };

/* The state for copying one object's GLSL into the field's. */
typedef struct object_writer {
    const formula *formula;
    declarations declared;
    char prefix[32];
    size_t first_parameter, first_branch;
    text *out;
} object_writer;

/* Parameters and branches are numbered across all objects. This returns the amount to add to the
 * number in `macro(number)`, or zero for any other name. */
static size_t renumbering(const object_writer *w, token macro)
{
    if (token_is_among(macro, " FL_END_IF FL_END_LOOP ")) return w->first_branch;
    bool is_getter = token_is_among(
        macro, " fl_parameter fl_float_parameter fl_double_parameter fl_real_parameter ");
    return is_getter ? w->first_parameter : 0;
}

/* Counts the commas between the brackets that follow a function's name. */
static size_t count_commas(token name)
{
    size_t commas = 0;
    int depth = 0;
    for (token t = token_next(name); t.kind != TOKEN_END; t = token_next(t)) {
        depth += token_is(t, "(") - token_is(t, ")");
        if (depth == 0) break;
        commas += depth == 1 && token_is(t, ",");
    }
    return commas;
}

/* A formula may overload one of GLSL's functions, as with a max of three numbers. A call with
 * another number of arguments is then GLSL's own. */
static bool is_formulas_own(const object_writer *w, token name)
{
    const declaration *d;
    for (size_t i = 0; (d = declaration_named(&w->declared, name, i)); i++)
        if (!d->is_function || !token_is(token_next(name), "(") ||
            count_commas(d->name) == count_commas(name))
            return true;
    return false;
}

/* Returns the prefix for the token `t`. A struct's member gets none, even if it shares its name
 * with a top-level declaration. */
static const char *prefix_for(const object_writer *w, token before, token t, bool in_struct)
{
    if (t.kind != TOKEN_NAME || token_is(before, ".")) return "";
    /* Another object may use these words as names, so they cannot be macros. */
    if (w->formula->uses_real_types && token_is_among(t, " real real2 real3 real4 ")) return "fl_";
    bool is_member = in_struct && (before.kind == TOKEN_NAME || token_is(before, ","));
    return !is_member && is_formulas_own(w, t) ? w->prefix : "";
}

/* Writes the object's GLSL with its names prefixed, and returns its number of line breaks. */
static int write_renamed(const object_writer *w)
{
    const char *copied = w->formula->glsl;
    token t = token_first(copied), before = t, two_before = t;
    for (bool in_struct = false; t.kind != TOKEN_END;
         two_before = before, before = t, t = token_next(t)) {
        text_append(w->out, copied, (size_t)(t.start - copied));
        copied = t.start;
        if (token_is(t, "{") || token_is(t, "}")) in_struct = token_is(two_before, "struct");
        text_add(w->out, prefix_for(w, before, t, in_struct));
        if (t.kind == TOKEN_NUMBER && renumbering(w, two_before))
            text_printf(w->out, "%zu + ", renumbering(w, two_before));
    }
    text_append(w->out, copied, (size_t)(before.end - copied));
    return before.line - 1;
}

/* The adapter calls every hook of every object, so those that are missing get an empty one. */
static void write_missing_hooks(const object_writer *w)
{
    static const struct {
        uint32_t hook;
        const char *type, *rest;
    } stand_ins[] = {
        {HOOK_COLOUR, "vec3", "floret_colour(vec3 p, vec3 n) { return fl_unpainted; }"},
        {HOOK_BOUNDING_RADIUS, "float", "floret_bounding_radius() { return 0.0; }"},
        {HOOK_BOUNDING_BOX, "vec3", "floret_bounding_box() { return vec3(0.0); }"},
        {HOOK_INIT, "void", "floret_init() {}"},
    };
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        if (!(w->formula->hooks & stand_ins[i].hook))
            text_printf(w->out, " %s %s%s", stand_ins[i].type, w->prefix, stand_ins[i].rest);
}

/* Keeps the field's `whole` in step with its GLSL, so that errors lead back to the user's lines. */
static bool add_object(formula *field, object_writer *w, floret_error *err)
{
    const formula *f = w->formula;
    if (formula_is_as_written(f))
        return REFUSE(
            err,
            "an object needs a distance, and %s is not searched for one here; name it in a line "
            "such as \"// @distance map(p).x\"",
            f->own.name);
    if (!declarations_read(&w->declared, f->glsl, &f->whole, err)) return false;
    int first_line = source_line_count(&field->whole);
    source_add_rewritten(&field->whole, &f->whole, text_string(&f->whole.text));
    source_add_text(&field->whole, f->own.name, "");
    /* The object's hooks come before this function, and may call it. */
    text_printf(w->out, "float %sfl_formula_distance(fl_real3 p); ", w->prefix);
    int lines = write_renamed(w);
    write_missing_hooks(w);
    for (; first_line + lines < source_line_count(&field->whole); lines++)
        text_add(w->out, "\n");

    for (size_t i = 0; i < f->branches.count; i++) {
        formula_branch branch = f->branches.items[i];
        branch.line += first_line;
        ARRAY_PUSH(&field->branches, branch);
    }
    field->hooks |= f->hooks;
    field->takes_doubles |= f->takes_doubles;
    field->uses_time |= f->uses_time;
    field->has_shadertoy |= f->has_shadertoy;
    field->has_hybrid_object |= f->is_hybrid;
    field->reads_textures |= f->reads_textures;
    if (f->own.origin != ORIGIN_BUILTIN) field->own.origin = ORIGIN_EMBEDDED;
    if (f->left_out.length) formula_leave_out(field, text_string(&f->left_out));
    return true;
}

static bool has_loop(const formula *f)
{
    for (size_t i = 0; i < f->branches.count; i++)
        if (f->branches.items[i].is_loop) return true;
    return false;
}

/* Writes the macros that the adapter expects. */
static void write_list(formula *const *objects, size_t count, text *out)
{
    for (size_t i = 0; i < count; i++) {
        if (!(objects[i]->hooks & HOOK_BACKGROUND)) continue;
        text_printf(out, "#define FL_OBJECTS_BACKGROUND fl_object%zu_floret_background\n", i);
        break;
    }
    text_add(out, "#define FL_EACH_OBJECT(OBJECT)");
    for (size_t i = 0; i < count; i++)
        text_printf(out, " OBJECT(%zu, fl_object%zu_, %s, %s)", i, i,
                    count > 1 && has_loop(objects[i]) ? "true" : "false",
                    objects[i]->takes_doubles ? "true" : "false");
    text_add(out, "\n");
}

static bool link_into(formula *field, formula *const *objects, text *glsl, floret_error *err)
{
    size_t parameters = field->object_count * FL_PLACEMENT_PARAMETERS;
    for (size_t i = 0; i < field->object_count; i++) {
        object_writer w = {.formula = objects[i],
                           .first_parameter = parameters,
                           .first_branch = field->branches.count,
                           .out = glsl};
        snprintf(w.prefix, sizeof w.prefix, "fl_object%zu_", i);
        bool ok = add_object(field, &w, err);
        declarations_free(&w.declared);
        if (!ok) return false;
        parameters += objects[i]->parameter_count;
        if (field->whole.text.length > MAX_BYTES)
            return REFUSE(err, "the objects' formulas are too large together: the limit is %d MiB",
                          MAX_BYTES >> 20);
    }
    if (parameters > FL_MAX_TABLE_PARAMETERS)
        return REFUSE(err,
                      "the objects have %zu parameters, with %d for placing each; the limit is %d",
                      parameters, FL_PLACEMENT_PARAMETERS, FL_MAX_TABLE_PARAMETERS);
    write_list(objects, field->object_count, glsl);
    glsl->failed |= field->branches.failed;
    return source_check(&field->whole, err);
}

formula *objects_link(formula *const *objects, size_t count, floret_error *err)
{
    formula *field = formula_create(&native_dialect, err);
    if (!field) return NULL;
    field->object_count = count;
    field->own = (source_unit){.origin = ORIGIN_BUILTIN, .name = duplicate("objects", err)};
    text glsl = {0};
    if (field->own.name && link_into(field, objects, &glsl, err))
        field->glsl = text_take(&glsl, err);
    text_free(&glsl);
    if (!field->glsl) formula_release(&field);
    return field;
}
