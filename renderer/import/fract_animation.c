/* The tables [keyframes] and [frames] of a .fract file. Each row is laid over the file and
 * translated as a still is, and the values that come out differently are keyed. So whatever a still
 * can take over, a film can move. */
#include "import/fract_parts.h"
#include "platform/number.h"

enum { MAX_COLUMNS = 4096, ROWS_TO_FIND_EASES = 32 };

/* One key of the file, which has a column for each of its numbers. */
typedef struct column_group {
    int section;
    char key[FRACT_MAX_KEY_BYTES];
    size_t first, count; /* of its columns */
    bool is_colour;
    bool is_angle; /* it turns the shorter way round */
    floret_ease ease;
} column_group;

typedef struct table {
    const fract_draft *still;
    const floret_scene *defaults; /* the scene before it got the still's values */
    const fract_file *file;
    const json_t *lines;
    size_t row_count; /* without the head, and the row of interpolations */
    ARRAY_OF(column_group) groups;
    size_t column_count;
    size_t spacing_column; /* of "framesPerKeyframe", or zero */
    json_t *rows;          /* each is a list of its cells, as strings */
} table;

static const char *line_text(const table *t, size_t index)
{
    return json_string_value(json_array_get(json_array_get(t->lines, index), 0));
}

static int line_number(const table *t, size_t index)
{
    return (int)json_integer_value(json_array_get(json_array_get(t->lines, index), 1));
}

static json_t *cells_of(const table *t, size_t row)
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

/* Returns how many columns from `first` on are one name with each of these letters after it. */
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

/* A name is "main_KEY", or "fractalN_KEY" with the slots counted from zero. */
static void read_head(table *t)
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

/* Both of Mandelbulber's splines become Floret's, which never overshoots. */
static void read_interpolations(table *t, const char *line)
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
static void unwrap_angles(const table *t, size_t row)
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

static bool read_rows(table *t, floret_error *err)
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

static void apply_cells(fract_file *file, const table *t, size_t row, const column_group *g)
{
    text value = {0};
    for (size_t i = 0; i < g->count; i++) {
        const char *cell = cell_at(cells_of(t, row), g->first + i);
        double level; /* A table's colours are decimal. */
        if (g->is_colour && fract_read_numbers(cell, &level, 1))
            text_printf(&value, "%s%x", i ? " " : "", (unsigned)fmin(fmax(level, 0), 0xffff));
        else
            text_printf(&value, "%s%s", i ? " " : "", cell);
    }
    fract_set(file, g->section, g->key, text_string(&value), line_number(t, row + 1));
    text_free(&value);
}

static bool has_item(const json_t *items, const json_t *item)
{
    for (size_t i = 0; i < json_array_size(items); i++)
        if (json_equal(json_array_get(items, i), item)) return true;
    return false;
}

/* Drops the keys of an item. An object that has it as its material keeps the still's. */
static void drop_item(json_t *values, const json_t *still_values, const char *list,
                      const char *name)
{
    fract_name prefix = fract_name_of("%s.%s.", list, name);
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(values, next, key, value)
    {
        bool chooses_it = ends_with_ignoring_case(key, ".material") &&
                          strcmp(json_string_value(value), name) == 0;
        if (chooses_it) json_object_set(values, key, json_object_get(still_values, key));
        if (starts_with_ignoring_case(key, prefix.text)) json_object_del(values, key);
    }
}

/* A scene has the same objects, formulas, materials and lights throughout its film. */
static void drop_new_items(fract_draft *row, const fract_draft *still)
{
    draft_leave_out(row, "keyframes that switch formulas, objects, materials or lights");
    const char *list;
    json_t *items;
    json_object_foreach(row->lists, list, items)
    {
        for (size_t i = 0; i < json_array_size(items); i++) {
            const json_t *item = json_array_get(items, i);
            if (!has_item(json_object_get(still->lists, list), item))
                drop_item(row->values, still->values, list,
                          json_string_value(json_object_get(item, "name")));
        }
    }
}

/* Whether the key is one of an item that the still has and the row does not. */
static bool is_of_lost_item(const fract_draft *row, const fract_draft *still, const char *key)
{
    const char *list;
    json_t *items;
    json_object_foreach(still->lists, list, items)
    {
        for (size_t i = 0; i < json_array_size(items); i++) {
            const json_t *item = json_array_get(items, i);
            const char *name = json_string_value(json_object_get(item, "name"));
            if (starts_with_ignoring_case(key, NAME("%s.%s.", list, name)))
                return !has_item(json_object_get(row->lists, list), item);
        }
    }
    return false;
}

/* Returns the values that differ from the still's, or NULL. One that goes back to its default is
 * null. With `only`, just the columns of that ease count. */
static json_t *changes_in_row(const table *t, size_t row, const floret_ease *only)
{
    fract_file file = fract_copy_sections(t->file);
    for (size_t i = 0; i < t->groups.count; i++) {
        const column_group *g = &t->groups.items[i];
        if (g->section >= 0 && (!only || g->ease == *only)) apply_cells(&file, t, row, g);
    }
    fract_draft d = fract_translate(t->still->import, &file);
    json_t *changes = file.has_failed ? NULL : json_object(), *value;
    const char *key;
    if (!json_equal(d.lists, t->still->lists)) drop_new_items(&d, t->still);
    json_object_foreach(t->still->values, key, value)
    {
        bool is_switched_off =
            !json_object_get(d.values, key) && !is_of_lost_item(&d, t->still, key);
        if (is_switched_off) json_object_set_new(changes, key, json_null());
    }
    json_object_foreach(d.values, key, value)
    {
        if (!json_equal(value, json_object_get(t->still->values, key)))
            json_object_set(changes, key, value);
    }
    fract_draft_free(&d);
    fract_file_free(&file);
    return changes;
}

/* Fills in the ease of each key that moves. One that depends on several columns takes the smoothest
 * of theirs. */
static void find_eases(const table *t, json_t *eases)
{
    static const floret_ease order[] = {FLORET_EASE_STEP, FLORET_EASE_LINEAR, FLORET_EASE_SMOOTH};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        for (size_t row = 0; row < MIN(t->row_count, ROWS_TO_FIND_EASES); row++) {
            json_t *changes = changes_in_row(t, row, &order[i]), *value;
            const char *key;
            json_object_foreach(changes, key, value)
                json_object_update_existing_new(eases, json_pack("{si}", key, order[i]));
            json_decref(changes);
        }
    }
}

/* Appends a keyframe for each ease that some of the keys have. */
static void add_keyframes(const table *t, double time, const json_t *changes, json_t *eases,
                          json_t *keyframes)
{
    for (floret_ease ease = 0; ease_names[ease]; ease++) {
        json_t *set = json_object(), *own_ease;
        const char *key;
        json_object_foreach(eases, key, own_ease)
        {
            int index = scene_find_key(t->defaults, key, NULL);
            if (json_integer_value(own_ease) != ease || index < 0 ||
                !animation_can_key(t->defaults, index))
                continue;
            json_t *value =
                json_object_get(json_object_get(changes, key) ? changes : t->still->values, key);
            json_object_set_new(
                set, key,
                value && !json_is_null(value)
                    ? draft_value_for(t->defaults, key, value)
                    : value_to_json(scene_key_at(t->defaults, index), &t->defaults->values[index]));
        }
        if (json_object_size(set) > 0)
            json_array_append_new(keyframes, json_pack("{sf ss sO}", "time", time, "ease",
                                                       ease_names[ease], "set", set));
        json_decref(set);
    }
}

/* `spacing` is in frames, unless a row gives its own. */
static bool animate(const table *t, double spacing, floret_scene *scene, floret_error *err)
{
    json_t *rows = json_array(), *eases = json_object(), *keyframes = json_array(), *value;
    bool ok = true;
    for (size_t row = 0; ok && row < t->row_count; row++) {
        json_t *changes = changes_in_row(t, row, NULL);
        const char *key;
        json_object_foreach(changes, key, value)
            json_object_set_new(eases, key, json_integer(FLORET_EASE_SMOOTH));
        ok = json_array_append_new(rows, changes) == 0;
    }
    if (ok) find_eases(t, eases);
    double frame = 0;
    for (size_t row = 0; ok && row < t->row_count; row++) {
        add_keyframes(t, frame / scene_number(scene, KEY_FPS), json_array_get(rows, row), eases,
                      keyframes);
        double frames;
        if (!t->spacing_column ||
            !fract_read_numbers(cell_at(cells_of(t, row), t->spacing_column), &frames, 1))
            frames = spacing;
        frame += fmin(fmax(frames, 1), 1e6);
    }
    if (ok) ok = animation_replace(scene, keyframes, err);
    /* A still shows [main_parameters], which need not be any of the rows. */
    if (scene->animation) scene->values[KEY_PAUSED].numbers[0] = 1;
    json_decref(rows);
    json_decref(eases);
    json_decref(keyframes);
    return ok;
}

bool fract_add_animation(const fract_draft *still, const fract_file *file,
                         const floret_scene *defaults, floret_scene *scene, floret_error *err)
{
    bool has_keyframes = json_array_size(file->keyframes) > 1;
    table t = {.still = still,
               .defaults = defaults,
               .file = file,
               .lines = has_keyframes ? file->keyframes : file->frames};
    if (json_array_size(t.lines) < 2) return true;
    if (has_keyframes && json_array_size(file->frames) > 1)
        draft_leave_out(still, "the recorded flight (the keyframes are used)");
    t.row_count = json_array_size(t.lines) - 1;
    if (t.row_count > MAX_KEYFRAMES)
        return REFUSE(err, "line %d: found %zu rows, expected up to %d", line_number(&t, 0),
                      t.row_count, MAX_KEYFRAMES);
    read_head(&t);
    if (starts_with_ignoring_case(line_text(&t, t.row_count), "interpolation;"))
        read_interpolations(&t, line_text(&t, t.row_count--));

    fract_file main = *file; /* only read, so it may share the sections */
    double spacing = has_keyframes ? fract_number(&main, "frames_per_keyframe", 100) : 1;
    double fps = fract_number(
        &main, has_keyframes ? "keyframe_frames_per_second" : "flight_frames_per_second", 30);
    scene->values[KEY_FPS].numbers[0] = fmin(fmax(fps, 1), 1000);
    bool ok = !main.has_failed && (!t.groups.failed || OUT_OF_MEMORY(err));
    if (ok && t.column_count > MAX_COLUMNS)
        ok = REFUSE(err, "line %d: the limit is %d columns", line_number(&t, 0), MAX_COLUMNS);
    if (ok) ok = read_rows(&t, err) && animate(&t, spacing, scene, err);
    json_decref(t.rows);
    ARRAY_FREE(&t.groups);
    return ok;
}
