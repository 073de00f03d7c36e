#include "passes/config.h"

#include "passes/features.h"
#include "passes/user_shader.h"
#include "schema/interface.h"
#include "schema/settings.h"

_Static_assert(FL_ORDER_NATIVE == FLORET_ORDER_NATIVE && FL_ORDER_ROWS == FLORET_ORDER_ROWS &&
                   FL_ORDER_COLUMNS == FLORET_ORDER_COLUMNS &&
                   FL_ORDER_MORTON == FLORET_ORDER_MORTON,
               "the shaders number orders as floret.h does");

/* The items that one workgroup of passes/reduce.comp can sum without overflow. */
enum { MAX_REDUCE_ITEMS_PER_GROUP = 65536 };
/* A workgroup cannot be split between submissions, so its pixels must be few. */
enum { MAX_SCHEDULE_SIDE = 256 };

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

/* The most blocks that `side` pixels can touch when they start at a multiple of `side`. */
static uint32_t blocks_touched(uint32_t side, uint32_t block)
{
    uint32_t blocks = 0;
    for (uint32_t group = 0; group < block; group++)
        blocks = MAX(blocks, divide_up((group * side) % block + side, block));
    return blocks;
}

static bool check_workgroup(const gpu_info *gpu, const render_config *config, floret_error *err)
{
    floret_extent layout = config->settings.layout, workgroup = config->workgroup;
    uint64_t pixels = (uint64_t)layout.width * layout.height;
    uint64_t cones = (uint64_t)config->own_cones.width * config->own_cones.height;
    if (pixels + cones > gpu->device.max_group_threads) {
        char for_cones[64] = "";
        if (cones) snprintf(for_cones, sizeof for_cones, " (%ju of them for cones)", cones);
        return REFUSE(err,
                      "layout %ux%u needs %ju threads in a workgroup%s, but this device's limit is "
                      "%u (maxComputeWorkGroupInvocations)",
                      layout.width, layout.height, pixels + cones, for_cones,
                      gpu->device.max_group_threads);
    }
    const uint32_t *max = gpu->max_workgroup_size;
    if (workgroup.width > max[0] || workgroup.height > max[1])
        return REFUSE(err,
                      "layout %ux%u needs a workgroup of %ux%u threads, but this device's limit is "
                      "%ux%u (maxComputeWorkGroupSize)",
                      layout.width, layout.height, workgroup.width, workgroup.height, max[0],
                      max[1]);
    return true;
}

static bool resolve_workgroup(const gpu_info *gpu, const floret_settings *tuned,
                              render_config *config, floret_error *err)
{
    floret_settings *s = &config->settings;
    if (!s->layout.width && !s->layout.height) {
        bool use_tuned = s->path == FLORET_PATH_AUTO && tuned->layout.width;
        s->layout = use_tuned ? tuned->layout : (floret_extent){8, 8};
        if (use_tuned && s->order == FLORET_ORDER_DEFAULT) s->order = tuned->order;
    }
    if (!s->layout.width || !s->layout.height)
        return REFUSE(err, "layout: found %ux%u, expected both sides above zero", s->layout.width,
                      s->layout.height);
    if (s->order == FLORET_ORDER_DEFAULT || s->schedule) s->order = FLORET_ORDER_NATIVE;
    /* A user's schedule declares its own threads, which are checked when it has been compiled. */
    if (s->schedule)
        return MAX(s->layout.width, s->layout.height) <= MAX_SCHEDULE_SIDE ||
               REFUSE(err, "layout: found %ux%u, expected at most %d pixels a side",
                      s->layout.width, s->layout.height, MAX_SCHEDULE_SIDE);
    /* These paths map threads to pixels themselves, and rows are the order nearest to the native
     * one. */
    bool has_no_native_order = config->path->marches_own_cones || config->path->is_persistent;
    if (has_no_native_order && s->order == FLORET_ORDER_NATIVE) s->order = FLORET_ORDER_ROWS;
    if (config->path->marches_own_cones) {
        config->own_cones = (floret_extent){blocks_touched(s->layout.width, s->block),
                                            blocks_touched(s->layout.height, s->block)};
    }
    /* In any order but the native one, the shader itself maps a line of threads to pixels. */
    uint32_t threads =
        s->layout.width * s->layout.height + config->own_cones.width * config->own_cones.height;
    config->workgroup = s->order == FLORET_ORDER_NATIVE ? s->layout : (floret_extent){threads, 1};
    return check_workgroup(gpu, config, err);
}

static bool resolve_reduction(const gpu_info *gpu, const floret_settings *tuned, floret_settings *s,
                              floret_error *err)
{
    if (!s->reduce_threads) s->reduce_threads = tuned->reduce_threads ? tuned->reduce_threads : 128;
    if (!s->reduce_items) s->reduce_items = tuned->reduce_items ? tuned->reduce_items : 16;
    uint32_t threads = s->reduce_threads;
    uint32_t max_threads = MIN(gpu->device.max_group_threads, gpu->max_workgroup_size[0]);
    bool is_power_of_two = (threads & (threads - 1)) == 0;
    if (threads < 32 || threads > max_threads || !is_power_of_two)
        return REFUSE(err, "reduce-threads: found %u, expected a power of two from 32 to %u",
                      threads, max_threads);
    uint32_t max_items = MAX_REDUCE_ITEMS_PER_GROUP / threads;
    if (s->reduce_items > max_items)
        return REFUSE(err, "reduce-items: found %u, expected at most %u with %u threads",
                      s->reduce_items, max_items, threads);
    return true;
}

static bool resolve_marching(floret_settings *s, floret_error *err)
{
    if (!s->block) s->block = DEFAULT_BLOCK;
    if (s->block < MIN_BLOCK || s->block > MAX_BLOCK)
        return REFUSE(err, "block: found %u, expected from %d to %d pixels a side", s->block,
                      MIN_BLOCK, MAX_BLOCK);
    if (s->relaxation != 0 && !(s->relaxation >= 1 && s->relaxation <= 2))
        return REFUSE(err, "relaxation: found %g, expected a number from 1 to 2", s->relaxation);
    if (!s->shortcuts && s->path == FLORET_PATH_AUTO) s->shortcuts = FLORET_SHORTCUTS_ALL;
    /* The bit for "none" keeps the mask from being zero, which would ask for the default again. */
    s->shortcuts = (s->shortcuts & KNOWN_SHORTCUTS) | FLORET_SHORTCUTS_NONE;
    if (s->relaxation > 1) s->shortcuts |= FLORET_SHORTCUT_RELAXATION;
    if (s->relaxation == 1) s->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_RELAXATION;
    return true;
}

static bool resolve_user_shaders(floret_settings *s, floret_error *err)
{
    if ((s->schedule && s->schedule->kind != FLORET_SHADER_SCHEDULE) ||
        (s->march && s->march->kind != FLORET_SHADER_MARCH))
        return REFUSE(err, "a schedule was given as the march, or a march as the schedule");
    if (s->schedule) s->path = path_of_schedule(s->schedule->reads_cones)->id;
    if (s->march && s->path == FLORET_PATH_PERSISTENT)
        return REFUSE(err,
                      "%s cannot run on the persistent path, which sets a ray aside between two "
                      "steps; choose another path",
                      s->march->unit.name);
    return true;
}

static bool check_subgroup_size(const floret_device *device, const render_config *config,
                                floret_error *err)
{
    uint32_t lanes = config->settings.subgroup_size;
    uint32_t min = device->min_subgroup_size, max = device->max_subgroup_size;
    if (lanes == 0) return true;
    if (min == max && lanes != min)
        return REFUSE(err, "subgroup-size: found %u, but %s offers only %u lanes", lanes,
                      device->name, min);
    if (lanes < min || lanes > max || (lanes & (lanes - 1)) != 0)
        return REFUSE(err, "subgroup-size: found %u, expected a power of two from %u to %u on %s",
                      lanes, min, max, device->name);
    if (config->path->is_fragment && min != max)
        return REFUSE(err, "subgroup-size: on a fragment path the driver chooses it");
    return true;
}

bool config_from_settings(const gpu_info *gpu, const floret_settings *asked,
                          const floret_settings *tuned, render_config *config, floret_error *err)
{
    *config = (render_config){.samples = 1, .aa = AA_ACCUMULATE};
    floret_settings *s = &config->settings;
    copy_sized(s, sizeof *s, asked);
    if (!settings_check_choices(s, err)) return false;
    if (config_uses_doubles(config) && !gpu->device.has_doubles)
        return REFUSE(err, "%s has no double precision", gpu->device.name);
    if (!resolve_user_shaders(s, err)) return false;
    if (!resolve_marching(s, err)) return false;
    if (!resolve_image(s, err)) return false;
    if (!resolve_reduction(gpu, tuned, s, err)) return false;

    bool can_persist = gpu->device.has_ballots && gpu->max_shared_bytes >= FL_POOL_SHARED_BYTES;
    bool falls_back = s->path == FLORET_PATH_PERSISTENT && !can_persist;
    config->path = path_describe(falls_back ? FLORET_PATH_TWO_PASS : s->path);
    if (s->schedule) config->path = path_of_schedule(s->schedule->reads_cones);
    if (!check_subgroup_size(&gpu->device, config, err)) return false;
    /* On a CPU the persistent path is slower: its few lanes seldom wait for each other, and its
     * barriers are expensive. */
    config->favours_persistent = can_persist && !gpu->is_software && !s->march;
    if (!config->path->is_fragment) {
        config->has_ballots = gpu->device.has_ballots;
        return resolve_workgroup(gpu, tuned, config, err);
    }
    config->has_ballots = gpu->device.has_fragment_ballots;
    s->layout = (floret_extent){0};
    s->order = FLORET_ORDER_DEFAULT;
    if (gpu->can_draw) return true;
    return REFUSE(err, "%s cannot run the fragment paths; choose a compute path", gpu->device.name);
}

/* The choice rests on the full image, so that all its regions get the same path. */
static floret_path choose_path(const render_config *config, bool is_path_traced, aa_mode aa)
{
    /* The persistent path takes a pixel's samples one after another, so it needs this many pixels
     * to fill a large GPU. */
    const double min_pixels = 500000;
    bool is_large = (double)config->settings.width * config->settings.height >= min_pixels;
    bool takes_samples_in_turn = aa == AA_AUTO || aa == AA_ACCUMULATE;
    bool is_faster =
        config->favours_persistent && is_path_traced && is_large && takes_samples_in_turn;
    return is_faster ? FLORET_PATH_PERSISTENT : FLORET_PATH_TWO_PASS;
}

/* Adapts the config to a shader that runs as written. It does its own marching and developing, so
 * the path becomes `single` or `fragment`, and no filter follows. */
static void suit_as_written(render_config *config)
{
    floret_settings *s = &config->settings;
    s->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_SHARED_SHADOWS;
    config->denoise = DENOISE_OFF;
    config->bloom = BLOOM_OFF;
    if (config->path->marches_own_cones) {
        config->own_cones = (floret_extent){0};
        config->workgroup = (floret_extent){s->layout.width * s->layout.height, 1};
    }
    floret_path plain = config->path->is_fragment ? FLORET_PATH_FRAGMENT : FLORET_PATH_SINGLE;
    if (!s->schedule) config->path = path_describe(plain);
}

bool config_suit_scene(render_config *config, const floret_scene *scene)
{
    floret_settings *s = &config->settings;
    bool is_path_traced = scene_number(scene, KEY_LIGHT_MODE) == FL_LIGHT_PATH;
    /* The path tracer samples the sun for itself. Neighbours may differ in whether glass shades
     * them, or in the eye that they belong to. */
    if (is_path_traced || key_is_on(scene, KEY_TRANSMISSION, 0) ||
        key_is_on(scene, KEY_STEREO, STEREO_OFF))
        s->shortcuts &= ~(uint32_t)FLORET_SHORTCUT_SHARED_SHADOWS;
    config->samples = (uint32_t)scene_number(scene, KEY_SAMPLES);
    config->denoise = (denoiser)scene_number(scene, KEY_DENOISE);
    config->bloom = key_is_on(scene, KEY_BLOOM, 0) ? BLOOM_FROM_PROXY : BLOOM_OFF;
    config->stops_at_noise = scene_number(scene, KEY_NOISE) > 0;

    aa_mode aa = (aa_mode)scene_number(scene, KEY_AA);
    if (config->samples == 1) aa = AA_ACCUMULATE;
    if (aa == AA_ADAPTIVE && config->stops_at_noise) aa = AA_AUTO;
    if (s->path == FLORET_PATH_AUTO)
        config->path = path_describe(choose_path(config, is_path_traced, aa));
    if (formula_is_as_written(scene->formula)) suit_as_written(config);
    if (aa == AA_AUTO)
        aa = s->path == FLORET_PATH_AUTO && config->path->allows_lds_aa ? AA_LDS : AA_ACCUMULATE;
    if (aa == AA_LDS && !config->path->allows_lds_aa) return false;
    config->aa = aa;
    /* A sixteenth of the samples, from 1 to 16, is enough to find edges and noise. */
    if (aa == AA_ADAPTIVE) config->pilot_samples = MIN(MAX(config->samples / 16, 1), 16);
    return true;
}

uint32_t config_next_noise_test(const render_config *config, uint32_t samples)
{
    if (!config->stops_at_noise) return config->samples;
    /* Tests come at 16, 24, 32, 48, 64 samples and so on, so a block takes at most 1.5 times the
     * samples that it needs. */
    uint32_t power = FL_FIRST_NOISE_TEST;
    while (power + power / 2 <= samples)
        power *= 2;
    return MIN(power > samples ? power : power + power / 2, config->samples);
}

void config_resize(render_config *config, floret_extent size)
{
    config->settings.width = size.width;
    config->settings.height = size.height;
    config->settings.region = (floret_rect){.width = size.width, .height = size.height};
}

bool config_suit_job(render_config *config, const gpu_info *gpu, const floret_job *job,
                     floret_error *err)
{
    if (job->layers >> LAYER_COUNT) return REFUSE(err, "this version does not know that layer");
    if ((job->layers & ballot_layers()) && !config->has_ballots)
        return REFUSE(err, "lane and waste maps need subgroup ballots, which %s lacks on this path",
                      gpu->device.name);
    config->layers = job->layers;
    config->is_counting =
        job->count || job->ceiling || job->count_branches || (job->layers & counted_layers());
    config->counts_branches = job->count_branches;
    config->is_dumped = job->on_shader != NULL;
    config->keeps_points = job->ceiling;
    config->with_statistics = job->resources;
    return true;
}
