// Knighty's pseudo-Kleinian set: a box fold and an inversion that fill a slab with halls and
// columns. The distance is an estimate.
// @default camera.eye = 1.75, -0.3, 0.55
// @default camera.target = 0, 0.9, 0.4
// @default trace.far = 30
// @default light.occlusion_strength = 1.2

uniform int iterations = 9;                  // [1, 20] within [1, 10000] More give finer detail
uniform real3 box = real3(0.92, 0.91, 0.92); // [0.5, 1.3] within [0, 1e6] Half the folding box
uniform real inversion = 1.0; // [0.5, 1.5] within [1e-3, 1e3] The sphere's radius, squared
uniform float column = 0.93;  // [0, 2] within [0, 1e6] The radius of the shape that is repeated

float de(real3 p)
{
    float derivative = 1.0, nearest = 1e9;
    for (int i = 0; i < iterations; i++) {
        p = 2.0 * clamp(p, -box, box) - p; // the box fold
        floret_note_orbit(vec3(p));
        real radius_squared = dot(p, p) + 1e-12;
        nearest = min(nearest, float(radius_squared));
        // Invert what lies within the sphere, which magnifies space by `factor`.
        real factor = max(inversion / radius_squared, 1.0);
        p *= factor;
        derivative *= float(factor);
    }
    floret_trap = sqrt(nearest);
    // The shape at the orbit's end is a column, cut by a plane that fades towards the axis. Only
    // half of the distance is trusted, since the magnification differs from point to point.
    vec3 q = vec3(p);
    float across = length(q.xy);
    vec2 beyond = vec2(max(across - column, 0.0), across * abs(q.z) / (length(q) + 1e-12));
    return 0.5 * length(beyond) / derivative;
}
