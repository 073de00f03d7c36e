// The push constants and the buffers of the passes that make a mesh. A pass gets those buffers that
// it declares on the host, in renderer/passes/mesh_passes.c.
#ifndef FL_PASSES_RESOURCES_MESH_GLSL
#define FL_PASSES_RESOURCES_MESH_GLSL

#include "core/interface/mesh.glsl"
#include "passes/resources/uniforms.glsl"

// core/workarounds.glsl says why this is an array of one.
layout(push_constant) uniform fl_mesh_block { fl_mesh_constants fl_mesh_array[1]; };
#define fl_mesh fl_mesh_array[FL_OPAQUE_ZERO]

#ifdef FL_BINDING_NEAR_BLOCKS
layout(binding = FL_BINDING_NEAR_BLOCKS) restrict FL_ACCESS_NEAR_BLOCKS buffer fl_near_block_buffer {
    fl_brick_status fl_brick;
    uint fl_near_blocks[]; // in no fixed order
};
#endif

#ifdef FL_BINDING_SIGNS
layout(binding = FL_BINDING_SIGNS) restrict FL_ACCESS_SIGNS buffer fl_sign_buffer {
    uint fl_signs[]; // a bit is set where the sample is inside
};
#endif

#ifdef FL_BINDING_CASES
layout(binding = FL_BINDING_CASES) restrict FL_ACCESS_CASES buffer fl_case_buffer {
    fl_cell_case fl_cases[];
};
#endif

#ifdef FL_BINDING_OFFSETS
// For each list and each word of signs: how many items its cells have, and after the prefix sum,
// where those go.
layout(binding = FL_BINDING_OFFSETS) restrict FL_ACCESS_OFFSETS buffer fl_offset_buffer {
    uint fl_offsets[][FL_SIGN_WORDS];
};
#endif

#ifdef FL_BINDING_ITEMS
layout(binding = FL_BINDING_ITEMS) restrict FL_ACCESS_ITEMS buffer fl_item_buffer {
    uint fl_items[];
};
#endif

#ifdef FL_BINDING_CELLS
layout(binding = FL_BINDING_CELLS) restrict FL_ACCESS_CELLS buffer fl_cell_buffer {
    fl_mesh_cell fl_cells[]; // only those that the surface passes through are written
};
#endif

#ifdef FL_BINDING_CROSSINGS
layout(binding = FL_BINDING_CROSSINGS) restrict FL_ACCESS_CROSSINGS buffer fl_crossing_buffer {
    vec4 fl_crossings[]; // the gradient in xyz, and in w how far along its edge, from 0 to 1
};
#endif

#ifdef FL_BINDING_VERTICES
layout(binding = FL_BINDING_VERTICES) restrict FL_ACCESS_VERTICES buffer fl_vertex_buffer {
    fl_mesh_vertex fl_vertices[];
};
#endif

#ifdef FL_BINDING_INDICES
layout(binding = FL_BINDING_INDICES) restrict FL_ACCESS_INDICES buffer fl_index_buffer {
    uint fl_indices[]; // six for each quad
};
#endif

#endif
