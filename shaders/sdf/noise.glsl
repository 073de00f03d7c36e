// Noise, for formulas. It is no distance: adding it to one stretches the field, and the sum must be
// scaled down to stay a bound.
#ifndef FL_SDF_NOISE_GLSL
#define FL_SDF_NOISE_GLSL

#include "core/common.glsl"
#include "core/hash.glsl"

// Perlin's gradient noise: smooth, with about one hill per unit, and within -1 to 1.
float floret_noise(vec3 p)
{
    const int row_stride = 1619, slice_stride = 6971003; // far apart, so near cells never collide
    const float gain = 1.5;                              // spreads the values over their range
    vec3 inside = fract(p);
    // The quintic whose first and second derivatives vanish at the cell's faces.
    vec3 ease = inside * inside * inside * (inside * (6.0 * inside - 15.0) + 10.0);
    float sum = 0.0;
    [[unroll]] for (int i = 0; i < 8; i++) {
        // Each corner of the cell has a random gradient, and so a linear ramp. Blend the eight
        // ramps.
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        ivec3 cell = ivec3(floor(p)) + corner;
        uint hash = fl_hash(uint(cell.x + row_stride * cell.y + slice_stride * cell.z));
        vec3 gradient = unpackSnorm4x8(hash).xyz;
        vec3 weights = mix(1.0 - ease, ease, bvec3(corner));
        sum += weights.x * weights.y * weights.z * dot(gradient, inside - vec3(corner));
    }
    return clamp(gain * sum, -1.0, 1.0);
}

// Fractional Brownian motion: three octaves of that noise, within about -1 to 1.
float fl_fbm(vec3 p)
{
    float sum = 0.0, amplitude = 1.0;
    [[dont_unroll]] for (int i = 0; i < 3; i++, amplitude *= 0.5) {
        sum += amplitude * floret_noise(p);
        p = 2.13 * p.yzx + 17.3; // arbitrary numbers, which keep the octaves' grids from lining up
    }
    return sum;
}

#endif
