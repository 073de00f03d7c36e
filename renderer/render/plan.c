#include "render/plan.h"

#include "schema/interface.h"
#include "schema/settings.h"

_Static_assert(FL_ORDER_NATIVE == FLORET_ORDER_NATIVE && FL_ORDER_MORTON == FLORET_ORDER_MORTON,
               "the shaders number orders as floret.h does");

enum { MAX_REDUCE_SPAN = 65536 }; /* see passes/reduce.comp */

uint32_t blocks_touched(uint32_t side)
{
    uint32_t most = 0;
    for (uint32_t group = 0; group < FL_BLOCK; group++)
        most = MAX(most, divide_up(group * side % FL_BLOCK + side, FL_BLOCK));
    return most;
}

static bool resolve_image(floret_settings *s, floret_error *err)
{
    if (!s->width && !s->height) {
        s->width = 1920;
        s->height = 1080;
    }
    if (!s->width || !s->height || s->width > FLORET_MAX_SIDE || s->height > FLORET_MAX_SIDE)
        return REFUSE(err, "size: found %ux%u, expected each side from 1 to %d", s->width,
                      s->height, FLORET_MAX_SIDE);
    floret_rect *r = &s->region;
    if (!r->x && !r->y && !r->width && !r->height) *r = (floret_rect){0, 0, s->width, s->height};
    if (!r->width || !r->height || (uint64_t)r->x + r->width > s->width ||
        (uint64_t)r->y + r->height > s->height)
        return REFUSE(err, "region: found %u,%u,%u,%u, expected a part of the %ux%u image", r->x,
                      r->y, r->width, r->height, s->width, s->height);
    s->pitch = MAX(s->pitch, 1);
    return s->pitch <= FLORET_MAX_SIDE ||
           REFUSE(err, "pitch: found %u, expected at most %d", s->pitch, FLORET_MAX_SIDE);
}

static bool check_group(const VkPhysicalDeviceLimits *limits, const plan *p, floret_error *err)
{
    floret_extent layout = p->settings.layout;
    uint64_t pixels = (uint64_t)layout.width * layout.height;
    uint64_t cones = (uint64_t)p->cones.width * p->cones.height;
    if (pixels == 0)
        return REFUSE(err, "layout: found %ux%u, expected both sides above zero", layout.width,
                      layout.height);
    if (pixels + cones > limits->maxComputeWorkGroupInvocations) {
        char for_cones[64] = "";
        if (cones) snprintf(for_cones, sizeof for_cones, " (%ju of them for cones)", cones);
        return REFUSE(err,
                      "layout %ux%u needs %ju threads in a workgroup%s, but this device's limit is "
                      "%u (maxComputeWorkGroupInvocations)",
                      layout.width, layout.height, pixels + cones, for_cones,
                      limits->maxComputeWorkGroupInvocations);
    }
    const uint32_t *most = limits->maxComputeWorkGroupSize;
    if (p->threads.width > most[0] || p->threads.height > most[1])
        return REFUSE(err,
                      "layout %ux%u needs a workgroup of %ux%u threads, but this device's limit is "
                      "%ux%u (maxComputeWorkGroupSize)",
                      layout.width, layout.height, p->threads.width, p->threads.height, most[0],
                      most[1]);
    return true;
}

static bool resolve_group(const gpu_adapter *adapter, const floret_settings *tuned, plan *p,
                          floret_error *err)
{
    floret_settings *s = &p->settings;
    if (!s->layout.width && !s->layout.height) {
        bool use_tuned = s->path == FLORET_PATH_AUTO && tuned->layout.width;
        s->layout = use_tuned ? tuned->layout : (floret_extent){8, 8};
        if (use_tuned && s->order == FLORET_ORDER_DEFAULT) s->order = tuned->order;
    }
    if (s->order == FLORET_ORDER_DEFAULT) s->order = FLORET_ORDER_NATIVE;
    if (s->path == FLORET_PATH_LDS) {
        /* Its group is one-dimensional, and rows are the order nearest to a native one. */
        if (s->order == FLORET_ORDER_NATIVE) s->order = FLORET_ORDER_ROWS;
        p->cones =
            (floret_extent){blocks_touched(s->layout.width), blocks_touched(s->layout.height)};
    }
    uint32_t in_line = s->layout.width * s->layout.height + p->cones.width * p->cones.height;
    p->threads = s->order == FLORET_ORDER_NATIVE ? s->layout : (floret_extent){in_line, 1};
    return check_group(&adapter->properties.limits, p, err);
}

static bool resolve_reduction(const VkPhysicalDeviceLimits *limits, const floret_settings *tuned,
                              floret_settings *s, floret_error *err)
{
    if (!s->reduce_threads) s->reduce_threads = tuned->reduce_threads ? tuned->reduce_threads : 128;
    if (!s->reduce_items) s->reduce_items = tuned->reduce_items ? tuned->reduce_items : 16;
    uint32_t threads = s->reduce_threads;
    uint32_t most = MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]);
    if (threads < 32 || threads > most || (threads & (threads - 1)))
        return REFUSE(err, "reduce-threads: found %u, expected a power of two from 32 to %u",
                      threads, most);
    return s->reduce_items <= MAX_REDUCE_SPAN / threads ||
           REFUSE(err, "reduce-items: found %u, expected at most %u with %u threads",
                  s->reduce_items, MAX_REDUCE_SPAN / threads, threads);
}

bool plan_make(const gpu_adapter *adapter, const floret_settings *asked,
               const floret_settings *tuned, plan *result, floret_error *err)
{
    *result = (plan){.aa = AA_ACCUMULATE};
    floret_settings *s = &result->settings;
    copy_sized(s, sizeof *s, asked);
    if (s->path > FLORET_PATH_FRAGMENT_TWO_PASS || s->order > FLORET_ORDER_MORTON ||
        s->profile > FLORET_PROFILE_OFF || s->precision > FLORET_PRECISION_DOUBLE)
        return REFUSE(err,
                      "the path, order, profile or precision is not one that this version knows");
    if (s->precision == FLORET_PRECISION_DOUBLE && !adapter->public.has_doubles)
        return REFUSE(err, "%s has no double precision", adapter->public.name);
    if (!s->shortcuts && s->path == FLORET_PATH_AUTO) s->shortcuts = FLORET_SHORTCUTS_ALL;
    s->shortcuts = (s->shortcuts & KNOWN_SHORTCUTS) | FLORET_SHORTCUTS_NONE;

    result->draws = s->path == FLORET_PATH_FRAGMENT || s->path == FLORET_PATH_FRAGMENT_TWO_PASS;
    result->reads_bounds = s->path == FLORET_PATH_AUTO || s->path == FLORET_PATH_TWO_PASS ||
                           s->path == FLORET_PATH_FRAGMENT_TWO_PASS;
    /* The cone pass traces the shared shadows, so even a path that ignores its bounds needs it. */
    result->shares_shadows = s->shortcuts & FLORET_SHORTCUT_SHARED_SHADOWS;
    result->has_cone_pass = result->reads_bounds || result->shares_shadows;
    result->has_ballots =
        result->draws ? adapter->public.has_fragment_ballots : adapter->public.has_ballots;
    if (!resolve_image(s, err) || !resolve_reduction(&adapter->properties.limits, tuned, s, err))
        return false;
    if (!result->draws) return resolve_group(adapter, tuned, result, err);
    s->layout = (floret_extent){0, 0};
    s->order = FLORET_ORDER_DEFAULT;
    return adapter->can_draw ||
           REFUSE(err, "%s cannot run the fragment paths; choose a compute path",
                  adapter->public.name);
}

bool plan_suit_scene(plan *p, const floret_scene *scene)
{
    floret_settings *s = &p->settings;
    /* Paths aim at the sun for themselves. */
    if (scene_number(scene, KEY_LIGHT_MODE) == FL_LIGHT_PATH) {
        s->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_SHARED_SHADOWS;
        p->shares_shadows = false;
        p->has_cone_pass = p->reads_bounds;
    }
    uint32_t samples = (uint32_t)scene_number(scene, KEY_SAMPLES);
    aa_mode asked = (aa_mode)scene_number(scene, KEY_AA);
    if (asked == AA_AUTO) asked = s->path == FLORET_PATH_AUTO ? AA_LDS : AA_ACCUMULATE;
    if (samples == 1) return true;
    if (asked == AA_LDS && (p->draws || s->path == FLORET_PATH_LDS)) return false;
    p->aa = asked;
    if (asked == AA_ADAPTIVE) p->first_look = MIN(MAX(samples / 16, 1), 16);
    return true;
}
