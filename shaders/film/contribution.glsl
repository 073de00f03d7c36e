// What a sample adds to its pixel's sum.
#ifndef FL_FILM_CONTRIBUTION_GLSL
#define FL_FILM_CONTRIBUTION_GLSL

#include "core/common.glsl"
#include "core/diagnostics.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"

bool fl_is_transparent()
{
    return FL_HAS_TRANSPARENCY && fl_frame().is_transparent != 0;
}

// Returns the radiance, and in w the coverage: one for a hit.
vec4 fl_contribution(vec3 radiance, bool is_hit)
{
    // One NaN or infinity would never average out.
    bool is_finite = fl_magnitude_is_below(radiance.r + radiance.g + radiance.b, fl_huge);
    if (!is_finite) fl_report_non_finite_sample();
    bool is_dropped = !is_finite || (fl_is_transparent() && !is_hit);
    return vec4(is_dropped ? vec3(0.0) : radiance, is_hit);
}

#endif
