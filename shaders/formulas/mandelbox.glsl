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

float nearest;

// Gathers the values that colour the surface. An iteration counts for less as the orbit leaves, so
// the count is smooth.
void note_orbit(vec3 z, float radius_squared)
{
    floret_note_orbit(z);
    nearest = min(nearest, radius_squared);
    floret_iteration += 1.0 / (1.0 + 0.05 * radius_squared);
}

float de(real3 p)
{
    int passes = min(iterations, most_iterations), i = 0;
    nearest = 1e9;
    floret_iteration = 0.0;

    // A deep view needs doubles only until the orbit is magnified enough, or has escaped.
    real3 exact = p;
    real magnified = 1.0, enough = floret_floats_from(p);
    for (; floret_has_doubles && i < passes && magnified < enough; i++) {
        real3 z = floret_box_fold(exact, real3(fold));
        real radius_squared = dot(z, z);
        if (radius_squared > 1e4 * fold * fold) break;
        note_orbit(vec3(z), float(radius_squared));
        real factor = floret_sphere_fold(radius_squared, min_radius, fixed_radius, scale);
        exact = z * factor + p;
        magnified = magnified * abs(factor) + 1.0;
    }

    // The rest of the orbit, in floats. `shifted` is the orbit's point plus twice the limit, which
    // saves the box fold three instructions.
    float limit = float(fold), derivative = float(magnified);
    vec3 shifted_p = vec3(p) + 2.0 * limit, shifted = vec3(exact) + 2.0 * limit;
    for (; i < passes; i++) {
        // The box fold: see floret_box_fold.
        vec3 z = 4.0 * limit * clamp(shifted * (0.5 / limit) - 0.5, 0.0, 1.0) - shifted;
        note_orbit(z, dot(z, z));
        // The sphere fold and the scale, and then add the point.
        float factor = floret_sphere_fold(dot(z, z), float(min_radius), float(fixed_radius), float(scale));
        shifted = z * factor + shifted_p;
        derivative = derivative * abs(factor) + 1.0;
    }
    floret_trap = sqrt(nearest);
    // The linear estimate, |z| / dz.
    return length((shifted - 2.0 * limit) / derivative);
}
