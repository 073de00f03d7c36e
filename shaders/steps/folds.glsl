// A box fold and a sphere fold, to go before a whole formula. Each dims the colour sum when it acts.

uniform bool box = true;         // Folds in a box
uniform real limit = 1.0;        // [0, 2] A coordinate beyond this is folded
uniform real value = 2.0;        // [0, 4] It becomes this less itself; twice the limit is a mirror
uniform bool sphere = true;      // Folds in a sphere
uniform real min_radius = 0.5;   // [0, 1] That fold's inner radius
uniform real fixed_radius = 1.0; // [0.5, 2] Its outer radius

void apply(inout floret_orbit orbit)
{
    const float dimming = 0.9;
    if (box) {
        bvec3 is_beyond = greaterThan(abs(orbit.z), real3(limit));
        orbit.z = mix(orbit.z, sign(orbit.z) * value - orbit.z, is_beyond);
        floret_state.colour *= pow(dimming, dot(vec3(is_beyond), vec3(1.0)));
    }
    real radius_squared = floret_radius_squared(orbit);
    real inner = min_radius * min_radius, outer = fixed_radius * fixed_radius;
    if (sphere && radius_squared < max(inner, outer)) {
        floret_magnify(orbit, outer / max(radius_squared, inner));
        floret_state.colour *= dimming;
    }
}
