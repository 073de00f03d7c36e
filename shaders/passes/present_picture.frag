// Stretches the picture over the screen.
#include "passes/present.glsl"

vec4 fl_texel(ivec2 pixel)
{
    pixel = clamp(pixel, ivec2(0), fl_screen.size - 1);
    return unpackUnorm4x8(fl_layers[pixel.y * fl_screen.pitch + pixel.x]);
}

void main()
{
    vec2 place = gl_FragCoord.xy * fl_screen.scale - 0.5;
#if FL_SMOOTH
    ivec2 first = ivec2(floor(place));
    vec2 along = fract(place);
    vec4 colour = mix(mix(fl_texel(first), fl_texel(first + ivec2(1, 0)), along.x),
                      mix(fl_texel(first + ivec2(0, 1)), fl_texel(first + 1), along.x), along.y);
#else
    vec4 colour = fl_texel(ivec2(place + 0.5));
#endif
    fl_colour = vec4(mix(vec3(0.25), colour.rgb, colour.a), 1.0);
}
