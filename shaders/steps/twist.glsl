// Turns about z, more the higher the point is.

uniform float rate = 20.0; // [-90, 90] Degrees for one unit of height

void apply(inout floret_orbit orbit)
{
    float angle = radians(rate) * float(orbit.z.z), shear = radians(abs(rate)) * length(vec2(orbit.z.xy));
    orbit.z.xy = floret_complex_multiply(orbit.z.xy, real2(cos(angle), sin(angle)));
    floret_rounded = true;
    // A twist is locally a shear. This is the most that it stretches any direction: its larger
    // singular value.
    orbit.derivative *= 0.5 * shear + sqrt(1.0 + 0.25 * shear * shear);
}
