// The panel's triangles. The font is drawn at its own size, so it needs no filter.
#include "passes/present.glsl"

layout(location = 0) in vec2 fl_place;
layout(location = 1) in vec4 fl_tint;

void main()
{
    ivec2 texel = clamp(ivec2(fl_place * vec2(fl_screen.size)), ivec2(0), fl_screen.size - 1);
    uint coverage = fl_atlas[2 * FL_PALETTE_COLOURS + texel.y * fl_screen.size.x + texel.x];
    fl_colour = vec4(fl_tint.rgb, fl_tint.a * float(coverage) / 255.0);
}
