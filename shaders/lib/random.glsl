// Random numbers that depend only on the pixel and the sample's index. Over a pixel's samples each
// pair fills the square evenly: Sobol points, shuffled and scrambled by hashing (Burley 2020).

uint fl_random_seed = 0u;

void fl_seed_random(ivec2 pixel)
{
    fl_random_seed = fl_hash(uint(pixel.x) + fl_hash(uint(pixel.y) + 1u));
}

// Takes a fraction's digits with the first in the lowest bit, and returns the fraction. Each digit
// is flipped or not by those before it, which keeps points as well spread as they were.
uint fl_scramble(uint digits)
{
    fl_random_seed = fl_hash(fl_random_seed + 1u);
    digits += fl_random_seed;
    digits ^= digits * 0x6c50b47cu;
    digits ^= digits * 0xb82f1e52u;
    digits ^= digits * 0xc7afe638u;
    digits ^= digits * 0x8d22f6e6u;
    return bitfieldReverse(digits);
}

// Each call takes the next two dimensions. Both are in [0, 1).
vec2 fl_random_pair()
{
    uint first = fl_scramble(bitfieldReverse(uint(fl_sample_index())));
    // Sobol's second dimension multiplies the digits by Pascal's triangle, modulo two.
    uint second = first ^ (first >> 1 & 0x55555555u);
    second ^= second >> 2 & 0x33333333u;
    second ^= second >> 4 & 0x0f0f0f0fu;
    second ^= second >> 8 & 0x00ff00ffu;
    second ^= second >> 16;
    first = fl_scramble(first);
    return vec2(first >> 8, fl_scramble(second) >> 8) * exp2(-24.0);
}

// An even choice among the directions within a cone. `cap` is one minus the cosine of its radius.
vec3 fl_direction_in_cone(vec3 axis, float cap, vec2 random)
{
    vec3 side = normalize(abs(axis.x) > 0.5 ? vec3(axis.y, -axis.x, 0) : vec3(0, axis.z, -axis.y));
    float drop = cap * random.x, angle = fl_pi * (2.0 * random.y - 1.0);
    vec3 across = side * cos(angle) + cross(axis, side) * sin(angle);
    return axis * (1.0 - drop) + across * sqrt(max(drop * (2.0 - drop), 0.0));
}
