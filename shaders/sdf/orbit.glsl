// What the steps of a hybrid pass along.
#ifndef FL_SDF_ORBIT_GLSL
#define FL_SDF_ORBIT_GLSL

#include "core/real.glsl"

// Users may construct this by position, so its members must stay as they are.
struct floret_orbit {
    fl_real3 z;
    fl_real w;          // a fourth coordinate, for quaternions
    float derivative;   // how much the steps have magnified space here
    fl_real3 c;         // the point, or the constant of Julia mode
    float c_derivative; // one, or zero in Julia mode
    float trap;         // the least |z|^2 that a step has noted
};

void floret_magnify(inout floret_orbit orbit, fl_real factor)
{
    orbit.z *= factor;
    orbit.derivative *= abs(float(factor));
}

#endif
