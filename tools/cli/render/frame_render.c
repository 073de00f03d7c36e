#include "frame_render.h"

#include "aovs.h"
#include "console.h"
#include "frame_time.h"
#include "frame_warnings.h"
#include "progress.h"
#include "provenance.h"
#include "queries.h"
#include "resume.h"
#include "scales.h"
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A frame up to this size stays in memory, to be encoded while the next one renders. */
enum { MAX_BUFFERED_PIXELS = 1 << 23 };

/* Warns of options that have no effect on the path that was chosen. */
static void warn_of_unused_settings(const frame_output *out)
{
    const render_session *session = out->session;
    const floret_settings *asked = &session->settings;

    bool asks_for_order = asked->order != FLORET_ORDER_DEFAULT;
    if (!out->settings.layout.width && (asked->layout.width || asks_for_order))
        print_warning(NULL, "--layout and --order do nothing on a fragment path, where the "
                            "rasteriser groups the pixels");
    else if (asks_for_order && asked->schedule)
        print_warning(NULL,
                      "--order does nothing on a schedule of your own, which gives the pixels "
                      "to its threads itself");
    else if (asks_for_order && asked->order != out->settings.order)
        print_warning(NULL, "the lds and persistent paths number their pixels themselves, and have "
                            "no native order; using rows");
    bool has_cones =
        out->settings.path != FLORET_PATH_SINGLE && out->settings.path != FLORET_PATH_FRAGMENT;
    bool has_blocks =
        has_cones || asked->schedule || (out->settings.shortcuts & FLORET_SHORTCUT_SHARED_SHADOWS);
    if (session->options->tracing.has_block && !has_blocks)
        print_warning(NULL, "--block does nothing on a path without cones or shared shadows");
}

static bool choose_settings(frame_output *out, floret_error *err)
{
    const render_session *session = out->session;
    out->settings = session->settings;
    if (session->targets.has_stats && !session->options->tracing.has_profile)
        out->settings.profile = FLORET_PROFILE_FINE;
    if (!floret_renderer_choose(session->renderer, out->scene, &out->settings, err)) return false;
    warn_of_unused_settings(out);
    return true;
}

/* The lds kind of anti-aliasing shapes its own workgroups. Only the result tells whether it ran. */
static void warn_if_layout_was_unused(const frame_output *out)
{
    if (!out->session->settings.layout.width || strcmp(out->beauty->aa, "lds") != 0) return;
    char message[200];
    snprintf(message, sizeof message,
             "with several samples, %.20s groups threads by pixel and --layout does nothing; "
             "add --aa accumulate",
             scene_value(out->scene, "film.aa").text);
    print_warning(NULL, message);
}

/* Starts the picture's encoder. `scene_text` is the scene to embed, or NULL. */
static bool open_writer(frame_output *out, const char *scene_text, floret_error *err)
{
    provenance made_from = provenance_of(out, &out->session->targets.list[0]);
    floret_writer_desc desc = describe_writer(out, 0, made_from.json);
    desc.alpha = scene_flag(out->scene, "film.transparent");
    desc.scene = scene_text;
    out->writer = floret_writer_create(&desc, err);
    return out->writer != NULL;
}

/* Finds out whether the frame is done already, and otherwise starts its picture. */
static bool start_picture(frame_output *out, floret_error *err)
{
    bool embeds_scene = out->session->targets.embeds_scene;
    char *text = floret_scene_frame_text(out->scene, &out->settings, err);
    bool ok = text && floret_scene_text_hash(text, &out->scene_hash, err);
    out->was_done = ok && out->session->options->resume && frame_is_done(out);
    if (ok && !out->was_done) {
        /* A numbered frame embeds only the keyframes near it, but a single picture embeds them
         * all. */
        if (embeds_scene && !out->session->is_numbered) {
            free(text);
            text = floret_scene_text(out->scene, &out->settings, err);
        }
        ok = text && open_writer(out, embeds_scene ? text : NULL, err);
    }
    free(text);
    return ok;
}

static bool on_rows(void *user, const floret_image *rows, floret_error *err)
{
    return floret_writer_add_rows(((frame_output *)user)->writer, rows, err);
}

static bool on_progress(void *user, double done)
{
    const frame_output *out = user;
    double of_frame = (out->renders_done + done) / out->renders;
    return progress_show(&out->session->progress,
                         (out->session->frames_done + of_frame) / out->session->frame_count);
}

static bool on_shader(void *user, const char *name, const void *bytes, size_t length,
                      floret_error *err)
{
    return dump_write(&((frame_output *)user)->session->dump, "", name, bytes, length, err);
}

static floret_result *run_job(frame_output *out, floret_rect region, floret_job job,
                              floret_error *err)
{
    floret_settings settings = out->settings;
    settings.region = region;
    job.on_progress = on_progress;
    job.user = out;
    floret_result *result = floret_render(out->session->renderer, out->scene, &settings, &job, err);
    out->renders_done++;
    return result;
}

/* One render serves the counted AOVs and the statistics, unless the AOVs need a wider
 * region. */
static bool render_counts(frame_output *out, floret_error *err)
{
    const targets *all = &out->session->targets;
    floret_rect region = out->settings.region, wider = counted_region(&out->settings);
    bool for_aovs = all->counted_layers != 0;
    bool is_shared = for_aovs && wider.width == region.width && wider.height == region.height;
    bool for_stats = all->has_stats && !is_shared;
    out->renders = 1 + for_aovs + for_stats;
    if (for_aovs) {
        floret_job job = FLORET_JOB(.layers = all->counted_layers, .count = true);
        out->counted_layers = run_job(out, wider, job, err);
        if (!out->counted_layers) return false;
    }
    if (is_shared) out->counted = out->counted_layers;
    if (!for_stats) return true;
    out->counted = run_job(out, region, FLORET_JOB(.count = true), err);
    return out->counted != NULL;
}

/* Returns the layers that an EXR file holds besides the light. A checkpoint of release 0.1 has no
 * guides for a denoiser, and making them would mean tracing its rows again. */
static uint32_t exr_layers(const frame_output *out)
{
    const uint32_t geometry =
        FLORET_LAYER_BIT(FLORET_LAYER_ALPHA) | FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) |
        FLORET_LAYER_BIT(FLORET_LAYER_NORMAL) | FLORET_LAYER_BIT(FLORET_LAYER_POSITION);
    const uint32_t guides =
        FLORET_LAYER_BIT(FLORET_LAYER_ALBEDO) | FLORET_LAYER_BIT(FLORET_LAYER_MEAN_NORMAL);
    uint32_t stored =
        out->session->options->resume ? floret_checkpoint_layers(out->checkpoint.text) : 0;
    bool is_from_0_1 = stored != 0 && (stored & guides) == 0;
    const uint32_t mattes =
        FLORET_LAYER_BIT(FLORET_LAYER_EMISSION) | FLORET_LAYER_BIT(FLORET_LAYER_OBJECT);
    return is_from_0_1 ? geometry : geometry | guides | mattes;
}

static void warn_if_exr_lacks_guides(const frame_output *out)
{
    if (out->session->targets.list[0].format != FLORET_FORMAT_EXR) return;
    if (floret_result_layer(out->beauty, FLORET_LAYER_ALBEDO)) return;
    frame_warnings_add(&out->session->warnings,
                       "the checkpoint is from Floret 0.1, so this EXR file has no albedo and "
                       "mean_normal layers, nor emission and object; to get them, render it again "
                       "without --resume");
}

static bool render_picture(frame_output *out, floret_error *err)
{
    const target *picture = &out->session->targets.list[0];
    floret_rect region = out->settings.region;
    floret_job job =
        FLORET_JOB(.layers = out->session->targets.beauty_layers | FLORET_LAYER_BIT(picture->layer),
                   .checkpoint = out->checkpoint.text, .resume = out->session->options->resume);
    if (!job.resume && floret_checkpoint_exists(out->checkpoint.text))
        frame_warnings_add(&out->session->warnings,
                           "starting again; --resume would have gone on from the checkpoint");
    if (picture->format == FLORET_FORMAT_EXR) {
        job.layers |= exr_layers(out);
    } else if (!out->session->is_numbered ||
               (double)region.width * region.height > MAX_BUFFERED_PIXELS) {
        job.on_rows = on_rows;
        job.rows_layer = picture->layer;
    }
    /* A graphics debugger captures, and --dump writes, only a film's first frame. */
    job.capture = !out->session->has_rendered;
    if (job.capture && out->session->dump.path) job.on_shader = on_shader;
    out->session->has_rendered = true;
    out->beauty = run_job(out, region, job, err);
    return out->beauty != NULL;
}

/* The picture goes last, so that the other renders warm the GPU up for the one that is timed. */
static bool render(frame_output *out, floret_error *err)
{
    if (!floret_renderer_prepare_denoiser(out->session->renderer, out->scene, &out->settings, err))
        return false;
    if (out->session->targets.has_slice) {
        floret_extent size = {.width = out->settings.width, .height = out->settings.height};
        out->slice = floret_slice_region(out->session->renderer, out->scene, size,
                                         out->settings.region, err);
        if (!out->slice) return false;
    }
    if (!measure_scales(out, err)) return false;
    if (!render_counts(out, err)) return false;
    if (!render_picture(out, err)) return false;
    warn_if_layout_was_unused(out);
    warn_if_exr_lacks_guides(out);
    return true;
}

static bool render_unless_done(frame_output *out, floret_error *err)
{
    if (!choose_settings(out, err)) return false;
    if (!start_picture(out, err)) return false;
    return out->was_done || render(out, err);
}

static bool render_film_frame(frame_output *out, floret_error *err)
{
    if (!seek_frame(out->scene, out->frame, err)) return false;
    frame_warnings *warnings = &out->session->warnings;
    warnings->frame = out->frame;
    warnings->time = scene_number(out->scene, "time");
    warnings->is_in_frame = true;
    bool ok = render_unless_done(out, err);
    warnings->is_in_frame = false;
    if (!ok) name_frame_in_error(out->frame, warnings->time, err);
    return ok;
}

bool frame_render(frame_output *out, render_session *session, long frame, floret_error *err)
{
    if (!frame_output_open(out, session, frame, err)) return false;
    if (!render_session_prepare(session, err)) return false;
    out->scene = floret_scene_copy(session->scene, err);
    if (!out->scene) return false;
    bool ok = frame == STILL ? render_unless_done(out, err) : render_film_frame(out, err);
    session->frames_done++;
    return ok;
}
