#include "import/frag_reader.h"

#include "glsl/lexer.h"
#include "import/frag_numbers.h"
#include "import/frag_presets.h"
#include "platform/number.h"

#include <math.h>

/* Each preset gets a value for every key, so their number is limited. Keyframes hold only a camera,
 * and do not count. */
enum { MAX_PRESETS = 1024 };

const dialect frag_dialect = {
    .fallback_name = "formula.frag",
    .prologue = "frag-library.glsl",
    .epilogue = "frag-hooks.glsl",
    /* GLSL gained these after the version that .frag files are written in. */
    .free_names = " round trunc sinh cosh tanh asinh acosh atanh inverse transpose determinant "
                  "isnan isinf fma modf noise1 noise2 noise3 noise4 ",
    .has_tracer_uniforms = true,
    .zeroes_uniforms = true,
};

/* Reads "Name = value", or an easing line, which has colons and no equals sign. */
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
    const char *arguments, *rest; /* just after the [, and at the ] */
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

/* The range that a widget offers. There is none unless low < high. */
typedef struct widget_range {
    double low, high;
} widget_range;

/* Writes the default among a widget's numbers, and returns its range. A slider gives all the
 * components of its minimum, of its default and of its maximum. A colour with a strength gives the
 * strength's minimum, default and maximum, and then red, green and blue. */
static widget_range write_default(const widget *w, const double *n, size_t count, text *out)
{
    if (equal_ignoring_case(w->kind, "color") && count == 6) {
        write_value(out, w, (double[]){n[3], n[4], n[5], n[1]}, 4);
        return (widget_range){.low = fmin(n[0], 0), .high = fmax(n[2], 1)};
    }
    if (equal_ignoring_case(w->kind, "slider") && count >= 3) {
        size_t components = count / 3;
        const double *maxima = n + 2 * components;
        write_value(out, w, n + components, components);
        widget_range range = {.low = n[0], .high = maxima[0]};
        for (size_t i = 1; i < components; i++) {
            range.low = fmin(range.low, n[i]);
            range.high = fmax(range.high, maxima[i]);
        }
        return range;
    }
    if (count > 0 && !equal_ignoring_case(w->kind, "file")) write_value(out, w, n, count);
    return (widget_range){0};
}

/* Writes the uniform with a default and a comment, as formula/parameter.h reads them. */
static void write_widget(const frag_reader *reader, const widget *w, text *out)
{
    double numbers[12] = {0}; /* enough for the slider of a vec4 */
    const char *cursor = w->arguments;
    bool is_menu = equal_ignoring_case(w->kind, "menu");
    size_t count = frag_read_numbers(&cursor, numbers, is_menu ? 1 : COUNT_OF(numbers));
    text_printf(out, "uniform %s %s", w->type, w->name);
    widget_range range = write_default(w, numbers, count, out);
    for (const char *at = cursor; is_menu && at < w->rest; at++)
        range.high += *at == ';'; /* semicolons separate a menu's items */

    /* The rest of the line is dropped, but a block comment must still open or close here. */
    const char *opener = strstr(w->rest, "/*"), *closer = strstr(w->rest, "*/");
    text_printf(out, ";%s%s //", opener ? " /*" : "", closer ? " */" : "");
    if (equal_ignoring_case(w->kind, "color") && count == 3) text_add(out, " [colour]");
    if (equal_ignoring_case(w->kind, "file"))
        text_printf(out, " file[%.*s]", (int)(w->rest - w->arguments), w->arguments);
    if (range.low < range.high)
        text_printf(out, " [%s, %s]", number_format(range.low).digits,
                    number_format(range.high).digits);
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

/* In old GLSL a backslash does not continue a comment on the next line, so a space after each
 * comment keeps one from doing that here. Within a macro of several lines the backslash must still
 * continue the macro, so there the comment is dropped. */
static void write_code(const frag_reader *reader, const char *line, text *out)
{
    const char *comment = find_line_comment(line, &(bool){reader->in_comment});
    bool has_backslash = ends_with_ignoring_case(line, "\\");
    if (comment && has_backslash && reader->is_continued)
        text_printf(out, "%.*s\\", (int)(comment - line), line);
    else
        text_printf(out, "%s%s", line, comment ? " " : "");
}

/* Keeps a line that is only a comment, because it describes the widget on the next line. */
static void keep_tooltip(frag_reader *reader, const char *line)
{
    reader->tooltip[0] = '\0';
    if (!skip_word(&line, "//")) return;
    line = skip_spaces(line);
    size_t length = MIN(strcspn(line, "\\"), sizeof reader->tooltip - 1);
    while (length > 0 && (line[length] & 0xc0) == 0x80) /* so as not to cut a UTF-8 sequence */
        length--;
    snprintf(reader->tooltip, sizeof reader->tooltip, "%.*s", (int)length, line);
}

void frag_translate_line(void *user, text *line, int depth)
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
    keep_tooltip(reader, start);
    out.failed |= line->failed;
    text_free(line);
    *line = out;
}
