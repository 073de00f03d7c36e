#include "live/history.h"

#include "live/configure.h"
#include "live/readback.h"
#include "passes/resources.h"
#include "passes/sampling.h"
#include "scene/assign.h"

_Static_assert(sizeof(struct fl_reprojection_constants) <= GPU_MAX_PUSH_BYTES,
               "they fit in push constants");

/* Only the picture has a history, and only from Floret's own camera in perspective. */
static bool uses_history(const live_frame_ctx *ctx)
{
    return !ctx->asked.no_reprojection && !ctx->asked.rival &&
           !formula_is_as_written(ctx->scene->formula) &&
           ctx->asked.layer == FLORET_LAYER_PICTURE &&
           scene_number(ctx->scene, KEY_PROJECTION) == FL_PERSPECTIVE &&
           scene_number(ctx->scene, KEY_STEREO) == STEREO_OFF;
}

/* Whether the time itself changes the picture. Keyframes do not count, since the values that they
 * move are hashed anyway. */
static bool depends_on_time(const floret_scene *scene)
{
    return scene->formula->uses_time || scene_number(scene, KEY_TURNTABLE) > 0 ||
           double3_length(scene_vector(scene, KEY_FOG_DRIFT)) > 0;
}

static resource history_resource(const char *name, floret_extent size, size_t words_per_pixel)
{
    return (resource){.name = name,
                      .kind = GPU_BUFFER_STORAGE,
                      .bytes =
                          (size_t)size.width * size.height * words_per_pixel * sizeof(uint32_t)};
}

static resource shown_resource(floret_extent size)
{
    return history_resource("history's picture", size, 1);
}

/* The order of the bindings. LAYERS is declared with a placeholder, and add_target binds the layers
 * of its target there. */
enum { UNIFORMS, OLD_HISTORY, HISTORY, SHOWN, LAYERS };

static void declare_pass(const live_frame_ctx *ctx, floret_extent full, pass_list *list)
{
    pass_list_begin(list, ctx->live->info, &ctx->config, ctx->scene);
    pass declared = {
        .name = "reproject",
        .shader = "passes/reproject.comp",
        .domain = PASS_ON_DEMAND,
        .bindings = {
            [UNIFORMS] = reads_uniforms(),
            [OLD_HISTORY] = {"OLD_HISTORY", GPU_READS, history_resource("history 1", full, 2)},
            [HISTORY] = {"HISTORY", GPU_WRITES, history_resource("history 2", full, 2)},
            [SHOWN] = {"SHOWN", GPU_WRITES, shown_resource(full)},
            [LAYERS] = {"LAYERS", GPU_READS, shown_resource(full)}}};
    pass_list_add(list, &declared);
}

void history_note_scene(const live_frame_ctx *ctx)
{
    const floret_scene *scene = ctx->scene;
    live_history *h = &ctx->live->history;
    /* The pipeline is asked for now, so that it is there when the first flight starts. */
    declare_pass(ctx, config_size(&ctx->config), &h->list);
    h->can_run = uses_history(ctx) && live_get_pipelines(ctx->live, &h->list);
    cache_key key = ctx->eye_probe.formula.key;
    /* The keys up to camera.fov place the camera, and reprojection makes up for them. */
    for (int i = KEY_CAMERA_FOV + 1; i < scene_key_count(scene); i++) {
        if (i == KEY_PAUSED || (i == KEY_TIME && !depends_on_time(scene))) continue;
        cache_key_add(&key, scene->values[i].numbers, sizeof(double[4]));
        if (scene_key_at(scene, i)->type == FLORET_TYPE_GRADIENT)
            cache_key_add_string(&key, scene_gradient_text(scene, i));
    }
    uint64_t rest[] = {floret_scene_image_hash(scene), uses_history(ctx)};
    cache_key_add(&key, rest, sizeof rest);
    if (cache_keys_equal(key, h->scene_key)) return;
    h->scene_key = key;
    h->frames = 0;
    h->is_due = h->starts_from_fine = h->is_shown = false;
}

static bool reserve_history(floret_live *live, floret_extent full, floret_error *err)
{
    live_history *h = &live->history;
    floret_extent have = gpu_image_size(h->picture);
    if (have.width >= full.width && have.height >= full.height) return true;
    if (!readback_finish_all(live, err)) return false;
    h->frames = 0;
    h->is_shown = false;
    gpu_image_destroy(&h->picture);
    if (!workspace_reserve(&live->shared, &h->list, NULL, err)) return false;
    gpu_image_desc desc = {.name = "history", .format = GPU_FORMAT_RGBA8_UNORM, .size = full};
    h->picture = gpu_image_create(live->gpu, &desc, err);
    return h->picture != NULL;
}

/* Returns the history's size for a quick frame of this size. Reprojecting costs time for each of
 * the history's pixels, so those are kept in proportion to the rays, and a software driver gets
 * fewer. The size shrinks slowly, so that a few small frames lose no detail. */
static floret_extent history_size(const floret_live *live, floret_extent frame, floret_extent full)
{
    const live_history *h = &live->history;
    double rows = (live->info->is_software ? 2.0 : 3.0) * frame.height;
    if (h->frames > 0) rows = fmax(rows, 0.9 * h->size.height);
    double scale = fmin(rows / full.height, 1);
    return (floret_extent){(uint32_t)ceil(scale * full.width), (uint32_t)ceil(scale * full.height)};
}

bool history_prepare(const live_frame_ctx *ctx, floret_extent full, frame_state *frame,
                     floret_error *err)
{
    floret_live *live = ctx->live;
    live_history *h = &live->history;
    h->is_due = false;
    if (!h->can_run) return true;
    if (!reserve_history(live, config_size(&ctx->config), err)) return false;
    h->is_due = true;
    h->full_size = full;
    /* A frame with no history is not jittered, so the picture stays still while a slider is
     * dragged. */
    if (h->frames == 0 && !h->starts_from_fine) return true;
    frame->uniforms.frame.moving_frame = (int)(h->frames % (1U << 20)) + 1;
    /* The hit threshold suits the history's pixels, which are smaller than this frame's. */
    floret_extent size = history_size(live, config_size(frame_config(frame)), full);
    float slope = ctx->uniforms.marching.hit_slope * (float)full.height / (float)size.height;
    frame->uniforms.marching.hit_slope = fminf(frame->uniforms.marching.hit_slope, slope);
    return true;
}

static void put_in_camera_space(float3 out, const camera *view, double3 v)
{
    out[0] = (float)double3_dot(v, view->right);
    out[1] = (float)-double3_dot(v, view->up);
    out[2] = (float)double3_dot(v, view->forward);
}

/* The eyes are subtracted in doubles, so a deep view reprojects like any other. */
static void put_cameras(const camera *old, const camera *now, double aspect,
                        struct fl_reprojection_constants *push)
{
    put_in_camera_space(push->forward, old, now->forward);
    put_in_camera_space(push->right, old, double3_scale(now->right, aspect * now->tan_half_fov));
    put_in_camera_space(push->down, old, double3_scale(now->up, -now->tan_half_fov));
    put_in_camera_space(push->travel, old, double3_subtract(now->eye, old->eye));
    push->aspect = (float)aspect;
}

static void add_target(const live_frame_ctx *ctx, render_target *target, floret_extent size,
                       float weight)
{
    live_history *h = &ctx->live->history;
    const band_layout *band = &target->frame.band;
    floret_extent frame_size = target_size(target);
    struct fl_reprojection_constants push = {
        .weight = weight,
        .has_history = h->frames > 0,
        .depth_word = (int32_t)(band->layer_offsets[FLORET_LAYER_DEPTH] / sizeof(uint32_t)),
        .frame_pitch = (int32_t)band->pitch,
        .frame_size = {(int32_t)frame_size.width, (int32_t)frame_size.height},
        .size = {(int32_t)size.width, (int32_t)size.height},
        .old_size = {(int32_t)h->size.width, (int32_t)h->size.height},
        .old_plane = {(float)(h->aspect * h->view.tan_half_fov), (float)h->view.tan_half_fov}};
    camera view = camera_of(target->scene);
    double aspect = (double)h->full_size.width / h->full_size.height;
    put_cameras(&h->view, &view, aspect, &push);
    moving_jitter((uint32_t)target->frame.uniforms.frame.moving_frame, push.jitter);

    /* The two buffers of history take turns. */
    gpu_call declared = workspace_call(&ctx->live->shared, &h->list.passes[0]), call = declared;
    if (h->frames % 2 == 1) {
        call.bindings[OLD_HISTORY] = declared.bindings[HISTORY];
        call.bindings[HISTORY] = declared.bindings[OLD_HISTORY];
    }
    call.bindings[LAYERS].buffer = target_layers(target);
    call.push_constants = &push;
    call.push_bytes = sizeof push;
    gpu_dispatch(ctx->slot->commands, &call, divide_up(size.width, FL_PIXEL_GROUP_SIDE),
                 divide_up(size.height, FL_PIXEL_GROUP_SIDE), 1);
    h->frames++;
    h->size = size;
    h->view = view;
    h->aspect = aspect;
}

void history_record(const live_frame_ctx *ctx)
{
    floret_live *live = ctx->live;
    live_history *h = &live->history;
    render_target *quick = &live->targets[QUICK], *fine = &live->targets[FINE];
    h->is_shown = false;
    if (!h->is_due || !h->can_run) return;
    floret_extent size = history_size(live, target_size(quick), h->full_size);
    /* The fine target goes in first, so that a flight starts from the finished picture and not from
     * a blur. */
    if (h->starts_from_fine && fine->has_frame) {
        const float finished_weight = 6;
        h->frames = 0;
        add_target(ctx, fine, size, finished_weight);
    }
    add_target(ctx, quick, size, 1);
    h->is_due = h->starts_from_fine = false;
    h->is_shown = true;
    gpu_copy_to_image(ctx->slot->commands, (gpu_image_copy){.buffer = history_picture(live),
                                                            .pitch = size.width,
                                                            .image = h->picture,
                                                            .size = size});
}

gpu_buffer *history_picture(floret_live *live)
{
    return workspace_buffer(&live->shared, shown_resource(live->history.size));
}

void history_destroy(live_history *history)
{
    gpu_image_destroy(&history->picture);
}
