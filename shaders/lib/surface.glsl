// The shape of the surface around a hit. The loops here stay rolled: with a copy of the estimator
// for each tap, the program outgrows the instruction cache, and the Mandelbulb takes 45% longer.

struct fl_surface {
    fl_real3 point;
    vec3 normal;
    float distance;  // as it seems: see fl_ray
    float threshold; // the estimate at the point
    float tint;      // what chooses the colour
    bool on_ground;
};

float fl_tint(fl_real3 point)
{
#if FL_HAS_OTHER_COLOURS
    if (fl_frame.colour_source == FL_COLOUR_BY_ITERATIONS) return 0.1 * fl_iteration();
    if (fl_frame.colour_source == FL_COLOUR_BY_POSITION)
        return fl_frame.colour_axis == vec3(0.0) ? length(vec3(point))
                                                 : dot(vec3(point), fl_frame.colour_axis);
#endif
    return fl_trap();
}

fl_surface fl_surface_at(fl_ray ray, fl_hit hit)
{
    float distance = fl_seeming_distance(ray, hit.t);
    fl_surface surface = fl_surface(fl_point_on(ray, hit.t), -ray.direction, distance,
                                    fl_frame.hit_slope * distance, 0.0, hit.on_ground);
    if (hit.on_ground) {
        surface.normal = fl_frame.sky_up;
        return surface;
    }
    // The gradient from four taps at the corners of a tetrahedron.
    vec3 gradient = vec3(0.0), corner = vec3(1.0);
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        corner = vec3(corner.z, -corner.y, -corner.x); // a quarter turn and a mirror: the next one
        gradient += corner * fl_distance(surface.point + corner * surface.threshold);
    }
    surface.tint = fl_tint(surface.point);
    // Inside the solid there may be no gradient, and then the surface faces the eye.
    float size_squared = dot(gradient, gradient);
    if (size_squared > 1e-36 && size_squared < 1e36)
        surface.normal = gradient * inversesqrt(size_squared);
    return surface;
}

// From 0 in a crevice to 1 in the open: in the open, the estimate grows as fast as we move away.
float fl_openness(fl_surface surface)
{
    if (fl_frame.occlusion_slope == 0.0) return 1.0;
    const int taps = 5;
    float height = max(fl_frame.occlusion_slope * surface.distance, 1e-30), sum = 0.0;
    [[dont_unroll]] for (int i = 0; i < taps; i++, height *= 0.5) {
        fl_real3 point = surface.point + surface.normal * height;
        float d = fl_distance(point), to_ground = fl_height_above_ground(point);
        if (to_ground >= 0.0) d = min(d, to_ground);
        sum += clamp(d / (height + surface.threshold), 0.0, 1.0);
    }
    return pow(max(sum / taps, 1e-6), fl_frame.occlusion_power);
}
