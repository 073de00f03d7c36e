// Sierpinski's tetrahedron, with corners at (1, 1, 1), (1, -1, -1), (-1, 1, -1) and (-1, -1, 1).
// The distance is a lower bound.
// @default camera.eye = 3.3, -1.5, 1.1

uniform int iterations = 8; // [0, 16] within [0, 60] The level
uniform real scale = 2.0;   // [1.5, 2.5] within [1, 100] Above 2 the copies part; below, they merge

vec3 floret_bounding_box()
{
    return vec3(1.0);
}

float de(real3 p)
{
    float size = 1.0, trap = 0.0;
    for (int i = 0; i < iterations; i++) {
        // Mirror the point to the copy at (1, 1, 1), and magnify that copy to be the whole.
        p = floret_tetrahedral_fold(p);
        floret_note_orbit(vec3(p));
        trap += float(dot(p, p)) / float(i + 2); // only for the colour
        p = scale * p - (scale - 1.0);
        size /= float(scale);
    }
    floret_trap = 0.5 * trap;
    // How far the point is beyond each face. Their length rounds the edges, as a distance does.
    vec4 beyond = (mat3x4(-1, -1, 1, 1, -1, 1, -1, 1, -1, 1, 1, -1) * vec3(p) - 1.0) / sqrt(3.0);
    float deepest = max(max(beyond.x, beyond.y), max(beyond.z, beyond.w));
    return (deepest < 0.0 ? deepest : length(max(beyond, 0.0))) * size;
}
