// The vertices of the panel's triangles. The host has put them in clip space already.
layout(location = 0) in vec4 fl_corner; // the position in xy, and the texture coordinates in zw
layout(location = 1) in vec4 fl_corner_tint;
layout(location = 0) out vec2 fl_uv;
layout(location = 1) out vec4 fl_tint;

void main()
{
    gl_Position = vec4(fl_corner.xy, 0.0, 1.0);
    fl_uv = fl_corner.zw;
    fl_tint = fl_corner_tint;
}
