#include "passes/develop.h"

#include "passes/counters.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"

static bool stores_radiance(const pass *p)
{
    return p->switches.values[SWITCH_STORES_RADIANCE];
}

void fuse_developing(pass_list *list)
{
    for (pass *p = list->passes; p < list->passes + list->count; p++) {
        if (!stores_radiance(p)) continue;
        switches_copy(&p->switches, &list->switches, CONCERN_FILM);
        p->switches.values[SWITCH_DEVELOPS] = true;
        if (p->attachment.name) p->attachment = picture_attachment_resource();
    }
}

static bool radiance_is_read(const pass_list *list)
{
    for (const pass *p = list->passes; p < list->passes + list->count; p++)
        if (!stores_radiance(p) && pass_uses(p, radiance_resource())) return true;
    return false;
}

static void stop_storing_radiance(pass_list *list)
{
    for (pass *p = list->passes; p < list->passes + list->count; p++) {
        if (!stores_radiance(p)) continue;
        p->switches.values[SWITCH_STORES_RADIANCE] = false;
        pass_unbind(p, "RADIANCE");
    }
}

void add_develop_passes(pass_list *list)
{
    /* If nothing stands between tracing and developing, the radiance need never leave its thread's
     * registers. That saves writing and reading 16 bytes for each pixel. With film.noise, a tile's
     * last samples may be skipped, so a separate pass is needed to end the band. */
    const render_config *config = &list->config;
    bool is_filtered = strcmp(list->radiance.name, radiance_resource().name) != 0;
    if (!is_filtered && !config->is_progressive && !config->stops_at_noise) {
        fuse_developing(list);
        stop_storing_radiance(list);
        return;
    }
    /* The denoiser starts from the sums, so it may leave the radiance unread. With bloom the
     * radiance is stored anyway, because bloom's proxy needs it and shares the trace pipeline. */
    if (is_filtered && !config->bloom && !radiance_is_read(list)) stop_storing_radiance(list);
    pass declared = {
        .name = "develop",
        .shader = "passes/develop.comp",
        .bindings = {reads_uniforms(),
                     {"RADIANCE", GPU_READS, list->radiance},
                     {"COUNTERS", GPU_READS, counters_resource()},
                     {"LAYERS", GPU_UPDATES, layers_resource(config)}},
    };
    pass *develop = pass_list_add(list, &declared);
    /* The pass is cheap, so one pipeline with every feature serves all film settings. */
    switches_copy(&develop->switches, &list->general_switches, CONCERN_FILM);
}
