// From a point of the surface to a colour of its material's gradient.
#ifndef FL_SHADING_PALETTE_GLSL
#define FL_SHADING_PALETTE_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"
#include "sdf/formula.glsl"
#include "sdf/noise.glsl"

// Returns the number that colour.source chooses to colour by, which may have any size. `point` is
// in the formula's space.
float fl_palette_coordinate(fl_material_uniforms settings, fl_orbit_data orbit, vec3 point)
{
    const float per_iteration = 0.1; // colour.scale counts iterations in tens
    if (FL_HAS_OTHER_COLOURS && settings.colour_source == FL_COLOUR_BY_ITERATIONS)
        return per_iteration * orbit.iteration;
    if (FL_HAS_OTHER_COLOURS && settings.colour_source == FL_COLOUR_BY_POSITION)
        return settings.colour_axis == vec3(0.0) ? length(point) : dot(point, settings.colour_axis);
    if (FL_HAS_NOISE_COLOURS && settings.colour_source == FL_COLOUR_BY_NOISE)
        return 0.5 + 0.5 * fl_fbm(point / settings.texture_size);
    return orbit.trap;
}

// Returns the place in the gradient, from 0 to 1. Unless the gradient repeats, it runs there and
// back, so that it has no seam. A coordinate that is not finite gives zero.
float fl_gradient_position(fl_material_uniforms settings, float palette_coordinate)
{
    float along = palette_coordinate * settings.gradient_scale + settings.gradient_offset;
    float triangle_wave = 1.0 - abs(2.0 * fract(0.5 * along) - 1.0);
    float position =
        FL_HAS_MATERIALS && settings.repeats_gradient != 0 ? fract(along) : triangle_wave;
    return fl_magnitude_is_below(along, fl_huge) ? position : 0.0;
}

// The uniform block's gradient has evenly spaced colours.
vec3 fl_even_gradient(int last, float position)
{
    float index = position * float(last);
    int below = clamp(int(index), 0, last), above = min(below + 1, last);
    return mix(fl_gradient_colour(below), fl_gradient_colour(above), fract(index));
}

// In the tables each stop has a position, so a binary search finds the two around this one.
vec3 fl_gradient_of_stops(int material, int last, float position)
{
    int index = 0;
    for (int stride = (1 << findMSB(last + 1)); stride > 0; stride /= 2)
        if (index + stride <= last && fl_gradient_stop(material, index + stride).w <= position)
            index += stride;
    vec4 below = fl_gradient_stop(material, index);
    vec4 above = fl_gradient_stop(material, min(index + 1, last));
    float along = (position - below.w) / max(above.w - below.w, 1e-9);
    return mix(below.rgb, above.rgb, clamp(along, 0.0, 1.0));
}

vec3 fl_gradient(int material, fl_material_uniforms settings, float position)
{
    if (!FL_HAS_MATERIALS) return fl_even_gradient(settings.gradient_last, position);
    return settings.tint * fl_gradient_of_stops(material, settings.gradient_last, position);
}

#endif
