// Rays, and the one door to the formula.

struct fl_ray {
    fl_real3 origin;
    vec3 direction; // unit length
    // How far off a point of the ray seems: head_start + spread * t. Pixels, thresholds and all
    // that is sized by the view grow with it. For a ray from a perspective eye it is just t.
    float head_start, spread;
};

float fl_seeming_distance(fl_ray ray, float t)
{
    return ray.head_start == 0.0 ? ray.spread * t : ray.head_start + ray.spread * t;
}

fl_real3 fl_eye()
{
#if FL_DOUBLE
    return dvec3(FL_DOUBLES(fl_frame.exact_eye[0]), FL_DOUBLES(fl_frame.exact_eye[1]).x);
#else
    return fl_frame.eye;
#endif
}

fl_real3 fl_point_on(fl_ray ray, float t)
{
    return ray.origin + fl_real3(ray.direction * t);
}

// For what needs no digits beyond those of the view.
vec3 fl_from_eye(fl_real3 p)
{
    return vec3(p - fl_eye());
}

float fl_distance(fl_real3 p)
{
    FL_IF_COUNTING(fl_count_evaluation(p));
    return fl_estimate(p);
}

// Lavapipe gives all the loops of an invocation 65535 passes between them, and then runs each loop
// once without a word. So end with a loop that should run twice, and report it if it does not.
bool fl_met_loop_limit()
{
#if FL_LAVAPIPE
    int passes = 1;
    for (int i = 0; i < fl_frame.two; i++)
        passes += passes;
    return passes != 4;
#else
    return false;
#endif
}

void fl_check_loop_limit()
{
    if (fl_met_loop_limit()) FL_TALLY(fl_tally.cut_short, 1u, 0u);
}
