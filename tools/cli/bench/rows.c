#include "rows.h"

#include "console.h"
#include "errors.h"
#include "file_set.h"
#include "paths.h"
#include "scene_input.h"
#include "tracing_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append_pair(char text[256], const char *key, const char *value)
{
    size_t used = strlen(text);
    if (snprintf(text + used, 256 - used, "%s%s=%s", used ? " " : "", key, value) < 0)
        text[used] = 0;
}

/* Sets the layout to a workgroup of that many threads, eight pixels wide. */
static bool set_threads(floret_settings *settings, const char *value, floret_error *err)
{
    char *end;
    unsigned long threads = strtoul(value, &end, 10);
    if (*end || threads == 0 || threads % 8 || threads > 65536)
        return REFUSE(err, "threads: found \"%s\", expected a multiple of 8, such as 256", value);
    settings->layout = (floret_extent){.width = 8, .height = (uint32_t)threads / 8};
    return true;
}

static bool apply_axis_value(benchmark *b, const axis *a, const char *value, row *r,
                             floret_error *err)
{
    bool names_shader = strcmp(a->key, "march") == 0 || strcmp(a->key, "path") == 0;
    if (a->is_varied) append_pair(r->variant, a->key, names_shader ? base_name(value) : value);
    if (strcmp(a->key, "threads") == 0) return set_threads(&r->settings, value, err);
    if (strcmp(a->key, "march") == 0)
        return user_shaders_apply(&b->shaders, FLORET_SHADER_MARCH, value, &r->settings, &b->files,
                                  err);
    if (strcmp(a->key, "path") == 0) r->settings.schedule = NULL;
    if (strcmp(a->key, "path") == 0 && names_schedule(value))
        return user_shaders_apply(&b->shaders, FLORET_SHADER_SCHEDULE, value, &r->settings,
                                  &b->files, err);
    if (floret_find_name(a->key, floret_setting_names(), "setting", NULL) >= 0)
        return floret_settings_set(&r->settings, a->key, value, err);
    const char *key = strcmp(a->key, "aa") == 0 ? "film.aa" : a->key;
    append_pair(r->scene_variant, key, value);
    return floret_scene_set(r->scene, key, value, err);
}

/* Whether the settings' path can run the scene with the other settings, and adds something. */
static bool suits_path(const benchmark *b, const floret_scene *scene, const floret_settings *s)
{
    /* A shader that runs as written does its own marching, so every other path would only repeat
     * single or fragment. */
    if (floret_scene_is_as_written(scene) && s->path != FLORET_PATH_SINGLE &&
        s->path != FLORET_PATH_FRAGMENT)
        return false;
    const floret_device *device = floret_renderer_device(b->renderer);
    bool chooses_lanes = s->subgroup_size && device->min_subgroup_size < device->max_subgroup_size;
    bool is_fragment = s->path == FLORET_PATH_FRAGMENT || s->path == FLORET_PATH_FRAGMENT_TWO_PASS;
    if (chooses_lanes && is_fragment) return false;
    return !s->march || s->path != FLORET_PATH_PERSISTENT;
}

/* Whether the user listed no path, layout or variant, so that Floret chose all the rows. */
static bool has_only_default_axes(const bench_options *options)
{
    for (size_t i = 0; i < options->axis_count; i++)
        if (!options->axes[i].is_default) return false;
    return true;
}

static bool has_default_paths(const bench_options *options)
{
    for (size_t i = 0; i < options->axis_count; i++)
        if (options->axes[i].is_default && strcmp(options->axes[i].key, "path") == 0) return true;
    return false;
}

/* Adds the row, unless the user did not ask for it and it would be useless or cannot run. */
static bool add_if_useful(benchmark *b, const bench_options *options, const row *r,
                          floret_error *err)
{
    if (has_default_paths(options) && !suits_path(b, r->scene, &r->settings)) return true;
    if (!has_only_default_axes(options)) return benchmark_add_row(b, r, err);
    /* The layout only orders the persistent path's queue, so one row of that path is enough. */
    floret_extent layout = r->settings.layout;
    if (r->settings.path == FLORET_PATH_PERSISTENT && layout.width != layout.height) return true;
    floret_settings trial = r->settings;
    if (floret_renderer_resolve(b->renderer, &trial, err)) return benchmark_add_row(b, r, err);
    print_warning(NULL, err->message);
    return true;
}

/* `index` counts through all `combinations` of the axes' values, with the last axis fastest. */
static bool add_combination(benchmark *b, const bench_options *options, const row *base,
                            size_t index, size_t combinations, floret_error *err)
{
    row r = *base;
    r.scene = floret_scene_copy(base->scene, err);
    if (!r.scene) return false;
    bool ok = true;
    size_t stride = combinations;
    for (const axis *a = options->axes; ok && a < options->axes + options->axis_count; a++) {
        stride /= a->count;
        ok = apply_axis_value(b, a, a->values[(index / stride) % a->count], &r, err);
    }
    if (ok) ok = file_set_add_scene(&b->files, r.scene, err); /* --vary can name more files. */
    if (ok && strcmp(scene_value(r.scene, "film.denoise").text, "oidn") == 0)
        print_warning(NULL, "Open Image Denoise changes the pictures that are compared, but its "
                            "time is in no column");
    if (ok) ok = add_if_useful(b, options, &r, err);
    floret_scene_destroy(&r.scene);
    return ok;
}

static bool add_scene(benchmark *b, const bench_options *options, const floret_settings *settings,
                      size_t number, floret_error *err)
{
    size_t combinations = 1;
    for (size_t i = 0; i < options->axis_count; i++) {
        combinations *= options->axes[i].count;
        if (combinations > MAX_ROWS) return REFUSE(err, "more than %d rows to measure", MAX_ROWS);
    }
    row base = {.scene_number = number, .settings = *settings};
    base.scene = open_scene(options->scene_names.words[number], &options->scene, &b->files, err);
    if (!base.scene) return false;
    bool ok = frame_if_needed(b->renderer, base.scene, err);
    for (size_t i = 0; ok && i < combinations; i++)
        ok = add_combination(b, options, &base, i, combinations, err);
    floret_scene_destroy(&base.scene);
    return ok;
}

bool rows_create(benchmark *b, const bench_options *options, floret_settings settings,
                 floret_error *err)
{
    tracing_options_apply(&options->tracing, &settings);
    if (!user_shaders_apply(&b->shaders, FLORET_SHADER_SCHEDULE, options->tracing.schedule,
                            &settings, &b->files, err))
        return false;
    if (!user_shaders_apply(&b->shaders, FLORET_SHADER_MARCH, options->march, &settings, &b->files,
                            err))
        return false;
    for (size_t i = 0; i < options->scene_names.count; i++)
        if (!add_scene(b, options, &settings, i, err)) return false;
    /* If every row was skipped, `err` still says why the last one was. */
    return b->row_count > 0;
}
