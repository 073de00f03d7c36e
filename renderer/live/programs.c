/* Which program draws a live frame. The general one serves any values, so a slider acts at once.
 * When they have rested, the one that a render would use is built and takes over. */
#include "live/live.h"
#include "render/choice.h"
#include "render/probe.h"

static const double rest_before_building_ms = 300;

bool live_make_plan(floret_live *live, const floret_live_frame *frame,
                    const floret_settings *settings, plan *result)
{
    const floret_scene *scene = frame->scene;
    /* The picture, the depth and the layer that is shown. */
    size_t layer_bytes = (2 + layer_words(frame->layer)) * sizeof(uint32_t);
    floret_settings s;
    copy_sized(&s, sizeof s, settings);
    s.region = (floret_rect){0};
    s.tile = 0;
    s.profile = FLORET_PROFILE_FINE;
    /* A window's sums must fit in one buffer, and so must its layers, with their padding. */
    double pixel_bytes = (double)MAX(sizeof(float4), layer_bytes);
    while (round_up(s.width, MAX(s.pitch, 1)) * pixel_bytes * s.height >
               gpu_limits(live->gpu)->maxStorageBufferRange &&
           s.height > 8) {
        s.width = divide_up(s.width * 7, 8);
        s.height = divide_up(s.height * 7, 8);
    }
    if (!plan_make(live->gpu->adapter, &s, live->tuned, result, &live->problem)) return false;
    plan_suit_scene(result, scene);
    result->aa = AA_ACCUMULATE; /* the kind that has a picture after every sample */
    result->first_look = 0;
    if (s.precision == FLORET_PRECISION_AUTO) result->settings.precision = live->status.precision;
    return true;
}

bool live_get_program(floret_live *live, const live_turn *turn, const plan *p,
                      program_variant variant, bool may_start, program *result)
{
    const gpu_adapter *adapter = live->gpu->adapter;
    const floret_scene *scene = turn->frame.scene;
    recipe r;
    bool ok =
        variant.probe
            ? probe_recipe(adapter, scene, variant.probe,
                           p->settings.precision == FLORET_PRECISION_DOUBLE, &r, &live->problem)
            : recipe_make(adapter, scene, &turn->data, p, variant, &r, &live->problem);
    if (!ok) {
        recipe_free(&r);
        return false;
    }
    readiness state = builder_get(&live->builder, &r, may_start, result);
    if (state == PROGRAM_FAILED) live->problem = live->builder.failure;
    live->status.is_compiling |= state == PROGRAM_COMING;
    return state == PROGRAM_READY;
}

static bool may_specialise(floret_live *live, const live_turn *turn, program_variant variant)
{
    recipe r;
    cache_key key = live->specialised;
    if (recipe_make(live->gpu->adapter, turn->frame.scene, &turn->data, &turn->plan, variant, &r,
                    NULL)) {
        key = (cache_key){0};
        cache_key_add_string(&key, r.prelude);
    }
    recipe_free(&r);
    if (!cache_keys_equal(key, live->specialised)) live->respecialised_ms = os_now_ms();
    live->specialised = key;
    return os_now_ms() - live->respecialised_ms > rest_before_building_ms;
}

/* The other precision's program is built well before it is needed, and takes over only once it is
 * there. At that depth both give the same picture. */
static void follow_depth(floret_live *live, live_turn *turn, program_variant general)
{
    const floret_scene *scene = turn->frame.scene;
    floret_settings asked;
    copy_sized(&asked, sizeof asked, turn->frame.settings);
    bool is_automatic = asked.precision == FLORET_PRECISION_AUTO;
    bool has_doubles = scene->formula->takes_doubles && live->gpu->adapter->public.has_doubles;
    double in_floats = precision_left(scene, &turn->data, live->status.clearance, false);
    bool can_go_deep =
        has_doubles && !live->was_rounded && asked.precision != FLORET_PRECISION_SINGLE;
    live->status.decades_left =
        precision_left(scene, &turn->data, live->status.clearance, can_go_deep);
    if (!is_automatic) {
        live->status.precision = asked.precision;
        return;
    }
    bool in_doubles = turn->plan.settings.precision == FLORET_PRECISION_DOUBLE;
    if (!in_doubles && (!has_doubles || in_floats > 1.5)) return;
    plan other = turn->plan;
    other.settings.precision = in_doubles ? FLORET_PRECISION_SINGLE : FLORET_PRECISION_DOUBLE;
    program unused;
    bool is_ready = live_get_program(live, turn, &other, general, true, &unused) &&
                    live_get_program(live, turn, &other, (program_variant){.probe = PROBE_EVALUATE},
                                     true, &unused);
    if (!is_ready || in_doubles == (has_doubles && in_floats < 0)) return;
    turn->plan = other;
    live->status.precision = other.settings.precision;
}

bool live_choose_program(floret_live *live, live_turn *turn)
{
    const floret_scene *scene = turn->frame.scene;
    const plan *p = &turn->plan;
    if (!floret_scene_check(scene, &live->problem) ||
        !live_make_plan(live, &turn->frame, turn->frame.settings, &turn->plan))
        return false;
    if (turn->frame.layer >= FLORET_LAYER_LANES && !p->has_ballots)
        return REFUSE(&live->problem,
                      "this map needs subgroup ballots, which the device lacks on this path");
    uniforms_from_scene(scene, (floret_extent){p->settings.width, p->settings.height}, &turn->data);
    program_variant special = {.counting =
                                   layer_is_counted(turn->frame.layer) && !turn->frame.rival};
    program_variant general = {.counting = special.counting, .general = true};
    follow_depth(live, turn, general);
    program any, best, probe;
    bool has_general = live_get_program(live, turn, p, general, true, &any);
    bool has_probe =
        live_get_program(live, turn, p, (program_variant){.probe = PROBE_EVALUATE}, true, &probe);
    turn->is_specialised =
        live_get_program(live, turn, p, special, may_specialise(live, turn, special), &best);
    turn->program = turn->is_specialised ? best : any;
    turn->program.passes[PASS_PROBE] = probe.passes[PASS_PROBE];
    return (has_general || turn->is_specialised) && has_probe;
}
