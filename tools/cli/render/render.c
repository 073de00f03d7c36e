/* floret render. */
#include "commands.h"
#include "film.h"
#include "frame_names.h"
#include "provenance.h"

#include <stdlib.h>

static const option render_options[] = {
    {"-o", "FILE", ".png (SCENE.png by default), .jpg, .exr, .pfm; name%04d.png; .mp4, .webm",
     false},
    {"--bits", "8|16", "of a channel in every PNG", false},
    {"--no-scene", NULL, "leave the scene and the formula out of a PNG", false},
    {"--pass", "NAME=FILE",
     "depth, normal, position, alpha, steps, lanes, waste, samples; repeatable", true},
    {"--heatmap", "FILE", "steps per pixel, coloured, with a legend", false},
    {"--count", "WHICH", "steps to show: march (default), cone, primary, lighting, all", false},
    {"--heatmap-max", "N", "the top of the scale, so that two heatmaps compare", false},
    {"--slice", "FILE", "the field in a plane through the target, with its gradient's length",
     false},
    {"--stats", "FILE", "times and counts, as JSON", false},
    {"--frames", "A-B", "an inclusive range of a film's frames", false},
    {"--shard", "I/N", "only the frames whose number mod N is I", false},
    {"--turntable", "SECONDS", "a film that goes once round the target", false},
    {"--cameras", "FILE", "each frame's camera, as JSON", false},
    {"--resume", NULL, "go on from what an interrupted run left", false},
    {0},
};

/* A still has no number to put in a name. */
static bool check_still_name(const shoot *common, const char *name, floret_error *err)
{
    placeholder_kind kind = placeholder_in(name);
    if (kind == PLACEHOLDER_PLAIN)
        print_warning_line("%s is taken as it is written, because a still has no frame number",
                           name);
    if (kind != PLACEHOLDER_PADDED) return true;
    if (argument(common->args, "--time") || floret_scene_duration(common->scene) > 0)
        return REFUSE(
            err, "%s is a name for frames, but this is a still; a film takes --frames A-B", name);
    return REFUSE(err,
                  "%s is a name for frames, but %s has no keyframes; add --turntable SECONDS or "
                  "--frames A-B",
                  name, floret_scene_name(common->scene));
}

static bool claim_still(shoot *common, floret_error *err)
{
    const targets *all = &common->targets;
    for (const target *t = all->list; t < all->list + all->count; t++) {
        bool is_default_name = t->kind == TARGET_PICTURE && !argument(common->args, "-o");
        if (!is_default_name && !check_still_name(common, t->name, err)) return false;
        if (!file_set_add_output(&common->files, t->name, err)) return false;
        if (!locks_add(&common->locks, t->name, t->name, EXCLUSIVE_CLAIM, err)) return false;
    }
    return true;
}

static bool render_still(shoot *common, floret_error *err)
{
    if (argument(common->args, "--cameras"))
        return REFUSE(err, "--cameras needs a film; add --frames");
    if (!claim_still(common, err)) return false;
    shot *s = malloc(sizeof *s);
    if (!s) return FAIL(err, "out of memory");
    bool ok = shot_render(s, common, STILL, err) && shot_finish(s, err);
    progress_end(&common->progress);
    if (ok && !common->progress.quiet) report_shot(s);
    shot_destroy(s);
    free(s);
    return ok;
}

static bool has_frame_range(const arguments *args)
{
    return argument(args, "--frames") || argument(args, "--shard");
}

static bool asks_for_film(const shoot *common)
{
    const char *output = argument(common->args, "-o");
    if (has_frame_range(common->args) || (output && names_video(output))) return true;
    if (argument(common->args, "--time")) return false;
    if (argument(common->args, "--turntable")) return true;
    bool names_frames = output && placeholder_in(output) >= PLACEHOLDER_PLAIN;
    return names_frames && floret_scene_duration(common->scene) > 0;
}

static void make_default_name(const shoot *common, bool is_film, char path[PATH_SIZE])
{
    const char *name = floret_scene_name(common->scene), *slash = strrchr(name, '/');
    const char *ending = ".png";
    if (is_film)
        ending = has_frame_range(common->args) ? "%04d.png" : ".mp4";
    else if (has_ending(argument_at(common->args, NULL, 0), ".png"))
        ending = "-again.png"; /* the picture that was opened is an input */
    snprintf(path, PATH_SIZE, "%s%s", slash ? slash + 1 : name, ending);
}

static bool render_scene(shoot *common, char default_name[PATH_SIZE], floret_error *err)
{
    const arguments *args = common->args;
    catch_interrupts();
    bool is_film = asks_for_film(common);
    make_default_name(common, is_film, default_name);
    common->path = argument(args, "-o") ? argument(args, "-o") : default_name;
    if (!settings_for_scene(common->scene, args, &common->settings, err)) return false;
    if (!targets_read(&common->targets, common->path, common->scene, args, err)) return false;
    return is_film ? render_film(common, err) : render_still(common, err);
}

static bool run_render(const arguments *args, floret_error *err)
{
    shoot common = {.args = args, .shots = 1, .progress = progress_start("rendering", args)};
    char default_name[PATH_SIZE];
    const char *name = argument_at(args, NULL, 0);
    common.scene = open_scene_into(name, args, &common.files, err);
    if (common.scene && has_ending(name, ".png")) warn_if_images_changed(name, common.scene);
    bool ok = common.scene && render_scene(&common, default_name, err);
    progress_end(&common.progress);
    if (!ok && err->status == FLORET_CANCELLED)
        snprintf(err->message, sizeof err->message,
                 "interrupted; the same command with --resume goes on from here");
    locks_release(&common.locks);
    manifests_destroy(&common.manifests);
    file_set_destroy(&common.files);
    floret_renderer_destroy(&common.renderer);
    floret_scene_destroy(&common.scene);
    return ok;
}

const command render_command = {
    .name = "render",
    .operands = "SCENE [options]",
    .summary = "Render a picture, frames or a video, 1920x1080 by default",
    .least_operands = 1,
    .most_operands = 1,
    .tables = {render_options, scene_options, tracing_options, device_options},
    .run = run_render,
};
