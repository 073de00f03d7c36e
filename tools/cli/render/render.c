/* floret render. */
#include "commands.h"
#include "shot.h"

#include <stdlib.h>

static const option render_options[] = {
    {"-o", "FILE", ".png (SCENE.png by default), .jpg, .exr, .pfm; name%04d.png; .mp4, .webm",
     false},
    {"--bits", "8|16", "of a PNG's channel", false},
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

static bool render_still(shoot *common, floret_error *err)
{
    if (argument(common->args, "--cameras"))
        return REFUSE(err, "--cameras needs a film; add --frames");
    shot *s = malloc(sizeof *s);
    if (!s) return FAIL(err, "out of memory");
    bool ok = shot_render(s, common, -1, err) && shot_finish(s, err);
    progress_end(&common->progress);
    if (ok && !common->progress.quiet) report_shot(s);
    shot_destroy(s);
    free(s);
    return ok;
}

static bool run_render(const arguments *args, floret_error *err)
{
    shoot common = {.args = args,
                    .path = argument(args, "-o"),
                    .shots = 1,
                    .progress = progress_start("rendering", args)};
    common.scene = open_scene(argument_at(args, NULL, 0), args, err);
    if (!common.scene) return false;
    catch_interrupts();
    bool has_range = argument(args, "--frames") || argument(args, "--shard");
    bool is_film = has_range || (argument(args, "--turntable") && !argument(args, "--time"));
    char usual[PATH_SIZE], numbered[PATH_SIZE];
    const char *name = floret_scene_name(common.scene), *slash = strrchr(name, '/');
    snprintf(usual, sizeof usual, "%s%s", slash ? slash + 1 : name,
             has_range ? "%04d.png"
             : is_film ? ".mp4"
                       : ".png");
    if (!is_film &&
        has_ending(argument_at(args, NULL, 0), ".png")) /* keep the picture that was opened */
        snprintf(usual, sizeof usual, "%s-again.png", name);
    if (!common.path) common.path = usual;
    is_film |= names_video(common.path) ||
               (floret_scene_duration(common.scene) > 0 && !argument(args, "--time") &&
                number_name(common.path, 0, numbered));
    bool ok = settings_for_scene(common.scene, args, &common.settings, err) &&
              (is_film ? render_film : render_still)(&common, err);
    progress_end(&common.progress);
    if (!ok && err->status == FLORET_CANCELLED)
        snprintf(err->message, sizeof err->message,
                 "interrupted; the same command with --resume goes on from here");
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
