/* What a live frame traces. */
#include "live/live.h"
#include "render/meter.h"
#include "render/probe.h"

static const double exposure_follows_ms = 250, exposure_settles_ms = 1000, count_every_ms = 500;

double live_budget_ms(const floret_live *live, double frame_rate)
{
    /* Where showing a picture takes most of a frame, the rate is lost, and tracing gets a share. */
    double showing = isnan(live->status.present_ms) ? 0 : live->status.present_ms;
    return fmax(0.75e3 / frame_rate - showing, fmin(showing, 20));
}

static bool wait_for_slots(floret_live *live, floret_error *err)
{
    return live_read_report(live, &live->slots[0], 0, err) &&
           live_read_report(live, &live->slots[1], 0, err);
}

/* Buffers grow only for a larger window or more layers, so this seldom waits. */
static bool make_room(floret_live *live, gpu_buffer *layers, band needed, environment *sky,
                      floret_error *err)
{
    size_t layer_bytes = band_bytes(&needed, FL_BINDING_LAYERS);
    needed.layer_words = 0;
    if (workspace_holds(&live->workspace, &needed) && layers->bytes >= layer_bytes &&
        (!sky || sky == live->workspace.uploaded))
        return true;
    return wait_for_slots(live, err) &&
           workspace_reserve(live->gpu, &live->workspace, &needed, err) &&
           gpu_buffer_reserve(live->gpu, layers, layer_bytes, GPU_MEMORY_DEVICE, err) &&
           workspace_upload(&live->workspace, &live->slots[0].work, sky, err);
}

static void aim(const floret_live *live, const live_turn *turn, floret_extent size,
                band_needs needs, tracer *t)
{
    t->plan.settings.width = size.width;
    t->plan.settings.height = size.height;
    t->plan.settings.region = (floret_rect){0, 0, size.width, size.height};
    needs.layers = FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) | FLORET_LAYER_BIT(turn->frame.layer);
    needs.whole_region = true;
    t->develops_each_sample = true;
    tracer_aim(t, live->gpu, turn->frame.scene, needs);
}

/* Makes a canvas large enough for the tracer's frame, which it then counts as showing. */
static bool claim_canvas(floret_live *live, const live_turn *turn, const tracer *t, int side,
                         floret_error *err)
{
    canvas *c = &live->canvases[side];
    const floret_scene *scene = turn->frame.scene;
    c->size = (floret_extent){0}; /* its pixels may be lost */
    if (!make_room(live, &c->layers, t->band, scene->environment, err)) return false;
    c->size = (floret_extent){t->plan.settings.width, t->plan.settings.height};
    c->band = t->band;
    c->view = camera_of(scene);
    c->projection = (int)scene_number(scene, KEY_PROJECTION);
    return true;
}

/* Whether the pipeline is about to run for the first time. */
static bool is_first_run(floret_live *live, VkPipeline pipeline)
{
    for (size_t i = 0; i < COUNT_OF(live->warm_pipelines); i++)
        if (live->warm_pipelines[i] == pipeline) return false;
    live->warm_pipelines[live->warm_count++ % COUNT_OF(live->warm_pipelines)] = pipeline;
    return true;
}

static workspace with_layers(const floret_live *live, gpu_buffer layers)
{
    workspace space = live->workspace;
    space.buffers[FL_BINDING_LAYERS] = layers;
    return space;
}

/* Begins the slot's batch on the buffers in `space`. */
static bool begin(floret_live *live, const live_turn *turn, const tracer *t, int side, chore what,
                  const workspace *space, floret_error *err)
{
    live_slot *slot = turn->slot;
    slot->chore = what;
    slot->side = side;
    slot->rival = turn->frame.rival && side == FINE;
    slot->is_counted = t->band.needs.counts;
    slot->frame_rays = 0;
    slot->timing = (rate_report){.generation = live->rates[slot->rival].generation,
                                 .may_have_compiled =
                                     is_first_run(live, t->program.passes[PASS_TRACE].handle)};
    floret_extent largest = {MAX(t->band.max_tile.width, MAX_PROXY_SIDE),
                             MAX(t->band.max_tile.height, MAX_PROXY_SIDE)};
    return gpu_batch_begin(&slot->work, space->buffers, err) &&
           (!t->plan.draws || gpu_batch_reserve_canvas(&slot->work, largest, err));
}

static bool submit(live_slot *slot, const workspace *space, floret_error *err)
{
    record_tally_copy(&slot->work, space, &slot->report);
    return gpu_batch_submit(&slot->work, err);
}

static void record_clearance(const whole_frame *frame, live_slot *slot, const workspace *space)
{
    const gpu_buffer *points = &space->buffers[FL_BINDING_POINTS];
    struct fl_probe_constants push = probe_constants(0, 1);
    gpu_batch_clear(&slot->work, points, 0, sizeof(float4));
    gpu_batch_run(&slot->work, &frame->tracer.program.passes[PASS_PROBE], &push, sizeof push,
                  (VkExtent3D){1, 1, 1});
    gpu_batch_copy(&slot->work, points, &slot->report,
                   (VkBufferCopy){0, offsetof(live_report, eye), sizeof(float4)});
    slot->has_clearance = true;
    slot->eye = frame->eye;
}

/* Traces as much of the meter's proxy as a frame allows, and takes a reading when it is whole. The
 * exposure glides to its readings, and lands on the one that was taken at rest. */
static bool record_metering(floret_live *live, const live_turn *turn, tracer *proxy,
                            floret_error *err)
{
    live_slot *slot = turn->slot;
    workspace space = with_layers(live, live->proxy_layers);
    sweep *progress = &live->proxy_progress;
    double now = os_now_ms();
    bool has_lost_place =
        progress->samples != proxy->total_samples || progress->x >= proxy->plan.settings.width;
    if (has_lost_place || sweep_is_done(progress, proxy)) {
        *progress = (sweep){.samples = proxy->total_samples};
        live->is_proxy_current = true;
    }
    if (!live->has_exposure)
        gpu_batch_clear(&slot->work, &space.buffers[FL_BINDING_COUNTERS], 0,
                        sizeof(struct fl_render_counters));
    gpu_batch_stamp(&slot->work, LABEL_METER);
    double rays =
        rate_rays_in(&live->rates[slot->rival], live_budget_ms(live, turn->frame.frame_rate));
    if (!sweep_record(progress, proxy, &slot->work, &space, rays, NULL, err)) return false;
    live->needs_quick = true;
    if (sweep_is_done(progress, proxy)) {
        bool lands = !live->has_exposure || now - live->changed_ms > exposure_settles_ms;
        float blend = lands ? 1 : (float)-expm1((live->metered_ms - now) / exposure_follows_ms);
        meter_record(proxy, &slot->work, &space,
                     (struct fl_meter_constants){.weight = 1, .blend = blend});
        slot->is_metered = live->has_exposure = true;
        live->metered_ms = now;
        live->needs_quick = !lands || !live->is_proxy_current;
        *progress = (sweep){0};
    }
    gpu_batch_stamp(&slot->work, LABEL_METER);
    /* The proxy's counts are not the picture's. */
    gpu_batch_clear(&slot->work, &space.buffers[FL_BINDING_COUNTERS], 0,
                    offsetof(struct fl_render_counters, totals[FL_COUNTS]));
    return true;
}

/* Records the next part of the whole frame into a batch that has begun, and submits it. */
static bool submit_part(floret_live *live, live_slot *slot, const workspace *space,
                        floret_error *err)
{
    whole_frame *frame = &live->whole;
    tracer *t = &frame->tracer;
    slot->starts_frame = frame->progress.x == 0 && frame->progress.y == 0;
    /* The rate may have been measured with the specialised program, which is several times quicker
     * than the one that counts. */
    double ms = frame->chore == CHORE_COUNT ? SUBMISSION_MS / 4 : SUBMISSION_MS;
    double rays = frame->is_sized_to_fit ? INFINITY : rate_rays_in(&live->rates[slot->rival], ms);
    if (!sweep_record(&frame->progress, t, &slot->work, space, rays, &slot->timing.rays, err))
        return false;
    if (slot->starts_frame) record_clearance(frame, slot, space);
    if (sweep_is_done(&frame->progress, t)) {
        slot->frame_rays = (double)t->plan.settings.width * t->plan.settings.height;
        slot->timing.is_whole_frame = slot->starts_frame;
        slot->timing.is_full_size = frame->is_full_size;
        frame->chore = CHORE_NONE;
    }
    return submit(slot, space, err);
}

static bool continue_whole(floret_live *live, const live_turn *turn, floret_error *err)
{
    const whole_frame *frame = &live->whole;
    workspace space = with_layers(live, live->canvases[frame->side].layers);
    return begin(live, turn, &frame->tracer, frame->side, frame->chore, &space, err) &&
           submit_part(live, turn->slot, &space, err);
}

/* The largest size in the shape of the settings' own that has about `pixels` pixels. */
static floret_extent fit_size(const floret_settings *s, double pixels)
{
    double scale = fmin(sqrt(pixels / s->width / s->height), 1);
    if (scale > 0.95) scale = 1;
    return (floret_extent){(uint32_t)ceil(s->width * scale), (uint32_t)ceil(s->height * scale)};
}

/* Starts live->whole, of which the caller has filled in the tracer's plan and program, the chore,
 * the side and is_sized_to_fit. */
static bool start_whole(floret_live *live, live_turn *turn, bool counts, floret_error *err)
{
    whole_frame *frame = &live->whole;
    tracer *t = &frame->tracer;
    canvas *c = &live->canvases[frame->side], before = *c;
    const rate_controller *rate = &live->rates[turn->frame.rival && frame->side == FINE];
    floret_extent full = {t->plan.settings.width, t->plan.settings.height};
    floret_extent size = frame->is_sized_to_fit ? fit_size(&t->plan.settings, rate->pixels) : full;
    frame->is_full_size = size.width == full.width && size.height == full.height;
    frame->progress = (sweep){.samples = 1};
    frame->eye = camera_of(turn->frame.scene).eye;
    t->program.passes[PASS_PROBE] = turn->program.passes[PASS_PROBE];
    t->total_samples = 1;
    live->status.resolution = size;

    band_needs needs = {.counts = counts};
    aim(live, turn, full, needs, t);
    if (!claim_canvas(live, turn, t, frame->side, err)) return false; /* for any size up to that */
    tracer proxy;
    bool is_metered = t->frame.film.is_metered && frame->chore != CHORE_COUNT;
    if (is_metered) meter_aim(&proxy, t, live->gpu, turn->frame.scene);
    if (is_metered && !make_room(live, &live->proxy_layers, proxy.band, NULL, err)) return false;
    float hit_slope = t->frame.marching.hit_slope;
    aim(live, turn, size, needs, t);
    if (!counts) t->band.needs.layers &= FLORET_LAYER_BIT(FLORET_LAYER_STEPS) - 1;
    /* A smaller picture has blunter detail and is quicker for it, but must keep its shape. */
    t->frame.marching.hit_slope = fminf(t->frame.marching.hit_slope, 4 * hit_slope);
    if (!claim_canvas(live, turn, t, frame->side, err)) return false;
    if (frame->chore == CHORE_RACE) c->band.needs.layers |= before.band.needs.layers;

    workspace space = with_layers(live, is_metered ? live->proxy_layers : c->layers);
    gpu_batch *batch = &turn->slot->work;
    if (!begin(live, turn, t, frame->side, frame->chore, &space, err)) return false;
    record_tally_reset(batch, &space);
    if (frame->chore != CHORE_COUNT) live->needs_quick = false;
    if (is_metered) {
        if (!record_metering(live, turn, &proxy, err)) return false;
        space = with_layers(live, c->layers);
        gpu_batch_use(batch, space.buffers);
    }
    /* Rows that are not traced yet would show the bytes of a picture of another size. */
    bool has_resized = before.size.width != size.width || before.size.height != size.height;
    if (has_resized && !frame->is_sized_to_fit)
        gpu_batch_clear(batch, &c->layers, 0, band_bytes(&t->band, FL_BINDING_LAYERS));
    return submit_part(live, turn->slot, &space, err);
}

static bool trace_quick(floret_live *live, live_turn *turn, const program *counting,
                        floret_error *err)
{
    bool is_calibrated = live->rates[0].is_calibrated;
    live->whole = (whole_frame){
        .tracer = {.plan = turn->plan, .program = counting ? *counting : turn->program},
        .chore = counting ? CHORE_COUNT : CHORE_QUICK,
        .side = QUICK,
        .is_sized_to_fit = !turn->frame.full_resolution || !is_calibrated,
    };
    if (!start_whole(live, turn, counting || layer_is_counted(turn->frame.layer), err))
        return false;
    live->needs_quick |= !is_calibrated; /* the next can be larger */
    return true;
}

/* Goes over the image from the top, as many samples at a time as a frame allows. */
static bool refine(floret_live *live, live_turn *turn, uint32_t wanted, floret_error *err)
{
    const floret_settings *s = &turn->plan.settings;
    tracer t = {.plan = turn->plan,
                .program = turn->program,
                .total_samples = (uint32_t)scene_number(turn->frame.scene, KEY_SAMPLES)};
    aim(live, turn, (floret_extent){s->width, s->height},
        (band_needs){.sums = t.total_samples > 1, .counts = layer_is_counted(turn->frame.layer)},
        &t);
    double rays = rate_rays_in(&live->rates[0], 1.5 * live_budget_ms(live, turn->frame.frame_rate));
    sweep *progress = &live->refining;
    if (progress->x == 0 && progress->y == 0) {
        uint32_t max_samples = MIN(wanted - progress->first_sample, SAMPLES_TOGETHER);
        progress->samples = (uint32_t)fmax(fmin(rays / s->width / s->height, max_samples), 1);
    }
    if (!claim_canvas(live, turn, &t, FINE, err)) return false;
    workspace space = with_layers(live, live->canvases[FINE].layers);
    live_slot *slot = turn->slot;
    if (!begin(live, turn, &t, FINE, CHORE_REFINE, &space, err)) return false;
    record_tally_reset(&slot->work, &space);
    if (!sweep_record(progress, &t, &slot->work, &space, rays, &slot->timing.rays, err))
        return false;
    live->rows_shown = MAX(live->rows_shown, progress->y);
    if (sweep_is_done(progress, &t)) {
        *progress = (sweep){.first_sample = progress->first_sample + progress->samples};
        live->status.resolution = live->canvases[FINE].size;
    }
    return submit(slot, &space, err);
}

/* Restarts a rate controller if anything has changed that can multiply what a ray costs: the scene,
 * or what its general program is compiled for. Returns whether it did. */
static bool restart_rate_if_needed(floret_live *live, const live_turn *turn, const plan *p,
                                   int rival)
{
    const floret_scene *scene = turn->frame.scene;
    const floret_settings *s = &p->settings;
    cache_key key = {0};
    cache_key_add_string(&key, scene->name);
    cache_key_add_string(&key, scene->formula->glsl);
    double switches[] = {scene_number(scene, KEY_LIGHT_MODE),
                         scene_number(scene, KEY_PROJECTION),
                         s->precision,
                         s->path,
                         s->shortcuts,
                         s->layout.width,
                         s->layout.height,
                         turn->frame.rival != NULL,
                         layer_is_counted(turn->frame.layer)};
    cache_key_add(&key, switches, sizeof switches);
    if (cache_keys_equal(key, live->rate_keys[rival])) return false;
    live->rate_keys[rival] = key;
    rate_restart(&live->rates[rival], gpu_is_software(live->gpu) ? RATE_MIN_PIXELS : 64 * 36);
    return true;
}

/* Each rival is counted once, for its heatmap and figures. Then they are timed in turn. Before all
 * that, the counting shaders, which are the slower, calibrate each rival's rate controller. */
static bool race(floret_live *live, live_turn *turn, floret_error *err)
{
    int side = (int)(live->laps % 2);
    floret_settings own, rival;
    copy_sized(&own, sizeof own, turn->frame.settings);
    copy_sized(&rival, sizeof rival, turn->frame.rival);
    own.width = rival.width;
    own.height = rival.height;
    plan p;
    if (!live_make_plan(live, &turn->frame, side == FINE ? &rival : &own, &p)) return true;
    if (side == FINE) restart_rate_if_needed(live, turn, &p, 1);
    bool is_calibrated = live->rates[side].is_calibrated;
    bool counts = live->laps < 2 || !is_calibrated;
    program built;
    if (!live_get_program(live, turn, &p, (program_variant){.counting = counts, .general = counts},
                          true, &built))
        return true;
    if (is_calibrated) live->laps++;
    live->whole = (whole_frame){.tracer = {.plan = p, .program = built},
                                .chore = counts ? CHORE_COUNT : CHORE_RACE,
                                .side = side,
                                .is_sized_to_fit = !is_calibrated};
    return start_whole(live, turn, counts, err);
}

static cache_key picture_key(const live_turn *turn)
{
    const floret_scene *scene = turn->frame.scene;
    cache_key key = {0};
    cache_key_add(&key, &turn->data, uniforms_bytes(&turn->data));
    cache_key_add_string(&key, scene->formula->glsl);
    floret_settings both[2] = {turn->plan.settings};
    copy_sized(&both[1], sizeof both[1], turn->frame.rival);
    for (size_t i = 0; i < COUNT_OF(both);
         i++) /* from the width to the precision, without padding */
        cache_key_add(&key, &both[i].width,
                      offsetof(floret_settings, precision) + sizeof(uint32_t) -
                          offsetof(floret_settings, width));
    double rest[] = {scene_number(scene, KEY_SAMPLES), scene_number(scene, KEY_LIGHT_MODE),
                     scene_number(scene, KEY_PROJECTION), turn->frame.layer,
                     (double)(uintptr_t)scene->environment};
    cache_key_add(&key, rest, sizeof rest);
    return key;
}

static void note_changes(floret_live *live, const live_turn *turn)
{
    cache_key key = picture_key(turn);
    bool has_changed = !cache_keys_equal(key, live->shown);
    if (has_changed) {
        live->shown = key;
        live->changed_ms = os_now_ms();
        live->needs_quick = live->needs_count = true;
        live->rows_shown = live->laps = 0;
        for (size_t side = 0; turn->frame.rival && side < 2; side++)
            live->status.gpu_ms[side] = NAN;
    }
    /* Samples of two programs may differ in their last bits, so they are not mixed. */
    if (has_changed || live->is_fine_final != turn->is_specialised) {
        live->refining = (sweep){0};
        live->is_proxy_current = false;
        live->needs_quick |= turn->data.film.is_metered != 0;
    }
    live->is_fine_final = turn->is_specialised;
}

bool live_trace(floret_live *live, live_turn *turn, floret_error *err)
{
    const double stillness_ms = 80; /* input comes in bursts */
    note_changes(live, turn);
    if (restart_rate_if_needed(live, turn, &turn->plan, 0)) {
        live->whole.chore = CHORE_NONE;
        live->needs_quick = true;
    }
    if (live->whole.chore != CHORE_NONE) return continue_whole(live, turn, err);
    if (turn->frame.rival) return race(live, turn, err);
    uint32_t wanted =
        turn->is_specialised ? (uint32_t)scene_number(turn->frame.scene, KEY_SAMPLES) : 1;
    double now = os_now_ms();
    program counting;
    bool wants_count =
        turn->frame.count && live->needs_count && !layer_is_counted(turn->frame.layer);
    if (wants_count && live->rates[0].is_calibrated && now - live->counted_ms > count_every_ms &&
        live->has_exposure >= (turn->data.film.is_metered != 0) &&
        live_get_program(live, turn, &turn->plan,
                         (program_variant){.counting = true, .general = true}, true, &counting)) {
        live->counted_ms = now;
        live->needs_count = false;
        return trace_quick(live, turn, &counting, err);
    }
    if (live->needs_quick) return trace_quick(live, turn, NULL, err);
    if (live->refining.first_sample < wanted)
        return now - live->changed_ms < stillness_ms || refine(live, turn, wanted, err);
    live->status.is_settled = !live->status.is_compiling && !wants_count;
    return true;
}
