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
        // Three mirrors bring the point to the corner at (1, 1, 1).
        p.xy = max(p.xy, -p.yx);
        p.xz = max(p.xz, -p.zx);
        p.yz = max(p.yz, -p.zy);
        trap += float(dot(p, p)) / float(i + 2);
        p = scale * p - (scale - 1.0);
        size /= float(scale);
    }
    floret_trap = 0.5 * trap;
    vec3 q = vec3(p);
    return (max(abs(q.x + q.y) - q.z, abs(q.x - q.y) + q.z) - 1.0) * inversesqrt(3.0) * size;
}
