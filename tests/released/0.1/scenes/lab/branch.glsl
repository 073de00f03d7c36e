// A Mandelbox whose sphere fold is three cases or one expression. The picture is the same.

uniform bool branch = true; // Take the three cases in turn

float de(vec3 p)
{
    vec3 z = p;
    float derivative = 1.0;
    for (int i = 0; i < 12; i++) {
        z = 2.0 * clamp(z, -1.0, 1.0) - z;
        float radius_squared = dot(z, z), factor = 2.0;
        if (!branch) {
            factor = 2.0 / clamp(radius_squared, 0.25, 1.0);
        } else {
            [[dont_flatten]] if (radius_squared < 1.0) {
                [[dont_flatten]] if (radius_squared < 0.25) factor = 8.0;
                else factor = 2.0 / radius_squared;
            }
        }
        z = z * factor + p;
        derivative = derivative * factor + 1.0;
    }
    return length(z) / derivative;
}
