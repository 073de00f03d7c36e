// One cone stands in for the rays of a block while they are all far from the surface.

fl_ray fl_block_axis(ivec2 block)
{
    return fl_camera_ray(vec2(block * FL_BLOCK) + 0.5 * FL_BLOCK);
}

// Returns a distance before which no ray of the block hits.
float fl_march_cone(fl_ray axis)
{
    // Wide enough for the corner pixels' centres, and for their hit thresholds.
    float slope = fl_frame.pixel_slope * sqrt(2.0) * (FL_BLOCK - 1) + fl_frame.hit_slope;
    vec2 span = fl_camera_span(axis, slope);
    float t = span.x, shrink = 1.0 / (1.0 + slope);
    for (int steps = 0; steps < fl_frame.max_steps && t <= span.y; steps++) {
        // The longest step after which the empty sphere still holds the cone's cross-section.
        float room = fl_distance(fl_point_on(axis, t)) * fl_frame.step_scale;
        float radius = slope * t, stride = (room - radius) * shrink;
        if (!(stride > 0.25 * radius)) return t + (stride > 0.0 ? stride : 0.0);
        t += stride;
    }
    return t <= span.y ? t : 2.0 * fl_frame.far;
}
