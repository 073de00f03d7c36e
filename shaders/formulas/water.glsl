// All that lies below waves about z = 0. They move with the time. The distance is a bound.
// @default camera.eye = 2.4, -2.4, 0.8

uniform float height = 0.02;    // [0, 0.2] within [0, 1e18] From the level to the highest crest
uniform float wavelength = 1.0; // [0.1, 5] within [1e-15, 1e18] Of the longest wave
uniform float speed = 0.3;      // [0, 2] How far that wave goes in a second

// A sum of sines, each shorter than the last and turned by the golden angle, so that no pattern
// repeats. As in deep water, a wave's speed goes by the square root of its length.
float de(real3 p)
{
    const float shortening = 1.45, lowering = 0.62, tau = 6.2831853;
    const mat2 turn = mat2(-0.7374, 0.6755, -0.6755, -0.7374); // by 137.5 degrees
    vec2 place = vec2(p.xy) / wavelength, heading = vec2(0.8, 0.6);
    float amplitude = height * (1.0 - lowering), frequency = 1.0, level = 0.0, slope = 0.0;
    for (int i = 0; i < 8; i++) {
        float phase = dot(place, heading) * frequency - floret_time * speed / wavelength * sqrt(frequency);
        // Wrap the phase, since sin is accurate only from -pi to pi. Each wave starts at another
        // phase.
        float wave = sin(tau * (fract(phase + 0.37 * i) - 0.5));
        level += amplitude * wave;
        place += heading.yx * (0.06 * wave / frequency); // which bends the next waves' crests
        slope += amplitude * frequency * tau / wavelength;
        heading = turn * heading;
        frequency *= shortening;
        amplitude *= lowering;
    }
    // Above a surface whose slope is at most s, the distance is at least the height over sqrt(1 +
    // s^2). `slope` sums the waves' steepest slopes, which they never reach together, so half of
    // its square is taken. That makes this a bound in practice, though not by proof.
    float above = float(p.z) - level, bound = above * inversesqrt(1.0 + 0.5 * slope * slope);
    return above > 0.0 ? max(bound, float(p.z) - height) : bound;
}
