// Lowe's Mandelbox: fold in a box, fold in a sphere, scale, and add the point.
// The distance is an estimate, about a third of the true one.
// @default camera.eye = 14, -19, 11

uniform real scale = 2.0;        // [-3, 3] within [-1000, 1000] Between 1 and -1 there is no solid
uniform int iterations = 15;     // [1, 40] within [1, 10000] More give finer detail
uniform real fold = 1.0;         // [0.5, 2] within [0, 1e6] Half the folding box's width
uniform real min_radius = 0.5;   // [0.05, 1] within [1e-6, 1e6] Inside it, space is only magnified
uniform real fixed_radius = 1.0; // [0.5, 2] within [1e-6, 1e6] The sphere that space is inverted in

// A bailout is needed only to stop an overflow, and costs a branch in every iteration.
bool may_overflow = float(iterations) * log2(max(abs(float(scale)), 1.0)) > 40.0;

// From "The Mandelbox Set" by R. Chen: the bounds are tight.
vec3 floret_bounding_box()
{
    if (abs(scale) < 1.2 || min_radius > fixed_radius) return vec3(0.0);
    return vec3(2.0 * fold * (scale > 0.0 ? (scale + 1.0) / (scale - 1.0) : 1.0));
}

float de(real3 p)
{
    real inner = min_radius * min_radius, outer = fixed_radius * fixed_radius;
    real3 z = p;
    float derivative = 1.0, nearest = 1e9;
    for (int i = 0; i < iterations && !(may_overflow && dot(z, z) > 1e24); i++) {
        z = 2.0 * clamp(z, -fold, fold) - z;
        real radius_squared = dot(z, z);
        nearest = min(nearest, float(radius_squared));
        real factor = scale * outer / min(max(radius_squared, inner), outer);
        z = z * factor + p;
        derivative = derivative * abs(float(factor)) + 1.0;
    }
    floret_trap = sqrt(nearest);
    return length(vec3(z)) / derivative;
}
