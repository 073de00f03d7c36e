#include "passes/mesh_passes.h"

#include "passes/prefix_sum.h"
#include "passes/resources.h"

_Static_assert(FL_BRICK_CELLS % FL_BLOCK_SAMPLES == 0, "bricks that overlap have the same blocks");
_Static_assert(FL_BRICK_CELLS % 4 == 0, "fl_make_unique gives a cell the same tag in any brick");
_Static_assert(FL_MESH_THREADS == FL_BLOCK_SAMPLES * FL_BLOCK_SAMPLES * FL_BLOCK_SAMPLES,
               "a block fills a workgroup");

static resource storage(const char *name, size_t bytes)
{
    return (resource){.name = name, .kind = GPU_BUFFER_STORAGE, .bytes = bytes};
}

mesh_buffers mesh_buffers_for(const uint32_t lengths[FL_MESH_LISTS])
{
    size_t vertices = (size_t)lengths[FL_OWN_VERTICES] + lengths[FL_APRON_VERTICES];
    size_t crossings = lengths[FL_CROSSINGS], quads = lengths[FL_QUADS];
    return (mesh_buffers){
        .near_blocks = storage("near blocks",
                               sizeof(struct fl_brick_status) + sizeof(uint32_t[FL_BLOCK_COUNT])),
        .signs = storage("signs", sizeof(uint32_t[FL_SIGN_WORDS])),
        .cases = storage("cases", sizeof(struct fl_cell_case[2 * FL_PARTED_CASES])),
        /* The prefix sum leaves the total in one more word. */
        .offsets = storage("offsets", sizeof(uint32_t[FL_MESH_LISTS * FL_SIGN_WORDS + 1])),
        .cells = storage("cells", sizeof(struct fl_mesh_cell[32 * FL_SIGN_WORDS])),
        .items = storage("items", (vertices + crossings + quads) * sizeof(uint32_t)),
        .crossings = storage("crossings", crossings * sizeof(float4)),
        .vertices = storage("vertices", vertices * sizeof(struct fl_mesh_vertex)),
        .indices = storage("indices", quads * sizeof(uint32_t[6])),
    };
}

static pass *add_mesh_pass(pass_list *list, pass declared)
{
    declared.domain = PASS_ON_DEMAND;
    declared.is_unreported = true;
    pass_bind(&declared, reads_uniforms());
    return pass_list_add(list, &declared);
}

static const pass *add_cells_pass(pass_list *list, const mesh_buffers *b, const char *name,
                                  uint32_t phase)
{
    return add_mesh_pass(list, (pass){.name = name,
                                      .shader = "passes/mesh_cells.comp",
                                      .bindings = {{"SIGNS", GPU_READS, b->signs},
                                                   {"CASES", GPU_READS, b->cases},
                                                   {"NEAR_BLOCKS", GPU_UPDATES, b->near_blocks},
                                                   {"OFFSETS", GPU_UPDATES, b->offsets},
                                                   {"ITEMS", GPU_WRITES, b->items},
                                                   {"CELLS", GPU_WRITES, b->cells}},
                                      .constants = {[FL_ID_PHASE] = phase}});
}

static const pass *add_vertices_pass(pass_list *list, const mesh_buffers *b)
{
    pass *added = add_mesh_pass(list, (pass){.name = "vertices",
                                             .shader = "passes/mesh_vertices.comp",
                                             .concerns = CONCERN_MARCHING | CONCERN_SHADING,
                                             .bindings = {{"ITEMS", GPU_READS, b->items},
                                                          {"CELLS", GPU_READS, b->cells},
                                                          {"CROSSINGS", GPU_READS, b->crossings},
                                                          {"VERTICES", GPU_WRITES, b->vertices}}});
    /* Otherwise a metal's colour would go to its coat, and leave the albedo black. */
    added->switches.values[SWITCH_HAS_MIRRORS] = false;
    return added;
}

mesh_passes add_mesh_passes(pass_list *list, const mesh_buffers *b, bool coalesces)
{
    mesh_passes p;
    p.blocks = add_mesh_pass(list, (pass){.name = "blocks",
                                          .shader = "passes/mesh_blocks.comp",
                                          .concerns = CONCERN_MARCHING,
                                          .bindings = {{"NEAR_BLOCKS", GPU_UPDATES, b->near_blocks},
                                                       {"SIGNS", GPU_UPDATES, b->signs}}});
    p.signs = add_mesh_pass(list, (pass){.name = "signs",
                                         .shader = "passes/mesh_signs.comp",
                                         .concerns = CONCERN_MARCHING,
                                         .bindings = {{"NEAR_BLOCKS", GPU_READS, b->near_blocks},
                                                      {"SIGNS", GPU_UPDATES, b->signs}}});
    p.count_items = add_cells_pass(list, b, "count items", FL_COUNT_ITEMS);
    p.prefix_sum = add_prefix_sum_passes(list, b->offsets, true);
    p.write_items = add_cells_pass(list, b, "write items", FL_WRITE_ITEMS);
    p.crossings =
        add_mesh_pass(list, (pass){.name = "crossings",
                                   .shader = "passes/mesh_crossings.comp",
                                   .concerns = CONCERN_MARCHING,
                                   .bindings = {{"ITEMS", GPU_READS, b->items},
                                                {"CELLS", GPU_READS, b->cells},
                                                {"CROSSINGS", GPU_WRITES, b->crossings}}});
    p.vertices = add_vertices_pass(list, b);
    p.quads = add_mesh_pass(list, (pass){.name = "quads",
                                         .shader = "passes/mesh_quads.comp",
                                         .bindings = {{"ITEMS", GPU_READS, b->items},
                                                      {"CELLS", GPU_READS, b->cells},
                                                      {"CROSSINGS", GPU_READS, b->crossings},
                                                      {"VERTICES", GPU_READS, b->vertices},
                                                      {"INDICES", GPU_WRITES, b->indices}},
                                         .constants = {[FL_ID_COALESCES] = coalesces}});
    return p;
}
