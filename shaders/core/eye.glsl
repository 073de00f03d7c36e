// The eye's position, in floats or in doubles, and the quantities that are measured from the eye.
#ifndef FL_CORE_EYE_GLSL
#define FL_CORE_EYE_GLSL

#include "core/real.glsl"
#include "core/uniforms.glsl"

fl_real3 fl_eye()
{
#if FL_DOUBLE
    fl_camera_uniforms camera = fl_camera();
    return dvec3(FL_DOUBLES(camera.exact_eye_xy), FL_DOUBLES(camera.exact_eye_z).x);
#else
    return fl_camera().eye;
#endif
}

// The scene's hit threshold where it is a fixed distance, and else zero.
float fl_fixed_threshold()
{
    return FL_HAS_FIXED_THRESHOLD ? fl_marching().fixed_threshold : 0.0;
}

// The hit threshold for a ray with this footprint distance: see trace/ray.glsl.
float fl_threshold_for(float footprint_distance)
{
    return fl_fixed_threshold() > 0.0 ? fl_fixed_threshold()
                                      : fl_marching().hit_slope * footprint_distance;
}

// A point's offset from the eye. Floats hold that well, however deep the view is.
vec3 fl_from_eye(fl_real3 p)
{
    return vec3(p - fl_eye());
}

#endif
