// A kaleidoscopic iterated function system, after Knighty: the cube's mirrors, a turn and a
// magnification. The distance is a lower bound.
// @default camera.eye = 1.8, -2.1, 1.2
// @default light.occlusion_strength = 1

uniform int iterations = 12;                   // [1, 30] within [0, 10000] More give finer detail
uniform real scale = 2.1;                      // [1.2, 3] within [1.01, 100] Magnification a step
uniform real3 offset = real3(0.9, 0.35, 0.35); // [-1, 2] The point that magnifying leaves still
uniform vec3 rotation = vec3(0, 25, 0);        // [-45, 45] Degrees about x, y and z

mat3 turn = floret_rotation(rotation);

// Mirrors and turns keep |p|, and magnifying pushes out whatever is beyond |offset|.
float floret_bounding_radius()
{
    return float(length(offset));
}

float de(real3 p)
{
    // `size` is one over the magnification so far. Stopping at 1e-15 keeps the orbit from
    // overflowing.
    float size = 1.0, nearest = 1e9;
    for (int i = 0; i < iterations && size > 1e-15; i++) {
        p = floret_octahedral_fold(p);
        p = scale * (turn * p) - (scale - 1.0) * offset;
        floret_note_orbit(vec3(p));
        size /= float(scale);
        nearest = min(nearest, float(dot(p, p)));
    }
    floret_trap = sqrt(nearest);
    // The distance to the bounding ball, scaled back.
    return (length(vec3(p)) - floret_bounding_radius()) * size;
}
