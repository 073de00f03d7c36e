// What is known of the surface at a hit.
#ifndef FL_TRACE_SURFACE_GLSL
#define FL_TRACE_SURFACE_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "trace/march.glsl"
#include "trace/ray.glsl"

struct fl_surface {
    fl_real3 point;
    vec3 normal;              // unit length
    float footprint_distance; // of the ray that hit it: see fl_ray
    float threshold;          // the hit threshold, and so about the estimate at the point
    fl_orbit_data orbit;      // zero on the ground
    bool on_ground;
    int object;
    bool is_glass_exit; // the ray came from within the glass, and the normal points back into it
    bool is_subsurface; // the light comes here through a translucent solid, and meets no coat
};

// Returns the ground's surface, for a ray that meets it at distance t. This does not evaluate the
// formula.
fl_surface fl_ground_at(fl_ray ray, float t)
{
    fl_surface surface;
    surface.point = fl_point_on(ray, t);
    surface.normal = fl_sky().up;
    surface.footprint_distance = fl_footprint_distance(ray, t);
    surface.threshold = fl_threshold_for(surface.footprint_distance);
    surface.orbit = fl_orbit_data(0.0, 0.0);
    surface.on_ground = true;
    surface.object = 0;
    surface.is_glass_exit = surface.is_subsurface = false;
    return surface;
}

// Returns the surface at a ray's hit, with its normal and its orbit.
fl_surface fl_surface_at(fl_ray ray, fl_hit hit)
{
    fl_surface surface = fl_ground_at(ray, hit.t);
    surface.on_ground = hit.on_ground;
    if (hit.on_ground) return surface;
    surface.normal = -ray.direction; // inside the solid there may be no gradient to replace this
    surface.is_glass_exit = FL_HAS_GLASS && hit.part == fl_glass;

    // The gradient comes from four taps at the corners of a tetrahedron. sdf/field.glsl says why
    // the loop stays rolled. Refraction shows any error in a normal, and many estimators are flat
    // within the solid, so with glass the taps must stay outside it. A corner is sqrt(3) reaches
    // away, which at 0.4 thresholds each is less than one threshold.
    float reach = (FL_HAS_GLASS ? 0.4 : 1.0) * surface.threshold;
    vec3 gradient = vec3(0.0), corner = vec3(1.0);
    [[dont_unroll]] for (int i = 0; i < (FL_HAS_COLOUR_ORBIT ? 5 : 4); i++) {
        corner = vec3(corner.z, -corner.y, -corner.x); // the tetrahedron's next corner
        // If the colour has an orbit of its own, a fifth tap follows that, at the point itself.
        floret_needs_colour = FL_HAS_COLOUR_ORBIT && i == 4;
        if (floret_needs_colour) corner = vec3(0.0);
        fl_query_result tap = fl_query(surface.point + corner * reach, hit.part);
        gradient += corner * tap.distance;
        // Otherwise the fourth tap's orbit stands for the point's. It is within a pixel of the
        // point, and saves an evaluation.
        surface.orbit = tap.orbit;
        surface.object = tap.object;
    }
    floret_needs_colour = false;
    if (FL_COUNTING) fl_count_as(FL_WORK_NORMALS);
    // Normalise, unless the squared length is about to underflow or overflow.
    float length_squared = dot(gradient, gradient);
    if (surface.is_glass_exit) gradient = -gradient;
    if (length_squared > 1e-36 && length_squared < 1e36)
        surface.normal = gradient * inversesqrt(length_squared);
    return surface;
}

#endif
