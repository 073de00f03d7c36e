#include "file_settings.h"

#include "document.h"
#include "paths.h"
#include "tracing_options.h"

#include <string.h>

/* A PNG file records the region and precision of its own render. They suit no other view, so they
 * are dropped. */
static floret_settings settings_of_origin(const origin *o)
{
    floret_settings settings = *floret_scene_settings(o->base);
    if (has_ending(o->name, ".png")) {
        settings.region = (floret_rect){0};
        settings.precision = FLORET_PRECISION_AUTO;
    }
    return settings;
}

static bool supports_precision(const viewer *v, floret_precision precision)
{
    return precision != FLORET_PRECISION_DOUBLE || floret_renderer_device(v->renderer)->has_doubles;
}

void follow_file_settings(viewer *v)
{
    floret_settings before = v->file_settings, after = settings_of_origin(&v->document.origin);
    v->file_settings = after;
    /* As for `floret render`, a path on the command line comes with its own shortcuts. */
    const tracing_options *given = &v->options->tracing;
    if (after.path != before.path && !given->has_path) v->settings.path = after.path;
    bool follows_shortcuts = !given->has_path && !given->has_shortcuts;
    if (after.shortcuts != before.shortcuts && follows_shortcuts)
        v->settings.shortcuts = after.shortcuts;
    if (after.relaxation != before.relaxation && follows_shortcuts && !given->has_relaxation)
        v->settings.relaxation = after.relaxation;
    if (after.block != before.block && !given->has_block) v->settings.block = after.block;
    if (after.precision != before.precision && !given->has_precision &&
        supports_precision(v, after.precision))
        v->settings.precision = after.precision;
}

static floret_settings settings_to_save(const viewer *v)
{
    floret_settings kept = v->file_settings;
    kept.path = v->settings.path;
    kept.shortcuts = v->settings.shortcuts;
    kept.block = v->settings.block;
    kept.relaxation = v->settings.relaxation;
    /* On a device without doubles, a file that asks for them keeps asking. */
    if (supports_precision(v, kept.precision)) kept.precision = v->settings.precision;
    return kept;
}

static bool are_defaults(const floret_settings *settings)
{
    for (const char *const *name = floret_setting_names(); *name; name++) {
        char value[FLORET_VALUE_TEXT_SIZE] = "", usual[FLORET_VALUE_TEXT_SIZE] = "";
        floret_settings_get(settings, *name, value, NULL);
        floret_settings_get(&FLORET_SETTINGS(.width = 0), *name, usual, NULL);
        if (strcmp(value, usual) != 0) return false;
    }
    return true;
}

bool save_with_settings(const viewer *v, const char *path, bool anywhere, floret_error *err)
{
    const floret_scene *scene = v->document.scene;
    floret_settings kept = settings_to_save(v);
    bool has_none = are_defaults(&kept) && are_defaults(floret_scene_settings(scene));
    return floret_scene_save(scene, has_none ? NULL : &kept, path, anywhere, err);
}
