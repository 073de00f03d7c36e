// Shows a layer of floats, as renderer/render/layer_picture.c does for a file.
#include "passes/present.glsl"
#include "core/hash.glsl"

float fl_value(int channel, int channels)
{
    ivec2 pixel = min(ivec2(gl_FragCoord.xy * fl_screen.scale), fl_screen.size - 1);
    int index = pixel.y * fl_screen.pitch + pixel.x;
    return uintBitsToFloat(fl_layers[fl_screen.first_word + index * channels + channel]);
}

vec3 fl_heat(float value)
{
    return unpackUnorm4x8(fl_atlas[int(clamp(value / fl_screen.top, 0.0, 1.0) * 255.0 + 0.5)]).rgb;
}

vec3 fl_show()
{
    if (fl_screen.layer == FL_LAYER_STEPS) return fl_heat(fl_value(0, 3) + fl_value(1, 3));
    if (fl_screen.layer == FL_LAYER_WASTE) return fl_heat(fl_value(0, 1));
    if (fl_screen.layer == FL_LAYER_DEPTH)
        return vec3(fl_screen.top / (fl_screen.top + fl_value(0, 1)));
    if (fl_screen.layer == FL_LAYER_LANES) {
        uint index = fl_hash(uint(fl_value(0, 1))) % FL_PALETTE_COLOURS;
        return unpackUnorm4x8(fl_atlas[FL_PALETTE_COLOURS + index]).rgb;
    }
    vec3 normal = vec3(fl_value(0, 3), fl_value(1, 3), fl_value(2, 3));
    return normal == vec3(0.0) ? normal : 0.5 + 0.5 * normal;
}

void main()
{
    fl_colour = vec4(fl_show(), 1.0);
}
