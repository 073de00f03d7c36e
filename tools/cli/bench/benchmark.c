#include "benchmark.h"

#include "errors.h"
#include "thumbnails.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

floret_settings settings_for_device(const floret_device *device)
{
    uint32_t height = 540;
    if (strcmp(device->kind, "discrete") == 0) height = 1080;
    if (is_software_device(device)) height = 144;
    return FLORET_SETTINGS(.width = height / 9 * 16, .height = height,
                           .profile = FLORET_PROFILE_FINE);
}

static bool same_work(const row *a, const row *b)
{
    for (const char *const *name = floret_setting_names(); *name; name++)
        if (strcmp(setting_of(&a->settings, *name).text, setting_of(&b->settings, *name).text) != 0)
            return false;
    if (a->settings.schedule != b->settings.schedule || a->settings.march != b->settings.march)
        return false;
    return a->scene_number == b->scene_number && strcmp(a->scene_variant, b->scene_variant) == 0;
}

bool benchmark_add_row(benchmark *b, const row *wanted, floret_error *err)
{
    if (!b->rows) b->rows = calloc(MAX_ROWS, sizeof *b->rows);
    if (!b->rows) return FAIL(err, "out of memory");
    row r = *wanted;
    if (!floret_scene_check(r.scene, err)) return false;
    if (!floret_renderer_resolve(b->renderer, &r.settings, err)) return false;
    /* Rows can resolve to the same settings, as those of a fragment path do whatever their
     * layout. */
    for (size_t i = 0; i < b->row_count; i++)
        if (same_work(&b->rows[i], &r)) return true;
    if (b->row_count == MAX_ROWS) return REFUSE(err, "more than %d rows to measure", MAX_ROWS);
    r.scene = floret_scene_copy(r.scene, err);
    if (r.scene) b->rows[b->row_count++] = r;
    return r.scene != NULL;
}

void benchmark_clear_rows(benchmark *b)
{
    for (size_t i = 0; i < b->row_count; i++) {
        row *r = &b->rows[i];
        floret_scene_destroy(&r->scene);
        floret_result_destroy(&r->counted);
        thumbnail_destroy(&r->picture);
        thumbnail_destroy(&r->steps);
        thumbnail_destroy(&r->waste);
        thumbnail_destroy(&r->lanes);
    }
    free(b->rows);
    b->rows = NULL;
    b->row_count = 0;
}

bool next_scene(const benchmark *b, row_span *rows)
{
    const row *end_of_all = b->rows + b->row_count;
    rows->first = rows->end = rows->end ? rows->end : b->rows;
    while (rows->end < end_of_all && rows->end->scene_number == rows->first->scene_number)
        rows->end++;
    return rows->end > rows->first;
}

static bool on_shader(void *user, const char *name, const void *bytes, size_t length,
                      floret_error *err)
{
    benchmark *b = user;
    return dump_write(&b->dump, b->dump_prefix, name, bytes, length, err);
}

static bool on_progress(void *user, double done)
{
    benchmark *b = user;
    return progress_show(&b->progress, fmin(1, (b->work_done + done) / b->work_total));
}

floret_result *benchmark_render(benchmark *b, const floret_scene *scene,
                                const floret_settings *settings, floret_job job, floret_error *err)
{
    job.on_progress = on_progress;
    if (b->dump_prefix) job.on_shader = on_shader;
    job.user = b;
    job.resources = true; /* for all renders alike, so that they share their pipelines */
    floret_result *result = floret_render(b->renderer, scene, settings, &job, err);
    b->work_done++;
    return result;
}

const char *benchmark_note(const benchmark *b, size_t index)
{
    const floret_device *device = floret_renderer_device(b->renderer);
    if (!device->has_timestamps && index-- == 0)
        return "This device has no timestamps: GPU times are missing, and ranks use the wall "
               "clock.";
    if (!device->has_ballots && index-- == 0)
        return "This device has no subgroup ballots: lane use, segments and the maps are missing.";
    if (is_software_device(device) && index-- == 0)
        return "This is a software device. Its evaluations carry over to a GPU. Its times and its "
               "lane figures do not, since a GPU has other subgroups.";
    bool exceeds_ceiling = false, lacks_occupancy = false;
    for (const row *r = b->rows; r < b->rows + b->row_count; r++) {
        exceeds_ceiling |= r->exceeds_ceiling;
        lacks_occupancy |= r->counted && r->settings.layout.width && isnan(r->stats.occupancy);
    }
    if (exceeds_ceiling && index-- == 0)
        return "Some rows ran faster than their measured ceiling, which cannot be true, so neither "
               "that nor their share of it is given. Other work on the device can cause this.";
    if (lacks_occupancy && !is_software_device(device) && index-- == 0)
        return "Occupancy is missing, because the driver does not describe its cores and "
               "registers.";
    return NULL;
}
