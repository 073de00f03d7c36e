// Lowe's Mandelbox: fold in a box, fold in a sphere, scale, and add the point.
// The distance is an estimate, about a third of the true one.
// @default camera.eye = 14, -19, 11
// @default colour.scale = 0.75
// @default light.occlusion_strength = 0.7

uniform real scale = 2.0;        // [-3, 3] within [-1000, 1000] Between 1 and -1 there is no solid
uniform int iterations = 15;     // [1, 40] within [1, 10000] More give finer detail
uniform real fold = 1.0;         // [0.5, 2] within [1e-6, 1e6] Half the folding box's width
uniform real min_radius = 0.5;   // [0.05, 1] within [1e-6, 1e6] Inside it, space is only magnified
uniform real fixed_radius = 1.0; // [0.5, 2] within [1e-6, 1e6] The sphere that space is inverted in

// Past this many iterations an escaping orbit would overflow, and nothing would change anyway.
int most_iterations = int(100.0 / log2(max(abs(float(scale)), 1.001)));

// The bounds are tight: see "The Mandelbox Set", digitalfreepen.com/mandelbox370.
vec3 floret_bounding_box()
{
    if (abs(scale) < 1.2 || min_radius > fixed_radius) return vec3(0.0);
    return vec3(2.0 * fold * (scale > 0.0 ? (scale + 1.0) / (scale - 1.0) : 1.0));
}

// A GPU clamps to [0, 1] for free, so both folds are written that way: 16 instructions an iteration
// in place of 21. For the box fold, 2 clamp(z, -fold, fold) - z, the orbit is kept shifted.
float de(real3 p)
{
    real3 shifted_p = p + 2.0 * fold, shifted = shifted_p;
    float derivative = 1.0, nearest = 1e9;
    floret_iteration = 0.0;
    for (int i = 0; i < min(iterations, most_iterations); i++) {
        real3 z = 4.0 * fold * clamp(shifted * (0.5 / fold) - 0.5, 0.0, 1.0) - shifted;
        real radius_squared = dot(z, z);
        nearest = min(nearest, float(radius_squared));
        floret_iteration += 1.0 / (1.0 + 0.05 * float(radius_squared));
        real factor = floret_sphere_fold(radius_squared, min_radius, fixed_radius, scale);
        shifted = z * factor + shifted_p;
        derivative = derivative * abs(float(factor)) + 1.0;
    }
    floret_trap = sqrt(nearest);
    return length(vec3(shifted - 2.0 * fold) / derivative);
}
