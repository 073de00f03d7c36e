// What a branch costs. Half of the points take a costly arm, which is chosen with `if`, with `?:` or
// with mix(). The points that take it lie together, or are scattered at random. What the arm returns
// is too small to move the surface, so the picture is the same.

uniform int form = 0;        // [0, 2] 0 chooses with if, 1 with ?: and 2 with mix
uniform bool random = false; // Neighbouring lanes choose independently
uniform bool branch = true;  // The Mandelbox's sphere fold takes its three cheap cases in turn

// This costs about three times as much as the Mandelbox.
float costly(vec3 p)
{
    for (int i = 0; i < 48; i++) p = sin(p.yzx) + 0.5 * p;
    return p.x + p.y + p.z;
}

bool takes_costly_arm(vec3 p)
{
    uvec3 bits = floatBitsToUint(p);
    uint hash = (bits.x + bits.y * 0x85ebca6bu + bits.z * 0xc2b2ae35u) * 0x9e3779b1u;
    return random ? hash >= 0x80000000u : p.z > 3.75;
}

float choose(vec3 p)
{
    bool is_costly = takes_costly_arm(p);
    if (form == 1) return is_costly ? costly(p) : 0.0;
    if (form == 2) return mix(0.0, costly(p), is_costly);
    if (is_costly) return costly(p);
    return 0.0;
}

float sphere_fold_in_cases(float radius_squared)
{
    float factor = 2.0;
    [[dont_flatten]] if (radius_squared < 1.0) {
        [[dont_flatten]] if (radius_squared < 0.25) factor = 8.0;
        else factor = 2.0 / radius_squared;
    }
    return factor;
}

float de(vec3 p)
{
    vec3 z = p;
    float derivative = 1.0;
    for (int i = 0; i < 12; i++) {
        z = 2.0 * clamp(z, -1.0, 1.0) - z;
        float radius_squared = dot(z, z);
        float factor =
            branch ? sphere_fold_in_cases(radius_squared) : 2.0 / clamp(radius_squared, 0.25, 1.0);
        z = z * factor + p;
        derivative = derivative * factor + 1.0;
    }
    return length(z) / derivative + 1e-20 * choose(p);
}
