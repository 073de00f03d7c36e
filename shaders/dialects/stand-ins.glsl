// What pasted shaders expect to find. A formula gets only the declarations that it uses, and its
// own win over these. The host renames the words that GLSL reserves.

float iTime = floret_time;
float iGlobalTime = floret_time;
float time = floret_time;
float u_time = floret_time;
int iFrame = floret_frame;
float iFrameRate = floret_frame_rate;
float iTimeDelta = 1.0 / floret_frame_rate;
float iChannelTime[4] = float[4](floret_time, floret_time, floret_time, floret_time);
float iSampleRate = 44100.0;
vec4 iDate = vec4(2000, 0, 1, floret_time);
vec4 iMouse = vec4(0.0);
vec2 mouse = vec2(0.0);
vec2 u_mouse = vec2(0.0);
vec3 iResolution = vec3(floret_resolution, 1);
vec2 resolution = floret_resolution;
vec2 u_resolution = floret_resolution;
vec4 gl_FragCoord = vec4(0.5 * floret_resolution + 0.5, 0, 1);

vec4 dFdx(vec4 x) { return fl_derivatives(x)[0]; }
vec3 dFdx(vec3 x) { return dFdx(x.xyzz).xyz; }
vec2 dFdx(vec2 x) { return dFdx(x.xyyy).xy; }
float dFdx(float x) { return dFdx(vec4(x)).x; }
vec4 dFdy(vec4 x) { return fl_derivatives(x)[1]; }
vec3 dFdy(vec3 x) { return dFdy(x.xyzz).xyz; }
vec2 dFdy(vec2 x) { return dFdy(x.xyyy).xy; }
float dFdy(float x) { return dFdy(vec4(x)).x; }
vec4 fwidth(vec4 x) { mat2x4 fl_both = fl_derivatives(x); return abs(fl_both[0]) + abs(fl_both[1]); }
vec3 fwidth(vec3 x) { return fwidth(x.xyzz).xyz; }
vec2 fwidth(vec2 x) { return fwidth(x.xyyy).xy; }
float fwidth(float x) { return fwidth(vec4(x)).x; }
