// The wide part of bloom, with a thread for each cell. It runs three times: to gather the cells, to
// blur their rows, and to blur their columns.
#include "core/interface/specialisation.glsl"
#include "film/bloom.glsl"
#include "passes/resources/bloom.glsl"
#include "passes/resources/radiance.glsl"
#include "passes/resources/tile.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;
layout(constant_id = FL_ID_ITERATION) const int fl_step = FL_BLOOM_GATHER;

int fl_cell_index(ivec2 cell)
{
    return cell.y * fl_bloom_cells().x + cell.x;
}

vec4 fl_bloom_tap(ivec2 cell, int offset, int level)
{
    ivec2 cells = fl_bloom_cells();
    if (fl_step == FL_BLOOM_ROWS)
        return fl_cells[fl_cell_index(ivec2(fl_mirror(cell.x + offset, cells.x), cell.y))];
    int index = fl_cell_index(ivec2(cell.x, fl_mirror(cell.y + offset, cells.y)));
    return fl_cell_rows[FL_BLOOM_LEVELS * index + level];
}

// Returns a cell's mean radiance. A render to a file reads it from the proxy, which has one pixel
// for each cell. A live view holds the whole image, and averages the cell's pixels.
vec4 fl_gather(ivec2 cell)
{
    if (fl_step == FL_BLOOM_GATHER_PROXY) return fl_radiance[fl_band_index(cell)];
    int side = fl_frame().bloom_cell;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < side * side; i++) {
        ivec2 pixel = cell * side + ivec2(i % side, i / side);
        sum += fl_radiance[fl_band_index(min(pixel, fl_camera().image_size - 1))];
    }
    return sum / float(side * side);
}

// Returns the sigma that is left to apply, in cells. Gathering the cells and spreading them over
// the pixels again already blurs by half a cell, and variances add. The floor keeps it above zero.
float fl_sigma_in_cells(int level)
{
    float sigma = fl_bloom_sigma(level) / float(fl_frame().bloom_cell);
    return sqrt(max(sigma * sigma - 0.25, 0.01));
}

void main()
{
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, fl_bloom_cells()))) return;
    int index = fl_cell_index(cell), levels = fl_step < FL_BLOOM_ROWS ? 0 : fl_first_near_level();
    vec4 sum = fl_step < FL_BLOOM_ROWS ? fl_gather(cell) : vec4(0.0);
    for (int level = 0; level < levels; level++) {
        vec4 blurred = fl_blur(cell, level, fl_sigma_in_cells(level));
        if (fl_step == FL_BLOOM_ROWS) fl_cell_rows[FL_BLOOM_LEVELS * index + level] = blurred;
        sum += blurred;
    }
    if (fl_step != FL_BLOOM_ROWS) fl_cells[index] = sum;
}
