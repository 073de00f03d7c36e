// Stand-ins for Fragmentarium's standard includes. A scene may replace any one of these, so none
// calls another except by a name that starts with fl_.

const float PI = 3.14159265358979;
const float M_PI = 3.14159265358979;
const float TWO_PI = 6.28318530717959;
const float M_2PI = 6.28318530717959;
const float HALF_PI = 1.57079632679490;
const float M_PI2 = 1.57079632679490;
const float M_E = 2.71828182845905;

vec4 orbitTrap = vec4(10000.0);
float fractionalCount = 0.0;
int subframe = 0;
int backbufferCounter = 0;
vec2 coord = vec2(0.0);
vec2 viewCoord = vec2(0.0);
vec2 pixelSize = 1.0 / vec2(1920, 1080);
vec3 Eye = floret_eye;
vec3 Target = floret_target;
vec3 Up = floret_up;
vec3 from = floret_eye;
vec3 dir = normalize(floret_target - floret_eye);
vec3 Dir = normalize(floret_target - floret_eye);
float minDist = 0.005;

// @group Colouring
uniform vec3 BaseColor = vec3(1.0);              // [colour] The colour under the orbit's
uniform float OrbitStrength = 0.0;               // [0, 1] How much the orbit colours it
uniform vec4 X = vec4(0.5, 0.6, 0.6, 0.7);       // [-1, 1] Colour and weight of the trap's x
uniform vec4 Y = vec4(1.0, 0.6, 0.0, 0.4);       // [-1, 1] Of its y
uniform vec4 Z = vec4(0.8, 0.78, 1.0, 0.5);      // [-1, 1] Of its z
uniform vec4 R = vec4(0.4, 0.7, 1.0, 0.12);      // [-1, 1] Of its radius
uniform bool CycleColors = false;                // The colours run in waves
uniform float Cycles = 1.1;                      // [0.1, 32.3] How many
uniform vec3 BackgroundColor = vec3(0.6, 0.6, 0.45); // [colour] As the formula reads it
uniform vec3 FloorColor = vec3(1.0);             // [colour] As the formula reads it
// @group Tracer
uniform vec3 SpotLightPos = vec3(5, 0, 0); // [-10, 10] As the formula reads it
uniform vec2 SpotLightDir = vec2(0.1);     // [-1, 1] As the formula reads it
uniform vec3 LightPos = vec3(0.0);         // [-20, 20] As the formula reads it
uniform float Detail = -2.3;               // [-7, 0] As the formula reads it
uniform float FudgeFactor = 1.0;           // [0, 1] As the formula reads it
uniform float FOV = 0.4;                   // [0, 2] As the formula reads it
uniform float Fog = 0.0;                   // [0, 2] As the formula reads it
uniform float FocalPlane = 1.0;            // [0, 50] As the formula reads it
uniform float Aperture = 0.0;              // [0, 0.2] As the formula reads it
uniform float Exposure = 1.0;              // [0, 3] As the formula reads it
uniform float MaxDistance = 1000.0;        // [0, 5000] As the formula reads it
uniform int MaxRaySteps = 56;              // [0, 10000] As the formula reads it
uniform vec4 SpotLight = vec4(1, 1, 1, 0.4); // [0, 10] As the formula reads it
uniform vec4 CamLight = vec4(1.0);         // [0, 10] As the formula reads it
uniform bool EnableFloor = false;          // As the formula reads it
uniform vec3 FloorNormal = vec3(0, 0, 1);  // [-1, 1] As the formula reads it
uniform float FloorHeight = 0.0;           // [-50, 50] As the formula reads it
uniform float Gamma = 2.0;                 // [0, 5] As the formula reads it

// ---- Transforms

// The transpose of Rodrigues' matrix. The axis is not normalised, because scenes rely on that.
mat3 fl_turn(vec3 axis, float angle_in_degrees)
{
    float c = cos(radians(angle_in_degrees));
    vec3 s = axis * sin(radians(angle_in_degrees));
    return outerProduct(axis, axis) * (1.0 - c) + mat3(c, -s.z, s.y, s.z, c, -s.x, -s.y, s.x, c);
}
mat3 rotationMatrix3(vec3 axis, float angle) { return fl_turn(axis, angle); }
mat4 rotationMatrix(vec3 axis, float angle) { return mat4(fl_turn(axis, angle)); }
mat3 rotationMatrixXYZ(vec3 angles)
{
    return fl_turn(vec3(1, 0, 0), angles.x) * fl_turn(vec3(0, 1, 0), angles.y) *
           fl_turn(vec3(0, 0, 1), angles.z);
}
mat4 translate(vec3 offset) { return mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(offset, 1)); }
mat4 scale4(float factor) { return mat4(mat3(factor)); }

// ---- Complex numbers

vec2 fl_times(vec2 a, vec2 b) { return mat2(a, -a.y, a.x) * b; }
vec2 fl_over(vec2 a, vec2 b) { return a * mat2(b, -b.y, b.x) / dot(b, b); }
vec2 fl_exp(vec2 z) { return exp(z.x) * vec2(cos(z.y), sin(z.y)); }
vec2 fl_log(vec2 z) { return vec2(0.5 * log(dot(z, z)), atan(z.y, z.x)); }
vec2 fl_sin(vec2 z) { return vec2(sin(z.x) * cosh(z.y), cos(z.x) * sinh(z.y)); }
vec2 fl_cos(vec2 z) { return vec2(cos(z.x) * cosh(z.y), -sin(z.x) * sinh(z.y)); }
vec2 cMul(vec2 a, vec2 b) { return fl_times(a, b); }
vec2 cDiv(vec2 a, vec2 b) { return fl_over(a, b); }
vec2 cAdd(vec2 a, float b) { return a + vec2(b, 0); }
vec2 cSqr(vec2 z) { return fl_times(z, z); }
vec2 cConj(vec2 z) { return vec2(z.x, -z.y); }
vec2 cInverse(vec2 z) { return fl_over(vec2(1, 0), z); }
vec2 cExp(vec2 z) { return fl_exp(z); }
vec2 cLog(vec2 z) { return fl_log(z); }
vec2 cSqrt(vec2 z) { return fl_exp(0.5 * fl_log(z)); }
vec2 cPower(vec2 z, float n) { return fl_exp(n * fl_log(z)); }
vec2 cPower2(vec2 z, vec2 n) { return fl_exp(fl_times(n, fl_log(z))); }
vec2 cPow(vec2 z, float n) { return fl_exp(n * fl_log(z)); }
vec2 cPow(vec2 z, vec2 n) { return fl_exp(fl_times(n, fl_log(z))); }
vec2 cSin(vec2 z) { return fl_sin(z); }
vec2 cCos(vec2 z) { return fl_cos(z); }
vec2 cTan(vec2 z) { return fl_over(fl_sin(z), fl_cos(z)); }
float cAbs(vec2 z) { return length(z); }
float cArg(vec2 z) { return atan(z.y, z.x); }

// ---- Random numbers and noise

// Returns a number in [0, 1) that depends only on the seed's bits and the stream.
float fl_chance(vec3 seed, uint stream)
{
    uvec3 bits = floatBitsToUint(seed);
    return float(fl_hash(bits.x + fl_hash(bits.y + fl_hash(bits.z + stream))) >> 8) * exp2(-24.0);
}
float rand(float seed) { return fl_chance(vec3(seed), 0u); }
float rand(vec2 seed) { return fl_chance(vec3(seed, 0), 0u); }
float rand(vec3 seed) { return fl_chance(seed, 0u); }
vec2 rand2(vec2 seed) { return vec2(fl_chance(vec3(seed, 0), 1u), fl_chance(vec3(seed, 0), 2u)); }
vec3 rand3(vec2 seed) { return vec3(fl_chance(vec3(seed, 0), 1u), fl_chance(vec3(seed, 0), 2u), fl_chance(vec3(seed, 0), 3u)); }

// Floret's gradient noise stands in for classic, periodic and simplex noise, so the hills lie
// elsewhere. Simplex noise has finer hills, hence the 1.4. A fourth coordinate moves the point
// along an arbitrary oblique direction.
vec3 fl_drift(vec4 p) { return p.xyz + p.w * vec3(0.62, 0.53, 0.58); }
float cnoise(vec2 p) { return floret_noise(vec3(p, 0.5)); }
float cnoise(vec3 p) { return floret_noise(p); }
float cnoise(vec4 p) { return floret_noise(fl_drift(p)); }
float pnoise(vec2 p, vec2 period) { return floret_noise(vec3(mod(p, period), 0.5)); }
float pnoise(vec3 p, vec3 period) { return floret_noise(mod(p, period)); }
float snoise(vec2 p) { return floret_noise(vec3(1.4 * p, 0.5)); }
float snoise(vec3 p) { return floret_noise(1.4 * p); }
float snoise(vec4 p) { return floret_noise(1.4 * fl_drift(p)); }

// ---- Distances to shapes

// The sphere, the plane, the boxes, the cylinder and sdTorus are exact, given a unit normal. The
// cone, the prism and the tori with other norms give a multiple of the distance or a bound on it.
float fl_norm(vec2 v, float n) { return pow(pow(abs(v.x), n) + pow(abs(v.y), n), 1.0 / n); }
float maxcomp(vec3 v) { return max(v.x, max(v.y, v.z)); }
float length2(vec2 v) { return length(v); }
float length4(vec2 v) { return fl_norm(v, 4.0); }
float length6(vec2 v) { return fl_norm(v, 6.0); }
float length8(vec2 v) { return fl_norm(v, 8.0); }
float sdSphere(vec3 p, float radius) { return length(p) - radius; }
float sdPlane(vec3 p, vec4 plane) { return dot(vec4(p, 1), plane); }
float sdBox(vec3 p, vec3 half_size) { return floret_box(p, half_size); }
float sdToBox(vec3 p, vec3 half_size) { return floret_box(p, half_size); }
float udBox(vec3 p, vec3 half_size) { return max(floret_box(p, half_size), 0.0); }
float udRoundBox(vec3 p, vec3 half_size, float r) { return max(floret_box(p, half_size), 0.0) - r; }
float sdCone(vec3 p, vec2 slope) { return dot(slope, vec2(length(p.xy), p.z)); }
float sdCylinder(vec3 p, vec3 circle) { return distance(p.xz, circle.xy) - circle.z; }
float sdTorus(vec3 p, vec2 radii) { return floret_torus(p.xzy, radii.x, radii.y); }
float sdTorus82(vec3 p, vec2 radii) { return fl_norm(vec2(length(p.xz) - radii.x, p.y), 8.0) - radii.y; }
float sdTorus88(vec3 p, vec2 radii) { return fl_norm(vec2(fl_norm(p.xz, 8.0) - radii.x, p.y), 8.0) - radii.y; }
float udHexPrism(vec3 p, vec2 size)
{
    p = abs(p);
    return max(p.z - size.y, max(dot(p.xy, vec2(sqrt(0.75), 0.5)), p.y) / sqrt(0.75) - size.x);
}
float opU(float a, float b) { return min(a, b); }
float opS(float a, float b) { return max(-a, b); }
float opI(float a, float b) { return max(a, b); }

// The estimator may be called before it is defined, as the standard tracers declare it first.
float DE(vec3 p);
