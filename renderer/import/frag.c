/* Translates a .frag file into Floret's own dialect, line for line, and sets its presets aside. */
#include "import/frag.h"

#include "formula/source_unit.h"
#include "platform/number.h"

#include <math.h>

/* Each preset gets a value for every key. Keyframes hold only a camera, and do not count. */
enum { MAX_PRESETS = 1024 };

typedef struct importer {
    formula *formula;
    frag_tracer tracer;
    json_t *presets;
    size_t preset_count; /* of those that are not keyframes */
    bool in_preset;
    json_t *preset; /* the one whose lines are being read; NULL if it is left out */
    bool in_vertex_shader;
    char tooltip[200];
    const char *why_no_estimator;
} importer;

size_t frag_read_numbers(const char **cursor, double *numbers, size_t max_count)
{
    size_t count = 0;
    for (; count < max_count; count++) {
        *cursor += strspn(*cursor, " \t,()");
        bool is_true = starts_with_ignoring_case(*cursor, "true");
        if (is_true || starts_with_ignoring_case(*cursor, "false")) {
            numbers[count] = is_true;
            *cursor += strlen(is_true ? "true" : "false");
        } else if (!number_parse(cursor, &numbers[count])) {
            break;
        }
        *cursor += **cursor == 'f';
    }
    return count;
}

static void read_preset_line(importer *im, const char *line)
{
    const char *equals = strchr(line, '=');
    if (equals)
        json_object_setn_new(im->preset, line, trimmed_length(line, (size_t)(equals - line)),
                             json_string(skip_spaces(equals + 1)));
    else if (strchr(line, ':') && !starts_with_ignoring_case(line, "//"))
        json_object_set_new(im->preset, line, json_null());
}

static void begin_preset(importer *im, const char *name)
{
    size_t length = trimmed_length(name, strlen(name));
    im->in_preset = true;
    im->preset = NULL;
    if (!frag_is_keyframe(name) && !json_object_getn(im->presets, name, length) &&
        ++im->preset_count > MAX_PRESETS) {
        char what[64];
        snprintf(what, sizeof what, "the presets after the first %d", MAX_PRESETS);
        formula_leave_out(im->formula, what);
        return;
    }
    json_object_setn_new(im->presets, name, length, json_object());
    im->preset = json_object_getn(im->presets, name, length);
}

typedef struct widget {
    char type[16], name[128], kind[16];
    const char *arguments, *rest;
} widget;

static bool find_widget(const char *line, widget *w)
{
    int at = 0;
    if (sscanf(line, "uniform %15[a-zA-Z0-9] %127[a-zA-Z0-9_] ; %15[a-zA-Z] [%n", w->type, w->name,
               w->kind, &at) != 3 ||
        at == 0)
        return false;
    w->arguments = line + at;
    w->rest = strchr(w->arguments, ']');
    return w->rest != NULL;
}

static void write_value(text *out, const widget *w, const double *numbers, size_t count)
{
    text_printf(out, " = %s(", w->type);
    for (size_t i = 0; i < count; i++)
        text_printf(out, "%s%s", i ? ", " : "",
                    number_format(w->type[0] == 'i' ? trunc(numbers[i]) : numbers[i]).digits);
    text_add(out, ")");
}

static void write_widget(const importer *im, const widget *w, text *out)
{
    double n[12] = {0}, low = 0, high = 0;
    const char *cursor = w->arguments;
    bool is_menu = equal_ignoring_case(w->kind, "menu");
    size_t count = frag_read_numbers(&cursor, n, is_menu ? 1 : COUNT_OF(n));
    bool is_colour = equal_ignoring_case(w->kind, "color");
    text_printf(out, "uniform %s %s", w->type, w->name);
    if (is_colour && count == 6) {
        write_value(out, w, (double[]){n[3], n[4], n[5], n[1]}, 4);
        low = fmin(n[0], 0);
        high = fmax(n[2], 1);
    } else if (equal_ignoring_case(w->kind, "slider") && count >= 3) {
        size_t each = count / 3;
        write_value(out, w, n + each, each);
        low = n[0];
        high = n[2 * each];
        for (size_t i = 1; i < each; i++) {
            low = fmin(low, n[i]);
            high = fmax(high, n[2 * each + i]);
        }
    } else if (count > 0 && !equal_ignoring_case(w->kind, "file")) {
        write_value(out, w, n, count);
    }
    for (const char *at = cursor; is_menu && at < w->rest; at++)
        high += *at == ';';
    const char *opener = strstr(w->rest, "/*"), *closer = strstr(w->rest, "*/");
    text_printf(out, ";%s%s //", opener ? " /*" : "", closer ? " */" : "");
    if (is_colour && count == 3) text_add(out, " [colour]");
    if (low < high)
        text_printf(out, " [%s, %s]", number_format(low).digits, number_format(high).digits);
    text_printf(out, " %s", im->tooltip);
    if (is_menu && cursor + 1 < w->rest)
        text_printf(out, " (%.*s)", (int)(w->rest - cursor - 1), cursor + 1);
}

/* Returns what follows "#word", or NULL. */
static const char *after_directive(const char *line, const char *word)
{
    if (line[0] != '#' || !starts_with_ignoring_case(line + 1, word)) return NULL;
    return skip_spaces(line + 1 + strlen(word));
}

/* False if the line is not one of Fragmentarium's own directives. */
static bool read_directive(importer *im, const char *line, int depth, text *out)
{
    const char *rest;
    if ((rest = after_directive(line, "preset"))) {
        begin_preset(im, rest);
    } else if (after_directive(line, "endpreset")) {
        im->in_preset = false;
    } else if (after_directive(line, "vertex") || after_directive(line, "endvertex")) {
        im->in_vertex_shader = after_directive(line, "vertex") != NULL;
    } else if ((rest = after_directive(line, "group"))) {
        text_printf(out, "// @group %.*s", (int)strcspn(rest, "*\\"), rest);
    } else if ((rest = after_directive(line, "camera"))) {
        if (starts_with_ignoring_case(rest, "2D")) im->why_no_estimator = "it is a 2D scene";
    } else if (after_directive(line, "donotrun")) {
        if (depth == 0) im->why_no_estimator = "it is a library for other scenes to include";
    } else if (after_directive(line, "replace")) {
        formula_leave_out(im->formula, "#replace");
    } else if ((rest = after_directive(line, "include"))) {
        text_printf(out, "#include %s", rest);
    } else {
        return after_directive(line, "info") || after_directive(line, "buffer") ||
               after_directive(line, "TexParameter");
    }
    return true;
}

static void translate(void *user, text *line, int depth)
{
    importer *im = user;
    const char *start = skip_spaces(text_string(line));
    text out = {0};
    widget w;
    if (read_directive(im, start, depth, &out)) {
        if (strstr(start, "*/") && !out.length) text_add(&out, "*/");
    } else if (im->in_preset) {
        if (im->preset) read_preset_line(im, start);
    } else if (im->in_vertex_shader) {
        text_add(&out, "");
    } else if (find_widget(start, &w)) {
        write_widget(im, &w, &out);
    } else {
        /* In old GLSL, a backslash does not carry a comment on to the next line. */
        text_printf(&out, "%s%s", text_string(line), strstr(start, "//") ? " " : "");
    }
    if (starts_with_ignoring_case(start, "#define providesInside"))
        im->why_no_estimator = "it only tells inside from outside, and Floret needs a distance";
    im->tooltip[0] = '\0';
    if (skip_word(&start, "//")) {
        start = skip_spaces(start);
        size_t length = MIN(strcspn(start, "\\"), sizeof im->tooltip - 1);
        while (length > 0 && (start[length] & 0xc0) == 0x80) /* not within a character */
            length--;
        snprintf(im->tooltip, sizeof im->tooltip, "%.*s", (int)length, start);
    }
    out.failed |= line->failed;
    text_free(line);
    *line = out;
}

static bool starts_with_any(const char *name, const char *const *starts)
{
    for (; *starts; starts++)
        if (starts_with_ignoring_case(name, *starts)) return true;
    return false;
}

/* A standard tracer is never read. A library is, if the user has it. */
static const char *stand_in(void *user, const char *name, bool exists)
{
    static const char *const tracers[] = {"DE-Raytracer",
                                          "Soft-Raytracer",
                                          "Fast-Raytracer",
                                          "DE-Kn2.frag",
                                          "DE-Kn2cr11",
                                          "IBL-",
                                          "Sky-Pathtracer",
                                          "Path-Raytracer",
                                          "Subblue-Raytracer",
                                          "Montecarlo-DE",
                                          "3D.frag",
                                          "3DKn",
                                          NULL};
    static const char *const flat[] = {"2D.frag", "2D-HP", "2DJulia", "Progressive2D", NULL};
    static const char *const libraries[] = {
        "Math",         "Complex",      "QuilezLib", "Classic-Noise",
        "Ashima-Noise", "ColorPalette", "Sunsky",    "Shadertoy",
        "BufferShader", "DepthBuffer",  "ZBuffer",   "DE-Kn",
        "SoC",          "Brute",        "IQ-Clouds", NULL};
    importer *im = user;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    if (starts_with_ignoring_case(name, "DE-Kn")) im->tracer = FRAG_KNIGHTY;
    if (starts_with_any(name, flat)) {
        im->why_no_estimator = "it is a 2D scene";
        return "";
    }
    if (!starts_with_any(name, tracers) &&
        (exists || !(contains_ignoring_case(name, "tracer") || starts_with_any(name, libraries))))
        return NULL;
    if (starts_with_ignoring_case(name, "Soft-")) im->tracer = FRAG_SOFT;
    if (starts_with_ignoring_case(name, "Fast-")) im->tracer = FRAG_FAST;
    if (starts_with_ignoring_case(name, "IBL-") || contains_ignoring_case(name, "path"))
        formula_leave_out(im->formula, "its tracer's sky and bounced light");
    if (contains_ignoring_case(name, "Slicer")) formula_leave_out(im->formula, "the slicing plane");
    bool is_linear = im->tracer == FRAG_SOFT || im->tracer == FRAG_FAST;
    return is_linear ? "#define FLORET_FRAG_LINEAR" : "";
}

bool frag_import(formula *f, const json_t *path, const file_scope *scope, floret_error *err)
{
    importer im = {.formula = f, .presets = json_object()};
    dialect frag = {translate, stand_in, &im};
    floret_error cause;
    bool ok = source_unit_load(&f->own, path, SOURCE_UNIT_FORMULA, scope, &frag, &cause) &&
              formula_link(f, &cause) && frag_translate_presets(f, im.tracer, im.presets, &cause);
    json_decref(im.presets);
    if (ok) return true;
    if (im.why_no_estimator && f->own.name && strstr(cause.message, "found no distance function"))
        return REFUSE(err, "%s has no distance function: %s", f->own.name, im.why_no_estimator);
    if (err) *err = cause;
    return false;
}
