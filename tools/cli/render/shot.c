#include "shot.h"

#include "frame_names.h"
#include "passes.h"
#include "provenance.h"
#include "resume.h"
#include "scales.h"

#include <stdlib.h>

/* A frame up to this size stays in memory, to be encoded while the next one renders. */
enum { MAX_HELD_PIXELS = 1 << 23 };

bool shoot_prepare(shoot *common, floret_error *err)
{
    if (!common->renderer) {
        floret_renderer_desc desc = describe_renderer(common->args);
        desc.on_warning = frame_warnings_add;
        desc.user = &common->warnings;
        common->renderer = open_described_renderer(&desc, common->args, err);
        if (!common->renderer) return false;
    }
    return frame_if_needed(common->renderer, common->scene, err);
}

double time_of_frame(const floret_scene *scene, long frame)
{
    return (double)frame / scene_number(scene, "animation.fps");
}

bool seek_frame(floret_scene *scene, long frame, floret_error *err)
{
    double time = time_of_frame(scene, frame);
    bool ok = floret_scene_set_numbers(scene, "time", &time, 1, err);
    if (ok) ok = floret_scene_check(scene, err);
    if (!ok) name_frame_in_error(frame, time, err);
    return ok;
}

static bool is_resuming(const shot *s)
{
    return argument(s->shoot->args, "--resume") != NULL;
}

/* An ordinary still leaves no manifest, which would only be clutter in the user's folder. */
static bool needs_manifest(const shot *s, const target *t)
{
    return !target_is_png(t) && (s->shoot->is_numbered || is_resuming(s));
}

static bool open_files(shot *s, floret_error *err)
{
    const targets *all = &s->shoot->targets;
    for (const target *t = all->list; t < all->list + all->count; t++) {
        char numbered[PATH_SIZE];
        if (s->frame != STILL && !name_frame(t->name, s->frame, numbered, err)) return false;
        const char *path = s->frame == STILL ? t->name : numbered;
        if (!file_set_check_output(&s->shoot->files, path, err)) return false;
        if (!outputs_add(&s->files, path, err)) return false;
        if (needs_manifest(s, t) && !manifest_check(path, err)) return false;
    }
    snprintf(s->checkpoint, sizeof s->checkpoint, "%s.checkpoint", s->files.paths[0]);
    return true;
}

static bool choose_settings(shot *s, floret_error *err)
{
    shoot *common = s->shoot;
    floret_settings asked = s->settings = common->settings;
    if (common->targets.has_stats && !argument(common->args, "--profile"))
        s->settings.profile = FLORET_PROFILE_FINE;
    if (!floret_renderer_choose(common->renderer, s->scene, &s->settings, err)) return false;
    if (!s->settings.layout.width && (asked.layout.width || asked.order))
        print_warning(NULL, "--layout and --order do nothing on a fragment path, where the "
                            "rasteriser groups the pixels");
    else if (asked.order && asked.order != s->settings.order)
        print_warning(NULL, "an lds group is one-dimensional and has no native order; using rows");
    else if (asked.layout.width && asked.path == FLORET_PATH_AUTO &&
             scene_number(s->scene, "samples") > 1 && scene_number(s->scene, "film.aa") == 0)
        print_warning(NULL, "with several samples, auto groups threads by pixel and --layout does "
                            "nothing; add --aa accumulate");
    return true;
}

/* `scene_text` may be NULL. */
static bool open_writer(shot *s, const char *scene_text, floret_error *err)
{
    provenance made_from = provenance_of(s, &s->shoot->targets.list[0]);
    floret_writer_desc desc = describe_writer(s, 0, made_from.json);
    desc.alpha = scene_number(s->scene, "film.transparent") != 0;
    desc.scene = scene_text;
    s->writer = floret_writer_create(&desc, err);
    return s->writer != NULL;
}

/* Finds out whether the shot is done already, and otherwise starts its picture. */
static bool start_picture(shot *s, floret_error *err)
{
    bool embeds_scene = s->shoot->targets.embeds_scene;
    char *text = floret_scene_frame_text(s->scene, &s->settings, err);
    bool ok = text && floret_scene_text_hash(text, &s->scene_hash, err);
    s->was_done = ok && is_resuming(s) && shot_is_done(s);
    if (ok && !s->was_done) {
        /* A picture on its own carries the whole animation. */
        if (embeds_scene && !s->shoot->is_numbered) {
            free(text);
            text = floret_scene_text(s->scene, &s->settings, err);
        }
        ok = text && open_writer(s, embeds_scene ? text : NULL, err);
    }
    free(text);
    return ok;
}

static bool on_rows(void *user, const floret_image *rows, floret_error *err)
{
    return floret_writer_add_rows(((shot *)user)->writer, rows, err);
}

static bool on_progress(void *user, double done)
{
    const shot *s = user;
    double of_shot = (s->renders_done + done) / s->renders;
    return progress_show(&s->shoot->progress, (s->shoot->shots_done + of_shot) / s->shoot->shots);
}

static floret_result *run_job(shot *s, floret_rect region, floret_job job, floret_error *err)
{
    floret_settings settings = s->settings;
    settings.region = region;
    job.on_progress = on_progress;
    job.user = s;
    floret_result *result = floret_render(s->shoot->renderer, s->scene, &settings, &job, err);
    s->renders_done++;
    return result;
}

/* One render serves the counted passes and the statistics, unless the passes need a wider region.
 */
static bool render_counts(shot *s, floret_error *err)
{
    const targets *all = &s->shoot->targets;
    floret_rect region = s->settings.region, wider = counted_region(&s->settings);
    bool for_passes = all->counted_layers != 0;
    bool is_shared = for_passes && wider.width == region.width && wider.height == region.height;
    bool for_stats = all->has_stats && !is_shared;
    s->renders = 1 + for_passes + for_stats;
    if (for_passes) {
        floret_job job = FLORET_JOB(.layers = all->counted_layers, .count = true);
        s->counted_layers = run_job(s, wider, job, err);
        if (!s->counted_layers) return false;
    }
    if (is_shared) s->counted = s->counted_layers;
    if (!for_stats) return true;
    s->counted = run_job(s, region, FLORET_JOB(.count = true), err);
    return s->counted != NULL;
}

static bool render_picture(shot *s, floret_error *err)
{
    const target *picture = &s->shoot->targets.list[0];
    floret_rect region = s->settings.region;
    floret_job job =
        FLORET_JOB(.layers = s->shoot->targets.plain_layers | FLORET_LAYER_BIT(picture->layer),
                   .checkpoint = s->checkpoint, .resume = is_resuming(s));
    if (!job.resume && floret_checkpoint_exists(s->checkpoint))
        frame_warnings_add(&s->shoot->warnings,
                           "starting again; --resume would have gone on from the checkpoint");
    if (picture->format == FLORET_FORMAT_EXR) {
        job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_ALPHA) | FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) |
                      FLORET_LAYER_BIT(FLORET_LAYER_NORMAL) |
                      FLORET_LAYER_BIT(FLORET_LAYER_POSITION);
    } else if (!s->shoot->is_numbered || (double)region.width * region.height > MAX_HELD_PIXELS) {
        job.on_rows = on_rows;
        job.rows_layer = picture->layer;
    }
    s->plain = run_job(s, region, job, err);
    return s->plain != NULL;
}

/* The picture goes last, so that the other renders warm the GPU up for the one that is timed. */
static bool render(shot *s, floret_error *err)
{
    if (s->shoot->targets.has_slice) {
        floret_extent size = {.width = s->settings.width, .height = s->settings.height};
        s->slice = floret_slice_region(s->shoot->renderer, s->scene, size, s->settings.region, err);
        if (!s->slice) return false;
    }
    if (!measure_scales(s, err)) return false;
    if (!render_counts(s, err)) return false;
    return render_picture(s, err);
}

static bool render_unless_done(shot *s, floret_error *err)
{
    if (!choose_settings(s, err)) return false;
    if (!start_picture(s, err)) return false;
    return s->was_done || render(s, err);
}

static bool render_frame(shot *s, floret_error *err)
{
    if (!seek_frame(s->scene, s->frame, err)) return false;
    frame_warnings *warnings = &s->shoot->warnings;
    warnings->frame = s->frame;
    warnings->time = scene_number(s->scene, "time");
    warnings->is_in_frame = true;
    bool ok = render_unless_done(s, err);
    warnings->is_in_frame = false;
    if (!ok) name_frame_in_error(s->frame, warnings->time, err);
    return ok;
}

bool shot_render(shot *s, shoot *common, long frame, floret_error *err)
{
    memset(s, 0, sizeof *s);
    s->shoot = common;
    s->frame = frame;
    if (!open_files(s, err)) return false;
    if (!shoot_prepare(common, err)) return false;
    s->scene = floret_scene_copy(common->scene, err);
    if (!s->scene) return false;
    bool ok = frame == STILL ? render_unless_done(s, err) : render_frame(s, err);
    common->shots_done++;
    return ok;
}

static bool write_target(shot *s, size_t index, floret_error *err)
{
    const target *t = &s->shoot->targets.list[index];
    FILE *stream = floret_file_stream(s->files.files[index]);
    if (t->kind == TARGET_STATS) return write_json(stream, stats_json(s), err);
    if (t->kind != TARGET_PICTURE) return write_pass(s, index, err);
    if (t->format == FLORET_FORMAT_EXR)
        return floret_result_write_exr(s->plain, stream, s->files.paths[index], err);
    const floret_image *held = floret_result_layer(s->plain, t->layer);
    return !held || on_rows(s, held, err);
}

static bool write_files(shot *s, floret_error *err)
{
    const targets *all = &s->shoot->targets;
    for (size_t i = 0; i < all->count; i++) {
        if (!write_target(s, i, err)) return false;
        if (!needs_manifest(s, &all->list[i])) continue;
        FILE *stream = floret_file_stream(s->files.files[i]);
        if (!manifest_add(s->files.paths[i], stream, provenance_hash(s, &all->list[i]), err))
            return false;
    }
    return outputs_commit(&s->files, err);
}

bool shot_finish(shot *s, floret_error *err)
{
    if (s->was_done) return true;
    bool ok = write_files(s, err);
    if (ok) floret_checkpoint_remove(s->checkpoint);
    if (!ok && s->frame != STILL)
        name_frame_in_error(s->frame, scene_number(s->scene, "time"), err);
    return ok;
}

void shot_destroy(shot *s)
{
    if (s->counted == s->counted_layers) s->counted = NULL;
    floret_result_destroy(&s->plain);
    floret_result_destroy(&s->counted);
    floret_result_destroy(&s->counted_layers);
    floret_image_destroy(&s->slice);
    floret_writer_destroy(&s->writer);
    outputs_destroy(&s->files);
    floret_scene_destroy(&s->scene);
}
