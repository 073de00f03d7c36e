/* The public functions that make a mesh. Where nothing needs the whole of it, its pieces go
 * straight from the GPU to the file. */
#include "contour/assembly.h"
#include "contour/plan.h"
#include "mesh/dust.h"
#include "mesh/manifold.h"
#include "mesh/simplify.h"
#include "mesh/writer.h"
#include "render/renderer.h"

#include <inttypes.h>

typedef struct owned_mesh {
    floret_mesh summary; /* first, so that each can be cast to the other */
    whole_mesh whole;    /* empty unless the caller gets the arrays */
} owned_mesh;

typedef struct mesh_job {
    floret_mesh_desc desc;
    mesh_progress progress;
    mesh_grid grid;
    contour contour;
    mesh_shells shells;
    owned_mesh *result;
    bool is_summary_stale; /* The whole mesh has changed since it was last measured. */
    mesh_writer writer;    /* Without a format, there is no file. */
} mesh_job;

/* Whether the desc asks for a step that works on the whole mesh. */
static bool has_whole_steps(const floret_mesh_desc *d)
{
    return d->size_mm > 0 || d->dust > 0 || d->fill_hollows || d->max_triangles > 0;
}

static bool needs_whole_mesh(const mesh_job *job)
{
    const mesh_format *format = job->writer.format;
    return !format || format->needs_whole_mesh || has_whole_steps(&job->desc);
}

static bool check_counts(const mesh_job *job, floret_error *err)
{
    /* Files have 32-bit indices, which some programs take as signed. */
    uint64_t limit = needs_whole_mesh(job) ? FLORET_MAX_WHOLE_TRIANGLES : INT32_MAX;
    uint64_t count = job->contour.triangle_count;
    if (count > limit)
        return REFUSE(err,
                      "the mesh would have %" PRIu64 " triangles, and the limit is %" PRIu64
                      "%s; lower the resolution",
                      count, limit, needs_whole_mesh(job) ? " where it is held in memory" : "");
    if (count > 0) return true;
    return REFUSE(
        err, "the mesh is empty: no sample within the bounds is inside the solid; move the bounds, "
             "or for a thin or small object raise the resolution or the offset");
}

static bool plan_and_count(mesh_job *job, pass_runner *runner, const floret_scene *scene,
                           floret_error *err)
{
    if (!check_has_field(scene, err)) return false;
    if (!floret_scene_check(scene, err)) return false;
    if (!plan_grid(runner, scene, &job->desc, &job->grid, err)) return false;
    const mesh_grid *grid = &job->grid;
    floret_mesh *summary = &job->result->summary;
    double3_store(summary->bounds.min, grid->bounds.min);
    double3_store(summary->bounds.max, grid->bounds.max);
    double3_store(summary->origin, grid->origin);
    summary->cell = grid->cell;
    summary->offset = grid->isovalue;

    job->contour.bricks.runner = runner;
    job->contour.bricks.grid = grid;
    job->contour.bricks.progress = &job->progress;
    job->contour.bricks.coalesces = true;
    mesh_progress_stage(&job->progress, 0.25);
    if (!contour_count(&job->contour, err)) return false;
    return check_counts(job, err);
}

static bool begin_file(mesh_job *job, uint64_t vertex_count, uint64_t triangle_count)
{
    mesh_writer *w = &job->writer;
    w->vertex_count = vertex_count;
    w->triangle_count = triangle_count;
    w->is_in_millimetres = job->desc.size_mm > 0;
    w->up = w->is_in_millimetres ? (double3){.z = 1} : scene_vector(job->grid.scene, KEY_SKY_UP);
    w->progress = &job->progress;
    mesh_progress_stage(&job->progress, 1);
    return mesh_writer_begin(w);
}

static bool write_piece(void *user, const mesh_piece *piece, floret_error *err)
{
    (void)err; /* The writer has it. */
    mesh_job *job = user;
    return job->writer.format->add(&job->writer, piece);
}

static bool stream_to_file(mesh_job *job, floret_error *err)
{
    if (!begin_file(job, job->contour.vertex_count, job->contour.triangle_count)) return false;
    piece_sink sink = {.take = write_piece, .user = job};
    if (!contour_make(&job->contour, &job->shells, sink, err)) return false;
    shells_summarise(&job->shells, &job->result->summary);
    return mesh_writer_finish(&job->writer);
}

static bool keep_piece(void *user, const mesh_piece *piece, floret_error *err)
{
    mesh_job *job = user;
    whole_mesh *whole = &job->result->whole;
    whole_append(whole, piece);
    double share = whole->triangle_count / (double)job->contour.triangle_count;
    return mesh_progress_show(&job->progress, share, err);
}

/* Measuring finds the shells of the whole mesh, which is slow, so it is done only after a
 * change. */
static bool update_summary(mesh_job *job, floret_error *err)
{
    if (!job->is_summary_stale) return true;
    job->is_summary_stale = false;
    return whole_summarise(&job->result->whole, &job->result->summary, err);
}

static bool drop_dust(mesh_job *job, dust_rule rule, floret_error *err)
{
    whole_mesh *whole = &job->result->whole;
    size_t vertex_count = whole->vertices.count;
    if (!remove_dust(whole, rule, &job->result->summary, err)) return false;
    if (whole->vertices.count != vertex_count) job->is_summary_stale = true;
    return true;
}

static bool reduce_triangles(mesh_job *job, dust_rule rule, floret_error *err)
{
    const double max_volume_change = 0.05;
    const warning_sink *warnings = &job->contour.bricks.runner->warnings;
    whole_mesh *whole = &job->result->whole;
    mesh_progress_stage(&job->progress, 0.9);
    if (!update_summary(job, err)) return false;
    const floret_mesh before = job->result->summary;
    if (!simplify_mesh(whole, job->desc.max_triangles, &job->progress, err)) return false;
    job->is_summary_stale = true;
    /* A thin bridge may have parted and left more dust, and a fold may have come off as a flat
     * scrap. */
    rule.min_volume = pow(job->grid.cell, 3);
    if (!drop_dust(job, rule, err)) return false;
    if (!update_summary(job, err)) return false;
    const floret_mesh *after = &job->result->summary;

    if (whole->triangle_count > job->desc.max_triangles)
        warn(warnings,
             "the mesh keeps %u triangles, because no more can go without folding others over",
             whole->triangle_count);
    double change = after->volume / before.volume - 1;
    const char *advice = "allow more triangles, or lower the resolution";
    if (after->parts > before.parts)
        warn(warnings,
             "so few triangles cannot hold this shape: its parts went from %" PRIu64 " to %" PRIu64
             "; %s",
             before.parts, after->parts, advice);
    else if (fabs(change) > max_volume_change)
        warn(warnings, "so few triangles cannot hold this shape: its volume changed by %+.0f%%; %s",
             100 * change, advice);
    return true;
}

static bool prepare_for_printing(mesh_job *job, floret_error *err)
{
    const floret_mesh_desc *d = &job->desc;
    whole_mesh *whole = &job->result->whole;
    dust_rule rule = {.min_share = d->dust, .fills_hollows = d->fill_hollows};
    if (!drop_dust(job, rule, err)) return false;
    if (d->max_triangles > 0 && !reduce_triangles(job, rule, err)) return false;
    if (whole->triangle_count == 0)
        return REFUSE(err,
                      "nothing is left of the mesh; allow more triangles, or raise the resolution");
    if (d->size_mm > 0) {
        stand_on_bed(whole, scene_vector(job->grid.scene, KEY_SKY_UP), d->size_mm);
        job->is_summary_stale = true;
    }
    if (!mesh_progress_poll(&job->progress, err)) return false;
    if (!manifold_check(whole, err)) return false;
    return update_summary(job, err);
}

static bool make_whole(mesh_job *job, floret_error *err)
{
    whole_mesh *whole = &job->result->whole;
    mesh_progress_stage(&job->progress,
                        job->writer.format || has_whole_steps(&job->desc) ? 0.4 : 1);
    if (!whole_reserve(whole, job->contour.vertex_count, job->contour.triangle_count, err))
        return false;
    piece_sink sink = {.take = keep_piece, .user = job};
    if (!contour_make(&job->contour, &job->shells, sink, err)) return false;
    shells_summarise(&job->shells, &job->result->summary);
    return !has_whole_steps(&job->desc) || prepare_for_printing(job, err);
}

static bool make_and_deliver(mesh_job *job, floret_error *err)
{
    if (!needs_whole_mesh(job)) return stream_to_file(job, err);
    if (!make_whole(job, err)) return false;
    mesh_piece piece = whole_as_piece(&job->result->whole);
    if (!job->writer.format) {
        job->result->summary.vertices = piece.vertices;
        job->result->summary.triangles = piece.triangles;
        return true;
    }
    bool ok = begin_file(job, piece.vertex_count, piece.triangle_count);
    if (ok) ok = write_piece(job, &piece, err);
    if (ok) ok = mesh_writer_finish(&job->writer);
    whole_destroy(&job->result->whole);
    return ok;
}

static floret_mesh *run_job(floret_renderer *renderer, const floret_scene *scene,
                            const floret_mesh_desc *desc, const mesh_writer *writer,
                            floret_error *err)
{
    mesh_job *job = allocate(1, sizeof *job, err);
    if (!job) return NULL;
    job->writer = *writer;
    job->result = allocate(1, sizeof *job->result, err);
    bool ok = job->result && read_mesh_desc(desc, &job->desc, err);
    job->progress = (mesh_progress){.call = job->desc.on_progress, .user = job->desc.user};
    if (ok) ok = plan_and_count(job, &renderer->runner, scene, err);
    if (ok) ok = make_and_deliver(job, err);
    if (ok) ok = mesh_progress_show(&job->progress, 1, err);

    floret_mesh *mesh = job->result ? &job->result->summary : NULL;
    if (!ok) floret_mesh_destroy(&mesh);
    mesh_writer_destroy(&job->writer);
    shells_destroy(&job->shells);
    contour_destroy(&job->contour);
    free(job);
    return mesh;
}

floret_mesh *floret_mesh_create(floret_renderer *renderer, const floret_scene *scene,
                                const floret_mesh_desc *desc, floret_error *err)
{
    return run_job(renderer, scene, desc, &(mesh_writer){0}, err);
}

floret_mesh *floret_mesh_export(floret_renderer *renderer, const floret_scene *scene,
                                const floret_mesh_desc *desc, FILE *stream, const char *name,
                                floret_mesh_format format, floret_error *err)
{
    mesh_writer writer = {
        .format = mesh_format_describe(format, err), .stream = stream, .name = name, .err = err};
    return writer.format ? run_job(renderer, scene, desc, &writer, err) : NULL;
}

void floret_mesh_destroy(floret_mesh **mesh)
{
    owned_mesh *owned = (owned_mesh *)*mesh;
    if (owned) whole_destroy(&owned->whole);
    free(owned);
    *mesh = NULL;
}
