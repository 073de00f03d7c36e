/* From the arguments to the rows: scenes x variants x paths x layouts. */
#include "bench.h"

#include <stdlib.h>

enum { MAX_VALUES = 64, MAX_AXES = 10 };

/* One thing that varies. */
typedef struct axis {
    char key[256];
    char values[MAX_VALUES][FLORET_VALUE_TEXT_SIZE];
    size_t count;
    bool is_varied;  /* by --vary, and so named in the row's variant */
    bool is_default; /* a value that the device refuses is left out, and no error */
} axis;

floret_settings settings_for_device(const floret_device *device)
{
    uint32_t height = 540;
    if (strcmp(device->kind, "discrete") == 0) height = 1080;
    if (strcmp(device->kind, "software") == 0) height = 144;
    return FLORET_SETTINGS(.width = height / 9 * 16, .height = height,
                           .profile = FLORET_PROFILE_FINE);
}

/* Values that hold commas, such as vectors, are separated by semicolons. */
static bool split_values(const char *list, axis *a, floret_error *err)
{
    const char *separator = strchr(list, ';') ? ";" : ",";
    do {
        size_t length = strcspn(list, separator);
        if (a->count == MAX_VALUES || length >= sizeof a->values[0])
            return REFUSE(err, "%s: too many values, or one too long; the limits are %d and %d",
                          a->key, MAX_VALUES, FLORET_VALUE_TEXT_SIZE - 1);
        snprintf(a->values[a->count++], sizeof a->values[0], "%.*s", (int)length, list);
        list += length;
    } while (*list++);
    return true;
}

static bool varies(const axis *axes, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(axes[i].key, key) == 0) return true;
    return false;
}

/* --paths and --layouts. The singular option, or a --vary of the same thing, replaces the default.
 */
static bool add_list(const arguments *args, const char *key, const char *usual, axis *axes,
                     size_t *count, floret_error *err)
{
    char one[32], many[32];
    snprintf(one, sizeof one, "--%s", key);
    snprintf(many, sizeof many, "--%ss", key);
    const char *list = argument(args, many);
    bool settled = argument(args, one) || varies(axes, *count, key) ||
                   (strcmp(key, "layout") == 0 && varies(axes, *count, "threads"));
    if (settled) return !list || REFUSE(err, "%s: the %s is chosen twice", many, key);
    axis *a = &axes[(*count)++];
    snprintf(a->key, sizeof a->key, "%s", key);
    a->is_default = !list;
    return split_values(list ? list : usual, a, err);
}

static bool read_axes(const arguments *args, axis *axes, size_t *count, floret_error *err)
{
    for (const char *vary; (vary = argument_at(args, "--vary", *count)); ++*count) {
        if (*count == MAX_AXES - 2) return REFUSE(err, "--vary: at most %d", MAX_AXES - 2);
        axis *a = &axes[*count];
        a->is_varied = true;
        const char *list = split_assignment(vary, a->key, "--vary KEY=A,B", err);
        if (!list || !split_values(list, a, err)) return false;
    }
    return add_list(args, "path", "single,lds,two-pass,fragment,fragment-two-pass,auto", axes,
                    count, err) &&
           add_list(args, "layout", "8x8,8x32,2x128", axes, count, err);
}

static void append_pair(char text[256], const char *key, const char *value)
{
    size_t used = strlen(text);
    if (snprintf(text + used, 256 - used, "%s%s=%s", used ? " " : "", key, value) < 0)
        text[used] = 0;
}

/* A group of that many threads, eight pixels wide. */
static bool set_threads(floret_settings *settings, const char *value, floret_error *err)
{
    char *end;
    unsigned long threads = strtoul(value, &end, 10);
    if (*end || threads == 0 || threads % 8 || threads > 65536)
        return REFUSE(err, "threads: found \"%s\", expected a multiple of 8, such as 256", value);
    settings->layout = (floret_extent){8, (uint32_t)threads / 8};
    return true;
}

static bool apply(const axis *a, const char *value, row *r, floret_error *err)
{
    if (a->is_varied) append_pair(r->variant, a->key, value);
    if (strcmp(a->key, "threads") == 0) return set_threads(&r->settings, value, err);
    if (floret_find_name(a->key, floret_setting_names(), "setting", NULL) >= 0)
        return floret_settings_set(&r->settings, a->key, value, err);
    const char *key = strcmp(a->key, "aa") == 0 ? "film.aa" : a->key;
    append_pair(r->scene_variant, key, value);
    return floret_scene_set(r->scene, key, value, err);
}

static bool same_work(const row *a, const row *b)
{
    for (const char *const *name = floret_setting_names(); *name; name++)
        if (strcmp(setting_of(&a->settings, *name).text, setting_of(&b->settings, *name).text) != 0)
            return false;
    return a->scene_number == b->scene_number && strcmp(a->scene_variant, b->scene_variant) == 0;
}

bool rows_add(bench *b, const row *wanted, floret_error *err)
{
    if (!b->rows) b->rows = calloc(MAX_ROWS, sizeof *b->rows);
    if (!b->rows) return FAIL(err, "out of memory");
    row r = *wanted;
    if (!floret_scene_check(r.scene, err) ||
        !floret_renderer_resolve(b->renderer, &r.settings, err))
        return false;
    /* A fragment path is the same whatever the layout or order. */
    for (size_t i = 0; i < b->row_count; i++)
        if (same_work(&b->rows[i], &r)) return true;
    if (b->row_count == MAX_ROWS) return REFUSE(err, "more than %d rows to measure", MAX_ROWS);
    r.scene = floret_scene_copy(r.scene, err);
    if (r.scene) b->rows[b->row_count++] = r;
    return r.scene != NULL;
}

/* `combination` counts through the axes, the last one fastest. */
static bool add_combination(bench *b, const row *base, const axis *axes, size_t axis_count,
                            size_t combination, size_t combinations, floret_error *err)
{
    row r = *base;
    r.scene = floret_scene_copy(base->scene, err);
    bool ok = r.scene != NULL, all_defaults = true;
    for (const axis *a = axes; ok && a < axes + axis_count; a++) {
        combinations /= a->count;
        ok = apply(a, a->values[combination / combinations % a->count], &r, err);
        all_defaults &= a->is_default;
    }
    if (ok) ok = file_set_add_scene(&b->files, r.scene, err); /* --vary can name more files */
    floret_settings trial = r.settings;
    bool left_out = ok && all_defaults && !floret_renderer_resolve(b->renderer, &trial, err);
    if (left_out) print_warning(NULL, err->message);
    ok = ok && (left_out || rows_add(b, &r, err));
    floret_scene_destroy(&r.scene);
    return ok;
}

static bool add_scene(bench *b, const char *name, size_t number, const axis *axes,
                      size_t axis_count, floret_error *err)
{
    size_t combinations = 1;
    for (size_t i = 0; i < axis_count; i++) {
        combinations *= axes[i].count;
        if (combinations > MAX_ROWS) return REFUSE(err, "more than %d rows to measure", MAX_ROWS);
    }
    row base = {.scene_number = number,
                .settings = settings_for_device(floret_renderer_device(b->renderer))};
    if (!read_settings(b->args, &base.settings, err)) return false;
    base.scene = open_scene_into(name, b->args, &b->files, err);
    bool ok = base.scene && frame_if_needed(b->renderer, base.scene, err);
    for (size_t i = 0; ok && i < combinations; i++)
        ok = add_combination(b, &base, axes, axis_count, i, combinations, err);
    floret_scene_destroy(&base.scene);
    return ok;
}

bool rows_create(bench *b, floret_error *err)
{
    static const char *const views[] = {"bench/bulb", "bench/bulb-close", "bench/box",
                                        "bench/menger", NULL};
    axis *axes = calloc(MAX_AXES, sizeof *axes);
    if (!axes) return FAIL(err, "out of memory");
    size_t axis_count = 0;
    bool ok = read_axes(b->args, axes, &axis_count, err);
    for (size_t i = 0; ok; i++) {
        const char *name = argument_at(b->args, NULL, 0) ? argument_at(b->args, NULL, i) : views[i];
        if (!name) break;
        ok = add_scene(b, name, i, axes, axis_count, err);
    }
    free(axes);
    return ok && b->row_count > 0; /* if all were left out, the error says why */
}

void rows_destroy(bench *b)
{
    for (size_t i = 0; i < b->row_count; i++) {
        row *r = &b->rows[i];
        floret_scene_destroy(&r->scene);
        thumbnail_destroy(&r->picture);
        thumbnail_destroy(&r->steps);
        thumbnail_destroy(&r->waste);
        thumbnail_destroy(&r->lanes);
    }
    free(b->rows);
    b->rows = NULL;
    b->row_count = 0;
}

size_t count_rivals(const bench *b, size_t first)
{
    size_t end = first;
    while (end < b->row_count && b->rows[end].scene_number == b->rows[first].scene_number)
        end++;
    return end - first;
}
