// The host has put the corners in clip space already.
layout(location = 0) in vec4 fl_corner; // and its place in the font
layout(location = 1) in vec4 fl_corner_tint;
layout(location = 0) out vec2 fl_place;
layout(location = 1) out vec4 fl_tint;

void main()
{
    gl_Position = vec4(fl_corner.xy, 0.0, 1.0);
    fl_place = fl_corner.zw;
    fl_tint = fl_corner_tint;
}
