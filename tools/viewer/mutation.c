#include "mutation.h"

#include "contact_sheet.h"
#include "control_names.h"
#include "exports.h"
#include "queries.h"
#include "sys_files.h"

#include <stdlib.h>
#include <string.h>

void toggle_mutation(viewer *v)
{
    v->mutation.is_open = !v->mutation.is_open;
    v->browser.purpose = BROWSING_NOTHING;
    v->placing.kind = PLACING_NOTHING;
    v->hides_panel = v->is_playing = false;
}

void mutate_again(viewer *v)
{
    v->mutation.is_current = false;
}

static value_text picture_name(size_t index)
{
    value_text name;
    snprintf(name.text, sizeof name.text, "variation %zu", index);
    return name;
}

static floret_extent cell_size(const viewer *v)
{
    gui_box box = fit_box(export_extent(v), (gui_box){.width = SLOT_WIDTH, .height = SLOT_HEIGHT});
    return (floret_extent){(uint32_t)box.width, (uint32_t)box.height};
}

static bool start(viewer *v, floret_error *err)
{
    mutation *m = &v->mutation;
    m->cell = cell_size(v);
    /* The seed depends on the index in the undo history, so Undo brings back the same grid. */
    char seed[32], strength[32], count[32], size[32];
    snprintf(seed, sizeof seed, "%zu",
             1 + v->document.history_index +
                 (size_t)UNDO_LEVELS * m->rounds[v->document.history_index]);
    snprintf(strength, sizeof strength, "%.0fe-2", 100 * m->strength);
    snprintf(count, sizeof count, "%d", VARIATIONS);
    snprintf(size, sizeof size, "%ux%u", m->cell.width, m->cell.height);
    const char *options[] = {"--seed", seed,          "--vary", m->varied, "--strength",
                             strength, "--count",     count,    "--size",  size,
                             "-o",     m->job.folder, NULL};
    if (!job_create_folder(&m->job, err)) return false;
    if (!floret_scene_save(v->document.scene, NULL, m->job.scene_path, true, err)) return false;
    return job_start(&m->job, "mutate", floret_renderer_device(v->renderer)->index, options, err);
}

static void finish(viewer *v, int status)
{
    mutation *m = &v->mutation;
    if (status != 0) {
        name_controls(job_failure(&m->job), m->problem);
        return;
    }
    floret_image sheet = read_picture(contact_sheet_path(m->job.folder, 0).text);
    /* The run may have found fewer variations than it was asked for. */
    for (; m->count < VARIATIONS; m->count++) {
        if (!sys_file_exists(contact_sheet_path(m->job.folder, m->count + 1).text)) break;
        atlas_put(&v->atlas, picture_name(m->count).text, &sheet,
                  contact_sheet_cell(m->count, VARIATIONS, m->cell));
    }
    free(sheet.pixels);
}

bool poll_mutation(viewer *v)
{
    mutation *m = &v->mutation;
    if (m->revision != v->document.revision || !m->is_open) m->is_current = false;
    if (!m->is_current) {
        job_abandon(&m->job);
        m->count = 0;
        m->problem[0] = '\0';
        /* While an edit is still going on, a new run would be out of date at once. */
        if (!m->is_open || v->document.is_edited || gui_is_in_use()) return false;
        floret_error err;
        if (!start(v, &err)) snprintf(m->problem, sizeof m->problem, "%s", err.message);
        m->is_current = true;
        m->revision = v->document.revision;
        return true;
    }
    if (!m->job.process) return false;
    double done = m->job.done;
    int status;
    if (!job_poll(&m->job, &status)) return m->job.done != done;
    finish(v, status);
    return true;
}

bool draw_variation(viewer *v, size_t index, gui_box box)
{
    return index < v->mutation.count && atlas_draw(&v->atlas, picture_name(index).text, box);
}

void adopt_variation(viewer *v, size_t index)
{
    floret_error err;
    floret_scene *scene = v->document.scene;
    floret_scene *varied =
        floret_scene_open(contact_sheet_path(v->mutation.job.folder, index + 1).text,
                          &FLORET_OPEN_DESC(.anywhere = true), &err);
    bool ok = varied != NULL;
    const floret_key *key;
    /* Files are skipped, since the variation's are copies in a temporary folder. So are keyed
     * values, since setting one would overrule its keyframes. */
    for (size_t i = 0; ok && (key = floret_scene_key(scene, i)); i++)
        if (key->type != FLORET_TYPE_FILE && !floret_scene_is_keyed(scene, key->name) &&
            !has_same_value(scene, varied, key->name))
            ok = floret_scene_copy_value(scene, key->name, varied, &err);
    floret_scene_destroy(&varied);
    after_edit(v, ok, &err);
}
