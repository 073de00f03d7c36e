// The shape of the surface around a hit. The loops here stay rolled: with a copy of the estimator
// for each tap, the program outgrows the instruction cache, and the Mandelbulb takes 45% longer.

struct fl_surface {
    fl_real3 point;
    vec3 normal;
    float t;         // from the eye
    float threshold; // the estimate at the point
    float trap;
};

fl_surface fl_surface_at(fl_ray ray, float t)
{
    fl_surface surface = fl_surface(fl_point_on(ray, t), -ray.direction, t, 0.0, 0.0);
    surface.threshold = fl_frame.hit_slope * t;
    // The gradient from four taps at the corners of a tetrahedron.
    vec3 gradient = vec3(0.0), corner = vec3(1.0);
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        corner = vec3(corner.z, -corner.y, -corner.x); // a quarter turn and a mirror: the next one
        gradient += corner * fl_distance(surface.point + corner * surface.threshold);
    }
    surface.trap = fl_trap();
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
    float height = max(fl_frame.occlusion_slope * surface.t, 1e-30), sum = 0.0;
    [[dont_unroll]] for (int i = 0; i < taps; i++, height *= 0.5) {
        float d = fl_distance(surface.point + surface.normal * height);
        sum += clamp(d / (height + surface.threshold), 0.0, 1.0);
    }
    return pow(max(sum / taps, 1e-6), fl_frame.occlusion_power);
}
