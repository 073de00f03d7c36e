#include "live/metering.h"

#include "live/configure.h"
#include "live/readback.h"
#include "passes/meter.h"
#include "render/proxy.h"

/* The time constant with which the exposure follows the readings, and how long the picture must
 * rest before a reading is final. */
static const double adaptation_ms = 250, rest_before_final_ms = 1000;

bool metering_prepare(const live_frame_ctx *ctx, frame_state *proxy, bool *is_due,
                      floret_error *err)
{
    floret_live *live = ctx->live;
    *is_due = (ctx->uniforms.film.is_metered || ctx->asked.histogram) && live->metering.is_needed;
    if (!*is_due) return true;
    /* Without automatic exposure, only the general shaders have a meter. */
    render_config config = ctx->config;
    config.is_general |= !ctx->uniforms.film.is_metered;
    set_up_exposure_proxy(proxy, live->info, &config, ctx->scene);
    *is_due = live_get_pipelines(live, &proxy->list);
    if (!*is_due || workspace_holds(&live->metering.space, &proxy->list, &proxy->band)) return true;
    live->metering.progress = (sweep){0};
    if (!readback_finish_all(live, err)) return false;
    return workspace_reserve(&live->metering.space, &proxy->list, &proxy->band, err);
}

void metering_record(const live_frame_ctx *ctx, frame_state *proxy)
{
    floret_live *live = ctx->live;
    live_metering *m = &live->metering;
    gpu_commands *commands = ctx->slot->commands;
    const render_config *config = frame_config(proxy);
    /* A sweep goes on through changes of the picture. Otherwise a slow GPU would never finish one
     * while the camera moves. */
    bool can_go_on = m->progress.samples == config->samples &&
                     m->progress.x < config->settings.width && !sweep_is_done(&m->progress, proxy);
    if (!can_go_on) {
        m->progress = (sweep){.samples = config->samples};
        m->is_current = true;
    }
    double rays = rate_rays_in(&live->rates[QUICK], live_budget_ms(live, ctx->asked.frame_rate));
    if (!frame_has_run(proxy)) ctx->slot->notes.timing.may_have_compiled = true;
    sweep_record(&m->progress, proxy, commands, &m->space, rays);
    if (!sweep_is_done(&m->progress, proxy)) return;

    double now = os_now_ms();
    bool is_final = !m->has_reading || now - live->changed_at_ms > rest_before_final_ms;
    double blend = is_final ? 1 : -expm1((m->read_at_ms - now) / adaptation_ms);
    record_meter(commands, &m->space, &proxy->list, &proxy->band,
                 (meter_reading){.weight = 1, .blend = blend});
    m->progress = (sweep){0};
    m->is_needed = !is_final || !m->is_current;
    m->has_reading = true;
    m->read_at_ms = now;
    ctx->slot->notes.has_meter_reading = true;
    for (int i = 0; i < TARGET_COUNT; i++)
        live->targets[i].needs_developing = true;
}
