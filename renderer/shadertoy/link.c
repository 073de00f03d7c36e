#include "shadertoy/link.h"

#include "formula/link.h"
#include "formula/source_unit.h"
#include "platform/number.h"
#include "shadertoy/globals.h"
#include "shadertoy/set_up.h"
#include "shadertoy/webgl.h"

static const dialect shadertoy_dialect = {
    .fallback_name = "shader.glsl",
    .prologue = "shadertoy.glsl",
    /* Desktop GLSL has these, and GLSL ES 3.00 does not. */
    .free_names =
        " fma frexp ldexp noise1 noise2 noise3 noise4 bitCount findLSB findMSB "
        "bitfieldReverse bitfieldExtract bitfieldInsert uaddCarry usubBorrow umulExtended "
        "imulExtended packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 barrier "
        "textureGather precise ",
    .own_names = " GL_ES GL_FRAGMENT_PRECISION_HIGH __VERSION__ iMouse ",
    .zeroes_uniforms = true,
};

/* Shadertoy calls mainImage from above the shader's text, where no macro of that name reaches. */
static const char picture_appendix[] =
    "#undef mainImage\n"
    "vec4 floret_main_image(vec2 floret_place) { floret_begin_pixel(floret_place); "
    "vec4 floret_shown = vec4(0, 0, 0, 1); mainImage(floret_shown, floret_place); "
    "return floret_end_pixel(floret_shown); }\n"
    "float floret_distance(vec3 floret_point) { return 1.0; }\n";

/* Adds floret_run_main_image, for set_up.h. `pixel` is the reading's, and may be NULL. */
static void add_run_main_image(const json_t *pixel, source *appendix)
{
    text glsl = {0};
    text_add(&glsl, "#undef mainImage\n#undef p\nbool floret_run_main_image() { ");
    if (pixel)
        text_printf(&glsl, "floret_begin_pixel(vec2(%s, %s)); ",
                    number_format(json_number_value(json_array_get(pixel, 0))).digits,
                    number_format(json_number_value(json_array_get(pixel, 1))).digits);
    text_add(&glsl, "vec4 floret_shown; mainImage(floret_shown, gl_FragCoord.xy); return true; }");
    source_add_text(appendix, "the call of mainImage", text_string(&glsl));
    appendix->text.failed |= glsl.failed;
    text_free(&glsl);
}

bool is_shadertoy_text(const char *glsl)
{
    return glsl_mentions(glsl, "mainImage");
}

typedef struct program {
    const source_unit *unit;
    const json_t *reading; /* or NULL */
    recording *recording;  /* or NULL */
    int call;              /* the reading's "call", or zero */
} program;

static bool rewrite_picture(void *user, const declarations *all, edits *changes, floret_error *err)
{
    const program *p = user;
    if (!declaration_named(all, token_first("mainImage"), 0))
        return REFUSE(err,
                      "%s: found no mainImage; a ; or a } may be missing above it, or an #if may "
                      "hide it",
                      p->unit->name);
    apply_webgl_rules(all, changes);
    call_graph graph;
    size_t root = 0;
    bool ok = call_graph_read(&graph, all, err);
    if (ok) ok = call_graph_function(&graph, "floret_main_image", &root, err);
    if (ok && p->recording) ok = record_sites(&graph, root, p->recording, changes, err);
    if (ok && !p->recording) ok = reset_globals_in(&graph, root, changes, err);
    call_graph_free(&graph);
    return ok;
}

static bool rewrite_formula(void *user, const declarations *all, edits *changes, floret_error *err)
{
    (void)user, (void)err;
    apply_webgl_rules(all, changes);
    return true;
}

static bool rewrite_field(void *user, const declarations *all, edits *changes, floret_error *err)
{
    const program *p = user;
    apply_webgl_rules(all, changes);
    call_graph graph;
    bool ok = call_graph_read(&graph, all, err);
    if (ok) ok = set_up_distance(&graph, p->call, changes, err);
    call_graph_free(&graph);
    return ok;
}

/* Lists the channels and the mouse that the text mentions. All three programs keep those as
 * parameters, so that switching between the programs loses no value. */
static void list_inputs(const char *glsl, text *names)
{
    static const char *const channels[] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        if (glsl_mentions(glsl, channels[i])) text_printf(names, " %s ", channels[i]);
    if (glsl_mentions(glsl, "iMouse")) text_add(names, " relative_mouse ");
}

static formula *link_program(program *p, link_options options, floret_error *err)
{
    formula *f = formula_create(&shadertoy_dialect, err);
    if (!f) return NULL;
    f->has_shadertoy = true;
    f->reading = p->reading ? json_deep_copy(p->reading) : json_object();
    text inputs = {0};
    list_inputs(text_string(&p->unit->source.text), &inputs);
    options.kept_uniforms = text_string(&inputs);
    options.user = p;
    bool ok = (f->reading && !inputs.failed) || OUT_OF_MEMORY(err);
    if (ok) ok = source_unit_copy(&f->own, p->unit, err);
    if (ok) ok = formula_link_with(f, &options, err);
    text_free(&inputs);
    if (!ok) formula_release(&f);
    return f;
}

static formula *link_picture(program *p, floret_error *err)
{
    source appendix = {0};
    source_add_text(&appendix, "the call of mainImage", picture_appendix);
    link_options options = {
        .appendix = &appendix, .estimator = "floret_distance", .rewrite = rewrite_picture};
    formula *f = source_check(&appendix, err) ? link_program(p, options, err) : NULL;
    source_free(&appendix);
    return f;
}

/* Writes a colour parameter for each of the shader's material numbers, which are in ascending
 * order. A point gets the colour of the nearest number. */
static void write_materials(const json_t *numbers, text *out)
{
    size_t count = json_array_size(numbers);
    for (size_t i = 1; i <= count; i++)
        text_printf(out,
                    "uniform vec3 material_colour_%zu = vec3(0.8); // [colour] Of the shader's "
                    "material %s\n",
                    i, number_format(json_number_value(json_array_get(numbers, i - 1))).digits);
    text_add(out, "vec3 floret_colour(vec3 p, vec3 floret_normal) { "
                  "float floret_number = floret_tint(p).x; return ");
    for (size_t i = 1; i < count; i++) {
        double middle = (json_number_value(json_array_get(numbers, i - 1)) +
                         json_number_value(json_array_get(numbers, i))) /
                        2;
        text_printf(out, "floret_number < float(%s) ? material_colour_%zu : ",
                    number_format((float)middle).digits, i);
    }
    text_printf(out, "material_colour_%zu; }\n", count);
}

static void write_colour(const json_t *reading, text *out)
{
    const char *colour = reading_text(reading, "colour");
    const char *material = reading_text(reading, "material");
    if (!colour && !material) return;
    text_printf(out, "vec3 floret_tint(vec3 p) { return vec3(%s\n); }\n",
                colour ? colour : material);
    if (colour)
        text_add(out, "vec3 floret_colour(vec3 p, vec3 floret_normal) { "
                      "return clamp(floret_tint(p), 0.0, 1.0); }\n");
    else
        write_materials(json_object_get(reading, "materials"), out);
}

/* Links the distance function alone. `hint_line` is the line of the text that gives the expression,
 * to which errors then point, or zero. */
static formula *link_field(program *p, const char *expression, int hint_line, floret_error *err)
{
    if (is_bare_name(expression))
        return link_program(p, (link_options){.estimator = expression, .rewrite = rewrite_formula},
                            err);
    source appendix = {0};
    add_run_main_image(json_object_get(p->reading, "pixel"), &appendix);
    source_line place = source_line_at(&p->unit->source, hint_line);
    const char *file = hint_line ? source_file(&p->unit->source, place.file) : "formula.distance";
    uint32_t index = source_add_file(&appendix, file);
    text glsl = {0};
    text_printf(&glsl, "float floret_distance(vec3 p) { return float(%s", expression);
    source_add_line(&appendix, index, hint_line ? place.number : 1, text_string(&glsl),
                    glsl.length);
    source_add_line(&appendix, index, hint_line ? place.number : 1, "); }", strlen("); }"));
    glsl.length = 0;
    write_colour(p->reading, &glsl);
    if (glsl.length) source_add_text(&appendix, "formula.colour", glsl.data);
    appendix.text.failed |= glsl.failed;
    link_options options = {
        .appendix = &appendix, .estimator = "floret_distance", .rewrite = rewrite_field};
    formula *f = source_check(&appendix, err) ? link_program(p, options, err) : NULL;
    text_free(&glsl);
    source_free(&appendix);
    return f;
}

static formula *link_reading(program *p, floret_error *err)
{
    if (reading_is_as_written(p->reading)) return link_picture(p, err);
    const distance_hint *hint = &p->unit->hint;
    const char *distance = reading_text(p->reading, "distance");
    if (distance)
        return link_field(p, distance, strcmp(distance, hint->expression) == 0 ? hint->line : 0,
                          err);
    if (hint->line && !is_bare_name(hint->expression))
        return link_field(p, hint->expression, hint->line, err);

    /* The shader has not been probed yet. Try the hint's function, or one with a usual name. */
    link_options options = {.estimator = hint->line ? hint->expression : NULL,
                            .rewrite = rewrite_formula};
    formula *f = link_program(p, options, NULL);
    return f ? f : link_picture(p, err);
}

formula *shadertoy_link(const source_unit *unit, const json_t *reading, floret_error *err)
{
    program p = {.unit = unit,
                 .reading = reading,
                 .call = (int)json_number_value(json_object_get(reading, "call"))};
    formula *f = link_reading(&p, err);
    const char *left_out = reading_text(reading, "left_out");
    if (f && left_out) text_printf(&f->left_out, "%s%s", f->left_out.length ? ", " : "", left_out);
    return f;
}

formula *shadertoy_link_recorder(const source_unit *unit, recording *r, floret_error *err)
{
    return link_picture(&(program){.unit = unit, .recording = r}, err);
}
