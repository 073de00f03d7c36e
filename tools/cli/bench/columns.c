#include "columns.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const table_titles[TABLE_COUNT] = {"Time and agreement", "Work", "Lanes",
                                               "Resources and memory"};

#define AT(member) offsetof(row_stats, member)
// clang-format off
const column columns[] = {
    {"rank", "rank", TABLE_TIME, AT(rank), 1, 0, "-",
     "Among the rows that show the same picture. = marks times within each other's noise. A row is wrong if its picture disagrees with single's."},
    {"gpu_ms", "GPU ms", TABLE_TIME, AT(gpu_ms), 1, 3, "-",
     "Median by timestamps, without the readback and without idle time."},
    {"spread_ms", "spread", TABLE_TIME, AT(spread_ms), 1, 3, "-",
     "Milliseconds between the quartiles of the repeats."},
    {"cone_ms", "cone ms", TABLE_TIME, AT(cone_ms), 1, 3, "-", "The cone pass, with any shared shadows."},
    {"trace_ms", "trace ms", TABLE_TIME, AT(trace_ms), 1, 3, "-", "The pass that traces, lights and stores pixels."},
    {"idle_ms", "idle ms", TABLE_TIME, AT(idle_ms), 1, 3, "-", "The GPU's wait between submissions."},
    {"wall_ms", "wall ms", TABLE_TIME, AT(wall_ms), 1, 2, "-", "The host's clock around the whole call."},
    {"swapped", "swapped %", TABLE_TIME, AT(swapped), 100, 3, "-",
     "Pixels that hit here and miss on single 8x8, or the reverse. 0.05% may, and up to 0.1% more for grazing rays."},
    {"moved", "moved %", TABLE_TIME, AT(moved), 100, 2, "-",
     "Pixels whose depth differs from single's by over four pixel widths. 0.5% may, and up to 1% more for grazing rays."},
    {"psnr_db", "dB", TABLE_TIME, AT(psnr), 1, 1, "-", "PSNR against single's picture, which is 99 if they are equal. It must reach 30, or down to 20 where single's own noise is as great."},
    {"reference_db", "ref. dB", TABLE_TIME, AT(reference_psnr), 1, 1, "-", "With --reference N: PSNR against single's picture at N samples."},

    {"evaluations_per_pixel", "evals/px", TABLE_WORK, AT(evaluations), 1, 1, "-", "Distance evaluations of every kind."},
    {"cone_evaluations", "cone", TABLE_WORK, AT(cone_evaluations), 1, 1, "-", "A pixel's share of its block's cone."},
    {"primary_evaluations", "primary", TABLE_WORK, AT(primary_evaluations), 1, 1, "-", "The pixel's own march."},
    {"lighting_evaluations", "lighting", TABLE_WORK, AT(lighting_evaluations), 1, 1, "-", "Normals, occlusion, shadows, bounces and glow."},
    {"evaluations_per_second", "Gevals/s", TABLE_WORK, AT(eval_rate), 1e-9, 3, "-", "Evaluations a second, in thousands of millions."},
    {"ceiling_per_second", "ceiling", TABLE_WORK, AT(peak_eval_rate), 1e-9, 3, "-",
     "The same rate, measured with every lane on the estimator alone, at points that this frame evaluates. It is timed in turn with the frames."},
    {"ceiling_share", "of ceiling %", TABLE_WORK, AT(peak_fraction), 100, 0, "-", "The rate as a share of the ceiling."},
    {"lane_use", "primary %", TABLE_LANES, AT(lane_use), 100, 1, "-", "Busy lanes in the primary rays."},
    {"loop_lane_use", "in loop %", TABLE_LANES, AT(loop_lane_use), 100, 1, "-", "The same, inside the formula's loops."},
    {"barrier_wait", "cone wait", TABLE_LANES, AT(barrier_wait), 1, 1, "-",
     "On the lds path, the steps for which a pixel waits for its workgroup's longest cone."},

    {"registers", "registers", TABLE_MEMORY, AT(registers), 1, 0, "not reported", "A thread of the trace pass, as the driver reports."},
    {"shared_bytes", "shared B", TABLE_MEMORY, AT(shared_bytes), 1, 0, "not reported", "Shared memory of a workgroup, as the driver reports it or else as the shader declares it."},
    {"spill_bytes", "spill B", TABLE_MEMORY, AT(spill_bytes), 1, 0, "not reported", "A thread's spills and local arrays, as the driver reports."},
    {"occupancy_estimate", "est. occupancy %", TABLE_MEMORY, AT(occupancy), 100, 0, "-",
     "An estimate, not a measurement: resident subgroups over the most, from registers, shared memory and workgroup size."},
    {"bytes_written", "written MB", TABLE_MEMORY, AT(bytes_written), 1e-6, 2, "-", "Pixels, sums and blocks."},
    {"bytes_per_second", "GB/s", TABLE_MEMORY, AT(bandwidth), 1e-9, 2, "-", "Those bytes over the GPU time."},
    {"store_segments", "segments", TABLE_MEMORY, AT(store_segments), 1, 2, "-",
     "32-byte memory segments that one subgroup's store touches. The least is one for every 8 lanes. A fragment path draws to an attachment instead, which the driver arranges as it likes."},
    {"no_stores_ms", "no stores ms", TABLE_MEMORY, AT(no_stores_ms), 1, 3, "-",
     "GPU time with all the work done but the pixels' stores switched off."},

    /* Scripts may know the CSV's columns by their places, so later ones go here whatever their table. */
    {"lane_use_all", "busy lanes %", TABLE_LANES, AT(lane_use_all), 100, 1, "-",
     "Evaluations over all lane-steps, those spent at barriers included. A lane that a subgroup never filled counts as idle."},
    {"lane_use_cones", "cones %", TABLE_LANES, AT(cone_lane_use), 100, 1, "-", "Busy lanes in the cones."},
    {"lane_use_normals", "normals %", TABLE_LANES, AT(normal_lane_use), 100, 1, "-", "Busy lanes in the taps for normals."},
    {"lane_use_occlusion", "occlusion %", TABLE_LANES, AT(occlusion_lane_use), 100, 1, "-", "Busy lanes in the taps for ambient occlusion."},
    {"lane_use_shadows", "shadows %", TABLE_LANES, AT(shadow_lane_use), 100, 1, "-", "Busy lanes in shadow rays, shared ones and those of light shafts included."},
    {"lane_use_bounces", "bounces %", TABLE_LANES, AT(bounce_lane_use), 100, 1, "-", "Busy lanes in bounces and reflections."},
    {"lane_use_glow", "glow %", TABLE_LANES, AT(glow_lane_use), 100, 1, "-", "Busy lanes in the march for the glow."},
    {"barrier_share", "at barriers %", TABLE_LANES, AT(barrier_share), 100, 1, "-",
     "The share of all lane-steps that subgroups spend waiting for their workgroup's cones, on lds or a schedule of your own. They issue nothing then, but hold their registers."},
    {"branch_coherence", "ifs agree %", TABLE_LANES, AT(branch_coherence), 100, 1, "-",
     "Of the times that a subgroup runs an if of the formula, the share in which all its active lanes agree. It is 100 if there is no if."},
    {"lane_steps_per_pixel", "lane-steps/px", TABLE_WORK, AT(lane_steps), 1, 1, "-",
     "Lane-steps issued. A subgroup issues one for each of its lanes, busy or not, whenever it evaluates the formula."},
    {"loop_lane_steps_per_pixel", "in loops", TABLE_WORK, AT(loop_lane_steps), 1, 1, "-",
     "The same for each pass through the formula's loops."},
    {"time_ratio", "ratio", TABLE_TIME, AT(time_ratio), 1, 2, "-", "The time over that of the fastest row with the same picture."},
    {"picture", "picture", TABLE_TIME, AT(picture_number), 1, 0, "-",
     "Rows with the same number show the same picture. A variant that changes the scene's look gets another, as do the shadow shortcuts."},
    {"baseline_ratio", "over baseline", TABLE_TIME, AT(baseline_ratio), 1, 2, "-", "With --baseline: the time over that of the same row there."},
    {"grazing", "grazing %", TABLE_TIME, AT(grazing), 100, 2, "-",
     "Pixels that move on single itself when its steps are a tenth shorter. Their rays graze the surface, and any path may move as many."},
    {"denoise_ms", "denoise ms", TABLE_TIME, AT(denoise_ms), 1, 3, "-", "The passes of the denoising filter."},
    {0},
};
// clang-format on

const column *column_named(const char *key)
{
    const column *c = columns;
    while (strcmp(c->key, key) != 0)
        c++;
    return c;
}

double column_value(const column *c, const row *r)
{
    return *(const double *)((const char *)&r->stats + c->offset);
}

cell column_cell(const column *c, const row *r)
{
    cell result;
    double value = column_value(c, r);
    const char *mark = c->offset == AT(rank) && r->tied ? "=" : "";
    if (isfinite(value))
        snprintf(result.text, sizeof result.text, "%s%.*f", mark, c->decimals, value * c->scale);
    else
        snprintf(result.text, sizeof result.text, "%s",
                 c->offset == AT(rank) && !r->agrees ? "wrong" : c->missing);
    return result;
}

bool is_column_empty(const column *c, const sorted_rows *sorted)
{
    for (size_t i = 0; i < sorted->count; i++)
        if (strcmp(column_cell(c, sorted->rows[i]).text, c->missing) != 0) return false;
    return true;
}
