// The choice of integrator. It is made with #if because a driver inlines a dead branch before it
// drops it, and an unused integrator holds several copies of the formula.
#ifndef FL_SHADING_INTEGRATOR_GLSL
#define FL_SHADING_INTEGRATOR_GLSL

#include "core/sampler.glsl"
#include "trace/ray.glsl"
#include "trace/surface.glsl"

#if FL_PATH_TRACING
#include "shading/path_tracer.glsl"
#elif FL_HAS_GLASS
#include "shading/direct_glass.glsl"
#else
#include "shading/direct_light.glsl"
#endif

// The radiance that comes back along the camera ray from the surface that it hit at `depth`, and
// the part of it that came by way of a bounce. Direct light has no such part.
vec3 fl_integrate(inout fl_sampler rng, fl_ray ray, float depth, fl_surface surface,
                  out vec3 indirect)
{
    indirect = vec3(0.0);
#if FL_PATH_TRACING
    fl_path path = fl_trace_path(rng, ray, surface);
    indirect = path.indirect;
    return path.direct + path.indirect;
#elif FL_HAS_GLASS
    return fl_light_with_glass(rng, ray, depth, surface);
#elif FL_HAS_MIRRORS
    return fl_light_with_reflection(rng, ray, depth, surface);
#else
    return fl_light_surface(rng, depth, -ray.direction, surface).radiance;
#endif
}

#endif
