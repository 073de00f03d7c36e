// The panel's triangles that show a picture, such as a thumbnail.
layout(binding = 0) uniform sampler2D fl_atlas;
layout(location = 0) in vec2 fl_uv;
layout(location = 1) in vec4 fl_tint;
layout(location = 0) out vec4 fl_colour;

void main()
{
    fl_colour = fl_tint * texture(fl_atlas, fl_uv);
}
