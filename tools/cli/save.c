/* `floret save` writes any scene as a scene file. */
#include "arguments.h"
#include "commands.h"
#include "errors.h"
#include "file_set.h"
#include "paths.h"
#include "queries.h"
#include "scene_input.h"
#include "scene_options.h"
#include "sys_files.h"

#include <floret.h>
#include <string.h>

typedef struct save_options {
    const char *scene_name;
    scene_options scene;
    const char *output; /* Ends in .json. */
    bool force;
} save_options;

static const option save_option_table[] = {
    {.name = "-o",
     .value = "FILE",
     .group = GROUP_OUTPUT,
     .help = "The .json file to write, which you must name."},
    {.name = "--force",
     .group = GROUP_OUTPUT,
     .help = "Replace the file if it exists. Its comments are then lost."},
    {0},
};

static bool read_options(const arguments *args, save_options *options, floret_error *err)
{
    options->scene_name = argument_operand(args);
    options->output = argument_text(args, "-o");
    options->force = argument_is_given(args, "--force");
    if (!options->output || !has_ending(options->output, ".json"))
        return REFUSE(err, "usage: floret save SCENE -o FILE.json");
    return scene_options_read(args, &options->scene, err);
}

/* Returns the settings that the scene's file had, or NULL if it had none. */
static const floret_settings *own_settings(const floret_scene *scene)
{
    const floret_settings *settings = floret_scene_settings(scene);
    floret_settings none = FLORET_SETTINGS(.width = 0);
    for (const char *const *name = floret_setting_names(); *name; name++)
        if (strcmp(setting_of(settings, *name).text, setting_of(&none, *name).text) != 0)
            return settings;
    return NULL;
}

static bool run_save(const arguments *args, floret_error *err)
{
    save_options options;
    if (!read_options(args, &options, err)) return false;
    const char *path = options.output;
    if (sys_file_exists(path) && !options.force)
        return REFUSE(err, "%s is there already, and its comments would be lost; add --force",
                      path);
    const char *source = options.scene_name;
    file_set files = {0};
    floret_scene *scene = open_scene(source, &options.scene, &files, err);
    bool ok = scene != NULL;
    /* With --force, a scene file may be written over itself, but not over its formula or images. */
    bool is_in_place = has_ending(source, ".json") && is_same_file(source, path);
    if (ok && !is_in_place) ok = file_set_check_output(&files, path, err);
    if (ok) ok = floret_scene_save(scene, own_settings(scene), path, false, err);
    file_set_destroy(&files);
    floret_scene_destroy(&scene);
    return ok;
}

static const example examples[] = {
    {.purpose = "Copy a scene of the gallery, to edit it.",
     .line = "floret save gallery/reef -o reef.json"},
    {.purpose = "Change one key of that file in place.",
     .line = "floret save reef.json --set camera.fov=30 --force -o reef.json"},
    {0},
};

const command save_command = {
    .name = "save",
    .operands = "SCENE -o FILE [options]",
    .summary = "Write any scene as a scene file",
    .description = "The file is JSON that you can edit, and has the changes that the options make. "
                   "SCENE may also be another program's file, or a PNG that Floret wrote.",
    .min_operands = 1,
    .max_operands = 1,
    .tables = {save_option_table, scene_option_table, picture_option_table},
    .examples = examples,
    .run = run_save,
};
