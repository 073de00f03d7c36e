// The estimator of a sequence. A pass is one iteration of the orbit, and one step takes it.
//
// Above this, the host writes begin_steps, take_pass and three floats. Each is the largest that any
// step declares, or zero:
//   declared_estimate   a choice of `estimate` below, where the later ones are the more particular
//   declared_numeric    one for a step that keeps no derivative
//   declared_bailout    a radius

uniform int iterations = 100; // [1, 250] within [0, 100000] The most iterations that an orbit takes
uniform float bailout = 0.0;  // [0, 100] within [0, 1e18] An orbit has escaped beyond this radius; 0 takes the radius that the steps declare
uniform bool julia = false;   // The steps add julia_c instead of the point itself
uniform real3 julia_c = real3(0.0);  // [-3, 3] The constant of Julia mode
uniform real3 c_factor = real3(1.0); // [-2, 2] Multiplies the point or constant that the steps add
uniform real w = 0.0;                // [-1, 1] The point's fourth coordinate

// @group Estimate
uniform int estimate = 0;   // choice[auto, linear, cube, logarithmic, kleinian, maskit, own] How the orbit's end becomes a distance
uniform int derivative = 0; // choice[auto, analytic, numeric] Analytic uses the steps' own derivative; numeric measures it with three more orbits
uniform float radius = 0.0; // [0, 4] A linear estimate draws a ball of this size at the orbit's end
uniform int solid = 0;      // choice[near, filled, trapped, shell, cutter] Which points are solid
uniform float max_estimate = 3.0; // [0.1, 10] within [1e-18, 1e18] The longest estimate, since far from the fractal estimates overshoot
uniform float bound = 0.0;        // [0, 10] within [0, 1e18] Half the width of a bounding box round the fractal; 0 gives it none

// @group Colouring
uniform int trap = 0; // choice[origin, start, sphere, cross, plane] The orbit trap: the shape from which the orbit's least distance is measured
uniform float trap_size = 1.0;            // [0, 2] The radius of the sphere trap
uniform vec4 trap_normal = vec4(1, 0, 0, 0); // [-1, 1] The normal of the plane trap
uniform float trap_weight = 1.0;          // [0, 4] Weight of the orbit trap in the gradient position
uniform float sum_weight = 0.0;           // [0, 0.2] Weight of a sum to which each fold adds when it acts
uniform float mean_weight = 0.0;          // [0, 2] Weight of the folds' sum divided by the number of iterations
uniform float ratio_weight = 0.0;         // [0, 4] Weight of the orbit's last radius divided by its derivative
uniform float pass_weight = 0.0;          // [0, 0.2] Weight of the number of iterations
uniform vec4 start_weights = vec4(0.0);   // [0, 2] Weights of the first point's |x|, |y|, |z| and radius
uniform vec4 end_weights = vec4(0.0);     // [0, 0.2] Weights of the last point's |x|, |y|, |z| and radius
uniform int colour_iterations = 0;        // [0, 1000] within [0, 400000] Above 0, the colour comes from an orbit of its own, this long
uniform float colour_bailout = 0.0;       // [0, 100] within [0, 1e18] The bailout of the colour's orbit; 0 takes the shape's
uniform float colour_step = 0.0;          // [0, 0.5] within [0, 1e18] The gradient position is rounded to a multiple of this; 0 is smooth
uniform float colour_period = 0.0;        // [0, 30] within [0, 1e18] The gradient position starts again after this; 0 is never

// The choices above. formula/formula.h numbers the estimates likewise.
const int linear = 1, cube = 2, logarithmic = 3, kleinian = 4, maskit = 5, own = 6;
const int numeric = 2;
const int near = 0, filled = 1, trapped = 2, shell = 3, cutter = 4;

int kind = estimate > 0 ? estimate : max(int(declared_estimate), linear);
bool is_numeric = derivative > 0 ? derivative == numeric : declared_numeric > 0.0;
float escape_radius = bailout > 0.0 ? bailout : declared_bailout > 0.0 ? declared_bailout : 100.0;

vec3 floret_bounding_box()
{
    return vec3(bound);
}

// ---- The orbit

struct orbit_end {
    floret_orbit orbit;
    floret_orbit_state state;
    int passes;
    bool is_trapped;                  // it has not escaped
    float nearest;                    // to the trap
    float radius_squared, derivative; // before the last pass
};

float distance_to_trap(floret_orbit orbit)
{
    vec4 z = vec4(orbit.z, orbit.w);
    vec3 start = vec3(floret_state.start);
    const int trap_start = 1, trap_sphere = 2, trap_cross = 3, trap_plane = 4; // choices of `trap`
    // The trap `start` is a plane through the origin, with the first point as its normal.
    if (trap == trap_start) return abs(dot(z.xyz, start));
    if (trap == trap_sphere) return abs(distance(z.xyz, start) - trap_size);
    if (trap == trap_cross) return min(abs(z.x), min(abs(z.y), abs(z.z)));
    return trap == trap_plane ? abs(dot(z, trap_normal)) : length(z.xyz);
}

// When an orbit ends.
struct orbit_limits {
    int passes;
    bool may_end;             // it may end before it has taken them all
    float radius, derivative; // it ends when either is exceeded
    // A Kleinian group's point is at rest if it moves by less than this part of its radius.
    float rest;
};

// Whether the point has come back to where it was one or two passes ago.
bool has_settled(vec3 z, vec3 last, vec3 before_last, float rest)
{
    vec3 a = z - last, b = z - before_last;
    return min(dot(a, a), dot(b, b)) < rest * rest * dot(z, z);
}

// Iterates the steps from p until one of the limits is reached.
orbit_end follow_orbit(real3 p, orbit_limits limits)
{
    orbit_end end;
    floret_orbit orbit =
        floret_orbit(p, w, 1.0, c_factor * (julia ? julia_c : p), julia ? 0.0 : 1.0, 1e9);
    begin_orbit(orbit, julia ? 0.0 : w);
    begin_steps(orbit);
    sequence_cursor cursor = sequence_cursor(~0u, 0, false);
    vec3 last = vec3(p), before_last = last;
    end.nearest = 1e9;
    end.is_trapped = true;
    while (end.passes < limits.passes) {
        end.radius_squared = float(floret_state.radius_squared);
        end.derivative = orbit.derivative;
        floret_state.pass = end.passes++;
        pass_rules rules = take_pass(orbit, cursor);
        floret_note_orbit(vec3(orbit.z));
        if (rules.traps) end.nearest = min(end.nearest, distance_to_trap(orbit));
        if (!limits.may_end || !rules.escapes) continue;
        end.is_trapped = !rules.settles;
        if (!(float(floret_state.radius_squared) <= limits.radius * limits.radius)) { // or NaN
            end.is_trapped = false;
            break;
        }
        if (rules.settles && has_settled(vec3(orbit.z), last, before_last, limits.rest)) break;
        if (abs(orbit.derivative) > limits.derivative) break;
        before_last = last;
        last = vec3(orbit.z);
    }
    end.orbit = orbit;
    end.state = floret_state;
    return end;
}

// ---- The distance

const float largest_float = 3.4e38;

// Tests the exponent's bits, since a driver may assume that floats are finite and drop isnan().
bool is_finite(float x)
{
    return (floatBitsToUint(x) & 0x7f800000u) != 0x7f800000u;
}

// Returns the distance from the end of an orbit. Every kind is an estimate, and may overshoot.
//
// `stretch` is the derivative, analytic or numeric. A numeric one measures only how the last radius
// changes, which may be less than the orbit stretches, so the linear estimate is then halved. As in
// Mandelbulber, a numeric derivative also draws no ball, and makes the kind `own` return the last
// radius.
float estimate_from(orbit_end end, float last_radius, float stretch)
{
    vec3 z = vec3(end.orbit.z), slab = end.state.slab;
    if (kind == own) return is_numeric ? last_radius : end.state.estimate;
    if (!(stretch > 0.0)) return last_radius;
    if (kind == logarithmic) return 0.5 * last_radius * log(max(last_radius, 1.0)) / stretch;
    if (kind == cube) return max(abs(z.x), max(abs(z.y), abs(z.z))) / stretch;
    if (kind == kleinian) { // a cylinder, and a plane that fades towards the axis (Knighty)
        float rho = length(z.xy);
        return max(rho - end.state.cylinder_radius, abs(rho * z.z) / max(last_radius, 1e-30)) /
               stretch;
    }
    if (kind == maskit) { // the nearer face of the slab (Leys)
        float height = slab.x > 0.0 ? min(z.y, slab.x - z.y) : z.y;
        return min(height, slab.y) / max(stretch, slab.z);
    }
    return (is_numeric ? 0.5 * last_radius : last_radius - radius) / stretch;
}

// Returns the derivative at which an orbit may stop. Beyond it, the estimate is far below the hit
// threshold however the orbit goes on, and most orbits in the solid end there. That holds only
// where the derivative never shrinks again, as it can for a Kleinian group.
float sufficient_derivative(float threshold)
{
    const float margin = 1e3, near_overflow = 1e30;
    bool only_grows = kind <= logarithmic && !is_numeric && (solid == near || solid == cutter);
    return only_grows   ? min(margin * escape_radius / threshold, near_overflow)
           : is_numeric ? largest_float
                        : near_overflow;
}

// Returns the palette coordinate: the weighted sum that the parameters under "Colouring" describe.
// The limits of 100 and 20 keep an extreme orbit from swamping the other terms.
float place_in_gradient(orbit_end end)
{
    float sum = end.state.colour, last_radius = sqrt(float(end.state.radius_squared));
    if (!is_finite(last_radius)) last_radius = sqrt(end.radius_squared);
    vec3 start = vec3(end.state.start);
    float place = trap_weight * min(end.nearest, 100.0) + pass_weight * (end.passes - 1) +
                  (sum_weight + mean_weight / max(end.passes - 1, 1)) * sum +
                  ratio_weight * min(last_radius / (abs(end.orbit.derivative) + 1e-30), 20.0) +
                  dot(start_weights, vec4(abs(start), length(start)));
    if (end_weights != vec4(0.0))
        place += dot(end_weights, vec4(abs(vec3(end.orbit.z)), last_radius));
    if (colour_step > 0.0) place = colour_step * floor(place / colour_step + 0.5);
    return colour_period > 0.0 ? mod(abs(place), colour_period) : place;
}

// Changes the distance so that these points are solid, by the choice of `solid`:
//   near      those within the hit threshold of the set
//   filled    those, and all whose orbits never escape
//   trapped   only those whose orbits never escape
//   shell     only a skin on the set
//   cutter    a little more than `near`, so that subtracting it from another object leaves a mark
// The tracer hits where the result is below `threshold`, so a point is kept open by staying above
// it.
float with_solid(float distance, bool is_trapped, float threshold)
{
    // Just above and just below the threshold. An open point keeps a fifth of its distance, so that
    // the surface has a gradient to give a normal.
    const float open = 1.01, closed = 0.99;
    if (solid == filled && is_trapped) distance = 0.0;
    if (solid == trapped)
        return is_trapped ? closed * threshold : max(distance, open * threshold + 0.2 * distance);
    if (solid == shell && (is_trapped || distance < 0.5 * threshold))
        return open * threshold;
    // Subtracting negates the result, which then is above the threshold within 1.5 of them.
    return distance - (solid == cutter ? 2.5 * threshold : 0.0);
}

float de(real3 p)
{
    float threshold = floret_hit_threshold(p);
    // A finite difference's step is small beside the threshold, but must span several roundings of
    // the point. The two tiny numbers are the machine epsilons of a double and of a float.
    float last_digit = (floret_has_doubles ? 2.2e-16 : 1.2e-7) * length(vec3(p));
    float epsilon = max((floret_has_doubles ? 1e-4 : 0.01) * threshold, 16.0 * last_digit + 1e-30);

    // One loop follows the orbit, its three neighbours and the colour's orbit, so that there is one
    // copy of the steps. The neighbours take as many passes as the first did.
    int for_distance = is_numeric ? 4 : 1;
    int orbits = for_distance + int(colour_iterations > 0 && floret_needs_colour);
    orbit_limits limits = orbit_limits(iterations, true, escape_radius,
                                       sufficient_derivative(threshold), 0.1 / escape_radius);
    orbit_end end;
    vec3 differences = vec3(0.0), axis = vec3(0.0);
    for (int i = 0; i < orbits; i++) {
        if (i == for_distance) {
            limits = orbit_limits(colour_iterations, true,
                                  colour_bailout > 0.0 ? colour_bailout : escape_radius,
                                  largest_float, 1e-6);
            axis = vec3(0.0);
        }
        orbit_end next = follow_orbit(p + real3(axis * epsilon), limits);
        if (i == 0) end = next;
        else if (i < for_distance)
            differences += axis * float(length(next.orbit.z) - length(end.orbit.z));
        if (i == 0 || i == for_distance) floret_trap = place_in_gradient(next);
        limits.passes = end.passes;
        limits.may_end = false;
        axis = i == 0 ? vec3(1, 0, 0) : axis.zxy;
    }

    float last_radius = sqrt(float(end.state.radius_squared));
    float stretch = is_numeric ? length(differences) / epsilon : end.orbit.derivative;
    // A high power may have overflowed, but the pass before gives nearly the same estimate.
    if (!is_finite(last_radius)) {
        last_radius = sqrt(end.radius_squared);
        stretch = is_numeric ? 1.0 : end.derivative;
    }
    // Turn the orbit's end into a distance. One that is not finite counts as a hit.
    float distance = estimate_from(end, last_radius, stretch);
    float most = max(max_estimate, 4.0 * threshold); // so that what is cut is never a hit
    distance = is_finite(distance) && is_finite(stretch) ? clamp(distance, 0.0, most) : 0.0;
    floret_iteration = end.passes;
    return with_solid(distance, end.is_trapped, threshold);
}
