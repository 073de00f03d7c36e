#include "field/survey.h"

#include "passes/uniforms.h"

#include <stdlib.h>

_Static_assert(SURVEY_RAYS == 1 << FL_SURVEY_RAY_BITS, "the shader reverses that many bits");

/* The depth of each ray in one way of marching: infinite for a miss, and negative if it is not
 * known. */
typedef float trial[SURVEY_RAYS];

resource survey_resource(void)
{
    return (resource){.name = "survey depths",
                      .kind = GPU_BUFFER_STORAGE,
                      .bytes = sizeof(trial[FL_SURVEY_TRIALS])};
}

void add_survey_pass(pass_list *list)
{
    add_field_pass(list, "survey", "passes/survey.comp",
                   (pass_binding){"DEPTHS", GPU_WRITES, survey_resource()});
}

cache_key survey_key(const field_view *view)
{
    cache_key key = uniforms_radiance_key(view->uniforms);
    cache_key_add(&key, &view->in_doubles, sizeof view->in_doubles);
    cache_key_add_string(&key, view->scene->formula->glsl);
    return key;
}

/* A march that does not overshoot stops no later than the careful one, give or take some pixels. */
static double share_overshot(const trial careful, const trial plain,
                             const struct fl_uniforms *uniforms)
{
    double count = 0,
           slack = 1 + 16 * fmaxf(uniforms->marching.hit_slope, uniforms->camera.pixel_slope);
    for (size_t i = 0; i < SURVEY_RAYS; i++)
        count += careful[i] > 0 && plain[i] > careful[i] * slack;
    return count / SURVEY_RAYS;
}

static double share_swapped(const trial a, const trial b)
{
    double count = 0;
    for (size_t i = 0; i < SURVEY_RAYS; i++)
        count += a[i] >= 0 && b[i] >= 0 && !isinf(a[i]) != !isinf(b[i]);
    return count / SURVEY_RAYS;
}

survey survey_from_depths(const void *depths, const struct fl_uniforms *uniforms, cache_key key)
{
    const double negligible_share = 0.002;
    const trial *trials = depths;
    const float *careful = trials[FL_SURVEY_CAREFUL], *plain = trials[FL_SURVEY_PLAIN];
    survey found = {.key = key,
                    .overshot = share_overshot(careful, plain, uniforms),
                    .lost_to_cones = share_swapped(plain, trials[FL_SURVEY_CONE]),
                    .lost_to_relaxation = share_swapped(plain, trials[FL_SURVEY_RELAXED])};
    for (size_t i = 0; i < SURVEY_RAYS; i++)
        found.is_stateful |= trials[FL_SURVEY_REPEATED][i] > 0;
    /* The trials after the plain one take ever shorter steps. Go back from the shortest. */
    for (int i = FL_SURVEY_TRIALS - 1; i > FL_SURVEY_PLAIN; i--) {
        if (share_overshot(careful, trials[i], uniforms) > negligible_share) break;
        found.safe_step_scale =
            uniforms->marching.step_scale * pow(FL_SURVEY_SHRINK, i - FL_SURVEY_PLAIN);
    }
    return found;
}

bool survey_field(pass_runner *runner, const field_view *view, survey *result, floret_error *err)
{
    cache_key key = survey_key(view);
    if (cache_keys_equal(key, result->key)) return true;
    field_job job = {.count = SURVEY_RAYS,
                     .rows = FL_SURVEY_TRIALS,
                     .first_workgroups = 1, /* with its rows, this is 704 long rays */
                     .buffer = survey_resource(),
                     .data = allocate(1, survey_resource().bytes, err)};
    if (!job.data) return false;
    pass_list list;
    begin_field_passes(&list, runner->info, view);
    add_survey_pass(&list);
    bool ok = run_field_pass(runner, view, &list, &job, err);
    if (ok) *result = survey_from_depths(job.data, view->uniforms, key);
    free(job.data);
    return ok;
}
