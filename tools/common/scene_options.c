#include "scene_options.h"

#include "queries.h"

#include <string.h>

static const char *const aa_modes[] = {"auto", "accumulate", "lds", "adaptive", NULL};
static const char *const denoisers[] = {"off", "filter", "oidn", NULL};

const option scene_option_table[] = {
    {.name = "--set",
     .value = "KEY=VALUE",
     .group = GROUP_SCENE,
     .help = "Change one of the scene's keys, as in params.power=6. `floret describe SCENE` "
             "lists them.",
     .repeats = true},
    {.name = "--preset",
     .value = "NAME",
     .group = GROUP_SCENE,
     .help = "Apply one of the named sets of values that the scene has.",
     .repeats = true},
    {.name = "--time",
     .value = "SECONDS",
     .group = GROUP_SCENE,
     .help = "The moment of an animated scene to use. The default is the scene's own, usually 0."},
    {.name = "-I",
     .value = "FOLDER",
     .group = GROUP_SCENE,
     .help = "Let the scene read files from this folder as well as from its own, and look for "
             "GLSL includes there.",
     .repeats = true},
    {0},
};

const option picture_option_table[] = {
    {.name = "--as-written",
     .group = GROUP_SCENE,
     .help = "Show a Shadertoy shader with its own camera and lighting. By default Floret takes "
             "its shape and lights that, where it can."},
    {.name = "--transparent", .group = GROUP_SCENE, .help = "Make the background transparent."},
    {.name = "--samples",
     .value = "N",
     .group = GROUP_QUALITY,
     .help = "Rays for each pixel. More give smoother edges and less noise, and take longer. The "
             "default is the scene's own, or 16."},
    {.name = "--denoise",
     .value = "MODE",
     .group = GROUP_QUALITY,
     .help = "Remove noise with Floret's own filter, or with Open Image Denoise if that is "
             "installed. The default is the scene's own, or off.",
     .choices = denoisers},
    {.name = "--noise",
     .value = "LEVEL",
     .group = GROUP_QUALITY,
     .help = "Stop sampling wherever the noise is below this level, such as 0.02. --samples is "
             "then the upper limit. The default is the scene's own, or 0, which takes every "
             "sample."},
    {.name = "--aa",
     .value = "MODE",
     .group = GROUP_TRACING,
     .help = "How a pixel's samples are taken: one after another (accumulate), side by side in a "
             "workgroup (lds), or in full only where the picture is uneven (adaptive). The "
             "default is the scene's own, or auto.",
     .choices = aa_modes},
    {0},
};

static const char set_form[] = "--set KEY=VALUE, as in params.power=6";

static void read_shorthands(const arguments *args, shorthand given[SHORTHAND_COUNT])
{
    static const shorthand all[SHORTHAND_COUNT] = {
        {.option = "--samples", .key = "samples"},
        {.option = "--aa", .key = "film.aa"},
        {.option = "--denoise", .key = "film.denoise"},
        {.option = "--noise", .key = "film.noise"},
        {.option = "--turntable", .key = "animation.turntable"},
        {.option = "--transparent", .key = "film.transparent", .value = "true"},
    };
    for (size_t i = 0; i < SHORTHAND_COUNT; i++) {
        const char *typed = argument_text(args, all[i].option);
        given[i] = all[i];
        /* An option that takes no value has its own in the table. */
        if (!typed || !all[i].value) given[i].value = typed;
    }
}

bool scene_options_read(const arguments *args, scene_options *options, floret_error *err)
{
    argument_list(args, "--set", &options->assignments);
    argument_list(args, "--preset", &options->presets);
    argument_list(args, "-I", &options->include_paths);
    read_shorthands(args, options->shorthands);
    options->time = argument_text(args, "--time");
    options->has_turntable = argument_is_given(args, "--turntable");
    options->as_written = argument_is_given(args, "--as-written");
    for (size_t i = 0; i < options->assignments.count; i++) {
        assignment unused;
        if (!split_assignment(options->assignments.words[i], set_form, &unused, err)) return false;
    }
    return true;
}

assignment scene_options_assignment(const scene_options *options, size_t index)
{
    assignment result;
    floret_error impossible;
    split_assignment(options->assignments.words[index], set_form, &result, &impossible);
    return result;
}

/* With `of_time`, applies only --set time=T. Without it, applies every other --set. */
static bool apply_assignments(const scene_options *options, bool of_time, floret_scene *scene,
                              floret_error *err)
{
    for (size_t i = 0; i < options->assignments.count; i++) {
        assignment set = scene_options_assignment(options, i);
        bool sets_time = strcmp(set.name, "time") == 0;
        if (sets_time != of_time) continue;
        if (!floret_scene_set(scene, set.name, set.value, err)) return false;
    }
    return true;
}

static bool apply_presets(const scene_options *options, floret_scene *scene, floret_error *err)
{
    double time = scene_number(scene, "time");
    for (size_t i = 0; i < options->presets.count; i++)
        if (!floret_scene_apply_preset(scene, options->presets.words[i], err)) return false;
    if (scene_number(scene, "time") == time) return true;
    /* A preset has set a time of its own, but --set overrules a preset. */
    return apply_assignments(options, true, scene, err);
}

static bool set_if_given(floret_scene *scene, const char *key, const char *value, floret_error *err)
{
    return !value || floret_scene_set(scene, key, value, err);
}

/* Setting the time gives each animated key its value at that time. So the time goes first, however
 * it is given, and the other options then overrule the keyframes. */
bool scene_options_apply(const scene_options *options, floret_scene *scene, floret_error *err)
{
    if (options->as_written && !floret_scene_set_as_written(scene, true, err)) return false;
    if (!set_if_given(scene, "time", options->time, err)) return false;
    if (!apply_assignments(options, true, scene, err)) return false;
    if (!apply_presets(options, scene, err)) return false;
    if (!apply_assignments(options, false, scene, err)) return false;
    for (const shorthand *s = options->shorthands; s < options->shorthands + SHORTHAND_COUNT; s++)
        if (!set_if_given(scene, s->key, s->value, err)) return false;
    return true;
}
