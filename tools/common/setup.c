/* From the options that several commands share to a scene, settings and a renderer. */
#include "file_set.h"

#include <stdlib.h>

const option scene_options[] = {
    {"--set", "KEY=VALUE", "any scene key, as `floret describe` lists them; repeatable", true},
    {"--preset", "NAME", "a named set of values in the scene; repeatable", true},
    {"--samples", "N", "rays a pixel; the scene's own by default", false},
    {"--aa", "MODE", "anti-aliasing: accumulate, lds, adaptive; the same as film.aa", false},
    {"--time", "T", "the moment to show, in seconds", false},
    {"--transparent", NULL, "alpha in place of the background", false},
    {"-I", "FOLDER", "a folder that the scene may read from, and includes are sought in", true},
    {0},
};

const option tracing_options[] = {
    {"--size", "WxH", "of the full image", false},
    {"--path", "P", "auto (default), single, lds, two-pass, fragment, fragment-two-pass", false},
    {"--layout", "WxH", "pixels of one workgroup, such as 8x8, 8x32 or 2x128", false},
    {"--order", "O", "how threads take their pixels: native, rows, columns, morton", false},
    {"--shortcuts", "LIST", "all, none, or names such as bounds,constants", false},
    {"--profile", "LEVEL", "timestamps: off, coarse (a frame) or fine (each pass)", false},
    {"--tile", "N", "tile edge in pixels; automatic by default", false},
    {"--region", "X,Y,W,H", "a part of the full image", false},
    {"--pitch", "N", "pad rows in GPU memory to a multiple of N pixels", false},
    {"--reduce-threads", "N", "threads a group in the reduction that sums counts", false},
    {"--reduce-items", "N", "items a thread in that reduction", false},
    {"--precision", "P", "auto (default), single or double", false},
    {0},
};

const option device_options[] = {
    {"--device", "N|NAME", "as `floret devices` lists them; the best by default", false},
    {"--validate", NULL, "run under the Vulkan validation layers", false},
    {"--quiet", NULL, "print only results, warnings and errors", false},
    {0},
};

const char *split_assignment(const char *assignment, char name[256], const char *form,
                             floret_error *err)
{
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        (void)REFUSE(err, "found \"%s\", expected %s", assignment, form);
        return NULL;
    }
    snprintf(name, 256, "%.*s", (int)(equals - assignment), assignment);
    return equals + 1;
}

static bool apply_assignment(floret_scene *scene, const char *assignment, floret_error *err)
{
    char key[256];
    const char *value =
        split_assignment(assignment, key, "--set KEY=VALUE, as in params.power=6", err);
    return value && floret_scene_set(scene, key, value, err);
}

floret_scene *load_scene(const char *name, const arguments *args, bool anywhere, floret_error *err)
{
    const char *folders[MAX_ARGUMENTS + 1];
    for (size_t i = 0; i == 0 || folders[i - 1]; i++)
        folders[i] = argument_at(args, "-I", i);
    return floret_scene_open(
        name, &FLORET_OPEN_DESC(.include_paths = folders, .anywhere = anywhere), err);
}

static bool assigns_time(const char *assignment)
{
    return strncmp(assignment, "time=", strlen("time=")) == 0;
}

/* Applies those of the --set options that set the time, or else all the others. */
static bool apply_assignments(floret_scene *scene, const arguments *args, bool of_time,
                              floret_error *err)
{
    for (size_t i = 0; argument_at(args, "--set", i); i++) {
        const char *assignment = argument_at(args, "--set", i);
        if (assigns_time(assignment) != of_time) continue;
        if (!apply_assignment(scene, assignment, err)) return false;
    }
    return true;
}

static bool apply_presets(floret_scene *scene, const arguments *args, floret_error *err)
{
    double time = scene_number(scene, "time");
    for (size_t i = 0; argument_at(args, "--preset", i); i++)
        if (!floret_scene_apply_preset(scene, argument_at(args, "--preset", i), err)) return false;
    /* A preset may have a time of its own, and --set holds against a preset. */
    return scene_number(scene, "time") == time || apply_assignments(scene, args, true, err);
}

/* Setting the time gives each keyed key its value at that time. So the time goes first, however it
 * is given, and the other options hold against the keyframes. */
bool apply_options(floret_scene *scene, const arguments *args, floret_error *err)
{
    static const char *const short_forms[][2] = {
        {"--samples", "samples"}, {"--aa", "film.aa"}, {"--turntable", "animation.turntable"}};
    const char *time = argument(args, "--time");
    if (time && !floret_scene_set(scene, "time", time, err)) return false;
    if (!apply_assignments(scene, args, true, err)) return false;
    if (!apply_presets(scene, args, err)) return false;
    if (!apply_assignments(scene, args, false, err)) return false;
    for (size_t i = 0; i < COUNT_OF(short_forms); i++) {
        const char *value = argument(args, short_forms[i][0]);
        if (value && !floret_scene_set(scene, short_forms[i][1], value, err)) return false;
    }
    if (!argument(args, "--transparent")) return true;
    return floret_scene_set(scene, "film.transparent", "true", err);
}

floret_scene *open_scene(const char *name, const arguments *args, floret_error *err)
{
    file_set files = {0};
    floret_scene *scene = open_scene_into(name, args, &files, err);
    file_set_destroy(&files);
    return scene;
}

floret_scene *open_scene_into(const char *name, const arguments *args, file_set *files,
                              floret_error *err)
{
    floret_scene *scene = load_scene(name, args, false, err);
    if (!scene) return NULL;
    /* An option may replace the formula or the environment, and the scene's file still needs its
     * own. So the files are added both before and after. */
    bool ok = file_set_add_scene(files, scene, err);
    if (ok) ok = apply_options(scene, args, err);
    if (ok) ok = file_set_add_scene(files, scene, err);
    if (ok && floret_scene_left_out(scene)) {
        char message[1024];
        snprintf(message, sizeof message, "left out of %s: %s", name, floret_scene_left_out(scene));
        print_warning(NULL, message);
    }
    if (ok && !floret_scene_check(scene, err)) {
        floret_error cause = *err;
        ok = REFUSE(err, "%.900s: %.1000s", name, cause.message);
    }
    if (!ok) floret_scene_destroy(&scene);
    return scene;
}

bool read_settings(const arguments *args, floret_settings *settings, floret_error *err)
{
    for (const char *const *name = floret_setting_names(); *name; name++) {
        char flag[64];
        snprintf(flag, sizeof flag, "--%s", *name);
        const char *value = argument(args, flag);
        if (value && !floret_settings_set(settings, *name, value, err)) return false;
    }
    return true;
}

bool settings_for_scene(const floret_scene *scene, const arguments *args, floret_settings *settings,
                        floret_error *err)
{
    *settings = *floret_scene_settings(scene);
    settings->region = (floret_rect){0};
    if (argument(args, "--path")) settings->shortcuts = 0;
    /* A precision was chosen for one view at one size. */
    static const char *const other_views[] = {"--size", "--set", "--preset", "--time"};
    for (size_t i = 0; i < COUNT_OF(other_views); i++)
        if (argument(args, other_views[i])) settings->precision = FLORET_PRECISION_AUTO;
    return read_settings(args, settings, err);
}

bool frame_if_needed(floret_renderer *renderer, floret_scene *scene, floret_error *err)
{
    return !floret_scene_needs_framing(scene) || floret_frame_scene(renderer, scene, err);
}

floret_renderer_desc describe_renderer(const arguments *args)
{
    const char *validate = getenv("FLORET_VALIDATE");
    return FLORET_RENDERER_DESC(.device = argument(args, "--device"),
                                .validate = argument(args, "--validate") ||
                                            (validate && strcmp(validate, "1") == 0),
                                .on_warning = print_warning);
}

floret_renderer *open_renderer(const arguments *args, floret_error *err)
{
    floret_renderer_desc desc = describe_renderer(args);
    return open_described_renderer(&desc, args, err);
}

floret_renderer *open_described_renderer(const floret_renderer_desc *desc, const arguments *args,
                                         floret_error *err)
{
    floret_renderer *renderer = floret_renderer_create(desc, err);
    if (renderer && !argument(args, "--quiet")) {
        const floret_device *device = floret_renderer_device(renderer);
        fprintf(stderr, "device: %s (%s)\n", device->name, device->kind);
    }
    return renderer;
}

double scene_number(const floret_scene *scene, const char *key)
{
    double numbers[4] = {0};
    floret_scene_get_numbers(scene, key, numbers, NULL);
    return numbers[0];
}
