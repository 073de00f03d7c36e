// Shows a layer of floats in the window, as renderer/render/layer_visualise.c does for a file.
#include "core/hash.glsl"
#include "core/interface/layers.glsl"
#include "core/interface/present.glsl"

layout(binding = 0) restrict readonly buffer fl_layer_buffer { float fl_layers[]; };
layout(binding = 1) uniform sampler2D fl_palettes;
layout(push_constant) uniform fl_present_block { fl_present_constants fl_screen; };
layout(location = 0) out vec4 fl_colour;

// Returns one channel of the layer, at the pixel under this fragment.
float fl_value(int channel, int channels)
{
    ivec2 pixel =
        min(ivec2((gl_FragCoord.xy - fl_screen.corner) * fl_screen.scale), fl_screen.size - 1);
    int index = pixel.y * fl_screen.pitch + pixel.x;
    return fl_layers[fl_screen.first_word + index * channels + channel];
}

vec3 fl_heat(float value)
{
    int index = int(clamp(value / fl_screen.top, 0.0, 1.0) * (FL_PALETTE_COLOURS - 1) + 0.5);
    return texelFetch(fl_palettes, ivec2(index, FL_HEAT_PALETTE), 0).rgb;
}

vec3 fl_show()
{
    if (fl_screen.layer == FL_LAYER_STEPS) return fl_heat(fl_value(0, 3) + fl_value(1, 3));
    if (fl_screen.layer == FL_LAYER_WASTE) return fl_heat(fl_value(0, 1));
    if (fl_screen.layer == FL_LAYER_DEPTH)
        return vec3(fl_screen.top / (fl_screen.top + fl_value(0, 1)));
    if (fl_screen.layer == FL_LAYER_LANES) {
        uint index = fl_hash(uint(fl_value(0, 1))) % FL_PALETTE_COLOURS;
        return texelFetch(fl_palettes, ivec2(index, FL_LANE_PALETTE), 0).rgb;
    }
    vec3 normal = vec3(fl_value(0, 3), fl_value(1, 3), fl_value(2, 3));
    return normal == vec3(0.0) ? normal : 0.5 + 0.5 * normal;
}

void main()
{
    fl_colour = vec4(fl_show(), 1.0);
}
