// The two jobs that the paths schedule: a block's cone, and a pixel's sample.

// The first sample goes through the pixel's centre, so the geometry is taken from it.
void fl_store_geometry(ivec2 pixel, float depth, vec3 normal, vec3 position)
{
    const uint geometry = 1u << FL_LAYER_DEPTH | 1u << FL_LAYER_NORMAL | 1u << FL_LAYER_POSITION;
    if ((fl_tile.layers & geometry) == 0u || fl_later_samples > 0) return;
    fl_store(FL_LAYER_DEPTH, pixel, depth);
    fl_store(FL_LAYER_NORMAL, pixel, normal);
    fl_store(FL_LAYER_POSITION, pixel, position);
}

// Looks for a hit within `span`. Returns the light, and one for a hit.
vec4 fl_trace_sample(ivec2 pixel, vec2 span)
{
    fl_ray ray = fl_pixel_ray(pixel);
    fl_seed_random(pixel);
    FL_IF_COUNTING(fl_count_subgroup(pixel));
    fl_hit hit = fl_trace(ray, span, fl_frame.max_steps);
    FL_IF_COUNTING(fl_count_march(hit.found, hit.out_of_steps));
    if (hit.out_of_steps) FL_TALLY(fl_tally.out_of_steps, 1u, 0u);
    if (hit.is_nan) FL_TALLY(fl_tally.nan_estimates, 1u, 0u);
    // Every writer stores the same value, so this needs no atomic, and nearly all only read.
    if (hit.found && !hit.on_ground && fl_tally.has_hit == 0u) fl_tally.has_hit = 1u;

    vec3 light;
    if (hit.found) {
        fl_surface surface = fl_surface_at(ray, hit);
        fl_store_geometry(pixel, hit.t, surface.normal, vec3(surface.point));
#if FL_PATH_TRACING
        light = fl_follow_path(ray, surface);
#else
        light = fl_shade(pixel, ray, hit.t, surface);
#endif
    } else {
        fl_store_geometry(pixel, uintBitsToFloat(0x7f800000u), vec3(0.0), vec3(0.0));
        light = fl_background(pixel, ray.direction);
    }
    light = fl_through_air(pixel, ray, hit, light);
    FL_IF_COUNTING(fl_count_lighting(pixel));
    fl_check_loop_limit();

    // One NaN or infinity would never average out.
    bool is_dropped = !fl_magnitude_is_below(light.r + light.g + light.b, 1e30);
    if (is_dropped) FL_TALLY(fl_tally.non_finite_samples, 1u, 0u);
    if (FL_HAS_TRANSPARENCY != 0 && fl_frame.is_transparent != 0 && !hit.found) is_dropped = true;
    return vec4(is_dropped ? vec3(0.0) : light, hit.found);
}

void fl_render_pixel(ivec2 pixel, vec2 span)
{
    vec4 sampled = fl_trace_sample(pixel, span);
    fl_store_sum(pixel, fl_earlier_sum(pixel) + sampled);
    FL_IF_COUNTING(fl_store_counts(pixel));
}

void fl_render_block(ivec2 block)
{
    int index = fl_block_index(block);
    fl_ray axis = fl_block_axis(block);
    vec2 span = fl_march_cone(axis);
    fl_blocks[index].span = span;
    FL_IF_COUNTING(uint cone_steps = fl_evaluations);
#if FL_SHORTCUT_SHARED_SHADOWS
    fl_trace_shared_shadow(index, axis, span);
#endif
    FL_IF_COUNTING(fl_blocks[index].steps = uvec2(cone_steps, fl_evaluations - cone_steps));
    fl_check_loop_limit();
}

// The span of a pixel that has no cone to start from.
vec2 fl_whole_span(ivec2 pixel)
{
    return fl_camera_span(fl_pixel_ray(pixel), 0.0);
}

// The span that fl_render_block left for the pixel.
vec2 fl_stored_span(ivec2 pixel)
{
    FL_IF_COUNTING(fl_counts[FL_COUNT_CONE] = fl_block_shares(pixel).x);
    return fl_blocks[fl_block_index(fl_block_of(pixel))].span;
}
