// The eye's position, with all the digits that the frame has.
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

// A point's offset from the eye. Floats hold that well, however deep the view is.
vec3 fl_from_eye(fl_real3 p)
{
    return vec3(p - fl_eye());
}

#endif
