// Goes before a Shadertoy shader, and adds to stand-ins.glsl. The functions whose names start with
// floret_ are for the code that renderer/shadertoy/ and the importer of Shadertoy's JSON write.

#define HW_PERFORMANCE 1

// The linker puts FLORET_ before these names in the shader, and before iMouse.
#define FLORET_GL_ES 1
#define FLORET_GL_FRAGMENT_PRECISION_HIGH 1
#define FLORET___VERSION__ 300

uniform vec4 relative_mouse = vec4(0.0); // [-1, 1] iMouse, in widths and heights of the picture
vec4 FLORET_iMouse = relative_mouse * floret_resolution.xyxy;

// ---- The settings of a channel

sampler2D fl_with_flag(sampler2D s, int flag)
{
    s.image.w |= flag;
    return s;
}

sampler2D floret_clamped(sampler2D s) { return fl_with_flag(s, fl_clamps); }
sampler2D floret_nearest(sampler2D s) { return fl_with_flag(s, fl_takes_nearest); }
sampler2D floret_top_down(sampler2D s) { return fl_with_flag(s, fl_is_top_down); }
sampler2D floret_srgb(sampler2D s) { return fl_with_flag(s, fl_decodes_srgb); }

// White noise with this many texels a side stands in, unless the channel is given an image.
sampler2D floret_white_noise(sampler2D s, int side)
{
    if (!fl_has_image(s)) s.image.z = side;
    return fl_with_flag(s, fl_is_white_noise);
}

sampler2D floret_blank() { return sampler2D(ivec4(0, 0, 0, fl_is_blank)); } // a buffer or the keyboard
sampler2D floret_sound() { return sampler2D(ivec4(0, 0, 0, fl_is_sound)); }
samplerCube floret_cube(sampler2D s) { return samplerCube(s.image, true); }
samplerCube floret_cube(samplerCube s) { return s; } // glslang expands a channel twice in a macro's argument
sampler3D floret_volume() { return sampler3D(0); }

vec3 floret_size(sampler2D s) { return vec3(textureSize(s, 0), 1); }
vec3 floret_size(samplerCube s) { return vec3(textureSize(s, 0), 1); }
vec3 floret_size(sampler3D s) { return vec3(textureSize(s, 0)); }

// ---- Running mainImage

bool floret_is_discarded = false;

void floret_begin_pixel(vec2 fl_place)
{
    gl_FragCoord.xy = fl_place;
    floret_is_discarded = false;
}

vec4 floret_end_pixel(vec4 fl_colour) { return floret_is_discarded ? vec4(0.0) : fl_colour; }

// Whether it has come to the march: see renderer/shadertoy/set_up.h.
bool floret_has_arrived = false;

// ---- Recording its calls

float floret_calls_begun = 0.0;

void floret_record_call(int fl_site, vec4 fl_point, mat3x4 fl_results) { fl_record_call(fl_site, fl_point, fl_results); }
