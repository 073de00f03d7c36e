// One whole pass towards the limit set of a Kleinian group in Maskit's slice, by the method of Leys
// 2017. One generator is a translation, and the other is the Moebius map z -> t + 1 / z. The set lies
// in a slab along y, and each pass moves the point by whichever generator leads out of that.
// @estimate maskit
// @bailout 10

uniform real height = 2.0;         // [1.8, 2] Of the slab, which is one part of the trace t
uniform real shear = 0.0;          // [-1, 1] The other part, along x
uniform real3 cell = real3(1.0);   // [0.5, 2] Half the translations along x and z; y scales the slab's
uniform bool both_faces = true;    // Draws the slab's upper face too
uniform float max_height = 0.05;   // [0.01, 0.5] The most that the estimate trusts
uniform float min_derivative = 1.0; // [0, 4] And the least derivative
uniform bool inverts = false;      // The first pass inverts space in a sphere, which makes a ball of it
uniform real3 centre = real3(0.0); // [-2, 2] The opposite of that sphere's centre
uniform real ball = 1.0;           // [0.1, 4] The square of its radius
uniform real3 shift = real3(0.0);  // [-2, 2] Added after the inversion
uniform float caution = 1.0;       // [0.5, 4] Multiplies the inversion's stretch
uniform bool add_point = false; // Adds the point, or the constant of Julia mode

void apply(inout floret_orbit orbit)
{
    real3 z = orbit.z;
    if (inverts && floret_state.pass == 0) {
        real factor = ball / dot(z + centre, z + centre);
        z = (z + centre) * factor - centre + shift;
        orbit.derivative *= float(factor) * caution;
    }
    // The translations: wrap the point into one cell.
    real3 corner = real3(0, 1, 0) - cell, period = cell * real3(2.0, height, 2.0);
    z = mod(z - corner, period) + corner;

    // A wavy line parts the points that need the map from those that need its inverse. A half turn
    // about the slab's middle exchanges the two.
    real3 trace = real3(-shear, height, 0.0);
    real wave = floret_sin(sign(shear) * floret_pi * (z.x + 0.5 * shear) / cell.x);
    if (z.y >= height * (0.5 + 0.2 * wave)) z = trace - z;

    // The Moebius map, which is an inversion in the unit sphere, a half turn and a move.
    real radius_squared = dot(z, z);
    floret_state.colour = min(floret_state.colour, length(vec4(z, radius_squared)));
    orbit.z = trace + z * real3(1, -1, -1) / radius_squared;
    orbit.derivative /= float(radius_squared);
    floret_state.slab = vec3(both_faces ? height : 0.0, max_height, min_derivative);
    if (add_point) floret_add_point(orbit);
}
