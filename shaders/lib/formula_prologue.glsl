// What a formula may use: see docs/formulas.md.

#if FL_REAL_TYPES
#define real float
#define real2 vec2
#define real3 vec3
#define real4 vec4
#endif

#if FL_SHORTCUT_CONSTANTS
#define fl_parameter(index) fl_constants[index]
#else
#define fl_parameter(index) fl_frame.parameters[index]
#endif

// Set this in de() to choose the point's place in the gradient.
float floret_trap = 0.6;
// And this, to colour by something better than the number of passes through the formula's loops.
float floret_iteration = -1.0;

// The host wraps the condition of each of the formula's loops in FL_LOOP.
float fl_loop_passes = 0.0;
bool fl_note_pass()
{
    fl_loop_passes++;
    FL_IF_COUNTING(fl_count_lanes(FL_COUNT_LOOP_BUSY));
    return true;
}
#if FL_COUNTING || FL_HAS_OTHER_COLOURS
#define FL_LOOP(condition) (condition && fl_note_pass())
#else
#define FL_LOOP(condition) condition
#endif

// The formula may treat whole-number powers without trigonometry.
const bool floret_integer_powers = FL_SHORTCUT_INTEGER_POWERS != 0;

fl_real2 floret_complex_multiply(fl_real2 a, fl_real2 b)
{
    return fl_real2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Raises a complex number, whose squared length is `norm`, to a power from 1 to 63. For a constant
// power the loop and its tests fold away, leaving three instructions a squaring.
fl_real2 floret_complex_power(fl_real2 z, fl_real norm, int power)
{
    fl_real2 result = z;
    fl_real result_norm = norm;
    [[unroll]] for (int bit = 4; bit >= 0; bit--) {
        if (power >> bit < 2) continue;
        fl_real twice = 2.0 * result.x;
        result = fl_real2(twice * result.x - result_norm, twice * result.y);
        result_norm *= result_norm;
        if ((power >> bit & 1) == 0) continue;
        result = floret_complex_multiply(result, z);
        result_norm *= norm;
    }
    return result;
}

// Likewise for a real number, to a power from 1 to 63.
fl_real floret_whole_power(fl_real base, int power)
{
    fl_real result = base;
    [[unroll]] for (int bit = 4; bit >= 0; bit--) {
        if (power >> bit < 2) continue;
        result *= result;
        if ((power >> bit & 1) != 0) result *= base;
    }
    return result;
}

// As acos, which drivers get wrong by up to 2e-4, but good to 2e-8 (Abramowitz and Stegun 4.4.46).
float floret_acos(float cosine)
{
    float x = min(abs(cosine), 1.0);
    float series = ((-0.0012624911 * x + 0.0066700901) * x - 0.0170881256) * x + 0.0308918810;
    series = (((series * x - 0.0501743046) * x + 0.0889789874) * x - 0.2145988016) * x;
    float angle = sqrt(1.0 - x) * (series + 1.5707963050);
    return cosine < 0.0 ? fl_pi - angle : angle;
}

// Turns about x, then y, then z, by the right-hand rule.
mat3 floret_rotation(vec3 angles_in_degrees)
{
    vec3 c = cos(radians(angles_in_degrees)), s = sin(radians(angles_in_degrees));
    return mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1) * mat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) *
           mat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
}

// The exact signed distance to a box about the origin.
float floret_box(fl_real3 p, fl_real3 half_size)
{
    vec3 beyond = vec3(abs(p) - half_size);
    float deepest = max(beyond.x, max(beyond.y, beyond.z));
    return deepest < 0.0 ? deepest : length(max(beyond, 0.0));
}

// A union whose seam is filled in over about `width`. Never above min(a, b), so bounds stay valid.
float floret_smooth_union(float a, float b, float width)
{
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * width, 1e-20);
}
