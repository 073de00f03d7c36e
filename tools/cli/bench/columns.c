#include "columns.h"

#include "queries.h"

#include <math.h>
#include <stdio.h>

const char *const table_titles[TABLE_COUNT] = {"Time and agreement", "Work and lanes",
                                               "Resources and memory"};

#define AT(member) offsetof(row_stats, member)
// clang-format off
const column columns[] = {
    {"rank", "rank", TABLE_TIME, AT(rank), 1, 0, "wrong",
     "Among the scene's rows. = marks times within each other's noise. A picture that disagrees with single gets none."},
    {"gpu_ms", "GPU ms", TABLE_TIME, AT(gpu_ms), 1, 3, "-",
     "Median by timestamps, without the readback and without idle time."},
    {"spread_ms", "spread", TABLE_TIME, AT(spread_ms), 1, 3, "-",
     "Milliseconds between the quartiles of the repeats."},
    {"cone_ms", "cone ms", TABLE_TIME, AT(cone_ms), 1, 3, "-", "The cone pass, with any shared shadows."},
    {"trace_ms", "trace ms", TABLE_TIME, AT(trace_ms), 1, 3, "-", "The pass that traces, lights and stores pixels."},
    {"idle_ms", "idle ms", TABLE_TIME, AT(idle_ms), 1, 3, "-", "The GPU's wait between submissions."},
    {"wall_ms", "wall ms", TABLE_TIME, AT(wall_ms), 1, 2, "-", "The host's clock around the whole call."},
    {"swapped", "swapped %", TABLE_TIME, AT(swapped), 100, 3, "-",
     "Pixels that hit here and miss on single 8x8, or the reverse. At most 0.05% may."},
    {"moved", "moved %", TABLE_TIME, AT(moved), 100, 2, "-",
     "Pixels whose depth differs from single's by over four pixel widths. At most 0.5% may."},
    {"psnr_db", "dB", TABLE_TIME, AT(psnr), 1, 1, "-", "PSNR against single's picture: at least 30, and 99 if equal."},
    {"reference_db", "ref. dB", TABLE_TIME, AT(reference_psnr), 1, 1, "-", "With --reference N: PSNR against single's picture at N samples."},

    {"evaluations_per_pixel", "evals/px", TABLE_WORK, AT(evaluations), 1, 1, "-", "Distance evaluations of every kind."},
    {"cone_evaluations", "cone", TABLE_WORK, AT(cone_evaluations), 1, 1, "-", "A pixel's share of its block's cone."},
    {"primary_evaluations", "primary", TABLE_WORK, AT(primary_evaluations), 1, 1, "-", "The pixel's own march."},
    {"lighting_evaluations", "lighting", TABLE_WORK, AT(lighting_evaluations), 1, 1, "-", "Normal, occlusion and shadow."},
    {"evaluations_per_second", "Gevals/s", TABLE_WORK, AT(eval_rate), 1e-9, 3, "-", "Evaluations a second, in thousands of millions."},
    {"ceiling_per_second", "ceiling", TABLE_WORK, AT(peak_eval_rate), 1e-9, 3, "-",
     "The same rate, measured with every lane on the estimator alone, at points that this frame evaluates."},
    {"ceiling_share", "of ceiling %", TABLE_WORK, AT(peak_fraction), 100, 0, "-", "The rate as a share of the ceiling."},
    {"lane_use", "lanes %", TABLE_WORK, AT(lane_use), 100, 1, "-", "Busy lanes in the primary march, counted by ballots."},
    {"loop_lane_use", "in loop %", TABLE_WORK, AT(loop_lane_use), 100, 1, "-", "The same, inside the formula's loops."},
    {"barrier_wait", "barrier", TABLE_WORK, AT(barrier_wait), 1, 1, "-",
     "Idle lane-steps a pixel, waiting at the lds barrier for the group's longest cone."},

    {"registers", "registers", TABLE_MEMORY, AT(registers), 1, 0, "not reported", "A thread of the trace pass, as the driver reports."},
    {"shared_bytes", "shared B", TABLE_MEMORY, AT(shared_bytes), 1, 0, "not reported", "Shared memory of a group, likewise."},
    {"spill_bytes", "spill B", TABLE_MEMORY, AT(spill_bytes), 1, 0, "not reported", "A thread's spills and local arrays, likewise."},
    {"occupancy_estimate", "est. occupancy %", TABLE_MEMORY, AT(occupancy), 100, 0, "-",
     "An estimate, not a measurement: resident subgroups over the most, from registers and group size."},
    {"bytes_written", "written MB", TABLE_MEMORY, AT(bytes_written), 1e-6, 2, "-", "Pixels, sums and blocks."},
    {"bytes_per_second", "GB/s", TABLE_MEMORY, AT(bandwidth), 1e-9, 2, "-", "Those bytes over the GPU time."},
    {"store_segments", "segments", TABLE_MEMORY, AT(store_segments), 1, 2, "-",
     "32-byte memory segments that one subgroup's store touches. The least is one for every 8 lanes."},
    {"no_stores_ms", "no stores ms", TABLE_MEMORY, AT(no_stores_ms), 1, 3, "-",
     "GPU time with all the work done but the pixels' stores switched off."},

    /* Scripts may know the CSV's columns by their places, so later ones go here whatever their table. */
    {"lane_use_all", "all rays %", TABLE_WORK, AT(lane_use_all), 100, 1, "-",
     "Busy lanes over the evaluations of all the pixels' rays, normals and occlusion."},
    {0},
};
// clang-format on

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
        snprintf(result.text, sizeof result.text, "%s", c->missing);
    return result;
}

cell row_label(const row *r)
{
    cell label;
    bool has_layout = r->settings.layout.width != 0;
    snprintf(label.text, sizeof label.text, "%.40s%s%.40s%s%s",
             setting_of(&r->settings, "path").text, has_layout ? " " : "",
             has_layout ? setting_of(&r->settings, "layout").text : "", r->variant[0] ? " " : "",
             r->variant);
    return label;
}
