#include "render/sweep.h"

#include <assert.h>
#include <math.h>

/* Returns the next rectangle of about `pixels` pixels: whole rows if there is room for one, and
 * otherwise a part of a row. */
static floret_rect next_rect(const sweep *s, floret_extent image, double pixels)
{
    if (s->x > 0 || pixels < image.width) {
        uint32_t width = (uint32_t)fmin(fmax(pixels, 1), image.width - s->x);
        return (floret_rect){.x = s->x, .y = s->y, .width = width, .height = 1};
    }
    uint32_t rows = (uint32_t)fmin(pixels / image.width, image.height - s->y);
    /* Ending on a multiple of eight rows keeps the usual workgroups whole. */
    if (rows > 8 && s->y + rows < image.height) rows -= (s->y + rows) % 8;
    return (floret_rect){.y = s->y, .width = image.width, .height = rows};
}

/* Records `job` over an area, which may be several tiles. */
static void record_area(frame_state *frame, gpu_commands *commands, workspace *space, tile_job job,
                        floret_rect area)
{
    assert(frame_config(frame)->holds_whole_image);
    job.band = job.band_with_apron = frame_config(frame)->settings.region;
    floret_extent max = frame->band.max_tile;
    uint32_t right = area.x + area.width, bottom = area.y + area.height;
    for (uint32_t y = area.y; y < bottom; y += max.height) {
        for (uint32_t x = area.x; x < right; x += max.width) {
            job.tile = (floret_rect){.x = x,
                                     .y = y,
                                     .width = MIN(max.width, right - x),
                                     .height = MIN(max.height, bottom - y)};
            frame_record(frame, commands, space, &job);
        }
    }
}

static void record_later_stages(frame_state *frame, gpu_commands *commands, workspace *space,
                                floret_rect area)
{
    for (uint32_t i = 1; i < frame->stages.count; i++) {
        assert(!stage_takes_samples(&frame->stages.stages[i])); /* a sweep is never adaptive */
        record_area(frame, commands, space, (tile_job){.stage = i}, area);
    }
}

/* Records the stages that follow tracing, once enough has been traced. A pass with an apron spreads
 * new samples that far, and must run over all that they reach. For a small part that would cost
 * many times what its rays do, so such passes wait until there are as many new rows as the apron
 * has. */
static void develop_if_due(sweep *s, frame_state *frame, gpu_commands *commands, workspace *space,
                           floret_rect part)
{
    floret_extent image = config_size(frame_config(frame));
    uint32_t apron = frame->band.apron;
    bool is_last = s->y == image.height;
    floret_rect area = part;
    if (frame_config(frame)->bloom) {
        /* The wide part of bloom needs all samples, and carries them everywhere. */
        if (!is_last) return;
        area = frame_config(frame)->settings.region;
    } else if (apron > 0) {
        floret_rect rows = {
            .y = s->developed_rows, .width = image.width, .height = s->y - s->developed_rows};
        if (rows.height < apron && !is_last) return;
        /* The last rows read neighbours that are still to be traced, so the next call covers them
         * again. */
        area = grow_rect(rows, apron, image);
    }
    record_later_stages(frame, commands, space, area);
    s->developed_rows = s->y;
}

double sweep_record(sweep *s, frame_state *frame, gpu_commands *commands, workspace *space,
                    double budget)
{
    floret_extent image = config_size(frame_config(frame));
    floret_rect part = next_rect(s, image, budget / s->samples);
    record_area(frame, commands, space,
                (tile_job){.first_sample = s->first_sample, .samples = s->samples}, part);
    s->x = part.x + part.width < image.width ? part.x + part.width : 0;
    if (s->x == 0) s->y = part.y + part.height;
    develop_if_due(s, frame, commands, space, part);
    return (double)part.width * part.height * s->samples;
}

void sweep_record_developing(frame_state *frame, gpu_commands *commands, workspace *space)
{
    record_later_stages(frame, commands, space, frame_config(frame)->settings.region);
}
