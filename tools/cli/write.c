/* floret new and floret save. */
#include "commands.h"
#include "file_set.h"

#include <unistd.h>

static const char starter[] = {
#include "starter.glsl.inc"
    0};

static bool run_new(const arguments *args, floret_error *err)
{
    const char *name = argument_at(args, NULL, 0);
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", name, has_ending(name, ".glsl") ? "" : ".glsl");
    if (!name[0]) return REFUSE(err, "the name is empty");
    if (access(path, F_OK) == 0)
        return REFUSE(err, "%.1000s is there already; choose another name", path);
    floret_file *file = floret_file_create(path, err);
    if (file) fputs(starter, floret_file_stream(file));
    bool ok = file && floret_file_commit(file, err);
    floret_file_destroy(&file);
    if (ok) print_escaped(stderr, "wrote %s; open it with `floret view`\n", path);
    return ok;
}

const command new_command = {"new", "NAME", "Write a formula to start from", 1, 1, {0}, run_new};

/* The settings that the scene's file had, or NULL if it had none. */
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
    const char *path = argument(args, "-o");
    if (!path || !has_ending(path, ".json"))
        return REFUSE(err, "usage: floret save SCENE -o FILE.json");
    if (access(path, F_OK) == 0 && !argument(args, "--force"))
        return REFUSE(err, "%s is there already, and its comments would be lost; add --force",
                      path);
    const char *source = argument_at(args, NULL, 0);
    file_set files = {0};
    floret_scene *scene = open_scene_into(source, args, &files, err);
    bool ok = scene != NULL;
    /* With --force, a scene file may be written over itself, but not over its formula or images. */
    bool is_in_place = has_ending(source, ".json") && is_same_file(source, path);
    if (ok && !is_in_place) ok = file_set_check_output(&files, path, err);
    if (ok) ok = floret_scene_save(scene, own_settings(scene), path, false, err);
    file_set_destroy(&files);
    floret_scene_destroy(&scene);
    return ok;
}

static const option save_options[] = {{"-o", "FILE", "the .json scene to write", false},
                                      {"--force", NULL, "replace a file that is there", false},
                                      {0}};

const command save_command = {"save",
                              "SCENE -o FILE",
                              "Write any scene as a scene file",
                              1,
                              1,
                              {save_options, scene_options},
                              run_save};
