// One cone stands in for the rays of a block while they are all far from the surface.

fl_ray fl_block_axis(ivec2 block)
{
    return fl_camera_ray(vec2(block * FL_BLOCK) + 0.5 * FL_BLOCK);
}

// Returns the span outside which no ray of the block hits.
vec2 fl_march_cone(fl_ray axis)
{
    // Wide enough for the corner pixels' centres, and for their hit thresholds.
    float slope = fl_frame.pixel_slope * sqrt(2.0) * (FL_BLOCK - 1) + fl_frame.hit_slope;
    vec2 span = fl_camera_span(axis, slope);
    float t = span.x, shrink = 1.0 / (1.0 + slope);
    // A cone that stops early is still safe, and the pass need not wait for it.
    int max_steps = min(fl_frame.max_steps, int(128.0 / fl_frame.step_scale));
    for (int steps = 0; steps < max_steps && t <= span.y; steps++) {
        // The longest step after which the empty sphere still holds the cone's cross-section.
        float room = fl_distance(fl_point_on(axis, t)) * fl_frame.step_scale;
        float radius = slope * fl_seeming_distance(axis, t), stride = (room - radius) * shrink;
        if (!(stride > 0.25 * radius)) return vec2(t + (stride > 0.0 ? stride : 0.0), span.y);
        t += stride;
    }
    return vec2(t, span.y);
}
