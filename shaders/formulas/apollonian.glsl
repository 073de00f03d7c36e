// An Apollonian packing: wrap space into one cell, and invert it in a sphere. What shows is the
// preimage of a plane, inside a ball. The distance is an estimate.
// @default camera.eye = 2.1, -2.5, 1.5
// @default light.occlusion_strength = 0.8

uniform int iterations = 8;   // [1, 16] within [1, 10000] More give finer detail
uniform real inversion = 1.2; // [0.9, 1.6] within [1e-3, 1e3] The sphere's radius, squared
uniform float radius = 1.4;   // [0, 4] within [0, 1e18] Of the ball that is kept; 0 keeps all space

float floret_bounding_radius()
{
    return radius;
}

float de(real3 p)
{
    float outside = radius > 0.0 ? length(vec3(p)) - radius : -1.0;
    float derivative = 1.0, nearest = 1e9;
    for (int i = 0; i < iterations; i++) {
        // Wrap the point into the cell from -1 to 1.
        p -= 2.0 * roundEven(0.5 * p);
        floret_note_orbit(vec3(p));
        // Invert it, which magnifies space by `factor`. The small term keeps that finite.
        real radius_squared = dot(p, p) + 1e-12;
        nearest = min(nearest, float(radius_squared));
        real factor = inversion / radius_squared;
        p *= factor;
        derivative *= float(factor);
    }
    floret_trap = sqrt(nearest);
    // The distance to the plane z = 0, over the magnification. Only a quarter of it is trusted,
    // since the magnification differs from point to point.
    return max(0.25 * abs(float(p.z)) / derivative, outside);
}
