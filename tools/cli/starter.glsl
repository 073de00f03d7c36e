// A formula for Floret. Open it with `floret view`, and save here to see the change.

// A uniform with a default is a slider: its comment gives the range and the help.
uniform int iterations = 8;                 // [0, 20] More give finer detail
uniform real scale = 2.2;                   // [1.3, 3] Magnification a step
uniform real3 offset = real3(1, 0.7, 0.25); // [-1, 2] The point that magnifying leaves still
uniform vec3 rotation = vec3(8, 0, 12);     // [-45, 45] Degrees about x, y and z

mat3 turn = floret_rotation(rotation);

// Returns the distance from p to the surface, or anything less.
// `real` is a float until a deep view needs a double.
float de(real3 p)
{
    float size = 1.0, nearest = 1e9; // `nearest` is the orbit's least squared radius
    for (int i = 0; i < iterations; i++) {
        p = floret_octahedral_fold(turn * p); // mirrors keep distances
        p = scale * p - (scale - 1.0) * offset; // magnify about `offset`
        size /= float(scale); // that stretches distances, so keep the factor that undoes it
        nearest = min(nearest, float(dot(p, p)));
    }
    floret_trap = sqrt(nearest); // chooses the colour
    return floret_box(p, real3(1.0)) * size; // the distance to a cube, scaled back
}
