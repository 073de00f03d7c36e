/* From the options that several commands share to a scene, settings and a renderer. */
#include "cli.h"

#include <stdlib.h>

const option scene_options[] = {
    {"--set", "KEY=VALUE", "any scene key, as `floret describe` lists them; repeatable", true},
    {"--preset", "NAME", "a named set of values in the scene; repeatable", true},
    {"--samples", "N", "rays a pixel; the scene's own by default", false},
    {"--aa", "MODE", "anti-aliasing: accumulate, lds, adaptive; the same as film.aa", false},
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
    {"--precision", "P", "auto or single", false},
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

floret_scene *open_scene(const char *name, const arguments *args, floret_error *err)
{
    floret_scene *scene = floret_scene_load(name, err);
    bool ok = scene != NULL;
    for (size_t i = 0; ok && argument_at(args, "--preset", i); i++)
        ok = floret_scene_apply_preset(scene, argument_at(args, "--preset", i), err);
    for (size_t i = 0; ok && argument_at(args, "--set", i); i++)
        ok = apply_assignment(scene, argument_at(args, "--set", i), err);
    const char *samples = argument(args, "--samples"), *aa = argument(args, "--aa");
    ok = ok && (!samples || floret_scene_set(scene, "samples", samples, err)) &&
         (!aa || floret_scene_set(scene, "film.aa", aa, err));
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
    static const char *const precisions[] = {"auto", "single", NULL};
    const char *precision = argument(args, "--precision");
    return !precision || floret_find_name(precision, precisions, "precision", err) >= 0;
}

floret_renderer *open_renderer(const arguments *args, floret_error *err)
{
    const char *validate = getenv("FLORET_VALIDATE");
    floret_renderer *renderer = floret_renderer_create(
        &FLORET_RENDERER_DESC(.device = argument(args, "--device"),
                              .validate = argument(args, "--validate") ||
                                          (validate && strcmp(validate, "1") == 0),
                              .on_warning = print_warning),
        err);
    if (renderer && !argument(args, "--quiet")) {
        const floret_device *device = floret_renderer_device(renderer);
        fprintf(stderr, "device: %s (%s)\n", device->name, device->kind);
    }
    return renderer;
}
