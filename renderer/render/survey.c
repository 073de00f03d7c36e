/* Measuring how far an estimator lies. */
#include "render/probe.h"
#include "render/renderer.h"

#include <stdlib.h>

enum { RAYS = FL_SURVEY_SIDE * FL_SURVEY_SIDE };
_Static_assert(RAYS == 1 << FL_SURVEY_RAY_BITS, "the shader reverses that many bits");

typedef float4 trial[RAYS];

/* An honest march stops no later than the careful one, which must come closer. */
static double share_overshot(const trial careful, const trial plain,
                             const struct fl_uniforms *frame)
{
    double count = 0, slack = 1 + 16 * fmaxf(frame->marching.hit_slope, frame->camera.pixel_slope);
    for (size_t i = 0; i < RAYS; i++)
        count += careful[i][3] > 0 && plain[i][3] > careful[i][3] * slack;
    return count / RAYS;
}

static double share_swapped(const trial a, const trial b)
{
    double count = 0;
    for (size_t i = 0; i < RAYS; i++)
        count += a[i][3] >= 0 && b[i][3] >= 0 && !isinf(a[i][3]) != !isinf(b[i][3]);
    return count / RAYS;
}

bool survey_frame(floret_renderer *renderer, const floret_scene *scene,
                  const struct fl_uniforms *frame, bool in_doubles, floret_error *err)
{
    survey s = {0};
    cache_key_add(&s.key, frame, uniforms_bytes(frame));
    cache_key_add(&s.key, &in_doubles, sizeof in_doubles);
    cache_key_add_string(&s.key, scene->formula->glsl);
    if (cache_keys_equal(s.key, renderer->survey.key)) return true;
    trial *trials = allocate(FL_SURVEY_TRIALS, sizeof *trials, err);
    bool ok = trials && probe_run(renderer, scene, PROBE_SURVEY, frame, in_doubles, *trials, RAYS,
                                  FL_SURVEY_TRIALS, err);
    if (ok) {
        const trial *t = (const trial *)trials;
        s.overshot = share_overshot(t[FL_SURVEY_CAREFUL], t[FL_SURVEY_PLAIN], frame);
        s.lost_to_cones = share_swapped(t[FL_SURVEY_PLAIN], t[FL_SURVEY_CONE]);
        s.lost_to_relaxation = share_swapped(t[FL_SURVEY_PLAIN], t[FL_SURVEY_RELAXED]);
        for (int i = FL_SURVEY_TRIALS - 1; i > FL_SURVEY_PLAIN; i--) {
            if (share_overshot(t[FL_SURVEY_CAREFUL], t[i], frame) > 0.002) break;
            s.cure = frame->marching.step_scale * pow(FL_SURVEY_SHRINK, i - FL_SURVEY_PLAIN);
        }
        renderer->survey = s;
    }
    free(trials);
    return ok;
}
