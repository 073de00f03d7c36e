/* What a live frame sends back, two frames later. */
#include "live/live.h"
#include "render/result.h"

/* As in lib/camera.glsl. `x` and `y` run from -1 to 1, rightwards and upwards. */
static void find_ray(const canvas *c, double x, double y, double3 *start, double3 *direction)
{
    const camera *v = &c->view;
    double3 sideways =
        double3_scale(double3_add(double3_scale(v->right, x * c->size.width / c->size.height),
                                  double3_scale(v->up, y)),
                      v->tan_half_fov);
    *start = v->eye;
    *direction = v->forward;
    if (c->projection == FL_PERSPECTIVE)
        *direction = double3_unit(double3_add(v->forward, sideways));
    else if (c->projection == FL_ORTHOGRAPHIC)
        *start = double3_add(v->eye, double3_scale(sideways, v->target_distance));
    else
        *direction = double3_turn(double3_turn(v->forward, v->right, y * PI / 2), v->up, -x * PI);
}

void live_ask_depths(const canvas *c, live_slot *slot, const floret_live_frame *frame)
{
    slot->has_depths = c->size.width > 0;
    if (!slot->has_depths) return;
    double places[2][2] = {
        {0.5, 0.5},
        {frame->pointer[0] / frame->settings->width, frame->pointer[1] / frame->settings->height}};
    for (size_t i = 0; i < 2; i++) {
        double x = floor(fmin(fmax(places[i][0] * c->size.width, 0), c->size.width - 1));
        double y = floor(fmin(fmax(places[i][1] * c->size.height, 0), c->size.height - 1));
        size_t word =
            c->band.layer_start[FLORET_LAYER_DEPTH] + (size_t)y * c->band.pitch + (size_t)x;
        gpu_batch_copy(&slot->easel.batch, &c->layers, &slot->report,
                       (VkBufferCopy){word * sizeof(float),
                                      offsetof(live_report, depths) + i * sizeof(float),
                                      sizeof(float)});
        find_ray(c, (2 * x + 1) / c->size.width - 1, 1 - (2 * y + 1) / c->size.height,
                 &slot->pointer_origin, &slot->pointer_direction);
    }
}

static void learn_speed(floret_live *live, const live_slot *slot, const gpu_times *times,
                        double frame_rate)
{
    floret_live_status *status = &live->status;
    rate_report timing = slot->timing;
    timing.ms = fmax(times->total_ms - times->label_ms[LABEL_METER], 1e-3);
    if (isnan(times->total_ms)) /* take a part of the two frames since */
        timing.ms = 0.3 * (os_now_ms() - slot->work.submitted_at_ms);
    if (!timing.may_have_compiled)
        status->longest_submit_ms = fmax(status->longest_submit_ms, times->total_ms);
    /* The counting shaders are slower than those that the frame rate depends on. */
    rate_controller *rate = &live->rates[slot->rival];
    if (frame_rate > 0 && (slot->chore != CHORE_COUNT || !rate->is_calibrated))
        rate_update(rate, timing, live_budget_ms(live, frame_rate));
    if (slot->chore == CHORE_COUNT) return;
    status->cone_ms = times->label_ms[PASS_CONE];
    status->trace_ms = times->label_ms[PASS_TRACE];
    if (slot->chore == CHORE_RACE) {
        double ms = live->lap_ms = timing.ms + (slot->starts_frame ? 0 : live->lap_ms);
        double *mean = &status->gpu_ms[slot->side];
        if (slot->frame_rays == 0) return;
        *mean = isnan(*mean) || ms < *mean / 1.5 ? ms : 0.9 * *mean + 0.1 * fmin(ms, 1.5 * *mean);
    } else if (!timing.may_have_compiled) {
        status->gpu_ms[0] =
            timing.ms / timing.rays * status->resolution.width * status->resolution.height;
    }
}

static void learn_tally(floret_live *live, const live_slot *slot,
                        const struct fl_render_counters *tally)
{
    floret_live_status *status = &live->status;
    if (slot->is_counted && slot->frame_rays > 0) {
        floret_result figures = {.samples = 1};
        figures_from_tally(&figures, tally, slot->frame_rays, true);
        status->evaluations_per_pixel[slot->side] =
            figures.cone_evaluations + figures.primary_evaluations + figures.lighting_evaluations;
        status->lane_use[slot->side] = figures.lane_use;
    }
    if (!slot->is_metered) return;
    status->metered_stops = tally->metered_stops;
    for (size_t i = 0; i < FL_BINS; i++)
        status->histogram[i] = (float)tally->totals[FL_COUNTS + i];
}

bool live_read_report(floret_live *live, live_slot *slot, double frame_rate, floret_error *err)
{
    floret_live_status *status = &live->status;
    bool has_traced = slot->work.in_flight, has_painted = slot->easel.batch.in_flight;
    gpu_times tracing, painting;
    if (!gpu_batch_wait(&slot->work, &tracing, err) ||
        !gpu_batch_wait(&slot->easel.batch, &painting, err))
        return false;
    const live_report *report = slot->report.mapped;
    if (has_painted) /* a wait for the display may be in one reading, so the lower ones count most
                      */
        status->present_ms = fmin(painting.total_ms, 1.05 * status->present_ms + 0.01);
    if (has_traced) {
        learn_speed(live, slot, &tracing, frame_rate);
        learn_tally(live, slot, &report->tally);
    }
    if (has_traced && slot->has_clearance) {
        memcpy(status->eye, &slot->eye, sizeof status->eye);
        status->clearance = report->eye[3];
        live->was_rounded = report->eye[0] != 0 && status->precision == FLORET_PRECISION_DOUBLE;
    }
    if (has_painted && slot->has_depths) {
        double depth = isfinite(report->depths[1]) ? report->depths[1] : NAN;
        double3 point =
            double3_add(slot->pointer_origin, double3_scale(slot->pointer_direction, depth));
        memcpy(status->pointed_at, &point, sizeof status->pointed_at);
        status->centre_depth = report->depths[0];
    }
    slot->has_clearance = slot->is_metered = false;
    return true;
}
