#include "live/surveying.h"

#include "live/configure.h"
#include "passes/resources.h"
#include "passes/tables.h"
#include "render/auto_config.h"

/* Whether the survey could change these settings, which may be NULL. */
static bool depends_on_survey(const floret_live *live, const floret_settings *settings)
{
    render_config config;
    if (!settings || !config_from_settings(live->info, settings, live->tuned, &config, NULL))
        return false;
    return leaves_shortcuts_open(&config.settings);
}

static bool reserve_buffers(floret_live *live, floret_error *err)
{
    live_surveying *s = &live->surveying;
    gpu_buffer_desc desc = {
        .name = "survey readback", .kind = GPU_BUFFER_READBACK, .bytes = survey_resource().bytes};
    if (!workspace_reserve(&live->shared, &s->list, NULL, err)) return false;
    return gpu_buffer_reserve(live->gpu, &s->readback, &desc, err);
}

bool surveying_prepare(const live_frame_ctx *ctx, bool is_at_rest, bool *is_due, bool *is_settled,
                       floret_error *err)
{
    floret_live *live = ctx->live;
    live_surveying *s = &live->surveying;
    *is_due = s->is_running && s->rays_recorded < SURVEY_RAYS;
    *is_settled = !s->is_running;
    if (s->is_running || !needs_survey(ctx->scene)) return true;
    if (!depends_on_survey(live, ctx->asked.settings) && !depends_on_survey(live, ctx->asked.rival))
        return true;

    field_view view = {.scene = ctx->scene,
                       .uniforms = &ctx->uniforms,
                       .in_doubles = config_uses_doubles(&ctx->config)};
    cache_key key = survey_key(&view);
    if (cache_keys_equal(key, s->result.key)) return true;
    *is_settled = false;
    bool knows_formula = cache_keys_equal(ctx->eye_probe.formula.key, s->formula);
    if (knows_formula && !is_at_rest) return true;
    begin_field_passes(&s->list, live->info, &view);
    add_survey_pass(&s->list);
    if (!live_get_pipelines(live, &s->list)) return true;
    if (!reserve_buffers(live, err)) return false;
    floret_scene_destroy(&s->scene);
    s->scene = floret_scene_copy(ctx->scene, err);
    if (!s->scene) return false;
    s->uniforms = ctx->uniforms;
    s->key = key;
    s->rays_recorded = 0;
    s->is_running = *is_due = true;
    return true;
}

void surveying_record(const live_frame_ctx *ctx)
{
    /* Each ray is marched in several ways, most with far shorter steps than the picture's. */
    const double cost_in_rays = 4 * FL_SURVEY_TRIALS;
    floret_live *live = ctx->live;
    live_surveying *s = &live->surveying;
    gpu_commands *commands = ctx->slot->commands;
    double budget = rate_rays_in(&live->rates[QUICK], live_budget_ms(live, ctx->asked.frame_rate));
    double workgroups = fmax(floor(budget / cost_in_rays / FL_PROBE_THREADS), 1);
    uint32_t count = (uint32_t)fmin(workgroups * FL_PROBE_THREADS, SURVEY_RAYS - s->rays_recorded);

    const pass *survey_pass = &s->list.passes[0];
    if (!gpu_pipeline_has_run(survey_pass->pipeline))
        ctx->slot->notes.timing.may_have_compiled = true;
    record_uniforms(commands, &live->shared, &s->uniforms);
    record_tables(commands, &live->shared, &s->list, s->scene);
    record_field_pass(commands, &live->shared, survey_pass, s->rays_recorded, count,
                      FL_SURVEY_TRIALS);
    s->rays_recorded += count;
    if (s->rays_recorded < SURVEY_RAYS) return;
    gpu_copy_buffer(commands, (gpu_copy){.from = workspace_buffer(&live->shared, survey_resource()),
                                         .to = s->readback,
                                         .bytes = survey_resource().bytes});
    ctx->slot->notes.ends_survey = true;
}
