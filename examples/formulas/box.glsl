// A Mandelbox of negative scale, with no hints for the tracer.

uniform float scale = -1.7; // [-3, -1.2] Magnification a step

// The distance is an estimate: the orbit's radius over its derivative.
float de(vec3 p)
{
    vec4 z = vec4(p, 1.0); // w is the derivative
    for (int i = 0; i < 18; i++) {
        z.xyz = 2.0 * clamp(z.xyz, -1.0, 1.0) - z.xyz; // the box fold
        // Scale, fold in a sphere with radii of a half and one, and add the point.
        z = z * vec4(vec3(scale), abs(scale)) / clamp(dot(z.xyz, z.xyz), 0.25, 1.0) + vec4(p, 1.0);
    }
    return length(z.xyz) / z.w;
}
