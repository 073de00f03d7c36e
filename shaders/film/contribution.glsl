// What a sample adds to its pixel's sums.
#ifndef FL_FILM_CONTRIBUTION_GLSL
#define FL_FILM_CONTRIBUTION_GLSL

#include "core/common.glsl"
#include "core/diagnostics.glsl"
#include "core/interface/sums.glsl"
#include "core/sample.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"
#include "trace/view.glsl"

bool fl_is_transparent()
{
    return FL_HAS_TRANSPARENCY && fl_frame().is_transparent != 0;
}

fl_pixel_sums fl_zero_sums()
{
    return fl_pixel_sums(vec4(0.0), vec3(0.0), 0.0, vec3(0.0), 0.0, vec3(0.0), 0.0, vec3(0.0));
}

fl_pixel_sums fl_add_sums(fl_pixel_sums a, fl_pixel_sums b)
{
    a.radiance += b.radiance;
    a.indirect += b.indirect;
    a.samples += b.samples;
    a.albedo += b.albedo;
    a.direct_squared += b.direct_squared;
    a.normal += b.normal;
    a.indirect_squared += b.indirect_squared;
    a.emission += b.emission;
    return a;
}

// Returns what one sample adds to its pixel's sums.
fl_pixel_sums fl_contribution(ivec2 pixel, fl_camera_sample traced)
{
    if (!fl_is_in_view(pixel)) traced = fl_missed_sample(vec3(0.0));
    // One NaN or infinity would never average out.
    vec3 radiance = traced.radiance;
    bool is_finite = fl_magnitude_is_below(radiance.r + radiance.g + radiance.b, fl_huge);
    if (!is_finite) fl_report_non_finite_sample(pixel);
    bool is_dropped = !is_finite || (fl_is_transparent() && !traced.is_hit);

    fl_pixel_sums sums = fl_zero_sums();
    sums.radiance = vec4(is_dropped ? vec3(0.0) : radiance, traced.is_hit);
    if (FL_HAS_SHADOW_CATCHER && !traced.is_hit) sums.radiance.a = traced.matte;
    sums.samples = 1.0;
    if (FL_SUMS_GUIDES && !is_dropped) {
        const float max_luminance = 1e12; // a million of its squares still fit in a float
        float direct = min(fl_luminance(radiance - traced.indirect), max_luminance);
        float indirect = min(fl_luminance(traced.indirect), max_luminance);
        sums.indirect = traced.indirect;
        sums.albedo = traced.albedo;
        sums.normal = traced.normal;
        if (FL_SUMS_EMISSION) sums.emission = traced.emission;
        sums.direct_squared = direct * direct;
        sums.indirect_squared = indirect * indirect;
    }
    return sums;
}

#endif
