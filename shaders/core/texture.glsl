// Image textures. They all lie in one buffer and are filtered here, because choosing among samplers
// thread by thread is beyond Vulkan 1.1.
//
// An image is an ivec4: its first texel in that buffer, its width, its height, and its last level.
// A width of zero is no image. Coordinates repeat, and run from the bottom left as in OpenGL.
#ifndef FL_CORE_TEXTURE_GLSL
#define FL_CORE_TEXTURE_GLSL

#include "core/common.glsl"

// passes/resources/textures.glsl defines this.
uint fl_load_texel(int index);

bool fl_is_image(ivec4 image)
{
    return image.y > 0;
}

// Returns a mipmap level as an image of its own. The levels follow each other in the buffer. The
// loop runs on past `level` because lavapipe would otherwise give every lane one lane's result.
ivec4 fl_mipmap(ivec4 image, int level)
{
    for (int i = 0; i < image.w; i++)
        if (i < level) image.xyz = ivec3(image.x + image.y * image.z, max(image.yz / 2, 1));
    return image;
}

// Returns one texel, from 0 to 1 and with no decoding of sRGB. `at` wraps round the image, whose
// rows are stored from the top down.
vec4 fl_fetch_texel(ivec4 image, ivec2 at)
{
    at = clamp(ivec2(mod(vec2(at) + 0.5, vec2(image.yz))), ivec2(0), image.yz - 1);
    return unpackUnorm4x8(fl_load_texel(image.x + (image.z - 1 - at.y) * image.y + at.x));
}

vec4 fl_bilinear(ivec4 image, vec2 uv)
{
    vec2 place = fract(uv) * vec2(image.yz) - 0.5, along = fract(place);
    ivec2 at = ivec2(floor(place));
    vec4 below = mix(fl_fetch_texel(image, at), fl_fetch_texel(image, at + ivec2(1, 0)), along.x);
    vec4 above =
        mix(fl_fetch_texel(image, at + ivec2(0, 1)), fl_fetch_texel(image, at + 1), along.x);
    return mix(below, above, along.y);
}

vec4 fl_trilinear(ivec4 image, vec2 uv, float level)
{
    level = clamp(level, 0.0, float(image.w));
    vec4 finer = fl_bilinear(fl_mipmap(image, int(level)), uv);
    if (fract(level) == 0.0) return finer;
    return mix(finer, fl_bilinear(fl_mipmap(image, int(level) + 1), uv), fract(level));
}

#endif
