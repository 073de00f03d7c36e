// Stretches the picture over the window. The host chooses the sampler's filter.
#include "core/interface/present.glsl"

layout(binding = 0) uniform sampler2D fl_picture;
layout(push_constant) uniform fl_present_block { fl_present_constants fl_screen; };
layout(location = 0) out vec4 fl_colour;

void main()
{
    // The picture may fill only the texture's top left, so the filter must stay within its last
    // texels.
    vec2 place =
        min((gl_FragCoord.xy - fl_screen.corner) * fl_screen.scale, vec2(fl_screen.size) - 0.5);
    vec4 colour = textureLod(fl_picture, place / vec2(textureSize(fl_picture, 0)), 0.0);
    fl_colour = vec4(mix(vec3(FL_BEHIND_PICTURE), colour.rgb, colour.a), 1.0);
}
