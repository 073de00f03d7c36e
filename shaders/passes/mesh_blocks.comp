// Meshing, step 1: one evaluation at the middle of each block settles most of them. If the surface
// is further away than the block's corners, all its samples have the middle's sign. The other
// blocks go on a list. The signs start at zero, which is outside.
#include "passes/mesh_field.glsl"

// Marks all the samples of a block as inside.
void fl_fill_block(ivec3 first)
{
    const uint row_bits = (1u << FL_BLOCK_SAMPLES) - 1u;
    for (int z = 0; z < FL_BLOCK_SAMPLES; z++) {
        for (int y = 0; y < FL_BLOCK_SAMPLES; y++) {
            uint index = fl_cell_index(first + ivec3(0, y, z));
            atomicOr(fl_signs[index / 32u], row_bits << (index % 32u));
        }
    }
}

void main()
{
    // From the middle, the furthest samples are 1.5 cells away along each axis, and 2.6 in all. The
    // rest of the radius allows for an estimator that overshoots a little.
    const float half_side = 0.5 * (FL_BLOCK_SAMPLES - 1), radius = 4.0;
    if (gl_GlobalInvocationID.x >= fl_mesh.count) return;
    uint block = fl_mesh.first + gl_GlobalInvocationID.x;
    ivec3 first = FL_BLOCK_SAMPLES * fl_place_in_cube(block, FL_BRICK_BLOCKS);
    vec3 middle = fl_sample_place(first) + half_side;
    if (fl_beyond_bounds(middle) > half_side) return;

    float clearance = fl_value_at(middle) * min(fl_marching().step_scale, 1.0);
    if (clearance > radius) return;
    if (clearance < -radius && fl_beyond_bounds(middle) < -half_side)
        fl_fill_block(first);
    else
        fl_near_blocks[atomicAdd(fl_brick.block_count, 1u)] = block;
}
