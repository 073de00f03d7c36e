/* floret new and floret save. */
#include "commands.h"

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
    if (ok) fprintf(stderr, "wrote %s; open it with `floret view`\n", path);
    return ok;
}

const command new_command = {"new", "NAME", "Write a formula to start from", 1, 1, {0}, run_new};

static bool run_save(const arguments *args, floret_error *err)
{
    const char *path = argument(args, "-o");
    if (!path || !has_ending(path, ".json"))
        return REFUSE(err, "usage: floret save SCENE -o FILE.json");
    if (access(path, F_OK) == 0 && !argument(args, "--force"))
        return REFUSE(err, "%s is there already, and its comments would be lost; add --force",
                      path);
    floret_scene *scene = open_scene(argument_at(args, NULL, 0), args, err);
    bool ok = scene && floret_scene_save(scene, NULL, path, false, err);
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
