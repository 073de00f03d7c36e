#include "shot.h"

#include <stdlib.h>
#include <unistd.h>

/* A frame up to this size stays in memory, to be encoded while the next one renders. */
enum { MAX_HELD_PIXELS = 1 << 23 };

floret_scene *scene_at_frame(const floret_scene *scene, long frame, floret_error *err)
{
    floret_scene *copy = floret_scene_copy(scene, err);
    double time = (double)frame / scene_number(scene, "animation.fps");
    if (copy && frame >= 0 && !floret_scene_set_numbers(copy, "time", &time, 1, err))
        floret_scene_destroy(&copy);
    return copy;
}

static bool choose_format(shot *s, floret_error *err)
{
    static const char *const depths[] = {"8", "16", NULL};
    const char *bits = argument(s->shoot->args, "--bits");
    int is_deep = bits ? floret_find_name(bits, depths, "number of bits", err) : 0;
    if (is_deep < 0 || !floret_format_of(s->shoot->path, &s->format, err)) return false;
    if (bits && s->format != FLORET_FORMAT_PNG && (is_deep || s->format != FLORET_FORMAT_JPEG))
        return REFUSE(err, "--bits %s needs a .png", bits);
    if (scene_number(s->shoot->scene, "film.transparent") != 0 && s->format == FLORET_FORMAT_JPEG)
        return REFUSE(err, "a JPEG cannot be transparent; use .png or .exr");
    s->layer = is_deep ? FLORET_LAYER_DEVELOPED : FLORET_LAYER_PICTURE;
    if (s->format == FLORET_FORMAT_PFM || s->format == FLORET_FORMAT_EXR)
        s->layer = FLORET_LAYER_LINEAR;
    return true;
}

static bool open_files(shot *s, floret_error *err)
{
    const arguments *args = s->shoot->args;
    s->picture_stream = outputs_add(&s->files, s->shoot->path, err);
    if (!s->picture_stream || !passes_open(&s->passes, args, &s->files, err)) return false;
    snprintf(s->checkpoint, sizeof s->checkpoint, "%s.checkpoint", s->files.paths[0]);
    const char *stats = argument(args, "--stats"), *slice = argument(args, "--slice");
    if (slice && !has_ending(slice, ".png")) return REFUSE(err, "--slice needs a .png");
    if (slice) s->slice_stream = outputs_add(&s->files, slice, err);
    if (slice && !s->slice_stream) return false;
    if (stats) s->stats_stream = outputs_add(&s->files, stats, err);
    return !stats || s->stats_stream;
}

static bool choose_settings(shot *s, long frame, floret_error *err)
{
    shoot *common = s->shoot;
    if (!common->renderer) common->renderer = open_renderer(common->args, err);
    if (!common->renderer || !frame_if_needed(common->renderer, common->scene, err)) return false;
    s->scene = scene_at_frame(common->scene, frame, err);
    floret_settings asked = s->settings = common->settings;
    if (s->stats_stream && !argument(common->args, "--profile"))
        s->settings.profile = FLORET_PROFILE_FINE;
    if (!s->scene || !floret_renderer_choose(common->renderer, s->scene, &s->settings, err))
        return false;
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

static bool png_is_whole(const char *path)
{
    char ending[4] = "";
    FILE *stream = fopen(path, "rb");
    bool ok = stream && fseek(stream, -8, SEEK_END) == 0 && fread(ending, 4, 1, stream) == 1;
    if (stream) fclose(stream);
    return ok && memcmp(ending, "IEND", 4) == 0;
}

/* A PNG says what it shows. Any other frame is taken on trust, and any other still is made again.
 */
static bool is_done(const shot *s, const char *scene_text)
{
    for (size_t i = 0; i < s->files.count; i++)
        if (access(s->files.paths[i], F_OK) != 0) return false;
    if (!scene_text) return s->files.is_numbered;
    char *found = floret_picture_scene_text(s->files.paths[0], NULL);
    bool is_same = found && strcmp(found, scene_text) == 0 && png_is_whole(s->files.paths[0]);
    free(found);
    if (!is_same && s->files.is_numbered)
        print_warning(
            NULL, "a frame that is there is damaged or shows another scene; rendering it again");
    return is_same;
}

static bool open_writer(shot *s, floret_error *err)
{
    const arguments *args = s->shoot->args;
    bool has_scene = s->format == FLORET_FORMAT_PNG && !argument(args, "--no-scene");
    char *text = has_scene ? floret_scene_text(s->scene, &s->settings, err) : NULL;
    if (has_scene && !text) return false;
    s->was_done = argument(args, "--resume") && is_done(s, text);
    s->writer = floret_writer_create(
        &FLORET_WRITER_DESC(.stream = s->picture_stream, .name = s->files.paths[0],
                            .format = s->format, .region = s->settings.region,
                            .alpha = scene_number(s->scene, "film.transparent") != 0,
                            .sixteen_bits = s->layer == FLORET_LAYER_DEVELOPED, .scene = text),
        err);
    free(text);
    return s->writer != NULL;
}

static bool on_rows(void *user, const floret_image *rows, floret_error *err)
{
    return floret_writer_add_rows(((shot *)user)->writer, rows, err);
}

static bool on_progress(void *user, double done)
{
    const shot *s = user;
    if (s->stats_stream || s->passes.counted_layers) done = (done + (s->counted != NULL)) / 2;
    return progress_show(&s->shoot->progress, (s->shoot->shots_done + done) / s->shoot->shots);
}

/* Counting goes first, so that it warms the GPU up for the render that is timed. */
static bool render(shot *s, floret_error *err)
{
    floret_renderer *renderer = s->shoot->renderer;
    floret_extent size = {s->settings.region.width, s->settings.region.height};
    if (s->slice_stream) s->slice = floret_slice(renderer, s->scene, size, err);
    if (s->slice_stream && !s->slice) return false;
    floret_job job = FLORET_JOB(.layers = s->passes.counted_layers, .count = true,
                                .on_progress = on_progress, .user = s);
    if (s->stats_stream || s->passes.counted_layers) {
        s->counted = floret_render(renderer, s->scene, &s->settings, &job, err);
        if (!s->counted) return false;
    }
    job.count = false;
    job.layers = s->passes.plain_layers | FLORET_LAYER_BIT(s->layer);
    job.checkpoint = s->checkpoint;
    job.resume = argument(s->shoot->args, "--resume") != NULL;
    if (!job.resume && access(s->checkpoint, F_OK) == 0)
        print_warning(NULL, "starting again; --resume would have gone on from the checkpoint");
    if (s->format == FLORET_FORMAT_EXR) {
        job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_ALPHA) | FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) |
                      FLORET_LAYER_BIT(FLORET_LAYER_NORMAL) |
                      FLORET_LAYER_BIT(FLORET_LAYER_POSITION);
    } else if (!s->files.is_numbered || (double)size.width * size.height > MAX_HELD_PIXELS) {
        job.on_rows = on_rows;
        job.rows_layer = s->layer;
    }
    s->plain = floret_render(renderer, s->scene, &s->settings, &job, err);
    return s->plain != NULL;
}

bool shot_render(shot *s, shoot *common, long frame, floret_error *err)
{
    memset(s, 0, sizeof *s);
    s->shoot = common;
    s->files.is_numbered = common->is_numbered;
    s->files.frame = frame;
    bool ok = choose_format(s, err) && open_files(s, err) && choose_settings(s, frame, err) &&
              open_writer(s, err) && (s->was_done || render(s, err));
    common->shots_done++;
    return ok;
}

bool shot_finish(shot *s, floret_error *err)
{
    if (s->was_done) return true;
    const floret_image *held = floret_result_layer(s->plain, s->layer);
    bool ok = s->format == FLORET_FORMAT_EXR
                  ? floret_result_write_exr(s->plain, s->picture_stream, s->files.paths[0], err)
                  : !held || on_rows(s, held, err);
    ok = ok && passes_write(&s->passes, s->plain, s->counted, err) &&
         (!s->slice ||
          floret_image_write(s->slice, s->slice_stream, "the slice", FLORET_FORMAT_PNG, err)) &&
         (!s->stats_stream || write_json(s->stats_stream, stats_json(s), err)) &&
         outputs_commit(&s->files, err);
    if (ok) remove(s->checkpoint);
    return ok;
}

void shot_destroy(shot *s)
{
    floret_result_destroy(&s->plain);
    floret_result_destroy(&s->counted);
    floret_image_destroy(&s->slice);
    floret_writer_destroy(&s->writer);
    outputs_destroy(&s->files);
    floret_scene_destroy(&s->scene);
}
