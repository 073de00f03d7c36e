// Meshing, step 2: a workgroup samples each block on the list, and keeps one bit of each answer.
// Samples beyond the bounds are outside, which closes the mesh where the bounds cut the solid.
#include "passes/mesh_field.glsl"

void main()
{
    uint block = fl_near_blocks[fl_mesh.first + gl_WorkGroupID.x];
    ivec3 at = FL_BLOCK_SAMPLES * fl_place_in_cube(block, FL_BRICK_BLOCKS) +
               fl_place_in_cube(gl_LocalInvocationID.x, FL_BLOCK_SAMPLES);
    vec3 place = fl_sample_place(at);
    if (fl_beyond_bounds(place) >= 0.0 || fl_value_at(place) >= 0.0) return;
    // Setting bits gives the same word in any order.
    uint index = fl_cell_index(at);
    atomicOr(fl_signs[index / 32u], 1u << (index % 32u));
}
