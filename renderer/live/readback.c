#include "live/readback.h"

#include "render/counts.h"

static void record_value(render_target *target, live_slot *slot, floret_layer layer, size_t pixel,
                         size_t offset)
{
    size_t from = target->frame.band.layer_offsets[layer] + pixel * sizeof(float);
    gpu_copy_buffer(slot->present.commands, (gpu_copy){.from = target_layers(target),
                                                       .from_offset = from,
                                                       .to = slot->readback,
                                                       .to_offset = offset,
                                                       .bytes = sizeof(float)});
}

void readback_record_depths(render_target *target, live_slot *slot, const floret_live_frame *asked)
{
    slot->notes.has_depths = target->has_frame;
    if (!target->has_frame) return;
    floret_extent size = target_size(target);
    floret_rect view = asked->viewport;
    double across = (asked->pointer[0] - view.x) / view.width;
    double down = (asked->pointer[1] - view.y) / view.height;
    double x = floor(fmin(fmax(across * size.width, 0), size.width - 1));
    double y = floor(fmin(fmax(down * size.height, 0), size.height - 1));
    size_t pitch = target->frame.band.pitch, pointed = (size_t)y * pitch + (size_t)x;
    record_value(target, slot, FLORET_LAYER_DEPTH, size.height / 2 * pitch + size.width / 2,
                 offsetof(live_readback, centre_depth));
    record_value(target, slot, FLORET_LAYER_DEPTH, pointed, offsetof(live_readback, pointed_depth));
    record_value(target, slot, FLORET_LAYER_OBJECT, pointed,
                 offsetof(live_readback, pointed_object));
    camera_ray(target->scene, size, x + 0.5, y + 0.5, &slot->notes.pointer_origin,
               &slot->notes.pointer_direction);
}

/* Updates a running mean. A sudden fall replaces it, since something else must have slowed the
 * earlier frames. A sudden rise is capped, since something may have slowed this one. */
static void update_compared_ms(double *mean, double ms)
{
    const double sudden = 1.5, weight = 0.1;
    if (isnan(*mean) || ms < *mean / sudden)
        *mean = ms;
    else
        *mean += weight * (fmin(ms, sudden * *mean) - *mean);
}

static void read_times(floret_live *live, const live_notes *notes, const gpu_times *times,
                       double frame_rate)
{
    floret_live_status *status = &live->status;
    rate_report timing = notes->timing;
    if (!timing.may_have_compiled)
        status->longest_submit_ms = fmax(status->longest_submit_ms, times->total_ms);
    if (notes->task == TASK_NONE) return;
    /* Without timestamps there is only the host's time. That spans two frames, and this is a guess
     * at the share that the tracing took. */
    const double share_of_host_time = 0.3;
    timing.ms = isnan(times->total_ms) ? share_of_host_time * times->host_ms
                                       : fmax(times->total_ms - times->timer_ms[TIMER_OTHER], 1e-3);
    /* The counting shaders are slower than those that the frame rate depends on. */
    rate_controller *rate = &live->rates[notes->rate];
    if (frame_rate > 0 && (notes->task != TASK_COUNT || !rate->is_calibrated))
        rate_update(rate, timing, live_budget_ms(live, frame_rate));
    if (notes->task == TASK_COUNT) return;

    status->trace_ms = times->timer_ms[notes->trace_timer];
    status->cone_ms = isnan(times->total_ms) ? NAN : 0;
    if (notes->cone_timer >= 0) status->cone_ms = times->timer_ms[notes->cone_timer];
    if (notes->task == TASK_COMPARE) {
        live->compared_ms = timing.ms + (notes->starts_frame ? 0 : live->compared_ms);
        if (notes->frame_rays > 0)
            update_compared_ms(&status->gpu_ms[notes->target], live->compared_ms);
    } else if (!timing.may_have_compiled) {
        double pixels = (double)status->resolution.width * status->resolution.height;
        status->gpu_ms[QUICK] = timing.ms / timing.rays * pixels;
    }
}

static void read_figures(floret_live *live, const live_notes *notes, const live_readback *readback)
{
    floret_live_status *status = &live->status;
    if (notes->counted != COUNTED_EVENTS && notes->frame_rays > 0) {
        floret_result stats = {.samples = 1};
        stats_from_counters(&stats, &readback->counters, notes->frame_rays, notes->counted);
        status->evaluations_per_pixel[notes->target] =
            stats.cone_evaluations + stats.primary_evaluations + stats.lighting_evaluations;
        status->lane_use[notes->target] = stats.lane_use;
    }
    if (notes->has_meter_reading) {
        status->metered_stops = readback->counters.metered_stops;
        for (size_t i = 0; i < FL_BINS; i++)
            status->histogram[i] = (float)readback->counters.totals[FL_COUNTS + i];
    }
    if (notes->has_clearance) {
        memcpy(status->eye, &notes->eye, sizeof status->eye);
        status->clearance = readback->eye.estimate;
        live->eye_was_rounded =
            point_was_rounded(readback->eye) && status->precision == FLORET_PRECISION_DOUBLE;
    }
    if (notes->ends_survey) {
        live_surveying *s = &live->surveying;
        s->result = survey_from_depths(gpu_buffer_mapped(s->readback), &s->uniforms, s->key);
        s->formula = s->list.formula.key;
        s->is_running = false;
    }
}

static void read_depths(floret_live_status *status, const live_notes *notes,
                        const live_readback *readback)
{
    double depth = isfinite(readback->pointed_depth) ? readback->pointed_depth : NAN;
    double3 point =
        double3_add(notes->pointer_origin, double3_scale(notes->pointer_direction, depth));
    memcpy(status->pointed_at, &point, sizeof status->pointed_at);
    status->centre_depth = readback->centre_depth;
    status->pointed_object = (int32_t)readback->pointed_object;
}

bool readback_finish(floret_live *live, live_slot *slot, double frame_rate, floret_error *err)
{
    floret_live_status *status = &live->status;
    bool has_traced = gpu_commands_in_flight(slot->commands);
    bool has_presented = gpu_commands_in_flight(slot->present.commands);
    gpu_times tracing, presenting;
    if (!gpu_commands_wait(slot->commands, &tracing, err)) return false;
    if (!gpu_commands_wait(slot->present.commands, &presenting, err)) return false;
    const live_readback *readback = gpu_buffer_mapped(slot->readback);
    if (has_presented) {
        /* A wait for the display may be in any one reading, so the figure rises only slowly. */
        status->present_ms = fmin(presenting.total_ms, 1.05 * status->present_ms + 0.01);
        if (slot->notes.has_depths) read_depths(status, &slot->notes, readback);
    }
    if (has_traced) {
        read_times(live, &slot->notes, &tracing, frame_rate);
        read_figures(live, &slot->notes, readback);
    }
    slot->notes = (live_notes){.task = TASK_NONE};
    return true;
}

bool readback_finish_all(floret_live *live, floret_error *err)
{
    for (uint64_t i = 0; i < COUNT_OF(live->slots); i++) {
        live_slot *slot = &live->slots[(live->frames + i) % COUNT_OF(live->slots)];
        if (!readback_finish(live, slot, 0, err)) return false;
    }
    return true;
}

bool readback_is_pending(const floret_live *live)
{
    for (size_t i = 0; i < COUNT_OF(live->slots); i++)
        if (gpu_commands_in_flight(live->slots[i].commands)) return true;
    return false;
}
