// The panel's triangles. The font's one channel is its coverage.
layout(binding = 0) uniform sampler2D fl_font;
layout(location = 0) in vec2 fl_uv;
layout(location = 1) in vec4 fl_tint;
layout(location = 0) out vec4 fl_colour;

void main()
{
    fl_colour = vec4(fl_tint.rgb, fl_tint.a * texture(fl_font, fl_uv).r);
}
