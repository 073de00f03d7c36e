// The shape of the surface around a hit.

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
    vec3 gradient = vec3(0.0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec3 corner = vec3(i < 2 ? 1 : -1, i % 2 == 0 ? 1 : -1, i % 3 == 0 ? 1 : -1);
        gradient += corner * fl_distance(surface.point + corner * (0.5 * surface.threshold));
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
    float reach = max(fl_frame.occlusion_slope * surface.t, 1e-30), sum = 0.0;
    [[unroll]] for (int i = 0; i < taps; i++) {
        float height = reach * exp2(float(i + 1 - taps));
        float d = fl_distance(surface.point + surface.normal * height);
        sum += clamp(d / (height + surface.threshold), 0.0, 1.0);
    }
    float mean = sum / taps;
    return mean * (2.0 - mean);
}
