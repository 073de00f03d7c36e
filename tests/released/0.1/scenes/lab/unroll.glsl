// A Mandelbox whose loop is unrolled, or kept as a loop. The picture is the same.

uniform bool unroll = true; // Write out all twelve iterations

// The orbit is in xyz, and its derivative in w.
vec4 iterate(vec4 z, vec3 p)
{
    z.xyz = 2.0 * clamp(z.xyz, -1.0, 1.0) - z.xyz;
    return z * (2.0 / clamp(dot(z.xyz, z.xyz), 0.25, 1.0)) + vec4(p, 1.0);
}

float de(vec3 p)
{
    vec4 z = vec4(p, 1.0);
    if (unroll) {
        [[unroll]] for (int i = 0; i < 12; i++) z = iterate(z, p);
    } else {
        [[dont_unroll]] for (int i = 0; i < 12; i++) z = iterate(z, p);
    }
    return length(z.xyz) / z.w;
}
