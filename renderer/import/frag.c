/* Translates a .frag file into GLSL, line for line, and sets its presets aside. */
#include "import/frag.h"

#include "formula/source_unit.h"
#include "glsl/lexer.h"
#include "import/frag_numbers.h"
#include "import/frag_own_tracer.h"
#include "import/frag_presets.h"
#include "import/shadertoy.h"
#include "platform/number.h"
#include "platform/os.h"

#include <math.h>

/* Each preset gets a value for every key. Keyframes hold only a camera, and do not count. */
enum { MAX_PRESETS = 1024 };

static const dialect frag_dialect = {
    .fallback_name = "formula.frag",
    .prologue = "frag-library.glsl",
    .epilogue = "frag-hooks.glsl",
    /* GLSL gained these after the version that .frag files are written in. */
    .free_names = " round trunc sinh cosh tanh asinh acosh atanh inverse transpose determinant "
                  "isnan isinf fma modf noise1 noise2 noise3 noise4 ",
    .has_tracer_uniforms = true,
    .zeroes_uniforms = true,
};

typedef struct frag_reader {
    formula *formula;
    frag_tracer tracer;
    json_t *presets;
    size_t preset_count; /* of those that are not keyframes */
    bool in_preset;
    json_t *preset; /* the one whose lines are being read; NULL if it is left out */
    bool in_vertex_shader;
    bool in_comment;              /* a block comment is open */
    bool is_continued;            /* the line before ended in a backslash */
    char tracer_name[256];        /* of the first tracer that was left unread, or "" */
    int tracer_line;              /* where its include stood in the formula's own text */
    char tooltip[200];            /* the comment on the line before, which describes a widget */
    const char *why_no_estimator; /* a likely cause, should none be found; or NULL */
} frag_reader;

static void read_preset_line(frag_reader *reader, const char *line)
{
    const char *equals = strchr(line, '=');
    if (equals)
        json_object_setn_new(reader->preset, line, trimmed_length(line, (size_t)(equals - line)),
                             json_string(skip_spaces(equals + 1)));
    else if (strchr(line, ':') && !starts_with_ignoring_case(line, "//"))
        json_object_set_new(reader->preset, line, json_null());
}

static void begin_preset(frag_reader *reader, const char *name)
{
    size_t length = trimmed_length(name, strlen(name));
    reader->in_preset = true;
    reader->preset = NULL;
    if (!frag_is_keyframe(name) && !json_object_getn(reader->presets, name, length) &&
        ++reader->preset_count > MAX_PRESETS) {
        char what[64];
        snprintf(what, sizeof what, "the presets after the first %d", MAX_PRESETS);
        formula_leave_out(reader->formula, what);
        return;
    }
    json_object_setn_new(reader->presets, name, length, json_object());
    reader->preset = json_object_getn(reader->presets, name, length);
}

/* The parts of a line such as "uniform float Scale; slider[0,2,4]". */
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

static void write_widget(const frag_reader *reader, const widget *w, text *out)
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
    if (equal_ignoring_case(w->kind, "file"))
        text_printf(out, " file[%.*s]", (int)(w->rest - w->arguments), w->arguments);
    if (low < high)
        text_printf(out, " [%s, %s]", number_format(low).digits, number_format(high).digits);
    text_printf(out, " %s", reader->tooltip);
    if (is_menu && cursor + 1 < w->rest)
        text_printf(out, " (%.*s)", (int)(w->rest - cursor - 1), cursor + 1);
}

/* Returns what follows "#word", or NULL. */
static const char *after_directive(const char *line, const char *word)
{
    if (line[0] != '#' || !starts_with_ignoring_case(line + 1, word)) return NULL;
    return skip_spaces(line + 1 + strlen(word));
}

/* Returns false if the line is not one of Fragmentarium's own directives. */
static bool read_directive(frag_reader *reader, const char *line, int depth, text *out)
{
    const char *rest;
    if ((rest = after_directive(line, "preset"))) {
        begin_preset(reader, rest);
    } else if (after_directive(line, "endpreset")) {
        reader->in_preset = false;
    } else if (after_directive(line, "vertex") || after_directive(line, "endvertex")) {
        reader->in_vertex_shader = after_directive(line, "vertex") != NULL;
    } else if ((rest = after_directive(line, "group"))) {
        text_printf(out, "// @group %.*s", (int)strcspn(rest, "*\\"), rest);
    } else if ((rest = after_directive(line, "camera"))) {
        if (starts_with_ignoring_case(rest, "2D")) reader->why_no_estimator = "it is a 2D scene";
    } else if (after_directive(line, "donotrun")) {
        if (depth == 0) reader->why_no_estimator = "it is a library for other scenes to include";
    } else if (after_directive(line, "replace")) {
        formula_leave_out(reader->formula, "#replace");
    } else if ((rest = after_directive(line, "include"))) {
        text_printf(out, "#include %s", rest);
    } else {
        return after_directive(line, "info") || after_directive(line, "buffer") ||
               after_directive(line, "TexParameter");
    }
    return true;
}

/* In old GLSL a backslash does not carry a comment on to the next line. Within a macro that spans
 * lines, it carries the macro on. */
static void write_code(const frag_reader *reader, const char *line, text *out)
{
    const char *comment = find_line_comment(line, &(bool){reader->in_comment});
    bool has_backslash = ends_with_ignoring_case(line, "\\");
    if (comment && has_backslash && reader->is_continued)
        text_printf(out, "%.*s\\", (int)(comment - line), line);
    else
        text_printf(out, "%s%s", line, comment ? " " : "");
}

static void translate(void *user, text *line, int depth)
{
    frag_reader *reader = user;
    const char *start = skip_spaces(text_string(line));
    text out = {0};
    widget w;
    if (read_directive(reader, start, depth, &out)) {
        if (strstr(start, "*/") && !out.length) text_add(&out, "*/");
    } else if (reader->in_preset) {
        if (reader->preset) read_preset_line(reader, start);
    } else if (reader->in_vertex_shader) {
        text_add(&out, "");
    } else if (find_widget(start, &w)) {
        write_widget(reader, &w, &out);
    } else {
        write_code(reader, text_string(line), &out);
    }
    find_line_comment(text_string(&out), &reader->in_comment);
    reader->is_continued = ends_with_ignoring_case(text_string(&out), "\\");
    if (starts_with_ignoring_case(start, "#define providesInside"))
        reader->why_no_estimator = "it only tells inside from outside, and Floret needs a distance";
    reader->tooltip[0] = '\0';
    if (skip_word(&start, "//")) {
        start = skip_spaces(start);
        size_t length = MIN(strcspn(start, "\\"), sizeof reader->tooltip - 1);
        while (length > 0 && (start[length] & 0xc0) == 0x80) /* not within a character */
            length--;
        snprintf(reader->tooltip, sizeof reader->tooltip, "%.*s", (int)length, start);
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

/* Floret takes the place of a standard tracer, so its file is not included. A standard library is
 * read if the user has it; otherwise frag-library.glsl stands in for it. */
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
    frag_reader *reader = user;
    const char *whole_name = name;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    if (starts_with_ignoring_case(name, "DE-Kn")) reader->tracer = FRAG_KNIGHTY;
    if (starts_with_any(name, flat)) {
        reader->why_no_estimator = "it is a 2D scene";
        return "";
    }
    if (!starts_with_any(name, tracers) &&
        (exists || !(contains_ignoring_case(name, "tracer") || starts_with_any(name, libraries))))
        return NULL;
    bool is_tracer = starts_with_any(name, tracers) || contains_ignoring_case(name, "tracer") ||
                     starts_with_ignoring_case(name, "DE-Kn");
    if (is_tracer && !reader->tracer_name[0]) {
        snprintf(reader->tracer_name, sizeof reader->tracer_name, "%s", whole_name);
        reader->tracer_line = source_line_count(&reader->formula->own.source) + 1;
    }
    if (starts_with_ignoring_case(name, "Soft-")) reader->tracer = FRAG_SOFT;
    if (starts_with_ignoring_case(name, "Fast-")) reader->tracer = FRAG_FAST;
    if (starts_with_ignoring_case(name, "IBL-") || contains_ignoring_case(name, "path"))
        formula_leave_out(reader->formula, "its tracer's sky and bounced light");
    if (contains_ignoring_case(name, "Slicer"))
        formula_leave_out(reader->formula, "the slicing plane");
    bool is_linear = reader->tracer == FRAG_SOFT || reader->tracer == FRAG_FAST;
    return is_linear ? "#define FLORET_FRAG_LINEAR" : "";
}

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

static const char *skip_missing(void *user, const char *name, bool exists)
{
    (void)user, (void)name;
    return exists ? NULL : "";
}

/* Returns false if the tracer's file is not there or cannot be read, which is usual. */
static bool read_tracer(const char *name, const file_scope *scope, source_unit *unit)
{
    char *path = scope_find(scope, scope->path, name, NULL);
    if (!path) path = scope_find_in_subfolders(scope, name);
    char *real_path = path ? os_real_path(path) : NULL;
    json_t *spec = json_string_nocheck(real_path);
    /* What the tracer leaves out, and its presets, are not the scene's. */
    frag_reader reader = {.formula = formula_create(&frag_dialect, NULL), .presets = json_object()};
    translator to_glsl = {.translate = translate, .stand_in = skip_missing, .user = &reader};
    bool ok = spec && reader.formula &&
              source_unit_load(unit, spec, SOURCE_UNIT_FORMULA, scope, &to_glsl, NULL);
    formula_release(&reader.formula);
    json_decref(reader.presets);
    json_decref(spec);
    free(real_path);
    free(path);
    return ok;
}

/* Links the formula again if it needs something that only its tracer declares. */
static bool use_own_tracer(const frag_reader *reader, const file_scope *scope, formula **f,
                           floret_error *err)
{
    source_unit tracer = {0}, merged = (*f)->own;
    merged.source = (source){0};
    bool ok = true;
    if (reader->tracer_name[0] && read_tracer(reader->tracer_name, scope, &tracer))
        ok = frag_add_from_tracer(*f, &tracer.source, reader->tracer_line, &merged.source, err);
    if (ok && source_line_count(&merged.source) > 0) {
        formula *complete = formula_create(&frag_dialect, err);
        ok = complete && source_unit_copy(&complete->own, &merged, err);
        if (ok) text_add(&complete->left_out, text_string(&(*f)->left_out));
        formula_release(f);
        *f = complete;
        if (ok) ok = formula_link(complete, err);
    }
    source_free(&merged.source);
    source_unit_free(&tracer);
    return ok;
}

static bool import_file(const json_t *path, const file_scope *scope, imported_formula *result,
                        floret_error *err)
{
    formula *f = result->formula;
    frag_reader reader = {.formula = f, .presets = json_object()};
    translator to_glsl = {.translate = translate, .stand_in = stand_in, .user = &reader};
    bool ok = source_unit_load(&f->own, path, SOURCE_UNIT_FORMULA, scope, &to_glsl, err);
    if (ok) ok = link_or_explain(&reader, err);
    if (ok) ok = use_own_tracer(&reader, scope, &result->formula, err);
    f = result->formula;
    if (ok) result->keys.document = frag_translate_presets(f, reader.tracer, reader.presets, err);
    json_decref(reader.presets);
    return result->keys.document != NULL;
}

/* The text in a scene was translated when it was copied in, and left its presets behind. */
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
