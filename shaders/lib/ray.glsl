// Rays, and the one door to the formula.

struct fl_ray {
    fl_real3 origin;
    vec3 direction; // unit length
};

fl_real3 fl_point_on(fl_ray ray, float t)
{
    return ray.origin + fl_real3(ray.direction * t);
}

// `position` is in pixels from the full image's top left corner; this adds the sample's jitter.
fl_ray fl_camera_ray(vec2 position)
{
    vec2 offset = (position - fl_frame.centre) + fl_jitter();
    vec3 direction = fl_frame.forward + fl_frame.right * offset.x + fl_frame.down * offset.y;
    return fl_ray(fl_frame.eye, normalize(direction));
}

fl_ray fl_pixel_ray(ivec2 pixel)
{
    return fl_camera_ray(vec2(pixel) + 0.5);
}

float fl_distance(fl_real3 p)
{
    FL_IF_COUNTING(fl_count_evaluation(p));
    return fl_estimate(p);
}

// Lavapipe gives all the loops of an invocation 65535 passes between them, and then runs each loop
// once without a word. So end with a loop that should run twice, and report it if it does not.
void fl_check_loop_limit()
{
#if FL_LAVAPIPE
    int passes = 1;
    for (int i = 0; i < fl_frame.two; i++)
        passes += passes;
    if (passes != 4) FL_TALLY(fl_tally.cut_short, 1u, 0u);
#endif
}
