// From a point of the surface to a colour of the scene's gradient.
#ifndef FL_SHADING_PALETTE_GLSL
#define FL_SHADING_PALETTE_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"
#include "trace/surface.glsl"

// The number that colour.source chooses. It has no limits.
float fl_palette_coordinate(fl_surface surface)
{
    const float per_iteration = 0.1; // colour.scale counts iterations in tens
    fl_material_uniforms settings = fl_material_settings();
    if (FL_HAS_OTHER_COLOURS && settings.colour_source == FL_COLOUR_BY_ITERATIONS)
        return per_iteration * surface.orbit.iteration;
    if (FL_HAS_OTHER_COLOURS && settings.colour_source == FL_COLOUR_BY_POSITION)
        return settings.colour_axis == vec3(0.0) ? length(vec3(surface.point))
                                                 : dot(vec3(surface.point), settings.colour_axis);
    return surface.orbit.trap;
}

// From 0 to 1. The gradient runs there and back, so it has no seam however far the coordinate goes.
float fl_gradient_position(float palette_coordinate)
{
    fl_material_uniforms settings = fl_material_settings();
    float along = palette_coordinate * settings.gradient_scale + settings.gradient_offset;
    float triangle_wave = 1.0 - abs(2.0 * fract(0.5 * along) - 1.0);
    return fl_magnitude_is_below(along, fl_huge) ? triangle_wave : 0.0;
}

vec3 fl_gradient(float position)
{
    int last = fl_material_settings().gradient_last;
    float index = position * float(last);
    int below = clamp(int(index), 0, last), above = min(below + 1, last);
    return mix(fl_gradient_colour(below), fl_gradient_colour(above), fract(index));
}

#endif
