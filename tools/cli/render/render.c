/* `floret render` makes a picture, numbered frames or a video. */
#include "arguments.h"
#include "commands.h"
#include "device_options.h"
#include "film.h"
#include "frame_names.h"
#include "paths.h"
#include "progress.h"
#include "provenance.h"
#include "render_options.h"
#include "render_session.h"
#include "scene_input.h"
#include "scene_options.h"
#include "still.h"
#include "sys_signals.h"
#include "targets.h"
#include "tracing_options.h"

#include <floret.h>
#include <stdio.h>

static bool has_frame_range(const render_options *options)
{
    return options->has_frames || options->has_shard;
}

static bool asks_for_film(const render_options *options, const floret_scene *scene)
{
    const char *output = options->output;
    if (has_frame_range(options) || (output && names_video(output))) return true;
    if (options->scene.time) return false;
    if (options->scene.has_turntable) return true;
    placeholder_kind kind = output ? placeholder_in(output) : PLACEHOLDER_NONE;
    bool names_frames = kind == PLACEHOLDER_PLAIN || kind == PLACEHOLDER_PADDED;
    return names_frames && floret_scene_duration(scene) > 0;
}

static void make_default_name(const render_session *session, bool is_film, char path[PATH_SIZE])
{
    const char *ending = ".png";
    if (is_film)
        ending = has_frame_range(session->options) ? "%04d.png" : ".mp4";
    else if (has_ending(session->options->scene_name, ".png"))
        ending = "-again.png"; /* The picture that was opened is an input, and must stay. */
    snprintf(path, PATH_SIZE, "%s%s", base_name(floret_scene_name(session->scene)), ending);
}

/* Returns the settings that were saved with the scene, with the command line's laid over them. */
static floret_settings settings_for_scene(const render_options *options, const floret_scene *scene,
                                          bool is_film)
{
    floret_settings settings = *floret_scene_settings(scene);
    settings.region = (floret_rect){0};
    /* Each path has its own default shortcuts. */
    if (options->tracing.has_path) settings.shortcuts = 0;
    if (options->tracing.has_path || options->tracing.has_shortcuts) settings.relaxation = 0;
    /* A saved precision was chosen for one view at one size. */
    const scene_options *changes = &options->scene;
    bool changes_scene =
        changes->assignments.count > 0 || changes->presets.count > 0 || changes->time;
    if (is_film || changes_scene || options->tracing.has_size)
        settings.precision = FLORET_PRECISION_AUTO;
    tracing_options_apply(&options->tracing, &settings);
    return settings;
}

static bool load_user_shaders(render_session *session, floret_error *err)
{
    const render_options *options = session->options;
    if (!user_shaders_apply(&session->shaders, FLORET_SHADER_SCHEDULE, options->tracing.schedule,
                            &session->settings, &session->files, err))
        return false;
    return user_shaders_apply(&session->shaders, FLORET_SHADER_MARCH, options->march,
                              &session->settings, &session->files, err);
}

static bool render_scene(render_session *session, char default_name[PATH_SIZE], floret_error *err)
{
    const render_options *options = session->options;
    session->scene = open_scene(options->scene_name, &options->scene, &session->files, err);
    if (!session->scene) return false;
    if (has_ending(options->scene_name, ".png"))
        warn_if_images_changed(options->scene_name, session->scene);

    sys_catch_interrupts();
    bool is_film = asks_for_film(options, session->scene);
    make_default_name(session, is_film, default_name);
    session->path = options->output ? options->output : default_name;
    session->settings = settings_for_scene(options, session->scene, is_film);
    if (!load_user_shaders(session, err)) return false;
    if (!targets_create(&session->targets, session->path, session->scene, options, err))
        return false;
    if (!dump_open(&session->dump, options->dump, &session->files, err)) return false;
    return is_film ? render_film(session, err) : render_still(session, err);
}

static bool run_render(const arguments *args, floret_error *err)
{
    render_options options;
    if (!render_options_read(args, &options, err)) return false;
    render_session session = {.options = &options,
                              .frame_count = 1,
                              .progress = progress_start("rendering", options.device.quiet)};
    char default_name[PATH_SIZE];
    bool ok = render_scene(&session, default_name, err);
    progress_end(&session.progress);
    if (!options.device.quiet) dump_report(&session.dump);
    if (!ok && err->status == FLORET_CANCELLED)
        snprintf(err->message, sizeof err->message,
                 "interrupted; the same command with --resume goes on from here");
    render_session_destroy(&session);
    return ok;
}

static const example examples[] = {
    {.purpose = "Render the Mandelbulb as mandelbulb.png.", .line = "floret render mandelbulb"},
    {.purpose = "Change its power, and render a 4K picture.",
     .line = "floret render mandelbulb --set params.power=6 --size 3840x2160 -o six.png"},
    {.purpose = "Let light bounce between surfaces, and remove the noise.",
     .line = "floret render menger --set light.mode=path --samples 32 --denoise filter"},
    {.purpose = "Make a video that goes round the sponge in 8 seconds.",
     .line = "floret render menger --turntable 8 -o menger.mp4"},
    {0},
};

const command render_command = {
    .name = "render",
    .operands = "SCENE [options]",
    .summary = "Render a picture, numbered frames or a video",
    .description = "SCENE is a built-in name, as `floret list` shows them, or a file. Without a "
                   "GPU, start with --size 480x270 --samples 2.",
    .min_operands = 1,
    .max_operands = 1,
    .tables = {render_option_table, scene_option_table, picture_option_table, tracing_option_table,
               shader_option_table, device_option_table},
    .examples = examples,
    .run = run_render,
};
