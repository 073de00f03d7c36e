#include "render/compile_ahead.h"

#include "field/target.h"
#include "passes/frame_passes.h"
#include "platform/os.h"
#include "render/auto_config.h"
#include "render/renderer.h"

#include <stdlib.h>

void compile_ahead_for_target(pass_runner *runner, field_view view)
{
    size_t count = can_use_doubles(runner->info, view.scene) ? 2 : 1;
    pass_list *lists = allocate(count, sizeof *lists, NULL);
    if (!lists) return;
    for (size_t i = 0; i < count; i++) {
        view.in_doubles = i > 0;
        begin_field_passes(&lists[i], runner->info, &view);
        add_evaluate_pass(&lists[i], 1);
        add_depths_pass(&lists[i]);
    }
    pipeline_pool_compile_ahead(&runner->pipelines, runner->gpu, lists, count, os_core_count());
    free(lists);
}

void compile_ahead_for_survey(floret_renderer *renderer, const field_view *view,
                              const floret_settings *settings, const floret_job *job)
{
    /* The survey may find nothing wrong, overshoot, or rays lost to cones. The likeliest comes
     * first. */
    static const survey outcomes[] = {{.overshot = 0}, {.overshot = 1}, {.lost_to_cones = 1}};
    pass_runner *runner = &renderer->runner;
    pass_list *lists = allocate(1 + COUNT_OF(outcomes), sizeof *lists, NULL);
    if (!lists) return;
    begin_field_passes(&lists[0], runner->info, view);
    add_survey_pass(&lists[0]);
    /* If the survey is compiled already, its answer comes long before a frame's shaders could be
     * compiled, so guessing would only delay it. */
    size_t guesses = pipeline_pool_find(&runner->pipelines, &lists[0]) ? 0 : COUNT_OF(outcomes);
    size_t count = 1;
    for (size_t i = 0; i < guesses; i++) {
        render_config config;
        if (!config_from_survey(runner->info, *settings, &renderer->tuned, &outcomes[i], &config,
                                NULL))
            break;
        config_suit_scene(&config, view->scene);
        if (!config_suit_job(&config, runner->info, job, NULL)) break;
        pass_list_begin(&lists[count], runner->info, &config, view->scene);
        add_frame_passes(&lists[count++]);
    }
    pipeline_pool_compile_ahead(&runner->pipelines, runner->gpu, lists, count, os_core_count());
    free(lists);
}
