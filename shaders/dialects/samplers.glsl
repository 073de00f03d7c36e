// GLSL's samplers and their functions, for any formula. A sampler2D may be given an image, which
// core/texture.glsl filters. Smooth noise stands in for most other textures.

struct sampler2D { ivec4 image; };
struct sampler3D { int unused; };
struct samplerCube { ivec4 image; bool is_sky; };
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;

// shadertoy.glsl sets these bits in an image's w, above its last level.
const int fl_level_bits = 0xff;
const int fl_clamps = 0x100;
const int fl_takes_nearest = 0x200;
const int fl_is_top_down = 0x400;
const int fl_decodes_srgb = 0x800;
const int fl_is_white_noise = 0x1000;
const int fl_is_blank = 0x2000;
const int fl_is_sound = 0x4000;

// Without FL_IS_SHADERTOY, the compiler drops all that these flags lead to.
bool fl_has_flag(sampler2D s, int flag) { return FL_IS_SHADERTOY && (s.image.w & flag) != 0; }
bool fl_has_image(sampler2D s) { return floret_has_textures && fl_is_image(s.image); }
ivec4 fl_image_of(sampler2D s) { return ivec4(s.image.xyz, s.image.w & fl_level_bits); }

// Grey noise with 16 hills across the texture.
vec4 fl_smooth_noise(vec3 place) { return vec4(vec3(0.5 + 0.5 * floret_noise(16.0 * place)), 1.0); }

// Returns a texel of white noise. `side` is a power of two. Green is red, moved by (37, 17) texels,
// and alpha is blue likewise. Shaders rely on that to read two slices of 3D noise at once.
vec4 fl_white_texel(int side, ivec2 at)
{
    uvec4 wrapped = uvec4(ivec4(at, at - ivec2(37, 17)) & (side - 1));
    uvec2 bits = uvec2(fl_hash(wrapped.x + 4096u * wrapped.y), fl_hash(wrapped.z + 4096u * wrapped.w));
    return vec4(unpackUnorm4x8(bits.x).xy, unpackUnorm4x8(bits.y).xy).xzyw;
}

vec4 fl_white_noise(int side, vec2 place)
{
    vec2 texels = place * float(side) - 0.5, along = fract(texels);
    ivec2 at = ivec2(floor(texels));
    return mix(mix(fl_white_texel(side, at), fl_white_texel(side, at + ivec2(1, 0)), along.x),
               mix(fl_white_texel(side, at + ivec2(0, 1)), fl_white_texel(side, at + 1), along.x), along.y);
}

// A sound has two rows: its spectrum, and then its wave. This one is steady, and loudest in the
// bass. Its numbers are arbitrary.
vec4 fl_sound(vec2 place)
{
    float spectrum = 0.8 * exp(-2.0 * abs(place.x)) * (0.9 + 0.1 * sin(90.0 * place.x));
    return vec4(place.y < 0.5 ? spectrum : 0.5 + 0.1 * sin(25.0 * place.x), 0.0, 0.0, 1.0);
}

ivec2 textureSize(sampler2D s, int level)
{
    if (fl_has_image(s)) return fl_mipmap(fl_image_of(s), level).yz;
    if (fl_has_flag(s, fl_is_sound)) return ivec2(512, 2);
    if (fl_has_flag(s, fl_is_blank)) return ivec2(floret_resolution);
    return ivec2(fl_has_flag(s, fl_is_white_noise) ? s.image.z : 256);
}

vec4 fl_decoded(sampler2D s, vec4 texel)
{
    return fl_has_flag(s, fl_decodes_srgb) ? vec4(fl_decode_srgb(texel.rgb), texel.a) : texel;
}

// Returns the filtered colour of a channel's image, or of what stands in for it.
vec4 fl_texel(sampler2D s, vec2 place, float level)
{
    if (fl_has_flag(s, fl_is_blank)) return vec4(0.0);
    if (fl_has_flag(s, fl_is_sound)) return fl_sound(place);
    vec2 size = vec2(textureSize(s, 0));
    if (fl_has_flag(s, fl_takes_nearest)) place = (floor(place * size) + 0.5) / size;
    if (fl_has_flag(s, fl_clamps)) place = clamp(place, 0.5 / size, 1.0 - 0.5 / size);
    if (!fl_has_image(s))
        return fl_has_flag(s, fl_is_white_noise) ? fl_white_noise(s.image.z, place) : fl_smooth_noise(vec3(place, 0));
    if (fl_has_flag(s, fl_is_top_down)) place.y = 1.0 - place.y;
    return fl_decoded(s, fl_trilinear(fl_image_of(s), place, level));
}

vec4 texelFetch(sampler2D s, ivec2 at, int level)
{
    if (fl_has_flag(s, fl_is_blank)) return vec4(0.0);
    if (fl_has_flag(s, fl_is_sound)) return fl_sound((vec2(at) + 0.5) / vec2(512, 2));
    if (!fl_has_image(s))
        return fl_has_flag(s, fl_is_white_noise) ? fl_white_texel(s.image.z, at) : fl_smooth_noise(vec3(at, 0) / 256.0);
    ivec4 image = fl_mipmap(fl_image_of(s), level);
    if (fl_has_flag(s, fl_is_top_down)) at.y = image.z - 1 - at.y;
    return fl_decoded(s, fl_fetch_texel(image, at));
}

// The image of a cube map is an equirectangular panorama with y up. Without one, a plain sky with a
// few clouds stands in for that of a Shadertoy channel.
vec4 fl_texel(samplerCube s, vec3 way, float level)
{
    way = normalize(way);
    if (!s.is_sky) return fl_smooth_noise(way);
    if (floret_has_textures && fl_is_image(s.image))
        return fl_texel(sampler2D(s.image), 0.5 + vec2(atan(way.x, -way.z) / 2.0, asin(0.9999 * way.y)) / fl_pi, level);
    vec3 sky = mix(vec3(0.75, 0.78, 0.8), vec3(0.35, 0.5, 0.8), sqrt(max(way.y, 0.0)));
    return vec4(mix(vec3(0.3, 0.27, 0.24), sky, smoothstep(-0.1, 0.0, way.y)) + 0.1 * floret_noise(3.0 * way), 1.0);
}

vec4 texture(sampler2D s, vec2 place) { return fl_texel(s, place, 0.0); }
vec4 texture(sampler2D s, vec2 place, float bias) { return fl_texel(s, place, bias); }
vec4 textureLod(sampler2D s, vec2 place, float level) { return fl_texel(s, place, level); }
vec4 textureGrad(sampler2D s, vec2 place, vec2 x, vec2 y) { return fl_texel(s, place, 0.0); }
vec4 textureLodOffset(sampler2D s, vec2 place, float level, ivec2 by) { return fl_texel(s, place + vec2(by) / vec2(textureSize(s, int(level))), level); }
vec4 textureOffset(sampler2D s, vec2 place, ivec2 by) { return textureLodOffset(s, place, 0.0, by); }
vec4 textureProj(sampler2D s, vec3 place) { return fl_texel(s, place.xy / place.z, 0.0); }
vec4 textureProj(sampler2D s, vec4 place) { return fl_texel(s, place.xy / place.w, 0.0); }
vec4 texelFetchOffset(sampler2D s, ivec2 at, int level, ivec2 by) { return texelFetch(s, at + by, level); }

vec4 texture(samplerCube s, vec3 way) { return fl_texel(s, way, 0.0); }
vec4 texture(samplerCube s, vec3 way, float bias) { return fl_texel(s, way, bias); }
vec4 textureLod(samplerCube s, vec3 way, float level) { return fl_texel(s, way, level); }
vec4 textureGrad(samplerCube s, vec3 way, vec3 x, vec3 y) { return fl_texel(s, way, 0.0); }
ivec2 textureSize(samplerCube s, int level) { return ivec2(256); }

vec4 texture(sampler3D s, vec3 place) { return fl_smooth_noise(place); }
vec4 texture(sampler3D s, vec3 place, float bias) { return fl_smooth_noise(place); }
vec4 textureLod(sampler3D s, vec3 place, float level) { return fl_smooth_noise(place); }
vec4 textureGrad(sampler3D s, vec3 place, vec3 x, vec3 y) { return fl_smooth_noise(place); }
vec4 texelFetch(sampler3D s, ivec3 at, int level) { return fl_smooth_noise(0.37 * vec3(at)); }
ivec3 textureSize(sampler3D s, int level) { return ivec3(32); }

// Pasted text does not say which of its channels are cube maps or volumes. One that is given an
// image is a cube map.
vec4 fl_texel(sampler2D s, vec3 place, float level) { return fl_has_image(s) ? fl_texel(samplerCube(s.image, true), place, level) : fl_smooth_noise(place); }
vec4 texture(sampler2D s, vec3 place) { return fl_texel(s, place, 0.0); }
vec4 texture(sampler2D s, vec3 place, float bias) { return fl_texel(s, place, bias); }
vec4 textureLod(sampler2D s, vec3 place, float level) { return fl_texel(s, place, level); }
vec4 textureGrad(sampler2D s, vec3 place, vec3 x, vec3 y) { return fl_texel(s, place, 0.0); }
vec4 texelFetch(sampler2D s, ivec3 at, int level) { return fl_smooth_noise(0.37 * vec3(at)); }

// The names in older GLSL.
vec4 texture2D(sampler2D s, vec2 place) { return fl_texel(s, place, 0.0); }
vec4 texture2D(sampler2D s, vec2 place, float bias) { return fl_texel(s, place, bias); }
vec4 texture2DLod(sampler2D s, vec2 place, float level) { return fl_texel(s, place, level); }
vec4 texture2DProj(sampler2D s, vec3 place) { return textureProj(s, place); }
vec4 texture2DProj(sampler2D s, vec4 place) { return textureProj(s, place); }
vec4 textureCube(samplerCube s, vec3 way) { return fl_texel(s, way, 0.0); }

vec3 iChannelResolution[4] = vec3[4](vec3(textureSize(iChannel0, 0), 1), vec3(textureSize(iChannel1, 0), 1), vec3(textureSize(iChannel2, 0), 1), vec3(textureSize(iChannel3, 0), 1));
