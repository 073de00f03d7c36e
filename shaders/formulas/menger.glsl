// Menger's sponge in the cube [-1, 1]^3. Each fold is a mirror of the sponge, so outside it the
// distance is exact.
// @default camera.eye = 2.5, -3.1, 1.9
// @default colour.scale = 0.5
// @default colour.offset = 0.35

uniform int iterations = 6; // [0, 12] within [0, 36] The sponge's level

vec3 floret_bounding_box()
{
    return vec3(1.0);
}

float de(real3 p)
{
    float size = 1.0, trap = 0.0;
    floret_iteration = 0.0;
    for (int i = 0; i < iterations; i++) {
        // With the smallest coordinate in z, the nearest of the twenty cubes is at (2, 2, 2) / 3 or
        // at (2, 2, 0) / 3. Magnify it to be the whole.
        floret_note_orbit(vec3(p));
        p = abs(p);
        p.xy = floret_sort(p.xy);
        p.yz = floret_sort(p.yz);
        // These two only choose the colour.
        floret_iteration += float(p.x < 0.99 && p.y < 0.99);
        trap += float(p.y - p.z) * sqrt(size);
        p = real3(3.0 * p.xy - 2.0, abs(3.0 * p.z - 1.0) - 1.0);
        size *= 1.0 / 3.0;
    }
    floret_trap = trap;
    // The distance to the cube that is left, scaled back.
    return floret_box(p, real3(1.0)) * size;
}
