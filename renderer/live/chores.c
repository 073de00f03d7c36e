/* What a live frame traces. */
#include "live/live.h"
#include "trace/meter.h"
#include "trace/probe.h"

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
static bool make_room(floret_live *live, canvas *c, band needed, environment *sky,
                      floret_error *err)
{
    size_t layer_bytes = band_bytes(&needed, FL_BINDING_LAYERS);
    needed.layer_words = 0;
    if (workspace_holds(&live->workspace, &needed) && c->layers.bytes >= layer_bytes &&
        (!sky || sky == live->workspace.uploaded))
        return true;
    if (c->layers.bytes < layer_bytes) c->size = (floret_extent){0};
    return wait_for_slots(live, err) &&
           workspace_reserve(live->gpu, &live->workspace, &needed, err) &&
           gpu_buffer_reserve(live->gpu, &c->layers, layer_bytes, GPU_MEMORY_DEVICE, err) &&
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

/* Begins the slot's batch on the canvas, which then counts as showing the tracer's frame. */
static bool begin(floret_live *live, const live_turn *turn, const tracer *t, int side, chore what,
                  workspace *space, floret_error *err)
{
    canvas *c = &live->canvases[side];
    const floret_settings *s = &t->plan.settings;
    if (!make_room(live, c, t->band, turn->frame.scene->environment, err)) return false;
    *c = (canvas){c->layers,
                  {s->width, s->height},
                  t->band,
                  camera_of(turn->frame.scene),
                  (int)scene_number(turn->frame.scene, KEY_PROJECTION)};
    *space = live->workspace;
    space->buffers[FL_BINDING_LAYERS] = c->layers;
    live_slot *slot = turn->slot;
    slot->chore = what;
    slot->side = side;
    slot->is_counted = t->band.needs.counts;
    slot->is_fresh = live->last_pipeline != t->program.passes[PASS_TRACE].handle;
    if (what != CHORE_COUNT) live->last_pipeline = t->program.passes[PASS_TRACE].handle;
    slot->rays = 0;
    floret_extent largest = {MAX(t->band.max_tile.width, MAX_PROXY_SIDE),
                             MAX(t->band.max_tile.height, MAX_PROXY_SIDE)};
    if (!gpu_batch_begin(&slot->work, space->buffers, err) ||
        (t->plan.draws && !gpu_batch_reserve_canvas(&slot->work, largest, err)))
        return false;
    record_tally_reset(&slot->work, space);
    return true;
}

static bool record_rows(tracer *t, live_slot *slot, const workspace *space, uint32_t top,
                        uint32_t end, uint32_t first_sample, uint32_t samples, floret_error *err)
{
    floret_rect all = t->plan.settings.region;
    floret_extent most = t->band.max_tile;
    for (uint32_t y = top; y < end; y += most.height) {
        for (uint32_t x = 0; x < all.width; x += most.width) {
            floret_rect tile = {x, y, MIN(most.width, all.width - x), MIN(most.height, end - y)};
            work w = {.band = all,
                      .held = all,
                      .tile = tile,
                      .first_sample = first_sample,
                      .samples = samples};
            if (!tracer_record(t, &slot->work, space, &w, err)) return false;
            slot->rays += work_rays(&w);
        }
    }
    return true;
}

static bool submit(live_slot *slot, const workspace *space, floret_error *err)
{
    record_tally_copy(&slot->work, space, &slot->report);
    return gpu_batch_submit(&slot->work, err);
}

static void record_clearance(const live_turn *turn, const workspace *space)
{
    live_slot *slot = turn->slot;
    const gpu_buffer *points = &space->buffers[FL_BINDING_POINTS];
    struct fl_tile_data push = probe_constants(1);
    gpu_batch_clear(&slot->work, points, 0, sizeof(float4));
    gpu_batch_run(&slot->work, &turn->program.passes[PASS_PROBE], &push, sizeof push,
                  (VkExtent3D){1, 1, 1});
    gpu_batch_copy(&slot->work, points, &slot->report,
                   (VkBufferCopy){0, offsetof(live_report, eye), sizeof(float4)});
    slot->has_clearance = true;
    slot->eye = camera_of(turn->frame.scene).eye;
}

/* One sample of the whole frame. The exposure glides to its reading, and lands on it at rest. */
static bool trace_whole(floret_live *live, live_turn *turn, tracer *t, floret_extent size, int side,
                        chore what, bool counts, floret_error *err)
{
    canvas *c = &live->canvases[side];
    band_needs needs = {.counts = counts};
    t->total_samples = 1;
    aim(live, turn, (floret_extent){t->plan.settings.width, t->plan.settings.height}, needs, t);
    if (!make_room(live, c, t->band, NULL, err)) return false; /* for any size up to the full one */
    float hit_slope = t->frame.hit_slope;
    aim(live, turn, size, needs, t);
    if (!counts) t->band.needs.layers &= FLORET_LAYER_BIT(FLORET_LAYER_STEPS) - 1;
    /* A smaller picture has blunter detail and is quicker for it, but must keep its shape. */
    t->frame.hit_slope = fminf(t->frame.hit_slope, 4 * hit_slope);
    tracer proxy;
    bool is_metered = t->frame.is_metered && what != CHORE_COUNT;
    if (is_metered) meter_aim(&proxy, t, live->gpu, turn->frame.scene);
    uint32_t kept_layers = what == CHORE_RACE ? c->band.needs.layers : 0;
    workspace space;
    if ((is_metered && !make_room(live, c, proxy.band, NULL, err)) ||
        !begin(live, turn, t, side, what, &space, err))
        return false;
    c->band.needs.layers |= kept_layers;
    double now = os_now_ms();
    bool lands = !live->has_exposure || now - live->changed_ms > exposure_settles_ms;
    float blend = lands ? 1 : (float)-expm1((live->drawn_ms - now) / exposure_follows_ms);
    if (is_metered &&
        !meter_record(&proxy, &turn->slot->work, &space, (struct fl_meter_data){0, 1, blend}, err))
        return false;
    if (is_metered && counts)
        gpu_batch_clear(&turn->slot->work, &space.buffers[FL_BINDING_TALLY], 0,
                        offsetof(struct fl_tally_data, totals[FL_COUNTS]));
    turn->slot->is_metered = is_metered;
    live->has_exposure |= is_metered;
    if (what != CHORE_COUNT) live->needs_quick = is_metered && !lands;
    if (!record_rows(t, turn->slot, &space, 0, size.height, 0, 1, err)) return false;
    record_clearance(turn, &space);
    return submit(turn->slot, &space, err);
}

static bool trace_quick(floret_live *live, live_turn *turn, const program *counting,
                        floret_error *err)
{
    const floret_settings *s = &turn->plan.settings;
    double scale = fmin(sqrt(live->quick_pixels / s->width / s->height), 1);
    if (scale > 0.95 || turn->frame.full_resolution) scale = 1;
    floret_extent size = {(uint32_t)ceil(s->width * scale), (uint32_t)ceil(s->height * scale)};
    tracer t = {.plan = turn->plan, .program = counting ? *counting : turn->program};
    live->status.resolution = size;
    return trace_whole(live, turn, &t, size, QUICK, counting ? CHORE_COUNT : CHORE_QUICK,
                       counting || layer_is_counted(turn->frame.layer), err);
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
    double rows = fmax(
        live_budget_ms(live, turn->frame.frame_rate) * 1.5 / live->fine_ms_a_ray / s->width, 1);
    if (live->row == 0)
        live->samples_ahead = (uint32_t)fmax(
            fmin(rows / s->height, MIN(wanted - live->samples, SAMPLES_TOGETHER)), 1);
    uint32_t count = (uint32_t)fmin(rows / live->samples_ahead + 1, s->height - live->row);
    if (count > 8 && live->row + count < s->height) count -= (live->row + count) % 8;
    workspace space;
    if (!begin(live, turn, &t, FINE, CHORE_REFINE, &space, err) ||
        !record_rows(&t, turn->slot, &space, live->row, live->row + count, live->samples,
                     live->samples_ahead, err))
        return false;
    live->row += count;
    live->rows_shown = MAX(live->rows_shown, live->row);
    if (live->row == s->height) {
        live->samples += live->samples_ahead;
        live->row = 0;
        live->status.resolution = live->canvases[FINE].size;
    }
    return submit(turn->slot, &space, err);
}

/* Each rival is counted once, for its heatmap and figures. Then they are timed in turn. */
static bool race(floret_live *live, live_turn *turn, floret_error *err)
{
    int side = (int)(live->laps % 2);
    bool counts = live->laps < 2;
    floret_settings own, rival;
    copy_sized(&own, sizeof own, turn->frame.settings);
    copy_sized(&rival, sizeof rival, turn->frame.rival);
    own.width = rival.width;
    own.height = rival.height;
    tracer t = {0};
    if (!live_make_plan(live, turn->frame.scene, side == FINE ? &rival : &own, &t.plan) ||
        !live_get_program(live, turn, &t.plan,
                          (program_variant){.counting = counts, .general = counts}, true,
                          &t.program))
        return true;
    live->laps++;
    live->status.resolution = (floret_extent){t.plan.settings.width, t.plan.settings.height};
    return trace_whole(live, turn, &t, live->status.resolution, side,
                       counts ? CHORE_COUNT : CHORE_RACE, counts, err);
}

static cache_key picture_key(const live_turn *turn)
{
    const floret_scene *scene = turn->frame.scene;
    cache_key key = {0};
    cache_key_add(&key, &turn->data, frame_bytes(&turn->data));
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
    if (has_changed || live->is_fine_final != turn->is_specialised) live->samples = live->row = 0;
    live->is_fine_final = turn->is_specialised;
}

bool live_trace(floret_live *live, live_turn *turn, floret_error *err)
{
    const double stillness_ms = 80; /* input comes in bursts */
    note_changes(live, turn);
    if (turn->frame.rival) return race(live, turn, err);
    uint32_t wanted =
        turn->is_specialised ? (uint32_t)scene_number(turn->frame.scene, KEY_SAMPLES) : 1;
    double now = os_now_ms();
    program counting;
    bool wants_count =
        turn->frame.count && live->needs_count && !layer_is_counted(turn->frame.layer);
    if (wants_count && now - live->counted_ms > count_every_ms &&
        live->has_exposure >= (turn->data.is_metered != 0) &&
        live_get_program(live, turn, &turn->plan,
                         (program_variant){.counting = true, .general = true}, true, &counting)) {
        live->counted_ms = now;
        live->needs_count = false;
        return trace_quick(live, turn, &counting, err);
    }
    if (live->needs_quick) return trace_quick(live, turn, NULL, err);
    if (live->samples < wanted)
        return now - live->changed_ms < stillness_ms || refine(live, turn, wanted, err);
    live->status.is_settled = !live->status.is_compiling && !wants_count;
    return true;
}
