// Random numbers that depend only on the pixel, the sample's index and the dimension. Over a
// pixel's samples each pair of dimensions fills the square evenly: they are Sobol points, shuffled
// and Owen-scrambled by hashing (Burley 2020).
#ifndef FL_CORE_SAMPLER_GLSL
#define FL_CORE_SAMPLER_GLSL

#include "core/hash.glsl"
#include "core/uniforms.glsl"

// GLSL reserves the word "sampler", so variables of this type are called `rng`.
struct fl_sampler {
    ivec2 pixel; // in the full image
    int sample_index;
    uint dimension_seed; // a hash of the pixel and of how many dimensions have been drawn
};

fl_sampler fl_start_sampler(ivec2 pixel, int sample_index)
{
    fl_sampler rng;
    rng.pixel = pixel;
    rng.sample_index = sample_index;
    // The hash of zero is zero, and adding one keeps the first row off that fixed point.
    rng.dimension_seed = fl_hash(uint(pixel.x) + fl_hash(uint(pixel.y) + 1u));
    return rng;
}

// The purposes for which fl_side_sampler gives a stream of numbers.
const uint fl_for_glass_shadows = 1u, fl_for_atmosphere = 2u, fl_for_shadow_catcher = 3u;

// Returns a separate sampler for one purpose. Its numbers do not depend on how many others the
// sample has drawn, so they stay stratified over a pixel's samples, however long each path was.
fl_sampler fl_side_sampler(fl_sampler rng, uint purpose)
{
    rng = fl_start_sampler(rng.pixel, rng.sample_index);
    rng.dimension_seed ^= fl_hash(purpose);
    return rng;
}

// Takes a fraction's digits with the first in the lowest bit, and returns the scrambled fraction.
// A product with an even number changes each bit only by those below it. So each digit is flipped
// or not by the digits before it, which keeps points as well spread as they were.
uint fl_owen_scramble(inout fl_sampler rng, uint digits)
{
    rng.dimension_seed = fl_hash(rng.dimension_seed + 1u);
    digits += rng.dimension_seed;
    digits ^= digits * 0x6c50b47cu;
    digits ^= digits * 0xb82f1e52u;
    digits ^= digits * 0xc7afe638u;
    digits ^= digits * 0x8d22f6e6u;
    return bitfieldReverse(digits);
}

// Sobol's second dimension multiplies the digits by Pascal's triangle, modulo two.
uint fl_sobol_second_dimension(uint digits)
{
    digits ^= (digits >> 1) & 0x55555555u;
    digits ^= (digits >> 2) & 0x33333333u;
    digits ^= (digits >> 4) & 0x0f0f0f0fu;
    digits ^= (digits >> 8) & 0x00ff00ffu;
    return digits ^ (digits >> 16);
}

// Draws the next two dimensions. Both are in [0, 1).
vec2 fl_next_2d(inout fl_sampler rng)
{
    // Shuffle the order of the points, so that this pair is independent of the other pairs.
    uint number = uint(rng.sample_index + fl_frame().moving_frame);
    uint index = fl_owen_scramble(rng, bitfieldReverse(number));
    uint x = fl_owen_scramble(rng, index);
    uint y = fl_owen_scramble(rng, fl_sobol_second_dimension(index));
    // A float holds 24 bits. More could round up to one.
    return vec2(x >> 8, y >> 8) * exp2(-24.0);
}

#endif
