// The Mandelbulb as textbooks give it, with no hints for the tracer.

// The power is 8, and an orbit has escaped at a radius of 4. The distance is an estimate.
float DE(vec3 p)
{
    vec3 z = p;
    float derivative = 1.0, r = length(z);
    for (int i = 0; i < 10 && r < 4.0; i++) {
        // z -> z^8 + p in spherical coordinates: multiply both angles, and raise the radius.
        float theta = 8.0 * acos(clamp(z.z / r, -1.0, 1.0)), phi = 8.0 * atan(z.y, z.x);
        derivative = 8.0 * pow(r, 7.0) * derivative + 1.0;
        z = pow(r, 8.0) * vec3(sin(theta) * vec2(cos(phi), sin(phi)), cos(theta)) + p;
        r = length(z);
    }
    return 0.5 * log(r) * r / derivative;
}
