/* Time follows the lane-steps that are issued, which are the evaluations over the lane use. So a
 * reason is given only where the lane-steps grew along with the time, and it names whichever of the
 * two factors grew more. Ratios multiply, so their logarithms are compared. */
#include "reasons.h"

#include "labels.h"
#include "queries.h"

#include <math.h>

/* A count is called the reason, or a part of the reason, if it accounts for these shares of the
 * slowdown's logarithm. */
static const double most_of_it = 0.5, part_of_it = 0.2;
/* Two shares that differ by less are not worth a mention. */
static const double notable_share = 0.1;

static double idle_lane_steps(const floret_work *work)
{
    return work->lane_steps - work->evaluations;
}

/* Names the kind of work in which the loser leaves the most lanes idle, beyond what the winner
 * does. */
static void write_idle_work(FILE *out, const row *loser, const row *winner)
{
    const floret_work *ours = NULL, *theirs = NULL, *work;
    for (size_t i = 0; (work = floret_result_work(loser->counted, i)); i++) {
        const floret_work *other = floret_result_work(winner->counted, i);
        if (is_waiting(work)) continue;
        if (ours && idle_lane_steps(work) - idle_lane_steps(other) <=
                        idle_lane_steps(ours) - idle_lane_steps(theirs))
            continue;
        ours = work;
        theirs = other;
    }
    if (!ours) return;
    fprintf(out, "it keeps %.0f%% of lanes busy in %s", 100 * ours->evaluations / ours->lane_steps,
            work_in_words(ours));
    if (theirs->lane_steps > 0)
        fprintf(out, ", against %.0f%%", 100 * theirs->evaluations / theirs->lane_steps);
}

static void write_lane_steps(FILE *out, const row *loser, const row *winner)
{
    const row_stats *ours = &loser->stats, *theirs = &winner->stats;
    double more_evaluations = ours->evaluations / theirs->evaluations;
    double more_idling = ours->lane_steps / theirs->lane_steps / more_evaluations;
    floret_extent shape = loser->subgroup_shape, other = winner->subgroup_shape;
    bool has_other_shape =
        shape.width && other.width && (shape.width != other.width || shape.height != other.height);
    if (!(more_idling > more_evaluations))
        fprintf(out, "it evaluates the formula %.1f times a pixel, against %.1f", ours->evaluations,
                theirs->evaluations);
    else if (has_other_shape && ours->lane_use_all < theirs->lane_use_all)
        fprintf(out, "its subgroups are %ux%u pixels and keep %.0f%% of lanes busy, against %.0f%%",
                shape.width, shape.height, 100 * ours->lane_use_all, 100 * theirs->lane_use_all);
    else
        write_idle_work(out, loser, winner);
}

/* These differences can cost time, but no count says how much. */
static void write_suspect(FILE *out, const row_stats *ours, const row_stats *theirs)
{
    const double low_occupancy = 0.3; /* above this, a tracer has little to gain */
    if (ours->branch_coherence < theirs->branch_coherence - notable_share)
        fprintf(out, "; its lanes agree at %.0f%% of the formula's ifs, against %.0f%%",
                100 * ours->branch_coherence, 100 * theirs->branch_coherence);
    else if (ours->occupancy < low_occupancy && ours->occupancy < theirs->occupancy)
        fprintf(out, "; its estimated occupancy is %.0f%%, against %.0f%%", 100 * ours->occupancy,
                100 * theirs->occupancy);
    else if (ours->barrier_share > theirs->barrier_share + notable_share)
        fprintf(out, "; its lanes spend %.0f%% of their steps at barriers, against %.0f%%",
                100 * ours->barrier_share, 100 * theirs->barrier_share);
    else if (ours->spill_bytes > theirs->spill_bytes)
        fprintf(out, "; a thread keeps %.0f bytes in memory, against %.0f", ours->spill_bytes,
                theirs->spill_bytes);
}

void write_reason(FILE *stream, const row *loser, const row *winner)
{
    const row_stats *ours = &loser->stats, *theirs = &winner->stats;
    double slowdown = log(loser->time.median / winner->time.median);
    /* Without ballots, evaluations are all that is known. */
    double more_steps = isnan(ours->lane_steps + theirs->lane_steps)
                            ? ours->evaluations / theirs->evaluations
                            : ours->lane_steps / theirs->lane_steps;
    double more_passes = ours->loop_lane_steps / theirs->loop_lane_steps;
    if (log(more_steps) >= part_of_it * slowdown) {
        fputs(log(more_steps) >= most_of_it * slowdown ? ": " : ", in part because ", stream);
        write_lane_steps(stream, loser, winner);
    } else if (isfinite(more_passes) && log(more_passes) >= most_of_it * slowdown) {
        fprintf(stream, ": the formula's loops issue %.0f%% more lane-steps",
                100 * (more_passes - 1));
    } else {
        fputs(", which its lane-steps do not explain", stream);
        write_suspect(stream, ours, theirs);
    }
}
