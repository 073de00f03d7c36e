/* floret_time_mesh_kernel: two passes of a mesh on their own, for the benchmark. */
#include "contour/brick.h"
#include "mesh/manifold.h"
#include "passes/prefix_sum.h"
#include "render/renderer.h"

/* What the caller asked for. */
typedef struct timing {
    pass_runner *runner;
    bool coalesces;
    size_t runs;
    double *gpu_ms;
    floret_kernel_figures *figures;
} timing;

/* Calculates how many 32-byte segments one store of a subgroup touches. Its lanes each store a
 * word, and those lie `stride` words apart unless they coalesce. */
static void count_segments(const timing *t, uint32_t stride)
{
    const uint32_t segment_words = 8;
    uint32_t lanes = t->runner->info->device.subgroup_size;
    t->figures->min_store_segments = divide_up(lanes, segment_words);
    t->figures->store_segments = t->coalesces
                                     ? t->figures->min_store_segments
                                     : MIN(divide_up(lanes * stride, segment_words), lanes);
}

static uint32_t value_at(uint32_t index)
{
    return (index * 2654435761U) >> 24; /* Knuth's multiplicative hash */
}

static bool run_prefix_sum(pass_runner *runner, workspace *space, const pass *first,
                           resource values, double *gpu_ms, floret_error *err)
{
    gpu_commands *commands = runner->commands;
    gpu_buffer *buffer = workspace_buffer(space, values);
    if (!gpu_commands_begin(commands, err)) return false;
    gpu_copy_buffer(commands,
                    (gpu_copy){.from = runner->staging, .to = buffer, .bytes = values.bytes});
    gpu_timestamp(commands, 0);
    record_prefix_sum(commands, space, first, (uint32_t)(values.bytes / sizeof(uint32_t)));
    gpu_timestamp(commands, 0);
    gpu_copy_buffer(commands,
                    (gpu_copy){.from = buffer, .to = runner->readback, .bytes = values.bytes});
    return gpu_commands_run(commands, gpu_ms, err);
}

static bool time_prefix_sum(const timing *t, floret_error *err)
{
    pass_runner *runner = t->runner;
    /* This is nearly the most values that the prefix sum takes, and is no multiple of a tile. A
     * brick has a sixteenth of that. */
    uint32_t count = FL_SCAN_TILE * FL_SCAN_TILE / (runner->info->is_software ? 16U : 1U) - 5;
    resource values = {
        .name = "values", .kind = GPU_BUFFER_STORAGE, .bytes = count * sizeof(uint32_t)};
    uint32_t *data = allocate(count, sizeof *data, err);
    for (uint32_t i = 0; data && i < count; i++)
        data[i] = value_at(i);
    bool ok = data && pass_runner_stage(runner, data, values.bytes, err);
    free(data);

    workspace space = {.gpu = runner->gpu};
    pass_list list = {.gpu = runner->info};
    const pass *first = add_prefix_sum_passes(&list, values, t->coalesces);
    if (ok) ok = pipeline_pool_get(&runner->pipelines, runner->gpu, &list, err);
    if (ok) ok = workspace_reserve(&space, &list, NULL, err);
    if (ok) ok = pass_runner_reserve_readback(runner, values.bytes, err);
    for (size_t run = 0; ok && run < t->runs; run++)
        ok = run_prefix_sum(runner, &space, first, values, &t->gpu_ms[run], err);
    workspace_destroy(&space);
    if (!ok) return false;

    *t->figures = (floret_kernel_figures){
        .items = count, .bytes = 3.0 * (double)values.bytes, .is_correct = true};
    const uint32_t *sums = gpu_buffer_mapped(runner->readback);
    for (uint32_t i = 0, sum = 0; i < count; sum += value_at(i++))
        t->figures->is_correct &= sums[i] == sum;
    count_segments(t, FL_SCAN_ITEMS);
    return true;
}

static bool time_indices_of(const timing *t, brick_runner *b, floret_error *err)
{
    brick_counts counts = {0};
    brick_mesh part;
    if (!brick_runner_prepare(b, err)) return false;
    if (!count_brick(b, &counts, err)) return false;
    if (!brick_runner_reserve(b, counts.lengths, err)) return false;
    if (!contour_brick(b, &counts, &part, err)) return false;
    whole_mesh mesh = {.vertices.count = counts.lengths[FL_OWN_VERTICES],
                       .triangles = part.triangles,
                       .triangle_count = 2 * counts.lengths[FL_QUADS]};
    *t->figures = (floret_kernel_figures){.items = mesh.triangle_count,
                                          .bytes = (double)b->buffers.indices.bytes,
                                          .is_correct = manifold_check(&mesh, NULL)};
    count_segments(t, 6); /* the indices of a quad */
    for (size_t run = 0; run < t->runs; run++)
        if (!time_quads_pass(b, &counts, &t->gpu_ms[run], err)) return false;
    return true;
}

/* A gyroid with a period of ten cells fills one brick with as many triangles as any fractal. */
static bool time_indices(const timing *t, floret_error *err)
{
    static const char gyroid[] = "float de(vec3 p) { return 0.5 * dot(sin(p), cos(p.yzx)); }";
    uint32_t resolution = t->runner->info->is_software ? 48 : FL_BRICK_CELLS - 1;
    floret_scene *scene = floret_scene_from_glsl(gyroid, "gyroid", err);
    brick_runner *b = allocate(1, sizeof *b, err);
    mesh_grid grid;
    mesh_progress silent = {0};
    aabb bounds = aabb_around((double3){0, 0, 0}, PI * resolution / 10);
    bool ok = scene && b && grid_create(&grid, t->runner->info, scene, bounds, resolution, err);
    if (ok) {
        b->runner = t->runner;
        b->grid = &grid;
        b->progress = &silent;
        b->coalesces = t->coalesces;
        ok = time_indices_of(t, b, err);
        brick_runner_destroy(b);
    }
    free(b);
    floret_scene_destroy(&scene);
    return ok;
}

bool floret_time_mesh_kernel(floret_renderer *renderer, floret_mesh_kernel kernel, bool coalesces,
                             size_t runs, double *gpu_ms, floret_kernel_figures *figures,
                             floret_error *err)
{
    timing t = {.runner = &renderer->runner,
                .coalesces = coalesces,
                .runs = runs,
                .gpu_ms = gpu_ms,
                .figures = figures};
    if (runs == 0) return REFUSE(err, "a kernel must run at least once");
    if (kernel != FLORET_KERNEL_PREFIX_SUM && kernel != FLORET_KERNEL_INDICES)
        return REFUSE(err, "unknown kernel %d", (int)kernel);
    bool ok = kernel == FLORET_KERNEL_PREFIX_SUM ? time_prefix_sum(&t, err) : time_indices(&t, err);
    return ok && gpu_check_validation(renderer->runner.gpu, err);
}
