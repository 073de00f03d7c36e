// The intermediate images of bloom. Each pass is given only those that it uses.
#ifndef FL_PASSES_RESOURCES_BLOOM_GLSL
#define FL_PASSES_RESOURCES_BLOOM_GLSL

// For each pixel of the band, its row blurred by each near level.
#ifdef FL_BINDING_BLOOM_ROWS
layout(binding = FL_BINDING_BLOOM_ROWS) restrict FL_ACCESS_BLOOM_ROWS buffer fl_bloom_row_buffer {
    vec4 fl_bloom_rows[];
};
#endif

// For each cell of the frame: its mean radiance, and at the end the sum of the wide levels.
#ifdef FL_BINDING_BLOOM_CELLS
layout(binding = FL_BINDING_BLOOM_CELLS) restrict FL_ACCESS_BLOOM_CELLS buffer fl_bloom_cell_buffer {
    vec4 fl_cells[];
};
#endif

// For each cell, its row blurred by each wide level.
#ifdef FL_BINDING_BLOOM_CELL_ROWS
layout(binding = FL_BINDING_BLOOM_CELL_ROWS) restrict FL_ACCESS_BLOOM_CELL_ROWS buffer fl_bloom_cell_row_buffer {
    vec4 fl_cell_rows[];
};
#endif

#endif
