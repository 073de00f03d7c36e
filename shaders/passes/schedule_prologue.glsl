// All that a user's schedule may use: see docs/experiments.md. The user's text follows this, and
// user_schedule.comp follows that.
#ifndef FL_PASSES_SCHEDULE_PROLOGUE_GLSL
#define FL_PASSES_SCHEDULE_PROLOGUE_GLSL

#include "passes/barrier_counts.glsl"
#include "passes/pixel.glsl"
#include "trace/bounds.glsl"
#include "trace/cone.glsl"
#include "trace/user_extensions.glsl"

const ivec2 floret_layout = ivec2(FL_LAYOUT_WIDTH, FL_LAYOUT_HEIGHT);
const int floret_block = FL_BLOCK;

struct floret_span {
    float start, end;
    float cost; // the evaluations that went into it, for each pixel that it serves
};

floret_span fl_span_with_cost(vec2 span, float cost)
{
    return floret_span(span.x, span.y, cost);
}

ivec2 floret_first_pixel()
{
    return (fl_tile.first_group + ivec2(gl_WorkGroupID.xy)) * floret_layout;
}

floret_span floret_whole_span(ivec2 pixel)
{
    return fl_span_with_cost(fl_whole_span(pixel, fl_tile.first_sample), 0.0);
}

#if FL_READS_CONE_SPANS
#include "passes/load_blocks.glsl"

floret_span floret_block_span(ivec2 pixel)
{
    if (!fl_in_tile(pixel)) return fl_span_with_cost(fl_empty_span, 0.0);
    uint cost = FL_COUNTING ? fl_evaluations_for_pixel(pixel, fl_tile.first_sample).x : 0u;
    return fl_span_with_cost(fl_load_block(fl_block_of(pixel), fl_tile.first_sample).xy,
                             float(cost) / FL_COUNT_SCALE);
}
#endif

floret_span floret_cone_span(ivec2 first_pixel, int side, floret_span outer)
{
    ivec2 in_tile = min(first_pixel + side, fl_tile.first_pixel + fl_tile.size) -
                    max(first_pixel, fl_tile.first_pixel);
    if (any(lessThanEqual(in_tile, ivec2(0)))) return outer;
    fl_ray axis = fl_cone_axis(first_pixel, side, fl_tile.first_sample);
    float slope = fl_cone_slope(side);
    vec2 span = fl_camera_span(axis, slope);
    span = fl_march_cone(axis, slope, vec2(max(span.x, outer.start), min(span.y, outer.end)));
    float cost = FL_COUNTING ? float(fl_new_evaluations()) / float(in_tile.x * in_tile.y) : 0.0;
    if (FL_COUNTING) fl_is_own_work = fl_has_own_pixels(first_pixel, ivec2(side));
    if (FL_COUNTING) fl_count_as(FL_WORK_CONES);
    fl_check_loop_limit();
    return fl_span_with_cost(span, outer.cost + cost);
}

floret_span floret_cone_span(ivec2 first_pixel, int side)
{
    return floret_cone_span(first_pixel, side, floret_span(0.0, fl_huge, 0.0));
}

void floret_barrier()
{
    if (FL_COUNTING) fl_is_own_work = fl_has_own_pixels(floret_first_pixel(), floret_layout);
    fl_counted_barrier();
    // Two counted barriers need a plain one between them.
    if (FL_COUNTING) barrier();
}

void floret_render_pixel(ivec2 pixel, floret_span span)
{
    if (!fl_in_tile(pixel)) return;
    if (FL_COUNTING) fl_reset_counts();
    if (FL_COUNTING) fl_counts[FL_COUNT_CONE] = uint(span.cost * FL_COUNT_SCALE + 0.5);
    fl_render_pixel(pixel, vec2(span.start, span.end));
}

#endif
