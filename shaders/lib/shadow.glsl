// Soft shadows: the narrowest angle, estimate over distance, at which a ray to the sun passes the
// surface. "Light" here is that angle over the penumbra's width, and at most one.

const int fl_max_shadow_steps = 128;
const float fl_full_shadow = 0.02;

// Where the ray leaves the bounding volume, and the penumbra that reaches out of it. The reach
// keeps the sun shining in a dive, however many larger walls close in above.
float fl_shadow_end(fl_real3 point, vec3 to_light, float threshold)
{
    float margin = 0.25 * fl_bounds_reach() + fl_estimate_slack * threshold;
    return min(fl_ray_span(fl_ray(point, to_light, 0.0, 1.0), margin).y, fl_frame.shadow_reach);
}

// Lowers `light` by what the ray passes from `s` to `end`. `threshold` is the shortest step.
float fl_march_shadow(fl_real3 point, vec3 to_light, float threshold, float s, float end, float light)
{
    fl_ray ray = fl_ray(point, to_light, 0.0, 1.0);
    s = max(s, 1e-30);
    for (int steps = 0; steps < fl_max_shadow_steps && s < end && light > fl_full_shadow; steps++) {
        float d = fl_distance(fl_point_on(ray, s));
        light = min(fl_frame.shadow_sharpness * d / s, light);
        float shortest = threshold;
#if FL_SHORTCUT_SHADOW_STRIDES
        // Never creep: what a longer stride steps over would mostly be lost in the penumbra.
        float stride = max(min(0.33 * s, 8.0 * threshold), 0.05 * s);
        shortest = max(shortest, stride * fl_looseness());
#endif
        s += max(d * fl_frame.step_scale, shortest);
    }
    return light > fl_full_shadow ? light : 0.0;
}

// From 0 in full shadow to 1 in the light. `light` is what is known of the ray beyond `end`.
float fl_soft_shadow(fl_real3 point, vec3 to_light, float threshold, float end, float light)
{
    light = fl_march_shadow(point, to_light, threshold, 4.0 * threshold, end, light);
    return smoothstep(fl_full_shadow, 1.0, light);
}

#if FL_SHORTCUT_SHARED_SHADOWS
// Far from the surface, the shadow rays of neighbouring pixels pass the same things. So the cone
// pass traces that part once for each block, and a pixel traces only what is near.

// Where along the shadow ray the near part ends, for a hit that seems `t` away.
float fl_shadow_handover(float t)
{
    const float pixels = 20.0;
    return pixels * 2.0 * fl_frame.pixel_slope * t / fl_looseness();
}

void fl_trace_shared_shadow(int block_index, fl_ray axis, vec2 span)
{
    if (fl_frame.shadow_sharpness == 0.0) return;
    // The whole pass would wait for an axis that grazes the surface; its pixels can do without it.
    fl_hit hit = fl_trace(axis, span, min(fl_frame.max_steps, int(64.0 / fl_frame.step_scale)));
    bool found = hit.found && !hit.out_of_steps;
    fl_real3 point = fl_point_on(axis, hit.t);
    vec3 to_sun = fl_frame.sun_direction;
    float distance = fl_seeming_distance(axis, hit.t), threshold = fl_frame.hit_slope * distance;
    float light = 1.0;
    if (found)
        light = fl_march_shadow(point, to_sun, threshold, fl_shadow_handover(distance),
                                fl_shadow_end(point, to_sun, threshold), light);
    fl_blocks[block_index].shadow = vec2(found ? hit.t : 1e30, light);
}

// Blends the four nearest blocks, as far as they lie at the pixel's depth. False if none does.
bool fl_blend_shared_shadow(ivec2 pixel, float t, float distance, out float light)
{
    const float depth_in_pixels = 20.0;
    float per_depth = 1.0 / (depth_in_pixels * 2.0 * fl_frame.pixel_slope * distance);
    ivec2 first = fl_block_of(pixel + FL_BLOCK / 2) - 1;
    vec2 along = (vec2(pixel - first * FL_BLOCK) + 0.5) / FL_BLOCK - 0.5;
    float sum = 0.0, weights = 0.0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i % 2, i / 2);
        int index = fl_block_index(first + corner);
        vec2 nearness = mix(1.0 - along, along, bvec2(corner));
        vec2 theirs = fl_blocks[index].shadow;
        float weight = nearness.x * nearness.y * max(1.0 - abs(theirs.x - t) * per_depth, 0.0);
        sum += weight * theirs.y;
        weights += weight;
    }
    light = weights > 0.0 ? sum / weights : 1.0;
    return weights > 0.0;
}
#endif

// `depth` is the length of the pixel's ray, or negative for a surface that is seen in a mirror.
float fl_sunlight(ivec2 pixel, float depth, fl_surface surface)
{
    if (fl_frame.shadow_sharpness == 0.0) return 1.0;
    float end, light = 1.0;
#if FL_SHORTCUT_SHARED_SHADOWS
    if ((FL_HAS_MIRRORS == 0 || depth >= 0.0) &&
        fl_blend_shared_shadow(pixel, depth, surface.distance, light))
        end = min(fl_shadow_handover(surface.distance), fl_frame.shadow_reach);
    else
#endif
        end = fl_shadow_end(surface.point, fl_frame.sun_direction, surface.threshold);
    return fl_soft_shadow(surface.point, fl_frame.sun_direction, surface.threshold, end, light);
}
