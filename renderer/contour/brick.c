#include "contour/brick.h"

#include "contour/cases.h"
#include "passes/packing.h"
#include "passes/prefix_sum.h"
#include "passes/resources.h"
#include "passes/tables.h"
#include "passes/textures.h"
#include "passes/uniforms.h"

/* What a brick's counting reads back. */
typedef struct count_readback {
    struct fl_brick_status status;
    uint32_t list_ends[FL_MESH_LISTS];
} count_readback;

/* The first submission has only this many evaluations, since nothing is known yet of their cost. */
enum { FIRST_BUDGET = 64 * FL_MESH_THREADS };

static gpu_buffer *buffer_of(brick_runner *b, resource r)
{
    return workspace_buffer(&b->workspace, r);
}

static void declare_passes(brick_runner *b)
{
    const mesh_grid *grid = b->grid;
    render_config config = {
        .settings =
            FLORET_SETTINGS(.shortcuts = FLORET_SHORTCUT_CONSTANTS | FLORET_SHORTCUT_INTEGER_POWERS,
                            .precision = grid->in_doubles ? FLORET_PRECISION_DOUBLE
                                                          : FLORET_PRECISION_SINGLE),
        .path = path_describe(FLORET_PATH_SINGLE)};
    pass_list_begin(&b->list, b->runner->info, &config, grid->scene);
    b->list.switches.values[SWITCH_HAS_FIXED_THRESHOLD] = true;
    b->passes = add_mesh_passes(&b->list, &b->buffers, b->coalesces);
}

static bool upload_scene(brick_runner *b, floret_error *err)
{
    const floret_scene *scene = b->grid->scene;
    gpu_commands *commands = b->runner->commands;
    struct fl_uniforms uniforms;
    uniforms_at_nominal_size(scene, &uniforms);
    /* A formula that asks how fine the detail is gets the grid's answer, and not the camera's. */
    uniforms.marching.fixed_threshold = (float)(b->grid->cell / 2);
    struct fl_cell_case cases[2 * FL_PARTED_CASES];
    make_cell_cases(cases);

    if (!upload_textures(&b->workspace, commands, scene, err)) return false;
    if (!gpu_commands_begin(commands, err)) return false;
    record_uniforms(commands, &b->workspace, &uniforms);
    record_tables(commands, &b->workspace, &b->list, scene);
    gpu_update_buffer(commands, buffer_of(b, b->buffers.cases), 0, cases, sizeof cases);
    return gpu_commands_run(commands, NULL, err);
}

static void set_grid_constants(brick_runner *b)
{
    const mesh_grid *grid = b->grid;
    b->push = (struct fl_mesh_constants){.centre = pack_point(grid->centre),
                                         .cell = (float)grid->cell,
                                         .isovalue = (float)grid->isovalue,
                                         .cell_estimate = (float)(grid->cell * grid->overshoot),
                                         .lattice = (float)grid->lattice};
    double3_store_floats(b->push.half_size,
                         double3_scale(aabb_size(grid->bounds), 0.5 / grid->cell));
}

bool brick_runner_prepare(brick_runner *b, floret_error *err)
{
    pass_runner *runner = b->runner;
    b->workspace.gpu = runner->gpu;
    b->buffers = mesh_buffers_for((uint32_t[FL_MESH_LISTS]){0});
    b->budget = FIRST_BUDGET;
    set_grid_constants(b);
    declare_passes(b);
    if (!pipeline_pool_get(&runner->pipelines, runner->gpu, &b->list, err)) return false;
    if (!workspace_reserve(&b->workspace, &b->list, NULL, err)) return false;
    if (!pass_runner_reserve_readback(runner, sizeof(count_readback), err)) return false;
    return upload_scene(b, err);
}

bool brick_runner_reserve(brick_runner *b, const uint32_t lengths[FL_MESH_LISTS], floret_error *err)
{
    const gpu_info *gpu = b->runner->info;
    b->buffers = mesh_buffers_for(lengths);
    size_t vertex_bytes = b->buffers.vertices.bytes, index_bytes = b->buffers.indices.bytes;
    if (MAX(vertex_bytes, index_bytes) > gpu->max_storage_buffer_bytes)
        return FAIL(err,
                    "the field is noise at this scale, and its mesh is too dense for the "
                    "buffers of %s; try a larger --offset",
                    gpu->device.name);
    const resource lists[] = {b->buffers.items, b->buffers.crossings, b->buffers.vertices,
                              b->buffers.indices};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (!workspace_reserve_buffer(&b->workspace, lists[i], err)) return false;
    /* Each half of the readback buffer holds one brick's mesh, and is aligned for a vertex. */
    b->half_bytes = round_up((uint32_t)(vertex_bytes + index_bytes), sizeof(struct fl_mesh_vertex));
    return pass_runner_reserve_readback(b->runner, 2 * b->half_bytes, err);
}

void brick_runner_destroy(brick_runner *b)
{
    workspace_destroy(&b->workspace);
}

/* Runs what has been recorded, and sizes the next submission by its time. */
static bool submit(brick_runner *b, floret_error *err)
{
    double ms;
    if (!gpu_commands_run(b->runner->commands, &ms, err)) return false;
    /* A short submission may just have run out of work, so it never lowers the budget. */
    double affordable = b->spent * submission_growth(ms, SUBMISSION_MS, 16);
    b->budget = fmax(affordable, ms < SUBMISSION_MS ? b->budget : FIRST_BUDGET);
    b->spent = 0;
    return mesh_progress_poll(b->progress, err);
}

static void record_pass(brick_runner *b, const pass *p, uint32_t first, uint32_t count,
                        uint32_t workgroups)
{
    b->push.first = first;
    b->push.count = count;
    gpu_call call = workspace_call(&b->workspace, p);
    call.push_constants = &b->push;
    call.push_bytes = sizeof b->push;
    gpu_dispatch(b->runner->commands, &call, workgroups, 1, 1);
}

/* What the items of a pass cost. */
typedef struct item_cost {
    uint32_t per_workgroup;
    uint32_t evaluations; /* by each thread */
} item_cost;

/* Records a pass over `count` items. Whenever the budget is spent, it submits and begins again. */
static bool record_items(brick_runner *b, const pass *p, uint32_t count, item_cost cost,
                         floret_error *err)
{
    const uint32_t max_workgroups = 65535; /* that Vulkan promises along an axis */
    double workgroup_cost = FL_MESH_THREADS * cost.evaluations;
    for (uint32_t first = 0, batch; first < count; first += batch) {
        if (b->spent >= b->budget) {
            if (!submit(b, err)) return false;
            if (!gpu_commands_begin(b->runner->commands, err)) return false;
        }
        uint32_t workgroups = MIN(divide_up(count - first, cost.per_workgroup), max_workgroups);
        if (workgroup_cost > 0)
            workgroups = (uint32_t)fmin(workgroups, ceil((b->budget - b->spent) / workgroup_cost));
        batch = MIN(workgroups * cost.per_workgroup, count - first);
        record_pass(b, p, first, batch, workgroups);
        b->spent += workgroups * workgroup_cost;
    }
    return true;
}

static void record_readback(brick_runner *b, resource from, size_t from_offset, size_t to_offset,
                            size_t bytes)
{
    if (bytes == 0) return;
    gpu_copy_buffer(b->runner->commands, (gpu_copy){.from = buffer_of(b, from),
                                                    .from_offset = from_offset,
                                                    .to = b->runner->readback,
                                                    .to_offset = to_offset,
                                                    .bytes = bytes});
}

/* Begins the commands, and records step 1. The steps are numbered as in docs/contouring.md. */
static bool record_blocks(brick_runner *b, uint32_t brick, floret_error *err)
{
    gpu_commands *commands = b->runner->commands;
    double3_store_floats(b->push.first_sample, grid_first_sample(b->grid, brick));
    if (!gpu_commands_begin(commands, err)) return false;
    gpu_clear_buffer(commands, buffer_of(b, b->buffers.signs), 0, b->buffers.signs.bytes);
    gpu_clear_buffer(commands, buffer_of(b, b->buffers.near_blocks), 0,
                     sizeof(struct fl_brick_status));
    item_cost cost = {.per_workgroup = FL_MESH_THREADS, .evaluations = 1};
    return record_items(b, b->passes.blocks, FL_BLOCK_COUNT, cost, err);
}

static void record_cells(brick_runner *b, const pass *p)
{
    record_pass(b, p, 0, FL_SIGN_WORDS, FL_SIGN_WORDS / FL_MESH_THREADS);
}

/* Records steps 2 to 4. One prefix sum runs over the counts of all lists, and so also says where
 * each list starts. */
static bool record_counting(brick_runner *b, uint32_t near_blocks, floret_error *err)
{
    item_cost cost = {.per_workgroup = 1, .evaluations = 1};
    if (!record_items(b, b->passes.signs, near_blocks, cost, err)) return false;
    record_cells(b, b->passes.count_items);
    record_prefix_sum(b->runner->commands, &b->workspace, b->passes.prefix_sum,
                      FL_MESH_LISTS * FL_SIGN_WORDS + 1);
    return true;
}

bool count_brick(brick_runner *b, brick_counts *counts, floret_error *err)
{
    const count_readback *found = gpu_buffer_mapped(b->runner->readback);
    if (!record_blocks(b, counts->brick, err)) return false;
    record_readback(b, b->buffers.near_blocks, 0, 0, sizeof found->status);
    if (!submit(b, err)) return false;

    if (!gpu_commands_begin(b->runner->commands, err)) return false;
    if (!record_counting(b, found->status.block_count, err)) return false;
    record_readback(b, b->buffers.near_blocks, 0, 0, sizeof found->status);
    for (size_t list = 0; list < FL_MESH_LISTS; list++)
        record_readback(b, b->buffers.offsets, sizeof(uint32_t[FL_SIGN_WORDS]) * (list + 1),
                        offsetof(count_readback, list_ends) + list * sizeof(uint32_t),
                        sizeof(uint32_t));
    if (!submit(b, err)) return false;

    counts->status = found->status;
    for (size_t list = 0; list < FL_MESH_LISTS; list++)
        counts->lengths[list] = found->list_ends[list] - (list ? found->list_ends[list - 1] : 0);
    return true;
}

static bool record_quads(brick_runner *b, const brick_counts *counts, floret_error *err)
{
    item_cost cost = {.per_workgroup = FL_MESH_THREADS};
    return record_items(b, b->passes.quads, counts->lengths[FL_QUADS], cost, err);
}

bool contour_brick(brick_runner *b, const brick_counts *counts, brick_mesh *part, floret_error *err)
{
    const item_cost crossing_cost = {.per_workgroup = FL_MESH_THREADS, .evaluations = 9};
    const item_cost vertex_cost = {.per_workgroup = FL_MESH_THREADS, .evaluations = 2};
    const uint32_t *lengths = counts->lengths;
    uint32_t vertex_count = lengths[FL_OWN_VERTICES] + lengths[FL_APRON_VERTICES];
    for (int list = 1; list < FL_MESH_LISTS; list++)
        b->push.list_starts[list] = b->push.list_starts[list - 1] + (int32_t)lengths[list - 1];

    if (!record_blocks(b, counts->brick, err)) return false;
    if (!record_counting(b, counts->status.block_count, err)) return false;
    record_cells(b, b->passes.write_items);
    if (!record_items(b, b->passes.crossings, lengths[FL_CROSSINGS], crossing_cost, err))
        return false;
    if (!record_items(b, b->passes.vertices, vertex_count, vertex_cost, err)) return false;
    if (!record_quads(b, counts, err)) return false;

    mesh_buffers used = mesh_buffers_for(lengths);
    size_t start = (b->bricks_made % 2) * b->half_bytes;
    b->bricks_made++;
    record_readback(b, used.vertices, 0, start, used.vertices.bytes);
    record_readback(b, used.indices, 0, start + used.vertices.bytes, used.indices.bytes);
    if (!submit(b, err)) return false;
    char *bytes = (char *)gpu_buffer_mapped(b->runner->readback) + start;
    *part =
        (brick_mesh){.vertices = (void *)bytes, .triangles = (void *)(bytes + used.vertices.bytes)};
    return true;
}

bool time_quads_pass(brick_runner *b, const brick_counts *counts, double *gpu_ms, floret_error *err)
{
    gpu_commands *commands = b->runner->commands;
    if (!gpu_commands_begin(commands, err)) return false;
    gpu_timestamp(commands, 0);
    if (!record_quads(b, counts, err)) return false;
    gpu_timestamp(commands, 0);
    return gpu_commands_run(commands, gpu_ms, err);
}
