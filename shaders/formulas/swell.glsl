// All that lies below long, crossing waves about z = 0. They are the water of Mandelbulber's scenes,
// by Marczak's formula. The height above the waves stands for the distance.
// @default camera.eye = 2.4, -2.4, 0.8

uniform float wave_size = 0.1; // [0.02, 0.5] within [1e-18, 1e18] The unit of the waves' lengths
uniform float steepness = 0.2; // [0, 0.5] The first octave's height, in that unit
uniform int octaves = 5;       // [1, 10] within [0, 32] Each is shorter and lower than the last
uniform float speed = 3.0;     // [0, 10] Radians a second

// Each octave is two waves, in x and in y. Each wave bends with the other axis, and is pushed along
// by the sum of those before it. The numbers only set the look. The distance is an estimate, which
// overshoots beside a steep wave.
float de(real3 p)
{
    float height = wave_size * steepness, above = float(p.z);
    if (above >= 10.0 * height) return above; // so far up, the waves hardly matter
    vec2 place = vec2(p.xy) * vec2(1.0, 0.23) / wave_size, sums = vec2(0.0);
    float shortening = 1.0, onset = 0.05; // The first octaves are drawn out.
    for (int i = 1; i <= octaves; i++) {
        float frequency = shortening * onset, drift = -speed * floret_time * 2.697 / (i + 2.697);
        vec2 bends = sin(frequency * (place.yx + drift * vec2(0.134, 0.0179)));
        vec2 phases = i + bends + frequency * (place + 0.4 * sums + drift * vec2(1.0, 0.023));
        sums += vec2(sin(phases.x), cos(phases.y)) / shortening;
        onset = 0.7 + 0.3 * onset + 0.35 * sin(0.0323 * drift);
        shortening *= 1.872;
    }
    return above + height * (sums.x + sums.y);
}
