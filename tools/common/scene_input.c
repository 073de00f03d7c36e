#include "scene_input.h"

#include "console.h"
#include "errors.h"

#include <stdio.h>

floret_scene *load_scene(const char *name, const scene_options *options, bool anywhere,
                         floret_error *err)
{
    floret_open_desc desc =
        FLORET_OPEN_DESC(.include_paths = options->include_paths.words, .anywhere = anywhere);
    return floret_scene_open(name, &desc, err);
}

/* An option may replace the formula or the environment, and the scene's file still needs its own.
 * So the inputs are noted both before and after the options are applied. */
static bool apply_and_note_inputs(floret_scene *scene, const scene_options *options,
                                  file_set *files, floret_error *err)
{
    if (files && !file_set_add_scene(files, scene, err)) return false;
    if (!scene_options_apply(options, scene, err)) return false;
    return !files || file_set_add_scene(files, scene, err);
}

static bool check_scene(const char *name, const floret_scene *scene, floret_error *err)
{
    if (floret_scene_left_out(scene)) {
        char message[1024];
        snprintf(message, sizeof message, "left out of %s: %s", name, floret_scene_left_out(scene));
        print_warning(NULL, message);
    }
    floret_error cause;
    if (floret_scene_check(scene, &cause)) return true;
    return REFUSE(err, "%.900s: %.1000s", name, cause.message);
}

floret_scene *open_scene(const char *name, const scene_options *options, file_set *files,
                         floret_error *err)
{
    floret_scene *scene = load_scene(name, options, false, err);
    if (!scene) return NULL;
    bool ok = apply_and_note_inputs(scene, options, files, err);
    if (ok) ok = check_scene(name, scene, err);
    if (!ok) floret_scene_destroy(&scene);
    return scene;
}

bool frame_if_needed(floret_renderer *renderer, floret_scene *scene, floret_error *err)
{
    if (floret_scene_needs_framing(scene)) return floret_frame_scene(renderer, scene, err);
    return floret_frame_if_empty(renderer, scene, err);
}
