// What pasted shaders expect to find. A formula gets only the declarations that it uses, and its own
// win over these. The host renames the words that GLSL reserves.

float iTime = floret_time;
float iGlobalTime = floret_time;
float time = floret_time;
float u_time = floret_time;
float iTimeDelta = 1.0 / 30.0;
int iFrame = int(floret_time * 30.0);
vec4 iDate = vec4(2000, 0, 1, floret_time);
vec4 iMouse = vec4(0.0);
vec2 mouse = vec2(0.0);
vec2 u_mouse = vec2(0.0);
// A field must be the same for every pixel and size.
vec3 iResolution = vec3(1920, 1080, 1);
vec2 resolution = vec2(1920, 1080);
vec2 u_resolution = vec2(1920, 1080);
vec4 gl_FragCoord = vec4(960.5, 540.5, 0, 1);

float fwidth(float x) { return 1e-3; }
vec2 fwidth(vec2 x) { return vec2(1e-3); }
vec3 fwidth(vec3 x) { return vec3(1e-3); }

// A sampler2D may be given an image. Smooth noise stands in for every other texture.
struct sampler2D { ivec4 image; };
struct sampler3D { int unused; };
struct samplerCube { int unused; };
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;

vec4 fl_texel(vec3 place) { return vec4(vec3(0.5 + 0.5 * floret_noise(16.0 * place)), 1.0); }
bool fl_has_image(sampler2D s) { return floret_has_textures && fl_is_image(s.image); }
vec4 fl_texel(sampler2D s, vec2 place, float level) { return fl_has_image(s) ? fl_trilinear(s.image, place, level) : fl_texel(vec3(place, 0)); }
vec4 texture(sampler2D s, vec2 place) { return fl_texel(s, place, 0.0); }
vec4 texture(sampler2D s, vec2 place, float bias) { return fl_texel(s, place, bias); }
vec4 texture(sampler2D s, vec3 place) { return fl_texel(place); }
vec4 texture(sampler3D s, vec3 place) { return fl_texel(place); }
vec4 texture(samplerCube s, vec3 way) { return fl_texel(normalize(way)); }
vec4 textureLod(sampler2D s, vec2 place, float level) { return fl_texel(s, place, level); }
vec4 textureLod(sampler2D s, vec3 place, float level) { return fl_texel(place); }
vec4 textureGrad(sampler2D s, vec2 place, vec2 x, vec2 y) { return fl_texel(s, place, 0.0); }
vec4 texelFetch(sampler2D s, ivec2 at, int level) { return fl_has_image(s) ? fl_fetch_texel(fl_mipmap(s.image, level), at) : fl_texel(vec3(at, 0) / 256.0); }
ivec2 textureSize(sampler2D s, int level) { return fl_has_image(s) ? fl_mipmap(s.image, level).yz : ivec2(256); }
vec4 texture2D(sampler2D s, vec2 place) { return fl_texel(s, place, 0.0); }
vec4 texture2D(sampler2D s, vec2 place, float bias) { return fl_texel(s, place, bias); }
vec4 texture2DLod(sampler2D s, vec2 place, float level) { return fl_texel(s, place, level); }
vec4 texture2DProj(sampler2D s, vec3 place) { return fl_texel(s, place.xy / place.z, 0.0); }
vec4 texture2DProj(sampler2D s, vec4 place) { return fl_texel(s, place.xy / place.w, 0.0); }
vec4 textureCube(samplerCube s, vec3 way) { return fl_texel(normalize(way)); }
