// The estimator of a hybrid. The host writes begin_steps, apply_steps and has_power above this.

uniform int iterations = 12;  // [1, 40] within [0, 100000] How often the steps are repeated; more give finer detail
uniform float bailout = 0.0;  // [0, 100] within [0, 1e18] An orbit has escaped beyond this radius; 0 chooses one for the steps
uniform bool julia = false;   // add-point adds julia_c instead of the point itself
uniform real3 julia_c = real3(0.0); // [-3, 3] The constant of Julia mode
uniform float radius = 0.0;   // [0, 4] The size of the shape that is drawn at the orbit's end
uniform bool cube = false;    // The shape at the orbit's end is a cube instead of a ball
uniform float bound = 0.0;    // [0, 10] within [0, 1e18] Half the width of a bounding box round the fractal; 0 gives it none

vec3 floret_bounding_box()
{
    return vec3(bound);
}

// Zero means that the orbit is never tested. Without a power it grows only by a factor in each
// iteration, so it needs no test unless there are enough iterations to overflow.
float escape_radius = bailout > 0.0 ? bailout : has_power ? 4.0 : iterations > 20 ? 1e9 : 0.0;

// The distance is an estimate. It is a bound if the steps only mirror, rotate, move and scale.
float de(real3 p)
{
    floret_orbit orbit = floret_orbit(p, 0.0, 1.0, julia ? julia_c : p, julia ? 0.0 : 1.0, 1e9);
    begin_orbit(orbit, 0.0);
    begin_steps(orbit);
    float nearest = 1e9;
    for (int i = 0; i < iterations; i++) {
        floret_state.pass = i;
        apply_steps(orbit);
        floret_note_orbit(vec3(orbit.z));
        float radius_squared = float(dot(orbit.z, orbit.z) + orbit.w * orbit.w);
        nearest = min(nearest, radius_squared);
        if (escape_radius > 0.0 && radius_squared > escape_radius * escape_radius) break;
    }
    // The colour comes from the trap that the steps noted, or else from the orbit's least radius.
    floret_trap = sqrt(orbit.trap < 1e9 ? orbit.trap : nearest);
    if (has_power) {
        // The logarithmic estimate, 0.5 r log(r) / dr. Far away it outgrows the true distance, so
        // it is limited to the distance from a ball of radius 2, or to one.
        float size = max(length(vec4(orbit.z, orbit.w)), 1e-15);
        return min(0.5 * log(size) * size / orbit.derivative, max(length(vec3(p)) - 2.0, 1.0));
    }
    // The linear estimate: the distance from the orbit's end to the shape, over the magnification.
    vec3 shrunk = vec3(orbit.z) / orbit.derivative;
    return cube ? floret_box(shrunk, vec3(radius / orbit.derivative))
                : length(shrunk) - radius / orbit.derivative;
}
