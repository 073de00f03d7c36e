// A sponge that finds the smallest coordinate and scales it in its own way. Registers have no
// addresses, so an index that differs between lanes can push an array into memory. The picture is
// the same.

uniform bool indexed = true; // Reach the smallest coordinate through an index

float de(vec3 p)
{
    float q[3] = float[](p.x / 6.0, p.y / 6.0, p.z / 6.0);
    for (int i = 0; i < 5; i++) {
        q = float[](abs(q[0]), abs(q[1]), abs(q[2]));
        int smallest = q[0] < min(q[1], q[2]) ? 0 : q[1] < q[2] ? 1 : 2;
        q = float[](3.0 * q[0] - 2.0, 3.0 * q[1] - 2.0, 3.0 * q[2] - 2.0);
        if (indexed) {
            q[smallest] = abs(q[smallest] + 1.0) - 1.0;
        } else {
            q[0] = smallest == 0 ? abs(q[0] + 1.0) - 1.0 : q[0];
            q[1] = smallest == 1 ? abs(q[1] + 1.0) - 1.0 : q[1];
            q[2] = smallest == 2 ? abs(q[2] + 1.0) - 1.0 : q[2];
        }
    }
    return floret_box(vec3(q[0], q[1], q[2]), vec3(1.0)) * 6.0 / 243.0;
}
