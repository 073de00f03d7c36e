// Bloom: a share of each pixel's light is spread, as in a lens or an eye. The kernel is the mean of
// several Gaussians, each a third as wide as the one before, which falls off much as real glare
// does (Spencer et al. 1995). There is no threshold, and the image is mirrored at its rim, so no
// light is made or lost.
//
// The near Gaussians are applied at full size, within an apron. The wide ones are applied to a
// coarse grid of cells that covers the whole frame.
#ifndef FL_FILM_BLOOM_GLSL
#define FL_FILM_BLOOM_GLSL

#include "core/common.glsl"
#include "core/interface/bloom.glsl"
#include "core/uniforms.glsl"

// Returns the standard deviation of a level's Gaussian, in pixels. Level zero is the widest.
float fl_bloom_sigma(int level)
{
    return fl_film().bloom_size * float(fl_camera().image_size.y) / pow(3.0, float(level));
}

// The levels before this one are wide.
int fl_first_near_level()
{
    int level = 0;
    while (level < FL_BLOOM_LEVELS && fl_bloom_sigma(level) > FL_BLOOM_NEAR_SIGMA)
        level++;
    return level;
}

// Returns how many near levels are applied. Any further ones are too narrow to matter.
int fl_near_levels()
{
    return min(FL_BLOOM_LEVELS - fl_first_near_level(), FL_BLOOM_NEAR_LEVELS);
}

// Returns the size of the coarse grid, in cells.
ivec2 fl_bloom_cells()
{
    return (fl_camera().image_size + fl_frame().bloom_cell - 1) / fl_frame().bloom_cell;
}

// Mirrors a coordinate into the range from 0 to size - 1.
int fl_mirror(int x, int size)
{
    x = (x < 0 ? -1 - x : x) % (2 * size);
    return min(x, 2 * size - 1 - x);
}

// Each pass of bloom defines this. It returns the input that lies `offset` from `at` along the
// pass's axis. `slot` chooses among the inputs, where the levels have one each.
vec4 fl_bloom_tap(ivec2 at, int offset, int slot);

// Returns the Gaussian blur along that axis.
vec4 fl_blur(ivec2 at, int slot, float sigma)
{
    int radius = int(ceil(FL_BLOOM_SIGMAS * sigma));
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int offset = -radius; offset <= radius; offset++) {
        float weight = exp(-0.5 * float(offset * offset) / (sigma * sigma));
        sum += weight * fl_bloom_tap(at, offset, slot);
        weights += weight;
    }
    return sum / weights;
}

#endif
