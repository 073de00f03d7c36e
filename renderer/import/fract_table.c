#include "import/fract_table.h"

#include "platform/number.h"
#include "scene/animation.h"

enum { MAX_COLUMNS = 4096 };

static const char *line_text(const fract_table *t, size_t index)
{
    return json_string_value(json_array_get(json_array_get(t->lines, index), 0));
}

static int line_number(const fract_table *t, size_t index)
{
    return (int)json_integer_value(json_array_get(json_array_get(t->lines, index), 1));
}

static json_t *cells_of(const fract_table *t, size_t row)
{
    return json_array_get(t->rows, row);
}

static json_t *split_cells(const char *line)
{
    json_t *cells = json_array();
    for (; *line && json_array_size(cells) <= MAX_COLUMNS; line += *line == ';') {
        size_t length = strcspn(line, ";");
        json_array_append_new(cells, json_stringn_nocheck(line, length));
        line += length;
    }
    return cells;
}

static const char *cell_at(const json_t *cells, size_t column)
{
    const char *cell = json_string_value(json_array_get(cells, column));
    return cell ? cell : "";
}

/* Returns how many columns from `first` on have the same name but for these last letters, as
 * "main_camera_x", "main_camera_y" and "main_camera_z" do. Fewer than three count as none. */
static size_t count_components(const json_t *head, size_t first, const char *letters)
{
    const char *name = cell_at(head, first);
    int stem = (int)strlen(name) - 1;
    size_t count = 0;
    while (stem > 0 && name[stem - 1] == '_' && letters[count] &&
           strcmp(cell_at(head, first + count), NAME("%.*s%c", stem, name, letters[count])) == 0)
        count++;
    return count >= 3 ? count : 0;
}

/* Groups the columns by key. A column's name is "main_KEY", or "fractalN_KEY" with the slots
 * counted from zero. */
static void read_column_names(fract_table *t)
{
    json_t *head = split_cells(line_text(t, 0));
    t->column_count = json_array_size(head);
    for (size_t column = 1; column < t->column_count;) {
        const char *name = cell_at(head, column);
        size_t axes = count_components(head, column, "xyzw"),
               channels = count_components(head, column, "RGB");
        column_group g = {.section = -1,
                          .first = column,
                          .count = MAX(axes + channels, 1),
                          .is_colour = channels > 0};
        column += g.count;
        if (strcmp(name, "framesPerKeyframe") == 0) {
            t->spacing_column = g.first;
            continue;
        }
        if (skip_word(&name, "main_")) {
            g.section = FRACT_MAIN;
        } else if (skip_word(&name, "fractal") && name[0] >= '0' && name[0] < '0' + FRACT_SLOTS &&
                   name[1] == '_') {
            g.section = name[0] - '0' + 1;
            name += 2;
        }
        snprintf(g.key, sizeof g.key, "%.*s", MAX((int)strlen(name) - (g.count > 1 ? 2 : 0), 0),
                 name);
        ARRAY_PUSH(&t->groups, g);
    }
    json_decref(head);
}

/* Both of Mandelbulber's splines become Floret's smooth ease, which never overshoots. */
static void read_interpolations(fract_table *t, const char *line)
{
    json_t *words = split_cells(line);
    for (size_t i = 0; i < t->groups.count; i++) {
        const char *word = cell_at(words, i + 1);
        column_group *g = &t->groups.items[i];
        g->is_angle = strstr(word, "Angle") != NULL;
        g->ease = strstr(word, "None")     ? FLORET_EASE_STEP
                  : strstr(word, "Linear") ? FLORET_EASE_LINEAR
                                           : FLORET_EASE_SMOOTH;
    }
    json_decref(words);
}

/* Adds whole turns to a row's angles, so that each is within half a turn of the row before. */
static void unwrap_angles(const fract_table *t, size_t row)
{
    for (size_t i = 0; i < t->groups.count; i++) {
        const column_group *g = &t->groups.items[i];
        for (size_t column = g->first; g->is_angle && column < g->first + g->count; column++) {
            double last, angle;
            if (!fract_read_numbers(cell_at(cells_of(t, row - 1), column), &last, 1) ||
                !fract_read_numbers(cell_at(cells_of(t, row), column), &angle, 1) ||
                !isfinite(angle - last))
                continue;
            json_array_set_new(
                cells_of(t, row), column,
                json_string(number_format(last + remainder(angle - last, 360)).digits));
        }
    }
}

static bool read_rows(fract_table *t, floret_error *err)
{
    t->rows = json_array();
    for (size_t row = 0; row < t->row_count; row++) {
        if (json_array_append_new(t->rows, split_cells(line_text(t, row + 1))) != 0)
            return OUT_OF_MEMORY(err);
        if (json_array_size(cells_of(t, row)) < t->column_count)
            return REFUSE(
                err,
                "line %d: found %zu values, expected %zu; the file may be damaged or cut short",
                line_number(t, row + 1), json_array_size(cells_of(t, row)), t->column_count);
        if (row > 0) unwrap_angles(t, row);
    }
    return true;
}

bool fract_table_read(fract_table *t, const json_t *lines, floret_error *err)
{
    *t = (fract_table){.lines = lines, .row_count = json_array_size(lines) - 1};
    if (t->row_count > MAX_KEYFRAMES)
        return REFUSE(err, "line %d: found %zu rows, expected up to %d", line_number(t, 0),
                      t->row_count, MAX_KEYFRAMES);
    read_column_names(t);
    if (t->groups.failed) return OUT_OF_MEMORY(err);
    if (t->column_count > MAX_COLUMNS)
        return REFUSE(err, "line %d: the limit is %d columns", line_number(t, 0), MAX_COLUMNS);
    const char *last_line = line_text(t, t->row_count);
    if (starts_with_ignoring_case(last_line, "interpolation;")) {
        read_interpolations(t, last_line);
        t->row_count--;
    }
    return read_rows(t, err);
}

void fract_table_free(fract_table *t)
{
    json_decref(t->rows);
    ARRAY_FREE(&t->groups);
}

void fract_table_apply(const fract_table *t, size_t row, const column_group *g, fract_file *file)
{
    text value = {0};
    for (size_t i = 0; i < g->count; i++) {
        const char *cell = cell_at(cells_of(t, row), g->first + i);
        double level; /* A table gives a colour in decimal, and a key in hexadecimal. */
        if (g->is_colour && fract_read_numbers(cell, &level, 1))
            text_printf(&value, "%s%x", i ? " " : "", (unsigned)fmin(fmax(level, 0), 0xffff));
        else
            text_printf(&value, "%s%s", i ? " " : "", cell);
    }
    fract_set(file, g->section, g->key, text_string(&value), line_number(t, row + 1));
    text_free(&value);
}

double fract_table_spacing(const fract_table *t, size_t row, double initial)
{
    if (t->spacing_column == 0) return initial;
    const char *cell = cell_at(cells_of(t, row), t->spacing_column);
    double frames;
    return fract_read_numbers(cell, &frames, 1) ? frames : initial;
}
